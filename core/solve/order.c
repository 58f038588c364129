#include "solve/order.h"

static uint8_t entropy_key(const wfc_weights *weights, wfc_measure measure) {
    const uint32_t key =
        1 + wfc_entropy(weights, measure.sum) * (WFC_KEYS - 2) / weights->most_entropy;
    return (uint8_t)(key < WFC_KEYS ? key : WFC_KEYS - 1);
}

/* Exact below 128 tiles, and then 14 keys for each doubling. */
static uint8_t count_key(const wfc_weights *weights, wfc_measure measure) {
    if (measure.count < 128) {
        return (uint8_t)measure.count;
    }
    const uint32_t doublings = wfc_fixed_log2(weights, measure.count) - (7U << WFC_LOG_FRACTION);
    return (uint8_t)(128 + (doublings * 14 >> WFC_LOG_FRACTION));
}

static uint32_t next_in_line(wfc_wave *wave, wfc_sweep *sweep, wfc_random *random) {
    (void)sweep;
    (void)random;
    while (wfc_is_decided(wave, wave->first_widened)) {
        wave->first_widened++;
    }
    return wave->first_widened;
}

static const wfc_order_kind ORDERS[] = {
    [WFC_ORDER_ENTROPY] = {"entropy", entropy_key, wfc_next_least},
    [WFC_ORDER_MRV] = {"mrv", count_key, wfc_next_least},
    [WFC_ORDER_SCANLINE] = {"scanline", count_key, next_in_line},
};

const wfc_order_kind *wfc_order_kind_of(uint32_t order) {
    return order < sizeof ORDERS / sizeof *ORDERS ? &ORDERS[order] : NULL;
}

uint32_t wfc_next_least(wfc_wave *wave, wfc_sweep *sweep, wfc_random *random) {
    uint32_t cell = wfc_buckets_pop(&wave->buckets, random);
    while (cell == WFC_NO_CELL && wfc_sweep_on(sweep, wave)) {
        cell = wfc_buckets_pop(&wave->buckets, random);
    }
    return cell;
}

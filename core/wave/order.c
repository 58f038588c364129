#include "wave/order.h"

#include "support/array.h"

static uint32_t next_in_line(wfc_wave *wave, wfc_sweep *sweep, wfc_random *random) {
    (void)sweep;
    (void)random;
    while (wfc_is_decided(wave, wave->first_widened)) {
        wave->first_widened++;
    }
    return wave->first_widened;
}

static const wfc_order_kind ORDERS[] = {
    [WFC_ORDER_ENTROPY] = {"entropy", WFC_RANK_BY_ENTROPY, wfc_next_least},
    [WFC_ORDER_MRV] = {"mrv", WFC_RANK_BY_COUNT, wfc_next_least},
    [WFC_ORDER_SCANLINE] = {"scanline", WFC_RANK_BY_COUNT, next_in_line},
};

const wfc_order_kind *wfc_order_kind_of(uint32_t order) {
    return order < WFC_COUNT_OF(ORDERS) ? &ORDERS[order] : NULL;
}

uint32_t wfc_next_least(wfc_wave *wave, wfc_sweep *sweep, wfc_random *random) {
    uint32_t cell = wfc_buckets_pop(&wave->buckets, random);
    while (cell == WFC_NO_CELL && wfc_sweep_on(sweep, wave)) {
        cell = wfc_buckets_pop(&wave->buckets, random);
    }
    return cell;
}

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

void wfc_sweep_begin(wfc_sweep *sweep, wfc_wave *wave, uint32_t patch_cells) {
    const uint32_t *size = wave->topology.grid.size;
    sweep->waiting[0] = (wfc_box){.size = {size[0], size[1], size[2]}};
    sweep->waiting_count = 1;
    sweep->patches = 0;
    sweep->patch_cells = patch_cells;
    wave->first_widened = 0;
    wave->ordering = WFC_CELL_ADMITTED;
    wfc_buckets_clear(&wave->buckets);
}

/* A graph's numbering says nothing of its shape, so it is one patch. */
static wfc_box take_patch(wfc_sweep *sweep, bool divisible) {
    wfc_box box = sweep->waiting[--sweep->waiting_count];
    while (divisible && box.size[0] * box.size[1] * box.size[2] > sweep->patch_cells) {
        uint32_t longest = box.size[1] > box.size[0] ? 1 : 0;
        longest = box.size[2] > box.size[longest] ? 2 : longest;
        wfc_box *far = &sweep->waiting[sweep->waiting_count++];
        *far = box;
        box.size[longest] /= 2;
        far->corner[longest] += box.size[longest];
        far->size[longest] -= box.size[longest];
    }
    sweep->patches++;
    return box;
}

static void admit(wfc_wave *wave, wfc_box box) {
    const uint32_t *size = wave->topology.grid.size;
    for (uint32_t z = box.corner[2]; z < box.corner[2] + box.size[2]; z++) {
        for (uint32_t y = box.corner[1]; y < box.corner[1] + box.size[1]; y++) {
            const uint32_t first = box.corner[0] + size[0] * (y + size[1] * z);
            for (uint32_t cell = first; cell < first + box.size[0]; cell++) {
                wave->cells[cell].flags |= WFC_CELL_ADMITTED;
                wfc_buckets_push(&wave->buckets, cell, wave->cells[cell].key);
            }
        }
    }
}

uint32_t wfc_next_least(wfc_wave *wave, wfc_sweep *sweep, wfc_random *random) {
    uint32_t cell = wfc_buckets_pop(&wave->buckets, random);
    while (cell == WFC_NO_CELL && sweep->waiting_count > 0) {
        admit(wave, take_patch(sweep, wave->topology.first_arc == NULL));
        cell = wfc_buckets_pop(&wave->buckets, random);
    }
    return cell;
}

#include "wave/buckets.h"

#include <wfckit/grid.h>

enum {
    FIRST_LIMIT = 128,
    SINK = 512,     /* entries that the bucket of decided cells takes before it is emptied */
    DEAD_DRAWS = 3, /* so many suggest that most of the bucket is dead */
};

void wfc_buckets_clear(wfc_buckets *buckets) {
    for (uint32_t key = 0; key < WFC_KEYS; key++) {
        buckets->by_key[key] = (wfc_bucket){buckets->starts[key], buckets->starts[key]};
    }
    buckets->widened = false;
    wfc_bits_only(buckets->occupied, WFC_KEY_DECIDED, WFC_KEYS / 64);
}

static void drop_dead(wfc_buckets *buckets, uint32_t key) {
    const wfc_cell *cells = buckets->cells;
    uint32_t *kept = buckets->starts[key];
    for (const uint32_t *entry = kept, *end = buckets->by_key[key].end; entry != end; entry++) {
        const uint32_t cell = *entry;
        *kept = cell;
        kept += cells[cell].key == key;
    }
    buckets->by_key[key].end = kept;
}

/* A cell whose key came back to an earlier value has two live entries. */
static void drop_repeats(wfc_buckets *buckets, uint32_t key) {
    wfc_cell *cells = buckets->cells;
    uint32_t *kept = buckets->starts[key];
    for (const uint32_t *entry = kept, *end = buckets->by_key[key].end; entry != end; entry++) {
        const uint32_t cell = *entry;
        *kept = cell;
        kept += cells[cell].key == key;
        cells[cell].key = WFC_KEY_DECIDED;
    }
    buckets->by_key[key].end = kept;
    for (const uint32_t *entry = buckets->starts[key]; entry != kept; entry++) {
        cells[*entry].key = (uint8_t)key;
    }
}

bool wfc_buckets_make_room(wfc_buckets *buckets, uint32_t key) {
    uint32_t **start = &buckets->starts[key];
    size_t count = 0;
    if (key != WFC_KEY_DECIDED && *start != NULL) {
        drop_dead(buckets, key);
        if (buckets->widened) {
            drop_repeats(buckets, key);
        }
        count = (size_t)(buckets->by_key[key].end - *start);
    }
    const size_t limit = key == WFC_KEY_DECIDED ? SINK : 4 * count + FIRST_LIMIT;
    if (!wfc_pool_reserve(buckets->pool, start, &buckets->capacities[key], limit, sizeof **start)) {
        return false;
    }
    buckets->by_key[key] = (wfc_bucket){*start + count, *start + limit};
    return true;
}

WFC_INLINE uint32_t take_any(wfc_buckets *buckets, uint32_t key, wfc_random *random) {
    uint32_t *start = buckets->starts[key];
    uint32_t *last = --buckets->by_key[key].end;
    uint32_t *entry = start + wfc_random_below(random, (uint32_t)(last - start) + 1);
    const uint32_t cell = *entry;
    *entry = *last;
    return cell;
}

uint32_t wfc_buckets_pop(wfc_buckets *buckets, wfc_random *random) {
    wfc_bits_remove(buckets->occupied, WFC_KEY_DECIDED);
    uint32_t dead = 0;
    for (uint32_t i = 0; i < WFC_KEYS / 64; i++) {
        while (buckets->occupied[i] != 0) {
            const uint32_t key = i * 64 + wfc_lowest_bit(buckets->occupied[i]);
            const uint32_t cell = take_any(buckets, key, random);
            const bool live = buckets->cells[cell].key == key;
            if (!live && ++dead % DEAD_DRAWS == 0) {
                drop_dead(buckets, key);
            }
            buckets->occupied[i] &=
                buckets->occupied[i] - (buckets->by_key[key].end == buckets->starts[key]);
            if (live) {
                return cell;
            }
        }
    }
    return WFC_NO_CELL;
}

#include "solve/buckets.h"

#include <wfckit/grid.h>

enum {
    FIRST_LIMIT = 128,
    DEAD_DRAWS = 3, /* so many in a row suggest that most of the bucket is dead */
};

void wfc_buckets_clear(wfc_buckets *buckets) {
    for (uint32_t key = 0; key < WFC_KEYS; key++) {
        buckets->by_key[key].count = 0;
        buckets->by_key[key].limit = 0;
    }
    buckets->by_key[WFC_KEY_DECIDED] = (wfc_bucket){.cells = &buckets->sink, .limit = 1};
    buckets->widened = false;
    wfc_bits_only(buckets->occupied, WFC_KEY_DECIDED, WFC_KEYS / 64);
}

static void drop_dead(wfc_buckets *buckets, uint32_t key) {
    wfc_bucket *bucket = &buckets->by_key[key];
    wfc_cell *cells = buckets->cells;
    uint32_t *entries = bucket->cells;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = bucket->count; i < count; i++) {
        entries[kept] = entries[i];
        kept += cells[entries[i]].key == key;
    }
    bucket->count = kept;
}

/* A cell whose key came back to an earlier value has two live entries. */
static void drop_repeats(wfc_buckets *buckets, uint32_t key) {
    wfc_bucket *bucket = &buckets->by_key[key];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bucket->count; i++) {
        wfc_cell *cell = &buckets->cells[bucket->cells[i]];
        bucket->cells[kept] = bucket->cells[i];
        kept += cell->key == key;
        cell->key = WFC_KEY_DECIDED;
    }
    bucket->count = kept;
    for (uint32_t i = 0; i < kept; i++) {
        buckets->cells[bucket->cells[i]].key = (uint8_t)key;
    }
}

bool wfc_buckets_make_room(wfc_buckets *buckets, uint32_t key) {
    wfc_bucket *bucket = &buckets->by_key[key];
    drop_dead(buckets, key);
    if (buckets->widened) {
        drop_repeats(buckets, key);
    }
    const uint32_t limit = 4 * bucket->count + FIRST_LIMIT;
    if (!wfc_pool_reserve(buckets->pool, &bucket->cells, &buckets->capacities[key], limit,
                          sizeof *bucket->cells)) {
        return false;
    }
    bucket->limit = limit;
    return true;
}

static uint32_t pop_from(wfc_buckets *buckets, uint32_t key, wfc_random *random) {
    wfc_bucket *bucket = &buckets->by_key[key];
    for (uint32_t draws = 1; bucket->count > 0; draws++) {
        const uint32_t index = wfc_random_below(random, bucket->count);
        const uint32_t cell = bucket->cells[index];
        bucket->cells[index] = bucket->cells[--bucket->count];
        if (buckets->cells[cell].key == key) {
            return cell;
        }
        if (draws == DEAD_DRAWS) {
            drop_dead(buckets, key);
        }
    }
    return WFC_NO_CELL;
}

uint32_t wfc_buckets_pop(wfc_buckets *buckets, wfc_random *random) {
    wfc_bits_remove(buckets->occupied, WFC_KEY_DECIDED);
    for (uint32_t i = 0; i < WFC_KEYS / 64; i++) {
        while (buckets->occupied[i] != 0) {
            const uint32_t key = i * 64 + wfc_lowest_bit(buckets->occupied[i]);
            const uint32_t cell = pop_from(buckets, key, random);
            buckets->occupied[i] ^= (uint64_t)(buckets->by_key[key].count == 0) << (key % 64);
            if (cell != WFC_NO_CELL) {
                return cell;
            }
        }
    }
    return WFC_NO_CELL;
}

/* Undecided cells by key, so that the next cell is found without a scan of the grid.
 *
 * A cell is pushed again each time its key changes, and its old entry is left behind. An entry is
 * live only if its bucket is the cell's present key. */
#ifndef WFC_WAVE_BUCKETS_H
#define WFC_WAVE_BUCKETS_H

#include "support/bits.h"
#include "support/pool.h"
#include "support/random.h"
#include "wave/cell.h"

typedef struct wfc_bucket {
    uint32_t *end;
    uint32_t *limit; /* where dead entries are dropped; unlike the capacity, a reset forgets it */
} wfc_bucket;

typedef struct wfc_buckets {
    /* Bucket WFC_KEY_DECIDED is never read: pushing to it spares a branch. */
    wfc_bucket by_key[WFC_KEYS];
    uint64_t occupied[WFC_KEYS / 64];
    uint32_t *starts[WFC_KEYS];
    size_t capacities[WFC_KEYS];
    bool widened; /* whether a domain has grown, which can repeat an entry without end */
    wfc_cell *cells;
    wfc_pool *pool;
} wfc_buckets;

void wfc_buckets_clear(wfc_buckets *buckets);
bool wfc_buckets_make_room(wfc_buckets *buckets, uint32_t key);

/* Takes a cell of the least key, at random among equals. WFC_NO_CELL if there is none. */
uint32_t wfc_buckets_pop(wfc_buckets *buckets, wfc_random *random);

/* A failed allocation loses the cell, and shows in the pool. */
static inline void wfc_buckets_push(wfc_buckets *buckets, uint32_t cell, size_t key) {
    wfc_bucket *bucket = &buckets->by_key[key];
    if (WFC_UNLIKELY(bucket->end == bucket->limit) &&
        !wfc_buckets_make_room(buckets, (uint32_t)key)) {
        return;
    }
    *bucket->end++ = cell;
    wfc_bits_add(buckets->occupied, (uint32_t)key);
}

#endif

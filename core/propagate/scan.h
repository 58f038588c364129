/* A scan of a domain's tiles, in rising order, for a processor that runs ahead of itself.
 *
 * It is one loop, whose length is known before it starts, so its end is one missed branch that is
 * soon found out. And no step waits for a load that the last has asked for: each word of the domain
 * is first laid out at the step that begins it. */
#ifndef WFC_PROPAGATE_SCAN_H
#define WFC_PROPAGATE_SCAN_H

#include <wfckit/rules.h>

#include "support/bits.h"
#include "support/pool.h"

/* All zeros at a step that begins no word, and between scans. */
typedef struct wfc_tile_scan_step {
    uint64_t word;
    size_t first_tile;
} wfc_tile_scan_step;

/* Runs until `next` reaches `end`, and must not stop sooner. */
typedef struct wfc_tile_scan {
    wfc_tile_scan_step *next;
    const wfc_tile_scan_step *end;
    wfc_tile_scan_step present;
} wfc_tile_scan;

static inline wfc_tile_scan_step *wfc_tile_scan_steps_create(uint32_t tile_count, wfc_pool *pool) {
    return wfc_pool_zeroed(pool, (size_t)tile_count + 1, sizeof(wfc_tile_scan_step));
}

WFC_INLINE wfc_tile_scan wfc_tile_scan_begin(wfc_tile_scan_step *steps, const uint64_t *domain,
                                             uint32_t words) {
    size_t count = 0;
    WFC_UNROLL(8)
    for (size_t i = 0; i < words; i++) {
        const uint64_t word = domain[i];
        steps[count] = (wfc_tile_scan_step){word, i * 64};
        count += wfc_bit_count(word);
    }
    steps[count].first_tile = 0;
    return (wfc_tile_scan){.next = steps, .end = steps + count};
}

WFC_INLINE size_t wfc_tile_scan_next(wfc_tile_scan *scan) {
    const wfc_tile_scan_step step = *scan->next;
    wfc_tile_scan_step *present = &scan->present;
    const uint64_t word = present->word | step.word;
    *scan->next++ = (wfc_tile_scan_step){0};
    present->word = word & (word - 1);
    present->first_tile =
        step.first_tile > present->first_tile ? step.first_tile : present->first_tile;
    return present->first_tile + wfc_lowest_bit(word);
}

WFC_INLINE wfc_tile_set wfc_tile_scan_into(wfc_tile_scan scan, wfc_tile_id *tiles) {
    uint32_t count = 0;
    while (scan.next != scan.end) {
        tiles[count++] = (wfc_tile_id)wfc_tile_scan_next(&scan);
    }
    return (wfc_tile_set){tiles, count};
}

#endif

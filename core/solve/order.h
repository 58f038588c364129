/* Orders: which cell to decide next.
 *
 * An order ranks a domain with a key, and most then take a cell of the least key. Left to roam a
 * large grid, that rule walls in holes that no tiles can fill, and misses the cache. So cells are
 * admitted to the buckets one patch at a time. Patches come from halving the grid, near half
 * first, so those that are finished never enclose anything. */
#ifndef WFC_SOLVE_ORDER_H
#define WFC_SOLVE_ORDER_H

#include "solve/wave.h"
#include "solve/weights.h"

enum {
    WFC_LARGEST_PATCH = 128 * 128,
    WFC_SWEEP_DEPTH = 40, /* more than the halvings of the largest grid */
};

typedef struct wfc_box {
    uint32_t corner[WFC_AXES];
    uint32_t size[WFC_AXES];
} wfc_box;

/* How far the order has come. */
typedef struct wfc_sweep {
    wfc_box waiting[WFC_SWEEP_DEPTH];
    uint32_t waiting_count;
    uint32_t patch_cells; /* the most in a patch */
    uint32_t patches;     /* admitted so far */
} wfc_sweep;

typedef struct wfc_order_kind {
    const char *name;
    /* From 1 to 255, for a domain of several tiles. */
    uint8_t (*key)(const wfc_weights *weights, wfc_measure measure);
    /* An undecided cell. There is one, unless memory has run out: then WFC_NO_CELL. */
    uint32_t (*next)(wfc_wave *wave, wfc_sweep *sweep, wfc_random *random);
} wfc_order_kind;

/* NULL past the last. */
const wfc_order_kind *wfc_order_kind_of(uint32_t order);

/* Starts again, on a wave in which no cell is admitted. */
void wfc_sweep_begin(wfc_sweep *sweep, wfc_wave *wave, uint32_t patch_cells);

/* A `next` function: a cell of the least key in the patch. */
uint32_t wfc_next_least(wfc_wave *wave, wfc_sweep *sweep, wfc_random *random);

typedef struct wfc_ranking {
    const wfc_order_kind *order;
    const wfc_weights *weights;
} wfc_ranking;

static inline uint8_t wfc_rank(const wfc_ranking *ranking, wfc_measure measure) {
    return measure.count > 1 ? ranking->order->key(ranking->weights, measure) : WFC_KEY_DECIDED;
}

static inline uint8_t wfc_rank_tiles(const wfc_ranking *ranking, wfc_tile_set tiles) {
    return wfc_rank(ranking, wfc_measure_tiles(ranking->weights, tiles));
}

#endif

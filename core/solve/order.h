/* Orders: which cell to decide next. An order ranks each domain with a key, and most then take a
 * cell of the least key. */
#ifndef WFC_SOLVE_ORDER_H
#define WFC_SOLVE_ORDER_H

#include "solve/sweep.h"
#include "solve/weights.h"

typedef struct wfc_order_kind {
    const char *name;
    /* From 1 to 255, for a domain of several tiles. */
    uint8_t (*key)(const wfc_weights *weights, wfc_measure measure);
    /* An undecided cell. There is one, unless memory has run out: then WFC_NO_CELL. */
    uint32_t (*next)(wfc_wave *wave, wfc_sweep *sweep, wfc_random *random);
} wfc_order_kind;

/* NULL past the last. */
const wfc_order_kind *wfc_order_kind_of(uint32_t order);

/* A `next` function: a cell of the least key, of those that the sweep has admitted. */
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

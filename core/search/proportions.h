/* The problem's proportions: sets of tiles whose shares matter more than those of single tiles. The
 * rules seldom let every tile have its share, and the errors may all fall on one colour. So each
 * set has a factor for its tiles' targets, which rises for as long as the set is short. */
#ifndef WFC_SEARCH_PROPORTIONS_H
#define WFC_SEARCH_PROPORTIONS_H

#include "support/pool.h"

#include <wfckit/problem.h>

typedef struct wfc_proportion_state {
    double wanted;
    double present;
    double factor;
} wfc_proportion_state;

typedef struct wfc_proportions {
    size_t count;
    uint32_t tile_count;
    uint32_t *of_tile;           /* `count` for a tile that is in none */
    wfc_proportion_state *items; /* and one more for those tiles */
} wfc_proportions;

/* Failure shows in the pool. Zeroed, there are none, and the calls below do nothing. */
void wfc_proportions_init(wfc_proportions *proportions, const wfc_problem *problem, wfc_pool *pool);
void wfc_proportions_begin(const wfc_proportions *proportions);

/* Moves the factors, given how many of so many cells hold each tile. Returns the distance of the
 * sets' shares from those wanted. */
double wfc_proportions_update(const wfc_proportions *proportions, const uint32_t *counts,
                              uint32_t cells);

static inline double wfc_proportion_factor(const wfc_proportions *proportions, uint32_t tile) {
    return proportions->count > 0 ? proportions->items[proportions->of_tile[tile]].factor : 1;
}

#endif

/* A visit to every cell in a scattered order, so that mending favours no corner and no direction.
 * It strides through one block of cells at a time: small blocks stay in the cache. */
#ifndef WFC_CONSTRAINTS_TOUR_H
#define WFC_CONSTRAINTS_TOUR_H

#include <wfckit/grid.h>

#include "support/random.h"

enum {
    WFC_TOUR_LOCAL = 1 << 14,
    WFC_TOUR_GLOBAL = WFC_MAX_CELLS, /* for a tour that may stop early */
};

typedef struct wfc_tour {
    wfc_random *random;
    uint32_t cell_count;
    uint32_t block_limit;
    uint32_t block_start;
    uint32_t block_size;
    uint32_t stride;
    uint32_t position;
    uint32_t left;
} wfc_tour;

static inline wfc_tour wfc_tour_begin(uint32_t cell_count, uint32_t block, wfc_random *random) {
    return (wfc_tour){.random = random, .cell_count = cell_count, .block_limit = block};
}

bool wfc_tour_next_block(wfc_tour *tour);

static inline bool wfc_tour_next(wfc_tour *tour, uint32_t *cell) {
    if (tour->left == 0 && !wfc_tour_next_block(tour)) {
        return false;
    }
    tour->left--;
    tour->position += tour->stride;
    tour->position -= tour->position >= tour->block_size ? tour->block_size : 0;
    *cell = tour->block_start + tour->position;
    return true;
}

#endif

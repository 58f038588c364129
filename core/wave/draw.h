/* Drawing one of a cell's tiles, by weight. */
#ifndef WFC_WAVE_DRAW_H
#define WFC_WAVE_DRAW_H

#include "wave/wave.h"

typedef struct wfc_drawer {
    const wfc_rules *rules;
    wfc_hooks hooks;
    const wfc_weight_sum *biased; /* by tile, in place of the plain weights; or NULL */
    size_t map_count;
    const float **map_factors;
    float *own_factors;  /* by map and then cell, if the maps are borrowed */
    uint64_t *map_tiles; /* a set for each weight map */
    wfc_tile_id *tiles;  /* scratch, like the next two */
    uint32_t *sums;
    uint64_t *options;
    double *directed; /* NULL unless a map or a hook has a say */
} wfc_drawer;

/* Failure shows in the wave's pool. */
void wfc_drawer_init(wfc_drawer *drawer, const wfc_problem *problem, const wfc_wave *wave);

/* Gives a drawer with no maps those of `other`, with factors that the caller fills in. */
void wfc_drawer_borrow_maps(wfc_drawer *drawer, const wfc_drawer *other, const wfc_wave *wave);

/* One of `options`, which are some or all of the tiles that the cell has left. */
wfc_tile_id wfc_draw(const wfc_drawer *drawer, const wfc_wave *wave, uint32_t cell,
                     const uint64_t *options, wfc_random *random);

static inline bool wfc_has_hooks(const wfc_drawer *drawer) {
    return drawer->hooks.weigh != NULL || drawer->hooks.pick != NULL;
}

#endif

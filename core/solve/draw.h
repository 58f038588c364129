/* Drawing one of a cell's tiles, by weight. */
#ifndef WFC_SOLVE_DRAW_H
#define WFC_SOLVE_DRAW_H

#include "solve/wave.h"

typedef struct wfc_drawer {
    const wfc_rules *rules;
    wfc_hooks hooks;
    size_t map_count;
    const float **map_factors;
    uint64_t *map_tiles; /* a set for each weight map */
    wfc_tile_id *tiles;  /* scratch, like the next two */
    uint32_t *sums;
    double *directed; /* NULL unless a map or a hook has a say */
} wfc_drawer;

/* A random liking for each tile. */
typedef struct wfc_whim {
    uint64_t seed; /* 0 for none */
    bool reckless; /* it may like a tile of weight 0 */
} wfc_whim;

static const wfc_whim WFC_NO_WHIM = {0, false};

/* Failure shows in the wave's pool. */
void wfc_drawer_init(wfc_drawer *drawer, const wfc_problem *problem, const wfc_wave *wave);

wfc_tile_id wfc_draw(const wfc_drawer *drawer, const wfc_wave *wave, uint32_t cell,
                     wfc_random *random);

/* A whim takes the place of all weights, maps and hooks. */
wfc_tile_id wfc_draw_by_whim(const wfc_drawer *drawer, const wfc_wave *wave, uint32_t cell,
                             wfc_whim whim, wfc_random *random);

#endif

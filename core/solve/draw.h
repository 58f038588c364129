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

/* The seed of a random liking for each tile. */
typedef uint64_t wfc_whim;

enum {
    WFC_NO_WHIM = 0,
};

/* Failure shows in the wave's pool. */
void wfc_drawer_init(wfc_drawer *drawer, const wfc_problem *problem, const wfc_wave *wave);

/* A whim takes the place of all weights, maps and hooks. */
wfc_tile_id wfc_draw(const wfc_drawer *drawer, const wfc_wave *wave, uint32_t cell, wfc_whim whim,
                     wfc_random *random);

#endif

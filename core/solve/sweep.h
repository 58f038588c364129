/* Which cells the order may choose from, for now.
 *
 * Left to roam a large grid, least entropy misses the cache, and walls in holes that no tiles can
 * fill. So cells are admitted to the buckets a part at a time, in one of two ways:
 *
 * - Patches are as large as the grids that the classic algorithm can finish, and so give the same
 *   pictures. They come from halving the grid, near half first, and never enclose anything.
 * - Shells spread from one cell, a step at a time. What is decided stays convex, which spares rules
 *   that are prone to contradiction nearly all of it. */
#ifndef WFC_SOLVE_SWEEP_H
#define WFC_SOLVE_SWEEP_H

#include "solve/wave.h"

enum {
    WFC_PATCH_CELLS = 128 * 128,
    WFC_SWEEP_DEPTH = 24, /* more than the halvings from the largest grid to a patch */
};

typedef struct wfc_box {
    uint32_t corner[WFC_AXES];
    uint32_t size[WFC_AXES];
} wfc_box;

typedef struct wfc_shell {
    uint32_t *cells;
    size_t count;
    size_t capacity;
} wfc_shell;

/* Square shells have flat fronts, which meet the fewest conflicts. But where a grid wraps they
 * would run into themselves along a whole side at once, so there they are diamonds, which close
 * like a zip. */
typedef enum wfc_spread {
    WFC_SPREAD_PATCHES,
    WFC_SPREAD_SQUARES,
    WFC_SPREAD_DIAMONDS,
} wfc_spread;

typedef struct wfc_sweep {
    wfc_spread spread;
    bool corners; /* whether a shell takes in diagonal neighbours */
    wfc_box waiting[WFC_SWEEP_DEPTH];
    uint32_t waiting_count;
    wfc_shell inner;
    wfc_shell outer;
    size_t grown;    /* cells of the inner shell whose neighbours are admitted */
    uint32_t origin; /* where to look for a cell to spread from */
} wfc_sweep;

static inline bool wfc_wraps_sideways(const wfc_grid *grid) {
    return grid->periodic[0] || grid->periodic[1];
}

/* Starts again, on a wave in which no cell is admitted. */
void wfc_sweep_begin(wfc_sweep *sweep, wfc_wave *wave, wfc_spread spread);

/* Admits more cells. False if all are admitted, or memory has run out. */
bool wfc_sweep_on(wfc_sweep *sweep, wfc_wave *wave);

#endif

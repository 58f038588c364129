/* What a look holds, and the steps that fill it and read it. */
#ifndef WFC_VERIFY_LOOK_SUMS_H
#define WFC_VERIFY_LOOK_SUMS_H

#include "checks/demands.h"

#include <wfckit/look.h>

enum {
    WFC_LOOK_CUTS = 4, /* parts along x, and along y */
    WFC_LOOK_PARTS = WFC_LOOK_CUTS * WFC_LOOK_CUTS,
};

typedef struct wfc_offset {
    int32_t steps[WFC_AXES];
} wfc_offset;

struct wfc_look {
    wfc_pool pool;
    const wfc_checker *checker;
    uint32_t tile_count;
    wfc_offset *offsets; /* at which a tile is compared with itself */
    uint32_t offset_count;
    uint64_t outputs;
    /* Rows of a sum for each tile. They lie end to end from `counts`, so that looks add up. */
    size_t row_count;
    double *counts;
    double *parts;       /* a row for each part */
    double *covariances; /* a row for each offset, */
    double *variances;   /* and what each covariance would be at a correlation of 1 */
};

/* An output as tiles. For a sample, a place is the start of a window. */
typedef struct wfc_tiling {
    wfc_grid grid;
    uint32_t *tiles; /* by place; WFC_NO_KEY where there is none */
} wfc_tiling;

/* tiles.c. The first returns false if memory ran out. */
bool wfc_read_tiling(const wfc_demands *demands, const wfc_raster *output, wfc_pool *pool,
                     wfc_tiling *tiling);
/* Whether `second` may lie against the positive face of `first`. */
bool wfc_look_tiles_fit(const wfc_look *look, uint32_t first, uint32_t axis, uint32_t second);

/* parts.c. Adds to the counts of the whole and of each part, unless the pool fails. */
void wfc_count_parts(wfc_look *look, const wfc_demands *demands, const wfc_tiling *tiling,
                     wfc_pool *pool);

/* correlation.c. `room` holds three counts for each tile. */
void wfc_list_offsets(wfc_look *look);
void wfc_count_repeats(wfc_look *look, const wfc_tiling *tiling, uint32_t *room);

/* stripes.c. Sets the figures about stripes, unless the pool fails. */
void wfc_measure_stripes(const wfc_look *look, wfc_pool *pool, wfc_look_figures *figures);

#endif

/* What a variant's outputs look like, gathered seed by seed. */
#ifndef WFC_BENCH_LOOK_H
#define WFC_BENCH_LOOK_H

#include "results/results.h"

#include <wfckit/problem.h>

/* Counts of each tile. */
typedef struct wfc_look {
    const wfc_problem *problem;
    uint32_t tile_count;
    size_t outputs;
    double *all;
    double *by_seed[2]; /* alternate outputs */
    double *by_half[2]; /* the first half of the cells, and the second */
    double pairs[2];    /* neighbours along x and along y, */
    double repeats[2];  /* and those that hold the same tile */
} wfc_look;

wfc_look wfc_look_start(wfc_pool *pool, const wfc_problem *problem);
void wfc_look_add(wfc_look *look, const wfc_tile_id *tiles);

/* Fills in the case's figures. `reference` may be NULL. */
void wfc_look_finish(wfc_pool *pool, const wfc_look *look, const wfc_look *reference,
                     wfc_bench_case *item);

#endif

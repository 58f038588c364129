/* What a variant's outputs look like, gathered seed by seed. The figures are <wfckit/look.h>'s. */
#ifndef WFC_BENCH_LOOK_H
#define WFC_BENCH_LOOK_H

#include "run/instance.h"
#include "support/intern.h"

#include <wfckit/look.h>

typedef struct wfc_case_look {
    wfc_instance *instance;
    wfc_look *pooled;
    bool all_shares; /* whether to list them however many they are */
    size_t outputs;
    double *by_seed[2]; /* the counts of alternate outputs */
    wfc_interner names; /* a sample's patterns are grouped by the name of their first cell */
    uint32_t *name_of;  /* by tile */
    wfc_series *shares; /* by name: its share of each output */
} wfc_case_look;

/* The instance needs its checker. Close the look whether or not this succeeds. */
wfc_status wfc_case_look_open(wfc_case_look *look, wfc_instance *instance, bool all_shares,
                              wfc_error *error);
void wfc_case_look_close(wfc_case_look *look);

/* Also fills in the trial's own figures. */
wfc_status wfc_case_look_add(wfc_case_look *look, const wfc_tile_id *tiles, wfc_trial *trial,
                             wfc_error *error);

/* Fills in the case's figures. `reference` and `small_counts` may be NULL. */
wfc_status wfc_case_look_finish(wfc_pool *pool, const wfc_case_look *look,
                                const wfc_case_look *reference, const double *small_counts,
                                wfc_bench_case *item, wfc_error *error);

/* Sets *counts, from the pool, to those of many small maps of the instance's ruleset. */
wfc_status wfc_count_small_maps(wfc_pool *pool, const wfc_instance *instance, const double **counts,
                                wfc_error *error);

#endif

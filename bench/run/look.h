/* The look of a case's outputs, as its results hold it. */
#ifndef WFC_BENCH_LOOK_H
#define WFC_BENCH_LOOK_H

#include "host/seed_looks.h"
#include "run/group.h"

/* `reference` is the look of the group's first case, or NULL. */
wfc_status wfc_record_look(const wfc_group *group, const wfc_seed_looks *looks,
                           const wfc_seed_looks *reference, wfc_bench_case *item, wfc_error *error);

/* Sets *counts, from the pool, to those of many small maps of the instance's ruleset. */
wfc_status wfc_count_small_maps(wfc_pool *pool, const wfc_bench_instance *instance,
                                const double **counts, wfc_error *error);

#endif

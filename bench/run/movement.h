/* Workloads that measure movement over a solution, and leave the solving out of the figures. */
#ifndef WFC_BENCH_MOVEMENT_H
#define WFC_BENCH_MOVEMENT_H

#include "run/instance.h"

#include <wfckit/verify_movement.h>

/* One seed's part in such a workload. */
typedef struct wfc_exercise {
    const wfc_instance *instance;
    const wfc_tile_id *tiles;
    uint64_t seed;
    wfc_status (*run)(struct wfc_exercise *exercise, wfc_error *error); /* what is measured */
    const wfc_allocator *allocator;                                     /* for that */
    uint64_t work; /* pieces assembled, samples played or cells walked */

    wfc_pool pool;
    wfc_checker *checker;
    wfc_atlas *atlas;
    wfc_tracks *tracks;
    double *ratios;
} wfc_exercise;

/* Prepares the rest of an exercise whose first three fields are set, and tries it once under the
 * independent checkers. If they object, the trial is wrong and `error` says why. Close it whether
 * or not this succeeds. */
wfc_status wfc_exercise_open(wfc_exercise *exercise, wfc_trial *trial, wfc_error *error);
void wfc_exercise_close(wfc_exercise *exercise);

#endif

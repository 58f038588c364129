/* Workloads that measure something other than the solving: each seed is solved untimed, and then a
 * drill is run on its problem or its solution. */
#ifndef WFC_BENCH_EXERCISE_H
#define WFC_BENCH_EXERCISE_H

#include "run/instance.h"

#include <wfckit/verify_movement.h>

/* One seed's part in such a workload. */
typedef struct wfc_exercise {
    const wfc_bench_instance *instance;
    const wfc_tile_id *tiles;
    const wfc_options *options;
    uint64_t seed;
    const wfc_allocator *allocator; /* for what is measured */
    uint64_t work;                  /* in the drill's own unit */
    bool wrong;                     /* the checkers objected; the error says why */

    wfc_pool pool;
    wfc_raster output;
    wfc_checker *checker;
    /* Each drill prepares those that it needs. */
    wfc_atlas *atlas;
    wfc_tracks *tracks;
    double *ratios;
    wfc_solver *solver;
    wfc_scratch scratch;
    const char *path;
} wfc_exercise;

typedef wfc_status wfc_exercise_step(wfc_exercise *exercise, wfc_error *error);

typedef struct wfc_drill {
    const char *name;           /* NULL ends a table */
    wfc_exercise_step *prepare; /* may be NULL; it has the checkers try what `run` will do */
    wfc_exercise_step *run;     /* what is measured */
    bool metered;               /* whether all its heap comes from the allocator */
    const char *file;           /* the name of the one that it writes, or NULL */
} wfc_drill;

extern const wfc_drill wfc_movement_drills[];
extern const wfc_drill wfc_stage_drills[];

/* Sets *drill to the one that the flags name, or to NULL for the solving. */
wfc_status wfc_find_drill(wfc_drill_flags flags, const wfc_drill **drill, wfc_error *error);

/* Prepares the rest of an exercise whose first four fields are set. Close it whether or not this
 * succeeds. */
wfc_status wfc_exercise_open(wfc_exercise *exercise, wfc_error *error);
void wfc_exercise_close(wfc_exercise *exercise);

#endif

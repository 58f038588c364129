/* A workload at one size, loaded and ready to be solved, checked and drawn. */
#ifndef WFC_BENCH_INSTANCE_H
#define WFC_BENCH_INSTANCE_H

#include "cli/input.h"
#include "run/suite.h"

#include <wfckit/verify.h>

/* Must stay where it was opened. */
typedef struct wfc_bench_instance {
    wfc_pool pool;
    wfc_workload workload;         /* with flags.size set to this size */
    const struct wfc_drill *drill; /* what is measured; NULL for the solving */
    wfc_inputs inputs;
    wfc_model *model;
    wfc_task *task;
    wfc_checker *checker; /* NULL until wfc_instance_add_checker */
    uint32_t cells;       /* of the solver's grid */
    uint32_t *values;
    size_t ballast; /* bytes to hold while a drill is measured, so that the heap peaks then */
} wfc_bench_instance;

/* Reads all the files that a workload names. */
wfc_status wfc_load_workload(wfc_inputs *inputs, const wfc_workload *workload, wfc_error *error);

/* Close it whether or not this succeeds. */
wfc_status wfc_instance_open(wfc_bench_instance *instance, const wfc_workload *workload,
                             const char *size, wfc_error *error);
void wfc_instance_close(wfc_bench_instance *instance);

/* Needed for checking and for the look, and by no probe. */
wfc_status wfc_instance_add_checker(wfc_bench_instance *instance, wfc_error *error);

/* Has the independent checkers check a solution. If they reject it, the trial is wrong and
 * `error` says why. */
wfc_status wfc_instance_check(wfc_bench_instance *instance, const wfc_tile_id *tiles,
                              wfc_trial *trial, wfc_error *error);

/* The same for any thread, with a checker and an output of its own. */
wfc_status wfc_instance_check_output(const wfc_bench_instance *instance, const wfc_checker *checker,
                                     const wfc_raster *output, bool *wrong, wfc_error *error);

/* A corner of a solution as a PNG in base 64, or NULL if the ruleset cannot be drawn. */
const char *wfc_instance_thumbnail(wfc_bench_instance *instance, const wfc_scratch *scratch,
                                   const wfc_tile_id *tiles);

/* Times one seed from compiled rules to tiles, with a solver of its own, and hashes the tiles.
 * The trial is not yet checked. `timeout` may be 0. Threads may share an instance. In trial.c. */
wfc_status wfc_run_trial(const wfc_bench_instance *instance, const wfc_options *options,
                         double timeout, wfc_trial *trial, wfc_tile_id *tiles, wfc_error *error);
uint64_t wfc_hash_tiles(const wfc_tile_id *tiles, uint32_t count);

/* The function within which Valgrind counts. */
#define WFC_MEASURED_REGION "wfc_measured_solve"

#endif

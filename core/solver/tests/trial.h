/* A trial is a solver for a request, with the independent checker beside it. */
#ifndef WFC_SOLVER_TESTS_TRIAL_H
#define WFC_SOLVER_TESTS_TRIAL_H

#include "scenes.h"

#include <setjmp.h>
#include <stdarg.h>
#include <wfckit/verify.h>

#include <cmocka.h>

typedef struct trial {
    wfc_solver *solver;
    wfc_problem problem; /* may be changed before use_options */
    wfc_options options;
    uint32_t cells;
    wfc_request request;
    wfc_model *model;
    wfc_task *task;
    wfc_checker *checker;
    wfc_tile_id *tiles; /* as of the last assert_right */
    uint32_t *values;
    struct trial *earlier;
} trial;

/* Starts with the default options. Pass end_trials as the group's teardown. */
trial *begin_trial(const wfc_ruleset *ruleset, wfc_request request);
int end_trials(void **state);

/* Replaces the solver with a new one. */
void use_options(trial *self, wfc_options options);

/* That the checker accepts `tiles`, or the solver's grid. */
void assert_tiles_right(trial *self);
void assert_right(trial *self);
void assert_solves(trial *self, uint64_t seed);
void assert_ends(trial *self, uint64_t seed, wfc_status status, wfc_cause cause);

/* A hash of the tiles left in every cell. */
uint64_t wave_hash(const trial *self);

wfc_tile_id tile_named(const trial *self, const char *name);
uint32_t count_of(const trial *self, wfc_tile_id tile);
const wfc_counters *counters_of(const trial *self);

/* Free cells, but for `name` in each cell of a list. */
const wfc_raster *cells_with(wfc_grid grid, const char *name, const uint32_t *cells, size_t count);

/* The context of an allocator that fails once. */
typedef struct ration {
    uint64_t left; /* allocations before the one that fails */
    bool failed;
    int64_t live;
} ration;

void *resize_within_ration(void *context, void *block, size_t size);

#endif

/* One case while it is being examined. Each check returns whether to go on: not after a finding,
 * and not after the allocation that the case wants to fail. */
#ifndef WFC_FUZZ_CASE_RUN_H
#define WFC_FUZZ_CASE_RUN_H

#include "oracles/examine.h"
#include "oracles/reference.h"
#include "support/error.h"

#include <wfckit/model.h>
#include <wfckit/verify.h>

typedef struct wfc_case_run {
    wfc_case subject;
    wfc_case_outcome *outcome;
    wfc_pool pool; /* the run's own memory, which is never made to fail */
    wfc_allocator allocator;
    size_t live_blocks;
    wfc_model *model;
    wfc_checker *checker;
    wfc_task *task;
    wfc_problem problem; /* the task's, perhaps with hooks */
    uint32_t cell_count;
    uint32_t tile_count;
    wfc_solver *solver;
    wfc_reference wave;
    wfc_tile_id *tiles;    /* scratch */
    uint32_t *values;      /* scratch, for an output */
    wfc_tile_id *solution; /* the last that passed the checkers */
    bool solved;           /* whether there is one */
    wfc_status truth;      /* the SAT oracle's answer; WFC_RUNNING until it is asked */
} wfc_case_run;

static inline bool wfc_stop_case_run(wfc_case_run *run, wfc_finding_kind finding) {
    run->outcome->finding = finding;
    return false;
}

/* For `return fine || WFC_FIND(run, KIND, "what happened", ...)`. */
#define WFC_FIND(run, kind, ...)                                                                   \
    (wfc_error_set(&(run)->outcome->detail, __VA_ARGS__),                                          \
     wfc_stop_case_run(run, WFC_FINDING_##kind))

static inline void wfc_note_trait(wfc_case_run *run, uint32_t trait, bool has) {
    run->outcome->traits |= (uint32_t)has << trait;
}

#define WFC_MAY(status) (1U << (status))

/* answers.c. A call gave one of the `expected` statuses, as a union of WFC_MAY. */
bool wfc_expect(wfc_case_run *run, const char *call, wfc_status status, uint32_t expected);

/* Sets *right to the checkers' verdict on `tiles`; if it is not, `why` has the first violation. */
bool wfc_verdict_on(wfc_case_run *run, const wfc_tile_id *tiles, bool *right, wfc_error *why);

/* A solver's answer stands: a solution passes the checkers, and "unsatisfiable" the SAT oracle. */
bool wfc_check_answer(wfc_case_run *run, const wfc_solver *solver, const char *call,
                      wfc_status status);

/* Sets `truth`, if the case is small enough, and holds the SAT oracle itself to account. */
bool wfc_ask_oracle(wfc_case_run *run);

/* One step, after which the wave is as consistent as the options promise. */
bool wfc_checked_step(wfc_case_run *run, wfc_solver *solver, wfc_status *status);

/* calls.c: makes the case's calls on `solver`, whose last answer was `status`. */
bool wfc_make_calls(wfc_case_run *run, wfc_status status);

/* inside.c: resets the solver, with the case's skipped attempts and propagation threshold. */
void wfc_reset_for_case(const wfc_case_run *run, wfc_solver *solver, uint64_t seed);

/* As the complete search puts the last solution down cell by cell, no constraint bans any of it. */
bool wfc_check_constraint_propagation(wfc_case_run *run);

/* The last solution stays one through a run of local changes that the constraints allow. */
bool wfc_check_redrawing(wfc_case_run *run);

/* hooks.c: says the problem's removals and restrictions through hooks, and steers the draws. */
void wfc_add_hooks(wfc_case_run *run);

#endif

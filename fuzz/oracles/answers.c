/* Whether what a solver says is true. */
#include "oracles/case_run.h"

#include "cli/program.h"
#include "solver/testing.h"

#include <string.h>
#include <wfckit/oracle.h>

enum {
    SAT_MAX_CELLS = 36,
    SAT_MAX_VARIABLES = 2400, /* cells times tiles */
    SAT_BUDGET = 300,
    MOST_RECOVERIES = 64,           /* that are checked in a solve */
    MAX_CONSISTENCY_WORK = 1 << 14, /* cells times tiles, summed over the steps that are checked */
};

bool wfc_expect(wfc_case_run *run, const char *call, wfc_status status, uint32_t expected) {
    const uint32_t failing = run->subject.failing_allocation;
    if (status == WFC_NO_MEMORY && failing > 0 && run->outcome->allocations >= failing) {
        wfc_note_trait(run, WFC_TRAIT_NO_MEMORY, true);
        return false;
    }
    return (expected & WFC_MAY(status)) != 0 ||
           WFC_FIND(run, STATUS, "%s should not have said \"%s\"", call,
                    wfc_reported_status(status));
}

bool wfc_verdict_on(wfc_case_run *run, const wfc_tile_id *tiles, bool *right, wfc_error *why) {
    const wfc_raster output = wfc_task_output(run->task, tiles, run->values);
    wfc_verdict *verdict = NULL;
    const wfc_status status =
        wfc_check_output(run->checker, &run->subject.request, &output, 1, &verdict, why);
    if (status == WFC_INVALID) {
        return WFC_FIND(run, DISAGREEMENT, "only the checkers refuse the problem: %s",
                        why->message);
    }
    *right = status == WFC_OK && verdict->violation_count == 0;
    if (status == WFC_OK && !*right) {
        wfc_error_set(why, "%s", verdict->listed[0].message);
    }
    wfc_verdict_destroy(verdict);
    return wfc_expect(run, "the checker", status, WFC_MAY(WFC_OK));
}

bool wfc_ask_oracle(wfc_case_run *run) {
    if (run->truth != WFC_RUNNING) {
        return true;
    }
    wfc_raster output;
    wfc_error error;
    run->truth =
        run->cell_count > SAT_MAX_CELLS || run->cell_count * run->tile_count > SAT_MAX_VARIABLES
            ? WFC_GAVE_UP
            : wfc_oracle_solve(run->checker, &run->subject.request, SAT_BUDGET, run->values,
                               &output, &error);
    if (run->truth == WFC_INVALID) {
        return WFC_FIND(run, DISAGREEMENT, "only the SAT oracle refuses the problem: %s",
                        error.message);
    }
    if (run->truth == WFC_UNSATISFIABLE && run->solved) {
        return WFC_FIND(run, DISAGREEMENT, "the SAT oracle denies a solution that has passed");
    }
    wfc_note_trait(run, run->truth == WFC_GAVE_UP ? WFC_TRAIT_SAT_UNDECIDED : WFC_TRAIT_SAT_DECIDED,
                   run->truth != WFC_NO_MEMORY);
    return wfc_expect(run, "the SAT oracle", run->truth, ~WFC_MAY(WFC_NO_MEMORY));
}

static bool check_solution(wfc_case_run *run, const wfc_solver *solver, const char *call) {
    const size_t size = run->cell_count * sizeof *run->tiles;
    wfc_solver_tiles(solver, run->tiles);
    if (run->solved && memcmp(run->tiles, run->solution, size) == 0) {
        return true;
    }
    bool right = false;
    wfc_error why;
    if (!wfc_verdict_on(run, run->tiles, &right, &why)) {
        return false;
    }
    if (!right) {
        return WFC_FIND(run, WRONG_SOLUTION, "after %s: %s", call, why.message);
    }
    memcpy(run->solution, run->tiles, size);
    run->solved = true;
    return run->truth != WFC_UNSATISFIABLE ||
           WFC_FIND(run, DISAGREEMENT, "a solution passes, though the SAT oracle denied any");
}

bool wfc_check_answer(wfc_case_run *run, const wfc_solver *solver, const char *call,
                      wfc_status status) {
    if (!wfc_expect(run, call, status, ~(WFC_MAY(WFC_INVALID) | WFC_MAY(WFC_NO_MEMORY)))) {
        return false;
    }
    if (status == WFC_RUNNING || status == WFC_OK) {
        return status == WFC_RUNNING || check_solution(run, solver, call);
    }
    const wfc_failure *failure = wfc_solver_failure(solver);
    const bool proof =
        failure->cause == WFC_CAUSE_PROPAGATION || failure->cause == WFC_CAUSE_SEARCH;
    if (failure->cause == WFC_CAUSE_NONE || proof != (status == WFC_UNSATISFIABLE)) {
        return WFC_FIND(run, STATUS, "%s said \"%s\" with cause %d", call,
                        wfc_reported_status(status), (int)failure->cause);
    }
    /* Putting it into words also shows, to a sanitizer, any index that is out of range. */
    wfc_error words;
    wfc_explain_failure(run->task, &run->subject.request, failure, &words);
    if (!proof) {
        return true;
    }
    if (!run->solved && !wfc_ask_oracle(run)) {
        return false;
    }
    return (!run->solved && run->truth != WFC_OK) ||
           WFC_FIND(run, FALSE_UNSATISFIABLE, "there is a solution, but %s said: %s", call,
                    words.message);
}

/* Every step of a small case is checked, and fewer and fewer of a long or large one. */
static bool is_worth_checking(const wfc_case_run *run, const wfc_counters *counters) {
    const uint64_t steps = counters->decisions;
    return steps * run->cell_count * run->tile_count < MAX_CONSISTENCY_WORK / 4 ||
           (run->cell_count * run->tile_count < MAX_CONSISTENCY_WORK && (steps & (steps - 1)) == 0);
}

bool wfc_checked_step(wfc_case_run *run, wfc_solver *solver, wfc_status *status) {
    const uint64_t met = wfc_solver_counters(solver)->contradictions;
    *status = wfc_solver_step(solver);
    if (*status == WFC_RUNNING && wfc_solver_counters(solver)->contradictions > met &&
        met < MOST_RECOVERIES && !wfc_testing_is_ranked(solver)) {
        return WFC_FIND(run, PROPAGATION, "after a recovery, the cells are not ranked");
    }
    if (*status != WFC_RUNNING || run->subject.options.lookahead != WFC_LOOKAHEAD_FULL ||
        !is_worth_checking(run, wfc_solver_counters(solver))) {
        return true;
    }
    wfc_reference_read(&run->wave, solver, false);
    return (wfc_reference_propagate(&run->wave) == WFC_NO_CELL && run->wave.bans == 0) ||
           WFC_FIND(run, PROPAGATION, "after a step, cell %u is not arc consistent",
                    wfc_reference_differs(&run->wave, solver));
}

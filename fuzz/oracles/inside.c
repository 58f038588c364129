/* What the API does not reach in the time that a case has: the ways of a solver that has long been
 * stuck, and faults that chance nearly always puts right before they show. */
#include "oracles/case_run.h"

#include "solver/testing.h"

#include <string.h>

enum {
    MOST_TO_RETRACE = 36, /* cells */
    REDRAWING_WORK = 1200,
};

void wfc_reset_for_case(const wfc_case_run *run, wfc_solver *solver, uint64_t seed) {
    wfc_solver_reset(solver, seed);
    wfc_testing_skip_attempts(solver, run->subject.skipped_attempts);
    /* A short lookahead gives a few tiles the late surprises that only hundreds would otherwise. */
    if (run->subject.threshold > 0) {
        wfc_testing_set_lookahead(solver, run->subject.threshold);
    }
}

static bool has_constraints(const wfc_case_run *run) {
    const wfc_problem *problem = &run->problem;
    const wfc_link_rules *links = &problem->links;
    return problem->count_count + problem->spacing_count + problem->level_count +
                   problem->network_count >
               0 ||
           links->connected || links->acyclic || links->loops || links->single_loop ||
           links->coverage > 0;
}

static wfc_tile_id pick_from_solution(void *context, uint32_t cell, wfc_tile_set options) {
    (void)options;
    return ((const wfc_tile_id *)context)[cell];
}

bool wfc_check_constraint_propagation(wfc_case_run *run) {
    if (!run->solved || !has_constraints(run) || run->cell_count > MOST_TO_RETRACE) {
        return true;
    }
    wfc_problem problem = run->task->problem;
    problem.hooks = (wfc_hooks){.pick = pick_from_solution, .context = run->solution};
    wfc_options options = wfc_default_options();
    options.recovery = WFC_RECOVERY_BACKTRACK;
    wfc_solver *solver = NULL;
    wfc_status status = wfc_solver_create(&problem, &options, &solver, NULL);
    if (status == WFC_OK) {
        wfc_testing_skip_to_complete(solver);
        do {
            status = wfc_solver_step(solver);
        } while (status == WFC_RUNNING && (wfc_solver_phases(solver) >> WFC_PHASE_MIX & 1U) == 0);
        wfc_solver_tiles(solver, run->tiles);
    }
    wfc_solver_destroy(solver);
    return ((status == WFC_OK || status == WFC_RUNNING) &&
            memcmp(run->tiles, run->solution, run->cell_count * sizeof *run->tiles) == 0) ||
           WFC_FIND(run, PROPAGATION, "the constraints ban a tile of a solution");
}

bool wfc_check_redrawing(wfc_case_run *run) {
    wfc_solver *solver = run->solver;
    if (!run->solved || !has_constraints(run) ||
        run->subject.options.variant == WFC_VARIANT_TEXTBOOK) {
        return true;
    }
    if (!wfc_expect(run, "load", wfc_solver_load(solver, run->solution, NULL), WFC_MAY(WFC_OK))) {
        return false;
    }
    const wfc_status status = wfc_testing_redraw(solver, REDRAWING_WORK);
    return wfc_expect(run, "drawing again", status, WFC_MAY(WFC_OK)) &&
           wfc_check_answer(run, solver, "drawing again", status);
}

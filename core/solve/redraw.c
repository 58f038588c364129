/* A probe finds a solution by ignoring the weights. This gives them back their say, and above all
 * takes out the tiles of weight 0 that the solution can do without. */
#include "solve/region.h"

#include "constraints/tour.h"
#include "support/array.h"

enum {
    WORK_PER_CELL = 64,
};

static bool keep_if_allowed(wfc_solver *solver, wfc_region_search *search, wfc_changes changes) {
    (void)search;
    const bool allowed = wfc_constraints_allow(&solver->constraints, changes);
    if (allowed) {
        wfc_constraints_accept(&solver->constraints, changes);
    }
    return allowed;
}

bool wfc_redraw(wfc_solver *solver) {
    /* A wide region can move a whole feature, but a narrow one is surer to be solved. */
    static const size_t region_cells[] = {1, 3, 12, 3, 12, 1};
    wfc_wave *wave = &solver->wave;
    const uint64_t *weighted = solver->weights.weighted;
    wfc_region_search search = {
        .demand = {.partner = WFC_NO_CELL,
                   .tiles = weighted != NULL ? weighted : solver->constraints.usable},
        .whim = WFC_NO_WHIM,
        .change_limit = SIZE_MAX,
        .judge = keep_if_allowed,
    };
    for (size_t pass = 0; pass < WFC_COUNT_OF(region_cells); pass++) {
        wfc_tour tour = wfc_tour_begin(wave->cell_count, WFC_TOUR_LOCAL, &solver->random);
        while (wfc_tour_next(&tour, &search.demand.cell)) {
            if (!wfc_in_time(solver, UINT64_MAX)) {
                return false;
            }
            if (!wfc_is_removed(wave, search.demand.cell)) {
                wfc_region_gather(solver, &search.demand, UINT32_MAX, region_cells[pass]);
                search.deadline =
                    wave->counters.work + solver->region.ball.count * wave->words * WORK_PER_CELL;
                wfc_region_solve(solver, &search);
            }
        }
    }
    /* As after mending, a survey has the last word. */
    return wfc_constraints_hold(&solver->constraints, &solver->failure);
}

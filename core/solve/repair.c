/* Local repair: reopen the cells round a conflict, and carry on. It needs no record of the past,
 * and its cost does not grow with the grid. */
#include "solve/state.h"

#include "solve/tune.h"

enum {
    SMALLEST_PATCH = 16,
};

/* The nth setback in a row reopens more the more often 2 divides n. So a wide window comes only
 * after many narrow ones have failed, and the wide ones together cost no more than the narrow. */
static uint64_t window_cells(uint32_t setbacks) {
    uint64_t cells = TUNE(WIN, 12);
    for (uint32_t level = wfc_lowest_bit(setbacks); level > 0; level--) {
        cells = cells * TUNE(GROW, 14) / 8;
    }
    return cells;
}

static void reopen_window(wfc_solver *solver, uint64_t cells) {
    wfc_wave *wave = &solver->wave;
    wfc_ball *ball = &solver->region.ball;
    wfc_ball_begin(ball, wave, wave->conflict.cell);
    /* Its revision was cut short, and on a graph a small window might not reach it. */
    wfc_ball_add(ball, wave, wave->conflict.neighbour);
    uint32_t radius = 0;
    while (ball->count < cells && wfc_ball_grow(ball, wave, WFC_REACH_ALL)) {
        radius++;
    }
    /* Undecided cells nearby carry bans from what is being erased, and would bring it back. */
    for (uint32_t i = 0; i < radius * TUNE(HALOM, 1) + TUNE(HALO, 1) &&
                         wfc_ball_grow(ball, wave, WFC_REACH_UNDECIDED);) {
        i++;
    }
    wfc_ball_end(ball, wave);
    wfc_reopen(&solver->first, wave, (wfc_cell_set){ball->cells, ball->count});
    wave->counters.repairs++;
    solver->attempt.reopened += ball->count;
}

/* When repairs undo much of the work, smaller patches leave fewer holes to go wrong in. Returns
 * false if the present patch is the first, and is better begun again. */
static bool fit_patches(wfc_solver *solver) {
    wfc_attempt *attempt = &solver->attempt;
    wfc_sweep *sweep = &solver->sweep;
    const uint64_t decisions = solver->wave.counters.decisions - attempt->decisions_before;
    const uint32_t cells = solver->wave.cell_count;
    const uint32_t patch = sweep->patch_cells < cells ? sweep->patch_cells : cells;
    if (patch <= TUNE(MINP, 16) || sweep->patches == 0 || solver->wave.topology.first_arc != NULL ||
        attempt->reopened < TUNE(TR0, 512) + decisions * TUNE(TR1, 8) / 8) {
        return true;
    }
    sweep->patch_cells =
        patch / TUNE(SHR, 8) > TUNE(MINP, 16) ? patch / TUNE(SHR, 8) : TUNE(MINP, 16);
    attempt->reopened = 0;
    attempt->decisions_before += decisions;
    return sweep->patches > 1;
}

bool wfc_repair(wfc_solver *solver) {
    wfc_attempt *attempt = &solver->attempt;
    wfc_forget_decisions(solver);
    do {
        if (!wfc_in_time(solver, attempt->deadline) || !fit_patches(solver)) {
            return false;
        }
        reopen_window(solver, window_cells(++attempt->setbacks));
    } while (!wfc_propagate(solver, solver->lookahead));
    return true;
}

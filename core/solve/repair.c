/* Local repair: reopen the cells round a conflict, and carry on. It needs no record of the past,
 * and its cost does not grow with the grid. */
#include "solve/state.h"

#include "solve/tune.h"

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

bool wfc_repair(wfc_solver *solver) {
    wfc_attempt *attempt = &solver->attempt;
    wfc_forget_decisions(solver);
    do {
        if (!wfc_in_time(solver, attempt->deadline) || wfc_shells_would_pay(solver)) {
            return false;
        }
        reopen_window(solver, window_cells(++attempt->setbacks));
    } while (!wfc_propagate(solver, solver->lookahead));
    return true;
}

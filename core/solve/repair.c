/* Local recovery, whose cost does not grow with the grid. Each setback in a row at one place calls
 * for something stronger: ban the last choice, then take back more and more of the recent ones, and
 * then reopen ever wider windows round the conflict. Only the windows need no record of the past.
 */
#include "solve/state.h"

enum {
    REWINDS = 8,
    FIRST_WINDOW = 12, /* cells */
};

/* Whether the wave is sound again. If not, it is at least free of the failed choice's bans. */
static bool take_back(wfc_solver *solver, uint32_t setbacks) {
    wfc_decisions *decisions = &solver->decisions;
    const bool rewinding = setbacks > 1 && setbacks <= REWINDS;
    const size_t depth = rewinding ? (size_t)1 << setbacks : 1;
    decisions->count -= depth < decisions->count ? depth : decisions->count;
    const wfc_decision undone = decisions->items[decisions->count];
    solver->wave.counters.backtracks++;
    wfc_undo(solver, undone.mark);
    if (setbacks > 1) {
        return rewinding;
    }
    if (wfc_wave_ban(&solver->wave, undone.cell, undone.tile) &&
        wfc_propagate(solver, solver->lookahead)) {
        return true;
    }
    wfc_undo(solver, undone.mark);
    return false;
}

/* The nth setback in a row reopens more the more often 2 divides n. So a wide window comes only
 * after many narrow ones have failed, and the wide ones together cost no more than the narrow. */
static uint64_t window_cells(uint32_t setbacks) {
    uint64_t cells = FIRST_WINDOW;
    for (uint32_t level = wfc_lowest_bit(setbacks); level > 0; level--) {
        cells = cells * 7 / 4;
    }
    return cells;
}

static void reopen_window(wfc_solver *solver, uint64_t cells) {
    wfc_wave *wave = &solver->wave;
    wfc_ball *ball = &solver->region.ball;
    wfc_ball_begin(ball, wave, wave->conflict.cell);
    /* Its revision was cut short, and on a graph a small window might not reach it. */
    wfc_ball_add(ball, wave, wave->conflict.neighbour);
    uint32_t halo = 1;
    while (ball->count < cells && wfc_ball_grow(ball, wave, WFC_REACH_ALL)) {
        halo++;
    }
    /* Undecided cells nearby carry bans from what is being erased, and would bring it back. */
    while (halo > 0 && wfc_ball_grow(ball, wave, WFC_REACH_UNDECIDED)) {
        halo--;
    }
    wfc_ball_end(ball, wave);
    wfc_reopen(&solver->first, wave, (wfc_cell_set){ball->cells, ball->count});
    wave->counters.repairs++;
    solver->attempt.reopened += ball->count;
}

bool wfc_repair(wfc_solver *solver) {
    wfc_attempt *attempt = &solver->attempt;
    wfc_note_setback(solver);
    while (solver->decisions.count > 0) {
        if (take_back(solver, attempt->setbacks)) {
            return true;
        }
        if (attempt->setbacks > REWINDS || solver->decisions.count == 0) {
            break;
        }
        wfc_note_setback(solver);
    }
    wfc_forget_decisions(solver);
    while (wfc_in_time(solver, attempt->deadline) && !wfc_shells_would_pay(solver)) {
        reopen_window(solver, window_cells(attempt->setbacks));
        if (wfc_propagate(solver, solver->lookahead)) {
            return true;
        }
        wfc_note_setback(solver);
    }
    return false;
}

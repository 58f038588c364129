/* Local recovery, whose cost does not grow with the grid. Each setback in a row at one place calls
 * for something stronger: ban the last choice, then take back more and more of the recent ones, and
 * then reopen ever wider windows round the conflict. Only the windows need no record of the past.
 */
#include "solve/state.h"

enum {
    REWINDS = 6,
    CELLS_PER_CHOICE = 4, /* what taking one back counts as, among cells reopened */
    FIRST_WINDOW = 12,    /* cells */
    WORK_PER_CELL = 12,   /* of a window, and for each word of a domain */
};

/* Whether the wave is sound again. If not, it is at least free of the failed choice's bans. */
static bool take_back(wfc_solver *solver, uint32_t setbacks) {
    wfc_decisions *decisions = &solver->decisions;
    const bool rewinding = setbacks > 1 && setbacks <= REWINDS;
    const size_t depth = rewinding ? (size_t)1 << setbacks : 1;
    decisions->count -= depth < decisions->count ? depth : decisions->count;
    solver->attempt.reopened += depth * CELLS_PER_CHOICE;
    const wfc_decision undone = decisions->items[decisions->count];
    solver->wave.counters.backtracks++;
    bool sound = false;
    if (rewinding) {
        /* What is undone is revised again, with a longer lookahead that may see the fault. */
        wfc_wave_undo(&solver->wave, undone.mark);
        sound = wfc_propagate(solver, solver->lookahead);
    } else if (setbacks == 1) {
        wfc_undo(solver, undone.mark);
        sound = wfc_wave_ban(&solver->wave, undone.cell, undone.tile) &&
                wfc_propagate(solver, solver->lookahead);
    }
    if (!sound) {
        wfc_undo(solver, undone.mark);
    }
    return sound;
}

/* The nth setback in a row reopens more the more often 2 divides n. So a wide window comes only
 * after many narrow ones have failed, and the wide ones together cost no more than the narrow.
 * But where bans travel far even a narrow one is dear, so none is much cheaper than the last try.
 */
static uint64_t window_cells(const wfc_solver *solver) {
    const wfc_attempt *attempt = &solver->attempt;
    uint64_t cells = FIRST_WINDOW;
    for (uint32_t level = wfc_lowest_bit(attempt->setbacks); level > 0; level--) {
        cells = cells * 7 / 4;
    }
    const uint64_t wasted =
        attempt->last_window == 0 ? 0 : solver->wave.counters.work - attempt->last_window;
    return cells + wasted / solver->wave.words / WORK_PER_CELL;
}

static void reopen_window(wfc_solver *solver, uint64_t cells) {
    wfc_wave *wave = &solver->wave;
    wfc_ball *ball = &solver->region.ball;
    wfc_ball_begin(ball, wave, wave->conflict.cell);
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
    solver->attempt.last_window = wave->counters.work;
}

/* Whether the wave is sound again. */
static bool try_remedy(wfc_solver *solver) {
    const uint32_t setbacks = solver->attempt.setbacks;
    if (solver->decisions.count > 0 && take_back(solver, setbacks)) {
        return true;
    }
    if (solver->decisions.count > 0 && setbacks <= REWINDS) {
        return false;
    }
    wfc_forget_decisions(solver);
    reopen_window(solver, window_cells(solver));
    return wfc_propagate(solver, solver->lookahead);
}

bool wfc_repair(wfc_solver *solver) {
    do {
        wfc_note_setback(solver);
        if (!wfc_in_time(solver, solver->attempt.deadline) || wfc_shells_would_pay(solver)) {
            return false;
        }
    } while (!try_remedy(solver));
    return true;
}

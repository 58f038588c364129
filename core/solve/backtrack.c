/* Backtracking: take back the last choice, and ban it. Every solution stays in reach, so running
 * out of choices is a proof. */
#include "solve/state.h"

#include <string.h>

void wfc_remember(wfc_solver *solver, uint32_t cell, wfc_tile_id tile) {
    wfc_decisions *decisions = &solver->decisions;
    if (wfc_pool_reserve(&solver->pool, &decisions->items, &decisions->capacity,
                         decisions->count + 1, sizeof *decisions->items)) {
        decisions->items[decisions->count++] =
            (wfc_decision){solver->wave.trail.length, cell, tile};
    }
}

void wfc_forget_decisions(wfc_solver *solver) {
    solver->decisions.count = 0;
    solver->decisions.rooted = false;
    if (solver->snapshots.count == 0) {
        solver->wave.trail.length = 0;
    }
}

void wfc_forget_older_decisions(wfc_solver *solver, size_t kept) {
    wfc_decisions *decisions = &solver->decisions;
    wfc_trail *trail = &solver->wave.trail;
    const wfc_decision *recent = decisions->items + decisions->count - kept;
    const size_t dropped = solver->snapshots.count == 0 ? recent->mark : 0;
    if (dropped > 0) {
        trail->length -= dropped;
        memmove(trail->words, trail->words + dropped, trail->length * sizeof *trail->words);
    }
    for (size_t i = 0; i < kept; i++) {
        decisions->items[i] = recent[i];
        decisions->items[i].mark -= dropped;
    }
    decisions->count = kept;
    decisions->rooted = false;
}

void wfc_undo(wfc_solver *solver, size_t mark) {
    wfc_wave_undo(&solver->wave, mark);
    wfc_propagate(solver, WFC_RANK_ONLY);
}

bool wfc_backtrack(wfc_solver *solver, uint32_t lookahead) {
    wfc_decisions *decisions = &solver->decisions;
    while (decisions->count > 0 && !solver->pool.failed) {
        const wfc_decision last = decisions->items[--decisions->count];
        solver->wave.counters.backtracks++;
        wfc_undo(solver, last.mark);
        const bool banned = solver->attempt.exact
                                ? wfc_ban_twins(solver, last.cell, last.tile)
                                : wfc_wave_ban(&solver->wave, last.cell, last.tile);
        if (banned && wfc_settle(solver, lookahead)) {
            return true;
        }
    }
    return false;
}

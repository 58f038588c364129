/* The main loop: pick a cell, draw a tile, propagate, and recover from a contradiction. */
#include "solve/state.h"

enum {
    /* Choices kept for local recovery to take back. */
    FEWEST_RECENT = 64,
    MOST_RECENT = 256,
    CHRONIC = 6, /* contradictions, for a recovery that does not tell hard ones from easy */
    CLEAR_OF_TROUBLE = 32, /* cells decided beyond the last conflict */
};

static wfc_status fail(wfc_solver *solver, wfc_cause cause) {
    solver->failure.cause = cause;
    return cause == WFC_CAUSE_SEARCH ? WFC_UNSATISFIABLE : WFC_GAVE_UP;
}

static wfc_status restart(wfc_solver *solver) {
    wfc_end_attempt(solver);
    wfc_begin_attempt(solver);
    return WFC_RUNNING;
}

static void note_contradiction(wfc_solver *solver) {
    solver->wave.counters.contradictions++;
    if (solver->wave.undecided < solver->attempt.least_undecided && !solver->attempt.exact) {
        solver->attempt.least_undecided = solver->wave.undecided;
        wfc_note_headway(solver);
        if (solver->attempt.recovery != WFC_RECOVERY_REPAIR &&
            solver->wave.counters.contradictions >= CHRONIC) {
            wfc_note_snag(solver);
        }
    }
}

static wfc_status recover(wfc_solver *solver) {
    wfc_attempt *attempt = &solver->attempt;
    note_contradiction(solver);
    if (attempt->recovery == WFC_RECOVERY_RESTART) {
        return restart(solver);
    }
    if (attempt->recovery == WFC_RECOVERY_REPAIR) {
        return wfc_repair(solver) ? WFC_RUNNING : restart(solver);
    }
    if (wfc_backtrack(solver, solver->lookahead)) {
        return wfc_in_time(solver, attempt->deadline) ? WFC_RUNNING : restart(solver);
    }
    return solver->decisions.rooted ? fail(solver, WFC_CAUSE_SEARCH) : restart(solver);
}

/* Whether a full grid needs more work, which the budget must then allow. */
static bool needs_finishing(const wfc_solver *solver) {
    return solver->attempt.stirring || solver->constraints.count > 0 || wfc_is_probing(solver);
}

static wfc_status finish(wfc_solver *solver) {
    if ((solver->attempt.stirring && !wfc_stir(solver)) ||
        (solver->constraints.count > 0 && !wfc_mend(solver)) ||
        (wfc_is_probing(solver) && !wfc_redraw(solver))) {
        return restart(solver);
    }
    solver->failure = wfc_failure_at(WFC_CONSTRAINT_ADJACENCY, WFC_NO_CELL);
    return WFC_OK;
}

static void move_on(wfc_solver *solver) {
    wfc_forget_older_decisions(solver, FEWEST_RECENT);
    if (solver->wave.undecided + CLEAR_OF_TROUBLE < solver->attempt.least_undecided) {
        solver->lookahead = solver->attempt.lookahead;
    }
}

/* A cell whose choice has failed comes first until one holds. If the fault lies further back, that
 * then shows at once, and not after the same unrelated choices have been made again. */
WFC_INLINE uint32_t next_cell(wfc_solver *solver) {
    const wfc_attempt *attempt = &solver->attempt;
    if (WFC_UNLIKELY(!wfc_is_decided(&solver->wave, attempt->suspect))) {
        return attempt->suspect;
    }
    return WFC_UNLIKELY(attempt->exact && wfc_is_probing(solver))
               ? wfc_tightest_cell(solver)
               : solver->order->next(&solver->wave, &solver->sweep, &solver->random);
}

WFC_INLINE wfc_status decide(wfc_solver *solver) {
    wfc_wave *wave = &solver->wave;
    const uint32_t cell = next_cell(solver);
    if (cell == WFC_NO_CELL) {
        return WFC_NO_MEMORY;
    }
    const wfc_tile_id favourite = solver->attempt.favourite;
    const wfc_tile_id tile =
        favourite != WFC_TILE_UNDECIDED && wfc_bits_has(wfc_domain(wave, cell), favourite)
            ? favourite
            : wfc_draw_tile(solver, cell, &solver->attempt.whim);
    if (solver->attempt.memory == WFC_REMEMBER_RECENT && solver->decisions.count >= MOST_RECENT) {
        move_on(solver);
    }
    if (solver->attempt.memory != WFC_REMEMBER_NOTHING) {
        wfc_remember(solver, cell, tile);
    }
    wfc_wave_decide(wave, cell, tile);
    if (wfc_settle(solver, solver->lookahead)) {
        return WFC_RUNNING;
    }
    solver->attempt.suspect = cell;
    return recover(solver);
}

WFC_INLINE wfc_status advance(wfc_solver *solver) {
    wfc_counters *counters = &solver->wave.counters;
    if (solver->wave.undecided == 0 && !needs_finishing(solver)) {
        return finish(solver);
    }
    if (WFC_UNLIKELY(counters->work >= solver->next_poll) && !wfc_in_time(solver, UINT64_MAX)) {
        return fail(solver, solver->cancelled ? WFC_CAUSE_CANCELLED : WFC_CAUSE_BUDGET);
    }
    if (solver->wave.undecided == 0) {
        return finish(solver);
    }
    if (solver->attempt.exact && counters->work >= solver->attempt.deadline) {
        return restart(solver);
    }
    if (WFC_UNLIKELY(solver->attempt.fencing)) {
        solver->attempt.fencing = false;
        return wfc_fence(solver) ? WFC_RUNNING : recover(solver);
    }
    counters->decisions++;
    counters->work += 2;
    if (solver->textbook != NULL) {
        return wfc_textbook_step(solver) ? WFC_RUNNING : recover(solver);
    }
    return decide(solver);
}

static wfc_status take_steps(wfc_solver *solver, uint64_t steps) {
    solver->untouched = false;
    wfc_status status = solver->status;
    for (; status == WFC_RUNNING && steps > 0; steps--) {
        status = advance(solver);
        status = solver->pool.failed ? WFC_NO_MEMORY : status;
    }
    solver->status = status;
    return status;
}

wfc_status wfc_solver_step(wfc_solver *solver) {
    return take_steps(solver, 1);
}

wfc_status wfc_solver_run(wfc_solver *solver) {
    return take_steps(solver, UINT64_MAX);
}

void wfc_solver_reset(wfc_solver *solver, uint64_t seed) {
    solver->failure = solver->first_failure;
    solver->wave.counters = (wfc_counters){0};
    solver->snapshots.count = 0;
    solver->pool.failed = false;
    if (solver->failure.cause != WFC_CAUSE_NONE) {
        solver->status = WFC_UNSATISFIABLE;
        return;
    }
    solver->random = wfc_random_seeded(seed);
    solver->timeouts = 0;
    solver->probes = 0;
    solver->probed = 0;
    solver->snags = 0;
    wfc_renew_budget(solver);
    wfc_begin_attempt(solver);
    solver->untouched = true;
    solver->status = solver->pool.failed ? WFC_NO_MEMORY : WFC_RUNNING;
}

wfc_status wfc_solve(wfc_solver *solver, uint64_t seed) {
    wfc_solver_reset(solver, seed);
    return wfc_solver_run(solver);
}

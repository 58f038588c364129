/* The caller's own backtracking: marks on the undo trail, and choices made by hand. */
#include "solve/state.h"

#include "rules/rules_internal.h"

static bool can_undo(const wfc_solver *solver) {
    return solver->textbook == NULL;
}

static void record_as_needed(wfc_solver *solver) {
    solver->wave.trail.recording =
        solver->snapshots.count > 0 || solver->attempt.memory != WFC_REMEMBER_NOTHING;
}

/* Drops the snapshots after `id`. False if it is not held. */
static bool go_back_to(wfc_snapshots *snapshots, wfc_snapshot id) {
    size_t count = snapshots->count;
    while (count > 0 && snapshots->items[count - 1].id > id) {
        count--;
    }
    if (count == 0 || snapshots->items[count - 1].id != id) {
        return false;
    }
    snapshots->count = count;
    return true;
}

wfc_status wfc_solver_snapshot(wfc_solver *solver, wfc_snapshot *snapshot) {
    wfc_snapshots *snapshots = &solver->snapshots;
    if (!can_undo(solver)) {
        return WFC_INVALID;
    }
    if (solver->pool.failed ||
        !wfc_pool_reserve(&solver->pool, &snapshots->items, &snapshots->capacity,
                          snapshots->count + 1, sizeof *snapshots->items)) {
        return solver->status = WFC_NO_MEMORY;
    }
    /* The solver's own backtracking must not reach behind the mark. */
    const bool rooted = solver->decisions.rooted && solver->decisions.count == 0 &&
                        solver->attempt.memory == WFC_REMEMBER_ALL;
    wfc_forget_decisions(solver);
    solver->decisions.rooted = rooted;
    *snapshot = ++snapshots->last_id;
    snapshots->items[snapshots->count++] = (wfc_saved_state){
        *snapshot,      solver->wave.trail.length, solver->status, solver->failure, rooted,
        solver->attempt};
    record_as_needed(solver);
    return WFC_OK;
}

/* Tiles are drawn again as they were then. What has been learnt about recovering is kept. */
static void resume(wfc_attempt *attempt, const wfc_attempt *then, uint32_t cell_count) {
    attempt->whim = then->whim;
    attempt->favourite = then->favourite;
    attempt->stirring = then->stirring;
    attempt->fencing = then->fencing && attempt->recovery == WFC_RECOVERY_REPAIR;
    attempt->least_undecided = UINT32_MAX;
    attempt->suspect = cell_count;
}

wfc_status wfc_solver_restore(wfc_solver *solver, wfc_snapshot snapshot) {
    if (!go_back_to(&solver->snapshots, snapshot)) {
        return WFC_INVALID;
    }
    if (solver->pool.failed) {
        return WFC_NO_MEMORY;
    }
    const wfc_saved_state *saved = &solver->snapshots.items[solver->snapshots.count - 1];
    if (solver->wave.trail.length > saved->mark) {
        wfc_undo(solver, saved->mark);
    }
    wfc_forget_decisions(solver);
    solver->decisions.rooted = saved->rooted;
    solver->failure = saved->failure;
    solver->surveyed = false;
    resume(&solver->attempt, &saved->attempt, solver->wave.cell_count);
    wfc_note_headway(solver);
    wfc_renew_budget(solver);
    solver->status = solver->pool.failed ? WFC_NO_MEMORY : saved->status;
    return solver->pool.failed ? WFC_NO_MEMORY : WFC_OK;
}

wfc_status wfc_solver_release(wfc_solver *solver, wfc_snapshot snapshot) {
    if (!go_back_to(&solver->snapshots, snapshot)) {
        return WFC_INVALID;
    }
    solver->snapshots.count--;
    record_as_needed(solver);
    return WFC_OK;
}

wfc_status wfc_solver_place(wfc_solver *solver, uint32_t cell, wfc_tile_id tile) {
    wfc_wave *wave = &solver->wave;
    if (!can_undo(solver) || cell >= wave->cell_count || tile >= solver->rules->tile_count) {
        return WFC_INVALID;
    }
    if (solver->status != WFC_RUNNING && solver->status != WFC_OK) {
        return solver->status;
    }
    if (!wfc_bits_has(wfc_domain(wave, cell), tile)) {
        return WFC_UNSATISFIABLE;
    }
    if (wfc_is_decided(wave, cell)) {
        return WFC_OK;
    }
    solver->untouched = false;
    wave->trail.recording = true;
    const size_t mark = wave->trail.length;
    wfc_wave_decide(wave, cell, tile);
    const bool sound = wfc_propagate(solver, solver->lookahead);
    if (sound) {
        wfc_forget_decisions(solver);
    } else {
        wfc_undo(solver, mark);
    }
    record_as_needed(solver);
    if (solver->pool.failed) {
        return solver->status = WFC_NO_MEMORY;
    }
    return sound ? WFC_OK : WFC_UNSATISFIABLE;
}

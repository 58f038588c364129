/* The caller's own backtracking: marks on the undo trail, and choices made by hand. */
#include "solver/state.h"

#include "rules/rules_internal.h"

static bool can_undo(const wfc_search *search) {
    return search->baseline.step == NULL;
}

static void keep_snapshots(wfc_solver *solver, size_t count) {
    wfc_search *search = &solver->search;
    search->snapshot_count = count;
    search->snapshot_mark = count > 0 ? solver->snapshots[count - 1].mark : 0;
    search->block.was_recording = count > 0 || search->pass.remembers;
    search->wave.trail.recording = search->block.was_recording || wfc_block_is_open(&search->block);
}

/* How many snapshots there are up to `id`; 0 if it is not held. */
static size_t count_up_to(const wfc_solver *solver, wfc_snapshot id) {
    size_t count = solver->search.snapshot_count;
    while (count > 0 && solver->snapshots[count - 1].id > id) {
        count--;
    }
    return count > 0 && solver->snapshots[count - 1].id == id ? count : 0;
}

wfc_status wfc_solver_snapshot(wfc_solver *solver, wfc_snapshot *snapshot) {
    wfc_search *search = &solver->search;
    if (!can_undo(search)) {
        return WFC_INVALID;
    }
    /* The solver's own backtracking must not reach behind the mark. */
    wfc_pause(search);
    if (search->pool.failed ||
        !wfc_pool_reserve(&search->pool, &solver->snapshots, &solver->snapshot_capacity,
                          search->snapshot_count + 1, sizeof *solver->snapshots)) {
        return search->status = WFC_NO_MEMORY;
    }
    *snapshot = ++solver->last_id;
    solver->snapshots[search->snapshot_count] = (wfc_saved_state){
        .id = *snapshot,
        .mark = search->wave.trail.length,
        .placements = search->placed.cells.count,
        .status = search->status,
        .failure = search->failure,
        .method = search->method,
        .cursor = search->cursor,
        .full = search->full,
    };
    keep_snapshots(solver, search->snapshot_count + 1);
    return WFC_OK;
}

wfc_status wfc_solver_restore(wfc_solver *solver, wfc_snapshot snapshot) {
    wfc_search *search = &solver->search;
    const size_t count = count_up_to(solver, snapshot);
    if (count == 0) {
        return WFC_INVALID;
    }
    if (search->pool.failed) {
        return WFC_NO_MEMORY;
    }
    wfc_interrupt(search);
    keep_snapshots(solver, count);
    const wfc_saved_state *saved = &solver->snapshots[count - 1];
    if (search->wave.trail.length > saved->mark) {
        wfc_undo(search, saved->mark);
    }
    wfc_keep_placements(search, saved->placements);
    search->failure = saved->failure;
    search->method = saved->method;
    search->cursor = saved->cursor;
    search->full = saved->full;
    search->holds = false;
    search->goals.mixed = false;
    search->assumptions_refuted = false;
    wfc_first_pass_resume(search);
    wfc_renew_budget(search);
    search->status = search->pool.failed ? WFC_NO_MEMORY : saved->status;
    return search->pool.failed ? WFC_NO_MEMORY : WFC_OK;
}

wfc_status wfc_solver_release(wfc_solver *solver, wfc_snapshot snapshot) {
    const size_t count = count_up_to(solver, snapshot);
    if (count == 0) {
        return WFC_INVALID;
    }
    keep_snapshots(solver, count - 1);
    return WFC_OK;
}

/* Whatever block is open stays as it is, and the first pass goes on from there. */
static bool place(wfc_solver *solver, uint32_t cell, wfc_tile_id tile) {
    wfc_search *search = &solver->search;
    wfc_wave *wave = &search->wave;
    const size_t mark = wave->trail.length;
    wave->trail.recording = true;
    wfc_wave_decide(wave, cell, tile);
    const bool sound = wfc_search_propagate(search, search->pass.lookahead);
    if (!sound) {
        wfc_undo(search, mark);
    } else {
        if (wfc_block_is_open(&search->block)) {
            wfc_block_close(search, WFC_BLOCK_KEPT);
            wfc_sweep_begin(&search->sweep, wave, search->sweep.course);
        }
        wfc_interrupt(search);
        search->untouched = search->full = search->holds = search->goals.mixed = false;
    }
    keep_snapshots(solver, search->snapshot_count);
    return sound;
}

wfc_status wfc_solver_place(wfc_solver *solver, uint32_t cell, wfc_tile_id tile) {
    wfc_search *search = &solver->search;
    const wfc_wave *wave = &search->wave;
    if (!can_undo(search) || cell >= wave->cell_count || tile >= search->rules->tile_count ||
        search->goal == &wfc_goal_edit) {
        return WFC_INVALID;
    }
    if (search->status != WFC_RUNNING && search->status != WFC_OK) {
        return search->status;
    }
    wfc_finish_copying(search);
    if (search->goal == &wfc_goal_fill) {
        wfc_pause(search);
    }
    const bool fits = wfc_bits_has(wfc_domain(wave, cell), tile) &&
                      (search->status == WFC_OK || place(solver, cell, tile));
    if (fits) {
        wfc_add_placement(search, cell, tile);
        search->pass.remembers = true;
        keep_snapshots(solver, search->snapshot_count);
    }
    if (search->pool.failed) {
        return search->status = WFC_NO_MEMORY;
    }
    return fits ? WFC_OK : WFC_UNSATISFIABLE;
}

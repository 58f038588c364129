/* Loading a finished grid, and starting an edit of it. */
#include "solver/state.h"

#include "rules/rules_internal.h"
#include "support/error.h"

wfc_status wfc_solver_begin_edit(wfc_solver *solver, uint32_t cell, wfc_tile_id tile,
                                 uint32_t radius) {
    wfc_search *search = &solver->search;
    const wfc_wave *wave = &search->wave;
    wfc_edit_goal *goal = &search->goals.edit;
    goal->changed.count = 0;
    if (search->status != WFC_OK || cell >= wave->cell_count || wfc_is_removed(wave, cell) ||
        tile >= search->rules->tile_count) {
        return WFC_INVALID;
    }
    if (wfc_wave_tile(wave, cell) == tile) {
        return WFC_OK;
    }
    if (!wfc_bits_has(wfc_first_domain(&search->first, wave, cell), tile)) {
        wfc_blame_cell(search, WFC_CONSTRAINT_RESTRICTION,
                       (wfc_conflict){cell, WFC_MAX_FACES, WFC_NO_CELL});
        search->failure.cause = WFC_CAUSE_PROPAGATION;
        return WFC_UNSATISFIABLE;
    }
    goal->cell = cell;
    goal->tile = tile;
    goal->limit = radius;
    wfc_renew_budget(search);
    wfc_pursue(search, &wfc_goal_edit);
    return search->status = search->pool.failed ? WFC_NO_MEMORY : WFC_RUNNING;
}

wfc_cell_set wfc_solver_changed(const wfc_solver *solver) {
    const wfc_numbers *changed = &solver->search.goals.edit.changed;
    return (wfc_cell_set){changed->items, changed->count};
}

wfc_status wfc_solver_edit(wfc_solver *solver, uint32_t cell, wfc_tile_id tile, uint32_t radius,
                           wfc_cell_set *changed) {
    wfc_status status = wfc_solver_begin_edit(solver, cell, tile, radius);
    status = status == WFC_RUNNING ? wfc_solver_run(solver) : status;
    if (changed != NULL) {
        *changed = wfc_solver_changed(solver);
    }
    return status;
}

static wfc_status load(wfc_search *search, const wfc_tile_id *tiles, wfc_error *error) {
    wfc_wave *wave = &search->wave;
    if (search->status == WFC_UNSATISFIABLE) {
        return WFC_REFUSE(error, "the problem has no solution");
    }
    search->untouched = false;
    wave->trail.recording = false;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        if (wfc_is_removed(wave, cell) && tiles[cell] == WFC_TILE_REMOVED) {
            continue;
        }
        if (tiles[cell] >= search->rules->tile_count ||
            !wfc_bits_has(wfc_domain(wave, cell), tiles[cell])) {
            return WFC_REFUSE(error, "cell %u does not hold a tile that can stand there", cell);
        }
        wfc_wave_decide(wave, cell, tiles[cell]);
    }
    if (!wfc_search_propagate(search, WFC_LOOK_EVERYWHERE)) {
        return WFC_REFUSE(error, "the tiles in cells %u and %u may not touch",
                          wave->conflict.neighbour, wave->conflict.cell);
    }
    search->full = search->goals.mixed = true;
    wfc_pursue(search, &wfc_goal_last_check);
    return wfc_search_run(search, UINT64_MAX) == WFC_OK
               ? WFC_OK
               : WFC_REFUSE(error, "the grid breaks a whole-grid constraint");
}

wfc_status wfc_solver_load(wfc_solver *solver, const wfc_tile_id *tiles, wfc_error *error) {
    wfc_search *search = &solver->search;
    wfc_search_reset(search, 0);
    const wfc_status status = load(search, tiles, error);
    if (search->pool.failed) {
        return search->status = wfc_out_of_memory(error);
    }
    if (status != WFC_OK) {
        wfc_search_reset(search, 0);
    }
    return status;
}

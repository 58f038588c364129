/* Editing a solved grid: put a tile down, and change as little as possible round it. */
#include "solve/region.h"

#include <string.h>

#include "rules/rules_internal.h"
#include "support/error.h"

enum {
    WORK_PER_TRY = 512,
    WORK_PER_CELL = 24,
    TRIES = 3,        /* at each radius, in different orders */
    BETTER_TRIES = 2, /* once there is a way; a better one turns up early or not at all, so */
    BETTER_SHARE = 4, /* each has this many times less work */
    MORE_TRIES = 8,   /* times as many at the largest radius, before giving up */
};

/* Keeps the way aside, and asks the search for a better one. */
static bool judge_edit(wfc_solver *solver, wfc_region_search *search, wfc_changes changes) {
    wfc_region *region = &solver->region;
    if (wfc_constraints_allow(&solver->constraints, changes) &&
        wfc_pool_reserve(&solver->pool, &region->best, &region->best_capacity, changes.count,
                         sizeof *region->best)) {
        memcpy(region->best, changes.items, changes.count * sizeof *region->best);
        search->change_limit = changes.count;
    }
    return false;
}

static bool has_way(const wfc_region_search *search) {
    return search->change_limit != SIZE_MAX;
}

static void search_region(wfc_solver *solver, wfc_region_search *search, uint32_t radius,
                          uint32_t tries) {
    wfc_region_result result = WFC_REGION_CUT_SHORT;
    for (uint32_t i = 0; result == WFC_REGION_CUT_SHORT && wfc_in_time(solver, UINT64_MAX) &&
                         i < (has_way(search) ? BETTER_TRIES : tries);
         i++) {
        wfc_region_gather(solver, &search->demand, radius, SIZE_MAX);
        const uint64_t work = (WORK_PER_TRY + solver->region.ball.count * WORK_PER_CELL) *
                              solver->wave.words * (i + 1);
        search->deadline =
            solver->wave.counters.work + (has_way(search) ? work / BETTER_SHARE : work);
        result = wfc_region_solve(solver, search);
    }
}

/* Widens the region until there is a way, and once more in case a longer way changes less. The
 * changes that matter touch each other, so n of them lie within n - 1 steps. */
static void find_edit(wfc_solver *solver, wfc_region_search *search, uint32_t limit) {
    for (uint32_t radius = 0; radius + 1 < search->change_limit; radius += 1 + radius / 3) {
        const bool found = has_way(search);
        radius = radius < limit ? radius : limit;
        const bool last =
            !wfc_region_gather(solver, &search->demand, radius, SIZE_MAX) || radius == limit;
        search_region(solver, search, radius, last ? TRIES * MORE_TRIES : TRIES);
        if (found || last || !wfc_in_time(solver, UINT64_MAX)) {
            return;
        }
    }
}

/* Judging again brings the constraints' records up to date. */
static void apply(wfc_solver *solver, wfc_changes changes) {
    wfc_constraints_allow(&solver->constraints, changes);
    wfc_constraints_accept(&solver->constraints, changes);
    for (size_t i = 0; i < changes.count; i++) {
        wfc_wave_decide(&solver->wave, changes.items[i].cell, changes.items[i].after);
    }
    wfc_wave_clear_queue(&solver->wave);
    wfc_forget_decisions(solver);
}

static wfc_status edit(wfc_solver *solver, uint32_t cell, wfc_tile_id tile, uint32_t radius,
                       wfc_cell_set *changed) {
    wfc_wave *wave = &solver->wave;
    if (!wfc_bits_has(wfc_first_domain(&solver->first, wave, cell), tile)) {
        wfc_blame_cell(solver, WFC_CONSTRAINT_RESTRICTION,
                       (wfc_conflict){cell, WFC_MAX_FACES, WFC_NO_CELL});
        solver->failure.cause = WFC_CAUSE_PROPAGATION;
        return WFC_UNSATISFIABLE;
    }
    if (!solver->surveyed) {
        solver->surveyed = wfc_constraints_hold(&solver->constraints, &solver->failure);
    }
    wfc_bits_only(solver->constraints.scene.scratch, tile, wave->words);
    wfc_region_search search = {
        .demand = {.cell = cell,
                   .partner = WFC_NO_CELL,
                   .tiles = solver->constraints.scene.scratch},
        .keep_old = true,
        .change_limit = SIZE_MAX,
        .judge = judge_edit,
    };
    wfc_renew_budget(solver);
    find_edit(solver, &search, radius);
    if (!has_way(&search) && solver->weights.weighted != NULL) {
        search.last_resort = true;
        find_edit(solver, &search, radius);
    }
    if (!has_way(&search) || solver->pool.failed) {
        solver->failure.cause = solver->cancelled ? WFC_CAUSE_CANCELLED : WFC_CAUSE_RADIUS;
        return WFC_GAVE_UP;
    }
    const wfc_changes best = {solver->region.best, search.change_limit};
    apply(solver, best);
    for (size_t i = 0; i < best.count; i++) {
        solver->region.ball.cells[i] = best.items[i].cell;
    }
    *changed = (wfc_cell_set){solver->region.ball.cells, best.count};
    solver->failure = wfc_failure_at(WFC_CONSTRAINT_ADJACENCY, WFC_NO_CELL);
    return WFC_OK;
}

wfc_status wfc_solver_edit(wfc_solver *solver, uint32_t cell, wfc_tile_id tile, uint32_t radius,
                           wfc_cell_set *changed) {
    wfc_cell_set unused;
    changed = changed ? changed : &unused;
    *changed = (wfc_cell_set){0};
    if (solver->status != WFC_OK || cell >= solver->wave.cell_count ||
        wfc_is_removed(&solver->wave, cell) || tile >= solver->rules->tile_count) {
        return WFC_INVALID;
    }
    if (wfc_wave_tile(&solver->wave, cell) == tile) {
        return WFC_OK;
    }
    const wfc_status status = edit(solver, cell, tile, radius, changed);
    return solver->pool.failed ? solver->status = WFC_NO_MEMORY : status;
}

static wfc_status load(wfc_solver *solver, const wfc_tile_id *tiles, wfc_error *error) {
    wfc_wave *wave = &solver->wave;
    if (solver->status == WFC_UNSATISFIABLE) {
        return WFC_REFUSE(error, "the problem has no solution");
    }
    solver->untouched = false;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        if (wfc_is_removed(wave, cell) && tiles[cell] == WFC_TILE_REMOVED) {
            continue;
        }
        if (tiles[cell] >= solver->rules->tile_count ||
            !wfc_bits_has(wfc_domain(wave, cell), tiles[cell])) {
            return WFC_REFUSE(error, "cell %u does not hold a tile that can stand there", cell);
        }
        wfc_wave_decide(wave, cell, tiles[cell]);
    }
    if (!wfc_propagate(solver, WFC_LOOK_EVERYWHERE)) {
        return WFC_REFUSE(error, "the tiles in cells %u and %u may not touch",
                          wave->conflict.neighbour, wave->conflict.cell);
    }
    wfc_forget_decisions(solver);
    solver->surveyed = wfc_constraints_hold(&solver->constraints, &solver->failure);
    return solver->surveyed ? WFC_OK : WFC_REFUSE(error, "the grid breaks a whole-grid constraint");
}

wfc_status wfc_solver_load(wfc_solver *solver, const wfc_tile_id *tiles, wfc_error *error) {
    wfc_solver_reset(solver, 0);
    const wfc_status status = load(solver, tiles, error);
    if (solver->pool.failed) {
        return solver->status = wfc_out_of_memory(error);
    }
    if (status == WFC_OK) {
        solver->status = WFC_OK;
    } else {
        wfc_solver_reset(solver, 0);
    }
    return status;
}

/* The goal of an edit: put a tile in a solved grid, and change as little as possible round it.
 *
 * The block widens until there is a way, and once more in case a longer way changes less. The
 * changes that matter touch each other, so n of them lie within n - 1 steps. */
#include "search/search.h"

static void begin(wfc_search *search) {
    wfc_edit_goal *goal = &search->goals.edit;
    if (goal->tiles == NULL) {
        goal->tiles = wfc_scene_set(&search->constraints.scene);
    }
    goal->radius = 0;
    goal->tries = 0;
    goal->widened = false;
    goal->last_resort = false;
    goal->best_count = 0;
    wfc_note_phase(search, WFC_PHASE_EDIT);
    wfc_enforce(search, search->constraints.count);
}

/* Keeps the way aside, and asks the block solver for a better one. */
static wfc_block_fate evaluate(wfc_search *search, wfc_changes changes) {
    wfc_edit_goal *goal = &search->goals.edit;
    if (wfc_constraints_allow(&search->constraints, changes, WFC_EDIT_EFFORT) &&
        wfc_pool_reserve(&search->pool, &goal->best, &goal->best_capacity, changes.count,
                         sizeof *goal->best)) {
        memcpy(goal->best, changes.items, changes.count * sizeof *goal->best);
        goal->best_count = search->block.plan.change_limit = changes.count;
    }
    return WFC_REJECT;
}

/* False if there is no wider block worth trying. */
static bool widen(wfc_search *search) {
    wfc_edit_goal *goal = &search->goals.edit;
    const bool found = goal->best_count > 0;
    goal->tries = 0;
    if (goal->last && !found && !goal->last_resort &&
        (search->weights.weighted != NULL || wfc_has_assumptions(search))) {
        goal->last_resort = true;
        goal->radius = 0;
        return true;
    }
    goal->radius = wfc_min(goal->radius + 1 + goal->radius / 3, goal->limit);
    const bool worthwhile =
        !goal->last && !goal->widened && (!found || goal->radius + 1 < goal->best_count);
    goal->widened = found;
    return worthwhile;
}

static bool has_tried_enough(const wfc_search *search) {
    const wfc_edit_goal *goal = &search->goals.edit;
    const uint32_t to_find = goal->last ? WFC_LAST_TRIES : WFC_EDIT_TRIES;
    return goal->tries > 0 && (search->block.state == WFC_BLOCK_REFUTED ||
                               goal->tries >= (goal->best_count > 0 ? WFC_BETTER_TRIES : to_find));
}

static wfc_goal_state next(wfc_search *search, wfc_block_plan *plan) {
    wfc_edit_goal *goal = &search->goals.edit;
    if (search->pool.failed || (!search->holds && !wfc_evaluate_all(search))) {
        return WFC_GOAL_BUSY;
    }
    if (has_tried_enough(search) && !widen(search)) {
        return WFC_GOAL_MET;
    }
    wfc_bits_only(goal->tiles, goal->tile, search->wave.words);
    const wfc_move move = {.cell = goal->cell, .partner = WFC_NO_CELL, .tiles = goal->tiles};
    goal->last =
        !wfc_gather_round(search, &move, goal->radius, SIZE_MAX) || goal->radius == goal->limit;
    wfc_widen_block(search, search->constraints.leading);
    const uint64_t work = (WFC_EDIT_WORK + search->block.region.count * WFC_EDIT_WORK_PER_CELL) *
                          search->wave.words * ++goal->tries;
    *plan = (wfc_block_plan){
        .order = WFC_BLOCK_INWARDS,
        .move = move,
        .overrides = true,
        .keep_old = true,
        .stay_weighted = !goal->last_resort,
        .last_resort = goal->last_resort,
        .lookahead = WFC_LOOK_EVERYWHERE,
        .cutoff = goal->best_count > 0 ? work / WFC_BETTER_SHARE : work,
        .change_limit = goal->best_count,
    };
    return WFC_GOAL_BLOCK;
}

const wfc_goal wfc_goal_edit = {begin, next, evaluate};

wfc_status wfc_end_edit(wfc_search *search, wfc_cause cause) {
    wfc_edit_goal *goal = &search->goals.edit;
    const wfc_changes best = {goal->best, goal->best_count};
    search->failure = wfc_failure_at(WFC_CONSTRAINT_ADJACENCY, WFC_NO_CELL);
    if (best.count == 0) {
        search->failure.cause = cause;
        return WFC_GAVE_UP;
    }
    /* Asking again brings the constraints' records up to date. */
    wfc_constraints_allow(&search->constraints, best, WFC_EDIT_EFFORT);
    wfc_constraints_commit(&search->constraints, best);
    for (size_t i = 0; i < best.count; i++) {
        wfc_wave_decide(&search->wave, best.items[i].cell, best.items[i].after);
        wfc_numbers_add(&goal->changed, best.items[i].cell, &search->pool);
    }
    wfc_wave_clear_queue(&search->wave);
    wfc_forget_decisions(search);
    return WFC_OK;
}

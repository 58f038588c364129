/* The goal of a first solution, in two forms: a block that grows from a conflict of the first pass,
 * and one that is the whole grid. */
#include "search/search.h"

static bool is_proof(const wfc_block *block) {
    return block->state == WFC_BLOCK_REFUTED && block->blamed.count == 0 && !block->assumed;
}

static void begin_repair(wfc_search *search) {
    const wfc_first_pass *pass = &search->pass;
    search->goals.repair = (wfc_repair_goal){.charged = search->wave.counters.work,
                                             .deadline = 2 * pass->wasted - pass->streak_began};
    wfc_note_phase(search, WFC_PHASE_REPAIR);
}

static void gather_round_conflict(wfc_search *search) {
    const wfc_move centre = {.cell = search->wave.conflict.cell,
                             .partner = search->pass.last_conflict};
    wfc_gather_round(search, &centre, UINT32_MAX, WFC_REPAIR_CELLS);
}

/* Grows from the blamed cells, or all round if there are none, to twice its size: so all the tries
 * together cost a few times the last. */
static void grow(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    wfc_block *block = &search->block;
    wfc_neighbourhood *region = &block->region;
    const size_t count = region->count;
    const size_t wanted = wfc_min(2 * (uint32_t)count + 1, WFC_LARGEST_BLOCK);
    wfc_neighbourhood_resume(region, wave);
    for (size_t i = 0; i < block->blamed.count && region->count < WFC_LARGEST_BLOCK; i++) {
        wfc_neighbourhood_add(region, wave, block->blamed.items[i]);
    }
    region->rim = region->count > count ? count : 0;
    while (region->count < wanted && wfc_neighbourhood_grow(region, wave, WFC_REACH_ALL)) {
    }
    wfc_neighbourhood_end(region, wave);
}

/* Erasing suits conflicts that must wander to be cured, so the two take turns, for about equal
 * work. */
static wfc_goal_state hand_back(wfc_search *search) {
    wfc_first_pass *pass = &search->pass;
    pass->next_repair = pass->wasted + (pass->wasted - pass->streak_began) / 2;
    return WFC_GOAL_MET;
}

static wfc_goal_state next_repair(wfc_search *search, wfc_block_plan *plan) {
    wfc_repair_goal *goal = &search->goals.repair;
    const wfc_block *block = &search->block;
    search->pass.wasted += search->wave.counters.work - goal->charged;
    goal->charged = search->wave.counters.work;
    if (goal->tries++ == 0) {
        gather_round_conflict(search);
    } else if (block->state == WFC_BLOCK_KEPT) {
        for (size_t i = 0; i < block->region.count; i++) {
            wfc_observe(search, block->region.cells[i]);
        }
        return hand_back(search);
    } else if (is_proof(block)) {
        return WFC_GOAL_IMPOSSIBLE;
    } else if (!wfc_first_pass_pays(search)) {
        return WFC_GOAL_CUT_OFF;
    } else if (search->pass.wasted > goal->deadline) {
        return hand_back(search);
    } else if (block->assumed &&
               (block->blamed.count == 0 || block->region.count > WFC_LAST_RESORT_CELLS)) {
        goal->last_resort = true;
    } else {
        goal->cutoffs += block->state == WFC_BLOCK_DROPPED;
        grow(search);
    }
    search->wave.counters.repairs++;
    *plan = (wfc_block_plan){
        .order = WFC_BLOCK_BY_KEY,
        .last_resort = goal->last_resort,
        .blame = true,
        .lookahead = 2 * wfc_min(search->pass.lookahead, WFC_MAX_TILES),
        .cutoff = (uint64_t)block->region.count * search->wave.words * WFC_REPAIR_WORK
                  << wfc_min(goal->cutoffs / 2, WFC_MOST_DOUBLINGS),
    };
    return WFC_GOAL_BLOCK;
}

const wfc_goal wfc_goal_repair = {begin_repair, next_repair, NULL};

static void begin_complete(wfc_search *search) {
    search->goals.tried = false;
    wfc_note_phase(search, WFC_PHASE_COMPLETE);
}

static wfc_goal_state next_complete(wfc_search *search, wfc_block_plan *plan) {
    if (search->goals.tried) {
        if (search->block.state == WFC_BLOCK_KEPT) {
            return WFC_GOAL_MET;
        }
        search->assumptions_refuted |=
            search->method == WFC_METHOD_COMPLETE && search->block.state == WFC_BLOCK_REFUTED;
        return is_proof(&search->block) ? WFC_GOAL_IMPOSSIBLE : WFC_GOAL_CUT_OFF;
    }
    const bool last = search->method == WFC_METHOD_COMPLETE;
    /* It takes turns with the other methods, and has as much work as they have all had. */
    const bool takes_turns =
        last && (search->options.recovery == WFC_RECOVERY_AUTO || search->constraints.count > 0);
    search->goals.tried = true;
    wfc_enforce(search, last ? search->constraints.count_with_implied : 0);
    *plan = (wfc_block_plan){
        .order = WFC_BLOCK_WHOLE,
        .blame = true,
        .lookahead = 4 * wfc_min(search->pass.lookahead, WFC_MAX_TILES),
        .cutoff = takes_turns ? search->wave.counters.work - search->first_work +
                                    (uint64_t)search->wave.cell_count * search->wave.words *
                                        WFC_COMPLETE_WORK
                              : UINT64_MAX,
    };
    return WFC_GOAL_BLOCK;
}

const wfc_goal wfc_goal_complete = {begin_complete, next_complete, NULL};

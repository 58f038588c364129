/* The improvement loop: the goal picks a block, the block solver solves it again, and the goal
 * keeps the result if the grid is the better for it. */
#include "search/search.h"

void wfc_pursue(wfc_search *search, const wfc_goal *goal) {
    search->stage = WFC_STAGE_IMPROVE;
    search->goal = goal;
    search->goals.evaluation = (wfc_evaluation){0};
    search->goals.evaluated = 0;
    wfc_enforce(search, 0);
    goal->begin(search);
}

static void evaluate(wfc_search *search) {
    const wfc_block_fate fate = search->goal->evaluate != NULL
                                    ? search->goal->evaluate(search, wfc_block_changes(search))
                                    : WFC_KEEP;
    if (fate == WFC_REJECT) {
        wfc_block_reject(search);
    } else {
        wfc_block_close(search, fate == WFC_KEEP ? WFC_BLOCK_KEPT : WFC_BLOCK_DROPPED);
    }
}

wfc_status wfc_improve(wfc_search *search) {
    const wfc_block *block = &search->block;
    while (!wfc_step_has_ended(search)) {
        if (block->state == WFC_BLOCK_FULL) {
            evaluate(search);
        } else if (search->goal != &wfc_goal_last_check && !wfc_within_budget(search)) {
            return wfc_after_budget(search);
        } else if (block->state == WFC_BLOCK_OPEN) {
            wfc_block_step(search);
            /* As in the first pass, a step is one choice. */
            if (block->plan.order == WFC_BLOCK_WHOLE && block->state == WFC_BLOCK_OPEN) {
                break;
            }
        } else {
            wfc_block_plan plan;
            const wfc_goal_state state = search->goal->next(search, &plan);
            if (state == WFC_GOAL_BLOCK) {
                wfc_block_open(search, plan);
            } else if (state != WFC_GOAL_BUSY) {
                return wfc_after_goal(search, state);
            }
        }
    }
    return WFC_RUNNING;
}

void wfc_enforce(wfc_search *search, size_t count) {
    for (size_t i = 0; i < search->constraints.count_with_implied; i++) {
        search->constraints.items[i].enforced = i < count;
    }
}

void wfc_widen_block(wfc_search *search, size_t count) {
    for (size_t i = 0; i < count && i < search->constraints.leading; i++) {
        wfc_constraint_state *item = &search->constraints.items[i];
        item->kind->widen(item, &search->block.region);
    }
}

bool wfc_evaluate_all(wfc_search *search) {
    const wfc_constraints *constraints = &search->constraints;
    wfc_goals *goals = &search->goals;
    for (; goals->evaluated < constraints->count; goals->evaluated++) {
        if (!wfc_constraint_evaluate(&constraints->items[goals->evaluated], &goals->evaluation)) {
            return false;
        }
    }
    goals->evaluated = 0;
    search->holds = true;
    for (size_t i = constraints->count; i-- > 0;) {
        if (constraints->items[i].violation > 0) {
            search->holds = false;
            search->failure = constraints->items[i].blame;
        }
    }
    return true;
}

static void shuffle_rim(wfc_neighbourhood *region, wfc_random *random) {
    for (uint32_t count = (uint32_t)(region->count - region->rim); count > 1; count--) {
        uint32_t *rim = region->cells + region->rim;
        const uint32_t other = wfc_random_below(random, count);
        const uint32_t cell = rim[other];
        rim[other] = rim[count - 1];
        rim[count - 1] = cell;
    }
}

bool wfc_gather_round(wfc_search *search, const wfc_move *move, uint32_t radius, size_t cells) {
    wfc_neighbourhood *region = &search->block.region;
    wfc_neighbourhood_begin(region, &search->wave, move->cell);
    if (move->partner != WFC_NO_CELL) {
        wfc_neighbourhood_add(region, &search->wave, move->partner);
    }
    for (size_t i = 0; move->way != NULL && i < move->way->count; i++) {
        wfc_neighbourhood_add(region, &search->wave, move->way->items[i].cell);
    }
    bool more = true;
    for (uint32_t layer = 0; more && layer < radius && region->count < cells; layer++) {
        more = region->count < WFC_LARGEST_BLOCK &&
               wfc_neighbourhood_grow(region, &search->wave, WFC_REACH_ALL);
        shuffle_rim(region, &search->random);
    }
    wfc_neighbourhood_end(region, &search->wave);
    return more;
}

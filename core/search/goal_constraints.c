/* The goal of meeting the whole-grid constraints, by local search. Each broken constraint proposes
 * small moves ("open this face"), a block is solved again to make each, and the result is kept if
 * the constraints are no worse for it. No move looks at the whole grid, so the cost for each cell
 * is flat. */
#include "search/search.h"

enum {
    LAST_FIRST_PASS = 1,
    LARGEST_LEVEL = 14,
};

/* In a strict pass, constraints are met in turn: later ones are ignored, and earlier ones may not
 * suffer. In the others the current one may gain at some cost to any, which breaks deadlocks. */
static bool is_strict(const wfc_constraints_goal *goal) {
    return goal->pass <= LAST_FIRST_PASS;
}

/* The last constraint is the most easily upset, but the others may leave it no room: strands that
 * cannot branch seldom join, and coverage forbids wearing them away. So one pass meets it first,
 * and the others then grow round it. */
static wfc_constraint_state *in_turn(const wfc_search *search, size_t turn) {
    const size_t leading = search->constraints.leading;
    const size_t before = turn < leading    ? turn
                          : turn == leading ? search->constraints.count - 1
                                            : turn - 1;
    return &search->constraints
                .items[search->goals.constraints.pass == LAST_FIRST_PASS ? before : turn];
}

/* The more it has cost, the more it is worth waiting for. */
static void note_progress(wfc_search *search) {
    wfc_constraints_goal *goal = &search->goals.constraints;
    const wfc_wave *wave = &search->wave;
    const uint64_t cutoff =
        (WFC_FIRST_CUTOFF + (uint64_t)wave->cell_count * WFC_CUTOFF_PER_CELL) * wave->words
        << search->round;
    goal->deadline =
        wave->counters.work + cutoff + (wave->counters.work - goal->began) / WFC_PROGRESS_SHARE;
}

static void begin_turn(wfc_search *search, size_t turn) {
    wfc_constraints_goal *goal = &search->goals.constraints;
    goal->doing = WFC_EVALUATING;
    goal->turn = turn;
    goal->idle = 0;
    goal->least = UINT64_MAX;
    wfc_enforce(search, turn < search->constraints.leading ? 0 : search->constraints.leading);
    for (size_t i = is_strict(goal) ? 0 : turn; i <= turn; i++) {
        in_turn(search, i)->enforced = true;
    }
}

static void begin(wfc_search *search) {
    search->goals.constraints =
        (wfc_constraints_goal){.least_total = UINT64_MAX, .began = search->wave.counters.work};
    wfc_note_phase(search, WFC_PHASE_CONSTRAINTS);
    note_progress(search);
    begin_turn(search, 0);
}

static wfc_block_fate evaluate(wfc_search *search, wfc_changes changes) {
    wfc_constraints_goal *goal = &search->goals.constraints;
    const size_t weighed = is_strict(goal) ? goal->turn + 1 : search->constraints.count;
    int64_t total = 0;
    for (size_t i = 0; i < weighed; i++) {
        wfc_constraint_state *item = in_turn(search, i);
        const int64_t harm = item->kind->delta(item, changes, goal->effort);
        if (harm > 0 && item->enforced) {
            return WFC_REJECT;
        }
        total += i == goal->turn ? 2 * harm : harm;
    }
    if (total > 0 || (total == 0 && goal->move.must_improve)) {
        return WFC_REJECT;
    }
    for (size_t i = 0; i < weighed; i++) {
        in_turn(search, i)->kind->commit(in_turn(search, i), changes);
    }
    if (total < 0 && is_strict(goal)) {
        note_progress(search);
    }
    return WFC_KEEP;
}

/* The move's own cells, then one layer more, and now and then a wider block: every other failure
 * earns one of twice the size, every fourth one of four times, and so on as effort allows. A way
 * needs room on both sides, and its blocks widen by layers. */
static bool plan_try(wfc_search *search, wfc_block_plan *plan) {
    wfc_constraints_goal *goal = &search->goals.constraints;
    size_t cells = (size_t)3 * goal->tries;
    uint32_t layers = WFC_WAY_LAYERS + goal->tries;
    bool keep_old = true;
    if (goal->tries == 2) {
        const uint32_t level =
            wfc_lowest_bit(++goal->failures | 4U << wfc_min(goal->effort, LARGEST_LEVEL)) +
            goal->effort / 2;
        if (level == 0) {
            return false;
        }
        cells = (size_t)6 << wfc_min(level, LARGEST_LEVEL);
        layers += wfc_min(level, LARGEST_LEVEL) - 1;
        keep_old = goal->effort == 0 || wfc_random_below(&search->random, 2) == 0;
    }
    goal->tries++;
    search->wave.counters.mends++;
    const bool way = goal->move.way != NULL;
    wfc_gather_round(search, &goal->move, way ? layers : UINT32_MAX, way ? SIZE_MAX : cells);
    /* A mirror's own moves at first keep the other half still, so that it is copied. */
    wfc_widen_block(search, goal->turn + (goal->effort > 0));
    const bool last_resort = goal->effort >= WFC_IDLE_ROUNDS - 1;
    *plan = (wfc_block_plan){
        .order = WFC_BLOCK_INWARDS,
        .move = goal->move,
        .keep_old = keep_old,
        /* A move is the solver's own idea, and so is no excuse for a tile of weight 0. */
        .stay_weighted = !last_resort,
        .last_resort = last_resort && goal->pass > LAST_FIRST_PASS && search->round > 0,
        .lookahead = wfc_block_lookahead(search),
        .cutoff = (uint64_t)search->block.region.count * search->wave.words * WFC_MOVE_WORK
                  << wfc_min(goal->effort, 4),
    };
    return true;
}

/* Whether the last constraint had better be met first, and by stronger means: the last round has
 * done little. */
static bool is_crawling(const wfc_search *search, uint64_t violation) {
    const wfc_constraints_goal *goal = &search->goals.constraints;
    return goal->pass == 0 && goal->turn + 1 == search->constraints.count &&
           violation > goal->least / WFC_BRISK && (violation > WFC_STRAGGLERS || goal->effort > 0);
}

static wfc_goal_state end_pass(wfc_search *search) {
    wfc_constraints_goal *goal = &search->goals.constraints;
    uint64_t total = 0;
    for (size_t i = 0; i < search->constraints.count; i++) {
        total += search->constraints.items[i].violation;
    }
    if (total == 0 && goal->pass == 0) {
        search->holds = true;
        return WFC_GOAL_MET;
    }
    if (total < goal->least_total || is_strict(goal)) {
        goal->least_total = total;
        note_progress(search);
    }
    goal->pass++;
    begin_turn(search, 0);
    /* Each has just been evaluated, but after the first pass it may have suffered since. */
    goal->doing = total == 0 ? WFC_VERIFYING : WFC_EVALUATING;
    return WFC_GOAL_BUSY;
}

/* Starts a round of moves, or else the next turn. */
static wfc_goal_state after_evaluating(wfc_search *search, uint64_t violation) {
    wfc_constraints_goal *goal = &search->goals.constraints;
    const bool crawling = is_crawling(search, violation);
    if (violation < goal->least - goal->least / WFC_PROGRESS_SHARE) {
        goal->least = violation;
        goal->idle = 0;
    }
    if (violation > 0 && !crawling && goal->idle < WFC_IDLE_ROUNDS) {
        /* A forest whose joining has just crawled is better worn down than joined again. */
        const bool crawled = goal->pass == LAST_FIRST_PASS && goal->turn == 0;
        goal->effort = goal->idle++ + goal->pass + (crawled && search->constraints.scene.acyclic);
        goal->made = false;
        goal->doing = WFC_PROPOSING;
        if (is_strict(goal)) {
            note_progress(search);
        }
    } else if (goal->turn + 1 < search->constraints.count) {
        begin_turn(search, goal->turn + 1);
    } else {
        return end_pass(search);
    }
    return WFC_GOAL_BUSY;
}

static wfc_goal_state next(wfc_search *search, wfc_block_plan *plan) {
    wfc_constraints_goal *goal = &search->goals.constraints;
    wfc_constraint_state *current = in_turn(search, goal->turn);
    switch (goal->doing) {
    case WFC_EVALUATING:
        return wfc_constraint_evaluate(current, &search->goals.evaluation)
                   ? after_evaluating(search, current->violation)
                   : WFC_GOAL_BUSY;
    case WFC_PROPOSING:
        if (current->kind->propose(current, goal->made, goal->effort, &goal->move)) {
            goal->doing = WFC_MOVING;
            goal->tries = 0;
        } else if (!wfc_step_has_ended(search) && search->whole != NULL) {
            /* In a district, what one round leaves is mostly held by the rim. */
            if (goal->turn + 1 == search->constraints.count) {
                return WFC_GOAL_MET;
            }
            begin_turn(search, goal->turn + 1);
        } else if (!wfc_step_has_ended(search)) {
            goal->doing = WFC_EVALUATING;
        }
        goal->made = false;
        if (search->wave.counters.work >= goal->deadline) {
            goal->doing = WFC_EVALUATING;
            search->failure = current->blame;
            return is_strict(goal) ? WFC_GOAL_BUSY : WFC_GOAL_CUT_OFF;
        }
        return WFC_GOAL_BUSY;
    case WFC_MOVING:
        goal->made = goal->tries > 0 && search->block.state == WFC_BLOCK_KEPT;
        if (!goal->made && goal->tries <= 2 && plan_try(search, plan)) {
            return WFC_GOAL_BLOCK;
        }
        goal->doing = WFC_PROPOSING;
        return WFC_GOAL_BUSY;
    default:
        if (!wfc_evaluate_all(search)) {
            return WFC_GOAL_BUSY;
        }
        goal->doing = WFC_EVALUATING;
        return search->holds ? WFC_GOAL_MET : WFC_GOAL_BUSY;
    }
}

const wfc_goal wfc_goal_constraints = {begin, next, evaluate};

static void begin_last_check(wfc_search *search) {
    (void)search;
}

static wfc_goal_state next_last_check(wfc_search *search, wfc_block_plan *plan) {
    (void)plan;
    if (!wfc_evaluate_all(search)) {
        return WFC_GOAL_BUSY;
    }
    return search->holds ? WFC_GOAL_MET : WFC_GOAL_CUT_OFF;
}

const wfc_goal wfc_goal_last_check = {begin_last_check, next_last_check, NULL};

/* What follows what.
 *
 *   clear → assume → fill → constraints → mix, if it is in doubt
 *
 * When a part reaches its cutoff, a new attempt begins with the next method. Patches give the
 * classic look; a raster suits rules that are prone to contradiction; a background suits seams,
 * borders and tight constraints; and the complete search settles what is small or impossible. After
 * them all, each gets twice the work, so whichever suits the problem wins within a constant factor.
 */
#include "search/search.h"

static bool is_auto(const wfc_search *search) {
    return search->options.recovery == WFC_RECOVERY_AUTO;
}

static void drop_goal(wfc_search *search) {
    if (search->goal == &wfc_goal_fill) {
        wfc_first_pass_take_up(search);
    }
    if (wfc_block_is_open(&search->block)) {
        wfc_block_close(search, WFC_BLOCK_DROPPED);
    }
    search->goal = NULL;
    search->drawer.biased = NULL;
    search->stage = WFC_STAGE_DRAW;
}

static wfc_status succeed(wfc_search *search) {
    drop_goal(search);
    search->incumbent.held = false;
    search->failure = wfc_failure_at(WFC_CONSTRAINT_ADJACENCY, WFC_NO_CELL);
    return WFC_OK;
}

static wfc_status fail(wfc_search *search, wfc_cause cause) {
    drop_goal(search);
    search->failure.cause = cause;
    return cause == WFC_CAUSE_SEARCH ? WFC_UNSATISFIABLE : WFC_GAVE_UP;
}

/* A district has one thing to do. Any full grid will serve, as the whole search has the last word.
 */
static wfc_status end_district(wfc_search *search) {
    return search->full ? succeed(search) : fail(search, WFC_CAUSE_BUDGET);
}

void wfc_begin_attempt(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    search->block.state = WFC_BLOCK_DROPPED;
    search->block.swapped = false;
    search->goal = NULL;
    drop_goal(search);
    wave->trail.recording = search->snapshot_count > 0;
    wave->trail.explaining = false;
    if (search->snapshot_count > 0) {
        /* Else each failed attempt would stay on the trail. */
        wfc_wave_undo(wave, search->snapshot_mark);
    }
    search->stage = WFC_STAGE_CLEAR;
    search->cursor = 0;
    search->full = false;
    search->holds = false;
    search->goals.mixed = false;
    search->background = NULL;
    search->constraints.scene.seams = NULL;
}

/* Whether a method stands a chance of a better mix than the incumbent's. */
static bool may_beat_incumbent(const wfc_search *search, wfc_method method) {
    const wfc_incumbent *incumbent = &search->incumbent;
    if (method == WFC_METHOD_COMPLETE || incumbent->outcome == WFC_MIX_UNTRIED) {
        return method != WFC_METHOD_COMPLETE;
    }
    if (incumbent->method == WFC_METHOD_PATCHES) {
        return method == WFC_METHOD_BACKGROUND;
    }
    return !wfc_is_background(method) || !wfc_is_background(incumbent->method);
}

/* A recovery that the caller has named keeps to its own way of filling the grid, unless it is the
 * constraints that have reached their cutoff. */
static bool suits(const wfc_search *search, wfc_method method) {
    if (method == WFC_METHOD_PATCHES || search->incumbent.held) {
        return method == WFC_METHOD_PATCHES || may_beat_incumbent(search, method);
    }
    switch (method) {
    case WFC_METHOD_RASTER:
        return is_auto(search) && !search->full;
    case WFC_METHOD_COMPLETE:
        return is_auto(search) || search->options.recovery == WFC_RECOVERY_BACKTRACK;
    default:
        return is_auto(search) || (search->full && search->baseline.step == NULL);
    }
}

/* With few tiles, the improvement loop soon turns a background into a better picture than a raster
 * gives. With many, it is slow to. */
void wfc_choose_next_method(wfc_search *search) {
    static const wfc_method after[2][WFC_METHODS] = {
        {[WFC_METHOD_PATCHES] = WFC_METHOD_RASTER,
         [WFC_METHOD_RASTER] = WFC_METHOD_BACKGROUND,
         [WFC_METHOD_BACKGROUND] = WFC_METHOD_LOOSE_BACKGROUND,
         [WFC_METHOD_LOOSE_BACKGROUND] = WFC_METHOD_COMPLETE},
        {[WFC_METHOD_PATCHES] = WFC_METHOD_BACKGROUND,
         [WFC_METHOD_BACKGROUND] = WFC_METHOD_RASTER,
         [WFC_METHOD_RASTER] = WFC_METHOD_LOOSE_BACKGROUND,
         [WFC_METHOD_LOOSE_BACKGROUND] = WFC_METHOD_COMPLETE},
    };
    do {
        search->method = after[wfc_has_few_tiles(search)][search->method];
        search->round += search->method == WFC_METHOD_PATCHES && search->round < WFC_MOST_DOUBLINGS;
    } while (!suits(search, search->method));
    search->method_began = search->wave.counters.work;
}

/* A small grid is copied within the step, so that the caller sees no unsound wave. */
static wfc_status copy_if_small(wfc_search *search) {
    if ((uint64_t)search->wave.cell_count * search->wave.words <= WFC_CLEAR_WORDS) {
        wfc_finish_copying(search);
    }
    return WFC_RUNNING;
}

static wfc_status recall(wfc_search *search) {
    drop_goal(search);
    search->stage = WFC_STAGE_RECALL;
    search->incumbent.cursor = 0;
    search->background = NULL;
    search->method = search->incumbent.method;
    search->goals.mixed = search->incumbent.outcome != WFC_MIX_UNTRIED;
    search->goals.start_chosen = true;
    return copy_if_small(search);
}

/* A pass is ruined by a few unlucky choices, so several short tries beat one long one. */
static bool is_worth_repeating(const wfc_search *search) {
    const wfc_wave *wave = &search->wave;
    const uint64_t spent = (wave->counters.work - search->method_began) >> search->round;
    const uint64_t cells = wfc_min(wave->cell_count, WFC_PATIENT_CELLS);
    if (search->method == WFC_METHOD_RASTER && !wfc_has_few_tiles(search)) {
        return search->rasters.hopeful && wave->cell_count >= WFC_PATIENT_CELLS
                   ? spent < (uint64_t)WFC_HOPEFUL_WORK * wave->cell_count
                   : spent < WFC_RASTER_WORK * cells;
    }
    if (wfc_is_background(search->method) && !wfc_has_few_tiles(search)) {
        return !search->incumbent.held && spent < WFC_BACKGROUND_WORK * cells;
    }
    return search->options.recovery == WFC_RECOVERY_RESTART ||
           (search->method == WFC_METHOD_PATCHES &&
            wave->counters.work - search->first_work <
                (uint64_t)WFC_EARLY_WORK * (wave->words + 3));
}

static void note_failed_raster(wfc_search *search) {
    const int64_t work = (int64_t)(search->wave.counters.work - search->pass.began);
    search->rasters.lead_of_rows += search->sweep.course.by_columns ? -work : work;
    search->rasters.hopeful |= search->wave.undecided < search->first.undecided / 2;
}

wfc_status wfc_after_cutoff(wfc_search *search) {
    if (search->whole != NULL) {
        return end_district(search);
    }
    if (search->method == WFC_METHOD_RASTER && !search->full) {
        note_failed_raster(search);
    }
    if (search->full || !is_worth_repeating(search)) {
        wfc_choose_next_method(search);
    }
    if (search->incumbent.held && search->round > search->incumbent.last_round) {
        return recall(search);
    }
    search->wave.counters.restarts++;
    wfc_begin_attempt(search);
    return copy_if_small(search);
}

wfc_status wfc_after_assuming(wfc_search *search) {
    static const wfc_phase phases[] = {WFC_PHASE_FIRST_PASS, WFC_PHASE_RASTER, WFC_PHASE_BACKGROUND,
                                       WFC_PHASE_BACKGROUND};
    search->stage = WFC_STAGE_DRAW;
    /* In every other round, the complete search too looks for the plainest grid. */
    const bool plain = search->method == WFC_METHOD_COMPLETE
                           ? is_auto(search) && search->round % 2 == 0
                           : wfc_is_background(search->method);
    search->background = plain ? wfc_find_background(search) : NULL;
    if (search->method == WFC_METHOD_COMPLETE ||
        search->options.recovery == WFC_RECOVERY_BACKTRACK) {
        wfc_pursue(search, &wfc_goal_complete);
    } else {
        wfc_note_phase(search, phases[search->method]);
        if (wfc_may_use_districts(search)) {
            wfc_pursue(search, &wfc_goal_fill);
        }
    }
    return WFC_RUNNING;
}

static wfc_status pursue(wfc_search *search, const wfc_goal *goal) {
    wfc_pursue(search, goal);
    return WFC_RUNNING;
}

/* The grid is full. */
static wfc_status go_on(wfc_search *search) {
    search->holds |= search->constraints.count == 0;
    if (!search->holds) {
        return pursue(search, &wfc_goal_constraints);
    }
    if (!search->goals.mixed && wfc_mix_is_in_doubt(search)) {
        search->goals.mixed = true;
        return pursue(search, &wfc_goal_mix);
    }
    return succeed(search);
}

wfc_status wfc_after_filling(wfc_search *search) {
    search->full = true;
    search->background = NULL;
    if (search->whole != NULL) {
        return end_district(search);
    }
    return search->constraints.count > 0 && wfc_may_use_districts(search)
               ? pursue(search, &wfc_goal_join)
               : go_on(search);
}

/* Unless the mix is good, other methods have a try, and the best grid is kept meanwhile. */
static wfc_status after_mixing(wfc_search *search) {
    wfc_incumbent *incumbent = &search->incumbent;
    const wfc_goals *goals = &search->goals;
    const bool best = !incumbent->held || goals->score > incumbent->score;
    if (goals->outcome == WFC_MIX_GOOD || !is_auto(search)) {
        return best ? succeed(search) : recall(search);
    }
    if (!best) {
        return wfc_after_cutoff(search);
    }
    if (!incumbent->held) {
        incumbent->last_round = wfc_min(search->round + (goals->outcome == WFC_MIX_FLOODED ? 1 : 0),
                                        WFC_MOST_DOUBLINGS - 1);
    }
    incumbent->held = false;
    incumbent->score = goals->score;
    incumbent->outcome = goals->outcome;
    incumbent->method = search->method;
    return pursue(search, &wfc_goal_save);
}

static wfc_cause budget_cause(const wfc_search *search) {
    return search->cancelled ? WFC_CAUSE_CANCELLED : WFC_CAUSE_BUDGET;
}

wfc_status wfc_after_goal(wfc_search *search, wfc_goal_state state) {
    const wfc_goal *goal = search->goal;
    if (goal == &wfc_goal_fill && state == WFC_GOAL_CUT_OFF) {
        return wfc_after_cutoff(search);
    }
    drop_goal(search);
    if (search->whole != NULL && search->full) {
        return end_district(search);
    }
    if (goal == &wfc_goal_edit) {
        return wfc_end_edit(search, WFC_CAUSE_RADIUS);
    }
    if (goal == &wfc_goal_last_check) {
        if (state != WFC_GOAL_MET) {
            return fail(search, budget_cause(search));
        }
        return wfc_within_budget(search) ? go_on(search) : succeed(search);
    }
    if (goal == &wfc_goal_mix) {
        return after_mixing(search);
    }
    if (goal == &wfc_goal_save) {
        return wfc_after_cutoff(search);
    }
    if (state != WFC_GOAL_MET) {
        return state == WFC_GOAL_IMPOSSIBLE ? fail(search, WFC_CAUSE_SEARCH)
                                            : wfc_after_cutoff(search);
    }
    return search->full ? go_on(search) : WFC_RUNNING;
}

/* A search that holds a solution ends with it. */
wfc_status wfc_after_budget(wfc_search *search) {
    if (search->whole != NULL) {
        return end_district(search);
    }
    const bool editing = search->goal == &wfc_goal_edit;
    drop_goal(search);
    if (editing) {
        return wfc_end_edit(search, budget_cause(search));
    }
    if (search->incumbent.held) {
        return recall(search);
    }
    if (search->holds) {
        return succeed(search);
    }
    return search->wave.undecided == 0 ? pursue(search, &wfc_goal_last_check)
                                       : fail(search, budget_cause(search));
}

/* The first pass goes on from the wave as it stands. */
static void leave_goal(wfc_search *search) {
    if (search->goal == &wfc_goal_edit) {
        search->status = WFC_OK;
    }
    if (search->stage != WFC_STAGE_ASSUME) {
        drop_goal(search);
        search->stage = WFC_STAGE_ASSUME;
        search->cursor = search->wave.cell_count;
    }
    wfc_forget_decisions(search);
}

void wfc_pause(wfc_search *search) {
    wfc_finish_copying(search);
    if (!search->full || search->goal == NULL || search->goal == &wfc_goal_edit) {
        leave_goal(search);
    } else if (wfc_block_is_open(&search->block)) {
        wfc_block_close(search, WFC_BLOCK_DROPPED);
    }
}

void wfc_interrupt(wfc_search *search) {
    wfc_finish_copying(search);
    search->incumbent.held = false;
    leave_goal(search);
}

/* The goals that are done wholly in districts: the first pass, and a start on the constraints.
 * What they leave undone falls to the usual means, on the whole grid. */
#include "search/search.h"

/* The whole pass's waste decides whether the method pays, so a district has more leeway. */
static wfc_status begin_filling(wfc_search *part, uint32_t failures) {
    const wfc_search *whole = part->whole;
    part->round = whole->round;
    wfc_first_pass_begin(part);
    part->round = wfc_min(whole->round + WFC_DISTRICT_LEEWAY + failures, WFC_MOST_DOUBLINGS);
    part->pass.lookahead = part->pass.calm_lookahead = whole->pass.calm_lookahead;
    part->background = whole->background;
    return wfc_first_pass_take_up(part) ? WFC_RUNNING : WFC_GAVE_UP;
}

static void report_filling(const wfc_search *part, wfc_district *district) {
    district->wasted += part->pass.wasted;
    district->lookahead = part->pass.calm_lookahead;
}

static void begin_fill(wfc_search *search) {
    static const wfc_district_job job = {WFC_DISTRICT_TRIES, NULL, begin_filling, report_filling};
    wfc_order_layout(&search->districts.small.layout, search->sweep.kind == WFC_SWEEP_UPWARDS
                                                          ? WFC_DISTRICTS_UPWARDS
                                                          : WFC_DISTRICTS_DOWNWARDS);
    wfc_districts_begin(search, &search->districts.small, &job);
}

static wfc_goal_state next_fill(wfc_search *search, wfc_block_plan *plan) {
    (void)plan;
    wfc_first_pass *pass = &search->pass;
    const wfc_turn turn = wfc_districts_advance(search);
    bool done = true;
    for (uint32_t i = 0; i < turn.count; i++) {
        done &= turn.districts[i].done;
        pass->wasted += turn.districts[i].wasted;
        pass->calm_lookahead = wfc_max(pass->calm_lookahead, turn.districts[i].lookahead);
    }
    if (!wfc_first_pass_pays(search)) {
        return WFC_GOAL_CUT_OFF;
    }
    return done && !wfc_districts_ended(search) ? WFC_GOAL_BUSY : WFC_GOAL_MET;
}

const wfc_goal wfc_goal_fill = {begin_fill, next_fill, NULL};

static wfc_status begin_joining(wfc_search *part, uint32_t failures) {
    (void)failures;
    part->full = true;
    wfc_buckets_clear(&part->wave.buckets);
    wfc_pursue(part, &wfc_goal_constraints);
    return WFC_RUNNING;
}

static void begin_join(wfc_search *search) {
    static const wfc_district_job job = {1, NULL, begin_joining, NULL};
    wfc_order_layout(&search->districts.small.layout, WFC_DISTRICTS_AT_ONCE);
    wfc_districts_begin(search, &search->districts.small, &job);
    wfc_districts *districts = &search->districts;
    if (districts->seams == NULL) {
        districts->seams = wfc_scene_cell_set(&search->constraints.scene);
        if (districts->seams != NULL) {
            wfc_mark_seams(&districts->small.layout, districts->seams);
        }
    }
    search->constraints.scene.seams = districts->seams;
}

static wfc_goal_state next_join(wfc_search *search, wfc_block_plan *plan) {
    (void)plan;
    if (wfc_districts_ended(search)) {
        return WFC_GOAL_MET;
    }
    wfc_districts_advance(search);
    return WFC_GOAL_BUSY;
}

const wfc_goal wfc_goal_join = {begin_join, next_join, NULL};

/* What goals do in districts: the first pass, a start on the constraints, and the rounds of the
 * mix. What the first two leave undone falls to the usual means, on the whole grid. */
#include "search/mix.h"

/* The whole pass's waste decides whether the method pays, so a district has more leeway. */
static wfc_status begin_filling(wfc_search *part, uint32_t failures) {
    const wfc_search *whole = part->whole;
    part->round = whole->round;
    part->rasters = whole->rasters;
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
    wfc_order_layout(&search->districts.small.layout, &search->sweep.course);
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
    wfc_order_layout(&search->districts.small.layout, NULL);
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

static bool is_in_round(const wfc_search *whole, const wfc_district *district) {
    const wfc_mixer *mix = whole->goals.mix;
    uint32_t centre[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        centre[axis] = (district->box.corner[axis] + district->box.size[axis] / 2) %
                       whole->wave.topology.grid.size[axis];
    }
    return (mix->parts >> wfc_part_of(&mix->shares, wfc_area_at(&mix->shares, centre)) & 1U) != 0;
}

static wfc_status begin_mixing(wfc_search *part, uint32_t failures) {
    (void)failures;
    part->full = part->holds = true;
    wfc_buckets_clear(&part->wave.buckets);
    wfc_pursue(part, &wfc_goal_mix);
    return part->pool.failed ? WFC_NO_MEMORY : WFC_RUNNING;
}

/* The district in the middle speaks for all on which shapes pay. */
static void report_mixing(const wfc_search *part, wfc_district *district) {
    const wfc_districts *districts = &part->whole->districts;
    const wfc_mixer *mix = part->goals.mix;
    district->gain = mix->round_gain;
    district->busy = mix->busy;
    if (district == &districts->items[wfc_middle_district(&districts->crew->layout)]) {
        part->whole->goals.mix->learnt_shapes = mix->redraw.shapes;
    }
}

void wfc_mix_divide(wfc_search *search, wfc_mixer *mix) {
    static const wfc_district_job job = {1, is_in_round, begin_mixing, report_mixing};
    const uint32_t *shift = mix->shares.shift;
    /* So a district's areas are the grid's, and one that is on target stays so. */
    wfc_crew *crew =
        wfc_large_crew(search, (uint32_t[]){1U << shift[0], 1U << shift[1], 1U << shift[2]});
    if (crew != NULL) {
        if (mix->rounds == 0) {
            wfc_shapes_begin(&mix->learnt_shapes, &crew->layout.room, false);
        }
        mix->district_shapes = mix->learnt_shapes;
        wfc_order_layout(&crew->layout, NULL);
        wfc_shift_layout(&crew->layout, &search->random);
        wfc_districts_begin(search, crew, &job);
        mix->doing = WFC_MIX_DIVIDING;
    }
}

wfc_goal_state wfc_mix_take_part(wfc_search *part, wfc_mixer *mix) {
    const wfc_mixer *whole = part->whole->goals.mix;
    memcpy(mix->target, whole->target, mix->shares.tile_count * sizeof *mix->target);
    wfc_shares_aim(&mix->shares, part, mix->target);
    wfc_redraw_begin(&mix->redraw, part);
    mix->redraw.shapes = whole->district_shapes;
    mix->redraw.hunting = whole->redraw.hunting;
    mix->redraw.most_cells = whole->redraw.most_cells;
    mix->credit = 0;
    wfc_mix_shuffle(part, mix);
    mix->tolerance = whole->tolerance;
    mix->parts = UINT32_MAX;
    return WFC_GOAL_BUSY;
}

wfc_goal_state wfc_mix_go_through_districts(wfc_search *search, wfc_mixer *mix) {
    if (wfc_districts_ended(search)) {
        mix->doing = WFC_MIX_RECOUNTING;
        mix->cursor = 0;
        return WFC_GOAL_BUSY;
    }
    const wfc_turn turn = wfc_districts_advance(search);
    for (uint32_t i = 0; i < turn.count; i++) {
        mix->round_gain += turn.districts[i].gain;
        mix->busy |= turn.districts[i].busy;
    }
    return WFC_GOAL_BUSY;
}

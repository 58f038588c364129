#include "solve/region.h"

static void shuffle_rim(wfc_ball *ball, wfc_random *random) {
    for (uint32_t count = (uint32_t)(ball->count - ball->rim); count > 1; count--) {
        uint32_t *rim = ball->cells + ball->rim;
        const uint32_t other = wfc_random_below(random, count);
        const uint32_t cell = rim[other];
        rim[other] = rim[count - 1];
        rim[count - 1] = cell;
    }
}

bool wfc_region_gather(wfc_solver *solver, const wfc_demand *demand, uint32_t radius,
                       size_t cells) {
    wfc_ball *ball = &solver->region.ball;
    wfc_ball_begin(ball, &solver->wave, demand->cell);
    if (demand->partner != WFC_NO_CELL) {
        wfc_ball_add(ball, &solver->wave, demand->partner);
    }
    bool more = true;
    for (uint32_t layer = 0; more && layer < radius && ball->count < cells; layer++) {
        more = wfc_ball_grow(ball, &solver->wave, WFC_REACH_ALL);
        shuffle_rim(ball, &solver->random);
    }
    wfc_ball_end(ball, &solver->wave);
    return more;
}

/* The search sweeps the region twice from the outside in: first to keep what old tiles it can,
 * and then to draw for the cells that are left. */
typedef struct cursor {
    size_t to_keep;
    size_t to_draw;
    size_t changed;
} cursor;

static cursor first_cursor(const wfc_region *region, const wfc_region_search *search) {
    return (cursor){search->keep_old ? region->ball.count : 0, region->ball.count, 0};
}

/* Whether the limit can still be kept. Cells that the sweep has yet to reach count as soon as they
 * lose their old tiles: most do so at once, and this is what makes a proof short. */
static bool within_limit(wfc_solver *solver, size_t change_limit, cursor at) {
    const wfc_region *region = &solver->region;
    if (at.changed + at.to_keep < change_limit) {
        return true;
    }
    size_t i = 0;
    for (; i < at.to_keep && at.changed < change_limit; i++) {
        at.changed +=
            !wfc_bits_has(wfc_domain(&solver->wave, region->ball.cells[i]), region->old_tiles[i]);
    }
    solver->wave.counters.work += i / 8;
    return at.changed < change_limit;
}

/* False when every cell is decided. */
static bool next_choice(wfc_solver *solver, const wfc_whim *whim, cursor *at,
                        wfc_decision *choice) {
    const wfc_wave *wave = &solver->wave;
    const wfc_region *region = &solver->region;
    while (at->to_keep > 0) {
        choice->cell = region->ball.cells[--at->to_keep];
        choice->tile = region->old_tiles[at->to_keep];
        if (!wfc_bits_has(wfc_domain(wave, choice->cell), choice->tile)) {
            at->changed++;
        } else if (!wfc_is_decided(wave, choice->cell)) {
            return true;
        }
    }
    while (at->to_draw > 0) {
        choice->cell = region->ball.cells[--at->to_draw];
        if (!wfc_is_decided(wave, choice->cell)) {
            choice->tile = wfc_draw_tile(solver, choice->cell, whim);
            return true;
        }
    }
    return false;
}

static wfc_changes list_changes(const wfc_solver *solver) {
    const wfc_region *region = &solver->region;
    size_t count = 0;
    for (size_t i = 0; i < region->ball.count; i++) {
        const uint32_t cell = region->ball.cells[i];
        region->changes[count] =
            (wfc_change){cell, region->old_tiles[i], wfc_wave_tile(&solver->wave, cell)};
        count += region->changes[count].before != region->changes[count].after;
    }
    return (wfc_changes){region->changes, count};
}

static wfc_region_result explore(wfc_solver *solver, wfc_region_search *search) {
    cursor at = first_cursor(&solver->region, search);
    for (;;) {
        wfc_decision choice;
        const bool hopeful = within_limit(solver, search->change_limit, at);
        if (hopeful && next_choice(solver, &search->whim, &at, &choice)) {
            wfc_remember(solver, choice.cell, choice.tile);
            wfc_wave_decide(&solver->wave, choice.cell, choice.tile);
            if (wfc_propagate(solver, WFC_LOOK_EVERYWHERE)) {
                continue;
            }
        } else if (hopeful && search->judge(solver, search, list_changes(solver))) {
            return WFC_REGION_KEPT;
        }
        if (!wfc_in_time(solver, search->deadline)) {
            return WFC_REGION_CUT_SHORT;
        }
        if (!wfc_backtrack(solver, WFC_LOOK_EVERYWHERE)) {
            return WFC_REGION_EXHAUSTED;
        }
        solver->wave.counters.work += solver->region.ball.count / 2;
        at = first_cursor(&solver->region, search);
    }
}

static bool note_old_tiles(wfc_solver *solver) {
    wfc_region *region = &solver->region;
    const size_t count = region->ball.count;
    if (solver->pool.failed ||
        !wfc_pool_reserve(&solver->pool, &region->old_tiles, &region->old_capacity, count,
                          sizeof *region->old_tiles) ||
        !wfc_pool_reserve(&solver->pool, &region->changes, &region->change_capacity, count,
                          sizeof *region->changes)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        region->old_tiles[i] = wfc_wave_tile(&solver->wave, region->ball.cells[i]);
    }
    return true;
}

/* Cells that held one of `tiles` must do so again, if they can. */
static void stay_within(wfc_solver *solver, const uint64_t *tiles) {
    const wfc_region *region = &solver->region;
    for (size_t i = 0; i < region->ball.count; i++) {
        if (wfc_bits_has(tiles, region->old_tiles[i])) {
            wfc_wave_narrow(&solver->wave, region->ball.cells[i], tiles);
        }
    }
}

static bool open_region(wfc_solver *solver, const wfc_region_search *search) {
    const wfc_ball *ball = &solver->region.ball;
    wfc_reopen(&solver->first, &solver->wave, (wfc_cell_set){ball->cells, ball->count});
    if (!wfc_wave_narrow(&solver->wave, search->demand.cell, search->demand.tiles)) {
        return false;
    }
    /* A demand is the solver's own idea, and so is no excuse for a tile of weight 0. */
    if (!search->last_resort && solver->weights.weighted != NULL) {
        stay_within(solver, solver->weights.weighted);
    }
    if (search->demand.reroute) {
        stay_within(solver, solver->constraints.scene.two_ended);
    }
    return wfc_propagate(solver, WFC_LOOK_EVERYWHERE);
}

wfc_region_result wfc_region_solve(wfc_solver *solver, wfc_region_search *search) {
    if (!note_old_tiles(solver)) {
        return WFC_REGION_CUT_SHORT;
    }
    wfc_wave *wave = &solver->wave;
    const bool recording = wave->trail.recording;
    wfc_forget_decisions(solver);
    const size_t mark = wave->trail.length;
    wave->trail.recording = true;
    wave->ordering = 0;
    solver->attempt.exact = false;

    const wfc_region_result result =
        open_region(solver, search) ? explore(solver, search) : WFC_REGION_EXHAUSTED;
    if (result != WFC_REGION_KEPT) {
        wfc_undo(solver, mark);
    }
    wfc_forget_decisions(solver);
    wave->trail.recording = recording;
    wave->ordering = WFC_CELL_ADMITTED;
    return solver->pool.failed ? WFC_REGION_CUT_SHORT : result;
}

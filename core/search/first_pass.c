/* The first pass: pick a cell, draw a tile, propagate. This is the classic algorithm, and most
 * problems need no more. Conflicts go to recovery.c. */
#include "search/search.h"

#include "rules/rules_internal.h"

void wfc_forget_decisions(wfc_search *search) {
    search->pass.decision_count = 0;
    if (search->snapshot_count == 0) {
        search->wave.trail.length = 0;
    }
}

static void forget_older_decisions(wfc_search *search) {
    wfc_first_pass *pass = &search->pass;
    wfc_trail *trail = &search->wave.trail;
    const wfc_decision *recent = pass->decisions + pass->decision_count - WFC_FEWEST_RECENT;
    const size_t dropped = search->snapshot_count == 0 ? recent->mark : 0;
    if (dropped > 0) {
        trail->length -= dropped;
        memmove(trail->words, trail->words + dropped, trail->length * sizeof *trail->words);
    }
    for (size_t i = 0; i < WFC_FEWEST_RECENT; i++) {
        pass->decisions[i] = recent[i];
        pass->decisions[i].mark -= dropped;
    }
    pass->decision_count = WFC_FEWEST_RECENT;
    if (search->wave.undecided + WFC_CLEAR_OF_TROUBLE < pass->least_undecided) {
        pass->lookahead = pass->calm_lookahead;
    }
}

bool wfc_first_pass_pays(const wfc_search *search) {
    static const struct {
        uint32_t multiple;
        uint32_t grace;
    } allowed[WFC_METHODS] = {
        [WFC_METHOD_PATCHES] = {WFC_PATCH_WASTE, WFC_PATCH_GRACE},
        [WFC_METHOD_RASTER] = {WFC_RASTER_WASTE, WFC_RASTER_GRACE},
        [WFC_METHOD_BACKGROUND] = {WFC_BACKGROUND_WASTE, WFC_BACKGROUND_GRACE},
        [WFC_METHOD_LOOSE_BACKGROUND] = {WFC_BACKGROUND_WASTE, WFC_BACKGROUND_GRACE},
    };
    const uint64_t grace = (uint64_t)allowed[search->method].grace * search->wave.words;
    return search->one_method ||
           search->pass.wasted >> search->round <=
               allowed[search->method].multiple * (grace + wfc_useful_work(search));
}

/* Failed attempts suggest a longer one. A later method counts as two of them, and more each round.
 */
static uint32_t choose_lookahead(const wfc_search *search) {
    const uint64_t restarts =
        search->method == WFC_METHOD_PATCHES ? search->wave.counters.restarts : 2 + search->round;
    const uint64_t lookahead =
        WFC_FIRST_LOOKAHEAD + search->wave.words / 2 + restarts * WFC_LOOKAHEAD_STEP;
    return search->options.lookahead == WFC_LOOKAHEAD_AUTO && lookahead < search->rules->tile_count
               ? (uint32_t)lookahead
               : WFC_LOOK_EVERYWHERE;
}

void wfc_first_pass_resume(wfc_search *search) {
    wfc_first_pass *pass = &search->pass;
    pass->least_undecided = UINT32_MAX;
    pass->last_conflict = search->wave.cell_count;
    pass->began = search->wave.counters.work;
    pass->wasted = 0;
    wfc_forget_decisions(search);
    search->wave.trail.recording = pass->remembers || search->snapshot_count > 0;
}

/* A picture's ground is at the bottom, and a background that reaches it last leaves it no room.
 * Lines that cross the grid may trap a raster of rows and not one of columns, so the two share the
 * work. */
static wfc_course choose_course(const wfc_search *search) {
    return (wfc_course){
        .raster = search->method == WFC_METHOD_RASTER || wfc_is_background(search->method),
        .upwards = wfc_is_background(search->method) && search->round % 2 == 0,
        .by_columns =
            search->method == WFC_METHOD_RASTER && search->rasters.lead_of_rows > WFC_HEAD_START,
    };
}

void wfc_first_pass_begin(wfc_search *search) {
    wfc_first_pass *pass = &search->pass;
    pass->steered = false;
    pass->struggled = false;
    for (size_t i = 0; i < search->constraints.count; i++) {
        wfc_constraint_state *item = &search->constraints.items[i];
        if (item->kind->begin != NULL) {
            item->kind->begin(item);
        }
        pass->steered |= item->kind->steer != NULL && search->baseline.step == NULL;
    }
    pass->lookahead = pass->calm_lookahead = choose_lookahead(search);

    pass->remembers =
        wfc_has_assumptions(search) ||
        (search->options.recovery != WFC_RECOVERY_RESTART &&
         (search->wave.counters.restarts > 0 || search->method != WFC_METHOD_PATCHES));
    pass->streak = 0;
    wfc_first_pass_resume(search);
    wfc_sweep_begin(&search->sweep, &search->wave, choose_course(search));

    if (search->baseline.begin != NULL) {
        search->baseline.begin(search);
    }
}

void wfc_observe(wfc_search *search, uint32_t cell) {
    for (size_t i = 0; i < search->constraints.count; i++) {
        wfc_constraint_state *item = &search->constraints.items[i];
        if (item->kind->observe != NULL) {
            item->kind->observe(item, cell);
        }
    }
}

void wfc_observe_since(wfc_search *search, size_t mark) {
    for (; search->pass.steered && mark < search->wave.trail.length;
         mark += wfc_record_words(&search->wave)) {
        wfc_observe(search, wfc_record_cell(&search->wave, mark));
    }
}

/* Each constraint may have the tile drawn again from fewer options, if any of those has weight. */
static wfc_tile_id steer(wfc_search *search, uint32_t cell, wfc_tile_id tile) {
    const wfc_wave *wave = &search->wave;
    uint64_t *options = search->drawer.options;
    wfc_bits_copy(options, wfc_domain(wave, cell), wave->words);
    for (size_t i = 0; i < search->constraints.count; i++) {
        wfc_constraint_state *item = &search->constraints.items[i];
        const uint64_t *wanted =
            item->kind->steer != NULL ? item->kind->steer(item, cell, tile) : NULL;
        if (wanted != NULL && wfc_narrow_options(search, options, wanted)) {
            tile = wfc_draw(&search->drawer, wave, cell, options, &search->random);
        }
    }
    return tile;
}

WFC_INLINE void remember(wfc_search *search, uint32_t cell, wfc_tile_id tile) {
    wfc_first_pass *pass = &search->pass;
    if (pass->decision_count == WFC_MOST_RECENT) {
        forget_older_decisions(search);
    }
    pass->decisions[pass->decision_count++] =
        (wfc_decision){search->wave.trail.length, wfc_useful_work(search), cell, tile};
}

static uint32_t successor_of_last_choice(const wfc_search *search) {
    const wfc_first_pass *pass = &search->pass;
    uint32_t cell = WFC_NO_CELL;
    for (size_t i = 0;
         cell == WFC_NO_CELL && pass->decision_count > 0 && i < search->constraints.leading; i++) {
        const wfc_constraint_state *item = &search->constraints.items[i];
        cell = item->kind->successor(item, pass->decisions[pass->decision_count - 1].cell);
    }
    return cell;
}

/* A cell whose choice has failed comes first until one holds. If the fault lies further back, that
 * then shows at once, and not after the same unrelated choices have been made again. */
WFC_INLINE uint32_t next_cell(wfc_search *search, bool steered) {
    if (WFC_UNLIKELY(!wfc_is_decided(&search->wave, search->pass.last_conflict))) {
        return search->pass.last_conflict;
    }
    const uint32_t successor = steered ? successor_of_last_choice(search) : WFC_NO_CELL;
    return successor != WFC_NO_CELL
               ? successor
               : search->order->next(&search->wave, &search->sweep, &search->random);
}

WFC_INLINE wfc_status decide(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    wfc_first_pass *pass = &search->pass;
    const bool steered = WFC_UNLIKELY(pass->steered) && search->background == NULL;
    const uint32_t cell = next_cell(search, steered);
    if (cell == WFC_NO_CELL) {
        return WFC_NO_MEMORY;
    }
    wfc_tile_id tile = wfc_choose_tile(search, cell);
    if (steered) {
        tile = steer(search, cell, tile);
    }
    if (pass->remembers) {
        remember(search, cell, tile);
    }
    const size_t mark = wave->trail.length;
    wfc_wave_decide(wave, cell, tile);
    if (!wfc_search_propagate(search, pass->lookahead)) {
        pass->last_conflict = cell;
        return wfc_recover(search, tile);
    }
    if (steered) {
        wfc_observe_since(search, mark);
    }
    return WFC_RUNNING;
}

/* A pass that starts from a border grows inwards, and draws rings with less trouble than rays. With
 * many tiles some trouble is usual, and says nothing. */
static bool has_struggled(const wfc_search *search) {
    const uint64_t share = search->first.uniform ? WFC_STRUGGLE : WFC_BORDER_STRUGGLE;
    return wfc_has_few_tiles(search) && (search->wave.counters.restarts > 0 ||
                                         search->pass.wasted * share > wfc_useful_work(search));
}

wfc_status wfc_first_pass_run(wfc_search *search, uint64_t *steps) {
    wfc_counters *counters = &search->wave.counters;
    wfc_status status = WFC_RUNNING;
    uint64_t left = *steps;
    for (; left > 0 && status == WFC_RUNNING && search->stage == WFC_STAGE_DRAW &&
           !search->pool.failed;
         left--) {
        if (search->wave.undecided == 0) {
            search->pass.struggled = has_struggled(search);
            status = wfc_after_filling(search);
        } else if (!wfc_within_budget(search)) {
            status = wfc_after_budget(search);
        } else {
            counters->decisions++;
            counters->work += 2;
            if (WFC_UNLIKELY(search->baseline.step != NULL)) {
                status = search->baseline.step(search) ? WFC_RUNNING
                                                       : wfc_recover(search, WFC_TILE_UNDECIDED);
            } else {
                status = decide(search);
            }
        }
    }
    *steps = left;
    return status;
}

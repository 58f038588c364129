/* Making a search, and its main loop. */
#include "search/search.h"

#include "rules/rules_internal.h"
#include "search/mix.h"

static void remove_cells(wfc_wave *wave, const wfc_problem *problem) {
    for (size_t i = 0; i < problem->removed.count; i++) {
        wave->cells[problem->removed.cells[i]].flags |= WFC_CELL_REMOVED;
    }
    const wfc_hooks *hooks = &problem->hooks;
    for (uint32_t cell = 0; hooks->skip != NULL && cell < wave->cell_count; cell++) {
        if (hooks->skip(hooks->context, cell)) {
            wave->cells[cell].flags |= WFC_CELL_REMOVED;
        }
    }
}

/* Seconds of work for a small problem, and many times the usual cost of a large one. */
static uint64_t default_budget(const wfc_search *search) {
    const uint64_t cells = search->wave.cell_count;
    const uint64_t budget = UINT64_C(400000000) + cells * search->wave.words * 2000;
    return search->options.variant == WFC_VARIANT_TEXTBOOK ? 8 * budget : budget;
}

static void make_parts(wfc_search *search, const wfc_problem *problem) {
    const wfc_rules *rules = problem->rules;
    wfc_pool *pool = &search->pool;
    wfc_wave *wave = &search->wave;
    search->rules = rules;
    search->restricted = problem->restriction_count > 0;
    search->one_method = search->options.recovery != WFC_RECOVERY_AUTO;
    search->order = wfc_order_kind_of(search->options.order);
    search->block.state = WFC_BLOCK_DROPPED;
    if (!wfc_wave_init(wave, &problem->grid, rules->tile_count, &search->options.threads, pool) ||
        !wfc_weights_init(&search->weights, rules, search->order->ranking, pool)) {
        return;
    }
    remove_cells(wave, problem);
    search->budget = search->options.budget > 0 ? search->options.budget : default_budget(search);
    wave->weights = &search->weights;
    wave->topology.turns = &rules->turns;
    search->propagation = wfc_propagation_create(&search->options, rules, wave);
    wfc_drawer_init(&search->drawer, problem, wave);
    if (search->options.match_weights && search->drawer.directed == NULL) {
        wfc_proportions_init(&search->proportions, problem, pool);
    }
    wfc_constraints_init(&search->constraints, problem,
                         (wfc_constraint_scene){.wave = wave,
                                                .rules = rules,
                                                .first = &search->first,
                                                .random = &search->random,
                                                .listed = search->drawer.tiles});
}

void wfc_search_init(wfc_search *search, const wfc_problem *problem) {
    make_parts(search, problem);
    if (!search->pool.failed) {
        wfc_apply_givens(search, problem);
    }
    if (!search->pool.failed && search->first_failure.cause == WFC_CAUSE_NONE) {
        wfc_districts_init(search, problem);
    }
    search->untouched = true;
}

static wfc_search *allocate(const wfc_search *parent, wfc_options options) {
    wfc_pool pool = wfc_pool_make(&parent->pool.allocator);
    wfc_search *search = wfc_pool_zeroed(&pool, 1, sizeof *search);
    if (search != NULL) {
        search->pool = pool;
        search->options = options;
        search->options.order = parent->options.order;
        search->options.simd = parent->options.simd;
    }
    return search;
}

static wfc_search *unless_starved(wfc_search *search) {
    if (search != NULL && search->pool.failed) {
        wfc_search_destroy(search);
        return NULL;
    }
    return search;
}

wfc_search *wfc_search_nested(wfc_search *parent, const wfc_problem *problem, uint64_t budget) {
    wfc_search *search = allocate(parent, (wfc_options){.budget = budget});
    if (search != NULL) {
        wfc_search_init(search, problem);
        search->one_method = true;
    }
    search = unless_starved(search);
    parent->pool.failed |= search == NULL;
    return search;
}

wfc_search *wfc_search_for_districts(const wfc_search *whole, const wfc_problem *problem) {
    wfc_search *search = allocate(whole, (wfc_options){.propagator = WFC_PROPAGATOR_BITSET,
                                                       .lookahead = whole->options.lookahead});
    if (search != NULL) {
        search->whole = whole;
        make_parts(search, problem);
        wfc_first_wave_by_cell(&search->first, &search->wave);
        if (!search->pool.failed) {
            wfc_drawer_borrow_maps(&search->drawer, &whole->drawer, &search->wave);
        }
    }
    return unless_starved(search);
}

void wfc_search_destroy(wfc_search *search) {
    if (search != NULL) {
        if (search->goals.mix != NULL) {
            wfc_pilot_release(&search->goals.mix->pilot);
        }
        wfc_districts_release(search);
        wfc_pool_release(&search->pool);
    }
}

void wfc_blame_cell(wfc_search *search, wfc_constraint constraint, wfc_conflict conflict) {
    wfc_failure *failure = &search->failure;
    *failure = wfc_failure_at(constraint, conflict.cell);
    failure->face = (wfc_face)conflict.face;
    failure->neighbour = conflict.neighbour;
    failure->tile_count = wfc_bits_list(wfc_domain(&search->wave, conflict.cell),
                                        search->wave.words, search->drawer.tiles);
    memcpy(failure->tiles, search->drawer.tiles,
           wfc_min(failure->tile_count, WFC_FAILURE_TILES) * sizeof *failure->tiles);
}

/* A run of cells at a time, so that a step stays short on any grid. */
static void clear_some(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    const uint32_t end = wfc_min(search->cursor + WFC_CLEAR_WORDS / wave->words, wave->cell_count);
    if (!search->untouched) {
        wfc_first_wave_return(&search->first, wave, search->cursor, end);
    }
    wave->counters.work += (uint64_t)(end - search->cursor) * wave->words / 2 + 1;
    search->cursor = end;
    if (end == wave->cell_count) {
        search->cursor = 0;
        search->stage = WFC_STAGE_ASSUME;
        wfc_first_pass_begin(search);
    }
}

/* False if there is nothing to copy. */
static bool copy_some(wfc_search *search) {
    if (search->stage == WFC_STAGE_CLEAR) {
        clear_some(search);
    } else if (search->stage == WFC_STAGE_RECALL) {
        wfc_recall_some(search);
    } else {
        return false;
    }
    return true;
}

void wfc_finish_copying(wfc_search *search) {
    while (copy_some(search)) {
    }
}

void wfc_search_restart(wfc_search *search, uint64_t seed) {
    search->failure = search->first_failure;
    search->wave.counters = (wfc_counters){.work = search->first_work};
    search->method_began = search->first_work;
    search->snapshot_count = 0;
    search->phases = 0;
    search->pool.failed = false;
    search->random = wfc_random_seeded(seed);
    search->method = WFC_METHOD_PATCHES;
    search->round = 0;
    search->rasters = (wfc_rasters){0};
    search->incumbent.held = false;
    search->goals.start_chosen = false;
    search->assumptions_refuted = false;
    wfc_keep_placements(search, 0);
    wfc_renew_budget(search);
    wfc_begin_attempt(search);
}

void wfc_search_reset(wfc_search *search, uint64_t seed) {
    wfc_search_restart(search, seed);
    if (search->failure.cause != WFC_CAUSE_NONE) {
        search->status = WFC_UNSATISFIABLE;
        search->stage = WFC_STAGE_DRAW;
        return;
    }
    wfc_finish_copying(search);
    search->untouched = true;
    search->status = search->pool.failed ? WFC_NO_MEMORY : WFC_RUNNING;
}

/* Takes one or more of the steps. */
static wfc_status advance(wfc_search *search, uint64_t *steps) {
    wfc_begin_step(search);
    if (search->stage == WFC_STAGE_ASSUME && wfc_assume(search)) {
        return wfc_after_assuming(search);
    }
    if (search->stage == WFC_STAGE_DRAW) {
        return wfc_first_pass_run(search, steps);
    }
    --*steps;
    return !copy_some(search) && search->stage == WFC_STAGE_IMPROVE ? wfc_improve(search)
                                                                    : WFC_RUNNING;
}

wfc_status wfc_search_run(wfc_search *search, uint64_t steps) {
    search->untouched = false;
    search->unbroken = steps == UINT64_MAX;
    const bool shared = search->unbroken && search->districts.small.parts != NULL &&
                        wfc_thread_count(&search->options.threads) > 1;
    search->constraints.scene.threads = shared ? &search->options.threads : NULL;
    while (search->status == WFC_RUNNING && steps > 0) {
        const wfc_status status = advance(search, &steps);
        search->status = search->pool.failed ? WFC_NO_MEMORY : status;
    }
    return search->status;
}

/* Every setting gives right grids, the same ones each time, at a cost that follows the size. */
#include "trial.h"

enum {
    ORDERS = WFC_ORDER_SCANLINE + 1,
    RECOVERIES = WFC_RECOVERY_REPAIR + 1,
};

static trial *awkward_trial(wfc_grid_kind kind) {
    const wfc_grid grid = grid_of_kind(kind, 8);
    const wfc_raster *holes = cells_with(grid, "#", (uint32_t[]){0, 21, 22}, 3);
    return begin_trial(awkward(kind), (wfc_request){.grid = grid, .cells = holes});
}

static void assert_same_at_each_level(trial *run, wfc_options options, uint64_t seed) {
    options.simd = WFC_SIMD_AUTO;
    use_options(run, options);
    assert_solves(run, seed);
    const uint64_t hash = wave_hash(run);
    const wfc_counters counters = *counters_of(run);
    for (options.simd = WFC_SIMD_OFF; options.simd <= WFC_SIMD_NEON; options.simd++) {
        if (wfc_simd_available(options.simd)) {
            use_options(run, options);
            assert_int_equal(wfc_solve(run->solver, seed), WFC_OK);
            assert_int_equal(wave_hash(run), hash);
            assert_memory_equal(counters_of(run), &counters, sizeof counters);
        }
    }
}

static void every_combination_solves_every_kind_of_grid(void **state) {
    (void)state;
    for (uint32_t kind = 0; kind < GRID_KINDS; kind++) {
        trial *run = awkward_trial((wfc_grid_kind)kind);
        uint64_t contradictions = 0;
        for (uint32_t i = 0; i < 4 * ORDERS * RECOVERIES; i++) {
            const wfc_options options = {.propagator =
                                             i % 2 ? WFC_PROPAGATOR_COUNTS : WFC_PROPAGATOR_BITSET,
                                         .lookahead = (wfc_lookahead)(i / 2 % 2),
                                         .order = (wfc_order)(i / 4 % ORDERS),
                                         .recovery = (wfc_recovery)(i / 4 / ORDERS)};
            assert_same_at_each_level(run, options, i);
            contradictions += counters_of(run)->contradictions;
        }
        assert_true(contradictions > 0);
        for (uint32_t order = 0; order < ORDERS; order++) {
            use_options(run, (wfc_options){WFC_VARIANT_TEXTBOOK, .order = (wfc_order)order});
            assert_solves(run, order);
        }
    }
}

static void every_way_of_wrapping_is_honoured(void **state) {
    (void)state;
    for (uint32_t kind = 0; kind < WFC_GRID_GRAPH; kind++) {
        const wfc_ruleset *ruleset = pipework((wfc_grid_kind)kind, 3);
        for (uint32_t i = 0; i < 8 * 3; i++) {
            const uint32_t side = 1 + i / 8;
            const wfc_grid grid = {(wfc_grid_kind)kind,
                                   {side, 2 * side, kind == WFC_GRID_CUBE ? side : 1},
                                   .periodic = {i & 1, i & 2, i & 4}};
            assert_solves(begin_trial(ruleset, (wfc_request){.grid = grid}), i);
        }
    }
}

static void each_recovery_works_in_its_own_way(void **state) {
    (void)state;
    trial *run = awkward_trial(WFC_GRID_SQUARE);
    for (uint32_t recovery = WFC_RECOVERY_RESTART; recovery < RECOVERIES; recovery++) {
        use_options(run, (wfc_options){.recovery = (wfc_recovery)recovery});
        wfc_counters sum = {0};
        for (uint64_t seed = 0; seed < 30; seed++) {
            assert_solves(run, seed);
            sum.restarts += counters_of(run)->restarts;
            sum.backtracks += counters_of(run)->backtracks;
            sum.repairs += counters_of(run)->repairs;
        }
        assert_true(sum.restarts > 0 || recovery != WFC_RECOVERY_RESTART);
        assert_int_equal(sum.backtracks > 0, recovery == WFC_RECOVERY_BACKTRACK);
        assert_int_equal(sum.repairs > 0, recovery == WFC_RECOVERY_REPAIR);
    }
}

static wfc_tile_id pick_by_cell(void *context, uint32_t cell, wfc_tile_set options) {
    (void)context;
    return options.tiles[cell * 7919 % options.count];
}

/* Arc consistency has one result, so with the same choices the waves must be the same. */
static void assert_in_step(trial *fast, trial *textbook) {
    wfc_solver_reset(textbook->solver, 0);
    for (wfc_status status = WFC_RUNNING; status == WFC_RUNNING;) {
        assert_int_equal(wave_hash(fast), wave_hash(textbook));
        status = wfc_solver_step(textbook->solver);
        assert_int_equal(wfc_solver_step(fast->solver), status);
        assert_int_equal(counters_of(fast)->restarts, counters_of(textbook)->restarts);
        if (counters_of(fast)->restarts > 0) {
            return;
        }
    }
}

static void the_fast_propagators_ban_what_the_textbook_bans(void **state) {
    (void)state;
    const uint32_t tile_counts[] = {30, 64, 65, 128, 129, 300, 600};
    for (uint32_t i = 0; i < WFC_COUNT_OF(tile_counts) * GRID_KINDS; i++) {
        const wfc_grid_kind kind = (wfc_grid_kind)(i % GRID_KINDS);
        const uint32_t count = tile_counts[i / GRID_KINDS];
        const uint32_t colours = (kind == WFC_GRID_SQUARE ? 3U : 2U) + (count > 200);
        const wfc_request request = {.grid = grid_of_kind(kind, 4)};
        trial *fast = begin_trial(patchwork(kind, count, colours), request);
        trial *textbook = begin_trial(fast->model->ruleset, request);
        fast->problem.hooks.pick = textbook->problem.hooks.pick = pick_by_cell;
        use_options(textbook, (wfc_options){WFC_VARIANT_TEXTBOOK, .order = WFC_ORDER_SCANLINE});
        for (uint32_t propagator = 1; propagator <= WFC_PROPAGATOR_BITSET; propagator++) {
            use_options(fast, (wfc_options){.propagator = (wfc_propagator)propagator,
                                            .lookahead = WFC_LOOKAHEAD_FULL,
                                            .order = WFC_ORDER_SCANLINE,
                                            .recovery = WFC_RECOVERY_RESTART});
            assert_in_step(fast, textbook);
        }
    }
}

static wfc_tile_id note_first_cell(void *context, uint32_t cell, wfc_tile_set options) {
    (void)options;
    *(uint32_t *)context = cell;
    return WFC_TILE_UNDECIDED;
}

static void each_order_starts_where_its_measure_is_least(void **state) {
    (void)state;
    static const wfc_tile tiles[] = {{"a", .weight = 1},
                                     {"b", .weight = 1},
                                     {"c", .weight = 1},
                                     {"common", .weight = 100},
                                     {"frequent", .weight = 100}};
    static const wfc_ruleset ruleset = {TILES(tiles)};
    trial *run = begin_trial(&ruleset, (wfc_request){.grid = square(4, 4)});
    const wfc_restriction few[] = {{{(uint32_t[]){5}, 1}, {(wfc_tile_id[]){0, 1, 3}, 3}},
                                   {{(uint32_t[]){10}, 1}, {(wfc_tile_id[]){0, 1}, 2}}};
    const uint32_t expected[] = {[WFC_ORDER_ENTROPY] = 5, [WFC_ORDER_MRV] = 10, 0};
    uint32_t first = WFC_NO_CELL;
    run->problem.restrictions = few;
    run->problem.restriction_count = WFC_COUNT_OF(few);
    run->problem.hooks = (wfc_hooks){.pick = note_first_cell, .context = &first};
    for (uint32_t i = 0; i < 2 * ORDERS; i++) {
        use_options(run, (wfc_options){(wfc_variant)(i % 2), .order = (wfc_order)(i / 2)});
        assert_int_equal(wfc_solver_step(run->solver), WFC_RUNNING);
        assert_int_equal(first, expected[i / 2]);
    }
}

/* From 128 x 128 up, the solver also sees to it that the mix is even. */
static void work_grows_with_the_cells_and_no_faster(void **state) {
    (void)state;
    const wfc_ruleset *rulesets[] = {&maze, &shores, patchwork(WFC_GRID_SQUARE, 100, 6)};
    for (size_t i = 0; i < 2 * WFC_COUNT_OF(rulesets); i++) {
        const uint32_t side = i % 2 == 0 ? 40 : 160;
        trial *small = begin_trial(rulesets[i / 2], (wfc_request){.grid = square(side, side)});
        trial *large =
            begin_trial(rulesets[i / 2], (wfc_request){.grid = square(2 * side, 2 * side)});
        assert_solves(small, 1);
        assert_solves(large, 1);
        assert_in_range(counters_of(large)->work, large->cells, 2 * 4 * counters_of(small)->work);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combination_solves_every_kind_of_grid),
        cmocka_unit_test(every_way_of_wrapping_is_honoured),
        cmocka_unit_test(each_recovery_works_in_its_own_way),
        cmocka_unit_test(the_fast_propagators_ban_what_the_textbook_bans),
        cmocka_unit_test(each_order_starts_where_its_measure_is_least),
        cmocka_unit_test(work_grows_with_the_cells_and_no_faster),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

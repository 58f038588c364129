/* Art direction: weights, weight maps, pins, removed cells and hooks. */
#include "trial.h"

#include <float.h>
#include <math.h>

enum {
    A,
    B,
    C,
    D,
    SIDE = 64,
    CELLS = SIDE * SIDE,
};

/* Within five standard deviations. */
static void assert_share(uint32_t count, uint32_t draws, double share) {
    const double spread = 5 * sqrt(draws * share * (1 - share));
    assert_in_range(count, (uint32_t)(draws * share - spread), (uint32_t)(draws * share + spread));
}

static trial *loose_trial(void) {
    return begin_trial(&loose, (wfc_request){.grid = square(SIDE, SIDE)});
}

static void tiles_are_drawn_by_weight(void **state) {
    (void)state;
    trial *run = loose_trial();
    for (uint32_t i = 0; i < 2 * (WFC_ORDER_SCANLINE + 1); i++) {
        use_options(run, (wfc_options){(wfc_variant)(i % 2), .order = (wfc_order)(i / 2)});
        assert_solves(run, i);
        for (uint32_t tile = A; tile <= D; tile++) {
            assert_share(count_of(run, (wfc_tile_id)tile), CELLS, loose.tiles[tile].weight / 8);
        }
    }
}

static void extreme_weights_keep_their_ratio(void **state) {
    (void)state;
    const double cases[][3] = {{DBL_MAX, DBL_MAX, 0.5},
                               {DBL_MIN / 4, DBL_MIN / 4 * 3, 0.25},
                               {0, DBL_MIN, 0},
                               {0, 0, 0.5}};
    for (size_t i = 0; i < 2 * WFC_COUNT_OF(cases); i++) {
        const double *weights = cases[i / 2];
        const wfc_tile tiles[] = {{"a", .weight = weights[0]}, {"b", .weight = weights[1]}};
        const wfc_ruleset ruleset = {TILES(tiles)};
        trial *run = begin_trial(&ruleset, (wfc_request){.grid = square(32, 32)});
        use_options(run, (wfc_options){.variant = (wfc_variant)(i % 2)});
        assert_solves(run, i);
        assert_share(count_of(run, A), run->cells, weights[2]);
    }
}

static void a_tile_of_weight_zero_may_be_forced(void **state) {
    (void)state;
    static const wfc_tile tiles[] = {{"a", .weight = 1}, {"b", .weight = 0}};
    static const wfc_pair apart = {"a", .second = "a"};
    static const wfc_ruleset ruleset = {TILES(tiles), .forbid[0] = {true, &apart, 1}};
    trial *run = begin_trial(&ruleset, (wfc_request){.grid = square(2, 50)});
    assert_solves(run, 0);
    assert_int_equal(count_of(run, B), 50);
}

static void weight_maps_multiply_cell_by_cell(void **state) {
    (void)state;
    static float top_only[CELLS];
    static float twice[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        top_only[cell] = cell < CELLS / 2 ? 3.5F : 0;
        twice[cell] = 2;
    }
    const wfc_tile_set only_a = {(wfc_tile_id[]){A}, 1};
    trial *run = loose_trial();
    run->problem.weight_maps = (wfc_weight_map[]){{only_a, top_only}, {only_a, twice}};
    run->problem.weight_map_count = 2;
    for (uint32_t variant = 0; variant <= WFC_VARIANT_TEXTBOOK; variant++) {
        use_options(run, (wfc_options){.variant = (wfc_variant)variant});
        assert_solves(run, 0);
        assert_share(count_of(run, A), CELLS / 2, 0.5);
        assert_int_equal(count_of(run, D), 0);
        for (uint32_t cell = CELLS / 2; cell < CELLS; cell++) {
            assert_int_not_equal(run->tiles[cell], A);
        }
    }
}

static void a_pinned_border_is_propagated_before_the_first_choice(void **state) {
    (void)state;
    const wfc_side_demand sides[] = {{WFC_FACE_NEG_X, .tiles = "deep"},
                                     {WFC_FACE_POS_X, .tiles = "rock"}};
    trial *run =
        begin_trial(&shores, (wfc_request){.grid = square(6, 4), .sides = sides, .side_count = 2});
    for (uint32_t cell = 0; cell < run->cells; cell++) {
        const uint32_t x = cell % 6;
        wfc_tile_id options[5];
        const uint32_t count = wfc_solver_options(run->solver, cell, options);
        assert_int_equal(options[0], x == 0 ? 0 : x - 1);
        assert_int_equal(count, x == 0 || x == 5 ? 1 : 2);
        assert_int_equal(wfc_solver_tile(run->solver, cell),
                         count == 1 ? options[0] : WFC_TILE_UNDECIDED);
    }
    assert_int_equal(counters_of(run)->decisions, 0);
    assert_solves(run, 0);
}

static void restrictions_add_up_except_on_removed_cells(void **state) {
    (void)state;
    trial *run = begin_trial(&loose, (wfc_request){.grid = square(3, 1)});
    uint32_t both[] = {0, 1};
    const wfc_restriction restrictions[] = {{{both, 2}, {(wfc_tile_id[]){A, D}, 2}},
                                            {{both, 2}, {(wfc_tile_id[]){C, D}, 2}},
                                            {{both + 1, 1}, {NULL, 0}}};
    run->problem.restrictions = restrictions;
    run->problem.restriction_count = WFC_COUNT_OF(restrictions);
    run->problem.removed = (wfc_cell_set){both + 1, 1};
    use_options(run, run->options);
    both[0] = both[1] = 2; /* the solver must have kept none of it */
    assert_int_equal(wfc_solve(run->solver, 0), WFC_OK);
    assert_int_equal(wfc_solver_tile(run->solver, 0), D);
    assert_int_equal(wfc_solver_tile(run->solver, 1), WFC_TILE_REMOVED);
    assert_int_equal(wfc_solver_options(run->solver, 1, run->tiles), 0);
}

static void many_different_restrictions_survive_a_reset(void **state) {
    (void)state;
    enum {
        TILE_COUNT = 300
    };
    static uint32_t cells[TILE_COUNT];
    static wfc_tile_id tiles[TILE_COUNT + 1];
    static wfc_restriction restrictions[TILE_COUNT];
    for (uint32_t i = 0; i < TILE_COUNT; i++) {
        cells[i] = i;
        tiles[i] = (wfc_tile_id)i;
        restrictions[i] = (wfc_restriction){{&cells[i], 1}, {&tiles[i], 2}};
    }
    trial *run = begin_trial(colouring(TILE_COUNT), (wfc_request){.grid = square(20, 15)});
    run->problem.restrictions = restrictions;
    run->problem.restriction_count = TILE_COUNT;
    use_options(run, run->options);
    for (uint64_t seed = 0; seed < 3; seed++) {
        assert_solves(run, seed);
        for (uint32_t i = 0; i < TILE_COUNT; i++) {
            assert_true(run->tiles[i] == tiles[i] || run->tiles[i] == tiles[i + 1]);
        }
    }
}

static void a_grid_may_be_removed_whole(void **state) {
    (void)state;
    const wfc_raster *cells = cells_with(square(2, 1), "#", (uint32_t[]){0, 1}, 2);
    trial *run = begin_trial(colouring(1), (wfc_request){.grid = square(2, 1), .cells = cells});
    assert_solves(run, 0);
    assert_int_equal(count_of(run, WFC_TILE_REMOVED), 2);
}

static bool skip_the_top_row(void *context, uint32_t cell) {
    ++*(uint32_t *)context;
    return cell < SIDE;
}

static bool rule_out_c_on_odd_cells(void *context, uint32_t cell, wfc_tile_id tile) {
    ++*(uint32_t *)context;
    return tile == C && cell % 2 == 1;
}

static void hooks_remove_cells_and_rule_out_tiles_at_creation(void **state) {
    (void)state;
    uint32_t calls = 0;
    trial *run = loose_trial();
    run->problem.hooks = (wfc_hooks){skip_the_top_row, rule_out_c_on_odd_cells, .context = &calls};
    use_options(run, run->options);
    calls = 0;
    assert_int_equal(wfc_solve(run->solver, 0), WFC_OK);
    assert_int_equal(calls, 0);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const wfc_tile_id tile = wfc_solver_tile(run->solver, cell);
        assert_int_equal(tile == WFC_TILE_REMOVED, cell < SIDE);
        assert_false(tile == C && cell % 2 == 1);
    }
    assert_share(count_of(run, C), (CELLS - SIDE) / 2, 5.0 / 8);
}

static void swap_a_and_c(void *context, uint32_t cell, wfc_tile_set options, double *weights) {
    (void)context;
    (void)cell;
    assert_int_equal(options.count, 4);
    assert_true(weights[A] == 1 && weights[C] == 5);
    weights[A] = 5;
    weights[C] = 1;
}

static wfc_tile_id pick_d_in_the_top_row(void *context, uint32_t cell, wfc_tile_set options) {
    (void)context;
    return cell < SIDE ? options.tiles[D] : WFC_TILE_UNDECIDED;
}

static void hooks_weigh_and_pick_before_each_draw(void **state) {
    (void)state;
    trial *run = loose_trial();
    run->problem.hooks = (wfc_hooks){.weigh = swap_a_and_c, .pick = pick_d_in_the_top_row};
    for (uint32_t variant = 0; variant <= WFC_VARIANT_TEXTBOOK; variant++) {
        use_options(run, (wfc_options){.variant = (wfc_variant)variant});
        assert_solves(run, 0);
        assert_int_equal(count_of(run, D), SIDE);
        assert_share(count_of(run, A), CELLS - SIDE, 5.0 / 8);
    }
}

static void weigh_wildly(void *context, uint32_t cell, wfc_tile_set options, double *weights) {
    (void)context;
    const double wild[] = {NAN, -1, INFINITY, 0, 0, NAN, -INFINITY};
    for (uint32_t i = 0; i < options.count; i++) {
        weights[i] = wild[(cell + i) % WFC_COUNT_OF(wild)];
    }
}

static wfc_tile_id pick_wildly(void *context, uint32_t cell, wfc_tile_set options) {
    (void)context;
    (void)options;
    return (wfc_tile_id)(cell % 2 ? cell % 5 : cell * 100);
}

static void wild_hooks_cannot_make_a_wrong_grid(void **state) {
    (void)state;
    trial *run = begin_trial(&shores, (wfc_request){.grid = square(24, 24)});
    run->problem.hooks = (wfc_hooks){.weigh = weigh_wildly, .pick = pick_wildly};
    use_options(run, run->options);
    assert_solves(run, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_are_drawn_by_weight),
        cmocka_unit_test(extreme_weights_keep_their_ratio),
        cmocka_unit_test(a_tile_of_weight_zero_may_be_forced),
        cmocka_unit_test(weight_maps_multiply_cell_by_cell),
        cmocka_unit_test(a_pinned_border_is_propagated_before_the_first_choice),
        cmocka_unit_test(restrictions_add_up_except_on_removed_cells),
        cmocka_unit_test(many_different_restrictions_survive_a_reset),
        cmocka_unit_test(a_grid_may_be_removed_whole),
        cmocka_unit_test(hooks_remove_cells_and_rule_out_tiles_at_creation),
        cmocka_unit_test(hooks_weigh_and_pick_before_each_draw),
        cmocka_unit_test(wild_hooks_cannot_make_a_wrong_grid),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

/* The map that the weights describe, whichever way the grid was filled. */
#include "trial.h"

#include "solver/testing.h"

#include <math.h>
#include <string.h>
#include <wfckit/look.h>

enum {
    LATER_METHODS = 4,
};

static void add_to_look(wfc_look *look, trial *run) {
    const wfc_raster output = wfc_task_output(run->task, run->tiles, run->values);
    assert_int_equal(wfc_look_add(look, &run->request, &output, NULL), WFC_OK);
}

/* Of so many seeds, each begun as if so many attempts had failed. */
static wfc_look *look_of(trial *run, uint64_t seeds, uint32_t skipped) {
    wfc_look *look = NULL;
    assert_int_equal(wfc_look_create(run->checker, &look, NULL), WFC_OK);
    for (uint64_t seed = 0; seed < seeds; seed++) {
        wfc_solver_reset(run->solver, seed);
        wfc_testing_skip_attempts(run->solver, skipped);
        assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
        assert_right(run);
        add_to_look(look, run);
    }
    return look;
}

static wfc_look_figures figures_of(trial *run, uint64_t seeds, uint32_t skipped,
                                   const wfc_look *small) {
    wfc_look *look = look_of(run, seeds, skipped);
    wfc_look_figures figures;
    assert_int_equal(wfc_look_measure(look, small ? wfc_look_counts(small) : NULL, &figures, NULL),
                     WFC_OK);
    wfc_look_destroy(look);
    return figures;
}

static bool has_used(const trial *run, wfc_phase phase) {
    return (wfc_solver_phases(run->solver) >> phase & 1U) != 0;
}

static void a_background_ends_with_the_mix_of_small_maps(void **state) {
    (void)state;
    wfc_look *small = look_of(begin_trial(&track, (wfc_request){.grid = square(24, 24)}), 16, 0);
    trial *run = begin_trial(&track, (wfc_request){.grid = torus(96, 96)});
    const wfc_look_figures figures = figures_of(run, 2, 1, small);
    wfc_look_destroy(small);
    assert_true(has_used(run, WFC_PHASE_BACKGROUND) && has_used(run, WFC_PHASE_MIX));
    assert_true(figures.drift_with_size < 0.12);
    assert_true(figures.unevenness < 0.1);
}

static const wfc_level_demand both_ways = {WFC_LEVEL_MIRROR, .axes = 3};

static void a_mirrored_background_gets_the_mix_too(void **state) {
    (void)state;
    wfc_look *small = look_of(begin_trial(&shores, (wfc_request){.grid = square(24, 24)}), 64, 0);
    trial *run = begin_trial(
        &shores, (wfc_request){square(144, 144), .levels = &both_ways, .level_count = 1});
    const wfc_look_figures figures = figures_of(run, 2, 1, small);
    wfc_look_destroy(small);
    assert_true(has_used(run, WFC_PHASE_BACKGROUND));
    assert_true(figures.drift_with_size < 0.15);
}

static void the_first_pass_draws_a_mirrored_map_whole(void **state) {
    (void)state;
    trial *run =
        begin_trial(&shores, (wfc_request){square(32, 32), .levels = &both_ways, .level_count = 1});
    for (uint64_t seed = 0; seed < 8; seed++) {
        assert_solves(run, seed);
        assert_in_range(counters_of(run)->mends, 0, 4);
    }
}

static void wide_regions_are_spread_over_a_large_grid(void **state) {
    (void)state;
    trial *run = begin_trial(&shores, (wfc_request){.grid = square(144, 144)});
    const double even = figures_of(run, 1, 0, NULL).unevenness;
    use_options(run, (wfc_options){.recovery = WFC_RECOVERY_RESTART});
    assert_true(even < figures_of(run, 1, 0, NULL).unevenness / 2);
}

static void matching_brings_the_shares_to_the_weights(void **state) {
    (void)state;
    static const wfc_tile tiles[] = {{"a", .weight = 1}, {"b", .weight = 3}, {"c", .weight = 6}};
    static const wfc_pair pairs[] = {{.first = "a", .second = "c"}, {.first = "c", .second = "a"}};
    static const wfc_ruleset ruleset = {TILES(tiles),
                                        .forbid = {{true, pairs, 2}, {true, pairs, 2}}};
    trial *run = begin_trial(&ruleset, (wfc_request){.grid = square(32, 32)});
    const double plain = figures_of(run, 2, 0, NULL).from_weights;
    use_options(run, (wfc_options){.match_weights = true});
    assert_true(figures_of(run, 2, 0, NULL).from_weights < plain / 2);
}

static void matching_brings_in_no_tile_of_weight_0(void **state) {
    (void)state;
    wfc_tile tiles[6];
    for (size_t i = 0; i < WFC_COUNT_OF(tiles); i++) {
        tiles[i] = maze.tiles[i];
        tiles[i].weight = strcmp(tiles[i].name, "end") == 0 ? 0 : tiles[i].weight;
    }
    const wfc_ruleset ruleset = {TILES(tiles)};
    trial *run = begin_trial(&ruleset, (wfc_request){.grid = square(24, 24)});
    uint32_t ends[2] = {0};
    for (uint32_t matching = 0; matching < 2; matching++) {
        use_options(run, (wfc_options){.match_weights = matching});
        assert_solves(run, 0);
        for (uint32_t cell = 0; cell < run->cells; cell++) {
            ends[matching] += wfc_rules_tile(run->problem.rules, run->tiles[cell])->weight == 0;
        }
    }
    assert_in_range(ends[1], 0, ends[0]);
}

static void matching_works_on_every_kind_of_grid(void **state) {
    (void)state;
    for (wfc_grid_kind kind = 0; kind <= WFC_GRID_GRAPH; kind++) {
        trial *run = begin_trial(pipework(kind, 2), (wfc_request){.grid = grid_of_kind(kind, 14)});
        const double plain = figures_of(run, 1, 0, NULL).from_weights;
        use_options(run, (wfc_options){.match_weights = true});
        assert_true(figures_of(run, 1, 0, NULL).from_weights < plain);
    }
}

static void a_proportion_comes_before_the_weights(void **state) {
    (void)state;
    trial *run = begin_trial(&loose, (wfc_request){.grid = square(32, 32)});
    const wfc_proportion half = {{(wfc_tile_id[]){0, 1}, 2}, 0.7};
    run->problem.proportions = &half;
    run->problem.proportion_count = 1;
    use_options(run, (wfc_options){.match_weights = true});
    assert_solves(run, 0);
    assert_true(fabs((double)(count_of(run, 0) + count_of(run, 1)) / run->cells - 0.7) < 0.03);
    assert_true(count_of(run, 1) > count_of(run, 0));
}

static void a_samples_proportions_are_those_of_its_cells(void **state) {
    (void)state;
    static const char *const names[] = {"sea", "land"};
    static const uint32_t values[] = {0, 0, 0, 0, 1, 0, 0, 1, 0};
    static const wfc_sample sample = {
        {{3, 3, 1}, values, names, .name_count = 2}, 2, .symmetry = 1};
    static const wfc_ruleset ruleset = {.sample = &sample};
    const trial *run = begin_trial(&ruleset, (wfc_request){.grid = square(3, 3)});
    const wfc_proportion *land = &run->problem.proportions[1];
    assert_int_equal(run->problem.proportion_count, 2);
    assert_int_equal(land->tiles.count, 1);
    assert_string_equal(run->model->entries[land->tiles.tiles[0]].name, "land");
    assert_true(fabs(land->share - 2.0 / 9) < 1e-9);
}

static void a_weight_maps_zeros_hold_by_every_method(void **state) {
    (void)state;
    float factors[24 * 24];
    for (uint32_t cell = 0; cell < WFC_COUNT_OF(factors); cell++) {
        factors[cell] = cell % 24 < 12 ? 0 : 1;
    }
    trial *run = begin_trial(&track, (wfc_request){.grid = torus(24, 24)});
    const wfc_tile_id empty = tile_named(run, "empty");
    const wfc_weight_map map = {{&empty, 1}, factors};
    run->problem.weight_maps = &map;
    run->problem.weight_map_count = 1;
    use_options(run, wfc_default_options());
    for (uint32_t skipped = 0; skipped <= LATER_METHODS; skipped++) {
        figures_of(run, 1, skipped, NULL);
        for (uint32_t cell = 0; cell < run->cells; cell++) {
            assert_true(factors[cell] > 0 || run->tiles[cell] != empty);
        }
        assert_in_range(count_of(run, empty), 10, run->cells / 4);
    }
}

static void shun_tile_0(void *context, uint32_t cell, wfc_tile_set options, double *weights) {
    (void)context;
    (void)cell;
    weights[0] = options.tiles[0] == 0 ? 0 : weights[0];
}

static void a_hook_holds_by_every_method(void **state) {
    (void)state;
    trial *run = begin_trial(&loose, (wfc_request){.grid = square(24, 24)});
    run->problem.hooks.weigh = shun_tile_0;
    use_options(run, wfc_default_options());
    for (uint32_t skipped = 0; skipped <= LATER_METHODS; skipped++) {
        figures_of(run, 1, skipped, NULL);
        assert_int_equal(count_of(run, 0), 0);
        assert_in_range(count_of(run, 1), run->cells / 5, run->cells * 2 / 5);
    }
}

static void a_count_is_met_near_its_bound_and_without_stripes(void **state) {
    (void)state;
    const wfc_count_demand count = {"c", 400, 500, 0};
    trial *run = begin_trial(&loose, (wfc_request){square(48, 48), .counts = &count, 1});
    const wfc_look_figures figures = figures_of(run, 4, 0, NULL);
    assert_in_range(count_of(run, tile_named(run, "c")), 490, 500);
    assert_true(figures.stripes < 0.1);
    assert_true(figures.unevenness < 0.1);
    assert_in_range(counters_of(run)->mends, 0, 10);
}

static void a_solve_that_holds_a_solution_does_not_give_up(void **state) {
    (void)state;
    trial *run = begin_trial(&shores, (wfc_request){.grid = square(32, 32)});
    assert_solves(run, 0);
    const uint64_t first_pass = counters_of(run)->work;
    use_options(run, (wfc_options){.match_weights = true, .budget = 2 * first_pass});
    assert_solves(run, 0);
    assert_true(counters_of(run)->redraws > 0);
    assert_in_range(counters_of(run)->work, 2 * first_pass, 4 * first_pass);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_background_ends_with_the_mix_of_small_maps),
        cmocka_unit_test(a_mirrored_background_gets_the_mix_too),
        cmocka_unit_test(the_first_pass_draws_a_mirrored_map_whole),
        cmocka_unit_test(wide_regions_are_spread_over_a_large_grid),
        cmocka_unit_test(matching_brings_the_shares_to_the_weights),
        cmocka_unit_test(matching_brings_in_no_tile_of_weight_0),
        cmocka_unit_test(matching_works_on_every_kind_of_grid),
        cmocka_unit_test(a_proportion_comes_before_the_weights),
        cmocka_unit_test(a_samples_proportions_are_those_of_its_cells),
        cmocka_unit_test(a_weight_maps_zeros_hold_by_every_method),
        cmocka_unit_test(a_hook_holds_by_every_method),
        cmocka_unit_test(a_count_is_met_near_its_bound_and_without_stripes),
        cmocka_unit_test(a_solve_that_holds_a_solution_does_not_give_up),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

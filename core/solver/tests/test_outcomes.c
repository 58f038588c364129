/* Solved, unsatisfiable, gave up and invalid: each where it is due, and with its reason. */
#include "trial.h"

#include <math.h>
#include <string.h>

static void a_tile_that_may_not_touch_itself_fills_one_cell_only(void **state) {
    (void)state;
    assert_solves(begin_trial(colouring(1), (wfc_request){.grid = square(1, 1)}), 0);
    const wfc_grid too_large[] = {square(1, 2), square(2, 1), torus(1, 1)};
    for (size_t i = 0; i < WFC_COUNT_OF(too_large); i++) {
        trial *run = begin_trial(colouring(1), (wfc_request){.grid = too_large[i]});
        assert_ends(run, 0, WFC_UNSATISFIABLE, WFC_CAUSE_PROPAGATION);
        assert_int_equal(wfc_solver_step(run->solver), WFC_UNSATISFIABLE);
    }
}

static void a_checkerboard_sample_wraps_only_at_even_sizes(void **state) {
    (void)state;
    static const uint32_t pixels[] = {1, 2, 2, 1};
    static const wfc_sample sample = {{{2, 2, 1}, .values = pixels}, 2, 8, .wrap = true};
    static const wfc_ruleset ruleset = {.sample = &sample};
    assert_solves(begin_trial(&ruleset, (wfc_request){.grid = torus(48, 48)}), 0);
    trial *odd = begin_trial(&ruleset, (wfc_request){.grid = torus(47, 47)});
    use_options(odd, (wfc_options){.budget = 1000000});
    assert_ends(odd, 0, WFC_UNSATISFIABLE, WFC_CAUSE_SEARCH);
    use_options(odd, (wfc_options){.recovery = WFC_RECOVERY_BACKTRACK});
    assert_ends(odd, 0, WFC_UNSATISFIABLE, WFC_CAUSE_SEARCH);
}

static void restarting_gives_up_and_names_the_last_conflict(void **state) {
    (void)state;
    trial *run = begin_trial(colouring(2), (wfc_request){.grid = torus(5, 5)});
    const wfc_options ways[] = {{.recovery = WFC_RECOVERY_RESTART, .budget = 20000},
                                {.variant = WFC_VARIANT_TEXTBOOK, .budget = 20000}};
    for (size_t i = 0; i < WFC_COUNT_OF(ways); i++) {
        use_options(run, ways[i]);
        assert_ends(run, 0, WFC_GAVE_UP, WFC_CAUSE_BUDGET);
        assert_true(counters_of(run)->restarts > 1);
        assert_true(counters_of(run)->contradictions >= counters_of(run)->restarts);
        assert_in_range(wfc_solver_failure(run->solver)->cell, 0, run->cells - 1);
    }
}

static void a_small_budget_gives_up_or_solves_in_full(void **state) {
    (void)state;
    const wfc_request requests[] = {{.grid = square(12, 12)},
                                    {.grid = square(12, 12), .links.single_loop = true}};
    for (uint32_t i = 0; i < WFC_COUNT_OF(requests) * (WFC_RECOVERY_REPAIR + 1); i++) {
        trial *run = begin_trial(&track, requests[i % 2]);
        wfc_options options = {.recovery = (wfc_recovery)(i / 2), .budget = 1};
        use_options(run, options);
        assert_ends(run, 0, WFC_GAVE_UP, WFC_CAUSE_BUDGET);
        while (wfc_solve(run->solver, 0) != WFC_OK) {
            assert_int_equal(wfc_solver_step(run->solver), WFC_GAVE_UP);
            assert_in_range(counters_of(run)->work, options.budget, 2 * options.budget + 5000);
            options.budget += 1 + options.budget / 2;
            use_options(run, options);
        }
        assert_right(run);
    }
}

static void the_largest_budget_does_not_wrap_round(void **state) {
    (void)state;
    trial *run = begin_trial(&maze, (wfc_request){.grid = square(8, 8)});
    use_options(run, (wfc_options){.budget = UINT64_MAX});
    assert_solves(run, UINT64_MAX);
}

typedef struct watcher {
    uint32_t calls;
    uint32_t patience;
} watcher;

static bool watch(void *context, double done) {
    watcher *self = context;
    assert_true(done >= 0 && done <= 1);
    return ++self->calls < self->patience;
}

static void the_progress_callback_cancels_every_kind_of_search(void **state) {
    (void)state;
    /* Too many to fit, but far too hard to prove so. */
    const wfc_count_demand count = {"c", 55, 225, 0};
    const wfc_spacing_demand spacing = {"c", 3};
    trial *run =
        begin_trial(&loose, (wfc_request){square(15, 15), .counts = &count, 1, &spacing, 1});
    for (uint32_t recovery = 0; recovery <= WFC_RECOVERY_REPAIR; recovery++) {
        watcher seen = {.patience = 2};
        use_options(run, (wfc_options){.recovery = (wfc_recovery)recovery,
                                       .progress = watch,
                                       .progress_context = &seen});
        assert_ends(run, 0, WFC_GAVE_UP, WFC_CAUSE_CANCELLED);
        assert_int_equal(seen.calls, 2);
    }
}

static void watching_changes_nothing_and_a_cancel_does_not_last(void **state) {
    (void)state;
    trial *run = begin_trial(&maze, (wfc_request){.grid = square(400, 400)});
    assert_int_equal(wfc_solve(run->solver, 3), WFC_OK);
    const uint64_t unwatched = wave_hash(run);
    watcher seen = {0};
    use_options(run, (wfc_options){.progress = watch, .progress_context = &seen});
    assert_ends(run, 3, WFC_GAVE_UP, WFC_CAUSE_CANCELLED);
    seen.patience = UINT32_MAX;
    assert_ends(run, 3, WFC_OK, WFC_CAUSE_NONE);
    assert_int_equal(wave_hash(run), unwatched);
}

static void a_failure_names_the_cell_the_side_and_the_tiles(void **state) {
    (void)state;
    trial *run = begin_trial(&shores, (wfc_request){.grid = square(2, 1)});
    const wfc_restriction pins[] = {{{(uint32_t[]){0}, 1}, {(wfc_tile_id[]){0, 1}, 2}},
                                    {{(uint32_t[]){1}, 1}, {(wfc_tile_id[]){3, 4}, 2}}};
    run->problem.restrictions = pins;
    run->problem.restriction_count = 2;
    for (uint32_t propagator = 0; propagator <= WFC_PROPAGATOR_BITSET; propagator++) {
        use_options(run, (wfc_options){.propagator = (wfc_propagator)propagator});
        assert_ends(run, 0, WFC_UNSATISFIABLE, WFC_CAUSE_PROPAGATION);
        const wfc_failure *failure = wfc_solver_failure(run->solver);
        assert_int_equal(failure->constraint, WFC_CONSTRAINT_ADJACENCY);
        assert_in_range(failure->cell, 0, 1);
        assert_int_equal(failure->neighbour, 1 - failure->cell);
        assert_int_equal(wfc_grid_neighbour(&run->problem.grid, failure->cell, failure->face),
                         failure->neighbour);
        assert_int_equal(failure->tile_count, 2);
        assert_memory_equal(failure->tiles, pins[failure->cell].tiles.tiles,
                            2 * sizeof(wfc_tile_id));
    }
}

static void a_failure_counts_more_tiles_than_it_lists(void **state) {
    (void)state;
    trial *run = begin_trial(colouring(40), (wfc_request){.grid = square(3, 3)});
    run->problem.restrictions = &(wfc_restriction){.cells = {(uint32_t[]){4}, 1}};
    run->problem.restriction_count = 1;
    use_options(run, run->options);
    assert_ends(run, 0, WFC_UNSATISFIABLE, WFC_CAUSE_PROPAGATION);
    const wfc_failure *failure = wfc_solver_failure(run->solver);
    assert_int_equal(failure->constraint, WFC_CONSTRAINT_RESTRICTION);
    assert_int_equal(failure->cell, 4);
    assert_int_equal(failure->face, WFC_MAX_FACES);
    assert_int_equal(failure->neighbour, WFC_NO_CELL);
    assert_int_equal(failure->tile_count, 40);
    assert_int_equal(failure->tiles[WFC_FAILURE_TILES - 1], WFC_FAILURE_TILES - 1);
}

static void assert_invalid(const trial *run, wfc_problem problem, wfc_options options,
                           const char *words) {
    wfc_solver *solver = run->solver;
    wfc_error error;
    assert_int_equal(wfc_solver_create(&problem, &options, &solver, &error), WFC_INVALID);
    assert_null(solver);
    assert_string_equal(strstr(error.message, words) ? words : error.message, words);
    assert_int_equal(wfc_solver_create(&problem, &options, &solver, NULL), WFC_INVALID);
}

static void bad_problems_are_refused(void **state) {
    (void)state;
    const trial *run = begin_trial(&loose, (wfc_request){.grid = square(2, 1)});
    const wfc_cell_set outside = {(uint32_t[]){2}, 1};
    const wfc_tile_set unknown = {(wfc_tile_id[]){4}, 1};
    const struct {
        const char *words;
        wfc_problem problem;
    } cases[] = {
        {"removed cell", {.removed = outside}},
        {"restriction 0", {.restrictions = &(wfc_restriction){.cells = outside}, 1}},
        {"restriction 0", {.restrictions = &(wfc_restriction){.tiles = unknown}, 1}},
        {"count 0", {.counts = &(wfc_count_rule){.tiles = unknown}, 1}},
        {"count 0", {.counts = &(wfc_count_rule){.min = 2, .max = 1}, 1}},
        {"level rule 0", {.levels = &(wfc_level_rule){.tiles = {unknown}}, .level_count = 1}},
        {"of kind", {.levels = &(wfc_level_rule){.kind = WFC_LEVEL_KINDS}, .level_count = 1}},
        {"axes", {.levels = &(wfc_level_rule){.kind = WFC_LEVEL_MIRROR}, .level_count = 1}},
        {"a view needs", {.view = {.margin = {WFC_MAX_PATTERN}, .symbols = unknown.tiles}}},
        {"spacing 0", {.spacings = &(wfc_spacing_rule){.tiles = unknown}, 1}},
        {"weight map 0", {.weight_maps = &(wfc_weight_map){.factors = NULL}, 1}},
        {"weight map 0", {.weight_maps = &(wfc_weight_map){.factors = (float[]){1, -1}}, 1}},
        {"weight map 0", {.weight_maps = &(wfc_weight_map){.factors = (float[]){1, NAN}}, 1}},
        {"weight map 0", {.weight_maps = &(wfc_weight_map){.factors = (float[]){INFINITY, 1}}, 1}},
        {"coverage", {.links.coverage = 1.5}},
        {"coverage", {.links.coverage = NAN}},
    };
    const wfc_options plain = wfc_default_options();
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        wfc_problem problem = cases[i].problem;
        problem.rules = run->problem.rules;
        problem.grid = run->problem.grid;
        assert_invalid(run, problem, plain, cases[i].words);
    }
    const wfc_rules *rules = run->problem.rules;
    assert_invalid(run, (wfc_problem){.grid = square(2, 2)}, plain, "no rules");
    assert_invalid(run, (wfc_problem){rules, .grid = square(0, 2)}, plain, "no cells");
    assert_invalid(run, (wfc_problem){rules, .grid = grid_of_kind(WFC_GRID_HEX, 2)}, plain,
                   "faces");
    assert_invalid(run, run->problem, (wfc_options){.order = (wfc_order)99}, "option");
    const wfc_simd foreign = wfc_simd_available(WFC_SIMD_NEON) ? WFC_SIMD_SSE2 : WFC_SIMD_NEON;
    assert_invalid(run, run->problem, (wfc_options){.simd = foreign}, "cannot run");
}

static void settings_have_names_up_to_their_last_value(void **state) {
    (void)state;
    assert_string_equal(wfc_setting_name(WFC_SETTING_VARIANT, WFC_VARIANT_TEXTBOOK), "textbook");
    assert_string_equal(wfc_setting_name(WFC_SETTING_PROPAGATOR, WFC_PROPAGATOR_COUNTS), "counts");
    assert_string_equal(wfc_setting_name(WFC_SETTING_LOOKAHEAD, WFC_LOOKAHEAD_FULL), "full");
    assert_string_equal(wfc_setting_name(WFC_SETTING_ORDER, WFC_ORDER_MRV), "mrv");
    assert_string_equal(wfc_setting_name(WFC_SETTING_RECOVERY, WFC_RECOVERY_REPAIR), "repair");
    assert_string_equal(wfc_setting_name(WFC_SETTING_SIMD, WFC_SIMD_AVX2), "avx2");
    assert_null(wfc_setting_name(WFC_SETTING_SIMD, WFC_SIMD_NEON + 1));
    assert_true(wfc_simd_available(WFC_SIMD_AUTO) && wfc_simd_available(WFC_SIMD_OFF));
}

static void statuses_have_names(void **state) {
    (void)state;
    assert_string_equal(wfc_status_name(WFC_OK), "ok");
    assert_string_equal(wfc_status_name(WFC_GAVE_UP), "gave up");
    assert_string_equal(wfc_status_name(WFC_NO_MEMORY), "out of memory");
    assert_null(wfc_status_name((wfc_status)(WFC_NO_MEMORY + 1)));
}

static void calls_check_their_cell(void **state) {
    (void)state;
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_solver *solver = NULL;
    const wfc_request request = {.grid = torus(4, 4)};
    assert_int_equal(wfc_model_create(&maze, NULL, &model, NULL), WFC_OK);
    assert_int_equal(wfc_task_create(model, &request, NULL, &task, NULL), WFC_OK);
    assert_int_equal(wfc_solver_create(&task->problem, NULL, &solver, NULL), WFC_OK);
    assert_int_equal(wfc_solve(solver, 1), WFC_OK);
    const uint32_t outside[] = {16, WFC_NO_CELL, UINT32_MAX};
    for (size_t i = 0; i < WFC_COUNT_OF(outside); i++) {
        wfc_tile_id tile = 0;
        assert_int_equal(wfc_solver_tile(solver, outside[i]), WFC_TILE_REMOVED);
        assert_int_equal(wfc_solver_options(solver, outside[i], &tile), 0);
        assert_int_equal(wfc_solver_place(solver, outside[i], 0), WFC_INVALID);
        assert_int_equal(wfc_solver_edit(solver, outside[i], 0, 1, NULL), WFC_INVALID);
        assert_int_equal(wfc_solver_begin_edit(solver, outside[i], 0, 1), WFC_INVALID);
        assert_int_equal(wfc_grid_neighbour(&request.grid, outside[i], WFC_FACE_POS_X),
                         WFC_NO_CELL);
    }
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    wfc_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statuses_have_names),
        cmocka_unit_test(calls_check_their_cell),
        cmocka_unit_test(a_tile_that_may_not_touch_itself_fills_one_cell_only),
        cmocka_unit_test(a_checkerboard_sample_wraps_only_at_even_sizes),
        cmocka_unit_test(restarting_gives_up_and_names_the_last_conflict),
        cmocka_unit_test(a_small_budget_gives_up_or_solves_in_full),
        cmocka_unit_test(the_largest_budget_does_not_wrap_round),
        cmocka_unit_test(the_progress_callback_cancels_every_kind_of_search),
        cmocka_unit_test(watching_changes_nothing_and_a_cancel_does_not_last),
        cmocka_unit_test(a_failure_names_the_cell_the_side_and_the_tiles),
        cmocka_unit_test(a_failure_counts_more_tiles_than_it_lists),
        cmocka_unit_test(bad_problems_are_refused),
        cmocka_unit_test(settings_have_names_up_to_their_last_value),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

/* Loading a finished grid, and painting on it. */
#include "trial.h"

#include <string.h>

#include "support/random.h"

enum {
    DEEP,
    SAND = 2,
    ROCK = 4,
};

static trial *sea_for(wfc_request request) {
    trial *run = begin_trial(&shores, request);
    memset(run->tiles, DEEP, run->cells * sizeof *run->tiles);
    assert_int_equal(wfc_solver_load(run->solver, run->tiles, NULL), WFC_OK);
    return run;
}

static trial *open_sea(uint32_t side) {
    return sea_for((wfc_request){.grid = square(side, side)});
}

/* Checks that `changed` lists the cells that changed, once each, and that a failure has none. */
static wfc_status paint(trial *run, uint32_t cell, wfc_tile_id tile, uint32_t radius,
                        size_t *count) {
    wfc_solver_tiles(run->solver, run->tiles);
    wfc_cell_set changed;
    const wfc_status status = wfc_solver_edit(run->solver, cell, tile, radius, &changed);
    assert_true(status == WFC_OK ? wfc_solver_tile(run->solver, cell) == tile : changed.count == 0);
    for (size_t i = 0; i < changed.count; i++) {
        const wfc_tile_id now = wfc_solver_tile(run->solver, changed.cells[i]);
        assert_int_not_equal(now, run->tiles[changed.cells[i]]);
        run->tiles[changed.cells[i]] = now;
    }
    for (uint32_t other = 0; other < run->cells; other++) {
        assert_int_equal(wfc_solver_tile(run->solver, other), run->tiles[other]);
    }
    assert_right(run);
    *count = changed.count;
    return status;
}

/* A tile n heights above the sea must raise just the cells within n - 1 steps. */
static void an_island_changes_no_more_cells_than_it_must(void **state) {
    (void)state;
    const size_t fewest[] = {0, 1, 5, 13, 25};
    for (uint32_t height = DEEP; height <= ROCK; height++) {
        size_t count = 0;
        assert_int_equal(paint(open_sea(15), 7 * 15 + 7, (wfc_tile_id)height, 8, &count), WFC_OK);
        assert_int_equal(count, fewest[height]);
    }
}

static void an_edit_stops_at_its_radius(void **state) {
    (void)state;
    trial *run = open_sea(15);
    size_t count = 0;
    assert_int_equal(paint(run, 7 * 15 + 7, ROCK, 2, &count), WFC_GAVE_UP);
    assert_int_equal(wfc_solver_failure(run->solver)->cause, WFC_CAUSE_RADIUS);
    assert_int_equal(paint(run, 7 * 15 + 7, ROCK, 3, &count), WFC_OK);
    assert_int_equal(wfc_solver_failure(run->solver)->cause, WFC_CAUSE_NONE);
    assert_int_equal(paint(run, 0, ROCK, UINT32_MAX, &count), WFC_OK);
    assert_int_equal(count, 10);
}

static void an_edit_is_mirrored_beyond_its_radius(void **state) {
    (void)state;
    const wfc_level_demand mirror = {WFC_LEVEL_MIRROR, .axes = 3};
    trial *run = sea_for((wfc_request){square(40, 40), .levels = &mirror, .level_count = 1});
    size_t count = 0;
    assert_int_equal(paint(run, 5 * 40 + 5, ROCK, 3, &count), WFC_OK);
    assert_int_equal(count, 4 * 25);
}

static void the_cost_of_an_edit_does_not_follow_the_grid(void **state) {
    (void)state;
    const uint32_t sides[] = {16, 256};
    uint64_t costs[WFC_COUNT_OF(sides)];
    for (size_t i = 0; i < WFC_COUNT_OF(sides); i++) {
        const trial *run = open_sea(sides[i]);
        const uint64_t before = counters_of(run)->work;
        assert_int_equal(wfc_solver_edit(run->solver, 8 * sides[i] + 8, SAND, 99, NULL), WFC_OK);
        costs[i] = counters_of(run)->work - before;
    }
    assert_in_range(costs[1], 1, 2 * costs[0]);
}

static void a_forced_change_needs_no_long_proof_that_it_is_least(void **state) {
    (void)state;
    const trial *run = open_sea(15);
    const uint64_t before = counters_of(run)->backtracks;
    wfc_cell_set changed;
    assert_int_equal(wfc_solver_edit(run->solver, 7 * 15 + 7, ROCK, 8, &changed), WFC_OK);
    assert_in_range(counters_of(run)->backtracks - before, 0, changed.count);
}

static void an_edit_needs_a_solved_grid_and_respects_the_problem(void **state) {
    (void)state;
    const wfc_side_demand coast = {WFC_FACE_NEG_X, .tiles = "deep"};
    trial *run = begin_trial(
        &shores, (wfc_request){.grid = square(6, 6),
                               .cells = cells_with(square(6, 6), "#", (uint32_t[]){35}, 1),
                               .sides = &coast,
                               .side_count = 1});
    assert_int_equal(wfc_solver_edit(run->solver, 3, DEEP, 9, NULL), WFC_INVALID);
    assert_solves(run, 0);
    size_t count = 0;
    assert_int_equal(paint(run, 0, SAND, 9, &count), WFC_UNSATISFIABLE);
    assert_int_equal(paint(run, 1, SAND, 9, &count), WFC_UNSATISFIABLE);
    assert_int_equal(paint(run, 35, SAND, 9, &count), WFC_INVALID);
    assert_int_equal(paint(run, 36, SAND, 9, &count), WFC_INVALID);
    assert_int_equal(paint(run, 3, ROCK + 1, 9, &count), WFC_INVALID);
    assert_int_equal(paint(run, 4, ROCK, 9, &count), WFC_OK);
    assert_int_equal(wfc_solver_load(run->solver, run->tiles, NULL), WFC_OK);
}

static void assert_not_loaded(trial *run, const wfc_tile_id *tiles, const char *words) {
    wfc_solver_reset(run->solver, 0);
    const uint64_t first = wave_hash(run);
    wfc_error error;
    assert_int_equal(wfc_solver_load(run->solver, tiles, &error), WFC_INVALID);
    assert_string_equal(strstr(error.message, words) ? words : error.message, words);
    assert_int_equal(wave_hash(run), first);
    assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
    assert_right(run);
}

static void only_a_solution_can_be_loaded(void **state) {
    (void)state;
    const wfc_count_demand some_sand = {"sand", 1, 2, 0};
    trial *run = begin_trial(
        &shores, (wfc_request){.grid = square(3, 1), .counts = &some_sand, .count_count = 1});
    assert_not_loaded(run, (wfc_tile_id[]){2, 1, 3}, "may not touch");
    assert_not_loaded(run, (wfc_tile_id[]){2, 2, 5}, "cell 2");
    assert_not_loaded(run, (wfc_tile_id[]){2, WFC_TILE_UNDECIDED, 2}, "cell 1");
    assert_not_loaded(run, (wfc_tile_id[]){WFC_TILE_REMOVED, 2, 2}, "cell 0");
    assert_not_loaded(run, (wfc_tile_id[]){2, 2, 2}, "constraint");
    assert_int_equal(wfc_solver_load(run->solver, (wfc_tile_id[]){1, 2, 3}, NULL), WFC_OK);
    assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
    assert_int_equal(wfc_solver_tile(run->solver, 2), 3);
}

static void edits_keep_the_whole_grid_constraints(void **state) {
    (void)state;
    const wfc_count_demand count = {"t0", 2, 30, 0};
    const wfc_spacing_demand spacing = {"t3", 3};
    const wfc_link_rules rules[] = {{.closed = true, .connected = true, .coverage = 0.5},
                                    {.connected = true, .acyclic = true},
                                    {.single_loop = true}};
    for (uint32_t i = 0; i < WFC_COUNT_OF(rules) * GRID_KINDS; i++) {
        const wfc_grid_kind kind = (wfc_grid_kind)(i % GRID_KINDS);
        const wfc_link_rules links = rules[i / GRID_KINDS];
        trial *run = begin_trial(
            pipework(kind, links.single_loop ? 2 : 3),
            (wfc_request){grid_of_kind(kind, 6), .links = links, .counts = &count, 1, &spacing, 1});
        assert_solves(run, i);
        wfc_random random = wfc_random_seeded(i);
        size_t changes = 0;
        for (uint32_t k = 0; k < 30; k++) {
            const uint32_t cell = wfc_random_below(&random, run->cells);
            size_t changed = 0;
            paint(run, cell, run->tiles[wfc_random_below(&random, run->cells)], 2, &changed);
            changes += changed;
        }
        assert_true(changes > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_island_changes_no_more_cells_than_it_must),
        cmocka_unit_test(an_edit_stops_at_its_radius),
        cmocka_unit_test(an_edit_is_mirrored_beyond_its_radius),
        cmocka_unit_test(the_cost_of_an_edit_does_not_follow_the_grid),
        cmocka_unit_test(a_forced_change_needs_no_long_proof_that_it_is_least),
        cmocka_unit_test(an_edit_needs_a_solved_grid_and_respects_the_problem),
        cmocka_unit_test(only_a_solution_can_be_loaded),
        cmocka_unit_test(edits_keep_the_whole_grid_constraints),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

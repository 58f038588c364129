/* Mazes, loops and trees of a useful size: that they are found, spread out, and cheap. */
#include "trial.h"

#include <string.h>

static const wfc_link_rules dense_maze = {.closed = true, .connected = true, .coverage = 0.9};
static const wfc_link_rules half_loop = {.single_loop = true, .coverage = 0.5};
static const wfc_link_rules full_loop = {.single_loop = true, .coverage = 1};
static const wfc_link_rules full_tree = {
    .closed = true, .connected = true, .acyclic = true, .coverage = 1};

static trial *solved(const wfc_ruleset *ruleset, wfc_grid grid, wfc_link_rules links) {
    trial *run = begin_trial(ruleset, (wfc_request){grid, .links = links});
    assert_solves(run, 0);
    return run;
}

static wfc_grid cube(uint32_t width, uint32_t height, uint32_t depth) {
    return (wfc_grid){WFC_GRID_CUBE, .size = {width, height, depth}};
}

static void large_networks_are_found(void **state) {
    (void)state;
    solved(&track, square(20, 30), full_loop);
    solved(pipework(WFC_GRID_CUBE, 2), cube(12, 12, 6), half_loop);
    solved(pipework(WFC_GRID_CUBE, 6), cube(16, 16, 16), dense_maze);
    solved(&maze, square(40, 40), full_tree);
}

static void no_loop_runs_through_every_cell_of_three_by_three(void **state) {
    (void)state;
    trial *run = begin_trial(&track, (wfc_request){square(3, 3), .links = full_loop});
    assert_int_equal(wfc_solve(run->solver, 0), WFC_UNSATISFIABLE);
    use_options(run, (wfc_options){.recovery = WFC_RECOVERY_BACKTRACK});
    assert_int_equal(wfc_solve(run->solver, 0), WFC_UNSATISFIABLE);
}

static void a_loop_reaches_every_part_of_the_grid_and_varies(void **state) {
    (void)state;
    trial *run = solved(&track, square(32, 32), half_loop);
    const wfc_tile_id empty = tile_named(run, "empty");
    for (uint64_t seed = 1; seed < 6; seed++) {
        const uint64_t previous = wave_hash(run);
        assert_solves(run, seed);
        assert_int_not_equal(wave_hash(run), previous);
        uint32_t linked[4][4] = {{0}};
        for (uint32_t cell = 0; cell < run->cells; cell++) {
            linked[cell / 32 / 8][cell % 32 / 8] += run->tiles[cell] != empty;
        }
        for (uint32_t block = 0; block < 16; block++) {
            assert_in_range(linked[block / 4][block % 4], 8, 64);
        }
    }
}

static uint64_t work_for_each_cell(const trial *run) {
    return counters_of(run)->work / run->cells;
}

static void assert_cheap(const wfc_ruleset *ruleset, wfc_link_rules links) {
    const uint64_t plain = work_for_each_cell(solved(ruleset, square(64, 64), (wfc_link_rules){0}));
    const uint64_t small = work_for_each_cell(solved(ruleset, square(64, 64), links));
    const uint64_t large = work_for_each_cell(solved(ruleset, square(256, 256), links));
    assert_in_range(small, 1, 10 * plain);
    assert_in_range(large, 1, 2 * small);
}

static void a_network_costs_a_fixed_share_more_at_any_size(void **state) {
    (void)state;
    assert_cheap(&maze, dense_maze);
    assert_cheap(&track, half_loop);
    assert_cheap(&maze, (wfc_link_rules){.closed = true, .connected = true, .acyclic = true});
}

static void counts_and_spacings_cost_about_the_same_for_each_cell_at_any_size(void **state) {
    (void)state;
    const wfc_count_demand count = {"cross", 1, 1, 0};
    const wfc_spacing_demand spacing = {"end", 5};
    wfc_request requests[] = {
        {.counts = &count, 1}, {.spacings = &spacing, 1}, {.counts = &count, 1, &spacing, 1}};
    for (size_t i = 0; i < WFC_COUNT_OF(requests); i++) {
        uint64_t work[2];
        for (uint32_t k = 0; k < WFC_COUNT_OF(work); k++) {
            requests[i].grid = square(32U << 2 * k, 32U << 2 * k);
            trial *run = begin_trial(&maze, requests[i]);
            assert_solves(run, 0);
            work[k] = work_for_each_cell(run);
        }
        assert_in_range(work[1], 1, 2 * work[0]);
    }
}

static void a_forest_needs_two_leaves(void **state) {
    (void)state;
    const wfc_link_rules tree = {.closed = true, .connected = true, .acyclic = true};
    const wfc_count_demand counts[] = {{"end", 0, 1, 0}, {"end", 0, 2, 0}};
    const wfc_spacing_demand spacings[] = {{"end", 7}, {"end", 6}};
    const wfc_grid grid = square(4, 4);
    assert_ends(begin_trial(&maze, (wfc_request){grid, .links = tree, .counts = &counts[0], 1}), 0,
                WFC_UNSATISFIABLE, WFC_CAUSE_PROPAGATION);
    assert_ends(begin_trial(&maze, (wfc_request){grid, .links = tree, .spacings = &spacings[0], 1}),
                0, WFC_UNSATISFIABLE, WFC_CAUSE_SEARCH);
    assert_solves(begin_trial(&maze, (wfc_request){grid, .links = tree, .counts = &counts[1], 1}),
                  0);
    assert_solves(
        begin_trial(&maze, (wfc_request){grid, .links = tree, .spacings = &spacings[1], 1}), 0);
}

static void one_long_path_is_found_at_the_first_attempt(void **state) {
    (void)state;
    const wfc_link_rules path = {
        .closed = true, .connected = true, .acyclic = true, .coverage = 0.5};
    const wfc_count_demand two_ends = {"end", 2, 2, 0};
    wfc_tile tiles[6];
    size_t count = 0;
    for (size_t i = 0; i < WFC_COUNT_OF(tiles); i++) {
        tiles[count] = maze.tiles[i];
        count += strcmp(tiles[count].name, "tee") != 0 && strcmp(tiles[count].name, "cross") != 0;
    }
    wfc_ruleset unbranched = {TILES(tiles)};
    unbranched.tile_count = (uint32_t)count;
    assert_int_equal(count, 4);
    trial *runs[] = {
        begin_trial(&maze, (wfc_request){square(32, 32), .links = path, .counts = &two_ends, 1}),
        begin_trial(&unbranched, (wfc_request){square(32, 32), .links = path}),
    };
    for (size_t i = 0; i < WFC_COUNT_OF(runs); i++) {
        assert_solves(runs[i], 0);
        assert_int_equal(counters_of(runs[i])->restarts, 0);
        assert_in_range(work_for_each_cell(runs[i]), 1, 600);
    }
}

static void assert_found_at_once(trial *run, uint64_t most_for_each_cell) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        assert_solves(run, seed);
        assert_int_equal(counters_of(run)->restarts, 0);
        assert_in_range(work_for_each_cell(run), 1, most_for_each_cell);
    }
}

static void one_road_crosses_an_open_grid(void **state) {
    (void)state;
    const wfc_grid grid = square(64, 64);
    const uint32_t gates[] = {20 * 64, 40 * 64 + 63};
    const wfc_link_rules roads[] = {{.connected = true},
                                    {.connected = true, .acyclic = true, .coverage = 0.5}};
    for (size_t i = 0; i < WFC_COUNT_OF(roads); i++) {
        for (size_t pins = 0; pins <= WFC_COUNT_OF(gates); pins++) {
            const wfc_request request = {grid, .cells = cells_with(grid, "straight 0", gates, pins),
                                         .links = roads[i]};
            assert_found_at_once(begin_trial(&track, request), 40);
            assert_found_at_once(begin_trial(&bridges, request), 40);
        }
    }
}

static void a_road_takes_no_turn_of_weight_zero(void **state) {
    (void)state;
    wfc_tile tiles[3];
    for (size_t i = 0; i < WFC_COUNT_OF(tiles); i++) {
        tiles[i] = track.tiles[i];
        tiles[i].weight = strcmp(tiles[i].name, "corner") != 0;
    }
    const wfc_ruleset ruleset = {TILES(tiles)};
    trial *run = begin_trial(&ruleset, (wfc_request){square(4, 4), .links.connected = true});
    for (uint64_t seed = 0; seed < 10; seed++) {
        assert_solves(run, seed);
        assert_int_equal(count_of(run, tile_named(run, "empty")), 12);
    }
}

static void no_road_has_three_ends(void **state) {
    (void)state;
    const wfc_grid grid = square(12, 12);
    const uint32_t gates[] = {2 * 12, 6 * 12, 9 * 12};
    trial *run =
        begin_trial(&track, (wfc_request){grid, .cells = cells_with(grid, "straight 0", gates, 3),
                                          .links.connected = true});
    assert_ends(run, 0, WFC_UNSATISFIABLE, WFC_CAUSE_PROPAGATION);
}

static void counts_of_none_make_tiles_unbranched(void **state) {
    (void)state;
    const wfc_count_demand no_forks = {"tee|cross", 0, 0, 0};
    assert_found_at_once(begin_trial(&maze, (wfc_request){square(48, 48), .links.connected = true,
                                                          .counts = &no_forks, 1}),
                         600);
}

static void mending_does_without_tiles_of_weight_zero(void **state) {
    (void)state;
    wfc_tile tiles[6];
    for (size_t i = 0; i < WFC_COUNT_OF(tiles); i++) {
        tiles[i] = maze.tiles[i];
    }
    tiles[2].weight = 0;
    const wfc_ruleset ruleset = {TILES(tiles)};
    const trial *run = solved(&ruleset, square(48, 48), dense_maze);
    assert_int_equal(count_of(run, tile_named(run, "cross")), 0);
}

static void counting_refutes_what_no_search_could(void **state) {
    (void)state;
    const wfc_link_rules tour = {.single_loop = true, .coverage = 1};
    const wfc_count_demand counts[] = {{"cross", 100, 144, 0}, {"end", 45, 144, 0}};
    trial *runs[] = {
        begin_trial(&track, (wfc_request){.grid = square(21, 21), .links = tour}),
        begin_trial(&maze, (wfc_request){.grid = square(12, 12), .counts = counts, 2}),
    };
    for (size_t i = 0; i < WFC_COUNT_OF(runs); i++) {
        assert_ends(runs[i], 0, WFC_UNSATISFIABLE, WFC_CAUSE_PROPAGATION);
    }
    /* An odd torus is no chessboard. */
    solved(&track, torus(7, 7), tour);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_networks_are_found),
        cmocka_unit_test(no_loop_runs_through_every_cell_of_three_by_three),
        cmocka_unit_test(a_loop_reaches_every_part_of_the_grid_and_varies),
        cmocka_unit_test(a_network_costs_a_fixed_share_more_at_any_size),
        cmocka_unit_test(counts_and_spacings_cost_about_the_same_for_each_cell_at_any_size),
        cmocka_unit_test(a_forest_needs_two_leaves),
        cmocka_unit_test(one_long_path_is_found_at_the_first_attempt),
        cmocka_unit_test(one_road_crosses_an_open_grid),
        cmocka_unit_test(a_road_takes_no_turn_of_weight_zero),
        cmocka_unit_test(no_road_has_three_ends),
        cmocka_unit_test(counts_of_none_make_tiles_unbranched),
        cmocka_unit_test(mending_does_without_tiles_of_weight_zero),
        cmocka_unit_test(counting_refutes_what_no_search_could),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

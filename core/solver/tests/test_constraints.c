/* Whole-grid constraints, alone and together, as the independent checker and oracle see them. */
#include "trial.h"

#include <wfckit/oracle.h>

#include "support/random.h"

enum {
    RECOVERIES = WFC_RECOVERY_REPAIR + 1,
};

static const wfc_count_demand some_empty = {"t0", 3, 12, 0};
static const wfc_spacing_demand straights_apart = {"t3", 3};

static void each_constraint_holds_with_each_recovery_on_each_grid(void **state) {
    (void)state;
    const wfc_request requests[] = {
        {.links.closed = true},
        {.links.connected = true},
        {.links.acyclic = true},
        {.links.loops = true},
        {.links.single_loop = true},
        {.links.coverage = 0.99},
        {.counts = &some_empty, 1},
        {.spacings = &straights_apart, 1},
        {.links = {.closed = true, .connected = true, .acyclic = true, .coverage = 0.6},
         &some_empty,
         1,
         &straights_apart,
         1},
        {.links = {.single_loop = true, .coverage = 0.5}, .spacings = &straights_apart, 1},
    };
    for (uint32_t i = 0; i < WFC_COUNT_OF(requests) * GRID_KINDS; i++) {
        const wfc_grid_kind kind = (wfc_grid_kind)(i % GRID_KINDS);
        wfc_request request = requests[i / GRID_KINDS];
        request.grid = grid_of_kind(kind, 6);
        request.grid.periodic[0] = i % 3 == 0 && kind != WFC_GRID_GRAPH;
        request.cells = cells_with(request.grid, "#", (uint32_t[]){0, 14}, 2);
        trial *run = begin_trial(pipework(kind, 3), request);
        for (uint32_t way = 0; way <= RECOVERIES; way++) {
            use_options(run, (wfc_options){.variant = (wfc_variant)(way / RECOVERIES),
                                           .order = (wfc_order)((i + way) % 3),
                                           .recovery = (wfc_recovery)(way % RECOVERIES)});
            assert_solves(run, way);
        }
    }
}

static void a_single_loop_may_cross_itself_on_bridges(void **state) {
    (void)state;
    const wfc_count_demand crossings = {"bridge", 6, UINT32_MAX, 0};
    trial *run = begin_trial(&bridges, (wfc_request){square(12, 12), .links.single_loop = true,
                                                     .counts = &crossings, 1});
    for (uint64_t seed = 0; seed < 10; seed++) {
        assert_solves(run, seed);
    }
}

static void turned_tiles_count_as_their_tile(void **state) {
    (void)state;
    const wfc_count_demand corners = {"corner", 4, 4, 0};
    trial *run = begin_trial(
        &track, (wfc_request){square(9, 9), .links.loops = true, .counts = &corners, 1});
    assert_solves(run, 0);
    const char *const names[] = {"corner 0", "corner 1", "corner 2", "corner 3"};
    for (size_t i = 0; i < WFC_COUNT_OF(names); i++) {
        assert_int_equal(count_of(run, tile_named(run, names[i])), 1);
    }
}

static void coverage_rounds_up_but_forgives_rounding_error(void **state) {
    (void)state;
    const wfc_count_demand empties = {"empty", 93, 100, 0};
    wfc_request request = {square(10, 10), .links.coverage = 0.07, .counts = &empties, 1};
    assert_true(request.links.coverage * 100 > 7);
    trial *run = begin_trial(&maze, request);
    assert_solves(run, 0);
    assert_int_equal(count_of(run, tile_named(run, "empty")), 93);
}

static const wfc_failure *refute(const wfc_ruleset *ruleset, wfc_request request,
                                 wfc_constraint constraint) {
    trial *run = begin_trial(ruleset, request);
    assert_ends(run, 0, WFC_UNSATISFIABLE, WFC_CAUSE_PROPAGATION);
    assert_int_equal(wfc_solver_failure(run->solver)->constraint, constraint);
    return wfc_solver_failure(run->solver);
}

static const wfc_raster *row_with(const char *name, uint32_t first, uint32_t second) {
    return cells_with(square(5, 1), name, (uint32_t[]){first, second}, 2);
}

static void a_failure_names_the_constraint_that_broke(void **state) {
    (void)state;
    const wfc_grid row = square(5, 1);
    const wfc_raster *leak = row_with("straight 0", 4, 4);
    const wfc_failure *failure = refute(
        &maze, (wfc_request){row, .cells = leak, .links.closed = true}, WFC_CONSTRAINT_CLOSED);
    assert_int_equal(failure->cell, 4);
    assert_int_equal(failure->face, WFC_FACE_POS_X);
    refute(&maze, (wfc_request){row, .cells = leak, .links.loops = true}, WFC_CONSTRAINT_LOOPS);
    refute(&maze,
           (wfc_request){row, .cells = row_with("straight 1", 0, 4), .links.connected = true},
           WFC_CONSTRAINT_CONNECTED);
    refute(&loose, (wfc_request){row, .links.connected = true}, WFC_CONSTRAINT_CONNECTED);
    refute(&maze,
           (wfc_request){torus(1, 1), .cells = cells_with(torus(1, 1), "cross", (uint32_t[]){0}, 1),
                         .links.acyclic = true},
           WFC_CONSTRAINT_ACYCLIC);
    refute(&maze, (wfc_request){row, .cells = row_with("empty", 0, 1), .links.coverage = 0.7},
           WFC_CONSTRAINT_COVERAGE);

    const wfc_raster *pair = row_with("a", 1, 3);
    const wfc_count_demand counts[] = {{"b", 1, 2, 0}, {"a", 0, 1, 0}};
    failure = refute(&loose, (wfc_request){row, .cells = pair, .counts = counts, 2},
                     WFC_CONSTRAINT_COUNT);
    assert_int_equal(failure->rule, 1);
    const wfc_spacing_demand spacings[] = {{"a", 2}, {"a", 3}};
    failure = refute(&loose, (wfc_request){row, .cells = pair, .spacings = spacings, 2},
                     WFC_CONSTRAINT_SPACING);
    assert_int_equal(failure->rule, 1);
    assert_true(failure->cell == 1 || failure->cell == 3);
}

static void spacing_steps_across_wrapped_edges_but_not_through_holes(void **state) {
    (void)state;
    const wfc_spacing_demand apart = {"a", 4};
    const wfc_count_demand two = {"a", 2, 2, 0};
    wfc_request request = {square(5, 1), .counts = &two, 1, &apart, 1};
    assert_solves(begin_trial(&loose, request), 0);
    request.grid.periodic[0] = true;
    assert_int_equal(wfc_solve(begin_trial(&loose, request)->solver, 0), WFC_UNSATISFIABLE);
    request.cells = row_with("#", 1, 3);
    assert_solves(begin_trial(&loose, request), 0);
}

static wfc_request random_request(wfc_grid_kind kind, wfc_random *random) {
    const uint64_t bits = wfc_random_bits(random);
    wfc_request request = {
        .grid = {kind,
                 {1 + wfc_random_below(random, 3), 2, kind == WFC_GRID_CUBE ? 2 : 1},
                 .periodic = {bits >> 2 & 1, (bits >> 3 & 3) == 0}},
        .links = {bits >> 5 & 1, bits >> 6 & 1, (bits >> 7 & 3) == 0, (bits >> 9 & 7) == 0,
                  (bits >> 12 & 3) == 0, (double)(bits >> 14 & 3) / 3},
    };
    if (kind == WFC_GRID_GRAPH) {
        request.grid = grid_of_kind(kind, 2);
    }
    const uint32_t cell = wfc_random_below(random, wfc_grid_cell_count(&request.grid));
    const char *const marks[] = {"", "#", "t0", "t3|t5"};
    request.cells = cells_with(request.grid, marks[bits >> 16 & 3], &cell, 1);
    static const wfc_count_demand counts[] = {{"t0", 1, 2, 0}, {"t3|t12", 2, 9, 0}};
    static const wfc_spacing_demand spacings[] = {{"t0|t5", 2}, {"t3|t6|t10", 3}};
    request.counts = &counts[bits >> 18 & 1];
    request.count_count = (bits >> 19 & 3) == 0;
    request.spacings = &spacings[bits >> 21 & 1];
    request.spacing_count = (bits >> 22 & 3) == 0;
    return request;
}

/* Any recovery may give up, and the complete ones must seldom do so. None may be wrong. */
static void small_problems_end_as_the_oracle_says(void **state) {
    (void)state;
    wfc_random random = wfc_random_seeded(1);
    uint32_t seen[WFC_GAVE_UP + 1] = {0};
    for (uint32_t i = 0; i < 200; i++) {
        const wfc_grid_kind kind = (wfc_grid_kind)(i % GRID_KINDS);
        trial *run = begin_trial(pipework(kind, 2), random_request(kind, &random));
        wfc_raster output;
        const wfc_status truth = wfc_oracle_solve(
            run->checker, &run->request, WFC_ORACLE_DEFAULT_BUDGET, run->values, &output, NULL);
        assert_true(truth == WFC_OK || truth == WFC_UNSATISFIABLE);
        for (uint32_t recovery = 0; recovery < RECOVERIES; recovery++) {
            const bool complete =
                recovery == WFC_RECOVERY_AUTO || recovery == WFC_RECOVERY_BACKTRACK;
            use_options(run, (wfc_options){.recovery = (wfc_recovery)recovery,
                                           .budget = complete ? 500000 : 10000});
            const wfc_status status = wfc_solve(run->solver, i);
            assert_int_equal(status == WFC_GAVE_UP ? truth : status, truth);
            seen[status] += complete;
            if (status == WFC_OK) {
                assert_right(run);
            }
        }
    }
    assert_true(seen[WFC_OK] > 100 && seen[WFC_UNSATISFIABLE] > 100);
    assert_in_range(seen[WFC_GAVE_UP], 0, 10);
}

/* Half of the maze's 16 tiles are alike on two opposite faces. */
static void a_cell_that_wraps_onto_itself_starts_with_the_tiles_that_fit_themselves(void **state) {
    (void)state;
    const wfc_grid grids[] = {torus(2, 2), torus(1, 3), torus(3, 1), torus(1, 1)};
    const uint32_t left[] = {16, 8, 8, 4};
    for (size_t i = 0; i < WFC_COUNT_OF(grids); i++) {
        trial *run = begin_trial(&maze, (wfc_request){.grid = grids[i]});
        wfc_tile_id tiles[16];
        assert_int_equal(wfc_solver_options(run->solver, run->cells - 1, tiles), left[i]);
        assert_solves(run, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_constraint_holds_with_each_recovery_on_each_grid),
        cmocka_unit_test(a_single_loop_may_cross_itself_on_bridges),
        cmocka_unit_test(turned_tiles_count_as_their_tile),
        cmocka_unit_test(coverage_rounds_up_but_forgives_rounding_error),
        cmocka_unit_test(a_failure_names_the_constraint_that_broke),
        cmocka_unit_test(spacing_steps_across_wrapped_edges_but_not_through_holes),
        cmocka_unit_test(small_problems_end_as_the_oracle_says),
        cmocka_unit_test(a_cell_that_wraps_onto_itself_starts_with_the_tiles_that_fit_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

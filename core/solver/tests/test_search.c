/* The search as a whole: its proofs, its steps, and what outlasts an attempt. */
#include "trial.h"

#include "solver/testing.h"
#include "support/tuning.h"

enum {
    MOST_STEP_WORK = 4 * WFC_STEP_WORK,
};

static const wfc_link_rules dungeon = {.closed = true, .connected = true};

static void learning_proves_that_so_many_cannot_keep_their_distance(void **state) {
    (void)state;
    const wfc_count_demand count = {"cross", 10, 36, 0};
    const wfc_spacing_demand spacing = {"cross", 3};
    trial *run = begin_trial(
        &maze, (wfc_request){square(6, 6), .counts = &count, 1, .spacings = &spacing, 1});
    use_options(run, (wfc_options){.budget = 20000000});
    assert_ends(run, 0, WFC_UNSATISFIABLE, WFC_CAUSE_SEARCH);
}

static void a_hub_costs_its_degree_only_when_it_changes(void **state) {
    (void)state;
    enum {
        NODES = 5000
    };
    wfc_edge *edges = wfc_pool_array(scene_pool(), NODES - 1, sizeof *edges);
    for (uint32_t i = 1; i < NODES; i++) {
        edges[i - 1] = (wfc_edge){0, i, WFC_FACE_POS_X};
    }
    const wfc_grid star = {WFC_GRID_GRAPH, {NODES, 1, 1}, .edges = edges, NODES - 1};
    static wfc_ruleset provinces;
    provinces = *colouring(4);
    provinces.grid = WFC_GRID_GRAPH;
    trial *run = begin_trial(&provinces, (wfc_request){.grid = star});
    assert_solves(run, 0);
    assert_in_range(counters_of(run)->work, NODES, 10 * NODES);
}

/* The most work in any one step, from now to the end. */
static uint64_t step_to_end(trial *run) {
    uint64_t most = 0;
    wfc_status status = WFC_RUNNING;
    while (status == WFC_RUNNING) {
        const uint64_t before = counters_of(run)->work;
        status = wfc_solver_step(run->solver);
        most = counters_of(run)->work - before > most ? counters_of(run)->work - before : most;
    }
    assert_int_equal(status, WFC_OK);
    assert_right(run);
    return most;
}

static void steps_stay_short_in_every_phase(void **state) {
    (void)state;
    trial *run = begin_trial(&maze, (wfc_request){square(128, 128), .links = dungeon});
    for (uint32_t skipped = 0; skipped < 2; skipped++) {
        wfc_solver_reset(run->solver, 1);
        wfc_testing_skip_attempts(run->solver, skipped);
        assert_in_range(step_to_end(run), 1, MOST_STEP_WORK);
    }
    const wfc_tile_id empty = tile_named(run, "empty");
    assert_int_equal(wfc_solver_load(run->solver, run->tiles, NULL), WFC_OK);
    for (uint32_t cell = 1010; cell < run->cells; cell += 990) {
        if (wfc_solver_begin_edit(run->solver, cell, empty, 16) == WFC_RUNNING) {
            assert_in_range(step_to_end(run), 1, MOST_STEP_WORK);
            assert_true(wfc_solver_changed(run->solver).count > 0);
        }
        assert_int_equal(wfc_solver_tile(run->solver, cell), empty);
    }
}

static void an_edit_that_runs_out_of_budget_says_so(void **state) {
    (void)state;
    trial *run = begin_trial(&shores, (wfc_request){.grid = square(16, 16)});
    const wfc_tile_id sea[16 * 16] = {0};
    use_options(run, (wfc_options){.budget = 1});
    assert_int_equal(wfc_solver_load(run->solver, sea, NULL), WFC_OK);
    assert_int_equal(wfc_solver_edit(run->solver, 8 * 16 + 8, 4, 8, NULL), WFC_GAVE_UP);
    assert_int_equal(wfc_solver_failure(run->solver)->cause, WFC_CAUSE_BUDGET);
    use_options(run, wfc_default_options());
    assert_int_equal(wfc_solver_load(run->solver, sea, NULL), WFC_OK);
    assert_int_equal(wfc_solver_edit(run->solver, 8 * 16 + 8, 4, 2, NULL), WFC_GAVE_UP);
    assert_int_equal(wfc_solver_failure(run->solver)->cause, WFC_CAUSE_RADIUS);
}

static void a_placed_tile_outlasts_every_recovery(void **state) {
    (void)state;
    trial *run = begin_trial(awkward(WFC_GRID_SQUARE), (wfc_request){.grid = square(10, 10)});
    for (wfc_recovery recovery = WFC_RECOVERY_AUTO; recovery <= WFC_RECOVERY_REPAIR; recovery++) {
        use_options(run, (wfc_options){.recovery = recovery});
        uint64_t contradictions = 0;
        for (uint64_t seed = 0; seed < 20; seed++) {
            wfc_solver_reset(run->solver, seed);
            assert_int_equal(wfc_solver_place(run->solver, 55, 0), WFC_OK);
            step_to_end(run);
            assert_int_equal(run->tiles[55], 0);
            contradictions += counters_of(run)->contradictions;
        }
        assert_true(contradictions > 0);
    }
}

static void solve_with_a_snapshot_at_each_step(trial *run) {
    for (uint32_t step = 0; wfc_solver_step(run->solver) == WFC_RUNNING; step++) {
        wfc_snapshot snapshot = 0;
        assert_int_equal(wfc_solver_snapshot(run->solver, &snapshot), WFC_OK);
        assert_int_equal(wfc_solver_release(run->solver, snapshot), WFC_OK);
        assert_in_range(step, 0, 4 * run->cells);
    }
    assert_right(run);
}

static void snapshots_between_steps_cost_neither_the_end_nor_the_mix(void **state) {
    (void)state;
    solve_with_a_snapshot_at_each_step(
        begin_trial(&maze, (wfc_request){square(48, 48), .links = dungeon}));
    trial *run = begin_trial(&maze, (wfc_request){.grid = square(48, 48)});
    wfc_testing_skip_attempts(run->solver, 1);
    solve_with_a_snapshot_at_each_step(run);
    assert_true((wfc_solver_phases(run->solver) >> WFC_PHASE_BACKGROUND & 1U) != 0);
    assert_in_range(count_of(run, tile_named(run, "empty")), 0, run->cells / 4);
}

static void a_tile_that_is_placed_where_it_stands_stays(void **state) {
    (void)state;
    trial *run = begin_trial(awkward(WFC_GRID_SQUARE), (wfc_request){.grid = square(10, 10)});
    for (uint64_t seed = 0; seed < 20; seed++) {
        wfc_tile_id before[10 * 10];
        wfc_solver_reset(run->solver, seed);
        while (counters_of(run)->contradictions == 0 &&
               wfc_solver_step(run->solver) == WFC_RUNNING) {
        }
        const uint64_t steps = counters_of(run)->decisions;
        wfc_solver_reset(run->solver, seed);
        for (uint64_t step = 2; step < steps; step++) {
            wfc_solver_step(run->solver);
        }
        wfc_solver_tiles(run->solver, before);
        const uint32_t cell = (uint32_t)seed * 5;
        if (before[cell] != WFC_TILE_UNDECIDED) {
            assert_int_equal(wfc_solver_place(run->solver, cell, before[cell]), WFC_OK);
            step_to_end(run);
            assert_int_equal(run->tiles[cell], before[cell]);
        }
    }
}

static void the_phases_are_those_that_were_used(void **state) {
    (void)state;
    trial *run = begin_trial(&maze, (wfc_request){.grid = square(12, 12)});
    assert_solves(run, 0);
    assert_int_equal(wfc_solver_phases(run->solver), 1U << WFC_PHASE_FIRST_PASS);
    use_options(run, (wfc_options){.recovery = WFC_RECOVERY_BACKTRACK, .match_weights = true});
    assert_solves(run, 0);
    assert_int_equal(wfc_solver_phases(run->solver),
                     1U << WFC_PHASE_COMPLETE | 1U << WFC_PHASE_MIX);
    assert_string_equal(wfc_phase_name(WFC_PHASE_MIX), "mix");
    assert_null(wfc_phase_name(WFC_PHASES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(learning_proves_that_so_many_cannot_keep_their_distance),
        cmocka_unit_test(a_hub_costs_its_degree_only_when_it_changes),
        cmocka_unit_test(steps_stay_short_in_every_phase),
        cmocka_unit_test(an_edit_that_runs_out_of_budget_says_so),
        cmocka_unit_test(a_placed_tile_outlasts_every_recovery),
        cmocka_unit_test(snapshots_between_steps_cost_neither_the_end_nor_the_mix),
        cmocka_unit_test(a_tile_that_is_placed_where_it_stands_stays),
        cmocka_unit_test(the_phases_are_those_that_were_used),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

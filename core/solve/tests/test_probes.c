/* Probes ignore the weights to find a solution, but the solution does not. */
#include "trial.h"

#include "solve/state.h"

enum {
    STALLS = 24,
};

static void assert_probe_solves(trial *run, uint64_t seed) {
    wfc_solver_reset(run->solver, seed);
    wfc_skip_attempts(run->solver, STALLS);
    assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
    assert_true(run->solver->attempt.whim.reckless);
    assert_right(run);
}

static void tiles_come_as_often_as_their_weights_say(void **state) {
    (void)state;
    trial *run = begin_trial(&loose, (wfc_request){.grid = square(40, 40)});
    for (uint64_t seed = 0; seed < 3; seed++) {
        assert_probe_solves(run, seed);
        assert_in_range(count_of(run, tile_named(run, "a")), 150, 250);
        assert_in_range(count_of(run, tile_named(run, "c")), 920, 1080);
        assert_int_equal(count_of(run, tile_named(run, "d")), 0);
    }
}

static void no_more_tiles_of_weight_zero_stay_than_are_needed(void **state) {
    (void)state;
    const wfc_count_demand some = {"d", 3, UINT32_MAX};
    trial *run = begin_trial(&loose, (wfc_request){square(6, 6), .counts = &some, 1});
    for (uint64_t seed = 0; seed < 20; seed++) {
        assert_probe_solves(run, seed);
        assert_int_equal(count_of(run, tile_named(run, "d")), 3);
    }
}

static void early_probes_do_without_tiles_of_weight_zero(void **state) {
    (void)state;
    trial *run = begin_trial(&loose, (wfc_request){.grid = square(4, 4)});
    for (uint64_t seed = 0; seed < 20; seed++) {
        wfc_solver_reset(run->solver, seed);
        wfc_skip_attempts(run->solver, STALLS / 2);
        assert_true(wfc_is_probing(run->solver));
        while (run->solver->wave.undecided > 0) {
            assert_int_equal(wfc_solver_step(run->solver), WFC_RUNNING);
        }
        assert_right(run);
        assert_int_equal(count_of(run, tile_named(run, "d")), 0);
    }
}

static void drawing_again_keeps_to_the_budget(void **state) {
    (void)state;
    trial *run = begin_trial(&loose, (wfc_request){.grid = square(40, 40)});
    use_options(run, (wfc_options){.budget = 20000});
    wfc_solver_reset(run->solver, 0);
    wfc_skip_attempts(run->solver, STALLS);
    assert_int_equal(wfc_solver_run(run->solver), WFC_GAVE_UP);
    assert_in_range(counters_of(run)->decisions, run->cells, 2 * run->cells);
    assert_in_range(counters_of(run)->work, 20000, 25000);
}

static void a_restore_to_before_a_probe_draws_by_weight(void **state) {
    (void)state;
    trial *run = begin_trial(&loose, (wfc_request){.grid = square(4, 4)});
    const wfc_tile_id weightless = tile_named(run, "d");
    wfc_snapshot start = 0;
    assert_int_equal(wfc_solver_snapshot(run->solver, &start), WFC_OK);
    wfc_skip_attempts(run->solver, STALLS);
    assert_int_equal(wfc_solver_restore(run->solver, start), WFC_OK);
    assert_int_equal(wfc_solver_place(run->solver, 0, weightless), WFC_OK);
    assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
    assert_right(run);
    assert_int_equal(run->tiles[0], weightless);
    assert_int_equal(count_of(run, weightless), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_come_as_often_as_their_weights_say),
        cmocka_unit_test(no_more_tiles_of_weight_zero_stay_than_are_needed),
        cmocka_unit_test(early_probes_do_without_tiles_of_weight_zero),
        cmocka_unit_test(drawing_again_keeps_to_the_budget),
        cmocka_unit_test(a_restore_to_before_a_probe_draws_by_weight),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

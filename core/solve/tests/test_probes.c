/* Probes ignore the weights to find a solution, but the solution does not. */
#include "trial.h"

#include "solve/state.h"

enum {
    STALLS = 20,
};

static void assert_probe_solves(trial *run, uint64_t seed) {
    wfc_solver_reset(run->solver, seed);
    wfc_skip_attempts(run->solver, STALLS);
    assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
    assert_int_not_equal(run->solver->attempt.whim, WFC_NO_WHIM);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_come_as_often_as_their_weights_say),
        cmocka_unit_test(no_more_tiles_of_weight_zero_stay_than_are_needed),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

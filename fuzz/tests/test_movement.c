/* The properties of movement, over a fixed run of seeds. */
#include "cli/tests/shell.h"

#include "movement/movement.h"

enum {
    SEEDS = 1000,
};

static void laps_are_continuous_and_walks_agree_with_a_search(void **state) {
    (void)state;
    wfc_movement_tally tally = {0};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        wfc_choices choices = wfc_choices_seeded(seed);
        wfc_error fault;
        if (!wfc_try_movement(&choices, &tally, &fault)) {
            fail_msg("seed %u: %s", seed, fault.message);
        }
    }
    assert_true(tally.laps > SEEDS / 4);
    for (wfc_walk_ending ending = 0; ending <= WFC_WALK_BLOCKED; ending++) {
        assert_true(tally.endings[ending] > SEEDS / 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(laps_are_continuous_and_walks_agree_with_a_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

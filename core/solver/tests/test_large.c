/* Rules that wall in holes or will not close a seam still finish, in work that follows the grid. */
#include "trial.h"

#include <string.h>

enum {
    SIDE = 136, /* just over one patch */
};

/* The blank tile of the maze with one other, so that lines cannot end. */
static trial *blank_and(const char *name, wfc_grid grid) {
    static wfc_tile tiles[2];
    static wfc_ruleset ruleset;
    for (size_t i = 0; i < maze.tile_count; i++) {
        if (strcmp(maze.tiles[i].name, "empty") == 0) {
            tiles[0] = maze.tiles[i];
        } else if (strcmp(maze.tiles[i].name, name) == 0) {
            tiles[1] = maze.tiles[i];
        }
    }
    assert_string_equal(tiles[1].name, name);
    ruleset = (wfc_ruleset){TILES(tiles)};
    return begin_trial(&ruleset, (wfc_request){.grid = grid});
}

static void holes_that_cannot_be_filled_cost_little(void **state) {
    (void)state;
    trial *run = blank_and("tee", square(2 * SIDE, 2 * SIDE));
    uint64_t contradictions = 0;
    for (uint64_t seed = 0; seed < 3; seed++) {
        assert_solves(run, seed);
        assert_in_range(counters_of(run)->work, 1, 12 * run->cells);
        contradictions += counters_of(run)->contradictions;
    }
    assert_true(contradictions > 0);
}

static void a_long_seam_closes_and_the_picture_is_not_blank(void **state) {
    (void)state;
    trial *run = blank_and("corner", torus(200, 200));
    /* Some seeds need no more than a first pass. */
    for (uint64_t seed = 0; (wfc_solver_phases(run->solver) >> WFC_PHASE_BACKGROUND & 1U) == 0;
         seed++) {
        assert_in_range(seed, 0, 40);
        assert_solves(run, seed);
        assert_in_range(counters_of(run)->work, 1, 200 * run->cells);
        assert_in_range(count_of(run, tile_named(run, "empty")), 1, run->cells * 3 / 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holes_that_cannot_be_filled_cost_little),
        cmocka_unit_test(a_long_seam_closes_and_the_picture_is_not_blank),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

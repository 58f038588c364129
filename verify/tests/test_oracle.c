#define _POSIX_C_SOURCE 200809L

#include "fixtures.h"
#include "support/random.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wfckit/oracle.h>

enum {
    MOST_CELLS = 64,
    HANDLED = 42, /* an exit status */
};

static bool passes(const wfc_checker *checker, const wfc_request *request,
                   const wfc_raster *output) {
    wfc_verdict *verdict = NULL;
    assert_int_equal(wfc_check_output(checker, request, output, 0, &verdict, NULL), WFC_OK);
    const bool right = verdict->violation_count == 0;
    wfc_verdict_destroy(verdict);
    return right;
}

static wfc_status ask(const wfc_ruleset *ruleset, wfc_request request, uint32_t width,
                      uint32_t height, uint64_t budget) {
    wfc_checker *checker = NULL;
    uint32_t values[MOST_CELLS];
    wfc_raster output;
    memcpy(request.grid.size, (uint32_t[]){width, height, 1}, sizeof request.grid.size);
    assert_int_equal(wfc_checker_create(ruleset, NULL, &checker, NULL), WFC_OK);
    const wfc_status status = wfc_oracle_solve(checker, &request, budget, values, &output, NULL);
    assert_true(status != WFC_OK || passes(checker, &request, &output));
    wfc_checker_destroy(checker);
    return status;
}

static wfc_status decide(const wfc_ruleset *ruleset, wfc_request request, uint32_t width,
                         uint32_t height) {
    return ask(ruleset, request, width, height, WFC_ORACLE_DEFAULT_BUDGET);
}

static void a_loop_through_every_cell_needs_an_even_number(void **state) {
    (void)state;
    wfc_ruleset track = pipes;
    track.tile_count = 7;
    const wfc_request request = LINKS(.single_loop = true, .coverage = 1);
    assert_int_equal(decide(&track, request, 6, 6), WFC_OK);
    assert_int_equal(decide(&track, request, 3, 3), WFC_UNSATISFIABLE);
    assert_int_equal(decide(&track, request, 5, 5), WFC_UNSATISFIABLE);
    assert_int_equal(ask(&track, request, 7, 7, 2), WFC_GAVE_UP);
}

static void a_wall_cannot_be_crossed(void **state) {
    (void)state;
    const wfc_request request = {.cells = grid_of("s_#__/__#__/__#_n"), .links.connected = true};
    assert_int_equal(decide(&pipes, request, 5, 3), WFC_UNSATISFIABLE);
}

static void a_checkerboard_wraps_only_at_even_sizes(void **state) {
    (void)state;
    const wfc_sample sample = {*grid_of("ab/ba"), .pattern = 2, .symmetry = 8, .wrap = true};
    assert_int_equal(decide(&(wfc_ruleset){.sample = &sample}, WRAPPED, 6, 6), WFC_OK);
    assert_int_equal(decide(&(wfc_ruleset){.sample = &sample}, WRAPPED, 5, 6), WFC_UNSATISFIABLE);
}

static void the_ground_is_encoded_with_its_hidden_rows(void **state) {
    (void)state;
    const wfc_sample sample = {*grid_of("t/s/s/g/s/h/g"), .pattern = 3, .symmetry = 1, .wrap = true,
                               .ground = -1};
    const wfc_ruleset rules = {.sample = &sample};
    assert_int_equal(decide(&rules, PLAIN, 3, 3), WFC_OK);
    assert_int_equal(decide(&rules, (wfc_request){.cells = grid_of("___/s__/___")}, 3, 3),
                     WFC_UNSATISFIABLE);
}

static bool some_filling_passes(const wfc_ruleset *ruleset, const wfc_request *request) {
    const char *const names[] = {ruleset->tiles[0].name, ruleset->tiles[1].name,
                                 ruleset->tiles[2].name};
    const uint32_t cells = request->grid.size[0] * request->grid.size[1];
    uint32_t values[MOST_CELLS] = {0};
    const wfc_raster output = {
        {request->grid.size[0], request->grid.size[1], 1}, values, names, 3, NULL, NULL};
    wfc_checker *checker = NULL;
    assert_int_equal(wfc_checker_create(ruleset, NULL, &checker, NULL), WFC_OK);
    bool found = false;
    while (!found && values[cells] == 0) {
        found = passes(checker, request, &output);
        for (uint32_t cell = 0; ++values[cell] == 3; cell++) {
            values[cell] = 0;
        }
    }
    wfc_checker_destroy(checker);
    return found;
}

static void it_agrees_with_trying_every_filling(void **state) {
    (void)state;
    wfc_random random = wfc_random_seeded(1);
    uint32_t answers[2] = {0};
    for (uint32_t round = 0; round < 300; round++) {
        wfc_tile tiles[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
        for (uint32_t i = 0; i < 4 * WFC_COUNT_OF(tiles); i++) {
            const uint32_t link = wfc_random_below(&random, 4);
            tiles[i / 4].body.links[link / 2] |= (uint8_t)(link < 3 ? 1U << i % 4 : 0);
        }
        const uint64_t bits = wfc_random_bits(&random);
        const wfc_count_demand count = {"a", bits >> 8 & 1, 1 + (bits >> 9 & 3), 0};
        const wfc_spacing_demand spacing = {"b", 2 + (bits >> 11 & 1)};
        const wfc_request request = {.grid = {.size = {1 + wfc_random_below(&random, 3), 2, 1},
                                              .periodic = {bits >> 12 & 1, bits >> 13 & 1}},
                                     .links = {.closed = (bits & 3) == 0,
                                               .connected = bits >> 2 & 1,
                                               .acyclic = bits >> 3 & 1,
                                               .loops = (bits >> 4 & 15) == 0,
                                               .coverage = bits >> 14 & 1 ? 0.8 : 0},
                                     .counts = &count,
                                     .count_count = bits >> 15 & 1,
                                     .spacings = &spacing,
                                     .spacing_count = bits >> 16 & 1};
        const wfc_ruleset rules = {RULES(tiles)};
        const bool solvable = some_filling_passes(&rules, &request);
        assert_int_equal(decide(&rules, request, request.grid.size[0], 2),
                         solvable ? WFC_OK : WFC_UNSATISFIABLE);
        answers[solvable]++;
    }
    assert_in_range(answers[true], 60, 240);
}

static void it_agrees_with_trying_every_filling_on_level_demands(void **state) {
    (void)state;
    static const char *const selectors[] = {"a", "b", "c", "a|b"};
    wfc_random random = wfc_random_seeded(2);
    uint32_t answers[WFC_LEVEL_KINDS][2] = {0};
    for (uint32_t round = 0; round < 50 * WFC_LEVEL_KINDS; round++) {
        const bool join = round % WFC_LEVEL_KINDS == WFC_LEVEL_JOIN;
        const uint64_t bits = wfc_random_bits(&random);
        wfc_tile tiles[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
        for (uint32_t i = 0; (join || (bits & 1)) && i < WFC_COUNT_OF(tiles); i++) {
            tiles[i].body.links[0] = (uint8_t)(bits >> (32 + 4 * i) & 15) |
                                     (join ? 0 : EAST | WEST) | (i == 0 ? EAST : 0);
        }
        const wfc_level_demand levels[] = {
            {.kind = (wfc_level_kind)(round % WFC_LEVEL_KINDS),
             .tiles = {selectors[bits >> 1 & 3], selectors[bits >> 3 & 3],
                       selectors[bits >> 5 & 3]},
             .min = bits >> 7 & 1,
             .max = 1 + (bits >> 8 & 1),
             .axes = 1 + (uint32_t)(bits >> 9 & 3) % 3},
            {.kind = WFC_LEVEL_REGION, .tiles = {"a|b|c"}}};
        const uint32_t share = 1 + (uint32_t)(bits >> 11 & 3);
        const wfc_count_demand count = {"a", share, share, 6};
        const wfc_request request = {.grid = {.size = {3, 2, 1}, .periodic = {bits >> 13 & 1}},
                                     .cells = grid_of(bits >> 14 & 1 ? "ab_/_ba" : "___/___"),
                                     .counts = &count,
                                     .count_count = 1,
                                     .levels = levels,
                                     .level_count = 2};
        const wfc_ruleset rules = {RULES(tiles)};
        const bool solvable = some_filling_passes(&rules, &request);
        assert_int_equal(decide(&rules, request, 3, 2), solvable ? WFC_OK : WFC_UNSATISFIABLE);
        answers[levels[0].kind][solvable]++;
    }
    for (uint32_t kind = 0; kind < WFC_LEVEL_KINDS; kind++) {
        assert_true(answers[kind][false] > 0 && answers[kind][true] > 0);
    }
}

static void exit_as_handled(void) {
    _Exit(HANDLED);
}

/* The checkers' own tables fit under this cap, and the formula does not. */
static int exhaust_memory(void) {
    static uint32_t values[150 * 150];
    wfc_checker *checker = NULL;
    wfc_raster output;
    wfc_oracle_on_no_memory(exit_as_handled);
    setrlimit(RLIMIT_DATA, &(struct rlimit){20 << 20, 20 << 20});
    wfc_checker_create(&pipes, NULL, &checker, NULL);
    return (int)wfc_oracle_solve(checker, &(wfc_request){.grid.size = {150, 150, 1}}, 1, values,
                                 &output, NULL);
}

/* In a new run of this program, since Valgrind and the sanitizers cannot work under the cap. */
static void the_handler_is_called_when_cadical_runs_out_of_memory(void **state) {
#ifdef WFC_INSTRUMENTED
    skip();
#endif
    const pid_t child = fork();
    if (child == 0) {
        execl(*state, *state, "exhaust", NULL);
        _Exit(1);
    }
    int ending = 0;
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_int_equal(WEXITSTATUS(ending), HANDLED);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return exhaust_memory();
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_through_every_cell_needs_an_even_number),
        cmocka_unit_test(a_wall_cannot_be_crossed),
        cmocka_unit_test(a_checkerboard_wraps_only_at_even_sizes),
        cmocka_unit_test(the_ground_is_encoded_with_its_hidden_rows),
        cmocka_unit_test(it_agrees_with_trying_every_filling),
        cmocka_unit_test(it_agrees_with_trying_every_filling_on_level_demands),
        cmocka_unit_test_prestate(the_handler_is_called_when_cadical_runs_out_of_memory, argv[0]),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

/* The checks of level demands and of shares, each against its near misses. */
#include "fixtures.h"

#define LEVEL(...) ((wfc_request){.levels = &(wfc_level_demand){__VA_ARGS__}, .level_count = 1})

static const wfc_tile marks[] = {{.name = "."}, {.name = "x"}};
static const wfc_ruleset plain = {RULES(marks)};

static void a_region_is_joined_by_faces(void **state) {
    (void)state;
    wfc_request request = LEVEL(.kind = WFC_LEVEL_REGION, .tiles = {"x"});
    assert_passes(verdict_on(&plain, request, "xx./.xx"));
    assert_string_equal(first_message(verdict_on(&plain, request, "x../.xx")),
                        "(0, 0): 1 cell of \"x\" is cut off from the 2 at (1, 1)");
    assert_fails(verdict_on(&plain, request, ".../..."), WFC_CHECK_REGION, 1);
    assert_fails(verdict_on(&plain, request, "x.x/.x."), WFC_CHECK_REGION, 2);
    request.grid.periodic[0] = true;
    assert_passes(verdict_on(&plain, request, "x.x/..."));
}

static void a_run_goes_on_across_a_wrapped_edge_and_stops_at_a_hole(void **state) {
    (void)state;
    wfc_request request = LEVEL(.kind = WFC_LEVEL_MAX_RUN, .tiles = {"x"}, .max = 2);
    assert_passes(verdict_on(&plain, request, "xx.x/xx.x"));
    assert_string_equal(first_message(verdict_on(&plain, request, ".x/.x/.x")),
                        "(1, 0): \"x\" runs for 3 cells, to (1, 2); the most is 2");
    request.grid.periodic[0] = true;
    assert_fails(verdict_on(&plain, request, "xx.x/...."), WFC_CHECK_MAX_RUN, 1);
    assert_mentions(first_message(verdict_on(&plain, request, "xx/..")), "right round");
    request.cells = grid_of("__#/___");
    assert_passes(verdict_on(&plain, request, "xx#/..."));
}

static void a_mirror_turns_tiles_as_well_as_cells(void **state) {
    (void)state;
    const wfc_request across = LEVEL(.kind = WFC_LEVEL_MIRROR, .axes = 1);
    const wfc_request both = LEVEL(.kind = WFC_LEVEL_MIRROR, .axes = 3);
    assert_passes(verdict_on(&pipes, both, "r-7/L-J"));
    assert_passes(verdict_on(&pipes, across, "r-7/n.n"));
    assert_fails(verdict_on(&pipes, both, "r-7/n.n"), WFC_CHECK_MIRROR, 3);
    assert_passes(verdict_on(&pipes, across, "w.e"));
    assert_string_equal(first_message(verdict_on(&pipes, across, "w..")),
                        "(0, 0): \"w\" is not the mirror image of \".\" at (2, 0)");
    assert_fails(verdict_on(&pipes, across, "w"), WFC_CHECK_MIRROR, 1);
}

static void a_distance_follows_links_and_not_the_crow(void **state) {
    (void)state;
    for (uint32_t steps = 2; steps < 5; steps++) {
        const wfc_request request =
            LEVEL(.kind = WFC_LEVEL_DISTANCE, .tiles = {"e", "L"}, .min = steps, .max = steps);
        assert_fails(verdict_on(&pipes, request, "e-7/.rJ/.Lw"), WFC_CHECK_DISTANCE, 1);
        assert_fails(verdict_on(&pipes, request, "e-7/..L"), WFC_CHECK_DISTANCE, steps != 3);
    }
    const wfc_request crossing =
        LEVEL(.kind = WFC_LEVEL_DISTANCE, .tiles = {"e", "n"}, .max = UINT32_MAX);
    assert_passes(verdict_on(&pipes, crossing, "e+/.n"));
    assert_string_equal(first_message(verdict_on(&pipes, crossing, "e%/.n")),
                        "there is no route from \"e\" to \"n\"");
}

static void a_door_with_a_way_round_hides_nothing(void **state) {
    (void)state;
    const wfc_tile tiles[] = {
        {.name = "."}, {.name = "x"}, {.name = "a"}, {.name = "D"}, {.name = "b"}};
    const wfc_ruleset rules = {RULES(tiles)};
    wfc_level_demand levels[] = {{.kind = WFC_LEVEL_BEHIND, .tiles = {"a", "D", "b"}},
                                 {.kind = WFC_LEVEL_REGION, .tiles = {".|a|b|D"}}};
    wfc_request request = {.levels = levels, .level_count = 2};
    assert_passes(verdict_on(&rules, request, "aDb/.x."));
    assert_string_equal(first_message(verdict_on(&rules, request, "aDb/...")),
                        "(2, 0): \"b\" is reached from \"a\" at (0, 0) without \"D\"");
    assert_fails(verdict_on(&rules, request, "aD./.x."), WFC_CHECK_BEHIND, 1);
    levels[0].kind = WFC_LEVEL_BEFORE;
    assert_passes(verdict_on(&rules, request, "aDb/..."));
    assert_fails(verdict_on(&rules, request, "aDb/.x."), WFC_CHECK_BEFORE, 1);
    request.level_count = 1;
    assert_mentions(refusal(&rules, request, "aDb"), "--before needs routes");
}

static void a_join_lets_other_links_be_loose(void **state) {
    (void)state;
    const wfc_request ends = LEVEL(.kind = WFC_LEVEL_JOIN, .tiles = {"e|w"});
    assert_passes(verdict_on(&pipes, ends, "e-w/---"));
    assert_passes(verdict_on(&pipes, ends, "e%w/.n."));
    assert_string_equal(first_message(verdict_on(&pipes, ends, "e-w/--w")),
                        "(2, 1): \"w\" is not joined to the 2 at (2, 0)");
    assert_fails(verdict_on(&pipes, ends, "---"), WFC_CHECK_JOIN, 1);
    assert_fails(verdict_on(&pipes, LEVEL(.kind = WFC_LEVEL_JOIN, .tiles = {"e|."}), "ew."),
                 WFC_CHECK_JOIN, 1);
    /* Either strand of a bridge will do, but it does not join them. */
    assert_passes(verdict_on(&pipes, LEVEL(.kind = WFC_LEVEL_JOIN, .tiles = {"%|n"}), "e%/.n"));
    assert_passes(verdict_on(&pipes, LEVEL(.kind = WFC_LEVEL_JOIN, .tiles = {"%|e"}), "e%/.n"));
    assert_fails(verdict_on(&pipes, LEVEL(.kind = WFC_LEVEL_JOIN, .tiles = {"%|e|n"}), "e%/.n"),
                 WFC_CHECK_JOIN, 1);
}

static void each_network_is_checked_on_its_own(void **state) {
    (void)state;
    const wfc_tile tiles[] = {
        {.name = "."},
        {.name = "-", .body = {.links = {EAST | WEST}, .networks = {"road", "road"}}},
        {.name = "~", .body = {.links = {EAST | WEST}, .networks = {"river", "river"}}}};
    const wfc_ruleset rules = {RULES(tiles)};
    assert_mentions(first_message(verdict_on(&rules, PLAIN, "-~")), "different networks");
    assert_passes(verdict_on(&rules, LINKS(.connected = true), "--/~~"));
    assert_string_equal(first_message(verdict_on(&rules, LINKS(.connected = true), "--/..")),
                        "in \"river\", there are no links");
    wfc_network_demand demand = {"road", {.connected = true}};
    wfc_request request = {.networks = &demand, .network_count = 1};
    assert_passes(verdict_on(&rules, request, "--/~~/~~"));
    assert_fails(verdict_on(&rules, request, "--/~~/--"), WFC_CHECK_CONNECTED, 2);
    demand.links = (wfc_link_rules){.coverage = 0.5};
    assert_passes(verdict_on(&rules, request, "-/~"));
    assert_fails(verdict_on(&rules, request, "-/~/~"), WFC_CHECK_COVERAGE, 1);
    demand.links = (wfc_link_rules){.closed = true};
    assert_passes(verdict_on(&rules, request, "~"));
    assert_fails(verdict_on(&rules, request, "-"), WFC_CHECK_CLOSED, 2);
    demand.links = (wfc_link_rules){.acyclic = true};
    request.grid.periodic[0] = true;
    assert_fails(verdict_on(&rules, request, "--/~~"), WFC_CHECK_ACYCLIC, 1);
    demand.network = "rail";
    assert_mentions(refusal(&rules, request, "."), "no network is named \"rail\"");
}

static void a_share_rounds_inwards_unless_that_leaves_no_count(void **state) {
    (void)state;
    wfc_count_demand share = {"x", 30, 50, 100};
    const wfc_request request = {.counts = &share, .count_count = 1};
    const char *const rows[] = {".....", "x....", "xx...", "xxx.."};
    for (uint32_t count = 0; count < WFC_COUNT_OF(rows); count++) {
        share.max = 50;
        assert_fails(verdict_on(&plain, request, rows[count]), WFC_CHECK_COUNT, count != 2);
        share.max = 30;
        assert_fails(verdict_on(&plain, request, rows[count]), WFC_CHECK_COUNT, count % 3 == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_is_joined_by_faces),
        cmocka_unit_test(a_run_goes_on_across_a_wrapped_edge_and_stops_at_a_hole),
        cmocka_unit_test(a_mirror_turns_tiles_as_well_as_cells),
        cmocka_unit_test(a_distance_follows_links_and_not_the_crow),
        cmocka_unit_test(a_door_with_a_way_round_hides_nothing),
        cmocka_unit_test(a_join_lets_other_links_be_loose),
        cmocka_unit_test(each_network_is_checked_on_its_own),
        cmocka_unit_test(a_share_rounds_inwards_unless_that_leaves_no_count),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

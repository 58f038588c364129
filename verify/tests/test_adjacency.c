#include "fixtures.h"

static const wfc_tile letters[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
static const wfc_pair alike[] = {
    {"a", "a", .origin = {0}}, {"b", "b", .origin = {0}}, {"c", "c", .origin = {0}}};
#define UNLIKE RULES(letters), .forbid = {{true, alike, 3}, {true, alike, 3}, {true, alike, 3}}

static void every_single_wrong_cell_is_found(void **state) {
    (void)state;
    const wfc_ruleset rules = {UNLIKE};
    char board[] = "abab/baba/abab/baba";
    assert_passes(verdict_on(&rules, WRAPPED, board));
    for (uint32_t cell = 0; cell < 16; cell++) {
        board[cell + cell / 4] ^= 'a' ^ 'b';
        const wfc_verdict *verdict = verdict_on(&rules, WRAPPED, board);
        assert_fails(verdict, WFC_CHECK_ADJACENCY, 4);
        assert_int_equal(verdict->marks[cell], EAST | WEST | SOUTH | NORTH);
        board[cell + cell / 4] ^= 'a' ^ 'b';
    }
}

static void each_axis_wraps_only_when_asked(void **state) {
    (void)state;
    const wfc_ruleset rules = {UNLIKE, .grid = WFC_GRID_CUBE};
    const char *const lines[WFC_AXES] = {"aba/bcb;bcb/cac", "ac/ba/ac;ba/cb/ba",
                                         "ab/bc;bc/ca;ab/bc"};
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        wfc_request request = WRAPPED;
        const wfc_verdict *verdict = verdict_on(&rules, request, lines[axis]);
        assert_fails(verdict, WFC_CHECK_ADJACENCY, 4);
        assert_int_equal(verdict->listed[0].face, 2 * axis);
        assert_int_equal(verdict->listed[0].other, 0);
        request.grid.periodic[axis] = false;
        assert_passes(verdict_on(&rules, request, lines[axis]));
    }
}

static void a_wrapped_cell_can_be_its_own_neighbour(void **state) {
    (void)state;
    const wfc_ruleset rules = {UNLIKE};
    assert_passes(verdict_on(&rules, PLAIN, "a"));
    assert_fails(verdict_on(&rules, WRAPPED, "a"), WFC_CHECK_ADJACENCY, 2);
}

static void a_hex_has_six_neighbours(void **state) {
    (void)state;
    const wfc_pair apart[] = {{"a", "b", .origin = {0}}, {"b", "a", .origin = {0}}};
    const wfc_ruleset rules = {WFC_GRID_HEX, RULES(letters),
                               .forbid = {{true, apart, 2}, {true, apart, 2}, {true, apart, 2}}};
    assert_fails(verdict_on(&rules, PLAIN, "bbb/bab/bbb"), WFC_CHECK_ADJACENCY, 6);
    assert_passes(verdict_on(&rules, PLAIN, "bcc/cac/bcc"));
    assert_passes(verdict_on(&rules, PLAIN, "bbb/ccb/cac/ccb"));
    assert_fails(verdict_on(&rules, WRAPPED, "acc/ccb"), WFC_CHECK_ADJACENCY, 2);
    assert_mentions(first_message(verdict_on(&rules, PLAIN, "ca/bc")), "south-west");
    assert_mentions(refusal(&rules, WRAPPED, "ccc"), "even height");
}

static void a_graph_has_only_its_edges(void **state) {
    (void)state;
    const wfc_ruleset rules = {UNLIKE, .grid = WFC_GRID_GRAPH};
    const wfc_edge edges[] = {{0, 2, WFC_FACE_NEG_Z}};
    const wfc_request request = {.grid = {.edges = edges, .edge_count = 1},
                                 .nodes = (const char *[]){"hall", "den", "loft"}};
    assert_passes(verdict_on(&rules, request, "aab"));
    assert_mentions(first_message(verdict_on(&rules, request, "aba")),
                    "node hall: \"a\" has \"a\" on its -z face, at node loft");
    assert_mentions(refusal(&rules, request, "ab"), "no such node");
}

static void allow_holds_one_way_and_forbid_overrides_it(void **state) {
    (void)state;
    const wfc_pair pairs[] = {{"a", "b", .origin = {0}}, {"a", "c", .origin = {0}}};
    const wfc_ruleset rules = {RULES(letters), .allow[0] = {true, pairs, 2},
                               .forbid[0] = {true, pairs + 1, 1}};
    assert_passes(verdict_on(&rules, PLAIN, "ab/ab"));
    assert_fails(verdict_on(&rules, PLAIN, "ba"), WFC_CHECK_ADJACENCY, 1);
    assert_fails(verdict_on(&rules, PLAIN, "ac"), WFC_CHECK_ADJACENCY, 1);
}

static void cells_without_a_tile_are_reported_once(void **state) {
    (void)state;
    assert_fails(verdict_on(&pipes, PLAIN, "-?-"), WFC_CHECK_DECIDED, 1);
    assert_mentions(first_message(verdict_on(&pipes, PLAIN, ".#")), "does not remove");
    assert_mentions(first_message(verdict_on(&pipes, PLAIN, ".,lava")),
                    "(1, 0): no tile is named \"lava\"");
    assert_mentions(first_message(verdict_on(&pipes, PLAIN, ".,r 1")), "no orientation 1");
}

static void all_violations_are_counted_though_few_are_listed(void **state) {
    (void)state;
    const wfc_verdict *verdict = verdict_on(&pipes, PLAIN, "eeeeeeeeeeeee");
    assert_fails(verdict, WFC_CHECK_ADJACENCY, 12);
    assert_int_equal(verdict->listed_count, 10);
    assert_int_equal(verdict->marks[12], WEST);
}

static void pins_restrictions_and_removals_hold(void **state) {
    (void)state;
    const wfc_ruleset rules = {UNLIKE};
    const wfc_request request = {.cells = grid_of("a,#,a | b,")};
    assert_passes(verdict_on(&rules, request, "a#ac"));
    assert_fails(verdict_on(&rules, request, "b#bc"), WFC_CHECK_CELLS, 1);
    assert_fails(verdict_on(&rules, request, "a#ca"), WFC_CHECK_CELLS, 1);
    assert_fails(verdict_on(&rules, request, "abac"), WFC_CHECK_CELLS, 1);
    assert_mentions(refusal(&rules, (wfc_request){.cells = grid_of("z")}, "a"), "\"z\"");
}

static void sides_demand_tiles_or_sockets(void **state) {
    (void)state;
    const wfc_tile tiles[] = {
        {.name = "a", .body.sockets[WFC_FACE_NEG_Y] = WFC_SOCKET("sky", "sky")},
        {.name = "b", .body.sockets[WFC_FACE_NEG_Y] = WFC_SOCKET("sky", "hill")},
        {.name = "c"},
        {.name = "d"}};
    const wfc_ruleset rules = {RULES(tiles)};
    const wfc_side_demand sides[] = {{WFC_FACE_NEG_Y, .socket = WFC_SOCKET("sky")},
                                     {WFC_FACE_POS_X, .tiles = "a|c"}};
    const wfc_request request = {.sides = sides, .side_count = 2};
    assert_passes(verdict_on(&rules, request, "aa/dc"));
    assert_fails(verdict_on(&rules, request, "ba/dc"), WFC_CHECK_SIDES, 1);
    assert_int_equal(verdict_on(&rules, request, "aa/cd")->listed[0].demand, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_single_wrong_cell_is_found),
        cmocka_unit_test(each_axis_wraps_only_when_asked),
        cmocka_unit_test(a_wrapped_cell_can_be_its_own_neighbour),
        cmocka_unit_test(a_hex_has_six_neighbours),
        cmocka_unit_test(a_graph_has_only_its_edges),
        cmocka_unit_test(allow_holds_one_way_and_forbid_overrides_it),
        cmocka_unit_test(cells_without_a_tile_are_reported_once),
        cmocka_unit_test(all_violations_are_counted_though_few_are_listed),
        cmocka_unit_test(pins_restrictions_and_removals_hold),
        cmocka_unit_test(sides_demand_tiles_or_sockets),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

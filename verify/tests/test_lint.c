#include "fixtures.h"
#include "lint/lint.h"

#include <stdio.h>
#include <wfckit/oracle.h>

/* The remarks on one topic, a line each, after "E" for an error or "W" for a warning. */
static const char *remarks_on(wfc_topic topic, const wfc_ruleset *ruleset, wfc_request request) {
    wfc_checker *checker = NULL;
    request.grid.kind = ruleset->grid;
    memcpy(request.grid.size, request.cells ? request.cells->size : (uint32_t[]){3, 3, 1},
           sizeof request.grid.size);
    assert_int_equal(wfc_checker_create(ruleset, NULL, &checker, NULL), WFC_OK);
    wfc_lint lint = {.checker = checker,
                     .request = &request,
                     .pool = fixture_pool(),
                     .max_missing = 5,
                     .budget = topic == WFC_TOPIC_UNSATISFIABLE ? WFC_ORACLE_DEFAULT_BUDGET : 0};
    assert_int_equal(wfc_lint_run(&lint, NULL), WFC_OK);
    wfc_error *lines = wfc_pool_zeroed(fixture_pool(), 1, sizeof *lines);
    for (size_t i = 0; i < lint.count; i++) {
        if (lint.remarks[i].topic == topic) {
            wfc_say(lines, "%c %s\n", "NWE"[lint.remarks[i].severity], lint.remarks[i].message);
        }
    }
    wfc_checker_destroy(checker);
    return lines->message;
}

static void a_misspelt_socket_strands_its_tile(void **state) {
    (void)state;
    const wfc_socket grass = WFC_SOCKET("grass");
    const wfc_tile tiles[] = {{.name = "field", .body.sockets = {grass, grass}},
                              {.name = "hut", .body.sockets = {WFC_SOCKET("grsas"), grass}}};
    const wfc_ruleset rules = {RULES(tiles)};
    assert_string_equal(
        remarks_on(WFC_TOPIC_SPELLING, &rules, PLAIN),
        "W only the +x face of \"hut\" has the label \"grsas\"; did you mean \"grass\"?\n");
    assert_string_equal(remarks_on(WFC_TOPIC_UNPLACEABLE, &rules, PLAIN), "");
    assert_string_equal(
        remarks_on(WFC_TOPIC_UNPLACEABLE, &rules, WRAPPED),
        "E \"hut\" can never be placed: no usable tile fits its +x face (socket grsas)\n");
}

static void tiles_are_confined_by_what_they_need(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{.name = "A"}, {.name = "B"}, {.name = "C"}, {.name = "D"}};
    const wfc_pair pairs[] = {{"A", "B", {0}}, {"B", "C", {0}}, {"C", "C", {0}}};
    const wfc_ruleset rules = {RULES(tiles), .allow[0] = {true, pairs, 3}};
    assert_string_equal(remarks_on(WFC_TOPIC_BORDER, &rules, PLAIN),
                        "W \"A\" can only stand on a border: no usable tile fits its -x face\n"
                        "W \"B\" can only stand near a border, as can all that fits its -x face\n");
    assert_mentions(remarks_on(WFC_TOPIC_UNPLACEABLE, &rules, PLAIN), "E \"D\" can never");
    assert_string_equal(remarks_on(WFC_TOPIC_GROUPS, &rules, PLAIN), "");
}

static void groups_that_never_meet_are_named(void **state) {
    (void)state;
    const wfc_socket sea = WFC_SOCKET("sea");
    const wfc_tile tiles[] = {
        {.name = "a"}, {.name = "b", .body.sockets = {sea, sea, sea, sea}}, {.name = "c"}};
    assert_mentions(remarks_on(WFC_TOPIC_GROUPS, &(wfc_ruleset){RULES(tiles)}, PLAIN),
                    "2 groups that can never meet: {\"a\", \"c\"} {\"b\"}");
}

/* Tile i has a corner of sea for each bit of i: north-west, north-east, south-west, south-east. */
static wfc_tile corner_tile(uint32_t i) {
    static const char *const labels[4][2] = {
        {"land", "land"}, {"sea", "land"}, {"land", "sea"}, {"sea", "sea"}};
    const uint32_t edges[] = {(i >> 1 & 1) | (i >> 2 & 2), (i & 1) | (i >> 1 & 2), i >> 2, i & 3};
    wfc_tile tile = {.name = wfc_textf(fixture_pool(), "t%u", i)};
    for (wfc_face face = 0; face < 4; face++) {
        tile.body.sockets[face] = (wfc_socket){labels[edges[face]], 2, 1};
    }
    return tile;
}

static void any_tile_taken_from_a_complete_set_is_named(void **state) {
    (void)state;
    wfc_tile tiles[16];
    for (uint32_t gone = 0; gone < 16; gone++) {
        for (uint32_t i = 0; i < 16; i++) {
            tiles[i] = corner_tile((gone + 1 + i) % 16);
        }
        const wfc_socket *sockets = tiles[15].body.sockets;
        char expected[128];
        snprintf(expected, sizeof expected,
                 "W no tile has the faces -x [%s %s], -y [%s %s], +x [%s %s], +y [%s %s]\n",
                 sockets[1].labels[0], sockets[1].labels[1], sockets[3].labels[0],
                 sockets[3].labels[1], sockets[0].labels[0], sockets[0].labels[1],
                 sockets[2].labels[0], sockets[2].labels[1]);
        assert_string_equal(
            remarks_on(WFC_TOPIC_MISSING, &(wfc_ruleset){.tiles = tiles, .tile_count = 15}, PLAIN),
            expected);
    }
    assert_string_equal(remarks_on(WFC_TOPIC_MISSING, &(wfc_ruleset){RULES(tiles)}, PLAIN), "");
}

static void neighbours_that_cannot_stand_together_miss_no_tile(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}, {.name = "d"}};
    const wfc_pair alike[] = {{"a", "a", {0}}, {"b", "b", {0}}, {"c", "c", {0}}, {"d", "d", {0}}};
    wfc_ruleset rules = {WFC_GRID_HEX, tiles, 3,
                         .forbid = {{true, alike, 3}, {true, alike, 3}, {true, alike, 3}}};
    /* Round a hex, three colours can all be in use, which leaves none for the middle. */
    assert_mentions(
        remarks_on(WFC_TOPIC_MISSING, &rules, PLAIN),
        "no tile fits between \"a\" at west, \"b\" at north-west, \"c\" at north-east\n");
    rules = (wfc_ruleset){WFC_GRID_HEX, RULES(tiles),
                          .allow = {{true, alike, 4}, {true, alike, 4}, {true, alike, 4}}};
    assert_string_equal(remarks_on(WFC_TOPIC_MISSING, &rules, PLAIN), "");
}

static void a_conflict_is_cut_down_to_the_demands_that_cause_it(void **state) {
    (void)state;
    const wfc_count_demand counts[] = {{"-", 0, 5}, {"s", 0, 0}};
    wfc_request request = {.cells = grid_of("._./___/_e_"),
                           .links = {.closed = true, .acyclic = true},
                           .counts = counts,
                           .count_count = 2};
    assert_string_equal(remarks_on(WFC_TOPIC_UNSATISFIABLE, &pipes, request), "");
    request.cells = grid_of("._./#__/._e");
    assert_string_equal(
        remarks_on(WFC_TOPIC_UNSATISFIABLE, &pipes, request),
        "E 3x3 has no solution with --closed, \"e\" at (2, 2); each is needed for the conflict\n");
    request.cells = grid_of(".s./___/.__");
    assert_mentions(remarks_on(WFC_TOPIC_UNSATISFIABLE, &pipes, request),
                    "with --count s=0..0, \"s\" at (1, 0);");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_socket_strands_its_tile),
        cmocka_unit_test(tiles_are_confined_by_what_they_need),
        cmocka_unit_test(groups_that_never_meet_are_named),
        cmocka_unit_test(any_tile_taken_from_a_complete_set_is_named),
        cmocka_unit_test(neighbours_that_cannot_stand_together_miss_no_tile),
        cmocka_unit_test(a_conflict_is_cut_down_to_the_demands_that_cause_it),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

#include "fixtures.h"

#include <stdio.h>

static void half_and_half_edges_join_the_right_way_round(void **state) {
    (void)state;
    const wfc_tile tiles[] = {
        {.name = "s",
         .variants = WFC_VARIANTS_ALL,
         .body.sockets = {WFC_SOCKET("grass", "water"), WFC_SOCKET("grass", "water"),
                          WFC_SOCKET("water"), WFC_SOCKET("grass")}}};
    const wfc_ruleset rules = {RULES(tiles)};
    assert_passes(verdict_on(&rules, PLAIN, "s 0,s 4/s 2,s 6"));
    assert_passes(verdict_on(&rules, PLAIN, "s 1,s 3/s 7,s 5"));
    assert_mentions(first_message(verdict_on(&rules, PLAIN, "s 0,s 2")),
                    "socket [grass water] meets [water grass]");
    assert_fails(verdict_on(&rules, PLAIN, "s 1,s 3/s 3,s 1"), WFC_CHECK_ADJACENCY, 2);
}

static void turns_go_anticlockwise_and_then_mirror(void **state) {
    (void)state;
    const wfc_tile tiles[] = {
        {.name = "c", .variants = WFC_VARIANTS_ALL, .body.links = {EAST | SOUTH}}};
    const wfc_ruleset rules = {RULES(tiles)};
    assert_passes(verdict_on(&rules, LINKS(.single_loop = true), "c 0,c 3/c 1,c 2"));
    assert_passes(verdict_on(&rules, LINKS(.single_loop = true), "c 7,c 4/c 6,c 5"));
}

static void a_slope_needs_the_mirrored_face(void **state) {
    (void)state;
    const wfc_socket slope = {(const char *[]){"rock", "rock", "rock", "air"}, 2, 2};
    const wfc_tile tiles[] = {
        {.name = "s", .variants = WFC_VARIANTS_CUBE, .body.sockets = {slope}}};
    const wfc_ruleset rules = {WFC_GRID_CUBE, RULES(tiles)};
    uint32_t facing = 0;
    for (uint32_t k = 0; k < 48; k++) {
        char row[32];
        snprintf(row, sizeof row, "s 0,s %u", k);
        facing += verdict_on(&rules, PLAIN, row)->violation_count == 0;
    }
    assert_int_equal(facing, 2); /* the mirror image, and that flipped about its diagonal */
    assert_passes(verdict_on(&rules, PLAIN, "s 0,s 4"));
    assert_fails(verdict_on(&rules, PLAIN, "s 0,s 2"), WFC_CHECK_ADJACENCY, 1);
}

static void hex_sockets_turn_like_paint(void **state) {
    (void)state;
    const wfc_tile tiles[] = {
        {.name = "h", .variants = WFC_VARIANTS_ALL, .body.sockets = {WFC_SOCKET("a", "b")}}};
    const wfc_ruleset rules = {WFC_GRID_HEX, RULES(tiles)};
    assert_passes(verdict_on(&rules, PLAIN, "h 0,h 6"));
    assert_fails(verdict_on(&rules, PLAIN, "h 0,h 3"), WFC_CHECK_ADJACENCY, 1);
    assert_passes(verdict_on(&rules, PLAIN, "h 5,h 0/h 7,h 0"));
    assert_fails(verdict_on(&rules, PLAIN, "h 5,h 0/h 2,h 0"), WFC_CHECK_ADJACENCY, 1);
}

static void merged_variants_share_their_rules(void **state) {
    (void)state;
    const wfc_point bulge[] = {{{-0.5, 0, 0}}, {{0, 0.3, 0}}, {{0.5, 0, 0}}};
    const wfc_path path = {bulge, 3, NULL, 0};
    const wfc_tile tiles[] = {
        {.name = "p", .variants = WFC_VARIANTS_FLIP, .body = {.paths = &path, .path_count = 1}}};
    const wfc_pair pair = {"p 0", "p 0", .origin = {0}};
    const wfc_ruleset rules = {RULES(tiles), .forbid[0] = {true, &pair, 1}};
    assert_fails(verdict_on(&rules, PLAIN, "p 4,p"), WFC_CHECK_ADJACENCY, 1);
    assert_passes(verdict_on(&rules, PLAIN, "p 0,p 6"));
}

static void strands_of_different_pace_do_not_merge(void **state) {
    (void)state;
    const wfc_point across[] = {{{-0.5, 0, 0}}, {{0.5, 0, 0}}};
    const wfc_point down[] = {{{0, -0.5, 0}}, {{0, 0.5, 0}}};
    const wfc_timing_key slow[] = {{0.5, 0.25}};
    const wfc_timing_key fast[] = {{0.5, 0.75}};
    const wfc_path paths[] = {{across, 2, slow, 1}, {down, 2, fast, 1}};
    const wfc_tile tiles[] = {
        {.name = "p", .variants = WFC_VARIANTS_ALL, .body = {.paths = paths, .path_count = 2}}};
    const wfc_pair pair = {"p 0", "p 0", .origin = {0}};
    const wfc_ruleset rules = {RULES(tiles), .forbid[0] = {true, &pair, 1}};
    assert_passes(verdict_on(&rules, PLAIN, "p 0,p 5,p 0,p 7"));
}

static void a_path_that_misses_a_face_is_refused(void **state) {
    (void)state;
    const wfc_path path = {(const wfc_point[]){{{-0.5, 0, 0}}, {{0.5, 0.1, 0}}}, 2, NULL, 0};
    const wfc_tile tiles[] = {
        {.name = "p", .body = {.paths = &path, .path_count = 1}, .origin = {"rules.json", 7}}};
    assert_mentions(refusal(&(wfc_ruleset){RULES(tiles)}, PLAIN, "p"), "rules.json:7: path 1");
}

static void mxgmn_neighbours_hold_in_all_eight_ways(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{.name = "f", .symmetry = 'F'},
                              {.name = "Red Cube (1)", .symmetry = 'X'}};
    const wfc_pair pair = {"f 1", "Red Cube (1) 3", .origin = {0}};
    const wfc_ruleset rules = {RULES(tiles), .neighbours = {true, &pair, 1}};
    const uint32_t beside[] = {1 << 1 | 1 << 7, 1 << 3 | 1 << 5, 1 << 0 | 1 << 4, 1 << 2 | 1 << 6};
    for (uint32_t k = 0; k < 8; k++) {
        char cross[128];
        snprintf(cross, sizeof cross,
                 "?,Red Cube (1),?/Red Cube (1),f %u,Red Cube (1) 0/?,Red Cube (1),?", k);
        const wfc_verdict *verdict = verdict_on(&rules, PLAIN, cross);
        for (wfc_face face = 0; face < 4; face++) {
            assert_int_equal(verdict->marks[4] >> face & 1, !(beside[face] >> k & 1));
        }
    }
}

static void tiles_of_several_cells_must_be_whole(void **state) {
    (void)state;
    const wfc_part parts[] = {{.at = {0, 0, 0}}, {.at = {1, 0, 0}}};
    const wfc_tile tiles[] = {
        {.name = "."},
        {.name = "bed", .variants = WFC_VARIANTS_ROTATE, .parts = parts, .part_count = 2}};
    const wfc_ruleset rules = {RULES(tiles)};
    const wfc_count_demand one = {"bed", 1, 1, 0};
    assert_passes(
        verdict_on(&rules, (wfc_request){.counts = &one, .count_count = 1}, "bed:1 1,./bed:0 1,."));
    assert_passes(verdict_on(&rules, WRAPPED, "bed:1 0,.,bed:0 0"));
    assert_fails(verdict_on(&rules, PLAIN, "bed:1 0,.,bed:0 0"), WFC_CHECK_ADJACENCY, 2);
    assert_fails(verdict_on(&rules, PLAIN, "bed:0 0,."), WFC_CHECK_ADJACENCY, 1);
    assert_fails(verdict_on(&rules, PLAIN, "bed:0 0,bed:0 2"), WFC_CHECK_ADJACENCY, 1);
    assert_mentions(first_message(verdict_on(&rules, PLAIN, "bed 0,.")), "which part");
}

static void sockets_can_come_from_pixels(void **state) {
    (void)state;
    const wfc_raster image = {.size = {2, 2, 1}, .values = (const uint32_t[]){1, 2, 3, 4}};
    const wfc_tile tiles[] = {
        {.name = "t", .variants = WFC_VARIANTS_FLIP, .images = &image, .image_count = 1}};
    const wfc_ruleset rules = {RULES(tiles), .pixel_sockets = true};
    assert_passes(verdict_on(&rules, WRAPPED, "t 0,t 4/t 6,t 2"));
    assert_fails(verdict_on(&rules, PLAIN, "t 0,t 2"), WFC_CHECK_ADJACENCY, 1);
}

static void unsound_rulesets_are_refused(void **state) {
    (void)state;
    const wfc_tile twins[] = {{.name = "a"}, {.name = "a"}};
    const wfc_tile odd[] = {{.name = "a", .symmetry = 'Q'}};
    const wfc_tile shared[] = {{.name = "a", .body.links = {EAST | WEST, EAST | NORTH}}};
    const wfc_tile grass[] = {{.name = "grass"}};
    const wfc_pair pair = {"grass", "gras", .origin = {"rules.json", 3}};
    assert_mentions(refusal(&(wfc_ruleset){0}, PLAIN, "a"), "no tiles");
    assert_mentions(refusal(&(wfc_ruleset){RULES(twins)}, PLAIN, "a"), "two tiles");
    assert_mentions(refusal(&(wfc_ruleset){RULES(odd)}, PLAIN, "a"), "\"Q\"");
    assert_mentions(refusal(&(wfc_ruleset){RULES(shared)}, PLAIN, "a"), "two links");
    assert_string_equal(
        refusal(&(wfc_ruleset){RULES(grass), .allow[1] = {true, &pair, 1}}, PLAIN, "a"),
        "rules.json:3: no tile is named \"gras\"; did you mean \"grass\"?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_and_half_edges_join_the_right_way_round),
        cmocka_unit_test(turns_go_anticlockwise_and_then_mirror),
        cmocka_unit_test(a_slope_needs_the_mirrored_face),
        cmocka_unit_test(hex_sockets_turn_like_paint),
        cmocka_unit_test(merged_variants_share_their_rules),
        cmocka_unit_test(strands_of_different_pace_do_not_merge),
        cmocka_unit_test(a_path_that_misses_a_face_is_refused),
        cmocka_unit_test(mxgmn_neighbours_hold_in_all_eight_ways),
        cmocka_unit_test(tiles_of_several_cells_must_be_whole),
        cmocka_unit_test(sockets_can_come_from_pixels),
        cmocka_unit_test(unsound_rulesets_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

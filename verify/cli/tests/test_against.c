/* wfc-lint NEW --against OLD. */
#include "cli/tests/shell.h"

#include <stdio.h>
#include <string.h>

#define AGAINST "'" WFC_BIN_DIR "/wfc-lint' new.json --against old.json --size 12 --runs 60 "

#define FLOOR "{'name': 'floor'}, "
#define LINE "{'name': 'line', 'links': [['-x', '+x']], 'variants': 'rotate'}"
#define BEND "{'name': 'a*bend', 'links': [['+x', '+y']], 'variants': 'rotate'}, "
#define CROSS "{'name': 'cross', 'links': [['-x', '+x', '-y', '+y']]}, "
#define OLD "{'tiles': [" FLOOR BEND CROSS LINE "]"

static int against(const char *edited, const char *options) {
    char script[512];
    put("old.json", OLD "}");
    put("new.json", edited);
    snprintf(script, sizeof script, AGAINST "%s", options);
    return shell(script);
}

static void an_edit_that_changes_nothing_passes(void **state) {
    (void)state;
    assert_int_equal(against("{'tiles': [" CROSS FLOOR BEND LINE "]}", ""), 0);
    assert_contains("stdout", "Passed.");
    assert_null(strstr(contents("stdout"), "== Tiles"));
    assert_null(strstr(contents("stdout"), "holes"));
}

static void a_lost_tile_is_named_with_the_holes_that_it_filled(void **state) {
    (void)state;
    assert_int_equal(
        against("{'tiles': [" FLOOR CROSS LINE "]}", "--markdown 'pr/a b.md' --junit report.xml"),
        1);
    assert_contains("pr/a b.md", "| a\\*bend | lost | 1 | 4 |");
    assert_contains("pr/a b.md", "| a\\*bend 2 | no tile has the faces -x open, -y open, +x shut, "
                                 "+y shut (in 4 orientations) |");
    assert_contains("pr/a b.md", "| 0.0% | down |");
    assert_contains("pr/a b.md", "| ![Before](a%20b-old.png) | ![After](a%20b-new.png) |");
    assert_contains("report.xml", "name=\"against\"><failure");
    assert_int_equal(shell("cmp -s 'pr/a b-old.png' 'pr/a b-new.png'"), 1);
}

static void a_lost_pair_is_named(void **state) {
    (void)state;
    assert_int_equal(
        against(OLD ", 'forbid': {'+x': [['cross', 'cross']], '+y': [['cross', 'cross']]}}",
                "--json"),
        1);
    assert_int_equal(shell(AGAINST "--json | tr -d ' \\n'"), 0);
    assert_contains("stdout",
                    "\"pairs\":[{\"change\":\"lost\",\"tiles\":[\"cross\",\"cross\"],\"count\":2,");
    assert_contains("stdout", "\"filled_by\":\"cross\"");
}

static void a_new_weight_fails_until_it_is_accepted(void **state) {
    (void)state;
    const char *heavier = "{'tiles': [{'name': 'floor', 'weight': 8}, " BEND CROSS LINE "]}";
    assert_int_equal(against(heavier, ""), 1);
    assert_contains("stdout", "floor  changed  1 to 8");
    assert_contains("stdout", "tiles' shares moved");
    assert_int_equal(against(heavier, "--accept floor=4"), 1);
    assert_int_equal(against(heavier, "--accept floor=8"), 0);
    assert_contains("stdout", "the edit is accepted");
    /* The weight does not excuse another change that comes with it. */
    assert_int_equal(
        against("{'tiles': [{'name': 'floor', 'weight': 8}, " BEND LINE "]}", "--accept floor=8"),
        1);
    assert_int_equal(against(heavier, "--accept floor"), 2);
    assert_contains("stderr", "\"floor\" is not a tile and its new weight");
}

static void samples_are_compared_by_their_patterns(void **state) {
    (void)state;
    put("old.csv", "a,a,b\na,a,b\n");
    put("new.csv", "a,b,b\na,b,b\n");
    put("old.json", OLD "}");
#define LINT "'" WFC_BIN_DIR "/wfc-lint' "
    assert_int_equal(
        shell(LINT "new.csv --against old.csv --pattern 2 --symmetry 1 --size 12 --runs 60"), 1);
    assert_contains("stdout", "Patterns: 1 lost, 1 gained.");
    assert_int_equal(shell(LINT "new.csv --against old.json"), 2);
    assert_contains("stderr", "both tilesets or both samples");
    assert_int_equal(shell(LINT "old.json --accept look"), 2);
    assert_int_equal(shell(LINT "new.csv --against old.csv --markdown old.csv"), 2);
    assert_contains("stderr", "would replace an input");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_edit_that_changes_nothing_passes),
        SCRATCH_TEST(a_lost_tile_is_named_with_the_holes_that_it_filled),
        SCRATCH_TEST(a_lost_pair_is_named),
        SCRATCH_TEST(a_new_weight_fails_until_it_is_accepted),
        SCRATCH_TEST(samples_are_compared_by_their_patterns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

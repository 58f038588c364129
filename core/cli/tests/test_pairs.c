/* Pairs that turn, and a ruleset that imports a sample, through the solver and the checker. */
#include "shell.h"

#include <stdio.h>

/* Whether the solver and the checker both take a grid, which they must agree on. */
static bool fits(const char *rows) {
    put("grid.csv", rows);
    const int solved = shell("solve r.json --cells grid.csv");
    assert_int_equal(shell("verify r.json grid.csv"), solved == 0 ? 0 : 1);
    assert_int_equal(solved, solved == 0 ? 0 : 3);
    return solved == 0;
}

/* A flag's mark lies on its upper face, off centre, so that all eight orientations differ. */
static void put_flags(const char *lists) {
    char text[512];
    (void)snprintf(
        text, sizeof text,
        "{'grid': 'cube', 'tiles': [{'name': 'lawn', 'tags': ['plain']}, {'name': 'sand', 'tags': "
        "['plain']},"
        "{'name': 'flag', 'variants': 'all', 'sockets': {'+z': [['a', 'b'], ['c', 'd']]}},"
        "{'name': 'sign', 'sockets': {'+z': ['a', 'b']}}], %s}",
        lists);
    put("r.json", text);
}

static void a_forbidden_pair_turns_and_mirrors_as_declared(void **state) {
    (void)state;
    put_flags("'forbid': {'+x': [['flag 0', 'lawn']]}");
    assert_false(fits("flag 0,lawn\n"));
    assert_true(fits("lawn\nflag 1\n"));

    put_flags("'forbid': {'+x': [['flag 0', 'lawn', 'rotate']]}");
    assert_false(fits("lawn\nflag 1\n"));
    assert_false(fits("lawn,flag 2\n"));
    assert_true(fits("flag 1\nlawn\n"));
    assert_true(fits("flag 1,lawn\n"));
    assert_true(fits("lawn,flag 4\n"));

    put_flags(
        "'forbid': {'variants': 'all', '-x': [['plain', 'flag 0'], ['sand', 'lawn', 'none']]}");
    assert_false(fits("lawn,flag 4\n"));
    assert_false(fits("sand,flag 4\n"));
    assert_false(fits("lawn,sand\n"));
    assert_true(fits("sand,lawn\n"));
}

static void a_tile_that_does_not_turn_keeps_the_pair_from_turning(void **state) {
    (void)state;
    put_flags("'forbid': {'+x': [['sign', 'lawn', 'rotate']]}");
    assert_false(fits("sign,lawn\n"));
    assert_true(fits("lawn,sign\n"));
    assert_true(fits("lawn\nsign\n"));
}

static void allowed_pairs_restrict_each_axis_that_they_turn_onto(void **state) {
    (void)state;
    put_flags("'allow': {'+x': [['lawn', 'sand', 'rotate']]}");
    assert_true(fits("sand\nlawn\n"));
    assert_false(fits("lawn\nlawn\n"));
    assert_int_equal(shell("solve r.json --size 1x1x2 --count lawn=2"), 0);
    put_flags("'allow': {'+x': [['lawn', 'sand', 'cube']]}");
    assert_int_equal(shell("solve r.json --size 1x1x2 --count lawn=2"), 3);
}

static void pairs_turn_by_sixths_on_a_hex(void **state) {
    (void)state;
    put("r.json",
        "{'grid': 'hex', 'tiles': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}],"
        "'forbid': {'variants': 'rotate', 'east': [['a', 'a'], ['b', 'b'], ['c', 'c']]}}");
    assert_true(fits("a,b\nc,a\n"));
    assert_false(fits("a,b\nb,a\n"));
    put("r.json",
        "{'grid': 'hex', 'tiles': [{'name': 'a'}],\n'forbid': {'east': [['a', 'a', 'cube']]}}");
    assert_int_equal(shell("solve r.json"), 2);
    assert_contains("stderr", "r.json:2: this kind of grid does not have the pair's variants");
}

static void a_forbidden_pair_is_taken_out_of_a_sample(void **state) {
    (void)state;
    put("s.csv", "a,a,b,b,c,c\na,a,b,b,c,c\n");
    for (int n = 1; n <= 2; n++) {
        char text[256];
        (void)snprintf(
            text, sizeof text,
            "{'import': 's.csv', 'pattern': %d, 'tiles': [{'name': 'c', 'tags': ['wet']}],"
            "'forbid': {'+x': [['a', 'wet']], '+y': [['b', 'c', 'rotate']]}}",
            n);
        put("r.json", text);
        assert_true(fits("c,a,b\nc,a,b\n"));
        assert_false(fits("b,a,c\nb,a,c\n"));
        assert_true(fits("a,a\nc,c\n"));
        assert_false(fits("c,b\nc,b\n"));
    }
    assert_int_equal(shell("solve r.json --pattern 3 --size 2"), 2);
    assert_contains("stderr", "less than a pattern's 3");
}

static void tags_name_a_samples_cells_and_colours(void **state) {
    (void)state;
    put("s.csv", "a,a,b\nb,c,c\nc,a,b\n");
    put("names.json", "{'import': 's.csv', 'pattern': 1, 'tiles': [{'name': 'a', 'tags': ['dry']},"
                      "{'name': 'b', 'tags': ['dry']}], 'colors': {'a': '#ff0000', 'b': '#00ff00', "
                      "'c': '#0000ff'}}");
    put("colours.json",
        "{'import': 's.png', 'pattern': 1, 'tiles': [{'name': '#FF0000', 'tags': ['dry']},"
        "{'name': '#00ff00ff', 'tags': ['dry']}]}");
    assert_int_equal(shell("solve names.json --cells s.csv -o s.png && for r in names colours; do "
                           "set -- $r.json --count dry=7 --region dry; "
                           "solve \"$@\" --size 4 -o $r.csv && verify \"$@\" $r.csv || exit; "
                           "verify $r.json $r.csv --count dry=8; [ $? = 1 ] || exit 9; done; "
                           "[ $(tr , '\\n' <names.csv | grep -c c) = 9 ] && "
                           "[ $(tr , '\\n' <colours.csv | grep -c 0000ff) = 9 ]"),
                     0);
}

static void a_colour_for_a_name_that_the_sample_lacks_gets_a_warning(void **state) {
    (void)state;
    put("s.csv", "floor,wall\nwall,floor\n");
    put("r.json", "{'import': 's.csv', 'colors': {'floor': '#ffffff'}}");
    assert_int_equal(shell("solve r.json"), 0);
    assert_string_equal(contents("stderr"), "");
    put("r.json", "{'import': 's.csv', 'colors': {'flor': '#ffffff'}}");
    assert_int_equal(shell("solve r.json"), 0);
    assert_contains("stderr", "r.json:1: warning: colors: the sample has no name \"flor\"");
}

static void what_a_sample_cannot_take_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'tiles': [{'name': 'flor', 'tags': []}]", "did you mean \"floor\""},
        {"'tiles': [{'name': 'floor', 'weight': 2}]", "weight"},
        {"'allow': {}", "\"allow\" is for tiles"},
        {"'grid': 'hex'", "the imported sample is for a square"},
        {"'forbid': {'+x': [['floor', 'wal']]}", "r.json:1: unknown tile \"wal\""},
        {"'forbid': {'+x': [['floor', 'wall', 'all']]}", "or a forbidden pair"}};
    put("s.csv", "floor,wall\nwall,floor\n");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "{'import': 's.csv', %s}", cases[i][0]);
        put("r.json", text);
        assert_int_equal(shell("solve r.json"), 2);
        assert_contains("stderr", cases[i][1]);
    }
    put("r.json", "{'pattern': 2, 'tiles': [{'name': 'a'}]}");
    assert_int_equal(shell("solve r.json"), 2);
    assert_contains("stderr", "is for a ruleset that imports a sample");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_forbidden_pair_turns_and_mirrors_as_declared),
        SCRATCH_TEST(a_tile_that_does_not_turn_keeps_the_pair_from_turning),
        SCRATCH_TEST(allowed_pairs_restrict_each_axis_that_they_turn_onto),
        SCRATCH_TEST(pairs_turn_by_sixths_on_a_hex),
        SCRATCH_TEST(a_forbidden_pair_is_taken_out_of_a_sample),
        SCRATCH_TEST(tags_name_a_samples_cells_and_colours),
        SCRATCH_TEST(a_colour_for_a_name_that_the_sample_lacks_gets_a_warning),
        SCRATCH_TEST(what_a_sample_cannot_take_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Samples, from the command line to the independent checker. */
#include "shell.h"

static void blank_cells_and_separate_samples_teach_no_pairs(void **state) {
    (void)state;
    put("one.csv", "a,a,,b,b\na,a,,b,b\n");
    put("two.csv", "c,c\nc,c\n");
    put("ab.csv", "a,b\na,b\n");
    put("bc.csv", "b,c\nb,c\n");
    assert_int_equal(
        shell("for n in 1 2; do "
              "set -- one.csv --sample two.csv --pattern $n --no-wrap-input; "
              "solve \"$@\" --size 3x2 --side -x=c -o c.csv && verify \"$@\" c.csv || exit; "
              "solve \"$@\" --cells ab.csv; [ $? = 3 ] || exit 9; "
              "verify \"$@\" ab.csv; [ $? = 1 ] || exit 9; "
              "verify \"$@\" bc.csv; [ $? = 1 ] || exit 9; done"),
        0);
    assert_string_equal(contents("c.csv"), "c,c,c\nc,c,c\n");
    assert_int_equal(shell("solve one.csv --pattern 1 --no-wrap-input --cells ab.csv"), 3);
    assert_int_equal(shell("solve one.csv --pattern 5"), 2);
    assert_contains("stderr", "every window of size 5 holds a blank cell");
    assert_int_equal(shell("solve one.csv --sample two.csv -o two.csv"), 2);
    assert_contains("stderr", "would replace an input");
}

/* The last pattern is beside the post, and cannot fill a row. */
static void the_ground_is_the_bottom_row_however_the_sample_ends(void **state) {
    (void)state;
    put("s.csv", "s,s,s,s,s\ns,s,s,s,s\ns,s,s,p,s\ng,g,g,g,g\n");
    put("tall.csv", "s,s,s,p,s\ns,s,s,s,s\ns,s,s,s,s\ng,g,g,g,g\n");
    assert_int_equal(shell("solve s.csv --pattern 2 --symmetry 2 --no-wrap-input --ground=-1"), 3);
    assert_int_equal(shell("for rules in 's.csv --no-wrap-input' tall.csv; do "
                           "set -- $rules --pattern 2 --symmetry 2 --ground; "
                           "solve \"$@\" --size 4x7 -o o.csv && verify \"$@\" o.csv && "
                           "[ \"$(grep -n g o.csv)\" = 7:g,g,g,g ] || exit 9; done"),
                     0);
    put("sky.csv", "s,s\ns,s\n");
    assert_int_equal(
        shell("verify s.csv sky.csv --pattern 2 --symmetry 2 --no-wrap-input --ground"), 1);
}

static void a_named_side_overrides_all(void **state) {
    (void)state;
    put("r.json", "{'tiles': [{'name': 'air'}, {'name': 'soil'}]}");
    assert_int_equal(shell("set -- --side +y=soil --side all=air; "
                           "solve r.json --size 3x2 \"$@\" -o o.csv && verify r.json o.csv \"$@\""),
                     0);
    assert_string_equal(contents("o.csv"), "air,air,air\nsoil,soil,soil\n");
    put("bad.csv", "air,air\nsoil,air\nsoil,soil\n");
    assert_int_equal(shell("verify r.json bad.csv --side +y=soil --side all=air"), 1);
}

static void a_tag_names_its_tiles(void **state) {
    (void)state;
    put("r.json", "{'tiles': [{'name': 'oak', 'tags': ['tree']}, {'name': 'sand'},"
                  "{'name': 'fir', 'tags': ['tree']}]}");
    put("two.csv", "oak,sand,fir\n");
    assert_int_equal(shell("solve r.json --size 3x1 --count tree=0 -o o.csv"), 0);
    assert_string_equal(contents("o.csv"), "sand,sand,sand\n");
    assert_int_equal(shell("verify r.json two.csv --count tree=2"), 0);
    assert_int_equal(shell("verify r.json two.csv --count tree=1"), 1);
}

static void warnings_and_misfit_options_are_reported(void **state) {
    (void)state;
    put("s.csv", "wall,wall\nwall,WALL\n");
    assert_int_equal(shell("solve s.csv --size 4"), 0);
    assert_contains("stderr", "s.csv:2: warning: \"WALL\" is a tile of its own");
    assert_int_equal(shell("\"${0%solve}lint\" s.csv --size 4"), 0);
    assert_contains("stdout", "did you mean \"wall\"? [files]");
    assert_int_equal(shell("solve s.csv --connected"), 2);
    assert_contains("stderr", "need links, and a sample has none");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(blank_cells_and_separate_samples_teach_no_pairs),
        SCRATCH_TEST(the_ground_is_the_bottom_row_however_the_sample_ends),
        SCRATCH_TEST(a_named_side_overrides_all),
        SCRATCH_TEST(a_tag_names_its_tiles),
        SCRATCH_TEST(warnings_and_misfit_options_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

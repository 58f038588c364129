#include "cli/tests/shell.h"

#define VERIFY "'" WFC_BIN_DIR "/wfc-verify' "
#define LINT "'" WFC_BIN_DIR "/wfc-lint' "
#define LOOP "'" WFC_SOURCE_DIR "/docs/examples/loop.json' "

static void put_outputs(void) {
    put("ring.csv", "corner 0,corner 3\ncorner 1,corner 2\n");
    put("a&b.csv", "corner 0,corner 3\ncorner 1,corner 1\n");
}

static void the_exit_status_is_that_of_the_worst_file(void **state) {
    (void)state;
    put_outputs();
    assert_int_equal(shell(VERIFY LOOP "ring.csv --single-loop"), 0);
    assert_contains("stdout", "ring.csv: ok: 2x2, adjacency, closed, loops, single-loop; 1 loop");
    assert_int_equal(shell(VERIFY LOOP "ring.csv 'a&b.csv' --closed --threads 2"), 1);
    assert_contains("stdout",
                    "a&b.csv: closed: (1, 1): the open +x face of \"corner 1\" leads out");
    assert_contains("stdout", "1 ok, 1 failed, 0 not checked");
    assert_int_equal(shell(VERIFY LOOP "absent.csv 'a&b.csv'"), 2);
    assert_contains("stderr", "absent.csv");
    assert_contains("stdout", "a&b.csv: FAILED");
    assert_int_equal(shell(VERIFY LOOP "ring.csv --size 3x3"), 2);
    assert_int_equal(shell(VERIFY LOOP "ring.csv --count cornet=1"), 2);
    assert_contains("stderr", "--count");
    assert_int_equal(shell(VERIFY LOOP), 2);
    assert_int_equal(shell(VERIFY "ring.csv " LOOP), 2);
    assert_contains("stderr", "loop.json: not a solution");
}

static void reports_give_each_violation(void **state) {
    (void)state;
    put_outputs();
    assert_int_equal(shell(VERIFY LOOP "'a&b.csv' --closed --json --junit report.xml"), 1);
    assert_contains("stdout", "\"violation_count\": 2");
    assert_contains("stdout", "\"face\": \"+x\"");
    assert_contains("report.xml", "tests=\"3\" failures=\"2\" errors=\"0\"");
    assert_contains("report.xml",
                    "classname=\"a&#38;b.csv\" name=\"closed\"><failure message=\"(1, 1)");
}

static void the_look_pools_the_outputs(void **state) {
    (void)state;
    put("two.json", "{'tiles': [{'name': 'a'}, {'name': 'b', 'weight': 0}]}");
    put("a.csv", "a,a\na,a\n");
    put("b.csv", "b,b,b,b\n");
    put("c.csv", "c\n");
    assert_int_equal(shell(VERIFY "two.json a.csv b.csv --look --threads 2"), 0);
    assert_contains("stdout",
                    "The look of 2 outputs:\n  used             2 of 2\n  variety          2.0");
    assert_contains("stdout", "drift with size  0.500");
    assert_int_equal(shell(VERIFY "two.json b.csv --look --small b.csv --json"), 0);
    assert_contains("stdout", "\"from_weights\": 1.0");
    assert_contains("stdout", "\"drift_with_size\": 0.0");
    assert_int_equal(shell(VERIFY "two.json b.csv --look --small c.csv"), 2);
    assert_contains("stderr", "--small c.csv: (0, 0)");
    assert_int_equal(shell(VERIFY "two.json b.csv --small b.csv"), 2);
}

static void a_drawing_shows_faults_and_spares_the_inputs(void **state) {
    (void)state;
    put_outputs();
    assert_int_equal(shell(VERIFY LOOP "ring.csv --draw right.png"), 0);
    assert_int_equal(shell(VERIFY LOOP "ring.csv 'a&b.csv' --acyclic --draw '{name}.png'"), 1);
    assert_int_equal(shell("cmp right.png ring.png"), 1);
    assert_int_equal(shell(VERIFY LOOP "ring.csv 'a&b.csv' --draw one.png"), 2);
    assert_int_equal(shell(VERIFY "ring.png ring.png --draw ring.png"), 2);
    assert_int_equal(
        shell("cp ring.png kept.png;" VERIFY LOOP "ring.csv ./ring.png --draw '{name}.png'"), 2);
    assert_contains("stderr", "ring.png: the output would replace an input");
    assert_int_equal(shell("cmp ring.png kept.png"), 0);
    assert_int_equal(
        shell("mkdir b; cp ring.csv b;" VERIFY LOOP "ring.csv b/ring.csv --draw '{name}-2.png'"),
        2);
    assert_contains("stderr", "ring.csv and b/ring.csv would both be drawn to ring-2.png");
    assert_int_equal(shell(VERIFY LOOP "ring.csv --junit ring.csv"), 2);
    assert_contains("ring.csv", "corner 0");
}

static void a_picture_is_read_by_its_tiles_art(void **state) {
    (void)state;
    put_outputs();
    put("one.csv", "corner 0\n");
    put("art.json", "{'version': 1, 'tiles': [{'name': 'corner', 'image': 'art.png',"
                    " 'links': [['+x', '+y']], 'variants': 'rotate'}]}");
    assert_int_equal(shell(VERIFY LOOP "one.csv --draw art.png"), 0);
    assert_int_equal(shell(VERIFY "art.json ring.csv --draw ring.png"), 0);
    assert_int_equal(shell(VERIFY "art.json ring.png --single-loop"), 0);
    assert_int_equal(shell(VERIFY "art.json ring.png --acyclic"), 1);
    assert_int_equal(shell(VERIFY LOOP "ring.png"), 2);
    assert_contains("stderr", "no image");
}

static void mxgmns_text_is_an_output(void **state) {
    (void)state;
    put("ring.txt", "corner 0, corner 3, \r\ncorner 1, corner 2, \r\n");
    assert_int_equal(shell(VERIFY LOOP "ring.txt --single-loop"), 0);
}

/* The output comes through a pipe, and only once the line has been seen. */
static void a_terminal_sees_progress_within_one_file(void **state) {
    (void)state;
    put_outputs();
    assert_int_equal(shell("mkfifo slow.csv; : >screen; { timeout 60 sh -c"
                           " 'until grep -q \"reading slow.csv\" screen; do sleep 0.1; done';"
                           " cat ring.csv >slow.csv; } &"
                           " script -qefc \"" VERIFY LOOP "ring.csv slow.csv\" screen </dev/null"),
                     0);
    assert_contains("screen", "\rreading slow.csv (");
    assert_contains("screen", " s):  50%\033[K\r\033[Kslow.csv: ok");
}

static void lint_fails_only_on_errors(void **state) {
    (void)state;
    assert_int_equal(shell(LINT LOOP "--size 4 --pairs pairs.png"), 0);
    assert_contains("stdout", "warning: no tile has the faces -x open, -y shut, +x shut, +y shut");
    assert_true(exists("pairs.png"));
    assert_int_equal(shell(LINT LOOP "--size 4 --complete --junit report.xml"), 1);
    assert_contains("report.xml", "name=\"missing\"><failure");
    assert_int_equal(shell(LINT LOOP "--size 3 --single-loop --coverage 1 --json"), 1);
    assert_contains("stdout", "3x3 has no solution with --single-loop, --coverage 1");
}

static void lint_reports_what_it_runs_out_of(void **state) {
    (void)state;
    assert_int_equal(shell("ulimit -f 1; " LINT LOOP "--size 4 --complete --json"), 2);
    assert_contains("stderr", "standard output");
#ifndef WFC_INSTRUMENTED /* a sanitizer cannot start under a cap on memory */
    assert_int_equal(shell("ulimit -v 80000; " LINT LOOP "--size 4000"), 2);
    assert_contains("stderr", "wfc-lint: out of memory");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_exit_status_is_that_of_the_worst_file),
        SCRATCH_TEST(reports_give_each_violation),
        SCRATCH_TEST(the_look_pools_the_outputs),
        SCRATCH_TEST(a_drawing_shows_faults_and_spares_the_inputs),
        SCRATCH_TEST(a_picture_is_read_by_its_tiles_art),
        SCRATCH_TEST(mxgmns_text_is_an_output),
        SCRATCH_TEST(a_terminal_sees_progress_within_one_file),
        SCRATCH_TEST(lint_fails_only_on_errors),
        SCRATCH_TEST(lint_reports_what_it_runs_out_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

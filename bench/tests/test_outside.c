/* wfc-bench with outside solvers. */
#include "recorded.h"
#include "results/summary.h"

static const char *evidence(const wfc_scratch *scratch) {
    return wfc_textf(scratch->pool, "--evidence=%s", wfc_scratch_path(scratch, "evidence"));
}

/* docs/examples/solver.c, with `more` after its three arguments. */
static const char *example(const wfc_scratch *scratch, const char *name, const char *more) {
    return wfc_textf(scratch->pool, "%s=%s {rules} {seed} {output} %s", name,
                     wfc_shell_word(scratch->pool, WFC_BIN_DIR "/example_solver"), more);
}

#define ON_WEAVE(scratch, ...)                                                                     \
    BENCH((scratch), "run", wfc_scratch_path((scratch), "weave.json"), "--size=4",                 \
          "--timeout=600", evidence(scratch), __VA_ARGS__)

static void outside_solvers_are_checked_by_the_checkers(void **state) {
    const wfc_scratch *scratch = *state;
    const char *rules =
        file_with(scratch, "it's two.json",
                  "{\"version\": 1, \"tiles\": [{\"name\": \"a\"}, {\"name\": \"b\"}],"
                  " \"forbid\": {\"+x\": [[\"a\", \"b\"]]}}");
    const char *copy = wfc_scratch_path(scratch, "copy");
    const char *right = wfc_textf(
        scratch->pool, "--solver=right=sh -c 'echo 1 0 >$0; cp $1 $2' {output} {rules} %s",
        wfc_shell_word(scratch->pool, copy));
    assert_int_equal(
        BENCH(scratch, "run", rules, "--size=2x1", "--runs=1", "--variants=auto", "--timeout=600",
              "--json", evidence(scratch), right, "--solver=wrong=sh -c 'echo 0 1 >$0' {output}",
              "--solver=short=sh -c 'echo 0 >$0' {output}",
              "--solver=denies=sh -c 'exit 3' {output}", "--solver=fails=false {output}"),
        1);
    const wfc_ending expected[] = {WFC_ENDING_SOLVED, WFC_ENDING_SOLVED, WFC_ENDING_WRONG,
                                   WFC_ENDING_WRONG,  WFC_ENDING_WRONG,  WFC_ENDING_GAVE_UP};
    assert_holds(contents(scratch, "stderr.log"), "fails gave up on its first seed: exit status 1");
    const wfc_results results = printed(scratch);
    assert_int_equal(results.case_count, 6);
    for (size_t i = 0; i < results.case_count; i++) {
        assert_int_equal(results.cases[i].trials[0].ending, expected[i]);
    }
    assert_string_equal(
        contents(scratch, "copy"),
        "wfckit-rules 1\ngrid square\nsize 2 1 1\nperiodic 0 0 0\ntiles 2\nfaces 4\n"
        "weights 1 1\nsupports\n1 0\n2 0 1\n2 0 1\n2 0 1\n2 0 1\n1 1\n2 0 1\n2 0 1\n"
        "restrictions 0\nremoved 0\nedges 0\n");
}

/* One built with a sanitizer, for instance, could not start under it. */
static void outside_solvers_are_free_of_the_memory_cap(void **state) {
    const wfc_scratch *scratch = *state;
    const char *solver = wfc_textf(scratch->pool, "--solver=a=sh -c 'ulimit -d >$1' {output} %s",
                                   wfc_shell_word(scratch->pool, wfc_scratch_path(scratch, "its")));
    BENCH(scratch, "run", wfc_scratch_path(scratch, "maze.json"), "--size=2", "--runs=1",
          "--variants=auto", "--timeout=600", evidence(scratch), solver);
    assert_int_equal(wfc_spawn(scratch, WFC_WORDS("sh", "-c", "ulimit -d"), "ours", NULL, NULL),
                     WFC_OK);
    assert_string_equal(contents(scratch, "its"), contents(scratch, "ours"));
}

static void a_crash_fails_and_leaves_a_folder_that_repeats_it(void **state) {
    const wfc_scratch *scratch = *state;
    assert_int_equal(
        ON_WEAVE(
            scratch, "--runs=2", "--seed=7",
            "--solver=it's=sh -c 'echo \"$1\" >$0; echo oops >&2; kill -SEGV $$' {output} {seed}"),
        1);
    assert_holds(contents(scratch, "out"), "2 crashed");
    assert_holds(contents(scratch, "out"), "seed 7: it died of SIGSEGV");
#define KEPT "evidence/weave-json-4x4-it-s-seed-7/"
    assert_string_equal(contents(scratch, KEPT "stderr.txt"), "oops\n");
    assert_string_equal(contents(scratch, KEPT "output.txt"), "7\n");
    assert_int_equal(bench(scratch, WFC_WORDS(wfc_scratch_path(scratch, KEPT "command.sh"))), 139);
    assert_string_equal(contents(scratch, KEPT "output-again.txt"), "7\n");
    assert_int_equal(BENCH(scratch, "rules", wfc_scratch_path(scratch, "weave.json"), "--size=4"),
                     0);
    assert_string_equal(contents(scratch, "out"), contents(scratch, KEPT "rules.txt"));
    assert_int_equal(BENCH(scratch, "rules", wfc_scratch_path(scratch, "weave.json"), "--closed"),
                     0);
    assert_holds(contents(scratch, WFC_STDERR_FILE), "leave out rules about links");
}

static void a_wrong_output_and_a_false_claim_are_kept(void **state) {
    const wfc_scratch *scratch = *state;
    assert_int_equal(ON_WEAVE(scratch, "--runs=3",
                              "--solver=a=sh -c 'seq 0 7 >$0; seq 0 7 >>$0' {output}",
                              "--solver=b=sh -c 'echo none >&2; exit 3' {output}"),
                     1);
    assert_holds(contents(scratch, "evidence/weave-json-4x4-a-seed-0/finding.txt"),
                 "one face is open");
    assert_holds(contents(scratch, "evidence/weave-json-4x4-a-seed-0/output.txt"), "7\n0\n1\n");
    assert_string_equal(contents(scratch, "evidence/weave-json-4x4-b-seed-0/stderr.txt"), "none\n");
}

static void a_solver_that_never_ends_is_stopped_with_its_children(void **state) {
    const wfc_scratch *scratch = *state;
    const char *pipe = wfc_scratch_path(scratch, "pipe");
    const char *solver = "--solver=a=sh -c 'sleep 900 & sleep 900' {output}";
    /* cat ends only once no process holds the pipe. */
    assert_int_equal(
        bench(scratch, WFC_WORDS("sh", "-c", "\"$@\" 3>&1 >\"$0\" | timeout 300 cat", pipe,
                                 BENCH_PROGRAM, "run", "--only=weave", "--size=2", "--runs=1",
                                 "--variants=none", "--timeout=0.2", solver)),
        0);
    assert_holds(contents(scratch, "pipe"), "1 timed out");
}

static void starting_and_reading_count_for_every_side_or_for_none(void **state) {
    const wfc_scratch *scratch = *state;
    const char *slow_to_start =
        "--solver=a=sh -c 'sleep 0.01; yes 0 | head -16 >$0; echo 0.00023 >$1' {output} {time}";
    assert_int_equal(
        ON_WEAVE(scratch, "--runs=1", "--variants=auto", slow_to_start, "--baseline=a", "--json"),
        0);
    wfc_results results = printed(scratch);
    assert_string_equal(results.cases[0].variant, "a");
    assert_near(wfc_summarise(&results.cases[0]).seconds, 0.00023, 1e-12);
    assert_false(results.cases[1].whole_processes);
    assert_int_equal(ON_WEAVE(scratch, "--runs=1", "--variants=auto", slow_to_start, "--solver",
                              example(scratch, "b", ""), "--json"),
                     0);
    results = printed(scratch);
    assert_true(results.cases[0].whole_processes);
    assert_true(wfc_summarise(&results.cases[1]).seconds >= 0.01);
    assert_int_equal(BENCH(scratch, "merge", file_with(scratch, "raced", contents(scratch, "out"))),
                     0);
    assert_holds(contents(scratch, "out"), "Every time is that of a whole process");
    assert_int_equal(
        ON_WEAVE(scratch, "--runs=1",
                 "--solver=a=sh -c 'yes 0 | head -16 >$0; echo 230000 >$1' {output} {time}"),
        1);
    assert_holds(contents(scratch, "out"), "{time} must hold one number");
}

static void mistakes_in_a_command_are_named(void **state) {
    const wfc_scratch *scratch = *state;
    assert_int_equal(ON_WEAVE(scratch, "--solver=a=./no-such-solver {output}"), 2);
    assert_holds(contents(scratch, WFC_STDERR_FILE), "cannot run ./no-such-solver");
    assert_int_equal(ON_WEAVE(scratch, "--solver=a=sh -c 'true {output}"), 2);
    assert_holds(contents(scratch, WFC_STDERR_FILE), "not closed");
    assert_int_equal(ON_WEAVE(scratch, "--baseline=atuo"), 2);
    assert_holds(contents(scratch, WFC_STDERR_FILE), "did you mean \"auto\"");
    const wfc_words words = wfc_shell_split(scratch->pool, " a\\ b  '' \"c\\\"$d\\e\"'*\\' ");
    assert_string_equal(wfc_join(scratch->pool, words, "|"), "a b||c\"$d\\e*\\");
}

static void the_gate_counts_and_races_an_outside_solver(void **state) {
#ifdef WFC_INSTRUMENTED /* Valgrind cannot run a sanitized program */
    skip();
#endif
    const wfc_scratch *scratch = *state;
    const char *old = wfc_scratch_path(scratch, "old");
    const char *now = wfc_scratch_path(scratch, "now");
    const char *twice =
        wfc_textf(scratch->pool, "a=sh -c '\"$@\" && \"$@\"' sh %s", example(scratch, "", "") + 1);
    assert_int_equal(ON_WEAVE(scratch, "--gate", "--runs=2", "--counted=1", "--solver",
                              example(scratch, "a", ""), "-o", old),
                     0);
    assert_int_equal(ON_WEAVE(scratch, "--gate", "--runs=2", "--counted=1", "--solver", twice,
                              "--against", example(scratch, "old", ""), "-o", now, "--json"),
                     0);
    const wfc_results results = printed(scratch);
    assert_int_equal(results.case_count, 1);
    assert_int_equal(results.cases[0].lists[WFC_LIST_WALL_OLD].count, 12);
    assert_true(wfc_summarise(results.cases).peak_heap > 1000);
    assert_true(results.cases[0].look[WFC_LOOK_USED] > 1);
    assert_near(results.cases[0].figures[WFC_FIGURE_RECOUNT] /
                    wfc_summarise(results.cases).instructions,
                1, 0.001);
    assert_int_equal(BENCH(scratch, "compare", old, old), 0);
    assert_int_equal(BENCH(scratch, "compare", old, now), 1);
    assert_holds(contents(scratch, "out"), "instructions  +");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outside_solvers_are_checked_by_the_checkers),
        cmocka_unit_test(outside_solvers_are_free_of_the_memory_cap),
        cmocka_unit_test(a_crash_fails_and_leaves_a_folder_that_repeats_it),
        cmocka_unit_test(a_wrong_output_and_a_false_claim_are_kept),
        cmocka_unit_test(a_solver_that_never_ends_is_stopped_with_its_children),
        cmocka_unit_test(starting_and_reading_count_for_every_side_or_for_none),
        cmocka_unit_test(mistakes_in_a_command_are_named),
        cmocka_unit_test(the_gate_counts_and_races_an_outside_solver),
    };
    return cmocka_run_group_tests(tests, open_scratch, close_scratch);
}

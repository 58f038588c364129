/* wfc-bench as people run it. */
#include "recorded.h"
#include "results/summary.h"
#include "support/array.h"

#include <unistd.h>

static void every_built_in_workload_is_solved(void **state) {
    assert_int_equal(BENCH(*state, "run", "--sizes=12", "--variants=auto", "--runs=1",
                           "--timeout=600", "--json"),
                     0);
    const wfc_results results = printed(*state);
    assert_true(results.case_count >= 8);
    for (size_t i = 0; i < results.case_count; i++) {
        assert_int_equal(wfc_summarise(&results.cases[i]).solved, 1);
        assert_true(wfc_summarise(&results.cases[i]).peak_heap > 0);
        assert_non_null(results.cases[i].thumbnail);
    }
}

static void the_look_is_taken_at_every_size(void **state) {
    assert_int_equal(BENCH(*state, "run", "--suite=look", "--only=ridges", "--only=estates-walled",
                           "--sizes=12,16,20", "--runs=2", "--timeout=600", "--json"),
                     0);
    const wfc_results results = printed(*state);
    assert_int_equal(results.case_count, 6);
    for (const wfc_bench_case *item = results.cases; item < results.cases + 6; item++) {
        for (size_t figure = 0; figure < WFC_LOOK_FIGURES; figure++) {
            assert_true(item->look[figure] >= 0);
        }
        assert_true(item->trials[1].look[WFC_LOOK_USED] <= item->look[WFC_LOOK_USED]);
    }
    assert_string_equal(results.cases[0].shares[1].name, "lake");
    assert_near(results.cases[0].shares[1].mean,
                results.cases[0].lists[WFC_LIST_FREQUENCIES].values[1], 1e-5);
}

static void every_stage_is_measured_in_place_of_the_solving(void **state) {
    const wfc_scratch *scratch = *state;
    assert_int_equal(
        BENCH(scratch, "run", "--suite=stages", "--size=6", "--runs=1", "--timeout=600", "--json"),
        0);
    wfc_results results = printed(scratch);
    assert_true(results.case_count >= 8);
    for (size_t i = 0; i < results.case_count; i++) {
        const wfc_bench_case *item = &results.cases[i];
        const bool metered = item->workload == strstr(item->workload, "check") ||
                             item->workload == strstr(item->workload, "compile");
        assert_int_equal(wfc_summarise(item).solved, 1);
        assert_true(wfc_summarise(item).work > 0);
        assert_near(item->trials[0].metrics[WFC_METRIC_DECISIONS], 0, 0);
        assert_int_equal(wfc_summarise(item).peak_heap > 0, metered);
    }
    const char *rules = wfc_scratch_path(scratch, "maze.json");
    assert_int_equal(BENCH(scratch, "run", rules, "--size=5", "--stage=txt", "--json"), 0);
    results = printed(scratch);
    assert_string_equal(wfc_case_name(scratch->pool, results.cases), "maze.json:txt 5x5 auto");
    assert_near(wfc_summarise(results.cases).work, 25, 0);
    assert_int_equal(BENCH(scratch, "run", rules, "--stage=chek"), 2);
    assert_holds(contents(scratch, "stderr.log"), "did you mean \"check\"");
    assert_int_equal(BENCH(scratch, "run", rules, "--stage=tmx"), 2);
    assert_int_equal(BENCH(scratch, "run", rules, "--stage=csv", "--movement=walking"), 2);
    assert_int_equal(BENCH(scratch, "run", rules, "--stage=csv", "--solver=a=true {output}"), 2);
}

static void a_slower_writer_blocks_the_default_gate(void **state) {
#ifdef WFC_INSTRUMENTED /* Valgrind cannot run a sanitized program */
    skip();
#endif
    const wfc_scratch *scratch = *state;
    const char *old = wfc_scratch_path(scratch, "old");
    const char *now = wfc_scratch_path(scratch, "now");
    assert_int_equal(BENCH(scratch, "run", "--gate", "--only=csv", "--runs=2", "--timeout=600",
                           "--json", "-o", old),
                     0);
    const wfc_results results = printed(scratch);
    const wfc_bench_case *item = results.cases;
    assert_true(wfc_summarise(item).instructions > 64 * 64);
    assert_int_equal(item->lists[WFC_LIST_SEED_INSTRUCTIONS].count, 2);
    item->lists[WFC_LIST_SEED_INSTRUCTIONS].values[0] *= 5;
    assert_int_equal(wfc_save_json(now, wfc_results_to_json(&results), NULL), WFC_OK);
    assert_int_equal(BENCH(scratch, "compare", old, now), 1);
    assert_holds(contents(scratch, "out"), "csv 64x64 auto  instructions");
}

static void shards_of_unlike_problems_do_not_merge(void **state) {
    const char *rules = wfc_scratch_path(*state, "maze.json");
    const char *open = wfc_scratch_path(*state, "open");
    const char *shut = wfc_scratch_path(*state, "shut");
    assert_int_equal(BENCH(*state, "run", rules, "--size=2", "--shard=1/2", "-o", open), 0);
    assert_int_equal(BENCH(*state, "run", rules, "--size=2", "--shard=2/2", "-o", shut, "--closed"),
                     0);
    assert_int_equal(BENCH(*state, "merge", open, shut), 2);
    assert_holds(contents(*state, "stderr.log"), "the options differ");
}

static int run_shard(const wfc_scratch *scratch, const char *shard, const char *output) {
    return BENCH(scratch, "run", "--only=weave", "--only=terraces", "--sizes=4,6,8", "--runs=5",
                 "--variants=auto", "--vary=order=mrv,scanline", "--vary=threads=1,2", "--json",
                 "--timeout=600", "--shard", shard, "-o", wfc_scratch_path(scratch, output));
}

static void shards_merge_into_the_whole_run(void **state) {
    const wfc_scratch *scratch = *state;
    assert_int_equal(run_shard(scratch, "1/1", "whole"), 0);
    const wfc_results whole = printed(scratch);
    assert_int_equal(whole.case_count, 2 * 3 * 5);
    assert_int_equal(run_shard(scratch, "1/2", "first"), 0);
    assert_int_equal(run_shard(scratch, "2/2", "second"), 0);
    const char *first = wfc_scratch_path(scratch, "first");
    const char *second = wfc_scratch_path(scratch, "second");
    assert_int_equal(BENCH(scratch, "merge", second, first, "--json"), 0);
    const wfc_results merged = printed(scratch);
    assert_int_equal(merged.case_count, whole.case_count);
    for (size_t i = 0; i < whole.case_count; i++) {
        const wfc_bench_case *a = &whole.cases[i];
        const wfc_bench_case *b = &merged.cases[i];
        assert_string_equal(wfc_case_name(scratch->pool, a), wfc_case_name(scratch->pool, b));
        assert_true(a->trials[4].hash == b->trials[4].hash);
        assert_near(wfc_summarise(a).work, wfc_summarise(b).work, 0);
    }
    assert_int_equal(BENCH(scratch, "merge", first), 1);
    assert_holds(contents(scratch, "stderr.log"), "shard 2/2 is missing");
    assert_int_equal(BENCH(scratch, "merge", first, first), 2);
    assert_int_equal(BENCH(scratch, "merge", first, wfc_scratch_path(scratch, "whole")), 2);
}

static void a_suite_file_sets_options_and_budgets(void **state) {
    const wfc_scratch *scratch = *state;
    const char *suite =
        file_with(scratch, "suite.json",
                  "{\"version\": 1.0, \"runs\": 2.0, \"timeout\": 6e2, \"variants\": \"auto\", "
                  "\"workloads\": [{"
                  "\"rules\": \"weave.json\", \"sizes\": [\"5x3\"], \"periodic\": true,"
                  " \"budgets\": {\"peak_heap\": 10}}]}");
    assert_int_equal(BENCH(scratch, "run", "--suite", suite), 1);
    assert_holds(contents(scratch, "out"), "against a limit of 10");
    suite =
        file_with(scratch, "suite.json",
                  "{\"version\": 1, \"workloads\": [{\"rules\": \"a.json\", \"clsed\": true}]}");
    assert_int_equal(BENCH(scratch, "run", "--suite", suite), 2);
    assert_holds(contents(scratch, "stderr.log"),
                 "suite.json:1: unknown key \"clsed\"; did you mean \"closed\"?");
}

static void bad_usage_is_refused(void **state) {
    static const char *const cases[][3] = {
        {"rum", "--json", "did you mean \"run\""},
        {"run", "--shard=3/2", "I/N"},
        {"run", "--only=weav", "\"weave\""},
        {"run", "--vary=threads", "cannot vary"},
        {"run", "--closed", "needs RULES"},
        {"compare", "one.json", "OLD.json NEW.json"},
        {"run", "--solver=mine", "NAME=COMMAND"},
        {"report", "absent.json", "absent.json"},
        {"run", "--output=a.csv", "use --csv"},
        {"run", "--vary=ordr", "mean \"order\""},
        {"run", "--suite=stage", "mean \"stages\""},
        {"maze.json", "--size=2", "is not run, compare"},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        assert_int_equal(BENCH(*state, cases[i][0], cases[i][1]), 2);
        assert_holds(contents(*state, "stderr.log"), cases[i][2]);
    }
    assert_int_equal(BENCH(*state, "run", "--size=2", "--sizes=3,4"), 2);
    assert_holds(contents(*state, "stderr.log"), "not both");
}

static void no_output_replaces_an_input(void **state) {
    static const char RULES[] = "{\"tiles\": [{\"name\": \"a\"}]}";
    const char *rules = file_with(*state, "rules.json", RULES);
    assert_int_equal(BENCH(*state, "run", rules, "--size=2", "--json", "-o", rules), 2);
    assert_holds(contents(*state, "out"), "would replace an input");
    const char *suite = file_with(
        *state, "suite.json",
        "{\"version\": 1, \"workloads\": [{\"rules\": \"rules.json\", \"sizes\": [\"2\"]}]}");
    assert_int_equal(BENCH(*state, "run", "--suite", suite, "-o", rules), 2);
    assert_holds(contents(*state, "stderr.log"), "would replace an input");
    assert_string_equal(contents(*state, "rules.json"), RULES);
    const char *run = wfc_scratch_path(*state, "run");
    assert_int_equal(BENCH(*state, "run", rules, "--size=2", "--runs=1", "-o", run), 0);
    assert_int_equal(BENCH(*state, "compare", run, run, "--csv", run), 2);
    assert_int_equal(BENCH(*state, "merge", run, "--junit", run), 2);
    assert_int_equal(BENCH(*state, "report", run, "--benchmark-json", run), 2);
    assert_int_equal(BENCH(*state, "merge", run), 0);
    const char *twice = wfc_scratch_path(*state, "twice");
    assert_int_equal(BENCH(*state, "merge", run, "-o", twice, "--csv", twice), 2);
    assert_holds(contents(*state, "stderr.log"), "named for two outputs");
}

static void an_interrupted_run_spares_older_results(void **state) {
    const wfc_scratch *scratch = *state;
    const char *output = file_with(scratch, "older", "precious");
    const char *stopper = wfc_textf(
        scratch->pool,
        "--solver=stop=sh -c 'if test -e \"$1\"; then kill $(cat \"$2\"); fi' {output} %s %s",
        wfc_shell_word(scratch->pool, wfc_scratch_path(scratch, "older.partial")),
        wfc_shell_word(scratch->pool, wfc_scratch_path(scratch, "pid")));
    const wfc_words command =
        WFC_WORDS("sh", "-c", "sh -c 'echo $$ >\"$0\"; exec \"$@\"' \"$@\"; echo $?", "sh",
                  wfc_scratch_path(scratch, "pid"), BENCH_PROGRAM, "run", "--only=weave",
                  "--sizes=4,5,6", "--runs=1", "--variants=auto", "--evidence",
                  wfc_scratch_path(scratch, "evidence"), stopper, "-o", output);
    assert_int_equal(bench(scratch, command), 0);
    assert_string_equal(contents(scratch, "out"), "143\n");
    assert_string_equal(contents(scratch, "older"), "precious");
    assert_holds(contents(scratch, "older.partial"), "\"complete\": false");
    assert_int_equal(BENCH(scratch, "run", "--only=weave", "--sizes=4", "--runs=1", "-o", output),
                     0);
    assert_holds(contents(scratch, "older"), "\"complete\": true");
    assert_int_not_equal(access(wfc_scratch_path(scratch, "older.partial"), F_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_built_in_workload_is_solved),
        cmocka_unit_test(the_look_is_taken_at_every_size),
        cmocka_unit_test(every_stage_is_measured_in_place_of_the_solving),
        cmocka_unit_test(a_slower_writer_blocks_the_default_gate),
        cmocka_unit_test(shards_of_unlike_problems_do_not_merge),
        cmocka_unit_test(shards_merge_into_the_whole_run),
        cmocka_unit_test(a_suite_file_sets_options_and_budgets),
        cmocka_unit_test(bad_usage_is_refused),
        cmocka_unit_test(no_output_replaces_an_input),
        cmocka_unit_test(an_interrupted_run_spares_older_results),
    };
    return cmocka_run_group_tests(tests, open_scratch, close_scratch);
}

/* Results, profiles and reports, read and written. */
#include "recorded.h"
#include "report/report.h"
#include "run/tools.h"
#include "support/array.h"

#include <unistd.h>

static void results_survive_being_stored(void **state) {
    const wfc_scratch *scratch = *state;
    const char *path = wfc_scratch_path(scratch, "stored.json");
    const wfc_results results = recorded(scratch->pool, (recipe){1, 1, 0.1, 1});
    results.cases[0].trials[0].seed = UINT64_MAX;
    assert_int_equal(wfc_save_json(path, wfc_results_to_json(&results), NULL), WFC_OK);
    const char *first = contents(scratch, "stored.json");
    wfc_results read;
    assert_int_equal(wfc_results_read(scratch->pool, path, &read, NULL), WFC_OK);
    assert_true(read.cases[0].trials[0].seed == UINT64_MAX);
    assert_true(read.cases[1].trials[7].hash == results.cases[1].trials[7].hash);
    assert_int_equal(wfc_save_json(path, wfc_results_to_json(&read), NULL), WFC_OK);
    assert_string_equal(contents(scratch, "stored.json"), first);
}

static void other_files_are_refused_with_the_cause(void **state) {
    static const char *const cases[][2] = {
        {"{\n\"version\": }", "bad.json:2:"},
        {"{\"version\": 9}", "version 9"},
        {"{\"version\": 1, \"tiles\": []}", "\"cases\" is missing"},
        {"{\"version\": 1, \"date\": \"\", \"plan\": \"\", \"shard_count\": 1, \"cases\": [3]}",
         "case 1: \"workload\""},
    };
    const wfc_scratch *scratch = *state;
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        wfc_results results;
        wfc_error error;
        const char *path = file_with(scratch, "bad.json", cases[i][0]);
        assert_int_equal(wfc_results_read(scratch->pool, path, &results, &error), WFC_INVALID);
        assert_holds(error.message, cases[i][1]);
    }
}

static void callgrind_counts_what_each_function_spent_itself(void **state) {
    wfc_bench_case item = wfc_blank_case();
    wfc_read_callgrind(((wfc_scratch *)*state)->pool,
                       "part: 1\nfn=solve\n0 10 4\ncfn=ban\ncalls=2 0\n0 90 9\n\nfn=ban\n0 90 9\n"
                       "totals: 100 13 0 1 2 3 1\npart: 2\nfn=ban\n0 50\ntotals: 50\n"
                       "part: 3\ntotals: 0\n",
                       &item);
    assert_near(item.figures[WFC_FIGURE_INSTRUCTIONS], 150, 0);
    assert_near(item.figures[WFC_FIGURE_CACHE_MISSES], 6, 0);
    assert_int_equal(item.lists[WFC_LIST_SEED_INSTRUCTIONS].count, 2);
    assert_int_equal(item.function_count, 2);
    assert_string_equal(item.functions[0].name, "ban");
    assert_near(item.functions[0].instructions, 140, 0);
    assert_near(item.functions[1].instructions, 10, 0);
}

static void massif_counts_the_measured_region_at_the_peak(void **state) {
    const char *profile = "heap_tree=detailed\n n0: 7 0x1: wfc_measured_solve (trial.c:1)\n#--\n"
                          "heap_tree=peak\nn3: 1300 (heap allocation functions)\n"
                          " n0: 1000 0x2: load (in wfc-bench)\n"
                          " n1: 200 0x3: grow (pool.c:9)\n  n0: 200 0x1: wfc_measured_solve (a)\n"
                          " n0: 100 0x4: wfc_measured_solve (a)\n#--\n"
                          "heap_tree=detailed\n n0: 9 0x1: wfc_measured_solve (trial.c:1)\n";
    assert_near(wfc_read_massif(((wfc_scratch *)*state)->pool, profile), 300, 0);
}

static void names_stay_text_in_every_output(void **state) {
    const wfc_scratch *scratch = *state;
    wfc_pool *pool = scratch->pool;
    const char *mark = wfc_scratch_path(scratch, "mark");
    wfc_results results = recorded(pool, (recipe){1, 1, 0.1, 1});
    results.cases[0].workload = results.cases[1].workload =
        wfc_textf(pool, "=<b>a|b\"\t`touch %s`&", mark);
    results.cases[0].variant = results.cases[1].variant = "<b>&";
    wfc_rulings rulings = {.pool = pool};
    wfc_gate_alone(&rulings, &results);
    const wfc_history history = {&results, 1, 1};
    assert_int_equal(wfc_write_report(scratch, &history, wfc_scratch_path(scratch, "r"), NULL),
                     WFC_OK);
    assert_int_equal(wfc_export_csv(wfc_scratch_path(scratch, "r.csv"), &results, NULL), WFC_OK);
    assert_int_equal(wfc_export_junit(wfc_scratch_path(scratch, "r.xml"), &rulings, NULL), WFC_OK);
    assert_holds(contents(scratch, "r.html"), "=&lt;b&gt;a|b&quot; `touch");
    assert_holds(contents(scratch, "r.html"), "svg+xml;base64,");
    assert_null(strstr(contents(scratch, "r-time.svg"), "<b>"));
    assert_holds(contents(scratch, "r.md"), "=\\<b>a\\|b\" \\`touch");
    assert_holds(contents(scratch, "r.csv"), "\"'=<b>a|b\"\"");
    assert_holds(contents(scratch, "r.csv"), ",used,variety,");
    assert_null(strstr(contents(scratch, "r.xml"), "<b>"));
    assert_holds(contents(scratch, "r-time.png"), "PNG");
    assert_int_equal(access(mark, F_OK), -1);
}

static void a_chart_tells_of_the_workloads_that_it_leaves_out(void **state) {
    const wfc_scratch *scratch = *state;
    wfc_results results = recorded(scratch->pool, (recipe){.scale = 1, .power = 1});
    const wfc_bench_case *pair = results.cases;
    results.case_count = 100;
    results.cases = wfc_pool_array(scratch->pool, results.case_count, sizeof *results.cases);
    for (size_t i = 0; i < results.case_count; i++) {
        results.cases[i] = pair[i % 2];
        results.cases[i].workload = wfc_textf(scratch->pool, "w%zu", i / 2);
    }
    const wfc_history history = {.runs = &results, .count = 1};
    wfc_chart chart;
    assert_int_equal(wfc_draw_chart(scratch, &history, WFC_CHART_TIME, &chart, NULL), WFC_OK);
    assert_holds(chart.caption, "the first 48 of 50 workloads");
}

/* Twenty variants at one size: each is slower than the last, but for the first, which is slowest.
 */
static wfc_results crowd(wfc_pool *pool) {
    wfc_results results = recorded(pool, (recipe){1, 1, 0.1, 1});
    results.gate = false;
    results.case_count = 0;
    for (uint32_t v = 0; v < 20; v++) {
        const double cost = v == 0 ? 250 : fmax(v - 1, 1);
        wfc_bench_case item = recorded(pool, (recipe){cost, 1, 0.1, v}).cases[1];
        item.variant = wfc_textf(pool, "v%u", v);
        item.trials[0].ending = v == 5 ? WFC_ENDING_CRASHED : WFC_ENDING_SOLVED;
        wfc_results_add(pool, &results, &item);
    }
    return results;
}

static void twenty_variants_are_ranked_with_verdicts(void **state) {
    const wfc_scratch *scratch = *state;
    wfc_results results = crowd(scratch->pool);
    results.command = "wfc-bench run --vary order";
    results.commit = "0123456789ab";
    const wfc_words ranked = wfc_ranked_variants(scratch->pool, &results);
    assert_string_equal(ranked.items[2], "v3");
    assert_string_equal(ranked.items[18], "v0");
    assert_string_equal(ranked.items[19], "v5");
    const char *path = wfc_scratch_path(scratch, "crowd.json");
    assert_int_equal(wfc_save_json(path, wfc_results_to_json(&results), NULL), WFC_OK);
    assert_int_equal(BENCH(scratch, "report", path, "-o", wfc_scratch_path(scratch, "r.html")), 0);
    const char *const phrases[] = {"| the best |",
                                   "| level with the best |",
                                   "| v11 | 10 times as slow",
                                   "| v5 | unsound",
                                   "Command: wfc-bench run --vary order",
                                   "0123456789ab",
                                   "in order of rank",
                                   "of 20 variants, the baseline and the best 6"};
    for (size_t i = 0; i < WFC_COUNT_OF(phrases); i++) {
        assert_holds(contents(scratch, "r.md"), phrases[i]);
    }
    assert_int_equal(
        BENCH(scratch, "report", path, "--pair=v1,v0", "-o", wfc_scratch_path(scratch, "r.html")),
        0);
    assert_holds(contents(scratch, "r.md"), "| 0.004");
    assert_null(strstr(contents(scratch, "r.md"), "v3"));
    assert_int_equal(BENCH(scratch, "report", path, "--pair=v1,w0"), 2);
    assert_holds(contents(scratch, WFC_STDERR_FILE), "no variant \"w0\"");
    assert_string_equal(wfc_plain_variant_name(scratch->pool, "mrv/off"), "mrv/simd=off");
}

static void a_rank_is_not_won_on_easy_cases_nor_level_on_doubt(void **state) {
    const wfc_scratch *scratch = *state;
    wfc_pool *pool = scratch->pool;
    const wfc_bench_case *usual = recorded(pool, (recipe){1, 1, 0.1, 1}).cases;
    wfc_results results = recorded(pool, (recipe){1, 1, 0.1, 1});
    wfc_bench_case rivals[] = {recorded(pool, (recipe){2, 1, 0.1, 2}).cases[0],
                               recorded(pool, (recipe){1.2, 1, 0.1, 3}).cases[0]};
    rivals[0].variant = "small";
    rivals[1].variant = "brief";
    rivals[1].trial_count = 2;
    results.cases = (wfc_bench_case[]){usual[0], rivals[0], rivals[1], usual[1]};
    results.case_count = 4;
    const char *path = wfc_scratch_path(scratch, "uneven.json");
    assert_int_equal(wfc_save_json(path, wfc_results_to_json(&results), NULL), WFC_OK);
    assert_string_equal(wfc_join(pool, wfc_ranked_variants(pool, &results), " "),
                        "auto brief small");
    BENCH(scratch, "merge", path);
    assert_holds(contents(scratch, "out"), "brief    too few runs to tell");
}

static void text_is_encoded_and_quoted(void **state) {
    wfc_pool *pool = ((wfc_scratch *)*state)->pool;
    assert_string_equal(wfc_base64(pool, (const uint8_t *)"foob", 4), "Zm9vYg==");
    assert_string_equal(wfc_base64(pool, (const uint8_t *)"fooba", 5), "Zm9vYmE=");
    assert_string_equal(wfc_shell_word(pool, "it's $x"), "'it'\\''s $x'");
    assert_string_equal(wfc_show_seconds(pool, 0.0009996), "1.00 ms");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_survive_being_stored),
        cmocka_unit_test(other_files_are_refused_with_the_cause),
        cmocka_unit_test(callgrind_counts_what_each_function_spent_itself),
        cmocka_unit_test(massif_counts_the_measured_region_at_the_peak),
        cmocka_unit_test(names_stay_text_in_every_output),
        cmocka_unit_test(a_chart_tells_of_the_workloads_that_it_leaves_out),
        cmocka_unit_test(twenty_variants_are_ranked_with_verdicts),
        cmocka_unit_test(a_rank_is_not_won_on_easy_cases_nor_level_on_doubt),
        cmocka_unit_test(text_is_encoded_and_quoted),
    };
    return cmocka_run_group_tests(tests, open_scratch, close_scratch);
}

/* version-1/ holds a file of each stored format, as the first release wrote or read it. Never
 * renew them. */
#include "recorded.h"
#include "support/array.h"

#define STORED(name) stored_path(scratch, name)
#define RUN(scratch, program, ...)                                                                 \
    run((scratch),                                                                                 \
        WFC_WORDS(wfc_textf((scratch)->pool, "%s/%s", WFC_BIN_DIR, program), __VA_ARGS__))

static const char *stored_path(const wfc_scratch *scratch, const char *name) {
    return wfc_textf(scratch->pool, "%s/bench/tests/version-1/%s", WFC_SOURCE_DIR, name);
}

static void run(const wfc_scratch *scratch, wfc_words command) {
    wfc_error error;
    if (wfc_spawn(scratch, command, "out", NULL, &error) != WFC_OK) {
        fail_msg("%s: %s", command.items[0], error.message);
    }
}

static void results_open_whole(void **state) {
    const wfc_scratch *scratch = *state;
    const char *const paths[] = {STORED("results.json"), STORED("gate-results.json")};
    for (size_t i = 0; i < WFC_COUNT_OF(paths); i++) {
        wfc_results results;
        assert_int_equal(wfc_results_read(scratch->pool, paths[i], &results, NULL), WFC_OK);
        json_t *stored = wfc_load_json(paths[i], NULL);
        json_t *kept = wfc_results_to_json(&results);
        assert_true(json_equal(stored, kept));
        json_decref(stored);
        json_decref(kept);
        RUN(scratch, "wfc-bench", "compare", paths[i], paths[i]);
    }
    RUN(scratch, "wfc-bench", "merge", paths[0]);
    assert_holds(contents(scratch, "out"), "streak");
}

static void the_other_files_are_read(void **state) {
    const wfc_scratch *scratch = *state;
    RUN(scratch, "wfc-solve", STORED("graph-ruleset.json"), "--graph", STORED("graph.json"));
    RUN(scratch, "wfc-bench", "run", "--suite", STORED("suite.json"), "--variants=auto");
    assert_holds(contents(scratch, "out"), "6x6");
    RUN(scratch, "wfc-fuzz", "--replay", STORED("case.json"));
    const char *shard = wfc_load_file(scratch->pool, STORED("shard-1-of-1.json"), NULL, NULL);
    file_with(scratch, "shard-1-of-1.json", shard);
    RUN(scratch, "wfc-fuzz", STORED("ruleset.json"), "--runs=8", "--merge", "--out",
        scratch->folder);
    assert_holds(contents(scratch, "out"), "8 cases");
}

static void the_flat_rules_are_written_as_before(void **state) {
    const wfc_scratch *scratch = *state;
    const char *solver =
        wfc_textf(scratch->pool, "--solver=a=sh -c 'cp $0 $1; exit 4' {rules} %s {output}",
                  wfc_shell_word(scratch->pool, wfc_scratch_path(scratch, "flat")));
    RUN(scratch, "wfc-bench", "run", STORED("ruleset.json"), "--size=3", "--closed", "--runs=1",
        "--variants=auto", "--timeout=600", solver);
    assert_string_equal(contents(scratch, "flat"),
                        wfc_load_file(scratch->pool, STORED("flat-rules.txt"), NULL, NULL));
}

static bool same_type(const json_t *stored, const json_t *now) {
    return now != NULL && (json_typeof(stored) == json_typeof(now) ||
                           (json_is_number(stored) && json_is_number(now)) ||
                           (json_is_boolean(stored) && json_is_boolean(now)));
}

/* Each key of the stored report is in the last one printed, with its type. Of a list, the first
 * item is taken. The keys under "counts" and "neighbours" depend on the outputs. */
static void check_report(const wfc_scratch *scratch, const char *path) {
    enum {
        MOST = 256
    };
    json_t *pairs[MOST][2] = {
        {wfc_load_json(path, NULL), wfc_load_json(wfc_scratch_path(scratch, "out"), NULL)}};
    assert_true(json_is_object(pairs[0][0]));
    for (size_t next = 0, end = 1; next < end; next++) {
        const char *key = NULL;
        json_t *stored = NULL;
        json_object_foreach(pairs[next][0], key, stored) {
            json_t *now = json_object_get(pairs[next][1], key);
            if (!same_type(stored, now)) {
                fail_msg("%s: \"%s\" is gone, or has another type", path, key);
            }
            stored = json_is_array(stored) ? json_array_get(stored, 0) : stored;
            now = json_is_array(now) ? json_array_get(now, 0) : now;
            if (now != NULL && !wfc_same(key, "counts") && !wfc_same(key, "neighbours")) {
                assert_true(end < MOST);
                pairs[end][0] = stored;
                pairs[end++][1] = now;
            }
        }
    }
    json_decref(pairs[0][0]);
    json_decref(pairs[0][1]);
}

static void reports_keep_their_keys(void **state) {
    const wfc_scratch *scratch = *state;
    RUN(scratch, "wfc-solve", STORED("ruleset.json"), "--size=4", "--single-loop", "--coverage=0.5",
        "--json", "-o", wfc_scratch_path(scratch, "lap.csv"), "--track",
        wfc_scratch_path(scratch, "track.json"));
    check_report(scratch, STORED("solve-report.json"));
    RUN(scratch, "wfc-verify", STORED("ruleset.json"), STORED("lap.csv"), "--single-loop", "--json",
        "--track", STORED("track.json"));
    check_report(scratch, STORED("verify-report.json"));
    RUN(scratch, "wfc-lint", STORED("ruleset.json"), "--size=4", "--max-missing=1", "--json");
    check_report(scratch, STORED("lint-report.json"));
    RUN(scratch, "wfc-fuzz", STORED("ruleset.json"), "--runs=8", "--json");
    check_report(scratch, STORED("fuzz-report.json"));
    RUN(scratch, "wfc-bench", "compare", STORED("results.json"), STORED("results.json"), "--json");
    check_report(scratch, STORED("compare-report.json"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_open_whole),
        cmocka_unit_test(the_other_files_are_read),
        cmocka_unit_test(the_flat_rules_are_written_as_before),
        cmocka_unit_test(reports_keep_their_keys),
    };
    return cmocka_run_group_tests(tests, open_scratch, close_scratch);
}

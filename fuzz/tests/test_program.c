#include "cli/tests/shell.h"

#include "support/array.h"

#include <string.h>

#define FUZZ "'" WFC_BIN_DIR "/wfc-fuzz' "

/* Bends with no straights can corner a cell, and "lost" fits nowhere. */
static void put_rules(void) {
    put("pipes.json",
        "{'tiles': [{'name': 'floor'}, {'name': 'lost', 'sockets': {'+x': 'p', '-x': 'q'}},"
        "{'name': 'bend', 'links': [['+x', '+y']], 'variants': 'rotate'}]}");
}

static void a_seeded_campaign_finds_nothing_and_has_every_kind_of_case(void **state) {
    (void)state;
    assert_int_equal(shell(FUZZ "--runs 1500 --junit report.xml"), 0);
    const char *const kinds[] = {"1500 cases",
                                 "unsatisfiable by search",
                                 "decided by SAT",
                                 "repaired",
                                 "mended a constraint",
                                 "edited",
                                 "graph",
                                 "paths",
                                 "restarted",
                                 "over 256 tiles",
                                 "No findings"};
    for (size_t i = 0; i < WFC_COUNT_OF(kinds); i++) {
        assert_contains("stdout", kinds[i]);
    }
    assert_contains("report.xml", "failures=\"0\"");
}

static void check_splits(void) {
    assert_int_equal(shell(". ./run; run >whole && run --threads 3 | cmp - whole"), 0);
    assert_int_equal(shell(". ./run; run --shard 1/3 && run --shard 3/3"), 0);
    assert_int_equal(shell(". ./run; run --merge"), 1);
    assert_contains("stdout", "shard 2/3 is missing");
    assert_int_equal(shell(". ./run; run --shard 2/3 && run --merge | cmp - whole"), 0);
    assert_int_equal(shell(". ./run; run --merge --seed 1"), 2);
    assert_contains("stderr", "from another run");
    assert_int_equal(
        shell(". ./run; sed -i 's/\"done\": .*/\"done\": 1,/' out/shard-3-*; run --merge"), 1);
    assert_contains("stdout", "shard 3/3 is unfinished");
}

static void threads_and_shards_change_no_campaign(void **state) {
    (void)state;
    put("run", "run() { " FUZZ "--runs 140 --focus constraints --out out --json '$@'; }");
    check_splits();
}

static void threads_and_shards_change_no_evaluation(void **state) {
    (void)state;
    put_rules();
    put("run", "run() { " FUZZ "pipes.json --runs 20 --closed --out out --json '$@'; }");
    check_splits();
}

static void an_evaluation_names_holes_and_unused_tiles(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell(FUZZ "pipes.json --runs 40 --periodic --out out"), 0);
    assert_contains("stdout", "Never placed: lost\n");
    assert_contains("stdout", "unsatisfiable with pins");
    assert_contains("stdout", "nothing fits with");
    assert_true(exists("out/hole-1.png"));
    assert_int_equal(shell(FUZZ "pipes.json --runs 40 --periodic --max-unused 1"), 0);
    assert_int_equal(shell(FUZZ "pipes.json --runs 40 --periodic --max-unused 0 --max-skew 0.01 "
                                "--max-contradictions 0 --max-unsolved 0 --junit report.xml"),
                     1);
    assert_contains("stdout", "FAILED unused: 1 is more than --max-unused 0");
    assert_contains("report.xml", "tests=\"6\" failures=\"3\"");
}

static void holes_that_differ_by_a_turn_are_one(void **state) {
    (void)state;
    put("forks.json", "{'tiles': [{'name': '<floor>'}, {'name': 'fork', 'links': [['-x', '+x', "
                      "'+y']], 'variants': 'rotate'}]}");
    assert_int_equal(
        shell(FUZZ
              "forks.json --runs 60 --pins 0 --size 16 --periodic --out out --json | tr -d ' \n'"),
        0);
    /* Between closed sides, a hole has one open side, two opposite, two in a bend, or it has four.
     */
    assert_false(exists("out/hole-5.svg"));
    assert_contains("stdout", "\"forms\":4");
    assert_contains("out/hole-1.svg", "first attempts</text>");
    assert_contains("out/heat.svg", ">&#60;floor&#62;</text>");
}

static void an_evaluation_gives_diversity_and_heat_maps(void **state) {
    (void)state;
    put("two.json", "{'tiles': [{'name': 'a'}, {'name': 'b', 'weight': 0}]}");
    assert_int_equal(shell(FUZZ "two.json --runs 6 --pins 0 --size 16 --side +y=b --min-diversity "
                                "0.1 --json | tr -d ' \n'"),
                     0);
    assert_contains("stdout", "\"diversity\":{\"pairs\":6,\"identical\":6,\"differing\":0.0}");
    assert_contains("stdout", "\"heat\":{\"a\":[[1.0,1.0,");
    assert_contains("stdout", "0.0,0.0],[0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5]]}");
    assert_contains("stdout", "0islessthan--min-diversity0.1");
    put("two.json", "{'tiles': [{'name': 'a'}, {'name': 'b'}]}");
    assert_int_equal(shell(FUZZ "two.json --runs 20 --min-diversity 0.45"), 0);
    assert_int_equal(shell(FUZZ "two.json --runs 20 --min-diversity 0.55"), 1);
}

static void an_evaluation_gives_intervals_and_unsolved_sizes(void **state) {
    (void)state;
    put("board.csv", "a,b\nb,a\n");
    assert_int_equal(shell(FUZZ "board.csv --pattern 2 --size 6x6 --runs 10 --pins 0"), 0);
    assert_contains("stdout", "0 of 10 first attempts, 0.0% (95% interval 0.0% to 27.8%)");
    assert_int_equal(
        shell(FUZZ "board.csv --pattern 2 --size 5x6 --periodic --runs 4 --max-unsolved 0 --out ."),
        1);
    assert_contains("stdout", "Unsolved sizes: 5x6");
    assert_true(exists("hole-1.png"));
}

static void rules_that_no_run_solves_fail_without_a_threshold(void **state) {
    (void)state;
    put("lonely.json", "{'tiles': [{'name': 'a', 'sockets': {'+x': 'p', '-x': 'q'}}]}");
    assert_int_equal(shell(FUZZ "lonely.json --runs 4"), 1);
    assert_contains("stdout", "FAILED solvable: no run found a solution");
    /* The one run has pins, and they may be to blame. */
    assert_int_equal(shell(FUZZ "lonely.json --runs 1 --seed 1"), 0);
}

static void a_case_replays_and_a_bad_one_is_refused(void **state) {
    (void)state;
    put("case.json", "{'version': 1, 'budget': 99, 'rules': {'tiles': [{'name': 'a'}], 'forbid': "
                     "{'+x': [['a', 'a']]}}, 'problem': {'size': [2]}}");
    assert_int_equal(shell(FUZZ "--replay case.json"), 0);
    assert_contains("stdout", "unsatisfiable at once");
    assert_int_equal(shell("echo bytes >input; " FUZZ "--replay input"), 0);
    put("case.json", "{'version': 2}");
    assert_int_equal(shell(FUZZ "--replay case.json"), 2);
    assert_contains("stderr", "case.json: this is not a case of version 1");
    put("case.json", "{'version': 1, 'budget': 9, 'rules': {'tiles': [{'nmae': 'a'}]}}");
    assert_int_equal(shell(FUZZ "--replay case.json"), 2);
    assert_contains("stderr", "nmae");
    put("case.json", "{\n'version'");
    assert_int_equal(shell(FUZZ "--replay case.json"), 2);
    assert_contains("stderr", "case.json:2:");
}

static void options_that_would_do_nothing_are_refused(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell(FUZZ "--size 4x4"), 2);
    assert_contains("stderr", "--size needs RULES");
    assert_int_equal(shell(FUZZ "pipes.json --focus all"), 2);
    assert_int_equal(shell(FUZZ "--shrink"), 2);
    assert_int_equal(shell(FUZZ "--merge"), 2);
    assert_int_equal(shell(FUZZ "pipes.json --junit pipes.json"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_seeded_campaign_finds_nothing_and_has_every_kind_of_case),
        SCRATCH_TEST(threads_and_shards_change_no_campaign),
        SCRATCH_TEST(threads_and_shards_change_no_evaluation),
        SCRATCH_TEST(an_evaluation_names_holes_and_unused_tiles),
        SCRATCH_TEST(holes_that_differ_by_a_turn_are_one),
        SCRATCH_TEST(an_evaluation_gives_diversity_and_heat_maps),
        SCRATCH_TEST(an_evaluation_gives_intervals_and_unsolved_sizes),
        SCRATCH_TEST(rules_that_no_run_solves_fail_without_a_threshold),
        SCRATCH_TEST(a_case_replays_and_a_bad_one_is_refused),
        SCRATCH_TEST(options_that_would_do_nothing_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The options for level design, from the command line to the checker. */
#include "shell.h"

#include <stdio.h>

#include "support/array.h"

static void put_rules(void) {
    put("land.json", "{'tiles': [{'name': 'grass'}, {'name': 'sea', 'tags': ['wet']}]}");
    put("hex.json", "{'grid': 'hex', 'tiles': [{'name': 'grass'}]}");
    put("names.json", "{'tiles': [{'name': 'a', 'links': {'x=y': [['+x']]}}]}");
    put("frame.csv", "c,a,a\na,a,a\na,a,b\n");
    assert_int_equal(shell("cp " WFC_SOURCE_DIR "/docs/examples/vault.csv " WFC_SOURCE_DIR
                           "/docs/examples/coast.json " WFC_SOURCE_DIR
                           "/docs/examples/crypt.json " WFC_SOURCE_DIR
                           "/docs/examples/isle.json ."),
                     0);
}

static void each_job_is_solved_and_passes_a_check_that_a_free_run_fails(void **state) {
    (void)state;
    static const char *const jobs[][2] = {
        {"vault.csv --side all=rock", "--region floor"},
        {"vault.csv", "--count floor=30%..32%"},
        {"vault.csv", "--mirror xy"},
        {"vault.csv --periodic", "--mirror x"},
        {"vault.csv", "--max-run floor=12"},
        {"land.json", "--region wet --count sea=50%"},
        {"coast.json", "--mirror x --region meadow"},
        {"isle.json", "--connected"},
        {"isle.json", "--single-loop=river --coverage river=0.2 --acyclic=road --closed=road"},
        {"isle.json --count village=6", "--join village"},
        {"isle.json --count ford=3 --count village=2", "--join 'ford|village'"},
        {"crypt.json --closed --connected --count stairs=1 --count gate=1 --count key=1 --count "
         "tomb=1",
         "--before stairs,gate,key --behind stairs,gate,tomb --distance stairs,tomb=30..40"},
        {"coast.json --region 'meadow|dune|beach'", "--distance beach,meadow=3.."},
    };
    put_rules();
    for (size_t i = 0; i < WFC_COUNT_OF(jobs); i++) {
        char script[512];
        snprintf(script, sizeof script, "solve %s %s --size 24 -o o.csv && verify %s %s o.csv",
                 jobs[i][0], jobs[i][1], jobs[i][0], jobs[i][1]);
        assert_int_equal(shell(script), 0);
        snprintf(script, sizeof script,
                 "solve %s --size 24 --runs 4 -o 'f{seed}.csv' && verify %s %s f?.csv", jobs[i][0],
                 jobs[i][0], jobs[i][1]);
        assert_int_equal(shell(script), 1);
    }
}

/* No pattern starts with `b`: it shows only in the margin. */
static void a_sample_is_counted_to_its_last_row_and_column(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell("solve frame.csv --pattern 2 --symmetry 1 --no-wrap-input --size 4x2 "
                           "--count b=1 --count c=0 -o o.csv"),
                     0);
    assert_string_equal(contents("o.csv"), "a,a,a,a\na,a,a,b\n");
    assert_int_equal(shell("solve frame.csv --pattern 2 --symmetry 1 --no-wrap-input --size 4x2 "
                           "--count 'b|c=2' --spacing 'b|c=5'"),
                     3);
}

static void a_conflict_is_named(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell("solve land.json --size 3 --side all=sea --max-run sea=2"), 3);
    assert_contains("stderr", "--max-run sea=2 is not met");
    assert_int_equal(shell("solve crypt.json --count key=0 --before stairs,gate,key"), 3);
    assert_contains("stderr", "--before stairs,gate,key is not met");
    assert_int_equal(shell("\"${0%solve}lint\" land.json --size 2 --region 'sea|grass' "
                           "--distance sea,grass=2"),
                     1);
    assert_contains("stdout", "with --region sea|grass, --distance sea,grass=2..2; each");
    assert_int_equal(shell("\"${0%solve}lint\" land.json --size 4 --mirror x --region grass "
                           "--count sea=6.25%"),
                     1);
    assert_contains("stdout", "with --count sea=6.25%..6.25%, --mirror x; each is needed");
    assert_int_equal(shell("solve isle.json --size 1 --single-loop=river"), 3);
    assert_contains("stderr", "for \"river\"");
    assert_int_equal(shell("\"${0%solve}lint\" isle.json --size 4 --connected=road --loops=river "
                           "--acyclic=river --coverage river=0.1"),
                     1);
    assert_contains("stdout", "with --acyclic=river, --loops=river, --coverage river=0.1; each");
    assert_int_equal(shell("\"${0%solve}lint\" isle.json --size 2x1 --join 'village|spring' "
                           "--count village=1 --count spring=1"),
                     1);
    assert_contains("stdout", "--count spring=1..1, --join village|spring; each");
}

/* Face by face, a way between two villages would be a tangle of junctions: the tiles have no other
 * end. */
static void a_way_is_laid_as_one_strand(void **state) {
    (void)state;
    put("lanes.json", "{'tiles': [{'name': 'field', 'weight': 1e6},"
                      "{'name': 'lane', 'links': [['-x', '+x']], 'variants': 'rotate'},"
                      "{'name': 'turn', 'links': [['+x', '+y']], 'variants': 'rotate'},"
                      "{'name': 'fork', 'links': [['-x', '+x', '+y']], 'variants': 'rotate'},"
                      "{'name': 'farm', 'links': [['+x']], 'variants': 'rotate'}]}");
    assert_int_equal(
        shell("solve lanes.json --size 30 --closed --connected --count farm=6 --spacing farm=8 "
              "--runs 4 -o 'o{seed}.csv' && verify lanes.json o?.csv --count fork=..16"),
        0);
    assert_int_equal(
        shell("solve lanes.json --size 30 --closed --connected --count farm=2 --count fork=0 "
              "--side -x='field|lane|turn' --distance 'farm 0|farm 1,farm 2|farm 3=60..' --runs 4"),
        0);
}

static void put_lanes(const char *turn_weight) {
    char text[512];
    snprintf(
        text, sizeof text,
        "{'tiles': [{'name': 'field', 'weight': 1e9},"
        "{'name': 'lane', 'links': [['-x', '+x']], 'variants': 'rotate'},"
        "{'name': 'turn', 'weight': %s, 'links': [['+x', '+y']], 'variants': 'rotate'},"
        "{'name': 'fork', 'weight': 0.001, 'links': [['-x', '+x', '+y']], 'variants': 'rotate'},"
        "{'name': 'farm', 'links': [['+x']], 'variants': 'rotate'}]}",
        turn_weight);
    put("lanes.json", text);
}

/* The shortest way between two pins in one row has no bend. */
static void a_long_way_bends_as_the_weights_do(void **state) {
    (void)state;
    assert_int_equal(shell("awk 'BEGIN { for (y = 0; y < 15; y++) for (x = 0; x < 80; x++) "
                           "printf \"%s%s\", y == 7 && x % 79 == 0 ? \"farm\" : \"\", "
                           "x < 79 ? \",\" : \"\\n\" }' > pins.csv"),
                     0);
    put_lanes("1");
    assert_int_equal(
        shell("solve lanes.json --cells pins.csv --closed --connected --count farm=2 --runs 4 "
              "-o 'o{seed}.csv' && verify lanes.json o?.csv --count turn=25.."),
        0);
    put_lanes("0.001");
    assert_int_equal(
        shell("solve lanes.json --cells pins.csv --closed --connected --count farm=2 --runs 4 "
              "-o 'o{seed}.csv' && verify lanes.json o?.csv --count turn=..20"),
        0);
}

/* Each budget is less than these jobs need with small moves alone. */
static void strands_that_cannot_fork_and_surplus_ends_go_cheaply(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell("solve isle.json --size 128 --closed --connected --budget 3000000"), 0);
    assert_int_equal(shell("solve isle.json --size 64 --closed --count turn=0 --count junction=0 "
                           "--spacing village=30 --budget 250000 --runs 4"),
                     0);
}

/* Two villages side by side need no way, so the spare is left over. */
static void a_count_leaves_room_for_ways(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(
        shell("solve isle.json --size 32 --count wood=30%.. --connected=road --count village=2 "
              "--count 'lane|turn|junction|ford=0' --runs 4 -o 'o{seed}.csv' && "
              "verify isle.json o?.csv --count wood=31%.."),
        0);
}

static void a_network_keeps_to_one_part_of_a_split_grid(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell("awk 'BEGIN { for (y = 0; y < 40; y++) for (x = 0; x < 40; x++) "
                           "printf \"%s%s\", x == 26 ? \"#\" : x + y == 78 ? \"@\" : \"\", "
                           "x < 39 ? \",\" : \"\\n\" }' > split.txt"),
                     0);
    /* The second pin puts the loop in the smaller part. */
    assert_int_equal(
        shell("for pin in '' meander; do sed \"s/@/$pin/\" split.txt > pins.csv && "
              "solve isle.json --cells pins.csv --single-loop=river --coverage river=0.1 "
              "--budget 500000 --runs 4 || exit 1; done"),
        0);
}

static void a_pinned_shortcut_is_refuted_on_a_large_grid(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(
        shell("solve land.json --size 200 --region 'sea|grass' --side -x=sea --side +x=grass "
              "--distance sea,grass=2.."),
        3);
}

static void a_track_and_a_walk_keep_to_one_network(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(
        shell("solve isle.json --size 16 --single-loop=river --connected=road --coverage 0.2 "
              "--network river --track t.json -o o.csv"),
        0);
    assert_int_equal(shell("verify isle.json o.csv --network river --track t.json"), 0);
    assert_int_equal(shell("verify isle.json o.csv --track t.json"), 1);
    assert_int_equal(shell("verify isle.json o.csv --network road --walk 40"), 0);
    assert_int_equal(shell("verify isle.json o.csv --network river --walk 40"), 0);
    assert_int_equal(shell("verify isle.json o.csv --walk 40"), 1);
    assert_int_equal(shell("verify isle.json o.csv --network rail --walk 1"), 2);
}

static void bad_demands_are_refused_with_their_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"solve land.json --region saa", "--region: unknown tile"},
        {"solve land.json --max-run sea", "expected --max-run NAME=K"},
        {"solve land.json --max-run sea=-1", "a whole number"},
        {"solve land.json --mirror z", "some of the axes xy"},
        {"solve hex.json --mirror x", "does not apply to a hex grid"},
        {"solve land.json --count sea=15..20%", "each with its sign"},
        {"solve land.json --count sea=101%", "from 0% to 100%"},
        {"solve land.json --count sea=20%..15%", "more than the most"},
        {"solve land.json --before sea,grass", "expected --before A,DOOR,B"},
        {"solve land.json --distance sea,grass=3..2", "more than the most"},
        {"solve land.json --distance sea,grass=3", "--distance needs routes"},
        {"solve vault.csv --connected", "--region NAME"},
        {"solve vault.csv --join floor", "--join needs tiles with links"},
        {"solve isle.json --connected=raod", "did you mean \"road\""},
        {"solve crypt.json --closed=road", "no links here have a name"},
        {"solve isle.json --coverage road=2", "from 0 to 1"},
        {"solve isle.json --loops=river --track t.json", "on that of --network"},
        {"solve names.json", "nor hold \"=\""},
    };
    put_rules();
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        assert_int_equal(shell(cases[i][0]), 2);
        assert_contains("stderr", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_job_is_solved_and_passes_a_check_that_a_free_run_fails),
        SCRATCH_TEST(a_sample_is_counted_to_its_last_row_and_column),
        SCRATCH_TEST(a_conflict_is_named),
        SCRATCH_TEST(a_way_is_laid_as_one_strand),
        SCRATCH_TEST(a_long_way_bends_as_the_weights_do),
        SCRATCH_TEST(strands_that_cannot_fork_and_surplus_ends_go_cheaply),
        SCRATCH_TEST(a_count_leaves_room_for_ways),
        SCRATCH_TEST(a_network_keeps_to_one_part_of_a_split_grid),
        SCRATCH_TEST(a_pinned_shortcut_is_refuted_on_a_large_grid),
        SCRATCH_TEST(a_track_and_a_walk_keep_to_one_network),
        SCRATCH_TEST(bad_demands_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Movement, as the programs' users meet it. */
#include "cli/tests/shell.h"

#include "support/array.h"

#define EXAMPLE(name) " '" WFC_SOURCE_DIR "/docs/examples/" name "' "
#define VERIFY "'" WFC_BIN_DIR "/wfc-verify'"
#define BENCH "'" WFC_BIN_DIR "/wfc-bench'"
#define COASTER EXAMPLE("coaster.json")
#define SOLVE_LOOP "solve" COASTER "--size 8x6 --single-loop --coverage 0.6 "

static void a_written_track_passes_the_checker_for_its_own_grid_only(void **state) {
    (void)state;
    assert_int_equal(
        shell(SOLVE_LOOP
              "--seed goblin -o a.csv --track a.json --centre -5,7 --cell-size 16 &&" SOLVE_LOOP
              "--seed 3679967996065827 -o same.csv && cmp a.csv same.csv &&" SOLVE_LOOP
              "--seed troll -o b.csv &&" VERIFY COASTER "a.csv --track a.json"),
        0);
    assert_contains("stdout", "track: 1 closed lap of");
    assert_contains("a.json", "\"cell_size\": 16");
    assert_int_equal(shell(VERIFY COASTER "b.csv --track a.json --json"), 1);
    assert_contains("stdout", "\"ok\": false");
    assert_int_equal(
        shell("sed '3s/.*/[0, 0],/' a.json >bad.json &&" VERIFY COASTER "a.csv --track bad.json"),
        2);
    assert_contains("stderr", "bad.json:3: points: expected a list of 3 numbers");
}

static void a_picture_is_written_whole_or_not_at_all(void **state) {
    (void)state;
    assert_int_equal(shell(SOLVE_LOOP "--track lap.svg"), 0);
    assert_int_equal(shell("grep -q 'time, in laps' lap.svg"), 0);
    assert_int_equal(shell("PATH=/nowhere;" SOLVE_LOOP "--track lap.png"), 2);
    assert_contains("stderr", "gnuplot");
    assert_false(exists("lap.png"));
}

static void a_track_that_cannot_be_made_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"solve" COASTER "--track t.json", "needs --single-loop or --loops"},
        {SOLVE_LOOP "--track t.json --periodic", "does not wrap"},
        {SOLVE_LOOP "--track t.json --runs 2", "{seed}"},
        {SOLVE_LOOP "--track t.json --centre 3", "not X,Y"},
        {SOLVE_LOOP "--track t.json --cell-size 0", "--cell-size"},
        {SOLVE_LOOP "--track t.gif", ".json, .png, .svg or .gp"},
        {SOLVE_LOOP "--track t.png -o t.png", "both -o and --track"},
        {SOLVE_LOOP "--centre 1,1", "need --track"},
        {SOLVE_LOOP "--seed 12x", "not a whole number"},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        assert_int_equal(shell(cases[i][0]), 2);
        assert_contains("stderr", cases[i][1]);
    }
    assert_false(exists("t.json"));
}

#define WALK(options) shell(VERIFY EXAMPLE("keep.json") options " map.csv")

static void a_walk_prints_its_plan_or_the_reason(void **state) {
    (void)state;
    put("map.csv", "nook 0,hall 0,door 0,nook 2,wall\n");
    assert_int_equal(WALK("--walk 0,0 3,0"), 0);
    assert_contains("stdout",
                    "arrived: leave cover, follow path to (1, 0, 0), use door to (3, 0, 0)");
    assert_int_equal(WALK("--walk=0,0 3,0 --avoid door"), 1);
    assert_contains("stdout", "blocked by door at (2, 0, 0)");
    assert_int_equal(WALK("--walk 0,0 -1,0"), 1);
    assert_contains("stdout", "outside the grid");
    assert_int_equal(WALK("--walk 4,0 0,0"), 1);
    assert_contains("stdout", "the start is not a walkable cell");
    assert_int_equal(WALK("--walk 20"), 0);
    assert_contains("stdout", "20 of 20 arrived");
    assert_int_equal(WALK("--walk 20 --avoid door --max-listed 0 --junit report.xml"), 1);
    assert_contains("report.xml", "of 20 arrived");
    assert_int_equal(WALK("--walk 20 --avoid dor"), 2);
    assert_contains("stderr", "did you mean \"door\"");
    assert_int_equal(WALK("--walk 0,0 1.5,0"), 2);
    assert_int_equal(WALK("--walk 0,0"), 2);
    assert_contains("stderr", "or two cells");
}

#define IN_HOUSE(options) shell(VERIFY " rooms.json rooms.csv --graph house.json " options)

static void a_walk_on_a_graph_goes_between_named_nodes(void **state) {
    (void)state;
    put("rooms.json", "{'version': 1, 'grid': 'graph', 'tiles': ["
                      "{'name': 'room', 'links': [['+x', '-x']]},"
                      "{'name': 'gate', 'links': [['+x', '-x']], 'tags': ['door']}]}");
    put("house.json", "{'version': 1, 'nodes': ['porch', 'great hall', '7', '-1', 'shed'],"
                      " 'edges': [['porch', 'great hall'], ['7', 'great hall'], ['7', '-1']]}");
    assert_int_equal(shell("echo 'node,tile\nporch,room\ngreat hall,gate\n7,room\n-1,room\n"
                           "shed,room' >rooms.csv"),
                     0);
    assert_int_equal(IN_HOUSE("--walk porch -1"), 0);
    assert_contains("stdout",
                    "node porch to node -1: arrived: use door to node 7, follow path to node -1");
    assert_int_equal(IN_HOUSE("--walk 7 'great hall'"), 0);
    assert_contains("stdout", "node 7 to node great hall: arrived");
    assert_int_equal(IN_HOUSE("--walk 7 rooms.csv -q --avoid door"), 1);
    assert_contains("stdout", " of 7 arrived");
    assert_int_equal(IN_HOUSE("--walk porch 7 --avoid door"), 1);
    assert_contains("stdout", "blocked by door at node great hall");
    assert_int_equal(IN_HOUSE("--walk porch shed"), 1);
    assert_contains("stdout", "node porch to node shed: no route");
    assert_int_equal(IN_HOUSE("--walk porch shead"), 2);
    assert_contains("stderr", "\"shead\" is not a node; did you mean \"shed\"?");
    assert_int_equal(IN_HOUSE("--walk porch 2"), 2);
    assert_contains("stderr", "\"2\" is not a node");
    assert_int_equal(IN_HOUSE("--walk porch"), 2);
    assert_contains("stderr", "or two nodes");
}

static void the_benchmark_counts_samples_as_work(void **state) {
    (void)state;
    assert_int_equal(shell(BENCH " run" COASTER "--size 4x4 --single-loop --coverage 1 --runs 1 "
                                 "--variants auto --movement playback --json | grep -q 16000"),
                     0);
    assert_int_equal(
        shell(BENCH " run --suite movement --sizes 8 --runs 1 --only assembly --only walking"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_written_track_passes_the_checker_for_its_own_grid_only),
        SCRATCH_TEST(a_picture_is_written_whole_or_not_at_all),
        SCRATCH_TEST(a_track_that_cannot_be_made_is_refused),
        SCRATCH_TEST(a_walk_prints_its_plan_or_the_reason),
        SCRATCH_TEST(a_walk_on_a_graph_goes_between_named_nodes),
        SCRATCH_TEST(the_benchmark_counts_samples_as_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

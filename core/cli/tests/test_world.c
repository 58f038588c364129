/* --world, --windows and --shard, from the command line to the checker. */
#include "shell.h"

#include <stdio.h>

#include "support/array.h"

static void copy_examples(void) {
    assert_int_equal(shell("cp -r '" WFC_SOURCE_DIR "'/docs/examples/* ."), 0);
}

static void overlapping_windows_agree_and_pass_the_checker(void **state) {
    (void)state;
    static const char *const rules[] = {"coast.json", "hexmap.json", "ponds.png --pattern 2",
                                        "ponds.tmx", "village.json"};
    copy_examples();
    for (size_t i = 0; i < WFC_COUNT_OF(rules); i++) {
        char script[512];
        snprintf(script, sizeof script,
                 "r='%s --seed 5' && solve $r --world -4000000000010,-6 --size 20x12 -o a.csv && "
                 "solve $r --world=-4000000000003,-2 --size 6x8 -o b.csv -o b.png && "
                 "sed -n 5,12p a.csv | cut -d, -f8-13 | cmp - b.csv && verify $r --window a.csv",
                 rules[i]);
        assert_int_equal(shell(script), 0);
    }
}

static void a_cut_tile_needs_the_checker_to_know_of_the_window(void **state) {
    (void)state;
    put("r.json", "{'tiles': [{'name': 'log', 'parts': [{'at': [0, 0]}, {'at': [1, 0]}]}]}");
    assert_int_equal(shell("solve r.json --world 0,0 --size 3x2 -o o.csv -o o.png -o o.vox"), 0);
    assert_int_equal(shell("verify r.json o.csv"), 1);
    assert_int_equal(shell("verify r.json o.csv --window"), 0);
    assert_int_equal(shell("verify r.json o.csv --window --side -x=log"), 1);
}

static void cubes_keep_their_floor_and_sky_in_every_format(void **state) {
    (void)state;
    copy_examples();
    assert_int_equal(shell("r='houses.json --side -z=ground --side +z=air --size 6x6x4' && "
                           "solve $r --world -3,9 -o a.csv -o a.png -o a.glb -o a.json && "
                           "solve $r --world -3,9,0 -o b.csv && cmp a.csv b.csv && "
                           "verify $r a.csv --window"),
                     0);
}

/* Left to the first pass, the blocks of this world would flood with meadow, and drift by 0.35. */
static void a_world_has_the_mix_of_a_small_map(void **state) {
    (void)state;
    copy_examples();
    assert_int_equal(shell("solve coast.json --world -70,900 --size 128 --seed 2 -o o.csv && "
                           "verify coast.json o.csv --look | grep 'drift with size  0\\.0'"),
                     0);
}

static void a_rim_forces_no_tile_of_weight_0(void **state) {
    (void)state;
    copy_examples();
    assert_int_equal(shell("sed 's/\"hollow\",/& \"weight\": 0,/' coast.json >r.json && "
                           "solve r.json --world 5,5 --size 200 -o o.csv"),
                     0);
    assert_int_equal(shell("verify r.json o.csv --count hollow=0"), 0);
}

static void threads_do_not_change_a_window(void **state) {
    (void)state;
    copy_examples();
    assert_int_equal(shell("r='coast.json --world -9,70 --size 130x70' && "
                           "solve $r --threads 1 -o a.csv && solve $r --threads 3 -o b.csv && "
                           "cmp a.csv b.csv"),
                     0);
}

static void shards_write_each_window_once(void **state) {
    (void)state;
    copy_examples();
    assert_int_equal(
        shell("r='maze.json --size 5x4 --world -5,0' && mkdir all some && "
              "solve $r --windows 3x2 --runs 2 --threads 2 -o 'all/{seed}_{x}_{y}.csv' && "
              "for i in 1 2 3 4 5; do solve $r --windows 3x2 --runs 2 --shard $i/5 "
              "-o 'some/{seed}_{x}_{y}.csv' || exit; done && diff -r all some && "
              "solve maze.json --size 15x4 --world -5,4 --seed 1 -o row.csv && "
              "paste -d, all/1_-5_4.csv all/1_0_4.csv all/1_5_4.csv | cmp - row.csv"),
        0);
    assert_contains("stdout", "12 solved");
    assert_contains("stdout", "3 solved");
    assert_int_equal(shell("solve maze.json --world 7,-8 --json | tr -d ' \\n'"), 0);
    assert_contains("stdout", "\"corner\":[7,-8,0]");
}

static void a_region_with_a_bad_window_is_refused_whole(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"hexmap.json --world 0,0 --size 9 --windows 2x3", "even row"},
        {"hexmap.json --world 0,0 --size 9 --windows 1x3 --shard 1/2", "even row"},
        {"maze.json --world 0,0 --periodic=y --windows 2x2", "it wraps"},
        {"maze.json --world 4611686018427387870,0 --size 24 --windows 3x1", "further from 0"},
    };
    copy_examples();
    assert_int_equal(shell("mkdir out"), 0);
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        char script[256];
        snprintf(script, sizeof script, "solve %s -o 'out/{x}_{y}.csv'", cases[i][0]);
        assert_int_equal(shell(script), 2);
        assert_contains("stderr", cases[i][1]);
        assert_int_equal(shell("rmdir out && mkdir out"), 0);
    }
    assert_int_equal(shell("solve hexmap.json --world 0,0 --size 9 --windows 2x1"), 0);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"maze.json --world 1", "expected X,Y"},
        {"maze.json --world 1.5,2", "whole numbers"},
        {"maze.json --world 1,2,3", "along z: the grid is flat"},
        {"maze.json --world 1,2,3,4", "expected X,Y"},
        {"maze.json --world 9223372036854775807,0", "within"},
        {"maze.json --world 0,0 --connected", "connected network"},
        {"maze.json --world 0,0 --join cross", "joins"},
        {"maze.json --world 0,0 --periodic", "does not wrap"},
        {"maze.json --world 0,0 --limit 3", "--limit"},
        {"maze.json --world 0,0 --bake r.wfc", "takes no --world"},
        {"maze.json --world 0,0 --windows 2x1", "put {x} in the name"},
        {"maze.json --world 0,0 --windows 4", "such as 8x4"},
        {"maze.json --world 0,0 --shard 3/2", "expected I/N"},
        {"maze.json --windows 2x2", "need --world"},
        {"hexmap.json --world 0,1", "even row"},
        {"houses.json --side -z=ground --size 4 --world 0,0,1", "along z: it has a demand"},
        {"maze.json --periodic=x --world -1,0", "along x: it wraps"},
        {"vault.csv --side -y=rock --world 0,2", "at y = 2 leaves the world"},
        {"coast.json --size 9x1 --side +y=sea --side -y=meadow --world 0,0",
         "demands on its sides"},
        {"provinces.json --graph provinces.graph.json --world 0,0", "not a graph"},
        {"edge.json --world 0,0", "periodic background"},
    };
    copy_examples();
    put("edge.json", "{'tiles': [{'name': 'a', 'sockets': {'-x': 'l', '+x': 'r'}}]}");
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        char script[256];
        snprintf(script, sizeof script, "solve %s -o o.csv", cases[i][0]);
        assert_int_equal(shell(script), 2);
        assert_contains("stderr", cases[i][1]);
        assert_false(exists("o.csv"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(overlapping_windows_agree_and_pass_the_checker),
        SCRATCH_TEST(a_cut_tile_needs_the_checker_to_know_of_the_window),
        SCRATCH_TEST(cubes_keep_their_floor_and_sky_in_every_format),
        SCRATCH_TEST(a_world_has_the_mix_of_a_small_map),
        SCRATCH_TEST(a_rim_forces_no_tile_of_weight_0),
        SCRATCH_TEST(threads_do_not_change_a_window),
        SCRATCH_TEST(shards_write_each_window_once),
        SCRATCH_TEST(a_region_with_a_bad_window_is_refused_whole),
        SCRATCH_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

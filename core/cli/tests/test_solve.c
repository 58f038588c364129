/* wfc-solve from end to end. */
#include "shell.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "support/array.h"

static void put_rules(void) {
    put("loner.json", "{'tiles': [{'name': 'a'}], 'forbid': {'+y': [['a', 'a']]}}");
    put("coast.json", "{'tiles': [{'name': 'grass'}, {'name': 'sand'}, {'name': 'sea'}],\n"
                      " 'forbid': {'+x': [['grass', 'sea'], ['sea', 'grass']],\n"
                      "            '+y': [['grass', 'sea'], ['sea', 'grass']]}}");
    put("chess.csv", "b,w\nw,b\n");
}

static void the_exit_status_tells_how_it_ended(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell("solve loner.json --size 1x1 -o out.csv"), 0);
    assert_string_equal(contents("out.csv"), "a\n");
    assert_int_equal(shell("solve loner.json --size 1x2"), 3);
    assert_contains("stderr", "unsatisfiable");
    assert_contains("stderr", "cell (0, ");
    assert_int_equal(shell("solve chess.csv --pattern 2 --periodic --size 48x48"), 0);
    assert_int_equal(shell("solve chess.csv --pattern 2 --periodic --size 47x47"), 3);
    assert_int_equal(shell("solve coast.json --size 64x64 --budget 10"), 4);
    assert_contains("stderr", "gave up");
    assert_int_equal(shell("solve --help"), 0);
    assert_contains("stdout", "--order entropy|mrv|scanline");
}

static void bad_usage_names_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"solve", "name a ruleset"},
        {"solve missing.json", "missing.json"},
        {"solve coast.json --periodic xy", "--periodic=xy"},
        {"solve coast.json --periodic=z", "axes xy"},
        {"solve coast.json --size 4x4x4", "flat grid"},
        {"solve coast.json --size 100000x100000", "--size: "},
        {"solve coast.json --pattern 2", "for samples"},
        {"solve coast.json --count snad=1",
         "--count: unknown tile \"snad\"; did you mean \"sand\"?"},
        {"solve coast.json --spacing x=2", "--spacing: unknown tile"},
        {"solve coast.json --side +x=x", "--side: unknown tile"},
        {"solve coast.json --size 2 --weights x=w.csv", "--weights: unknown tile"},
        {"solve coast.json --edit sea.csv --place 0,0=x", "--place: unknown tile"},
        {"solve chess.csv --spacing x=2", "--spacing: unknown"},
        {"solve coast.json --count sand=3..2", "more than the most"},
        {"solve coast.json --spacing sand", "NAME=D"},
        {"solve coast.json --side up=sand", "--side: \"up\" is not one of"},
        {"solve coast.json --side-socket +x=wet", "--side-socket: no tile has the socket \"wet\""},
        {"solve coast.json --cells cells.csv", "cells.csv:2: unknown tile \"gras\""},
        {"solve coast.json --runs 2 -o out.csv", "{seed}"},
        {"solve coast.json --frames out.csv", "{frame}"},
        {"solve coast.json -o no/such/folder.csv", "no/such/folder.csv"},
        {"solve coast.json --place 0,0=sea", "need each other"},
        {"solve chess.csv -o ./chess.csv", "replace an input"},
        {"solve chess.csv --size 2x2", "--size: the output is 2 along x, less than a pattern"},
    };
    put_rules();
    put("cells.csv", "sea,\n,gras\n");
    put("w.csv", "1,1\n1,1\n");
    put("sea.csv", "sea,sea\n");
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        assert_int_equal(shell(cases[i][0]), 2);
        assert_contains("stderr", cases[i][1]);
    }
}

static void a_failure_spoils_no_file(void **state) {
    (void)state;
    put_rules();
    put("out.csv", "precious");
    assert_int_equal(shell("solve loner.json --size 1x2 -o out.csv"), 3);
    assert_int_equal(shell("solve coast.json --size 64x64 --budget 10 -o out.csv"), 4);
    assert_int_equal(shell("ulimit -f 1; solve coast.json --size 64x64 -o out.csv"), 2);
    assert_string_equal(contents("out.csv"), "precious");
    assert_int_equal(shell("solve coast.json && ls -A | wc -l"), 0);
    assert_contains("stdout", "6\n");
    assert_int_equal(shell("solve coast.json >/dev/full"), 2);
    assert_contains("stderr", "standard output");
}

/* With this budget, a solve that began would end in status 4. */
static void a_hopeless_output_is_refused_before_solving(void **state) {
    static const char *const cases[][2] = {
        {"solve coast.json --budget 1 -o missing/out.csv", "missing/out.csv: cannot write"},
        {"solve coast.json --budget 1 --size 257x9 -o out.vox", "at most 256 cells a side"},
        {"solve coast.json --budget 1 --size 300000x1 -o out.png", "a picture of 1200000x4"},
    };
    (void)state;
    put_rules();
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        assert_int_equal(shell(cases[i][0]), 2);
        assert_contains("stderr", cases[i][1]);
    }
}

static void named_files_are_found_in_any_letter_case(void **state) {
    (void)state;
    put_rules();
    put("jobs.xml", "<samples><simpletiled name='set' size='2' screenshots='1'/></samples>");
    assert_int_equal(shell("mkdir -p Tilesets/SET && "
                           "solve coast.json --size 1 -o 'Tilesets/SET/A[1].PNG'"),
                     0);
    put("Tilesets/Set.xml", "<set><tiles><tile name='a[1]'/></tiles>"
                            "<neighbors><neighbor left='a[1]' right='a[1]'/></neighbors></set>");
    assert_int_equal(shell("solve jobs.xml -o out"), 0);
    assert_true(exists("out/set-0.png"));
    assert_int_equal(shell("cp Tilesets/SET/A* 'Tilesets/SET/A[1].png' && solve jobs.xml -o out"),
                     2);
    assert_contains("stderr", "a[1].png: cannot read");
}

static void a_misspelt_node_gets_a_suggestion(void **state) {
    (void)state;
    put("r.json", "{'grid': 'graph', 'tiles': [{'name': 'a'}]}");
    put("g.csv", "hall,cellar\n");
    assert_int_equal(shell("solve r.json --graph g.csv -o s.csv && "
                           "solve r.json --graph g.csv --edit s.csv --place celar=a"),
                     2);
    assert_contains("stderr", "did you mean \"cellar\"?");
}

static void no_output_replaces_an_input(void **state) {
    (void)state;
    put_rules();
    put("art.json", "{'tiles': [{'name': 'a', 'image': 'art.png'}]}");
    assert_int_equal(shell("solve coast.json --size 1 -o art.png && cp art.png kept.png"), 0);
    assert_int_equal(shell("solve art.json -o art.png"), 2);
    assert_contains("stderr", "art.png: the output would replace an input");
    assert_int_equal(shell("cmp art.png kept.png"), 0);
    put("w1.csv", "2\n");
    assert_int_equal(shell("solve coast.json --weights sea=w1.csv --runs 2 -o 'w{seed}.csv'"), 2);
    assert_string_equal(contents("w1.csv"), "2\n");
}

static void a_signal_ends_the_runs_cleanly(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell("\"$0\" coast.json --runs 999999999 -o 's{seed}.csv' & "
                           "while kill -0 $! && [ ! -e s1.csv ]; do sleep 0.01; done; "
                           "kill $!; kill $!; wait $!"),
                     128 + 15);
    assert_contains("stdout", " solved");
    assert_int_equal(shell("ls -A | grep -cv '^s[0-9]*\\.csv$'"), 0);
    assert_string_equal(contents("stdout"), "5\n");
}

static void threads_change_no_output(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell("solve coast.json --seed 5 --runs 9 -o 'a{seed}.csv' && "
                           "solve coast.json --seed 5 --runs 9 --threads 3 -o 'b{seed}.csv' && "
                           "solve coast.json --seed 13 -o alone.csv && "
                           "for i in 5 6 7 8 9 10 11 12 13; do cmp a$i.csv b$i.csv || exit; done"),
                     0);
    assert_contains("stdout", "9 solved");
    assert_string_equal(contents("alone.csv"), contents("b13.csv"));
    assert_string_not_equal(contents("a5.csv"), contents("a6.csv"));
    assert_false(exists("a14.csv"));
}

static void threads_share_a_large_grid(void **state) {
    (void)state;
    assert_int_equal(shell("for n in 1 5; do solve " WFC_SOURCE_DIR
                           "/docs/examples/maze.json --size 512 --connected --threads $n -o $n.csv "
                           "|| exit; done; cmp 1.csv 5.csv"),
                     0);
}

static void json_reports_each_seed(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell("solve loner.json --size 1x2 --runs 2 --seed 7 --json"), 3);
    json_t *report = json_load_file("stdout", 0, NULL);
    const char *status = NULL;
    const char *reason = NULL;
    int failed = 0;
    int seed = 0;
    assert_int_equal(json_unpack(report, "{ss si s[{} {si ss}!]}", "status", &status,
                                 "unsatisfiable", &failed, "runs", "seed", &seed, "reason",
                                 &reason),
                     0);
    assert_string_equal(status, "unsatisfiable");
    assert_int_equal(failed, 2);
    assert_int_equal(seed, 8);
    json_decref(report);
    assert_int_equal(shell("solve missing.json --json"), 2);
    assert_contains("stdout", "\"status\": \"error\"");
    assert_int_equal(shell("solve coast.json --sise 4 --json"), 2);
    assert_contains("stdout", "did you mean --size");
}

static void cells_sides_and_weights_direct_the_art(void **state) {
    (void)state;
    put_rules();
    put("cells.csv", ",,\n#,,sea|sand\n");
    assert_int_equal(shell("solve coast.json --cells cells.csv --side -x=grass --side +x=sea "
                           "-o out.csv"),
                     0);
    assert_contains("out.csv", "grass,sand,sea\n#,");
    put("weights.csv", "0,0,0\n");
    assert_int_equal(
        shell("solve coast.json --size 3x1 --weights 'grass|sand=weights.csv' -o out.csv"), 0);
    assert_string_equal(contents("out.csv"), "sea,sea,sea\n");
}

static void a_limit_writes_what_there_is(void **state) {
    (void)state;
    put_rules();
    assert_int_equal(shell("solve coast.json --size 8x8 --limit 3 --frames 'f{frame}.csv' "
                           "--frame-steps 2 -o out.csv -o out.png"),
                     4);
    assert_contains("out.csv", "?");
    assert_true(exists("out.png") && exists("f00000.csv") && !exists("f00003.csv"));
    assert_string_equal(contents("f00002.csv"), contents("out.csv"));
    assert_int_equal(shell("solve coast.json --limit 9999 -o a.csv && solve coast.json -o b.csv"),
                     0);
    assert_int_equal(shell("cp out.png old.png; solve coast.json --limit 3 -o a.csv -o out.png"),
                     4);
    assert_contains("stderr", "a.csv is left as it was");
    assert_string_equal(contents("a.csv"), contents("b.csv"));
    assert_int_equal(shell("cmp out.png old.png"), 1);
}

static void a_sample_with_layers_needs_a_depth(void **state) {
    (void)state;
    put("halves.csv", "a,b\nb,a\n,\nb,a\na,b\n");
    assert_int_equal(shell("solve halves.csv --pattern 1 --size 4x4"), 2);
    assert_contains("stderr", "halves.csv:4: the blank row above starts a new layer");
    assert_int_equal(shell("solve halves.csv --pattern 1 --size 4x4x1"), 0);
}

static void an_edit_changes_little(void **state) {
    (void)state;
    put_rules();
    put("map.csv", "grass,grass,grass,grass,grass\n");
    assert_int_equal(shell("solve coast.json --edit map.csv --place 2,0=sea --radius 0 -o map.csv"),
                     4);
    assert_int_equal(shell("solve coast.json --edit map.csv --place 5,0=sea"), 2);
    assert_int_equal(shell("solve coast.json --edit map.csv --place 2,0=sea -o map.csv"), 0);
    assert_contains("stdout", "3 changed");
    assert_string_equal(contents("map.csv"), "grass,sand,sea,sand,grass\n");
    put("map.csv", "grass,sea\n");
    assert_int_equal(shell("solve coast.json --edit map.csv --place 0,0=sand"), 2);
}

static void a_graph_is_coloured(void **state) {
    (void)state;
    put("two.json", "{'grid': 'graph', 'tiles': [{'name': 'red'}, {'name': 'blue'}],\n"
                    " 'forbid': {'+x': [['red', 'red'], ['blue', 'blue']]}}");
    put("line.csv", "from,to\np,q\nq,r\n");
    put("ring.csv", "from,to\np,q\nq,r\nr,p\n");
    assert_int_equal(shell("solve two.json"), 2);
    assert_contains("stderr", "--graph");
    assert_int_equal(shell("solve two.json --graph line.csv -o out.csv"), 0);
    assert_contains("out.csv", "blue");
    assert_int_equal(shell("solve two.json --graph ring.csv"), 3);
    assert_contains("stderr", "node \"");
}

static void a_job_list_fills_a_folder(void **state) {
    (void)state;
    put("dots.json", "{'tiles': [{'name': 'a'}, {'name': 'b'}]}");
    assert_int_equal(shell("mkdir samples && solve dots.json --size 1x1 -o samples/Dot.png"), 0);
    put("jobs.xml", "<samples>\n<overlapping name='Dot' N='2' size='6'/>\n"
                    "<overlapping name='Gone'/>\n"
                    "<overlapping name='Dot' seed='40' screenshots='1' limit='1'/>\n</samples>");
    assert_int_equal(shell("solve jobs.xml -o out"), 2);
    assert_contains("stderr", "jobs.xml:3: ");
    assert_true(exists("out/Dot-0.png") && exists("out/Dot-1.png") && exists("out/Dot-40.png"));
    assert_int_equal(shell("solve jobs.xml --size 9"), 2);
    assert_contains("stderr", "states its own problems");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_exit_status_tells_how_it_ended),
        SCRATCH_TEST(bad_usage_names_the_cause),
        SCRATCH_TEST(a_failure_spoils_no_file),
        SCRATCH_TEST(a_hopeless_output_is_refused_before_solving),
        SCRATCH_TEST(named_files_are_found_in_any_letter_case),
        SCRATCH_TEST(a_misspelt_node_gets_a_suggestion),
        SCRATCH_TEST(no_output_replaces_an_input),
        SCRATCH_TEST(a_signal_ends_the_runs_cleanly),
        SCRATCH_TEST(threads_change_no_output),
        SCRATCH_TEST(threads_share_a_large_grid),
        SCRATCH_TEST(json_reports_each_seed),
        SCRATCH_TEST(cells_sides_and_weights_direct_the_art),
        SCRATCH_TEST(a_limit_writes_what_there_is),
        SCRATCH_TEST(a_sample_with_layers_needs_a_depth),
        SCRATCH_TEST(an_edit_changes_little),
        SCRATCH_TEST(a_graph_is_coloured),
        SCRATCH_TEST(a_job_list_fills_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* wfc-fuzz --solver, on docs/examples/solver.c with one bug planted at a time. */
#include "cli/tests/shell.h"

#include <stdio.h>

#define FUZZ "'" WFC_BIN_DIR "/wfc-fuzz' --out out "
#define BUILT "--solver 'mine=./solver {rules} {seed} {output}' "

/* Builds the example with an edit, which must change it. */
static void plant(const char *edit) {
    char script[1024];
    snprintf(script, sizeof script,
             "source='" WFC_SOURCE_DIR
             "/docs/examples/solver.c'; sed '%s' \"$source\" >solver.c && "
             "! cmp -s solver.c \"$source\" && '" WFC_C_COMPILER "' -w solver.c -o solver",
             edit);
    assert_int_equal(shell(script), 0);
}

/* The flat rules of a finding have at most this many cells and tiles. */
static void assert_shrunk(int cells, int tiles) {
    char script[256];
    snprintf(script, sizeof script,
             "awk '$1 == \"size\" && $2 * $3 * $4 > %d || $1 == \"tiles\" && $2 > %d { exit 1 }' "
             "out/*/rules.txt",
             cells, tiles);
    assert_int_equal(shell(script), 0);
}

static void the_sound_solver_gives_no_finding(void **state) {
    (void)state;
    assert_int_equal(shell("ln -s '" WFC_BIN_DIR "/example_solver' solver;" FUZZ BUILT
                           "--runs 60 --timeout 100 --gave-up 4 --threads 2"),
                     0);
    const char *const kinds[] = {"60 cases",       "hex",        "graph", "restrictions", "solved",
                                 "rightly denied", "No findings"};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        assert_contains("stdout", kinds[i]);
    }
    assert_int_equal(
        shell(FUZZ BUILT "--seed 10 --runs 10 --timeout 100 --supports square,periodic --json"), 0);
    assert_contains("stdout", "\"square\": 10");
    assert_contains("stdout", "\"solved\": 10");
}

static void a_forgotten_wrap_gives_a_wrong_solution(void **state) {
    (void)state;
    plant("s/inside &= it.periodic.i. || /inside \\&= /");
    assert_int_equal(shell(FUZZ BUILT "--runs 60 --timeout 100"), 1);
    assert_contains("stdout", "FAILED wrong-solution");
    assert_shrunk(9, 16);
    assert_int_equal(
        shell("cd out/wrong-solution-* && ./command.sh && cmp output.txt output-again.txt"), 0);
    assert_int_equal(shell(FUZZ BUILT "--replay out/*/case.json"), 1);
    assert_int_equal(shell(FUZZ BUILT "--runs 20 --timeout 100 --without periodic"), 0);
}

static void a_decided_cell_taken_for_empty_denies_falsely(void **state) {
    (void)state;
    plant("s/it.wiped |= it.left.cell. == 0/it.wiped |= it.left[cell] <= 1/");
    assert_int_equal(shell(FUZZ BUILT "--without unsatisfiable --runs 50 --timeout 100"), 1);
    assert_contains("stdout", "FAILED false-unsatisfiable");
    assert_int_equal(shell("test -s out/false-unsatisfiable-*/solution.txt; out/*/command.sh"), 3);
}

static void a_crash_names_its_signal(void **state) {
    (void)state;
    plant("s/join(from, to, read_number(file));/fputs(\"an edge\", stderr); abort();/");
    assert_int_equal(shell(FUZZ BUILT "--supports graph,thin,unsatisfiable --runs 8 --timeout 100"),
                     1);
    assert_contains("stdout", "FAILED crash: it died of SIGABRT");
    assert_int_equal(shell("grep 'an edge' out/crash-*/stderr.txt"), 0);
}

static void a_hang_is_kept_and_ends_the_run(void **state) {
    (void)state;
    plant("s/return UNSATISFIABLE;/for (volatile int spin = 0;; spin = 1) {}/");
    assert_int_equal(shell(FUZZ BUILT "--runs 1000 --timeout 0.2 --without many-tiles"), 1);
    assert_contains("stdout", "FAILED hang: it had not ended after 0.2 seconds");
    assert_contains("stdout", "stopped at the first hang");
    assert_int_equal(shell("test -s out/hang-*/rules.txt"), 0);
}

static void a_seed_from_the_clock_does_not_repeat(void **state) {
    (void)state;
    plant("s/it.random = strtoull.*/it.random = (uint64_t)(seconds() * 1e9);/");
    assert_int_equal(shell(FUZZ BUILT "--runs 10 --timeout 100"), 1);
    assert_contains("stdout", "FAILED unrepeatable");
    assert_int_equal(shell("test -s out/unrepeatable-*/output-before.txt"), 0);
}

static void a_command_that_solves_nothing_does_not_pass(void **state) {
    (void)state;
    assert_int_equal(shell(FUZZ "--runs 30 --solver 'a=false {output}'"), 1);
    assert_contains("stdout", "FAILED solvable");
    assert_int_equal(shell(FUZZ "--runs 1 --solver 'a=false {output}' --gave-up 4"), 1);
    assert_contains("stdout", "FAILED crash: exit status 1");
    assert_shrunk(1, 1);
    assert_int_equal(shell(FUZZ BUILT), 2);
    assert_contains("stderr", "cannot run ./solver");
    assert_int_equal(shell(FUZZ BUILT "--without hx"), 2);
    assert_contains("stderr", "\"hx\" is not one of square, cube");
    assert_int_equal(shell(FUZZ BUILT "--supports periodic"), 2);
    assert_contains("stderr", "leave no grid");
    assert_int_equal(shell(FUZZ "--without hex"), 2);
    assert_contains("stderr", "--without needs --solver");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_sound_solver_gives_no_finding),
        SCRATCH_TEST(a_forgotten_wrap_gives_a_wrong_solution),
        SCRATCH_TEST(a_decided_cell_taken_for_empty_denies_falsely),
        SCRATCH_TEST(a_crash_names_its_signal),
        SCRATCH_TEST(a_hang_is_kept_and_ends_the_run),
        SCRATCH_TEST(a_seed_from_the_clock_does_not_repeat),
        SCRATCH_TEST(a_command_that_solves_nothing_does_not_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

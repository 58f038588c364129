/* Results as a gate run records them, made up so that the right verdict is known. */
#ifndef WFC_BENCH_TESTS_RECORDED_H
#define WFC_BENCH_TESTS_RECORDED_H

#include "machine/machine.h"
#include "results/gate.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define assert_near(value, expected, margin) assert_true(fabs((value) - (expected)) <= (margin))
#define assert_holds(text, part) assert_non_null(strstr((text), (part)))

/* The cost of a seed is scale * (cells / 4096)^power, give or take `spread`, by `stream`. */
typedef struct recipe {
    double scale;
    double power;
    double spread;
    uint64_t stream; /* also decides the outputs */
} recipe;

/* The workload "coast" at 16x16 and 64x64, with the variant "auto". */
wfc_results recorded(wfc_pool *pool, recipe how);

/* A file of the scratch folder. The second writes it, and returns its path. */
const char *contents(const wfc_scratch *scratch, const char *name);
const char *file_with(const wfc_scratch *scratch, const char *name, const char *text);

extern const char BENCH_PROGRAM[];

/* Runs a command, and returns its exit status. What it prints is in the files "out" and
 * WFC_STDERR_FILE. */
int bench(const wfc_scratch *scratch, wfc_words command);
#define BENCH(scratch, ...) bench((scratch), WFC_WORDS(BENCH_PROGRAM, __VA_ARGS__))

/* What the last command printed with --json. */
wfc_results printed(const wfc_scratch *scratch);

/* For cmocka: the state is a wfc_scratch. */
int open_scratch(void **state);
int close_scratch(void **state);

#endif

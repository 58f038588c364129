/* What to measure: workloads, their sizes, and the variants that take turns on them. */
#ifndef WFC_BENCH_SUITE_H
#define WFC_BENCH_SUITE_H

#include "cli/options.h"
#include "machine/machine.h"
#include "results/results.h"

typedef struct wfc_contender {
    const char *name;
    wfc_options options;
    uint32_t threads;
    const char *command; /* the template of an outside solver, or NULL */
} wfc_contender;

typedef struct wfc_contenders {
    wfc_contender *items;
    size_t count;
    size_t capacity;
} wfc_contenders;

/* What to measure in place of the solving. At most one is given. */
typedef struct wfc_drill_flags {
    const char *stage;
    const char *movement;
} wfc_drill_flags;

/* NULL for the solving. */
static inline const char *wfc_drill_name(wfc_drill_flags flags) {
    return flags.stage ? flags.stage : flags.movement;
}

typedef struct wfc_workload {
    const char *name;
    const char *rules; /* a path */
    wfc_problem_flags flags;
    wfc_drill_flags drill;
    wfc_words sizes;    /* rising; a single NULL if the problem options settle the size */
    wfc_words variants; /* in place of the suite's, if there are any */
    uint32_t counted;   /* likewise, unless 0 */
    double budgets[WFC_BUDGETS];
} wfc_workload;

/* The options that a suite file and a command line both have. 0 and NULL mean "not given". */
typedef struct wfc_suite_flags {
    wfc_run_flags run;
    double cap;
    uint32_t counted;
    const char *baseline;
    const char *region;
    bool control;
    bool processes;
    wfc_text_list sizes;
    wfc_text_list variants;
    wfc_text_list vary;
    wfc_text_list solvers;
} wfc_suite_flags;

typedef struct wfc_suite {
    wfc_suite_flags flags;
    wfc_workload *workloads;
    size_t count;
    size_t capacity;
} wfc_suite;

wfc_option_group wfc_suite_group(wfc_suite_flags *flags);
wfc_option_group wfc_drill_group(wfc_drill_flags *flags);

/* "64x64", or "8x8x8" on a cube. */
const char *wfc_size_name(wfc_pool *pool, wfc_grid_kind kind, const uint32_t size[WFC_AXES]);

/* Adds a workload with no options, sizes or budgets. */
wfc_workload *wfc_suite_add(wfc_pool *pool, wfc_suite *suite, const char *name, const char *rules);
const wfc_workload *wfc_suite_find(const wfc_suite *suite, const char *name);

#define WFC_BUILT_IN_SUITES "growth, gate, look, outside, variants, stages, movement"

/* Reads a built-in suite, a suite file or an mxgmn job list. In suite_file.c. */
wfc_status wfc_suite_read(const wfc_scratch *scratch, const char *name, wfc_suite *suite,
                          wfc_error *error);

/* The named variants, then the matrix that `flags->vary` spans, then outside solvers; but the
 * baseline first. Each starts from `base`. In contenders.c. */
wfc_status wfc_make_contenders(wfc_pool *pool, wfc_words names, const wfc_options *base,
                               const wfc_suite_flags *flags, wfc_contenders *contenders,
                               wfc_error *error);

#endif

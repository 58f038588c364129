/* What a benchmark run measured. A case is one workload at one size with one variant, and a trial
 * is one seed of it. The cases of one workload and size make a group: they lie side by side, and
 * were measured in turns on one machine. NaN stands for a figure that was not measured. */
#ifndef WFC_BENCH_RESULTS_H
#define WFC_BENCH_RESULTS_H

#include "host/moves.h"

#include <jansson.h>

typedef enum wfc_ending {
    WFC_ENDING_SOLVED, /* and passed by the checkers */
    WFC_ENDING_UNSATISFIABLE,
    WFC_ENDING_GAVE_UP,
    WFC_ENDING_TIMED_OUT,
    WFC_ENDING_WRONG, /* this and the next are faults */
    WFC_ENDING_CRASHED,
    WFC_ENDINGS,
} wfc_ending;

typedef enum wfc_metric {
    WFC_METRIC_SECONDS, /* the trial's share of the wall clock: less than its latency on threads */
    WFC_METRIC_LATENCY,
    WFC_METRIC_PEAK_HEAP,
    WFC_METRIC_WORK, /* from here on, wfc_counters */
    WFC_METRIC_DECISIONS,
    WFC_METRIC_REVISIONS,
    WFC_METRIC_CONTRADICTIONS,
    WFC_METRIC_BACKTRACKS,
    WFC_METRIC_REPAIRS,
    WFC_METRIC_RESTARTS,
    WFC_METRIC_MENDS,
    WFC_METRICS,
} wfc_metric;

/* Figures of a whole case. */
typedef enum wfc_figure {
    WFC_FIGURE_INDEX, /* its place in the suite, whichever shard ran it */
    WFC_FIGURE_CELLS,
    WFC_FIGURE_TILES,
    WFC_FIGURE_TIMEOUT,
    WFC_FIGURE_INSTRUCTIONS, /* of the counted seeds */
    WFC_FIGURE_CACHE_MISSES,
    WFC_FIGURE_MASSIF_HEAP,
    WFC_FIGURE_MASSIF_SEEDS,   /* how many seeds those two cover; absent if all that were counted */
    WFC_FIGURE_RECOUNT,        /* an outside solver's first seed, counted again, */
    WFC_FIGURE_SLOWEST_COUNT,  /* and the instructions of the seed that took longest */
    WFC_FIGURE_FROM_REFERENCE, /* total variation from the shares of the group's first case, */
    WFC_FIGURE_FROM_ITSELF,    /* and between alternate seeds: the noise in any such distance */
    WFC_FIGURE_STREAK,         /* only in older files, as is the next */
    WFC_FIGURE_DRIFT,
    WFC_FIGURES,
} wfc_figure;

typedef enum wfc_list {
    WFC_LIST_SEED_INSTRUCTIONS,
    WFC_LIST_WALL,         /* seconds in each round of a race between this program, */
    WFC_LIST_WALL_CONTROL, /* this program again, */
    WFC_LIST_WALL_OLD,     /* and the one given with --against */
    WFC_LIST_PROCESS,      /* seconds of whole wfc-solve processes */
    WFC_LIST_FREQUENCIES,
    WFC_LISTS,
} wfc_list;

/* Limits from a suite file. */
typedef enum wfc_budget {
    WFC_BUDGET_SECONDS,
    WFC_BUDGET_WORK,
    WFC_BUDGET_INSTRUCTIONS,
    WFC_BUDGET_PEAK_HEAP,
    WFC_BUDGET_FAILURES,
    WFC_BUDGET_GROWTH,
    WFC_BUDGETS,
} wfc_budget;

/* Their keys in files. */
extern const char *const wfc_ending_names[WFC_ENDINGS];
extern const char *const wfc_metric_names[WFC_METRICS];
extern const char *const wfc_figure_names[WFC_FIGURES];
extern const char *const wfc_look_names[WFC_LOOK_FIGURES];
extern const char *const wfc_list_names[WFC_LISTS];
extern const char *const wfc_budget_names[WFC_BUDGETS];

typedef struct wfc_trial {
    uint64_t seed;
    wfc_ending ending;
    uint64_t hash; /* of the output */
    double metrics[WFC_METRICS];
    double look[WFC_LOOK_FIGURES];
} wfc_trial;

/* A tile's share of an output, over the solved seeds. */
typedef struct wfc_tile_share {
    const char *name;
    double mean;
    double deviation;
    double weight; /* NaN for a value of a sample */
} wfc_tile_share;

typedef struct wfc_function_cost {
    const char *name;
    double instructions;
} wfc_function_cost;

typedef struct wfc_bench_case {
    const char *workload;
    const char *size;
    const char *variant;
    const char *machine;   /* times are pooled only where this is equal */
    const char *toolchain; /* instruction counts are compared only where this is equal */
    const char *note;      /* why it was skipped, or what was wrong with an output; or NULL */
    const char *thumbnail; /* a PNG in base 64, or NULL */
    const char *command;   /* of an outside solver, or NULL */
    bool whole_processes;  /* whether its times include starting, reading and writing */
    wfc_trial *trials;
    size_t trial_count;
    size_t trial_capacity;
    wfc_function_cost *functions; /* sorted by name */
    size_t function_count;
    wfc_tile_share *shares;
    size_t share_count;
    double figures[WFC_FIGURES];
    double look[WFC_LOOK_FIGURES]; /* of its outputs, pooled */
    double budgets[WFC_BUDGETS];
    wfc_series lists[WFC_LISTS];
} wfc_bench_case;

typedef struct wfc_results {
    const char *date;
    const char *label; /* this and the next two may be NULL */
    const char *command;
    const char *commit;
    const char *plan; /* a hash of what was asked for: equal among the shards of one run */
    bool gate;
    bool complete; /* false while the run goes on, and so in the file of one that was killed */
    uint32_t shard_count;
    wfc_series shards; /* those present, counted from 1 */
    wfc_bench_case *cases;
    size_t case_count;
    size_t case_capacity;
} wfc_results;

/* A case and a trial with nothing measured. */
wfc_bench_case wfc_blank_case(void);
wfc_trial wfc_blank_trial(uint64_t seed);

void wfc_results_add(wfc_pool *pool, wfc_results *results, const wfc_bench_case *item);
void wfc_case_add_trial(wfc_pool *pool, wfc_bench_case *item, const wfc_trial *trial);

/* "coast 64x64 auto". */
const char *wfc_case_name(wfc_pool *pool, const wfc_bench_case *item);

/* With its setting before each word that says nothing alone: "simd=off" for "off". */
const char *wfc_plain_variant_name(wfc_pool *pool, const char *name);

/* Where the group that starts at `first` ends, and where its workload does. */
size_t wfc_group_end(const wfc_results *results, size_t first);
size_t wfc_workload_end(const wfc_results *results, size_t first);

/* The same results, with only the cases from one machine. */
wfc_results wfc_results_from(wfc_pool *pool, const wfc_results *results, const char *machine);

/* Adds another shard of the same run, or says why it is not one. */
wfc_status wfc_results_merge(wfc_pool *pool, wfc_results *results, const wfc_results *shard,
                             wfc_error *error);

/* Which shards are missing and whether the run was cut short, in words. NULL if it is whole. */
const char *wfc_results_gaps(wfc_pool *pool, const wfc_results *results);

/* The stored form, in store.c. */
json_t *wfc_results_to_json(const wfc_results *results);
wfc_status wfc_results_read(wfc_pool *pool, const char *path, wfc_results *results,
                            wfc_error *error);
int wfc_function_order(const void *first, const void *second);

#endif

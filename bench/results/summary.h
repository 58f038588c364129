/* Figures worked out from the trials of a case. */
#ifndef WFC_BENCH_SUMMARY_H
#define WFC_BENCH_SUMMARY_H

#include "results/results.h"

/* The risk that an interval in a report misses the truth. */
#define WFC_REPORT_RISK 0.01

typedef struct wfc_case_summary {
    size_t solved;
    double seconds; /* for each verified solution, failed attempts included */
    double par2;    /* mean latency, with each failure charged twice the timeout */
    double median;  /* of latency, as are the next two */
    double p95;
    double worst;
    double peak_heap;
    double work;         /* for each seed */
    double instructions; /* for each seed that was counted */
} wfc_case_summary;

wfc_series wfc_case_metric(wfc_pool *pool, const wfc_bench_case *item, wfc_metric metric);
size_t wfc_case_endings(const wfc_bench_case *item, wfc_ending ending);
size_t wfc_case_faults(const wfc_bench_case *item); /* wrong outputs and crashes */
uint64_t wfc_slowest_seed(const wfc_bench_case *item);
wfc_case_summary wfc_summarise(const wfc_bench_case *item);

/* The time for each verified solution, with its interval. */
wfc_interval wfc_solution_time(const wfc_bench_case *item);

/* How many times as fast as `reference` a case is at making solutions, over the seeds that both
 * tried. NaN unless both solved one. */
wfc_interval wfc_speedup(const wfc_bench_case *item, const wfc_bench_case *reference);

/* The new build's time over that of another runner in the race: round by round, so that a slow
 * spell of the machine falls on both sides. */
wfc_interval wfc_race_ratio(wfc_pool *pool, const wfc_bench_case *item, wfc_list other,
                            double risk);

/* "2.50x [2.31, 2.70]", or "no difference" when the interval holds 1. */
const char *wfc_show_ratio(wfc_pool *pool, wfc_interval ratio);

/* The exponents of cost against cells, for one variant of one workload. */
typedef struct wfc_growth {
    double work;
    double instructions;
    double seconds;
    double peak_heap;
} wfc_growth;

/* Fitted over the cases of `variant` from `first` to the end of that workload. */
wfc_growth wfc_fit_growth(const wfc_results *results, size_t first, const char *variant);

#endif

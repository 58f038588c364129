/* Measurements that other programs take: Callgrind, Massif, hyperfine, and the race against an
 * older build. A probe is the command `wfc-bench probe ...`, which solves some seeds and prints the
 * seconds that they took. */
#ifndef WFC_BENCH_TOOLS_H
#define WFC_BENCH_TOOLS_H

#include "run/suite.h"

/* valgrind.c. These fill in the case's instructions, cache misses, functions and Massif heap. */
wfc_status wfc_run_callgrind(const wfc_scratch *scratch, wfc_words probe, bool caches,
                             wfc_bench_case *item, wfc_error *error);
wfc_status wfc_run_massif(const wfc_scratch *scratch, wfc_words probe, wfc_bench_case *item,
                          wfc_error *error);
void wfc_read_callgrind(wfc_pool *pool, const char *profile, wfc_bench_case *item);
double wfc_read_massif(wfc_pool *pool, const char *profile);

/* The same for an outside solver, with a command for each of the first seeds. Processes that it
 * starts count too. `region` is the function to count within, or NULL for all. */
wfc_status wfc_count_processes(const wfc_scratch *scratch, const wfc_words *commands, size_t count,
                               const char *region, wfc_bench_case *item, wfc_error *error);
/* Just the instructions, of one such command. */
wfc_status wfc_count_process(const wfc_scratch *scratch, wfc_words command, const char *region,
                             double *instructions, wfc_error *error);

/* timing.c. A lap is one timed run of the new build, or of the old. */
typedef wfc_status wfc_lap(const void *context, bool old, double *seconds, wfc_error *error);

/* Runs the new build twice and the old once in each of some rounds. */
wfc_status wfc_race(wfc_pool *pool, wfc_lap *lap, const void *context, wfc_bench_case *item,
                    wfc_error *error);
wfc_status wfc_time_probe(const wfc_scratch *scratch, wfc_words probe, double *seconds,
                          wfc_error *error);

typedef struct wfc_process_times {
    wfc_series seconds; /* none if it ran out of time */
    int exit_status;    /* of the last run; -1 after a signal */
} wfc_process_times;

/* Times a command line, which hyperfine splits into words as a shell would, but runs with none. */
wfc_status wfc_run_hyperfine(const wfc_scratch *scratch, const char *command, uint32_t runs,
                             double timeout, wfc_process_times *times, wfc_error *error);

#endif

/* Measuring one group: every contender on one workload at one size. */
#ifndef WFC_BENCH_GROUP_H
#define WFC_BENCH_GROUP_H

#include "host/outsider.h"
#include "run/instance.h"

enum {
    WFC_BRIEF_SEEDS = 3, /* for the cache model, Massif, a lap of a race, and hyperfine */
};

typedef struct wfc_group {
    const wfc_scratch *scratch;
    const wfc_suite_flags *flags;
    wfc_bench_instance *instance;
    wfc_contenders contenders;
    wfc_bench_case *cases; /* one for each contender; one that has a note already is skipped */
    bool thumbnails;
    const double *small_counts; /* for the drift with size; may be NULL */
    bool gate;
    uint32_t counted;        /* seeds under Callgrind */
    bool whole_processes;    /* whether each seed is timed as a process, as an outsider needs */
    const char *evidence;    /* the folder for what outside solvers get wrong */
    wfc_tile_id *tiles;      /* room for one solution */
    const char *old_program; /* what the gate races against: any may be NULL */
    const char *old_command;
    const wfc_workload *old_workload;
} wfc_group;

/* Runs the seeds, with the contenders in turns, and checks each output. In group.c. */
wfc_status wfc_measure_group(const wfc_group *group, wfc_error *error);

/* Then adds what other programs measure, if the gate or the flags ask for it. In probes.c. */
wfc_status wfc_probe_group(const wfc_group *group, wfc_error *error);

/* Replaces a built-in variant's time by that of a wfc-solve that does the same. In probes.c. */
wfc_status wfc_time_as_process(const wfc_group *group, const wfc_contender *contender,
                               wfc_trial *trial, wfc_error *error);

/* outside.c. The second is as wfc_run_trial; unless it solved, `error` says why. The third keeps
 * the files of the last run, and adds their folder to the case's note. */
wfc_outside_run wfc_outside_run_of(const wfc_group *group, const char *command, uint64_t seed);
wfc_status wfc_run_outside_trial(const wfc_group *group, const char *command, wfc_trial *trial,
                                 wfc_tile_id *tiles, wfc_error *error);
wfc_status wfc_note_evidence(const wfc_group *group, wfc_bench_case *item, uint64_t seed,
                             wfc_error *error);

#endif

/* Measuring one group: every contender on one workload at one size. */
#ifndef WFC_BENCH_GROUP_H
#define WFC_BENCH_GROUP_H

#include "run/instance.h"

typedef struct wfc_group {
    const wfc_scratch *scratch;
    const wfc_suite_flags *flags;
    wfc_instance *instance;
    wfc_contenders contenders;
    wfc_bench_case *cases; /* one for each contender; one that has a note already is skipped */
    bool thumbnails;
    const double *small_counts; /* for the drift with size; may be NULL */
    bool gate;
    const char *old_program; /* what the gate races against: either may be NULL */
    const wfc_workload *old_workload;
} wfc_group;

/* Runs the seeds, with the contenders in turns, and checks each output. In group.c. */
wfc_status wfc_measure_group(const wfc_group *group, wfc_error *error);

/* Then adds what other programs measure, if the gate or the flags ask for it. In probes.c. */
wfc_status wfc_probe_group(const wfc_group *group, wfc_error *error);

#endif

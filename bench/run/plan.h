/* A whole run: a suite with the command line laid over it, and the walk through its groups. */
#ifndef WFC_BENCH_PLAN_H
#define WFC_BENCH_PLAN_H

#include "cli/shard.h"
#include "run/suite.h"

/* What `wfc-bench run` was asked for. */
typedef struct wfc_run_request {
    const char *rules; /* or NULL */
    const char *suite;
    wfc_text_list only;
    wfc_problem_flags problem;
    wfc_drill_flags drill;
    wfc_options options;
    wfc_suite_flags flags; /* run.seed is UINT64_MAX unless given */
    bool gate;
    const char *against;
    const char *shard;
    const char *label;
    const char *output;
    const char *evidence;
    const char *command_line;
} wfc_run_request;

typedef struct wfc_plan {
    const wfc_run_request *request;
    wfc_suite suite;            /* with every default filled in */
    wfc_contenders *contenders; /* for each workload */
    wfc_shard shard;
    const char *old_program; /* --against gives one of these three */
    const char *old_command;
    wfc_suite old_suite;
    const char *hash;
} wfc_plan;

wfc_status wfc_plan_make(const wfc_scratch *scratch, const wfc_run_request *request, wfc_plan *plan,
                         wfc_error *error);

/* Keeps the request's output file up to date as it goes. In runner.c. */
wfc_status wfc_plan_run(const wfc_scratch *scratch, const wfc_plan *plan, wfc_results *results,
                        wfc_error *error);

#endif

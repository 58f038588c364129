/* What `run --gate` starts under Valgrind, and races against an older build. */
#include "commands/commands.h"
#include "run/instance.h"
#include "support/array.h"

enum {
    BALLAST_BYTES = 1 << 29,
    PAGE_BYTES = 4096,
};

static const wfc_option PROBE_OPTIONS[] = {
    {"ballast", NULL,
     "hold a large untouched block while solving, so that Massif's peak falls then",
     .type = WFC_OPTION_FLAG},
    {0},
};

static wfc_status solve_seeds(wfc_bench_instance *instance, const wfc_options *options,
                              const wfc_run_flags *run, wfc_error *error) {
    wfc_tile_id *tiles = wfc_pool_zeroed(&instance->pool, instance->cells, sizeof *tiles);
    double seconds = 0;
    wfc_status status = WFC_OK;
    for (uint64_t i = 0; i < run->runs && status == WFC_OK && !wfc_interrupted(); i++) {
        /* This fixes the stack's place in its page, whatever the environment above it. What a copy
         * to or from the stack costs depends on that place. */
        _Alignas(PAGE_BYTES) wfc_trial trial = wfc_blank_trial(run->seed + i);
        status = wfc_run_trial(instance, options, run->timeout, &trial, tiles, error);
        seconds += trial.metrics[WFC_METRIC_SECONDS];
    }
    printf("%.9f\n", seconds);
    return status;
}

wfc_status wfc_command_probe(wfc_bench_session *session) {
    wfc_workload workload = {0};
    wfc_options options = wfc_default_options();
    wfc_run_flags run = {.runs = 1};
    bool ballast = false;
    const wfc_option_group groups[] = {{"Probe", PROBE_OPTIONS, &ballast},
                                       wfc_problem_group(&workload.flags),
                                       wfc_drill_group(&workload.drill),
                                       wfc_solver_group(&options),
                                       wfc_run_group(&run)};
    const wfc_command command = {"wfc-bench probe", "RULES [options]",
                                 "Solves without checking, and prints the seconds: for profilers.",
                                 groups, WFC_COUNT_OF(groups)};
    wfc_status status = wfc_session_parse(session, &command, 1, 1);
    if (status != WFC_RUNNING) {
        return status;
    }
    workload.rules = session->arguments.operands.items[0];
    wfc_bench_instance instance;
    status = wfc_instance_open(&instance, &workload, workload.flags.size, &session->error);
    if (status == WFC_OK) {
        instance.ballast = ballast ? BALLAST_BYTES : 0;
        wfc_pool_array(&instance.pool, instance.drill ? 0 : instance.ballast, 1);
        status = solve_seeds(&instance, &options, &run, &session->error);
    }
    wfc_instance_close(&instance);
    return status;
}

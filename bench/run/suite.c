#include "run/suite.h"

#define AT(field) .offset = offsetof(wfc_suite_flags, field)

static const wfc_option SUITE_OPTIONS[] = {
    {"sizes", "LIST", "grid sizes, rising, as 32,64x48", AT(sizes), .type = WFC_OPTION_LIST},
    {"variants", "LIST", "as textbook,auto,bitset/mrv/threads=2; or none", AT(variants),
     .type = WFC_OPTION_LIST},
    {"vary", "SETTING[=LIST]", "add an axis to the matrix of variants, as order or threads=1,2",
     AT(vary), .type = WFC_OPTION_LIST},
    {"solver", "NAME=COMMAND", "enter an outside solver, by a command template", AT(solvers),
     .type = WFC_OPTION_LIST},
    {"baseline", "NAME", "the variant or solver that ratios are to (the first)", AT(baseline),
     .type = WFC_OPTION_TEXT},
    {"region", "FUNCTION", "with --gate, count an outside solver's instructions only in here",
     AT(region), .type = WFC_OPTION_TEXT},
    {"control", NULL, "enter the first variant twice, to show the noise", AT(control),
     .type = WFC_OPTION_FLAG},
    {"cap", "SECONDS", "start no more seeds once a case has taken this long", AT(cap),
     .type = WFC_OPTION_REAL},
    {"counted", "N", "how many seeds --gate runs under Callgrind (32, or 8 of an outside solver)",
     AT(counted), .type = WFC_OPTION_UINT32, .min = 1},
    {"processes", NULL, "also time whole wfc-solve processes, with hyperfine", AT(processes),
     .type = WFC_OPTION_FLAG},
    {0},
};

wfc_option_group wfc_suite_group(wfc_suite_flags *flags) {
    return (wfc_option_group){"What to measure", SUITE_OPTIONS, flags};
}

wfc_option_group wfc_drill_group(wfc_drill_flags *flags) {
    static const wfc_option options[] = {
        {"stage", "WHAT",
         "load, compile, start, check, lint, edit, or write csv, txt, png, tmx or vox",
         .offset = offsetof(wfc_drill_flags, stage), .type = WFC_OPTION_TEXT},
        {"movement", "WHAT", "assembly, playback or walking",
         .offset = offsetof(wfc_drill_flags, movement), .type = WFC_OPTION_TEXT},
        {0},
    };
    return (wfc_option_group){"To measure in place of the solving", options, flags};
}

wfc_workload *wfc_suite_add(wfc_pool *pool, wfc_suite *suite, const char *name, const char *rules) {
    wfc_workload workload = {.name = name, .rules = rules};
    const wfc_bench_case blank = wfc_blank_case();
    memcpy(workload.budgets, blank.budgets, sizeof workload.budgets);
    WFC_APPEND(pool, suite->workloads, suite->count, suite->capacity, workload);
    return &suite->workloads[suite->count - 1];
}

const wfc_workload *wfc_suite_find(const wfc_suite *suite, const char *name) {
    for (size_t i = 0; i < suite->count; i++) {
        if (wfc_same(suite->workloads[i].name, name)) {
            return &suite->workloads[i];
        }
    }
    return NULL;
}

const char *wfc_size_name(wfc_pool *pool, wfc_grid_kind kind, const uint32_t size[WFC_AXES]) {
    return kind == WFC_GRID_CUBE ? wfc_textf(pool, "%ux%ux%u", size[0], size[1], size[2])
                                 : wfc_textf(pool, "%ux%u", size[0], size[1]);
}

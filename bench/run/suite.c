#include "run/suite.h"

#include <inttypes.h>

#define AT(field) .offset = offsetof(wfc_suite_flags, field)

static const wfc_option SUITE_OPTIONS[] = {
    {"sizes", "LIST", "grid sizes, rising, as 32,64x48", AT(sizes), .type = WFC_OPTION_LIST},
    {"variants", "LIST", "as textbook,auto,bitset/mrv/threads=2; ratios are to the first",
     AT(variants), .type = WFC_OPTION_LIST},
    {"vary", "SETTING[=LIST]", "add an axis to the matrix of variants, as order or threads=1,2",
     AT(vary), .type = WFC_OPTION_LIST},
    {"solver", "NAME=COMMAND", "enter an outside solver, by a command template", AT(solvers),
     .type = WFC_OPTION_LIST},
    {"control", NULL, "enter the first variant twice, to show the noise", AT(control),
     .type = WFC_OPTION_FLAG},
    {"cap", "SECONDS", "start no more seeds once a case has taken this long", AT(cap),
     .type = WFC_OPTION_REAL},
    {"counted", "N", "how many seeds --gate runs under Valgrind (3)", AT(counted),
     .type = WFC_OPTION_UINT32, .min = 1},
    {"processes", NULL, "also time whole wfc-solve processes, with hyperfine", AT(processes),
     .type = WFC_OPTION_FLAG},
    {0},
};

wfc_option_group wfc_suite_group(wfc_suite_flags *flags) {
    return (wfc_option_group){"What to measure", SUITE_OPTIONS, flags};
}

wfc_option_group wfc_drill_group(wfc_drill_flags *flags) {
    static const wfc_option options[] = {
        {"stage", "WHAT", "load, compile, check, lint, edit, or write csv, txt, png, tmx or vox",
         .offset = offsetof(wfc_drill_flags, stage), .type = WFC_OPTION_TEXT},
        {"movement", "WHAT", "assembly, playback or walking",
         .offset = offsetof(wfc_drill_flags, movement), .type = WFC_OPTION_TEXT},
        {0},
    };
    return (wfc_option_group){"To measure in place of the solving", options, flags};
}

wfc_words wfc_list_words(wfc_pool *pool, wfc_text_list list) {
    wfc_words words = {0};
    for (size_t i = 0; i < list.count; i++) {
        wfc_words_extend(pool, &words, wfc_split(pool, list.items[i], ", "));
    }
    return words;
}

/* NULL if the option has no single value, or was not given. */
static const char *option_value(wfc_pool *pool, const wfc_option *option, const void *field) {
    switch (option->type) {
    case WFC_OPTION_TEXT:
        return *(const char *const *)field;
    case WFC_OPTION_SETTING:
        return wfc_setting_name(option->setting, *(const uint32_t *)field);
    case WFC_OPTION_UINT32:
        return *(const uint32_t *)field ? wfc_textf(pool, "%" PRIu32, *(const uint32_t *)field)
                                        : NULL;
    case WFC_OPTION_SEED:
    case WFC_OPTION_UINT64:
        return *(const uint64_t *)field ? wfc_textf(pool, "%" PRIu64, *(const uint64_t *)field)
                                        : NULL;
    case WFC_OPTION_REAL:
        return *(const double *)field > 0 ? wfc_textf(pool, "%.17g", *(const double *)field) : NULL;
    default:
        return NULL;
    }
}

wfc_words wfc_group_words(wfc_pool *pool, wfc_option_group group) {
    wfc_words words = {0};
    for (const wfc_option *option = group.options; option->name != NULL; option++) {
        const void *field = (const char *)group.target + option->offset;
        const char *value = option_value(pool, option, field);
        const wfc_text_list values = option->type == WFC_OPTION_LIST
                                         ? *(const wfc_text_list *)field
                                         : (wfc_text_list){&value, value != NULL, 0};
        for (size_t i = 0; i < values.count; i++) {
            wfc_words_add(pool, &words, wfc_textf(pool, "--%s=%s", option->name, values.items[i]));
        }
        if (option->type == WFC_OPTION_FLAG && *(const bool *)field) {
            wfc_words_add(pool, &words, wfc_textf(pool, "--%s", option->name));
        }
    }
    return words;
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

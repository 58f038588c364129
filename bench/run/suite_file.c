/* Suite files. Their keys are the names of command-line options, and go through the same tables. */
#include "cli/option_file.h"
#include "run/suite.h"
#include "support/array.h"
#include "support/origin.h"
#include "support/suggest.h"

#include <wfckit/files.h>
#include <wfckit/formats.h>

enum {
    FORMAT_VERSION = 1,
};

/* The keys of a workload that no command line has. */
typedef struct workload_keys {
    const char *name;
    const char *rules;
    wfc_text_list sizes;
    wfc_text_list variants;
    uint32_t counted;
} workload_keys;

#define KEY(field, kind) #field, .type = WFC_OPTION_##kind, .offset = offsetof(workload_keys, field)

static const wfc_option WORKLOAD_OPTIONS[] = {
    {KEY(name, TEXT)},
    {KEY(rules, TEXT)},
    {KEY(sizes, LIST)},
    {KEY(variants, LIST)},
    {KEY(counted, UINT32), .min = 1},
    {0},
};

static const wfc_option VERSION_OPTIONS[] = {
    {"version", .type = WFC_OPTION_UINT32, .min = FORMAT_VERSION, .max = FORMAT_VERSION},
    {0},
};

typedef struct suite_reading {
    wfc_pool *pool;
    wfc_suite *suite;
    wfc_file_value root;
} suite_reading;

static bool read_budgets(wfc_file_value parent, double *budgets) {
    wfc_option options[WFC_BUDGETS + 1] = {0};
    for (size_t i = 0; i < WFC_BUDGETS; i++) {
        options[i] = (wfc_option){wfc_budget_names[i], .type = WFC_OPTION_REAL,
                                  .offset = i * sizeof *budgets};
    }
    return wfc_set_file_options(wfc_file_member(parent, "budgets"),
                                &(wfc_option_group){NULL, options, budgets}, 1,
                                (const char *[]){NULL});
}

/* The files that a suite names are relative to it. */
static void anchor_paths(const suite_reading *in, wfc_problem_flags *flags) {
    flags->cells = wfc_file_beside(in->root, flags->cells);
    flags->graph = wfc_file_beside(in->root, flags->graph);
    for (size_t i = 0; i < flags->samples.count; i++) {
        flags->samples.items[i] = wfc_file_beside(in->root, flags->samples.items[i]);
    }
    for (size_t i = 0; i < flags->weights.count; i++) {
        const char *text = flags->weights.items[i];
        const char *equals = strchr(text, '=');
        if (equals != NULL) {
            flags->weights.items[i] = wfc_textf(in->pool, "%.*s=%s", (int)(equals - text), text,
                                                wfc_file_beside(in->root, equals + 1));
        }
    }
}

static bool read_workload(void *context, wfc_file_value object) {
    const suite_reading *in = context;
    workload_keys keys = {0};
    wfc_problem_flags problem = {0};
    wfc_drill_flags drill = {0};
    const wfc_option_group groups[] = {
        {NULL, WORKLOAD_OPTIONS, &keys}, wfc_problem_group(&problem), wfc_drill_group(&drill)};
    if (!wfc_file_require(object, "rules") ||
        !wfc_set_file_options(object, groups, WFC_COUNT_OF(groups),
                              (const char *[]){"budgets", NULL})) {
        return false;
    }
    if (keys.rules == NULL || *keys.rules == '\0') {
        return wfc_file_refuse(object, "\"rules\" must be the name of a file");
    }
    const char *name = keys.name ? keys.name : keys.rules;
    if (wfc_suite_find(in->suite, name) != NULL) {
        return wfc_file_refuse(
            object, wfc_textf(in->pool, "two workloads are called \"%s\": set \"name\"", name));
    }
    anchor_paths(in, &problem);
    wfc_workload *workload =
        wfc_suite_add(in->pool, in->suite, name, wfc_file_beside(object, keys.rules));
    workload->flags = problem;
    workload->drill = drill;
    workload->sizes = wfc_list_words(in->pool, keys.sizes);
    workload->variants = wfc_list_words(in->pool, keys.variants);
    workload->counted = keys.counted;
    return read_budgets(in->root, workload->budgets) && read_budgets(object, workload->budgets);
}

static bool read_suite(void *context, wfc_file_value root) {
    suite_reading *in = context;
    in->root = root;
    uint32_t version = 0;
    const wfc_option_group groups[] = {{NULL, VERSION_OPTIONS, &version},
                                       wfc_suite_group(&in->suite->flags),
                                       wfc_run_group(&in->suite->flags.run)};
    const wfc_file_value workloads = wfc_file_member(root, "workloads");
    return wfc_file_require(root, "workloads") && wfc_file_require(root, "version") &&
           wfc_set_file_options(root, groups, WFC_COUNT_OF(groups),
                                (const char *[]){"description", "workloads", "budgets", NULL}) &&
           wfc_visit_file_list(workloads, read_workload, in) &&
           (in->suite->count > 0 || wfc_file_refuse(workloads, "the suite has no workloads"));
}

static void add_job(wfc_pool *pool, wfc_suite *suite, const wfc_job *job) {
    const char *subset = job->options.subset;
    const char *name =
        wfc_textf(pool, "%s%s%s", job->name, subset ? " " : "", subset ? subset : "");
    if (wfc_suite_find(suite, name) != NULL) {
        name = wfc_textf(pool, "%s (job %zu)", name, suite->count + 1);
    }
    wfc_problem_flags *flags =
        &wfc_suite_add(pool, suite, name, wfc_textf(pool, "%s", job->rules))->flags;
    flags->size = wfc_textf(pool, "%ux%u", job->grid.size[0], job->grid.size[1]);
    flags->periodic = job->grid.periodic[0] ? "xy" : NULL;
    flags->subset = subset ? wfc_textf(pool, "%s", subset) : NULL;
    if (wfc_path_has_extension(job->rules, ".png")) {
        flags->pattern = job->options.pattern;
        flags->symmetry = job->options.symmetry;
        flags->no_wrap_input = !job->options.wrap;
        flags->ground = job->options.ground ? wfc_textf(pool, "%d", job->options.ground) : NULL;
    }
}

static wfc_status read_job_list(wfc_pool *pool, const char *path, wfc_suite *suite,
                                wfc_error *error) {
    wfc_store *store = wfc_store_create();
    if (store == NULL) {
        return wfc_out_of_memory(error);
    }
    const wfc_job *jobs = NULL;
    size_t count = 0;
    wfc_status status = wfc_read_jobs(store, (wfc_input){.path = path}, &jobs, &count, error);
    for (size_t i = 0; status == WFC_OK && jobs != NULL && i < count; i++) {
        if (!jobs[i].limited) {
            add_job(pool, suite, &jobs[i]);
        }
    }
    wfc_store_destroy(store);
    if (status == WFC_OK && suite->count == 0) {
        status = WFC_REFUSE(error, "%s: not a job list with a job to time", path);
    }
    return status;
}

static wfc_status admit_built_in(const char *name, wfc_error *error) {
    static const char *const names[] = {"growth",   "gate",   "look",    "outside",
                                        "variants", "stages", "movement"};
    const size_t count = WFC_COUNT_OF(names);
    for (size_t i = 0; i < count; i++) {
        if (wfc_same(name, names[i])) {
            return WFC_OK;
        }
    }
    return WFC_REFUSE(error, "--suite: \"%s\" is not " WFC_BUILT_IN_SUITES " or a file%s", name,
                      wfc_suggest_among(name, names, count).text);
}

wfc_status wfc_suite_read(const wfc_scratch *scratch, const char *name, wfc_suite *suite,
                          wfc_error *error) {
    const char *path = name;
    if (wfc_path_has_extension(name, ".xml")) {
        return read_job_list(scratch->pool, path, suite, error);
    }
    if (strpbrk(name, "./") == NULL) {
        WFC_TRY(admit_built_in(name, error));
        path = wfc_scratch_path(scratch, wfc_textf(scratch->pool, "%s.json", name));
    }
    return wfc_read_option_file(scratch->pool, path, read_suite,
                                &(suite_reading){scratch->pool, .suite = suite}, error);
}

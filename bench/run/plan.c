#include "run/plan.h"

#include "cli/input.h"
#include "host/outsider.h"
#include "run/exercise.h"
#include "support/origin.h"
#include "support/random.h"
#include "support/suggest.h"

#include <inttypes.h>
#include <wfckit/files.h>

enum {
    MAX_RUNS = 1000000,
    DEFAULT_RUNS = 20,
    GATE_RUNS = 32,
    OUTSIDE_COUNTED = 8, /* each is two starts of Valgrind */
};

static const double DEFAULT_TIMEOUT = 2;
static const double GATE_TIMEOUT = 60;

#define OVERRIDE(field, given) ((field) = (given) ? (given) : (field))
#define DEFAULT(field, value) ((field) = (field) ? (field) : (value))

static void lay_over(wfc_suite_flags *flags, const wfc_suite_flags *given) {
    flags->run.seed = given->run.seed != UINT64_MAX ? given->run.seed : flags->run.seed;
    OVERRIDE(flags->run.runs, given->run.runs);
    OVERRIDE(flags->run.threads, given->run.threads);
    OVERRIDE(flags->counted, given->counted);
    OVERRIDE(flags->baseline, given->baseline);
    OVERRIDE(flags->region, given->region);
    OVERRIDE(flags->control, given->control);
    OVERRIDE(flags->processes, given->processes);
    /* A suite's cap must not cut short the seeds or the time that were asked for. */
    if (given->cap > 0 || given->run.runs > 0 || given->run.timeout > 0) {
        flags->cap = given->cap;
    }
    flags->run.timeout = given->run.timeout > 0 ? given->run.timeout : flags->run.timeout;
    flags->sizes = given->sizes.count > 0 ? given->sizes : flags->sizes;
    flags->solvers = given->solvers.count > 0 ? given->solvers : flags->solvers;
    if (given->variants.count > 0 || given->vary.count > 0) {
        flags->variants = given->variants;
        flags->vary = given->vary;
    }
}

static void fill_defaults(wfc_suite_flags *flags, bool gate) {
    if (gate) {
        flags->cap = 0; /* the seeds must be the same on any machine */
    } else if (flags->run.runs == 0 && flags->cap <= 0) {
        flags->cap = flags->run.timeout > 0 ? flags->run.timeout : DEFAULT_TIMEOUT;
    }
    DEFAULT(flags->run.runs, gate ? GATE_RUNS : DEFAULT_RUNS);
    DEFAULT(flags->counted, flags->solvers.count > 0 ? OUTSIDE_COUNTED : GATE_RUNS);
    if (flags->counted > flags->run.runs) {
        flags->counted = (uint32_t)flags->run.runs;
    }
    if (flags->run.timeout <= 0) {
        flags->run.timeout = gate ? GATE_TIMEOUT : DEFAULT_TIMEOUT;
    }
}

static wfc_status read_suite(const wfc_scratch *scratch, const wfc_run_request *request,
                             wfc_suite *suite, wfc_error *error) {
    wfc_pool *pool = scratch->pool;
    if (request->rules != NULL && request->suite != NULL) {
        return WFC_REFUSE(error, "give RULES or --suite, not both");
    }
    if (request->problem.size != NULL && request->flags.sizes.count > 0) {
        return WFC_REFUSE(error, "give --size or --sizes, not both");
    }
    if (request->rules != NULL) {
        /* With the drill in its name, a case is never compared with one that measured another. */
        const char *name = wfc_path_name(request->rules);
        const char *drill = wfc_drill_name(request->drill);
        wfc_workload *workload = wfc_suite_add(
            pool, suite, drill ? wfc_textf(pool, "%s:%s", name, drill) : name, request->rules);
        workload->flags = request->problem;
        workload->drill = request->drill;
        return WFC_OK;
    }
    wfc_problem_flags problem = request->problem;
    problem.size = NULL;
    wfc_words stray = wfc_group_words(pool, wfc_problem_group(&problem));
    wfc_drill_flags drill = request->drill;
    wfc_words_extend(pool, &stray, wfc_group_words(pool, wfc_drill_group(&drill)));
    if (stray.count > 0) {
        return WFC_REFUSE(error, "%s needs RULES: a suite's workloads have their own options",
                          stray.items[0]);
    }
    /* The other suites have constraints that the flat rules cannot state. */
    const char *own = request->gate ? "gate" : "growth";
    const char *standard =
        request->flags.solvers.count > 0 && (request->gate || request->only.count == 0) ? "outside"
                                                                                        : own;
    return wfc_suite_read(scratch, request->suite ? request->suite : standard, suite, error);
}

static wfc_status keep_only(wfc_pool *pool, wfc_text_list names, wfc_suite *suite,
                            wfc_error *error) {
    wfc_suite kept = {.flags = suite->flags};
    for (size_t i = 0; i < names.count; i++) {
        const wfc_workload *workload = wfc_suite_find(suite, names.items[i]);
        if (workload == NULL) {
            wfc_suggestion near = {.word = names.items[i]};
            for (size_t w = 0; w < suite->count; w++) {
                wfc_suggest(&near, suite->workloads[w].name);
            }
            return WFC_REFUSE(error, "the suite has no workload \"%s\"%s", near.word, near.text);
        }
        if (wfc_suite_find(&kept, workload->name) == NULL) {
            WFC_APPEND(pool, kept.workloads, kept.count, kept.capacity, *workload);
        }
    }
    *suite = names.count > 0 ? kept : *suite;
    return WFC_OK;
}

static const char *default_sizes(wfc_grid_kind kind, bool gate) {
    if (kind == WFC_GRID_CUBE) {
        return gate ? "6,10,16" : "8,12,20,32,50,80";
    }
    return gate ? "16,32,64" : "16,32,64,128,256,512,1024";
}

static wfc_words asked_sizes(wfc_pool *pool, const wfc_plan *plan, const wfc_workload *workload,
                             wfc_grid_kind kind) {
    const wfc_run_request *request = plan->request;
    const wfc_problem_flags *problem = &workload->flags;
    wfc_words sizes = wfc_list_words(pool, request->flags.sizes);
    if (sizes.count > 0) {
        return sizes;
    }
    if (request->problem.size == NULL && workload->sizes.count > 0) {
        return workload->sizes;
    }
    const char *size = request->problem.size ? request->problem.size : problem->size;
    if (size != NULL || problem->cells != NULL || problem->graph != NULL) {
        wfc_words_add(pool, &sizes, size);
        return sizes;
    }
    sizes = wfc_list_words(pool, plan->suite.flags.sizes);
    return sizes.count > 0 ? sizes : wfc_split(pool, default_sizes(kind, request->gate), ",");
}

/* Loads the ruleset, so that a fault in the last workload does not show only after all the rest. */
static wfc_status settle_sizes(wfc_pool *pool, const wfc_plan *plan, wfc_workload *workload,
                               wfc_error *error) {
    wfc_inputs inputs = {0};
    wfc_status status = wfc_load_ruleset(&inputs, workload->rules, &workload->flags, error);
    const wfc_grid_kind kind = inputs.request.grid.kind;
    wfc_inputs_release(&inputs);
    const wfc_words asked = asked_sizes(pool, plan, workload, kind);
    workload->sizes = asked.items[0] ? (wfc_words){0} : asked;
    for (size_t i = 0; i < asked.count && asked.items[i] != NULL && status == WFC_OK; i++) {
        uint32_t size[WFC_AXES] = {0};
        status = wfc_parse_size(asked.items[i], kind, size, error);
        wfc_words_intern(pool, &workload->sizes, wfc_size_name(pool, kind, size));
    }
    return status;
}

static wfc_words variant_names(wfc_pool *pool, const wfc_plan *plan, const wfc_workload *workload) {
    const wfc_suite_flags *given = &plan->request->flags;
    const bool asked = given->variants.count + given->vary.count > 0;
    if (plan->request->gate && given->solvers.count > 0 && !asked) {
        return (wfc_words){0};
    }
    if (workload->variants.count > 0 && !asked) {
        return workload->variants;
    }
    const wfc_words names = wfc_list_words(pool, plan->suite.flags.variants);
    if (names.count > 0) {
        return names;
    }
    const char *usual = plan->suite.flags.vary.count > 0 ? "textbook" : "textbook,auto";
    if (plan->request->gate && plan->suite.flags.solvers.count > 0) {
        return (wfc_words){0};
    }
    const bool alone = plan->request->gate || wfc_drill_name(workload->drill) != NULL;
    return wfc_split(pool, alone ? "auto" : usual, ",");
}

/* Of everything that decides which cases there are, and in what order; but of no path, which may
 * differ between machines. */
static const char *hash_plan(wfc_pool *pool, const wfc_plan *plan) {
    const wfc_run_flags *run = &plan->suite.flags.run;
    wfc_words words = {0};
    wfc_words_add(pool, &words,
                  wfc_textf(pool, "%d %" PRIu64 " %" PRIu64 " %g", plan->request->gate, run->seed,
                            run->runs, run->timeout));
    for (size_t w = 0; w < plan->suite.count; w++) {
        const wfc_workload *workload = &plan->suite.workloads[w];
        wfc_problem_flags problem = workload->flags;
        problem.cells = problem.graph = NULL;
        problem.weights.count = 0;
        wfc_words_add(pool, &words, workload->name);
        wfc_words_extend(pool, &words, wfc_group_words(pool, wfc_problem_group(&problem)));
        wfc_words_extend(pool, &words, workload->sizes.items[0] ? workload->sizes : (wfc_words){0});
        for (size_t i = 0; i < plan->contenders[w].count; i++) {
            wfc_words_add(pool, &words, plan->contenders[w].items[i].name);
        }
    }
    uint64_t hash = 0;
    for (const char *at = wfc_join(pool, words, "\n"); *at != '\0'; at++) {
        hash = wfc_mix(hash + (unsigned char)*at);
    }
    return wfc_textf(pool, "%016" PRIx64, hash);
}

static wfc_status settle_run(const wfc_scratch *scratch, wfc_plan *plan, wfc_error *error) {
    const wfc_run_request *request = plan->request;
    const char *name = request->rules ? wfc_path_name(request->rules) : "";
    if (!wfc_is_utf8(name) || !wfc_is_utf8(request->label ? request->label : "")) {
        return WFC_REFUSE(error, "the label and the name of RULES must be UTF-8");
    }
    if (plan->suite.flags.run.runs > MAX_RUNS) {
        return WFC_REFUSE(error, "a case may have at most %d runs", MAX_RUNS);
    }
    const bool outside = plan->suite.flags.solvers.count > 0;
    if (request->flags.region != NULL && !(request->gate && outside)) {
        return WFC_REFUSE(error, "--region needs --gate and --solver");
    }
    if (request->against != NULL && !request->gate) {
        return WFC_REFUSE(error, "--against needs --gate");
    }
    if (request->against != NULL && outside) {
        wfc_outsider old;
        WFC_TRY(wfc_located(wfc_parse_outsider(scratch->pool, request->against, &old, error),
                            (wfc_origin){.file = "--against"}, error));
        plan->old_command = old.command;
        return WFC_OK;
    }
    if (request->against != NULL && wfc_path_has_extension(request->against, ".json")) {
        return wfc_suite_read(scratch, request->against, &plan->old_suite, error);
    }
    plan->old_program = request->against;
    return WFC_OK;
}

wfc_status wfc_plan_make(const wfc_scratch *scratch, const wfc_run_request *request, wfc_plan *plan,
                         wfc_error *error) {
    wfc_pool *pool = scratch->pool;
    *plan = (wfc_plan){.request = request};
    if (wfc_parse_shard(request->shard, &plan->shard, error) != WFC_OK ||
        read_suite(scratch, request, &plan->suite, error) != WFC_OK ||
        keep_only(pool, request->only, &plan->suite, error) != WFC_OK) {
        return WFC_INVALID;
    }
    lay_over(&plan->suite.flags, &request->flags);
    fill_defaults(&plan->suite.flags, request->gate);
    plan->contenders = wfc_pool_zeroed(pool, plan->suite.count, sizeof *plan->contenders);
    for (size_t i = 0; i < plan->suite.count; i++) {
        wfc_workload *workload = &plan->suite.workloads[i];
        const wfc_drill *drill = NULL;
        WFC_TRY(wfc_find_drill(workload->drill, &drill, error));
        if (drill != NULL && plan->suite.flags.solvers.count > 0) {
            return WFC_REFUSE(error, "an outside solver has no \"%s\" to measure", drill->name);
        }
        WFC_TRY(settle_sizes(pool, plan, workload, error));
        WFC_TRY(wfc_make_contenders(pool, variant_names(pool, plan, workload), &request->options,
                                    &plan->suite.flags, &plan->contenders[i], error));
    }
    plan->hash = hash_plan(pool, plan);
    return settle_run(scratch, plan, error);
}

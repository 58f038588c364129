#include "cli/program.h"
#include "results/summary.h"
#include "run/group.h"
#include "run/look.h"
#include "run/plan.h"

#include <stdio.h>
#include <sys/stat.h>

enum {
    THUMBNAIL_SIZE = 1, /* outputs are drawn at a workload's second size, or its last */
    SAVE_SPACING = 10,  /* saving takes at most a tenth of a run, however long the file grows */
};

typedef struct runner {
    const wfc_scratch *scratch;
    const wfc_plan *plan;
    wfc_results *results;
    wfc_bench_case blank;
    size_t groups;      /* in the whole plan */
    size_t groups_seen; /* these two count those of other shards too */
    size_t cases_seen;
    const char *draft;          /* where results go until they are complete */
    const double *small_counts; /* of the workload in hand, or NULL if not yet made */
    double next_save;
    wfc_progress progress;
} runner;

/* An existing results file is replaced only when the run is complete. A shard's file is replaced at
 * once, so that a merge cannot take an old one for this run's. */
static const char *draft_path(wfc_pool *pool, const wfc_plan *plan) {
    const char *output = plan->request->output;
    struct stat info;
    const bool replaces = output != NULL && stat(output, &info) == 0 && S_ISREG(info.st_mode);
    return replaces && plan->shard.count == 1 ? wfc_textf(pool, "%s.partial", output) : output;
}

static wfc_status save(runner *run, wfc_error *error) {
    const char *path = run->results->complete ? run->plan->request->output : run->draft;
    const double start = wfc_seconds();
    if (path == NULL || start < run->next_save) {
        return WFC_OK;
    }
    const wfc_status status = wfc_save_json(path, wfc_results_to_json(run->results), error);
    run->next_save = start + SAVE_SPACING * (wfc_seconds() - start);
    return status;
}

/* Whether a variant's result on a smaller grid shows that it would time out on this one. */
static bool outgrown(const wfc_bench_case *smaller, const wfc_bench_case *item) {
    const double growth = item->figures[WFC_FIGURE_CELLS] / smaller->figures[WFC_FIGURE_CELLS];
    if (growth < 1) {
        return false;
    }
    const double timeout = item->figures[WFC_FIGURE_TIMEOUT];
    for (size_t i = 0; i < smaller->trial_count; i++) {
        const wfc_trial *trial = &smaller->trials[i];
        if (trial->ending != WFC_ENDING_TIMED_OUT &&
            trial->metrics[WFC_METRIC_LATENCY] * growth <= timeout) {
            return false;
        }
    }
    return true;
}

/* `smaller` is the last group of this workload that ran here, or NULL. */
static wfc_bench_case *start_cases(const runner *run, const wfc_group *group,
                                   const wfc_bench_case *smaller) {
    wfc_pool *pool = run->scratch->pool;
    const wfc_bench_instance *instance = group->instance;
    const uint32_t *size = instance->task->size;
    wfc_bench_case *cases = wfc_pool_array(pool, group->contenders.count, sizeof *cases);
    for (size_t i = 0; i < group->contenders.count; i++) {
        wfc_bench_case *item = &cases[i];
        *item = run->blank;
        item->workload = instance->workload.name;
        item->size = wfc_size_name(pool, instance->inputs.request.grid.kind, size);
        item->variant = group->contenders.items[i].name;
        item->command = group->contenders.items[i].command;
        item->whole_processes = group->whole_processes;
        item->figures[WFC_FIGURE_INDEX] = (double)(run->cases_seen + i);
        item->figures[WFC_FIGURE_CELLS] = instance->cells;
        item->figures[WFC_FIGURE_TILES] = instance->model->entry_count;
        item->figures[WFC_FIGURE_TIMEOUT] = group->flags->run.timeout;
        memcpy(item->budgets, instance->workload.budgets, sizeof item->budgets);
        if (smaller != NULL && group->flags->cap > 0 && outgrown(&smaller[i], item)) {
            item->note = "skipped: too slow on a smaller grid";
        }
    }
    return cases;
}

static uint32_t counted_seeds(const wfc_plan *plan, const wfc_workload *workload) {
    const bool own = workload->counted > 0 && plan->request->flags.counted == 0;
    const uint32_t asked = own ? workload->counted : plan->suite.flags.counted;
    return asked < plan->suite.flags.run.runs ? asked : (uint32_t)plan->suite.flags.run.runs;
}

/* Start-up and loading are timed for every contender, or for none. */
static bool needs_whole_processes(wfc_contenders contenders) {
    for (size_t i = 0; i < contenders.count; i++) {
        if (contenders.items[i].command != NULL && !wfc_times_itself(contenders.items[i].command)) {
            return true;
        }
    }
    return false;
}

/* Sets *cases to the group's, from those of the size before. */
static wfc_status run_group(runner *run, size_t workload_index, size_t size_index,
                            const wfc_bench_case **cases, wfc_error *error) {
    const wfc_plan *plan = run->plan;
    const wfc_workload *workload = &plan->suite.workloads[workload_index];
    const size_t last = workload->sizes.count - 1;
    wfc_bench_instance instance;
    wfc_group group = {
        .scratch = run->scratch,
        .flags = &plan->suite.flags,
        .instance = &instance,
        .contenders = plan->contenders[workload_index],
        .thumbnails =
            !plan->request->gate && size_index == (last < THUMBNAIL_SIZE ? last : THUMBNAIL_SIZE),
        .gate = plan->request->gate,
        .counted = counted_seeds(plan, workload),
        .whole_processes = needs_whole_processes(plan->contenders[workload_index]),
        .evidence = plan->request->evidence,
        .old_program = plan->old_program,
        .old_command = plan->old_command,
        .old_workload = wfc_suite_find(&plan->old_suite, workload->name),
    };
    wfc_status status =
        wfc_instance_open(&instance, workload, workload->sizes.items[size_index], error);
    if (status == WFC_OK) {
        status = wfc_spare_sources(instance.inputs.store, plan->request->output, error);
    }
    status = status == WFC_OK ? wfc_instance_add_checker(&instance, error) : status;
    if (status == WFC_OK && run->small_counts == NULL && instance.drill == NULL) {
        status = wfc_count_small_maps(run->scratch->pool, &instance, &run->small_counts, error);
    }
    if (status == WFC_OK) {
        group.tiles = wfc_pool_array(&instance.pool, instance.cells, sizeof *group.tiles);
        group.small_counts = run->small_counts;
        group.cases = start_cases(run, &group, *cases);
        status = wfc_measure_group(&group, error);
    }
    status = status == WFC_OK ? wfc_probe_group(&group, error) : status;
    wfc_instance_close(&instance);
    for (size_t i = 0; i < group.contenders.count && status == WFC_OK && !wfc_interrupted(); i++) {
        wfc_results_add(run->scratch->pool, run->results, &group.cases[i]);
    }
    *cases = group.cases;
    return status;
}

static wfc_status run_workload(runner *run, size_t index, wfc_error *error) {
    const wfc_plan *plan = run->plan;
    const wfc_bench_case *cases = NULL;
    run->small_counts = NULL;
    wfc_status status = WFC_OK;
    for (size_t size = 0; size < plan->suite.workloads[index].sizes.count; size++) {
        if (status == WFC_OK && !wfc_interrupted() &&
            wfc_shard_owns(plan->shard, run->groups_seen)) {
            wfc_progress_show(&run->progress, (double)run->groups_seen / (double)run->groups);
            status = run_group(run, index, size, &cases, error);
            status = status == WFC_OK ? save(run, error) : status;
        }
        run->groups_seen++;
        run->cases_seen += plan->contenders[index].count;
    }
    return status;
}

wfc_status wfc_plan_run(const wfc_scratch *scratch, const wfc_plan *plan, wfc_results *results,
                        wfc_error *error) {
    wfc_pool *pool = scratch->pool;
    *results = (wfc_results){.date = wfc_date_now(pool),
                             .label = plan->request->label,
                             .command = plan->request->command_line,
                             .commit = wfc_describe_commit(scratch),
                             .plan = plan->hash,
                             .gate = plan->request->gate,
                             .shard_count = plan->shard.count};
    wfc_series_add(pool, &results->shards, plan->shard.number);
    runner run = {scratch,
                  plan,
                  results,
                  wfc_blank_case(),
                  .draft = draft_path(pool, plan),
                  .progress = wfc_progress_start("measuring")};
    run.blank.machine = wfc_describe_machine(pool);
    run.blank.toolchain = wfc_describe_toolchain(pool);
    for (size_t i = 0; i < plan->suite.count; i++) {
        run.groups += plan->suite.workloads[i].sizes.count;
    }
    wfc_status status = WFC_OK;
    for (size_t i = 0; i < plan->suite.count && status == WFC_OK; i++) {
        status = run_workload(&run, i, error);
    }
    wfc_progress_clear(&run.progress);
    results->complete = status == WFC_OK && !wfc_interrupted();
    if (!results->complete && results->case_count == 0) {
        return status;
    }
    run.next_save = 0;
    const wfc_status saved = save(&run, status == WFC_OK ? error : NULL);
    if (results->complete && saved == WFC_OK && run.draft != plan->request->output) {
        (void)remove(run.draft);
    }
    return status == WFC_OK ? saved : status;
}

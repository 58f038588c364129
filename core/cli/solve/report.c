/* What wfc-solve says: a line for each of the first failures and a summary, or JSON. */
#include "cli/solve/solve.h"
#include "support/array.h"
#include "support/counters.h"

#include <inttypes.h>

enum {
    FAILURES_SHOWN = 10,
};

static const struct {
    const char *name;
    size_t offset;
} counters[] = {
    {"work", offsetof(wfc_counters, work)},
    {"decisions", offsetof(wfc_counters, decisions)},
    {"revisions", offsetof(wfc_counters, revisions)},
    {"contradictions", offsetof(wfc_counters, contradictions)},
    {"backtracks", offsetof(wfc_counters, backtracks)},
    {"repairs", offsetof(wfc_counters, repairs)},
    {"restarts", offsetof(wfc_counters, restarts)},
    {"mends", offsetof(wfc_counters, mends)},
    {"redraws", offsetof(wfc_counters, redraws)},
};

static uint64_t counter(const wfc_counters *values, size_t i) {
    return *(const uint64_t *)((const char *)values + counters[i].offset);
}

wfc_status wfc_worse_status(wfc_status a, wfc_status b) {
    static const uint8_t gravity[] = {
        [WFC_OK] = 0,      [WFC_RUNNING] = 1,  [WFC_GAVE_UP] = 2, [WFC_UNSATISFIABLE] = 3,
        [WFC_INVALID] = 4, [WFC_NO_MEMORY] = 4};
    return gravity[b] > gravity[a] ? b : a;
}

/* JSON's integers are signed here, so the greatest seeds are written as text. */
static json_t *seed_json(uint64_t seed) {
    return seed <= INT64_MAX ? json_integer((json_int_t)seed) : json_sprintf("%" PRIu64, seed);
}

static json_t *corner_json(const wfc_run *run) {
    return run->is_window ? json_pack("[III]", (json_int_t)run->corner[0],
                                      (json_int_t)run->corner[1], (json_int_t)run->corner[2])
                          : NULL;
}

static json_t *phases_json(uint32_t phases) {
    json_t *names = json_array();
    for (wfc_phase phase = 0; phase < WFC_PHASES; phase++) {
        if ((phases >> phase & 1U) != 0) {
            json_array_append_new(names, json_string(wfc_phase_name(phase)));
        }
    }
    return names;
}

void wfc_report_seed(wfc_report *report, const wfc_batch *batch, const wfc_run *run,
                     const wfc_outcome *outcome) {
    const wfc_status status = outcome->status;
    if (wfc_exit_for(report->worst) == WFC_EXIT_BAD_INPUT) {
        return;
    }
    report->worst = wfc_worse_status(report->worst, status);
    if (wfc_exit_for(status) == WFC_EXIT_BAD_INPUT) {
        report->error = outcome->reason;
        return;
    }
    report->counts[status]++;
    report->changed += outcome->changed;
    report->phases |= outcome->phases;
    wfc_add_counters(&report->counters, &outcome->counters);
    if (status != WFC_OK && report->counts[status] <= FAILURES_SHOWN) {
        fprintf(stderr, WFC_PROGRAM ": %s, seed %" PRIu64, batch->name, run->seed);
        if (run->is_window) {
            fprintf(stderr, ", window %" PRId64 ",%" PRId64 ",%" PRId64, run->corner[0],
                    run->corner[1], run->corner[2]);
        }
        fprintf(stderr, ": %s: %s\n", wfc_reported_status(status), outcome->reason.message);
    }
    if (report->seeds != NULL) {
        json_array_append_new(
            report->seeds,
            json_pack("{so so* ss so so*}", "seed", seed_json(run->seed), "corner",
                      corner_json(run), "status", wfc_reported_status(status), "phases",
                      phases_json(outcome->phases), "reason",
                      status == WFC_OK ? NULL : wfc_json_text(outcome->reason.message)));
    }
}

void wfc_report_print(const wfc_report *report, const wfc_batch *batch) {
    const wfc_task *task = batch->task;
    const wfc_grid_kind kind = task->problem.grid.kind;
    printf("%s: %u %s%s, %u", batch->name, task->model->entry_count,
           task->model->window[0] > 1 ? "pattern" : "tile",
           task->model->entry_count == 1 ? "" : "s", task->size[0]);
    if (kind == WFC_GRID_GRAPH) {
        printf(" nodes");
    } else {
        printf(kind == WFC_GRID_CUBE ? "x%ux%u" : "x%u", task->size[1], task->size[2]);
    }
    const char *separator = ":";
    for (wfc_status status = WFC_OK; status <= WFC_GAVE_UP; status++) {
        if (report->counts[status] > 0 && batch->run_count > 1) {
            printf("%s %" PRIu64 " %s", separator, report->counts[status],
                   wfc_reported_status(status));
            separator = ",";
        } else if (report->counts[status] > 0) {
            printf(": %s", wfc_reported_status(status));
        }
    }
    if (batch->edited != NULL && report->counts[WFC_OK] > 0) {
        printf(", %" PRIu64 " changed", report->changed);
    }
    printf(" (%.2f ms)\n", report->seconds * 1e3);
}

json_t *wfc_report_json(const wfc_report *report, const wfc_batch *batch) {
    const wfc_task *task = batch->task;
    char variant[WFC_VARIANT_NAME_SIZE];
    wfc_variant_name(&batch->flags->options, variant);
    json_t *work = json_object();
    for (size_t i = 0; i < WFC_COUNT_OF(counters); i++) {
        json_object_set_new(work, counters[i].name,
                            json_integer((json_int_t)counter(&report->counters, i)));
    }
    return json_pack(
        "{si ss so si s[iii] ss sI sI sI sI so* sf so so sO}", "version", WFC_REPORT_FORMAT,
        "status", wfc_reported_status(report->worst), "rules", wfc_json_text(batch->name), "tiles",
        (int)task->model->entry_count, "size", (int)task->size[0], (int)task->size[1],
        (int)task->size[2], "variant", variant, "solved", (json_int_t)report->counts[WFC_OK],
        "unsatisfiable", (json_int_t)report->counts[WFC_UNSATISFIABLE], "gave_up",
        (json_int_t)report->counts[WFC_GAVE_UP], "stopped", (json_int_t)report->counts[WFC_RUNNING],
        "changed", batch->edited ? json_integer((json_int_t)report->changed) : NULL, "seconds",
        report->seconds, "phases", phases_json(report->phases), "counters", work, "runs",
        report->seeds);
}

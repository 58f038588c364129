/* Results as JSON. docs/benchmarking.md describes the format. */
#include "cli/reports.h"
#include "cli/shard.h"
#include "host/system.h"
#include "results/results.h"
#include "support/error.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    FORMAT_VERSION = 1,
};

const char *const wfc_ending_names[] = {"solved",    "unsatisfiable", "gave up",
                                        "timed out", "wrong",         "crashed"};
const char *const wfc_metric_names[] = {"seconds",   "latency",   "peak_heap",      "work",
                                        "decisions", "revisions", "contradictions", "backtracks",
                                        "repairs",   "restarts",  "mends"};
const char *const wfc_figure_names[] = {
    "index",          "cells",       "tiles",        "timeout", "instructions",
    "cache_misses",   "massif_heap", "massif_seeds", "recount", "slowest_count",
    "from_reference", "from_itself", "streak",       "drift"};
const char *const wfc_look_names[] = {"used",       "variety", "from_weights", "drift_with_size",
                                      "unevenness", "stripes"};
const char *const wfc_list_names[] = {"seed_instructions", "wall",    "wall_control",
                                      "wall_old",          "process", "frequencies"};
const char *const wfc_budget_names[] = {"seconds",   "work",     "instructions",
                                        "peak_heap", "failures", "growth"};

static json_t *number_to_json(double value) {
    const bool whole = value == floor(value) && fabs(value) < 0x1p53;
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *with_figures(json_t *object, const char *const *names, const double *figures,
                            size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (isfinite(figures[i])) {
            json_object_set_new(object, names[i], number_to_json(figures[i]));
        }
    }
    return object;
}

static json_t *series_to_json(wfc_series series) {
    json_t *array = json_array();
    for (size_t i = 0; i < series.count; i++) {
        json_array_append_new(array, number_to_json(series.values[i]));
    }
    return array;
}

static json_t *trial_to_json(const wfc_trial *trial) {
    json_t *object = json_pack("{sI ss so}", "seed", (json_int_t)trial->seed, "status",
                               wfc_ending_names[trial->ending], "hash",
                               json_sprintf("%016" PRIx64, trial->hash));
    with_figures(object, wfc_metric_names, trial->metrics, WFC_METRICS);
    return with_figures(object, wfc_look_names, trial->look, WFC_LOOK_FIGURES);
}

static void set_unless_empty(json_t *object, const char *key, json_t *value) {
    if (json_array_size(value) + json_object_size(value) > 0) {
        json_object_set(object, key, value);
    }
    json_decref(value);
}

static json_t *shares_to_json(const wfc_bench_case *item) {
    json_t *shares = json_array();
    for (size_t i = 0; i < item->share_count; i++) {
        const wfc_tile_share *share = &item->shares[i];
        json_array_append_new(shares,
                              json_pack("{so so so* so*}", "tile", wfc_json_text(share->name),
                                        "mean", number_to_json(share->mean), "deviation",
                                        number_to_json(share->deviation), "weight",
                                        number_to_json(share->weight)));
    }
    return shares;
}

static json_t *case_to_json(const wfc_bench_case *item) {
    json_t *object = json_pack(
        "{ss ss ss ss ss so* ss* ss* so*}", "workload", item->workload, "size", item->size,
        "variant", item->variant, "machine", item->machine, "toolchain", item->toolchain, "note",
        json_string(item->note), "thumbnail", item->thumbnail, "command", item->command,
        "whole_processes", item->whole_processes ? json_true() : NULL);
    with_figures(object, wfc_figure_names, item->figures, WFC_FIGURES);
    with_figures(object, wfc_look_names, item->look, WFC_LOOK_FIGURES);
    set_unless_empty(object, "shares", shares_to_json(item));
    set_unless_empty(object, "budgets",
                     with_figures(json_object(), wfc_budget_names, item->budgets, WFC_BUDGETS));
    for (size_t i = 0; i < WFC_LISTS; i++) {
        set_unless_empty(object, wfc_list_names[i], series_to_json(item->lists[i]));
    }
    json_t *functions = json_object();
    for (size_t i = 0; i < item->function_count; i++) {
        json_object_set_new(functions, item->functions[i].name,
                            number_to_json(item->functions[i].instructions));
    }
    set_unless_empty(object, "functions", functions);
    json_t *trials = json_array();
    for (size_t i = 0; i < item->trial_count; i++) {
        json_array_append_new(trials, trial_to_json(&item->trials[i]));
    }
    json_object_set_new(object, "runs", trials);
    return object;
}

json_t *wfc_results_to_json(const wfc_results *results) {
    json_t *cases = json_array();
    for (size_t i = 0; i < results->case_count; i++) {
        json_array_append_new(cases, case_to_json(&results->cases[i]));
    }
    return json_pack("{si ss ss* so* ss* ss sb sb si so so}", "version", FORMAT_VERSION, "date",
                     results->date, "label", results->label, "command",
                     results->command ? wfc_json_text(results->command) : NULL, "commit",
                     results->commit, "plan", results->plan, "gate", results->gate, "complete",
                     results->complete, "shard_count", (int)results->shard_count, "shards",
                     series_to_json(results->shards), "cases", cases);
}

/* A missing or bad value reads as zero or empty, and the first is reported at the end. */
typedef struct reader {
    wfc_pool *pool;
    const char *bad_key;
} reader;

static void require(reader *in, bool good, const char *key) {
    if (!good && in->bad_key == NULL) {
        in->bad_key = key;
    }
}

static json_t *member(reader *in, const json_t *object, const char *key, json_type type,
                      bool needed) {
    json_t *value = json_object_get(object, key);
    const bool good = value != NULL && json_typeof(value) == type;
    require(in, good || (value == NULL && !needed), key);
    return good ? value : NULL;
}

static const char *read_text(reader *in, const json_t *object, const char *key, bool needed) {
    const json_t *value = member(in, object, key, JSON_STRING, needed);
    if (value == NULL) {
        return needed ? "" : NULL;
    }
    return wfc_textf(in->pool, "%s", json_string_value(value));
}

static double read_number(reader *in, const json_t *value, const char *key) {
    require(in, value == NULL || json_is_number(value), key);
    return value ? json_number_value(value) : NAN;
}

static void read_figures(reader *in, const json_t *object, const char *const *names,
                         double *figures, size_t count) {
    for (size_t i = 0; i < count; i++) {
        figures[i] = read_number(in, json_object_get(object, names[i]), names[i]);
    }
}

static wfc_series read_series(reader *in, const json_t *object, const char *key) {
    const json_t *array = member(in, object, key, JSON_ARRAY, false);
    wfc_series series = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        wfc_series_add(in->pool, &series, read_number(in, json_array_get(array, i), key));
    }
    return series;
}

static wfc_trial read_trial(reader *in, const json_t *object) {
    wfc_trial trial = {
        .seed = (uint64_t)json_integer_value(member(in, object, "seed", JSON_INTEGER, true)),
        .hash = strtoull(read_text(in, object, "hash", true), NULL, 16),
    };
    const char *status = read_text(in, object, "status", true);
    while (trial.ending < WFC_ENDINGS - 1 && !wfc_same(status, wfc_ending_names[trial.ending])) {
        trial.ending++;
    }
    require(in, wfc_same(status, wfc_ending_names[trial.ending]), "status");
    read_figures(in, object, wfc_metric_names, trial.metrics, WFC_METRICS);
    read_figures(in, object, wfc_look_names, trial.look, WFC_LOOK_FIGURES);
    require(in, trial.metrics[WFC_METRIC_SECONDS] >= 0, "seconds");
    return trial;
}

static void read_functions(reader *in, json_t *functions, wfc_bench_case *item) {
    item->functions =
        wfc_pool_array(in->pool, json_object_size(functions), sizeof *item->functions);
    const char *name = NULL;
    const json_t *count = NULL;
    json_object_foreach(functions, name, count) {
        item->functions[item->function_count++] = (wfc_function_cost){
            wfc_textf(in->pool, "%s", name), read_number(in, count, "functions")};
    }
    qsort(item->functions, item->function_count, sizeof *item->functions, wfc_function_order);
}

static void read_shares(reader *in, const json_t *shares, wfc_bench_case *item) {
    item->shares = wfc_pool_array(in->pool, json_array_size(shares), sizeof *item->shares);
    for (size_t i = 0; i < json_array_size(shares); i++) {
        const json_t *share = json_array_get(shares, i);
        item->shares[item->share_count++] =
            (wfc_tile_share){read_text(in, share, "tile", true),
                             read_number(in, json_object_get(share, "mean"), "mean"),
                             read_number(in, json_object_get(share, "deviation"), "deviation"),
                             read_number(in, json_object_get(share, "weight"), "weight")};
        require(in, item->shares[i].mean >= 0, "mean");
    }
}

static wfc_bench_case read_case(reader *in, const json_t *object) {
    wfc_bench_case item = {0};
    item.workload = read_text(in, object, "workload", true);
    item.size = read_text(in, object, "size", true);
    item.command = read_text(in, object, "command", false);
    item.variant = read_text(in, object, "variant", true);
    item.variant = item.command ? item.variant : wfc_plain_variant_name(in->pool, item.variant);
    item.whole_processes = json_is_true(json_object_get(object, "whole_processes"));
    item.machine = read_text(in, object, "machine", true);
    item.toolchain = read_text(in, object, "toolchain", true);
    item.note = read_text(in, object, "note", false);
    item.thumbnail = read_text(in, object, "thumbnail", false);
    read_figures(in, object, wfc_figure_names, item.figures, WFC_FIGURES);
    read_figures(in, object, wfc_look_names, item.look, WFC_LOOK_FIGURES);
    read_shares(in, member(in, object, "shares", JSON_ARRAY, false), &item);
    require(in, item.figures[WFC_FIGURE_CELLS] >= 1, "cells");
    read_figures(in, member(in, object, "budgets", JSON_OBJECT, false), wfc_budget_names,
                 item.budgets, WFC_BUDGETS);
    for (size_t i = 0; i < WFC_LISTS; i++) {
        item.lists[i] = read_series(in, object, wfc_list_names[i]);
    }
    read_functions(in, member(in, object, "functions", JSON_OBJECT, false), &item);
    const json_t *trials = member(in, object, "runs", JSON_ARRAY, true);
    for (size_t i = 0; i < json_array_size(trials); i++) {
        const wfc_trial trial = read_trial(in, json_array_get(trials, i));
        wfc_case_add_trial(in->pool, &item, &trial);
    }
    return item;
}

static wfc_status read_results(wfc_pool *pool, const char *path, const json_t *root,
                               wfc_results *results, wfc_error *error) {
    reader in = {.pool = pool};
    const json_int_t version = json_integer_value(member(&in, root, "version", JSON_INTEGER, true));
    if (in.bad_key == NULL && version != FORMAT_VERSION) {
        return WFC_REFUSE(error, "%s: results of version %lld, but this program reads version %d",
                          path, (long long)version, FORMAT_VERSION);
    }
    const json_t *cases = member(&in, root, "cases", JSON_ARRAY, true);
    const json_int_t shard_count =
        json_integer_value(member(&in, root, "shard_count", JSON_INTEGER, true));
    require(&in, shard_count >= 1 && shard_count <= WFC_MAX_SHARDS, "shard_count");
    *results = (wfc_results){.gate = json_is_true(json_object_get(root, "gate")),
                             .complete = json_is_true(json_object_get(root, "complete")),
                             .shard_count = (uint32_t)shard_count};
    results->date = read_text(&in, root, "date", true);
    results->label = read_text(&in, root, "label", false);
    results->command = read_text(&in, root, "command", false);
    results->commit = read_text(&in, root, "commit", false);
    results->plan = read_text(&in, root, "plan", true);
    results->shards = read_series(&in, root, "shards");
    if (in.bad_key != NULL) {
        return WFC_REFUSE(error, "%s: not results from wfc-bench: \"%s\" is missing or malformed",
                          path, in.bad_key);
    }
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const wfc_bench_case item = read_case(&in, json_array_get(cases, i));
        if (in.bad_key != NULL) {
            return WFC_REFUSE(error, "%s: case %zu: \"%s\" is missing or malformed", path, i + 1,
                              in.bad_key);
        }
        wfc_results_add(pool, results, &item);
    }
    return WFC_OK;
}

wfc_status wfc_results_read(wfc_pool *pool, const char *path, wfc_results *results,
                            wfc_error *error) {
    json_t *root = wfc_load_json(path, error);
    const wfc_status status = root ? read_results(pool, path, root, results, error) : WFC_INVALID;
    json_decref(root);
    return status;
}

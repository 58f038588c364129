#include "results/results.h"

#include "host/text.h"
#include "support/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void blank(double *figures, size_t count) {
    for (size_t i = 0; i < count; i++) {
        figures[i] = NAN;
    }
}

wfc_bench_case wfc_blank_case(void) {
    wfc_bench_case item = {0};
    blank(item.figures, WFC_FIGURES);
    blank(item.look, WFC_LOOK_FIGURES);
    blank(item.budgets, WFC_BUDGETS);
    return item;
}

wfc_trial wfc_blank_trial(uint64_t seed) {
    wfc_trial trial = {.seed = seed, .ending = WFC_ENDING_GAVE_UP};
    blank(trial.metrics, WFC_METRICS);
    blank(trial.look, WFC_LOOK_FIGURES);
    return trial;
}

void wfc_results_add(wfc_pool *pool, wfc_results *results, const wfc_bench_case *item) {
    WFC_APPEND(pool, results->cases, results->case_count, results->case_capacity, *item);
}

void wfc_case_add_trial(wfc_pool *pool, wfc_bench_case *item, const wfc_trial *trial) {
    WFC_APPEND(pool, item->trials, item->trial_count, item->trial_capacity, *trial);
}

const char *wfc_case_name(wfc_pool *pool, const wfc_bench_case *item) {
    return wfc_textf(pool, "%s %s %s", item->workload, item->size, item->variant);
}

const char *wfc_plain_variant_name(wfc_pool *pool, const char *name) {
    const wfc_words words = wfc_split(pool, name, "/");
    for (size_t i = 0; i < words.count; i++) {
        if (wfc_same(words.items[i], "off")) {
            words.items[i] = "simd=off";
        } else if (wfc_same(words.items[i], "full")) {
            words.items[i] = "lookahead=full";
        }
    }
    return wfc_join(pool, words, "/");
}

size_t wfc_workload_end(const wfc_results *results, size_t first) {
    size_t end = first;
    while (end < results->case_count &&
           wfc_same(results->cases[end].workload, results->cases[first].workload)) {
        end++;
    }
    return end;
}

size_t wfc_group_end(const wfc_results *results, size_t first) {
    const wfc_bench_case *cases = results->cases;
    size_t end = first;
    while (end < results->case_count && wfc_same(cases[end].workload, cases[first].workload) &&
           wfc_same(cases[end].size, cases[first].size)) {
        end++;
    }
    return end;
}

wfc_results wfc_results_from(wfc_pool *pool, const wfc_results *results, const char *machine) {
    wfc_results part = *results;
    part.cases = NULL;
    part.case_count = 0;
    part.case_capacity = 0;
    for (size_t i = 0; i < results->case_count; i++) {
        if (wfc_same(results->cases[i].machine, machine)) {
            wfc_results_add(pool, &part, &results->cases[i]);
        }
    }
    return part;
}

static bool has_shard(const wfc_results *results, double shard) {
    for (size_t i = 0; i < results->shards.count; i++) {
        if (results->shards.values[i] == shard) {
            return true;
        }
    }
    return false;
}

static int suite_order(const void *first, const void *second) {
    const double a = ((const wfc_bench_case *)first)->figures[WFC_FIGURE_INDEX];
    const double b = ((const wfc_bench_case *)second)->figures[WFC_FIGURE_INDEX];
    return (a > b) - (a < b);
}

int wfc_function_order(const void *first, const void *second) {
    return strcmp(((const wfc_function_cost *)first)->name,
                  ((const wfc_function_cost *)second)->name);
}

wfc_status wfc_results_merge(wfc_pool *pool, wfc_results *results, const wfc_results *shard,
                             wfc_error *error) {
    if (!wfc_same(results->plan, shard->plan) || results->shard_count != shard->shard_count) {
        return WFC_REFUSE(error, "not a shard of the same run: the suite or the options differ");
    }
    for (size_t i = 0; i < shard->shards.count; i++) {
        if (has_shard(results, shard->shards.values[i])) {
            return WFC_REFUSE(error, "shard %.0f/%u is given twice", shard->shards.values[i],
                              shard->shard_count);
        }
    }
    for (size_t i = 0; i < shard->shards.count; i++) {
        wfc_series_add(pool, &results->shards, shard->shards.values[i]);
    }
    wfc_series_sort(results->shards);
    for (size_t i = 0; i < shard->case_count; i++) {
        wfc_results_add(pool, results, &shard->cases[i]);
    }
    if (results->case_count > 1) {
        qsort(results->cases, results->case_count, sizeof *results->cases, suite_order);
    }
    results->complete = results->complete && shard->complete;
    return WFC_OK;
}

const char *wfc_results_gaps(wfc_pool *pool, const wfc_results *results) {
    wfc_words gaps = {0};
    for (uint32_t shard = 1; shard <= results->shard_count; shard++) {
        if (!has_shard(results, shard)) {
            wfc_words_add(pool, &gaps,
                          wfc_textf(pool, "shard %u/%u is missing", shard, results->shard_count));
        }
    }
    if (!results->complete) {
        wfc_words_add(pool, &gaps, "the run was cut short");
    }
    return gaps.count > 0 ? wfc_join(pool, gaps, "; ") : NULL;
}

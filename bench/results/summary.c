#include "results/summary.h"

#include "host/text.h"

#include <math.h>

typedef struct curve {
    wfc_series cells;
    wfc_series costs;
} curve;

wfc_series wfc_case_metric(wfc_pool *pool, const wfc_bench_case *item, wfc_metric metric) {
    wfc_series series = {0};
    for (size_t i = 0; i < item->trial_count; i++) {
        wfc_series_add(pool, &series, item->trials[i].metrics[metric]);
    }
    return series;
}

size_t wfc_case_endings(const wfc_bench_case *item, wfc_ending ending) {
    size_t count = 0;
    for (size_t i = 0; i < item->trial_count; i++) {
        count += item->trials[i].ending == ending;
    }
    return count;
}

size_t wfc_case_faults(const wfc_bench_case *item) {
    return wfc_case_endings(item, WFC_ENDING_WRONG) + wfc_case_endings(item, WFC_ENDING_CRASHED);
}

static double par2(const wfc_bench_case *item) {
    double sum = 0;
    for (size_t i = 0; i < item->trial_count; i++) {
        const wfc_trial *trial = &item->trials[i];
        const bool answered =
            trial->ending == WFC_ENDING_SOLVED || trial->ending == WFC_ENDING_UNSATISFIABLE;
        sum +=
            answered ? trial->metrics[WFC_METRIC_LATENCY] : 2 * item->figures[WFC_FIGURE_TIMEOUT];
    }
    return item->trial_count > 0 ? sum / (double)item->trial_count : NAN;
}

uint64_t wfc_slowest_seed(const wfc_bench_case *item) {
    const wfc_trial *slowest = NULL;
    for (size_t i = 0; i < item->trial_count; i++) {
        if (slowest == NULL ||
            item->trials[i].metrics[WFC_METRIC_LATENCY] > slowest->metrics[WFC_METRIC_LATENCY]) {
            slowest = &item->trials[i];
        }
    }
    return slowest ? slowest->seed : 0;
}

wfc_case_summary wfc_summarise(const wfc_bench_case *item) {
    wfc_pool pool = wfc_unfailing_pool();
    const wfc_series latency = wfc_case_metric(&pool, item, WFC_METRIC_LATENCY);
    const size_t solved = wfc_case_endings(item, WFC_ENDING_SOLVED);
    const size_t counted = item->lists[WFC_LIST_SEED_INSTRUCTIONS].count;
    const double seconds = wfc_sum(wfc_case_metric(&pool, item, WFC_METRIC_SECONDS));
    const wfc_case_summary summary = {
        .solved = solved,
        .seconds = solved > 0 ? seconds / (double)solved : NAN,
        .par2 = par2(item),
        .median = wfc_quantile(latency, 0.5),
        .p95 = wfc_quantile(latency, 0.95),
        .worst = wfc_quantile(latency, 1),
        .peak_heap = wfc_quantile(wfc_case_metric(&pool, item, WFC_METRIC_PEAK_HEAP), 1),
        .work = wfc_mean(wfc_case_metric(&pool, item, WFC_METRIC_WORK)),
        .instructions = item->figures[WFC_FIGURE_INSTRUCTIONS] / fmax((double)counted, 1),
    };
    wfc_pool_release(&pool);
    return summary;
}

/* Each trial's effect on the time for a solution, to first order: its cost, less the share that
 * its own solution pays back. The mean of the series is that time. */
static wfc_series solution_costs(wfc_pool *pool, wfc_bench_case item, size_t trial_count) {
    item.trial_count = trial_count;
    const wfc_case_summary summary = wfc_summarise(&item);
    const double rate = (double)summary.solved / (double)trial_count;
    wfc_series costs = {0};
    for (size_t i = 0; i < trial_count && summary.solved > 0; i++) {
        const double repaid = item.trials[i].ending == WFC_ENDING_SOLVED ? summary.seconds : 0;
        wfc_series_add(pool, &costs,
                       summary.seconds +
                           (item.trials[i].metrics[WFC_METRIC_SECONDS] - repaid) / rate);
    }
    return costs;
}

wfc_interval wfc_solution_time(const wfc_bench_case *item) {
    wfc_pool pool = wfc_unfailing_pool();
    wfc_series solutions = {0};
    for (size_t i = 0; i < item->trial_count; i++) {
        wfc_series_add(&pool, &solutions, item->trials[i].ending == WFC_ENDING_SOLVED);
    }
    const wfc_interval time =
        wfc_sum(solutions) > 0 ? wfc_total_ratio(wfc_case_metric(&pool, item, WFC_METRIC_SECONDS),
                                                 solutions, WFC_REPORT_RISK)
                               : wfc_exact_ratio(NAN);
    wfc_pool_release(&pool);
    return time;
}

wfc_interval wfc_speedup(const wfc_bench_case *item, const wfc_bench_case *reference) {
    wfc_pool pool = wfc_unfailing_pool();
    const size_t shared =
        item->trial_count < reference->trial_count ? item->trial_count : reference->trial_count;
    const wfc_series ours = solution_costs(&pool, *item, shared);
    const wfc_series theirs = solution_costs(&pool, *reference, shared);
    wfc_interval speedup = wfc_exact_ratio(NAN);
    if (ours.count > 0 && theirs.count > 0) {
        speedup = wfc_total_ratio(theirs, ours, WFC_REPORT_RISK);
    }
    wfc_pool_release(&pool);
    return speedup;
}

wfc_interval wfc_race_ratio(wfc_pool *pool, const wfc_bench_case *item, wfc_list other,
                            double risk) {
    return wfc_paired_ratio(pool, item->lists[WFC_LIST_WALL], item->lists[other], risk);
}

/* To three digits, or two below 0.1. */
static const char *show_factor(wfc_pool *pool, double factor) {
    if (factor < 0.1) {
        return wfc_textf(pool, "%#.2g", factor);
    }
    return factor >= 1e5 ? "inf" : wfc_show_fixed(pool, factor, (factor < 100) + (factor < 10));
}

const char *wfc_show_ratio(wfc_pool *pool, wfc_interval ratio) {
    if (!isfinite(ratio.estimate)) {
        return "-";
    }
    const char *estimate = show_factor(pool, ratio.estimate);
    const bool unclear = ratio.low <= 1 && ratio.high >= 1;
    /* An interval that spans a factor of four shows a lack of seeds, not a lack of difference. */
    if (isnan(ratio.low) || (unclear && ratio.high > 4 * ratio.low)) {
        return wfc_textf(pool, "%sx (too few runs)", estimate);
    }
    return wfc_textf(pool, "%s%s [%s, %s]", unclear ? "no difference" : estimate,
                     unclear ? "" : "x", show_factor(pool, ratio.low),
                     show_factor(pool, ratio.high));
}

/* The typical cost of a seed, which one unlucky seed hardly moves. */
static void add_point(wfc_pool *pool, curve *line, const wfc_bench_case *item, wfc_series costs) {
    const double cost = wfc_geometric_mean(costs, WFC_REPORT_RISK).estimate;
    if (cost > 0) {
        wfc_series_add(pool, &line->cells, item->figures[WFC_FIGURE_CELLS]);
        wfc_series_add(pool, &line->costs, cost);
    }
}

wfc_growth wfc_fit_growth(const wfc_results *results, size_t first, const char *variant) {
    wfc_pool pool = wfc_unfailing_pool();
    curve work = {0};
    curve instructions = {0};
    curve seconds = {0};
    curve heap = {0};
    const size_t end = wfc_workload_end(results, first);
    for (const wfc_bench_case *item = results->cases + first; item < results->cases + end; item++) {
        /* Solves that were cut short would flatten the curve. */
        if (wfc_same(item->variant, variant) && wfc_case_endings(item, WFC_ENDING_TIMED_OUT) == 0 &&
            2 * wfc_case_endings(item, WFC_ENDING_GAVE_UP) < item->trial_count) {
            add_point(&pool, &work, item, wfc_case_metric(&pool, item, WFC_METRIC_WORK));
            add_point(&pool, &instructions, item, item->lists[WFC_LIST_SEED_INSTRUCTIONS]);
            add_point(&pool, &seconds, item, wfc_case_metric(&pool, item, WFC_METRIC_SECONDS));
            add_point(&pool, &heap, item, wfc_case_metric(&pool, item, WFC_METRIC_PEAK_HEAP));
        }
    }
    const wfc_growth growth = {
        wfc_exponent(work.cells, work.costs),
        wfc_exponent(instructions.cells, instructions.costs),
        wfc_exponent(seconds.cells, seconds.costs),
        wfc_exponent(heap.cells, heap.costs),
    };
    wfc_pool_release(&pool);
    return growth;
}

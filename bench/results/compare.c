/* Checking results against a baseline. While a case's outputs are the same, so is its search, and
 * any growth past the tolerance is real. Once they differ, each seed is a fresh draw, and only a
 * significant change blocks. So too for a solver whose counts do not repeat. */
#include "results/comparison.h"
#include "results/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    TESTS_A_CASE = 7,
    FUNCTIONS_NAMED = 5,
};

/* The chance of any false alarm among all the significance tests of one comparison. */
static const double FAMILY_RISK = 0.01;
/* An exponent must pass both: a cheaper set-up alone raises it, but not past linear. */
static const double GROWTH_MARGIN = 0.15;
static const double GROWTH_FLOOR = 1.15;
/* Builds that differ only in where their code lies differ by some percent in wall time. */
static const double WALL_ADVICE = 0.05;

/* An interval that reaches past this much growth has not shown that all is well. */
static const double CONCLUSIVE_MARGIN = 0.25;
/* A count repeats if a second one differs by less than this share of the tolerance. */
static const double RECOUNT_SHARE = 0.1;
/* How many times the baseline's worst seed a seed may cost, however even the baseline is. */
static const double OUTLIER_FACTOR = 20;

void wfc_rule_unless(const wfc_comparison *c, bool accepted, wfc_grade grade, const char *check,
                     const char *detail) {
    const bool waived = accepted && grade == WFC_GRADE_REGRESSION;
    wfc_rule(c->rulings, waived ? WFC_GRADE_NOTE : grade, c->name, check,
             waived ? wfc_textf(c->pool, "accepted: %s", detail) : detail);
}

static bool same_outputs(const wfc_bench_case *old, const wfc_bench_case *now) {
    bool same = old->trial_count == now->trial_count;
    for (size_t i = 0; same && i < old->trial_count; i++) {
        const wfc_trial *a = &old->trials[i];
        const wfc_trial *b = &now->trials[i];
        same = a->seed == b->seed && a->ending == b->ending && a->hash == b->hash &&
               a->ending != WFC_ENDING_TIMED_OUT;
    }
    return same;
}

/* Counts do not repeat under a runtime that compiles or collects garbage on its own threads. */
static bool counts_repeat(const wfc_comparison *c, const wfc_bench_case *item) {
    const wfc_series counts = item->lists[WFC_LIST_SEED_INSTRUCTIONS];
    const double first = counts.count > 0 ? counts.values[0] : NAN;
    return !(fabs(item->figures[WFC_FIGURE_RECOUNT] / first - 1) >
             RECOUNT_SHARE * c->tolerances.counts);
}

static wfc_grade grade_of(wfc_interval ratio, double tolerance) {
    if (ratio.low > 1 + tolerance) {
        return WFC_GRADE_REGRESSION;
    }
    return ratio.high < 1 - tolerance ? WFC_GRADE_BETTER : WFC_GRADE_PASS;
}

static const char *show_change(wfc_pool *pool, wfc_interval ratio) {
    const char *change = wfc_textf(pool, "%+.2f%%", 100 * (ratio.estimate - 1));
    if (!(ratio.low < ratio.high)) {
        return change;
    }
    return wfc_textf(pool, "%s [%+.1f%%, %+.1f%%]", change, 100 * (ratio.low - 1),
                     100 * (ratio.high - 1));
}

static double typical(wfc_series costs) {
    return wfc_geometric_mean(costs, FAMILY_RISK).estimate;
}

static wfc_interval cost_ratio(const wfc_comparison *c, wfc_series old, wfc_series now) {
    if (c->exact) {
        return wfc_exact_ratio(wfc_mean(now) / wfc_mean(old));
    }
    return c->same_outputs ? wfc_paired_ratio(c->pool, now, old, c->risk)
                           : wfc_ratio(now, old, c->risk);
}

/* Rules on one cost, given seed by seed. `culprits` explain a regression. */
static void compare_cost(const wfc_comparison *c, const char *check, wfc_series old, wfc_series now,
                         const char *culprits) {
    if (c->same_outputs) {
        old.count = now.count = old.count < now.count ? old.count : now.count;
    }
    double (*const centre)(wfc_series) = c->exact ? wfc_mean : typical;
    if (!(centre(old) > 0 && centre(now) > 0)) {
        return;
    }
    const wfc_interval ratio = cost_ratio(c, old, now);
    wfc_grade grade = grade_of(ratio, c->tolerances.counts);
    if (grade == WFC_GRADE_PASS && !c->exact &&
        !(ratio.high <= 1 + c->tolerances.counts + CONCLUSIVE_MARGIN)) {
        grade = WFC_GRADE_INCONCLUSIVE;
    }
    const bool explained = grade == WFC_GRADE_REGRESSION && *culprits != '\0';
    wfc_rule_unless(c, c->accepted, grade, check,
                    wfc_textf(c->pool, "%s (%s%s to %s)%s%s", show_change(c->pool, ratio),
                              c->exact ? "" : "geometric mean ",
                              wfc_show_count(c->pool, centre(old)),
                              wfc_show_count(c->pool, centre(now)), explained ? ": " : "",
                              explained ? culprits : ""));
}

static void compare_metric(const wfc_comparison *c, wfc_metric metric, const char *culprits) {
    compare_cost(c, wfc_metric_names[metric], wfc_case_metric(c->pool, c->old, metric),
                 wfc_case_metric(c->pool, c->now, metric), culprits);
}

/* One seed in 32 cannot move a geometric mean, or pass a test of significance, whatever it costs.
 * So the worst seed is held to the baseline's worst, with more room the longer that one's tail.
 * `slowest` is the cost, old and new, of the seed that took longest, which the series may lack. */
static void compare_worst_seed(const wfc_comparison *c, const char *unit, wfc_series old,
                               wfc_series now, const double slowest[2]) {
    uint64_t seed = wfc_slowest_seed(c->now);
    double worst = fmax(slowest[1], 0);
    for (size_t i = 0; i < now.count && i < c->now->trial_count; i++) {
        seed = now.values[i] > worst ? c->now->trials[i].seed : seed;
        worst = fmax(worst, now.values[i]);
    }
    old.values = wfc_pool_copy(c->pool, old.values, old.count, sizeof *old.values);
    const double before = fmax(wfc_quantile(old, 1), slowest[0]);
    const double limit = before * fmax(OUTLIER_FACTOR, before / wfc_quantile(old, 0.5));
    if (before > 0 && worst > 0) {
        wfc_rule(c->rulings, worst > limit ? WFC_GRADE_REGRESSION : WFC_GRADE_PASS, c->name,
                 wfc_textf(c->pool, "worst seed's %s", unit),
                 wfc_textf(c->pool, "seed %" PRIu64 " took %s, against %s at worst before", seed,
                           wfc_show_count(c->pool, worst), wfc_show_count(c->pool, before)));
    }
}

static const char *grown_counters(const wfc_comparison *c) {
    wfc_words grown = {0};
    for (wfc_metric metric = WFC_METRIC_DECISIONS; metric < WFC_METRICS; metric++) {
        const double old = wfc_mean(wfc_case_metric(c->pool, c->old, metric));
        const double now = wfc_mean(wfc_case_metric(c->pool, c->now, metric));
        if (now > old * (1 + c->tolerances.counts)) {
            wfc_words_add(
                c->pool, &grown,
                wfc_textf(c->pool, "%s %.6g to %.6g", wfc_metric_names[metric], old, now));
        }
    }
    return wfc_join(c->pool, grown, ", ");
}

static int costliest_first(const void *first, const void *second) {
    const double a = ((const wfc_function_cost *)first)->instructions;
    const double b = ((const wfc_function_cost *)second)->instructions;
    return (a < b) - (a > b);
}

static double counted_seeds(const wfc_bench_case *item) {
    return fmax((double)item->lists[WFC_LIST_SEED_INSTRUCTIONS].count, 1);
}

/* For each seed, like the figure that they explain. */
static const char *grown_functions(const wfc_comparison *c) {
    const size_t count = c->now->function_count;
    wfc_function_cost *growth = wfc_pool_copy(c->pool, c->now->functions, count, sizeof *growth);
    for (size_t i = 0; i < count && c->old->function_count > 0; i++) {
        const wfc_function_cost *old = bsearch(
            &growth[i], c->old->functions, c->old->function_count, sizeof *old, wfc_function_order);
        growth[i].instructions = growth[i].instructions / counted_seeds(c->now) -
                                 (old ? old->instructions / counted_seeds(c->old) : 0);
    }
    qsort(growth, count, sizeof *growth, costliest_first);
    wfc_words names = {0};
    for (size_t i = 0; i < count && i < FUNCTIONS_NAMED && growth[i].instructions > 0; i++) {
        wfc_words_add(c->pool, &names,
                      wfc_textf(c->pool, "%s +%s", growth[i].name,
                                wfc_show_count(c->pool, growth[i].instructions)));
    }
    return wfc_join(c->pool, names, ", ");
}

/* Returns false if counts were taken but cannot be compared. */
static bool compare_instructions(const wfc_comparison *c) {
    const double totals[2] = {c->old->figures[WFC_FIGURE_INSTRUCTIONS],
                              c->now->figures[WFC_FIGURE_INSTRUCTIONS]};
    const wfc_series seeds[2] = {c->old->lists[WFC_LIST_SEED_INSTRUCTIONS],
                                 c->now->lists[WFC_LIST_SEED_INSTRUCTIONS]};
    if (isnan(totals[0])) {
        return true; /* the baseline was run without --gate */
    }
    if (totals[0] <= 0 || isnan(totals[1])) {
        wfc_rule(c->rulings, WFC_GRADE_ERROR, c->name, "instructions",
                 totals[0] > 0 ? "in the baseline only: run with --gate"
                               : "the baseline's count is zero");
        return true;
    }
    if (!wfc_same(c->old->toolchain, c->now->toolchain)) {
        return false;
    }
    compare_cost(c, "instructions", seeds[0], seeds[1], grown_functions(c));
    const double slowest[2] = {c->old->figures[WFC_FIGURE_SLOWEST_COUNT],
                               c->now->figures[WFC_FIGURE_SLOWEST_COUNT]};
    if (!c->exact || !isnan(slowest[1])) {
        compare_worst_seed(c, "instructions", seeds[0], seeds[1], slowest);
    }
    return true;
}

static void compare_success(const wfc_comparison *c) {
    const size_t old = wfc_case_endings(c->old, WFC_ENDING_SOLVED);
    const size_t now = wfc_case_endings(c->now, WFC_ENDING_SOLVED);
    const bool lost = old > 0 && wfc_case_endings(c->now, WFC_ENDING_UNSATISFIABLE) > 0;
    const bool fell =
        wfc_decline_chance(old, c->old->trial_count, now, c->now->trial_count) < c->risk;
    wfc_rule(c->rulings, lost || fell ? WFC_GRADE_REGRESSION : WFC_GRADE_NOTE, c->name, "search",
             wfc_textf(c->pool, "%s: %zu of %zu seeds solved, against %zu of %zu before",
                       lost ? "now unsatisfiable" : "the outputs differ", now, c->now->trial_count,
                       old, c->old->trial_count));
}

static void rule_on_time(const wfc_comparison *c, const char *check, wfc_interval ratio, bool sound,
                         const char *method) {
    if (isnan(ratio.low)) {
        return;
    }
    const bool blocks = !isnan(c->tolerances.wall);
    wfc_grade grade = grade_of(ratio, blocks ? c->tolerances.wall : WALL_ADVICE);
    if (grade != WFC_GRADE_PASS && !(blocks && sound)) {
        grade = WFC_GRADE_NOTE;
    }
    wfc_rule_unless(c, c->accepted, grade, check,
                    wfc_textf(c->pool, "%s, %s", show_change(c->pool, ratio), method));
}

static void compare_times(const wfc_comparison *c) {
    const bool like_machines = wfc_same(c->old->machine, c->now->machine);
    if (c->now->lists[WFC_LIST_WALL_OLD].count > 0) {
        const wfc_interval control =
            wfc_race_ratio(c->pool, c->now, WFC_LIST_WALL_CONTROL, c->risk);
        rule_on_time(c, "wall time", wfc_race_ratio(c->pool, c->now, WFC_LIST_WALL_OLD, c->risk),
                     control.low <= 1 && control.high >= 1,
                     wfc_textf(c->pool, "interleaved; control %s", show_change(c->pool, control)));
    } else if (like_machines && c->old->whole_processes == c->now->whole_processes) {
        const wfc_series old = wfc_case_metric(c->pool, c->old, WFC_METRIC_SECONDS);
        const wfc_series now = wfc_case_metric(c->pool, c->now, WFC_METRIC_SECONDS);
        rule_on_time(c, "wall time", wfc_ratio(now, old, c->risk), true, "not interleaved");
    }
    if (like_machines) {
        const wfc_interval ratio =
            wfc_ratio(c->now->lists[WFC_LIST_PROCESS], c->old->lists[WFC_LIST_PROCESS], c->risk);
        rule_on_time(c, "process time", ratio, false, "by hyperfine, not interleaved");
    }
}

/* Returns as compare_instructions does. */
static bool compare_case(wfc_comparison *c) {
    if (wfc_case_faults(c->now) > 0) {
        return true; /* already an error, and its costs mean nothing */
    }
    c->same_outputs = same_outputs(c->old, c->now);
    c->exact = c->same_outputs && counts_repeat(c, c->old) && counts_repeat(c, c->now);
    if (c->same_outputs && !c->exact) {
        wfc_rule(c->rulings, WFC_GRADE_NOTE, c->name, "counts",
                 "they differ between two runs of one seed, so only a significant change blocks");
    }
    c->accepted = !c->same_outputs && wfc_weights_are_accepted(c);
    if (!c->same_outputs) {
        compare_success(c);
        wfc_compare_look(c);
        compare_worst_seed(c, "work", wfc_case_metric(c->pool, c->old, WFC_METRIC_WORK),
                           wfc_case_metric(c->pool, c->now, WFC_METRIC_WORK), (double[]){NAN, NAN});
    }
    compare_metric(c, WFC_METRIC_WORK, grown_counters(c));
    const bool like_toolchains = compare_instructions(c);
    compare_metric(c, WFC_METRIC_PEAK_HEAP, "");
    compare_times(c);
    return like_toolchains;
}

/* A workload's cases of one variant, at its least size and its greatest: old, then new. */
typedef struct size_range {
    const wfc_bench_case *least[2];
    const wfc_bench_case *greatest[2];
} size_range;

/* A metric seed by seed, or the instructions for WFC_METRICS. */
static wfc_series costs_of(wfc_pool *pool, const wfc_bench_case *item, wfc_metric metric) {
    return metric == WFC_METRICS ? item->lists[WFC_LIST_SEED_INSTRUCTIONS]
                                 : wfc_case_metric(pool, item, metric);
}

/* How far chance may move the logarithm of a cost from the old case to the new. */
static double cost_noise(const wfc_comparison *c, const wfc_bench_case *const pair[2],
                         wfc_metric metric) {
    const wfc_interval ratio =
        wfc_ratio(costs_of(c->pool, pair[1], metric), costs_of(c->pool, pair[0], metric), c->risk);
    return same_outputs(pair[0], pair[1]) ? 0 : log(ratio.high / ratio.estimate);
}

static void compare_exponent(const wfc_comparison *c, const char *check, const size_range *sizes,
                             wfc_metric metric, double old, double now) {
    if (!isnan(old) && !isnan(now)) {
        const double noise =
            hypot(cost_noise(c, sizes->least, metric), cost_noise(c, sizes->greatest, metric)) /
            log(sizes->greatest[1]->figures[WFC_FIGURE_CELLS] /
                sizes->least[1]->figures[WFC_FIGURE_CELLS]);
        const bool worse = now > old + fmax(GROWTH_MARGIN, noise) && now > GROWTH_FLOOR;
        wfc_rule(c->rulings, worse ? WFC_GRADE_REGRESSION : WFC_GRADE_PASS,
                 wfc_textf(c->pool, "%s %s", c->now->workload, c->now->variant), check,
                 wfc_textf(c->pool, "cells^%.2f, against cells^%.2f before", now, old));
    }
}

/* `old` and `now` hold the same cases in the same order, so the fits cover the same sizes. */
static void compare_growth(wfc_comparison *c, const wfc_results *old, const wfc_results *now) {
    for (size_t first = 0; first < now->case_count; first = wfc_workload_end(now, first)) {
        for (size_t i = first, end = wfc_group_end(now, first); i < end; i++) {
            c->now = &now->cases[i];
            size_t last = wfc_workload_end(now, first) - 1;
            while (!wfc_same(now->cases[last].variant, c->now->variant)) {
                last--;
            }
            const size_range sizes = {{&old->cases[i], c->now},
                                      {&old->cases[last], &now->cases[last]}};
            const wfc_growth before = wfc_fit_growth(old, first, c->now->variant);
            const wfc_growth after = wfc_fit_growth(now, first, c->now->variant);
            compare_exponent(c, "growth of work", &sizes, WFC_METRIC_WORK, before.work, after.work);
            compare_exponent(c, "growth of heap", &sizes, WFC_METRIC_PEAK_HEAP, before.peak_heap,
                             after.peak_heap);
            if (wfc_same(old->cases[i].toolchain, c->now->toolchain)) {
                compare_exponent(c, "growth of instructions", &sizes, WFC_METRICS,
                                 before.instructions, after.instructions);
            }
        }
    }
}

static void check_whole(wfc_rulings *rulings, const char *subject, const wfc_results *results) {
    const char *gaps =
        results->case_count > 0 ? wfc_results_gaps(rulings->pool, results) : "there are no cases";
    if (gaps != NULL) {
        wfc_rule(rulings, WFC_GRADE_ERROR, subject, "cases", gaps);
    }
}

/* Fills `paired` with the cases that both have, in the baseline's order. */
static void pair_cases(wfc_rulings *rulings, const wfc_results *old, const wfc_results *now,
                       wfc_results paired[2]) {
    wfc_pool *pool = rulings->pool;
    json_t *unpaired = json_object();
    for (size_t i = 0; i < now->case_count; i++) {
        json_object_set_new(unpaired, wfc_case_name(pool, &now->cases[i]),
                            json_integer((json_int_t)i));
    }
    for (size_t i = 0; i < old->case_count; i++) {
        const char *name = wfc_case_name(pool, &old->cases[i]);
        const json_t *index = json_object_get(unpaired, name);
        if (index == NULL) {
            wfc_rule(rulings, WFC_GRADE_ERROR, name, "cases", "missing from the new results");
            continue;
        }
        wfc_results_add(pool, &paired[0], &old->cases[i]);
        wfc_results_add(pool, &paired[1], &now->cases[json_integer_value(index)]);
        json_object_del(unpaired, name);
    }
    for (void *at = json_object_iter(unpaired); at; at = json_object_iter_next(unpaired, at)) {
        wfc_rule(rulings, WFC_GRADE_NOTE, wfc_textf(pool, "%s", json_object_iter_key(at)), "cases",
                 "new: not in the baseline");
    }
    json_decref(unpaired);
}

void wfc_gate_against(wfc_rulings *rulings, const wfc_results *old, const wfc_results *now,
                      wfc_tolerances tolerances) {
    check_whole(rulings, "baseline", old);
    check_whole(rulings, "new results", now);
    wfc_gate_alone(rulings, now);
    wfc_results paired[2] = {0};
    pair_cases(rulings, old, now, paired);
    wfc_comparison c = {.rulings = rulings, .pool = rulings->pool, .tolerances = tolerances};
    c.risk = FAMILY_RISK / fmax((double)(TESTS_A_CASE * paired[1].case_count), 1);
    const char *unlike = NULL;
    for (size_t i = 0; i < paired[1].case_count; i++) {
        c.old = &paired[0].cases[i];
        c.now = &paired[1].cases[i];
        c.name = wfc_case_name(c.pool, c.now);
        if (!compare_case(&c)) {
            unlike = wfc_textf(c.pool, "not compared, as the toolchains differ: \"%s\" and \"%s\"",
                               c.old->toolchain, c.now->toolchain);
        }
    }
    compare_growth(&c, &paired[0], &paired[1]);
    if (unlike != NULL) {
        wfc_rule(rulings, WFC_GRADE_NOTE, "baseline", "instructions", unlike);
    }
}

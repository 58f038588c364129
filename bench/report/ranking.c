/* The variants in order of merit, each with a verdict. */
#include "report/report.h"
#include "results/summary.h"

#include <math.h>
#include <stdlib.h>

/* A smaller ratio, even if significant, may come from code placement alone. */
static const double LEVEL_MARGIN = 1.03;
/* A variant is level with the best only if it cannot be this many times as slow. */
static const double LEVEL_BOUND = 1.25;

static const wfc_bench_case *case_in_group(const wfc_results *results, size_t first,
                                           const char *variant) {
    for (size_t i = first, end = wfc_group_end(results, first); i < end; i++) {
        if (wfc_same(results->cases[i].variant, variant)) {
            return &results->cases[i];
        }
    }
    return NULL;
}

wfc_interval wfc_overall_speedup(wfc_pool *pool, const wfc_results *results, const char *variant,
                                 const char *reference) {
    wfc_interval *speedups = wfc_pool_array(pool, results->case_count, sizeof *speedups);
    size_t count = 0;
    for (size_t first = 0; first < results->case_count; first = wfc_group_end(results, first)) {
        const wfc_bench_case *ours = case_in_group(results, first, variant);
        const wfc_bench_case *theirs = case_in_group(results, first, reference);
        if (ours != NULL && theirs != NULL && ours != theirs) {
            speedups[count] = wfc_speedup(ours, theirs);
            count += isnan(speedups[count].estimate) ? 0 : 1;
        }
    }
    return count > 0 ? wfc_mean_ratio(speedups, count, WFC_REPORT_RISK) : wfc_exact_ratio(NAN);
}

typedef struct standing {
    const char *name;
    wfc_series par2; /* by case */
    wfc_series
        relative; /* the same, over that of the group's first: variants may differ in cases */
    double score; /* their geometric mean, so that no one large case decides */
    size_t cases_solved;
    size_t solved;
    size_t faults;
    size_t tried;
} standing;

static int best_first(const void *first, const void *second) {
    const standing *a = first;
    const standing *b = second;
    if ((a->faults > 0) != (b->faults > 0)) {
        return a->faults > 0 ? 1 : -1;
    }
    return a->score == b->score ? strcmp(a->name, b->name)
                                : (a->score > b->score) - (a->score < b->score);
}

/* A case that was skipped counts as one that timed out. */
static double par2_of(const wfc_bench_case *item) {
    return item->trial_count > 0 ? wfc_summarise(item).par2 : 2 * item->figures[WFC_FIGURE_TIMEOUT];
}

static standing *rank(wfc_pool *pool, const wfc_results *results, wfc_words names) {
    standing *standings = wfc_pool_zeroed(pool, names.count, sizeof *standings);
    for (size_t i = 0, first = 0; i < results->case_count; i++) {
        first = i < wfc_group_end(results, first) ? first : i;
        const wfc_bench_case *item = &results->cases[i];
        standing *own = &standings[wfc_words_intern(pool, &names, item->variant)];
        const wfc_case_summary summary = wfc_summarise(item);
        own->name = item->variant;
        wfc_series_add(pool, &own->par2, par2_of(item));
        wfc_series_add(pool, &own->relative, par2_of(item) / par2_of(&results->cases[first]));
        own->cases_solved += summary.solved > 0;
        own->solved += summary.solved;
        own->faults += wfc_case_faults(item);
        own->tried += item->trial_count;
    }
    for (size_t v = 0; v < names.count; v++) {
        standings[v].score =
            fmin(wfc_geometric_mean(standings[v].relative, WFC_REPORT_RISK).estimate, INFINITY);
    }
    qsort(standings, names.count, sizeof *standings, best_first);
    return standings;
}

wfc_words wfc_ranked_variants(wfc_pool *pool, const wfc_results *results) {
    const wfc_words names = wfc_variant_names(pool, results);
    const standing *standings = rank(pool, results, names);
    for (size_t v = 0; v < names.count; v++) {
        names.items[v] = standings[v].name;
    }
    return names;
}

static const char *verdict_on_speed(wfc_pool *pool, wfc_interval lead) {
    if (isnan(lead.estimate)) {
        return "no solved case in common with the best";
    }
    if (lead.low > 1 && lead.estimate > LEVEL_MARGIN) {
        return wfc_textf(pool, "%.*f times as slow as the best",
                         (lead.estimate < 10) + (lead.estimate < 2), lead.estimate);
    }
    if (!(lead.high < LEVEL_BOUND)) {
        return "too few runs to tell";
    }
    return lead.high < 1 && lead.estimate < 1 / LEVEL_MARGIN
               ? "faster than the best where it solves"
               : "level with the best";
}

static const char *verdict_on(wfc_pool *pool, const wfc_results *results, const standing *own,
                              const standing *best) {
    if (own->faults > 0) {
        return "unsound: wrong outputs or crashes";
    }
    if (own->solved == 0) {
        return "solved nothing";
    }
    const char *speed =
        own == best
            ? "the best"
            : verdict_on_speed(pool, wfc_overall_speedup(pool, results, best->name, own->name));
    return own->solved < own->tried || own->cases_solved < own->par2.count
               ? wfc_textf(pool, "%s; does not solve all", speed)
               : speed;
}

void wfc_page_overview(const wfc_page *page, const wfc_results *results) {
    wfc_pool *pool = page->pool;
    const wfc_words names = wfc_variant_names(pool, results);
    if (names.count < 2) {
        return;
    }
    const standing *standings = rank(pool, results, names);
    wfc_text_table table = {.alignment = "rllrrrll"};
    WFC_ADD_ROW(page, table, "rank", "variant", "verdict", "cases solved", "seeds solved", "PAR-2",
                "speed-up", "over the next");
    for (size_t v = 0; v < names.count; v++) {
        const standing *own = &standings[v];
        const bool next = names.count > 2 && v + 1 < names.count;
        WFC_ADD_ROW(
            page, table, wfc_textf(pool, "%zu", v + 1), own->name,
            verdict_on(pool, results, own, standings),
            wfc_textf(pool, "%zu/%zu", own->cases_solved, own->par2.count),
            wfc_textf(pool, "%zu/%zu", own->solved, own->tried),
            wfc_show_seconds(pool, wfc_geometric_mean(own->par2, WFC_REPORT_RISK).estimate),
            wfc_show_ratio(pool, wfc_overall_speedup(pool, results, own->name, names.items[0])),
            next ? wfc_show_ratio(pool, wfc_overall_speedup(pool, results, own->name, own[1].name))
                 : "-");
    }
    wfc_page_heading(page, "Variants, ranked");
    wfc_page_table(page, &table);
    wfc_page_paragraph(
        page,
        wfc_textf(pool,
                  "The rank is by PAR-2, as a geometric mean over the cases. Speed-up is over %s: "
                  "the geometric mean of the cases that both solved, with a 99%% interval.",
                  names.items[0]));
}

wfc_results wfc_results_pair(wfc_pool *pool, const wfc_results *results, wfc_words pair) {
    wfc_results kept = *results;
    kept.cases = NULL;
    kept.case_count = kept.case_capacity = 0;
    for (size_t first = 0; first < results->case_count; first = wfc_group_end(results, first)) {
        const bool same_reference = wfc_same(results->cases[first].variant, pair.items[0]);
        for (size_t i = 0; i < pair.count; i++) {
            const wfc_bench_case *item = case_in_group(results, first, pair.items[i]);
            if (item != NULL) {
                wfc_bench_case copy = *item;
                copy.figures[WFC_FIGURE_FROM_REFERENCE] =
                    same_reference ? item->figures[WFC_FIGURE_FROM_REFERENCE] : NAN;
                wfc_results_add(pool, &kept, &copy);
            }
        }
    }
    return kept;
}

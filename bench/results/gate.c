#include "results/gate.h"

#include "host/text.h"
#include "results/summary.h"
#include "support/array.h"

#include <math.h>

const char *const wfc_grade_names[] = {"ok",           "better",     "note",
                                       "inconclusive", "REGRESSION", "ERROR"};

/* Massif also sees what the C library allocates for itself, as qsort does. */
static const double MASSIF_SHARE = 0.05;
static const double MASSIF_BYTES = 4096;

void wfc_rule(wfc_rulings *rulings, wfc_grade grade, const char *subject, const char *check,
              const char *detail) {
    const wfc_ruling ruling = {grade, subject, check, detail};
    WFC_APPEND(rulings->pool, rulings->items, rulings->count, rulings->capacity, ruling);
    rulings->inconclusive += grade == WFC_GRADE_INCONCLUSIVE;
    rulings->blocking += grade >= WFC_GRADE_REGRESSION;
}

static void check_budget(wfc_rulings *rulings, const char *subject, const wfc_bench_case *item,
                         wfc_budget budget, double spent) {
    const double limit = item->budgets[budget];
    if (isnan(limit)) {
        return;
    }
    const char *check = wfc_textf(rulings->pool, "%s budget", wfc_budget_names[budget]);
    if (isnan(spent)) {
        wfc_rule(rulings, WFC_GRADE_NOTE, subject, check, "not measured in this run");
        return;
    }
    wfc_rule(rulings, spent > limit ? WFC_GRADE_REGRESSION : WFC_GRADE_PASS, subject, check,
             wfc_textf(rulings->pool, "%.6g against a limit of %.6g", spent, limit));
}

static void check_massif(wfc_rulings *rulings, const char *name, wfc_bench_case counted) {
    const double stated = counted.figures[WFC_FIGURE_MASSIF_SEEDS];
    const double seeds =
        stated >= 0 ? stated : (double)counted.lists[WFC_LIST_SEED_INSTRUCTIONS].count;
    counted.trial_count = (size_t)fmin(seeds, (double)counted.trial_count);
    const double ours = wfc_summarise(&counted).peak_heap;
    const double massif = counted.figures[WFC_FIGURE_MASSIF_HEAP];
    if (fabs(massif - ours) > MASSIF_SHARE * ours + MASSIF_BYTES) {
        wfc_rule(rulings, WFC_GRADE_ERROR, name, "massif",
                 wfc_textf(rulings->pool, "the allocator saw a peak of %.0f bytes, and Massif %.0f",
                           ours, massif));
    }
}

static void check_counts(wfc_rulings *rulings, const char *name, const wfc_bench_case *item,
                         const wfc_case_summary *summary) {
    const bool own = item->command == NULL; /* an outsider has no counter, and may have no heap */
    const struct {
        const char *check;
        double count;
    } counts[] = {
        /* A problem that the first wave settles takes no work. */
        {"work", summary->solved > 0 && own ? summary->work : 1},
        {"instructions", summary->instructions},
        /* Some drills take no allocator, and so have no figure. */
        {"peak_heap",
         !own || (summary->solved > 0 && isnan(summary->peak_heap)) ? 1 : summary->peak_heap},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(counts); i++) {
        if (!(counts[i].count > 0)) {
            wfc_rule(rulings, WFC_GRADE_ERROR, name, counts[i].check,
                     item->note ? item->note : "the count is zero or missing");
        }
    }
    if (own) {
        check_massif(rulings, name, *item);
    }
}

static void check_case(wfc_rulings *rulings, const wfc_bench_case *item, bool gate) {
    const char *name = wfc_case_name(rulings->pool, item);
    const wfc_case_summary summary = wfc_summarise(item);
    if (wfc_case_faults(item) > 0) {
        wfc_rule(rulings, WFC_GRADE_ERROR, name, "outputs",
                 item->note ? item->note : "the checkers rejected an output");
        return;
    }
    wfc_rule(rulings, WFC_GRADE_PASS, name, "outputs",
             wfc_textf(rulings->pool, "%zu verified", summary.solved));
    if (gate) {
        check_counts(rulings, name, item, &summary);
    }
    const double tried = (double)item->trial_count;
    check_budget(rulings, name, item, WFC_BUDGET_SECONDS,
                 summary.solved > 0 ? summary.seconds : INFINITY);
    check_budget(rulings, name, item, WFC_BUDGET_WORK, summary.work);
    check_budget(rulings, name, item, WFC_BUDGET_INSTRUCTIONS, summary.instructions);
    check_budget(rulings, name, item, WFC_BUDGET_PEAK_HEAP, summary.peak_heap);
    check_budget(rulings, name, item, WFC_BUDGET_FAILURES,
                 tried > 0 ? (tried - (double)summary.solved) / tried : 1);
}

void wfc_gate_alone(wfc_rulings *rulings, const wfc_results *results) {
    for (size_t i = 0; i < results->case_count; i++) {
        check_case(rulings, &results->cases[i], results->gate);
    }
    for (size_t first = 0; first < results->case_count; first = wfc_workload_end(results, first)) {
        const size_t end = wfc_group_end(results, first);
        const bool grows = end < wfc_workload_end(results, first);
        for (size_t i = first; grows && i < end; i++) {
            const wfc_bench_case *item = &results->cases[i];
            const wfc_growth growth = wfc_fit_growth(results, first, item->variant);
            check_budget(rulings, wfc_textf(rulings->pool, "%s %s", item->workload, item->variant),
                         item, WFC_BUDGET_GROWTH, fmax(growth.work, growth.instructions));
        }
    }
}

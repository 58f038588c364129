#include "report/report.h"
#include "results/summary.h"

#include <math.h>

wfc_words wfc_variant_names(wfc_pool *pool, const wfc_results *results) {
    wfc_words names = {0};
    for (size_t i = 0; i < results->case_count; i++) {
        wfc_words_intern(pool, &names, results->cases[i].variant);
    }
    return names;
}

wfc_words wfc_machine_names(wfc_pool *pool, const wfc_results *results) {
    wfc_words names = {0};
    for (size_t i = 0; i < results->case_count; i++) {
        wfc_words_intern(pool, &names, results->cases[i].machine);
    }
    return names;
}

static const char *show_share(wfc_pool *pool, size_t part, size_t whole) {
    return wfc_textf(pool, "%zu/%zu", part, whole);
}

static void write_growth(const wfc_page *page, const wfc_results *results) {
    wfc_pool *pool = page->pool;
    wfc_text_table table = {.alignment = "llrrrr"};
    WFC_ADD_ROW(page, table, "workload", "variant", "time", "work", "instructions", "heap");
    const size_t headings = table.cells.count;
    for (size_t first = 0; first < results->case_count; first = wfc_workload_end(results, first)) {
        for (size_t i = first, end = wfc_group_end(results, first); i < end; i++) {
            const wfc_bench_case *item = &results->cases[i];
            const wfc_growth growth = wfc_fit_growth(results, first, item->variant);
            if (!isnan(growth.seconds)) {
                WFC_ADD_ROW(page, table, item->workload, item->variant,
                            wfc_show_fixed(pool, growth.seconds, 2),
                            wfc_show_fixed(pool, growth.work, 2),
                            wfc_show_fixed(pool, growth.instructions, 2),
                            wfc_show_fixed(pool, growth.peak_heap, 2));
            }
        }
    }
    if (table.cells.count > headings) {
        wfc_page_heading(page, "Growth: the power of the cell count (1 is linear)");
        wfc_page_table(page, &table);
    }
}

static const char *show_failures(wfc_pool *pool, const wfc_bench_case *item) {
    wfc_words failures = {0};
    for (wfc_ending ending = WFC_ENDING_UNSATISFIABLE; ending < WFC_ENDINGS; ending++) {
        const size_t count = wfc_case_endings(item, ending);
        if (count > 0) {
            wfc_words_add(pool, &failures,
                          wfc_textf(pool, "%zu %s", count, wfc_ending_names[ending]));
        }
    }
    return failures.count > 0 ? wfc_join(pool, failures, ", ") : "-";
}

static void write_cases(const wfc_page *page, const wfc_results *results) {
    wfc_pool *pool = page->pool;
    wfc_text_table table = {.alignment = "lrlrrrrrrrrlll"};
    WFC_ADD_ROW(page, table, "workload", "size", "variant", "solved", "time", "p95", "PAR-2",
                "heap", "work", "instructions", "process", "speed-up", "time over the old",
                "failures");
    for (size_t i = 0, first = 0, end = 0; i < results->case_count; i++) {
        if (i == end) {
            first = i;
            end = wfc_group_end(results, first);
        }
        const wfc_bench_case *item = &results->cases[i];
        const wfc_case_summary summary = wfc_summarise(item);
        if (item->trial_count > 0) {
            WFC_ADD_ROW(
                page, table, item->workload, item->size, item->variant,
                show_share(pool, summary.solved, item->trial_count),
                wfc_show_seconds(pool, summary.seconds), wfc_show_seconds(pool, summary.p95),
                wfc_show_seconds(pool, summary.par2), wfc_show_bytes(pool, summary.peak_heap),
                wfc_show_count(pool, summary.work), wfc_show_count(pool, summary.instructions),
                wfc_show_seconds(pool, wfc_mean(item->lists[WFC_LIST_PROCESS])),
                i > first ? wfc_show_ratio(pool, wfc_speedup(item, &results->cases[first])) : "-",
                wfc_show_ratio(pool,
                               wfc_race_ratio(pool, item, WFC_LIST_WALL_OLD, WFC_REPORT_RISK)),
                show_failures(pool, item));
        }
    }
    wfc_page_heading(page, "Cases: time for each verified solution, failed attempts included");
    wfc_page_table(page, &table);
}

static void write_look(const wfc_page *page, const wfc_results *results) {
    wfc_pool *pool = page->pool;
    wfc_text_table table = {.alignment = "lrlrrrrrrrrrr"};
    WFC_ADD_ROW(page, table, "workload", "size", "variant");
    for (wfc_look_figure figure = 0; figure < WFC_LOOK_FIGURES; figure++) {
        WFC_ADD_ROW(page, table, wfc_look_titles[figure]);
    }
    WFC_ADD_ROW(page, table, "from reference", "from itself", "streak", "drift");
    const size_t headings = table.cells.count;
    for (size_t i = 0; i < results->case_count; i++) {
        const wfc_bench_case *item = &results->cases[i];
        if (isnan(item->look[WFC_LOOK_USED]) && isnan(item->look[WFC_LOOK_FROM_WEIGHTS])) {
            continue;
        }
        WFC_ADD_ROW(page, table, item->workload, item->size, item->variant);
        for (wfc_look_figure figure = 0; figure < WFC_LOOK_FIGURES; figure++) {
            WFC_ADD_ROW(page, table, wfc_show_look(pool, figure, item->look[figure]));
        }
        for (size_t figure = WFC_FIGURE_FROM_REFERENCE; figure <= WFC_FIGURE_DRIFT; figure++) {
            WFC_ADD_ROW(page, table, wfc_show_fixed(pool, item->figures[figure], 3));
        }
    }
    if (table.cells.count == headings) {
        return;
    }
    wfc_page_heading(page, "The look of each case's outputs, pooled");
    if (page->format != WFC_PAGE_TERMINAL) {
        wfc_page_paragraph(
            page, "Variety is the number of equally common tiles that would be as varied. The next "
                  "three are distances, from 0 to 1, of the tiles' shares: from the weights, from "
                  "those of small maps, and of the worst of 16 parts from the whole. Stripes is "
                  "correlation beyond what the rules impose. The reference is the first variant, "
                  "and the distance from itself, between alternate seeds, shows the noise.");
    }
    wfc_page_table(page, &table);
    for (size_t i = 0; i < results->case_count; i++) {
        const wfc_bench_case *item = &results->cases[i];
        if (item->thumbnail != NULL) {
            wfc_page_thumbnail(page, wfc_case_name(pool, item), item->thumbnail);
        }
    }
}

void wfc_page_details(const wfc_page *page, const wfc_results *results) {
    write_cases(page, results);
    write_growth(page, results);
    write_look(page, results);
}

void wfc_page_rulings(const wfc_page *page, const wfc_rulings *rulings, wfc_grade least) {
    wfc_text_table table = {.alignment = "llll"};
    WFC_ADD_ROW(page, table, "verdict", "case", "check", "detail");
    for (wfc_grade grade = least; grade < WFC_GRADES; grade++) {
        for (size_t i = 0; i < rulings->count; i++) {
            const wfc_ruling *ruling = &rulings->items[i];
            if (ruling->grade == grade) {
                WFC_ADD_ROW(page, table, wfc_grade_names[grade], ruling->subject, ruling->check,
                            ruling->detail);
            }
        }
    }
    wfc_page_table(page, &table);
    const char *doubts =
        rulings->inconclusive == 0
            ? ""
            : wfc_textf(page->pool,
                        " %zu were inconclusive: more --runs and --counted would settle them.",
                        rulings->inconclusive);
    const size_t settled = rulings->count - rulings->inconclusive;
    wfc_page_paragraph(page, rulings->blocking > 0
                                 ? wfc_textf(page->pool, "FAILED: %zu of %zu checks.%s",
                                             rulings->blocking, rulings->count, doubts)
                                 : wfc_textf(page->pool, "Passed %s%zu checks.%s",
                                             *doubts ? "" : "all ", settled, doubts));
}

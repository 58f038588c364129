/* Results for people, and for other programs. */
#ifndef WFC_BENCH_REPORT_H
#define WFC_BENCH_REPORT_H

#include "host/page.h"
#include "machine/machine.h"
#include "results/gate.h"

/* Runs, the oldest first. A report is about the last, and draws the others as its trend. */
typedef struct wfc_history {
    wfc_results *runs;
    size_t count;
    size_t capacity;
} wfc_history;

/* The names of the variants, and the machines, as they first appear. */
wfc_words wfc_variant_names(wfc_pool *pool, const wfc_results *results);
wfc_words wfc_machine_names(wfc_pool *pool, const wfc_results *results);

/* ranking.c. The speed-up is over every group in which both solved something. */
wfc_interval wfc_overall_speedup(wfc_pool *pool, const wfc_results *results, const char *variant,
                                 const char *reference);
wfc_words wfc_ranked_variants(wfc_pool *pool, const wfc_results *results);
void wfc_page_overview(const wfc_page *page, const wfc_results *results);
/* The same results with only these variants, in this order. */
wfc_results wfc_results_pair(wfc_pool *pool, const wfc_results *results, wfc_words pair);

/* tables.c. The first takes results from one machine, as the overview does. */
void wfc_page_details(const wfc_page *page, const wfc_results *results);
void wfc_page_rulings(const wfc_page *page, const wfc_rulings *rulings, wfc_grade least);

/* charts.c */
typedef enum wfc_chart_kind {
    WFC_CHART_TIME,
    WFC_CHART_MEMORY,
    WFC_CHART_SPEEDUP,
    WFC_CHART_CACTUS,
    WFC_CHART_TREND,
    WFC_CHART_KINDS,
} wfc_chart_kind;

typedef struct wfc_chart {
    const char *name;
    const char *caption;
    const char *png; /* NULL if there was nothing to draw */
    size_t size;
    const char *svg;
} wfc_chart;

/* Takes a history from one machine. */
wfc_status wfc_draw_chart(const wfc_scratch *scratch, const wfc_history *history,
                          wfc_chart_kind kind, wfc_chart *chart, wfc_error *error);

/* report.c. Writes STEM.html, STEM.md and the charts that the latter shows, as STEM-time.png and
 * .svg and so on. If gnuplot fails, the report says so in place of the charts. */
wfc_status wfc_write_report(const wfc_scratch *scratch, const wfc_history *history,
                            const char *stem, wfc_error *error);
void wfc_print_results(wfc_pool *pool, FILE *stream, const wfc_results *results);

/* exports.c */
wfc_status wfc_export_csv(const char *path, const wfc_results *results, wfc_error *error);
wfc_status wfc_export_benchmark(wfc_pool *pool, const char *path, const wfc_results *results,
                                wfc_error *error);
wfc_status wfc_export_junit(const char *path, const wfc_rulings *rulings, wfc_error *error);
wfc_status wfc_export_markdown(const char *path, const wfc_rulings *rulings, wfc_error *error);
json_t *wfc_rulings_to_json(const wfc_rulings *rulings);

#endif

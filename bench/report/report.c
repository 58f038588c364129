/* A report has a part for each machine, so that times from unlike machines are never pooled. */
#include "report/report.h"

#include <wfckit/files.h>

enum {
    PAGES = 2,
};

static void write_origin(const wfc_page *page, const wfc_results *part) {
    const wfc_bench_case *item = &part->cases[0];
    wfc_page_paragraph(
        page, wfc_textf(page->pool, "Machine: %s. Toolchain: %s.", item->machine, item->toolchain));
    bool outside = false;
    for (size_t i = 0; i < part->case_count; i++) {
        outside |= part->cases[i].command != NULL;
    }
    if (item->whole_processes) {
        wfc_page_paragraph(page, "Every time is that of a whole process, with its start, reading "
                                 "and writing: wfc-solve, for a built-in variant. To leave them "
                                 "out, give each outside solver {time}.");
    } else if (outside) {
        wfc_page_paragraph(page, "Every time is that of the solving alone, without start, reading "
                                 "or writing. An outside solver measured its own.");
    }
}

static void write_provenance(const wfc_page *page, const wfc_results *results) {
    if (results->command != NULL) {
        wfc_page_paragraph(page, wfc_textf(page->pool, "Command: %s", results->command));
    }
    if (results->commit != NULL) {
        wfc_page_paragraph(
            page, wfc_textf(page->pool, "Commit of the working folder: %s.", results->commit));
    }
}

static void write_warnings(const wfc_page *page, const wfc_results *results) {
    const char *gaps = wfc_results_gaps(page->pool, results);
    if (gaps != NULL) {
        wfc_page_paragraph(page, wfc_textf(page->pool, "Incomplete: %s.", gaps));
    }
    wfc_rulings rulings = {.pool = page->pool};
    wfc_gate_alone(&rulings, results);
    if (rulings.blocking > 0) {
        wfc_page_rulings(page, &rulings, WFC_GRADE_REGRESSION);
    }
}

void wfc_print_results(wfc_pool *pool, FILE *stream, const wfc_results *results) {
    const wfc_page page = {pool, stream, WFC_PAGE_TERMINAL};
    const wfc_words machines = wfc_machine_names(pool, results);
    for (size_t i = 0; i < machines.count; i++) {
        const wfc_results part = wfc_results_from(pool, results, machines.items[i]);
        write_origin(&page, &part);
        wfc_page_details(&page, &part);
        wfc_page_overview(&page, &part);
    }
    write_warnings(&page, results);
}

static wfc_history history_from(wfc_pool *pool, const wfc_history *history, const char *machine) {
    wfc_history own = {0};
    for (size_t i = 0; i < history->count; i++) {
        const wfc_results part = wfc_results_from(pool, &history->runs[i], machine);
        if (part.case_count > 0) {
            WFC_APPEND(pool, own.runs, own.count, own.capacity, part);
        }
    }
    return own;
}

static wfc_status write_charts(const wfc_scratch *scratch, const wfc_page pages[PAGES],
                               const wfc_history *history, const char *stem, wfc_error *error) {
    wfc_pool *pool = scratch->pool;
    for (wfc_chart_kind kind = 0; kind < WFC_CHART_KINDS; kind++) {
        wfc_chart chart;
        wfc_error why;
        if (wfc_draw_chart(scratch, history, kind, &chart, &why) != WFC_OK) {
            const char *excuse = wfc_textf(pool, "No %s chart: %s", chart.name, why.message);
            fprintf(stderr, "wfc-bench: %s\n", excuse);
            wfc_page_paragraph(&pages[0], excuse);
            wfc_page_paragraph(&pages[1], excuse);
        }
        if (chart.png == NULL) {
            continue;
        }
        const char *path = wfc_textf(pool, "%s-%s.png", stem, chart.name);
        if (wfc_file_write(path, chart.png, chart.size, error) != WFC_OK ||
            wfc_save_text(wfc_textf(pool, "%s-%s.svg", stem, chart.name), chart.svg, error) !=
                WFC_OK) {
            return WFC_INVALID;
        }
        for (size_t i = 0; i < PAGES; i++) {
            wfc_page_chart(&pages[i], chart.caption, chart.svg, wfc_path_name(path));
        }
    }
    return WFC_OK;
}

static wfc_status write_pages(const wfc_scratch *scratch, const wfc_page pages[PAGES],
                              const wfc_history *history, const char *stem, wfc_error *error) {
    wfc_pool *pool = scratch->pool;
    const wfc_results *results = &history->runs[history->count - 1];
    for (size_t i = 0; i < PAGES; i++) {
        wfc_page_begin(&pages[i], wfc_textf(pool, "wfckit benchmark, %s",
                                            results->label ? results->label : results->date));
        write_provenance(&pages[i], results);
        write_warnings(&pages[i], results);
    }
    const wfc_words machines = wfc_machine_names(pool, results);
    wfc_status status = WFC_OK;
    for (size_t m = 0; m < machines.count && status == WFC_OK; m++) {
        const wfc_history own = history_from(pool, history, machines.items[m]);
        const wfc_results part = wfc_results_from(pool, results, machines.items[m]);
        for (size_t i = 0; i < PAGES; i++) {
            write_origin(&pages[i], &part);
            wfc_page_overview(&pages[i], &part);
        }
        status = write_charts(scratch, pages, &own,
                              m == 0 ? stem : wfc_textf(pool, "%s-%zu", stem, m + 1), error);
        for (size_t i = 0; i < PAGES; i++) {
            wfc_page_details(&pages[i], &part);
        }
    }
    wfc_page_end(&pages[0]);
    wfc_page_end(&pages[1]);
    return status;
}

wfc_status wfc_write_report(const wfc_scratch *scratch, const wfc_history *history,
                            const char *stem, wfc_error *error) {
    wfc_pool *pool = scratch->pool;
    wfc_file_writer files[PAGES];
    if (wfc_file_begin(&files[0], wfc_textf(pool, "%s.html", stem), error) != WFC_OK) {
        return WFC_INVALID;
    }
    if (wfc_file_begin(&files[1], wfc_textf(pool, "%s.md", stem), error) != WFC_OK) {
        wfc_file_abandon(&files[0]);
        return WFC_INVALID;
    }
    const wfc_page pages[PAGES] = {{pool, files[0].stream, WFC_PAGE_HTML},
                                   {pool, files[1].stream, WFC_PAGE_MARKDOWN}};
    wfc_status status = write_pages(scratch, pages, history, stem, error);
    for (size_t i = 0; i < PAGES; i++) {
        if (status == WFC_OK) {
            status = wfc_file_commit(&files[i], error);
        } else {
            wfc_file_abandon(&files[i]);
        }
    }
    return status;
}

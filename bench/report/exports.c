#include "cli/reports.h"
#include "report/report.h"
#include "results/summary.h"
#include "support/array.h"

#include <inttypes.h>
#include <math.h>
#include <wfckit/files.h>

static void write_csv_row(FILE *stream, const wfc_bench_case *item, const wfc_trial *trial) {
    const char *const names[] = {item->workload, item->size, item->variant, item->machine};
    for (size_t i = 0; i < WFC_COUNT_OF(names); i++) {
        wfc_csv_write_field(stream, names[i]);
        fputc(',', stream);
    }
    fprintf(stream, "%.0f,%" PRIu64 ",%s", item->figures[WFC_FIGURE_CELLS], trial->seed,
            wfc_ending_names[trial->ending]);
    for (size_t i = 0; i < WFC_METRICS; i++) {
        fprintf(stream, isnan(trial->metrics[i]) ? "," : ",%.15g", trial->metrics[i]);
    }
    for (size_t i = 0; i < WFC_LOOK_FIGURES; i++) {
        fprintf(stream, isnan(trial->look[i]) ? "," : ",%.6g", trial->look[i]);
    }
    fputc('\n', stream);
}

wfc_status wfc_export_csv(const char *path, const wfc_results *results, wfc_error *error) {
    wfc_file_writer file;
    if (wfc_file_begin(&file, path, error) != WFC_OK) {
        return WFC_INVALID;
    }
    fputs("workload,size,variant,machine,cells,seed,status", file.stream);
    for (size_t i = 0; i < WFC_METRICS; i++) {
        fprintf(file.stream, ",%s", wfc_metric_names[i]);
    }
    for (size_t i = 0; i < WFC_LOOK_FIGURES; i++) {
        fprintf(file.stream, ",%s", wfc_look_names[i]);
    }
    fputc('\n', file.stream);
    for (size_t i = 0; i < results->case_count; i++) {
        for (size_t t = 0; t < results->cases[i].trial_count; t++) {
            write_csv_row(file.stream, &results->cases[i], &results->cases[i].trials[t]);
        }
    }
    return wfc_file_commit(&file, error);
}

/* Google Benchmark keeps a benchmark's own counters as further keys. json_real refuses NaN. */
static json_t *benchmark_entry(const char *name, const wfc_case_summary *summary) {
    const double nanoseconds = summary->seconds * 1e9;
    return json_pack("{ss ss ss si si si sI sf sf ss so* so* so*}", "name", name, "run_name", name,
                     "run_type", "iteration", "repetitions", 1, "repetition_index", 0, "threads", 1,
                     "iterations", (json_int_t)summary->solved, "real_time", nanoseconds,
                     "cpu_time", nanoseconds, "time_unit", "ns", "work", json_real(summary->work),
                     "instructions", json_real(summary->instructions), "peak_heap",
                     json_real(summary->peak_heap));
}

wfc_status wfc_export_benchmark(wfc_pool *pool, const char *path, const wfc_results *results,
                                wfc_error *error) {
    json_t *entries = json_array();
    for (size_t i = 0; i < results->case_count; i++) {
        const wfc_bench_case *item = &results->cases[i];
        const wfc_case_summary summary = wfc_summarise(item);
        if (summary.solved > 0) {
            const char *name =
                wfc_textf(pool, "%s/%s/%s", item->workload, item->size, item->variant);
            json_array_append_new(entries, benchmark_entry(name, &summary));
        }
    }
    return wfc_save_json(path,
                         json_pack("{s{ss ss ss} so}", "context", "date", results->date,
                                   "executable", "wfc-bench", "machine",
                                   wfc_join(pool, wfc_machine_names(pool, results), "; "),
                                   "benchmarks", entries),
                         error);
}

wfc_status wfc_export_junit(const char *path, const wfc_rulings *rulings, wfc_error *error) {
    json_t *cases = json_array();
    for (size_t i = 0; i < rulings->count; i++) {
        const wfc_ruling *ruling = &rulings->items[i];
        wfc_add_test_case(cases, ruling->subject, ruling->check,
                          ruling->grade >= WFC_GRADE_REGRESSION ? "failure" : NULL,
                          json_pack("[o]", wfc_json_text(ruling->detail)));
    }
    const wfc_status status = wfc_write_junit(path, "wfc-bench", cases, error);
    json_decref(cases);
    return status;
}

wfc_status wfc_export_markdown(const char *path, const wfc_rulings *rulings, wfc_error *error) {
    wfc_file_writer file;
    if (wfc_file_begin(&file, path, error) != WFC_OK) {
        return WFC_INVALID;
    }
    const wfc_page page = {rulings->pool, file.stream, WFC_PAGE_MARKDOWN};
    wfc_page_begin(&page, "Performance gate");
    wfc_page_rulings(&page, rulings, WFC_GRADE_BETTER);
    return wfc_file_commit(&file, error);
}

json_t *wfc_rulings_to_json(const wfc_rulings *rulings) {
    json_t *checks = json_array();
    for (size_t i = 0; i < rulings->count; i++) {
        const wfc_ruling *ruling = &rulings->items[i];
        json_array_append_new(
            checks, json_pack("{ss ss ss ss}", "verdict", wfc_grade_names[ruling->grade], "case",
                              ruling->subject, "check", ruling->check, "detail", ruling->detail));
    }
    return json_pack("{si sb sI so}", "version", 1, "passed", rulings->blocking == 0,
                     "inconclusive", (json_int_t)rulings->inconclusive, "checks", checks);
}

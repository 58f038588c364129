/* Turns results into the data files that chart.gp draws. */
#include "report/report.h"
#include "results/summary.h"
#include "support/array.h"

#include <math.h>
#include <wfckit/files.h>

enum {
    TREND_LABELS = 4,
    MAX_PANELS = 48,
    MAX_LINES = 7, /* in one panel */
    BOUNDS = 3, /* a row has a value for each series, then their lower bounds, then their upper */
};

/* An interval from a few seeds would squeeze all else on its axis. */
static const double WIDEST_INTERVAL = 10;

/* A chart in the making. Rows gather in `lines` until their panel ends. */
typedef struct sheet {
    const wfc_scratch *scratch;
    wfc_pool *pool;
    const char *kind;   /* of chart.gp */
    const char *remark; /* for the caption, or "" */
    wfc_words series;
    wfc_words lines;
    bool has_values;
    size_t panels;
    size_t omitted; /* panels past the most that a chart holds */
    size_t rows;    /* of the longest panel */
    wfc_status status;
    wfc_error *error;
} sheet;

/* In quotes, so that gnuplot takes it for neither a number nor a comment. Its SVG terminal does not
 * escape every text, so markup becomes its look-alikes. */
static const char *field(wfc_pool *pool, const char *text) {
    static const char *const from[] = {"\"", "\\", "<", ">", "&"};
    static const char *const to[] = {"'", "/", "\u2039", "\u203a", "\uff06"};
    return wfc_textf(pool, "\"%s\"",
                     wfc_replace(pool, wfc_printable(pool, text), from, to, WFC_COUNT_OF(from)));
}

static double *blank_row(const sheet *out) {
    double *values = wfc_pool_array(out->pool, BOUNDS * out->series.count, sizeof *values);
    for (size_t i = 0; i < BOUNDS * out->series.count; i++) {
        values[i] = NAN;
    }
    return values;
}

static void add_row(sheet *out, double x, const char *label, const double *values) {
    wfc_words fields = {0};
    wfc_words_add(out->pool, &fields, wfc_textf(out->pool, "%.9g\t%s", x, field(out->pool, label)));
    for (size_t i = 0; i < BOUNDS * out->series.count; i++) {
        const bool drawn = values[i] > 0 && isfinite(values[i]);
        wfc_words_add(out->pool, &fields, drawn ? wfc_textf(out->pool, "%g", values[i]) : "NaN");
        out->has_values = out->has_values || drawn;
    }
    wfc_words_add(out->pool, &out->lines, wfc_join(out->pool, fields, "\t"));
}

static void end_panel(sheet *out, const char *title) {
    out->omitted += out->has_values && out->panels == MAX_PANELS;
    if (out->has_values && out->status == WFC_OK && out->panels < MAX_PANELS) {
        wfc_words names = {0};
        for (size_t i = 0; i < out->series.count; i++) {
            wfc_words_add(out->pool, &names, field(out->pool, out->series.items[i]));
        }
        const char *text =
            wfc_textf(out->pool, "x\t%s\t%s\n%s\n", field(out->pool, title),
                      wfc_join(out->pool, names, "\t"), wfc_join(out->pool, out->lines, "\n"));
        const char *name = wfc_textf(out->pool, "panel-%zu.tsv", out->panels++);
        out->status =
            wfc_file_write(wfc_scratch_path(out->scratch, name), text, strlen(text), out->error);
        out->rows = out->lines.count > out->rows ? out->lines.count : out->rows;
    }
    out->lines.count = 0;
    out->has_values = false;
}

static const wfc_results *latest(const wfc_history *history) {
    return &history->runs[history->count - 1];
}

static void set_interval(const sheet *out, double *values, size_t series, wfc_interval interval) {
    const bool drawn = interval.high < WIDEST_INTERVAL * interval.estimate;
    values[series] = interval.estimate;
    values[series + out->series.count] = drawn ? interval.low : NAN;
    values[series + 2 * out->series.count] = drawn ? interval.high : NAN;
}

/* The time or the heap of one variant in the group at `first`. */
static wfc_interval cost_in_group(const wfc_results *results, size_t first, const char *variant,
                                  bool heap) {
    for (size_t i = first, end = wfc_group_end(results, first); i < end; i++) {
        const wfc_bench_case *item = &results->cases[i];
        if (wfc_same(variant, item->variant) && wfc_case_endings(item, WFC_ENDING_SOLVED) > 0) {
            return heap ? (wfc_interval){wfc_summarise(item).peak_heap, NAN, NAN, NAN, NAN}
                        : wfc_solution_time(item);
        }
    }
    return wfc_exact_ratio(NAN);
}

static const double *group_row(sheet *out, const wfc_results *results, size_t first, bool heap) {
    double *values = blank_row(out);
    for (size_t v = 0; v < out->series.count; v++) {
        set_interval(out, values, v, cost_in_group(results, first, out->series.items[v], heap));
    }
    return values;
}

/* Of too many variants for lines, keeps the baseline and the best of the rest. */
static void choose_lines(sheet *out, const wfc_results *results) {
    if (out->series.count <= MAX_LINES) {
        return;
    }
    const wfc_words ranked = wfc_ranked_variants(out->pool, results);
    out->remark = wfc_textf(out->pool, "; of %zu variants, the baseline and the best %d",
                            ranked.count, MAX_LINES - 1);
    out->series.count = 1;
    for (size_t v = 0; out->series.count < MAX_LINES; v++) {
        wfc_words_intern(out->pool, &out->series, ranked.items[v]);
    }
}

static void add_bar(sheet *out, const char *label, wfc_interval interval) {
    double *values = blank_row(out);
    set_interval(out, values, 0, interval);
    add_row(out, (double)out->lines.count, label, values);
}

static bool has_several_sizes(const wfc_results *results) {
    for (size_t first = 0; first < results->case_count; first = wfc_workload_end(results, first)) {
        if (wfc_group_end(results, first) < wfc_workload_end(results, first)) {
            return true;
        }
    }
    return false;
}

/* With one size there is no growth to draw: each variant gets a row, in order of rank. */
static void fill_dots(sheet *out, const wfc_results *results, bool heap) {
    const wfc_words ranked = wfc_ranked_variants(out->pool, results);
    out->kind = "dots";
    out->remark = ", for each variant in order of rank";
    out->series.count = 1;
    for (size_t first = 0; first < results->case_count; first = wfc_workload_end(results, first)) {
        for (size_t v = 0; v < ranked.count; v++) {
            add_bar(out, ranked.items[v], cost_in_group(results, first, ranked.items[v], heap));
        }
        end_panel(out, wfc_textf(out->pool, "%s %s", results->cases[first].workload,
                                 results->cases[first].size));
    }
}

static void fill_scaling(sheet *out, const wfc_results *results, bool heap) {
    if (!has_several_sizes(results)) {
        fill_dots(out, results, heap);
        return;
    }
    choose_lines(out, results);
    out->remark = wfc_textf(out->pool, ", against the size of the grid%s", out->remark);
    for (size_t first = 0, end = 0; first < results->case_count; first = end) {
        end = wfc_workload_end(results, first);
        for (size_t group = first; group < end; group = wfc_group_end(results, group)) {
            const wfc_bench_case *item = &results->cases[group];
            add_row(out, item->figures[WFC_FIGURE_CELLS], item->size,
                    group_row(out, results, group, heap));
        }
        end_panel(out, wfc_textf(out->pool, "%s (%.0f tiles)", results->cases[first].workload,
                                 results->cases[first].figures[WFC_FIGURE_TILES]));
    }
}

static void fill_time(sheet *out, const wfc_history *history) {
    fill_scaling(out, latest(history), false);
}

static void fill_memory(sheet *out, const wfc_history *history) {
    fill_scaling(out, latest(history), true);
}

/* A bar for each variant; or, where there is one rival, for each workload at its largest size. */
static void fill_speedup(sheet *out, const wfc_history *history) {
    const wfc_results *results = latest(history);
    const wfc_words variants = out->series;
    const wfc_words ranked = wfc_ranked_variants(out->pool, results);
    out->series.count = 1;
    out->remark = wfc_textf(out->pool, ". The baseline is %s", variants.items[0]);
    for (size_t v = 0; v < ranked.count && ranked.count > 2; v++) {
        const wfc_interval speedup =
            wfc_overall_speedup(out->pool, results, ranked.items[v], variants.items[0]);
        if (!isnan(speedup.estimate)) {
            add_bar(out, ranked.items[v], speedup);
        }
    }
    for (size_t first = 0, end = 0; first < results->case_count && variants.count == 2;
         first = end) {
        end = wfc_workload_end(results, first);
        for (size_t i = end - 1; i > first; i--) {
            const wfc_bench_case *item = &results->cases[i];
            const wfc_interval speedup = wfc_speedup(item, item - 1);
            if (wfc_same(item->size, item[-1].size) && !isnan(speedup.estimate)) {
                add_bar(out, wfc_case_name(out->pool, item), speedup);
                break;
            }
        }
    }
    end_panel(out, "");
}

static void fill_cactus(sheet *out, const wfc_history *history) {
    const wfc_results *results = latest(history);
    choose_lines(out, results);
    wfc_series *times = wfc_pool_zeroed(out->pool, out->series.count, sizeof *times);
    for (size_t i = 0; i < results->case_count; i++) {
        const wfc_bench_case *item = &results->cases[i];
        size_t v = 0;
        while (v < out->series.count && !wfc_same(out->series.items[v], item->variant)) {
            v++;
        }
        for (size_t t = 0; v < out->series.count && t < item->trial_count; t++) {
            if (item->trials[t].ending == WFC_ENDING_SOLVED) {
                wfc_series_add(out->pool, &times[v], item->trials[t].metrics[WFC_METRIC_LATENCY]);
            }
        }
    }
    size_t most = 0;
    for (size_t v = 0; v < out->series.count; v++) {
        wfc_series_sort(times[v]);
        most = times[v].count > most ? times[v].count : most;
    }
    for (size_t rank = 0; rank < most && out->series.count > 1; rank++) {
        double *values = blank_row(out);
        for (size_t v = 0; v < out->series.count; v++) {
            values[v] = rank < times[v].count ? times[v].values[rank] : NAN;
        }
        add_row(out, (double)rank + 1, "", values);
    }
    end_panel(out, "");
}

/* The largest group of a workload in which the last variant, usually the one under test, solved. */
static const wfc_bench_case *trend_case(const wfc_results *results, size_t first) {
    size_t i = wfc_workload_end(results, first) - 1;
    while (i > first && wfc_case_endings(&results->cases[i], WFC_ENDING_SOLVED) == 0) {
        i--;
    }
    return &results->cases[i];
}

static void add_trend_row(sheet *out, const wfc_history *history, size_t index,
                          const wfc_bench_case *like) {
    const wfc_results *run = &history->runs[index];
    size_t group = 0;
    while (group < run->case_count && !(wfc_same(run->cases[group].workload, like->workload) &&
                                        wfc_same(run->cases[group].size, like->size))) {
        group++;
    }
    const size_t stride = (history->count + TREND_LABELS - 1) / TREND_LABELS;
    const char *label = run->label ? wfc_textf(out->pool, "%.8s", run->label)
                                   : wfc_textf(out->pool, "%.10s", run->date);
    add_row(out, (double)index, (history->count - 1 - index) % stride == 0 ? label : "",
            group_row(out, run, group, false));
}

static void fill_trend(sheet *out, const wfc_history *history) {
    const wfc_results *results = latest(history);
    choose_lines(out, results);
    for (size_t first = 0; first < results->case_count && history->count > 1;
         first = wfc_workload_end(results, first)) {
        const wfc_bench_case *like = trend_case(results, first);
        for (size_t i = 0; i < history->count; i++) {
            add_trend_row(out, history, i, like);
        }
        end_panel(out, wfc_textf(out->pool, "%s %s", like->workload, like->size));
    }
}

static const struct {
    const char *name;
    const char *caption;
    const char *kind;
    const char *settings;
    void (*fill)(sheet *out, const wfc_history *history);
} CHARTS[WFC_CHART_KINDS] = {
    [WFC_CHART_TIME] = {"time", "Time for each verified solution, with 99% intervals", "scaling",
                        "xname='cells'; yname='time'; yunit='s'", fill_time},
    [WFC_CHART_MEMORY] = {"memory", "Peak heap of the solver", "scaling",
                          "xname='cells'; yname='peak heap'; yunit='B'", fill_memory},
    [WFC_CHART_SPEEDUP] = {"speedup", "Speed-up over the baseline, with 99% intervals", "bars",
                           "xname='times as fast'", fill_speedup},
    [WFC_CHART_CACTUS] =
        {"cactus",
         "How many seeds each variant solves within a given time: lower and longer is better",
         "cactus", "xname='seeds solved'; yname='time allowed for each'; yunit='s'", fill_cactus},
    [WFC_CHART_TREND] = {"trend", "Time for each solution in past runs on this machine", "trend",
                         "xname=''; yname='time'; yunit='s'", fill_trend},
};

static const char *run_gnuplot(const sheet *out, const char *settings, const char *format,
                               size_t *size) {
    const char *all =
        wfc_textf(out->pool, "%s; kind='%s'; picture='%s'; panels=%zu; series=%zu; rows=%zu",
                  settings, out->kind, format, out->panels, out->series.count, out->rows);
    const wfc_words command = WFC_WORDS("gnuplot", "--default-settings", "-e", all, "-c",
                                        wfc_scratch_path(out->scratch, "chart.gp"));
    return wfc_spawn(out->scratch, command, "chart", NULL, out->error) == WFC_OK
               ? wfc_load_file(out->pool, wfc_scratch_path(out->scratch, "chart"), size, out->error)
               : NULL;
}

wfc_status wfc_draw_chart(const wfc_scratch *scratch, const wfc_history *history,
                          wfc_chart_kind kind, wfc_chart *chart, wfc_error *error) {
    wfc_pool *pool = scratch->pool;
    *chart = (wfc_chart){.name = CHARTS[kind].name, .caption = CHARTS[kind].caption};
    sheet out = {
        scratch,       pool, CHARTS[kind].kind, "", wfc_variant_names(pool, latest(history)),
        .error = error};
    CHARTS[kind].fill(&out, history);
    if (out.status != WFC_OK || out.panels == 0) {
        return out.status;
    }
    chart->caption = wfc_textf(pool, "%s%s", chart->caption, out.remark);
    if (out.omitted > 0) {
        chart->caption = wfc_textf(pool, "%s, for the first %zu of %zu workloads", chart->caption,
                                   out.panels, out.panels + out.omitted);
    }
    chart->svg = run_gnuplot(&out, CHARTS[kind].settings, "svg", NULL);
    chart->png = chart->svg ? run_gnuplot(&out, CHARTS[kind].settings, "png", &chart->size) : NULL;
    return chart->png ? WFC_OK : WFC_INVALID;
}

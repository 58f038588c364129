/* The two commands that read many results files: merge and report. */
#include "commands/commands.h"
#include "support/array.h"
#include "support/origin.h"
#include "support/suggest.h"

#include <dirent.h>
#include <stdlib.h>
#include <wfckit/files.h>

/* What both commands are given. */
typedef struct gathering {
    const char *output;
    const char *pair;
    wfc_export_flags exports;
    wfc_history files;
    wfc_words paths; /* of each of the files */
} gathering;

#define AT(field) .offset = offsetof(gathering, field), .type = WFC_OPTION_TEXT

static const wfc_option MERGE_OPTIONS[] = {
    {"output", "FILE.json", "write the merged results here", AT(output), .letter = 'o'},
    {0},
};

static const wfc_option REPORT_OPTIONS[] = {
    {"output", "FILE.html|DIR", "the page; its summary and charts go beside it (report.html)",
     AT(output), .letter = 'o'},
    {"pair", "A,B", "report on only these two variants, with ratios to A", AT(pair)},
    {0},
};

static int is_json(const struct dirent *entry) {
    return wfc_path_has_extension(entry->d_name, ".json");
}

static wfc_status read_file(wfc_bench_session *session, const char *path, gathering *given) {
    wfc_history *files = &given->files;
    wfc_results results;
    WFC_TRY(wfc_results_read(session->pool, path, &results, &session->error));
    WFC_APPEND(session->pool, files->runs, files->count, files->capacity, results);
    wfc_words_add(session->pool, &given->paths, path);
    return WFC_OK;
}

/* A folder stands for the results in it, and its other files are passed over with a remark. */
static wfc_status read_operand(wfc_bench_session *session, const char *path, gathering *given) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_json, alphasort);
    if (count < 0) {
        return read_file(session, path, given);
    }
    for (int i = 0; i < count; i++) {
        const char *file = wfc_textf(session->pool, "%s/%s", path, entries[i]->d_name);
        if (read_file(session, file, given) != WFC_OK) {
            fprintf(stderr, "wfc-bench: passing over %s\n", session->error.message);
        }
        free(entries[i]);
    }
    free(entries);
    return WFC_OK;
}

/* Parses the command line, as wfc_session_parse does, and reads the operands. */
static wfc_status gather(wfc_bench_session *session, const char *name, const char *about,
                         const wfc_option *output_option, gathering *given) {
    const wfc_option_group groups[] = {{"Output", output_option, given},
                                       wfc_export_group(&given->exports)};
    const wfc_command command = {name, "FILE.json|DIR... [options]", about, groups,
                                 WFC_COUNT_OF(groups)};
    const wfc_status status = wfc_session_parse(session, &command, 1, SIZE_MAX);
    if (status != WFC_RUNNING) {
        return status;
    }
    const wfc_text_list operands = session->arguments.operands;
    for (size_t i = 0; i < operands.count; i++) {
        WFC_TRY(read_operand(session, operands.items[i], given));
    }
    if (given->files.count == 0) {
        return WFC_REFUSE(&session->error, "there are no results in %s", operands.items[0]);
    }
    WFC_TRY(wfc_session_spare(session, given->output, &given->exports, given->paths));
    return WFC_RUNNING;
}

wfc_status wfc_command_merge(wfc_bench_session *session) {
    gathering given = {0};
    const wfc_status status =
        gather(session, "wfc-bench merge",
               "Joins the shards of one run. Exits 1 if any is missing.", MERGE_OPTIONS, &given);
    if (status != WFC_RUNNING) {
        return status;
    }
    WFC_TRY(wfc_admit_results_path(given.output, &session->error));
    WFC_TRY(wfc_session_try(session, given.output, &given.exports));
    wfc_results *whole = &given.files.runs[0];
    for (size_t i = 1; i < given.files.count; i++) {
        wfc_error why;
        if (wfc_results_merge(session->pool, whole, &given.files.runs[i], &why) != WFC_OK) {
            return WFC_REFUSE(&session->error, "%s: %s", given.paths.items[i], why.message);
        }
    }
    if (given.output != NULL) {
        WFC_TRY(wfc_save_json(given.output, wfc_results_to_json(whole), &session->error));
    }
    const char *gaps = wfc_results_gaps(session->pool, whole);
    if (gaps != NULL) {
        fprintf(stderr, "wfc-bench: %s\n", gaps);
        session->exit = WFC_EXIT_CHECK_FAILED;
    }
    return wfc_session_conclude(session, &given.exports, whole);
}

/* Puts runs in order of date, those of one date as they were given, and joins shards. */
static wfc_history make_history(wfc_pool *pool, wfc_history files) {
    for (size_t i = 1; i < files.count; i++) {
        const wfc_results moved = files.runs[i];
        size_t place = i;
        for (; place > 0 && strcmp(files.runs[place - 1].date, moved.date) > 0; place--) {
            files.runs[place] = files.runs[place - 1];
        }
        files.runs[place] = moved;
    }
    wfc_history history = {0};
    for (size_t i = 0; i < files.count; i++) {
        if (history.count == 0 || wfc_results_merge(pool, &history.runs[history.count - 1],
                                                    &files.runs[i], NULL) != WFC_OK) {
            WFC_APPEND(pool, history.runs, history.count, history.capacity, files.runs[i]);
        }
    }
    return history;
}

static wfc_status keep_pair(wfc_pool *pool, const char *text, wfc_history history,
                            wfc_error *error) {
    const wfc_words pair = wfc_split(pool, text, ",");
    if (pair.count != 2 || wfc_same(pair.items[0], pair.items[1])) {
        return WFC_REFUSE(error, "--pair: \"%s\" is not two variants, as textbook,auto", text);
    }
    wfc_words names = wfc_variant_names(pool, &history.runs[history.count - 1]);
    const size_t known = names.count;
    for (size_t i = 0; i < pair.count; i++) {
        if (wfc_words_intern(pool, &names, pair.items[i]) >= known) {
            return WFC_REFUSE(error, "--pair: the results have no variant \"%s\"%s", pair.items[i],
                              wfc_suggest_among(pair.items[i], names.items, known).text);
        }
    }
    for (size_t i = 0; i < history.count; i++) {
        history.runs[i] = wfc_results_pair(pool, &history.runs[i], pair);
    }
    return WFC_OK;
}

/* The output names either of the report's pages, or else their folder. */
static const char *report_stem(wfc_pool *pool, const char *output) {
    const char *page = wfc_path_has_extension(output, ".md") ? ".md" : ".html";
    return wfc_path_has_extension(output, page) ? wfc_path_stem(pool, output, page)
                                                : wfc_textf(pool, "%s/report", output);
}

wfc_status wfc_command_report(wfc_bench_session *session) {
    wfc_pool *pool = session->pool;
    gathering given = {.output = "report.html"};
    const wfc_status status =
        gather(session, "wfc-bench report",
               "Writes the latest results as HTML and Markdown, with the others as their trend.",
               REPORT_OPTIONS, &given);
    if (status != WFC_RUNNING) {
        return status;
    }
    const wfc_history history = make_history(pool, given.files);
    if (given.pair != NULL) {
        WFC_TRY(keep_pair(pool, given.pair, history, &session->error));
    }
    const char *stem = report_stem(pool, given.output);
    WFC_TRY(wfc_session_try(session, wfc_textf(pool, "%s.html", stem), &given.exports));
    WFC_TRY(wfc_scratch_open_embedded(&session->scratch, pool, &session->error));
    WFC_TRY(wfc_write_report(&session->scratch, &history, stem, &session->error));
    WFC_TRY(wfc_session_conclude(session, &given.exports, &history.runs[history.count - 1]));
    if (!session->arguments.json) {
        printf("The report is in %s.html\n", stem);
    }
    session->exit = WFC_EXIT_DONE; /* a failed case is reported, but is no failure here */
    return WFC_OK;
}

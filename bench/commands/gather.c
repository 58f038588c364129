/* The two commands that read many results files: merge and report. */
#include "commands/commands.h"
#include "support/origin.h"

#include <dirent.h>
#include <stdlib.h>
#include <wfckit/files.h>

static const wfc_option MERGE_OPTIONS[] = {
    {"output", "FILE.json", "write the merged results here", .type = WFC_OPTION_TEXT,
     .letter = 'o'},
    {0},
};

static const wfc_option REPORT_OPTIONS[] = {
    {"output", "FILE.html|DIR", "the page; its summary and charts go beside it (report.html)",
     .type = WFC_OPTION_TEXT, .letter = 'o'},
    {0},
};

static int is_json(const struct dirent *entry) {
    return wfc_path_has_extension(entry->d_name, ".json");
}

/* Parses the command line, as wfc_session_parse does, and reads the operands. A folder stands for
 * the results in it, and its other files are passed over with a remark. `paths` gets the path of
 * each run. */
static wfc_status read_operands(wfc_session *session, const wfc_command *command,
                                wfc_history *files, wfc_words *paths) {
    wfc_pool *pool = session->pool;
    const wfc_status status = wfc_session_parse(session, command, 1, SIZE_MAX);
    if (status != WFC_RUNNING) {
        return status;
    }
    const wfc_text_list operands = session->arguments.operands;
    for (size_t i = 0; i < operands.count; i++) {
        struct dirent **entries = NULL;
        const int count = scandir(operands.items[i], &entries, is_json, alphasort);
        for (int e = 0; e < (count < 0 ? 1 : count); e++) {
            const char *path = operands.items[i];
            if (count >= 0) {
                path = wfc_textf(pool, "%s/%s", path, entries[e]->d_name);
                free(entries[e]);
            }
            wfc_results results;
            if (wfc_results_read(pool, path, &results, &session->error) == WFC_OK) {
                WFC_APPEND(pool, files->runs, files->count, files->capacity, results);
                wfc_words_add(pool, paths, path);
            } else if (count < 0) {
                return WFC_INVALID;
            } else {
                fprintf(stderr, "wfc-bench: passing over %s\n", session->error.message);
            }
        }
        free(entries);
    }
    if (files->count == 0) {
        return WFC_REFUSE(&session->error, "there are no results to read");
    }
    return WFC_RUNNING;
}

wfc_status wfc_command_merge(wfc_session *session) {
    const char *output = NULL;
    wfc_export_flags exports = {0};
    const wfc_option_group groups[] = {{"Merge", MERGE_OPTIONS, &output},
                                       wfc_export_group(&exports)};
    const wfc_command command = {"wfc-bench merge", "FILE.json|DIR... [options]",
                                 "Joins the shards of one run. Exits 1 if any is missing.", groups,
                                 sizeof groups / sizeof *groups};
    wfc_history files = {0};
    wfc_words paths = {0};
    const wfc_status status = read_operands(session, &command, &files, &paths);
    if (status != WFC_RUNNING) {
        return status;
    }
    WFC_TRY(wfc_session_spare(session, output, &exports, paths));
    wfc_results *whole = &files.runs[0];
    for (size_t i = 1; i < files.count; i++) {
        wfc_error why;
        if (wfc_results_merge(session->pool, whole, &files.runs[i], &why) != WFC_OK) {
            return WFC_REFUSE(&session->error, "%s: %s", paths.items[i], why.message);
        }
    }
    if (output && wfc_save_json(output, wfc_results_to_json(whole), &session->error) != WFC_OK) {
        return WFC_INVALID;
    }
    const char *gaps = wfc_results_gaps(session->pool, whole);
    if (gaps != NULL) {
        fprintf(stderr, "wfc-bench: %s\n", gaps);
        session->exit = WFC_EXIT_CHECK_FAILED;
    }
    return wfc_session_conclude(session, &exports, whole);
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

wfc_status wfc_command_report(wfc_session *session) {
    wfc_pool *pool = session->pool;
    const char *output = "report.html";
    wfc_export_flags exports = {0};
    const wfc_option_group groups[] = {{"Report", REPORT_OPTIONS, &output},
                                       wfc_export_group(&exports)};
    const wfc_command command = {
        "wfc-bench report", "FILE.json|DIR... [options]",
        "Writes the latest results as HTML and Markdown, with the others as their trend.", groups,
        sizeof groups / sizeof *groups};
    wfc_history files = {0};
    wfc_words paths = {0};
    const wfc_status status = read_operands(session, &command, &files, &paths);
    if (status != WFC_RUNNING) {
        return status;
    }
    WFC_TRY(wfc_session_spare(session, output, &exports, paths));
    const wfc_history history = make_history(pool, files);
    const char *stem = wfc_path_has_extension(output, ".html")
                           ? wfc_path_stem(pool, output, ".html")
                           : wfc_textf(pool, "%s/report", output);
    wfc_make_parents(pool, stem);
    if (wfc_scratch_open(&session->scratch, pool, &session->error) != WFC_OK ||
        wfc_write_report(&session->scratch, &history, stem, &session->error) != WFC_OK ||
        wfc_session_conclude(session, &exports, &history.runs[history.count - 1]) != WFC_OK) {
        return WFC_INVALID;
    }
    if (!session->arguments.json) {
        printf("The report is in %s.html\n", stem);
    }
    session->exit = WFC_EXIT_DONE; /* it reports failures, and does not gate on them */
    return WFC_OK;
}

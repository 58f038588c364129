#include "commands/commands.h"
#include "support/array.h"
#include "support/origin.h"

#include <wfckit/files.h>

#define AT(field) .offset = offsetof(wfc_export_flags, field), .type = WFC_OPTION_TEXT

static const wfc_option EXPORT_OPTIONS[] = {
    {"csv", "FILE", "write a row for each seed", AT(csv)},
    {"junit", "FILE", "write a JUnit test case for each check", AT(junit)},
    {"benchmark-json", "FILE", "write Google Benchmark's format", AT(benchmark)},
    {0},
};

wfc_option_group wfc_export_group(wfc_export_flags *flags) {
    return (wfc_option_group){"Exports", EXPORT_OPTIONS, flags};
}

wfc_status wfc_session_parse(wfc_bench_session *session, const wfc_command *command, size_t least,
                             size_t most) {
    const wfc_status status = wfc_parse_arguments(
        command, session->argc, session->argv, session->pool, &session->arguments, &session->error);
    const size_t count = session->arguments.operands.count;
    if (status == WFC_RUNNING && (count < least || count > most)) {
        return WFC_REFUSE(&session->error, "usage: %s %s", command->name, command->usage);
    }
    return status;
}

wfc_status wfc_session_spare(wfc_bench_session *session, const char *output,
                             const wfc_export_flags *flags, wfc_words inputs) {
    const wfc_words outputs = WFC_WORDS(output, flags->csv, flags->junit, flags->benchmark);
    for (size_t i = 0; i < outputs.count; i++) {
        const char *path = outputs.items[i];
        WFC_TRY(wfc_spare_inputs(path, inputs.items, inputs.count, &session->error));
        for (size_t earlier = 0; path != NULL && earlier < i; earlier++) {
            if (outputs.items[earlier] != NULL && wfc_same(outputs.items[earlier], path)) {
                return WFC_REFUSE(&session->error, "%s is named for two outputs", path);
            }
        }
    }
    return WFC_OK;
}

wfc_status wfc_session_try(wfc_bench_session *session, const char *output,
                           const wfc_export_flags *flags) {
    const wfc_words paths = WFC_WORDS(output, flags->csv, flags->junit, flags->benchmark);
    for (size_t i = 0; i < paths.count; i++) {
        if (paths.items[i] != NULL) {
            wfc_make_parents(session->pool, paths.items[i]);
            wfc_file_writer file;
            WFC_TRY(wfc_file_begin(&file, paths.items[i], &session->error));
            wfc_file_abandon(&file);
        }
    }
    return WFC_OK;
}

wfc_status wfc_admit_results_path(const char *path, wfc_error *error) {
    static const char *const instead[][2] = {{".csv", "--csv"},
                                             {".xml", "--junit"},
                                             {".html", "wfc-bench report"},
                                             {".md", "wfc-bench report"}};
    for (size_t i = 0; path != NULL && i < WFC_COUNT_OF(instead); i++) {
        if (wfc_path_has_extension(path, instead[i][0])) {
            return WFC_REFUSE(error, "%s: -o writes JSON; for a %s file, use %s", path,
                              instead[i][0], instead[i][1]);
        }
    }
    return WFC_OK;
}

wfc_status wfc_session_export(wfc_bench_session *session, const wfc_export_flags *flags,
                              const wfc_results *results, const wfc_rulings *rulings) {
    wfc_error *error = &session->error;
    if (rulings->blocking > 0) {
        session->exit = WFC_EXIT_CHECK_FAILED;
    }
    const bool written =
        (!flags->csv || wfc_export_csv(flags->csv, results, error) == WFC_OK) &&
        (!flags->junit || wfc_export_junit(flags->junit, rulings, error) == WFC_OK) &&
        (!flags->benchmark ||
         wfc_export_benchmark(session->pool, flags->benchmark, results, error) == WFC_OK);
    return written ? WFC_OK : WFC_INVALID;
}

wfc_status wfc_session_conclude(wfc_bench_session *session, const wfc_export_flags *flags,
                                const wfc_results *results) {
    if (session->arguments.json) {
        wfc_write_json(stdout, wfc_results_to_json(results));
        session->reported = true;
    } else {
        wfc_print_results(session->pool, stdout, results);
    }
    wfc_rulings rulings = {.pool = session->pool};
    wfc_gate_alone(&rulings, results);
    return wfc_session_export(session, flags, results, &rulings);
}

/* The commands of wfc-bench, and what they share. */
#ifndef WFC_BENCH_COMMANDS_H
#define WFC_BENCH_COMMANDS_H

#include "cli/options.h"
#include "cli/reports.h"
#include "report/report.h"

typedef struct wfc_bench_session {
    wfc_pool *pool;
    int argc; /* from the command's own name on */
    char *const *argv;
    wfc_arguments arguments;
    wfc_scratch scratch; /* opened by the commands that need it, and closed for them */
    wfc_exit exit;       /* for a command that returns WFC_OK */
    bool reported;       /* whether --json has printed its one object */
    wfc_error error;
} wfc_bench_session;

wfc_status wfc_command_run(wfc_bench_session *session);
wfc_status wfc_command_rules(wfc_bench_session *session);
wfc_status wfc_command_probe(wfc_bench_session *session);
wfc_status wfc_command_compare(wfc_bench_session *session);
wfc_status wfc_command_merge(wfc_bench_session *session);
wfc_status wfc_command_report(wfc_bench_session *session);

/* As wfc_parse_arguments, and refuses too few or too many operands. */
wfc_status wfc_session_parse(wfc_bench_session *session, const wfc_command *command, size_t least,
                             size_t most);

typedef struct wfc_export_flags {
    const char *csv;
    const char *junit;
    const char *benchmark;
} wfc_export_flags;

wfc_option_group wfc_export_group(wfc_export_flags *flags);

/* Refuses an output or an export that is one of `inputs`, or is named twice. Any may be NULL. */
wfc_status wfc_session_spare(wfc_bench_session *session, const char *output,
                             const wfc_export_flags *flags, wfc_words inputs);

/* Makes the folders of the same files, and finds out before the work if one cannot be written. */
wfc_status wfc_session_try(wfc_bench_session *session, const char *output,
                           const wfc_export_flags *flags);

/* Refuses a name for results, or NULL, whose extension promises another format. */
wfc_status wfc_admit_results_path(const char *path, wfc_error *error);

/* Writes the exports that were asked for, and fails the session's check if a ruling blocks. */
wfc_status wfc_session_export(wfc_bench_session *session, const wfc_export_flags *flags,
                              const wfc_results *results, const wfc_rulings *rulings);

/* Prints results as a table or as JSON, checks them alone, and exports them. */
wfc_status wfc_session_conclude(wfc_bench_session *session, const wfc_export_flags *flags,
                                const wfc_results *results);

#endif

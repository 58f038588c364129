#include "host/outsider.h"

#include "cli/program.h"
#include "support/array.h"
#include "support/origin.h"

#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#include <wfckit/files.h>

enum {
    SIGNAL_EXIT = 128, /* plus the signal, from wfc_process_wait or from a shell in between */
    LAST_SIGNAL = 31,
};

static const char *const PLACEHOLDERS[] = {"{rules}", "{output}", "{time}", "{seed}"};
static const char RULES_FILE[] = "rules.txt";
static const char OUTPUT_FILE[] = "output.txt";
static const char TIME_FILE[] = "time.txt";
static const char STDOUT_FILE[] = "stdout.txt";

wfc_status wfc_parse_outsider(wfc_pool *pool, const char *text, wfc_outsider *solver,
                              wfc_error *error) {
    const size_t length = strcspn(text, "= ");
    if (length == 0 || text[length] != '=' || !wfc_is_utf8(text) ||
        strstr(text, "{output}") == NULL) {
        return WFC_REFUSE(error, "solver \"%s\": expected NAME=COMMAND, with {output} in it", text);
    }
    *solver = (wfc_outsider){wfc_textf(pool, "%.*s", (int)length, text), text + length + 1};
    return wfc_shell_split(pool, solver->command).count > 0
               ? WFC_OK
               : WFC_REFUSE(error, "solver \"%s\": a quotation mark is not closed", text);
}

wfc_status wfc_stage_flat_rules(const wfc_scratch *scratch, const wfc_problem *problem,
                                wfc_error *error) {
    return wfc_save_flat_rules(wfc_scratch_path(scratch, RULES_FILE), problem, error);
}

wfc_words wfc_outsider_words(const wfc_outside_run *run) {
    wfc_pool *pool = run->scratch->pool;
    const char *const values[] = {wfc_shell_word(pool, wfc_scratch_path(run->scratch, RULES_FILE)),
                                  wfc_shell_word(pool, wfc_scratch_path(run->scratch, OUTPUT_FILE)),
                                  wfc_shell_word(pool, wfc_scratch_path(run->scratch, TIME_FILE)),
                                  wfc_textf(pool, "%" PRIu64, run->seed)};
    return wfc_shell_split(
        pool, wfc_replace(pool, run->command, PLACEHOLDERS, values, WFC_COUNT_OF(values)));
}

static const char *signal_name(wfc_pool *pool, int number) {
    static const char *const names[LAST_SIGNAL + 1] = {
        [SIGABRT] = "SIGABRT", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",   [SIGILL] = "SIGILL",
        [SIGKILL] = "SIGKILL", [SIGSEGV] = "SIGSEGV", [SIGTERM] = "SIGTERM", [SIGTRAP] = "SIGTRAP"};
    return wfc_textf(pool, "%s (%s)",
                     names[number] ? names[number] : wfc_textf(pool, "signal %d", number),
                     strsignal(number));
}

/* A solver that fails need not give its time. */
static bool read_time(wfc_outside_run *run) {
    const char *text =
        wfc_load_file(run->scratch->pool, wfc_scratch_path(run->scratch, TIME_FILE), NULL, NULL);
    char *end = NULL;
    const double seconds = text ? strtod(text, &end) : 0;
    const bool sound = end != NULL && seconds > 0 && seconds <= run->process.seconds &&
                       end[strspn(end, " \t\r\n")] == '\0';
    run->seconds = sound ? seconds : run->process.seconds;
    wfc_error_set(&run->why,
                  "{time} must hold one number: the seconds, above 0 and within the %.3g of the "
                  "whole process",
                  run->process.seconds);
    return sound || !wfc_times_itself(run->command);
}

static wfc_answer read_answer(wfc_outside_run *run, wfc_tile_id *tiles) {
    wfc_pool *pool = run->scratch->pool;
    const int status = run->process.exit_status;
    const bool timed = read_time(run);
    if (run->process.timed_out) {
        wfc_error_set(&run->why, "it had not ended after %g seconds", run->timeout);
        return WFC_ANSWER_TIMED_OUT;
    }
    if (status > SIGNAL_EXIT && status <= SIGNAL_EXIT + LAST_SIGNAL) {
        wfc_error_set(&run->why, "it died of %s", signal_name(pool, status - SIGNAL_EXIT));
        return WFC_ANSWER_CRASHED;
    }
    if (status != 0) {
        wfc_error_set(&run->why, "exit status %d", status);
        return status == WFC_EXIT_UNSATISFIABLE ? WFC_ANSWER_UNSATISFIABLE : WFC_ANSWER_GAVE_UP;
    }
    const char *text = wfc_load_file(pool, wfc_scratch_path(run->scratch, OUTPUT_FILE), NULL, NULL);
    if (text == NULL) {
        wfc_error_set(&run->why, "it exited 0, but wrote no output");
    }
    return text != NULL && timed && wfc_read_flat_output(run->problem, text, tiles, &run->why)
               ? WFC_ANSWER_TILES
               : WFC_ANSWER_UNREADABLE;
}

wfc_status wfc_run_outsider(wfc_outside_run *run, wfc_tile_id *tiles, wfc_error *error) {
    const wfc_scratch *lasting = run->scratch;
    wfc_pool pool = wfc_unfailing_pool();
    const wfc_scratch brief = {&pool, lasting->folder};
    run->scratch = &brief;
    remove(wfc_scratch_path(&brief, OUTPUT_FILE));
    remove(wfc_scratch_path(&brief, TIME_FILE));
    const wfc_status status = wfc_spawn_within(&brief, wfc_outsider_words(run), STDOUT_FILE,
                                               run->timeout, &run->process, error);
    if (status == WFC_OK) {
        run->answer = read_answer(run, tiles);
    }
    run->scratch = lasting;
    wfc_pool_release(&pool);
    return status;
}

/* Each word is in single quotes, which close round the name of the script's own folder. */
static const char *script_for(const wfc_outside_run *run) {
    wfc_pool *pool = run->scratch->pool;
    const char *const values[] = {"'\"$here\"'/rules.txt", "'\"$here\"'/output-again.txt",
                                  "'\"$here\"'/time-again.txt",
                                  wfc_textf(pool, "%" PRIu64, run->seed)};
    char folder[PATH_MAX];
    return wfc_textf(
        pool,
        "#!/bin/sh\n# Runs the solver on rules.txt again, from the folder in which it first ran.\n"
        "here=$(cd \"$(dirname \"$0\")\" && pwd)\ncd %s 2>/dev/null\nexec %s\n",
        wfc_shell_word(pool, getcwd(folder, sizeof folder) ? folder : "."),
        wfc_replace(pool, wfc_shell_join(pool, wfc_shell_split(pool, run->command)), PLACEHOLDERS,
                    values, WFC_COUNT_OF(values)));
}

wfc_status wfc_keep_evidence(const wfc_outside_run *run, const char *folder, const char *what,
                             wfc_error *error) {
    static const char *const copies[][2] = {{RULES_FILE, RULES_FILE},
                                            {OUTPUT_FILE, OUTPUT_FILE},
                                            {STDOUT_FILE, STDOUT_FILE},
                                            {WFC_STDERR_FILE, "stderr.txt"}};
    wfc_pool *pool = run->scratch->pool;
    const wfc_scratch kept = {pool, folder};
    wfc_make_parents(pool, wfc_scratch_path(&kept, RULES_FILE));
    for (size_t i = 0; i < WFC_COUNT_OF(copies); i++) {
        size_t size = 0;
        const char *bytes =
            wfc_load_file(pool, wfc_scratch_path(run->scratch, copies[i][0]), &size, NULL);
        WFC_TRY(
            wfc_file_write(wfc_scratch_path(&kept, copies[i][1]), bytes ? bytes : "", size, error));
    }
    WFC_TRY(wfc_save_text(wfc_scratch_path(&kept, "finding.txt"), wfc_textf(pool, "%s\n", what),
                          error));
    return wfc_save_script(wfc_scratch_path(&kept, "command.sh"), script_for(run), error);
}

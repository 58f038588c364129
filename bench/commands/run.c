#include "commands/commands.h"
#include "results/summary.h"
#include "run/plan.h"
#include "support/array.h"
#include "support/origin.h"

#include <wfckit/files.h>

#define AT(field) .offset = offsetof(wfc_run_request, field)

static const wfc_option RUN_OPTIONS[] = {
    {"output", "FILE.json", "write the results here, and a report beside them", AT(output),
     .type = WFC_OPTION_TEXT, .letter = 'o'},
    {"suite", "NAME|FILE", WFC_BUILT_IN_SUITES ", a suite file or a job list", AT(suite),
     .type = WFC_OPTION_TEXT},
    {"only", "WORKLOAD", "leave out the suite's other workloads", AT(only),
     .type = WFC_OPTION_LIST},
    {"gate", NULL, "take what the gate blocks on, with Callgrind and Massif", AT(gate),
     .type = WFC_OPTION_FLAG},
    {"against", "OLD",
     "with --gate, race an older wfc-bench, suite file, or solver as NAME=COMMAND", AT(against),
     .type = WFC_OPTION_TEXT},
    {"evidence", "DIR", "keep an outside solver's wrong outputs and crashes here (beside -o)",
     AT(evidence), .type = WFC_OPTION_TEXT},
    {"shard", "I/N", "run only part I of N", AT(shard), .type = WFC_OPTION_TEXT},
    {"label", "TEXT", "name the run, as by its commit", AT(label), .type = WFC_OPTION_TEXT},
    {0},
};

/* A run that timed no solution at all must not look like a success. */
static wfc_exit exit_for_endings(const wfc_results *results) {
    size_t trials = 0;
    size_t proofs = 0;
    for (size_t i = 0; i < results->case_count; i++) {
        if (wfc_case_endings(&results->cases[i], WFC_ENDING_SOLVED) > 0) {
            return WFC_EXIT_DONE;
        }
        trials += results->cases[i].trial_count;
        proofs += wfc_case_endings(&results->cases[i], WFC_ENDING_UNSATISFIABLE);
    }
    if (results->shard_count > 1) {
        return WFC_EXIT_DONE;
    }
    if (trials == 0) {
        return WFC_EXIT_BAD_INPUT;
    }
    return proofs > 0 ? WFC_EXIT_UNSATISFIABLE : WFC_EXIT_GAVE_UP;
}

static wfc_status write_report(wfc_bench_session *session, const wfc_run_request *request,
                               wfc_results *results) {
    if (request->output == NULL || !wfc_path_has_extension(request->output, ".json") ||
        request->gate || results->shard_count > 1 || results->case_count == 0) {
        return WFC_OK;
    }
    const char *stem = wfc_path_stem(session->pool, request->output, ".json");
    const wfc_status status =
        wfc_write_report(&session->scratch, &(wfc_history){results, 1, 1}, stem, &session->error);
    if (status == WFC_OK && !session->arguments.json) {
        printf("The report is in %s.html\n", stem);
    }
    return status;
}

static const char *command_line(const wfc_bench_session *session) {
    wfc_words words = {0};
    wfc_words_add(session->pool, &words, "wfc-bench");
    for (int i = 0; i < session->argc; i++) {
        wfc_words_add(session->pool, &words, session->argv[i]);
    }
    return wfc_shell_join(session->pool, words);
}

wfc_status wfc_command_run(wfc_bench_session *session) {
    wfc_run_request request = {.options = wfc_default_options(), .flags.run.seed = UINT64_MAX};
    wfc_export_flags exports = {0};
    const wfc_option_group groups[] = {
        {"Run", RUN_OPTIONS, &request},     wfc_suite_group(&request.flags),
        wfc_run_group(&request.flags.run),  wfc_problem_group(&request.problem),
        wfc_solver_group(&request.options), wfc_drill_group(&request.drill),
        wfc_export_group(&exports),
    };
    const wfc_command command = {
        "wfc-bench run", "[RULES] [options]",
        "Measures RULES, or a built-in suite, over growing grids: textbook beside auto.", groups,
        WFC_COUNT_OF(groups)};
    request.command_line = command_line(session);
    const wfc_status status = wfc_session_parse(session, &command, 0, 1);
    if (status != WFC_RUNNING) {
        return status;
    }
    const wfc_text_list operands = session->arguments.operands;
    request.rules = operands.count > 0 ? operands.items[0] : NULL;
    if (request.evidence == NULL) {
        const char *stem =
            wfc_path_stem(session->pool, request.output ? request.output : "wfc", ".json");
        request.evidence = wfc_textf(session->pool, "%s-evidence", stem);
    }
    wfc_plan plan;
    wfc_results results;
    const wfc_words inputs = WFC_WORDS(request.rules, request.suite, request.against,
                                       request.problem.cells, request.problem.graph);
    wfc_error *error = &session->error;
    WFC_TRY(wfc_admit_results_path(request.output, error));
    WFC_TRY(wfc_session_spare(session, request.output, &exports, inputs));
    WFC_TRY(wfc_scratch_open_embedded(&session->scratch, session->pool, error));
    WFC_TRY(wfc_plan_make(&session->scratch, &request, &plan, error));
    WFC_TRY(wfc_session_try(session, request.output, &exports));
    WFC_TRY(wfc_plan_run(&session->scratch, &plan, &results, error));
    if (wfc_interrupted()) {
        return WFC_INVALID;
    }
    session->exit = exit_for_endings(&results);
    WFC_TRY(wfc_session_conclude(session, &exports, &results));
    return write_report(session, &request, &results);
}

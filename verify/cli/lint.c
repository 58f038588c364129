/* wfc-lint: says what is wrong with a ruleset. */
#include "cli/input.h"
#include "cli/pair_sheet.h"
#include "cli/reports.h"
#include "diff/diff.h"
#include "support/array.h"

#include <stdlib.h>
#include <string.h>

#define PROGRAM "wfc-lint"
#define FIELD(kind, field) .type = WFC_OPTION_##kind, .offset = offsetof(session, field)

enum {
    DEFAULT_MAX_MISSING = 20,
    DEFAULT_RUNS = 200,
};

/* One ruleset, loaded and linted. */
typedef struct subject {
    wfc_inputs inputs;
    wfc_model *model;
    wfc_checker *checker;
    wfc_lint lint;
} subject;

typedef struct session {
    wfc_problem_flags problem;
    const char *pairs;
    const char *junit;
    const char *against;
    const char *markdown;
    wfc_text_list accepted;
    subject now;
    subject old;
    wfc_diff diff;
} session;

static const wfc_option lint_options[] = {
    {"complete", NULL, "a missing tile is an error", FIELD(FLAG, now.lint.complete)},
    {"max-missing", "N", "list this many missing tiles (20)", FIELD(UINT32, now.lint.max_missing)},
    {"budget", "STEPS", "for each question to the SAT solver (20000)",
     FIELD(UINT64, now.lint.budget)},
    {"pairs", "FILE.png", "draw every allowed pair of tiles", FIELD(TEXT, pairs)},
    {"junit", "FILE.xml", "write a JUnit report", FIELD(TEXT, junit)},
    {0},
};

static const wfc_option diff_options[] = {
    {"against", "OLD", "say what changed since this ruleset, in the rules and in the maps",
     FIELD(TEXT, against)},
    {"markdown", "FILE.md", "write that for a pull request, with two pictures beside it",
     FIELD(TEXT, markdown)},
    {"accept", WFC_ACCEPT_VALUE, "a change of this tile's weight to this, or of the look, is meant",
     FIELD(LIST, accepted)},
    {"runs", "N", "how many maps to make of each (200)", FIELD(UINT64, diff.runs), .min = 2,
     .max = 1e6},
    {0},
};

static const char *const topics[WFC_TOPICS] = {"unplaceable", "border",        "spelling", "groups",
                                               "missing",     "unsatisfiable", "files"};

static wfc_error remark_as_line(const wfc_remark *remark) {
    wfc_error line;
    wfc_error_set(&line, "%s: %s", wfc_severity_names[remark->severity], remark->message);
    wfc_error_locate(&line, remark->origin);
    return line;
}

static wfc_status write_junit(const session *run, const char *rules, wfc_error *error) {
    json_t *cases = json_array();
    for (wfc_topic topic = 0; topic < WFC_TOPICS; topic++) {
        json_t *lines = json_array();
        for (size_t i = 0; i < run->now.lint.count; i++) {
            const wfc_remark *remark = &run->now.lint.remarks[i];
            if (remark->topic == topic && remark->severity == WFC_SEVERITY_ERROR) {
                json_array_append_new(lines, wfc_json_text(remark_as_line(remark).message));
            }
        }
        wfc_add_test_case(cases, rules, topics[topic], json_array_size(lines) ? "failure" : NULL,
                          lines);
    }
    if (run->against != NULL) {
        wfc_add_test_case(cases, rules, "against", wfc_diff_fails(&run->diff) ? "failure" : NULL,
                          json_incref(json_object_get(run->diff.findings, "failures")));
    }
    const wfc_status status = wfc_write_junit(run->junit, PROGRAM, cases, error);
    json_decref(cases);
    return status;
}

static void show_progress(void *progress, double spent) {
    wfc_progress_show(progress, spent);
}

static void run_out_of_memory(void) {
    fputs(PROGRAM ": out of memory; try a smaller --size\n", stderr);
    _Exit(WFC_EXIT_BAD_INPUT);
}

static wfc_status find_remarks(wfc_lint *lint, wfc_error *error) {
    wfc_progress progress = wfc_progress_start("searching for a solution");
    lint->watcher = (wfc_oracle_watcher){show_progress, &progress};
    wfc_oracle_on_no_memory(run_out_of_memory);
    wfc_program_allow_stop();
    const wfc_status status = wfc_lint_run(lint, error);
    wfc_program_start();
    lint->watcher = (wfc_oracle_watcher){0};
    wfc_progress_clear(&progress);
    return status;
}

/* Whatever wfc-solve would refuse is refused here too. */
static wfc_status load(const session *run, const char *path, subject *rules, wfc_error *error) {
    WFC_TRY(wfc_load_ruleset(&rules->inputs, path, &run->problem, error));
    WFC_TRY(wfc_load_request(&rules->inputs, &run->problem, NULL, error));
    const char *const outputs[] = {run->junit, run->markdown, run->diff.old.picture,
                                   run->diff.now.picture};
    for (size_t i = 0; i < WFC_COUNT_OF(outputs); i++) {
        WFC_TRY(wfc_spare_sources(rules->inputs.store, outputs[i], error));
    }
    const wfc_ruleset *ruleset = &rules->inputs.document->ruleset;
    WFC_TRY(wfc_model_create(ruleset, NULL, &rules->model, error));
    WFC_TRY(wfc_checker_create(ruleset, NULL, &rules->checker, error));
    rules->lint.checker = rules->checker;
    rules->lint.model = rules->model;
    rules->lint.request = &rules->inputs.request;
    rules->lint.pool = &rules->inputs.pool;
    size_t count = 0;
    const wfc_warning *warnings = wfc_store_warnings(rules->inputs.store, &count);
    for (size_t i = 0; i < count; i++) {
        wfc_add_remark(&rules->lint, WFC_SEVERITY_WARNING, WFC_TOPIC_FILES, warnings[i].origin,
                       warnings[i].message);
    }
    return WFC_OK;
}

static void release(subject *rules) {
    wfc_checker_destroy(rules->checker);
    wfc_model_destroy(rules->model);
    wfc_inputs_release(&rules->inputs);
}

static wfc_status plan_diff(session *run, wfc_error *error) {
    wfc_diff *diff = &run->diff;
    if (run->against == NULL &&
        (run->markdown != NULL || run->accepted.count > 0 || diff->runs > 0)) {
        return WFC_REFUSE(error, "--markdown, --accept and --runs need --against");
    }
    diff->runs = diff->runs > 0 ? diff->runs : DEFAULT_RUNS;
    diff->old = (wfc_edition){&run->old.inputs, .lint = &run->old.lint};
    diff->now = (wfc_edition){&run->now.inputs, .lint = &run->now.lint};
    if (run->markdown != NULL) {
        const char *stem = wfc_path_stem(diff->pool, run->markdown, ".md");
        diff->old.picture = wfc_textf(diff->pool, "%s-old.png", stem);
        diff->now.picture = wfc_textf(diff->pool, "%s-new.png", stem);
    }
    return wfc_parse_acceptance(diff->pool, run->accepted, &diff->acceptance, error);
}

static wfc_status compare(session *run, wfc_error *error) {
    run->old.lint.budget = run->now.lint.budget;
    WFC_TRY(load(run, run->against, &run->old, error));
    WFC_TRY(
        wfc_located(find_remarks(&run->old.lint, error), (wfc_origin){.file = "--against"}, error));
    if (run->markdown == NULL) {
        return wfc_diff_run(&run->diff, error);
    }
    wfc_make_parents(run->diff.pool, run->markdown);
    WFC_TRY(wfc_diff_run(&run->diff, error));
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, run->markdown, error));
    wfc_page_diff(&(wfc_page){run->diff.pool, file.stream, WFC_PAGE_MARKDOWN}, run->diff.findings);
    return wfc_file_commit(&file, error);
}

static wfc_status analyse(session *run, const wfc_text_list *operands, wfc_error *error) {
    if (operands->count != 1) {
        return WFC_REFUSE(error, "name one ruleset, tileset or sample; see --help");
    }
    const char *rules = operands->items[0];
    WFC_TRY(plan_diff(run, error));
    WFC_TRY(load(run, rules, &run->now, error));
    if (run->pairs != NULL) {
        WFC_TRY(wfc_draw_pairs(&run->now.inputs, run->now.checker, run->pairs, error));
    }
    WFC_TRY(find_remarks(&run->now.lint, error));
    if (run->against != NULL) {
        WFC_TRY(compare(run, error));
    }
    return run->junit ? write_junit(run, rules, error) : WFC_OK;
}

static bool fails(const session *run) {
    return wfc_count_remarks(&run->now.lint, WFC_SEVERITY_ERROR) > 0 || wfc_diff_fails(&run->diff);
}

static json_t *report_as_json(const session *run) {
    const wfc_lint *lint = &run->now.lint;
    json_t *remarks = json_array();
    for (size_t i = 0; i < lint->count; i++) {
        const wfc_remark *remark = &lint->remarks[i];
        json_array_append_new(
            remarks,
            json_pack("{ss ss so* so* so}", "severity", wfc_severity_names[remark->severity],
                      "topic", topics[remark->topic], "file",
                      remark->origin.file ? wfc_json_text(remark->origin.file) : NULL, "line",
                      remark->origin.line ? json_integer(remark->origin.line) : NULL, "message",
                      wfc_json_text(remark->message)));
    }
    return json_pack("{si ss so sO*}", "version", WFC_REPORT_FORMAT, "status",
                     fails(run) ? "failed" : "ok", "remarks", remarks, "against",
                     run->diff.findings);
}

static void print_remarks(const wfc_lint *lint) {
    for (size_t i = 0; i < lint->count; i++) {
        printf("%s [%s]\n", remark_as_line(&lint->remarks[i]).message,
               topics[lint->remarks[i].topic]);
    }
    const size_t errors = wfc_count_remarks(lint, WFC_SEVERITY_ERROR);
    const size_t warnings = wfc_count_remarks(lint, WFC_SEVERITY_WARNING);
    printf("%zu error%s, %zu warning%s\n", errors, errors == 1 ? "" : "s", warnings,
           warnings == 1 ? "" : "s");
}

int main(int argc, char **argv) {
    wfc_program_start();
    wfc_pool pool = wfc_unfailing_pool();
    session run = {
        .diff.pool = &pool,
        .now.lint = {.max_missing = DEFAULT_MAX_MISSING, .budget = WFC_ORACLE_DEFAULT_BUDGET}};
    const wfc_option_group groups[] = {wfc_problem_group(&run.problem),
                                       {"Lint", lint_options, &run},
                                       {"What an edit did", diff_options, &run}};
    const wfc_command command = {
        PROGRAM, "RULES [options]",
        "Finds tiles that cannot be placed, missing tiles, and demands that conflict.\n"
        "Exits 1 if there are errors, or if the edit since --against changed the maps.",
        groups, WFC_COUNT_OF(groups)};

    wfc_arguments arguments = {0};
    wfc_error error = {0};
    json_t *report = NULL;
    wfc_status status = wfc_parse_arguments(&command, argc, argv, &pool, &arguments, &error);
    if (status == WFC_RUNNING) {
        status = analyse(&run, &arguments.operands, &error);
        if (status == WFC_OK && arguments.json) {
            report = report_as_json(&run);
        } else if (status == WFC_OK && run.against != NULL) {
            wfc_page_diff(&(wfc_page){&pool, stdout, WFC_PAGE_TERMINAL}, run.diff.findings);
        } else if (status == WFC_OK) {
            print_remarks(&run.now.lint);
        }
    }
    const bool failed = fails(&run);
    json_decref(run.diff.findings);
    release(&run.now);
    release(&run.old);
    wfc_pool_release(&pool);
    return wfc_conclude(PROGRAM, status, &error, arguments.json, report,
                        failed ? WFC_EXIT_CHECK_FAILED : WFC_EXIT_DONE);
}

#include "commands/commands.h"
#include "support/array.h"
#include "support/error.h"
#include "support/suggest.h"

static const struct {
    const char *name;
    wfc_status (*act)(wfc_bench_session *session);
} COMMANDS[] = {
    {"run", wfc_command_run},       {"compare", wfc_command_compare}, {"merge", wfc_command_merge},
    {"report", wfc_command_report}, {"rules", wfc_command_rules},     {"probe", wfc_command_probe},
};

static const wfc_command PROGRAM = {
    .name = "wfc-bench",
    .usage = "run|compare|merge|report|rules [options]",
    .about = "Measures the solver, and checks every output before its time counts.\n\n"
             "  run      measure a suite, or one ruleset\n"
             "  compare  check new results against old ones\n"
             "  merge    join the shards of a run\n"
             "  report   write results as HTML and Markdown, with charts\n"
             "  rules    write the flat rules that an outside solver reads\n\n"
             "Each command has its own --help.",
};

static wfc_status dispatch(wfc_bench_session *session) {
    if (session->argc < 2 || session->argv[1][0] == '-') {
        const wfc_status status = wfc_session_parse(session, &PROGRAM, 1, 1);
        if (status == WFC_RUNNING) {
            return WFC_REFUSE(&session->error, "the command comes first");
        }
        return status;
    }
    wfc_suggestion near = {.word = session->argv[1]};
    for (size_t i = 0; i < WFC_COUNT_OF(COMMANDS); i++) {
        if (wfc_same(near.word, COMMANDS[i].name)) {
            session->argc--;
            session->argv++;
            return COMMANDS[i].act(session);
        }
        wfc_suggest(&near, COMMANDS[i].name);
    }
    return WFC_REFUSE(&session->error, "\"%s\" is not run, compare, merge, report or rules%s",
                      near.word, near.text[0] ? near.text : "; see --help");
}

int main(int argc, char **argv) {
    wfc_program_start();
    wfc_pool pool = wfc_unfailing_pool();
    wfc_bench_session session = {.pool = &pool, .argc = argc, .argv = argv};
    const wfc_status status = dispatch(&session);
    if (status != WFC_OK && !wfc_interrupted()) {
        session.exit = wfc_program_fail(PROGRAM.name, status, &session.error);
        if (session.arguments.json && !session.reported) {
            wfc_write_json(stdout, wfc_refusal_json(&session.error));
        }
    }
    wfc_scratch_close(&session.scratch);
    wfc_pool_release(&pool);
    return wfc_program_finish(PROGRAM.name, session.exit);
}

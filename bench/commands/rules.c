/* Writing the flat rules, to try an outside solver by hand. */
#include "commands/commands.h"
#include "host/flat.h"
#include "run/instance.h"
#include "support/array.h"
#include "support/origin.h"

static const wfc_option RULES_OPTIONS[] = {
    {"output", "FILE", "write them here, not to standard output", .type = WFC_OPTION_TEXT,
     .letter = 'o'},
    {0},
};

static wfc_status write_rules(wfc_bench_session *session, const wfc_bench_instance *instance,
                              const char *output) {
    const wfc_problem *problem = &instance->task->problem;
    const char *omission = wfc_flat_omission(problem);
    if (omission != NULL) {
        fprintf(stderr, "wfc-bench: the flat rules leave out %s\n", omission);
    }
    if (output == NULL) {
        wfc_print_flat_rules(stdout, problem);
        return WFC_OK;
    }
    WFC_TRY(wfc_spare_sources(instance->inputs.store, output, &session->error));
    wfc_make_parents(session->pool, output);
    return wfc_save_flat_rules(output, problem, &session->error);
}

wfc_status wfc_command_rules(wfc_bench_session *session) {
    wfc_workload workload = {0};
    const char *output = NULL;
    const wfc_option_group groups[] = {{"Output", RULES_OPTIONS, &output},
                                       wfc_problem_group(&workload.flags)};
    const wfc_command command = {"wfc-bench rules", "RULES [options]",
                                 "Writes the flat rules that an outside solver reads.", groups,
                                 WFC_COUNT_OF(groups)};
    wfc_status status = wfc_session_parse(session, &command, 1, 1);
    if (status != WFC_RUNNING) {
        return status;
    }
    if (session->arguments.json) {
        return WFC_REFUSE(&session->error, "the flat rules have no form in JSON");
    }
    workload.rules = session->arguments.operands.items[0];
    wfc_bench_instance instance;
    status = wfc_instance_open(&instance, &workload, workload.flags.size, &session->error);
    status = status == WFC_OK ? write_rules(session, &instance, output) : status;
    wfc_instance_close(&instance);
    return status;
}

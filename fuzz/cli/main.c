/* wfc-fuzz: is the solver ever wrong, and is this ruleset sound? */
#include "cli/session.h"

#include "cli/jobs.h"
#include "cli/reports.h"
#include "support/origin.h"

#include <string.h>

#define PROGRAM "wfc-fuzz"
#define FLAG(kind, field) .type = WFC_OPTION_##kind, .offset = offsetof(wfc_fuzz_flags, field)

enum {
    DEFAULT_CASES = 10000,
    DEFAULT_OUTSIDE_CASES = 1000,
    DEFAULT_TRIALS = 400,
    CASES_PER_ROUND = 4096, /* for each thread, like the next */
    TRIALS_PER_ROUND = 256,
    MAX_ROUND = 1 << 17,
    TRIAL_BUDGET = 20000000,
};

static const wfc_option run_options[] = {
    {"runs", "N", "how many cases (10000; 1000 with --solver, or 400 with RULES)",
     FLAG(UINT64, runs), .min = 1, .max = 1e15},
    {"seed", "N", "the first case's seed; the rest count up", FLAG(UINT64, seed), .max = 1e18},
    {"threads", "N", "how many cases at once; the output is the same", FLAG(UINT32, threads),
     .min = 1, .max = WFC_MAX_THREADS},
    {"out", "DIR", "where findings and shards go (.), and pictures if given", FLAG(TEXT, out)},
    {"shard", "I/N", "run only the Ith of N parts, and keep its results in DIR", FLAG(TEXT, shard)},
    {"merge", NULL, "report on the shards in DIR; give the options that they had",
     FLAG(FLAG, merge)},
    {"junit", "FILE", "write the checks as JUnit XML", FLAG(TEXT, junit)},
    {0},
};

static const wfc_option generator_options[] = {
    {"solver", "NAME=COMMAND", "fuzz an outside solver, given as to wfc-bench", FLAG(TEXT, solver)},
    {"focus", "WHAT", "all; or in every case, constraints (on links) or levels", FLAG(TEXT, focus)},
    {"replay", "FILE", "run a case file, or a libFuzzer input, again", FLAG(TEXT, replay)},
    {"shrink", NULL, "with --replay: shrink the finding, and save it in DIR", FLAG(FLAG, shrink)},
    {0},
};

static const wfc_option outside_options[] = {
    {"supports", "LIST", "make only problems with these features, as square,periodic",
     FLAG(LIST, supports)},
    {"without", "LIST", "make none with these, as hex,removed,zero-weights", FLAG(LIST, without)},
    {"timeout", "SECONDS", "a small case that takes longer is a hang (5)", FLAG(REAL, timeout),
     .min = 0.001, .max = 86400},
    {"gave-up", "STATUS", "only this exit status means that it gave up; any other is a crash",
     FLAG(UINT32, gave_up), .min = 1, .max = 125},
    {0},
};

static const wfc_option evaluation_options[] = {
    {"pins", "N", "every other run has up to this many random pins (3)", FLAG(UINT32, pins),
     .max = 65535},
    {"max-contradictions", "F", "fail if a greater share of first attempts contradict",
     FLAG(REAL, max_contradictions), .max = 1},
    {"max-unsolved", "F", "fail if a greater share of runs without pins are unsolved",
     FLAG(REAL, max_unsolved), .max = 1},
    {"max-unused", "N", "fail if more tiles never appear", FLAG(UINT32, max_unused)},
    {"max-skew", "F", "fail if frequencies are further from the weights (0 to 1)",
     FLAG(REAL, max_skew), .max = 1},
    {"min-diversity", "F", "fail if two seeds differ in a smaller share of the cells",
     FLAG(REAL, min_diversity), .max = 1},
    {0},
};

static const wfc_fuzz_session defaults = {.flags = {.threads = 1,
                                                    .timeout = 5,
                                                    .pins = 3,
                                                    .max_contradictions = 1,
                                                    .max_unsolved = 1,
                                                    .max_unused = UINT32_MAX,
                                                    .max_skew = 1}};

static size_t field_size(wfc_option_type type) {
    static const size_t sizes[] = {
        [WFC_OPTION_FLAG] = sizeof(bool),          [WFC_OPTION_TEXT] = sizeof(char *),
        [WFC_OPTION_LIST] = sizeof(wfc_text_list), [WFC_OPTION_UINT32] = sizeof(uint32_t),
        [WFC_OPTION_UINT64] = sizeof(uint64_t),    [WFC_OPTION_REAL] = sizeof(double),
        [WFC_OPTION_SETTING] = sizeof(wfc_order)};
    return sizes[type];
}

/* An option that would silently do nothing is a mistake. */
static wfc_status refuse_group(const wfc_fuzz_session *session, wfc_option_group group,
                               const char *why, wfc_error *error) {
    const char *usual = (const char *)&defaults + ((char *)group.target - (const char *)session);
    for (const wfc_option *row = group.options; row->name != NULL; row++) {
        if (memcmp((char *)group.target + row->offset, usual + row->offset,
                   field_size(row->type)) != 0 ||
            (row->named != 0 && memcmp((char *)group.target + row->named, usual + row->named,
                                       sizeof(wfc_text_list)) != 0)) {
            return WFC_REFUSE(error, "--%s %s", row->name, why);
        }
    }
    return WFC_OK;
}

/* The groups are those for any run, for generated cases, for --solver, and then for RULES. */
static wfc_status check_flags(wfc_fuzz_session *session, const wfc_command *command,
                              const wfc_text_list *operands, wfc_error *error) {
    const wfc_fuzz_flags *flags = &session->flags;
    if (operands->count > 1) {
        return WFC_REFUSE(error, "name one ruleset, or none; see --help");
    }
    session->rules = operands->count > 0 ? operands->items[0] : NULL;
    if (flags->solver == NULL) {
        WFC_TRY(refuse_group(session, command->groups[2], "needs --solver", error));
    } else if (flags->focus != NULL) {
        return WFC_REFUSE(error, "--focus does not go with --solver; see --supports");
    }
    for (size_t i = 1; i < command->group_count; i++) {
        if ((session->rules != NULL) == (i == 1) && i != 2) {
            WFC_TRY(refuse_group(session, command->groups[i],
                                 session->rules ? "does not go with RULES" : "needs RULES", error));
        }
    }
    if ((flags->shard != NULL) + flags->merge + (flags->replay != NULL) > 1) {
        return WFC_REFUSE(error, "give only one of --shard, --merge and --replay");
    }
    if (flags->shrink && flags->replay == NULL) {
        return WFC_REFUSE(error, "--shrink needs --replay");
    }
    if (flags->focus != NULL && strcmp(flags->focus, "all") != 0) {
        const bool levels = strcmp(flags->focus, "levels") == 0;
        session->focus = levels ? WFC_FOCUS_LEVELS : WFC_FOCUS_CONSTRAINTS;
        if (!levels && strcmp(flags->focus, "constraints") != 0) {
            return WFC_REFUSE(error, "--focus: \"%s\" is not all, constraints or levels",
                              flags->focus);
        }
    }
    const char *const inputs[] = {session->rules, flags->replay, session->problem.cells,
                                  session->problem.graph};
    WFC_TRY(wfc_spare_inputs(flags->junit, inputs, WFC_COUNT_OF(inputs), error));
    return wfc_parse_shard(flags->shard, &session->shard, error);
}

/* A shard is saved after every round, so that a killed run keeps what it has finished. */
static wfc_status run_rounds(wfc_fuzz_session *session, wfc_error *error) {
    const wfc_fuzz_flags *flags = &session->flags;
    const wfc_shard shard = session->shard;
    const uint64_t total = (flags->runs + shard.count - shard.number) / shard.count;
    uint64_t most = (uint64_t)flags->threads *
                    (session->rules || session->outside ? TRIALS_PER_ROUND : CASES_PER_ROUND);
    most = most < MAX_ROUND ? most : MAX_ROUND;
    wfc_progress progress = wfc_progress_start(PROGRAM);
    wfc_status status = flags->shard ? wfc_save_shard(session, error) : WFC_OK;
    for (uint64_t done = 0;
         status == WFC_OK && done < total && !wfc_interrupted() && !session->stopped;
         done += most) {
        const wfc_round round = {flags->seed + shard.number - 1 + done * shard.count, shard.count,
                                 total - done < most ? total - done : most};
        status =
            (session->rules ? wfc_evaluation_round : wfc_campaign_round)(session, round, error);
        if (status == WFC_OK && flags->shard != NULL) {
            status = wfc_save_shard(session, error);
        }
        wfc_progress_show(&progress, (double)(done + round.count) / (double)total);
    }
    wfc_progress_clear(&progress);
    if (wfc_count_at(session->totals, "done") < total) {
        wfc_push(session->totals, "gaps",
                 json_string(session->stopped ? "the run stopped at the first hang"
                                              : "the run was interrupted"));
    }
    return status;
}

static wfc_status open_outside(wfc_fuzz_session *session, wfc_pool *pool, wfc_outside_setup *setup,
                               wfc_error *error) {
    const wfc_fuzz_flags *flags = &session->flags;
    *setup = (wfc_outside_setup){.timeout = flags->timeout, .gave_up = flags->gave_up};
    WFC_TRY(wfc_parse_outsider(pool, flags->solver, &setup->solver, error));
    session->outside = setup;
    return wfc_parse_features(flags->supports, flags->without, &setup->unsupported, error);
}

static wfc_status run(wfc_fuzz_session *session, json_t **report, wfc_error *error) {
    wfc_fuzz_flags *flags = &session->flags;
    const uint64_t usual_cases = session->outside ? DEFAULT_OUTSIDE_CASES : DEFAULT_CASES;
    const uint64_t usual_runs = session->rules ? DEFAULT_TRIALS : usual_cases;
    flags->runs = flags->runs > 0 ? flags->runs : usual_runs;
    session->options.budget = session->options.budget > 0 ? session->options.budget : TRIAL_BUDGET;
    session->totals = json_pack("{si s{sI sI si} si s{} s{} s[]}", "version", WFC_REPORT_FORMAT,
                                "run", "seed", (json_int_t)flags->seed, "runs",
                                flags->replay ? (json_int_t)1 : (json_int_t)flags->runs, "focus",
                                (int)session->focus, "done", 0, "counts", "findings", "gaps");
    if (session->outside != NULL) {
        json_object_update_new(wfc_section(session->totals, "run"),
                               json_pack("{ss si si}", "solver", session->outside->solver.name,
                                         "unsupported", (int)session->outside->unsupported,
                                         "gave_up", (int)flags->gave_up));
    }
    if (session->rules != NULL) {
        WFC_TRY(wfc_evaluation_open(session, error));
    }
    if (flags->replay != NULL) {
        WFC_TRY(wfc_replay(session, error));
    } else {
        WFC_TRY(flags->merge ? wfc_merge_shards(session, error) : run_rounds(session, error));
    }
    return wfc_make_report(session, report, error);
}

int main(int argc, char **argv) {
    wfc_program_start();
    wfc_fuzz_session session = defaults;
    const wfc_option_group groups[] = {{"Runs", run_options, &session.flags},
                                       {"Without RULES", generator_options, &session.flags},
                                       {"With --solver", outside_options, &session.flags},
                                       {"With RULES", evaluation_options, &session.flags},
                                       wfc_problem_group(&session.problem),
                                       wfc_solver_group(&session.options)};
    const wfc_command command = {PROGRAM, "[RULES] [options]",
                                 "Without RULES, holds the solver to its oracles on random cases, "
                                 "and shrinks what it finds.\n"
                                 "With RULES, tries them at many sizes, seeds and pins. Exits 1 on "
                                 "a finding, a threshold,\nor rules that no run solves.",
                                 groups, WFC_COUNT_OF(groups)};

    wfc_pool pool = wfc_unfailing_pool();
    wfc_arguments arguments = {0};
    wfc_error error = {0};
    json_t *report = NULL;
    wfc_outside_setup outside;
    wfc_status status = wfc_parse_arguments(&command, argc, argv, &pool, &arguments, &error);
    if (status == WFC_RUNNING) {
        status = check_flags(&session, &command, &arguments.operands, &error);
        if (status == WFC_OK && session.flags.solver != NULL) {
            status = open_outside(&session, &pool, &outside, &error);
        }
        status = status == WFC_OK ? run(&session, &report, &error) : status;
        if (status == WFC_OK && !arguments.json) {
            wfc_print_report(report);
        }
    }
    const wfc_exit code = wfc_report_passes(report) ? WFC_EXIT_DONE : WFC_EXIT_CHECK_FAILED;
    wfc_evaluation_close(&session);
    json_decref(session.totals);
    wfc_pool_release(&pool);
    return wfc_conclude(PROGRAM, status, &error, arguments.json, report, code);
}

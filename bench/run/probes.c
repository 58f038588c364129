/* The commands through which a case is measured from outside. */
#include "cli/program.h"
#include "results/summary.h"
#include "run/group.h"
#include "run/tools.h"

#include <inttypes.h>

enum {
    PROCESS_RUNS = 5,
};

/* `program`, then what wfc-solve and a probe both take: the rules, the problem and the seeds. */
static wfc_words command_for(const wfc_group *group, wfc_words program,
                             const wfc_workload *workload, const wfc_contender *contender) {
    wfc_pool *pool = group->scratch->pool;
    wfc_problem_flags problem = workload->flags;
    problem.size = group->instance->workload.flags.size;
    wfc_options options = contender->options;
    wfc_run_flags run = {.seed = group->flags->run.seed, .runs = group->flags->counted};
    wfc_words words = {0};
    wfc_words_extend(pool, &words, program);
    wfc_words_add(pool, &words,
                  wfc_textf(pool, *workload->rules == '-' ? "./%s" : "%s", workload->rules));
    wfc_words_extend(pool, &words, wfc_group_words(pool, wfc_problem_group(&problem)));
    wfc_drill_flags drill = workload->drill;
    wfc_words_extend(pool, &words, wfc_group_words(pool, wfc_drill_group(&drill)));
    wfc_words_extend(pool, &words, wfc_group_words(pool, wfc_solver_group(&options)));
    wfc_words_extend(pool, &words,
                     WFC_WORDS(wfc_textf(pool, "--seed=%" PRIu64, run.seed),
                               wfc_textf(pool, "--runs=%" PRIu64, run.runs)));
    return words;
}

static wfc_status take_gate_figures(const wfc_group *group, const wfc_contender *contender,
                                    wfc_bench_case *item, wfc_error *error) {
    const wfc_scratch *scratch = group->scratch;
    const wfc_workload *workload = &group->instance->workload;
    const char *program = wfc_own_path(scratch->pool);
    const wfc_words probe = command_for(group, WFC_WORDS(program, "probe"), workload, contender);
    if (wfc_run_callgrind(scratch, probe, item, error) != WFC_OK ||
        wfc_run_massif(scratch, probe, item, error) != WFC_OK) {
        return WFC_INVALID;
    }
    if (group->old_program == NULL && group->old_workload == NULL) {
        return WFC_OK;
    }
    const wfc_words old_probe =
        command_for(group, WFC_WORDS(group->old_program ? group->old_program : program, "probe"),
                    group->old_workload ? group->old_workload : workload, contender);
    wfc_error why;
    if (wfc_race(scratch, probe, old_probe, item, &why) != WFC_OK && !wfc_interrupted()) {
        /* An older build may lack an option that this workload needs. The race only advises. */
        fprintf(stderr, "wfc-bench: no race for %s: %s\n", wfc_case_name(scratch->pool, item),
                why.message);
    }
    return WFC_OK;
}

static wfc_status time_processes(const wfc_group *group, const wfc_contender *contender,
                                 wfc_bench_case *item, wfc_error *error) {
    wfc_pool *pool = group->scratch->pool;
    const char *own = wfc_own_path(pool);
    const wfc_words program =
        WFC_WORDS(wfc_textf(pool, "%.*swfc-solve", (int)(wfc_path_name(own) - own), own),
                  wfc_textf(pool, "--threads=%u", contender->threads));
    const wfc_words words = command_for(group, program, &group->instance->workload, contender);
    for (size_t i = 0; i < words.count; i++) {
        words.items[i] = wfc_shell_word(pool, words.items[i]);
    }
    const uint32_t seeds = group->flags->counted;
    wfc_process_times times;
    const wfc_status status =
        wfc_run_hyperfine(group->scratch, wfc_join(pool, words, " "), PROCESS_RUNS,
                          group->flags->run.timeout * seeds, &times, error);
    for (size_t i = 0; i < times.seconds.count && times.exit_status == 0; i++) {
        wfc_series_add(pool, &item->lists[WFC_LIST_PROCESS], times.seconds.values[i] / seeds);
    }
    return status;
}

wfc_status wfc_probe_group(const wfc_group *group, wfc_error *error) {
    wfc_status status = WFC_OK;
    for (size_t i = 0; i < group->contenders.count && status == WFC_OK && !wfc_interrupted(); i++) {
        const wfc_contender *contender = &group->contenders.items[i];
        wfc_bench_case *item = &group->cases[i];
        if (item->note == NULL && wfc_case_endings(item, WFC_ENDING_TIMED_OUT) > 0 && group->gate) {
            item->note = "a seed timed out, so its counts would not repeat: raise --timeout";
        }
        if (item->note != NULL || contender->command != NULL) {
            continue;
        }
        if (group->gate) {
            status = take_gate_figures(group, contender, item, error);
        }
        if (status == WFC_OK && group->flags->processes && !group->instance->drill) {
            status = time_processes(group, contender, item, error);
        }
    }
    return status;
}

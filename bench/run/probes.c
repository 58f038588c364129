/* The commands through which a case is measured from outside. */
#include "cli/jobs.h"
#include "cli/program.h"
#include "results/summary.h"
#include "run/group.h"
#include "run/tools.h"
#include "support/origin.h"

#include <inttypes.h>

enum {
    PROCESS_RUNS = 5,
    LANES = 2,
};

/* `program`, then what wfc-solve and a probe both take: the rules, the problem and the seeds. */
static wfc_words command_for(const wfc_group *group, wfc_words program,
                             const wfc_workload *workload, const wfc_contender *contender,
                             uint64_t seed, uint32_t runs) {
    wfc_pool *pool = group->scratch->pool;
    wfc_problem_flags problem = workload->flags;
    problem.size = group->instance->workload.flags.size;
    wfc_options options = contender->options;
    wfc_words words = {0};
    wfc_words_extend(pool, &words, program);
    wfc_words_add(pool, &words,
                  wfc_textf(pool, *workload->rules == '-' ? "./%s" : "%s", workload->rules));
    wfc_words_extend(pool, &words, wfc_group_words(pool, wfc_problem_group(&problem)));
    wfc_drill_flags drill = workload->drill;
    wfc_words_extend(pool, &words, wfc_group_words(pool, wfc_drill_group(&drill)));
    wfc_words_extend(pool, &words, wfc_group_words(pool, wfc_solver_group(&options)));
    wfc_words_extend(pool, &words,
                     WFC_WORDS(wfc_textf(pool, "--seed=%" PRIu64, seed),
                               wfc_textf(pool, "--runs=%" PRIu32, runs)));
    return words;
}

static wfc_words probe_for(const wfc_group *group, const wfc_contender *contender, bool old,
                           uint32_t runs) {
    const char *program =
        old && group->old_program ? group->old_program : wfc_own_path(group->scratch->pool);
    const wfc_workload *workload =
        old && group->old_workload ? group->old_workload : &group->instance->workload;
    return command_for(group, WFC_WORDS(program, "probe"), workload, contender,
                       group->flags->run.seed, runs);
}

/* wfc-solve lies beside this program. */
static wfc_words solver_for(const wfc_group *group, const wfc_contender *contender,
                            const char *option, uint64_t seed, uint32_t runs) {
    wfc_pool *pool = group->scratch->pool;
    const char *own = wfc_own_path(pool);
    const char *program = wfc_textf(pool, "%.*swfc-solve", (int)(wfc_path_name(own) - own), own);
    return command_for(group, WFC_WORDS(program, option), &group->instance->workload, contender,
                       seed, runs);
}

/* The seeds that the cache model, Massif, the races and whole processes take. */
static uint32_t brief_seeds(const wfc_group *group) {
    return group->counted < WFC_BRIEF_SEEDS ? group->counted : WFC_BRIEF_SEEDS;
}

typedef struct racer {
    const wfc_group *group;
    const wfc_contender *contender;
} racer;

static wfc_status run_own_lap(const void *context, bool old, double *seconds, wfc_error *error) {
    const racer *own = context;
    return wfc_time_probe(own->group->scratch,
                          probe_for(own->group, own->contender, old, brief_seeds(own->group)),
                          seconds, error);
}

/* A solver's own account of its time stands only if both builds give one. */
static wfc_status run_outside_lap(const void *context, bool old, double *seconds,
                                  wfc_error *error) {
    const racer *own = context;
    wfc_group group = *own->group;
    group.whole_processes |= !wfc_times_itself(group.old_command);
    *seconds = 0;
    for (uint32_t i = 0; i < brief_seeds(&group); i++) {
        wfc_trial trial = wfc_blank_trial(group.flags->run.seed + i);
        WFC_TRY(wfc_run_outside_trial(&group, old ? group.old_command : own->contender->command,
                                      &trial, group.tiles, error));
        if (trial.ending > WFC_ENDING_GAVE_UP) {
            return WFC_INVALID;
        }
        *seconds += trial.metrics[WFC_METRIC_SECONDS];
    }
    return WFC_OK;
}

/* An older build may lack an option that this workload needs. The race only advises. */
static void race(const wfc_group *group, const wfc_contender *contender, wfc_lap *lap,
                 wfc_bench_case *item) {
    wfc_pool *pool = group->scratch->pool;
    wfc_error why;
    if (wfc_race(pool, lap, &(racer){group, contender}, item, &why) != WFC_OK &&
        !wfc_interrupted()) {
        fprintf(stderr, "wfc-bench: no race for %s: %s\n", wfc_case_name(pool, item), why.message);
    }
}

/* Valgrind's runs for one case. Counts do not disturb each other, so two lanes run at once. */
typedef struct counting {
    const wfc_scratch *scratch;
    wfc_words all_seeds;
    wfc_words first_seeds;
    wfc_bench_case *item;
    wfc_bench_case brief; /* only its figures outlive the lane */
    wfc_status status;
    wfc_error *error;
} counting;

typedef struct lane_result {
    wfc_status status;
    wfc_error error;
} lane_result;

/* The cache model makes Callgrind four times slower, so it gets the first seeds only. */
static wfc_status count_first_seeds(counting *work, wfc_error *error) {
    wfc_pool pool = wfc_unfailing_pool();
    wfc_scratch scratch;
    wfc_status status = wfc_scratch_open(&scratch, &pool, error);
    if (status == WFC_OK) {
        status = wfc_run_callgrind(&scratch, work->first_seeds, true, &work->brief, error);
    }
    if (status == WFC_OK) {
        status = wfc_run_massif(&scratch, work->first_seeds, &work->brief, error);
    }
    wfc_scratch_close(&scratch);
    wfc_pool_release(&pool);
    return status;
}

static void run_lane(void *context, uint32_t worker, uint64_t lane, void *result) {
    (void)worker;
    counting *work = context;
    lane_result *own = result;
    own->status = lane == 0 ? wfc_run_callgrind(work->scratch, work->all_seeds, false, work->item,
                                                &own->error)
                            : count_first_seeds(work, &own->error);
}

static bool take_lane(void *context, uint64_t lane, void *result) {
    (void)lane;
    counting *work = context;
    const lane_result *own = result;
    if (work->status == WFC_OK && own->status != WFC_OK) {
        work->status = own->status;
        *work->error = own->error;
    }
    return work->status == WFC_OK;
}

static wfc_status count_own(const wfc_group *group, const wfc_contender *contender,
                            wfc_bench_case *item, wfc_error *error) {
    counting work = {group->scratch,
                     probe_for(group, contender, false, group->counted),
                     probe_for(group, contender, false, brief_seeds(group)),
                     item,
                     wfc_blank_case(),
                     WFC_OK,
                     error};
    WFC_TRY(wfc_run_jobs(&(wfc_jobs){LANES, LANES, sizeof(lane_result), run_lane, take_lane, &work},
                         error));
    WFC_TRY(work.status);
    item->figures[WFC_FIGURE_CACHE_MISSES] = work.brief.figures[WFC_FIGURE_CACHE_MISSES];
    item->figures[WFC_FIGURE_MASSIF_HEAP] = work.brief.figures[WFC_FIGURE_MASSIF_HEAP];
    item->figures[WFC_FIGURE_MASSIF_SEEDS] = brief_seeds(group);
    if (group->old_program != NULL || group->old_workload != NULL) {
        race(group, contender, run_own_lap, item);
    }
    return WFC_OK;
}

static wfc_words outsider_for(const wfc_group *group, const wfc_contender *contender,
                              uint64_t seed) {
    const wfc_outside_run run = wfc_outside_run_of(group, contender->command, seed);
    return wfc_outsider_words(&run);
}

/* Valgrind starts anew for each seed, so only a few are counted. One more count of the first shows
 * whether the counts repeat, and one of the slowest shows a costly seed among the rest. */
static wfc_status count_outsider(const wfc_group *group, const wfc_contender *contender,
                                 wfc_bench_case *item, wfc_error *error) {
    const wfc_scratch *scratch = group->scratch;
    const char *region = group->flags->region;
    const uint64_t first = group->flags->run.seed;
    wfc_words *commands = wfc_pool_array(scratch->pool, group->counted, sizeof *commands);
    for (uint32_t i = 0; i < group->counted; i++) {
        commands[i] = outsider_for(group, contender, first + i);
    }
    WFC_TRY(wfc_count_processes(scratch, commands, group->counted, region, item, error));
    WFC_TRY(
        wfc_count_process(scratch, commands[0], region, &item->figures[WFC_FIGURE_RECOUNT], error));
    const uint64_t slowest = wfc_slowest_seed(item);
    if (slowest - first >= group->counted) {
        WFC_TRY(wfc_count_process(scratch, outsider_for(group, contender, slowest), region,
                                  &item->figures[WFC_FIGURE_SLOWEST_COUNT], error));
    }
    if (group->old_command != NULL) {
        race(group, contender, run_outside_lap, item);
    }
    return WFC_OK;
}

static wfc_status time_processes(const wfc_group *group, const wfc_contender *contender,
                                 wfc_bench_case *item, wfc_error *error) {
    wfc_pool *pool = group->scratch->pool;
    const uint32_t seeds = brief_seeds(group);
    const wfc_words words =
        solver_for(group, contender, wfc_textf(pool, "--threads=%u", contender->threads),
                   group->flags->run.seed, seeds);
    wfc_process_times times;
    const wfc_status status =
        wfc_run_hyperfine(group->scratch, wfc_shell_join(pool, words), PROCESS_RUNS,
                          group->flags->run.timeout * seeds, &times, error);
    for (size_t i = 0; i < times.seconds.count && times.exit_status == 0; i++) {
        wfc_series_add(pool, &item->lists[WFC_LIST_PROCESS], times.seconds.values[i] / seeds);
    }
    return status;
}

wfc_status wfc_time_as_process(const wfc_group *group, const wfc_contender *contender,
                               wfc_trial *trial, wfc_error *error) {
    const char *output = wfc_textf(group->scratch->pool, "--output=%s",
                                   wfc_scratch_path(group->scratch, "solution.csv"));
    wfc_process_end end;
    WFC_TRY(wfc_spawn_within(group->scratch, solver_for(group, contender, output, trial->seed, 1),
                             "probe.out", group->flags->run.timeout, &end, error));
    if (!end.timed_out && trial->ending == WFC_ENDING_SOLVED && end.exit_status != 0) {
        return WFC_REFUSE(error, "wfc-solve ended with status %d on a seed that was solved here",
                          end.exit_status);
    }
    trial->ending = end.timed_out ? WFC_ENDING_TIMED_OUT : trial->ending;
    trial->metrics[WFC_METRIC_SECONDS] = trial->metrics[WFC_METRIC_LATENCY] = end.seconds;
    return WFC_OK;
}

wfc_status wfc_probe_group(const wfc_group *group, wfc_error *error) {
    for (size_t i = 0; i < group->contenders.count && !wfc_interrupted(); i++) {
        const wfc_contender *contender = &group->contenders.items[i];
        wfc_bench_case *item = &group->cases[i];
        if (item->note == NULL && wfc_case_endings(item, WFC_ENDING_TIMED_OUT) > 0 && group->gate) {
            item->note = "a seed timed out, so its counts would not repeat: raise --timeout";
        }
        if (item->note == NULL && group->gate) {
            WFC_TRY(
                (contender->command ? count_outsider : count_own)(group, contender, item, error));
        }
        if (item->note == NULL && group->flags->processes && contender->command == NULL &&
            group->instance->drill == NULL) {
            WFC_TRY(time_processes(group, contender, item, error));
        }
    }
    return WFC_OK;
}

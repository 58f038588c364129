#include "run/group.h"

#include "cli/jobs.h"
#include "cli/program.h"
#include "results/summary.h"
#include "run/look.h"
#include "support/origin.h"
#include "support/random.h"

#include <inttypes.h>

enum {
    SEEDS_A_THREAD = 4, /* in one turn, so that threads seldom wait for the last */
};

static const double WARM_UP_SECONDS = 0.005;

typedef struct attempt {
    wfc_status status;
    wfc_error error;
    wfc_trial trial;
    wfc_tile_id *tiles;
} attempt;

/* One contender's part in a group. */
typedef struct lane {
    const wfc_group *group;
    const wfc_contender *contender;
    wfc_bench_case *item;
    wfc_seed_looks look;
    double seconds;
    bool stopped;
    attempt *attempts; /* of the present turn */
} lane;

static uint64_t turn_length(const wfc_contender *contender) {
    return contender->threads > 1 ? contender->threads * SEEDS_A_THREAD : 1;
}

static void run_attempt(void *context, uint32_t worker, uint64_t job, void *result) {
    (void)worker;
    (void)result;
    const lane *own = context;
    const wfc_group *group = own->group;
    const double timeout = group->flags->run.timeout;
    attempt *it = &own->attempts[job];
    it->status = own->contender->command
                     ? wfc_run_outside_trial(group, own->contender->command, &it->trial, it->tiles,
                                             &it->error)
                     : wfc_run_trial(group->instance, &own->contender->options, timeout, &it->trial,
                                     it->tiles, &it->error);
}

static bool take_nothing(void *context, uint64_t job, void *result) {
    (void)context;
    (void)job;
    (void)result;
    return true;
}

/* Runs the attempts. On threads, the wall time is shared out by their latencies. */
static wfc_status run_attempts(lane *own, uint64_t count, wfc_error *error) {
    if (own->contender->threads == 1) {
        run_attempt(own, 0, 0, NULL);
        return WFC_OK;
    }
    const wfc_jobs jobs = {count, own->contender->threads, 1, run_attempt, take_nothing, own};
    const double start = wfc_seconds();
    const wfc_status status = wfc_run_jobs(&jobs, error);
    const double wall = wfc_seconds() - start;
    double latencies = 0;
    for (uint64_t i = 0; i < count; i++) {
        latencies += own->attempts[i].trial.metrics[WFC_METRIC_LATENCY];
    }
    for (uint64_t i = 0; i < count; i++) {
        own->attempts[i].trial.metrics[WFC_METRIC_SECONDS] *= wall / latencies;
    }
    return status;
}

static wfc_status record(lane *own, attempt *it) {
    const wfc_group *group = own->group;
    wfc_pool *pool = group->scratch->pool;
    wfc_trial *trial = &it->trial;
    if (group->whole_processes && own->contender->command == NULL &&
        trial->ending < WFC_ENDING_TIMED_OUT) {
        WFC_TRY(wfc_time_as_process(group, own->contender, trial, &it->error));
    }
    if (trial->ending >= WFC_ENDING_WRONG && own->item->note == NULL) {
        own->item->note = wfc_textf(pool, "seed %" PRIu64 ": %s", trial->seed, it->error.message);
        if (own->contender->command != NULL) {
            WFC_TRY(wfc_note_evidence(group, own->item, trial->seed, &it->error));
        }
    }
    /* A command with a mistake in it looks like a solver that gives up. */
    if (trial->ending == WFC_ENDING_GAVE_UP && own->contender->command != NULL &&
        own->item->trial_count == 0) {
        fprintf(stderr, "wfc-bench: %s gave up on its first seed: %s\n",
                wfc_case_name(pool, own->item), it->error.message);
    }
    if (trial->ending == WFC_ENDING_SOLVED && group->instance->drill == NULL) {
        if (own->look.outputs == 0 && group->thumbnails) {
            own->item->thumbnail =
                wfc_instance_thumbnail(group->instance, group->scratch, it->tiles);
        }
        const wfc_bench_instance *instance = group->instance;
        const wfc_raster output = wfc_task_output(instance->task, it->tiles, instance->values);
        WFC_TRY(wfc_seed_looks_add(&own->look, &instance->inputs.request, &output, trial->look,
                                   &it->error));
    }
    wfc_case_add_trial(pool, own->item, trial);
    own->seconds += trial->metrics[WFC_METRIC_SECONDS];
    own->stopped = group->flags->cap > 0 && own->seconds >= group->flags->cap;
    return WFC_OK;
}

static wfc_status take_turn(lane *own, uint64_t round, wfc_error *error) {
    const wfc_run_flags *run = &own->group->flags->run;
    const uint64_t length = turn_length(own->contender);
    if (own->stopped || round % length != 0) {
        return WFC_OK;
    }
    const uint64_t count = length < run->runs - round ? length : run->runs - round;
    for (uint64_t i = 0; i < count; i++) {
        own->attempts[i].trial = wfc_blank_trial(run->seed + round + i);
    }
    wfc_status status = run_attempts(own, count, error);
    for (uint64_t i = 0; i < count && status == WFC_OK && !wfc_interrupted(); i++) {
        attempt *it = &own->attempts[i];
        status = it->status;
        if (status == WFC_OK && it->trial.ending == WFC_ENDING_SOLVED) {
            status = wfc_instance_check(own->group->instance, it->tiles, &it->trial, &it->error);
        }
        status = status == WFC_OK ? record(own, it) : status;
        if (status != WFC_OK) {
            *error = it->error;
        }
    }
    return status;
}

/* The lanes share one set of attempts, as only one runs at a time. */
static attempt *make_attempts(const wfc_group *group) {
    wfc_pool *pool = &group->instance->pool;
    uint64_t most = 1;
    for (size_t i = 0; i < group->contenders.count; i++) {
        const uint64_t length = turn_length(&group->contenders.items[i]);
        most = length > most ? length : most;
    }
    most = most < group->flags->run.runs ? most : group->flags->run.runs;
    attempt *attempts = wfc_pool_zeroed(pool, most, sizeof *attempts);
    for (uint64_t i = 0; i < most; i++) {
        attempts[i].tiles = wfc_pool_zeroed(pool, group->instance->cells, sizeof(wfc_tile_id));
    }
    return attempts;
}

/* An untimed start brings in code and heap pages, which the first seed would otherwise pay for. A
 * variant that refuses the problem, or lacks the memory for it, is skipped in this group. */
static wfc_status prepare(lane *own, wfc_error *error) {
    const wfc_group *group = own->group;
    if (own->contender->command != NULL) {
        return wfc_stage_flat_rules(group->scratch, &group->instance->task->problem, error);
    }
    wfc_trial trial = wfc_blank_trial(group->flags->run.seed);
    const wfc_status status = wfc_run_trial(group->instance, &own->contender->options,
                                            WARM_UP_SECONDS, &trial, own->attempts[0].tiles, error);
    if (status == WFC_OK || group->contenders.count == 1) {
        return status;
    }
    wfc_pool *pool = group->scratch->pool;
    own->stopped = true;
    own->item->note = wfc_textf(pool, "skipped: %s", error->message);
    fprintf(stderr, "wfc-bench: %s: %s\n", wfc_case_name(pool, own->item), own->item->note);
    return WFC_OK;
}

/* An outside solver makes its false claim once more, to leave the evidence. */
static wfc_status refute_case(const wfc_group *group, wfc_bench_case *item, wfc_error *error) {
    for (wfc_trial *trial = item->trials; trial < item->trials + item->trial_count; trial++) {
        if (trial->ending != WFC_ENDING_UNSATISFIABLE) {
            continue;
        }
        trial->ending = WFC_ENDING_WRONG;
        if (item->note != NULL) {
            continue;
        }
        item->note = "called unsatisfiable, but a solution was found";
        if (item->command != NULL) {
            wfc_trial again = wfc_blank_trial(trial->seed);
            WFC_TRY(wfc_run_outside_trial(group, item->command, &again, group->tiles, error));
            WFC_TRY(wfc_note_evidence(group, item, trial->seed, error));
        }
    }
    return WFC_OK;
}

/* One verified solution refutes every claim that there is none. */
static wfc_status refute(const wfc_group *group, wfc_error *error) {
    size_t solved = 0;
    for (size_t i = 0; i < group->contenders.count; i++) {
        solved += wfc_case_endings(&group->cases[i], WFC_ENDING_SOLVED);
    }
    for (size_t i = 0; i < group->contenders.count && solved > 0; i++) {
        if (wfc_case_endings(&group->cases[i], WFC_ENDING_UNSATISFIABLE) > 0) {
            WFC_TRY(refute_case(group, &group->cases[i], error));
        }
    }
    return WFC_OK;
}

static void shuffle(lane *lanes, lane **order, uint32_t count, wfc_random *random) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = wfc_random_below(random, i + 1);
        order[i] = order[place];
        order[place] = &lanes[i];
    }
}

wfc_status wfc_measure_group(const wfc_group *group, wfc_error *error) {
    wfc_bench_instance *instance = group->instance;
    const size_t count = group->contenders.count;
    lane *lanes = wfc_pool_zeroed(&instance->pool, count, sizeof *lanes);
    attempt *attempts = make_attempts(group);
    wfc_status status = WFC_OK;
    for (size_t i = 0; i < count && status == WFC_OK; i++) {
        lanes[i] = (lane){group, &group->contenders.items[i], &group->cases[i],
                          .stopped = group->cases[i].note != NULL, .attempts = attempts};
        status =
            wfc_seed_looks_open(&lanes[i].look, &instance->pool, instance->checker, false, error);
        status = status != WFC_OK || lanes[i].stopped ? status : prepare(&lanes[i], error);
    }
    /* The order is shuffled in each round, so that a slow spell of the machine is shared, and no
     * lane always finds the caches as the same other lane left them. */
    lane **order = wfc_pool_zeroed(&instance->pool, count, sizeof *order);
    wfc_random random = wfc_random_seeded(group->flags->run.seed);
    for (uint64_t round = 0; round < group->flags->run.runs && !wfc_interrupted(); round++) {
        shuffle(lanes, order, (uint32_t)count, &random);
        for (size_t i = 0; i < count && status == WFC_OK; i++) {
            status = take_turn(order[i], round, error);
        }
    }
    for (size_t i = 0; i < count && status == WFC_OK; i++) {
        status = wfc_record_look(group, &lanes[i].look, i > 0 ? &lanes[0].look : NULL,
                                 &group->cases[i], error);
    }
    for (size_t i = 0; i < count; i++) {
        wfc_seed_looks_close(&lanes[i].look);
    }
    return status == WFC_OK ? refute(group, error) : status;
}

#include "cli/program.h"
#include "run/exercise.h"
#include "support/error.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>

typedef struct heap_meter {
    size_t used;
    size_t peak;
} heap_meter;

/* Lies before each metered block. */
typedef struct block_header {
    _Alignas(max_align_t) size_t size;
} block_header;

typedef struct solve_job {
    const wfc_problem *problem;
    wfc_options options;
    uint64_t seed;
    wfc_tile_id *tiles;
    wfc_counters counters;
    wfc_cause cause;
    wfc_exercise *exercise; /* if not NULL, this is measured and not the solving */
} solve_job;

static void *metered_resize(void *context, void *block, size_t size) {
    heap_meter *meter = context;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    const size_t old_size = header ? header->size : 0;
    if (size == 0) {
        meter->used -= old_size;
        free(header);
        return NULL;
    }
    header = size < PTRDIFF_MAX ? realloc(header, sizeof *header + size) : NULL;
    if (header == NULL) {
        return NULL;
    }
    header->size = size;
    meter->used += size - old_size;
    meter->peak = meter->used > meter->peak ? meter->used : meter->peak;
    return header + 1;
}

static bool before_deadline(void *context, double done) {
    (void)done;
    return !wfc_interrupted() && wfc_seconds() < *(const double *)context;
}

static wfc_status solve(solve_job *job, wfc_error *error) {
    wfc_solver *solver = NULL;
    wfc_status status = wfc_solver_create(job->problem, &job->options, &solver, error);
    if (status != WFC_OK) {
        return status;
    }
    status = wfc_solve(solver, job->seed);
    if (status == WFC_OK) {
        wfc_solver_tiles(solver, job->tiles);
    }
    job->counters = *wfc_solver_counters(solver);
    job->cause = wfc_solver_failure(solver)->cause;
    wfc_solver_destroy(solver);
    return status == WFC_NO_MEMORY ? wfc_out_of_memory(error) : status;
}

/* Valgrind finds this by name, so it must stay a function of its own. */
wfc_status wfc_measured_solve(solve_job *job, wfc_error *error) __attribute__((noinline, used));

wfc_status wfc_measured_solve(solve_job *job, wfc_error *error) {
    /* Volatile, since a tail call would take this name off the stacks that Massif records. */
    const volatile wfc_status status =
        job->exercise ? job->exercise->instance->drill->run(job->exercise, error)
                      : solve(job, error);
    return status;
}

uint64_t wfc_hash_tiles(const wfc_tile_id *tiles, uint32_t count) {
    uint64_t hash = count;
    for (uint32_t i = 0; i < count; i++) {
        hash = wfc_mix(hash + tiles[i] + 1);
    }
    return hash;
}

static void record_cost(wfc_trial *trial, double start, const heap_meter *meter,
                        const wfc_counters *counters) {
    trial->metrics[WFC_METRIC_LATENCY] = wfc_seconds() - start;
    trial->metrics[WFC_METRIC_SECONDS] = trial->metrics[WFC_METRIC_LATENCY];
    trial->metrics[WFC_METRIC_PEAK_HEAP] = (double)meter->peak;
    trial->metrics[WFC_METRIC_WORK] = (double)counters->work;
    trial->metrics[WFC_METRIC_DECISIONS] = (double)counters->decisions;
    trial->metrics[WFC_METRIC_REVISIONS] = (double)counters->revisions;
    trial->metrics[WFC_METRIC_CONTRADICTIONS] = (double)counters->contradictions;
    trial->metrics[WFC_METRIC_BACKTRACKS] = (double)counters->backtracks;
    trial->metrics[WFC_METRIC_REPAIRS] = (double)counters->repairs;
    trial->metrics[WFC_METRIC_RESTARTS] = (double)counters->restarts;
    trial->metrics[WFC_METRIC_MENDS] = (double)counters->mends;
}

/* Replaces the figures of a solved trial by those of the instance's drill. */
static wfc_status time_drill(const wfc_bench_instance *instance, const wfc_options *options,
                             const wfc_tile_id *tiles, wfc_trial *trial, wfc_error *error) {
    heap_meter meter = {0};
    const wfc_allocator allocator = {metered_resize, &meter};
    wfc_exercise exercise = {instance, tiles, options, .seed = trial->seed};
    wfc_status status = wfc_exercise_open(&exercise, error);
    if (status == WFC_OK && !exercise.wrong) {
        exercise.allocator = &allocator;
        wfc_pool_array(&exercise.pool, instance->ballast, 1);
        const double start = wfc_seconds();
        status = wfc_measured_solve(&(solve_job){.exercise = &exercise}, error);
        record_cost(trial, start, &meter, &(wfc_counters){.work = exercise.work});
        if (!instance->drill->metered) {
            trial->metrics[WFC_METRIC_PEAK_HEAP] = NAN;
        }
    }
    trial->ending = exercise.wrong ? WFC_ENDING_WRONG : trial->ending;
    wfc_exercise_close(&exercise);
    return status;
}

wfc_status wfc_run_trial(const wfc_bench_instance *instance, const wfc_options *options,
                         double timeout, wfc_trial *trial, wfc_tile_id *tiles, wfc_error *error) {
    heap_meter meter = {0};
    const wfc_allocator allocator = {metered_resize, &meter};
    solve_job job = {&instance->task->problem, *options, trial->seed, .tiles = tiles};
    const double start = wfc_seconds();
    double deadline = start + timeout;
    job.options.allocator = &allocator;
    job.options.progress = timeout > 0 ? before_deadline : NULL;
    job.options.progress_context = &deadline;
    const wfc_status status =
        instance->drill ? solve(&job, error) : wfc_measured_solve(&job, error);
    record_cost(trial, start, &meter, &job.counters);
    switch (status) {
    case WFC_OK:
        trial->ending = WFC_ENDING_SOLVED;
        trial->hash = wfc_hash_tiles(tiles, instance->cells);
        return instance->drill ? time_drill(instance, options, tiles, trial, error) : WFC_OK;
    case WFC_UNSATISFIABLE:
        trial->ending = WFC_ENDING_UNSATISFIABLE;
        return WFC_OK;
    case WFC_GAVE_UP:
        trial->ending =
            job.cause == WFC_CAUSE_CANCELLED ? WFC_ENDING_TIMED_OUT : WFC_ENDING_GAVE_UP;
        return WFC_OK;
    default:
        return status;
    }
}

/* Solving one problem for a range of seeds. Each thread keeps one solver for all of its seeds. */
#include "cli/jobs.h"
#include "cli/platform.h"
#include "cli/solve/solve.h"
#include "cli/team.h"

#include <stdatomic.h>

typedef struct worker {
    struct session *session;
    wfc_solver *solver; /* made for its first seed, or else the next */
    wfc_world *world;
    wfc_canvas canvas;
    uint64_t job;
    double deadline;
} worker;

typedef struct session {
    const wfc_batch *batch;
    worker *workers;
    wfc_threads threads; /* for each grid, if seeds take turns */
    wfc_report report;
    wfc_progress progress;
    atomic_flag printing; /* held while `progress` or stderr is in use */
    atomic_bool starved;  /* a seed ran out of memory, so the others need not finish */
} session;

/* The solver's progress callback. */
static bool carry_on(void *context, double done) {
    const worker *self = context;
    session *shared = self->session;
    const wfc_run_flags *run = &shared->batch->flags->run;
    if (self == shared->workers && !atomic_flag_test_and_set(&shared->printing)) {
        wfc_progress_show(&shared->progress,
                          ((double)self->job + done) / (double)shared->batch->run_count);
        atomic_flag_clear(&shared->printing);
    }
    return !wfc_interrupted() && !atomic_load(&shared->starved) &&
           (run->timeout == 0 || wfc_seconds() < self->deadline);
}

/* For --limit and --frames. */
static wfc_status solve_in_steps(worker *self, wfc_run run, wfc_error *error) {
    const wfc_batch *batch = self->session->batch;
    const wfc_solve_flags *flags = batch->flags;
    const char *pattern = flags->frames;
    const wfc_text_list frames = {.items = &pattern, .count = pattern != NULL};
    wfc_status status = WFC_RUNNING;
    for (uint64_t step = 0;; step++) {
        const bool last = status != WFC_RUNNING || step == flags->limit;
        if ((status == WFC_RUNNING || status == WFC_OK) &&
            (last || step % flags->frame_steps == 0)) {
            WFC_TRY(wfc_write_outputs(batch, self->solver, &self->canvas, frames, &run, error));
            run.frame++;
        }
        if (last) {
            return status;
        }
        status =
            frames.count == 0 || carry_on(self, 0) ? wfc_solver_step(self->solver) : WFC_GAVE_UP;
    }
}

static wfc_status solve_seed(worker *self, const wfc_run *run, wfc_outcome *outcome) {
    const wfc_batch *batch = self->session->batch;
    const wfc_solve_flags *flags = batch->flags;
    if (flags->edit == NULL && flags->frames == NULL && flags->limit == WFC_NO_LIMIT) {
        return wfc_solve(self->solver, run->seed);
    }
    wfc_solver_reset(self->solver, run->seed);
    return flags->edit ? wfc_edit_apply(batch, self->solver, outcome)
                       : solve_in_steps(self, *run, &outcome->reason);
}

static void give_reason(const worker *self, wfc_outcome *outcome) {
    const wfc_batch *batch = self->session->batch;
    wfc_failure failure = *wfc_solver_failure(self->solver);
    if (outcome->status == WFC_RUNNING) {
        wfc_error_set(&outcome->reason, "cells are undecided after %llu steps",
                      (unsigned long long)batch->flags->limit);
    } else if (outcome->status == WFC_NO_MEMORY) {
        (void)wfc_out_of_memory(&outcome->reason);
    } else if (wfc_interrupted()) {
        wfc_error_set(&outcome->reason, "interrupted");
    } else if (failure.cause == WFC_CAUSE_NONE) {
        wfc_error_set(&outcome->reason, "the time is up");
    } else {
        wfc_explain_failure(batch->task, &batch->inputs->request, &failure, &outcome->reason);
    }
}

/* A picture shows any stage, but a solution is replaced only by a solution. */
static wfc_status write_unfinished(worker *self, const wfc_run *run, wfc_error *error) {
    const wfc_batch *batch = self->session->batch;
    const wfc_text_list outputs = batch->flags->outputs;
    for (size_t i = 0; i < outputs.count; i++) {
        if (batch->limit_is_success || wfc_path_has_extension(outputs.items[i], ".png") ||
            !wfc_output_exists(outputs.items[i], run)) {
            const wfc_text_list one = {.items = outputs.items + i, .count = 1};
            WFC_TRY(wfc_write_outputs(batch, self->solver, &self->canvas, one, run, error));
        } else {
            wfc_say(error, "; %s is left as it was", outputs.items[i]);
        }
    }
    return WFC_RUNNING;
}

static void share_starvation(session *shared, wfc_outcome *outcome) {
    if (outcome->status == WFC_NO_MEMORY) {
        atomic_store(&shared->starved, true);
    } else if (outcome->status == WFC_GAVE_UP && atomic_load(&shared->starved)) {
        outcome->status = wfc_out_of_memory(&outcome->reason);
    }
}

static wfc_options options_of(worker *self) {
    wfc_options options = self->session->batch->flags->options;
    options.progress = carry_on;
    options.progress_context = self;
    options.threads = self->session->threads;
    return options;
}

static void run_window(worker *self, const wfc_run *run, wfc_outcome *outcome) {
    const wfc_batch *batch = self->session->batch;
    wfc_status status = WFC_OK;
    if (self->world == NULL) {
        const wfc_options options = options_of(self);
        status = wfc_world_create(batch->task->model, &batch->inputs->request, &options,
                                  &self->world, &outcome->reason);
    }
    if (status == WFC_OK) {
        status = wfc_solve_window(batch, self->world, run, &self->canvas, outcome);
    }
    if (status == WFC_GAVE_UP) {
        wfc_error_set(&outcome->reason, wfc_interrupted() ? "interrupted" : "the time is up");
    }
    outcome->status = wfc_located(status, (wfc_origin){.file = "--world"}, &outcome->reason);
    share_starvation(self->session, outcome);
    if (outcome->status == WFC_OK) {
        outcome->status = wfc_write_outputs(batch, NULL, &self->canvas, batch->flags->outputs, run,
                                            &outcome->reason);
    }
}

static void run_grid(worker *self, const wfc_run *run, wfc_outcome *outcome) {
    session *shared = self->session;
    const wfc_batch *batch = shared->batch;
    const wfc_solve_flags *flags = batch->flags;
    if (self->solver == NULL) {
        const wfc_options options = options_of(self);
        outcome->status =
            wfc_solver_create(&batch->task->problem, &options, &self->solver, &outcome->reason);
        if (outcome->status != WFC_OK) {
            share_starvation(shared, outcome);
            return;
        }
    }
    outcome->status = solve_seed(self, run, outcome);
    /* The solver ends with any solution that it holds, but Ctrl-C must not replace a file. */
    outcome->status =
        outcome->status == WFC_OK && wfc_interrupted() ? WFC_GAVE_UP : outcome->status;
    share_starvation(shared, outcome);
    outcome->counters = *wfc_solver_counters(self->solver);
    outcome->phases = wfc_solver_phases(self->solver);
    if (outcome->status != WFC_OK && outcome->reason.message[0] == '\0') {
        give_reason(self, outcome);
    }
    if (outcome->status == WFC_RUNNING) {
        outcome->status = write_unfinished(self, run, &outcome->reason);
    } else if (outcome->status == WFC_OK) {
        outcome->status = wfc_write_outputs(batch, self->solver, &self->canvas, flags->outputs, run,
                                            &outcome->reason);
    }
    if (outcome->status == WFC_OK) {
        outcome->status =
            wfc_write_track_outputs(batch, self->solver, &self->canvas, run, &outcome->reason);
    }
}

static void run_seed(void *context, uint32_t worker_number, uint64_t job, void *result) {
    session *shared = context;
    const double timeout = shared->batch->flags->run.timeout;
    const wfc_run run = wfc_run_of(shared->batch, job);
    worker *self = &shared->workers[worker_number];
    self->job = job;
    self->deadline = timeout > 0 ? wfc_seconds() + timeout : 0;
    (run.is_window ? run_window : run_grid)(self, &run, result);
    if (shared->progress.terminal) {
        (void)carry_on(self, 1);
    }
}

static bool take_seed(void *context, uint64_t job, void *result) {
    session *shared = context;
    const wfc_outcome *outcome = result;
    const bool prints = outcome->status != WFC_OK;
    while (prints && atomic_flag_test_and_set(&shared->printing)) {
    }
    if (prints) {
        wfc_progress_clear(&shared->progress);
    }
    const wfc_run run = wfc_run_of(shared->batch, job);
    wfc_report_seed(&shared->report, shared->batch, &run, outcome);
    if (prints) {
        atomic_flag_clear(&shared->printing);
    }
    return wfc_exit_for(outcome->status) != WFC_EXIT_BAD_INPUT;
}

static wfc_status solve_seeds(const wfc_batch *batch, json_t **json, wfc_error *error) {
    const wfc_solve_flags *flags = batch->flags;
    const uint32_t asked = flags->run.threads;
    /* Each seed in hand has a grid of its own, so only on request are there several. */
    const uint32_t threads = batch->run_count > 1 && asked > 1 ? asked : 1;
    const uint32_t team_size = asked > 0 ? asked : wfc_usable_cores();
    session shared = {.batch = batch,
                      .workers = wfc_pool_array(&batch->inputs->pool, threads, sizeof(worker)),
                      .progress = wfc_progress_start(batch->name),
                      .printing = ATOMIC_FLAG_INIT};
    if (shared.workers == NULL) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t i = 0; i < threads; i++) {
        shared.workers[i] = (worker){.session = &shared, .canvas.pool = wfc_pool_make(NULL)};
    }
    wfc_team team;
    shared.threads = wfc_team_begin(&team, threads > 1 ? 1 : team_size);
    wfc_report *report = &shared.report;
    report->seeds = flags->json ? json_array() : NULL;
    const wfc_jobs jobs = {batch->run_count, threads,   sizeof(wfc_outcome),
                           run_seed,         take_seed, &shared};
    const double start = wfc_seconds();
    const wfc_status ran = wfc_run_jobs(&jobs, &report->error);
    report->seconds = wfc_seconds() - start;
    report->worst = wfc_worse_status(report->worst, wfc_interrupted() ? WFC_GAVE_UP : ran);
    wfc_team_end(&team);
    wfc_progress_clear(&shared.progress);
    for (uint32_t i = 0; i < threads; i++) {
        if (shared.workers[i].solver != NULL) {
            wfc_solver_destroy(shared.workers[i].solver);
        }
        wfc_world_destroy(shared.workers[i].world);
        wfc_pool_release(&shared.workers[i].canvas.pool);
    }
    if (wfc_exit_for(report->worst) == WFC_EXIT_BAD_INPUT) {
        *error = report->error;
    } else if (flags->json) {
        *json = wfc_report_json(report, batch);
    } else {
        wfc_report_print(report, batch);
    }
    json_decref(report->seeds);
    return report->worst;
}

wfc_status wfc_solve_batch(wfc_batch *batch, json_t **json, wfc_error *error) {
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_status status = wfc_model_create(&batch->inputs->document->ruleset, NULL, &model, error);
    if (status == WFC_OK) {
        status = wfc_task_create(model, &batch->inputs->request, NULL, &task, error);
        batch->task = task;
    }
    if (status == WFC_OK) {
        status = wfc_plan_windows(batch, error);
    }
    if (status == WFC_OK) {
        status = wfc_check_outputs(batch, error);
    }
    if (status == WFC_OK && batch->edited != NULL) {
        status = wfc_edit_prepare(batch, error);
        wfc_store_destroy(batch->edit_store);
        batch->edit_store = NULL;
    }
    if (status == WFC_OK) {
        status = (batch->flags->bake ? wfc_write_baked : solve_seeds)(batch, json, error);
    }
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    return status;
}

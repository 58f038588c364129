/* The drills of --stage: what comes before the solving, and what comes after. */
#include "lint/lint.h"
#include "run/exercise.h"
#include "support/random.h"

enum {
    EDITS = 32,
    EDIT_RADIUS = 8,
};

static wfc_status load(wfc_exercise *exercise, wfc_error *error) {
    wfc_inputs inputs = {0};
    const wfc_status status = wfc_load_workload(&inputs, &exercise->instance->workload, error);
    wfc_inputs_release(&inputs);
    exercise->work = exercise->instance->model->entry_count;
    return status;
}

static wfc_status compile(wfc_exercise *exercise, wfc_error *error) {
    const wfc_bench_instance *instance = exercise->instance;
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    WFC_TRY(wfc_model_create(instance->model->ruleset, exercise->allocator, &model, error));
    const wfc_status status =
        wfc_task_create(model, &instance->inputs.request, exercise->allocator, &task, error);
    exercise->work = model->entry_count;
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    return status;
}

/* All that comes before the first choice: the tables, and the first propagation. */
static wfc_status start(wfc_exercise *exercise, wfc_error *error) {
    wfc_options options = *exercise->options;
    options.allocator = exercise->allocator;
    wfc_solver *solver = NULL;
    WFC_TRY(wfc_solver_create(&exercise->instance->task->problem, &options, &solver, error));
    wfc_solver_reset(solver, exercise->seed);
    wfc_solver_destroy(solver);
    exercise->work = exercise->instance->cells;
    return WFC_OK;
}

static wfc_status check(wfc_exercise *exercise, wfc_error *error) {
    const wfc_bench_instance *instance = exercise->instance;
    wfc_checker *checker = NULL;
    WFC_TRY(wfc_checker_create(instance->model->ruleset, exercise->allocator, &checker, error));
    const wfc_status status =
        wfc_instance_check_output(instance, checker, &exercise->output, &exercise->wrong, error);
    exercise->work = instance->cells;
    wfc_checker_destroy(checker);
    return status;
}

static wfc_status lint(wfc_exercise *exercise, wfc_error *error) {
    wfc_pool pool = wfc_pool_make(NULL);
    wfc_lint job = {.checker = exercise->checker,
                    .model = exercise->instance->model,
                    .request = &exercise->instance->inputs.request,
                    .pool = &pool,
                    .budget = WFC_ORACLE_DEFAULT_BUDGET};
    const wfc_status status = wfc_lint_run(&job, error);
    exercise->work = exercise->instance->cells;
    wfc_pool_release(&pool);
    return status;
}

/* Each edit copies the tile of one random cell to another. One that fails is measured too. */
static wfc_status edit(wfc_exercise *exercise, wfc_error *error) {
    const uint32_t cells = exercise->instance->cells;
    wfc_random random = wfc_random_seeded(exercise->seed);
    for (; exercise->work < EDITS; exercise->work++) {
        const uint32_t cell = wfc_random_below(&random, cells);
        const wfc_tile_id tile = exercise->tiles[wfc_random_below(&random, cells)];
        if (wfc_solver_edit(exercise->solver, cell, tile, EDIT_RADIUS, NULL) == WFC_NO_MEMORY) {
            return wfc_out_of_memory(error);
        }
    }
    return WFC_OK;
}

static wfc_status prepare_edits(wfc_exercise *exercise, wfc_error *error) {
    const wfc_bench_instance *instance = exercise->instance;
    wfc_tile_id *tiles = wfc_pool_array(&exercise->pool, instance->cells, sizeof *tiles);
    uint32_t *values = wfc_pool_array(
        &exercise->pool, wfc_grid_cell_count(&instance->inputs.request.grid), sizeof *values);
    WFC_TRY(
        wfc_solver_create(&instance->task->problem, exercise->options, &exercise->solver, error));
    WFC_TRY(wfc_solver_load(exercise->solver, exercise->tiles, error));
    WFC_TRY(edit(exercise, error));
    wfc_solver_tiles(exercise->solver, tiles);
    WFC_TRY(wfc_solver_load(exercise->solver, exercise->tiles, error));
    const wfc_raster edited = wfc_task_output(instance->task, tiles, values);
    return wfc_instance_check_output(instance, exercise->checker, &edited, &exercise->wrong, error);
}

static wfc_status prepare_file(wfc_exercise *exercise, wfc_error *error) {
    WFC_TRY(wfc_scratch_open(&exercise->scratch, &exercise->pool, error));
    exercise->path = wfc_scratch_path(&exercise->scratch, exercise->instance->drill->file);
    return WFC_OK;
}

static wfc_status write_file(wfc_exercise *exercise, wfc_error *error) {
    const wfc_bench_instance *instance = exercise->instance;
    const wfc_scene scene = {.document = instance->inputs.document,
                             .output = exercise->output,
                             .graph =
                                 instance->workload.flags.graph ? &instance->inputs.graph : NULL,
                             .task = instance->task};
    exercise->work = instance->cells;
    return wfc_write_output(exercise->path, &scene, error);
}

#define WRITING(format)                                                                            \
    { format, prepare_file, write_file, .file = "output." format }

const wfc_drill wfc_stage_drills[] = {
    {"load", .run = load},
    {"compile", .run = compile, .metered = true},
    {"start", .run = start, .metered = true},
    {"check", .run = check, .metered = true},
    {"lint", .run = lint},
    {"edit", prepare_edits, .run = edit},
    WRITING("csv"),
    WRITING("txt"),
    WRITING("png"),
    WRITING("tmx"),
    WRITING("vox"),
    {0},
};

#include "sampling/sampling.h"

#include "cli/program.h"
#include "support/origin.h"
#include "support/pool.h"

enum {
    SMALL_SIDE = 24,
    SMALL_CUBE_SIDE = 8,
    SMALL_MAPS = 128,
    SMALL_MAPS_WORK = 200000000, /* about a second, after which no more seeds start */
};

static bool until_interrupted(void *context, double done) {
    (void)context;
    (void)done;
    return !wfc_interrupted();
}

static wfc_status solve_seeds(const wfc_sampling *sampling, const wfc_task *task,
                              wfc_solver *solver, wfc_pool *pool, wfc_error *error) {
    wfc_tile_id *tiles =
        wfc_pool_array(pool, wfc_grid_cell_count(&task->problem.grid), sizeof *tiles);
    uint32_t *values =
        wfc_pool_array(pool, wfc_grid_cell_count(&sampling->request->grid), sizeof *values);
    wfc_status status = pool->failed ? wfc_out_of_memory(error) : WFC_RUNNING;
    for (uint64_t seed = 0; seed < sampling->seeds && status == WFC_RUNNING; seed++) {
        const wfc_status ending = wfc_solve(solver, seed);
        if (ending == WFC_NO_MEMORY) {
            return wfc_out_of_memory(error);
        }
        if (wfc_interrupted()) {
            break;
        }
        wfc_solver_tiles(solver, tiles);
        const wfc_raster output = wfc_task_output(task, tiles, values);
        status =
            sampling->visit(sampling->context, solver, ending == WFC_OK ? &output : NULL, error);
    }
    return status == WFC_RUNNING ? WFC_OK : status;
}

wfc_status wfc_sample_outputs(const wfc_sampling *sampling, wfc_error *error) {
    wfc_task *task = NULL;
    WFC_TRY(wfc_task_create(sampling->model, sampling->request, NULL, &task, error));
    wfc_options options = wfc_default_options();
    options.progress = until_interrupted;
    wfc_solver *solver = NULL;
    wfc_pool pool = wfc_pool_make(NULL);
    wfc_status status = wfc_solver_create(&task->problem, &options, &solver, error);
    if (status == WFC_OK) {
        status = solve_seeds(sampling, task, solver, &pool, error);
    }
    wfc_pool_release(&pool);
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    return status;
}

typedef struct small_maps {
    wfc_look *look;
    wfc_request request;
    uint64_t work;
} small_maps;

static wfc_status add_small_map(void *context, const wfc_solver *solver, const wfc_raster *output,
                                wfc_error *error) {
    small_maps *maps = context;
    if (output != NULL) {
        WFC_TRY(wfc_look_add(maps->look, &maps->request, output, error));
    }
    maps->work += wfc_solver_counters(solver)->work;
    return maps->work < SMALL_MAPS_WORK ? WFC_RUNNING : WFC_OK;
}

wfc_status wfc_look_add_small_maps(wfc_look *look, const wfc_model *model, wfc_error *error) {
    const wfc_grid_kind kind = model->ruleset->grid;
    if (kind == WFC_GRID_GRAPH) {
        return WFC_OK;
    }
    small_maps maps = {.look = look, .request.grid = {kind, .size = {SMALL_SIDE, SMALL_SIDE, 1}}};
    for (uint32_t axis = 0; kind == WFC_GRID_CUBE && axis < WFC_AXES; axis++) {
        maps.request.grid.size[axis] = SMALL_CUBE_SIDE + model->window[axis] - 1;
    }
    return wfc_sample_outputs(
        &(wfc_sampling){model, &maps.request, SMALL_MAPS, add_small_map, &maps}, error);
}

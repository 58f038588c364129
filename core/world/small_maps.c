/* The mix that a world should have: that of small maps, with its floor and sky if it has them, and
 * free edges where it is endless. All of its solvers share the count. */
#include "world/state.h"

#include "support/bits.h"

static wfc_status count_tiles(wfc_world *world, const wfc_problem *problem, wfc_error *error) {
    const uint32_t tile_count = problem->rules->tile_count;
    const uint32_t cells = wfc_grid_cell_count(&problem->grid);
    const uint32_t wanted =
        wfc_min(wfc_max(tile_count * WFC_WORLD_CELLS_PER_TILE, WFC_WORLD_FEWEST_SMALL_CELLS),
                WFC_WORLD_MOST_SMALL_CELLS);
    wfc_options options = world->options;
    options.budget = (uint64_t)cells * wfc_words_for(tile_count) * WFC_PILOT_WORK;
    wfc_solver *solver = NULL;
    wfc_status status = wfc_solver_create(problem, &options, &solver, error);
    for (uint32_t map = 0;
         map * cells < wanted && (status == WFC_OK || status == WFC_GAVE_UP) && !world->cancelled;
         map++) {
        status = wfc_solve(solver, map);
        for (uint32_t cell = 0; status == WFC_OK && cell < cells; cell++) {
            world->counts[wfc_solver_tile(solver, cell)]++;
        }
    }
    wfc_solver_destroy(solver);
    if (world->cancelled) {
        return WFC_GAVE_UP;
    }
    return status == WFC_GAVE_UP || status == WFC_UNSATISFIABLE ? WFC_OK : status;
}

wfc_status wfc_world_count_small_maps(wfc_world *world, const wfc_model *model,
                                      const wfc_request *request, wfc_error *error) {
    world->counts = wfc_pool_zeroed(&world->pool, model->entry_count, sizeof *world->counts);
    if (world->counts == NULL || world->options.match_weights) {
        return world->counts != NULL ? WFC_OK : WFC_NO_MEMORY;
    }
    const uint32_t side = world->kind == WFC_GRID_CUBE ? WFC_PILOT_SIDE / 2 : WFC_PILOT_SIDE;
    wfc_task *task = NULL;
    WFC_TRY(wfc_world_task(world, model, request, side, false, &task, error));
    const wfc_status status = count_tiles(world, &task->problem, error);
    wfc_task_destroy(task);
    return status;
}

/* The background: a solution that wraps along the endless axes, and so tiles the whole world.
 *
 * A large one is tried first, since it has the mix of any other map. A small one tends to be a
 * flood of one tile, which the rims of every block would then show. */
#include "world/state.h"

#include "solver/part.h"
#include "support/array.h"
#include "support/bits.h"

#include <string.h>

/* WFC_UNSATISFIABLE or WFC_GAVE_UP if there is none of this period. */
static wfc_status solve_torus(wfc_world *world, const wfc_problem *problem, wfc_error *error) {
    const uint32_t cells = wfc_grid_cell_count(&problem->grid);
    wfc_options options = world->options;
    if (options.budget == 0) {
        options.budget = WFC_TORUS_WORK + (uint64_t)cells * WFC_TORUS_WORK_PER_CELL *
                                              wfc_words_for(problem->rules->tile_count);
    }
    wfc_solver_destroy(world->torus);
    WFC_TRY(wfc_solver_create(problem, &options, &world->torus, error));
    WFC_TRY(wfc_solver_run_part(world->torus, world->counts, 0));
    memcpy(world->period, problem->grid.size, sizeof world->period);
    world->background = wfc_pool_array(&world->pool, cells, sizeof(wfc_tile_id));
    world->first_background = wfc_pool_array(&world->pool, cells, sizeof(wfc_tile_id));
    if (world->pool.failed) {
        return WFC_NO_MEMORY;
    }
    wfc_solver_tiles(world->torus, world->first_background);
    return WFC_OK;
}

wfc_status wfc_world_find_background(wfc_world *world, const wfc_model *model,
                                     const wfc_request *request, wfc_error *error) {
    /* The first has many divisors, and none of the long ones divides a block's pitch. */
    static const uint32_t sides[] = {60, 36, 28, 24, 20, 18, 16, 15, 14, 13, 12,
                                     11, 10, 9,  8,  7,  6,  5,  4,  3,  2,  1};
    uint32_t longest = 0;
    bool cut_short = false;
    for (size_t i = 0; i < WFC_COUNT_OF(sides); i++) {
        const uint32_t side = world->kind == WFC_GRID_HEX ? sides[i] << sides[i] % 2 : sides[i];
        if (side > WFC_SURE_PERIOD && wfc_world_cells(world, request, side) > WFC_TORUS_CELLS) {
            continue;
        }
        longest = side > longest ? side : longest;
        wfc_task *task = NULL;
        wfc_status status = wfc_world_task(world, model, request, side, true, &task, error);
        status = status == WFC_OK ? solve_torus(world, &task->problem, error) : status;
        wfc_task_destroy(task);
        cut_short |= status == WFC_GAVE_UP;
        if (world->cancelled || (status != WFC_UNSATISFIABLE && status != WFC_GAVE_UP)) {
            return world->cancelled ? WFC_GAVE_UP : status;
        }
    }
    return WFC_REFUSE(error,
                      "an endless world needs a periodic background, but no solution of these "
                      "rules was found that repeats within %u cells%s%s",
                      longest, cut_short ? "; a larger budget may find one" : "",
                      world->endless[2] ? "; if they have a floor, put a demand on that side" : "");
}

/* Some rules carry a choice across any grid, such as the way that all lines run. No block can
 * change it, so it must follow the seed from the start. */
wfc_status wfc_world_draw_background(wfc_world *world, uint64_t seed) {
    wfc_status status = WFC_GAVE_UP;
    if (seed != 0) {
        wfc_solver_reset(world->torus, seed);
        status = wfc_solver_run_part(world->torus, world->counts, seed);
        wfc_note_effort(&world->effort, world->torus);
    }
    if (status == WFC_NO_MEMORY || world->cancelled) {
        return world->cancelled ? WFC_GAVE_UP : status;
    }
    if (status == WFC_OK) {
        wfc_solver_tiles(world->torus, world->background);
    } else {
        memcpy(world->background, world->first_background,
               wfc_box_volume(world->period) * sizeof *world->background);
    }
    return WFC_OK;
}

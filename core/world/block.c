/* Drawing one block again, with its rim held. One solver serves every block. */
#include "world/state.h"

#include "solver/part.h"
#include "support/bits.h"
#include "support/random.h"

/* A tile of several cells may reach out of a block, where the layer below holds the rest of it. */
static void open_inner_faces(wfc_world *world, const wfc_rules *rules) {
    uint8_t open = 0;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        open |= world->endless[axis] || world->kind == WFC_GRID_HEX ? 3U << 2 * axis : 0;
    }
    world->rules = *rules;
    world->rules.tiles =
        wfc_pool_copy(&world->pool, rules->tiles, rules->tile_count, sizeof *rules->tiles);
    for (uint32_t tile = 0; world->rules.tiles != NULL && tile < rules->tile_count; tile++) {
        world->rules.tiles[tile].inner_faces &= (uint8_t)~open;
    }
}

/* Whether a cell lies in the margin along one of the two rims of an axis. The margin has a depth of
 * its own for every few cells along the rim. */
static bool is_in_margin(const wfc_world *world, uint64_t seed, const uint32_t at[WFC_AXES],
                         uint32_t axis, uint32_t deepest) {
    const uint32_t pitch = world->pitch[axis];
    const uint32_t depth = wfc_min(at[axis], pitch - at[axis]);
    if (depth == 0 || depth > deepest) {
        return depth == 0;
    }
    uint32_t tooth[WFC_AXES] = {at[0] / WFC_WORLD_TOOTH, at[1] / WFC_WORLD_TOOTH,
                                at[2] / WFC_WORLD_TOOTH};
    tooth[axis] = at[axis] == depth ? 0 : pitch;
    wfc_random random = {seed + wfc_box_index(world->block_size, tooth) * WFC_AXES + axis};
    return depth <= wfc_random_below(&random, deepest + 1);
}

/* Tiles that are drawn against held ones have a slightly different mix. A ragged margin keeps that
 * from adding up along straight lines. */
static void choose_held(wfc_world *world, uint64_t seed, bool ragged) {
    uint32_t at[WFC_AXES] = {0};
    world->held_count = 0;
    do {
        bool held = false;
        for (uint32_t axis = 0; axis < WFC_AXES && !held; axis++) {
            held = world->endless[axis] &&
                   is_in_margin(world, seed, at, axis,
                                ragged ? world->pitch[axis] / WFC_WORLD_MARGIN_SHARE : 0);
        }
        world->held[world->held_count] = wfc_box_index(world->block_size, at);
        world->held_count += held;
    } while (wfc_box_next(world->block_size, at));
}

static wfc_status build_solver(wfc_world *world, wfc_problem problem, wfc_error *error) {
    const uint32_t cells = wfc_grid_cell_count(&problem.grid);
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        world->block_size[axis] = problem.grid.size[axis];
        world->pitch[axis] = problem.grid.size[axis] - world->endless[axis];
    }
    open_inner_faces(world, problem.rules);
    world->held = wfc_pool_array(&world->pool, cells, sizeof *world->held);
    if (world->pool.failed) {
        return WFC_NO_MEMORY;
    }
    problem.rules = &world->rules;
    wfc_options options = world->options;
    options.budget =
        (uint64_t)cells * wfc_words_for(world->rules.tile_count) * WFC_WORLD_BLOCK_WORK;
    return wfc_solver_create(&problem, &options, &world->solver, error);
}

wfc_status wfc_world_prepare_blocks(wfc_world *world, const wfc_model *model,
                                    const wfc_request *request, wfc_error *error) {
    const uint32_t pitch = wfc_world_cells(world, request, WFC_WORLD_PITCH) <= WFC_PATCH_CELLS
                               ? WFC_WORLD_PITCH
                               : WFC_WORLD_PITCH / 2;
    wfc_task *task = NULL;
    WFC_TRY(wfc_world_task(world, model, request, pitch + 1, false, &task, error));
    const wfc_status status = build_solver(world, task->problem, error);
    wfc_task_destroy(task);
    return status;
}

/* Goes on from the solver as it stands. WFC_GAVE_UP if it finds no way with the held cells. */
static wfc_status solve_within(wfc_world *world, uint64_t seed, const wfc_tile_id *tiles) {
    wfc_status status = WFC_OK;
    for (uint32_t i = 0; status == WFC_OK && i < world->held_count; i++) {
        status = wfc_solver_place(world->solver, world->held[i], tiles[world->held[i]]);
    }
    status = status == WFC_OK ? wfc_solver_run_part(world->solver, world->counts, seed) : status;
    wfc_world_note_effort(world, world->solver);
    for (uint32_t i = 0; status == WFC_OK && i < world->held_count; i++) {
        if (wfc_solver_tile(world->solver, world->held[i]) != tiles[world->held[i]]) {
            status = WFC_GAVE_UP;
        }
    }
    return status;
}

/* A block that cannot be drawn afresh keeps the tiles below it, with their mix restored. */
wfc_status wfc_world_redraw(wfc_world *world, uint64_t seed, bool on_top, wfc_tile_id *tiles) {
    choose_held(world, seed, on_top);
    world->effort.blocks++;
    wfc_solver_reset(world->solver, seed);
    wfc_status status = solve_within(world, seed, tiles);
    if (status != WFC_OK && status != WFC_NO_MEMORY && !world->cancelled) {
        world->effort.kept++;
        status = wfc_solver_load(world->solver, tiles, NULL);
        status = status == WFC_OK ? solve_within(world, seed, tiles) : status;
    }
    if (status == WFC_NO_MEMORY || world->cancelled) {
        return world->cancelled ? WFC_GAVE_UP : status;
    }
    if (status == WFC_OK) {
        wfc_solver_tiles(world->solver, tiles);
    }
    return WFC_OK;
}

/* Drawing blocks again, each with its rim held. A thread has one solver for all of its blocks. */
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
static void choose_held(const wfc_world *world, wfc_block_worker *worker, uint64_t seed,
                        bool ragged) {
    uint32_t at[WFC_AXES] = {0};
    worker->held_count = 0;
    do {
        bool held = false;
        for (uint32_t axis = 0; axis < WFC_AXES && !held; axis++) {
            held = world->endless[axis] &&
                   is_in_margin(world, seed, at, axis,
                                ragged ? world->pitch[axis] / WFC_WORLD_MARGIN_SHARE : 0);
        }
        worker->held[worker->held_count] = wfc_box_index(world->block_size, at);
        worker->held_count += held;
    } while (wfc_box_next(world->block_size, at));
}

/* It has no `progress`, which no other thread may call; its budget keeps a block short. */
static wfc_status make_solver(const wfc_world *world, wfc_block_worker *worker, wfc_error *error) {
    wfc_problem problem = world->block_task->problem;
    problem.rules = &world->rules;
    wfc_options options = world->options;
    options.progress = NULL;
    options.threads = (wfc_threads){0};
    options.budget = (uint64_t)wfc_box_volume(world->block_size) *
                     wfc_words_for(world->rules.tile_count) * WFC_WORLD_BLOCK_WORK;
    return wfc_solver_create(&problem, &options, &worker->solver, error);
}

wfc_status wfc_world_prepare_blocks(wfc_world *world, const wfc_model *model,
                                    const wfc_request *request, wfc_error *error) {
    const uint32_t pitch = wfc_world_cells(world, request, WFC_WORLD_PITCH) <= WFC_WORLD_BLOCK_CELLS
                               ? WFC_WORLD_PITCH
                               : WFC_WORLD_PITCH / 2;
    WFC_TRY(wfc_world_task(world, model, request, pitch + 1, false, &world->block_task, error));
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        world->block_size[axis] = world->block_task->problem.grid.size[axis];
        world->pitch[axis] = world->block_size[axis] - world->endless[axis];
    }
    open_inner_faces(world, model->rules);
    const wfc_threads *threads = &world->options.threads;
    const uint32_t count = threads->run != NULL ? wfc_max(threads->count, 1) : 1;
    const size_t cells = wfc_box_volume(world->block_size);
    world->batch_room = count > 1 ? count * WFC_WORLD_BATCH : 1;
    world->batch = wfc_pool_array(&world->pool, world->batch_room, sizeof *world->batch);
    world->workers = wfc_pool_zeroed(&world->pool, count, sizeof *world->workers);
    uint32_t *held = wfc_pool_array(&world->pool, count, cells * sizeof *held);
    if (world->pool.failed) {
        return WFC_NO_MEMORY;
    }
    for (; world->worker_count < count; world->worker_count++) {
        world->workers[world->worker_count].held = held + world->worker_count * cells;
    }
    WFC_TRY(make_solver(world, world->workers, error));
    /* A block is a window like any other, so no period could help. */
    if (request->side_count > 0 &&
        wfc_solver_failure(world->workers->solver)->cause == WFC_CAUSE_PROPAGATION) {
        return WFC_REFUSE(error, "no endless world of these rules meets the demands on its sides");
    }
    return WFC_OK;
}

void wfc_world_release_blocks(wfc_world *world) {
    for (uint32_t i = 0; i < world->worker_count; i++) {
        wfc_solver_destroy(world->workers[i].solver);
    }
    wfc_task_destroy(world->block_task);
}

/* A tile of weight 0 that small maps do without. */
static bool is_unwanted(const wfc_world *world, wfc_tile_id tile) {
    return world->rules.tiles[tile].weight == 0 && world->counts[tile] == 0;
}

/* Closing in on a rim can force such a tile, though the tiles below show a way without it. */
static bool adds_unwanted(const wfc_world *world, const wfc_solver *solver,
                          const wfc_tile_id *below) {
    int64_t added = 0;
    for (uint32_t cell = 0; cell < wfc_box_volume(world->block_size); cell++) {
        added +=
            is_unwanted(world, wfc_solver_tile(solver, cell)) - is_unwanted(world, below[cell]);
    }
    return added > 0;
}

/* Goes on from the solver as it stands. WFC_GAVE_UP if it finds no good way with the held cells. */
static wfc_status solve_within(const wfc_world *world, const wfc_block_worker *worker,
                               wfc_block_job *job) {
    wfc_solver *solver = worker->solver;
    const wfc_tile_id *tiles = job->slot->tiles;
    wfc_status status = WFC_OK;
    for (uint32_t i = 0; status == WFC_OK && i < worker->held_count; i++) {
        status = wfc_solver_place(solver, worker->held[i], tiles[worker->held[i]]);
    }
    status = status == WFC_OK ? wfc_solver_run_part(solver, world->counts, job->seed) : status;
    wfc_note_effort(&job->effort, solver);
    for (uint32_t i = 0; status == WFC_OK && i < worker->held_count; i++) {
        if (wfc_solver_tile(solver, worker->held[i]) != tiles[worker->held[i]]) {
            status = WFC_GAVE_UP;
        }
    }
    return status == WFC_OK && adds_unwanted(world, solver, tiles) ? WFC_GAVE_UP : status;
}

/* A block that cannot be drawn afresh keeps the tiles below it, with their mix restored. */
static wfc_status redraw(const wfc_world *world, wfc_block_worker *worker, wfc_block_job *job) {
    if (worker->solver == NULL) {
        WFC_TRY(make_solver(world, worker, NULL));
    }
    choose_held(world, worker, job->seed, job->on_top);
    wfc_solver_reset(worker->solver, job->seed);
    wfc_status status = solve_within(world, worker, job);
    if (status != WFC_OK && status != WFC_NO_MEMORY) {
        job->effort.kept = 1;
        status = wfc_solver_load(worker->solver, job->slot->tiles, NULL);
        status = status == WFC_OK ? solve_within(world, worker, job) : status;
    }
    if (status == WFC_OK) {
        wfc_solver_tiles(worker->solver, job->slot->tiles);
    }
    return status == WFC_NO_MEMORY ? status : WFC_OK;
}

static void do_job(void *data, uint32_t index, uint32_t thread) {
    const wfc_world *world = data;
    world->batch[index].status = redraw(world, &world->workers[thread], &world->batch[index]);
}

wfc_status wfc_world_draw_batch(wfc_world *world) {
    const wfc_options *options = &world->options;
    const uint32_t count = world->batch_count;
    world->batch_count = 0;
    if (count > 0 && options->progress != NULL &&
        !options->progress(options->progress_context, 0)) {
        return WFC_GAVE_UP;
    }
    if (count > 1) {
        options->threads.run(options->threads.context, do_job, world, count);
    } else if (count == 1) {
        do_job(world, 0, 0);
    }
    wfc_status status = WFC_OK;
    for (const wfc_block_job *job = world->batch; job < world->batch + count; job++) {
        job->slot->held = job->status == WFC_OK;
        status = job->slot->held ? status : job->status;
        wfc_add_counters(&world->effort.counters, &job->effort.counters);
        world->effort.phases |= job->effort.phases;
        world->effort.kept += job->effort.kept;
        world->effort.blocks++;
    }
    return status;
}

/* A world's life, and its public calls. */
#include "world/state.h"

#include <string.h>

/* The solvers' `progress`. A solver that is cancelled may still end with a solution, but not with
 * the one that belongs in the world, so the cancellation is noted. */
static bool carry_on(void *context, double done) {
    wfc_world *world = context;
    (void)done;
    world->cancelled = world->cancelled || !world->progress(world->progress_context, world->done);
    return !world->cancelled;
}

static wfc_status explain(wfc_status status, wfc_error *error) {
    if (status == WFC_GAVE_UP) {
        wfc_error_set(error, "the work was cancelled");
    }
    return status == WFC_NO_MEMORY ? wfc_out_of_memory(error) : status;
}

wfc_status wfc_world_task(const wfc_world *world, const wfc_model *model,
                          const wfc_request *request, uint32_t side, bool wraps, wfc_task **task,
                          wfc_error *error) {
    wfc_request part = *request;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        if (world->endless[axis]) {
            part.grid.size[axis] = wraps ? side : side + model->window[axis] - 1;
            part.grid.periodic[axis] = wraps;
        }
    }
    return wfc_task_create(model, &part, &world->pool.allocator, task, error);
}

uint64_t wfc_world_cells(const wfc_world *world, const wfc_request *request, uint32_t side) {
    uint64_t cells = 1;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        cells *= world->endless[axis] ? side : request->grid.size[axis];
    }
    return cells;
}

static wfc_status build(wfc_world *world, const wfc_model *model, const wfc_request *request,
                        wfc_error *error) {
    world->progress = world->options.progress;
    world->progress_context = world->options.progress_context;
    world->options.progress = world->progress != NULL ? carry_on : NULL;
    world->options.progress_context = world;
    world->options.allocator = &world->pool.allocator;
    WFC_TRY(wfc_world_admit(world, model, request, error));
    WFC_TRY(wfc_world_prepare_blocks(world, model, request, error));
    WFC_TRY(wfc_world_count_small_maps(world, model, request, error));
    WFC_TRY(wfc_world_find_background(world, model, request, error));
    wfc_world_prepare_cache(world);
    return world->pool.failed ? WFC_NO_MEMORY : WFC_OK;
}

wfc_status wfc_world_create(const wfc_model *model, const wfc_request *request,
                            const wfc_options *options, wfc_world **world, wfc_error *error) {
    *world = NULL;
    const wfc_options chosen = options ? *options : wfc_default_options();
    wfc_pool pool = wfc_pool_make(chosen.allocator);
    wfc_world *made = wfc_pool_zeroed(&pool, 1, sizeof *made);
    if (made == NULL) {
        return wfc_out_of_memory(error);
    }
    made->pool = pool;
    made->options = chosen;
    const wfc_status status = build(made, model, request, error);
    if (status != WFC_OK) {
        wfc_world_destroy(made);
        return explain(status, error);
    }
    *world = made;
    return WFC_OK;
}

void wfc_world_destroy(wfc_world *world) {
    if (world != NULL) {
        wfc_world_release_blocks(world);
        wfc_solver_destroy(world->torus);
        wfc_pool_release(&world->pool);
    }
}

bool wfc_world_is_endless(const wfc_world *world, uint32_t axis) {
    return axis < WFC_AXES && world->endless[axis];
}

wfc_status wfc_world_window(wfc_world *world, uint64_t seed, const int64_t corner[WFC_AXES],
                            const uint32_t size[WFC_AXES], wfc_tile_id *tiles, wfc_error *error) {
    wfc_extent window;
    memcpy(window.corner, corner, sizeof window.corner);
    memcpy(window.size, size, sizeof window.size);
    world->effort = (wfc_world_effort){0};
    world->batch_count = 0;
    world->cancelled = world->pool.failed = false;
    WFC_TRY(wfc_world_check_window(world, corner, size, error));
    return explain(wfc_world_read(world, seed, &window, tiles), error);
}

const wfc_world_effort *wfc_world_last_effort(const wfc_world *world) {
    return &world->effort;
}

/* A model and a request to a problem. */
#include "rules/task.h"

#include "rules/turns.h"

#include <string.h>

wfc_tile_set wfc_task_take_choice(wfc_task_builder *builder) {
    const wfc_choice choice = builder->choice;
    uint32_t count = 0;
    for (uint32_t id = choice.first; id < choice.end; id++) {
        count += choice.chosen[id];
    }
    wfc_tile_id *tiles = wfc_pool_array(&builder->store->pool, count, sizeof *tiles);
    wfc_tile_set set = {tiles, 0};
    for (uint32_t id = choice.first; tiles != NULL && id < choice.end; id++) {
        if (choice.chosen[id]) {
            choice.chosen[id] = false;
            tiles[set.count++] = (wfc_tile_id)id;
        }
    }
    builder->choice = (wfc_choice){.chosen = choice.chosen};
    return set;
}

wfc_status wfc_task_check_size(const wfc_task *task, const wfc_raster *raster, wfc_error *error) {
    if (memcmp(raster->size, task->size, sizeof task->size) != 0) {
        return WFC_REFUSE_AT(error, (wfc_origin){.file = raster->file},
                             "its size is %ux%ux%u, but the grid's is %ux%ux%u", raster->size[0],
                             raster->size[1], raster->size[2], task->size[0], task->size[1],
                             task->size[2]);
    }
    return WFC_OK;
}

wfc_status wfc_task_select(const wfc_task *task, const uint32_t at[WFC_AXES], const char *selector,
                           uint32_t *cell, bool *chosen, wfc_error *error) {
    WFC_TRY(wfc_box_check(task->size, at, error));
    uint32_t offset = 0;
    *cell = wfc_task_cell(task, at, &offset);
    wfc_choice choice = {.chosen = memset(chosen, 0, task->model->entry_count * sizeof *chosen)};
    return wfc_select(wfc_catalogue_of(task->model), selector, WFC_READ_EVERY, offset, &choice,
                      error);
}

/* On an axis that does not wrap, the solver has a cell only where a whole window fits. */
static wfc_status size_the_wave(wfc_task *task, wfc_error *error) {
    const wfc_sample *sample = task->model->ruleset->sample;
    wfc_grid *grid = &task->problem.grid;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const uint32_t window = task->model->window[axis];
        const bool overhangs = axis == 1 && sample != NULL && sample->ground && sample->wrap;
        task->size[axis] = grid->size[axis];
        if (!grid->periodic[axis] && grid->size[axis] < window) {
            return WFC_REFUSE(error, "the output is %u along %c, less than a pattern's %u",
                              grid->size[axis], "xyz"[axis], window);
        }
        if (!grid->periodic[axis] && !overhangs) {
            grid->size[axis] -= window - 1;
        }
    }
    return WFC_OK;
}

/* Factors by the output's cells, as factors by the solver's. */
static const float *crop_factors(wfc_task_store *store, const float *factors) {
    const uint32_t *size = store->task.problem.grid.size;
    if (wfc_box_volume(size) == wfc_box_volume(store->task.size)) {
        return factors;
    }
    float *cropped = wfc_pool_array(&store->pool, wfc_box_volume(size), sizeof *cropped);
    uint32_t at[WFC_AXES] = {0};
    for (bool more = cropped != NULL; more; more = wfc_box_next(size, at)) {
        cropped[wfc_box_index(size, at)] = factors[wfc_box_index(store->task.size, at)];
    }
    return cropped;
}

static wfc_status add_weight_maps(wfc_task_builder *builder) {
    const wfc_request *request = builder->request;
    wfc_task_store *store = builder->store;
    wfc_weight_map *maps = wfc_pool_array(&store->pool, request->weight_count, sizeof *maps);
    for (size_t i = 0; maps != NULL && i < request->weight_count; i++) {
        if (request->weights[i].factors == NULL) {
            return WFC_REFUSE(builder->error, "a weight map has no factors");
        }
        maps[i].factors = crop_factors(store, request->weights[i].factors);
        WFC_TRY(wfc_task_blame(builder, request->called.weights,
                               wfc_select(builder->catalogue, request->weights[i].tiles,
                                          WFC_READ_EVERY, 0, &builder->choice, builder->error)));
        maps[i].tiles = wfc_task_take_choice(builder);
    }
    store->task.problem.weight_maps = maps;
    store->task.problem.weight_map_count = request->weight_count;
    return store->pool.failed ? wfc_out_of_memory(builder->error) : WFC_OK;
}

static wfc_status build(wfc_task_builder *builder) {
    const wfc_model *model = &builder->catalogue->model;
    if (builder->request->grid.kind != model->ruleset->grid) {
        return WFC_REFUSE(builder->error, "the grid is not of the kind that the ruleset is for");
    }
    WFC_TRY(wfc_grid_check(&builder->request->grid, builder->error));
    WFC_TRY(wfc_rules_admit_edges(model->rules, &builder->request->grid, model->entries,
                                  builder->error));
    WFC_TRY(wfc_task_blame(builder, builder->request->called.size,
                           size_the_wave(&builder->store->task, builder->error)));
    builder->choice.chosen =
        wfc_pool_zeroed(&builder->store->pool, model->entry_count, sizeof(bool));
    if (builder->choice.chosen == NULL) {
        return wfc_out_of_memory(builder->error);
    }
    WFC_TRY(wfc_task_restrict(builder));
    WFC_TRY(wfc_task_constrain(builder));
    WFC_TRY(wfc_task_add_proportions(builder));
    return add_weight_maps(builder);
}

wfc_status wfc_task_create(const wfc_model *model, const wfc_request *request,
                           const wfc_allocator *allocator, wfc_task **task, wfc_error *error) {
    *task = NULL;
    wfc_pool pool = wfc_pool_make(allocator);
    wfc_task_store *store = wfc_pool_array(&pool, 1, sizeof *store);
    if (store == NULL) {
        return wfc_out_of_memory(error);
    }
    *store = (wfc_task_store){.task = {.model = model,
                                       .problem = {.rules = model->rules,
                                                   .grid = request->grid,
                                                   .links = request->links}},
                              .pool = pool};
    wfc_task_builder builder = {store, wfc_catalogue_of(model), request, error, {0}};
    const wfc_status status = build(&builder);
    if (status != WFC_OK) {
        wfc_task_destroy(&store->task);
        return status;
    }
    *task = &store->task;
    return WFC_OK;
}

void wfc_task_destroy(wfc_task *task) {
    if (task != NULL) {
        wfc_pool_release(&((wfc_task_store *)task)->pool);
    }
}

/* The solver's tiles to an output, and back. */
#include "rules/task.h"

#include <string.h>

static const wfc_task_store *store_of(const wfc_task *task) {
    return (const wfc_task_store *)task;
}

wfc_raster wfc_task_output(const wfc_task *task, const wfc_tile_id *tiles, uint32_t *values) {
    const wfc_catalogue *catalogue = wfc_catalogue_of(task->model);
    const bool learnt = task->model->ruleset->sample != NULL;
    uint32_t at[WFC_AXES] = {0};
    uint32_t *value = values;
    do {
        uint32_t offset = 0;
        const wfc_tile_id tile = tiles[wfc_task_cell(task, at, &offset)];
        if (tile < task->model->entry_count) {
            *value++ = learnt ? catalogue->entries[tile].pattern[offset] : tile;
        } else {
            *value++ =
                tile == WFC_TILE_REMOVED ? catalogue->removed_value : catalogue->undecided_value;
        }
    } while (wfc_box_next(task->size, at));
    const wfc_cell_set hidden = store_of(task)->hidden;
    for (size_t i = 0; i < hidden.count; i++) {
        values[hidden.cells[i]] = catalogue->removed_value;
    }
    return (wfc_raster){.size = {task->size[0], task->size[1], task->size[2]},
                        .values = values,
                        .names = catalogue->names,
                        .name_count = catalogue->name_count};
}

/* For each of an output's names, the value that the model gives it: a tile id, or a value of the
 * sample. WFC_NO_KEY if there is none, which matters only if a cell has that name. */
static void translate_names(const wfc_model *model, const wfc_raster *output, wfc_pool *pool,
                            uint32_t *values) {
    const wfc_sample *sample = model->ruleset->sample;
    wfc_interner known = {.pool = pool};
    for (uint32_t i = 0; sample != NULL && i < sample->raster.name_count; i++) {
        (void)wfc_intern(&known, sample->raster.names[i], strlen(sample->raster.names[i]));
    }
    for (uint32_t i = 0; i < output->name_count; i++) {
        const char *name = output->names[i];
        wfc_tile_id tile = 0;
        if (sample != NULL) {
            values[i] = wfc_intern_find(&known, name, strlen(name));
        } else {
            values[i] = wfc_model_find(model, name, &tile, NULL) == WFC_OK ? tile : WFC_NO_KEY;
        }
    }
}

/* Says why the solver's cell at `at` has no tile. */
static wfc_status refuse_cell(const wfc_task *task, const wfc_raster *output,
                              const uint32_t at[WFC_AXES], wfc_error *error) {
    const uint32_t index = wfc_box_index(output->size, at);
    wfc_tile_id tile = 0;
    if (task->model->ruleset->sample != NULL) {
        wfc_error_set(error, "the window at (%u, %u, %u) is not in the sample", at[0], at[1],
                      at[2]);
    } else {
        (void)wfc_model_find(task->model, output->names[output->values[index]], &tile, error);
    }
    return wfc_located(WFC_INVALID, wfc_raster_origin(output, index), error);
}

static wfc_status read_tiles(const wfc_task *task, const wfc_raster *output, wfc_pool *pool,
                             wfc_tile_id *tiles, wfc_error *error) {
    const wfc_model *model = task->model;
    const uint32_t *size = task->problem.grid.size;
    const size_t volume = wfc_box_volume(model->window);
    uint32_t *window = wfc_pool_zeroed(pool, volume, sizeof *window);
    uint32_t *translated = wfc_pool_array(pool, output->name_count, sizeof *translated);
    if (!pool->failed && output->names != NULL) {
        translate_names(model, output, pool, translated);
    }
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    memset(tiles, 0, wfc_box_volume(size) * sizeof *tiles);
    for (size_t i = 0; i < task->problem.removed.count; i++) {
        tiles[task->problem.removed.cells[i]] = WFC_TILE_REMOVED;
    }
    uint32_t at[WFC_AXES] = {0};
    do {
        wfc_tile_id *tile = &tiles[wfc_box_index(size, at)];
        wfc_box_read(output, at, model->window, window);
        for (size_t i = 0; output->names != NULL && i < volume; i++) {
            window[i] = translated[window[i]];
        }
        const uint32_t id = model->ruleset->sample
                                ? wfc_intern_find(&wfc_catalogue_of(model)->patterns, window,
                                                  volume * sizeof *window)
                                : window[0];
        if (*tile != WFC_TILE_REMOVED) {
            if (id == WFC_NO_KEY) {
                return refuse_cell(task, output, at, error);
            }
            *tile = (wfc_tile_id)id;
        }
    } while (wfc_box_next(size, at));
    return WFC_OK;
}

wfc_status wfc_task_tiles(const wfc_task *task, const wfc_raster *output, wfc_tile_id *tiles,
                          wfc_error *error) {
    const wfc_origin file = {.file = output->file};
    WFC_TRY(wfc_task_check_size(task, output, error));
    if ((output->names == NULL) != (wfc_catalogue_of(task->model)->names == NULL)) {
        return WFC_REFUSE_AT(error, file, "these rules need %s",
                             output->names ? "an image, not names" : "names, not an image");
    }
    if (wfc_task_overhangs(task) || store_of(task)->hidden.count > 0) {
        return WFC_REFUSE_AT(error, file,
                             "it cannot be read back: with removed cells, or a ground "
                             "that does not wrap, some windows are only partly seen");
    }
    wfc_pool pool = wfc_pool_make(&store_of(task)->pool.allocator);
    const wfc_status status = read_tiles(task, output, &pool, tiles, error);
    wfc_pool_release(&pool);
    return status;
}

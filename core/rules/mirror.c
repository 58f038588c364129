/* Which tiles are each other's mirror images. The definition is in request.h. */
#include "rules/task.h"

typedef struct reflection {
    const wfc_catalogue *catalogue;
    wfc_pool *pool;
    wfc_pool scratch;
    uint32_t axis;
    wfc_tile_pair *pairs;
    size_t count;
    size_t capacity;
} reflection;

static void add_pair(reflection *self, uint32_t first, uint32_t second) {
    if (wfc_pool_reserve(self->pool, &self->pairs, &self->capacity, self->count + 1,
                         sizeof *self->pairs)) {
        self->pairs[self->count++] = (wfc_tile_pair){(wfc_tile_id)first, (wfc_tile_id)second};
    }
}

static void pair_patterns(reflection *self) {
    const wfc_model *model = &self->catalogue->model;
    const size_t volume = wfc_box_volume(model->window);
    uint32_t *reversed = wfc_pool_array(&self->scratch, volume, sizeof *reversed);
    for (uint32_t id = 0; reversed != NULL && id < model->entry_count; id++) {
        uint32_t at[WFC_AXES] = {0};
        do {
            uint32_t from[WFC_AXES] = {at[0], at[1], at[2]};
            from[self->axis] = model->window[self->axis] - 1 - at[self->axis];
            reversed[wfc_box_index(model->window, at)] =
                model->entries[id].pattern[wfc_box_index(model->window, from)];
        } while (wfc_box_next(model->window, at));
        const uint32_t image =
            wfc_intern_find(&self->catalogue->patterns, reversed, volume * sizeof *reversed);
        if (image != WFC_NO_KEY) {
            add_pair(self, id, image);
        }
    }
}

static void pair_tiles(reflection *self) {
    const wfc_model *model = &self->catalogue->model;
    static const uint32_t mirrors[WFC_AXES] = {4, 6, 22};
    const wfc_tile_id *images =
        wfc_turn_tiles(self->catalogue, mirrors[self->axis], &self->scratch);
    uint32_t *unpaired = wfc_pool_array(&self->scratch, model->entry_count, sizeof *unpaired);
    uint32_t unpaired_count = 0;
    for (uint32_t id = 0; id < model->entry_count && !self->scratch.failed; id++) {
        if (images[id] != WFC_TILE_UNDECIDED) {
            add_pair(self, id, images[id]);
        } else if (model->entries[id].tile->part_count == 0) {
            wfc_part mirrored;
            wfc_shape_orient(&self->scratch, model->ruleset->grid, &model->entries[id].shape,
                             mirrors[self->axis], &mirrored);
            unpaired[unpaired_count++] = id;
            for (uint32_t i = 0; i < unpaired_count; i++) {
                if (wfc_shape_same_faces(&model->entries[unpaired[i]].shape, &mirrored)) {
                    add_pair(self, id, unpaired[i]);
                }
            }
        }
    }
}

wfc_status wfc_task_mirror(wfc_task_builder *builder, uint32_t axis, const wfc_mirror **mirror) {
    wfc_task_store *store = builder->store;
    const wfc_grid *grid = &store->task.problem.grid;
    const uint32_t overlap = store->task.model->window[axis] - 1;
    const bool overhangs = wfc_task_overhangs(&store->task);
    if (overhangs || store->hidden.count > 0) {
        return WFC_REFUSE(builder->error,
                          "a sample's windows must be wholly in the output, which %s prevents",
                          overhangs ? "a ground with wrapped input" : "a removed cell");
    }
    reflection self = {.catalogue = builder->catalogue,
                       .pool = &store->pool,
                       .scratch = wfc_pool_make(&store->pool.allocator),
                       .axis = axis};
    if (store->task.model->ruleset->sample != NULL) {
        pair_patterns(&self);
    } else {
        pair_tiles(&self);
    }
    const wfc_mirror made = {grid->periodic[axis] ? overlap : 0, self.pairs, self.count};
    *mirror = wfc_pool_copy(&store->pool, &made, 1, sizeof made);
    const bool failed = self.scratch.failed || store->pool.failed;
    wfc_pool_release(&self.scratch);
    return failed ? wfc_out_of_memory(builder->error) : WFC_OK;
}

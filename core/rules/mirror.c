/* Which tiles are each other's mirror images. The definition is in request.h. */
#include "rules/task.h"

#include <string.h>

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

/* The one orientation that equals `first` and then the mirror. */
static uint32_t then_mirrored(const reflection *self, uint32_t first) {
    const wfc_grid_kind kind = self->catalogue->model.ruleset->grid;
    const wfc_point marker = {{0.1, 0.2, 0.3}};
    wfc_point wanted = wfc_orient_point(kind, first, marker);
    wanted.at[self->axis] = -wanted.at[self->axis];
    uint32_t orientation = 0;
    while (!wfc_points_equal(wfc_orient_point(kind, orientation, marker), wanted)) {
        orientation++;
    }
    return orientation;
}

static bool same_faces(const wfc_part *a, const wfc_part *b) {
    bool same = wfc_shape_same_links(a, b);
    for (uint32_t face = 0; same && face < WFC_MAX_FACES; face++) {
        const wfc_socket here = a->sockets[face];
        const wfc_socket there = b->sockets[face];
        same = here.columns == there.columns && (here.columns == 0 || here.rows == there.rows);
        for (size_t i = 0; same && i < (size_t)here.columns * here.rows; i++) {
            same = strcmp(here.labels[i], there.labels[i]) == 0;
        }
    }
    return same;
}

/* A variant of the same tile, or WFC_NO_KEY. */
static uint32_t own_image(const reflection *self, uint32_t id, const wfc_part *mirrored) {
    const wfc_model *model = &self->catalogue->model;
    const wfc_entry *entry = &model->entries[id];
    const wfc_family *family = &self->catalogue->families[entry->tile - model->ruleset->tiles];
    const uint32_t variant = family->variants[then_mirrored(self, entry->orientation)];
    if (variant != WFC_NO_VARIANT) {
        return family->first + variant * family->part_count + entry->part;
    }
    for (uint32_t v = 0; entry->tile->part_count == 0 && v < family->variant_count; v++) {
        const wfc_part *shape = &model->entries[family->first + v].shape;
        if (same_faces(shape, mirrored) && wfc_shape_same_paths(shape, mirrored)) {
            return family->first + v;
        }
    }
    return WFC_NO_KEY;
}

static void pair_tiles(reflection *self) {
    const wfc_model *model = &self->catalogue->model;
    uint32_t *unpaired = wfc_pool_array(&self->scratch, model->entry_count, sizeof *unpaired);
    uint32_t unpaired_count = 0;
    for (uint32_t id = 0; id < model->entry_count; id++) {
        wfc_part mirrored;
        wfc_shape_orient(&self->scratch, model->ruleset->grid, &model->entries[id].shape,
                         then_mirrored(self, 0), &mirrored);
        if (self->scratch.failed) {
            return;
        }
        const uint32_t image = own_image(self, id, &mirrored);
        if (image != WFC_NO_KEY) {
            add_pair(self, id, image);
        } else if (model->entries[id].tile->part_count == 0) {
            unpaired[unpaired_count++] = id;
            for (uint32_t i = 0; i < unpaired_count; i++) {
                if (same_faces(&model->entries[unpaired[i]].shape, &mirrored)) {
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

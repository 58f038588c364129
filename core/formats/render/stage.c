#include "formats/render/stage.h"

#include "formats/syntax/color.h"
#include "support/error.h"

#include <string.h>

static bool sample_has(const wfc_staged_scene *stage, const char *name) {
    const wfc_raster *sample = &stage->scene->document->ruleset.sample->raster;
    for (uint32_t i = 0; i < sample->name_count; i++) {
        if (strcmp(sample->names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static void color_names(wfc_staged_scene *stage) {
    const wfc_art *art = stage->scene->document->art;
    const wfc_raster *output = &stage->scene->output;
    stage->colors = wfc_pool_zeroed(&stage->pool, output->name_count, sizeof *stage->colors);
    for (uint32_t i = 0; stage->colors && i < output->name_count; i++) {
        const char *name = output->names[i];
        const bool absent = strcmp(name, WFC_NAME_UNDECIDED) == 0 ||
                            (strcmp(name, WFC_NAME_REMOVED) == 0 && !sample_has(stage, name));
        const uint32_t given = art ? wfc_intern_find(&art->labels, name, strlen(name)) : WFC_NO_KEY;
        const uint32_t color =
            given == WFC_NO_KEY ? wfc_color_for_name(name, i) : art->label_colors[given];
        stage->colors[i] = absent ? 0 : color;
    }
}

static void find_tiles(wfc_staged_scene *stage) {
    const wfc_raster *output = &stage->scene->output;
    stage->tiles = wfc_pool_array(&stage->pool, output->name_count, sizeof *stage->tiles);
    for (uint32_t i = 0; stage->tiles && i < output->name_count; i++) {
        if (strcmp(output->names[i], WFC_NAME_REMOVED) == 0) {
            stage->tiles[i] = WFC_TILE_REMOVED;
        } else if (wfc_model_find(stage->model, output->names[i], &stage->tiles[i], NULL) !=
                   WFC_OK) {
            stage->tiles[i] = WFC_TILE_UNDECIDED;
        }
    }
}

/* Numbering every label beforehand keeps its colour the same from one picture to the next. */
static void number_labels(wfc_staged_scene *stage) {
    for (uint32_t tile = 0; tile < stage->model->entry_count; tile++) {
        const wfc_entry *entry = &stage->model->entries[tile];
        for (uint32_t face = 0; face < WFC_MAX_FACES; face++) {
            const wfc_socket *socket = &entry->shape.sockets[face];
            const uint32_t count = socket->columns * (socket->rows > 0 ? socket->rows : 1);
            for (uint32_t i = 0; i < count && entry->tile->image_count == 0; i++) {
                wfc_intern(&stage->labels, socket->labels[i], strlen(socket->labels[i]));
            }
        }
        stage->linked = stage->linked || entry->shape.links[0] != 0;
    }
    for (const char *const *name = stage->model->networks;
         name < stage->model->networks + WFC_MAX_NETWORKS; name++) {
        if (*name != NULL) {
            wfc_intern(&stage->labels, *name, strlen(*name));
        }
    }
}

/* A tile counts by its weight, but never quite for nothing. */
static void find_shares(wfc_staged_scene *stage) {
    stage->shares = wfc_pool_array(&stage->pool, stage->model->entry_count, sizeof *stage->shares);
    for (wfc_tile_id tile = 0; stage->shares && tile < stage->model->entry_count; tile++) {
        const double weight = wfc_rules_tile(stage->model->rules, tile)->weight;
        stage->shares[tile] = weight < 1e-100 ? 1e-100 : (weight > 1e100 ? 1e100 : weight);
    }
}

wfc_status wfc_stage_open(wfc_staged_scene *stage, const char *path, const wfc_scene *scene,
                          wfc_error *error) {
    const wfc_ruleset *ruleset = &scene->document->ruleset;
    const uint32_t *size = scene->output.size;
    *stage = (wfc_staged_scene){.scene = scene,
                                .path = path,
                                .error = error,
                                .pool = wfc_pool_make(NULL),
                                .kind = scene->output.names ? ruleset->grid : WFC_GRID_SQUARE,
                                .cell_count = (size_t)size[0] * size[1] * size[2],
                                .flat = ruleset->sample || !scene->output.names,
                                .pixels = !scene->output.names,
                                .model = scene->task ? scene->task->model : NULL,
                                .labels.pool = &stage->pool};
    if (!stage->flat && !stage->model) {
        const wfc_status status = wfc_model_create(ruleset, NULL, &stage->own_model, error);
        if (status != WFC_OK) {
            return status;
        }
        stage->model = stage->own_model;
    }
    if (stage->flat) {
        color_names(stage);
    } else {
        find_tiles(stage);
        number_labels(stage);
    }
    if (scene->solver && scene->task) {
        stage->options =
            wfc_pool_array(&stage->pool, stage->model->entry_count, sizeof *stage->options);
        find_shares(stage);
    }
    return stage->pool.failed ? wfc_out_of_memory(error) : WFC_OK;
}

void wfc_stage_close(wfc_staged_scene *stage) {
    wfc_model_destroy(stage->own_model);
    wfc_pool_release(&stage->pool);
}

uint32_t wfc_stage_tile_color(const wfc_staged_scene *stage, const wfc_tile *tile) {
    const wfc_document *document = stage->scene->document;
    const wfc_tile_art *art = wfc_document_tile_art(document, tile);
    return art->colored
               ? art->color
               : wfc_color_for_name(tile->name, (uint32_t)(tile - document->ruleset.tiles));
}

uint32_t wfc_stage_label_color(wfc_staged_scene *stage, const char *label) {
    const wfc_art *art = stage->scene->document->art;
    const uint32_t given = wfc_intern_find(&art->labels, label, strlen(label));
    return given != WFC_NO_KEY
               ? art->label_colors[given]
               : wfc_color_for_name(label, wfc_intern(&stage->labels, label, strlen(label)));
}

/* A pixel belongs to the window that starts on it, or to the last window that fits. */
static uint32_t blend_pixel(const wfc_staged_scene *stage, size_t pixel,
                            const uint32_t *sample_colors) {
    const wfc_scene *scene = stage->scene;
    const uint32_t *windows = scene->task->problem.grid.size;
    uint32_t cell = 0;
    uint32_t offset = 0;
    uint32_t cell_stride = 1;
    uint32_t offset_stride = 1;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const uint32_t at = (uint32_t)(pixel % scene->output.size[axis]);
        const uint32_t start = at < windows[axis] ? at : windows[axis] - 1;
        pixel /= scene->output.size[axis];
        cell += start * cell_stride;
        offset += (at - start) * offset_stride;
        cell_stride *= windows[axis];
        offset_stride *= stage->model->window[axis];
    }
    if (wfc_solver_tile(scene->solver, cell) != WFC_TILE_UNDECIDED) {
        return 0;
    }
    const uint32_t count = wfc_solver_options(scene->solver, cell, stage->options);
    wfc_blend blend = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t value = stage->model->entries[stage->options[i]].pattern[offset];
        wfc_blend_add(&blend, sample_colors ? sample_colors[value] : value,
                      stage->shares[stage->options[i]]);
    }
    const bool black = scene->black_background && count == stage->model->entry_count;
    return black ? wfc_rgb(0) : wfc_blend_color(&blend);
}

/* The colour of each of a sample's names, as the output's names have them. */
static const uint32_t *color_sample_names(wfc_staged_scene *stage) {
    const wfc_raster *sample = &stage->scene->document->ruleset.sample->raster;
    const wfc_raster *output = &stage->scene->output;
    uint32_t *colors = wfc_pool_zeroed(&stage->pool, sample->name_count, sizeof *colors);
    wfc_interner names = {.pool = &stage->pool};
    for (uint32_t i = 0; i < sample->name_count; i++) {
        wfc_intern(&names, sample->names[i], strlen(sample->names[i]));
    }
    for (uint32_t i = 0; colors && i < output->name_count; i++) {
        const uint32_t own = wfc_intern_find(&names, output->names[i], strlen(output->names[i]));
        if (own != WFC_NO_KEY) {
            colors[own] = stage->colors[i];
        }
    }
    return colors;
}

const uint32_t *wfc_stage_flat_colors(wfc_staged_scene *stage) {
    const wfc_raster *output = &stage->scene->output;
    if (!output->names && !stage->options) {
        return output->values;
    }
    const uint32_t *by_name = output->names && stage->options ? color_sample_names(stage) : NULL;
    uint32_t *colors = wfc_pool_array(&stage->pool, stage->cell_count, sizeof *colors);
    if (stage->pool.failed) {
        return NULL;
    }
    for (size_t cell = 0; cell < stage->cell_count; cell++) {
        const uint32_t value = output->values[cell];
        colors[cell] = output->names ? stage->colors[value] : value;
        if (stage->options && colors[cell] == 0) {
            colors[cell] = blend_pixel(stage, cell, by_name);
        }
    }
    return colors;
}

const wfc_stack *wfc_stage_stacks(wfc_staged_scene *stage) {
    const wfc_document *document = stage->scene->document;
    const wfc_art *art = document->art;
    const wfc_raster *output = &stage->scene->output;
    wfc_stack *stacks = wfc_pool_zeroed(&stage->pool, output->name_count, sizeof *stacks);
    for (uint32_t i = 0; stacks && i < output->name_count; i++) {
        const char *name = output->names[i];
        if (art->blocks.count > 0) {
            /* Blocks and names are both numbered as they are met, and WFC_NO_KEY + 1 is no tile. */
            stacks[i].cells[0] = wfc_intern_find(&art->sample_names, name, strlen(name)) + 1;
        } else if (stage->flat) {
            stacks[i] = wfc_stack_named(art->map, name);
        } else if (stage->tiles[i] < WFC_MAX_TILES) {
            const wfc_entry *entry = &stage->model->entries[stage->tiles[i]];
            const uint32_t id = wfc_document_tile_art(document, entry->tile)->global_id;
            stacks[i].cells[0] = id == 0 ? 0 : id | wfc_flags_of(entry->orientation);
        }
    }
    return stacks;
}

bool wfc_stage_first_shifted(const wfc_staged_scene *stage, const wfc_stack *stacks) {
    const wfc_raster *output = &stage->scene->output;
    const wfc_art *art = stage->scene->document->art;
    for (size_t cell = 0; wfc_map_is_staggered(art->map) && cell < stage->cell_count; cell++) {
        const size_t line =
            art->map->stagger_axis == 0 ? cell % output->size[0] : cell / output->size[0];
        if (strchr(output->names[output->values[cell]], '@')) {
            return stacks[output->values[cell]].shifted != (line % 2 == 1);
        }
    }
    return art->map->first_shifted;
}

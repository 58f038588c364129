#include "formats/render/instances.h"

#include "formats/grids/orient_raster.h"
#include "formats/render/sketch.h"
#include "formats/syntax/color.h"
#include "rules/box.h"
#include "support/error.h"
#include "support/text.h"

#include <math.h>
#include <string.h>

static uint32_t orientation_of(const wfc_staged_scene *stage, const wfc_entry *entry) {
    const wfc_tile_art *art = wfc_document_tile_art(stage->scene->document, entry->tile);
    return art->turned ? art->orientation : entry->orientation;
}

wfc_raster wfc_tile_voxels(wfc_staged_scene *stage, wfc_tile_id tile, uint32_t side) {
    const wfc_art *all = stage->scene->document->art;
    const wfc_entry *entry = &stage->model->entries[tile];
    const wfc_tile_art *art = wfc_document_tile_art(stage->scene->document, entry->tile);
    if (art->voxels) {
        return wfc_orient_raster(&stage->pool, art->voxels, orientation_of(stage, entry));
    }
    wfc_raster block = {.size = {side, side, side}};
    if (all->solids == WFC_SOLIDS_VOXELS) {
        memcpy(block.size, all->voxel_size, sizeof block.size);
    }
    wfc_sketch sketch = {0};
    uint32_t *colors = wfc_pool_zeroed(&stage->pool, wfc_box_volume(block.size), sizeof *colors);
    uint32_t at[WFC_AXES] = {0};
    /* Among tiles that have solid art, one that has none is empty space. */
    for (bool more = colors && all->solids == WFC_SOLIDS_NONE &&
                     wfc_sketch_make(&sketch, stage, tile, true);
         more; more = wfc_box_next(block.size, at)) {
        const wfc_point point = {
            {(at[0] + 0.5) / side - 0.5, (at[1] + 0.5) / side - 0.5, (at[2] + 0.5) / side - 0.5}};
        colors[wfc_box_index(block.size, at)] = wfc_color_as_seen(wfc_sketch_color(&sketch, point));
    }
    wfc_pool_free(&stage->pool, sketch.spots);
    wfc_pool_free(&stage->pool, sketch.segments);
    block.values = colors;
    return block;
}

/* Shepperd's method: the largest component is found first, so that no division is by 0. */
static void find_quaternion(double m[WFC_AXES][WFC_AXES], double quaternion[4]) {
    const double products[4][4] = {
        {1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0], m[2][1] - m[1][2]},
        {m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1], m[0][2] - m[2][0]},
        {m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2], m[1][0] - m[0][1]},
        {m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1], 1 + m[0][0] + m[1][1] + m[2][2]}};
    uint32_t largest = 3;
    for (uint32_t i = 0; i < 3; i++) {
        largest = products[i][i] > products[largest][largest] ? i : largest;
    }
    for (uint32_t i = 0; i < 4; i++) {
        quaternion[i] = products[largest][i] / (2 * sqrt(products[largest][largest]));
    }
}

static void set_orientation(wfc_instance *kind, wfc_grid_kind grid, uint32_t orientation) {
    double rotation[WFC_AXES][WFC_AXES];
    kind->mirrored = orientation / (grid == WFC_GRID_HEX ? 6 : 4) % 2 == 1;
    for (uint32_t column = 0; column < WFC_AXES; column++) {
        wfc_point unit = {{0}};
        unit.at[wfc_other_axis(column)] = 1;
        const wfc_point moved = wfc_orient_point(grid, orientation, unit);
        for (uint32_t row = 0; row < WFC_AXES; row++) {
            kind->turn[row][column] = moved.at[wfc_other_axis(row)];
            rotation[row][column] =
                kind->turn[row][column] * (kind->mirrored && column == 0 ? -1 : 1);
        }
    }
    find_quaternion(rotation, kind->rotation);
}

typedef struct finder {
    wfc_instances *found;
    bool meshed;
    wfc_interner sources; /* the addresses of the art that each mesh came from */
    size_t capacity;
} finder;

/* One of `mesh` and `voxels` is given. Variants that have the same `source` share their mesh. */
static uint32_t mesh_number(finder *work, const void *source, const wfc_mesh *mesh,
                            const wfc_raster *voxels) {
    wfc_instances *found = work->found;
    wfc_pool *pool = &found->stage->pool;
    const uint32_t known = wfc_intern_find(&work->sources, &source, sizeof source);
    if (known != WFC_NO_KEY || !work->meshed || pool->failed) {
        return known;
    }
    const wfc_mesh made =
        mesh ? *mesh : wfc_mesh_of_voxels(pool, voxels, &found->stage->scene->document->art->box);
    bool visible = false;
    for (uint32_t i = 0; i < made.surface_count; i++) {
        visible = visible || made.surfaces[i].corner_count > 0;
    }
    if (!visible || !wfc_pool_reserve(pool, &found->meshes, &work->capacity, found->mesh_count + 1,
                                      sizeof made)) {
        return WFC_NO_KEY;
    }
    found->meshes[found->mesh_count++] = made;
    return wfc_intern(&work->sources, &source, sizeof source);
}

static void describe_tile(finder *work, wfc_tile_id tile, wfc_instance *kind) {
    wfc_staged_scene *stage = work->found->stage;
    const wfc_entry *entry = &stage->model->entries[tile];
    const wfc_tile_art *art = wfc_document_tile_art(stage->scene->document, entry->tile);
    *kind = (wfc_instance){entry->name, art->turned ? entry->tile->tags[0] : entry->tile->name,
                           entry, .mesh = WFC_NO_KEY};
    if (art->mesh || art->voxels || !work->meshed) {
        set_orientation(kind, stage->kind, orientation_of(stage, entry));
        kind->mesh = mesh_number(work, art->mesh ? (const void *)art->mesh : art->voxels, art->mesh,
                                 art->voxels);
    } else {
        /* A sketch is made in its orientation. */
        const wfc_raster block = wfc_tile_voxels(stage, tile, wfc_sketch_voxels(stage));
        set_orientation(kind, stage->kind, 0);
        kind->mesh = mesh_number(work, entry, NULL, &block);
    }
}

static void describe_color(finder *work, const char *name, uint32_t color, wfc_instance *kind) {
    const wfc_raster voxel = {.size = {1, 1, 1}, .values = &color};
    const bool absent =
        color == 0 && name &&
        (strcmp(name, WFC_NAME_REMOVED) == 0 || strcmp(name, WFC_NAME_UNDECIDED) == 0);
    *kind = (wfc_instance){
        .name = absent ? NULL : name, .tile = name, .mesh = mesh_number(work, kind, NULL, &voxel)};
    set_orientation(kind, WFC_GRID_CUBE, 0);
}

/* Numbers the colours of an output that has no names. */
static const uint32_t *number_colors(wfc_staged_scene *stage, wfc_interner *colors) {
    uint32_t *values = wfc_pool_array(&stage->pool, stage->cell_count, sizeof *values);
    for (size_t cell = 0; values && cell < stage->cell_count; cell++) {
        values[cell] = wfc_intern(colors, &stage->scene->output.values[cell], sizeof *values);
    }
    return values;
}

wfc_status wfc_find_instances(wfc_staged_scene *stage, bool meshed, wfc_instances *instances) {
    const wfc_raster *output = &stage->scene->output;
    wfc_pool *pool = &stage->pool;
    wfc_interner colors = {.pool = pool};
    finder work = {instances, meshed, .sources.pool = pool};
    *instances = (wfc_instances){
        .stage = stage, .values = stage->pixels ? number_colors(stage, &colors) : output->values};
    instances->kind_count = stage->pixels ? colors.count : output->name_count;
    instances->kinds = wfc_pool_zeroed(pool, instances->kind_count, sizeof *instances->kinds);
    for (size_t cell = 0; !pool->failed && cell < stage->cell_count; cell++) {
        const uint32_t value = instances->values[cell];
        wfc_instance *kind = &instances->kinds[value];
        if (kind->tile) {
            continue;
        }
        if (stage->pixels) {
            char text[WFC_COLOR_TEXT_SIZE];
            wfc_color_format(output->values[cell], text);
            describe_color(&work, wfc_textf(pool, "%s", text), output->values[cell], kind);
        } else if (stage->flat) {
            describe_color(&work, output->names[value], stage->colors[value], kind);
        } else if (stage->tiles[value] < WFC_MAX_TILES) {
            describe_tile(&work, stage->tiles[value], kind);
        } else {
            kind->mesh = WFC_NO_KEY;
        }
    }
    return pool->failed ? wfc_out_of_memory(stage->error) : WFC_OK;
}

void wfc_instance_position(const wfc_instances *instances, size_t cell, double position[WFC_AXES]) {
    const wfc_staged_scene *stage = instances->stage;
    const wfc_cell_box *box = &stage->scene->document->art->box;
    const wfc_instance *kind = &instances->kinds[instances->values[cell]];
    const uint32_t *size = stage->scene->output.size;
    const uint32_t row = (uint32_t)cell / size[0] % size[1];
    const uint32_t layer = (uint32_t)cell / size[0] / size[1];
    double at[WFC_AXES] = {(uint32_t)cell % size[0], layer, row};
    if (stage->kind == WFC_GRID_HEX) {
        at[0] += (double)(row % 2) / 2;
        at[2] *= sqrt(0.75);
    }
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        position[axis] = at[axis] * box->size[axis] + box->centre[axis];
        for (uint32_t other = 0; other < WFC_AXES; other++) {
            position[axis] -= kind->turn[axis][other] * box->centre[other];
        }
    }
}

#include "movement/route.h"

#include "rules/box.h"
#include "support/origin.h"

#include <string.h>

static wfc_status check_specials(const wfc_walker_options *options, wfc_error *error) {
    if (options->special_count > WFC_MAX_SPECIALS) {
        return WFC_REFUSE(error, "there are more than the limit of %d special tags",
                          WFC_MAX_SPECIALS);
    }
    for (uint32_t i = 0; i < options->special_count; i++) {
        const wfc_special special = options->specials[i];
        if (special.tag == NULL || (uint32_t)special.kind > WFC_BLOCK_LEAVE ||
            !(special.seconds >= 0 && special.seconds <= 1e6)) {
            return WFC_REFUSE(error, "special %u needs a tag, a kind and 0 to 1e6 seconds", i);
        }
    }
    return WFC_OK;
}

static uint32_t tags_of(const wfc_tile *tile, const wfc_walker_options *options) {
    uint32_t tags = 0;
    for (uint32_t t = 0; t < tile->tag_count; t++) {
        for (uint32_t i = 0; i < options->special_count; i++) {
            tags |= strcmp(tile->tags[t], options->specials[i].tag) == 0 ? 1U << i : 0;
        }
    }
    return tags;
}

/* Returns how many links there are. A cell that is removed or undecided has none. */
static size_t mark_open_faces(wfc_walk_map *map, const wfc_model *model) {
    const wfc_grid *grid = &map->topology.grid;
    uint32_t at[WFC_AXES] = {0};
    size_t link_count = 0;
    for (uint32_t cell = 0; cell < map->topology.cell_count; cell++) {
        map->shapes[cell] = wfc_shape_at(grid, at);
        wfc_box_next(grid->size, at);
        if (map->tiles[cell] < model->entry_count) {
            link_count += wfc_open_courses(map->courses, map->tiles[cell], &map->open[cell]);
        }
    }
    return link_count;
}

wfc_status wfc_walk_map_init(wfc_walk_map *map, const wfc_task *task, const wfc_tile_id *tiles,
                             const wfc_walker_options *options, wfc_pool *pool, wfc_error *error) {
    const wfc_model *model = task->model;
    WFC_TRY(wfc_courses_check(model, options->network, false, error));
    WFC_TRY(check_specials(options, error));
    const uint32_t cell_count = wfc_grid_cell_count(&task->problem.grid);
    map->specials = options->specials;
    map->courses = wfc_courses_build(model, options->network, pool);
    map->tiles = wfc_pool_copy(pool, tiles, cell_count, sizeof *tiles);
    map->shapes = wfc_pool_array(pool, cell_count, 1);
    map->open = wfc_pool_zeroed(pool, cell_count + 1, 1);
    map->tags = wfc_pool_array(pool, model->entry_count, sizeof *map->tags);
    if (pool->failed || !wfc_topology_init(&map->topology, &task->problem.grid, pool)) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t tile = 0; tile < model->entry_count; tile++) {
        map->tags[tile] = tags_of(model->entries[tile].tile, options);
    }
    map->visits = wfc_pool_array(pool, mark_open_faces(map, model), sizeof *map->visits);
    return pool->failed ? wfc_out_of_memory(error) : WFC_OK;
}

static inline uint8_t link_of(const wfc_walk_map *map, wfc_visit visit) {
    return wfc_course_in(map, visit.cell, visit.face)->link;
}

static bool search(wfc_walk_map *map, wfc_visit start, uint32_t goal, uint32_t avoided,
                   uint32_t *last) {
    wfc_visit *visits = map->visits;
    visits[0] = start;
    map->open[start.cell] ^= link_of(map, start);
    uint32_t count = 1;
    uint32_t next = 0;
    for (; next < count && visits[next].cell != goal; next++) {
        const uint32_t cell = visits[next].cell;
        const uint32_t link = link_of(map, visits[next]);
        const uint32_t degree = wfc_degree(&map->topology, cell);
        for (uint32_t i = 0; i < degree; i++) {
            const wfc_arc arc = wfc_topology_arc(&map->topology, cell, map->shapes[cell], i);
            const wfc_visit visit = {arc.cell, next, (uint8_t)arc.back, (uint8_t)arc.face};
            if ((link >> arc.face & (uint32_t)map->open[arc.cell] >> visit.face & 1U) != 0 &&
                (wfc_tags_in(map, arc.cell) & avoided) == 0) {
                map->open[arc.cell] ^= link_of(map, visit);
                visits[count++] = visit;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        map->open[visits[i].cell] |= link_of(map, visits[i]);
    }
    *last = next;
    return next < count;
}

wfc_walk_ending wfc_find_route(wfc_walk_map *map, uint32_t cell, wfc_face face, uint32_t goal,
                               uint32_t avoided, uint32_t *last, wfc_walk_result *result) {
    const wfc_visit start = {.cell = cell, .face = (uint8_t)face};
    if (search(map, start, goal, avoided, last)) {
        return WFC_WALK_ARRIVED;
    }
    if (avoided == 0 || !search(map, start, goal, 0, last)) {
        return WFC_WALK_NO_ROUTE;
    }
    for (uint32_t i = *last; i != 0; i = map->visits[i].previous) {
        const uint32_t tags = wfc_tags_in(map, map->visits[i].cell) & avoided;
        if (tags != 0) {
            result->obstacle = map->visits[i].cell;
            result->tag = map->specials[wfc_lowest_bit(tags)].tag;
        }
    }
    return WFC_WALK_BLOCKED;
}

/* The map that actors walk on, and the search for a route over its links. */
#ifndef WFC_MOVEMENT_ROUTE_H
#define WFC_MOVEMENT_ROUTE_H

#include "grid/topology.h"
#include "movement/course.h"

/* A link that the search has reached. */
typedef struct wfc_visit {
    uint32_t cell;
    uint32_t previous; /* an index into the visits; the first has none */
    uint8_t face;      /* by which it was entered */
    uint8_t exit;      /* by which the previous one was left */
} wfc_visit;

typedef struct wfc_walk_map {
    wfc_topology topology;
    const wfc_course *courses;
    const wfc_special *specials;
    wfc_tile_id *tiles;
    uint8_t *shapes;
    uint32_t *tags; /* by tile: bit i for specials[i] */
    /* By cell, and one more for "no neighbour": the open faces of links that are not yet visited.
     * Between searches, that is all of them. */
    uint8_t *open;
    wfc_visit *visits; /* room for every link */
} wfc_walk_map;

wfc_status wfc_walk_map_init(wfc_walk_map *map, const wfc_task *task, const wfc_tile_id *tiles,
                             const wfc_walker_options *options, wfc_pool *pool, wfc_error *error);

static inline const wfc_course *wfc_course_in(const wfc_walk_map *map, uint32_t cell,
                                              uint32_t face) {
    return &map->courses[wfc_course_index(map->tiles[cell], face)];
}

static inline uint32_t wfc_tags_in(const wfc_walk_map *map, uint32_t cell) {
    return map->tags[map->tiles[cell]];
}

/* Searches breadth first from the link that has `face` of `cell`, at a cost that follows the links
 * it visits. On WFC_WALK_ARRIVED, visits[*last] is in `goal` and leads back to visits[0], until the
 * next search. On WFC_WALK_BLOCKED it sets the result's obstacle and tag. */
wfc_walk_ending wfc_find_route(wfc_walk_map *map, uint32_t cell, wfc_face face, uint32_t goal,
                               uint32_t avoided, uint32_t *last, wfc_walk_result *result);

#endif

/* Running one walk headless, and checking it by a search that shares nothing with the planner. */
#include "movement/atlas.h"
#include "support/random.h"

#include <math.h>
#include <string.h>

bool wfc_draw_walk(const wfc_atlas *atlas, uint64_t seed, wfc_walk *walk) {
    wfc_random random = wfc_random_seeded(seed);
    int32_t *const ends[] = {walk->from, walk->to};
    for (uint32_t i = 0; i < 2 && atlas->linked_count > 0; i++) {
        uint32_t at[WFC_AXES];
        wfc_coordinates_in(atlas->request->grid.size,
                           atlas->linked[wfc_random_below(&random, atlas->linked_count)], at);
        memcpy(ends[i], at, sizeof at);
    }
    return atlas->linked_count > 0;
}

static void keep_result(void *context, const wfc_walk_result *result) {
    ((wfc_walk *)context)->result = *result;
}

wfc_status wfc_run_walk(wfc_walker *walker, wfc_walk *walk, wfc_error *error) {
    walk->result =
        (wfc_walk_result){.ending = wfc_walker_probe(walker, walk->from), .obstacle = WFC_NO_CELL};
    walk->plan = (wfc_walk_plan){0};
    walk->started = walk->result.ending == WFC_WALK_ARRIVED;
    if (!walk->started) {
        return WFC_OK;
    }
    wfc_walk_request request = {.style = walk->style, .callback = keep_result, .context = walk};
    memcpy(request.destination, walk->to, sizeof walk->to);
    if (wfc_walker_place(walker, 0, walk->from, NULL) != WFC_OK) {
        WFC_TRY(wfc_walker_add_actor(walker, walk->from, &request.actor, error));
    }
    walk->result.ending = WFC_WALK_STOPPED; /* stays so if the callback never comes */
    WFC_TRY(wfc_walker_go(walker, &request, NULL, error));
    WFC_TRY(wfc_walker_update(walker, INFINITY, error));
    walk->plan = wfc_walker_plan(walker, request.actor);
    return walk->result.ending == WFC_WALK_NO_MEMORY ? wfc_out_of_memory(error) : WFC_OK;
}

static wfc_walk_ending find_cell(const wfc_atlas *atlas, const int32_t at[WFC_AXES],
                                 uint32_t *cell) {
    const uint32_t *size = atlas->request->grid.size;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        if (at[axis] < 0 || (uint32_t)at[axis] >= size[axis]) {
            return WFC_WALK_OUTSIDE;
        }
    }
    *cell = (uint32_t)at[0] + size[0] * ((uint32_t)at[1] + size[1] * (uint32_t)at[2]);
    const wfc_piece *piece = atlas->pieces[*cell];
    return piece && piece->link_count > 0 ? WFC_WALK_ARRIVED : WFC_WALK_NOT_WALKABLE;
}

static bool is_avoided(const wfc_atlas *atlas, const wfc_walk *walk, uint32_t cell) {
    const wfc_tile *tile = &atlas->checker->ruleset->tiles[atlas->pieces[cell]->tile];
    for (uint32_t bits = tile->tag_count ? walk->style.avoided : 0; bits != 0; bits &= bits - 1) {
        for (uint32_t i = 0; i < tile->tag_count; i++) {
            if (strcmp(tile->tags[i], walk->specials[__builtin_ctz(bits)].tag) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* The cells on a shortest route, or 0 if there is none. It keeps to the cells of `route` in their
 * order, if that is not NULL. */
static uint32_t shortest(wfc_atlas *atlas, const wfc_walk *walk, uint32_t from, uint32_t to,
                         const uint32_t *route) {
    const wfc_neighbour_lists *lists = &atlas->neighbours;
    const uint32_t most_links = atlas->checker->most_links;
    uint32_t found = 0;
    uint32_t count = 1;
    atlas->queue[0] = from * most_links;
    atlas->marks[atlas->queue[0]] = 1;
    for (uint32_t next = 0; next < count && found == 0; next++) {
        const uint32_t link = atlas->queue[next];
        const uint32_t cell = link / most_links;
        const uint32_t depth = atlas->marks[link];
        found = cell == to ? depth : 0;
        for (uint32_t i = lists->starts[cell]; i < lists->starts[cell + 1]; i++) {
            const uint32_t other = lists->cells[i];
            const wfc_face back = lists->backs[i];
            if (wfc_has_face(atlas->pieces[cell]->links[link % most_links], lists->faces[i]) &&
                wfc_atlas_is_open(atlas, other, back) && !is_avoided(atlas, walk, other) &&
                (route == NULL || (depth < walk->plan.cell_count && route[depth] == other)) &&
                atlas->marks[wfc_atlas_link(atlas, other, back)] == 0) {
                atlas->queue[count] = wfc_atlas_link(atlas, other, back);
                atlas->marks[atlas->queue[count++]] = depth + 1;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        atlas->marks[atlas->queue[i]] = 0;
    }
    return found;
}

bool wfc_check_walk(wfc_atlas *atlas, const wfc_walk *walk, wfc_error *fault) {
    uint32_t from = 0;
    uint32_t to = 0;
    wfc_walk_ending ending = find_cell(atlas, walk->from, &from);
    ending = ending == WFC_WALK_ARRIVED ? find_cell(atlas, walk->to, &to) : ending;
    const uint32_t length = ending == WFC_WALK_ARRIVED ? shortest(atlas, walk, from, to, NULL) : 0;
    if (ending == WFC_WALK_ARRIVED && length == 0) {
        const wfc_walk fearless = {.specials = walk->specials};
        ending = shortest(atlas, &fearless, from, to, NULL) ? WFC_WALK_BLOCKED : WFC_WALK_NO_ROUTE;
    }
    if (walk->result.ending != ending) {
        return WFC_FAULT(fault, "the walker says \"%s\", but a search says \"%s\"",
                         wfc_walk_ending_name(walk->result.ending), wfc_walk_ending_name(ending));
    }
    const uint32_t obstacle = walk->result.obstacle;
    if (ending == WFC_WALK_BLOCKED && (obstacle >= atlas->cell_count || !atlas->pieces[obstacle] ||
                                       !is_avoided(atlas, walk, obstacle))) {
        return WFC_FAULT(fault, "the walker blames a cell that the style may use");
    }
    const wfc_walk_plan *plan = &walk->plan;
    if (plan->cell_count != length ||
        (length > 0 &&
         (plan->cells[0] != from || shortest(atlas, walk, from, to, plan->cells) != length))) {
        return WFC_FAULT(fault, "the plan is not a shortest route, of %u cells", length);
    }
    return true;
}

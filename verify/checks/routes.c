/* Distances, and what lies before and behind doors. */
#include "checks/levels.h"

#include <string.h>

#define UNSEEN UINT32_MAX

/* A node is cell * links + link. */
typedef struct search {
    const wfc_board *board;
    const wfc_neighbour_lists *lists;
    uint32_t links;
    uint32_t *from; /* by node: the one before it; itself for a start */
    uint32_t *queue;
} search;

/* The cell's link that has the face, or UNSEEN. */
static uint32_t link_with(const search *state, uint32_t cell, wfc_face face) {
    const wfc_piece *piece = wfc_piece_at(state->board, cell);
    const bool *walkable = state->board->demands->walkable;
    if (walkable != NULL) {
        return wfc_board_holds(state->board, cell, walkable) ? 0 : UNSEEN;
    }
    return piece != NULL && wfc_has_face(piece->open_faces, face) ? piece->link_at[face] : UNSEEN;
}

static uint32_t queue_starts(const search *state, const bool *starts) {
    uint32_t size = 0;
    memset(state->from, 0xff, (size_t)state->board->cell_count * state->links * sizeof(uint32_t));
    for (uint32_t cell = 0; cell < state->board->cell_count; cell++) {
        for (wfc_face face = 0; wfc_board_holds(state->board, cell, starts) && face < WFC_MAX_FACES;
             face++) {
            const uint32_t link = link_with(state, cell, face);
            const uint32_t node = cell * state->links + link;
            if (link != UNSEEN && state->from[node] == UNSEEN) {
                state->queue[size++] = state->from[node] = node;
            }
        }
    }
    return size;
}

/* The last node of a shortest route, or UNSEEN. `doors` may be NULL. */
static uint32_t find_route(const search *state, const bool *starts, const bool *doors,
                           const bool *goals) {
    const wfc_neighbour_lists *lists = state->lists;
    uint32_t size = queue_starts(state, starts);
    for (uint32_t next = 0; next < size; next++) {
        const uint32_t node = state->queue[next];
        const uint32_t cell = node / state->links;
        if (wfc_board_holds(state->board, cell, goals)) {
            return node;
        }
        for (uint32_t i = lists->starts[cell]; i < lists->starts[cell + 1]; i++) {
            const uint32_t other = lists->cells[i];
            const uint32_t link = link_with(state, other, lists->backs[i]);
            const uint32_t reached = other * state->links + link;
            if (link_with(state, cell, lists->faces[i]) == node % state->links && link != UNSEEN &&
                state->from[reached] == UNSEEN &&
                !(doors != NULL && wfc_board_holds(state->board, other, doors))) {
                state->from[reached] = node;
                state->queue[size++] = reached;
            }
        }
    }
    return UNSEEN;
}

/* Returns its steps, and sets *first to its first cell. */
static uint32_t trace(const search *state, uint32_t node, bool mark, uint32_t *first) {
    for (uint32_t steps = 0;; steps++, node = state->from[node]) {
        *first = node / state->links;
        if (mark) {
            wfc_mark_cell(state->board, *first, WFC_MARK_CELL);
        }
        if (state->from[node] == node) {
            return steps;
        }
    }
}

static void check(const search *state, size_t index) {
    const wfc_board *board = state->board;
    const wfc_request *request = board->demands->request;
    const wfc_level_demand *demand = &request->levels[index];
    const wfc_check check = (wfc_check)(WFC_CHECK_REGION + demand->kind);
    bool *const *sets = board->demands->level_sets[index];
    const uint32_t last = demand->kind == WFC_LEVEL_DISTANCE ? 1 : 2;
    const char *const *names = demand->tiles;
    wfc_site site = {WFC_NO_CELL, WFC_MAX_FACES, WFC_NO_CELL, index};
    uint32_t end = find_route(state, sets[0], NULL, sets[last]);
    if (end == UNSEEN) {
        WFC_VIOLATION(board, check, site, "there is no route from \"%s\" to \"%s\"", names[0],
                      names[last]);
        return;
    }
    site.cell = end / state->links;
    if (demand->kind == WFC_LEVEL_DISTANCE) {
        uint32_t first = 0;
        const uint32_t steps = trace(state, end, false, &first);
        const bool near = steps < demand->min;
        if (near || steps > demand->max) {
            trace(state, end, true, near ? &site.other : &first);
            WFC_VIOLATION(board, check, site,
                          "\"%s\" is %u step%s from \"%s\" at %s, but must be at %s %u", names[1],
                          steps, steps == 1 ? "" : "s", names[0], wfc_place_of(request, first).text,
                          near ? "least" : "most", near ? demand->min : demand->max);
        }
        return;
    }
    end = find_route(state, sets[0], sets[1], sets[2]);
    if (demand->kind == WFC_LEVEL_BEFORE && end == UNSEEN) {
        WFC_VIOLATION(board, check, site, "every route from \"%s\" to \"%s\" enters \"%s\"",
                      names[0], names[2], names[1]);
    } else if (demand->kind == WFC_LEVEL_BEHIND && end != UNSEEN) {
        site.cell = end / state->links;
        trace(state, end, true, &site.other);
        WFC_VIOLATION(board, check, site, "\"%s\" is reached from \"%s\" at %s without \"%s\"",
                      names[2], names[0], wfc_place_of(request, site.other).text, names[1]);
    }
}

void wfc_check_route(const wfc_board *board, const wfc_neighbour_lists *lists, size_t index) {
    const uint32_t links = board->checker->most_links > 0 ? board->checker->most_links : 1;
    const size_t nodes = (size_t)board->cell_count * links;
    uint32_t *memory = wfc_pool_array(board->scratch, nodes, 2 * sizeof *memory);
    if (memory != NULL) {
        check(&(search){board, lists, links, memory, memory + nodes}, index);
        wfc_pool_free(board->scratch, memory);
    }
}

/* Regions, runs and mirrors. */
#include "checks/levels.h"

typedef struct inspection {
    const wfc_board *board;
    wfc_neighbour_lists lists;
    uint32_t *marks; /* by cell, as is the next */
    uint32_t *queue;
    size_t index;
    const wfc_level_demand *demand;
    const bool *chosen;
} inspection;

static wfc_site site_of(const inspection *state, uint32_t cell, uint32_t other) {
    return (wfc_site){cell, WFC_MAX_FACES, other, state->index};
}

static wfc_place_text place(const inspection *state, uint32_t cell) {
    return wfc_place_of(state->board->demands->request, cell);
}

static void clear_marks(const inspection *state) {
    for (uint32_t cell = 0; cell < state->board->cell_count; cell++) {
        state->marks[cell] = WFC_NO_CELL;
    }
}

uint32_t wfc_flood_region(const wfc_neighbour_lists *lists, const uint32_t *pieces,
                          const bool *chosen, uint32_t start, uint32_t *regions, uint32_t *queue) {
    uint32_t size = 1;
    queue[0] = regions[start] = start;
    for (uint32_t next = 0; next < size; next++) {
        for (uint32_t i = lists->starts[queue[next]]; i < lists->starts[queue[next] + 1]; i++) {
            const uint32_t other = lists->cells[i];
            if (regions[other] == WFC_NO_CELL && pieces[other] < WFC_PIECE_REMOVED &&
                chosen[pieces[other]]) {
                regions[other] = start;
                queue[size++] = other;
            }
        }
    }
    return size;
}

/* 0 if the cell starts no new region. */
static uint32_t flood(const inspection *state, uint32_t cell) {
    return state->marks[cell] == WFC_NO_CELL && wfc_board_holds(state->board, cell, state->chosen)
               ? wfc_flood_region(&state->lists, state->board->pieces, state->chosen, cell,
                                  state->marks, state->queue)
               : 0;
}

/* Every region but the largest is a violation. */
static void check_region(const inspection *state) {
    const wfc_board *board = state->board;
    uint32_t largest = WFC_NO_CELL;
    uint32_t most = 0;
    clear_marks(state);
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const uint32_t size = flood(state, cell);
        largest = size > most ? cell : largest;
        most = size > most ? size : most;
    }
    if (most == 0) {
        WFC_VIOLATION(board, WFC_CHECK_REGION, site_of(state, WFC_NO_CELL, WFC_NO_CELL),
                      "no cell holds \"%s\"", state->demand->tiles[0]);
    }
    clear_marks(state);
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const uint32_t size = flood(state, cell);
        if (size == 0 || cell == largest) {
            continue;
        }
        WFC_VIOLATION(board, WFC_CHECK_REGION, site_of(state, cell, WFC_NO_CELL),
                      "%u cell%s of \"%s\" %s cut off from the %u at %s", size,
                      size == 1 ? "" : "s", state->demand->tiles[0], size == 1 ? "is" : "are", most,
                      place(state, largest).text);
        for (uint32_t i = 0; i < size; i++) {
            wfc_mark_cell(board, state->queue[i], WFC_MARK_CELL);
        }
    }
}

static bool is_unseen_member(const inspection *state, uint32_t cell) {
    return cell != WFC_NO_CELL && state->marks[cell] == WFC_NO_CELL &&
           wfc_board_holds(state->board, cell, state->chosen);
}

static void check_run(const inspection *state, uint32_t start, wfc_face face) {
    uint32_t length = 0;
    uint32_t cell = start;
    for (; is_unseen_member(state, cell); cell = wfc_neighbour_at(&state->lists, cell, face)) {
        state->marks[cell] = start;
        state->queue[length++] = cell;
    }
    if (cell == start) {
        WFC_VIOLATION(state->board, WFC_CHECK_MAX_RUN, site_of(state, start, WFC_NO_CELL),
                      "\"%s\" runs right round the grid towards %s", state->demand->tiles[0],
                      wfc_checked_face_name(state->board->grid->kind, face));
    } else if (length > state->demand->max) {
        WFC_VIOLATION(state->board, WFC_CHECK_MAX_RUN,
                      site_of(state, start, state->queue[length - 1]),
                      "\"%s\" runs for %u cell%s, to %s; the most is %u", state->demand->tiles[0],
                      length, length == 1 ? "" : "s", place(state, state->queue[length - 1]).text,
                      state->demand->max);
    } else {
        return;
    }
    for (uint32_t i = 0; i < length; i++) {
        wfc_mark_cell(state->board, state->queue[i], WFC_MARK_CELL);
    }
}

/* Runs that have a first cell come first; whatever is then left lies in rings. */
static void check_runs(const inspection *state) {
    const wfc_board *board = state->board;
    for (wfc_face face = 0; face < board->checker->face_count; face += 2) {
        clear_marks(state);
        for (uint32_t round = 0; round < 2; round++) {
            for (uint32_t cell = 0; cell < board->cell_count; cell++) {
                if (is_unseen_member(state, cell) &&
                    (round == 1 || !is_unseen_member(state, wfc_neighbour_at(&state->lists, cell,
                                                                             wfc_facing(face))))) {
                    check_run(state, cell, face);
                }
            }
        }
    }
}

static void check_mirror(const inspection *state) {
    const wfc_board *board = state->board;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        for (uint32_t cell = 0; (state->demand->axes >> axis & 1U) && cell < board->cell_count;
             cell++) {
            const uint32_t other = wfc_cell_opposite(board->grid->size, cell, axis);
            if (cell <= other && wfc_piece_at(board, cell) && wfc_piece_at(board, other) &&
                !wfc_pieces_reflect(&board->demands->reflections[axis], board->pieces[cell],
                                    board->pieces[other])) {
                WFC_VIOLATION(board, WFC_CHECK_MIRROR, site_of(state, cell, other),
                              "\"%s\" is not the mirror image of \"%s\" at %s",
                              wfc_piece_at(board, cell)->name, wfc_piece_at(board, other)->name,
                              place(state, other).text);
            }
        }
    }
}

static void check_route(const inspection *state) {
    wfc_check_route(state->board, &state->lists, state->index);
}

static void check_join(const inspection *state) {
    wfc_check_join(state->board, state->index);
}

void wfc_check_levels(const wfc_board *board) {
    static void (*const checks[WFC_LEVEL_KINDS])(const inspection *state) = {
        [WFC_LEVEL_REGION] = check_region, [WFC_LEVEL_MAX_RUN] = check_runs,
        [WFC_LEVEL_MIRROR] = check_mirror, [WFC_LEVEL_DISTANCE] = check_route,
        [WFC_LEVEL_BEHIND] = check_route,  [WFC_LEVEL_BEFORE] = check_route,
        [WFC_LEVEL_JOIN] = check_join,
    };
    const wfc_request *request = board->demands->request;
    if (request->level_count == 0) {
        return;
    }
    inspection state = {
        .board = board,
        .marks = wfc_pool_array(board->scratch, board->cell_count, sizeof(uint32_t)),
        .queue = wfc_pool_array(board->scratch, board->cell_count, sizeof(uint32_t)),
    };
    if (board->scratch->failed ||
        !wfc_list_neighbours(board->demands, board->scratch, &state.lists)) {
        return;
    }
    for (; state.index < request->level_count; state.index++) {
        state.demand = &request->levels[state.index];
        state.chosen = board->demands->level_sets[state.index][0];
        checks[state.demand->kind](&state);
    }
}

/* How many cells hold a tile, and how far apart they are. */
#include "checks/board.h"
#include "checks/neighbours.h"

void wfc_check_counts(const wfc_board *board) {
    const wfc_request *request = board->demands->request;
    for (size_t i = 0; i < request->count_count; i++) {
        const wfc_count_demand in_cells = wfc_count_in_cells(board->demands, i);
        const wfc_count_demand *demand = &in_cells;
        const bool *chosen = board->demands->counted[i];
        uint32_t count = 0;
        for (uint32_t cell = 0; cell < board->cell_count; cell++) {
            count += wfc_board_holds(board, cell, chosen);
        }
        const bool too_many = count > demand->max;
        if (too_many || count < demand->min) {
            WFC_VIOLATION(board, WFC_CHECK_COUNT,
                          ((wfc_site){WFC_NO_CELL, WFC_MAX_FACES, WFC_NO_CELL, i}),
                          "\"%s\" is in %u cell%s, but must be in at %s %u", demand->tiles, count,
                          count == 1 ? "" : "s", too_many ? "most" : "least",
                          too_many ? demand->max : demand->min);
        }
        for (uint32_t cell = 0; too_many && cell < board->cell_count; cell++) {
            if (wfc_board_holds(board, cell, chosen)) {
                wfc_mark_cell(board, cell, WFC_MARK_CELL);
            }
        }
    }
}

/* One breadth-first search from all the spaced cells at once. Each cell is claimed by the nearest,
 * and two that are too close show where their claims touch. */
typedef struct claim {
    uint32_t owner; /* WFC_NO_CELL until it is reached */
    uint32_t steps;
} claim;

typedef struct search {
    const wfc_board *board;
    wfc_neighbour_lists lists; /* only for a graph */
    claim *claims;
    uint32_t *queue;
    bool *reported; /* by owner, so that two claims with a long border are one violation */
} search;

static void report_crowding(const search *state, const wfc_spacing_demand *demand, claim near,
                            claim far) {
    const uint32_t steps = near.steps + 1 + far.steps;
    if (near.owner == far.owner || steps >= demand->distance ||
        (state->reported[near.owner] && state->reported[far.owner])) {
        return;
    }
    state->reported[near.owner] = true;
    state->reported[far.owner] = true;
    const size_t index = (size_t)(demand - state->board->demands->request->spacings);
    WFC_VIOLATION(state->board, WFC_CHECK_SPACING,
                  ((wfc_site){near.owner, WFC_MAX_FACES, far.owner, index}),
                  "\"%s\" is also at %s, within %u step%s; they must be %u apart", demand->tiles,
                  wfc_place_of(state->board->demands->request, far.owner).text, steps,
                  steps == 1 ? "" : "s", demand->distance);
}

/* Removed cells may be among them. Lists for a whole grid would outweigh all else in the check. */
static const uint32_t *neighbours_of(const search *state, uint32_t cell,
                                     uint32_t room[WFC_MAX_FACES], uint32_t *count) {
    if (state->lists.starts == NULL) {
        *count = wfc_cells_beside(state->board->grid, cell, room);
        return room;
    }
    *count = state->lists.starts[cell + 1] - state->lists.starts[cell];
    return &state->lists.cells[state->lists.starts[cell]];
}

static void check_spacing(const search *state, const wfc_spacing_demand *demand,
                          const bool *chosen) {
    uint32_t queued = 0;
    for (uint32_t cell = 0; cell < state->board->cell_count; cell++) {
        const bool source = wfc_board_holds(state->board, cell, chosen);
        state->claims[cell] = (claim){source ? cell : WFC_NO_CELL, 0};
        state->reported[cell] = false;
        if (source) {
            state->queue[queued++] = cell;
        }
    }
    for (uint32_t next = 0; next < queued; next++) {
        const uint32_t cell = state->queue[next];
        const claim near = state->claims[cell];
        if (near.steps > demand->distance / 2) {
            break;
        }
        uint32_t room[WFC_MAX_FACES];
        uint32_t count = 0;
        const uint32_t *others = neighbours_of(state, cell, room, &count);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t other = others[i];
            if (state->claims[other].owner != WFC_NO_CELL) {
                report_crowding(state, demand, near, state->claims[other]);
            } else if (state->board->pieces[other] != WFC_PIECE_REMOVED) {
                state->claims[other] = (claim){near.owner, near.steps + 1};
                state->queue[queued++] = other;
            }
        }
    }
}

void wfc_check_spacings(const wfc_board *board) {
    const wfc_request *request = board->demands->request;
    if (request->spacing_count == 0) {
        return;
    }
    search state = {
        .board = board,
        .claims = wfc_pool_array(board->scratch, board->cell_count, sizeof(claim)),
        .queue = wfc_pool_array(board->scratch, board->cell_count, sizeof(uint32_t)),
        .reported = wfc_pool_array(board->scratch, board->cell_count, sizeof(bool)),
    };
    if (board->scratch->failed ||
        (board->grid->kind == WFC_GRID_GRAPH &&
         !wfc_list_neighbours(board->demands, board->scratch, &state.lists))) {
        return;
    }
    for (size_t i = 0; i < request->spacing_count; i++) {
        check_spacing(&state, &request->spacings[i], board->demands->spaced[i]);
    }
}

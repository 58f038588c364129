#include "pieces/layout.h"

#include "pieces/orient.h"
#include "support/error.h"

enum {
    BATCH = 256,
};

wfc_status wfc_layout_admit(const wfc_grid *grid, wfc_error *error) {
    const uint32_t *size = grid->size;
    const double cells = (double)size[0] * size[1] * size[2];
    if (cells < 1 || cells > WFC_MAX_CELLS) {
        return WFC_REFUSE(error, "a grid must have from 1 to %d cells", WFC_MAX_CELLS);
    }
    if (grid->kind != WFC_GRID_CUBE && size[2] > 1) {
        return WFC_REFUSE(error, "there are %u layers, but only a cube grid has layers", size[2]);
    }
    if (grid->kind == WFC_GRID_HEX && grid->periodic[1] && size[1] % 2 != 0) {
        return WFC_REFUSE(error, "a hex grid needs an even height to wrap in y");
    }
    for (size_t i = 0; grid->kind == WFC_GRID_GRAPH && i < grid->edge_count; i++) {
        const wfc_edge edge = grid->edges[i];
        const wfc_face back = wfc_far_face(grid, &grid->edges[i]);
        if (edge.from >= size[0] || edge.to >= size[0] || edge.face >= WFC_MAX_FACES ||
            back >= WFC_MAX_FACES) {
            return WFC_REFUSE(error, "edge %zu of the graph has no such node or face", i);
        }
        if (edge.from == edge.to && back != (edge.face ^ 1U)) {
            return WFC_REFUSE(error,
                              "edge %zu joins a node to itself, by faces that are not opposite", i);
        }
    }
    return WFC_OK;
}

typedef struct walk {
    const wfc_grid *grid;
    wfc_edge_visitor *visit;
    void *context;
    size_t count;
    wfc_edge edges[BATCH];
} walk;

static uint32_t next_wrapped(uint32_t at, uint32_t size) {
    return at + 1 == size ? 0 : at + 1;
}

static bool has_next(const wfc_grid *grid, uint32_t axis, uint32_t at) {
    return at + 1 < grid->size[axis] || grid->periodic[axis];
}

static void hand_over_if_full(walk *state) {
    if (state->count == BATCH) {
        state->visit(state->context, state->edges, BATCH);
        state->count = 0;
    }
}

/* The edges from one row to the row at (to_y, to_z), moved along by `shift`. */
static void join_rows(walk *state, uint32_t row, uint32_t to_y, uint32_t to_z, int shift,
                      wfc_face face) {
    const uint32_t width = state->grid->size[0];
    const uint32_t to_row = width * (to_y + state->grid->size[1] * to_z);
    /* The cell at one end looks past the end of the other row. */
    const uint32_t first = shift < 0;
    const uint32_t end = width - (shift > 0);
    for (uint32_t x = first; x < end;) {
        const size_t room = BATCH - state->count;
        const uint32_t stop = end - x < room ? end : x + (uint32_t)room;
        wfc_edge *edge = state->edges + state->count;
        state->count += stop - x;
        for (; x < stop; x++) {
            *edge++ = (wfc_edge){row + x, to_row + x + (uint32_t)shift, face};
        }
        hand_over_if_full(state);
    }
    if (shift != 0 && state->grid->periodic[0]) {
        const uint32_t x = shift > 0 ? width - 1 : 0;
        state->edges[state->count++] = (wfc_edge){row + x, to_row + width - 1 - x, face};
        hand_over_if_full(state);
    }
}

static void visit_row(walk *state, uint32_t y, uint32_t z) {
    const wfc_grid *grid = state->grid;
    const uint32_t row = grid->size[0] * (y + grid->size[1] * z);
    const uint32_t below = next_wrapped(y, grid->size[1]);
    const uint32_t above = next_wrapped(z, grid->size[2]);
    join_rows(state, row, y, z, 1, WFC_FACE_POS_X);
    if (has_next(grid, 1, y)) {
        if (grid->kind == WFC_GRID_HEX) {
            join_rows(state, row, below, z, y % 2 ? 1 : 0, WFC_FACE_SOUTH_EAST);
            join_rows(state, row, below, z, y % 2 ? 0 : -1, WFC_FACE_SOUTH_WEST);
        } else {
            join_rows(state, row, below, z, 0, WFC_FACE_POS_Y);
        }
    }
    if (grid->kind == WFC_GRID_CUBE && has_next(grid, 2, z)) {
        join_rows(state, row, y, above, 0, WFC_FACE_POS_Z);
    }
}

void wfc_visit_edges(const wfc_grid *grid, wfc_edge_visitor *visit, void *context) {
    if (grid->kind == WFC_GRID_GRAPH) {
        if (grid->edge_count > 0) { /* otherwise `edges` may be NULL */
            visit(context, grid->edges, grid->edge_count);
        }
        return;
    }
    walk state = {.grid = grid, .visit = visit, .context = context};
    for (uint32_t z = 0; z < grid->size[2]; z++) {
        for (uint32_t y = 0; y < grid->size[1]; y++) {
            visit_row(&state, y, z);
        }
    }
    visit(context, state.edges, state.count);
}

/* Moves by a step of -1, 0 or 1. False if that leaves the grid. */
static bool step_along(const wfc_grid *grid, uint32_t axis, int step, uint32_t *at) {
    *at += (uint32_t)step;
    if (*at < grid->size[axis]) {
        return true;
    }
    *at = step < 0 ? grid->size[axis] - 1 : 0;
    return grid->periodic[axis];
}

uint32_t wfc_cells_beside(const wfc_grid *grid, uint32_t cell, uint32_t cells[WFC_MAX_FACES]) {
    static const int steps[][WFC_MAX_FACES][WFC_AXES] = {
        {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}},
        {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {-1, -1, 0}, {-1, 1, 0}, {0, -1, 0}}, /* hex, even row */
        {{1, 0, 0}, {-1, 0, 0}, {1, 1, 0}, {0, -1, 0}, {0, 1, 0}, {1, -1, 0}},   /* and odd */
    };
    uint32_t from[WFC_AXES];
    wfc_coordinates_in(grid->size, cell, from);
    const uint32_t row = grid->kind == WFC_GRID_HEX ? 1 + from[1] % 2 : 0;
    uint32_t count = 0;
    for (wfc_face face = 0; face < wfc_faces_of(grid->kind); face++) {
        const int *step = steps[row][face];
        uint32_t at[] = {from[0], from[1], from[2]};
        if (step_along(grid, 0, step[0], &at[0]) && step_along(grid, 1, step[1], &at[1]) &&
            step_along(grid, 2, step[2], &at[2])) {
            cells[count++] = wfc_cell_in(grid->size, at);
        }
    }
    return count;
}

void wfc_window_cells(const uint32_t size[WFC_AXES], const uint32_t window[WFC_AXES],
                      const uint32_t at[WFC_AXES], uint32_t *restrict cells) {
    for (uint32_t k = 0, z = at[2]; k < window[2]; k++, z = next_wrapped(z, size[2])) {
        for (uint32_t j = 0, y = at[1]; j < window[1]; j++, y = next_wrapped(y, size[1])) {
            for (uint32_t i = 0, x = at[0]; i < window[0]; i++, x = next_wrapped(x, size[0])) {
                *cells++ = x + size[0] * (y + size[1] * z);
            }
        }
    }
}

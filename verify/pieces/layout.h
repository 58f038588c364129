/* Which cells of a grid touch, worked out apart from the solver's grids. */
#ifndef WFC_VERIFY_LAYOUT_H
#define WFC_VERIFY_LAYOUT_H

#include <wfckit/grid.h>

/* The other calls need a grid that passes this one. */
wfc_status wfc_layout_admit(const wfc_grid *grid, wfc_error *error);

static inline uint32_t wfc_cells_in(const uint32_t size[WFC_AXES]) {
    return size[0] * size[1] * size[2];
}

static inline void wfc_coordinates_in(const uint32_t size[WFC_AXES], uint32_t cell,
                                      uint32_t at[WFC_AXES]) {
    at[0] = cell % size[0];
    at[1] = cell / size[0] % size[1];
    at[2] = cell / size[0] / size[1];
}

static inline uint32_t wfc_cell_in(const uint32_t size[WFC_AXES], const uint32_t at[WFC_AXES]) {
    return at[0] + size[0] * (at[1] + size[1] * at[2]);
}

typedef void wfc_edge_visitor(void *context, const wfc_edge *edges, size_t count);

/* Hands over each pair of neighbours once, in batches, so that a large grid needs no list. */
void wfc_visit_edges(const wfc_grid *grid, wfc_edge_visitor *visit, void *context);

static inline bool wfc_may_turn(const wfc_grid *grid) {
    return grid->kind == WFC_GRID_GRAPH && grid->to_faces != NULL;
}

/* The face of `to`, for an edge where wfc_visit_edges put it. */
static inline wfc_face wfc_far_face(const wfc_grid *grid, const wfc_edge *edge) {
    return wfc_may_turn(grid) ? grid->to_faces[edge - grid->edges] : (wfc_face)(edge->face ^ 1U);
}

/* Writes the neighbours of one cell of any grid but a graph, and returns how many there are. */
uint32_t wfc_cells_beside(const wfc_grid *grid, uint32_t cell, uint32_t cells[WFC_MAX_FACES]);

/* The cell that lies opposite when the axis is reversed. */
static inline uint32_t wfc_cell_opposite(const uint32_t size[WFC_AXES], uint32_t cell,
                                         uint32_t axis) {
    uint32_t at[WFC_AXES];
    wfc_coordinates_in(size, cell, at);
    at[axis] = size[axis] - 1 - at[axis];
    return wfc_cell_in(size, at);
}

/* The cells of a window that starts at `at`, x first, wrapping on every axis. */
void wfc_window_cells(const uint32_t size[WFC_AXES], const uint32_t window[WFC_AXES],
                      const uint32_t at[WFC_AXES], uint32_t *restrict cells);

#endif

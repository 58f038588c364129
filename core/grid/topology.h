/* A grid in the form that the solver walks.
 *
 * A lattice stores no neighbours. Each cell has a shape, which says what borders it lies on, and
 * all cells of one shape find their neighbours at the same offsets. A graph lists its arcs. */
#ifndef WFC_GRID_TOPOLOGY_H
#define WFC_GRID_TOPOLOGY_H

#include <wfckit/grid.h>

#include "support/pool.h"

enum {
    WFC_SHAPES = 64,
    WFC_SHAPE_RIM = 0xf, /* the bits of a cell that is first or last in x or y */
    WFC_OFFSET_ROW = 8,
};

typedef struct wfc_arc {
    uint32_t cell; /* the neighbour, or the cell count where there is none */
    uint16_t face; /* of the cell that the arc leaves */
    uint16_t back; /* of the neighbour; only on a graph can it be other than the opposite face */
} wfc_arc;

static inline wfc_arc wfc_straight_arc(uint32_t cell, uint32_t face) {
    return (wfc_arc){cell, (uint16_t)face, (uint16_t)(face ^ 1U)};
}

static inline bool wfc_arc_is_turned(wfc_arc arc) {
    return arc.back != (arc.face ^ 1U);
}

static inline wfc_face wfc_to_face(const wfc_grid *graph, size_t edge) {
    return graph->to_faces ? graph->to_faces[edge] : (wfc_face)(graph->edges[edge].face ^ 1U);
}

/* The same edge from its other end, for an arc that leaves `cell`. */
static inline wfc_arc wfc_arc_reversed(uint32_t cell, wfc_arc arc) {
    return (wfc_arc){cell, arc.back, arc.face};
}

/* True of one of the two arcs of an edge. */
static inline bool wfc_arc_leads(uint32_t cell, wfc_arc arc) {
    return wfc_arc_is_turned(arc) ? cell < arc.cell : arc.face % 2 == 0;
}

typedef struct wfc_topology {
    wfc_grid grid; /* without its edges */
    uint32_t cell_count;
    uint32_t face_count;
    uint32_t max_degree;
    int32_t offsets[WFC_SHAPES][WFC_OFFSET_ROW]; /* a lattice's */
    /* For each set of faces of a square cell off the rim, the offsets across those alone. */
    int32_t steps[16][4];
    uint32_t *first_arc; /* a graph's, by cell; NULL on a lattice */
    wfc_arc *arcs;
    bool turned;                   /* whether any arc is */
    const struct wfc_turns *turns; /* the rules', for whoever propagates along such arcs to set */
} wfc_topology;

/* `grid` has passed wfc_grid_check. */
bool wfc_topology_init(wfc_topology *topology, const wfc_grid *grid, wfc_pool *pool);

/* The arc that leads back along a graph's arc of this number. */
wfc_arc wfc_reverse_of(const wfc_topology *topology, uint32_t number);

uint32_t wfc_grid_neighbour_at(const wfc_grid *grid, const uint32_t at[WFC_AXES], wfc_face face);

/* Two bits an axis, for "first" and "last". A hex grid keeps its row's parity in those of z. */
static inline uint8_t wfc_shape_at(const wfc_grid *grid, const uint32_t at[WFC_AXES]) {
    uint32_t shape = 0;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        shape |= ((at[axis] == 0 ? 1U : 0U) | (at[axis] + 1 == grid->size[axis] ? 2U : 0U))
                 << (2 * axis);
    }
    return (uint8_t)(grid->kind == WFC_GRID_HEX ? shape ^ (at[1] % 2) << 4 : shape);
}

/* The offset of a missing neighbour overshoots the grid, and so lands on `cell_count`. */
static inline size_t wfc_offset_cell(size_t cell, int32_t offset, size_t cell_count) {
    const size_t moved = cell + (size_t)offset;
    return moved < cell_count ? moved : cell_count;
}

/* A cell's arcs are numbered from here, uniquely in the grid, up to the next cell's first. */
static inline uint32_t wfc_first_arc(const wfc_topology *topology, uint32_t cell) {
    return topology->first_arc ? topology->first_arc[cell] : cell * topology->face_count;
}

static inline uint32_t wfc_degree(const wfc_topology *topology, uint32_t cell) {
    return topology->first_arc ? topology->first_arc[cell + 1] - topology->first_arc[cell]
                               : topology->face_count;
}

static inline wfc_arc wfc_topology_arc(const wfc_topology *topology, uint32_t cell, uint32_t shape,
                                       uint32_t index) {
    if (topology->first_arc) {
        return topology->arcs[topology->first_arc[cell] + index];
    }
    return wfc_straight_arc(
        (uint32_t)wfc_offset_cell(cell, topology->offsets[shape][index], topology->cell_count),
        index);
}

#endif

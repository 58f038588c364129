/* Grids: which cell touches which, and by what face. */
#ifndef WFCKIT_GRID_H
#define WFCKIT_GRID_H

#include <wfckit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wfc_grid_kind {
    WFC_GRID_SQUARE, /* four faces; every other kind has six */
    WFC_GRID_CUBE,
    WFC_GRID_HEX, /* points up and down; odd rows sit half a cell to the right */
    WFC_GRID_GRAPH,
} wfc_grid_kind;

/* x runs right, y down the image and z up through the layers. A face lies on axis `face / 2`, and
 * its opposite is `face ^ 1`. */
typedef enum wfc_face {
    WFC_FACE_POS_X,
    WFC_FACE_NEG_X,
    WFC_FACE_POS_Y,
    WFC_FACE_NEG_Y,
    WFC_FACE_POS_Z,
    WFC_FACE_NEG_Z,
    WFC_MAX_FACES,

    WFC_FACE_EAST = WFC_FACE_POS_X,
    WFC_FACE_WEST = WFC_FACE_NEG_X,
    WFC_FACE_SOUTH_EAST = WFC_FACE_POS_Y,
    WFC_FACE_NORTH_WEST = WFC_FACE_NEG_Y,
    WFC_FACE_SOUTH_WEST = WFC_FACE_POS_Z,
    WFC_FACE_NORTH_EAST = WFC_FACE_NEG_Z,
} wfc_face;

enum {
    WFC_AXES = 3,
    WFC_MAX_CELLS = 1 << 28,
    WFC_NO_CELL = INT32_MAX,
};

/* Cell `to` lies against `face` of cell `from`, and so `from` against the opposite face of `to`,
 * unless the grid has `to_faces`.
 * A face may have any number of edges: each is a neighbour, and an open face joins them all. */
typedef struct wfc_edge {
    uint32_t from;
    uint32_t to;
    wfc_face face;
} wfc_edge;

/* Cell (x, y, z) has index x + size[0] * (y + size[1] * z). */
typedef struct wfc_grid {
    wfc_grid_kind kind;
    uint32_t size[WFC_AXES]; /* 1 on an unused axis; a graph is {nodes, 1, 1} */
    bool periodic[WFC_AXES]; /* ignored on an unused axis; a hex grid needs an even height for y */
    const wfc_edge *edges;   /* graphs only */
    size_t edge_count;
    /* NULL, or for each edge the face of `to` that it joins. Where that is not the opposite face,
     * the edge is *turned*: each of its cells sees the other's tile turned, so that the two faces
     * lie opposite. The turn is about z if that will do, or else x, or else y. The rules must be
     * the same after a quarter turn about that axis, and the two cells must differ. */
    const wfc_face *to_faces;
} wfc_grid;

/* WFC_INVALID if the grid is malformed or has more than WFC_MAX_CELLS cells. */
WFC_API wfc_status wfc_grid_check(const wfc_grid *grid, wfc_error *error);

/* These two need a grid that passes wfc_grid_check. */
WFC_API uint32_t wfc_grid_cell_count(const wfc_grid *grid);

/* The cell against `face` of `cell`, or WFC_NO_CELL, as also for a cell outside the grid. A graph
 * has its edge list instead. */
WFC_API uint32_t wfc_grid_neighbour(const wfc_grid *grid, uint32_t cell, wfc_face face);

WFC_API uint32_t wfc_grid_face_count(wfc_grid_kind kind);

/* What files call the faces, in order and ending with NULL: "+x" and so on, or a hex's "east". */
WFC_API const char *const *wfc_face_names(wfc_grid_kind kind);

#ifdef __cplusplus
}
#endif

#endif

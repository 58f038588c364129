#include <wfckit/grid.h>

#include "grid/topology.h"
#include "support/error.h"

uint32_t wfc_grid_face_count(wfc_grid_kind kind) {
    return kind == WFC_GRID_SQUARE ? 4 : WFC_MAX_FACES;
}

uint32_t wfc_grid_cell_count(const wfc_grid *grid) {
    return grid->size[0] * grid->size[1] * grid->size[2];
}

static wfc_status check_edges(const wfc_grid *grid, wfc_error *error) {
    if (grid->size[1] != 1 || grid->size[2] != 1) {
        return WFC_REFUSE(error, "a graph's size is its number of nodes, by 1 by 1");
    }
    if (grid->edge_count > WFC_MAX_CELLS) {
        return WFC_REFUSE(error, "the graph has more than the limit of %d edges", WFC_MAX_CELLS);
    }
    for (size_t i = 0; i < grid->edge_count; i++) {
        const wfc_edge edge = grid->edges[i];
        if (edge.from >= grid->size[0] || edge.to >= grid->size[0] ||
            (uint32_t)edge.face >= WFC_MAX_FACES ||
            (uint32_t)wfc_to_face(grid, i) >= WFC_MAX_FACES) {
            return WFC_REFUSE(error, "edge %zu names a node or a face that does not exist", i);
        }
        if (edge.from == edge.to && wfc_to_face(grid, i) != (edge.face ^ 1U)) {
            return WFC_REFUSE(error,
                              "edge %zu joins a node to itself, by faces that are not opposite", i);
        }
    }
    return WFC_OK;
}

wfc_status wfc_grid_check(const wfc_grid *grid, wfc_error *error) {
    if ((uint32_t)grid->kind > WFC_GRID_GRAPH) {
        return WFC_REFUSE(error, "unknown kind of grid");
    }
    uint64_t cells = 1;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        cells *= grid->size[axis];
        if (cells == 0) {
            return WFC_REFUSE(error, "the grid has no cells: each size must be at least 1");
        }
        if (cells > WFC_MAX_CELLS) {
            return WFC_REFUSE(error, "the grid has more than the limit of %d cells", WFC_MAX_CELLS);
        }
    }
    if (grid->kind == WFC_GRID_GRAPH) {
        return check_edges(grid, error);
    }
    if (grid->kind != WFC_GRID_CUBE && grid->size[2] != 1) {
        return WFC_REFUSE(error, "only a cube grid has more than one layer");
    }
    if (grid->kind == WFC_GRID_HEX && grid->periodic[1] && grid->size[1] % 2 != 0) {
        return WFC_REFUSE(error, "a hex grid that wraps in y needs an even height, not %u",
                          grid->size[1]);
    }
    return WFC_OK;
}

uint32_t wfc_grid_neighbour_at(const wfc_grid *grid, const uint32_t at[WFC_AXES], wfc_face face) {
    int32_t step[WFC_AXES] = {0};
    const int32_t sign = face % 2 == 0 ? 1 : -1;
    if (grid->kind == WFC_GRID_HEX && face > WFC_FACE_WEST) {
        const bool eastward = face == WFC_FACE_SOUTH_EAST || face == WFC_FACE_NORTH_EAST;
        step[0] = (int32_t)(at[1] % 2) - (eastward ? 0 : 1);
        step[1] = sign;
    } else {
        step[face / 2] = sign;
    }
    uint32_t cell = 0;
    for (uint32_t axis = WFC_AXES; axis-- > 0;) {
        const uint32_t size = grid->size[axis];
        uint32_t moved = at[axis] + (uint32_t)step[axis];
        if (moved >= size) {
            if (!grid->periodic[axis]) {
                return WFC_NO_CELL;
            }
            moved = moved == size ? 0 : size - 1;
        }
        cell = cell * size + moved;
    }
    return cell;
}

uint32_t wfc_grid_neighbour(const wfc_grid *grid, uint32_t cell, wfc_face face) {
    if (grid->kind == WFC_GRID_GRAPH || (uint32_t)face >= wfc_grid_face_count(grid->kind)) {
        return WFC_NO_CELL;
    }
    const uint32_t row = cell / grid->size[0];
    const uint32_t at[WFC_AXES] = {cell % grid->size[0], row % grid->size[1], row / grid->size[1]};
    return at[2] < grid->size[2] ? wfc_grid_neighbour_at(grid, at, face) : WFC_NO_CELL;
}

const char *const *wfc_face_names(wfc_grid_kind kind) {
    static const char *const SQUARE[] = {"+x", "-x", "+y", "-y", NULL};
    static const char *const CUBE[] = {"+x", "-x", "+y", "-y", "+z", "-z", NULL};
    static const char *const HEX[] = {"east",       "west",       "south-east", "north-west",
                                      "south-west", "north-east", NULL};
    if (kind == WFC_GRID_HEX) {
        return HEX;
    }
    return kind == WFC_GRID_SQUARE ? SQUARE : CUBE;
}

/* Each cell's neighbours as a list, for the searches that cannot take edges in any order. */
#ifndef WFC_VERIFY_NEIGHBOURS_H
#define WFC_VERIFY_NEIGHBOURS_H

#include "checks/demands.h"

/* The neighbours of a cell are entries starts[cell] up to starts[cell + 1]. Removed cells have
 * none, and are no cell's. */
typedef struct wfc_neighbour_lists {
    uint32_t *starts;
    uint32_t *cells;
    uint8_t *faces; /* of the cell, against which the neighbour lies */
    uint8_t *backs; /* of the neighbour, against which the cell lies */
} wfc_neighbour_lists;

/* False if memory ran out. */
bool wfc_list_neighbours(const wfc_demands *demands, wfc_pool *pool, wfc_neighbour_lists *lists);

/* The neighbour against a face of a lattice's cell, or WFC_NO_CELL. */
uint32_t wfc_neighbour_at(const wfc_neighbour_lists *lists, uint32_t cell, wfc_face face);

/* Whether the piece may stand in the cell, whatever its neighbours hold: by the pins and the sides,
 * and by what its seams and links need of the faces that have no neighbour, or several. */
bool wfc_piece_may_stand(const wfc_demands *demands, const wfc_neighbour_lists *lists,
                         uint32_t cell, uint32_t piece);

#endif

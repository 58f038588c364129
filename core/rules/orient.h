/* The orientations of ruleset.h, applied to faces, sockets and cells. */
#ifndef WFC_RULES_ORIENT_H
#define WFC_RULES_ORIENT_H

#include "support/pool.h"

#include <wfckit/model.h>

enum {
    WFC_SQUARE_ORIENTATIONS = 8,
    WFC_MAX_ORIENTATIONS = 48,
};

/* Bit k is set if the moves make orientation k. */
uint64_t wfc_orientations(wfc_grid_kind kind, wfc_variants variants);

/* On a square: the one orientation that equals `first` and then `second`. */
uint32_t wfc_orient_twice(uint32_t first, uint32_t second);

/* The same on any grid. */
uint32_t wfc_orient_then(wfc_grid_kind kind, uint32_t first, uint32_t second);

/* Whether a grid has the orientations that the moves make. */
bool wfc_variants_exist(wfc_grid_kind kind, wfc_variants variants);

bool wfc_points_equal(wfc_point a, wfc_point b);
wfc_point wfc_face_centre(wfc_grid_kind kind, wfc_face face);

/* The face whose centre is at `point`, or WFC_MAX_FACES. */
wfc_face wfc_face_at(wfc_grid_kind kind, wfc_point point);

wfc_face wfc_orient_face(wfc_grid_kind kind, uint32_t orientation, wfc_face face);

/* The socket of `face`, as it reads on the face that it moves to. Blank if the pool fails. */
wfc_socket wfc_orient_socket(wfc_grid_kind kind, uint32_t orientation, wfc_face face,
                             wfc_socket socket, wfc_pool *pool);

#endif

/* Arguments by counting, for requests that a search would take for ever to refute. */
#ifndef WFC_CONSTRAINTS_PROOFS_H
#define WFC_CONSTRAINTS_PROOFS_H

#include "constraints/constraint.h"

/* Twice the tile's links, less the joints at its open faces: 1 for a dead end, 0 for a corner, and
 * -1 for a fork. */
int32_t wfc_surplus(const wfc_tile_rule *tile, wfc_contacts contacts);

/* A forest has more links than joints between them. So it needs room for a surplus of 2, or a face
 * that is open onto nothing. */
bool wfc_can_make_forest(const wfc_constraints *constraints, const wfc_problem *problem,
                         bool closed);

/* A loop on a chessboard passes as many black cells as white. So if it must pass every cell once,
 * the board must have as many of each. */
bool wfc_loops_can_balance(const wfc_constraints *constraints);

/* Counts of different tiles cannot ask for more cells than there are. Returns the first of the
 * problem's counts with which they do, or SIZE_MAX. */
size_t wfc_first_overdrawn_count(const wfc_constraint_scene *scene, const wfc_problem *problem,
                                 uint32_t cells);

#endif

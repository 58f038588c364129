/* Arguments by counting, for requests that a search would take for ever to refute. */
#ifndef WFC_CONSTRAINTS_PROOFS_H
#define WFC_CONSTRAINTS_PROOFS_H

#include "constraints/constraint.h"

/* A forest has more links than joins between them, and each open face is half a join. So it needs
 * room for two leaves that no branch cancels, or a face that is open onto nothing. */
bool wfc_can_make_forest(const wfc_constraints *constraints, const wfc_problem *problem,
                         bool closed);

/* The same count, over what each cell has left. */
bool wfc_leaves_may_suffice(const wfc_constraint_scene *scene);

/* A loop on a chessboard passes as many black cells as white. So if it must pass every cell once,
 * the board must have as many of each. */
bool wfc_loops_can_balance(const wfc_constraints *constraints);

/* Counts of different tiles cannot ask for more cells than there are. Returns the first of the
 * problem's counts with which they do, or SIZE_MAX. */
size_t wfc_first_overdrawn_count(const wfc_constraint_scene *scene, const wfc_problem *problem,
                                 uint32_t cells);

#endif

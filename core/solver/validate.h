/* Checks of what a caller hands to wfc_solver_create. Past them, the solver trusts its input. */
#ifndef WFC_SOLVER_VALIDATE_H
#define WFC_SOLVER_VALIDATE_H

#include <wfckit/solver.h>

wfc_status wfc_validate(const wfc_problem *problem, const wfc_options *options, wfc_error *error);

#endif

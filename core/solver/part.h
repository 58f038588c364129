/* Solving a grid that is one part of an endless world. A small grid on its own is left as uneven as
 * it falls, but the errors of many parts add up, so each is brought to the mix of small maps. */
#ifndef WFC_SOLVER_PART_H
#define WFC_SOLVER_PART_H

#include <wfckit/solver.h>

/* wfc_solver_run, and then the mix, with a budget for each. `counts` says how often each tile
 * occurs in small maps. `seed` serves the mix, so the grid may also be one that was loaded. Placed
 * tiles are kept as in any other solve. */
wfc_status wfc_solver_run_part(wfc_solver *solver, const uint32_t *counts, uint64_t seed);

#endif

/* What the fuzzer needs from inside the solver: states that a small, short case would not reach. */
#ifndef WFC_SOLVER_TESTING_H
#define WFC_SOLVER_TESTING_H

#include <wfckit/solver.h>

/* Each of these three follows a reset. The first goes on as if so many attempts had failed. */
void wfc_testing_skip_attempts(wfc_solver *solver, uint32_t count);
/* Goes straight to the complete search, with the constraints, and has it draw every tile. */
void wfc_testing_skip_to_complete(wfc_solver *solver);
/* Only a cell with at most so many tiles left bans any from its neighbours, at first. */
void wfc_testing_set_lookahead(wfc_solver *solver, uint32_t tiles);

/* Has a new solver of a small problem work in small districts, if it suits them, and resets it. */
void wfc_testing_divide(wfc_solver *solver, const wfc_problem *problem);

/* Draws blocks of a solved grid again, towards the weights, for so much work. */
wfc_status wfc_testing_redraw(wfc_solver *solver, uint64_t work);

/* Whether the keys, the marks and the count of undecided cells agree with the domains. */
bool wfc_testing_is_ranked(const wfc_solver *solver);

#endif

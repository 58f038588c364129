#include "solve/state.h"

#include <string.h>

void wfc_blame_cell(wfc_solver *solver, wfc_constraint constraint, wfc_conflict conflict) {
    wfc_failure *failure = &solver->failure;
    *failure = wfc_failure_at(constraint, conflict.cell);
    failure->face = (wfc_face)conflict.face;
    failure->neighbour = conflict.neighbour;
    failure->tile_count = wfc_solver_options(solver, conflict.cell, solver->drawer.tiles);
    memcpy(failure->tiles, solver->drawer.tiles,
           (failure->tile_count < WFC_FAILURE_TILES ? failure->tile_count : WFC_FAILURE_TILES) *
               sizeof *failure->tiles);
}

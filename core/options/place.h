/* Putting a named tile into a finished grid, for --place and wfc_place. */
#ifndef WFC_OPTIONS_PLACE_H
#define WFC_OPTIONS_PLACE_H

#include <wfckit/solver.h>

/* A cell, and the tiles that would do. */
typedef struct wfc_placement {
    const char *text; /* for messages */
    uint32_t cell;
    const bool *chosen; /* by tile id */
} wfc_placement;

bool wfc_placement_holds(const wfc_solver *solver, const wfc_placement *placement);

/* Returns as wfc_solver_edit does, and says why it failed. */
wfc_status wfc_make_placement(wfc_solver *solver, uint32_t tile_count,
                              const wfc_placement *placement, uint32_t radius, wfc_error *reason);

#endif

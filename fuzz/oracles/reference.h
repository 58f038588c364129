/* A wave and arc consistency at their plainest, through the public API alone: what the solver's
 * propagators are held to. */
#ifndef WFC_FUZZ_REFERENCE_H
#define WFC_FUZZ_REFERENCE_H

#include "support/pool.h"

#include <wfckit/solver.h>

typedef struct wfc_reference {
    const wfc_problem *problem;
    uint32_t cell_count;
    uint32_t tile_count;
    bool *possible; /* by cell, then tile */
    bool *removed;
    bool *changed; /* the cells to propagate from */
    wfc_tile_id *scratch;
    uint64_t bans; /* made by propagation since the last read */
} wfc_reference;

/* False if memory ran out. */
bool wfc_reference_init(wfc_reference *wave, const wfc_problem *problem, wfc_pool *pool);

/* Copies the solver's wave. If it is `settled`, it is taken to be arc consistent already. */
void wfc_reference_read(wfc_reference *wave, const wfc_solver *solver, bool settled);

/* The first cell in which the solver's wave differs, or WFC_NO_CELL. */
uint32_t wfc_reference_differs(const wfc_reference *wave, const wfc_solver *solver);

/* Bans the cell's other tiles. False if it does not have this one. */
bool wfc_reference_decide(wfc_reference *wave, uint32_t cell, wfc_tile_id tile);

/* Bans tiles that lack support. Returns the first cell to be left with none, or WFC_NO_CELL. */
uint32_t wfc_reference_propagate(wfc_reference *wave);

/* As wfc_solver_tile. */
wfc_tile_id wfc_reference_tile(const wfc_reference *wave, uint32_t cell);

#endif

/* Solving a region of a decided grid again, with the cells round it held fixed. Mending a broken
 * constraint, stirring and fitting in an edit are all this search, with different judges. */
#ifndef WFC_SOLVE_REGION_H
#define WFC_SOLVE_REGION_H

#include "solve/state.h"

typedef struct wfc_region_search {
    wfc_demand demand;
    bool keep_old;    /* try each cell's old tile first, so that little changes */
    bool last_resort; /* tiles of weight 0 may come in, even where they could be avoided */
    wfc_whim whim;
    uint64_t deadline;   /* in units of work */
    size_t change_limit; /* ways that change this many cells are skipped; the judge may lower it */
    /* Sees each way to fill the region. True keeps it, and ends the search. */
    bool (*judge)(wfc_solver *solver, struct wfc_region_search *search, wfc_changes changes);
    void *context;
} wfc_region_search;

typedef enum wfc_region_result {
    WFC_REGION_KEPT,
    WFC_REGION_EXHAUSTED, /* the judge saw every way; the wave is as it was */
    WFC_REGION_CUT_SHORT, /* out of time or memory; likewise */
} wfc_region_result;

/* Makes the region the demand's cells and whole layers round them, until it has `cells` cells or
 * `radius` layers. Returns false if it has run out of grid. */
bool wfc_region_gather(wfc_solver *solver, const wfc_demand *demand, uint32_t radius, size_t cells);

wfc_region_result wfc_region_solve(wfc_solver *solver, wfc_region_search *search);

#endif

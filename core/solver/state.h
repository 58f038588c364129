/* A solver is a search, with the caller's snapshots. */
#ifndef WFC_SOLVER_STATE_H
#define WFC_SOLVER_STATE_H

#include "search/search.h"

typedef struct wfc_saved_state {
    wfc_snapshot id;
    size_t mark;
    size_t placements;
    wfc_status status;
    wfc_failure failure;
    wfc_method method;
    uint32_t cursor;
    bool full;
} wfc_saved_state;

struct wfc_solver {
    wfc_search search;
    wfc_saved_state *snapshots; /* the search has their count */
    size_t snapshot_capacity;
    wfc_snapshot last_id;
};

/* textbook.c: makes it the search's baseline. Failure shows in the pool. */
void wfc_textbook_create(wfc_search *search);

#endif

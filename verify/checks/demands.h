/* A request, with its names turned into pieces. */
#ifndef WFC_VERIFY_DEMANDS_H
#define WFC_VERIFY_DEMANDS_H

#include "pieces/layout.h"
#include "pieces/mirror.h"
#include "pieces/names.h"

/* What one name in `request->cells` asks of its cells. */
typedef struct wfc_cell_demand {
    bool removed;
    uint32_t *admitted; /* as wfc_pieces_listed gives them; NULL if the cell is free */
    size_t admitted_count;
} wfc_cell_demand;

typedef struct wfc_checked_network {
    const char *name;        /* or NULL */
    wfc_link_rules rules;    /* with what `loops` and `single_loop` imply */
    const wfc_piece *pieces; /* with the links of other networks left out */
} wfc_checked_network;

typedef struct wfc_demands {
    const wfc_checker *checker;
    const wfc_request *request;
    uint32_t cell_count;
    wfc_checked_network networks[WFC_MAX_NETWORKS];
    uint32_t network_count; /* at least 1 */
    wfc_link_rules links;   /* what is asked of any of them */
    wfc_cell_demand *cells; /* by name; NULL if there are no `cells`, or they are an image */
    /* For each demand of the request, whether each piece meets it or is counted by it. */
    bool **sides;
    bool **counted;
    bool **spaced;
    bool *(*level_sets)[WFC_LEVEL_SETS];
    const bool *walkable; /* where no piece has links, the first region; else NULL */
    wfc_reflection reflections[WFC_AXES]; /* for the axes that some mirror reverses */
    /* For a sample: the places where a window starts, on each axis. */
    uint32_t windows[WFC_AXES];
    bool ground_hangs;   /* whether the ground's windows reach below the output */
    bool ground_clashes; /* whether they disagree there, where they overlap each other */
} wfc_demands;

wfc_status wfc_demands_read(const wfc_checker *checker, const wfc_request *request, wfc_pool *pool,
                            wfc_demands *demands, wfc_error *error);

/* Refuses an output of another size than the request's, or of the wrong kind of values. */
wfc_status wfc_admit_output(const wfc_checker *checker, const wfc_request *request,
                            const wfc_raster *output, wfc_error *error);

static inline bool wfc_cell_removed(const wfc_demands *demands, uint32_t cell) {
    return demands->cells != NULL && demands->cells[demands->request->cells->values[cell]].removed;
}

/* Whether `request->cells` lets a cell that is not removed hold the piece. */
bool wfc_cell_admits(const wfc_demands *demands, uint32_t cell, uint32_t piece);

bool wfc_cell_on_side(const wfc_demands *demands, uint32_t cell, wfc_face side);
bool wfc_cell_spared(const wfc_demands *demands, uint32_t cell, const wfc_side_demand *demand);

/* Whether `request->cells` and every side demand do. */
bool wfc_place_admits(const wfc_demands *demands, uint32_t cell, uint32_t piece);

/* How many values of a window that starts on row y lie in the output. The rest hang below it. */
static inline uint32_t wfc_window_seen(const wfc_demands *demands, uint32_t y) {
    const uint32_t *window = demands->checker->window;
    const uint32_t rows = demands->request->grid.size[1] - y;
    return demands->ground_hangs && rows < window[1] ? rows * window[0] : wfc_cells_in(window);
}

uint32_t wfc_cells_present(const wfc_demands *demands);

/* The demand in whole cells. */
wfc_count_demand wfc_count_in_cells(const wfc_demands *demands, size_t index);

/* The least number of cells that must carry a link, of `present` that are not removed. */
uint32_t wfc_cells_to_cover(const wfc_checked_network *network, uint32_t present);

/* The piece's faces that need a neighbour: its seams, and those open to a closed network. */
uint32_t wfc_faces_in_need(const wfc_demands *demands, uint32_t piece);

#endif

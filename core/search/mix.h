/* The mix of tiles: what it should be (pilot.c), what it is in each area of the grid (shares.c),
 * and which shapes of block do most for it (shapes.c). goal_mix.c puts them together. */
#ifndef WFC_SEARCH_MIX_H
#define WFC_SEARCH_MIX_H

#include "search/search.h"

/* The tiles of many small maps with free edges: the look that the weights give where nothing
 * disturbs them. The maps are the same for every seed, so they are made once. */
typedef struct wfc_pilot {
    wfc_search *search; /* while it is at work */
    uint32_t maps;      /* tried so far */
    uint32_t *counts;   /* by tile */
    bool done;
} wfc_pilot;

/* Solves one more map. Its work is not counted, as that of building tables is not. */
void wfc_pilot_step(wfc_pilot *pilot, wfc_search *search);
void wfc_pilot_release(wfc_pilot *pilot);

/* The grid is cut into areas, whose sides are powers of 2 but for the last along each axis. */
typedef struct wfc_shares {
    uint32_t tile_count;
    uint32_t shift[WFC_AXES];
    uint32_t across[WFC_AXES];
    uint32_t area_count;
    uint32_t *cells; /* by area: those that are not removed */
    bool counted;    /* at once, on the threads, so that the runs have only to count their work */
    /* By area and then tile, with the whole grid as one more area. */
    uint32_t *counts;
    float *root_wanted; /* square roots of shares; without weight maps, one row serves all */
    size_t wanted_stride;
    double *factors; /* by area and weight map: the sum over its cells */
} wfc_shares;

/* Failure shows in the pool. */
void wfc_shares_init(wfc_shares *shares, wfc_search *search);
/* Adds a run of cells. The run that starts at 0 begins afresh. */
void wfc_shares_count(wfc_shares *shares, wfc_search *search, uint32_t first, uint32_t end);
/* `target` is by tile, in any unit. It is bent to the counts' limits, and to the weight maps. */
void wfc_shares_aim(wfc_shares *shares, const wfc_search *search, double *target);

static inline uint32_t *wfc_counts_in(const wfc_shares *shares, uint32_t area) {
    return shares->counts + (size_t)area * shares->tile_count;
}

uint32_t wfc_area_at(const wfc_shares *shares, const uint32_t at[WFC_AXES]);
wfc_box wfc_area_box(const wfc_shares *shares, const wfc_grid *grid, uint32_t area);

/* The distance of an area from what is wanted there, less what chance alone would give. */
double wfc_shares_excess(const wfc_shares *shares, uint32_t area);

/* Likewise of 4×4 parts from the whole grid. */
typedef struct wfc_unevenness {
    double most;
    uint32_t parts; /* a bit for each that is not yet even */
} wfc_unevenness;

wfc_unevenness wfc_shares_unevenness(const wfc_shares *shares);
uint32_t wfc_part_of(const wfc_shares *shares, uint32_t area);

/* From 0 to 1: the sum over the tiles of √(wanted share × present share), half for the areas and
 * half for the whole. Unlike a distance, it prizes the first of a missing tile. */
double wfc_shares_score(const wfc_shares *shares);

/* Enters the changes, or takes them out again, and returns what that adds to the score, times the
 * number of cells. */
double wfc_shares_enter(wfc_shares *shares, const wfc_grid *grid, wfc_changes changes, bool undo);

/* The tiles that are wanted in some cell, but present in none. */
typedef struct wfc_missing {
    uint32_t tiles;
    double share; /* of the target */
} wfc_missing;

wfc_missing wfc_shares_missing(const wfc_shares *shares);

/* The most by which any tile's share of the grid passes its target. */
double wfc_shares_most_surplus(const wfc_shares *shares);

/* By how much a tile is wanted more than it is present: 1 if it is just right. */
float wfc_shares_need(const wfc_shares *shares, uint32_t area, uint32_t tile);

enum {
    WFC_MOST_SHAPES = 16,
};

typedef struct wfc_shape {
    uint32_t size[WFC_AXES];
    double gain;  /* lately, like the next */
    double usual; /* what all shapes were gaining for as much work */
    bool grows;
    double turn; /* the shape with the earliest goes next */
} wfc_shape;

typedef struct wfc_shapes {
    wfc_shape items[WFC_MOST_SHAPES];
    uint32_t count;
    double now;  /* the turn last taken */
    double gain; /* of all, lately, like the next */
    double work;
} wfc_shapes;

void wfc_shapes_begin(wfc_shapes *shapes, const wfc_grid *grid, bool tiny);
wfc_shape *wfc_shapes_next(wfc_shapes *shapes, uint32_t most_cells);
/* A favoured shape gets a large share of the work, whatever it gains. */
void wfc_shapes_report(wfc_shapes *shapes, wfc_shape *shape, double gain, double work,
                       bool favoured);

/* Plans blocks for the sake of the mix. */
typedef struct wfc_redraw {
    wfc_shapes shapes;
    float *needs; /* by tile, like the next two */
    wfc_weight_sum *biased;
    uint32_t *failures;  /* in a row, as the seed of a growing block */
    uint32_t biased_for; /* the area that the first two are up to date for */
    uint32_t misses;     /* failures in all */
    bool hunting; /* many tiles are missing altogether, and there is still hope of placing them */
    uint32_t most_cells; /* in a block */

    /* The present block. */
    wfc_shape *shape; /* NULL if there is none */
    uint32_t centre;
    int32_t corner[WFC_AXES];
    uint32_t size[WFC_AXES];
    wfc_tile_id seed; /* or WFC_TILE_UNDECIDED */
    uint64_t *seed_set;
    bool on_network; /* its centre is, and it draws few new links, since those would be cut off */
    uint64_t began;
    double gain;
} wfc_redraw;

/* Failure shows in the pool. */
void wfc_redraw_init(wfc_redraw *redraw, wfc_search *search);
void wfc_redraw_begin(wfc_redraw *redraw, wfc_search *search);
/* Gathers a block in an area. Once it is closed, grow it for as long as that gives a new plan, and
 * then end it, which returns its work. */
void wfc_redraw_plan(wfc_redraw *redraw, wfc_search *search, const wfc_shares *shares,
                     uint32_t area, wfc_block_plan *plan);
bool wfc_redraw_grow(wfc_redraw *redraw, wfc_search *search, wfc_block_plan *plan);
uint64_t wfc_redraw_end(wfc_redraw *redraw, const wfc_search *search);
/* After a round: whether to go on hunting, and whether large blocks may be drawn. */
void wfc_redraw_review(wfc_redraw *redraw, const wfc_search *search, const wfc_shares *shares,
                       bool large);

typedef struct wfc_mixer {
    enum {
        WFC_MIX_COUNTING,
        WFC_MIX_AIMING,
        WFC_MIX_REDRAWING,
        WFC_MIX_DIVIDING, /* the round is done in districts */
        WFC_MIX_RECOUNTING
    } doing;
    uint32_t cursor;       /* the next cell to count */
    wfc_permutation order; /* of the areas, in this round */
    uint32_t area;
    wfc_pilot pilot;
    wfc_shares shares;
    wfc_redraw redraw;
    double *target;
    int64_t credit; /* work that the present area may still have */
    uint32_t rounds;
    uint64_t began;
    double tolerance;           /* of an area's distance from the target */
    uint32_t parts;             /* a bit for each whose areas take part in this round */
    bool busy;                  /* some area has been far from the target in this round */
    wfc_shapes district_shapes; /* what each district starts a round with */
    wfc_shapes learnt_shapes;   /* and what one of them has ended it with */
    double round_gain;
    double recent_gain; /* for each cell and round */
} wfc_mixer;

/* Starts to go through the areas, in a new order. */
void wfc_mix_shuffle(wfc_search *search, wfc_mixer *mix);

/* goal_districts.c: a round of a large grid is a round in each of its districts. The whole search
 * divides it, and then goes through them. A district's search takes part once it has counted. */
void wfc_mix_divide(wfc_search *search, wfc_mixer *mix);
wfc_goal_state wfc_mix_go_through_districts(wfc_search *search, wfc_mixer *mix);
wfc_goal_state wfc_mix_take_part(wfc_search *part, wfc_mixer *mix);

#endif

/* Where one actor is, its plan, and its progress through that. Nothing here knows of requests. */
#ifndef WFC_MOVEMENT_PLAN_H
#define WFC_MOVEMENT_PLAN_H

#include "movement/route.h"

/* A move along the course from one face, between that face and the link's hub. */
typedef struct wfc_leg {
    uint32_t cell;
    wfc_face face;
    uint32_t block;
    double from; /* these two are distances from the face */
    double to;
    double start; /* seconds into its block */
} wfc_leg;

typedef struct wfc_mover {
    uint32_t cell;
    wfc_face face;
    double along; /* the distance from that face */
    bool outward; /* whether it looks towards the face */
    bool settled; /* it was put here or arrived here, and has not set off since */

    wfc_walk_plan plan;
    double speed;
    uint32_t leg; /* the one under way */
    uint32_t leg_count;
    /* Kept from one plan to the next. */
    wfc_leg *legs;
    uint32_t *cells;
    wfc_walk_block *blocks;
    size_t leg_capacity;
    size_t cell_capacity;
    size_t block_capacity;
} wfc_mover;

/* Puts it at the hub of the first link of a cell that has one, with no plan. It starts zeroed. */
void wfc_mover_place(wfc_mover *mover, const wfc_walk_map *map, uint32_t cell);

/* Turns the route that ends in visits[last] into the plan of a mover that has none. False if memory
 * ran out. */
bool wfc_mover_plan(wfc_mover *mover, const wfc_walk_map *map, uint32_t last, double speed,
                    wfc_pool *pool);

static inline bool wfc_mover_rests(const wfc_mover *mover) {
    return mover->plan.current == mover->plan.block_count;
}

static inline bool wfc_mover_can_halt(const wfc_mover *mover) {
    return wfc_mover_rests(mover) || mover->plan.elapsed == 0 ||
           mover->blocks[mover->plan.current].kind == WFC_BLOCK_FOLLOW;
}

/* Spends *seconds on the current block. True if that ends it, and then *seconds is what is left. */
bool wfc_mover_advance(wfc_mover *mover, double *seconds);

wfc_pose wfc_mover_pose(const wfc_mover *mover, const wfc_walk_map *map);

#endif

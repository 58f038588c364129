#include "movement/plan.h"

#include <math.h>

static double hub_of(const wfc_walk_map *map, uint32_t cell, wfc_face face) {
    return wfc_course_in(map, cell, face)->length / 2;
}

void wfc_mover_place(wfc_mover *mover, const wfc_walk_map *map, uint32_t cell) {
    mover->cell = cell;
    mover->face = wfc_lowest_bit(map->open[cell]);
    mover->along = hub_of(map, cell, mover->face);
    mover->outward = false;
    mover->settled = true;
    mover->plan = (wfc_walk_plan){0};
}

/* The first special of this kind that the cell's tile has, or NULL. */
static const wfc_special *special_in(const wfc_walk_map *map, uint32_t cell, wfc_block_kind kind) {
    for (uint32_t tags = wfc_tags_in(map, cell); tags != 0; tags &= tags - 1) {
        if (map->specials[wfc_lowest_bit(tags)].kind == kind) {
            return &map->specials[wfc_lowest_bit(tags)];
        }
    }
    return NULL;
}

/* Makes the last block one for `special`, or for following if that is NULL, and ends it at `to`.
 * `before` is the special where the actor then stands: a block goes on only within a run. */
static void extend_block(wfc_mover *mover, const wfc_special *before, const wfc_special *special,
                         uint32_t to) {
    const uint32_t count = mover->plan.block_count;
    const char *tag = special ? special->tag : NULL;
    if (count > 0 && before == special && mover->blocks[count - 1].tag == tag) {
        mover->blocks[count - 1].to = to;
        return;
    }
    mover->blocks[mover->plan.block_count++] =
        (wfc_walk_block){special ? special->kind : WFC_BLOCK_FOLLOW, tag,
                         mover->plan.cell_count - 1, to, special ? special->seconds : 0};
}

static void add_leg(wfc_mover *mover, uint32_t cell, wfc_face face, double from, double to) {
    const uint32_t block = mover->plan.block_count - 1;
    mover->legs[mover->leg_count++] =
        (wfc_leg){cell, face, block, from, to, mover->blocks[block].seconds};
    mover->blocks[block].seconds += fabs(to - from) / mover->speed;
}

static bool make_room(wfc_mover *mover, size_t cell_count, wfc_pool *pool) {
    return wfc_pool_reserve(pool, &mover->cells, &mover->cell_capacity, cell_count,
                            sizeof *mover->cells) &&
           wfc_pool_reserve(pool, &mover->blocks, &mover->block_capacity, cell_count + 1,
                            sizeof *mover->blocks) &&
           wfc_pool_reserve(pool, &mover->legs, &mover->leg_capacity, 2 * cell_count,
                            sizeof *mover->legs);
}

/* From the last of the plan's cells to `next`, which joins them. */
static void add_step(wfc_mover *mover, const wfc_walk_map *map, wfc_visit next, bool midway) {
    const uint32_t cell = mover->cells[mover->plan.cell_count - 1];
    const wfc_face exit = next.exit;
    const wfc_special *here = special_in(map, cell, WFC_BLOCK_USE);
    const wfc_special *there = special_in(map, next.cell, WFC_BLOCK_USE);
    extend_block(mover, here, there ? there : here, mover->plan.cell_count);
    add_leg(mover, cell, exit, midway ? mover->along : hub_of(map, cell, exit), 0);
    add_leg(mover, next.cell, next.face, 0, hub_of(map, next.cell, next.face));
    mover->cells[mover->plan.cell_count++] = next.cell;
}

bool wfc_mover_plan(wfc_mover *mover, const wfc_walk_map *map, uint32_t last, double speed,
                    wfc_pool *pool) {
    uint32_t count = 1;
    for (uint32_t i = last; i != 0; i = map->visits[i].previous) {
        count++;
    }
    if (!make_room(mover, count, pool)) {
        return false;
    }
    /* Each place holds the number of a visit, until its step puts the cell there. */
    for (uint32_t i = last, place = count - 1; i != 0; i = map->visits[i].previous) {
        mover->cells[place--] = i;
    }
    mover->cells[0] = mover->cell;
    mover->plan = (wfc_walk_plan){mover->cells, 1, .blocks = mover->blocks};
    mover->speed = speed;
    mover->leg = mover->leg_count = 0;

    const wfc_special *left = special_in(map, mover->cell, WFC_BLOCK_LEAVE);
    if (left != NULL && mover->settled && count > 1) {
        extend_block(mover, NULL, left, 0);
    }
    /* One that was halted between two hubs goes back to its own, unless its way lies ahead. */
    const double hub = hub_of(map, mover->cell, mover->face);
    const bool onward = count > 1 && map->visits[mover->cells[1]].exit == mover->face;
    if (mover->along != hub && !onward) {
        extend_block(mover, NULL, NULL, 0);
        add_leg(mover, mover->cell, mover->face, mover->along, hub);
    }
    for (uint32_t i = 1; i < count; i++) {
        add_step(mover, map, map->visits[mover->cells[i]], i == 1 && onward);
    }
    return true;
}

/* The leg under way, or NULL if the mover rests or waits. */
static const wfc_leg *leg_under_way(const wfc_mover *mover) {
    if (wfc_mover_rests(mover) || mover->leg_count == 0) {
        return NULL;
    }
    const wfc_leg *leg = &mover->legs[mover->leg];
    return leg->block == mover->plan.current && leg->start <= mover->plan.elapsed ? leg : NULL;
}

bool wfc_mover_advance(wfc_mover *mover, double *seconds) {
    wfc_walk_plan *plan = &mover->plan;
    const double whole = mover->blocks[plan->current].seconds;
    const double remaining = whole - plan->elapsed;
    const bool ends = *seconds >= remaining;
    plan->elapsed = ends ? whole : plan->elapsed + *seconds;
    *seconds = ends ? *seconds - remaining : 0;
    while (mover->leg + 1 < mover->leg_count &&
           mover->legs[mover->leg + 1].block == plan->current &&
           mover->legs[mover->leg + 1].start <= plan->elapsed) {
        mover->leg++;
    }
    const wfc_leg *leg = leg_under_way(mover);
    if (leg != NULL) {
        const double covered = (plan->elapsed - leg->start) * mover->speed;
        const bool done = ends || covered >= fabs(leg->to - leg->from);
        mover->cell = leg->cell;
        mover->face = leg->face;
        mover->outward = leg->to == 0;
        mover->along = done ? leg->to : leg->from + (mover->outward ? -covered : covered);
    }
    if (ends) {
        plan->current++;
        plan->elapsed = 0;
    }
    if (ends || leg != NULL) {
        mover->settled = wfc_mover_rests(mover);
    }
    return ends;
}

wfc_pose wfc_mover_pose(const wfc_mover *mover, const wfc_walk_map *map) {
    /* Just short of the hub, so that a course that bends there gives the heading on this side. */
    const wfc_course *course = wfc_course_in(map, mover->cell, mover->face);
    const wfc_pose local = wfc_course_at(course, nextafter(mover->along, 0));
    return (wfc_pose){
        wfc_point_along(wfc_cell_centre(&map->topology.grid, mover->cell), local.position, 1),
        wfc_point_along((wfc_point){{0}}, local.heading, mover->outward ? -1 : 1),
        leg_under_way(mover) ? mover->speed : 0};
}

/* Moves that meet a constraint on routes. The cheapest come first: a goal goes where it would be
 * right, and a door where it would cut a goal off. Doors also wander from cut to cut; with more
 * effort so do starts, and the links themselves change. A move that brings a tile has an old one as
 * its partner, so that a count of one can hold. */
#include "constraints/route.h"

static bool has_flag(const wfc_route *route, uint32_t index, wfc_role flag) {
    return (route->roles[index] & flag) != 0;
}

/* Keeps one of the spots that it is shown, each as likely. */
static void sample(const wfc_constraint_state *self, uint32_t index, uint32_t *seen,
                   uint32_t *kept) {
    if (wfc_random_below(self->scene->random, ++*seen) == 0) {
        *kept = index;
    }
}

static bool suits_goal(const wfc_route *route, uint32_t index) {
    const wfc_route_map *map = &route->map;
    const uint32_t steps = wfc_route_steps(
        route, route->kind == WFC_LEVEL_BEFORE ? map->free_steps : map->steps, index);
    return steps != WFC_UNREACHED && wfc_route_shortfall(route, map, index) == 0 &&
           (route->kind != WFC_LEVEL_DISTANCE || steps <= route->max);
}

static void survey(const wfc_constraint_state *self) {
    wfc_route *route = self->records;
    uint32_t seen[3] = {0};
    uint32_t suitable = 0;
    route->old_start = route->old_door = route->old_goal = WFC_NO_CELL;
    for (uint32_t index = 0; index < self->spots->lattice->cell_count; index++) {
        if (has_flag(route, index, WFC_ROLE_START)) {
            sample(self, index, &seen[0], &route->old_start);
        }
        if (has_flag(route, index, WFC_ROLE_DOOR)) {
            sample(self, index, &seen[1], &route->old_door);
        }
        if (has_flag(route, index, WFC_ROLE_GOAL) &&
            (!route->map.reached || wfc_route_shortfall(route, &route->map, index) > 0)) {
            sample(self, index, &seen[2], &route->old_goal);
        }
        if (suits_goal(route, index)) {
            const uint32_t place = suitable < WFC_ROUTE_LEADS
                                       ? suitable
                                       : wfc_random_below(self->scene->random, suitable + 1);
            suitable++;
            if (place < WFC_ROUTE_LEADS) {
                route->leads[place] = index;
            }
        }
    }
    route->lead_count = wfc_min(suitable, WFC_ROUTE_LEADS);
    const bool cramped = suitable == 0 && route->kind == WFC_LEVEL_DISTANCE &&
                         route->old_goal != WFC_NO_CELL &&
                         wfc_route_shortfall(route, &route->map, route->old_goal) > 0;
    route->extensions = cramped && wfc_spots_are_cells(self->spots) &&
                                wfc_bits_any(self->links->linked, self->scene->wave->words)
                            ? WFC_EXTENSION_TRIES
                            : 0;
    if (route->cuts != NULL) {
        wfc_route_find_cuts(route);
    }
}

void wfc_route_begin_moves(wfc_constraint_state *self) {
    wfc_route *route = self->records;
    route->scan = wfc_permutation_begin(self->spots->lattice->cell_count, WFC_PERMUTATION_GLOBAL,
                                        self->scene->random);
    route->idle_moves = 0;
    route->least_violation = route->map.violation;
    survey(self);
}

/* The move that changes the spot's role under the mask. False if no tile there could. */
static bool change(const wfc_constraint_state *self, uint32_t index, wfc_role mask,
                   uint32_t partner, bool must_improve, wfc_move *move) {
    const wfc_route *route = self->records;
    const wfc_spot spot = wfc_spot_at(self->spots, index);
    *move = (wfc_move){spot.cell,
                       partner == WFC_NO_CELL ? partner : wfc_spot_at(self->spots, partner).cell,
                       wfc_route_other_roles(route, spot, route->roles[index], mask),
                       .must_improve = must_improve};
    return wfc_scene_permits(self->scene, spot.cell, move->tiles);
}

static bool bring(const wfc_constraint_state *self, uint32_t index, wfc_role flag, uint32_t partner,
                  bool must_improve, wfc_move *move) {
    return !has_flag(self->records, index, flag) &&
           change(self, index, flag, partner, must_improve, move);
}

static bool move_at(const wfc_constraint_state *self, uint32_t index, uint32_t effort,
                    wfc_move *move) {
    const wfc_route *route = self->records;
    const wfc_route_map *map = &route->map;
    if (!(map->flags & WFC_ROLE_START)) {
        return bring(self, index, WFC_ROLE_START, route->old_start, true, move);
    }
    if (has_flag(route, index, WFC_ROLE_GOAL) && wfc_route_shortfall(route, map, index) > 0) {
        return change(self, index, WFC_ROLE_GOAL, WFC_NO_CELL, effort == 0, move);
    }
    if (suits_goal(route, index)) {
        return bring(self, index, WFC_ROLE_GOAL, route->old_goal, true, move);
    }
    const bool may_idle = route->idle_moves < WFC_IDLE_ROUTE_MOVES;
    const wfc_cut cut = route->cuts != NULL ? route->cuts[index] : WFC_CUT_NONE;
    if (cut == WFC_CUT_GOAL || (cut == WFC_CUT_OTHER && may_idle)) {
        return bring(self, index, WFC_ROLE_DOOR, route->old_door, !may_idle, move);
    }
    if (effort < (route->cuts != NULL ? 2U : 1U) || !may_idle) {
        return false;
    }
    return effort % 2 == 1
               ? bring(self, index, WFC_ROLE_START, route->old_start, false, move)
               : change(self, index, ~(wfc_role)WFC_ROLE_FLAGS, WFC_NO_CELL, false, move);
}

/* Mostly straight on from the end of a strand, or else any way. */
static uint32_t choose_heading(const wfc_constraint_state *self, uint32_t cell) {
    const wfc_route *route = self->records;
    const uint32_t open = wfc_role_exits(route, route->roles[cell], WFC_MAX_FACES);
    return wfc_bit_count(open) == 1 && wfc_random_below(self->scene->random, WFC_MEANDER) > 0
               ? wfc_lowest_bit(open) ^ 1U
               : wfc_random_below(self->scene->random, self->scene->wave->topology.face_count);
}

/* Whether an extension may go on to the cell: no route has, and nor has it. */
static bool is_new_ground(const wfc_route *route, wfc_arc arc) {
    bool fresh = !wfc_is_removed(route->spots->wave, arc.cell) &&
                 wfc_route_steps(route, route->map.steps, arc.cell) == WFC_UNREACHED;
    for (size_t i = 0; i < route->way.count; i++) {
        fresh &= route->way.items[i].cell != arc.cell;
    }
    return fresh;
}

/* Where no spot is far enough for the goal, it or the start moves off along a new way. */
static bool extend(const wfc_constraint_state *self, wfc_move *move) {
    wfc_route *route = self->records;
    const wfc_wave *wave = self->scene->wave;
    wfc_random *random = self->scene->random;
    const wfc_role flag = route->extensions % 2 == 0 ? WFC_ROLE_GOAL : WFC_ROLE_START;
    const uint32_t first = flag == WFC_ROLE_GOAL ? route->old_goal : route->old_start;
    const uint32_t heading = choose_heading(self, first);
    const uint32_t length =
        wfc_min(wfc_route_shortfall(route, &route->map, route->old_goal), WFC_EXTENSION);
    uint32_t cell = first;
    route->way.count = 0;
    for (uint32_t i = 0;
         route->way.count < 2 * (size_t)length &&
         i < WFC_MEANDER * length * wave->topology.face_count && wfc_arc_count(wave, cell) > 0;
         i++) {
        const wfc_arc arc =
            wfc_arc_of(wave, cell, wfc_random_below(random, wfc_arc_count(wave, cell)));
        const bool wanted = arc.face == heading || (arc.face != (heading ^ 1U) &&
                                                    wfc_random_below(random, WFC_MEANDER) == 0);
        if (wanted && is_new_ground(route, arc)) {
            wfc_way_add(&route->way, cell, self->links->open[arc.face], wave->pool);
            wfc_way_add(&route->way, arc.cell, self->links->open[arc.back], wave->pool);
            cell = arc.cell;
        }
    }
    if (cell == first || !bring(self, cell, flag, first, true, move)) {
        return false;
    }
    move->way = &route->way;
    return true;
}

bool wfc_route_propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move) {
    wfc_route *route = self->records;
    if (made && route->map.violation > 0) {
        route->idle_moves += route->map.violation >= route->least_violation;
        route->least_violation = route->map.violation;
        survey(self);
    }
    while (route->map.violation > 0 && route->extensions > 0) {
        route->extensions--;
        if (extend(self, move)) {
            return true;
        }
    }
    /* What lies behind a door may be too small for the scan to come upon before the door moves on.
     */
    while (route->map.violation > 0 && route->lead_count > 0) {
        if (move_at(self, route->leads[--route->lead_count], effort, move)) {
            return true;
        }
    }
    for (uint32_t index = 0;
         route->map.violation > 0 && wfc_scan_next(self->scene, &route->scan, &index);) {
        if (!wfc_is_removed(self->spots->lattice, index) && move_at(self, index, effort, move)) {
            return true;
        }
    }
    return false;
}

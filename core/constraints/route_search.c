#include "constraints/route.h"

#include <string.h>

/* A node in the depth-first search for cuts. */
typedef struct wfc_cut_node {
    uint32_t order; /* 0 until it is reached */
    uint32_t low;   /* the least order that its subtree touches; 0 if that holds a start */
    uint32_t arc;   /* the next to follow */
    bool has_goal;  /* in its subtree */
} wfc_cut_node;

static size_t node_count(const wfc_route *route) {
    return (size_t)route->spots->lattice->cell_count * route->most_links;
}

static void allocate_map(const wfc_route *route, wfc_route_map *map) {
    wfc_pool *pool = route->spots->wave->pool;
    map->steps = wfc_pool_array(pool, node_count(route), sizeof *map->steps);
    if (route->kind != WFC_LEVEL_DISTANCE) {
        map->free_steps = wfc_pool_array(pool, node_count(route), sizeof *map->steps);
    }
}

void wfc_route_allocate(wfc_route *route) {
    wfc_pool *pool = route->spots->wave->pool;
    const size_t spots = route->spots->lattice->cell_count;
    route->roles = wfc_pool_zeroed(pool, spots + 1, sizeof *route->roles);
    route->queue = wfc_pool_array(pool, node_count(route), sizeof *route->queue);
    route->entered = wfc_pool_array(pool, spots, sizeof *route->entered);
    wfc_route_create_hopes(route);
    allocate_map(route, &route->map);
    allocate_map(route, &route->trial);
    if (route->kind == WFC_LEVEL_BEHIND) {
        route->cuts = wfc_pool_array(pool, spots, sizeof *route->cuts);
        route->visits = wfc_pool_array(pool, node_count(route), sizeof *route->visits);
    }
}

/* The node that one of a spot's arcs leads to from one of its links, or WFC_NO_NODE. */
static uint32_t follow(const wfc_route *route, uint32_t index, uint32_t link, uint32_t k) {
    const wfc_arc arc = wfc_arc_of(route->spots->lattice, index, k);
    const uint32_t there = wfc_link_at(route->roles[arc.cell], arc.back);
    return wfc_link_at(route->roles[index], arc.face) == link && there != WFC_NO_NODE
               ? arc.cell * route->most_links + there
               : WFC_NO_NODE;
}

static void spread(const wfc_route *route, uint32_t *steps, wfc_role barred) {
    const wfc_wave *lattice = route->spots->lattice;
    uint32_t tail = 0;
    memset(steps, 0xff, node_count(route) * sizeof *steps);
    for (uint32_t index = 0; index < lattice->cell_count; index++) {
        const wfc_role role = route->roles[index];
        for (uint32_t link = 0; (role & WFC_ROLE_START) && link < wfc_role_links(role); link++) {
            route->queue[tail] = index * route->most_links + link;
            steps[route->queue[tail++]] = 0;
        }
    }
    for (uint32_t head = 0; head < tail; head++) {
        const uint32_t node = route->queue[head];
        const uint32_t index = node / route->most_links;
        for (uint32_t k = 0, arcs = wfc_arc_count(lattice, index); k < arcs; k++) {
            const uint32_t next = follow(route, index, node % route->most_links, k);
            if (next != WFC_NO_NODE && steps[next] == WFC_UNREACHED &&
                (route->roles[next / route->most_links] & barred) == 0) {
                steps[next] = steps[node] + 1;
                route->queue[tail++] = next;
            }
        }
    }
    route->spots->wave->counters.work += tail / 2 + lattice->cell_count / 16 + 1;
}

uint32_t wfc_route_steps(const wfc_route *route, const uint32_t *steps, uint32_t index) {
    uint32_t least = WFC_UNREACHED;
    for (uint32_t link = 0; link < wfc_role_links(route->roles[index]); link++) {
        least = wfc_min(least, steps[index * route->most_links + link]);
    }
    return least;
}

uint32_t wfc_route_shortfall(const wfc_route *route, const wfc_route_map *map, uint32_t index) {
    if (route->kind == WFC_LEVEL_DISTANCE) {
        const uint32_t steps = wfc_route_steps(route, map->steps, index);
        return steps < route->min ? wfc_min(route->min - steps, WFC_MAX_CELLS) : 0;
    }
    return route->kind == WFC_LEVEL_BEHIND &&
           wfc_route_steps(route, map->free_steps, index) != WFC_UNREACHED;
}

/* Each goal that is too easy to reach counts, and so does each thing that a route still lacks. */
void wfc_route_search(const wfc_route *route, wfc_route_map *map) {
    const bool before = route->kind == WFC_LEVEL_BEFORE;
    if (!before) {
        spread(route, map->steps, 0);
    }
    if (route->kind != WFC_LEVEL_DISTANCE) {
        spread(route, map->free_steps, WFC_ROLE_DOOR);
    }
    uint32_t shortest = WFC_UNREACHED;
    map->flags = 0;
    map->violation = 0;
    for (uint32_t index = 0; index < route->spots->lattice->cell_count; index++) {
        const wfc_role role = route->roles[index];
        map->flags |= wfc_role_links(role) > 0 ? role & WFC_ROLE_FLAGS : 0;
        if (role & WFC_ROLE_GOAL) {
            shortest = wfc_min(
                shortest, wfc_route_steps(route, before ? map->free_steps : map->steps, index));
            map->violation += wfc_route_shortfall(route, map, index);
        }
    }
    const bool too_far = route->kind == WFC_LEVEL_DISTANCE && shortest > route->max;
    map->reached = shortest != WFC_UNREACHED && !too_far;
    if (shortest == WFC_UNREACHED) {
        map->violation += 2 + !(map->flags & WFC_ROLE_START);
    } else if (too_far) {
        map->violation += shortest - route->max;
    }
}

static void visit(const wfc_route *route, uint32_t node, uint32_t order) {
    const wfc_role role = route->roles[node / route->most_links];
    route->visits[node] =
        (wfc_cut_node){order, role & WFC_ROLE_START ? 0 : order, 0, (role & WFC_ROLE_GOAL) != 0};
}

static void retreat(const wfc_route *route, uint32_t node, uint32_t parent) {
    const wfc_cut_node *child = &route->visits[node];
    wfc_cut_node *above = &route->visits[parent];
    uint8_t *cut = &route->cuts[parent / route->most_links];
    if (child->low >= above->order) {
        *cut = (uint8_t)wfc_max(*cut, child->has_goal ? WFC_CUT_GOAL : WFC_CUT_OTHER);
    }
    above->low = wfc_min(above->low, child->low);
    above->has_goal |= child->has_goal;
}

/* Hopcroft and Tarjan's articulation points, with the starts as one root. */
void wfc_route_find_cuts(const wfc_route *route) {
    const wfc_wave *lattice = route->spots->lattice;
    uint32_t *stack = route->queue;
    uint32_t order = 0;
    memset(route->cuts, WFC_CUT_NONE, lattice->cell_count);
    memset(route->visits, 0, node_count(route) * sizeof *route->visits);
    for (uint32_t root = 0; root < node_count(route); root++) {
        if (route->map.steps[root] != 0 || route->visits[root].order != 0) {
            continue;
        }
        visit(route, stack[0] = root, ++order);
        for (uint32_t depth = 1; depth > 0;) {
            const uint32_t node = stack[depth - 1];
            const uint32_t index = node / route->most_links;
            wfc_cut_node *here = &route->visits[node];
            if (here->arc == wfc_arc_count(lattice, index)) {
                if (--depth > 0) {
                    retreat(route, node, stack[depth - 1]);
                }
                continue;
            }
            const uint32_t next = follow(route, index, node % route->most_links, here->arc++);
            if (next != WFC_NO_NODE && route->visits[next].order == 0) {
                visit(route, stack[depth++] = next, ++order);
            } else if (next != WFC_NO_NODE) {
                here->low = wfc_min(here->low, route->visits[next].order);
            }
        }
    }
    route->spots->wave->counters.work += order + lattice->cell_count / 16;
}

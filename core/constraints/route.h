/* Constraints on the routes from one set of tiles, the starts, to another, the goals: how long the
 * shortest is, and whether they must enter a door.
 *
 *   route.c            the constraint
 *   route_search.c     breadth-first searches of a full grid, and the spots that cut it
 *   route_moves.c      decides where to put starts, goals and doors
 *   route_hope.c       in a wave that is not yet decided: whether there may yet be a route
 *   route_shortcuts.c  likewise: the goals that a sure route would reach too easily */
#ifndef WFC_CONSTRAINTS_ROUTE_H
#define WFC_CONSTRAINTS_ROUTE_H

#include "constraints/network.h"

/* All that a tile means to a route in a spot: its wiring, and these flags. */
typedef uint32_t wfc_role;

enum {
    WFC_ROLE_START = 1 << 28,
    WFC_ROLE_DOOR = 1 << 29,
    WFC_ROLE_GOAL = 1 << 30,
    WFC_ROLE_FLAGS = WFC_ROLE_START | WFC_ROLE_DOOR | WFC_ROLE_GOAL,
    WFC_ROUTE_LEADS = 8,
};

static const uint32_t WFC_UNREACHED = UINT32_MAX;

/* What the searches found. Link k of spot s is node s * most_links + k. */
typedef struct wfc_route_map {
    uint32_t *steps;      /* by node, from the nearest start */
    uint32_t *free_steps; /* likewise, entering no door; NULL for a distance */
    uint32_t flags;       /* those that occur on some link */
    bool reached;         /* some goal is, as the rule asks */
    int64_t violation;
} wfc_route_map;

typedef enum wfc_cut {
    WFC_CUT_NONE,
    WFC_CUT_OTHER, /* some nodes can be reached only through this one */
    WFC_CUT_GOAL,  /* and a goal is among them */
} wfc_cut;

typedef struct wfc_route {
    const wfc_spots *spots;
    wfc_level_kind kind;
    uint32_t min;
    uint32_t max;
    uint32_t most_links;
    uint32_t tile_count;
    wfc_role *tile_roles; /* by offset and tile */
    wfc_role *roles;      /* by spot, with the one that stands for a missing neighbour */
    wfc_route_map map;    /* of the full grid, as last evaluated and committed */
    wfc_route_map trial;  /* of the last delta, if `tried` */
    bool tried;
    uint32_t *queue; /* by node */
    uint32_t free_searches;
    uint64_t next_search; /* the work after which one more is due */
    uint32_t doubtful;    /* the cell at which `propagate` last stopped */
    enum {
        WFC_ROUTE_HOPELESS,
        WFC_ROUTE_SHORTCUT,
        WFC_ROUTE_DECIDED
    } failed;               /* why it last failed */
    struct wfc_hope *hopes; /* by spot */
    uint8_t *entered;       /* by spot: the faces that sure routes enter by */
    struct wfc_stride *strides;
    size_t stride_count;
    size_t stride_capacity;
    size_t fatal_stride;

    /* For moves. */
    uint64_t *wanted;
    wfc_permutation scan;
    uint32_t leads[WFC_ROUTE_LEADS]; /* a sample of the spots that would suit a goal */
    uint32_t lead_count;
    uint32_t idle_moves;
    uint32_t extensions; /* that may yet fail */
    wfc_way way;
    int64_t least_violation;
    uint32_t old_start; /* spots that a move may vacate, or WFC_NO_CELL */
    uint32_t old_door;
    uint32_t old_goal;
    uint8_t *cuts; /* by spot, and the next by node; only for `behind` */
    struct wfc_cut_node *visits;
} wfc_route;

void wfc_route_allocate(wfc_route *route);

/* Fills in the map from the roles. */
void wfc_route_search(const wfc_route *route, wfc_route_map *map);
void wfc_route_find_cuts(const wfc_route *route);

/* The least of a spot's nodes' steps. */
uint32_t wfc_route_steps(const wfc_route *route, const uint32_t *steps, uint32_t index);

/* By how much a goal in the spot would be too easy to reach. */
uint32_t wfc_route_shortfall(const wfc_route *route, const wfc_route_map *map, uint32_t index);

/* `wanted`, filled with the tiles whose role in the spot differs from `role` under the mask. */
const uint64_t *wfc_route_other_roles(const wfc_route *route, wfc_spot spot, wfc_role role,
                                      wfc_role mask);

void wfc_route_create_hopes(wfc_route *route);
bool wfc_route_has_hope(const wfc_constraint_state *self);
void wfc_route_explain_despair(const wfc_constraint_state *self, wfc_explanation why);

/* False if a cell would have no tile left. */
bool wfc_route_ban_shortcuts(wfc_constraint_state *self, bool opening);
void wfc_route_explain_shortcut(const wfc_constraint_state *self, uint32_t cell,
                                const uint64_t *tiles, wfc_explanation why);

void wfc_route_begin_moves(wfc_constraint_state *self);
bool wfc_route_propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move);

static inline uint32_t wfc_role_links(wfc_role role) {
    return wfc_link_count(role & ~(wfc_role)WFC_ROLE_FLAGS);
}

/* The faces of the link that has `face`: none if it is shut. For WFC_MAX_FACES, all open ones. */
static inline uint32_t wfc_role_exits(const wfc_route *route, wfc_role role, uint32_t face) {
    uint32_t exits = 0;
    for (uint32_t other = 0; other < route->spots->wave->topology.face_count; other++) {
        const uint32_t link = wfc_link_at(role, other);
        exits |= (uint32_t)(link != WFC_NO_NODE &&
                            (face == WFC_MAX_FACES || link == wfc_link_at(role, face)))
                 << other;
    }
    return exits;
}

/* The tiles that the spot's cell has left. They last until the next call. */
static inline wfc_tile_set wfc_spot_tiles(const wfc_constraint_state *self, wfc_spot spot) {
    wfc_wave *wave = self->scene->wave;
    const uint32_t count =
        wfc_bits_list(wfc_domain(wave, spot.cell), wave->words, self->scene->listed);
    wave->counters.work += 1 + count / 8;
    return (wfc_tile_set){self->scene->listed, count};
}

static inline wfc_role wfc_role_of(const wfc_route *route, wfc_spot spot, wfc_tile_id tile) {
    return route->tile_roles[(size_t)spot.offset * route->tile_count + tile];
}

#endif

/* What network_moves.c and network_ways.c share. */
#ifndef WFC_CONSTRAINTS_NETWORK_PLANNER_H
#define WFC_CONSTRAINTS_NETWORK_PLANNER_H

#include "constraints/network.h"

typedef enum wfc_plan_stage {
    WFC_PLAN_CUT,
    WFC_PLAN_SEED,
    WFC_PLAN_SOURCES,
    WFC_PLAN_JOIN,
    WFC_PLAN_SIZES,
    WFC_PLAN_ERODE,
} wfc_plan_stage;

/* How the flood came to a cell. */
typedef struct wfc_arrival {
    uint32_t source; /* a cell with links, or WFC_NO_NODE if it has not come */
    wfc_arc back;
} wfc_arrival;

typedef struct wfc_planner {
    wfc_plan_stage stage;
    size_t cuts;
    wfc_permutation scan;
    wfc_arrival *arrivals; /* by cell */
    uint32_t *cells;       /* the flood's queue, or erosion's stack */
    uint32_t head;
    uint32_t tail;
    uint32_t arc;         /* the next to follow from the queue's head */
    uint32_t even_layers; /* that the flood has yet to spread in order */
    uint32_t layer_end;   /* in the queue */
    wfc_joints way;
    wfc_way whole;    /* the same, as one move */
    bool laying;      /* that was the last move */
    size_t opened;    /* of the way's joints */
    uint32_t *sizes;  /* by component: its cells, or the ways that were tried for it */
    uint32_t swept;   /* cells looked at for sources, where there are seams */
    bool from_seams;  /* the flood */
    uint32_t passive; /* a component that does not flood, or WFC_NO_NODE */
    uint32_t largest;
    uint32_t largest_size;
    uint32_t eroded; /* the cell of the last move */
    bool ends_only;  /* at first, the insides of paths are left alone: a move would split them */
} wfc_planner;

static inline bool wfc_joint_is_open(const wfc_network *network, wfc_joint joint) {
    return wfc_link_at(network->wiring[joint.cell], joint.arc.face) != WFC_NO_NODE;
}

static inline bool wfc_may_open(const wfc_network *network, uint32_t cell, const uint64_t *open) {
    return network->may_join != NULL ? wfc_bits_has(network->may_join, cell)
                                     : wfc_scene_permits(network->scene, cell, open);
}

/* WFC_NO_NODE if the link may stay loose. */
static inline uint32_t wfc_bound_component(const wfc_network *network, uint32_t cell,
                                           uint32_t link) {
    const uint32_t component = wfc_link_component(network, cell, link);
    return network->terminals == NULL || network->terminals[component] > 0 ? component
                                                                           : WFC_NO_NODE;
}

static inline uint32_t wfc_component_at(const wfc_network *network, uint32_t cell) {
    uint32_t component = WFC_NO_NODE;
    for (uint32_t link = 0;
         component == WFC_NO_NODE && link < wfc_link_count(network->wiring[cell]); link++) {
        component = wfc_bound_component(network, cell, link);
    }
    return component;
}

/* Whether all the cell's links, if it has any, are in the component or may stay loose. */
static inline bool wfc_lies_within(const wfc_network *network, uint32_t cell, uint32_t component) {
    bool within = true;
    for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
        const uint32_t own = wfc_bound_component(network, cell, link);
        within &= own == component || own == WFC_NO_NODE;
    }
    return within;
}

/* For links that part or meet inside a cell, where no face tells the story. */
static inline wfc_move wfc_rewiring(const wfc_network *network, uint32_t cell, uint32_t partner) {
    return (wfc_move){cell, partner, wfc_other_wirings(network, cell), .must_improve = true};
}

/* Whether the cell's one link joins two neighbours. */
static inline bool wfc_is_inside_strand(const wfc_network *network, uint32_t cell) {
    return wfc_link_count(network->wiring[cell]) == 1 && wfc_only_passes(network, cell);
}

static inline bool wfc_has_seams(const wfc_network *network) {
    return network->scene->seams != NULL && network->most_links == 1;
}

/* Starts the flood from the cells with links. The stage moves on once all have been found. */
void wfc_find_sources(const wfc_network *network);
bool wfc_next_join(const wfc_network *network, bool made, uint32_t effort, wfc_move *move);

#endif

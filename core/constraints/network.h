/* The network of links, and the constraints on it: connected, acyclic, or both.
 *
 * Each link in each cell is a node, so the strands of a bridge stay apart. Nodes carry labels, and
 * a union-find over the labels says which component a node is in.
 *
 *   network.c           evaluates it
 *   network_labels.c    labels the whole grid
 *   network_pieces.c    finds what a local change parts and joins
 *   network_delta.c     works out from that what it does to the components
 *   network_moves.c     decides when to cut, join and erode
 *   network_ways.c      finds the ways that join
 *   network_border.c    shuts the border, for one road
 *   network_propagate.c bans and explains, for the search of a whole grid */
#ifndef WFC_CONSTRAINTS_NETWORK_H
#define WFC_CONSTRAINTS_NETWORK_H

#include "constraints/constraint.h"
#include "support/tuning.h"

/* A tile's links: four bits a face hold its link's number plus 1, and the top byte the count. */
typedef uint32_t wfc_wiring;

static const wfc_wiring WFC_ALL_FACES_LINKED = 0x01111111;
static const uint32_t WFC_NO_NODE = UINT32_MAX;

enum {
    WFC_GATES = 2,
};

/* A face of a cell, and the neighbour against it. */
typedef struct wfc_joint {
    uint32_t cell;
    wfc_arc arc;
} wfc_joint;

typedef struct wfc_joints {
    wfc_joint *items;
    size_t count;
    size_t capacity;
} wfc_joints;

typedef struct wfc_network {
    const wfc_constraint_scene *scene;
    const wfc_link_sets *links;
    bool connected;
    bool acyclic;
    bool loops;
    bool ends_at_border; /* one network is wanted, of strands that can end nowhere else */
    bool unbranched;     /* no usable link has more than two ends, so new ends never help to join */
    uint32_t most_links; /* in a tile: link k of cell c is node c * most_links + k */
    uint8_t no_turn[WFC_MAX_FACES]; /* by face: those that no usable link joins it to */
    double straightness; /* by weight, the share of the ways through a tile that go straight on */
    wfc_wiring *tile_wiring;
    wfc_wiring *wiring; /* by cell, with the one that stands for a missing neighbour */
    uint32_t *label;    /* by node */
    uint32_t *parent;   /* by label */
    size_t label_count;
    size_t label_capacity;
    /* By label, for the labels of the evaluation: its component may be other than a plain loop.
     * NULL where links can branch, or are all in loops. */
    bool *may_end;
    int64_t components;
    int64_t cycles;     /* independent ones: joints - nodes + components */
    wfc_joints closers; /* at the evaluation, the joints that closed a cycle */
    /* The other joints span each component. While they are all still there, a closer can be cut
     * with no search for the way round. */
    bool span_intact;
    bool labelled; /* at once, so that the passes of labelling have only to count their work */
    const wfc_joint *cutting; /* the closer of the present move, or NULL */
    uint32_t anchor;          /* the first node that is certain, or WFC_NO_NODE; likewise */
    uint32_t stray;           /* the first that is certain and cut off from it */
    wfc_joints border;        /* the faces with no neighbour, if it is to be shut */
    wfc_joint gates[WFC_GATES];
    uint32_t gate_count;
    /* NULL, unless the network stands for a region (region.c), whose open faces may meet shut ones.
     * Then these are the cells that may be in it, and those that may be out of it. */
    const uint64_t *may_join;
    const uint64_t *may_leave;
    /* NULL, unless only the components that have terminals must be one (join.c). Then this is how
     * many each has, by its label, and `may_leave` is the cells that hold them. */
    const uint32_t *terminals;
    struct wfc_pieces *pieces;
    struct wfc_planner *planner;
} wfc_network;

wfc_wiring wfc_wiring_of(const uint8_t links[WFC_MAX_FACES]);

/* The passes of labelling, each over a run of cells. The first run begins afresh. Which joint
 * closes a cycle depends on the order, so for cutting cycles it should be scattered. */
void wfc_read_wiring(wfc_network *network, uint32_t first, uint32_t end, bool hopeful);
void wfc_reset_labels(wfc_network *network, uint32_t first, uint32_t end);
void wfc_join_links(wfc_network *network, uint32_t first, uint32_t end, bool scattered);
/* Does the work of the above for a lattice, on the scene's threads. */
void wfc_label_at_once(wfc_network *network);
void wfc_find_stray(wfc_network *network, uint32_t first, uint32_t end);
void wfc_blame_stray(wfc_constraint_state *self);
/* False if the last labelling found no cycle that matters. */
bool wfc_blame_cycle(wfc_constraint_state *self);

/* The scene's scratch set, filled with the tiles that are not wired as the cell is. */
const uint64_t *wfc_other_wirings(const wfc_network *network, uint32_t cell);

/* Fills in `tile_wiring`, `most_links`, and what it knows of the usable links. */
void wfc_wire_tiles(wfc_network *network);

/* Makes the arrays for cells and nodes, once `most_links` is known. */
void wfc_network_allocate(wfc_network *network);

void wfc_pieces_create(wfc_network *network);
int64_t wfc_network_delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort);
void wfc_network_commit(wfc_constraint_state *self, wfc_changes changes);

void wfc_planner_create(wfc_network *network);
void wfc_planner_begin(wfc_network *network);
bool wfc_network_propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move);

void wfc_border_create(wfc_network *network);
void wfc_choose_gates(wfc_constraint_state *self);
const uint64_t *wfc_assume_border(wfc_constraint_state *self, uint32_t cell);

/* An undecided cell has one link through every face that may yet be open, or else none. */
void wfc_label_wave(wfc_network *network, bool hopeful);
/* The shut faces that close a component in, and the cells in which it passes another link. */
void wfc_explain_cut(const wfc_network *network, uint32_t component, wfc_explanation why);
bool wfc_network_propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark);
void wfc_network_explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                         const uint64_t *tiles, wfc_explanation why);

/* Whether each of the cell's links joins two neighbours. */
bool wfc_only_passes(const wfc_network *network, uint32_t cell);

void wfc_joints_add(wfc_joints *joints, wfc_joint joint, wfc_pool *pool);

static inline uint32_t wfc_link_count(wfc_wiring wiring) {
    return wiring >> 24;
}

/* The link that a face is in, or WFC_NO_NODE. */
static inline uint32_t wfc_link_at(wfc_wiring wiring, uint32_t face) {
    return (wiring >> (4 * face) & 0xfU) - 1;
}

static inline uint32_t wfc_find(uint32_t *parent, uint32_t item) {
    while (parent[item] != item) {
        parent[item] = parent[parent[item]];
        item = parent[item];
    }
    return item;
}

/* False if the two were one already. */
static inline bool wfc_unite(uint32_t *parent, uint32_t a, uint32_t b) {
    a = wfc_find(parent, a);
    b = wfc_find(parent, b);
    parent[a > b ? a : b] = a > b ? b : a;
    return a != b;
}

static inline uint32_t wfc_node(const wfc_network *network, uint32_t cell, uint32_t link) {
    return cell * network->most_links + link;
}

static inline uint32_t wfc_component(const wfc_network *network, uint32_t node) {
    return wfc_find(network->parent, network->label[node]);
}

static inline uint32_t wfc_link_component(const wfc_network *network, uint32_t cell,
                                          uint32_t link) {
    return wfc_component(network, wfc_node(network, cell, link));
}

static inline bool wfc_touches(const wfc_network *network, uint32_t cell, uint32_t component) {
    bool found = false;
    for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
        found |= wfc_link_component(network, cell, link) == component;
    }
    return found;
}

static inline bool wfc_is_evaluated_label(const wfc_network *network, uint32_t label) {
    return label < wfc_node(network, network->scene->wave->cell_count, 0);
}

/* Whether a component is known to be one loop, with no end or branch. */
static inline bool wfc_is_loop(const wfc_network *network, uint32_t component) {
    return network->loops ||
           (network->may_end != NULL && wfc_is_evaluated_label(network, component) &&
            !network->may_end[component]);
}

/* Strands that end only at the border count most, and are never made by cutting a loop: a loop can
 * be spliced into any neighbour, but two such strands seldom become one. */
static inline int64_t wfc_network_violation(const wfc_network *network, int64_t components,
                                            int64_t cycles) {
    const int64_t strays = components == 0 ? 1 : components - 1;
    const int64_t strands = network->ends_at_border ? components - cycles : 0;
    return (network->connected ? strays : 0) + (network->acyclic ? cycles : 0) +
           (strands > 1 ? WFC_COST_OF_STRAND * (strands - 1) : 0);
}

#endif

/* The pieces that a change to a few cells leaves, found without a search of the whole grid.
 *
 * The nodes just outside the changed cells are ports. Ports and the nodes inside fall into pieces,
 * once by the old wiring and once by the new. If ports that shared an old piece still share a new
 * one, no component has split, and the ports' labels say which have merged. If not, a search
 * spreads outwards from the ports until they meet, or until those cut off run out of network. A
 * port is live while its search has further to go. */
#ifndef WFC_CONSTRAINTS_NETWORK_PIECES_H
#define WFC_CONSTRAINTS_NETWORK_PIECES_H

#include "constraints/network.h"

enum {
    BEFORE,
    AFTER,
    SIDES,
};

/* Members are the changed cells' nodes, and then the ports. Each of these has one item for each. */
enum {
    PIECES = 0, /* a union-find for each side */
    LIVE = SIDES,
    LEADER,               /* for each side: by a piece's root, a live port in it */
    KIN = LEADER + SIDES, /* a union-find of live ports, by component */
    ARRAYS,
};

typedef struct wfc_pieces {
    uint32_t *member;  /* by node: which it is, or was reached from; WFC_NO_NODE between calls */
    uint32_t *reached; /* nodes outside, in the order of the search: the ports come first */
    size_t reached_capacity;
    uint32_t *reached_from;
    size_t from_capacity;
    uint32_t reached_count;
    uint32_t searched;
    uint32_t inside;
    uint32_t members;
    uint32_t *space;
    size_t space_capacity;
    uint32_t *array[ARRAYS];
    bool plain_cut;
    int64_t excess; /* the joints gained, less the nodes */
    int64_t component_change;
    int64_t cycle_change;
} wfc_pieces;

/* Fills in the pieces, up to its excess. False if this effort cannot tell, or without memory. */
bool wfc_find_pieces(const wfc_network *network, wfc_changes changes, uint32_t effort);

static inline wfc_wiring wfc_wiring_on(const wfc_network *network, wfc_change change,
                                       uint32_t side) {
    return network->tile_wiring[side == AFTER ? change.after : change.before];
}

static inline uint32_t wfc_port_component(const wfc_network *network, uint32_t port) {
    return wfc_component(network, network->pieces->reached[port - network->pieces->inside]);
}

static inline uint32_t *wfc_leader_of(const wfc_pieces *pieces, uint32_t side, uint32_t member) {
    return &pieces->array[LEADER + side][wfc_find(pieces->array[PIECES + side], member)];
}

#endif

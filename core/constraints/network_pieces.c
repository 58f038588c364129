#include "constraints/network_pieces.h"

#include <string.h>

void wfc_pieces_create(wfc_network *network) {
    const wfc_wave *wave = network->scene->wave;
    const size_t nodes = ((size_t)wave->cell_count + 1) * network->most_links;
    const wfc_pieces pieces = {.member = wfc_pool_array(wave->pool, nodes, sizeof(uint32_t))};
    if (pieces.member != NULL) {
        memset(pieces.member, 0xff, nodes * sizeof(uint32_t));
    }
    network->pieces = wfc_pool_copy(wave->pool, &pieces, 1, sizeof pieces);
}

static bool reserve_reached(const wfc_network *network, size_t count) {
    wfc_pieces *pieces = network->pieces;
    wfc_pool *pool = network->scene->wave->pool;
    return wfc_pool_reserve(pool, &pieces->reached, &pieces->reached_capacity, count,
                            sizeof(uint32_t)) &&
           wfc_pool_reserve(pool, &pieces->reached_from, &pieces->from_capacity, count,
                            sizeof(uint32_t));
}

static void reach(wfc_pieces *pieces, uint32_t node, uint32_t port) {
    pieces->member[node] = port;
    pieces->reached[pieces->reached_count] = node;
    pieces->reached_from[pieces->reached_count++] = port;
}

static bool begin(const wfc_network *network, wfc_changes changes) {
    wfc_pieces *pieces = network->pieces;
    const wfc_wave *wave = network->scene->wave;
    size_t arcs = 0;
    for (size_t i = 0; i < changes.count; i++) {
        arcs += wfc_arc_count(wave, changes.items[i].cell);
    }
    /* One more, so that there are arrays even if nothing changes. */
    const size_t most = changes.count * network->most_links + arcs + 1;
    if (!reserve_reached(network, arcs) ||
        !wfc_pool_reserve(wave->pool, &pieces->space, &pieces->space_capacity, most * ARRAYS,
                          sizeof *pieces->space)) {
        return false;
    }
    for (uint32_t i = 0; i < ARRAYS; i++) {
        pieces->array[i] = pieces->space + i * most;
    }
    for (uint32_t i = 0; i < most; i++) {
        pieces->array[PIECES + BEFORE][i] = i;
        pieces->array[PIECES + AFTER][i] = i;
    }
    pieces->inside = 0;
    for (size_t i = 0; i < changes.count; i++) {
        for (uint32_t link = 0; link < network->most_links; link++) {
            pieces->member[wfc_node(network, changes.items[i].cell, link)] = pieces->inside++;
        }
    }
    pieces->members = pieces->inside;
    pieces->reached_count = 0;
    pieces->searched = 0;
    return true;
}

/* Wires up one side. Returns twice its joints less twice its nodes. */
static int64_t wire_side(const wfc_network *network, wfc_changes changes, uint32_t side) {
    wfc_pieces *pieces = network->pieces;
    const wfc_wave *wave = network->scene->wave;
    int64_t excess = 0;
    for (size_t i = 0; i < changes.count; i++) {
        const uint32_t cell = changes.items[i].cell;
        const wfc_wiring wiring = wfc_wiring_on(network, changes.items[i], side);
        excess -= 2 * (int64_t)wfc_link_count(wiring);
        for (uint32_t k = 0, arcs = wfc_arc_count(wave, cell); k < arcs; k++) {
            const wfc_arc arc = wfc_arc_of(wave, cell, k);
            const uint32_t here = wfc_link_at(wiring, arc.face);
            if (here == WFC_NO_NODE || wfc_is_removed(wave, arc.cell)) {
                continue;
            }
            const uint32_t first = pieces->member[wfc_node(network, arc.cell, 0)];
            const bool inside = first < pieces->inside;
            const wfc_wiring other =
                inside ? wfc_wiring_on(network, changes.items[first / network->most_links], side)
                       : network->wiring[arc.cell];
            if (wfc_link_at(other, arc.back) == WFC_NO_NODE) {
                continue;
            }
            const uint32_t there = wfc_node(network, arc.cell, wfc_link_at(other, arc.back));
            if (pieces->member[there] == WFC_NO_NODE) {
                reach(pieces, there, pieces->members++);
            }
            excess += inside ? 1 : 2;
            wfc_unite(pieces->array[PIECES + side], pieces->member[wfc_node(network, cell, here)],
                      pieces->member[there]);
        }
    }
    return excess;
}

static void unite_outside(const wfc_pieces *pieces, uint32_t port, uint32_t other) {
    wfc_unite(pieces->array[PIECES + BEFORE], port, other);
    wfc_unite(pieces->array[PIECES + AFTER], port, other);
}

/* Whether a port has both its ends on changed cells, and so leads nowhere outside. */
static bool is_enclosed(const wfc_network *network, uint32_t port) {
    const wfc_pieces *pieces = network->pieces;
    const wfc_wave *wave = network->scene->wave;
    const uint32_t node = pieces->reached[port - pieces->inside];
    const uint32_t cell = node / network->most_links;
    bool enclosed = true;
    for (uint32_t k = 0, arcs = wfc_arc_count(wave, cell); k < arcs; k++) {
        const wfc_arc arc = wfc_arc_of(wave, cell, k);
        enclosed &= wfc_link_at(network->wiring[cell], arc.face) != node % network->most_links ||
                    wfc_is_removed(wave, arc.cell) ||
                    pieces->member[wfc_node(network, arc.cell, 0)] < pieces->inside;
    }
    return enclosed;
}

/* A loop that leaves by just two ports runs from one to the other, however long the way. */
static void close_loops(const wfc_network *network) {
    const wfc_pieces *pieces = network->pieces;
    uint32_t *loop = pieces->array[KIN];
    for (uint32_t port = pieces->inside; port < pieces->members; port++) {
        const uint32_t component = wfc_port_component(network, port);
        loop[port] = wfc_is_loop(network, component) && !is_enclosed(network, port) ? component
                                                                                    : WFC_NO_NODE;
    }
    for (uint32_t port = pieces->inside; port < pieces->members; port++) {
        uint32_t others = 0;
        uint32_t partner = port;
        for (uint32_t other = pieces->inside; other < pieces->members; other++) {
            if (other != port && loop[other] == loop[port]) {
                others++;
                partner = other;
            }
        }
        if (others == 1 && loop[port] != WFC_NO_NODE) {
            unite_outside(pieces, port, partner);
        }
    }
}

/* Takes the search on until it has spread from `limit` nodes, and marks the ports still live. */
static bool search(const wfc_network *network, uint32_t limit) {
    wfc_pieces *pieces = network->pieces;
    wfc_wave *wave = network->scene->wave;
    for (; pieces->searched < pieces->reached_count && pieces->searched < limit;
         pieces->searched++) {
        const uint32_t node = pieces->reached[pieces->searched];
        const uint32_t cell = node / network->most_links;
        const uint32_t arcs = wfc_arc_count(wave, cell);
        if (!reserve_reached(network, (size_t)pieces->reached_count + arcs)) {
            return false;
        }
        wave->counters.work++;
        for (uint32_t k = 0; k < arcs; k++) {
            const wfc_arc arc = wfc_arc_of(wave, cell, k);
            if (wfc_link_at(network->wiring[cell], arc.face) != node % network->most_links ||
                wfc_link_at(network->wiring[arc.cell], arc.back) == WFC_NO_NODE) {
                continue;
            }
            const uint32_t next =
                wfc_node(network, arc.cell, wfc_link_at(network->wiring[arc.cell], arc.back));
            if (pieces->member[next] == WFC_NO_NODE) {
                reach(pieces, next, pieces->member[node]);
            } else if (pieces->member[next] >= pieces->inside &&
                       pieces->member[next] != pieces->member[node]) {
                unite_outside(pieces, pieces->member[node], pieces->member[next]);
            }
        }
    }
    memset(pieces->array[LIVE], 0, pieces->members * sizeof(uint32_t));
    for (uint32_t i = pieces->searched; i < pieces->reached_count; i++) {
        pieces->array[LIVE][pieces->reached_from[i]] = true;
    }
    return true;
}

/* Gives each piece with a live port its leader. False if live ports may have been parted. */
static bool choose_leaders(const wfc_pieces *pieces) {
    for (uint32_t side = 0; side < SIDES; side++) {
        memset(pieces->array[LEADER + side], 0xff, pieces->members * sizeof(uint32_t));
        for (uint32_t port = pieces->inside; port < pieces->members; port++) {
            if (pieces->array[LIVE][port]) {
                *wfc_leader_of(pieces, side, port) = port;
            }
        }
    }
    for (uint32_t port = pieces->inside; port < pieces->members; port++) {
        if (pieces->array[LIVE][port] &&
            *wfc_leader_of(pieces, AFTER, port) !=
                *wfc_leader_of(pieces, AFTER, *wfc_leader_of(pieces, BEFORE, port))) {
            return false;
        }
    }
    return true;
}

/* Whether the changes shut the closer's two faces and do nothing else. On a graph, a face may have
 * other joints too. */
static bool is_plain_cut(const wfc_network *network, wfc_changes changes) {
    const wfc_joint *joint = network->cutting;
    bool plain = joint != NULL && network->span_intact && changes.count == 2 &&
                 network->scene->wave->topology.first_arc == NULL;
    for (size_t i = 0; plain && i < changes.count; i++) {
        const wfc_change change = changes.items[i];
        const uint32_t face = joint->arc.face ^ (change.cell == joint->cell ? 0U : 1U);
        plain = (change.cell == joint->cell || change.cell == joint->arc.cell) &&
                wfc_wiring_on(network, change, AFTER) ==
                    (wfc_wiring_on(network, change, BEFORE) & ~(0xfU << (4 * face)));
    }
    return plain;
}

/* The closer's ends are still joined the long way round. */
static void unite_ends(const wfc_network *network, wfc_joint joint) {
    const uint32_t *member = network->pieces->member;
    const uint32_t here = wfc_link_at(network->wiring[joint.cell], joint.arc.face);
    const uint32_t there = wfc_link_at(network->wiring[joint.arc.cell], joint.arc.back);
    wfc_unite(network->pieces->array[PIECES + AFTER], member[wfc_node(network, joint.cell, here)],
              member[wfc_node(network, joint.arc.cell, there)]);
}

static bool settle(const wfc_network *network, uint32_t effort) {
    const wfc_pieces *pieces = network->pieces;
    const uint32_t most = (uint32_t)WFC_FIRST_REACH * 8
                          << 2 * wfc_min(effort, WFC_MOST_REACH_EFFORT);
    search(network, 0);
    if ((network->loops || network->may_end != NULL) && !choose_leaders(pieces)) {
        close_loops(network);
    }
    for (uint32_t limit = WFC_FIRST_REACH; !choose_leaders(pieces); limit *= 2) {
        if (limit > most || !search(network, limit)) {
            return false;
        }
    }
    return true;
}

bool wfc_find_pieces(const wfc_network *network, wfc_changes changes, uint32_t effort) {
    wfc_pieces *pieces = network->pieces;
    if (!begin(network, changes)) {
        return false;
    }
    const int64_t before = wire_side(network, changes, BEFORE);
    pieces->excess = (wire_side(network, changes, AFTER) - before) / 2;
    pieces->plain_cut = is_plain_cut(network, changes);
    if (pieces->plain_cut) {
        unite_ends(network, *network->cutting);
    }
    const bool settled = settle(network, effort);
    for (uint32_t i = 0; i < pieces->reached_count; i++) {
        pieces->member[pieces->reached[i]] = WFC_NO_NODE;
    }
    for (size_t i = 0; i < changes.count; i++) {
        memset(&pieces->member[wfc_node(network, changes.items[i].cell, 0)], 0xff,
               network->most_links * sizeof *pieces->member);
    }
    network->scene->wave->counters.work += pieces->members;
    return settled;
}

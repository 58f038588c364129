#include "constraints/network_pieces.h"

#include <string.h>

enum {
    FIRST_REACH = 16,
    MAX_EFFORT = 12,
};

void wfc_verdict_create(wfc_network *network) {
    const wfc_wave *wave = network->scene->wave;
    const size_t nodes = ((size_t)wave->cell_count + 1) * network->most_links;
    const wfc_verdict verdict = {.member = wfc_pool_array(wave->pool, nodes, sizeof(uint32_t))};
    if (verdict.member != NULL) {
        memset(verdict.member, 0xff, nodes * sizeof(uint32_t));
    }
    network->verdict = wfc_pool_copy(wave->pool, &verdict, 1, sizeof verdict);
}

static bool reserve_reached(const wfc_network *network, size_t count) {
    wfc_verdict *verdict = network->verdict;
    wfc_pool *pool = network->scene->wave->pool;
    return wfc_pool_reserve(pool, &verdict->reached, &verdict->reached_capacity, count,
                            sizeof(uint32_t)) &&
           wfc_pool_reserve(pool, &verdict->reached_from, &verdict->from_capacity, count,
                            sizeof(uint32_t));
}

static void reach(wfc_verdict *verdict, uint32_t node, uint32_t port) {
    verdict->member[node] = port;
    verdict->reached[verdict->reached_count] = node;
    verdict->reached_from[verdict->reached_count++] = port;
}

static bool begin(const wfc_network *network, wfc_changes changes) {
    wfc_verdict *verdict = network->verdict;
    const wfc_wave *wave = network->scene->wave;
    size_t arcs = 0;
    for (size_t i = 0; i < changes.count; i++) {
        arcs += wfc_arc_count(wave, changes.items[i].cell);
    }
    /* One more, so that there are arrays even if nothing changes. */
    const size_t most = changes.count * network->most_links + arcs + 1;
    if (!reserve_reached(network, arcs) ||
        !wfc_pool_reserve(wave->pool, &verdict->space, &verdict->space_capacity, most * ARRAYS,
                          sizeof *verdict->space)) {
        return false;
    }
    for (uint32_t i = 0; i < ARRAYS; i++) {
        verdict->array[i] = verdict->space + i * most;
    }
    for (uint32_t i = 0; i < most; i++) {
        verdict->array[PIECES + BEFORE][i] = i;
        verdict->array[PIECES + AFTER][i] = i;
    }
    verdict->inside = 0;
    for (size_t i = 0; i < changes.count; i++) {
        for (uint32_t link = 0; link < network->most_links; link++) {
            verdict->member[wfc_node(network, changes.items[i].cell, link)] = verdict->inside++;
        }
    }
    verdict->members = verdict->inside;
    verdict->reached_count = 0;
    verdict->searched = 0;
    return true;
}

/* Wires up one side. Returns twice its joints less twice its nodes. */
static int64_t wire_side(const wfc_network *network, wfc_changes changes, uint32_t side) {
    wfc_verdict *verdict = network->verdict;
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
            const uint32_t first = verdict->member[wfc_node(network, arc.cell, 0)];
            const bool inside = first < verdict->inside;
            const wfc_wiring other =
                inside ? wfc_wiring_on(network, changes.items[first / network->most_links], side)
                       : network->wiring[arc.cell];
            const uint32_t there = wfc_node(network, arc.cell, wfc_link_at(other, arc.face ^ 1U));
            if (verdict->member[there] == WFC_NO_NODE) {
                reach(verdict, there, verdict->members++);
            }
            excess += inside ? 1 : 2;
            wfc_unite(verdict->array[PIECES + side], verdict->member[wfc_node(network, cell, here)],
                      verdict->member[there]);
        }
    }
    return excess;
}

static void unite_outside(const wfc_verdict *verdict, uint32_t port, uint32_t other) {
    wfc_unite(verdict->array[PIECES + BEFORE], port, other);
    wfc_unite(verdict->array[PIECES + AFTER], port, other);
}

/* Whether a port has both its ends on changed cells, and so leads nowhere outside. */
static bool is_enclosed(const wfc_network *network, uint32_t port) {
    const wfc_verdict *verdict = network->verdict;
    const wfc_wave *wave = network->scene->wave;
    const uint32_t node = verdict->reached[port - verdict->inside];
    const uint32_t cell = node / network->most_links;
    bool enclosed = true;
    for (uint32_t k = 0, arcs = wfc_arc_count(wave, cell); k < arcs; k++) {
        const wfc_arc arc = wfc_arc_of(wave, cell, k);
        enclosed &= wfc_link_at(network->wiring[cell], arc.face) != node % network->most_links ||
                    wfc_is_removed(wave, arc.cell) ||
                    verdict->member[wfc_node(network, arc.cell, 0)] < verdict->inside;
    }
    return enclosed;
}

/* A loop that leaves by just two ports runs from one to the other, however long the way. */
static void close_loops(const wfc_network *network) {
    const wfc_verdict *verdict = network->verdict;
    uint32_t *loop = verdict->array[KIN];
    for (uint32_t port = verdict->inside; port < verdict->members; port++) {
        const uint32_t component = wfc_port_component(network, port);
        loop[port] = wfc_is_loop(network, component) && !is_enclosed(network, port) ? component
                                                                                    : WFC_NO_NODE;
    }
    for (uint32_t port = verdict->inside; port < verdict->members; port++) {
        uint32_t others = 0;
        uint32_t partner = port;
        for (uint32_t other = verdict->inside; other < verdict->members; other++) {
            if (other != port && loop[other] == loop[port]) {
                others++;
                partner = other;
            }
        }
        if (others == 1 && loop[port] != WFC_NO_NODE) {
            unite_outside(verdict, port, partner);
        }
    }
}

/* Takes the search on until it has spread from `limit` nodes, and marks the ports still live. */
static bool search(const wfc_network *network, uint32_t limit) {
    wfc_verdict *verdict = network->verdict;
    wfc_wave *wave = network->scene->wave;
    for (; verdict->searched < verdict->reached_count && verdict->searched < limit;
         verdict->searched++) {
        const uint32_t node = verdict->reached[verdict->searched];
        const uint32_t cell = node / network->most_links;
        const uint32_t arcs = wfc_arc_count(wave, cell);
        if (!reserve_reached(network, (size_t)verdict->reached_count + arcs)) {
            return false;
        }
        wave->counters.work++;
        for (uint32_t k = 0; k < arcs; k++) {
            const wfc_arc arc = wfc_arc_of(wave, cell, k);
            if (wfc_link_at(network->wiring[cell], arc.face) != node % network->most_links ||
                wfc_is_removed(wave, arc.cell)) {
                continue;
            }
            const uint32_t next =
                wfc_node(network, arc.cell, wfc_link_at(network->wiring[arc.cell], arc.face ^ 1U));
            if (verdict->member[next] == WFC_NO_NODE) {
                reach(verdict, next, verdict->member[node]);
            } else if (verdict->member[next] >= verdict->inside &&
                       verdict->member[next] != verdict->member[node]) {
                unite_outside(verdict, verdict->member[node], verdict->member[next]);
            }
        }
    }
    memset(verdict->array[LIVE], 0, verdict->members * sizeof(uint32_t));
    for (uint32_t i = verdict->searched; i < verdict->reached_count; i++) {
        verdict->array[LIVE][verdict->reached_from[i]] = true;
    }
    return true;
}

/* Gives each piece with a live port its leader. False if live ports may have been parted. */
static bool choose_leaders(const wfc_verdict *verdict) {
    for (uint32_t side = 0; side < SIDES; side++) {
        memset(verdict->array[LEADER + side], 0xff, verdict->members * sizeof(uint32_t));
        for (uint32_t port = verdict->inside; port < verdict->members; port++) {
            if (verdict->array[LIVE][port]) {
                *wfc_leader_of(verdict, side, port) = port;
            }
        }
    }
    for (uint32_t port = verdict->inside; port < verdict->members; port++) {
        if (verdict->array[LIVE][port] &&
            *wfc_leader_of(verdict, AFTER, port) !=
                *wfc_leader_of(verdict, AFTER, *wfc_leader_of(verdict, BEFORE, port))) {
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
    const uint32_t *member = network->verdict->member;
    const uint32_t here = wfc_link_at(network->wiring[joint.cell], joint.arc.face);
    const uint32_t there = wfc_link_at(network->wiring[joint.arc.cell], joint.arc.face ^ 1U);
    wfc_unite(network->verdict->array[PIECES + AFTER], member[wfc_node(network, joint.cell, here)],
              member[wfc_node(network, joint.arc.cell, there)]);
}

static bool settle(const wfc_network *network, uint32_t effort) {
    const wfc_verdict *verdict = network->verdict;
    const uint32_t most = (uint32_t)FIRST_REACH * 8
                          << 2 * (effort < MAX_EFFORT ? effort : MAX_EFFORT);
    search(network, 0);
    if ((network->loops || network->may_end != NULL) && !choose_leaders(verdict)) {
        close_loops(network);
    }
    for (uint32_t limit = FIRST_REACH; !choose_leaders(verdict); limit *= 2) {
        if (limit > most || !search(network, limit)) {
            return false;
        }
    }
    return true;
}

bool wfc_find_pieces(const wfc_network *network, wfc_changes changes, uint32_t effort) {
    wfc_verdict *verdict = network->verdict;
    if (!begin(network, changes)) {
        return false;
    }
    const int64_t before = wire_side(network, changes, BEFORE);
    verdict->excess = (wire_side(network, changes, AFTER) - before) / 2;
    verdict->plain_cut = is_plain_cut(network, changes);
    if (verdict->plain_cut) {
        unite_ends(network, *network->cutting);
    }
    const bool settled = settle(network, effort);
    for (uint32_t i = 0; i < verdict->reached_count; i++) {
        verdict->member[verdict->reached[i]] = WFC_NO_NODE;
    }
    for (size_t i = 0; i < changes.count; i++) {
        memset(&verdict->member[wfc_node(network, changes.items[i].cell, 0)], 0xff,
               network->most_links * sizeof *verdict->member);
    }
    network->scene->wave->counters.work += verdict->members;
    return settled;
}

/* What a change to a few cells does to the network, without a search of the whole grid.
 *
 * The nodes just outside the changed cells are ports. Ports and the nodes inside fall into pieces,
 * once by the old wiring and once by the new. If ports that shared an old piece still share a new
 * one, no component has split, and the ports' labels say which have merged. If not, a search
 * spreads outwards from the ports until they meet, or until those cut off run out of network. A
 * port is live while its search has further to go. */
#include "constraints/network.h"

#include <string.h>

enum {
    BEFORE,
    AFTER,
    SIDES,
    FIRST_REACH = 16,
    MAX_EFFORT = 12,
};

/* Members are the changed cells' nodes, and then the ports. Each of these has one item for each. */
enum {
    PIECES = 0, /* a union-find for each side */
    LIVE = SIDES,
    LEADER,               /* for each side: by a piece's root, a live port in it */
    KIN = LEADER + SIDES, /* a union-find of live ports, by component */
    ARRAYS,
};

typedef struct wfc_verdict {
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
    int64_t component_change;
    int64_t cycle_change;
} wfc_verdict;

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

static wfc_wiring wiring_on(const wfc_network *network, wfc_change change, uint32_t side) {
    return network->tile_wiring[side == AFTER ? change.after : change.before];
}

static bool begin(const wfc_network *network, wfc_changes changes) {
    wfc_verdict *verdict = network->verdict;
    const wfc_wave *wave = network->scene->wave;
    size_t arcs = 0;
    for (size_t i = 0; i < changes.count; i++) {
        arcs += wfc_arc_count(wave, changes.items[i].cell);
    }
    const size_t most = changes.count * network->most_links + arcs;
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
    int64_t surplus = 0;
    for (size_t i = 0; i < changes.count; i++) {
        const uint32_t cell = changes.items[i].cell;
        const wfc_wiring wiring = wiring_on(network, changes.items[i], side);
        surplus -= 2 * (int64_t)wfc_link_count(wiring);
        for (uint32_t k = 0, arcs = wfc_arc_count(wave, cell); k < arcs; k++) {
            const wfc_arc arc = wfc_arc_of(wave, cell, k);
            const uint32_t here = wfc_link_at(wiring, arc.face);
            if (here == WFC_NO_NODE || wfc_is_removed(wave, arc.cell)) {
                continue;
            }
            const uint32_t first = verdict->member[wfc_node(network, arc.cell, 0)];
            const bool inside = first < verdict->inside;
            const wfc_wiring other =
                inside ? wiring_on(network, changes.items[first / network->most_links], side)
                       : network->wiring[arc.cell];
            const uint32_t there = wfc_node(network, arc.cell, wfc_link_at(other, arc.face ^ 1U));
            if (verdict->member[there] == WFC_NO_NODE) {
                reach(verdict, there, verdict->members++);
            }
            surplus += inside ? 1 : 2;
            wfc_unite(verdict->array[PIECES + side], verdict->member[wfc_node(network, cell, here)],
                      verdict->member[there]);
        }
    }
    return surplus;
}

static void unite_outside(const wfc_verdict *verdict, uint32_t port, uint32_t other) {
    wfc_unite(verdict->array[PIECES + BEFORE], port, other);
    wfc_unite(verdict->array[PIECES + AFTER], port, other);
}

static uint32_t port_component(const wfc_network *network, uint32_t port) {
    return wfc_component(network, network->verdict->reached[port - network->verdict->inside]);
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
                    verdict->member[wfc_node(network, arc.cell, 0)] < verdict->inside;
    }
    return enclosed;
}

/* A loop that leaves by just two ports runs from one to the other, however long the way. */
static void close_loops(const wfc_network *network) {
    const wfc_verdict *verdict = network->verdict;
    uint32_t *loop = verdict->array[KIN];
    for (uint32_t port = verdict->inside; port < verdict->members; port++) {
        loop[port] = is_enclosed(network, port) ? WFC_NO_NODE : port_component(network, port);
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

static uint32_t *leader_of(const wfc_verdict *verdict, uint32_t side, uint32_t member) {
    return &verdict->array[LEADER + side][wfc_find(verdict->array[PIECES + side], member)];
}

/* Gives each piece with a live port its leader. False if live ports may have been parted. */
static bool choose_leaders(const wfc_verdict *verdict) {
    for (uint32_t side = 0; side < SIDES; side++) {
        memset(verdict->array[LEADER + side], 0xff, verdict->members * sizeof(uint32_t));
        for (uint32_t port = verdict->inside; port < verdict->members; port++) {
            if (verdict->array[LIVE][port]) {
                *leader_of(verdict, side, port) = port;
            }
        }
    }
    for (uint32_t port = verdict->inside; port < verdict->members; port++) {
        if (verdict->array[LIVE][port] &&
            *leader_of(verdict, AFTER, port) !=
                *leader_of(verdict, AFTER, *leader_of(verdict, BEFORE, port))) {
            return false;
        }
    }
    return true;
}

/* Pieces with no live port are whole components. */
static int64_t count_whole(const wfc_network *network, wfc_changes changes, uint32_t side) {
    const wfc_verdict *verdict = network->verdict;
    int64_t count = 0;
    for (uint32_t member = 0; member < verdict->members; member++) {
        count += verdict->array[PIECES + side][member] == member &&
                 verdict->array[LEADER + side][member] == WFC_NO_NODE;
    }
    /* Less those that stand for links which the tiles do not have. */
    for (size_t i = 0; i < changes.count; i++) {
        count -= network->most_links - wfc_link_count(wiring_on(network, changes.items[i], side));
    }
    return count;
}

static int64_t count_merges(const wfc_network *network) {
    const wfc_verdict *verdict = network->verdict;
    const uint32_t *live = verdict->array[LIVE];
    uint32_t *kin = verdict->array[KIN];
    for (uint32_t port = verdict->inside; port < verdict->members; port++) {
        const uint32_t component = port_component(network, port);
        kin[port] = verdict->inside;
        while (kin[port] < port &&
               !(live[kin[port]] && port_component(network, kin[port]) == component)) {
            kin[port]++;
        }
    }
    int64_t merges = 0;
    for (uint32_t port = verdict->inside; port < verdict->members; port++) {
        merges += live[port] && wfc_unite(kin, port, *leader_of(verdict, AFTER, port));
    }
    return merges;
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
                wiring_on(network, change, AFTER) ==
                    (wiring_on(network, change, BEFORE) & ~(0xfU << (4 * face)));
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
    if (network->loops && !choose_leaders(verdict)) {
        close_loops(network);
    }
    for (uint32_t limit = FIRST_REACH; !choose_leaders(verdict); limit *= 2) {
        if (limit > most || !search(network, limit)) {
            return false;
        }
    }
    return true;
}

int64_t wfc_network_judge(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    const wfc_network *network = self->records;
    wfc_verdict *verdict = network->verdict;
    if (!begin(network, changes)) {
        return WFC_VETO;
    }
    const int64_t before = wire_side(network, changes, BEFORE);
    const int64_t surplus = (wire_side(network, changes, AFTER) - before) / 2;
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
    if (!settled) {
        return WFC_VETO;
    }
    verdict->component_change = count_whole(network, changes, AFTER) -
                                count_whole(network, changes, BEFORE) - count_merges(network);
    verdict->cycle_change = surplus + verdict->component_change;
    return wfc_network_violation(network, network->components + verdict->component_change,
                                 network->cycles + verdict->cycle_change) -
           wfc_network_violation(network, network->components, network->cycles);
}

/* Gives each new piece a label, in place of its leader: the leader's own, or else a new one. */
static void label_pieces(wfc_network *network) {
    const wfc_verdict *verdict = network->verdict;
    for (uint32_t port = verdict->inside; port < verdict->members; port++) {
        if (verdict->array[LIVE][port]) {
            wfc_unite(network->parent, port_component(network, port),
                      port_component(network, *leader_of(verdict, AFTER, port)));
        }
    }
    uint32_t *leaders = verdict->array[LEADER + AFTER];
    for (uint32_t member = 0; member < verdict->members; member++) {
        if (leaders[member] != WFC_NO_NODE) {
            leaders[member] = port_component(network, leaders[member]);
        } else if (verdict->array[PIECES + AFTER][member] == member) {
            leaders[member] = (uint32_t)network->label_count++;
            network->parent[leaders[member]] = leaders[member];
        }
    }
}

void wfc_network_accept(wfc_constraint_state *self, wfc_changes changes) {
    wfc_network *network = self->records;
    const wfc_verdict *verdict = network->verdict;
    wfc_pool *pool = network->scene->wave->pool;
    if (pool->failed ||
        !wfc_pool_reserve(pool, &network->parent, &network->label_capacity,
                          network->label_count + verdict->members, sizeof *network->parent)) {
        return;
    }
    label_pieces(network);
    for (uint32_t member = 0; member < verdict->inside; member++) {
        const wfc_change change = changes.items[member / network->most_links];
        network->wiring[change.cell] = network->tile_wiring[change.after];
        network->label[wfc_node(network, change.cell, member % network->most_links)] =
            *leader_of(verdict, AFTER, member);
    }
    for (uint32_t i = 0; i < verdict->reached_count; i++) {
        network->label[verdict->reached[i]] = *leader_of(verdict, AFTER, verdict->reached_from[i]);
    }
    network->components += verdict->component_change;
    network->cycles += verdict->cycle_change;
    network->span_intact &= verdict->plain_cut;
    network->cutting = NULL;
}

/* From the pieces of a change to its effect on components and cycles, and to new labels. */
#include "constraints/network_pieces.h"

/* Pieces with no live port are whole components. */
static int64_t count_whole(const wfc_network *network, wfc_changes changes, uint32_t side) {
    const wfc_pieces *pieces = network->pieces;
    int64_t count = 0;
    for (uint32_t member = 0; member < pieces->members; member++) {
        count += pieces->array[PIECES + side][member] == member &&
                 pieces->array[LEADER + side][member] == WFC_NO_NODE;
    }
    /* Less those that stand for links which the tiles do not have. */
    for (size_t i = 0; i < changes.count; i++) {
        count -=
            network->most_links - wfc_link_count(wfc_wiring_on(network, changes.items[i], side));
    }
    return count;
}

static int64_t count_merges(const wfc_network *network) {
    const wfc_pieces *pieces = network->pieces;
    const uint32_t *live = pieces->array[LIVE];
    uint32_t *kin = pieces->array[KIN];
    for (uint32_t port = pieces->inside; port < pieces->members; port++) {
        const uint32_t component = wfc_port_component(network, port);
        kin[port] = pieces->inside;
        while (kin[port] < port &&
               !(live[kin[port]] && wfc_port_component(network, kin[port]) == component)) {
            kin[port]++;
        }
    }
    int64_t merges = 0;
    for (uint32_t port = pieces->inside; port < pieces->members; port++) {
        merges += live[port] && wfc_unite(kin, port, *wfc_leader_of(pieces, AFTER, port));
    }
    return merges;
}

int64_t wfc_network_delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    const wfc_network *network = self->records;
    wfc_pieces *pieces = network->pieces;
    if (!wfc_find_pieces(network, changes, effort)) {
        return WFC_VETO;
    }
    pieces->component_change = count_whole(network, changes, AFTER) -
                               count_whole(network, changes, BEFORE) - count_merges(network);
    pieces->cycle_change = pieces->excess + pieces->component_change;
    return wfc_network_violation(network, network->components + pieces->component_change,
                                 network->cycles + pieces->cycle_change) -
           wfc_network_violation(network, network->components, network->cycles);
}

/* Gives each new piece a label, in place of its leader: the leader's own, or else a new one. */
static void label_pieces(wfc_network *network) {
    const wfc_pieces *pieces = network->pieces;
    for (uint32_t port = pieces->inside; port < pieces->members; port++) {
        if (pieces->array[LIVE][port]) {
            wfc_unite(network->parent, wfc_port_component(network, port),
                      wfc_port_component(network, *wfc_leader_of(pieces, AFTER, port)));
        }
    }
    uint32_t *leaders = pieces->array[LEADER + AFTER];
    for (uint32_t member = 0; member < pieces->members; member++) {
        if (leaders[member] != WFC_NO_NODE) {
            leaders[member] = wfc_port_component(network, leaders[member]);
        } else if (pieces->array[PIECES + AFTER][member] == member) {
            leaders[member] = (uint32_t)network->label_count++;
            network->parent[leaders[member]] = leaders[member];
        }
    }
}

static bool touches_only_loops(const wfc_network *network) {
    bool loops = true;
    for (uint32_t port = network->pieces->inside; port < network->pieces->members; port++) {
        loops &= wfc_is_loop(network, wfc_port_component(network, port));
    }
    return loops;
}

/* Any end that the changes have made or touched may now belong to any of their pieces. */
static void spread_ends(const wfc_network *network, wfc_changes changes, bool among_loops) {
    for (size_t i = 0; i < changes.count; i++) {
        among_loops = among_loops && wfc_only_passes(network, changes.items[i].cell);
    }
    for (uint32_t member = 0; !among_loops && member < network->pieces->members; member++) {
        const uint32_t component =
            wfc_find(network->parent, *wfc_leader_of(network->pieces, AFTER, member));
        if (wfc_is_evaluated_label(network, component)) {
            network->may_end[component] = true;
        }
    }
}

void wfc_network_commit(wfc_constraint_state *self, wfc_changes changes) {
    wfc_network *network = self->records;
    const wfc_pieces *pieces = network->pieces;
    wfc_pool *pool = network->scene->wave->pool;
    if (pool->failed ||
        !wfc_pool_reserve(pool, &network->parent, &network->label_capacity,
                          network->label_count + pieces->members, sizeof *network->parent)) {
        return;
    }
    const bool among_loops = network->may_end != NULL && touches_only_loops(network);
    label_pieces(network);
    for (uint32_t member = 0; member < pieces->inside; member++) {
        const wfc_change change = changes.items[member / network->most_links];
        network->wiring[change.cell] = network->tile_wiring[change.after];
        network->label[wfc_node(network, change.cell, member % network->most_links)] =
            *wfc_leader_of(pieces, AFTER, member);
    }
    for (uint32_t i = 0; i < pieces->reached_count; i++) {
        network->label[pieces->reached[i]] = *wfc_leader_of(pieces, AFTER, pieces->reached_from[i]);
    }
    if (network->may_end != NULL) {
        spread_ends(network, changes, among_loops);
    }
    network->components += pieces->component_change;
    network->cycles += pieces->cycle_change;
    network->span_intact &= pieces->plain_cut;
    network->cutting = NULL;
}

#include "constraints/join.h"
#include "constraints/network_pieces.h"

/* For each member of the pieces of a change, as they are after it. */
typedef struct wfc_join_tally {
    int64_t terminals; /* of the component, if this member stands for it */
    uint32_t group;    /* the member that does */
    bool is_terminal;
} tally;

static uint32_t node_of(const wfc_network *network, wfc_changes changes, uint32_t member) {
    const wfc_pieces *pieces = network->pieces;
    return member < pieces->inside
               ? wfc_node(network, changes.items[member / network->most_links].cell,
                          member % network->most_links)
               : pieces->reached[member - pieces->inside];
}

/* The first live port that was in the component, or WFC_NO_NODE. All that the search has not
 * reached of the component goes with that port. */
static uint32_t home_of(const wfc_network *network, uint32_t component) {
    const wfc_pieces *pieces = network->pieces;
    for (uint32_t port = pieces->inside; port < pieces->members; port++) {
        if (pieces->array[LIVE][port] && wfc_port_component(network, port) == component) {
            return port;
        }
    }
    return WFC_NO_NODE;
}

static int64_t *terminals_with(const wfc_join_records *records, uint32_t member) {
    return &records->tallies[records->tallies[member].group].terminals;
}

/* Takes the old components out of the balance, and gives what lies beyond the search to the new. */
static void dissolve(wfc_join_records *records, wfc_changes changes) {
    const wfc_network *network = &records->network;
    const wfc_pieces *pieces = network->pieces;
    const uint32_t chief = wfc_find(network->parent, records->chief);
    for (uint32_t member = 0; member < pieces->members; member++) {
        const uint32_t component = wfc_component(network, node_of(network, changes, member));
        const uint32_t terminals = records->terminals[component];
        const bool home =
            terminals > 0 && pieces->array[LIVE][member] && home_of(network, component) == member;
        if (home || (pieces->array[PIECES + BEFORE][member] == member &&
                     pieces->array[LEADER + BEFORE][member] == WFC_NO_NODE)) {
            records->next.components -= terminals > 0;
            records->next.in_chief = component == chief ? 0 : records->next.in_chief;
            *terminals_with(records, member) += home ? terminals : 0;
        }
    }
}

/* Takes the node's terminal, if it is one, away from its old component. */
static bool lift(const wfc_join_records *records, uint32_t node) {
    const bool terminal = wfc_bits_has(records->terminal, node);
    const uint32_t home =
        terminal ? home_of(&records->network, wfc_component(&records->network, node)) : WFC_NO_NODE;
    if (home != WFC_NO_NODE) {
        --*terminals_with(records, home);
    }
    return terminal;
}

/* A new member's terminal is the link that is with the most others. */
static void add_terminal(wfc_join_records *records, uint32_t first, uint32_t links) {
    uint32_t best = first;
    for (uint32_t member = first; member < first + links; member++) {
        best = *terminals_with(records, member) > *terminals_with(records, best) ? member : best;
    }
    records->tallies[best].is_terminal = true;
    ++*terminals_with(records, best);
    records->next.terminals++;
}

int64_t wfc_join_delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    wfc_join_records *records = self->records;
    const wfc_network *network = &records->network;
    const wfc_pieces *pieces = network->pieces;
    if (wfc_network_delta(self, changes, effort) == WFC_VETO ||
        !wfc_pool_reserve(self->scene->wave->pool, &records->tallies, &records->tally_capacity,
                          pieces->members, sizeof *records->tallies)) {
        return WFC_VETO;
    }
    for (uint32_t member = 0; member < pieces->members; member++) {
        const uint32_t leader = *wfc_leader_of(pieces, AFTER, member);
        records->tallies[member] = (tally){
            .group = leader != WFC_NO_NODE ? wfc_find(pieces->array[KIN], leader)
                                           : wfc_find(pieces->array[PIECES + AFTER], member)};
    }
    records->next = records->now;
    records->next_chief = WFC_NO_NODE;
    dissolve(records, changes);
    for (uint32_t i = 0; i < pieces->reached_count; i++) {
        const bool lifted = lift(records, pieces->reached[i]);
        *terminals_with(records, pieces->reached_from[i]) += lifted;
    }
    for (uint32_t member = 0; member < pieces->inside; member++) {
        records->next.terminals -= lift(records, node_of(network, changes, member));
    }
    for (uint32_t i = 0; i < changes.count; i++) {
        if (wfc_bits_has(self->tiles, changes.items[i].after)) {
            add_terminal(records, i * network->most_links,
                         wfc_link_count(wfc_wiring_on(network, changes.items[i], AFTER)));
        }
    }
    for (uint32_t member = 0; member < pieces->members; member++) {
        const int64_t terminals = records->tallies[member].terminals;
        records->next.components += terminals > 0;
        if (terminals > records->next.in_chief) {
            records->next.in_chief = terminals;
            records->next_chief = member;
        }
    }
    return wfc_join_violation(records->next) - wfc_join_violation(records->now);
}

void wfc_join_commit(wfc_constraint_state *self, wfc_changes changes) {
    wfc_join_records *records = self->records;
    wfc_network *network = &records->network;
    const wfc_pieces *pieces = network->pieces;
    wfc_pool *pool = self->scene->wave->pool;
    wfc_pool_reserve(pool, &records->terminals, &records->capacity,
                     network->label_count + pieces->members, sizeof *records->terminals);
    network->terminals = records->terminals;
    wfc_network_commit(self, changes);
    for (uint32_t member = 0; !pool->failed && member < pieces->members; member++) {
        const uint32_t node = node_of(network, changes, member);
        records->terminals[wfc_component(network, node)] =
            (uint32_t)*terminals_with(records, member);
        if (member < pieces->inside) {
            wfc_set_member(records->terminal, node, records->tallies[member].is_terminal);
        }
    }
    for (size_t i = 0; i < changes.count; i++) {
        wfc_set_member(records->members, changes.items[i].cell,
                       wfc_bits_has(self->tiles, changes.items[i].after));
    }
    if (records->next_chief != WFC_NO_NODE) {
        records->chief = wfc_component(network, node_of(network, changes, records->next_chief));
    }
    records->now = records->next;
}

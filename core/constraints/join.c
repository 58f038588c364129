/* The cells that hold a tile of some set, its members, all have a link in one component.
 *
 * On a full grid, one link of each member is its terminal: one in the component that most members
 * touch, if it has any there. The components that have terminals must then be one. The network's
 * labels, pieces and moves serve for that, and this file keeps count of the terminals. */
#include "constraints/network_pieces.h"

#include "rules/rules_internal.h"

/* For each member of the pieces of a change, as they are after it. */
typedef struct tally {
    uint32_t group;    /* the member that stands for its component */
    int64_t terminals; /* of the component, if it is that member */
    bool is_terminal;
} tally;

typedef struct join_records {
    wfc_network network; /* first, so that these are a network's records too */
    wfc_link_sets links;
    uint64_t *members;   /* a set of cells */
    uint64_t *terminal;  /* a set of nodes */
    uint32_t *terminals; /* by label */
    size_t capacity;
    uint32_t *votes; /* by label: the members that touch it, at the evaluation */
    uint32_t best;   /* the label with the most */
    int64_t total;   /* terminals */
    int64_t spread;  /* the sum of the components' costs */
    tally *tallies;  /* this and the rest are of the last delta */
    size_t tally_capacity;
    int64_t next_total;
    int64_t next_spread;
} join_records;

/* One component costs less than any two with the same terminals. */
static int64_t cost_of(int64_t terminals) {
    return (terminals > 0) + (terminals < WFC_COSTLY_TERMINALS ? terminals : WFC_COSTLY_TERMINALS);
}

static uint32_t component_in(const wfc_network *network, uint32_t cell, uint32_t link) {
    return wfc_component(network, wfc_node(network, cell, link));
}

/* The first cell from `cell` on that is surely a member, and does not touch the component. */
static uint32_t next_stray(const wfc_constraint_state *self, uint32_t cell, uint32_t component) {
    const wfc_wave *wave = self->scene->wave;
    while (cell < wave->cell_count && (!wfc_surely_holds(wave, cell, self->tiles) ||
                                       wfc_touches(self->records, cell, component))) {
        cell++;
    }
    return cell < wave->cell_count ? cell : WFC_NO_CELL;
}

/* The component is one of those of the first sure member, the anchor; and not one with a stray. */
typedef struct candidates {
    uint32_t anchor;
    uint32_t count;
    uint32_t components[WFC_MAX_FACES];
    uint32_t strays[WFC_MAX_FACES];
} candidates;

static candidates find_candidates(const wfc_constraint_state *self) {
    wfc_network *network = self->records;
    candidates found = {.anchor = next_stray(self, 0, WFC_NO_NODE)};
    if (found.anchor != WFC_NO_CELL) {
        wfc_label_wave(network, true);
        found.count = wfc_link_count(network->wiring[found.anchor]);
    }
    for (uint32_t i = 0; i < found.count; i++) {
        found.components[i] = component_in(network, found.anchor, i);
        found.strays[i] = next_stray(self, found.anchor, found.components[i]);
    }
    return found;
}

static bool may_be_joined(const wfc_network *network, const candidates *found, uint32_t cell) {
    bool may = false;
    for (uint32_t i = 0; i < found->count; i++) {
        may |= found->strays[i] == WFC_NO_CELL && wfc_touches(network, cell, found->components[i]);
    }
    return may;
}

/* Each call labels the whole grid, so in a block the delta has the say. */
static bool propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
    (void)mark;
    if (scope.cells != NULL) {
        return true;
    }
    const candidates found = find_candidates(self);
    if (found.count > 0 && !may_be_joined(self->records, &found, found.anchor)) {
        self->blame.cell = found.strays[0];
        return false;
    }
    for (uint32_t cell = 0; found.count > 0 && cell < scope.count; cell++) {
        if (!may_be_joined(self->records, &found, cell)) {
            wfc_wave_narrow(self->scene->wave, cell, self->others);
        }
    }
    return true;
}

static void explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                    const uint64_t *tiles, wfc_explanation why) {
    (void)scope;
    (void)cell;
    (void)tiles;
    const candidates found = find_candidates(self);
    why.lacks(why.context, found.anchor, self->others);
    for (uint32_t i = 0; i < found.count; i++) {
        wfc_explain_cut(self->records, found.components[i], why);
        if (found.strays[i] != WFC_NO_CELL) {
            why.lacks(why.context, found.strays[i], self->others);
        }
    }
}

/* The cell's first link in the component, or else its first of all. */
static uint32_t link_in(const wfc_network *network, uint32_t cell, uint32_t component) {
    for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
        if (component_in(network, cell, link) == component) {
            return link;
        }
    }
    return 0;
}

static void read_members(const wfc_constraint_state *self, uint32_t first, uint32_t end) {
    join_records *records = self->records;
    const wfc_network *network = &records->network;
    for (uint32_t cell = first; cell < end; cell++) {
        wfc_set_member(records->members, cell,
                       wfc_surely_holds(self->scene->wave, cell, self->tiles));
    }
    for (uint32_t node = wfc_node(network, first, 0); node < wfc_node(network, end, 0); node++) {
        records->terminals[node] = records->votes[node] = 0;
        wfc_set_member(records->terminal, node, false);
    }
    records->best = 0;
    records->total = records->spread = 0;
}

static void vote(join_records *records, uint32_t cell) {
    const wfc_network *network = &records->network;
    for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
        const uint32_t component = component_in(network, cell, link);
        if (link_in(network, cell, component) == link &&
            ++records->votes[component] > records->votes[records->best]) {
            records->best = component;
        }
    }
}

static void choose_terminal(wfc_constraint_state *self, uint32_t cell) {
    join_records *records = self->records;
    const wfc_network *network = &records->network;
    const uint32_t node = wfc_node(network, cell, link_in(network, cell, records->best));
    const uint32_t component = wfc_component(network, node);
    const int64_t before = records->terminals[component]++;
    wfc_bits_add(records->terminal, node);
    records->spread += cost_of(before + 1) - cost_of(before);
    records->total++;
    self->blame.cell = component != records->best ? cell : self->blame.cell;
}

static void evaluate(wfc_constraint_state *self, uint32_t pass, uint32_t first, uint32_t end) {
    join_records *records = self->records;
    if (pass == 0) {
        wfc_read_wiring(&records->network, first, end, false);
        read_members(self, first, end);
    } else if (pass == 1) {
        wfc_join_links(&records->network, first, end, false);
    }
    for (uint32_t cell = first; pass > 1 && cell < end; cell++) {
        if (wfc_bits_has(records->members, cell)) {
            pass == 2 ? vote(records, cell) : choose_terminal(self, cell);
        }
    }
    self->violation = (uint64_t)(records->spread - cost_of(records->total));
    wfc_planner_begin(&records->network);
}

static bool propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move) {
    const join_records *records = self->records;
    if (records->spread == cost_of(records->total) ||
        !wfc_network_propose(self, made, effort, move)) {
        return false;
    }
    /* Erosion need only take a stray's members. */
    move->tiles = move->partner == WFC_NO_CELL ? self->others : move->tiles;
    return true;
}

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

static int64_t *terminals_with(const join_records *records, uint32_t member) {
    return &records->tallies[records->tallies[member].group].terminals;
}

/* Takes the old components out of the spread, and gives what lies beyond the search to the new. */
static void dissolve(join_records *records, wfc_changes changes) {
    const wfc_network *network = &records->network;
    const wfc_pieces *pieces = network->pieces;
    for (uint32_t member = 0; member < pieces->members; member++) {
        const uint32_t component = wfc_component(network, node_of(network, changes, member));
        const uint32_t terminals = records->terminals[component];
        const bool home =
            terminals > 0 && pieces->array[LIVE][member] && home_of(network, component) == member;
        if (home || (pieces->array[PIECES + BEFORE][member] == member &&
                     pieces->array[LEADER + BEFORE][member] == WFC_NO_NODE)) {
            records->next_spread -= cost_of(terminals);
            *terminals_with(records, member) += home ? terminals : 0;
        }
    }
}

/* Takes the node's terminal, if it is one, away from its old component. */
static bool lift(const join_records *records, uint32_t node) {
    const bool terminal = wfc_bits_has(records->terminal, node);
    const uint32_t home =
        terminal ? home_of(&records->network, wfc_component(&records->network, node)) : WFC_NO_NODE;
    if (home != WFC_NO_NODE) {
        --*terminals_with(records, home);
    }
    return terminal;
}

/* A new member's terminal is the link that is with the most others. */
static void add_terminal(join_records *records, uint32_t first, uint32_t links) {
    uint32_t best = first;
    for (uint32_t member = first; member < first + links; member++) {
        best = *terminals_with(records, member) > *terminals_with(records, best) ? member : best;
    }
    records->tallies[best].is_terminal = true;
    ++*terminals_with(records, best);
    records->next_total++;
}

static int64_t delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    join_records *records = self->records;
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
    records->next_total = records->total;
    records->next_spread = records->spread;
    dissolve(records, changes);
    for (uint32_t i = 0; i < pieces->reached_count; i++) {
        const bool lifted = lift(records, pieces->reached[i]);
        *terminals_with(records, pieces->reached_from[i]) += lifted;
    }
    for (uint32_t member = 0; member < pieces->inside; member++) {
        records->next_total -= lift(records, node_of(network, changes, member));
    }
    for (uint32_t i = 0; i < changes.count; i++) {
        if (wfc_bits_has(self->tiles, changes.items[i].after)) {
            add_terminal(records, i * network->most_links,
                         wfc_link_count(wfc_wiring_on(network, changes.items[i], AFTER)));
        }
    }
    for (uint32_t member = 0; member < pieces->members; member++) {
        records->next_spread += cost_of(records->tallies[member].terminals);
    }
    return records->next_spread - cost_of(records->next_total) -
           (records->spread - cost_of(records->total));
}

static void commit(wfc_constraint_state *self, wfc_changes changes) {
    join_records *records = self->records;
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
    records->total = records->next_total;
    records->spread = records->next_spread;
}

/* A bit for each network in which some member has a link. */
static uint32_t networks_of(const wfc_rules *rules, wfc_tile_set members) {
    uint32_t networks = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        for (uint32_t network = 0; network < rules->network_count; network++) {
            networks |= (uint32_t)(wfc_faces_in(&rules->tiles[members.tiles[i]], network) != 0)
                        << network;
        }
    }
    return networks;
}

void wfc_join_init(wfc_constraint_state *self, const wfc_problem *problem,
                   const wfc_level_rule *rule) {
    static const wfc_constraint_kind kind = {
        .propagate = propagate,
        .explain = explain,
        .passes = 4,
        .evaluate = evaluate,
        .propose = propose,
        .delta = delta,
        .commit = commit,
    };
    const wfc_constraint_scene *scene = self->scene;
    wfc_pool *pool = scene->wave->pool;
    join_records *records = wfc_pool_zeroed(pool, 1, sizeof *records);
    self->kind = &kind;
    self->records = records;
    if (records == NULL) {
        return;
    }
    wfc_network *network = &records->network;
    records->links = wfc_scene_links(scene, networks_of(problem->rules, rule->tiles[0]));
    records->members = wfc_scene_cell_set(scene);
    *network = (wfc_network){
        .scene = scene, .links = &records->links, .connected = true, .may_leave = records->members};
    wfc_wire_tiles(network);
    wfc_network_allocate(network);
    const uint32_t nodes = wfc_node(network, scene->wave->cell_count, 0);
    records->terminal = wfc_pool_zeroed(pool, wfc_words_for(nodes), sizeof *records->terminal);
    records->votes = wfc_pool_array(pool, nodes, sizeof *records->votes);
    wfc_pool_grow(pool, &records->terminals, &records->capacity, nodes, sizeof *records->terminals);
    network->terminals = records->terminals;
}

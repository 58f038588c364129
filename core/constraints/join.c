#include "constraints/join.h"

#include "rules/rules_internal.h"

/* The cell's first link in the component, or else its first of all. */
static uint32_t link_in(const wfc_network *network, uint32_t cell, uint32_t component) {
    for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
        if (wfc_link_component(network, cell, link) == component) {
            return link;
        }
    }
    return 0;
}

static void read_members(const wfc_constraint_state *self, uint32_t first, uint32_t end) {
    wfc_join_records *records = self->records;
    const wfc_network *network = &records->network;
    for (uint32_t cell = first; cell < end; cell++) {
        wfc_set_member(records->members, cell,
                       wfc_surely_holds(self->scene->wave, cell, self->tiles));
    }
    for (uint32_t node = wfc_node(network, first, 0); node < wfc_node(network, end, 0); node++) {
        records->terminals[node] = records->votes[node] = 0;
        wfc_set_member(records->terminal, node, false);
    }
    records->chief = 0;
    records->now = (wfc_join_balance){0};
    records->cleared = 0;
}

static void vote(wfc_join_records *records, uint32_t cell) {
    const wfc_network *network = &records->network;
    for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
        const uint32_t component = wfc_link_component(network, cell, link);
        if (link_in(network, cell, component) == link &&
            ++records->votes[component] > records->votes[records->chief]) {
            records->chief = component;
        }
    }
}

static void choose_terminal(wfc_constraint_state *self, uint32_t cell) {
    wfc_join_records *records = self->records;
    const wfc_network *network = &records->network;
    const uint32_t node = wfc_node(network, cell, link_in(network, cell, records->chief));
    const uint32_t component = wfc_component(network, node);
    wfc_bits_add(records->terminal, node);
    records->now.components += records->terminals[component]++ == 0;
    records->now.in_chief += component == records->chief;
    records->now.terminals++;
    self->blame.cell = component != records->chief ? cell : self->blame.cell;
}

static void evaluate(wfc_constraint_state *self, uint32_t pass, uint32_t first, uint32_t end) {
    wfc_join_records *records = self->records;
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
    self->violation = (uint64_t)wfc_join_violation(records->now);
    wfc_planner_begin(&records->network);
}

/* No member in the cell, nor in the nearest that links lead to from it. A door goes only with what
 * it opens on, and so this may have to reach the whole stray. */
static wfc_move clear_round(const wfc_constraint_state *self, uint32_t cell, uint32_t most) {
    wfc_join_records *records = self->records;
    const wfc_network *network = &records->network;
    wfc_wave *wave = self->scene->wave;
    wfc_neighbourhood *near = &records->near;
    records->cleared = most;
    records->way.count = 0;
    wfc_neighbourhood_begin(near, wave, cell);
    for (size_t i = 0; i < near->count && i < most; i++) {
        const uint32_t at = near->cells[i];
        wfc_way_add(&records->way, at, self->others, wave->pool);
        for (uint32_t k = 0; k < wfc_arc_count(wave, at); k++) {
            const wfc_arc arc = wfc_arc_of(wave, at, k);
            if (wfc_link_at(network->wiring[at], arc.face) != WFC_NO_NODE) {
                wfc_neighbourhood_add(near, wave, arc.cell);
            }
        }
    }
    wfc_neighbourhood_end(near, wave);
    return (wfc_move){cell, WFC_NO_CELL, .must_improve = true, .stay = self->others,
                      .way = &records->way};
}

/* Erosion need only clear a stray of its members. */
static bool propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move) {
    wfc_join_records *records = self->records;
    const uint32_t cleared = records->cleared;
    records->cleared = 0;
    if (!made && cleared > 0 && cleared < WFC_MOST_CLEARED && records->way.count == cleared) {
        *move = clear_round(self, records->way.items[0].cell, cleared * WFC_CLEARING_GROWTH);
        return true;
    }
    if (wfc_join_violation(records->now) == 0 || !wfc_network_propose(self, made, effort, move)) {
        return false;
    }
    if (move->partner == WFC_NO_CELL) {
        *move = clear_round(self, move->cell, 1);
    }
    return true;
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
        .begin = wfc_choose_home,
        .assume = wfc_assume_home,
        .propagate = wfc_join_propagate,
        .explain = wfc_join_explain,
        .passes = 4,
        .evaluate = evaluate,
        .propose = propose,
        .delta = wfc_join_delta,
        .commit = wfc_join_commit,
    };
    const wfc_constraint_scene *scene = self->scene;
    wfc_pool *pool = scene->wave->pool;
    wfc_join_records *records = wfc_pool_zeroed(pool, 1, sizeof *records);
    self->kind = &kind;
    self->abroad = self->others;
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

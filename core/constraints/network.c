#include "constraints/network.h"

#include <string.h>

#include "rules/rules_internal.h"

void wfc_joints_add(wfc_joints *joints, wfc_joint joint, wfc_pool *pool) {
    if (wfc_pool_reserve(pool, &joints->items, &joints->capacity, joints->count + 1,
                         sizeof *joints->items)) {
        joints->items[joints->count++] = joint;
    }
}

static wfc_wiring wiring_of(const uint8_t links[WFC_MAX_FACES]) {
    wfc_wiring wiring = 0;
    uint32_t count = 0;
    for (uint32_t link = 0; link < WFC_MAX_FACES; link++) {
        count += links[link] != 0;
        for (uint32_t face = 0; face < WFC_MAX_FACES; face++) {
            wiring |= (links[link] >> face & 1U) * count << (4 * face);
        }
    }
    return wiring | count << 24;
}

/* One link through every face that may yet be open. */
static wfc_wiring hopeful_wiring(const wfc_constraint_scene *scene, uint32_t cell) {
    wfc_wiring wiring = 0;
    for (uint32_t face = 0; face < scene->rules->face_count; face++) {
        if (wfc_bits_meet(wfc_domain(scene->wave, cell), scene->open[face], scene->wave->words)) {
            wiring |= 1U << (4 * face) | 1U << 24;
        }
    }
    return wiring;
}

/* An undecided cell has every link that it might, or none. */
static void read_wiring(const wfc_network *network, bool hopeful) {
    const wfc_wave *wave = network->scene->wave;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        const wfc_tile_id tile = wfc_wave_tile(wave, cell);
        if (tile < WFC_MAX_TILES) {
            network->wiring[cell] = network->tile_wiring[tile];
        } else {
            network->wiring[cell] = hopeful ? hopeful_wiring(network->scene, cell) : 0;
        }
    }
}

/* Takes each joint from the side of its positive face. */
static void join_cell(wfc_network *network, uint32_t cell) {
    const wfc_wave *wave = network->scene->wave;
    const wfc_wiring wiring = network->wiring[cell];
    const uint32_t step = wave->topology.first_arc == NULL ? 2 : 1;
    network->components += wfc_link_count(wiring);
    for (uint32_t k = 0, arcs = wfc_arc_count(wave, cell); k < arcs; k += step) {
        const wfc_arc arc = wfc_arc_of(wave, cell, k);
        const uint32_t here = wfc_link_at(wiring, arc.face);
        const uint32_t there = wfc_link_at(network->wiring[arc.cell], arc.face ^ 1U);
        if (arc.face % 2 != 0 || (here | there) == WFC_NO_NODE) {
            continue;
        }
        if (wfc_unite(network->parent, wfc_node(network, cell, here),
                      wfc_node(network, arc.cell, there))) {
            network->components--;
        } else {
            network->cycles++;
            if (network->acyclic) {
                wfc_joints_add(&network->closers, (wfc_joint){cell, arc}, wave->pool);
            }
        }
    }
}

/* Which joint closes a cycle depends on the order, so for cutting cycles it should be scattered. */
static void label_links(wfc_network *network, bool hopeful, bool scattered) {
    wfc_wave *wave = network->scene->wave;
    read_wiring(network, hopeful);
    network->label_count = (size_t)wave->cell_count * network->most_links;
    for (uint32_t node = 0; node < network->label_count; node++) {
        network->label[node] = node;
        network->parent[node] = node;
    }
    network->components = 0;
    network->cycles = 0;
    network->closers.count = 0;
    network->cutting = NULL;
    wfc_tour tour = wfc_tour_begin(wave->cell_count, WFC_TOUR_LOCAL, network->scene->random);
    for (uint32_t i = 0; i < wave->cell_count; i++) {
        uint32_t cell = i;
        if (scattered) {
            wfc_tour_next(&tour, &cell);
        }
        join_cell(network, cell);
    }
    wave->counters.work += (uint64_t)wave->cell_count * (wave->words + 1);
}

/* A cell that is sure to have a link that is cut off from another such link, or WFC_NO_CELL. */
static uint32_t find_stray(const wfc_network *network) {
    const wfc_wave *wave = network->scene->wave;
    uint32_t first = WFC_NO_NODE;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        if (!wfc_surely_holds(wave, cell, network->scene->linked)) {
            continue;
        }
        for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
            const uint32_t component = wfc_component(network, wfc_node(network, cell, link));
            if (first != WFC_NO_NODE && component != first) {
                return cell;
            }
            first = component;
        }
    }
    return WFC_NO_CELL;
}

static bool is_acyclic(wfc_constraint_state *self) {
    const wfc_network *network = self->records;
    if (network->closers.count > 0) {
        self->blame = wfc_failure_at(WFC_CONSTRAINT_ACYCLIC, network->closers.items[0].cell);
    }
    return network->cycles == 0;
}

static bool is_connected(wfc_constraint_state *self) {
    const wfc_network *network = self->records;
    const uint32_t stray = network->components > 1 ? find_stray(network) : WFC_NO_CELL;
    if (network->components > 0 && stray == WFC_NO_CELL) {
        return true;
    }
    self->blame = wfc_failure_at(WFC_CONSTRAINT_CONNECTED, stray);
    return false;
}

static bool viable(wfc_constraint_state *self) {
    wfc_network *network = self->records;
    if (network->acyclic) {
        label_links(network, false, false);
        if (!is_acyclic(self)) {
            return false;
        }
    }
    if (network->connected) {
        label_links(network, true, false);
    }
    return !network->connected || is_connected(self);
}

/* Once some link is certain, a cell that it cannot hope to reach must do without. */
static void clear_unreachable(const wfc_network *network, uint32_t linked_cell) {
    const uint32_t reachable = wfc_component(network, wfc_node(network, linked_cell, 0));
    for (uint32_t cell = 0; cell < network->scene->wave->cell_count; cell++) {
        if (wfc_component(network, wfc_node(network, cell, 0)) != reachable) {
            wfc_scene_narrow(network->scene, cell, network->scene->unlinked);
        }
    }
}

static bool narrow(wfc_constraint_state *self) {
    const wfc_network *network = self->records;
    const wfc_wave *wave = self->scene->wave;
    uint32_t cell = 0;
    while (cell < wave->cell_count && !wfc_surely_holds(wave, cell, network->scene->linked)) {
        cell++;
    }
    const bool linked = cell < wave->cell_count;
    if (linked && network->connected) {
        clear_unreachable(network, cell);
    }
    /* Links that are all in loops have no surplus, and a forest of no links needs none. */
    return network->loops || !(linked || network->connected) || wfc_bound_surplus(self);
}

bool wfc_only_passes(const wfc_network *network, uint32_t cell) {
    const wfc_wave *wave = network->scene->wave;
    uint32_t joints[WFC_MAX_FACES] = {0};
    for (uint32_t k = 0; k < wfc_arc_count(wave, cell); k++) {
        const wfc_arc arc = wfc_arc_of(wave, cell, k);
        const uint32_t link = wfc_link_at(network->wiring[cell], arc.face);
        if (link != WFC_NO_NODE && !wfc_is_removed(wave, arc.cell)) {
            joints[link]++;
        }
    }
    bool passes = true;
    for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
        passes &= joints[link] == 2;
    }
    return passes;
}

static void find_ends(const wfc_network *network) {
    memset(network->may_end, 0, network->label_count * sizeof *network->may_end);
    for (uint32_t cell = 0; cell < network->scene->wave->cell_count; cell++) {
        const uint32_t links =
            wfc_only_passes(network, cell) ? 0 : wfc_link_count(network->wiring[cell]);
        for (uint32_t link = 0; link < links; link++) {
            network->may_end[wfc_component(network, wfc_node(network, cell, link))] = true;
        }
    }
}

static uint64_t survey(wfc_constraint_state *self) {
    wfc_network *network = self->records;
    label_links(network, false, network->acyclic);
    if (network->may_end != NULL) {
        find_ends(network);
    }
    network->span_intact = true;
    wfc_planner_begin(network);
    const bool holds =
        (!network->acyclic || is_acyclic(self)) && (!network->connected || is_connected(self));
    return holds ? 0
                 : (uint64_t)wfc_network_violation(network, network->components, network->cycles);
}

void wfc_network_init(wfc_constraint_state *self, const wfc_link_rules *links, bool loops,
                      const uint64_t *usable) {
    static const wfc_constraint_kind kind = {
        viable, narrow, survey, wfc_network_propose, wfc_network_judge, wfc_network_accept};
    const wfc_rules *rules = self->scene->rules;
    const wfc_wave *wave = self->scene->wave;
    wfc_pool *pool = wave->pool;
    wfc_network network = {
        .scene = self->scene,
        .connected = links->connected || links->single_loop,
        .acyclic = links->acyclic,
        .loops = loops,
        .unbranched = true,
        .most_links = 1,
        .tile_wiring = wfc_pool_array(pool, rules->tile_count, sizeof(wfc_wiring)),
        .wiring = wfc_pool_zeroed(pool, (size_t)wave->cell_count + 1, sizeof(wfc_wiring)),
    };
    for (uint32_t tile = 0; tile < rules->tile_count && !pool->failed; tile++) {
        network.tile_wiring[tile] = wiring_of(rules->tiles[tile].links);
        for (uint32_t link = 0; link < WFC_MAX_FACES && wfc_bits_has(usable, tile); link++) {
            network.unbranched &= wfc_bit_count(rules->tiles[tile].links[link]) <= 2;
        }
        if (wfc_link_count(network.tile_wiring[tile]) > network.most_links) {
            network.most_links = wfc_link_count(network.tile_wiring[tile]);
        }
    }
    const size_t nodes = (size_t)wave->cell_count * network.most_links;
    network.label = wfc_pool_array(pool, nodes, sizeof *network.label);
    wfc_pool_grow(pool, &network.parent, &network.label_capacity, nodes + nodes / 8,
                  sizeof *network.parent);
    if (network.unbranched && !loops) {
        network.may_end = wfc_pool_array(pool, nodes, sizeof *network.may_end);
    }
    wfc_verdict_create(&network);
    wfc_planner_create(&network);
    self->kind = &kind;
    self->records = wfc_pool_copy(pool, &network, 1, sizeof network);
}

#include "constraints/network.h"

#include <string.h>

#include "rules/rules_internal.h"

void wfc_joints_add(wfc_joints *joints, wfc_joint joint, wfc_pool *pool) {
    if (wfc_pool_reserve(pool, &joints->items, &joints->capacity, joints->count + 1,
                         sizeof *joints->items)) {
        joints->items[joints->count++] = joint;
    }
}

wfc_wiring wfc_wiring_of(const uint8_t links[WFC_MAX_FACES]) {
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

const uint64_t *wfc_other_wirings(const wfc_network *network, uint32_t cell) {
    const wfc_constraint_scene *scene = network->scene;
    wfc_bits_clear(scene->scratch, scene->wave->words);
    for (uint32_t tile = 0; tile < scene->rules->tile_count; tile++) {
        if (network->tile_wiring[tile] != network->wiring[cell]) {
            wfc_bits_add(scene->scratch, tile);
        }
    }
    return scene->scratch;
}

void wfc_find_stray(wfc_network *network, uint32_t first, uint32_t end) {
    for (uint32_t cell = first; cell < end && network->stray == WFC_NO_NODE &&
                                (network->anchor == WFC_NO_NODE || network->components > 1);
         cell++) {
        const bool certain = wfc_surely_holds(network->scene->wave, cell, network->links->linked);
        for (uint32_t link = 0; certain && link < wfc_link_count(network->wiring[cell]); link++) {
            const uint32_t node = wfc_node(network, cell, link);
            network->anchor = network->anchor == WFC_NO_NODE ? node : network->anchor;
            if (wfc_component(network, node) != wfc_component(network, network->anchor)) {
                network->stray = node;
            }
        }
    }
}

void wfc_blame_stray(wfc_constraint_state *self) {
    const wfc_network *network = self->records;
    self->blame.constraint = WFC_CONSTRAINT_CONNECTED;
    self->blame.cell =
        network->stray == WFC_NO_NODE ? WFC_NO_CELL : network->stray / network->most_links;
}

bool wfc_blame_cycle(wfc_constraint_state *self) {
    const wfc_network *network = self->records;
    if (network->closers.count > 0) {
        self->blame.constraint = WFC_CONSTRAINT_ACYCLIC;
        self->blame.cell = network->closers.items[0].cell;
    }
    return network->closers.count > 0;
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

static void find_ends(const wfc_network *network, uint32_t first, uint32_t end) {
    for (uint32_t cell = first; cell < end; cell++) {
        const uint32_t links =
            wfc_only_passes(network, cell) ? 0 : wfc_link_count(network->wiring[cell]);
        for (uint32_t link = 0; link < links; link++) {
            network->may_end[wfc_link_component(network, cell, link)] = true;
        }
    }
    network->scene->wave->counters.work += end - first;
}

static void conclude(wfc_constraint_state *self) {
    wfc_network *network = self->records;
    network->span_intact = true;
    wfc_planner_begin(network);
    self->violation =
        (uint64_t)wfc_network_violation(network, network->components, network->cycles);
    if (self->violation > 0 && !wfc_blame_cycle(self)) {
        wfc_blame_stray(self);
    }
}

static void evaluate(wfc_constraint_state *self, uint32_t pass, uint32_t first, uint32_t end) {
    wfc_network *network = self->records;
    if (pass == 0 && first == 0) {
        network->labelled = false;
        if (network->scene->threads != NULL) {
            wfc_label_at_once(network);
        }
    }
    if (pass == 0) {
        wfc_read_wiring(network, first, end, false);
        if (network->may_end != NULL) {
            memset(network->may_end + wfc_node(network, first, 0), 0,
                   wfc_node(network, end - first, 0) * sizeof *network->may_end);
        }
    } else if (pass == 1) {
        wfc_join_links(network, first, end, network->acyclic);
    } else {
        if (network->may_end != NULL) {
            find_ends(network, first, end);
        }
        wfc_find_stray(network, first, end);
        conclude(self);
    }
}

static double straightness(const wfc_network *network) {
    double straight = 0;
    double all = 0;
    for (uint32_t tile = 0; tile < network->scene->rules->tile_count; tile++) {
        const wfc_tile_rule *rule = &network->links->tiles[tile];
        for (uint32_t link = 0; link < WFC_MAX_FACES && wfc_bits_has(network->scene->usable, tile);
             link++) {
            const uint32_t faces = rule->links[link];
            const uint32_t ends = wfc_bit_count(faces);
            /* Opposite faces are numbered 2k and 2k + 1. */
            straight +=
                ends > 1 ? rule->weight * 2 * wfc_bit_count(faces & faces >> 1 & 0x15U) / (ends - 1)
                         : 0;
            all += ends > 1 ? rule->weight * ends : 0;
        }
    }
    return all > 0 ? straight / all : 0;
}

void wfc_wire_tiles(wfc_network *network) {
    const wfc_constraint_scene *scene = network->scene;
    wfc_pool *pool = scene->wave->pool;
    network->unbranched = true;
    network->most_links = 1;
    memset(network->no_turn, 0xff, sizeof network->no_turn);
    network->tile_wiring = wfc_pool_array(pool, scene->rules->tile_count, sizeof(wfc_wiring));
    for (uint32_t tile = 0; tile < scene->rules->tile_count && !pool->failed; tile++) {
        const uint8_t *links = network->links->tiles[tile].links;
        network->tile_wiring[tile] = wfc_wiring_of(links);
        for (uint32_t link = 0; link < WFC_MAX_FACES && wfc_bits_has(scene->usable, tile); link++) {
            network->unbranched &= wfc_bit_count(links[link]) <= 2;
            for (uint32_t faces = links[link]; faces != 0; faces &= faces - 1) {
                network->no_turn[wfc_lowest_bit(faces)] &= (uint8_t)~links[link];
            }
        }
        network->most_links =
            wfc_max(network->most_links, wfc_link_count(network->tile_wiring[tile]));
    }
    network->straightness = pool->failed ? 0 : straightness(network);
}

void wfc_network_allocate(wfc_network *network) {
    const wfc_wave *wave = network->scene->wave;
    const size_t nodes = (size_t)wave->cell_count * network->most_links;
    network->wiring = wfc_pool_zeroed(wave->pool, (size_t)wave->cell_count + 1, sizeof(wfc_wiring));
    network->label = wfc_pool_array(wave->pool, nodes, sizeof *network->label);
    wfc_pool_grow(wave->pool, &network->parent, &network->label_capacity, nodes + nodes / 8,
                  sizeof *network->parent);
    wfc_pieces_create(network);
    wfc_planner_create(network);
}

static void begin(wfc_constraint_state *self) {
    wfc_choose_home(self);
    wfc_choose_gates(self);
}

static const uint64_t *assume(wfc_constraint_state *self, uint32_t cell) {
    const uint64_t *abroad = wfc_assume_home(self, cell);
    return abroad != NULL ? abroad : wfc_assume_border(self, cell);
}

void wfc_network_init(wfc_constraint_state *self, const wfc_scene_network *asked) {
    static const wfc_constraint_kind kind = {
        .begin = begin,
        .assume = assume,
        .propagate = wfc_network_propagate,
        .explain = wfc_network_explain,
        .passes = 3,
        .evaluate = evaluate,
        .propose = wfc_network_propose,
        .delta = wfc_network_delta,
        .commit = wfc_network_commit,
    };
    const wfc_link_rules *rules = &asked->rules;
    const wfc_wave *wave = self->scene->wave;
    wfc_pool *pool = wave->pool;
    wfc_network network = {
        .scene = self->scene,
        .links = self->links,
        .connected = rules->connected || rules->single_loop,
        .acyclic = rules->acyclic,
        .loops = asked->loops,
        .ends_at_border = rules->connected && !asked->loops && !rules->closed &&
                          wfc_bits_within(self->scene->usable, self->links->two_ended, wave->words),
    };
    wfc_wire_tiles(&network);
    wfc_network_allocate(&network);
    if (network.unbranched && !network.loops) {
        network.may_end =
            wfc_pool_array(pool, wave->cell_count, network.most_links * sizeof *network.may_end);
    }
    wfc_border_create(&network);
    self->kind = &kind;
    self->abroad = network.connected ? self->links->unlinked : NULL;
    self->records = wfc_pool_copy(pool, &network, 1, sizeof network);
}

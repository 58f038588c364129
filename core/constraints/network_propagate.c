/* The network in a wave that is not yet decided. Each call labels the whole grid, so this serves
 * only the search of a whole grid; in a block, the delta has the say. */
#include "constraints/network.h"

/* An undecided cell has one link through every face that may yet be open, or else none. */
static void label_wave(wfc_network *network, bool hopeful) {
    const uint32_t cell_count = network->scene->wave->cell_count;
    wfc_read_wiring(network, 0, cell_count, hopeful);
    wfc_join_links(network, 0, cell_count, false);
}

static bool has_cycle(wfc_constraint_state *self) {
    wfc_network *network = self->records;
    label_wave(network, false);
    if (network->closers.count > 0) {
        self->blame = wfc_failure_at(WFC_CONSTRAINT_ACYCLIC, network->closers.items[0].cell);
    }
    return network->closers.count > 0;
}

static bool is_parted(wfc_constraint_state *self) {
    wfc_network *network = self->records;
    label_wave(network, true);
    wfc_find_stray(network, 0, self->scene->wave->cell_count);
    const bool parted = network->components == 0 || network->stray != WFC_NO_NODE;
    if (parted) {
        self->blame = wfc_stray_blame(network);
    }
    return parted;
}

/* Once some link is certain, a cell that it cannot hope to reach must do without. */
static void clear_unreachable(const wfc_network *network) {
    const uint32_t reachable = wfc_component(network, network->anchor);
    for (uint32_t cell = 0; cell < network->scene->wave->cell_count; cell++) {
        if (wfc_component(network, wfc_node(network, cell, 0)) != reachable) {
            wfc_wave_narrow(network->scene->wave, cell, network->scene->unlinked);
        }
    }
}

bool wfc_network_propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
    (void)mark;
    const wfc_network *network = self->records;
    if (scope.cells != NULL) {
        return true;
    }
    if ((network->acyclic && has_cycle(self)) || (network->connected && is_parted(self))) {
        return false;
    }
    if (network->connected && network->anchor != WFC_NO_NODE) {
        clear_unreachable(network);
    }
    return true;
}

static void explain_wiring(const wfc_network *network, uint32_t cell, wfc_explanation why) {
    why.lacks(why.context, cell, wfc_other_wirings(network, cell));
}

static bool touches(const wfc_network *network, uint32_t cell, uint32_t component) {
    bool found = false;
    for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
        found |= wfc_component(network, wfc_node(network, cell, link)) == component;
    }
    return found;
}

static bool has_one_link_in(const wfc_network *network, uint32_t cell, uint32_t component) {
    return wfc_link_count(network->wiring[cell]) == 1 && touches(network, cell, component);
}

static void explain_link(const wfc_network *network, uint32_t node, wfc_explanation why) {
    const uint32_t cell = node / network->most_links;
    if (wfc_link_count(network->wiring[cell]) > 1) {
        explain_wiring(network, cell, why);
    } else {
        why.lacks(why.context, cell, network->scene->unlinked);
    }
}

/* The shut faces that close a component in, and the cells in which it passes another link. */
static void explain_cut(const wfc_network *network, uint32_t component, wfc_explanation why) {
    const wfc_constraint_scene *scene = network->scene;
    const wfc_wave *wave = scene->wave;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        if (!has_one_link_in(network, cell, component)) {
            if (touches(network, cell, component)) {
                explain_wiring(network, cell, why);
            }
            continue;
        }
        for (uint32_t k = 0; k < wfc_arc_count(wave, cell); k++) {
            const wfc_arc arc = wfc_arc_of(wave, cell, k);
            if (wfc_is_removed(wave, arc.cell) || has_one_link_in(network, arc.cell, component)) {
                continue;
            }
            if (wfc_link_at(network->wiring[cell], arc.face) == WFC_NO_NODE) {
                why.lacks(why.context, cell, scene->open[arc.face]);
            } else if (wfc_link_at(network->wiring[arc.cell], arc.back) == WFC_NO_NODE) {
                why.lacks(why.context, arc.cell, scene->open[arc.back]);
            }
        }
    }
}

static void explain_cycle(const wfc_network *network, wfc_explanation why) {
    const wfc_joint closer = network->closers.items[0];
    const uint32_t link = wfc_link_at(network->wiring[closer.cell], closer.arc.face);
    const uint32_t component = wfc_component(network, wfc_node(network, closer.cell, link));
    for (uint32_t cell = 0; cell < network->scene->wave->cell_count; cell++) {
        if (touches(network, cell, component)) {
            explain_wiring(network, cell, why);
        }
    }
}

void wfc_network_explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                         const uint64_t *tiles, wfc_explanation why) {
    (void)tiles;
    wfc_network *network = self->records;
    if (cell != WFC_NO_CELL) {
        /* The bans before this one may have left further strays, but not a different anchor. */
        label_wave(network, true);
        wfc_find_stray(network, 0, scope.count);
        explain_link(network, network->anchor, why);
        explain_cut(network, wfc_component(network, network->anchor), why);
    } else if (self->blame.constraint == WFC_CONSTRAINT_ACYCLIC) {
        explain_cycle(network, why);
    } else if (network->components == 0) {
        for (uint32_t other = 0; other < scope.count; other++) {
            why.lacks(why.context, other, self->scene->linked);
        }
    } else {
        explain_link(network, network->anchor, why);
        explain_link(network, network->stray, why);
        explain_cut(network, wfc_component(network, network->stray), why);
    }
}

/* The network in a wave that is not yet decided. Each call labels the whole grid, so this serves
 * only the search of a whole grid; in a block, the delta has the say. */
#include "constraints/network.h"

void wfc_label_wave(wfc_network *network, bool hopeful) {
    const uint32_t cell_count = network->scene->wave->cell_count;
    network->labelled = false;
    wfc_read_wiring(network, 0, cell_count, hopeful);
    wfc_join_links(network, 0, cell_count, false);
}

static bool has_cycle(wfc_constraint_state *self) {
    wfc_network *network = self->records;
    wfc_label_wave(network, false);
    return wfc_blame_cycle(self);
}

static bool is_parted(wfc_constraint_state *self) {
    wfc_network *network = self->records;
    wfc_label_wave(network, true);
    wfc_find_stray(network, 0, self->scene->wave->cell_count);
    const bool parted = network->components == 0 || network->stray != WFC_NO_NODE;
    if (parted) {
        wfc_blame_stray(self);
    }
    return parted;
}

/* Once some link is certain, a cell that it cannot hope to reach must do without. */
static void clear_unreachable(const wfc_network *network) {
    const uint32_t reachable = wfc_component(network, network->anchor);
    for (uint32_t cell = 0; cell < network->scene->wave->cell_count; cell++) {
        if (wfc_link_component(network, cell, 0) != reachable) {
            wfc_wave_narrow(network->scene->wave, cell, network->links->unlinked);
        }
    }
}

/* Whether some cell may have a link, but none is sure to. There is then nothing to ban or refute.
 */
static bool is_all_open(const wfc_network *network) {
    wfc_wave *wave = network->scene->wave;
    const uint64_t *linked = network->links->linked;
    bool possible = false;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        if (wfc_surely_holds(wave, cell, linked)) {
            return false;
        }
        possible = possible || wfc_bits_meet(wfc_domain(wave, cell), linked, wave->words);
    }
    wave->counters.work += wave->cell_count / 4;
    return possible;
}

bool wfc_network_propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
    (void)mark;
    const wfc_network *network = self->records;
    if (scope.cells != NULL || is_all_open(network)) {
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

static bool has_one_link_in(const wfc_network *network, uint32_t cell, uint32_t component) {
    return wfc_link_count(network->wiring[cell]) == 1 && wfc_touches(network, cell, component);
}

static void explain_link(const wfc_network *network, uint32_t node, wfc_explanation why) {
    const uint32_t cell = node / network->most_links;
    if (wfc_link_count(network->wiring[cell]) > 1) {
        explain_wiring(network, cell, why);
    } else {
        why.lacks(why.context, cell, network->links->unlinked);
    }
}

void wfc_explain_cut(const wfc_network *network, uint32_t component, wfc_explanation why) {
    const wfc_wave *wave = network->scene->wave;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        if (!has_one_link_in(network, cell, component)) {
            if (wfc_touches(network, cell, component)) {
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
                why.lacks(why.context, cell, network->links->open[arc.face]);
            } else if (wfc_link_at(network->wiring[arc.cell], arc.back) == WFC_NO_NODE) {
                why.lacks(why.context, arc.cell, network->links->open[arc.back]);
            }
        }
    }
}

static void explain_cycle(const wfc_network *network, wfc_explanation why) {
    const wfc_joint closer = network->closers.items[0];
    const uint32_t link = wfc_link_at(network->wiring[closer.cell], closer.arc.face);
    const uint32_t component = wfc_link_component(network, closer.cell, link);
    for (uint32_t cell = 0; cell < network->scene->wave->cell_count; cell++) {
        if (wfc_touches(network, cell, component)) {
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
        wfc_label_wave(network, true);
        wfc_find_stray(network, 0, scope.count);
        explain_link(network, network->anchor, why);
        wfc_explain_cut(network, wfc_component(network, network->anchor), why);
    } else if (self->blame.constraint == WFC_CONSTRAINT_ACYCLIC) {
        explain_cycle(network, why);
    } else if (network->components == 0) {
        for (uint32_t other = 0; other < scope.count; other++) {
            why.lacks(why.context, other, network->links->linked);
        }
    } else {
        explain_link(network, network->anchor, why);
        explain_link(network, network->stray, why);
        wfc_explain_cut(network, wfc_component(network, network->stray), why);
    }
}

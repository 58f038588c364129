#include "constraints/join.h"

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
        found.components[i] = wfc_link_component(network, found.anchor, i);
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
bool wfc_join_propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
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

void wfc_join_explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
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

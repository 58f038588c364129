/* The spots that hold a tile of some set, its members, are one region.
 *
 * A region is a network on the lattice of spots, in which a member has one link through all its
 * faces. So the network's labels, deltas and moves serve it, and this file translates for them. */
#include "constraints/network.h"

enum {
    OUT, /* the two tiles that the network sees */
    IN,
};

typedef struct region_records {
    wfc_constraint_scene scene; /* the network's: its wave is the lattice */
    wfc_constraint_state inner;
    wfc_network network;
    wfc_wiring wirings[2];
    uint64_t *may_join;
    uint64_t *may_leave;
    wfc_way way;
    wfc_change *changes; /* of spots, from the last delta */
    size_t change_count;
    size_t change_capacity;
} region_records;

static wfc_network *enter(const wfc_constraint_state *self) {
    region_records *records = self->records;
    records->scene.step_end = self->scene->step_end;
    wfc_spots_enter(self->spots);
    return &records->network;
}

/* The members, and all spots that may yet be. */
static void read_members(const wfc_constraint_state *self, uint32_t first, uint32_t end) {
    region_records *records = self->records;
    for (uint32_t index = first; index < end; index++) {
        const bool member =
            !wfc_is_removed(self->spots->lattice, index) &&
            wfc_spot_may_hold(self->spots, wfc_spot_at(self->spots, index), self->tiles);
        records->network.wiring[index] = records->wirings[member];
    }
    wfc_reset_labels(&records->network, first, end);
    self->scene->wave->counters.work += (uint64_t)(end - first) * self->scene->wave->words;
}

static void join_members(const wfc_constraint_state *self, uint32_t first, uint32_t end) {
    wfc_join_links(enter(self), first, end, false);
    wfc_spots_leave(self->spots);
}

/* Finds the first sure member, and the first that is cut off from it. */
static void find_stray(const wfc_constraint_state *self, uint32_t first, uint32_t end) {
    wfc_network *network = &((region_records *)self->records)->network;
    for (uint32_t index = first; index < end && network->stray == WFC_NO_NODE &&
                                 (network->anchor == WFC_NO_NODE || network->components > 1);
         index++) {
        if (wfc_spot_holds(self->spots, wfc_spot_at(self->spots, index), self->tiles)) {
            network->anchor = network->anchor == WFC_NO_NODE ? index : network->anchor;
            if (wfc_component(network, index) != wfc_component(network, network->anchor)) {
                network->stray = index;
            }
        }
    }
}

static void blame_stray(wfc_constraint_state *self) {
    const uint32_t stray = ((const region_records *)self->records)->network.stray;
    self->blame.cell = stray == WFC_NO_NODE ? WFC_NO_CELL : wfc_spot_at(self->spots, stray).cell;
}

static const wfc_network *label_wave(const wfc_constraint_state *self) {
    const uint32_t count = self->spots->lattice->cell_count;
    read_members(self, 0, count);
    join_members(self, 0, count);
    find_stray(self, 0, count);
    return &((const region_records *)self->records)->network;
}

/* Each call labels the whole grid, so in a block the delta has the say. */
static bool propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
    (void)mark;
    if (scope.cells != NULL) {
        return true;
    }
    const wfc_network *network = label_wave(self);
    if (network->components == 0 || network->stray != WFC_NO_NODE) {
        blame_stray(self);
        return false;
    }
    for (uint32_t index = 0; network->anchor != WFC_NO_NODE && network->components > 1 &&
                             index < self->spots->lattice->cell_count;
         index++) {
        if (network->wiring[index] != 0 &&
            wfc_component(network, index) != wfc_component(network, network->anchor)) {
            wfc_spot_narrow(self->spots, wfc_spot_at(self->spots, index), self->others);
        }
    }
    return true;
}

/* Whether a spot that cannot be a member lies against the component. */
static bool is_on_rim(const wfc_network *network, uint32_t index, uint32_t component) {
    const wfc_wave *lattice = network->scene->wave;
    bool touches = false;
    for (uint32_t k = 0; k < wfc_arc_count(lattice, index); k++) {
        const uint32_t other = wfc_arc_of(lattice, index, k).cell;
        touches |= network->wiring[other] != 0 && wfc_component(network, other) == component;
    }
    return touches;
}

/* A sure member, and the rim that shuts it in. A ban may have made a stray of another spot of its
 * cell, and that explains any later ban as it would a failure. */
static void explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                    const uint64_t *tiles, wfc_explanation why) {
    (void)scope;
    (void)cell;
    (void)tiles;
    const wfc_network *network = label_wave(self);
    const uint32_t shut_in = network->stray != WFC_NO_NODE ? network->stray : network->anchor;
    if (shut_in != WFC_NO_NODE) {
        wfc_spot_lacks(self, wfc_spot_at(self->spots, network->anchor), self->others, why);
        wfc_spot_lacks(self, wfc_spot_at(self->spots, shut_in), self->others, why);
    }
    for (uint32_t index = 0; index < self->spots->lattice->cell_count; index++) {
        if (network->wiring[index] == 0 && !wfc_is_removed(self->spots->lattice, index) &&
            (shut_in == WFC_NO_NODE ||
             is_on_rim(network, index, wfc_component(network, shut_in)))) {
            wfc_spot_lacks(self, wfc_spot_at(self->spots, index), self->tiles, why);
        }
    }
}

static void note_freedom(const wfc_constraint_state *self, uint32_t first, uint32_t end) {
    const region_records *records = self->records;
    for (uint32_t index = first; index < end; index++) {
        if (!wfc_is_removed(self->spots->lattice, index)) {
            const wfc_spot spot = wfc_spot_at(self->spots, index);
            wfc_set_member(records->may_join, index, wfc_spot_permits(self, spot, self->tiles));
            wfc_set_member(records->may_leave, index, wfc_spot_permits(self, spot, self->others));
        }
    }
}

static void evaluate(wfc_constraint_state *self, uint32_t pass, uint32_t first, uint32_t end) {
    wfc_network *network = &((region_records *)self->records)->network;
    /* A run of cells stands for the same share of the spots. */
    const uint64_t spots = self->spots->lattice->cell_count;
    const uint32_t from = (uint32_t)(first * spots / self->scene->wave->cell_count);
    const uint32_t to = (uint32_t)(end * spots / self->scene->wave->cell_count);
    if (pass == 0) {
        read_members(self, from, to);
    } else if (pass == 1) {
        join_members(self, from, to);
    } else {
        self->violation = (uint64_t)wfc_network_violation(network, network->components, 0);
        if (self->violation > 0) {
            note_freedom(self, from, to);
            find_stray(self, from, to);
            blame_stray(self);
        }
        wfc_planner_begin(network);
    }
}

static wfc_move lay_members(const wfc_constraint_state *self, const wfc_way *spots) {
    wfc_way *way = &((region_records *)self->records)->way;
    wfc_move move = {0};
    way->count = 0;
    for (size_t i = 0; i < spots->count; i++) {
        move =
            wfc_spot_move(self, wfc_spot_at(self->spots, spots->items[i].cell), self->tiles, true);
        wfc_way_add(way, move.cell, move.tiles, self->scene->wave->pool);
        if (move.partner != WFC_NO_CELL) {
            wfc_way_add(way, move.partner, NULL, self->scene->wave->pool);
        }
    }
    move.way = way;
    return move;
}

static bool propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move) {
    region_records *records = self->records;
    enter(self);
    const bool found = wfc_network_propose(&records->inner, made, effort, move);
    wfc_spots_leave(self->spots);
    if (found && move->way != NULL) {
        *move = lay_members(self, move->way);
    } else if (found) {
        const bool leaves = move->tiles == self->links->unlinked;
        *move = wfc_spot_move(self, wfc_spot_at(self->spots, move->cell),
                              leaves ? self->others : self->tiles, move->must_improve);
    }
    return found;
}

static int64_t delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    region_records *records = self->records;
    records->change_count = 0;
    for (size_t i = 0; i < changes.count; i++) {
        WFC_EACH_SPOT(spot, self->spots, changes.items[i].cell) {
            const bool before = wfc_spot_is_member(self, spot, changes.items[i].before);
            if (before == wfc_spot_is_member(self, spot, changes.items[i].after)) {
                continue;
            }
            if (!wfc_pool_reserve(self->scene->wave->pool, &records->changes,
                                  &records->change_capacity, records->change_count + 1,
                                  sizeof *records->changes)) {
                return WFC_VETO;
            }
            records->changes[records->change_count++] =
                (wfc_change){spot.index, before ? IN : OUT, before ? OUT : IN};
        }
    }
    enter(self);
    const int64_t harm = wfc_network_delta(
        &records->inner, (wfc_changes){records->changes, records->change_count}, effort);
    wfc_spots_leave(self->spots);
    return harm;
}

static void commit(wfc_constraint_state *self, wfc_changes changes) {
    (void)changes;
    region_records *records = self->records;
    wfc_network_commit(&records->inner, (wfc_changes){records->changes, records->change_count});
}

void wfc_region_init(wfc_constraint_state *self, const wfc_problem *problem,
                     const wfc_level_rule *rule) {
    (void)problem;
    (void)rule;
    static const wfc_constraint_kind kind = {
        .begin = wfc_choose_home,
        .assume = wfc_assume_home,
        .propagate = propagate,
        .explain = explain,
        .passes = 3,
        .evaluate = evaluate,
        .propose = propose,
        .delta = delta,
        .commit = commit,
    };
    region_records *records = wfc_pool_zeroed(self->scene->wave->pool, 1, sizeof *records);
    self->kind = &kind;
    self->abroad = wfc_spots_are_cells(self->spots) ? self->others : NULL;
    self->records = records;
    if (records == NULL) {
        return;
    }
    records->scene = *self->scene;
    records->scene.wave = self->spots->lattice;
    records->inner.records = &records->network;
    records->wirings[IN] = WFC_ALL_FACES_LINKED;
    records->may_join = wfc_new_spot_set(self->spots);
    records->may_leave = wfc_new_spot_set(self->spots);
    records->network = (wfc_network){.scene = &records->scene,
                                     .links = self->links,
                                     .connected = true,
                                     .most_links = 1,
                                     .tile_wiring = records->wirings,
                                     .may_join = records->may_join,
                                     .may_leave = records->may_leave};
    wfc_network_allocate(&records->network);
}

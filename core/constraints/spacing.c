/* Spots that hold a tile of some set, its members, keep their distance. */
#include "constraints/constraint.h"
#include "wave/neighbourhood.h"

typedef struct spacing_records {
    uint32_t distance;
    uint64_t *members; /* of the full grid, as last evaluated and committed */
    uint64_t *covered; /* in a first pass: the cells that are too near a member */
    uint32_t clash[2]; /* the members on which `propagate` last failed */
    wfc_neighbourhood near;
    wfc_permutation scan;
    wfc_way dead_end;
} spacing_records;

typedef bool (*cell_test)(const wfc_constraint_state *self, uint32_t cell, uint32_t other);

/* The nearest other cell within the distance that passes the test, or else WFC_NO_CELL, with all
 * such cells in `near`. It looks no further than it must, so that asking for every member costs a
 * few visits to each cell, whatever the distance. */
WFC_INLINE uint32_t nearest(const wfc_constraint_state *self, uint32_t cell, cell_test test) {
    spacing_records *records = self->records;
    wfc_wave *wave = self->spots->lattice;
    wfc_neighbourhood *near = &records->near;
    uint32_t found = WFC_NO_CELL;
    wfc_spots_enter(self->spots);
    wfc_neighbourhood_begin(near, wave, cell);
    for (uint32_t steps = 1; found == WFC_NO_CELL && steps < records->distance &&
                             wfc_neighbourhood_grow(near, wave, WFC_REACH_ALL);
         steps++) {
        for (size_t i = near->rim; test != NULL && i < near->count; i++) {
            found = test(self, cell, near->cells[i]) ? near->cells[i] : found;
        }
    }
    wfc_neighbourhood_end(near, wave);
    wfc_spots_leave(self->spots);
    return found;
}

static bool is_member(const wfc_constraint_state *self, uint32_t cell, uint32_t other) {
    (void)cell;
    return wfc_bits_has(((const spacing_records *)self->records)->members, other);
}

static bool is_crowded(const wfc_constraint_state *self, uint32_t cell) {
    return nearest(self, cell, is_member) != WFC_NO_CELL;
}

static void begin(wfc_constraint_state *self) {
    const spacing_records *records = self->records;
    wfc_bits_clear(records->covered, wfc_words_for(self->spots->lattice->cell_count));
}

static void observe(wfc_constraint_state *self, uint32_t cell) {
    const spacing_records *records = self->records;
    WFC_EACH_SPOT(spot, self->spots, cell) {
        if (!wfc_bits_has(records->covered, spot.index) &&
            wfc_spot_holds(self->spots, spot, self->tiles)) {
            nearest(self, spot.index, NULL);
            for (size_t i = 0; i < records->near.count; i++) {
                wfc_bits_add(records->covered, records->near.cells[i]);
            }
        }
    }
}

static const uint64_t *steer(wfc_constraint_state *self, uint32_t cell, wfc_tile_id tile) {
    const spacing_records *records = self->records;
    WFC_EACH_SPOT(spot, self->spots, cell) {
        if (wfc_spot_is_member(self, spot, tile) && wfc_bits_has(records->covered, spot.index)) {
            return wfc_spot_set(self->spots, spot, self->others);
        }
    }
    return NULL;
}

static bool is_sure(const wfc_constraint_state *self, uint32_t cell, uint32_t other) {
    (void)cell;
    return wfc_spot_holds(self->spots, wfc_spot_at(self->spots, other), self->tiles);
}

/* A block need not part two members that the grid already had. */
static bool is_old_pair(const wfc_constraint_state *self, uint32_t cell, uint32_t other) {
    return is_member(self, other, cell) && is_member(self, cell, other);
}

static bool is_new_clash(const wfc_constraint_state *self, uint32_t cell, uint32_t other) {
    return is_sure(self, cell, other) && !is_old_pair(self, cell, other);
}

static uint32_t find_clash(const wfc_constraint_state *self, wfc_scope scope, uint32_t cell) {
    return scope.cells == NULL ? nearest(self, cell, is_sure) : nearest(self, cell, is_new_clash);
}

/* Bans the set round a sure member. False if it clashes with another. */
static bool clear_round(wfc_constraint_state *self, wfc_scope scope, uint32_t member) {
    spacing_records *records = self->records;
    records->clash[0] = member;
    records->clash[1] = find_clash(self, scope, member);
    if (records->clash[1] != WFC_NO_CELL) {
        self->blame.cell = wfc_spot_at(self->spots, member).cell;
        return false;
    }
    for (size_t i = 1; i < records->near.count; i++) {
        const uint32_t cell = records->near.cells[i];
        if (scope.cells == NULL || !is_old_pair(self, member, cell)) {
            wfc_spot_narrow(self->spots, wfc_spot_at(self->spots, cell), self->others);
        }
    }
    return true;
}

static bool clear_if_member(wfc_constraint_state *self, wfc_scope scope, uint32_t index) {
    return !wfc_spot_holds(self->spots, wfc_spot_at(self->spots, index), self->tiles) ||
           clear_round(self, scope, index);
}

/* The members round a block ban nothing in it until they clash: they may be far away, and many. */
static bool propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
    return wfc_check_spots(self, scope, mark, clear_if_member, clear_round);
}

static void explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                    const uint64_t *tiles, wfc_explanation why) {
    (void)tiles;
    const spacing_records *records = self->records;
    if (cell == WFC_NO_CELL) {
        wfc_spot_lacks(self, wfc_spot_at(self->spots, records->clash[0]), self->others, why);
        wfc_spot_lacks(self, wfc_spot_at(self->spots, records->clash[1]), self->others, why);
        return;
    }
    WFC_EACH_SPOT(spot, self->spots, cell) {
        const uint32_t member = find_clash(self, scope, spot.index);
        if (member != WFC_NO_CELL) {
            wfc_spot_lacks(self, wfc_spot_at(self->spots, member), self->others, why);
        }
    }
}

static void evaluate(wfc_constraint_state *self, uint32_t pass, uint32_t first, uint32_t end) {
    spacing_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    for (uint32_t cell = first; cell < end; cell++) {
        WFC_EACH_SPOT(spot, self->spots, cell) {
            if (pass == 0) {
                wfc_set_member(records->members, spot.index,
                               wfc_spot_holds(self->spots, spot, self->tiles));
                self->violation = 0;
            } else if (is_member(self, cell, spot.index) && is_crowded(self, spot.index)) {
                self->blame.cell = cell;
                self->violation++;
            }
        }
    }
    wave->counters.work += (uint64_t)(end - first) * wave->words / 8;
    records->scan =
        wfc_permutation_begin(wave->cell_count, WFC_PERMUTATION_GLOBAL, self->scene->random);
}

static bool propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move) {
    (void)made;
    spacing_records *records = self->records;
    for (uint32_t cell = 0; wfc_scan_next(self->scene, &records->scan, &cell);) {
        WFC_EACH_SPOT(spot, self->spots, cell) {
            if (is_member(self, cell, spot.index) && wfc_spot_permits(self, spot, self->others) &&
                is_crowded(self, spot.index)) {
                *move = wfc_spot_move(self, spot, self->others, true);
                wfc_take_dead_end(self->scene, effort, &records->dead_end, move);
                return true;
            }
        }
    }
    return false;
}

static void enter(const wfc_constraint_state *self, wfc_changes changes, bool after) {
    const spacing_records *records = self->records;
    for (size_t i = 0; i < changes.count; i++) {
        const wfc_change change = changes.items[i];
        WFC_EACH_SPOT(spot, self->spots, change.cell) {
            wfc_set_member(records->members, spot.index,
                           wfc_spot_is_member(self, spot, after ? change.after : change.before));
        }
    }
}

/* Of the cells that are members on only one side of the changes, those crowded on that side. */
static int64_t crowded_on_side(const wfc_constraint_state *self, wfc_changes changes, bool after) {
    enter(self, changes, after);
    int64_t count = 0;
    for (size_t i = 0; i < changes.count; i++) {
        const wfc_change change = changes.items[i];
        WFC_EACH_SPOT(spot, self->spots, change.cell) {
            count += is_member(self, spot.index, spot.index) &&
                     !wfc_spot_is_member(self, spot, after ? change.before : change.after) &&
                     is_crowded(self, spot.index);
        }
    }
    return count;
}

static int64_t delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    (void)effort;
    const int64_t arrived = crowded_on_side(self, changes, true);
    return arrived - crowded_on_side(self, changes, false);
}

static void commit(wfc_constraint_state *self, wfc_changes changes) {
    enter(self, changes, true);
}

void wfc_spacing_init(wfc_constraint_state *self, uint32_t distance) {
    static const wfc_constraint_kind kind = {
        .begin = begin,
        .observe = observe,
        .steer = steer,
        .propagate = propagate,
        .explain = explain,
        .passes = 2,
        .evaluate = evaluate,
        .propose = propose,
        .delta = delta,
        .commit = commit,
    };
    const spacing_records records = {.distance = distance,
                                     .members = wfc_new_spot_set(self->spots),
                                     .covered = wfc_new_spot_set(self->spots)};
    self->kind = &kind;
    self->records = wfc_pool_copy(self->scene->wave->pool, &records, 1, sizeof records);
}

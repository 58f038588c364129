/* No more than `most` spots in a row hold a tile of some set, its members. The violation is the
 * number of places at which most + 1 members in a row begin. */
#include "constraints/constraint.h"

typedef struct run_records {
    uint32_t most;
    uint64_t *members; /* of the full grid, as last evaluated and committed */
    uint32_t clash;    /* the member on which `propagate` last failed */
    wfc_permutation scan;
} run_records;

typedef bool (*spot_test)(const wfc_constraint_state *self, uint32_t index);

static bool is_member(const wfc_constraint_state *self, uint32_t index) {
    return wfc_bits_has(((const run_records *)self->records)->members, index);
}

static bool is_sure(const wfc_constraint_state *self, uint32_t index) {
    return !wfc_is_removed(self->spots->lattice, index) &&
           wfc_spot_holds(self->spots, wfc_spot_at(self->spots, index), self->tiles);
}

/* On a lattice, arcs are in the order of faces. */
static uint32_t beyond(const wfc_constraint_state *self, uint32_t index, uint32_t face) {
    return wfc_arc_of(self->spots->lattice, index, face).cell;
}

static uint32_t face_count(const wfc_constraint_state *self) {
    return self->spots->lattice->topology.face_count;
}

typedef struct reach {
    uint32_t length;
    uint32_t stop; /* the next spot: the start, if the row is a ring */
} reach;

/* The spots beyond a face that pass the test, up to `limit` of them. */
WFC_INLINE reach walk(const wfc_constraint_state *self, uint32_t start, uint32_t face,
                      uint32_t limit, spot_test test) {
    reach row = {0, beyond(self, start, face)};
    while (row.length < limit && row.stop != start && test(self, row.stop)) {
        row.length++;
        row.stop = beyond(self, row.stop, face);
    }
    self->scene->wave->counters.work += row.length / 4;
    return row;
}

/* How many overlong rows along an axis would hold the spot, if it passed the test. */
WFC_INLINE uint32_t rows_along(const wfc_constraint_state *self, uint32_t index, uint32_t face,
                               spot_test test) {
    const uint32_t most = ((const run_records *)self->records)->most;
    const reach ahead = walk(self, index, face, most, test);
    if (ahead.stop == index) {
        return ahead.length + 1;
    }
    const uint32_t length = ahead.length + 1 + walk(self, index, face + 1, most, test).length;
    return length > most ? length - most : 0;
}

WFC_INLINE uint32_t rows_through(const wfc_constraint_state *self, uint32_t index, spot_test test) {
    uint32_t rows = 0;
    for (uint32_t face = 0; face < face_count(self); face += 2) {
        rows += rows_along(self, index, face, test);
    }
    return rows;
}

static const uint64_t *steer(wfc_constraint_state *self, uint32_t cell, wfc_tile_id tile) {
    WFC_EACH_SPOT(spot, self->spots, cell) {
        if (wfc_spot_is_member(self, spot, tile) && rows_through(self, spot.index, is_sure) > 0) {
            return wfc_spot_set(self->spots, spot, self->others);
        }
    }
    return NULL;
}

/* Keeps the spot out of the set if it would make a row too long. False if it is in for sure. A
 * block need not shorten the rows that the grid already had. */
static bool check_spot(wfc_constraint_state *self, wfc_scope scope, uint32_t index) {
    if (wfc_is_removed(self->spots->lattice, index) ||
        (scope.cells != NULL && is_member(self, index))) {
        return true;
    }
    const wfc_spot spot = wfc_spot_at(self->spots, index);
    if (!wfc_spot_may_hold(self->spots, spot, self->tiles) ||
        rows_through(self, index, is_sure) == 0) {
        return true;
    }
    if (is_sure(self, index)) {
        ((run_records *)self->records)->clash = index;
        self->blame.cell = spot.cell;
        return false;
    }
    wfc_spot_narrow(self->spots, spot, self->others);
    return true;
}

static bool check_new_member(wfc_constraint_state *self, wfc_scope scope, uint32_t index) {
    const uint32_t most = ((const run_records *)self->records)->most;
    bool possible = check_spot(self, scope, index);
    for (uint32_t face = 0; possible && face < face_count(self); face++) {
        possible = check_spot(self, scope, walk(self, index, face, most, is_sure).stop);
    }
    return possible;
}

static bool propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
    return wfc_check_spots(self, scope, mark, check_spot, check_new_member);
}

/* The other members of one overlong row through the spot, if it has any. */
static void explain_row(const wfc_constraint_state *self, uint32_t index, wfc_explanation why) {
    uint32_t face = 0;
    while (face < face_count(self) && rows_along(self, index, face, is_sure) == 0) {
        face += 2;
    }
    uint32_t wanted = face < face_count(self) ? ((const run_records *)self->records)->most : 0;
    for (uint32_t side = face; wanted > 0 && side < face + 2; side++) {
        for (uint32_t at = beyond(self, index, side);
             wanted > 0 && at != index && is_sure(self, at);
             at = beyond(self, at, side), wanted--) {
            wfc_spot_lacks(self, wfc_spot_at(self->spots, at), self->others, why);
        }
    }
}

static void explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                    const uint64_t *tiles, wfc_explanation why) {
    (void)scope;
    (void)tiles;
    if (cell == WFC_NO_CELL) {
        const uint32_t clash = ((const run_records *)self->records)->clash;
        wfc_spot_lacks(self, wfc_spot_at(self->spots, clash), self->others, why);
        explain_row(self, clash, why);
        return;
    }
    WFC_EACH_SPOT(spot, self->spots, cell) {
        explain_row(self, spot.index, why);
    }
}

/* Each row is measured from its start, so the cost does not grow with `most`. A ring has no start,
 * and is measured from each step to a lower index: it counts at least once. */
static uint32_t excess_from(const wfc_constraint_state *self, uint32_t index) {
    const uint32_t most = ((const run_records *)self->records)->most;
    uint32_t excess = 0;
    for (uint32_t face = 0; face < face_count(self); face += 2) {
        const uint32_t before = beyond(self, index, face + 1);
        const bool starts = !is_member(self, before);
        if (starts || before >= index) {
            const reach row = walk(self, index, face, UINT32_MAX, is_member);
            if (row.stop == index) {
                excess += row.length + 1;
            } else if (starts && row.length >= most) {
                excess += row.length + 1 - most;
            }
        }
    }
    return excess;
}

static void evaluate(wfc_constraint_state *self, uint32_t pass, uint32_t first, uint32_t end) {
    run_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    self->violation = pass == 0 ? 0 : self->violation;
    for (uint32_t cell = first; cell < end; cell++) {
        WFC_EACH_SPOT(spot, self->spots, cell) {
            if (pass == 0) {
                wfc_set_member(records->members, spot.index,
                               wfc_spot_holds(self->spots, spot, self->tiles));
                continue;
            }
            const uint32_t excess = is_member(self, spot.index) ? excess_from(self, spot.index) : 0;
            self->violation += excess;
            self->blame.cell = excess > 0 ? cell : self->blame.cell;
        }
    }
    wave->counters.work += (uint64_t)(end - first) * wave->words / 4;
    records->scan =
        wfc_permutation_begin(wave->cell_count, WFC_PERMUTATION_LOCAL, self->scene->random);
}

static bool propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move) {
    (void)made;
    run_records *records = self->records;
    for (uint32_t cell = 0; wfc_scan_next(self->scene, &records->scan, &cell);) {
        WFC_EACH_SPOT(spot, self->spots, cell) {
            if (is_member(self, spot.index) && rows_through(self, spot.index, is_member) > 0 &&
                wfc_spot_permits(self, spot, self->others)) {
                *move = wfc_spot_move(self, spot, self->others, effort == 0);
                return true;
            }
        }
    }
    return false;
}

/* Enters one side of the changes, a spot at a time. Returns what that adds to the violation. */
static int64_t enter(const wfc_constraint_state *self, wfc_changes changes, bool after,
                     bool weigh) {
    const run_records *records = self->records;
    int64_t added = 0;
    for (size_t i = 0; i < changes.count; i++) {
        const wfc_change change = changes.items[i];
        WFC_EACH_SPOT(spot, self->spots, change.cell) {
            const int64_t sign = wfc_set_member(
                records->members, spot.index,
                wfc_spot_is_member(self, spot, after ? change.after : change.before));
            added += weigh && sign != 0 ? sign * rows_through(self, spot.index, is_member) : 0;
        }
    }
    return added;
}

static int64_t delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    (void)effort;
    const int64_t added = enter(self, changes, true, true);
    enter(self, changes, false, false);
    return added;
}

static void commit(wfc_constraint_state *self, wfc_changes changes) {
    enter(self, changes, true, false);
}

void wfc_run_init(wfc_constraint_state *self, const wfc_problem *problem,
                  const wfc_level_rule *rule) {
    (void)problem;
    static const wfc_constraint_kind kind = {
        .steer = steer,
        .propagate = propagate,
        .explain = explain,
        .passes = 2,
        .evaluate = evaluate,
        .propose = propose,
        .delta = delta,
        .commit = commit,
    };
    const run_records records = {.most = rule->max, .members = wfc_new_spot_set(self->spots)};
    self->kind = &kind;
    self->records = wfc_pool_copy(self->scene->wave->pool, &records, 1, sizeof records);
}

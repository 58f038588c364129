/* How many spots hold a tile of some set: its members. Coverage is a count of the linked tiles. */
#include "constraints/constraint.h"

#include "support/tuning.h"

typedef struct count_records {
    const uint64_t *bare; /* the other tiles that have no links */
    uint64_t *members;
    int64_t count;
    uint64_t jitter; /* seeds the points of a first pass at which each next member is due */
    /* For the scope: how many members it may have, and how many more spots may surely become
     * members, or others, before it must be counted again. */
    int64_t least;
    int64_t most;
    int64_t spare_members;
    int64_t spare_others;
    bool entailed; /* the scope was opened so that any tiles in it keep to both bounds */
    wfc_permutation scan;
    wfc_way dead_end;
    /* Where the easy changes have run out, one often makes room for the next: a path grows from
     * where it has just grown, and a dead end shrinks cell by cell. These are the cells to try. */
    uint32_t *leads;
    size_t lead_count;
    size_t lead_capacity;
    bool following;
    uint32_t idle_leads; /* changes that may yet leave leads without bringing the count nearer */
} count_records;

static int64_t excess(const wfc_constraint_state *self, int64_t count) {
    if (count < self->least) {
        return self->least - count;
    }
    return count > self->most ? count - self->most : 0;
}

/* The least, or a little more if ways are yet to be laid: they take the place of members, and a
 * count at its bound would have to be made good beside each. */
static uint32_t aim_of(const wfc_constraint_state *self) {
    const bool spare = self->scene->connected && self->blame.constraint == WFC_CONSTRAINT_COUNT &&
                       self->most > self->least;
    return self->least +
           (spare ? wfc_min(self->least / WFC_COUNT_SPARE, (self->most - self->least) / 2) : 0);
}

static void observe(wfc_constraint_state *self, uint32_t cell) {
    count_records *records = self->records;
    WFC_EACH_SPOT(spot, self->spots, cell) {
        records->count += wfc_set_member(records->members, spot.index,
                                         wfc_spot_holds(self->spots, spot, self->tiles));
    }
}

static void begin(wfc_constraint_state *self) {
    count_records *records = self->records;
    wfc_bits_clear(records->members, wfc_words_for(self->spots->lattice->cell_count));
    records->count = 0;
    records->jitter = wfc_random_bits(self->scene->random);
}

/* Holds the count to the pace that ends at each bound, which spreads the members evenly. */
static const uint64_t *steer(wfc_constraint_state *self, uint32_t cell, wfc_tile_id tile) {
    (void)cell;
    const count_records *records = self->records;
    const wfc_constraint_scene *scene = self->scene;
    wfc_random jitter = {records->jitter + (uint64_t)records->count};
    const double due = ((double)records->count + wfc_random_unit(&jitter)) * scene->present;
    const double decided = scene->present - scene->wave->undecided + 1;
    if (wfc_bits_has(self->tiles, tile)) {
        return self->most < self->spots->present && due > self->most * decided ? self->others
                                                                               : NULL;
    }
    return due < aim_of(self) * decided ? self->tiles : NULL;
}

static void open_scope(const wfc_constraint_state *self, wfc_scope scope) {
    count_records *records = self->records;
    records->least = self->least;
    records->most = self->most;
    if (scope.cells != NULL) {
        int64_t outside = records->count;
        for (uint32_t i = 0; i < scope.count; i++) {
            WFC_EACH_SPOT(spot, self->spots, scope.cells[i]) {
                outside -= wfc_bits_has(records->members, spot.index);
            }
        }
        records->least = (records->count < self->least ? records->count : self->least) - outside;
        records->most = (records->count > self->most ? records->count : self->most) - outside;
    }
}

static void count_scope(const wfc_constraint_state *self, wfc_scope scope) {
    count_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    records->spare_members = records->most;
    records->spare_others = -records->least;
    for (uint32_t i = 0; i < scope.count; i++) {
        WFC_EACH_SPOT(spot, self->spots, wfc_scope_cell(scope, i)) {
            records->spare_members -= wfc_spot_holds(self->spots, spot, self->tiles);
            records->spare_others += wfc_spot_may_hold(self->spots, spot, self->tiles);
        }
    }
    wave->counters.work += (uint64_t)scope.count * wave->words / 4;
}

/* Whether a scope that has just been counted, and narrowed if it was full, can break no bound. */
static bool is_entailed(const wfc_constraint_state *self) {
    const count_records *records = self->records;
    const int64_t surely = records->most - records->spare_members;
    const int64_t possibly = records->least + records->spare_others;
    return surely >= records->least &&
           (possibly <= records->most ||
            (surely == records->most && wfc_spots_are_cells(self->spots)));
}

/* The spares only ever err low, as an undo does not raise them. */
static bool propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
    count_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    const bool opening = mark == WFC_OPENING;
    if (opening) {
        open_scope(self, scope);
    } else if (records->entailed) {
        return true;
    }
    bool tight = opening;
    for (; !tight && mark < wave->trail.length; mark += wfc_record_words(wave)) {
        WFC_EACH_SPOT(spot, self->spots, wfc_record_cell(wave, mark)) {
            tight = tight ||
                    (wfc_spot_came_to_hold(self->spots, spot, mark, self->tiles) &&
                     --records->spare_members <= 0) ||
                    (wfc_spot_came_to_hold(self->spots, spot, mark, self->others) &&
                     --records->spare_others <= 0);
        }
    }
    if (!tight) {
        return true;
    }
    count_scope(self, scope);
    records->entailed = opening && is_entailed(self);
    if (records->spare_members < 0 || records->spare_others < 0) {
        self->short_of = records->spare_others < 0 ? self->tiles : self->others;
        return false;
    }
    if (records->spare_members == 0 || records->spare_others == 0) {
        const uint64_t *rest = records->spare_members == 0 ? self->others : self->tiles;
        for (uint32_t i = 0; i < scope.count; i++) {
            WFC_EACH_SPOT(spot, self->spots, wfc_scope_cell(scope, i)) {
                wfc_spot_narrow(self->spots, spot, rest);
            }
        }
    }
    return true;
}

/* Whether the ban was for too many members, rather than too few. The tiles do not tell where a cell
 * decides several spots. */
static bool was_full(const wfc_constraint_state *self, wfc_scope scope, const uint64_t *tiles) {
    if (wfc_spots_are_cells(self->spots)) {
        return wfc_bits_meet(tiles, self->tiles, self->scene->wave->words);
    }
    int64_t members = 0;
    for (uint32_t i = 0; i < scope.count; i++) {
        WFC_EACH_SPOT(spot, self->spots, wfc_scope_cell(scope, i)) {
            members += wfc_spot_holds(self->spots, spot, self->tiles);
        }
    }
    return members >= ((const count_records *)self->records)->most;
}

static void explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                    const uint64_t *tiles, wfc_explanation why) {
    const count_records *records = self->records;
    const bool full =
        cell == WFC_NO_CELL ? records->spare_members < 0 : was_full(self, scope, tiles);
    const uint64_t *lacked = full ? self->others : self->tiles;
    for (uint32_t i = 0; i < scope.count; i++) {
        WFC_EACH_SPOT(spot, self->spots, wfc_scope_cell(scope, i)) {
            if (!wfc_spot_may_hold(self->spots, spot, lacked)) {
                wfc_spot_lacks(self, spot, lacked, why);
            }
        }
    }
}

static void evaluate(wfc_constraint_state *self, uint32_t pass, uint32_t first, uint32_t end) {
    (void)pass;
    count_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    for (uint32_t cell = first; cell < end; cell++) {
        observe(self, cell);
    }
    wave->counters.work += (uint64_t)(end - first) * wave->words / 4;
    self->violation = (uint64_t)excess(self, records->count);
    records->scan =
        wfc_permutation_begin(wave->cell_count, WFC_PERMUTATION_GLOBAL, self->scene->random);
    records->following = false;
    records->lead_count = 0;
    records->idle_leads = wave->cell_count;
}

static bool next_cell(const wfc_constraint_scene *scene, count_records *records, uint32_t *cell) {
    if (records->lead_count == 0) {
        return wfc_scan_next(scene, &records->scan, cell);
    }
    uint32_t *lead =
        &records->leads[wfc_random_below(scene->random, (uint32_t)records->lead_count)];
    *cell = *lead;
    *lead = records->leads[--records->lead_count];
    return true;
}

static bool is_beside_links(const wfc_constraint_state *self, uint32_t cell) {
    const wfc_wave *wave = self->scene->wave;
    bool beside = false;
    for (uint32_t k = 0; k < wfc_arc_count(wave, cell); k++) {
        beside |= wfc_bits_meet(wfc_domain(wave, wfc_arc_of(wave, cell, k).cell),
                                self->links->linked, wave->words);
    }
    return beside;
}

/* Left to itself, a move seldom suits a network. This makes coverage grow by detours in the links
 * that there are, and drives a dead end back, not out. False if the move cannot be made to. */
static bool suit_network(const wfc_constraint_state *self, wfc_move *move) {
    const count_records *records = self->records;
    const wfc_constraint_scene *scene = self->scene;
    if (move->tiles == self->others && wfc_scene_permits(scene, move->cell, records->bare)) {
        move->tiles = records->bare;
    }
    move->stay = move->tiles == self->links->linked ? self->links->two_ended : NULL;
    return move->stay == NULL || is_beside_links(self, move->cell);
}

static bool propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move) {
    (void)made;
    count_records *records = self->records;
    const uint64_t *wanted = records->count < aim_of(self) ? self->tiles : self->others;
    uint32_t cell = 0;
    records->following = effort > 0;
    while ((records->count < aim_of(self) || records->count > self->most) &&
           next_cell(self->scene, records, &cell)) {
        WFC_EACH_SPOT(spot, self->spots, cell) {
            if (wfc_spot_may_hold(self->spots, spot, wanted) ||
                !wfc_spot_permits(self, spot, wanted)) {
                continue;
            }
            /* Some tiles only come and go in pairs, and must wander until they meet. */
            *move =
                wfc_spot_move(self, spot, wanted, effort == 0 && excess(self, records->count) > 0);
            /* A strand may have a member at each end, which would be one too many to lose. */
            if (records->count > (int64_t)self->most + (effort == 0)) {
                wfc_take_dead_end(self->scene, effort, &records->dead_end, move);
            }
            if (effort % 2 == 0 || suit_network(self, move)) {
                return true;
            }
        }
    }
    records->following = false;
    return false;
}

static int64_t delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    (void)effort;
    const count_records *records = self->records;
    int64_t count = records->count;
    for (size_t i = 0; i < changes.count; i++) {
        WFC_EACH_SPOT(spot, self->spots, changes.items[i].cell) {
            count += (int64_t)wfc_spot_is_member(self, spot, changes.items[i].after) -
                     (int64_t)wfc_spot_is_member(self, spot, changes.items[i].before);
        }
    }
    return excess(self, count) - excess(self, records->count);
}

static void add_leads(count_records *records, const wfc_wave *wave, uint32_t cell) {
    const uint32_t arcs = wfc_arc_count(wave, cell);
    if (wfc_pool_reserve(wave->pool, &records->leads, &records->lead_capacity,
                         records->lead_count + arcs, sizeof *records->leads)) {
        for (uint32_t k = 0; k < arcs; k++) {
            records->leads[records->lead_count] = wfc_arc_of(wave, cell, k).cell;
            records->lead_count += !wfc_is_removed(wave, records->leads[records->lead_count]);
        }
    }
}

static void commit(wfc_constraint_state *self, wfc_changes changes) {
    count_records *records = self->records;
    if (records->following && records->idle_leads > 0) {
        records->idle_leads -= delta(self, changes, 0) == 0;
        for (size_t i = 0; i < changes.count; i++) {
            add_leads(records, self->scene->wave, changes.items[i].cell);
        }
    }
    for (size_t i = 0; i < changes.count; i++) {
        WFC_EACH_SPOT(spot, self->spots, changes.items[i].cell) {
            records->count +=
                wfc_set_member(records->members, spot.index,
                               wfc_spot_is_member(self, spot, changes.items[i].after));
        }
    }
}

void wfc_count_init(wfc_constraint_state *self) {
    static const wfc_constraint_kind kind = {
        .begin = begin,
        .observe = observe,
        .steer = steer,
        .propagate = propagate,
        .explain = explain,
        .passes = 1,
        .evaluate = evaluate,
        .propose = propose,
        .delta = delta,
        .commit = commit,
    };
    const wfc_constraint_scene *scene = self->scene;
    uint64_t *bare = wfc_scene_others(scene, self->tiles);
    const count_records records = {.bare = bare, .members = wfc_new_spot_set(self->spots)};
    if (!scene->wave->pool->failed) {
        wfc_bits_keep(bare, self->links->unlinked, scene->wave->words);
    }
    self->kind = &kind;
    self->records = wfc_pool_copy(scene->wave->pool, &records, 1, sizeof records);
}

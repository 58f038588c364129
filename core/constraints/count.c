/* How many cells hold a tile of some set. Coverage is a count of the tiles that have links. */
#include "constraints/constraint.h"
#include "constraints/tour.h"

typedef struct count_records {
    const uint64_t *tiles;
    const uint64_t *others;
    const uint64_t *bare; /* the others that have no links */
    int64_t min;
    int64_t max;
    int64_t count;
    int64_t certain; /* cells, when last found viable, like the next */
    int64_t possible;
    wfc_tour tour;
    /* Where the easy changes have run out, one often makes room for the next: a path grows from
     * where it has just grown, and a dead end shrinks cell by cell. These are the cells to try. */
    uint32_t *leads;
    size_t lead_count;
    size_t lead_capacity;
    bool following;
    uint32_t patience; /* changes that may yet leave leads without bringing the count nearer */
} count_records;

static int64_t excess(const count_records *records, int64_t count) {
    if (count < records->min) {
        return records->min - count;
    }
    return count > records->max ? count - records->max : 0;
}

/* The cells that may hold one of `tiles`. */
static int64_t count_possible(wfc_wave *wave, const uint64_t *tiles) {
    int64_t count = 0;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        count += wfc_bits_meet(wfc_domain(wave, cell), tiles, wave->words);
    }
    wave->counters.work += (uint64_t)wave->cell_count * wave->words / 4;
    return count;
}

static bool viable(wfc_constraint_state *self) {
    count_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    records->certain = 0;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        records->certain += wfc_surely_holds(wave, cell, records->tiles);
    }
    records->possible = count_possible(wave, records->tiles);
    return records->certain <= records->max && records->possible >= records->min;
}

static bool narrow(wfc_constraint_state *self) {
    const count_records *records = self->records;
    const bool full = records->certain == records->max;
    if (full || records->possible == records->min) {
        for (uint32_t cell = 0; cell < self->scene->wave->cell_count; cell++) {
            wfc_scene_narrow(self->scene, cell, full ? records->others : records->tiles);
        }
    }
    return true;
}

static uint64_t survey(wfc_constraint_state *self) {
    count_records *records = self->records;
    const wfc_constraint_scene *scene = self->scene;
    records->count = count_possible(scene->wave, records->tiles);
    records->tour = wfc_tour_begin(scene->wave->cell_count, WFC_TOUR_GLOBAL, scene->random);
    records->following = false;
    records->lead_count = 0;
    records->patience = scene->wave->cell_count;
    return (uint64_t)excess(records, records->count);
}

static bool next_cell(count_records *records, wfc_random *random, uint32_t *cell) {
    if (records->lead_count == 0) {
        return wfc_tour_next(&records->tour, cell);
    }
    uint32_t *lead = &records->leads[wfc_random_below(random, (uint32_t)records->lead_count)];
    *cell = *lead;
    *lead = records->leads[--records->lead_count];
    return true;
}

static bool is_beside_links(const wfc_constraint_scene *scene, uint32_t cell) {
    const wfc_wave *wave = scene->wave;
    bool beside = false;
    for (uint32_t k = 0; k < wfc_arc_count(wave, cell); k++) {
        beside |= wfc_bits_meet(wfc_domain(wave, wfc_arc_of(wave, cell, k).cell), scene->linked,
                                wave->words);
    }
    return beside;
}

/* Every other effort steers the change, since left to itself it seldom suits a network: coverage
 * grows by detours in the links that there are, and a dead end is driven back, not drawn out. */
static bool steer(const wfc_constraint_state *self, wfc_demand *demand) {
    const count_records *records = self->records;
    const wfc_constraint_scene *scene = self->scene;
    if (demand->tiles == records->others && wfc_scene_permits(scene, demand->cell, records->bare)) {
        demand->tiles = records->bare;
    }
    demand->reroute = demand->tiles == scene->linked;
    return !demand->reroute || is_beside_links(scene, demand->cell);
}

static bool propose(wfc_constraint_state *self, bool met, uint32_t effort, wfc_demand *demand) {
    (void)met;
    count_records *records = self->records;
    const wfc_wave *wave = self->scene->wave;
    const uint64_t *wanted = records->count < records->min ? records->tiles : records->others;
    uint32_t cell = 0;
    records->following = effort > 0;
    while (excess(records, records->count) > 0 && next_cell(records, self->scene->random, &cell)) {
        if (!wfc_bits_meet(wfc_domain(wave, cell), wanted, wave->words) &&
            wfc_scene_permits(self->scene, cell, wanted)) {
            /* Some tiles only come and go in pairs, and must wander until they meet. */
            *demand = (wfc_demand){cell, WFC_NO_CELL, wanted, .must_improve = effort == 0};
            if (effort % 2 == 0 || steer(self, demand)) {
                return true;
            }
        }
    }
    records->following = false;
    return false;
}

static int64_t count_after(const count_records *records, wfc_changes changes) {
    int64_t count = records->count;
    for (size_t i = 0; i < changes.count; i++) {
        count += (int64_t)wfc_bits_has(records->tiles, changes.items[i].after) -
                 (int64_t)wfc_bits_has(records->tiles, changes.items[i].before);
    }
    return count;
}

static int64_t judge(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    (void)effort;
    const count_records *records = self->records;
    return excess(records, count_after(records, changes)) - excess(records, records->count);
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

static void accept(wfc_constraint_state *self, wfc_changes changes) {
    count_records *records = self->records;
    if (records->following && records->patience > 0) {
        records->patience -= judge(self, changes, 0) == 0;
        for (size_t i = 0; i < changes.count; i++) {
            add_leads(records, self->scene->wave, changes.items[i].cell);
        }
    }
    records->count = count_after(records, changes);
}

void wfc_count_init(wfc_constraint_state *self, const uint64_t *tiles, uint32_t min, uint32_t max) {
    static const wfc_constraint_kind kind = {viable, narrow, survey, propose, judge, accept};
    const wfc_constraint_scene *scene = self->scene;
    uint64_t *bare = wfc_scene_others(scene, tiles);
    const count_records records = {.tiles = tiles,
                                   .others = wfc_scene_others(scene, tiles),
                                   .bare = bare,
                                   .min = min,
                                   .max = max};
    if (!scene->wave->pool->failed) {
        wfc_bits_keep(bare, scene->unlinked, scene->wave->words);
    }
    self->kind = &kind;
    self->tiles = tiles;
    self->records = wfc_pool_copy(self->scene->wave->pool, &records, 1, sizeof records);
}

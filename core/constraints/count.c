/* How many cells hold a tile of some set. Coverage is a count of the tiles that have links. */
#include "constraints/constraint.h"
#include "constraints/tour.h"

typedef struct count_records {
    const uint64_t *tiles;
    const uint64_t *others;
    int64_t min;
    int64_t max;
    int64_t count;
    wfc_tour tour;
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
    const count_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    int64_t certain = 0;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        certain += !wfc_is_removed(wave, cell) &&
                   wfc_bits_within(wfc_domain(wave, cell), records->tiles, wave->words);
    }
    return certain <= records->max && count_possible(wave, records->tiles) >= records->min;
}

static uint64_t survey(wfc_constraint_state *self) {
    count_records *records = self->records;
    const wfc_scene *scene = self->scene;
    records->count = count_possible(scene->wave, records->tiles);
    records->tour = wfc_tour_begin(scene->wave->cell_count, WFC_TOUR_GLOBAL, scene->random);
    return (uint64_t)excess(records, records->count);
}

static bool propose(wfc_constraint_state *self, bool met, uint32_t effort, wfc_demand *demand) {
    (void)met;
    count_records *records = self->records;
    const wfc_wave *wave = self->scene->wave;
    const uint64_t *wanted = records->count < records->min ? records->tiles : records->others;
    uint32_t cell = 0;
    while (excess(records, records->count) > 0 && wfc_tour_next(&records->tour, &cell)) {
        if (!wfc_bits_meet(wfc_domain(wave, cell), wanted, wave->words) &&
            wfc_scene_permits(self->scene, cell, wanted)) {
            /* Some tiles only come and go in pairs, and must wander until they meet. */
            *demand = (wfc_demand){cell, WFC_NO_CELL, wanted, effort == 0};
            return true;
        }
    }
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

static void accept(wfc_constraint_state *self, wfc_changes changes) {
    count_records *records = self->records;
    records->count = count_after(records, changes);
}

void wfc_count_init(wfc_constraint_state *self, const uint64_t *tiles, uint32_t min, uint32_t max) {
    static const wfc_constraint_kind kind = {viable, survey, propose, judge, accept};
    const count_records records = {
        .tiles = tiles, .others = wfc_scene_others(self->scene, tiles), .min = min, .max = max};
    self->kind = &kind;
    self->records = wfc_pool_copy(self->scene->wave->pool, &records, 1, sizeof records);
}

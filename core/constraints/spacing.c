/* Cells that hold a tile of some set, its members, keep their distance. */
#include "constraints/constraint.h"
#include "constraints/tour.h"
#include "solve/ball.h"

typedef struct spacing_records {
    const uint64_t *tiles;
    const uint64_t *others;
    uint32_t distance;
    bool *member; /* by cell */
    wfc_ball ball;
    wfc_tour tour;
} spacing_records;

/* Whether another member is too near. It looks no further than the nearest, so that asking for
 * every member costs a few visits to each cell, whatever the distance. */
static bool crowded(const wfc_constraint_state *self, uint32_t cell) {
    spacing_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    wfc_ball *ball = &records->ball;
    bool found = false;
    wfc_ball_begin(ball, wave, cell);
    for (uint32_t steps = 1;
         !found && steps < records->distance && wfc_ball_grow(ball, wave, WFC_REACH_ALL); steps++) {
        for (size_t i = ball->rim; i < ball->count; i++) {
            found |= records->member[ball->cells[i]];
        }
    }
    wfc_ball_end(ball, wave);
    return found;
}

/* Cells count as members once they have no other tiles left. */
static uint64_t count_crowded(wfc_constraint_state *self, uint64_t enough) {
    const spacing_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        records->member[cell] = wfc_surely_holds(wave, cell, records->tiles);
    }
    wave->counters.work += (uint64_t)wave->cell_count * wave->words / 4;
    uint64_t count = 0;
    for (uint32_t cell = 0; cell < wave->cell_count && count < enough; cell++) {
        if (records->member[cell] && crowded(self, cell)) {
            self->blame.cell = cell;
            count++;
        }
    }
    return count;
}

static bool viable(wfc_constraint_state *self) {
    return count_crowded(self, 1) == 0;
}

/* One ball grows from all the members at once. */
static bool narrow(wfc_constraint_state *self) {
    spacing_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    wfc_ball *ball = &records->ball;
    wfc_ball_begin(ball, wave, wave->cell_count);
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        if (records->member[cell]) {
            wfc_ball_add(ball, wave, cell);
        }
    }
    uint32_t steps = 1;
    while (steps < records->distance && wfc_ball_grow(ball, wave, WFC_REACH_ALL)) {
        steps++;
    }
    wfc_ball_end(ball, wave);
    for (size_t i = 0; i < ball->count; i++) {
        wfc_scene_narrow(self->scene, ball->cells[i], records->others);
    }
    return true;
}

static uint64_t survey(wfc_constraint_state *self) {
    spacing_records *records = self->records;
    const wfc_constraint_scene *scene = self->scene;
    records->tour = wfc_tour_begin(scene->wave->cell_count, WFC_TOUR_GLOBAL, scene->random);
    return count_crowded(self, UINT64_MAX);
}

static bool propose(wfc_constraint_state *self, bool met, uint32_t effort, wfc_demand *demand) {
    (void)met;
    (void)effort;
    spacing_records *records = self->records;
    for (uint32_t cell = 0; wfc_tour_next(&records->tour, &cell);) {
        if (records->member[cell] && wfc_scene_permits(self->scene, cell, records->others) &&
            crowded(self, cell)) {
            *demand = (wfc_demand){cell, WFC_NO_CELL, records->others, .must_improve = true};
            return true;
        }
    }
    return false;
}

static void enter(const spacing_records *records, wfc_changes changes, bool after) {
    for (size_t i = 0; i < changes.count; i++) {
        const wfc_change change = changes.items[i];
        records->member[change.cell] =
            wfc_bits_has(records->tiles, after ? change.after : change.before);
    }
}

/* Of the cells that are members on only one side of the changes, those crowded on that side. */
static int64_t crowded_on_side(const wfc_constraint_state *self, wfc_changes changes, bool after) {
    const spacing_records *records = self->records;
    enter(records, changes, after);
    int64_t count = 0;
    for (size_t i = 0; i < changes.count; i++) {
        const wfc_change change = changes.items[i];
        count += records->member[change.cell] &&
                 !wfc_bits_has(records->tiles, after ? change.before : change.after) &&
                 crowded(self, change.cell);
    }
    return count;
}

static int64_t judge(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    (void)effort;
    const int64_t arrived = crowded_on_side(self, changes, true);
    return arrived - crowded_on_side(self, changes, false);
}

static void accept(wfc_constraint_state *self, wfc_changes changes) {
    enter(self->records, changes, true);
}

void wfc_spacing_init(wfc_constraint_state *self, const uint64_t *tiles, uint32_t distance) {
    static const wfc_constraint_kind kind = {viable, narrow, survey, propose, judge, accept};
    const wfc_wave *wave = self->scene->wave;
    const spacing_records records = {
        .tiles = tiles,
        .others = wfc_scene_others(self->scene, tiles),
        .distance = distance,
        .member = wfc_pool_array(wave->pool, wave->cell_count, sizeof(bool)),
    };
    self->kind = &kind;
    self->tiles = tiles;
    self->records = wfc_pool_copy(wave->pool, &records, 1, sizeof records);
}

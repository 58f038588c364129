#include "rules/windows.h"

#include "rules/box.h"
#include "support/bits.h"

enum {
    MOST_STEP_BITS = 16,
};

static const uint32_t GOLDEN = 0x9e3779b1;

/* A window, and one that has been seen a cell to its right. */
typedef struct step {
    uint32_t from; /* plus 1, so that a zeroed step is unused */
    uint32_t to;
} step;

typedef struct counter {
    wfc_compiler *compiler;
    const wfc_sample *sample;
    const wfc_raster *example; /* the one being counted */
    const uint32_t *window;    /* its size */
    uint32_t volume;
    uint32_t *values;      /* room for one window */
    const uint32_t **rows; /* of the sample, that the window lies across */
    step *steps;           /* a cache, by a hash of a window and the next one's last column */
    uint32_t step_bits;
} counter;

/* The number of the window in `values`, which has a count from now on. */
static wfc_status find_window(const counter *self, wfc_tally *seen, uint32_t *id) {
    wfc_compiler *compiler = self->compiler;
    const uint32_t next = seen->windows->count;
    *id = wfc_intern(seen->windows, self->values, self->volume * sizeof *self->values);
    if (*id < next) {
        return WFC_OK;
    }
    if (*id == WFC_NO_KEY || !wfc_pool_reserve(&compiler->scratch, &seen->counts, &seen->capacity,
                                               (size_t)next + 1, sizeof *seen->counts)) {
        return wfc_out_of_memory(compiler->error);
    }
    seen->counts[next] = 0;
    return next < WFC_MAX_TILES
               ? WFC_OK
               : WFC_REFUSE_AT(compiler->error, wfc_sample_origin(compiler->ruleset),
                               "more than %d patterns; try fewer colours, a smaller pattern size "
                               "or less symmetry",
                               WFC_MAX_TILES);
}

static void find_rows(const counter *self, const uint32_t at[WFC_AXES]) {
    const wfc_raster *raster = self->example;
    const uint32_t **row = self->rows;
    for (uint32_t z = 0; z < self->window[2]; z++) {
        for (uint32_t y = 0; y < self->window[1]; y++) {
            const uint32_t start[WFC_AXES] = {0, (at[1] + y) % raster->size[1],
                                              (at[2] + z) % raster->size[2]};
            *row++ = raster->values + wfc_box_index(raster->size, start);
        }
    }
}

/* A window is the one before it, moved along, and a new last column. Where that step has been
 * taken before, only the column need be read. */
static wfc_status count_line(const counter *self, uint32_t at[WFC_AXES], uint32_t places,
                             wfc_tally *seen) {
    const wfc_raster *raster = self->example;
    const uint32_t side = self->window[0];
    const uint32_t row_count = self->volume / side;
    const uint32_t *const *rows = self->rows;
    find_rows(self, at);
    uint32_t id = 0;
    for (uint32_t x = 0, last = (side - 1) % raster->size[0]; x < places; x++) {
        uint32_t hash = id * GOLDEN;
        for (uint32_t row = 0; row < row_count; row++) {
            hash = (hash + rows[row][last]) * GOLDEN;
        }
        step *taken = &self->steps[hash >> (32 - self->step_bits)];
        bool known = x > 0 && taken->from == id + 1;
        const uint32_t *column = known ? wfc_tally_window(seen, taken->to) + side - 1 : NULL;
        for (uint32_t row = 0; known && row < row_count; row++) {
            known = column[row * side] == rows[row][last];
        }
        if (!known) {
            at[0] = x;
            wfc_box_read(raster, at, self->window, self->values);
            taken->from = x > 0 ? id + 1 : 0;
            WFC_TRY(find_window(self, seen, &taken->to));
        }
        id = taken->to;
        seen->counts[id]++;
        last = last + 1 < raster->size[0] ? last + 1 : 0;
    }
    return WFC_OK;
}

static wfc_status count_upright(const counter *self, wfc_tally *seen) {
    uint32_t places[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        places[axis] =
            self->example->size[axis] - (self->sample->wrap ? 0 : self->window[axis] - 1);
    }
    for (uint32_t z = 0; z < places[2]; z++) {
        for (uint32_t y = 0; y < places[1]; y++) {
            WFC_TRY(count_line(self, (uint32_t[WFC_AXES]){0, y, z}, places[0], seen));
        }
    }
    return WFC_OK;
}

/* Where each cell of a window goes, in one orientation. */
static void find_moves(const uint32_t window[WFC_AXES], uint32_t orientation, uint32_t *moves) {
    const double middle = (window[0] - 1) / 2.0;
    uint32_t at[WFC_AXES] = {0};
    do {
        const wfc_point point = wfc_orient_point(WFC_GRID_SQUARE, orientation,
                                                 (wfc_point){{at[0] - middle, at[1] - middle, 0}});
        const uint32_t to[WFC_AXES] = {(uint32_t)(point.at[0] + middle),
                                       (uint32_t)(point.at[1] + middle), at[2]};
        *moves++ = wfc_box_index(window, to);
    } while (wfc_box_next(window, at));
}

static bool holds_barred_pair(const counter *self, const uint32_t *values) {
    uint32_t at[WFC_AXES] = {0};
    do {
        const uint32_t *cell = values + wfc_box_index(self->window, at);
        for (uint32_t axis = 0, stride = 1; axis < WFC_AXES; stride *= self->window[axis++]) {
            if (at[axis] + 1 < self->window[axis] &&
                wfc_values_barred(self->compiler, cell[0], 2 * axis, cell[stride])) {
                return true;
            }
        }
    } while (wfc_box_next(self->window, at));
    return false;
}

/* Turning only the distinct windows meets the patterns in the same order as turning them all. */
static wfc_status count_turned(const counter *self, const wfc_tally *upright, wfc_tally *patterns) {
    const uint32_t symmetry = self->sample->symmetry;
    const size_t volume = self->volume;
    uint32_t *turned = self->values;
    uint32_t *moves = wfc_pool_array(&self->compiler->scratch, symmetry * volume, sizeof *moves);
    if (moves == NULL) {
        return wfc_out_of_memory(self->compiler->error);
    }
    for (uint32_t k = 0; k < symmetry; k++) {
        find_moves(self->window, wfc_sample_orientation(k), moves + k * volume);
    }
    for (uint32_t w = 0; w < upright->windows->count; w++) {
        const uint32_t *values = wfc_tally_window(upright, w);
        if (wfc_any_blank(self->sample, values, volume)) {
            continue;
        }
        for (uint32_t k = 0; k < symmetry; k++) {
            for (size_t i = 0; i < volume; i++) {
                turned[moves[k * volume + i]] = values[i];
            }
            if (self->compiler->barred.count > 0 && holds_barred_pair(self, turned)) {
                continue;
            }
            uint32_t id = 0;
            WFC_TRY(find_window(self, patterns, &id));
            patterns->counts[id] += upright->counts[w];
        }
    }
    return WFC_OK;
}

wfc_status wfc_count_patterns(wfc_compiler *compiler, wfc_tally *patterns) {
    wfc_pool *scratch = &compiler->scratch;
    counter self = {.compiler = compiler,
                    .sample = compiler->ruleset->sample,
                    .window = compiler->catalogue->model.window};
    const uint32_t cell_bits = wfc_highest_bit(wfc_box_volume(self.sample->raster.size)) + 1;
    self.step_bits = cell_bits < MOST_STEP_BITS ? cell_bits : MOST_STEP_BITS;
    self.volume = (uint32_t)wfc_box_volume(self.window);
    self.values = wfc_pool_array(scratch, self.volume, sizeof *self.values);
    self.rows = wfc_pool_array(scratch, self.volume / self.window[0], sizeof *self.rows);
    self.steps = wfc_pool_zeroed(scratch, (size_t)1 << self.step_bits, sizeof *self.steps);
    if (scratch->failed) {
        return wfc_out_of_memory(compiler->error);
    }
    wfc_interner windows = {.pool = scratch};
    wfc_tally upright = {.windows = &windows};
    for (uint32_t number = 0; number <= self.sample->other_count; number++) {
        self.example = wfc_example(self.sample, number);
        WFC_TRY(count_upright(&self, &upright));
    }
    return count_turned(&self, &upright, patterns);
}

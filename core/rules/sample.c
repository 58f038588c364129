/* Rules learnt from an example. Two patterns may touch when the strips in which they overlap are
 * equal, so a strip's number serves as a socket, and no list of pairs is ever made. */
#include "rules/box.h"
#include "rules/catalogue.h"

#include <string.h>

/* mxgmn's order. */
static const uint8_t orientations[WFC_SQUARE_ORIENTATIONS] = {0, 4, 1, 5, 2, 6, 3, 7};

/* Distinct windows, and how often each was met. */
typedef struct tally {
    wfc_interner *windows;
    uint32_t count;
    double *counts;
    size_t capacity;
} tally;

typedef struct learner {
    wfc_compiler *compiler;
    const wfc_sample *sample;
    const uint32_t *window; /* its size */
    uint32_t volume;
    uint32_t axis_count;
    uint32_t *values; /* room for one window */
} learner;

static wfc_origin origin_of(const wfc_compiler *compiler) {
    const char *file = compiler->ruleset->file;
    return (wfc_origin){.file = file ? file : compiler->ruleset->sample->raster.file};
}

static wfc_status check_sample(const wfc_compiler *compiler, const wfc_sample *sample) {
    const wfc_raster *raster = &sample->raster;
    const wfc_grid_kind kind = raster->size[2] > 1 ? WFC_GRID_CUBE : WFC_GRID_SQUARE;
    const wfc_grid grid = {.kind = kind,
                           .size = {raster->size[0], raster->size[1], raster->size[2]}};
    wfc_error *error = compiler->error;
    WFC_TRY(wfc_grid_check(&grid, error));
    if (compiler->ruleset->grid != kind) {
        return WFC_REFUSE(error, "a sample is for squares if it has one layer, and else for cubes");
    }
    if (sample->pattern < 1 || sample->pattern > WFC_MAX_PATTERN) {
        return WFC_REFUSE(error, "the pattern size must be from 1 to %d", WFC_MAX_PATTERN);
    }
    if (sample->symmetry < 1 || sample->symmetry > WFC_SQUARE_ORIENTATIONS) {
        return WFC_REFUSE(error, "the symmetry must be from 1 to 8");
    }
    if (sample->ground != 0 && kind == WFC_GRID_CUBE) {
        return WFC_REFUSE(error, "only a flat sample has a ground; demand a side instead");
    }
    for (uint32_t axis = 0; !sample->wrap && axis < wfc_grid_face_count(kind) / 2; axis++) {
        if (raster->size[axis] < sample->pattern) {
            return WFC_REFUSE(error, "no pattern of size %u fits in %u cells along %c, unwrapped",
                              sample->pattern, raster->size[axis], "xyz"[axis]);
        }
    }
    for (size_t i = 0; raster->names != NULL && i < wfc_box_volume(raster->size); i++) {
        if (raster->values[i] >= raster->name_count) {
            return WFC_REFUSE(error, "cell %zu of the sample has no name", i);
        }
    }
    return WFC_OK;
}

/* Counts the window in `values`. */
static wfc_status count_window(const learner *from, tally *seen, double times) {
    wfc_compiler *compiler = from->compiler;
    const uint32_t id = wfc_intern(seen->windows, from->values, from->volume * sizeof(uint32_t));
    if (id == WFC_NO_KEY || !wfc_pool_reserve(&compiler->scratch, &seen->counts, &seen->capacity,
                                              (size_t)id + 1, sizeof *seen->counts)) {
        return wfc_out_of_memory(compiler->error);
    }
    if (id == WFC_MAX_TILES) {
        return WFC_REFUSE_AT(compiler->error, origin_of(compiler),
                             "more than %d patterns; try fewer colours, a smaller pattern size or "
                             "less symmetry",
                             WFC_MAX_TILES);
    }
    if (id == seen->count) {
        seen->counts[seen->count++] = 0;
    }
    seen->counts[id] += times;
    return WFC_OK;
}

static wfc_status count_upright_windows(const learner *from, tally *seen) {
    const wfc_raster *raster = &from->sample->raster;
    uint32_t places[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        places[axis] = raster->size[axis] - (from->sample->wrap ? 0 : from->window[axis] - 1);
    }
    uint32_t at[WFC_AXES] = {0};
    do {
        wfc_box_read(raster, at, from->window, from->values);
        WFC_TRY(count_window(from, seen, 1));
    } while (wfc_box_next(places, at));
    return WFC_OK;
}

/* Where each cell of a window goes, in one orientation. */
static void find_moves(const learner *from, uint32_t orientation, uint32_t *moves) {
    const double middle = (from->window[0] - 1) / 2.0;
    uint32_t at[WFC_AXES] = {0};
    do {
        const wfc_point point = wfc_orient_point(WFC_GRID_SQUARE, orientation,
                                                 (wfc_point){{at[0] - middle, at[1] - middle, 0}});
        const uint32_t to[WFC_AXES] = {(uint32_t)(point.at[0] + middle),
                                       (uint32_t)(point.at[1] + middle), at[2]};
        *moves++ = wfc_box_index(from->window, to);
    } while (wfc_box_next(from->window, at));
}

static const uint32_t *window_number(const wfc_interner *windows, uint32_t number) {
    return (const void *)windows->keys[number];
}

/* Turning only the distinct windows meets the patterns in the same order as turning them all. */
static wfc_status count_patterns(const learner *from, const tally *upright, tally *patterns) {
    const uint32_t symmetry = from->sample->symmetry;
    uint32_t *moves =
        wfc_pool_array(&from->compiler->scratch, symmetry * from->volume, sizeof *moves);
    if (moves == NULL) {
        return wfc_out_of_memory(from->compiler->error);
    }
    for (uint32_t k = 0; k < symmetry; k++) {
        find_moves(from, orientations[k], moves + k * from->volume);
    }
    for (uint32_t w = 0; w < upright->count; w++) {
        const uint32_t *values = window_number(upright->windows, w);
        for (uint32_t k = 0; k < symmetry; k++) {
            for (uint32_t i = 0; i < from->volume; i++) {
                from->values[moves[k * from->volume + i]] = values[i];
            }
            WFC_TRY(count_window(from, patterns, upright->counts[w]));
        }
    }
    return WFC_OK;
}

/* The number of the strip that a pattern shares with its neighbour against `face`. */
static uint32_t strip_id(const learner *from, const uint32_t *pattern, wfc_face face) {
    const uint32_t side = from->window[0];
    const uint32_t strides[WFC_AXES] = {1, side, side * side};
    const uint32_t stride = strides[face / 2];
    const uint32_t kept = (side - 1) * stride;
    uint32_t *strip = from->values;
    for (uint32_t start = face % 2 ? 0 : stride; start < from->volume; start += side * stride) {
        for (uint32_t i = 0; i < kept; i++) {
            *strip++ = pattern[start + i];
        }
    }
    return wfc_intern(&from->compiler->sockets, from->values,
                      (size_t)(strip - from->values) * sizeof *strip);
}

static wfc_status add_patterns(const learner *from, const tally *patterns) {
    wfc_compiler *compiler = from->compiler;
    wfc_catalogue *catalogue = compiler->catalogue;
    const char *const *names = from->sample->raster.names;
    const uint32_t count = patterns->count;
    char *colours = wfc_pool_array(&catalogue->pool, names ? 0 : count, WFC_COLOUR_NAME_SIZE);
    if (colours == NULL ||
        !wfc_pool_reserve(&catalogue->pool, &catalogue->entries, &catalogue->entry_capacity, count,
                          sizeof(wfc_entry))) {
        return wfc_out_of_memory(compiler->error);
    }
    for (uint32_t id = 0; id < count; id++) {
        wfc_entry entry = {.pattern = window_number(patterns->windows, id)};
        if (names != NULL) {
            entry.name = names[entry.pattern[0]];
        } else {
            wfc_colour_name(entry.pattern[0], colours + id * WFC_COLOUR_NAME_SIZE);
            entry.name = colours + id * WFC_COLOUR_NAME_SIZE;
        }
        wfc_tile_rule rule = {.weight = patterns->counts[id]};
        for (wfc_face face = 0; face < 2 * from->axis_count; face++) {
            rule.sockets[face] = strip_id(from, entry.pattern, face);
        }
        WFC_TRY(wfc_compiler_add(compiler, &entry, &rule));
    }
    return compiler->scratch.failed ? wfc_out_of_memory(compiler->error) : WFC_OK;
}

static wfc_status allow_in_each_orientation(const learner *from, const uint32_t pair[2],
                                            wfc_face face) {
    wfc_compiler *compiler = from->compiler;
    const wfc_interner *patterns = &compiler->catalogue->patterns;
    const uint32_t first = wfc_intern_find(patterns, &pair[0], sizeof *pair);
    const uint32_t second = wfc_intern_find(patterns, &pair[1], sizeof *pair);
    for (uint32_t k = 0; k < from->sample->symmetry; k++) {
        WFC_TRY(wfc_compiler_pair(compiler, compiler->allow, first,
                                  wfc_orient_face(WFC_GRID_CUBE, orientations[k], face), second));
    }
    return WFC_OK;
}

/* Patterns of one cell do not overlap, so their rules are the pairs that the example shows. */
static wfc_status learn_pairs(const learner *from, uint32_t axis) {
    const wfc_raster *raster = &from->sample->raster;
    wfc_interner seen = {.pool = &from->compiler->scratch};
    uint32_t window[WFC_AXES] = {1, 1, 1};
    window[axis] = 2;
    from->compiler->listed_only[axis] = true;
    uint32_t at[WFC_AXES] = {0};
    do {
        if (from->sample->wrap || at[axis] + 1 < raster->size[axis]) {
            uint32_t pair[2];
            wfc_box_read(raster, at, window, pair);
            const uint32_t next = seen.count;
            if (wfc_intern(&seen, pair, sizeof pair) == next) {
                WFC_TRY(allow_in_each_orientation(from, pair, 2 * axis));
            }
        }
    } while (wfc_box_next(raster->size, at));
    return seen.pool->failed ? wfc_out_of_memory(from->compiler->error) : WFC_OK;
}

wfc_status wfc_compile_sample(wfc_compiler *compiler) {
    const wfc_sample *sample = compiler->ruleset->sample;
    wfc_catalogue *catalogue = compiler->catalogue;
    WFC_TRY(wfc_located(check_sample(compiler, sample), origin_of(compiler), compiler->error));
    learner from = {.compiler = compiler,
                    .sample = sample,
                    .window = catalogue->model.window,
                    .axis_count = wfc_grid_face_count(compiler->ruleset->grid) / 2};
    for (uint32_t axis = 0; axis < from.axis_count; axis++) {
        catalogue->model.window[axis] = sample->pattern;
    }
    from.volume = (uint32_t)wfc_box_volume(from.window);
    from.values = wfc_pool_array(&compiler->scratch, from.volume, sizeof *from.values);
    if (from.values == NULL) {
        return wfc_out_of_memory(compiler->error);
    }
    wfc_interner windows = {.pool = &compiler->scratch};
    tally upright = {.windows = &windows};
    tally patterns = {.windows = &catalogue->patterns};
    WFC_TRY(count_upright_windows(&from, &upright));
    WFC_TRY(count_patterns(&from, &upright, &patterns));
    WFC_TRY(add_patterns(&from, &patterns));
    for (uint32_t axis = 0; sample->pattern == 1 && axis < from.axis_count; axis++) {
        WFC_TRY(learn_pairs(&from, axis));
    }
    const int32_t count = (int32_t)catalogue->model.entry_count;
    if (sample->ground >= count || sample->ground < -count) {
        return WFC_REFUSE_AT(compiler->error, origin_of(compiler),
                             "the ground is pattern %d, but there are only %d", sample->ground,
                             count);
    }
    return WFC_OK;
}

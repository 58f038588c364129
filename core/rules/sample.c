/* Rules learnt from an example. Two patterns may touch when the strips in which they overlap are
 * equal, so a strip's number serves as a socket, and no list of pairs is ever made. */
#include "rules/box.h"
#include "rules/windows.h"

#include <string.h>

typedef struct learner {
    wfc_compiler *compiler;
    const wfc_sample *sample;
    const uint32_t *window; /* its size */
    uint32_t volume;
    uint32_t axis_count;
    uint32_t *values; /* room for one strip */
} learner;

static wfc_status check_example(const wfc_compiler *compiler, const wfc_sample *sample,
                                const wfc_raster *raster) {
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
    for (size_t i = 0; sample->raster.names != NULL && i < wfc_box_volume(raster->size); i++) {
        if (raster->values[i] >= sample->raster.name_count) {
            return WFC_REFUSE(error, "cell %zu of the sample has no name", i);
        }
    }
    return WFC_OK;
}

/* The number of the strip that a pattern shares with its neighbour against `face`. Along the last
 * axis it lies in one piece. */
static uint32_t strip_id(const learner *from, const uint32_t *pattern, wfc_face face) {
    const size_t side = from->window[0];
    const size_t stride = face < WFC_FACE_POS_Y ? 1 : face < WFC_FACE_POS_Z ? side : side * side;
    const size_t kept = (side - 1) * stride;
    const size_t first = face % 2 ? 0 : stride;
    if (side * stride == from->volume) {
        return wfc_intern(&from->compiler->sockets, pattern + first, kept * sizeof *pattern);
    }
    uint32_t *strip = from->values;
    for (size_t start = first; start < from->volume; start += side * stride, strip += kept) {
        memcpy(strip, pattern + start, kept * sizeof *strip);
    }
    return wfc_intern(&from->compiler->sockets, from->values,
                      (size_t)(strip - from->values) * sizeof *strip);
}

static wfc_status add_patterns(const learner *from, const wfc_tally *patterns) {
    wfc_compiler *compiler = from->compiler;
    wfc_catalogue *catalogue = compiler->catalogue;
    const char *const *names = from->sample->raster.names;
    const uint32_t count = patterns->windows->count;
    char *colours = wfc_pool_array(&catalogue->pool, names ? 0 : count, WFC_COLOUR_NAME_SIZE);
    if (colours == NULL ||
        !wfc_pool_reserve(&catalogue->pool, &catalogue->entries, &catalogue->entry_capacity, count,
                          sizeof(wfc_entry))) {
        return wfc_out_of_memory(compiler->error);
    }
    for (uint32_t id = 0; id < count; id++) {
        wfc_entry entry = {.pattern = wfc_tally_window(patterns, id)};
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
        const wfc_face to = wfc_orient_face(WFC_GRID_CUBE, wfc_sample_orientation(k), face);
        if (!wfc_values_barred(compiler, pair[0], to, pair[1])) {
            WFC_TRY(wfc_compiler_pair(compiler, compiler->allow, first, to, second));
        }
    }
    return WFC_OK;
}

/* Patterns of one cell do not overlap, so their rules are the pairs that the example shows. */
static wfc_status learn_pairs(const learner *from, const wfc_raster *raster, uint32_t axis) {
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
            if (wfc_intern(&seen, pair, sizeof pair) == next &&
                !wfc_any_blank(from->sample, pair, 2)) {
                WFC_TRY(allow_in_each_orientation(from, pair, 2 * axis));
            }
        }
    } while (wfc_box_next(raster->size, at));
    return seen.pool->failed ? wfc_out_of_memory(from->compiler->error) : WFC_OK;
}

wfc_status wfc_compile_sample(wfc_compiler *compiler) {
    const wfc_sample *sample = compiler->ruleset->sample;
    wfc_catalogue *catalogue = compiler->catalogue;
    for (uint32_t number = 0; number <= sample->other_count; number++) {
        const wfc_raster *example = wfc_example(sample, number);
        const wfc_origin origin =
            number == 0 ? wfc_sample_origin(compiler->ruleset) : (wfc_origin){example->file, 0};
        WFC_TRY(wfc_located(check_example(compiler, sample, example), origin, compiler->error));
    }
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
    WFC_TRY(wfc_compile_barred_values(compiler));
    wfc_tally patterns = {.windows = &catalogue->patterns};
    WFC_TRY(wfc_count_patterns(compiler, &patterns));
    if (catalogue->patterns.count == 0) {
        return WFC_REFUSE_AT(compiler->error, wfc_sample_origin(compiler->ruleset),
                             "every window of size %u holds a blank cell%s; try a smaller pattern "
                             "size, or fill in more cells",
                             sample->pattern,
                             compiler->barred.count > 0 ? " or a forbidden pair" : "");
    }
    WFC_TRY(add_patterns(&from, &patterns));
    for (uint32_t axis = 0; sample->pattern == 1 && axis < from.axis_count; axis++) {
        for (uint32_t number = 0; number <= sample->other_count; number++) {
            WFC_TRY(learn_pairs(&from, wfc_example(sample, number), axis));
        }
    }
    const int32_t count = (int32_t)catalogue->model.entry_count;
    if (sample->ground >= count || sample->ground < -count) {
        return WFC_REFUSE_AT(compiler->error, wfc_sample_origin(compiler->ruleset),
                             "the ground is pattern %d, but there are only %d", sample->ground,
                             count);
    }
    return WFC_OK;
}

/* From a sample to pieces (its distinct values) and patterns (its distinct windows). */
#include "pieces/layout.h"
#include "pieces/sockets.h"

#include <string.h>

typedef struct example {
    wfc_checker *checker;
    const wfc_sample *sample;
    const wfc_raster *raster;
    uint32_t *pieces; /* by cell of the raster; WFC_NO_PIECE if it is blank */
    wfc_face faces[WFC_SQUARE_ORIENTATIONS][WFC_MAX_FACES];
} example;

static const uint32_t orientations[WFC_SQUARE_ORIENTATIONS] = {0, 4, 1, 5, 2, 6, 3, 7};

static uint32_t piece_for_value(wfc_checker *checker, const wfc_raster *raster, uint32_t value) {
    const char *name = raster->names ? raster->names[value] : NULL;
    if (name != NULL && strcmp(name, WFC_NAME_BLANK) == 0) {
        return WFC_NO_PIECE;
    }
    const uint32_t piece = name ? wfc_intern(&checker->names, name, strlen(name))
                                : wfc_intern(&checker->names, &value, sizeof value);
    if (piece == checker->piece_count) {
        char colour[WFC_COLOUR_TEXT_SIZE];
        wfc_colour_as_text(value, colour);
        wfc_add_piece(checker, name ? name : wfc_textf(&checker->pool, "%s", colour));
    }
    return piece;
}

static wfc_status read_values(example *read, wfc_error *error) {
    wfc_checker *checker = read->checker;
    const wfc_raster *raster = read->raster;
    const uint32_t count = wfc_cells_in(raster->size);
    read->pieces = wfc_pool_array(&checker->pool, count, sizeof *read->pieces);
    for (uint32_t cell = 0; cell < count && !checker->pool.failed; cell++) {
        read->pieces[cell] = piece_for_value(checker, &read->sample->raster, raster->values[cell]);
        if (checker->piece_count > WFC_MAX_TILES) {
            return WFC_REFUSE(error, "the sample has more than %d distinct values", WFC_MAX_TILES);
        }
    }
    return checker->pool.failed ? wfc_out_of_memory(error) : WFC_OK;
}

/* False if memory ran out. */
static bool count_pattern(wfc_checker *checker, const uint32_t *pieces, uint32_t volume) {
    const uint32_t known = checker->patterns.count;
    const uint32_t pattern = wfc_intern(&checker->patterns, pieces, volume * sizeof *pieces);
    if (pattern == WFC_NO_KEY ||
        !wfc_pool_reserve(&checker->pool, &checker->pattern_weights, &checker->pattern_capacity,
                          checker->patterns.count, sizeof *checker->pattern_weights)) {
        return false;
    }
    checker->pattern_weights[pattern] =
        pattern == known ? 1 : checker->pattern_weights[pattern] + 1;
    return true;
}

static bool all_known(const example *read, const uint32_t *cells, uint32_t count) {
    bool known = true;
    for (uint32_t i = 0; i < count; i++) {
        known &= read->pieces[cells[i]] != WFC_NO_PIECE;
    }
    return known;
}

static bool fits_together(const wfc_checker *checker, const uint32_t *pattern) {
    bool fits = true;
    for (uint32_t axis = 0, step = 1; axis < WFC_AXES; step *= checker->window[axis++]) {
        for (uint32_t i = 0; fits && checker->barred[axis] && i < wfc_cells_in(checker->window);
             i++) {
            fits = i / step % checker->window[axis] + 1 == checker->window[axis] ||
                   wfc_pieces_fit(checker, pattern[i], (wfc_face)(2 * axis), pattern[i + step]);
        }
    }
    return fits;
}

static wfc_status add_patterns(const example *read, wfc_error *error) {
    wfc_checker *checker = read->checker;
    const wfc_sample *sample = read->sample;
    const uint32_t *size = read->raster->size;
    const uint32_t *window = checker->window;
    const uint32_t volume = wfc_cells_in(window);
    const uint32_t side = sample->pattern;
    /* A window's cells, the window in one orientation, and where each orientation puts each cell.
     */
    uint32_t *cells =
        wfc_pool_array(&checker->pool, volume, (2 + sample->symmetry) * sizeof *cells);
    if (cells == NULL) {
        return wfc_out_of_memory(error);
    }
    uint32_t *pattern = cells + volume;
    uint32_t *places = pattern + volume;
    for (uint32_t i = 0; i < volume * sample->symmetry; i++) {
        uint32_t at[WFC_AXES];
        wfc_coordinates_in(window, i % volume, at);
        places[i] = (uint32_t)wfc_pixel_moved(orientations[i / volume], side, side, at[0], at[1]) +
                    side * side * at[2];
    }
    for (uint32_t cell = 0; cell < wfc_cells_in(size); cell++) {
        uint32_t at[WFC_AXES];
        wfc_coordinates_in(size, cell, at);
        if (!sample->wrap && (at[0] + window[0] > size[0] || at[1] + window[1] > size[1] ||
                              at[2] + window[2] > size[2])) {
            continue;
        }
        wfc_window_cells(size, window, at, cells);
        for (uint32_t k = 0; k < sample->symmetry && all_known(read, cells, volume); k++) {
            for (uint32_t i = 0; i < volume; i++) {
                pattern[places[k * volume + i]] = read->pieces[cells[i]];
            }
            if (fits_together(checker, pattern) && !count_pattern(checker, pattern, volume)) {
                return wfc_out_of_memory(error);
            }
        }
        if (checker->patterns.count > WFC_MAX_TILES) {
            return WFC_REFUSE(error, "the sample has more than %d patterns", WFC_MAX_TILES);
        }
    }
    return WFC_OK;
}

static void allow_pairs(void *context, const wfc_edge *edges, size_t count) {
    const example *read = context;
    for (const wfc_edge *edge = edges; edge < edges + count; edge++) {
        const bool known = all_known(read, (uint32_t[]){edge->from, edge->to}, 2);
        for (uint32_t k = 0; known && k < read->sample->symmetry; k++) {
            wfc_set_pair_barred(read->checker, read->pieces[edge->from], read->faces[k][edge->face],
                                read->pieces[edge->to], false);
        }
    }
}

static wfc_grid grid_of(const example *read) {
    const uint32_t *size = read->raster->size;
    const bool wrap = read->sample->wrap;
    return (wfc_grid){.kind = read->checker->ruleset->grid,
                      .size = {size[0], size[1], size[2]},
                      .periodic = {wrap, wrap, wrap}};
}

/* The tables are sized by the pieces, so every example must have been read by now. */
static wfc_status add_pairs(example *all, uint32_t count, wfc_error *error) {
    for (wfc_face face = 0; face < all->checker->face_count; face += 2) {
        WFC_TRY(wfc_start_pair_table(all->checker, face / 2, true, error));
    }
    for (example *read = all; read < all + count; read++) {
        const wfc_grid grid = grid_of(read);
        for (wfc_face face = 0; face < read->checker->face_count; face += 2) {
            for (uint32_t k = 0; k < read->sample->symmetry; k++) {
                read->faces[k][face] = wfc_face_landing(grid.kind, orientations[k], face);
            }
        }
        wfc_visit_edges(&grid, allow_pairs, read);
    }
    return WFC_OK;
}

static wfc_status find_ground(wfc_checker *checker, int64_t ground, wfc_error *error) {
    const int64_t count = checker->patterns.count;
    if (ground >= count || ground < -count || checker->ruleset->grid != WFC_GRID_SQUARE) {
        return WFC_REFUSE(error, "the ground must be one of the %u patterns of a flat sample",
                          checker->patterns.count);
    }
    checker->ground = (uint32_t)(ground < 0 ? count + ground : ground);
    return WFC_OK;
}

static wfc_status learn(example *all, uint32_t count, wfc_error *error) {
    for (example *read = all; read < all + count; read++) {
        const wfc_grid grid = grid_of(read);
        WFC_TRY(wfc_layout_admit(&grid, error));
        WFC_TRY(read_values(read, error));
    }
    if (all->sample->pattern == 1) {
        WFC_TRY(add_pairs(all, count, error));
    }
    WFC_TRY(wfc_add_listed_pairs(all->checker, error));
    for (example *read = all; read < all + count; read++) {
        WFC_TRY(add_patterns(read, error));
    }
    if (all->checker->patterns.count == 0) {
        return WFC_REFUSE(error, "the sample, less its blank cells, is smaller than a pattern, or "
                                 "shows only forbidden pairs");
    }
    return all->sample->ground != 0 ? find_ground(all->checker, all->sample->ground, error)
                                    : WFC_OK;
}

wfc_status wfc_add_sample_pieces(wfc_checker *checker, wfc_error *error) {
    const wfc_sample *sample = checker->ruleset->sample;
    if (sample->pattern < 1 || sample->pattern > WFC_MAX_PATTERN || sample->symmetry < 1 ||
        sample->symmetry > WFC_SQUARE_ORIENTATIONS || checker->ruleset->grid > WFC_GRID_CUBE) {
        return WFC_REFUSE(error,
                          "a sample needs a pattern size from 1 to %d, a symmetry from 1 to 8, and "
                          "a square or cube grid",
                          WFC_MAX_PATTERN);
    }
    for (uint32_t axis = 0; axis < checker->face_count / 2; axis++) {
        checker->window[axis] = sample->pattern;
    }
    const uint32_t count = 1 + sample->other_count;
    example *all = wfc_pool_array(&checker->pool, count, sizeof *all);
    if (all == NULL) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        all[i] = (example){checker, sample, .raster = i ? &sample->others[i - 1] : &sample->raster};
    }
    const wfc_status status = learn(all, count, error);
    for (uint32_t i = 0; i < count; i++) {
        wfc_pool_free(&checker->pool, all[i].pieces);
    }
    return wfc_located(status, (wfc_origin){sample->raster.file, 0}, error);
}

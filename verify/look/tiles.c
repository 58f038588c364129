/* What the look counts: the pieces of a tileset, or the patterns of a sample. */
#include "look/sums.h"

static bool is_sample(const wfc_checker *checker) {
    return checker->ruleset->sample != NULL;
}

static const uint32_t *pattern_pieces(const wfc_checker *checker, uint32_t pattern) {
    return (const void *)checker->patterns.keys[pattern];
}

static uint32_t first_piece(const wfc_checker *checker, uint32_t tile) {
    return is_sample(checker) ? pattern_pieces(checker, tile)[0] : tile;
}

const char *wfc_look_tile_name(const wfc_look *look, uint32_t tile) {
    return look->checker->pieces[first_piece(look->checker, tile)].name;
}

double wfc_look_tile_weight(const wfc_look *look, uint32_t tile) {
    const wfc_checker *checker = look->checker;
    return is_sample(checker) ? checker->pattern_weights[tile]
                              : checker->ruleset->tiles[checker->pieces[tile].tile].weight;
}

bool wfc_look_tiles_fit(const wfc_look *look, uint32_t first, uint32_t axis, uint32_t second) {
    const wfc_checker *checker = look->checker;
    const uint32_t *window = checker->window;
    if (wfc_cells_in(window) == 1) {
        return wfc_pieces_fit(checker, first_piece(checker, first), (wfc_face)(2 * axis),
                              first_piece(checker, second));
    }
    for (uint32_t cell = 0; cell < wfc_cells_in(window); cell++) {
        uint32_t at[WFC_AXES];
        wfc_coordinates_in(window, cell, at);
        if (++at[axis] < window[axis] && pattern_pieces(checker, first)[wfc_cell_in(window, at)] !=
                                             pattern_pieces(checker, second)[cell]) {
            return false;
        }
    }
    return true;
}

/* Replaces the tiling's pieces by the pattern at each place where a whole window lies. */
static bool read_patterns(const wfc_checker *checker, wfc_pool *pool, wfc_tiling *tiling) {
    const wfc_grid whole = tiling->grid;
    const uint32_t *pieces = tiling->tiles;
    uint32_t *size = tiling->grid.size;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const uint32_t lost = whole.periodic[axis] ? 0 : checker->window[axis] - 1;
        size[axis] = size[axis] > lost ? size[axis] - lost : 0;
    }
    const uint32_t volume = wfc_cells_in(checker->window);
    uint32_t *window = wfc_pool_array(pool, volume, sizeof *window);
    tiling->tiles = wfc_pool_array(pool, wfc_cells_in(size), sizeof *tiling->tiles);
    for (uint32_t place = 0; !pool->failed && place < wfc_cells_in(size); place++) {
        uint32_t at[WFC_AXES];
        wfc_coordinates_in(size, place, at);
        wfc_window_cells(whole.size, checker->window, at, window);
        for (uint32_t i = 0; i < volume; i++) {
            window[i] = pieces[window[i]];
        }
        tiling->tiles[place] = wfc_intern_find(&checker->patterns, window, volume * sizeof *window);
    }
    return !pool->failed;
}

bool wfc_read_tiling(const wfc_demands *demands, const wfc_raster *output, wfc_pool *pool,
                     wfc_tiling *tiling) {
    *tiling = (wfc_tiling){demands->request->grid, wfc_pieces_in(demands->checker, output, pool)};
    if (tiling->tiles == NULL) {
        return false;
    }
    for (uint32_t cell = 0; cell < demands->cell_count; cell++) {
        if (tiling->tiles[cell] == WFC_NO_PIECE || wfc_cell_removed(demands, cell)) {
            tiling->tiles[cell] = WFC_NO_KEY;
        }
    }
    return !is_sample(demands->checker) || read_patterns(demands->checker, pool, tiling);
}

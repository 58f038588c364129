/* Assumptions are bans that hold on every path of the search, unless it finds no way with them: a
 * tile that the caller has placed, the zeros of a weight map, and what a constraint asks of a first
 * pass. No proof rests on one. */
#include "search/search.h"

void wfc_add_placement(wfc_search *search, uint32_t cell, wfc_tile_id tile) {
    wfc_placements *placed = &search->placed;
    if (placed->tiles == NULL) {
        placed->tiles =
            wfc_pool_zeroed(&search->pool, search->wave.cell_count, sizeof *placed->tiles);
    }
    if (placed->tiles != NULL &&
        (placed->tiles[cell] != 0 || wfc_numbers_add(&placed->cells, cell, &search->pool))) {
        placed->tiles[cell] = (wfc_tile_id)(tile + 1);
    }
}

void wfc_keep_placements(wfc_search *search, size_t count) {
    wfc_placements *placed = &search->placed;
    while (placed->cells.count > count) {
        placed->tiles[placed->cells.items[--placed->cells.count]] = 0;
    }
}

bool wfc_has_assumptions(const wfc_search *search) {
    return search->placed.cells.count > 0 || search->drawer.map_count > 0 ||
           (!search->full && search->constraints.count > 0 && search->baseline.step == NULL);
}

const uint64_t *wfc_assumed_tiles(wfc_search *search, uint32_t cell) {
    const wfc_drawer *drawer = &search->drawer;
    const uint32_t words = search->wave.words;
    uint64_t *tiles = drawer->options;
    if (search->placed.cells.count > 0 && search->placed.tiles[cell] != 0) {
        wfc_bits_only(tiles, search->placed.tiles[cell] - 1U, words);
        return tiles;
    }
    wfc_bits_copy(tiles, search->constraints.scene.usable, words);
    for (size_t map = 0; map < drawer->map_count; map++) {
        if (drawer->map_factors[map][cell] == 0) {
            wfc_bits_subtract(tiles, drawer->map_tiles + map * words, words);
        }
    }
    for (size_t i = 0;
         !search->full && search->method <= WFC_METHOD_RASTER && i < search->constraints.count;
         i++) {
        wfc_constraint_state *item = &search->constraints.items[i];
        const uint64_t *kept = item->kind->assume != NULL ? item->kind->assume(item, cell) : NULL;
        if (kept != NULL) {
            wfc_bits_keep(tiles, kept, words);
        }
    }
    return wfc_bits_equal(tiles, search->constraints.scene.usable, words) ? NULL : tiles;
}

/* Leaves out an assumption that propagation refutes. */
static void try_assuming(wfc_search *search, uint32_t cell, const uint64_t *tiles) {
    wfc_wave *wave = &search->wave;
    const bool recording = wave->trail.recording;
    const size_t mark = wave->trail.length;
    wave->trail.recording = true;
    if (wfc_wave_narrow(wave, cell, tiles) &&
        !wfc_search_propagate(search, search->pass.lookahead)) {
        wfc_undo(search, mark);
    }
    wfc_forget_decisions(search);
    wave->trail.recording = recording;
}

bool wfc_assume(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    const bool dropped = search->assumptions_refuted || search->round >= WFC_ASSUMING_ROUNDS;
    /* Of what districts take on, only weight maps and a border that links may cross assume
     * anything. */
    const bool idle = wfc_may_use_districts(search) && search->drawer.map_count == 0 &&
                      search->districts.open_faces == 0;
    if (idle || !wfc_has_assumptions(search) ||
        (search->method == WFC_METHOD_COMPLETE && dropped) || search->baseline.step != NULL) {
        return true;
    }
    for (; search->cursor < wave->cell_count; search->cursor++) {
        if (wfc_step_has_ended(search)) {
            return false;
        }
        const uint64_t *tiles = wfc_assumed_tiles(search, search->cursor);
        if (tiles != NULL) {
            try_assuming(search, search->cursor, tiles);
        }
        if (wfc_is_decided(wave, search->cursor)) {
            wfc_observe(search, search->cursor);
        }
        wave->counters.work += search->cursor % 2;
    }
    return true;
}

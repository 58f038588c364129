/* The pairs that `allow`, `neighbours` and `forbid` rule out. */
#include "pieces/names.h"

enum {
    MOST_WHOLE_WORDS = 1 << 20, /* in a table that is not sparse: 8,192 pieces */
};

wfc_status wfc_start_pair_table(wfc_checker *checker, uint32_t axis, bool barred,
                                wfc_error *error) {
    const size_t count = ((size_t)checker->piece_count * checker->piece_count + 63) / 64;
    wfc_pair_table table = {.sparse = count > MOST_WHOLE_WORDS,
                            .kept.pool = &checker->pool,
                            .untouched = barred ? UINT64_MAX : 0};
    if (!table.sparse) {
        table.words = wfc_pool_array(&checker->pool, count, sizeof *table.words);
        for (size_t i = 0; table.words != NULL && i < count; i++) {
            table.words[i] = table.untouched;
        }
    }
    checker->barred[axis] = wfc_pool_copy(&checker->pool, &table, 1, sizeof table);
    return checker->pool.failed ? wfc_out_of_memory(error) : WFC_OK;
}

/* NULL if memory ran out. */
static uint64_t *touch_word(wfc_pair_table *table, uint32_t place) {
    if (!table->sparse) {
        return &table->words[place];
    }
    const uint32_t fresh = table->kept.count;
    if (!wfc_pool_reserve(table->kept.pool, &table->words, &table->capacity, fresh + 1,
                          sizeof *table->words)) {
        return NULL;
    }
    table->words[fresh] = table->untouched;
    const uint32_t word = wfc_intern(&table->kept, &place, sizeof place);
    return word == WFC_NO_KEY ? NULL : &table->words[word];
}

void wfc_set_pair_barred(wfc_checker *checker, uint32_t piece, wfc_face face, uint32_t other,
                         bool barred) {
    const size_t bit = wfc_pair_bit(checker, piece, face, other);
    const uint64_t mask = UINT64_C(1) << bit % 64;
    uint64_t *word = touch_word(checker->barred[face / 2], (uint32_t)(bit / 64));
    if (word != NULL) {
        *word = barred ? *word | mask : *word & ~mask;
    }
}

static bool is_given(const wfc_pair_list *list) {
    return list->given || list->count > 0;
}

static wfc_status read_pair(const wfc_checker *checker, const wfc_pair *pair, wfc_name_use use,
                            wfc_piece_range ranges[2], wfc_error *error) {
    if (wfc_pieces_named(checker, pair->first, use, &ranges[0], error) &&
        wfc_pieces_named(checker, pair->second, use, &ranges[1], error)) {
        return WFC_OK;
    }
    wfc_error_locate(error, pair->origin);
    return WFC_INVALID;
}

static wfc_status apply_list(wfc_checker *checker, const wfc_pair_list *list, uint32_t axis,
                             bool barred, wfc_error *error) {
    for (size_t i = 0; i < list->count; i++) {
        wfc_piece_range sides[2];
        if (read_pair(checker, &list->pairs[i], WFC_NAMING_ANY, sides, error) != WFC_OK) {
            return WFC_INVALID;
        }
        for (uint32_t a = sides[0].first; a < sides[0].end; a += sides[0].stride) {
            for (uint32_t b = sides[1].first; b < sides[1].end; b += sides[1].stride) {
                wfc_set_pair_barred(checker, a, (wfc_face)(2 * axis), b, barred);
            }
        }
    }
    return WFC_OK;
}

static uint32_t piece_turned(const wfc_checker *checker, uint32_t piece, uint32_t orientation) {
    const wfc_piece *from = &checker->pieces[piece];
    return checker->tile_pieces[from->tile]
        .first[wfc_square_composed(from->orientation, orientation)];
}

static wfc_status allow_neighbours(wfc_checker *checker, const wfc_pair *pair, wfc_error *error) {
    wfc_piece_range sides[2];
    if (read_pair(checker, pair, WFC_NAMING_PLACED, sides, error) != WFC_OK) {
        return WFC_INVALID;
    }
    for (uint32_t side = 0; side < 2; side++) {
        const wfc_tile *tile = &checker->ruleset->tiles[checker->pieces[sides[side].first].tile];
        if (tile->symmetry == 0) {
            return WFC_REFUSE_AT(error, pair->origin,
                                 "tile \"%s\" needs a symmetry letter to be a neighbour",
                                 tile->name);
        }
    }
    for (uint32_t k = 0; k < WFC_SQUARE_ORIENTATIONS; k++) {
        wfc_set_pair_barred(checker, piece_turned(checker, sides[0].first, k),
                            wfc_face_landing(WFC_GRID_SQUARE, k, WFC_FACE_POS_X),
                            piece_turned(checker, sides[1].first, k), false);
    }
    return WFC_OK;
}

wfc_status wfc_add_listed_pairs(wfc_checker *checker, wfc_error *error) {
    const wfc_ruleset *ruleset = checker->ruleset;
    const uint32_t axes = checker->face_count / 2;
    wfc_status status = WFC_OK;
    for (uint32_t axis = 0; status == WFC_OK && axis < axes; axis++) {
        const bool listed_only = is_given(&ruleset->allow[axis]) || is_given(&ruleset->neighbours);
        if (listed_only || ruleset->forbid[axis].count > 0) {
            status = wfc_start_pair_table(checker, axis, listed_only, error);
        }
        if (status == WFC_OK) {
            status = apply_list(checker, &ruleset->allow[axis], axis, false, error);
        }
    }
    for (size_t i = 0; status == WFC_OK && i < ruleset->neighbours.count; i++) {
        status = allow_neighbours(checker, &ruleset->neighbours.pairs[i], error);
    }
    for (uint32_t axis = 0; status == WFC_OK && axis < axes; axis++) {
        status = apply_list(checker, &ruleset->forbid[axis], axis, true, error);
    }
    return status;
}

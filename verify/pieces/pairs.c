/* The pairs that `allow`, `neighbours` and `forbid` rule out. */
#include "pieces/mirror.h"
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

/* Counts the rows' lengths or, once there is room for them, fills each from its end. */
static void note_pairs(const wfc_checker *checker, wfc_face face, const wfc_pair_rows *rows) {
    const wfc_pair_table *table = checker->barred[face / 2];
    const size_t count = checker->piece_count > 0 ? checker->piece_count : 1;
    for (size_t word = table->sparse ? table->kept.count : (count * count + 63) / 64; word-- > 0;) {
        const size_t place =
            table->sparse ? *(const uint32_t *)(const void *)table->kept.keys[word] : word;
        for (uint64_t bits = table->words[word] ^ table->untouched; bits != 0; bits &= bits - 1) {
            const size_t bit = 64 * place + (size_t)__builtin_ctzll(bits);
            const size_t ends[2] = {bit / count, bit % count};
            if (rows->others == NULL) {
                rows->starts[ends[face % 2]]++;
            } else {
                rows->others[--rows->starts[ends[face % 2]]] = (uint32_t)ends[1 - face % 2];
            }
        }
    }
}

wfc_pair_rows wfc_list_pair_rows(const wfc_checker *checker, wfc_face face, wfc_pool *pool) {
    const wfc_pair_table *table = checker->barred[face / 2];
    const uint32_t count = checker->piece_count;
    wfc_pair_rows rows = {.starts =
                              table ? wfc_pool_zeroed(pool, count + 1, sizeof *rows.starts) : NULL};
    if (rows.starts == NULL) {
        return rows;
    }
    note_pairs(checker, face, &rows);
    for (uint32_t piece = 0; piece < count; piece++) {
        rows.starts[piece + 1] += rows.starts[piece];
    }
    rows.others = wfc_pool_array(pool, rows.starts[count], sizeof *rows.others);
    if (rows.others == NULL) {
        return (wfc_pair_rows){0};
    }
    note_pairs(checker, face, &rows);
    for (uint32_t piece = 0; piece < count; piece++) {
        wfc_sort_pieces(rows.others + rows.starts[piece],
                        rows.starts[piece + 1] - rows.starts[piece]);
    }
    rows.allowed = table->untouched != 0;
    return rows;
}

static bool is_given(const wfc_pair_list *list) {
    return list->given || list->count > 0;
}

typedef struct named_pieces {
    uint32_t *pieces;
    size_t count;
    size_t capacity;
} named_pieces;

typedef struct listing {
    wfc_checker *checker;
    wfc_pool pool;
    wfc_error *error;
    wfc_reflection turned[WFC_MOST_ORIENTATIONS]; /* once needed */
    named_pieces sides[2];
} listing;

/* Its images are NULL if memory ran out. */
static const wfc_reflection *turned_by(listing *state, uint32_t orientation) {
    if (state->turned[orientation].images == NULL) {
        state->turned[orientation] = wfc_images_in(state->checker, orientation, &state->pool);
    }
    return &state->turned[orientation];
}

/* A plain name, as nearly all are, needs no new memory. */
static wfc_status read_side(listing *state, const char *selector, named_pieces *side) {
    wfc_piece_range range;
    if (!wfc_pieces_named(state->checker, selector, WFC_NAMING_ANY, &range, NULL)) {
        wfc_pool_free(&state->pool, side->pieces);
        side->capacity = 0;
        WFC_TRY(wfc_pieces_listed(state->checker, selector, WFC_NAMING_ANY, &state->pool,
                                  &side->pieces, &side->count, state->error));
        side->capacity = side->count;
        return WFC_OK;
    }
    if (!wfc_pool_reserve(&state->pool, &side->pieces, &side->capacity,
                          range.end - range.first + (size_t)1, sizeof *side->pieces)) {
        return wfc_out_of_memory(state->error);
    }
    side->count = 0;
    for (uint32_t piece = range.first; piece < range.end; piece += range.stride) {
        side->pieces[side->count++] = piece;
    }
    return WFC_OK;
}

static void set_images(wfc_checker *checker, const named_pieces sides[2],
                       const wfc_reflection *turn, wfc_face face, bool barred) {
    for (size_t i = 0; turn->images != NULL && i < sides[0].count; i++) {
        const uint32_t a = turn->images[sides[0].pieces[i]];
        for (size_t j = 0; a != WFC_NO_PIECE && j < sides[1].count; j++) {
            const uint32_t b = turn->images[sides[1].pieces[j]];
            if (b != WFC_NO_PIECE) {
                wfc_set_pair_barred(checker, a, turn->moves[face].to, b, barred);
            }
        }
    }
}

/* An axis that has no table yet starts with the opposite of what the pair says. */
static wfc_status apply_pair(listing *state, const wfc_pair *pair, wfc_face face, bool barred) {
    wfc_checker *checker = state->checker;
    const wfc_grid_kind kind = checker->ruleset->grid;
    WFC_TRY(read_side(state, pair->first, &state->sides[0]));
    WFC_TRY(read_side(state, pair->second, &state->sides[1]));
    for (uint32_t k = 0; k < wfc_orientations_of(kind); k++) {
        if (wfc_variants_include(kind, pair->variants, k)) {
            const wfc_reflection *turn = turned_by(state, k);
            const uint32_t axis = turn->moves[face].to / 2;
            if (checker->barred[axis] == NULL) {
                WFC_TRY(wfc_start_pair_table(checker, axis, !barred, state->error));
            }
            set_images(checker, state->sides, turn, face, barred);
        }
    }
    return WFC_OK;
}

static wfc_status apply_lists(listing *state, const wfc_pair_list lists[WFC_AXES], bool barred) {
    for (uint32_t axis = 0; axis < state->checker->face_count / 2; axis++) {
        for (size_t i = 0; i < lists[axis].count; i++) {
            const wfc_pair *pair = &lists[axis].pairs[i];
            WFC_TRY(wfc_located(apply_pair(state, pair, (wfc_face)(2 * axis), barred), pair->origin,
                                state->error));
        }
    }
    return WFC_OK;
}

static wfc_status allow_neighbours(listing *state, const wfc_pair *pair) {
    wfc_checker *checker = state->checker;
    wfc_piece_range ranges[2];
    for (uint32_t side = 0; side < 2; side++) {
        if (!wfc_pieces_named(checker, side ? pair->second : pair->first, WFC_NAMING_PLACED,
                              &ranges[side], state->error)) {
            return WFC_INVALID;
        }
        const wfc_tile *tile = &checker->ruleset->tiles[checker->pieces[ranges[side].first].tile];
        if (tile->symmetry == 0) {
            return WFC_REFUSE(state->error, "tile \"%s\" needs a symmetry letter to be a neighbour",
                              tile->name);
        }
    }
    const named_pieces sides[2] = {{&ranges[0].first, 1, 1}, {&ranges[1].first, 1, 1}};
    for (uint32_t k = 0; k < WFC_SQUARE_ORIENTATIONS; k++) {
        set_images(checker, sides, turned_by(state, k), WFC_FACE_POS_X, false);
    }
    return WFC_OK;
}

static wfc_status apply_allowed(listing *state) {
    const wfc_ruleset *ruleset = state->checker->ruleset;
    for (uint32_t axis = 0; axis < state->checker->face_count / 2; axis++) {
        if (is_given(&ruleset->allow[axis]) || is_given(&ruleset->neighbours)) {
            WFC_TRY(wfc_start_pair_table(state->checker, axis, true, state->error));
        }
    }
    WFC_TRY(apply_lists(state, ruleset->allow, false));
    for (size_t i = 0; i < ruleset->neighbours.count; i++) {
        const wfc_pair *pair = &ruleset->neighbours.pairs[i];
        WFC_TRY(wfc_located(allow_neighbours(state, pair), pair->origin, state->error));
    }
    return WFC_OK;
}

wfc_status wfc_add_listed_pairs(wfc_checker *checker, wfc_error *error) {
    listing state = {
        .checker = checker, .pool = wfc_pool_make(&checker->pool.allocator), .error = error};
    wfc_status status = checker->ruleset->sample == NULL ? apply_allowed(&state) : WFC_OK;
    status = status == WFC_OK ? apply_lists(&state, checker->ruleset->forbid, true) : status;
    const bool failed = state.pool.failed;
    wfc_pool_release(&state.pool);
    return failed ? wfc_out_of_memory(error) : status;
}

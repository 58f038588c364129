#include "lint/supports.h"

#include <string.h>

uint32_t wfc_first_piece(const uint64_t *set, uint32_t words) {
    for (uint32_t word = 0; word < words; word++) {
        if (set[word] != 0) {
            return 64 * word + wfc_lowest_bit(set[word]);
        }
    }
    return WFC_NO_PIECE;
}

/* Pieces with equal joints have equal supports, unless a list sets them apart. */
static void number_kinds(const wfc_piece_supports *supports, wfc_face face, wfc_interner *sets,
                         uint32_t *of_piece) {
    const wfc_checker *checker = supports->checker;
    const bool listed = checker->barred[face / 2] != NULL;
    wfc_interner joints = {.pool = sets->pool};
    uint32_t *of_joint = wfc_pool_array(sets->pool, checker->piece_count, sizeof *of_joint);
    for (uint32_t piece = 0; !sets->pool->failed && piece < checker->piece_count; piece++) {
        const uint32_t known = joints.count;
        const uint32_t joint =
            wfc_intern(&joints, &checker->pieces[piece].joints[face], sizeof(uint32_t));
        if (joint == WFC_NO_KEY) {
            return;
        }
        if (joint == known || listed) {
            uint64_t set[WFC_LINT_MAX_WORDS] = {0};
            for (uint32_t other = 0; other < checker->piece_count; other++) {
                set[other / 64] |= (uint64_t)wfc_pieces_fit(checker, piece, face, other)
                                   << other % 64;
            }
            of_joint[joint] = wfc_intern(sets, set, supports->words * sizeof *set);
        }
        of_piece[piece] = of_joint[joint];
    }
}

static bool find_kinds(wfc_piece_supports *supports, wfc_face face, wfc_pool *pool) {
    const uint32_t count = supports->checker->piece_count;
    const size_t size = supports->words * sizeof(uint64_t);
    wfc_kinds *kinds = &supports->kinds[face];
    kinds->of_piece = wfc_pool_zeroed(pool, count, sizeof *kinds->of_piece);
    if (kinds->of_piece == NULL) {
        return false;
    }
    wfc_pool scratch = wfc_pool_make(&pool->allocator);
    wfc_interner sets = {.pool = &scratch};
    number_kinds(supports, face, &sets, kinds->of_piece);
    kinds->count = sets.count;
    kinds->members = wfc_pool_zeroed(pool, sets.count, size);
    kinds->supports = wfc_pool_array(pool, sets.count, size);
    const bool found = !scratch.failed && !pool->failed;
    for (size_t kind = 0; found && kind < sets.count; kind++) {
        memcpy(kinds->supports + kind * supports->words, sets.keys[kind], size);
    }
    for (uint32_t piece = 0; found && piece < count; piece++) {
        wfc_bits_add(kinds->members + (size_t)kinds->of_piece[piece] * supports->words, piece);
    }
    wfc_pool_release(&scratch);
    return found;
}

bool wfc_find_supports(const wfc_checker *checker, wfc_pool *pool, wfc_piece_supports *supports) {
    *supports =
        (wfc_piece_supports){.checker = checker, .words = wfc_words_for(checker->piece_count)};
    for (wfc_face face = 0; face < checker->face_count; face++) {
        if (!find_kinds(supports, face, pool)) {
            return false;
        }
    }
    supports->inland = wfc_lasting_pieces(supports, NULL, NULL, pool);
    return supports->inland != NULL;
}

uint32_t wfc_step_across(const wfc_piece_supports *supports, uint64_t *set, wfc_face face) {
    const uint32_t words = supports->words;
    uint64_t left[WFC_LINT_MAX_WORDS];
    memcpy(left, set, words * sizeof *set);
    memset(set, 0, words * sizeof *set);
    uint32_t kinds = 0;
    for (uint32_t piece = 0; (piece = wfc_first_piece(left, words)) != WFC_NO_PIECE; kinds++) {
        const uint64_t *kin = wfc_kin_of(supports, piece, face);
        const uint64_t *fitting = wfc_supports_of(supports, piece, face);
        for (uint32_t word = 0; word < words; word++) {
            left[word] &= ~kin[word];
            set[word] |= fitting[word];
        }
    }
    wfc_bits_keep(set, supports->inland, words);
    return kinds;
}

uint32_t wfc_bare_faces(const wfc_piece_supports *supports, uint32_t piece, const uint64_t *set) {
    uint32_t bare = 0;
    for (wfc_face face = 0; face < supports->checker->face_count; face++) {
        if (!wfc_bits_meet(wfc_supports_of(supports, piece, face), set, supports->words)) {
            bare |= 1U << face;
        }
    }
    return bare;
}

/* Only what a dropped piece supported need be looked at again. */
static void drop(const wfc_piece_supports *supports, uint32_t piece, uint64_t *set,
                 uint64_t *doubtful) {
    wfc_bits_remove(set, piece);
    for (wfc_face face = 0; face < supports->checker->face_count; face++) {
        const uint64_t *fitting = wfc_supports_of(supports, piece, face);
        for (uint32_t word = 0; word < supports->words; word++) {
            doubtful[word] |= fitting[word] & set[word];
        }
    }
}

uint64_t *wfc_lasting_pieces(const wfc_piece_supports *supports, wfc_excuse *excuse,
                             const void *context, wfc_pool *pool) {
    const uint32_t count = supports->checker->piece_count;
    uint64_t doubtful[WFC_LINT_MAX_WORDS] = {0};
    for (uint32_t piece = 0; piece < count; piece++) {
        wfc_bits_add(doubtful, piece);
    }
    uint64_t *set = wfc_pool_copy(pool, doubtful, supports->words, sizeof *set);
    while (set != NULL && wfc_first_piece(doubtful, supports->words) != WFC_NO_PIECE) {
        for (uint32_t piece = 0; piece < count; piece++) {
            if (doubtful[piece / 64] == 0) {
                piece |= 63;
            } else if (wfc_bits_has(doubtful, piece)) {
                wfc_bits_remove(doubtful, piece);
                const uint32_t bare = wfc_bare_faces(supports, piece, set);
                if (bare != 0 && (excuse == NULL || !excuse(context, piece, bare))) {
                    drop(supports, piece, set, doubtful);
                }
            }
        }
    }
    return set;
}

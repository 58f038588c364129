#include "lint/lint.h"

bool wfc_find_supports(const wfc_checker *checker, wfc_pool *pool, wfc_supports *supports) {
    const uint32_t count = checker->piece_count;
    const size_t words = count / 64 + 1;
    uint64_t *set = wfc_pool_zeroed(pool, words * count * checker->face_count, sizeof *set);
    *supports = (wfc_supports){checker, words, set, NULL};
    if (set == NULL) {
        return false;
    }
    for (uint32_t piece = 0; piece < count; piece++) {
        for (wfc_face face = 0; face < checker->face_count; face++, set += words) {
            for (uint32_t other = 0; other < count; other++) {
                if (wfc_pieces_fit(checker, piece, face, other)) {
                    wfc_put_in_set(set, other);
                }
            }
        }
    }
    supports->inland = wfc_lasting_pieces(supports, NULL, NULL, pool);
    return supports->inland != NULL;
}

uint32_t wfc_bare_faces(const wfc_supports *supports, uint32_t piece, const uint64_t *set) {
    uint32_t bare = 0;
    for (wfc_face face = 0; face < supports->checker->face_count; face++) {
        const uint64_t *fitting = wfc_supports_of(supports, piece, face);
        size_t word = 0;
        while (word < supports->words && (fitting[word] & set[word]) == 0) {
            word++;
        }
        bare |= word == supports->words ? 1U << face : 0;
    }
    return bare;
}

uint64_t *wfc_lasting_pieces(const wfc_supports *supports, wfc_excuse *excuse, const void *context,
                             wfc_pool *pool) {
    const uint32_t count = supports->checker->piece_count;
    uint64_t *set = wfc_pool_zeroed(pool, supports->words, sizeof *set);
    for (uint32_t piece = 0; set != NULL && piece < count; piece++) {
        wfc_put_in_set(set, piece);
    }
    for (bool shrunk = set != NULL; shrunk;) {
        shrunk = false;
        for (uint32_t piece = 0; piece < count; piece++) {
            const uint32_t bare = wfc_in_set(set, piece) ? wfc_bare_faces(supports, piece, set) : 0;
            if (bare != 0 && (excuse == NULL || !excuse(context, piece, bare))) {
                set[piece / 64] ^= UINT64_C(1) << piece % 64;
                shrunk = true;
            }
        }
    }
    return set;
}

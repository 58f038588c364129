/* Which pieces may lie against each face of each piece. Pieces that have the same supports on a
 * face are of one kind there, and work that goes kind by kind does not grow with the count of
 * pieces. */
#ifndef WFC_LINT_SUPPORTS_H
#define WFC_LINT_SUPPORTS_H

#include "lint/sets.h"

typedef struct wfc_kinds {
    uint32_t count;
    uint32_t *of_piece;     /* numbered as first met */
    wfc_piece_set *members; /* by kind, like the next */
    wfc_piece_set *supports;
} wfc_kinds;

typedef struct wfc_piece_supports {
    const wfc_checker *checker;
    uint32_t words; /* in one set */
    wfc_kinds kinds[WFC_MAX_FACES];
    uint64_t *inland; /* the pieces that can stand far from any border */
} wfc_piece_supports;

static inline const wfc_piece_set *wfc_supports_of(const wfc_piece_supports *supports,
                                                   uint32_t piece, wfc_face face) {
    const wfc_kinds *kinds = &supports->kinds[face];
    return &kinds->supports[kinds->of_piece[piece]];
}

static inline const wfc_piece_set *wfc_kin_of(const wfc_piece_supports *supports, uint32_t piece,
                                              wfc_face face) {
    const wfc_kinds *kinds = &supports->kinds[face];
    return &kinds->members[kinds->of_piece[piece]];
}

/* False if memory ran out. */
bool wfc_find_supports(const wfc_checker *checker, wfc_pool *pool, wfc_piece_supports *supports);

/* Replaces a set with the inland pieces that may lie against `face` of some member. Returns how
 * many kinds it had. */
uint32_t wfc_step_across(const wfc_piece_supports *supports, uint64_t *set, wfc_face face);

/* The faces of a piece against which no member of the set may lie. */
uint32_t wfc_bare_faces(const wfc_piece_supports *supports, uint32_t piece, const uint64_t *set);

/* Whether a piece can stand somewhere although these faces of it can have no neighbour. */
typedef bool wfc_excuse(const void *context, uint32_t piece, uint32_t bare_faces);

/* The largest set in which every piece has neighbours from the set, or is exempted by `excuse`,
 * which may be NULL. Returns NULL if memory ran out. */
uint64_t *wfc_lasting_pieces(const wfc_piece_supports *supports, wfc_excuse *excuse,
                             const void *context, wfc_pool *pool);

#endif

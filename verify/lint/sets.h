/* Sets of pieces that take no more room than it took to write the rules: a few pieces, or all but
 * a few of a base that many sets share. */
#ifndef WFC_LINT_SETS_H
#define WFC_LINT_SETS_H

#include "pieces/checker.h"
#include "support/bits.h"

enum {
    WFC_LINT_MAX_WORDS = (WFC_MAX_TILES + 63) / 64,
};

typedef struct wfc_piece_set {
    const uint64_t *bits;   /* or NULL */
    const uint32_t *listed; /* rising: the members or, beside `bits`, those left out */
    uint32_t listed_count;
    uint32_t size;
} wfc_piece_set;

/* The lowest member, or WFC_NO_PIECE. */
uint32_t wfc_first_piece(const uint64_t *set, uint32_t words);

bool wfc_set_holds(const wfc_piece_set *set, uint32_t piece);
bool wfc_set_meets(const wfc_piece_set *set, const uint64_t *others, uint32_t words);

/* The set as bits, which may be written to `room`. */
const uint64_t *wfc_set_as_bits(const wfc_piece_set *set, uint32_t words, uint64_t *room);

/* Each changes `others`. */
void wfc_keep_set(uint64_t *others, const wfc_piece_set *set, uint32_t words);
void wfc_add_set(uint64_t *others, const wfc_piece_set *set, uint32_t words);
void wfc_remove_set(uint64_t *others, const wfc_piece_set *set, uint32_t words);

/* Sets as they are when each piece takes another number. Starts with its first four fields set. */
typedef struct wfc_renumbering {
    const uint32_t *numbers; /* distinct, or WFC_NO_PIECE to leave a piece out */
    uint32_t words;
    uint32_t new_words;
    wfc_pool *pool;
    wfc_interner bases; /* the addresses of those met */
    uint64_t *images;   /* of each of them */
    size_t capacity;
} wfc_renumbering;

/* Writes the image of a set. If memory runs out, the pool says so. */
void wfc_renumber_set(wfc_renumbering *change, const wfc_piece_set *set, uint64_t *image);

#endif

/* What the block solver has learnt. A nogood lists some cells, each with a set of tiles, and says
 * that they cannot all lose their sets. Once all but one have, the last keeps to its set.
 *
 * Two terms of each nogood are watched, and it is looked at only when one of those cells changes.
 */
#ifndef WFC_SEARCH_NOGOODS_H
#define WFC_SEARCH_NOGOODS_H

#include "learn/implications.h"

/* A watch is named by twice its nogood's number, plus 1 or 2; 0 ends a variable's list. */
typedef struct wfc_nogood {
    size_t
        first; /* of its words: for each term the cell, with the variable above it, then the set */
    uint32_t size;
    uint32_t watched[2];
    uint32_t next_watch[2];
    uint32_t used; /* the number of the last conflict that it took part in */
} wfc_nogood;

typedef struct wfc_nogoods {
    wfc_nogood *items;
    uint32_t count;
    size_t capacity;
    uint64_t *words;
    size_t word_count;
    size_t word_capacity;
    uint32_t limit;  /* the count at which the least used are dropped */
    uint32_t broken; /* the nogood on which propagation last failed */
} wfc_nogoods;

void wfc_nogoods_begin(wfc_nogoods *nogoods);

/* Adds the variables' missed tiles as the last nogood, watching the first two. False without
 * memory. */
bool wfc_nogoods_add(wfc_nogoods *nogoods, wfc_implications *graph, const wfc_wave *wave,
                     const uint32_t *variables, uint32_t count);

/* Looks at the nogoods that watch a variable. False if one is broken. */
bool wfc_nogoods_propagate(wfc_nogoods *nogoods, wfc_implications *graph, wfc_wave *wave,
                           uint32_t variable);

/* If there are too many, drops those last used before conflict `since` that are no record's reason.
 */
void wfc_nogoods_reduce(wfc_nogoods *nogoods, wfc_implications *graph, wfc_wave *wave,
                        uint32_t conflicts);

/* A term's first word; its set follows. */
static inline const uint64_t *wfc_term(const wfc_nogoods *nogoods, const wfc_wave *wave,
                                       const wfc_nogood *nogood, uint32_t index) {
    return nogoods->words + nogood->first + index * wfc_record_words(wave);
}

#endif

/* Sets of tiles in the sparse form that propagators fold into a row of supports: only the words of
 * the row that are not zero. */
#ifndef WFC_PROPAGATE_MASKS_H
#define WFC_PROPAGATE_MASKS_H

#include <wfckit/rules.h>

#include "support/pool.h"

typedef struct wfc_mask_word {
    uint64_t bits;
    uint32_t index; /* in the row */
} wfc_mask_word;

/* Mask m is words[first[m]] up to words[first[m + 1]]. Failures show in the pool. */
typedef struct wfc_masks {
    uint32_t *first;
    wfc_mask_word *words;
} wfc_masks;

/* For each class, the tiles that it supports, placed at the class's face. A class that has a base
 * has an empty mask: see exceptions.h. */
wfc_masks wfc_support_masks(const wfc_rules *rules, uint32_t domain_words, wfc_pool *pool);

/* For each class, its own tiles, placed at the face from which a neighbour supports them. */
wfc_masks wfc_member_masks(const wfc_rules *rules, uint32_t domain_words, wfc_pool *pool);

#endif

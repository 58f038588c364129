/* The orientations that leave a whole ruleset as it is. They take each missing tile to another. */
#ifndef WFC_LINT_SYMMETRY_H
#define WFC_LINT_SYMMETRY_H

#include "lint/supports.h"

typedef struct wfc_symmetry {
    wfc_face faces[WFC_MAX_FACES]; /* where each goes, like the next */
    uint32_t *pieces;
} wfc_symmetry;

/* Returns how many there are. The first moves nothing. If memory runs out, the pool says so. */
uint32_t wfc_find_symmetries(const wfc_piece_supports *supports, wfc_pool *pool,
                             wfc_symmetry symmetries[WFC_MOST_ORIENTATIONS]);

#endif

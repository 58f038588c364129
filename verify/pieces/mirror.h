/* Which pieces may lie opposite each other in a mirror. The definition is in request.h. */
#ifndef WFC_VERIFY_MIRROR_H
#define WFC_VERIFY_MIRROR_H

#include "pieces/checker.h"

typedef struct wfc_reflection {
    const wfc_checker *checker;
    wfc_face_move moves[WFC_MAX_FACES];
    uint32_t *images; /* by piece: a piece of the same tile, or WFC_NO_PIECE */
} wfc_reflection;

/* What an orientation makes of each piece. If memory runs out, the pool says so. */
wfc_reflection wfc_images_in(const wfc_checker *checker, uint32_t orientation, wfc_pool *pool);

/* The same for the mirror of one axis, of a square or a cube. */
wfc_reflection wfc_reflection_in(const wfc_checker *checker, uint32_t axis, wfc_pool *pool);

bool wfc_pieces_reflect(const wfc_reflection *reflection, uint32_t piece, uint32_t other);

#endif

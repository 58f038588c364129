/* Holes: the neighbourhoods in which a first attempt is left with no tile to place. */
#ifndef WFC_FUZZ_HOLES_H
#define WFC_FUZZ_HOLES_H

#include "host/text.h"

#include <wfckit/formats.h>

/* The tile against each face of the empty cell, or WFC_TILE_UNDECIDED if that side plays no part.
 */
typedef struct wfc_hole {
    wfc_tile_id round[WFC_MAX_FACES];
} wfc_hole;

/* Makes one attempt, with the wave kept arc consistent and no recovery. WFC_OK if it fills the
 * grid, WFC_GAVE_UP if it ends in *hole, and WFC_UNSATISFIABLE if it cannot begin. Whole-grid
 * constraints are left out, but for what they say of borders. */
wfc_status wfc_find_hole(const wfc_problem *problem, wfc_order order, uint64_t seed, wfc_hole *hole,
                         wfc_error *error);

/* hole_pictures.c. The first writes a PNG, but not of a graph. The second writes an SVG of that
 * picture, with a heading and lines of text beside it. */
wfc_status wfc_draw_hole(const char *path, wfc_document *document, const wfc_model *model,
                         const wfc_hole *hole, wfc_error *error);

wfc_status wfc_label_hole(wfc_pool *pool, const char *path, const char *picture, wfc_words labels,
                          wfc_error *error);

#endif

/* The cells within some steps of a centre, gathered one layer at a time. Removed cells are walls.
 */
#ifndef WFC_WAVE_NEIGHBOURHOOD_H
#define WFC_WAVE_NEIGHBOURHOOD_H

#include "wave/wave.h"

typedef struct wfc_neighbourhood {
    uint32_t *cells; /* nearest first */
    size_t count;
    size_t rim; /* where the outermost layer starts */
    size_t capacity;
} wfc_neighbourhood;

typedef enum wfc_reach {
    WFC_REACH_ALL,
    WFC_REACH_UNDECIDED,
} wfc_reach;

/* From begin to end its cells are marked, and the wave must not change. A centre of
 * the cell count begins an empty one. */
void wfc_neighbourhood_begin(wfc_neighbourhood *near, wfc_wave *wave, uint32_t centre);
/* Begins with the cells that it had. */
void wfc_neighbourhood_resume(const wfc_neighbourhood *near, wfc_wave *wave);
void wfc_neighbourhood_add(wfc_neighbourhood *near, wfc_wave *wave, uint32_t cell);
void wfc_neighbourhood_end(const wfc_neighbourhood *near, wfc_wave *wave);

/* Adds a layer. False if there was nothing to add. */
bool wfc_neighbourhood_grow(wfc_neighbourhood *near, wfc_wave *wave, wfc_reach reach);

/* The cells of a box on a lattice, in place of what it held. The box wraps where the grid does, and
 * is cut off elsewhere. There is no need to end it. */
void wfc_neighbourhood_box(wfc_neighbourhood *near, wfc_wave *wave, const int32_t corner[WFC_AXES],
                           const uint32_t size[WFC_AXES]);

#endif

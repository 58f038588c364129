/* Boxes of cells, indexed as grids and rasters are. */
#ifndef WFC_RULES_BOX_H
#define WFC_RULES_BOX_H

#include "support/error.h"

#include <wfckit/ruleset.h>

static inline size_t wfc_box_volume(const uint32_t size[WFC_AXES]) {
    return (size_t)size[0] * size[1] * size[2];
}

static inline uint32_t wfc_box_index(const uint32_t size[WFC_AXES], const uint32_t at[WFC_AXES]) {
    return at[0] + size[0] * (at[1] + size[1] * at[2]);
}

static inline wfc_status wfc_box_check(const uint32_t size[WFC_AXES], const uint32_t at[WFC_AXES],
                                       wfc_error *error) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        if (at[axis] >= size[axis]) {
            return WFC_REFUSE(error, "%c is %u, but must be from 0 to %u", (int)('x' + axis),
                              at[axis], size[axis] - 1);
        }
    }
    return WFC_OK;
}

/* Moves `at` to the next cell in index order. After the last, returns false and is at the first. */
static inline bool wfc_box_next(const uint32_t size[WFC_AXES], uint32_t at[WFC_AXES]) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        if (++at[axis] < size[axis]) {
            return true;
        }
        at[axis] = 0;
    }
    return false;
}

/* Copies the window that starts at `at`, wrapping round the raster's edges. */
static inline void wfc_box_read(const wfc_raster *raster, const uint32_t at[WFC_AXES],
                                const uint32_t window[WFC_AXES], uint32_t *values) {
    for (uint32_t z = 0; z < window[2]; z++) {
        for (uint32_t y = 0; y < window[1]; y++) {
            const uint32_t start[WFC_AXES] = {0, (at[1] + y) % raster->size[1],
                                              (at[2] + z) % raster->size[2]};
            const uint32_t *row = raster->values + wfc_box_index(raster->size, start);
            for (uint32_t i = 0, x = at[0]; i < window[0]; i++) {
                *values++ = row[x];
                x = x + 1 < raster->size[0] ? x + 1 : 0;
            }
        }
    }
}

#endif

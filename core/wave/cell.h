/* What the solver keeps for each cell, beside its domain. */
#ifndef WFC_WAVE_CELL_H
#define WFC_WAVE_CELL_H

#include <stdint.h>

enum {
    WFC_KEYS = 256,
    WFC_KEY_DECIDED = 0, /* also a removed cell's */

    WFC_CELL_SHAPE = 0x3f, /* see grid/topology.h */
    WFC_CELL_REMOVED = 0x40,
    WFC_CELL_ADMITTED =
        0x80, /* the sweep has come to the cell, so its key belongs in the buckets */

    WFC_MARK_QUEUED = 1,
    WFC_MARK_VISITED = 2, /* while a set of cells is being gathered, and never in propagation */
};

/* Words in a domain: 1, 2, or whole vectors of 4. */
static inline uint32_t wfc_domain_words(uint32_t tile_count) {
    return tile_count <= 128 ? (tile_count + 63) / 64 : (tile_count + 255) / 256 * 4;
}

typedef struct wfc_cell {
    uint8_t flags;
    uint8_t marks;
    uint8_t key;   /* the order's rank for the domain; out of date only while the cell is queued */
    uint8_t first; /* which of the first wave's distinct domains the cell starts with */
} wfc_cell;

#endif

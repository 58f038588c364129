/* The wave before any choice is made, kept so that attempts and repairs can go back to it. */
#ifndef WFC_WAVE_FIRST_WAVE_H
#define WFC_WAVE_FIRST_WAVE_H

#include "wave/wave.h"

/* Nearly always a few domains serve every cell, and a cell's `first` byte picks one. Failing that,
 * there is one for each cell. */
typedef struct wfc_first_wave {
    uint64_t *domains;
    uint8_t *keys;
    bool by_cell;
    bool uniform; /* one domain serves them all */
    uint32_t undecided;
} wfc_first_wave;

/* The wave's queue is empty. Failure shows in its pool. */
void wfc_first_wave_keep(wfc_first_wave *first, wfc_wave *wave);

/* Makes room for a domain for each cell, which the caller fills in. */
bool wfc_first_wave_by_cell(wfc_first_wave *first, const wfc_wave *wave);

/* Puts a run of cells back, not admitted. The wave is sound again once every cell has been. */
void wfc_first_wave_return(const wfc_first_wave *first, wfc_wave *wave, uint32_t begin,
                           uint32_t end);

/* Puts `cells` back, and queues their neighbours so that propagation fits them in again. */
void wfc_reopen(const wfc_first_wave *first, wfc_wave *wave, wfc_cell_set cells);

static inline const uint64_t *wfc_first_domain(const wfc_first_wave *first, const wfc_wave *wave,
                                               uint32_t cell) {
    return first->domains + (size_t)(first->by_cell ? cell : wave->cells[cell].first) * wave->words;
}

static inline uint8_t wfc_first_key(const wfc_first_wave *first, const wfc_wave *wave,
                                    uint32_t cell) {
    return first->keys[first->by_cell ? cell : wave->cells[cell].first];
}

#endif

/* The wave before any choice is made, kept so that attempts and repairs can go back to it. */
#ifndef WFC_SOLVE_FIRST_WAVE_H
#define WFC_SOLVE_FIRST_WAVE_H

#include "solve/wave.h"

/* Nearly always a few domains serve every cell, and a cell's `first` byte picks one. Failing that,
 * there is one for each cell. */
typedef struct wfc_first_wave {
    uint64_t *domains;
    uint8_t *keys;
    bool by_cell;
    uint32_t undecided;
} wfc_first_wave;

/* The wave's queue is empty. Failure shows in its pool. */
void wfc_first_wave_keep(wfc_first_wave *first, wfc_wave *wave);

/* Puts the whole wave back, with no cell admitted. */
void wfc_first_wave_return(const wfc_first_wave *first, wfc_wave *wave);

/* Puts `cells` back, and queues their neighbours so that propagation fits them in again. */
void wfc_reopen(const wfc_first_wave *first, wfc_wave *wave, wfc_cell_set cells);

static inline const uint64_t *wfc_first_domain(const wfc_first_wave *first, const wfc_wave *wave,
                                               uint32_t cell) {
    return first->domains + (size_t)(first->by_cell ? cell : wave->cells[cell].first) * wave->words;
}

#endif

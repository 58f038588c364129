/* Orders: which cell to decide next. Propagation keeps a key for each cell, and most orders
 * take a cell of the least key. */
#ifndef WFC_WAVE_ORDER_H
#define WFC_WAVE_ORDER_H

#include "wave/sweep.h"

typedef struct wfc_order_kind {
    const char *name;
    wfc_ranking ranking;
    /* An undecided cell. There is one, unless memory has run out: then WFC_NO_CELL. */
    uint32_t (*next)(wfc_wave *wave, wfc_sweep *sweep, wfc_random *random);
} wfc_order_kind;

/* NULL past the last. */
const wfc_order_kind *wfc_order_kind_of(uint32_t order);

/* A `next` function: a cell of the least key, of those that the sweep has admitted. */
uint32_t wfc_next_least(wfc_wave *wave, wfc_sweep *sweep, wfc_random *random);

#endif

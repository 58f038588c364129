/* A pool owns blocks of memory and frees them together, so an object that fails half built needs
 * no unwinding. Blocks are aligned to a cache line, and no size computation overflows. */
#ifndef WFC_SUPPORT_POOL_H
#define WFC_SUPPORT_POOL_H

#include <wfckit/base.h>

#include "support/compiler.h"

typedef struct wfc_pool {
    wfc_allocator allocator;
    struct wfc_pool_block *blocks;
    bool failed; /* set by any failed allocation, so that a run of them needs one check */
} wfc_pool;

wfc_pool wfc_pool_make(const wfc_allocator *allocator);

/* Frees every block. The pool may itself lie in one of them. */
void wfc_pool_release(wfc_pool *pool);

/* An array of `count` items, zeroed or not. NULL only on failure, even for no items. */
void *wfc_pool_zeroed(wfc_pool *pool, size_t count, size_t item_size);
void *wfc_pool_array(wfc_pool *pool, size_t count, size_t item_size);
void *wfc_pool_copy(wfc_pool *pool, const void *items, size_t count, size_t item_size);

/* Frees one block early. `items` may be NULL. */
void wfc_pool_free(wfc_pool *pool, void *items);

/* Makes room for `needed` items in a growing array, which starts as NULL with capacity 0. `array`
 * is the address of its pointer. On failure the array is as it was. */
bool wfc_pool_grow(wfc_pool *pool, void *array, size_t *capacity, size_t needed, size_t item_size);

static inline bool wfc_pool_reserve(wfc_pool *pool, void *array, size_t *capacity, size_t needed,
                                    size_t item_size) {
    return needed <= *capacity || wfc_pool_grow(pool, array, capacity, needed, item_size);
}

#endif

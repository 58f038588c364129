/* A hash table that numbers distinct strings of bytes from 0, in the order that they are added. */
#ifndef WFC_SUPPORT_INTERN_H
#define WFC_SUPPORT_INTERN_H

#include "support/pool.h"

#define WFC_NO_KEY UINT32_MAX

/* Starts as {.pool = pool}, and its memory goes with the pool. */
typedef struct wfc_interner {
    wfc_pool *pool;
    uint32_t count;
    /* By number: copies that never move, aligned for uint32_t and ended by a zero byte. The array
     * itself moves as it grows. */
    const char **keys;
    size_t key_capacity;
    struct wfc_intern_slot *slots;
    size_t slot_count;
    char *spare; /* the unused end of the newest block of copies */
    size_t spare_size;
} wfc_interner;

/* The key's number, which is `count - 1` if it is new. WFC_NO_KEY if memory ran out. */
uint32_t wfc_intern(wfc_interner *interner, const void *key, size_t size);

/* The key's number, or WFC_NO_KEY if it was never added. */
uint32_t wfc_intern_find(const wfc_interner *interner, const void *key, size_t size);

/* Starts to bring the key's place into the cache, for a look-up that will soon follow. */
void wfc_intern_prefetch(const wfc_interner *interner, const void *key, size_t size);

#endif

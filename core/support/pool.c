#include "support/pool.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 64,
    FIRST_CAPACITY = 16,
};

/* Lies just before the items. */
typedef struct wfc_block {
    struct wfc_block *previous;
    struct wfc_block *next;
    void *allocation;
} wfc_block;

static void *system_resize(void *context, void *block, size_t size) {
    (void)context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

wfc_pool wfc_pool_make(const wfc_allocator *allocator) {
    return (wfc_pool){.allocator = allocator ? *allocator : (wfc_allocator){system_resize, NULL}};
}

void wfc_pool_release(wfc_pool *pool) {
    wfc_pool owner = *pool;
    pool->blocks = NULL;
    while (owner.blocks != NULL) {
        wfc_pool_free(&owner, owner.blocks + 1);
    }
}

void *wfc_pool_array(wfc_pool *pool, size_t count, size_t item_size) {
    const size_t overhead = sizeof(wfc_block) + ALIGNMENT;
    char *allocation = NULL;
    if (item_size == 0 || count <= (PTRDIFF_MAX - overhead) / item_size) {
        allocation =
            pool->allocator.resize(pool->allocator.context, NULL, count * item_size + overhead);
    }
    if (allocation == NULL) {
        pool->failed = true;
        return NULL;
    }
    void *items = allocation + overhead - (uintptr_t)(allocation + overhead) % ALIGNMENT;
    wfc_block *block = (wfc_block *)items - 1;
    *block = (wfc_block){.next = pool->blocks, .allocation = allocation};
    if (block->next != NULL) {
        block->next->previous = block;
    }
    pool->blocks = block;
    return items;
}

void *wfc_pool_zeroed(wfc_pool *pool, size_t count, size_t item_size) {
    void *items = wfc_pool_array(pool, count, item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

void *wfc_pool_copy(wfc_pool *pool, const void *items, size_t count, size_t item_size) {
    void *copy = wfc_pool_array(pool, count, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

void wfc_pool_free(wfc_pool *pool, void *items) {
    if (items == NULL) {
        return;
    }
    const wfc_block block = ((wfc_block *)items)[-1];
    *(block.previous ? &block.previous->next : &pool->blocks) = block.next;
    if (block.next != NULL) {
        block.next->previous = block.previous;
    }
    pool->allocator.resize(pool->allocator.context, block.allocation, 0);
}

bool wfc_pool_grow(wfc_pool *pool, void *array, size_t *capacity, size_t needed, size_t item_size) {
    size_t larger = *capacity < FIRST_CAPACITY ? FIRST_CAPACITY : *capacity * 2;
    if (larger < needed) {
        larger = needed;
    }
    void *moved = wfc_pool_array(pool, larger, item_size);
    if (moved == NULL) {
        return false;
    }
    void *items = NULL;
    memcpy(&items, array, sizeof items);
    if (items != NULL) {
        memcpy(moved, items, *capacity * item_size);
        wfc_pool_free(pool, items);
    }
    memcpy(array, &moved, sizeof moved);
    *capacity = larger;
    return true;
}

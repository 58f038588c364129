#include "support/pool.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 64,
    FIRST_CAPACITY = 16,
};

/* Lies just before the items. */
typedef struct wfc_pool_block {
    struct wfc_pool_block *previous;
    struct wfc_pool_block *next;
    char *allocation;
} wfc_pool_block;

enum {
    OVERHEAD = sizeof(wfc_pool_block) + ALIGNMENT,
};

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

/* Room for the items, their header and their alignment. `allocation` may be NULL. */
static char *allocate(wfc_pool *pool, char *allocation, size_t count, size_t item_size) {
    const bool fits = item_size == 0 || count <= ((size_t)PTRDIFF_MAX - OVERHEAD) / item_size;
    allocation = fits ? pool->allocator.resize(pool->allocator.context, allocation,
                                               count * item_size + OVERHEAD)
                      : NULL;
    if (allocation == NULL) {
        pool->failed = true;
    }
    return allocation;
}

static void *items_in(char *allocation) {
    return allocation + OVERHEAD - (uintptr_t)(allocation + OVERHEAD) % ALIGNMENT;
}

/* Writes the header, and points its neighbours in the list at it. */
static void *link_block(wfc_pool *pool, wfc_pool_block header) {
    void *items = items_in(header.allocation);
    wfc_pool_block *block = (wfc_pool_block *)items - 1;
    *block = header;
    *(header.previous ? &header.previous->next : &pool->blocks) = block;
    if (header.next != NULL) {
        header.next->previous = block;
    }
    return items;
}

void *wfc_pool_array(wfc_pool *pool, size_t count, size_t item_size) {
    char *allocation = allocate(pool, NULL, count, item_size);
    return allocation ? link_block(pool, (wfc_pool_block){NULL, pool->blocks, allocation}) : NULL;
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
    const wfc_pool_block block = ((wfc_pool_block *)items)[-1];
    *(block.previous ? &block.previous->next : &pool->blocks) = block.next;
    if (block.next != NULL) {
        block.next->previous = block.previous;
    }
    pool->allocator.resize(pool->allocator.context, block.allocation, 0);
}

/* Resizing lets the allocator extend a block or remap its pages, so that a large array is neither
 * copied nor held twice. Only if its alignment changes do the first `kept` bytes move. */
static void *enlarge(wfc_pool *pool, void *items, size_t kept, size_t count, size_t item_size) {
    wfc_pool_block header = ((wfc_pool_block *)items)[-1];
    const ptrdiff_t offset = (char *)items - header.allocation;
    header.allocation = allocate(pool, header.allocation, count, item_size);
    if (header.allocation == NULL) {
        return NULL;
    }
    if (items_in(header.allocation) != header.allocation + offset) {
        memmove(items_in(header.allocation), header.allocation + offset, kept);
    }
    return link_block(pool, header);
}

bool wfc_pool_grow(wfc_pool *pool, void *array, size_t *capacity, size_t needed, size_t item_size) {
    size_t larger = *capacity < FIRST_CAPACITY ? FIRST_CAPACITY : *capacity * 2;
    if (larger < needed) {
        larger = needed;
    }
    void *items = NULL;
    memcpy(&items, array, sizeof items);
    items = items ? enlarge(pool, items, *capacity * item_size, larger, item_size)
                  : wfc_pool_array(pool, larger, item_size);
    if (items == NULL) {
        return false;
    }
    memcpy(array, &items, sizeof items);
    *capacity = larger;
    return true;
}

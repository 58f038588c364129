#include "support/pool.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum {
    STEP = 16,
    ITEMS = 5000,
};

typedef struct heap {
    size_t calls;
    int live;
    bool full;
} heap;

typedef struct header {
    char *start;
    size_t size;
} header;

/* Moves every block that it resizes, and to another alignment. */
static void *restless_resize(void *context, void *block, size_t size) {
    heap *memory = context;
    char *moved = NULL;
    if (size > 0) {
        if (memory->full) {
            return NULL;
        }
        const size_t offset = STEP + memory->calls++ % 3 * STEP;
        char *start = malloc(offset + size);
        moved = start + offset;
        ((header *)(void *)moved)[-1] = (header){start, size};
        memory->live++;
    }
    if (block != NULL) {
        const header old = ((header *)block)[-1];
        if (moved != NULL) {
            memcpy(moved, block, old.size < size ? old.size : size);
        }
        free(old.start);
        memory->live--;
    }
    return moved;
}

static void growing_arrays_keep_their_items_and_alignment(void **state) {
    (void)state;
    heap memory = {0};
    wfc_pool pool = wfc_pool_make(&(wfc_allocator){restless_resize, &memory});
    uint32_t *arrays[3] = {0};
    size_t capacities[3] = {0};
    for (uint32_t i = 0; i < 3 * ITEMS; i++) {
        assert_true(wfc_pool_reserve(&pool, &arrays[i % 3], &capacities[i % 3], i / 3 + 1, 4));
        assert_int_equal((uintptr_t)arrays[i % 3] % 64, 0);
        arrays[i % 3][i / 3] = i;
    }
    assert_false(wfc_pool_grow(&pool, &arrays[0], &capacities[0], SIZE_MAX / 2, 4));
    memory.full = true;
    assert_false(wfc_pool_grow(&pool, &arrays[1], &capacities[1], capacities[1] + 1, 4));
    assert_true(pool.failed);
    for (uint32_t i = 0; i < 3 * ITEMS; i++) {
        assert_int_equal(arrays[i % 3][i / 3], i);
    }
    wfc_pool_free(&pool, arrays[1]);
    assert_int_equal(memory.live, 2);
    wfc_pool_release(&pool);
    assert_int_equal(memory.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growing_arrays_keep_their_items_and_alignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

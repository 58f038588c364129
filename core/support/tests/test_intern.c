#include "support/intern.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void keys_are_numbered_as_first_met_and_never_move(void **state) {
    (void)state;
    wfc_pool pool = wfc_pool_make(NULL);
    wfc_interner interner = {.pool = &pool};
    assert_int_equal(wfc_intern_find(&interner, "a", 1), WFC_NO_KEY);
    assert_int_equal(wfc_intern(&interner, "abc", 2), 0);
    const char *first = interner.keys[0];
    for (uint32_t i = 0; i < 20000; i++) {
        const uint32_t key[3] = {7, i % 5000, 7};
        assert_int_equal(wfc_intern(&interner, key, sizeof key), 1 + i % 5000);
    }
    assert_int_equal(interner.count, 5001);
    assert_int_equal(wfc_intern_find(&interner, "ab", 2), 0);
    assert_ptr_equal(interner.keys[0], first);
    assert_string_equal(first, "ab");
    wfc_pool_release(&pool);
}

static void length_is_part_of_a_key(void **state) {
    (void)state;
    static const char zeros[20];
    wfc_pool pool = wfc_pool_make(NULL);
    wfc_interner interner = {.pool = &pool};
    for (uint32_t size = 0; size < sizeof zeros; size++) {
        assert_int_equal(wfc_intern_find(&interner, zeros, size), WFC_NO_KEY);
        assert_int_equal(wfc_intern(&interner, zeros, size), size);
    }
    wfc_pool_release(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_numbered_as_first_met_and_never_move),
        cmocka_unit_test(length_is_part_of_a_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

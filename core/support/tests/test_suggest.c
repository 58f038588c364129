#include "support/suggest.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "support/array.h"

static const char *const known[] = {"corner", "corners", "sea", "water", "x"};

static wfc_suggestion nearest(const char *word) {
    return wfc_suggest_among(word, known, WFC_COUNT_OF(known));
}

static void slips_get_the_nearest_word(void **state) {
    (void)state;
    assert_string_equal(nearest("sae").text, "; did you mean \"sea\"?");
    assert_string_equal(nearest("WATER").best, "water");
    assert_string_equal(nearest("conrer").best, "corner");
    assert_string_equal(nearest("cornerss").best, "corners");
}

static void unrelated_words_get_none(void **state) {
    (void)state;
    assert_null(nearest("mountain").best);
    assert_null(nearest("y").best);
    assert_string_equal(nearest("").text, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slips_get_the_nearest_word),
        cmocka_unit_test(unrelated_words_get_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

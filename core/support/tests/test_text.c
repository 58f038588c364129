#include "support/error.h"
#include "support/text.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static void pooled_text_has_no_limit(void **state) {
    (void)state;
    wfc_pool pool = wfc_pool_make(NULL);
    assert_string_equal(wfc_textf(&pool, "%s %d", "bend", 2), "bend 2");
    assert_int_equal(strlen(wfc_textf(&pool, "%*s", 3 * WFC_ERROR_SIZE, "")), 3 * WFC_ERROR_SIZE);
    wfc_pool_release(&pool);
}

static void a_long_message_ends_in_dots(void **state) {
    (void)state;
    wfc_error words = {0};
    wfc_say(&words, "cell ");
    wfc_say(&words, "%d", 7);
    assert_string_equal(words.message, "cell 7");
    wfc_say(&words, "%*s", WFC_ERROR_SIZE, "");
    wfc_say(&words, "more");
    assert_string_equal(words.message + WFC_ERROR_SIZE - sizeof " ...", " ...");
}

static void a_message_is_one_plain_line(void **state) {
    (void)state;
    wfc_error error;
    wfc_error_set(&error, "unknown tile %s", "\033[2Jf\303\251e\r\n");
    assert_string_equal(error.message, "unknown tile ?[2Jf\303\251e??");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_one_plain_line),
        cmocka_unit_test(pooled_text_has_no_limit),
        cmocka_unit_test(a_long_message_ends_in_dots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

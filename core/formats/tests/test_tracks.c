#include "fixture.h"

#include <wfckit/track_files.h>

static void coordinates_are_written_as_printf_would(void **state) {
    (void)state;
    static const double NUMBERS[] = {0,    1,       0.5,     -0.5,      10,   100.05,       0.0001,
                                     1e-5, -0.0203, 1.0 / 3, 0.1 + 0.2, 1e21, 999999999.25, -1e9};
    for (size_t i = 0; i < WFC_COUNT_OF(NUMBERS); i++) {
        const double number = NUMBERS[i];
        const wfc_tracks tracks = {.cell_size = 1, .origin = {{number, -0.0, number * 7}}};
        char expected[128];
        snprintf(expected, sizeof expected, "[%.15g, 0, %.15g]", number, number * 7);
        char *text = NULL;
        size_t size = 0;
        assert_int_equal(wfc_write_tracks("t.json", &tracks, NULL), WFC_OK);
        assert_int_equal(wfc_file_read("t.json", 1 << 10, &text, &size, NULL), WFC_OK);
        assert_contains(text, expected);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(coordinates_are_written_as_printf_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

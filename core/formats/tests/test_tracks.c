#include "fixture.h"

#include <math.h>
#include <wfckit/track_files.h>

static void coordinates_keep_fifteen_digits(void **state) {
    fixture *test = *state;
    static const double NUMBERS[] = {0,    1,       0.5,     -0.5,      10,   100.05,       0.0001,
                                     1e-5, -0.0203, 1.0 / 3, 0.1 + 0.2, 1e21, 999999999.25, -1e9};
    for (size_t i = 0; i < WFC_COUNT_OF(NUMBERS); i++) {
        const double number = NUMBERS[i];
        const wfc_tracks tracks = {.size = {1, 1, 1}, .cell_size = 1, .origin = {{0, number, 0}}};
        wfc_tracks read;
        assert_int_equal(wfc_write_tracks("t.json", &tracks, NULL), WFC_OK);
        assert_int_equal(wfc_read_tracks(test->store, (wfc_input){.path = "t.json"}, &read, NULL),
                         WFC_OK);
        assert_true(fabs(read.origin.at[1] - number) <= fabs(number) * 5e-15);
    }
}

static void the_library_draws_no_picture(void **state) {
    fixture *test = *state;
    assert_int_equal(wfc_write_tracks("t.png", &(wfc_tracks){0}, &test->error), WFC_INVALID);
    assert_contains(test->error.message, "gnuplot draws a .gp");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(coordinates_keep_fifteen_digits),
        FIXTURE_TEST(the_library_draws_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

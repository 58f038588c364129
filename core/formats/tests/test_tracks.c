#include "fixture.h"

#include <math.h>
#include <stdio.h>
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

/* Items become records before the size, at the end here, is known. */
static void long_lists_are_read_in_any_order(void **state) {
    enum {
        COUNT = 300
    };
    fixture *test = *state;
    char points[COUNT * sizeof ",[299, 0.5, 0]"] = "";
    char pieces[COUNT * sizeof ",\n{`cell`: [0, 299, 0], `first`: 299, `start`: 0}"] = "";
    char text[2 * sizeof points + sizeof pieces + 256];
    for (int i = 0; i < COUNT; i++) {
        sprintf(strchr(points, '\0'), ",[%d, 0.5, 0]", i);
        sprintf(strchr(pieces, '\0'), ",\n{`cell`: [0, %d, 0], `first`: %d, `start`: 0}", i, i);
    }
    for (int height = COUNT; height >= COUNT - 1; height--) {
        sprintf(text,
                "{`tracks`: [{`pieces`: [%s], `length`: 1, `points`: [%s]}], `points`: [%s], "
                "`version`: 1, `origin`: [0, 0, 0], `cell_size`: 1, `size`: [2, %d, 1]}",
                pieces + 1, points + 1, points + 1, height);
        write_text("t.json", text);
        wfc_tracks read;
        assert_int_equal(
            wfc_read_tracks(test->store, (wfc_input){.path = "t.json"}, &read, &test->error),
            height == COUNT ? WFC_OK : WFC_INVALID);
        for (uint32_t i = 0; height == COUNT && i < COUNT; i++) {
            assert_true(read.items->points[i].at[0] == i && read.items->points[i].at[1] == 0.5);
            assert_int_equal(read.items->pieces[i].cell, 2 * i);
            assert_int_equal(read.items->pieces[i].first_point, i);
        }
    }
    assert_contains(test->error.message, "t.json:301: cell: expected a whole number from 0 to 298");
}

static void the_library_draws_no_picture(void **state) {
    fixture *test = *state;
    assert_int_equal(wfc_write_tracks("t.png", &(wfc_tracks){0}, &test->error), WFC_INVALID);
    assert_contains(test->error.message, "gnuplot draws a .gp");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(coordinates_keep_fifteen_digits),
        FIXTURE_TEST(long_lists_are_read_in_any_order),
        FIXTURE_TEST(the_library_draws_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "fixtures.h"

/* Cells are one pixel, so a picture is written as text whose bytes are the colours. */
#define ART(colour)                                                                                \
    .images = &(const wfc_raster){.size = {1, 1, 1},                                               \
                                  .values = (const uint32_t[]){0x01010101U * (colour)}},           \
    .image_count = 1

/* Reads a picture of one row, and returns the names run together, or the reason why it cannot. */
static const char *read_row(const wfc_ruleset *ruleset, wfc_request request,
                            const wfc_raster *picture) {
    wfc_error *result = wfc_pool_zeroed(fixture_pool(), 1, sizeof *result);
    wfc_checker *checker = NULL;
    wfc_gallery *gallery = NULL;
    uint32_t values[16];
    wfc_raster output;
    assert_int_equal(wfc_checker_create(ruleset, NULL, &checker, NULL), WFC_OK);
    if (wfc_gallery_create(checker, &gallery, result) == WFC_OK &&
        wfc_gallery_measure(gallery, picture, request.grid.size, result) == WFC_OK &&
        wfc_gallery_read(gallery, &request, picture, values, &output, result) == WFC_OK) {
        for (uint32_t cell = 0; cell < output.size[0]; cell++) {
            strncat(result->message, output.names[values[cell]], 8);
        }
    }
    wfc_gallery_destroy(gallery);
    wfc_checker_destroy(checker);
    return result->message;
}

static const wfc_raster *row_of(const char *text) {
    uint32_t *pixels = wfc_pool_array(fixture_pool(), strlen(text), sizeof *pixels);
    for (size_t i = 0; text[i] != '\0'; i++) {
        pixels[i] = 0x01010101U * (uint32_t)text[i];
    }
    const wfc_raster row = {.size = {(uint32_t)strlen(text), 1, 1}, .values = pixels};
    return wfc_pool_copy(fixture_pool(), &row, 1, sizeof row);
}

static void turned_art_is_recognised(void **state) {
    (void)state;
    const uint32_t o = 0x11111111;
    const uint32_t x = 0x22222222;
    const wfc_raster art = {.size = {2, 2, 1}, .values = (const uint32_t[]){o, x, o, o}};
    const wfc_tile tiles[] = {{.name = "c", .symmetry = 'L', .images = &art, .image_count = 1}};
    const wfc_ruleset rules = {RULES(tiles)};
    wfc_raster picture = {.size = {6, 2, 1},
                          .values = (const uint32_t[]){x, o, o, o, x, x, o, o, o, x, o, o}};
    assert_string_equal(read_row(&rules, PLAIN, &picture), "c 1c 3?");
    picture.size[0] = 5;
    assert_mentions(read_row(&rules, PLAIN, &picture), "not a whole number");
    assert_mentions(read_row(&pipes, PLAIN, &picture), "no image");
}

static void neighbours_and_pins_tell_lookalikes_apart(void **state) {
    (void)state;
    const wfc_tile tiles[] = {
        {.name = "a", ART('x')}, {.name = "b", ART('x')}, {.name = "c", ART('y')}};
    const wfc_pair pairs[] = {
        {"a", "b", .origin = {0}}, {"b", "a", .origin = {0}}, {"a", "c", .origin = {0}}};
    const wfc_ruleset rules = {RULES(tiles), .allow[0] = {true, pairs, 3}};
    assert_string_equal(read_row(&rules, PLAIN, row_of("xxxxy")), "babac");
    assert_string_equal(read_row(&rules, PLAIN, row_of("xxxx")), "abab");
    assert_string_equal(read_row(&rules, (wfc_request){.cells = grid_of("__b#")}, row_of("xxxz")),
                        "bab#");
    assert_string_equal(read_row(&rules, PLAIN, row_of("xxyy")), "bacc");
}

static void a_choice_that_fails_later_is_taken_back(void **state) {
    (void)state;
    /* Round a ring of three, a and b alternate in vain; only c will do. */
    const wfc_tile tiles[] = {
        {.name = "a", ART('x')}, {.name = "b", ART('x')}, {.name = "c", ART('x')}};
    const wfc_pair pairs[] = {
        {"a", "b", .origin = {0}}, {"b", "a", .origin = {0}}, {"c", "c", .origin = {0}}};
    const wfc_ruleset rules = {RULES(tiles), .allow[0] = {true, pairs, 3}};
    assert_string_equal(read_row(&rules, WRAPPED, row_of("xxx")), "ccc");
}

static void a_count_of_lookalikes_is_never_wrongly_failed(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{.name = "floor", ART('x')}, {.name = "trap", ART('x')}};
    const wfc_count_demand one = {"trap", 1, 1, 0};
    assert_mentions(read_row(&(wfc_ruleset){RULES(tiles)},
                             (wfc_request){.counts = &one, .count_count = 1}, row_of("xx")),
                    "look alike");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turned_art_is_recognised),
        cmocka_unit_test(neighbours_and_pins_tell_lookalikes_apart),
        cmocka_unit_test(a_choice_that_fails_later_is_taken_back),
        cmocka_unit_test(a_count_of_lookalikes_is_never_wrongly_failed),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

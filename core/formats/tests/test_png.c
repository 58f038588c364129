#include "fixture.h"

#include "formats/syntax/color.h"
#include "support/random.h"

#include <spng.h>

static void write_raw(const char *path, struct spng_ihdr header, const void *pixels, size_t size,
                      struct spng_trns *clear) {
    FILE *file = fopen(path, "wb");
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_png_file(png, file);
    spng_set_ihdr(png, &header);
    spng_set_gama(png, 1.0);
    if (clear) {
        spng_set_trns(png, clear);
    }
    assert_int_equal(spng_encode_image(png, pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
    spng_ctx_free(png);
    fclose(file);
}

static struct spng_ihdr two_pixels(uint8_t depth, uint8_t type) {
    return (struct spng_ihdr){.width = 2, .height = 1, .bit_depth = depth, .color_type = type};
}

static void pixels_survive_with_or_without_a_palette(void **state) {
    uint32_t pixels[257];
    for (int opaque = 0; opaque < 2; opaque++) {
        for (uint32_t i = 0; i < WFC_COUNT_OF(pixels); i++) {
            pixels[i] = opaque ? wfc_rgb(i * 65793U) : i * 2654435761U | INK(1);
        }
        for (uint32_t width = 255; width <= 257; width++) {
            write_image("a.PNG", width, 1, pixels);
            const wfc_raster image = read_image(*state, "a.PNG");
            assert_int_equal(image.size[0], width);
            assert_memory_equal(image.values, pixels, width * sizeof *pixels);
        }
    }
}

/* Noise does not shrink, so its deflated rows fill many chunks. */
static void a_large_image_survives(void **state) {
    enum {
        SIDE = 400
    };
    static uint32_t pixels[SIDE * SIDE];
    for (uint32_t i = 0; i < WFC_COUNT_OF(pixels); i++) {
        pixels[i] = (uint32_t)wfc_mix(i) | INK(1);
    }
    write_image("a.png", SIDE, SIDE, pixels);
    assert_memory_equal(read_image(*state, "a.png").values, pixels, sizeof pixels);
}

static void samples_are_exact_whatever_the_gamma(void **state) {
    struct spng_ihdr header = two_pixels(8, SPNG_COLOR_TYPE_GRAYSCALE);
    header.interlace_method = SPNG_INTERLACE_ADAM7;
    write_raw("a.png", header, (uint8_t[]){0x40, 0x41}, 2, &(struct spng_trns){.gray = 0x41});
    const wfc_raster image = read_image(*state, "a.png");
    assert_memory_equal(image.values, "\x40\x40\x40\xff\0\0\0\0", 8);

    write_raw("a.png", two_pixels(1, SPNG_COLOR_TYPE_GRAYSCALE), (uint8_t[]){0x80}, 1, NULL);
    assert_memory_equal(read_image(*state, "a.png").values, "\xff\xff\xff\xff\0\0\0\xff", 8);
}

static void deep_colours_never_merge_in_silence(void **state) {
    const struct spng_ihdr header = two_pixels(16, SPNG_COLOR_TYPE_GRAYSCALE);
    write_raw("a.png", header, (uint16_t[]){0x1234, 0x1334}, 4, NULL);
    const wfc_raster image = read_image(*state, "a.png");
    assert_int_equal(image.values[0], wfc_rgb(0x121212));
    assert_int_equal(image.values[1], wfc_rgb(0x131313));

    write_raw("a.png", header, (uint16_t[]){0x1234, 0x1235}, 4, NULL);
    assert_refused(*state, "a.png", NULL, NULL, "16-bit colours are both #121212");
}

static void broken_images_are_refused(void **state) {
    fixture *test = *state;
    assert_refused(test, "a.png", "GIF89a, in fact, and long enough for a header", NULL,
                   "a.png: not a valid PNG image, but a GIF");
    assert_refused(test, "a.png", "", NULL, "a.png: the file is empty");

    static const uint32_t BLANK[400 * 400];
    char *bytes = NULL;
    size_t size = 0;
    write_image("a.png", 400, 400, BLANK);
    assert_int_equal(wfc_file_read("a.png", 1 << 20, &bytes, &size, NULL), WFC_OK);
    assert_int_equal(wfc_file_write("a.png", bytes, size / 2, NULL), WFC_OK);
    free(bytes);
    assert_refused(test, "a.png", NULL, NULL, "a.png: not a valid PNG image");
}

static void a_stretched_or_smoothed_sample_draws_a_warning(void **state) {
    enum {
        SIDE = 24
    };
    uint32_t pixels[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = INK(1 + (i % SIDE * 2 / 7 + i / SIDE * 2 / 7) % 2 * 200);
    }
    write_image("a.png", SIDE, SIDE, pixels);
    read_rules(*state, "a.png", NULL, NULL);
    assert_warned(*state, "enlarged about 3 times");
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = wfc_rgb(i % 6 * 40 + (i / SIDE << 8));
    }
    write_image("a.png", SIDE, SIDE, pixels);
    read_rules(*state, "a.png", NULL, NULL);
    assert_warned(*state, "smooth scaling");
}

static void slips_in_a_sample_draw_a_warning(void **state) {
    enum {
        SIDE = 15
    };
    uint32_t pixels[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = wfc_rgb((i % SIDE / 3 + i / SIDE / 3) % 2 ? 0xe0e0e0 : 0x202020);
    }
    write_image("a.png", SIDE, SIDE, pixels);
    read_rules(*state, "a.png", NULL, NULL);
    assert_warned(*state, "enlarged 3 times");
    pixels[1] = pixels[3];
    write_image("a.png", SIDE, SIDE, pixels);
    read_rules(*state, "a.png", NULL, NULL);
    assert_warned(*state, NULL);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        pixels[i] ^= i * 2654435761U & ~wfc_rgb(0xf8f8f8);
    }
    write_image("a.png", SIDE, SIDE, pixels);
    read_rules(*state, "a.png", NULL, NULL);
    assert_warned(*state, "JPEG noise");
}

static void clear_pixels_are_equal(void **state) {
    write_raw("a.png", two_pixels(8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA), "abc\0xyz\0", 8, NULL);
    assert_memory_equal(read_image(*state, "a.png").values, ((uint32_t[]){0, 0}), 8);
    write_raw("a.png", two_pixels(16, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA), "ab\0\0ac\0\0", 8, NULL);
    assert_memory_equal(read_image(*state, "a.png").values, ((uint32_t[]){0, 0}), 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(pixels_survive_with_or_without_a_palette),
        FIXTURE_TEST(a_large_image_survives),
        FIXTURE_TEST(samples_are_exact_whatever_the_gamma),
        FIXTURE_TEST(deep_colours_never_merge_in_silence),
        FIXTURE_TEST(broken_images_are_refused),
        FIXTURE_TEST(a_stretched_or_smoothed_sample_draws_a_warning),
        FIXTURE_TEST(slips_in_a_sample_draw_a_warning),
        FIXTURE_TEST(clear_pixels_are_equal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Reading PNG images, through libspng. */
#include "formats/syntax/png.h"

#include "formats/syntax/color.h"
#include "support/array.h"

#include <errno.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CHUNK_BYTES = 1 << 26,
    /* Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 pixels. */
    MAX_PIXELS_IN_A_BYTE = 1032 * 8,
};

/* When it is zlib that could not allocate, libspng's code blames the data, and only errno tells. */
static bool lacked_memory(int code) {
    return code == SPNG_EMEM || (code != SPNG_OK && errno == ENOMEM);
}

static bool decoded(wfc_reader *reader, int code) {
    if (lacked_memory(code)) {
        wfc_reader_out_of_memory(reader);
    }
    return code == SPNG_OK || WFC_FAIL(reader, 0, "not a valid PNG image: %s", spng_strerror(code));
}

static int compare_keys(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Each key holds a pixel's high bytes above its low ones, so sorting brings clashes together. */
static bool check_distinct(wfc_reader *reader, uint64_t *keys, size_t count) {
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++) {
        if (keys[i] != keys[i - 1] && keys[i] >> 32 == keys[i - 1] >> 32) {
            char text[WFC_COLOR_TEXT_SIZE];
            wfc_color_format((uint32_t)(keys[i] >> 32), text);
            return WFC_FAIL(reader, 0,
                            "two different 16-bit colours are both %s at 8 bits a channel; make "
                            "them equal, or further apart",
                            text);
        }
    }
    return true;
}

static bool decode_deep(wfc_reader *reader, spng_ctx *png, wfc_png_use use, uint32_t *pixels,
                        size_t count) {
    union {
        uint16_t channels[WFC_CHANNELS];
        uint64_t key;
    } *deep = wfc_reader_array(reader, count, sizeof *deep);
    if (!deep || !decoded(reader, spng_decode_image(png, deep, count * sizeof *deep,
                                                    SPNG_FMT_RGBA16, SPNG_DECODE_TRNS))) {
        return false;
    }
    bool widened = true; /* from 8 bits, so that nothing is lost */
    for (size_t i = 0; i < count; i++) {
        wfc_color high = {0};
        wfc_color low = {0};
        for (uint32_t channel = 0; channel < WFC_CHANNELS; channel++) {
            high.channels[channel] = (uint8_t)(deep[i].channels[channel] >> 8);
            low.channels[channel] = (uint8_t)deep[i].channels[channel];
        }
        high.bits = pixels[i] = wfc_color_as_seen(high.bits);
        low.bits = high.bits == 0 ? 0 : low.bits;
        widened = widened && high.bits == low.bits;
        deep[i].key = (uint64_t)high.bits << 32 | low.bits;
    }
    return widened || use == WFC_PNG_DRAWN || check_distinct(reader, &deep->key, count);
}

/* An image is often renamed rather than converted. */
static bool refuse_other_formats(wfc_reader *reader) {
    static const char *const MARKS[][2] = {
        {"\xff\xd8\xff", "JPEG"}, {"GIF8", "GIF"}, {"RIFF", "WebP"}, {"BM", "BMP"}};
    for (size_t i = 0; i < WFC_COUNT_OF(MARKS); i++) {
        const size_t length = strlen(MARKS[i][0]);
        if (reader->bytes.size >= length && memcmp(reader->bytes.data, MARKS[i][0], length) == 0) {
            return WFC_FAIL(
                reader, 0,
                "not a valid PNG image, but a %s; open it in an editor and export it as PNG",
                MARKS[i][1]);
        }
    }
    return true;
}

static bool decode(wfc_reader *reader, spng_ctx *png, wfc_png_use use, wfc_raster *image) {
    struct spng_ihdr header;
    spng_set_chunk_limits(png, MAX_CHUNK_BYTES, MAX_CHUNK_BYTES);
    spng_set_png_buffer(png, reader->bytes.data, reader->bytes.size);
    if (!refuse_other_formats(reader) || !decoded(reader, spng_get_ihdr(png, &header))) {
        return false;
    }
    const uint64_t count = (uint64_t)header.width * header.height;
    if (count > WFC_MAX_PIXELS || header.width > WFC_MAX_IMAGE_SIDE ||
        header.height > WFC_MAX_IMAGE_SIDE) {
        return WFC_FAIL(reader, 0, "the image is %ux%u, past the limit of %d pixels, or %d a side",
                        header.width, header.height, WFC_MAX_PIXELS, WFC_MAX_IMAGE_SIDE);
    }
    if (count / MAX_PIXELS_IN_A_BYTE > reader->bytes.size) {
        return WFC_FAIL(reader, 0, "not a valid PNG image: too short for %ux%u pixels",
                        header.width, header.height);
    }
    uint32_t *pixels = wfc_pool_array(reader->pool, count, sizeof *pixels);
    *image = (wfc_raster){
        .size = {header.width, header.height, 1}, .values = pixels, .file = reader->path};
    if (!pixels) {
        wfc_reader_out_of_memory(reader);
        return false;
    }
    if (header.bit_depth == 16) {
        return decode_deep(reader, png, use, pixels, count);
    }
    if (!decoded(reader, spng_decode_image(png, pixels, count * sizeof *pixels, SPNG_FMT_RGBA8,
                                           SPNG_DECODE_TRNS))) {
        return false;
    }
    const bool opaque = header.color_type != SPNG_COLOR_TYPE_GRAYSCALE_ALPHA &&
                        header.color_type != SPNG_COLOR_TYPE_TRUECOLOR_ALPHA &&
                        spng_get_trns(png, &(struct spng_trns){0}) != SPNG_OK;
    for (size_t i = 0; !opaque && i < count; i++) {
        pixels[i] = wfc_color_as_seen(pixels[i]);
    }
    return true;
}

bool wfc_parse_png(wfc_reader *reader, wfc_png_use use, wfc_raster *image) {
    errno = 0;
    spng_ctx *png = spng_ctx_new(0);
    const bool read = png ? decode(reader, png, use, image) : decoded(reader, SPNG_EMEM);
    spng_ctx_free(png);
    return read;
}

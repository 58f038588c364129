/* PNG in and out, through libspng. */
#include "formats/png.h"

#include "formats/color.h"
#include "support/error.h"

#include <spng.h>
#include <stdlib.h>

enum {
    MAX_CHUNK_BYTES = 1 << 26,
    /* Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 pixels. */
    MAX_PIXELS_IN_A_BYTE = 1032 * 8,
};

static bool decoded(wfc_reader *reader, int code) {
    if (code == SPNG_EMEM) {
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
        pixels[i] = high.bits;
        widened = widened && high.bits == low.bits;
        deep[i].key = (uint64_t)high.bits << 32 | low.bits;
    }
    return widened || use == WFC_PNG_DRAWN || check_distinct(reader, &deep->key, count);
}

static bool decode(wfc_reader *reader, spng_ctx *png, wfc_png_use use, wfc_raster *image) {
    struct spng_ihdr header;
    spng_set_chunk_limits(png, MAX_CHUNK_BYTES, MAX_CHUNK_BYTES);
    spng_set_png_buffer(png, reader->bytes.data, reader->bytes.size);
    if (!decoded(reader, spng_get_ihdr(png, &header))) {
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
    uint32_t *pixels = wfc_reader_array(reader, count, sizeof *pixels);
    *image = (wfc_raster){
        .size = {header.width, header.height, 1}, .values = pixels, .file = reader->path};
    if (!pixels) {
        return false;
    }
    return header.bit_depth == 16
               ? decode_deep(reader, png, use, pixels, count)
               : decoded(reader, spng_decode_image(png, pixels, count * sizeof *pixels,
                                                   SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
}

bool wfc_parse_png(wfc_reader *reader, wfc_png_use use, wfc_raster *image) {
    spng_ctx *png = spng_ctx_new(0);
    const bool read = png ? decode(reader, png, use, image) : decoded(reader, SPNG_EMEM);
    spng_ctx_free(png);
    return read;
}

/* False if the image has too many colours for a palette. */
static bool index_colors(const uint32_t *pixels, size_t count, wfc_palette *palette,
                         uint8_t *indices) {
    uint32_t index = 0;
    for (size_t i = 0; i < count && index < WFC_PALETTE_SIZE; i++) {
        if (i == 0 || pixels[i] != pixels[i - 1]) {
            index = wfc_palette_add(palette, pixels[i]);
        }
        indices[i] = (uint8_t)index;
    }
    return index < WFC_PALETTE_SIZE;
}

static void set_palette(spng_ctx *png, const wfc_palette *palette) {
    struct spng_plte colors = {.n_entries = palette->count};
    struct spng_trns alphas = {0};
    for (uint32_t i = 0; i < palette->count; i++) {
        const wfc_color color = {palette->colors[i]};
        colors.entries[i] =
            (struct spng_plte_entry){color.channels[0], color.channels[1], color.channels[2], 255};
        alphas.type3_alpha[i] = color.channels[WFC_ALPHA];
        alphas.n_type3_entries = alphas.type3_alpha[i] < 255 ? i + 1 : alphas.n_type3_entries;
    }
    spng_set_plte(png, &colors);
    if (alphas.n_type3_entries > 0) {
        spng_set_trns(png, &alphas);
    }
}

/* Tiled pictures repeat themselves exactly, so the quickest deflate with no filter does well, and
 * a palette leaves it a quarter of the bytes. */
static int encode(spng_ctx *png, const wfc_raster *image, uint8_t *indices) {
    const size_t count = (size_t)image->size[0] * image->size[1];
    wfc_palette palette = {0};
    const bool indexed = index_colors(image->values, count, &palette, indices);
    struct spng_ihdr header = {
        .width = image->size[0],
        .height = image->size[1],
        .bit_depth = 8,
        .color_type = indexed ? SPNG_COLOR_TYPE_INDEXED : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
    };
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    spng_set_ihdr(png, &header);
    if (!indexed) {
        return spng_encode_image(png, image->values, count * sizeof *image->values, SPNG_FMT_PNG,
                                 SPNG_ENCODE_FINALIZE);
    }
    set_palette(png, &palette);
    return spng_encode_image(png, indices, count, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
}

wfc_status wfc_write_png(const char *path, const wfc_raster *image, wfc_error *error) {
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    uint8_t *indices = malloc((size_t)image->size[0] * image->size[1] + 1);
    int code = png && indices ? encode(png, image, indices) : SPNG_EMEM;
    size_t size = 0;
    void *bytes = code == SPNG_OK ? spng_get_png_buffer(png, &size, &code) : NULL;
    free(indices);
    spng_ctx_free(png);
    if (!bytes) {
        wfc_error_set(error, "%s: cannot encode: %s", path, spng_strerror(code));
        return code == SPNG_EMEM ? WFC_NO_MEMORY : WFC_INVALID;
    }
    const wfc_status status = wfc_file_write(path, bytes, size, error);
    free(bytes);
    return status;
}

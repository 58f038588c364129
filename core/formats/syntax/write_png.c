/* Writing PNG images a row at a time, through libspng, in the fewest bytes a pixel that lose
 * nothing: deflate's time goes by the byte. */
#include "formats/syntax/color.h"
#include "formats/syntax/png.h"
#include "support/error.h"

#include <errno.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>

typedef struct encoder {
    wfc_png_rows rows;
    wfc_palette palette;
    bool indexed; /* every colour is in the palette */
    bool opaque;
    uint8_t *packed; /* a row as the file holds it */
} encoder;

/* False if the palette has no room for the row's colours. */
static bool index_row(wfc_palette *palette, const uint32_t *row, size_t width,
                      uint8_t *restrict indices) {
    for (size_t x = 0; x < width;) {
        const uint32_t color = row[x];
        const uint32_t index = wfc_palette_number(palette, color);
        if (index == WFC_PALETTE_SIZE) {
            return false;
        }
        do {
            indices[x++] = (uint8_t)index;
        } while (x < width && row[x] == color);
    }
    return true;
}

static bool is_opaque(const uint32_t *row, size_t width) {
    wfc_color common = {UINT32_MAX};
    for (size_t x = 0; x < width; x++) {
        common.bits &= row[x];
    }
    return common.channels[WFC_ALPHA] == 255;
}

static bool survey(encoder *image) {
    const uint32_t *size = image->rows.size;
    image->indexed = image->opaque = true;
    for (uint32_t y = 0; y < size[1] && (image->indexed || image->opaque); y++) {
        const uint32_t *row = image->rows.row(image->rows.context, y);
        if (!row) {
            return false;
        }
        image->indexed = image->indexed && index_row(&image->palette, row, size[0], image->packed);
        image->opaque = image->opaque && is_opaque(row, size[0]);
    }
    return true;
}

static size_t pixel_bytes(const encoder *image) {
    return image->indexed ? 1 : (image->opaque ? WFC_ALPHA : WFC_CHANNELS);
}

static const void *pack_row(encoder *image, const uint32_t *row) {
    const size_t width = image->rows.size[0];
    uint8_t *packed = image->packed;
    if (image->indexed) {
        index_row(&image->palette, row, width, packed);
        return packed;
    }
    /* Each pixel overwrites the alpha of the one before. */
    for (size_t x = 0; image->opaque && x < width; x++) {
        memcpy(packed + x * WFC_ALPHA, &row[x], sizeof *row);
    }
    return image->opaque ? (const void *)packed : row;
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

/* Tiled pictures repeat themselves exactly, so the quickest deflate with no filter does well. */
static int begin(spng_ctx *png, const encoder *image) {
    const uint8_t direct =
        image->opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    spng_set_ihdr(
        png, &(struct spng_ihdr){.width = image->rows.size[0],
                                 .height = image->rows.size[1],
                                 .bit_depth = 8,
                                 .color_type = image->indexed ? SPNG_COLOR_TYPE_INDEXED : direct});
    if (image->indexed) {
        set_palette(png, &image->palette);
    }
    return spng_encode_image(png, NULL, 0, SPNG_FMT_PNG,
                             SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
}

/* Returns SPNG_EOI once the last row is written. */
static int encode(encoder *image, FILE *stream) {
    const wfc_png_rows rows = image->rows;
    errno = 0;
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    int code = png && survey(image) ? spng_set_png_file(png, stream) : SPNG_EMEM;
    code = code == SPNG_OK ? begin(png, image) : code;
    for (uint32_t y = 0; code == SPNG_OK && y < rows.size[1]; y++) {
        const uint32_t *row = rows.row(rows.context, y);
        code = row ? spng_encode_row(png, pack_row(image, row), rows.size[0] * pixel_bytes(image))
                   : SPNG_EMEM;
    }
    code = code != SPNG_EOI && wfc_png_lacked_memory(code) ? SPNG_EMEM : code;
    spng_ctx_free(png);
    return code;
}

wfc_status wfc_write_png_rows(const char *path, wfc_png_rows rows, wfc_error *error) {
    wfc_file_writer file;
    const wfc_status status = wfc_file_begin(&file, path, error);
    if (status != WFC_OK) {
        return status;
    }
    encoder image = {.rows = rows, .packed = malloc((size_t)rows.size[0] * WFC_ALPHA + 1)};
    const int code = image.packed ? encode(&image, file.stream) : SPNG_EMEM;
    free(image.packed);
    if (code == SPNG_EOI || ferror(file.stream)) {
        return wfc_file_commit(&file, error);
    }
    wfc_file_abandon(&file);
    if (code == SPNG_EMEM) {
        return wfc_out_of_memory(error);
    }
    return WFC_REFUSE(error, "%s: cannot encode: %s", path, spng_strerror(code));
}

static const uint32_t *raster_row(void *context, uint32_t y) {
    const wfc_raster *image = context;
    return image->values + (size_t)y * image->size[0];
}

wfc_status wfc_write_png(const char *path, const wfc_raster *image, wfc_error *error) {
    wfc_raster source = *image;
    return wfc_write_png_rows(
        path, (wfc_png_rows){{image->size[0], image->size[1]}, raster_row, &source}, error);
}

/* Writing PNG images, in the fewest bytes a pixel that lose nothing: deflate's time goes by the
 * byte. */
#include "formats/syntax/png.h"
#include "formats/syntax/png_stream.h"
#include "support/origin.h"

#include <string.h>

/* What the pixels seen so far need. Starts zeroed. */
typedef struct encoder {
    wfc_palette palette;
    bool direct; /* the palette has no room for them */
    bool clear;  /* some are not opaque */
    wfc_pool pool;
    wfc_file_writer file;
    wfc_png_stream *stream;
} encoder;

static void gather_colors(encoder *image, const uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count && !image->direct; i++) {
        image->direct = (i == 0 || pixels[i] != pixels[i - 1]) &&
                        wfc_palette_number(&image->palette, pixels[i]) == WFC_PALETTE_SIZE;
    }
    wfc_color common = {UINT32_MAX};
    for (size_t i = 0; i < count; i++) {
        common.bits &= pixels[i];
    }
    image->clear |= common.channels[WFC_ALPHA] < 255;
}

static uint32_t pixel_bytes(const encoder *image) {
    return !image->direct ? 1 : (image->clear ? WFC_CHANNELS : WFC_ALPHA);
}

/* It may overwrite one byte past the packed pixels. */
static void pack(encoder *image, const uint32_t *pixels, size_t count, uint8_t *restrict packed) {
    const size_t bytes = pixel_bytes(image);
    for (size_t i = 0; bytes == 1 && i < count;) {
        const uint32_t color = pixels[i];
        const uint8_t index = (uint8_t)wfc_palette_number(&image->palette, color);
        do {
            packed[i++] = index;
        } while (i < count && pixels[i] == color);
    }
    for (size_t i = 0; bytes > 1 && i < count; i++) {
        memcpy(packed + i * bytes, &pixels[i], sizeof *pixels);
    }
}

static wfc_status begin(encoder *image, uint32_t width, uint32_t height, wfc_error *error) {
    return wfc_png_begin(image->file.stream,
                         (wfc_png_shape){{width, height}, pixel_bytes(image), &image->palette},
                         &image->pool, &image->stream, error);
}

static wfc_status finish(encoder *image, wfc_status status, wfc_error *error) {
    if (status == WFC_OK && !wfc_png_end(image->stream)) {
        status = wfc_out_of_memory(error);
    }
    wfc_pool_release(&image->pool);
    return wfc_file_finish(&image->file, status, error);
}

static wfc_status put_rows(encoder *image, wfc_png_rows rows, wfc_error *error) {
    for (uint32_t y = 0; y < rows.size[1] && !(image->direct && image->clear); y++) {
        const uint32_t *row = rows.row(rows.context, y);
        if (!row) {
            return wfc_out_of_memory(error);
        }
        gather_colors(image, row, rows.size[0]);
    }
    WFC_TRY(begin(image, rows.size[0], rows.size[1], error));
    for (uint32_t y = 0; y < rows.size[1]; y++) {
        const uint32_t *row = rows.row(rows.context, y);
        if (!row) {
            return wfc_out_of_memory(error);
        }
        pack(image, row, rows.size[0], wfc_png_next_row(image->stream));
    }
    return WFC_OK;
}

wfc_status wfc_write_png_rows(const char *path, wfc_png_rows rows, wfc_error *error) {
    encoder image = {.pool = wfc_pool_make(NULL)};
    WFC_TRY(wfc_file_begin(&image.file, path, error));
    return finish(&image, put_rows(&image, rows, error), error);
}

/* By value, the packed pixels of each piece that the cells use. NULL if memory ran out. */
static uint8_t **pack_pieces(encoder *image, const wfc_png_mosaic *mosaic) {
    const wfc_raster *cells = &mosaic->scene->output;
    const size_t area = (size_t)mosaic->piece_size[0] * mosaic->piece_size[1];
    uint32_t **drawn = wfc_pool_zeroed(&image->pool, cells->name_count, sizeof *drawn);
    uint8_t **packed = wfc_pool_zeroed(&image->pool, cells->name_count, sizeof *packed);
    const size_t count = (size_t)cells->size[0] * cells->size[1];
    for (size_t cell = 0; cell < count && !image->pool.failed; cell++) {
        uint32_t **piece = &drawn[cells->values[cell]];
        if (!*piece) {
            *piece = wfc_pool_zeroed(&image->pool, area, sizeof **piece);
            if (!*piece || !mosaic->draw(mosaic->context, cell, *piece)) {
                return NULL;
            }
            gather_colors(image, *piece, area);
        }
    }
    for (uint32_t value = 0; value < cells->name_count && !image->pool.failed; value++) {
        if (drawn[value]) {
            packed[value] =
                wfc_pool_zeroed(&image->pool, area * pixel_bytes(image) + WFC_PNG_ROW_SLACK, 1);
            pack(image, drawn[value], packed[value] ? area : 0, packed[value]);
        }
    }
    return image->pool.failed ? NULL : packed;
}

static wfc_status put_mosaic(encoder *image, const wfc_png_mosaic *mosaic, wfc_error *error) {
    const wfc_raster *cells = &mosaic->scene->output;
    const uint32_t *piece_size = mosaic->piece_size;
    const size_t width = cells->size[0];
    uint8_t **pieces = pack_pieces(image, mosaic);
    if (!pieces) {
        return wfc_out_of_memory(error);
    }
    const size_t span = (size_t)piece_size[0] * pixel_bytes(image);
    WFC_TRY(begin(image, cells->size[0] * piece_size[0], cells->size[1] * piece_size[1], error));
    for (uint32_t y = 0; y < cells->size[1] * piece_size[1]; y++) {
        const uint32_t *values = cells->values + y / piece_size[1] * width;
        const size_t start = y % piece_size[1] * span;
        if (wfc_scene_stopped(mosaic->scene)) {
            return wfc_out_of_memory(error);
        }
        uint8_t *row = wfc_png_next_row(image->stream);
        /* Copies of a fixed size need no call, and the next piece overwrites their excess. */
        for (size_t x = 0; x < width; x++) {
            const uint8_t *piece = pieces[values[x]] + start;
            for (size_t at = 0; at < span; at += WFC_PNG_ROW_SLACK) {
                memcpy(row + x * span + at, piece + at, WFC_PNG_ROW_SLACK);
            }
        }
    }
    return WFC_OK;
}

wfc_status wfc_write_png_mosaic(const char *path, const wfc_png_mosaic *mosaic, wfc_error *error) {
    encoder image = {.pool = wfc_pool_make(NULL)};
    WFC_TRY(wfc_file_begin(&image.file, path, error));
    return finish(&image, put_mosaic(&image, mosaic, error), error);
}

static const uint32_t *raster_row(void *context, uint32_t y) {
    const wfc_raster *image = context;
    return image->values + (size_t)y * image->size[0];
}

wfc_status wfc_write_png(const char *path, const wfc_raster *image, wfc_error *error) {
    wfc_raster source = *image;
    if (image->size[0] == 0 || image->size[1] == 0) {
        return WFC_REFUSE(error, "%s: cannot encode an image with no pixels", path);
    }
    return wfc_write_png_rows(
        path, (wfc_png_rows){{image->size[0], image->size[1]}, raster_row, &source}, error);
}

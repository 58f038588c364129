#include "formats/syntax/png_stream.h"

#include "formats/syntax/library.h"
#include "support/array.h"
#include "support/origin.h"

#include <isa-l/igzip_lib.h>
#include <spng.h>
#include <string.h>
#include <zlib.h>

enum {
    BATCH_BYTES = 1 << 18, /* of rows; they are deflated while they are still in the cache */
    CHUNK_BYTES = 1 << 16,
    SMALL_BYTES = CHUNK_BYTES / 2, /* zlib deflates these sooner than ISA-L is loaded */
    TYPE_BYTES = 4,
    LEVEL = 1, /* tiles repeat exactly, so the quickest search, with no filter, does well */
};

struct wfc_png_stream {
    FILE *file;
    WFC_FUNCTION(isal_deflate_init);
    WFC_FUNCTION(isal_deflate);
    struct isal_zstream *deflater; /* NULL for a small picture */
    size_t row_bytes;              /* with the filter's byte */
    uint8_t *rows;
    size_t used;
    uint8_t *chunk; /* its type, and then its data */
};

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

/* False if memory ran out. A failed write is left for the file's owner to report. */
static bool put_header(FILE *file, wfc_png_shape shape) {
    static const uint8_t TYPES[] = {[1] = SPNG_COLOR_TYPE_INDEXED,
                                    [3] = SPNG_COLOR_TYPE_TRUECOLOR,
                                    [4] = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    if (!png) {
        return false;
    }
    spng_set_png_file(png, file);
    spng_set_ihdr(png, &(struct spng_ihdr){.width = shape.size[0],
                                           .height = shape.size[1],
                                           .bit_depth = 8,
                                           .color_type = TYPES[shape.pixel_bytes]});
    if (shape.pixel_bytes == 1) {
        set_palette(png, shape.palette);
    }
    const bool written = spng_encode_chunks(png) == SPNG_OK;
    spng_ctx_free(png);
    return written || ferror(file);
}

static void put_word(FILE *file, size_t word) {
    for (uint32_t byte = sizeof(uint32_t); byte-- > 0;) {
        fputc((uint8_t)(word >> (8 * byte)), file);
    }
}

/* The chunk's data lies in `chunk` already. */
static void put_chunk(wfc_png_stream *stream, const char type[TYPE_BYTES], size_t size) {
    memcpy(stream->chunk, type, TYPE_BYTES);
    put_word(stream->file, size);
    fwrite(stream->chunk, 1, TYPE_BYTES + size, stream->file);
    put_word(stream->file, crc32_z(0, stream->chunk, TYPE_BYTES + size));
}

static void deflate_rows(wfc_png_stream *stream, bool last) {
    struct isal_zstream *deflater = stream->deflater;
    deflater->next_in = stream->rows;
    deflater->avail_in = (uint32_t)stream->used;
    deflater->end_of_stream = last;
    do {
        deflater->next_out = stream->chunk + TYPE_BYTES;
        deflater->avail_out = CHUNK_BYTES;
        stream->isal_deflate(deflater);
        if (deflater->avail_out < CHUNK_BYTES) {
            put_chunk(stream, "IDAT", CHUNK_BYTES - deflater->avail_out);
        }
    } while (deflater->avail_out == 0);
    stream->used = 0;
}

static wfc_status start_deflater(wfc_png_stream *stream, wfc_pool *pool, wfc_error *error) {
    const wfc_symbol symbols[] = {WFC_SYMBOL(*stream, isal_deflate_init),
                                  WFC_SYMBOL(*stream, isal_deflate)};
    WFC_TRY(wfc_load_library(WFC_ISAL_LIBRARY, symbols, WFC_COUNT_OF(symbols), error));
    struct isal_zstream *deflater = stream->deflater = wfc_pool_zeroed(pool, 1, sizeof *deflater);
    uint8_t *tables = wfc_pool_zeroed(pool, ISAL_DEF_LVL1_DEFAULT, 1);
    if (!deflater || !tables) {
        return wfc_out_of_memory(error);
    }
    stream->isal_deflate_init(deflater);
    deflater->level = LEVEL;
    deflater->level_buf = tables;
    deflater->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    deflater->gzip_flag = IGZIP_ZLIB;
    return WFC_OK;
}

wfc_status wfc_png_begin(FILE *file, wfc_png_shape shape, wfc_pool *pool, wfc_png_stream **stream,
                         wfc_error *error) {
    const size_t row_bytes = 1 + (size_t)shape.size[0] * shape.pixel_bytes;
    const bool small = row_bytes * shape.size[1] <= SMALL_BYTES;
    *stream = wfc_pool_array(pool, 1, sizeof **stream);
    uint8_t *chunk = wfc_pool_array(pool, TYPE_BYTES + CHUNK_BYTES, 1);
    uint8_t *rows = wfc_pool_array(
        pool, (small ? SMALL_BYTES : BATCH_BYTES) + row_bytes + WFC_PNG_ROW_SLACK, 1);
    if (pool->failed || !put_header(file, shape)) {
        return wfc_out_of_memory(error);
    }
    **stream = (wfc_png_stream){.file = file, .row_bytes = row_bytes, .rows = rows, .chunk = chunk};
    return small ? WFC_OK : start_deflater(*stream, pool, error);
}

uint8_t *wfc_png_next_row(wfc_png_stream *stream) {
    if (stream->used >= BATCH_BYTES) {
        deflate_rows(stream, false);
    }
    uint8_t *row = stream->rows + stream->used;
    stream->used += stream->row_bytes;
    *row = SPNG_FILTER_NONE;
    return row + 1;
}

bool wfc_png_end(wfc_png_stream *stream) {
    uLongf size = CHUNK_BYTES;
    if (stream->deflater) {
        deflate_rows(stream, true);
    } else if (compress2(stream->chunk + TYPE_BYTES, &size, stream->rows, stream->used, LEVEL) ==
               Z_OK) {
        put_chunk(stream, "IDAT", size);
    } else {
        return false;
    }
    put_chunk(stream, "IEND", 0);
    return true;
}

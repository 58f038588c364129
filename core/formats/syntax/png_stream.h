/* A PNG file, written a row at a time. libspng writes its header. A large picture is deflated by
 * ISA-L, which is several times as fast as the zlib that libspng would use. */
#ifndef WFC_FORMATS_PNG_STREAM_H
#define WFC_FORMATS_PNG_STREAM_H

#include "formats/syntax/color.h"
#include "support/pool.h"

#include <stdio.h>

typedef struct wfc_png_shape {
    uint32_t size[2];
    uint32_t pixel_bytes; /* 1 for an index into the palette, 3 for RGB and 4 for RGBA */
    const wfc_palette *palette;
} wfc_png_shape;

enum {
    WFC_PNG_ROW_SLACK = 32, /* bytes past the end of a row that may be overwritten */
};

typedef struct wfc_png_stream wfc_png_stream;

/* Fails if ISA-L is missing, or memory ran out. The stream lives in the pool. */
wfc_status wfc_png_begin(FILE *file, wfc_png_shape shape, wfc_pool *pool, wfc_png_stream **stream,
                         wfc_error *error);

/* Room for the next row's bytes. */
uint8_t *wfc_png_next_row(wfc_png_stream *stream);

/* Call it once every row has been filled. False if memory ran out. */
bool wfc_png_end(wfc_png_stream *stream);

#endif

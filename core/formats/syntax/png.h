/* PNG images in and out, with no gamma or colour conversion. */
#ifndef WFC_FORMATS_PNG_H
#define WFC_FORMATS_PNG_H

#include "formats/syntax/reader.h"

typedef enum wfc_png_use {
    WFC_PNG_DRAWN,
    WFC_PNG_COMPARED, /* 16-bit colours that would become equal are refused */
} wfc_png_use;

bool wfc_parse_png(wfc_reader *reader, wfc_png_use use, wfc_raster *image);

/* An image that is never whole in memory. Its rows are asked for from the top down, twice over. A
 * row need last only until the next call, and is NULL if it could not be made. */
typedef struct wfc_png_rows {
    uint32_t size[2];
    const uint32_t *(*row)(void *context, uint32_t y);
    void *context;
} wfc_png_rows;

wfc_status wfc_write_png_rows(const char *path, wfc_png_rows rows, wfc_error *error);

/* A picture of a scene's flat grid, in which all cells of one name look alike and none overlap.
 * Each name is drawn and packed once. */
typedef struct wfc_png_mosaic {
    const wfc_scene *scene;
    uint32_t piece_size[2];
    /* Draws a cell on clear pixels. False if memory ran out. */
    bool (*draw)(void *context, size_t cell, uint32_t *pixels);
    void *context;
} wfc_png_mosaic;

wfc_status wfc_write_png_mosaic(const char *path, const wfc_png_mosaic *mosaic, wfc_error *error);

#endif

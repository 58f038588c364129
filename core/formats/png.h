/* Reading PNG images, with no gamma or colour conversion. */
#ifndef WFC_FORMATS_PNG_H
#define WFC_FORMATS_PNG_H

#include "formats/reader.h"

typedef enum wfc_png_use {
    WFC_PNG_DRAWN,
    WFC_PNG_COMPARED, /* 16-bit colours that would become equal are refused */
} wfc_png_use;

bool wfc_parse_png(wfc_reader *reader, wfc_png_use use, wfc_raster *image);

#endif

/* MagicaVoxel's .vox. Our y runs down the page and MagicaVoxel's away from the viewer, so y is
 * reversed on the way in and out. */
#ifndef WFC_FORMATS_VOX_H
#define WFC_FORMATS_VOX_H

#include "formats/syntax/reader.h"

enum {
    WFC_MAX_VOX_SIDE = 256,
};

/* The one model of a file: its opaque colours and, unless `numbers` is NULL, their numbers in its
 * palette. Where there is no voxel, both are 0. */
bool wfc_parse_vox(wfc_reader *reader, wfc_raster *colors, wfc_raster *numbers);

#endif

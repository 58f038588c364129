/* Solutions as text. */
#ifndef WFC_FORMATS_WRITE_TEXT_H
#define WFC_FORMATS_WRITE_TEXT_H

#include "formats/syntax/reader.h"

/* What follows a cell. */
typedef struct wfc_punctuation {
    const char *in_row;
    const char *row_end;
    const char *grid_end;
} wfc_punctuation;

/* Writes each cell as a CSV field, with an empty line between layers. False if memory ran out, or
 * the scene was stopped. */
bool wfc_write_fields(FILE *stream, const wfc_scene *scene, const wfc_raster *raster,
                      wfc_punctuation marks);

wfc_status wfc_write_csv(const char *path, const wfc_scene *scene, wfc_error *error);
wfc_status wfc_write_mxgmn_text(const char *path, const wfc_scene *scene, wfc_error *error);

#endif

/* Pictures for reports. */
#ifndef WFC_HOST_PICTURES_H
#define WFC_HOST_PICTURES_H

#include <wfckit/formats.h>

/* Writes a scene as a PNG, enlarged by a whole factor to about `side` pixels if it is smaller. */
wfc_status wfc_write_enlarged(const char *path, wfc_document *document, const wfc_scene *scene,
                              uint32_t side, wfc_error *error);

/* Starts an SVG with a white ground. The caller ends it. */
void wfc_begin_svg(FILE *stream, size_t width, size_t height, uint32_t font_size);

#endif

/* The cells of any Tiled map, in the terms of a document's own map. */
#ifndef WFC_FORMATS_MAP_CELLS_H
#define WFC_FORMATS_MAP_CELLS_H

#include "formats/rulesets/document.h"

#define WFC_NO_LAYER UINT32_MAX

typedef struct wfc_map_view {
    wfc_map map;
    wfc_translation translation;         /* to the document's map */
    uint32_t layers[WFC_MAX_MAP_LAYERS]; /* which is each layer of that map, or WFC_NO_LAYER */
} wfc_map_view;

/* Reads a map. A sample's layers are matched by name, or else in order. A Wang set's layer is the
 * one with the most of its tiles. The view must not move afterwards. */
bool wfc_view_map(wfc_reader *reader, const wfc_folder *folder, const wfc_node *root,
                  const wfc_document *document, wfc_map_view *view);

/* Names each cell as the document's rules would. One that is empty on every layer is `empty`,
 * unless that is NULL. A tile of a tileset that the rules lack gets a name that says so. */
bool wfc_name_map_cells(wfc_reader *reader, const wfc_map_view *view, bool stacked,
                        const char *empty, wfc_raster *raster);

#endif

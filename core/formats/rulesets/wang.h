/* Tiled's Wang sets: today's, the hexadecimal ones from before Tiled 1.5, and older terrains. */
#ifndef WFC_FORMATS_WANG_H
#define WFC_FORMATS_WANG_H

#include "formats/rulesets/document.h"

/* The tile that stands for an empty cell, in a set that borders on one. */
#define WFC_EMPTY_TILE "empty"

/* The root of a tileset, or the first tileset that a map embeds, if it has rules; or NULL. */
const wfc_node *wfc_find_wang_tileset(const wfc_node *root);

bool wfc_parse_wang_set(wfc_reader *reader, const wfc_node *root, const char *subset,
                        wfc_document *document);

/* The name of the one colour that a tile has, in the first set where it has just one; or NULL. */
const char *wfc_terrain_of(const wfc_tileset *tileset, uint32_t id);

#endif

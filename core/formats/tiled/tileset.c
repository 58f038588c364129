#include "formats/tiled/map.h"

#include <string.h>

static bool read_pixels(wfc_reader *reader, const wfc_node *element, const char *name, uint32_t min,
                        uint32_t *number) {
    return wfc_node_whole(reader, wfc_node_child(element, name), min, WFC_MAX_IMAGE_SIDE, number);
}

static bool index_elements(wfc_reader *reader, wfc_tileset *tileset) {
    tileset->ids.pool = reader->pool;
    tileset->elements = wfc_reader_array(reader, tileset->root->count, sizeof *tileset->elements);
    WFC_EACH_ELEMENT(element, tileset->elements ? tileset->root : NULL, "tile") {
        const wfc_node *node = wfc_node_require(reader, element, "id");
        uint32_t id = 0;
        uint32_t number = 0;
        if (!node || !wfc_node_whole(reader, node, 0, WFC_MAX_TILE_ID, &id) ||
            !wfc_reader_intern(reader, &tileset->ids, (const char *)&id, sizeof id, &number)) {
            return false;
        }
        tileset->elements[number] = element;
    }
    return tileset->elements != NULL;
}

bool wfc_parse_tileset(wfc_reader *reader, const wfc_node *root, wfc_tileset *tileset) {
    const char *name = wfc_node_text(root, "name");
    const char *drawn_at = wfc_node_text(root, "tilerendersize");
    const wfc_node *offset = wfc_node_element(root, "tileoffset");
    tileset->root = root;
    tileset->file = reader->path;
    tileset->name = name ? name : "";
    tileset->fills_cell = drawn_at && strcmp(drawn_at, "grid") == 0;
    /* An empty collection of images has tiles of no size. */
    const uint32_t least = wfc_node_element(root, "image") != NULL;
    return wfc_node_require(reader, root, "tilewidth") &&
           wfc_node_require(reader, root, "tileheight") &&
           read_pixels(reader, root, "tilewidth", least, &tileset->size[0]) &&
           read_pixels(reader, root, "tileheight", least, &tileset->size[1]) &&
           read_pixels(reader, root, "margin", 0, &tileset->margin) &&
           read_pixels(reader, root, "spacing", 0, &tileset->spacing) &&
           wfc_node_within(reader, wfc_node_child(offset, "x"), WFC_MAX_IMAGE_SIDE,
                           &tileset->offset[0]) &&
           wfc_node_within(reader, wfc_node_child(offset, "y"), WFC_MAX_IMAGE_SIDE,
                           &tileset->offset[1]) &&
           index_elements(reader, tileset);
}

const wfc_node *wfc_tileset_element(const wfc_tileset *tileset, uint32_t id) {
    const uint32_t number = wfc_intern_find(&tileset->ids, &id, sizeof id);
    return number == WFC_NO_KEY ? NULL : tileset->elements[number];
}

bool wfc_tile_source_of(wfc_reader *reader, const wfc_tileset *tileset, uint32_t id,
                        wfc_tile_source *source) {
    const wfc_node *frame =
        wfc_node_element(wfc_node_element(wfc_tileset_element(tileset, id), "animation"), "frame");
    if (!wfc_node_whole(reader, wfc_node_child(frame, "tileid"), 0, WFC_MAX_TILE_ID, &id)) {
        return false;
    }
    const wfc_node *element = wfc_tileset_element(tileset, id);
    const wfc_node *own = wfc_node_element(element, "image");
    *source = own ? (wfc_tile_source){own, element, id}
                  : (wfc_tile_source){wfc_node_element(tileset->root, "image"), NULL, id};
    return true;
}

bool wfc_tile_box(wfc_reader *reader, const wfc_tileset *tileset, wfc_tile_source source,
                  const wfc_raster *image, uint32_t box[4]) {
    if (source.own) {
        memcpy(box, (uint32_t[]){0, 0, image->size[0], image->size[1]}, 4 * sizeof *box);
        return read_pixels(reader, source.own, "x", 0, &box[0]) &&
               read_pixels(reader, source.own, "y", 0, &box[1]) &&
               read_pixels(reader, source.own, "width", 1, &box[2]) &&
               read_pixels(reader, source.own, "height", 1, &box[3]);
    }
    const uint32_t width = image->size[0] + tileset->spacing;
    const uint32_t fitting = width > tileset->margin
                                 ? (width - tileset->margin) / (tileset->size[0] + tileset->spacing)
                                 : 0;
    const uint32_t columns = fitting > 0 ? fitting : 1;
    const uint64_t place[2] = {source.id % columns, source.id / columns};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const uint64_t at =
            tileset->margin + place[axis] * (tileset->size[axis] + tileset->spacing);
        box[axis] = at < UINT32_MAX ? (uint32_t)at : UINT32_MAX;
        box[2 + axis] = tileset->size[axis];
    }
    return true;
}

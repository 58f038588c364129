/* Loading the tiles' images, each file once however many tiles are cut from it. */
#include "formats/rulesets/document.h"
#include "formats/syntax/color.h"
#include "formats/syntax/packing.h"
#include "formats/syntax/png.h"
#include "formats/tiled/stack.h"

#include <string.h>

typedef struct image_cache {
    wfc_reader *reader;
    wfc_document *document;
    wfc_interner paths;
    wfc_raster *images; /* by path */
    size_t capacity;
} image_cache;

/* `base64` is NULL, or the file itself, which `path` then only names. */
static bool load(image_cache *cache, const char *path, const char *base64, wfc_origin origin,
                 wfc_raster *image) {
    wfc_reader *reader = cache->reader;
    const uint32_t known = cache->paths.count;
    uint32_t number = 0;
    if (!path || !wfc_reader_intern(reader, &cache->paths, path, strlen(path), &number) ||
        !wfc_reader_reserve(reader, &cache->images, &cache->capacity, number + 1, sizeof *image)) {
        return false;
    }
    if (number == known) {
        const bool compared = cache->document->ruleset.pixel_sockets;
        wfc_reader file = {.path = path, .pool = reader->pool, .error = reader->error};
        if (base64 ? wfc_base64_decode(&file, 0, base64, &file.bytes)
                   : wfc_reader_open_named(&file, &cache->document->art->folder, path,
                                           reader->error)) {
            wfc_parse_png(&file, compared ? WFC_PNG_COMPARED : WFC_PNG_DRAWN,
                          &cache->images[number]);
        }
        if (!wfc_reader_nested(reader, wfc_reader_close(&file), origin)) {
            return false;
        }
    }
    *image = cache->images[number];
    return true;
}

/* `clear` is the colour that stands for transparent, or 0. */
static bool cut(wfc_reader *reader, const char *name, wfc_origin origin, wfc_crop crop,
                uint32_t clear, wfc_raster *image) {
    if ((uint64_t)crop.x + crop.width > image->size[0] ||
        (uint64_t)crop.y + crop.height > image->size[1]) {
        reader->path = origin.file;
        return WFC_FAIL(reader, origin.line,
                        "tile \"%s\" needs %ux%u pixels from (%u, %u) of %s, which is only %ux%u",
                        name, crop.width, crop.height, crop.x, crop.y, image->file, image->size[0],
                        image->size[1]);
    }
    uint32_t *pixels = wfc_reader_array(reader, (size_t)crop.width * crop.height, sizeof *pixels);
    for (size_t y = 0; pixels && y < crop.height; y++) {
        const uint32_t *row = image->values + (crop.y + y) * image->size[0] + crop.x;
        for (size_t x = 0; x < crop.width; x++) {
            pixels[y * crop.width + x] = row[x] == clear ? 0 : row[x];
        }
    }
    *image =
        (wfc_raster){.size = {crop.width, crop.height, 1}, .values = pixels, .file = image->file};
    return pixels != NULL;
}

bool wfc_add_picture(wfc_reader *reader, wfc_art *art, uint32_t global_id, wfc_raster picture) {
    uint32_t number = 0;
    if (!wfc_reader_reserve(reader, &art->pictures, &art->picture_capacity,
                            art->pictured_ids.count + 1, sizeof picture) ||
        !wfc_reader_intern(reader, &art->pictured_ids, (const char *)&global_id, sizeof global_id,
                           &number)) {
        return false;
    }
    art->pictures[number] = picture;
    return true;
}

/* Leaves `picture` without values if the tile has no image. */
static bool load_from_tileset(image_cache *cache, uint32_t global_id, wfc_raster *picture) {
    wfc_reader *reader = cache->reader;
    const wfc_tileset *tileset = wfc_map_tileset(cache->document->art->map, global_id);
    wfc_tile_source source = {0};
    *picture = (wfc_raster){0};
    if (!tileset) {
        return true;
    }
    reader->path = tileset->file;
    if (!wfc_tile_source_of(reader, tileset, global_id - tileset->first_id, &source)) {
        return false;
    }
    const wfc_node *data = wfc_node_element(source.image, "data");
    const char *named = wfc_node_text(source.image, "source");
    if (!source.image || (!data && !named)) {
        return true;
    }
    const wfc_origin origin = {tileset->file, source.image->line};
    const char *path = data ? wfc_reader_print(reader, "the embedded image of tile %u",
                                               tileset->first_id + (source.own ? source.id : 0))
                            : wfc_reader_beside(reader, named);
    const char *clear = wfc_node_text(source.image, "trans");
    char text[WFC_COLOR_TEXT_SIZE];
    uint32_t color = 0;
    snprintf(text, sizeof text, "#%.6s", clear ? clear + (clear[0] == '#') : "");
    wfc_color_parse(text, &color);
    uint32_t box[4];
    snprintf(text, sizeof text, "%u", source.id & WFC_ID_BITS);
    return load(cache, path, data ? data->text : NULL, origin, picture) &&
           wfc_tile_box(reader, tileset, source, picture, box) &&
           cut(reader, text, origin, (wfc_crop){box[0], box[1], box[2], box[3]}, color, picture) &&
           wfc_add_picture(reader, cache->document->art, global_id, *picture);
}

static bool load_tile(image_cache *cache, wfc_tile *tile) {
    wfc_reader *reader = cache->reader;
    const wfc_tile_art *art = wfc_document_tile_art(cache->document, tile);
    uint32_t count = 0;
    while (count < WFC_MAX_TILE_IMAGES && art->files[count]) {
        count++;
    }
    wfc_raster *images = wfc_reader_array(reader, count + art->from_tileset, sizeof *images);
    for (uint32_t i = 0; images && i < count; i++) {
        if (!load(cache, art->files[i], NULL, tile->origin, &images[i]) ||
            (art->crop.width > 0 &&
             !cut(reader, tile->name, tile->origin, art->crop, 0, &images[i]))) {
            return false;
        }
    }
    if (images && art->from_tileset && load_from_tileset(cache, art->global_id, images)) {
        count = images->values != NULL;
    }
    tile->images = count > 0 ? images : NULL;
    tile->image_count = images ? count : 0;
    return reader->status == WFC_OK;
}

static bool load_stacks(image_cache *cache) {
    wfc_art *art = cache->document->art;
    for (uint32_t i = 0; i < art->sample_names.count; i++) {
        const wfc_stack stack = wfc_stack_named(art->map, art->sample_names.keys[i]);
        for (uint32_t layer = 0; layer < art->map->layer_count; layer++) {
            const uint32_t id = stack.cells[layer] & WFC_ID_BITS;
            wfc_raster picture;
            if (id == 0 || wfc_intern_find(&art->pictured_ids, &id, sizeof id) != WFC_NO_KEY) {
                continue;
            }
            if (!load_from_tileset(cache, id, &picture) || !picture.values) {
                return WFC_FAIL(cache->reader, 0, "tile %u of the map has no image to draw", id);
            }
        }
    }
    return true;
}

/* The cell of a collection is the size that more than half its tiles have, if any is. */
static void measure_cell(const wfc_art *art) {
    uint32_t *cell = art->map->cell;
    memcpy(cell, art->map->tilesets->size, sizeof art->map->cell);
    for (uint32_t i = 0, lead = 0; i < art->pictured_ids.count; i++) {
        if (lead == 0) {
            memcpy(cell, art->pictures[i].size, sizeof art->map->cell);
        }
        lead =
            memcmp(cell, art->pictures[i].size, sizeof art->map->cell) == 0 ? lead + 1 : lead - 1;
    }
}

/* A Wang set whose tiles just fill their cells is drawn like any other set of tiles. */
static bool lay_out_wang_set(wfc_reader *reader, const wfc_document *document) {
    wfc_art *art = document->art;
    const wfc_map *map = art->map;
    if (map->cell[0] == 0) {
        measure_cell(art);
    }
    bool regular = map->kind == WFC_MAP_ORTHOGONAL && map->tilesets->offset[0] == 0 &&
                   map->tilesets->offset[1] == 0;
    bool complete = true;
    wfc_tile *empty = NULL;
    for (wfc_tile *tile = art->tiles; tile < art->tiles + document->ruleset.tile_count; tile++) {
        const wfc_tile_art *own = wfc_document_tile_art(document, tile);
        if (own->from_tileset && own->global_id == 0) {
            empty = tile;
        } else if (own->from_tileset && tile->images) {
            regular = regular && memcmp(tile->images->size, map->cell, sizeof map->cell) == 0 &&
                      (map->cell[0] == map->cell[1] || !(tile->variants & WFC_VARIANTS_ROTATE));
        } else {
            complete = false;
        }
    }
    art->drawn_as_map = complete && !regular;
    wfc_raster *clear = empty && art->pictures ? wfc_reader_array(reader, 1, sizeof *clear) : NULL;
    if (clear) {
        const uint32_t *size = art->pictures->size;
        *clear = (wfc_raster){
            .size = {size[0], size[1], 1},
            .values = wfc_reader_array(reader, (size_t)size[0] * size[1], sizeof(uint32_t))};
        empty->images = clear;
        empty->image_count = 1;
    }
    return reader->status == WFC_OK;
}

wfc_status wfc_load_images(wfc_document *document, wfc_error *error) {
    wfc_art *art = document->art;
    if (art->images_loaded) {
        return WFC_OK;
    }
    wfc_pool *pool = &art->folder.store->pool;
    wfc_reader reader = {.path = document->ruleset.file, .pool = pool, .error = error};
    image_cache cache = {.reader = &reader, .document = document, .paths.pool = pool};
    for (uint32_t i = 0; i < document->ruleset.tile_count; i++) {
        if (!load_tile(&cache, &art->tiles[i])) {
            return reader.status;
        }
    }
    if (art->map && art->map->tileset_count > 0) {
        (void)(document->ruleset.sample ? load_stacks(&cache)
                                        : lay_out_wang_set(&reader, document));
    }
    art->images_loaded = reader.status == WFC_OK;
    return reader.status;
}

/* Loading the tiles' images, each file once however many tiles are cut from it. */
#include "formats/rulesets/document.h"
#include "formats/syntax/png.h"

#include <string.h>

typedef struct image_cache {
    const wfc_document *document;
    wfc_interner paths;
    wfc_raster *images; /* by path */
    size_t capacity;
} image_cache;

static const wfc_raster *load(wfc_reader *reader, image_cache *cache, const char *path,
                              wfc_origin origin) {
    const uint32_t known = cache->paths.count;
    uint32_t number = 0;
    if (!wfc_reader_intern(reader, &cache->paths, path, strlen(path), &number) ||
        !wfc_reader_reserve(reader, &cache->images, &cache->capacity, number + 1,
                            sizeof *cache->images)) {
        return NULL;
    }
    if (number == known) {
        const bool compared = cache->document->ruleset.pixel_sockets;
        wfc_reader file;
        if (wfc_document_open(cache->document, path, &file, reader->error)) {
            wfc_parse_png(&file, compared ? WFC_PNG_COMPARED : WFC_PNG_DRAWN,
                          &cache->images[number]);
        }
        if (!wfc_reader_nested(reader, wfc_reader_close(&file), origin)) {
            return NULL;
        }
    }
    return &cache->images[number];
}

static bool cut(wfc_reader *reader, const wfc_tile *tile, const wfc_tile_art *art,
                wfc_raster *image) {
    const wfc_crop crop =
        art->crop.width > 0 ? art->crop : (wfc_crop){0, 0, image->size[0], image->size[1]};
    if ((uint64_t)crop.x + crop.width > image->size[0] ||
        (uint64_t)crop.y + crop.height > image->size[1]) {
        reader->path = tile->origin.file;
        return WFC_FAIL(reader, tile->origin.line,
                        "tile \"%s\" needs %ux%u pixels from (%u, %u) of %s, which is only %ux%u",
                        tile->name, crop.width, crop.height, crop.x, crop.y, image->file,
                        image->size[0], image->size[1]);
    }
    if (art->crop.width == 0 && art->clear_color == 0) {
        return true;
    }
    uint32_t *pixels = wfc_reader_array(reader, (size_t)crop.width * crop.height, sizeof *pixels);
    for (size_t y = 0; pixels && y < crop.height; y++) {
        const uint32_t *row = image->values + (crop.y + y) * image->size[0] + crop.x;
        for (size_t x = 0; x < crop.width; x++) {
            pixels[y * crop.width + x] = row[x] == art->clear_color ? 0 : row[x];
        }
    }
    *image =
        (wfc_raster){.size = {crop.width, crop.height, 1}, .values = pixels, .file = image->file};
    return pixels != NULL;
}

static bool load_tile(wfc_reader *reader, image_cache *cache, wfc_tile *tile) {
    const wfc_tile_art *art = wfc_document_tile_art(cache->document, tile);
    uint32_t count = 0;
    while (count < WFC_MAX_TILE_IMAGES && art->files[count]) {
        count++;
    }
    wfc_raster *images = wfc_reader_array(reader, count, sizeof *images);
    for (uint32_t i = 0; images && i < count; i++) {
        const wfc_raster *whole = load(reader, cache, art->files[i], tile->origin);
        if (!whole) {
            return false;
        }
        images[i] = *whole;
        if (!cut(reader, tile, art, &images[i])) {
            return false;
        }
    }
    tile->images = count > 0 ? images : NULL;
    tile->image_count = images ? count : 0;
    return images != NULL;
}

wfc_status wfc_load_images(wfc_document *document, wfc_error *error) {
    wfc_art *art = document->art;
    if (art->images_loaded) {
        return WFC_OK;
    }
    wfc_reader reader = {.path = document->ruleset.file, .pool = &art->store->pool, .error = error};
    image_cache cache = {.document = document, .paths.pool = &art->store->pool};
    for (uint32_t i = 0; i < document->ruleset.tile_count; i++) {
        if (!load_tile(&reader, &cache, &art->tiles[i])) {
            return reader.status;
        }
    }
    art->images_loaded = true;
    return WFC_OK;
}

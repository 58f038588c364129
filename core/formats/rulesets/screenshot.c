/* An image that is made of square tiles: a screenshot of a map, or enlarged pixel art. */
#include "formats/grids/orient_raster.h"
#include "formats/rulesets/samples.h"
#include "formats/syntax/color.h"
#include "rules/box.h"
#include "rules/windows.h"

#include <string.h>

typedef struct cutter {
    wfc_reader *reader;
    uint32_t side;
    uint32_t *block; /* the pixels of the tile in hand */
    size_t bytes;
    uint32_t next[WFC_AXES]; /* the tile to take */
} cutter;

static bool is_plain(const uint32_t *block, size_t bytes) {
    return memcmp(block, block + 1, bytes - sizeof *block) == 0;
}

/* Gives `tiles` its size, and returns room for its values. */
static uint32_t *start_cutting(cutter *cut, const wfc_raster *image, wfc_raster *tiles) {
    const uint32_t side = cut->side;
    if (image->size[0] % side != 0 || image->size[1] % side != 0) {
        cut->reader->path = image->file;
        wfc_reader_report(cut->reader, 0,
                          "the image is %ux%u, which is no whole number of tiles %u pixels a side; "
                          "crop it to their edges",
                          image->size[0], image->size[1], side);
        return NULL;
    }
    *tiles = (wfc_raster){.size = {image->size[0] / side, image->size[1] / side, 1},
                          .file = image->file};
    cut->bytes = (size_t)side * side * sizeof *cut->block;
    cut->block = wfc_reader_array(cut->reader, cut->bytes, 1);
    uint32_t *values = wfc_reader_array(cut->reader, wfc_box_volume(tiles->size), sizeof *values);
    tiles->values = values;
    return cut->block ? values : NULL;
}

static void take_block(cutter *cut, const wfc_raster *image, const wfc_raster *tiles) {
    const uint32_t at[WFC_AXES] = {cut->next[0] * cut->side, cut->next[1] * cut->side, 0};
    wfc_box_read(image, at, (uint32_t[]){cut->side, cut->side, 1}, cut->block);
    wfc_box_next(tiles->size, cut->next);
}

/* A plain tile is named by its colour, and any other by its number. */
static bool add_block(const cutter *cut, wfc_art *art, uint32_t number) {
    wfc_reader *reader = cut->reader;
    if (number == WFC_MAX_TILES) {
        return WFC_FAIL(reader, 0, "more than %d different tiles; is the tile size right?",
                        WFC_MAX_TILES);
    }
    char color[WFC_COLOR_TEXT_SIZE];
    wfc_color_format(cut->block[0], color);
    if (!wfc_reader_reserve(reader, &art->block_names, &art->block_capacity, number + 1,
                            sizeof *art->block_names)) {
        return false;
    }
    art->block_names[number] = is_plain(cut->block, cut->bytes)
                                   ? wfc_reader_print(reader, "%s", color)
                                   : wfc_reader_print(reader, "%u", number);
    const wfc_raster picture = {.size = {cut->side, cut->side, 1},
                                .values = (const void *)art->blocks.keys[number]};
    return art->block_names[number] && wfc_add_picture(reader, art, number + 1, picture);
}

static bool add_screenshot(wfc_examples *examples, const wfc_raster *image) {
    wfc_art *art = examples->document->art;
    cutter cut = {.reader = examples->reader, .side = art->options.tile_size};
    wfc_raster tiles;
    uint32_t *values = start_cutting(&cut, image, &tiles);
    if (!values) {
        return false;
    }
    for (size_t i = 0; i < wfc_box_volume(tiles.size); i++) {
        const uint32_t known = art->blocks.count;
        take_block(&cut, image, &tiles);
        if (!wfc_reader_intern(cut.reader, &art->blocks, (const char *)cut.block, cut.bytes,
                               &values[i]) ||
            (values[i] == known && !add_block(&cut, art, known))) {
            return false;
        }
    }
    tiles.names = art->block_names;
    tiles.name_count = art->blocks.count;
    return wfc_examples_add(examples, tiles);
}

static wfc_sample *make_sample(void *tiles, wfc_map_reading way) {
    return wfc_examples_finish_as(tiles, way);
}

/* Pixel art keeps the defaults of an image. Tiles get those of a map, and turn with their cells. */
static wfc_sample *learn_tiles(wfc_examples *tiles, const wfc_examples *images) {
    wfc_reader *reader = tiles->reader;
    const wfc_read_options *options = &tiles->document->art->options;
    for (uint32_t k = 1; options->symmetry_given && k < options->symmetry; k++) {
        for (size_t i = 0; i < images->count; i++) {
            const wfc_raster turned =
                wfc_orient_raster(reader->pool, &images->rasters[i], wfc_sample_orientation(k));
            if (!turned.values || !add_screenshot(tiles, &turned)) {
                wfc_reader_out_of_memory(reader);
                return NULL;
            }
        }
    }
    wfc_sample *sample =
        wfc_learn_painted(reader, tiles->document, &(wfc_painted){make_sample, .context = tiles});
    if (sample) {
        sample->ground = options->ground;
    }
    return sample;
}

wfc_sample *wfc_learn_screenshots(wfc_examples *images) {
    wfc_reader *reader = images->reader;
    wfc_art *art = images->document->art;
    wfc_examples tiles = {.reader = reader, .document = images->document};
    art->drawn_as_map = true;
    art->map = wfc_reader_array(reader, 1, sizeof *art->map);
    if (!art->map || !wfc_map_add_plain_layer(reader, art->map)) {
        return NULL;
    }
    art->map->cell[0] = art->map->cell[1] = art->options.tile_size;
    for (size_t i = 0; i < images->count; i++) {
        if (!add_screenshot(&tiles, &images->rasters[i])) {
            return NULL;
        }
    }
    bool plain = true;
    for (uint32_t i = 0; i < art->blocks.count; i++) {
        plain = plain && art->block_names[i][0] == '#';
    }
    return plain ? wfc_examples_finish(&tiles) : learn_tiles(&tiles, images);
}

bool wfc_name_blocks(wfc_reader *reader, const wfc_art *art, const char *clear, wfc_raster *image) {
    cutter cut = {.reader = reader, .side = art->options.tile_size};
    wfc_interner names = {.pool = reader->pool};
    wfc_raster tiles;
    uint32_t *values = start_cutting(&cut, image, &tiles);
    if (!values) {
        return false;
    }
    for (size_t i = 0; i < wfc_box_volume(tiles.size); i++) {
        take_block(&cut, image, &tiles);
        const uint32_t number = wfc_intern_find(&art->blocks, cut.block, cut.bytes);
        const char *name =
            number == WFC_NO_KEY ? "a tile that the sample lacks" : art->block_names[number];
        if (cut.block[0] == 0 && is_plain(cut.block, cut.bytes) &&
            (number == WFC_NO_KEY || !clear[0])) {
            name = clear;
        }
        if (!wfc_reader_intern(reader, &names, name, strlen(name), &values[i])) {
            return false;
        }
    }
    tiles.names = names.keys;
    tiles.name_count = names.count;
    *image = tiles;
    return true;
}

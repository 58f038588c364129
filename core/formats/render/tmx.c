/* A Tiled map of one layer, which refers to the .tsx file that the rules came from. */
#include "formats/grids/write_text.h"
#include "formats/render/stage.h"
#include "support/origin.h"
#include "support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Tiled swaps the axes first, and then mirrors. */
static const uint32_t MIRROR_X = 1U << 31;
static const uint32_t MIRROR_Y = 1U << 30;
static const uint32_t SWAP_AXES = 1U << 29;

static uint32_t global_id(const wfc_stage *stage, wfc_tile_id tile) {
    if (tile >= WFC_MAX_TILES) {
        return 0;
    }
    const wfc_entry *entry = &stage->model->entries[tile];
    const wfc_point probe =
        wfc_orient_point(WFC_GRID_SQUARE, entry->orientation, (wfc_point){{1, 2, 0}});
    return (wfc_document_tile_art(stage->scene->document, entry->tile)->tiled_id + 1) |
           (probe.at[0] < 0 ? MIRROR_X : 0) | (probe.at[1] < 0 ? MIRROR_Y : 0) |
           (fabs(probe.at[0]) > 1.5 ? SWAP_AXES : 0);
}

/* The output, with each name replaced by its tile's global id. */
static wfc_raster numbered_output(wfc_stage *stage) {
    wfc_raster output = stage->scene->output;
    const char **ids = wfc_pool_array(&stage->pool, output.name_count, sizeof *ids);
    for (uint32_t i = 0; ids && i < output.name_count; i++) {
        ids[i] = wfc_textf(&stage->pool, "%u", global_id(stage, stage->tiles[i]));
    }
    output.names = ids;
    return output;
}

/* The way from one absolute file's folder to another file, so that the two can move together. */
static void put_relative_path(FILE *stream, const char *from, const char *to) {
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    for (from += shared; *from; from++) {
        fputs(*from == '/' ? "../" : "", stream);
    }
    wfc_xml_write_text(stream, to + shared);
}

static void put_head(const wfc_stage *stage, const wfc_file_writer *file, const char *tileset) {
    FILE *stream = file->stream;
    const wfc_tiled_layout *layout = &stage->scene->document->art->tiled;
    const uint32_t *size = stage->scene->output.size;
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<map version=\"1.5\" orientation=\"%s\" renderorder=\"right-down\" width=\"%u\" "
            "height=\"%u\" tilewidth=\"%u\" tileheight=\"%u\" infinite=\"0\" nextlayerid=\"2\" "
            "nextobjectid=\"1\">\n <tileset firstgid=\"1\" source=\"",
            layout->isometric ? "isometric" : "orthogonal", size[0], size[1], layout->cell[0],
            layout->cell[1]);
    char *map = file->temporary ? realpath(file->temporary, NULL) : NULL;
    put_relative_path(stream, map ? map : "", tileset);
    free(map);
    fprintf(stream,
            "\"/>\n <layer id=\"1\" name=\"wfckit\" width=\"%u\" height=\"%u\">\n"
            "  <data encoding=\"csv\">\n",
            size[0], size[1]);
}

static wfc_status write_map(wfc_stage *stage, const char *tileset) {
    const wfc_raster ids = numbered_output(stage);
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, stage->path, stage->error));
    put_head(stage, &file, tileset);
    if (stage->pool.failed ||
        !wfc_write_fields(file.stream, stage->scene, &ids, (wfc_punctuation){",", ",\n", "\n"})) {
        wfc_file_abandon(&file);
        return wfc_out_of_memory(stage->error);
    }
    fputs("</data>\n </layer>\n</map>\n", file.stream);
    return wfc_file_commit(&file, stage->error);
}

wfc_status wfc_write_tmx(wfc_stage *stage) {
    const char *source = stage->scene->document->art->tiled.tileset;
    char *tileset = stage->flat ? NULL : realpath(source, NULL);
    if (!tileset) {
        return WFC_REFUSE(stage->error, "%s: a map needs tiles, and the file %s", stage->path,
                          source);
    }
    const wfc_status status = write_map(stage, tileset);
    free(tileset);
    return status;
}

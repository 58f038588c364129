/* The layout of baked rules. Any change to it needs a new VERSION, and stored files of the earlier
 * ones must still open. */
#include "generator/baked.h"

#include "generator/codec.h"
#include "rules/box.h"
#include "support/checksum.h"

#include <string.h>

enum {
    VERSION = 3,
    CHECKSUM_BYTES = 8,
};

static const char SIGNATURE[] = {'W', 'F', 'C', 'B'};

static void code_names(wfc_codec *codec, const char *const **names, uint64_t count) {
    const char **items = wfc_code_items(codec, (void *)names, count, sizeof *items);
    for (size_t i = 0; items && i < count; i++) {
        wfc_code_text(codec, &items[i]);
    }
}

static void code_counted_names(wfc_codec *codec, const char *const **names, uint32_t *count) {
    wfc_code_number(codec, count);
    code_names(codec, names, *count);
}

/* Returns the number of cells. */
static size_t code_size(wfc_codec *codec, uint32_t size[WFC_AXES]) {
    uint64_t cells = 1;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        wfc_code_number(codec, &size[axis]);
        cells *= size[axis];
        cells = wfc_codec_require(codec, cells >= 1 && cells <= WFC_MAX_CELLS) ? cells : 0;
    }
    return (size_t)cells;
}

static void code_raster(wfc_codec *codec, wfc_raster *raster) {
    const size_t cells = code_size(codec, raster->size);
    code_counted_names(codec, &raster->names, &raster->name_count);
    uint32_t *values = wfc_code_items(codec, &raster->values, cells, sizeof *values);
    if (values && raster->name_count == 0) {
        wfc_code_bytes(codec, values, cells * sizeof *values);
    }
    for (size_t i = 0; values && raster->name_count > 0 && i < cells; i++) {
        values[i] = wfc_code_value(codec, values[i], raster->name_count - 1);
    }
}

static void code_rasters(wfc_codec *codec, const wfc_raster **rasters, uint32_t *count) {
    wfc_raster *items = wfc_code_list(codec, (void *)rasters, count, sizeof *items);
    for (uint32_t i = 0; i < *count; i++) {
        code_raster(codec, &items[i]);
    }
}

static void code_path(wfc_codec *codec, wfc_path *path) {
    wfc_point *points = wfc_code_list(codec, &path->points, &path->point_count, sizeof *points);
    for (size_t i = 0; i < (size_t)path->point_count * WFC_AXES; i++) {
        wfc_code_real(codec, &points[i / WFC_AXES].at[i % WFC_AXES]);
    }
    wfc_timing_key *keys = wfc_code_list(codec, &path->timing, &path->timing_count, sizeof *keys);
    for (uint32_t i = 0; i < path->timing_count; i++) {
        wfc_code_real(codec, &keys[i].time);
        wfc_code_real(codec, &keys[i].progress);
    }
}

static void code_part(wfc_codec *codec, wfc_part *part) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        wfc_code_number(codec, &part->at[axis]);
    }
    for (wfc_socket *socket = part->sockets; socket < part->sockets + WFC_MAX_FACES; socket++) {
        wfc_code_number(codec, &socket->columns);
        wfc_code_number(codec, &socket->rows);
        code_names(codec, &socket->labels,
                   (uint64_t)socket->columns * (socket->rows > 0 ? socket->rows : 1));
    }
    wfc_code_bytes(codec, part->links, sizeof part->links);
    for (uint32_t face = 0; codec->version >= 2 && face < WFC_MAX_FACES; face++) {
        wfc_code_text_or_null(codec, &part->networks[face]);
    }
    wfc_path *paths = wfc_code_list(codec, &part->paths, &part->path_count, sizeof *paths);
    for (uint32_t i = 0; i < part->path_count; i++) {
        code_path(codec, &paths[i]);
    }
}

/* Only an image that gives sockets is kept. */
static void code_tile(wfc_codec *codec, wfc_tile *tile, bool pixel_sockets) {
    wfc_code_text(codec, &tile->name);
    wfc_code_real(codec, &tile->weight);
    tile->variants = (wfc_variants)wfc_code_value(codec, tile->variants, WFC_VARIANTS_CUBE);
    wfc_code_bytes(codec, &tile->symmetry, 1);
    code_part(codec, &tile->body);
    wfc_part *parts = wfc_code_list(codec, &tile->parts, &tile->part_count, sizeof *parts);
    for (uint32_t i = 0; i < tile->part_count; i++) {
        code_part(codec, &parts[i]);
    }
    tile->image_count = pixel_sockets && tile->image_count > 0;
    code_rasters(codec, &tile->images, &tile->image_count);
    code_counted_names(codec, &tile->tags, &tile->tag_count);
}

static void code_pairs(wfc_codec *codec, wfc_pair_list *list) {
    uint32_t count = (uint32_t)list->count;
    wfc_code_flag(codec, &list->given);
    wfc_pair *pairs = wfc_code_list(codec, &list->pairs, &count, sizeof *pairs);
    list->count = count;
    for (uint32_t i = 0; i < count; i++) {
        wfc_code_text(codec, &pairs[i].first);
        wfc_code_text(codec, &pairs[i].second);
        if (codec->version >= 3) {
            pairs[i].variants =
                (wfc_variants)wfc_code_value(codec, pairs[i].variants, WFC_VARIANTS_CUBE);
        }
    }
}

static void code_sample(wfc_codec *codec, wfc_sample *sample) {
    code_raster(codec, &sample->raster);
    wfc_code_number(codec, &sample->pattern);
    wfc_code_number(codec, &sample->symmetry);
    wfc_code_flag(codec, &sample->wrap);
    sample->ground = (int32_t)wfc_code_value(codec, (uint32_t)(sample->ground + WFC_MAX_TILES),
                                             2 * WFC_MAX_TILES) -
                     WFC_MAX_TILES;
    code_rasters(codec, &sample->others, &sample->other_count);
    for (uint32_t i = 0; i < sample->other_count; i++) {
        wfc_codec_require(codec, sample->others[i].name_count == sample->raster.name_count);
    }
    uint32_t tagged = sample->raster.name_count;
    if (codec->version >= 3 && tagged == 0) {
        uint32_t *colours = wfc_code_list(codec, &sample->tagged_colours,
                                          &sample->tagged_colour_count, sizeof *colours);
        tagged = sample->tagged_colour_count;
        for (uint32_t i = 0; i < tagged; i++) {
            wfc_code_bytes(codec, &colours[i], sizeof *colours);
        }
    }
    tagged *= wfc_code_value(codec, sample->tags != NULL, 1);
    wfc_tag_list *tags = wfc_code_items(codec, &sample->tags, tagged, sizeof *tags);
    for (uint32_t i = 0; tags && i < tagged; i++) {
        code_counted_names(codec, &tags[i].tags, &tags[i].count);
    }
}

static void code_ruleset(wfc_codec *codec, wfc_ruleset *ruleset) {
    ruleset->grid = (wfc_grid_kind)wfc_code_value(codec, ruleset->grid, WFC_GRID_GRAPH);
    if (wfc_code_value(codec, ruleset->sample != NULL, 1) == 1) {
        wfc_sample *sample = wfc_code_items(codec, &ruleset->sample, 1, sizeof *sample);
        if (sample) {
            code_sample(codec, sample);
        }
        for (uint32_t axis = 0; codec->version >= 3 && axis < WFC_AXES; axis++) {
            code_pairs(codec, &ruleset->forbid[axis]);
        }
        return;
    }
    wfc_code_flag(codec, &ruleset->pixel_sockets);
    wfc_code_flag(codec, &ruleset->bare_first_variant);
    wfc_tile *tiles = wfc_code_list(codec, &ruleset->tiles, &ruleset->tile_count, sizeof *tiles);
    for (uint32_t i = 0; i < ruleset->tile_count; i++) {
        code_tile(codec, &tiles[i], ruleset->pixel_sockets);
    }
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        code_pairs(codec, &ruleset->allow[axis]);
        code_pairs(codec, &ruleset->forbid[axis]);
    }
    code_pairs(codec, &ruleset->neighbours);
}

static void code_graph(wfc_codec *codec, wfc_sources *sources) {
    wfc_grid *graph = &sources->graph;
    uint32_t count = (uint32_t)graph->edge_count;
    code_counted_names(codec, &sources->nodes, &graph->size[0]);
    graph->kind = WFC_GRID_GRAPH;
    graph->size[1] = graph->size[2] = 1;
    wfc_edge *edges = wfc_code_list(codec, &graph->edges, &count, sizeof *edges);
    graph->edge_count = count;
    for (uint32_t i = 0; i < count; i++) {
        wfc_code_number(codec, &edges[i].from);
        wfc_code_number(codec, &edges[i].to);
        edges[i].face = (wfc_face)wfc_code_value(codec, edges[i].face, WFC_MAX_FACES - 1);
    }
    const bool turned =
        codec->version >= 3 && wfc_code_value(codec, graph->to_faces != NULL, 1) == 1;
    wfc_face *to_faces =
        wfc_code_items(codec, &graph->to_faces, turned ? count : 0, sizeof *to_faces);
    for (uint32_t i = 0; to_faces && i < count; i++) {
        to_faces[i] = (wfc_face)wfc_code_value(codec, to_faces[i], WFC_MAX_FACES - 1);
    }
}

static void code_sources(wfc_codec *codec, wfc_sources *sources) {
    wfc_ruleset *ruleset = wfc_code_items(codec, &sources->ruleset, 1, sizeof *ruleset);
    if (ruleset == NULL) {
        return;
    }
    code_ruleset(codec, ruleset);
    if (ruleset->grid == WFC_GRID_GRAPH) {
        code_graph(codec, sources);
    }
    sources->side.side = (wfc_face)wfc_code_value(codec, sources->side.side, WFC_MAX_FACES - 1);
    wfc_code_text_or_null(codec, &sources->side.tiles);
    wfc_socket *all_over = &sources->all_over;
    const char **labels =
        wfc_code_list(codec, &all_over->labels, &all_over->columns, sizeof *labels);
    for (uint32_t i = 0; i < all_over->columns; i++) {
        wfc_code_text_or_null(codec, &labels[i]);
    }
}

static void code_weights(wfc_codec *codec, wfc_baked_weights *weights) {
    wfc_code_text(codec, &weights->path);
    const size_t cells = code_size(codec, weights->size);
    float *factors = wfc_code_items(codec, &weights->factors, cells, sizeof *factors);
    for (size_t i = 0; factors && i < cells; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &factors[i], sizeof bits);
        wfc_code_number(codec, &bits);
        memcpy(&factors[i], &bits, sizeof bits);
    }
}

static void code_baked(wfc_codec *codec, wfc_baked *baked) {
    code_sources(codec, &baked->sources);
    uint32_t has_cells = baked->cells != NULL;
    code_rasters(codec, &baked->cells, &has_cells);
    wfc_baked_weights *weights =
        wfc_code_list(codec, &baked->weights, &baked->weight_count, sizeof *weights);
    for (uint32_t i = 0; i < baked->weight_count; i++) {
        code_weights(codec, &weights[i]);
    }
    wfc_given *options =
        wfc_code_list(codec, &baked->options, &baked->option_count, sizeof *options);
    for (uint32_t i = 0; i < baked->option_count; i++) {
        wfc_code_text(codec, &options[i].name);
        wfc_code_text_or_null(codec, &options[i].value);
    }
}

static void find_checksum(const void *bytes, size_t size, uint8_t checksum[CHECKSUM_BYTES]) {
    const uint64_t sum = wfc_checksum(bytes, size);
    for (uint32_t i = 0; i < CHECKSUM_BYTES; i++) {
        checksum[i] = (uint8_t)(sum >> 8 * i);
    }
}

wfc_status wfc_encode_baked(const wfc_baked *baked, wfc_pool *pool, const void **bytes,
                            size_t *size, wfc_error *error) {
    wfc_codec codec = {.version = VERSION, .pool = pool, .texts.pool = pool};
    wfc_baked copy = *baked;
    char signature[sizeof SIGNATURE];
    uint8_t checksum[CHECKSUM_BYTES];
    wfc_code_bytes(&codec, memcpy(signature, SIGNATURE, sizeof signature), sizeof signature);
    wfc_code_value(&codec, VERSION, VERSION);
    code_baked(&codec, &copy);
    find_checksum(codec.output, codec.at, checksum);
    wfc_code_bytes(&codec, checksum, sizeof checksum);
    *bytes = codec.output;
    *size = codec.at;
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    return codec.malformed ? WFC_REFUSE(error, "these rules are past the limits of the baked form")
                           : WFC_OK;
}

wfc_status wfc_decode_baked(const void *bytes, size_t size, wfc_pool *pool, wfc_baked *baked,
                            wfc_error *error) {
    if (bytes == NULL || size < sizeof SIGNATURE + CHECKSUM_BYTES ||
        memcmp(bytes, SIGNATURE, sizeof SIGNATURE) != 0) {
        return WFC_REFUSE(error,
                          "these are not baked rules; write them with wfc-solve RULES --bake FILE");
    }
    wfc_codec codec = {.pool = pool,
                       .input = bytes,
                       .at = sizeof SIGNATURE,
                       .size = size - CHECKSUM_BYTES,
                       .texts.pool = pool};
    const uint32_t version = wfc_code_value(&codec, 0, UINT32_MAX);
    if (version > VERSION) {
        return WFC_REFUSE(error,
                          "the rules were baked in version %u, but this library reads up to "
                          "version %d; update it",
                          version, VERSION);
    }
    uint8_t checksum[CHECKSUM_BYTES];
    find_checksum(bytes, codec.size, checksum);
    if (memcmp(checksum, codec.input + codec.size, sizeof checksum) != 0) {
        return WFC_REFUSE(
            error, "the baked rules are damaged or cut short; read the whole file, as binary");
    }
    codec.version = version;
    *baked = (wfc_baked){0};
    code_baked(&codec, baked);
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    return wfc_codec_require(&codec, version > 0 && codec.at == codec.size)
               ? WFC_OK
               : WFC_REFUSE(error, "the baked rules are malformed at byte %zu", codec.at);
}

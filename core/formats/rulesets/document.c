/* Choosing a ruleset's reader, and what those readers share. */
#include "formats/rulesets/document.h"

#include "formats/rulesets/samples.h"
#include "formats/rulesets/wang.h"

#include <string.h>

wfc_read_options wfc_default_read_options(void) {
    return (wfc_read_options){.pattern = 3, .symmetry = 8, .wrap = true};
}

bool wfc_document_reserve(wfc_reader *reader, wfc_document *document, uint32_t count) {
    wfc_art *art = document->art;
    if (count > WFC_MAX_TILES) {
        return WFC_FAIL(reader, 0, "%u tiles are more than the limit of %d", count, WFC_MAX_TILES);
    }
    document->ruleset.tiles = art->tiles = wfc_reader_array(reader, count, sizeof *art->tiles);
    art->tile_art = wfc_reader_array(reader, count, sizeof *art->tile_art);
    return art->tiles && art->tile_art;
}

wfc_tile *wfc_document_add(wfc_reader *reader, wfc_document *document, const char *name,
                           uint32_t line) {
    wfc_art *art = document->art;
    uint32_t number = 0;
    if (!name || !wfc_reader_intern(reader, &art->tile_names, name, strlen(name), &number)) {
        return NULL;
    }
    wfc_tile *tile = &art->tiles[number];
    if (number < document->ruleset.tile_count) {
        wfc_reader_report(reader, line, "tile \"%s\" was already declared on line %u", name,
                          tile->origin.line);
        return NULL;
    }
    document->ruleset.tile_count++;
    *tile = (wfc_tile){.name = name, .weight = 1, .origin = {reader->path, line}};
    return tile;
}

wfc_tile_art *wfc_document_tile_art(const wfc_document *document, const wfc_tile *tile) {
    return &document->art->tile_art[tile - document->art->tiles];
}

const wfc_node *wfc_find_named(wfc_reader *reader, const wfc_node *parent, const char *tag,
                               const char *name) {
    const char **names = wfc_reader_array(reader, parent ? parent->count : 0, sizeof *names);
    size_t count = 0;
    WFC_EACH_ELEMENT(element, names ? parent : NULL, tag) {
        const char *own = wfc_node_text(element, "name");
        if (own && strcmp(own, name) == 0) {
            return element;
        }
        names[count++] = own ? own : "";
    }
    if (!parent || count == 0) {
        wfc_reader_report(reader, 0, "there is no %s \"%s\", nor any other", tag, name);
    } else {
        wfc_reader_unknown(reader, parent->line, tag, name, names, count);
    }
    return NULL;
}

/* A map is a sample, unless it embeds rules and no option of a sample's is given. */
bool wfc_parse_tiled(wfc_reader *reader, const wfc_node *root, wfc_document *document) {
    const wfc_read_options *options = &document->art->options;
    if (!root) {
        return false;
    }
    const bool asked = options->pattern_given || options->sample_count > 0;
    if (wfc_same_word(root->name, "map") && (asked || !wfc_find_wang_tileset(root))) {
        return options->subset
                   ? WFC_FAIL(reader, 0, "this map is read as a sample, and has no subsets")
                   : wfc_parse_map_sample(reader, root, document);
    }
    return wfc_parse_wang_set(reader, root, options->subset, document);
}

bool wfc_is_sample_path(const char *path) {
    return wfc_path_has_extension(path, ".png") || wfc_path_has_extension(path, ".csv") ||
           wfc_path_has_extension(path, ".vox");
}

static bool parse_document(wfc_reader *reader, wfc_document *document) {
    const char *path = reader->path;
    const char *subset = document->art->options.subset;
    if (wfc_path_has_extension(path, ".json")) {
        const wfc_node *root = wfc_parse_json(reader);
        return root && (wfc_is_tiled_json(root)
                            ? wfc_parse_tiled(reader, wfc_tiled_from_json(reader, root), document)
                            : wfc_parse_json_ruleset(reader, root, document));
    }
    if (wfc_path_has_extension(path, ".xml")) {
        const wfc_node *root = wfc_parse_xml(reader);
        return root &&
               (wfc_is_markov_tileset(root) ? wfc_parse_markov(reader, root, document)
                                            : wfc_parse_mxgmn(reader, root, subset, document));
    }
    if (wfc_is_tiled_path(path)) {
        return wfc_parse_tiled(reader, wfc_parse_tiled_tree(reader), document);
    }
    if (!wfc_is_sample_path(path)) {
        return WFC_FAIL(
            reader, 0,
            "rules must be a .json, .xml, .tsx, .tsj, .tmx, .tmj, .png, .csv or .vox file");
    }
    return subset ? WFC_FAIL(reader, 0, "a sample has no subsets")
                  : wfc_parse_sample(reader, document);
}

wfc_status wfc_read_ruleset(wfc_store *store, wfc_input input, const wfc_read_options *options,
                            wfc_document **document, wfc_error *error) {
    wfc_reader reader;
    const bool opened = wfc_reader_open_source(&reader, store, input, error);
    wfc_document *read = opened ? wfc_reader_array(&reader, 1, sizeof *read) : NULL;
    wfc_art *art = read ? wfc_reader_array(&reader, 1, sizeof *art) : NULL;
    const wfc_read_options given = options ? *options : wfc_default_read_options();
    *document = NULL;
    if (art) {
        *art = (wfc_art){.folder = {store, input.bytes != NULL, given.files, given.file_count},
                         .options = given,
                         .pictured_ids.pool = &store->pool,
                         .box.size = {1, 1, 1},
                         .blocks.pool = &store->pool,
                         .tile_names.pool = &store->pool,
                         .sample_names.pool = &store->pool,
                         .left_out.pool = &store->pool,
                         .labels.pool = &store->pool};
        *read = (wfc_document){.ruleset.file = reader.path, .art = art};
        if (parse_document(&reader, read) && read->ruleset.pixel_sockets) {
            reader.status = wfc_load_images(read, error);
        }
        *document = reader.status == WFC_OK ? read : NULL;
    }
    return wfc_reader_close(&reader);
}

/* Choosing a ruleset's reader, and what those readers share. */
#include "formats/rulesets/document.h"

#include "formats/rulesets/samples.h"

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

bool wfc_document_open(const wfc_document *document, const char *path, wfc_reader *reader,
                       wfc_error *error) {
    const wfc_art *art = document->art;
    if (!art->in_memory) {
        const wfc_input file = {.path = wfc_path_in_any_case(&art->store->pool, path)};
        return wfc_reader_open_source(reader, art->store, file, error);
    }
    for (size_t i = 0; i < art->options.file_count; i++) {
        if (strcmp(art->options.files[i].path, path) == 0) {
            return wfc_reader_open_source(reader, art->store, art->options.files[i], error);
        }
    }
    *reader = (wfc_reader){.path = path, .error = error};
    return WFC_FAIL(reader, 0, "not among the files that came with the ruleset");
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

static bool parse_document(wfc_reader *reader, wfc_document *document) {
    const char *path = reader->path;
    const char *subset = document->art->options.subset;
    if (wfc_path_has_extension(path, ".json")) {
        return wfc_parse_json_ruleset(reader, document);
    }
    if (wfc_path_has_extension(path, ".xml")) {
        return wfc_parse_mxgmn(reader, subset, document);
    }
    if (wfc_path_has_extension(path, ".tsx") || wfc_path_has_extension(path, ".tmx")) {
        return wfc_parse_tiled(reader, subset, document);
    }
    if (!wfc_path_has_extension(path, ".png") && !wfc_path_has_extension(path, ".csv")) {
        return WFC_FAIL(reader, 0, "rules must be a .json, .xml, .tsx, .png or .csv file");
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
    *document = NULL;
    if (art) {
        *art = (wfc_art){.store = store,
                         .in_memory = input.bytes != NULL,
                         .options = options ? *options : wfc_default_read_options(),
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

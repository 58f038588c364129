/* The JSON ruleset, but for its tiles. */
#include "formats/rulesets/document.h"
#include "formats/syntax/color.h"

#include <string.h>

enum {
    VERSION = 1,
};

bool wfc_parse_version(wfc_reader *reader, const wfc_node *root) {
    const wfc_node *node = wfc_node_child(root, "version");
    uint32_t version = VERSION;
    return wfc_node_whole(reader, node, 0, UINT32_MAX, &version) &&
           (version == VERSION ||
            WFC_FAIL(reader, node->line, "version %u is unknown; this program reads version %d",
                     version, VERSION));
}

bool wfc_parse_color(wfc_reader *reader, const wfc_node *node, uint32_t *color) {
    return wfc_node_expect(reader, node, WFC_NODE_STRING) &&
           (wfc_color_parse(node->text, color) ||
            WFC_FAIL(reader, node->line, "%s: expected a colour like \"#40a060\", not \"%s\"",
                     node->name, node->text));
}

static bool read_colors(wfc_reader *reader, const wfc_node *colors, wfc_document *document) {
    wfc_art *art = document->art;
    if (!colors || !wfc_node_expect(reader, colors, WFC_NODE_OBJECT)) {
        return !colors;
    }
    art->label_colors = wfc_reader_array(reader, colors->count, sizeof *art->label_colors);
    WFC_EACH_CHILD(color, art->label_colors ? colors : NULL) {
        const uint32_t known = art->labels.count;
        uint32_t label = 0;
        if (!wfc_reader_intern(reader, &art->labels, color->name, strlen(color->name), &label) ||
            !wfc_parse_color(reader, color, &art->label_colors[label])) {
            return false;
        }
        if (label < known) {
            return WFC_FAIL(reader, color->line, "\"%s\" already has a colour", color->name);
        }
        if (document->ruleset.sample &&
            wfc_intern_find(&art->sample_names, color->name, strlen(color->name)) == WFC_NO_KEY) {
            WFC_WARN(reader, color->line, "colors: the sample has no name \"%s\"", color->name);
        }
    }
    return art->label_colors != NULL;
}

static bool read_pairs(wfc_reader *reader, const wfc_node *node, bool reversed,
                       wfc_variants variants, wfc_pair_list *list) {
    wfc_pair *pairs = wfc_node_expect(reader, node, WFC_NODE_ARRAY)
                          ? wfc_reader_array(reader, list->count + node->count, sizeof *pairs)
                          : NULL;
    if (!pairs) {
        return false;
    }
    size_t count = 0;
    for (; count < list->count; count++) {
        pairs[count] = list->pairs[count];
    }
    WFC_EACH_CHILD(pair, node) {
        if (pair->kind != WFC_NODE_ARRAY || pair->count < 2 || pair->count > 3 ||
            pair->first->kind != WFC_NODE_STRING || pair->first->next->kind != WFC_NODE_STRING) {
            return WFC_FAIL(
                reader, pair->line,
                "%s: expected a pair of names, like [\"a\", \"b\"] or [\"a\", \"b\", \"rotate\"]",
                node->name);
        }
        const char *names[2] = {pair->first->text, pair->first->next->text};
        pairs[count] =
            (wfc_pair){names[reversed], names[!reversed], {reader->path, pair->line}, variants};
        if (!wfc_parse_variants(reader, pair->first->next->next, &pairs[count++].variants)) {
            return false;
        }
    }
    *list = (wfc_pair_list){true, pairs, count};
    return true;
}

/* Pairs under a negative face are those of the positive one, the other way round. */
static bool read_pair_lists(wfc_reader *reader, const wfc_node *node, wfc_grid_kind kind,
                            wfc_pair_list lists[WFC_AXES]) {
    const wfc_node *shared = wfc_node_child(node, "variants");
    wfc_variants variants = WFC_VARIANTS_NONE;
    if (!wfc_node_expect(reader, node, WFC_NODE_OBJECT) ||
        !wfc_parse_variants(reader, shared, &variants)) {
        return false;
    }
    uint32_t seen = 0;
    WFC_EACH_CHILD(pairs, node) {
        wfc_face face = WFC_FACE_POS_X;
        if (pairs != shared &&
            (!wfc_parse_face_key(reader, pairs, kind, &seen, &face) ||
             !read_pairs(reader, pairs, face % 2 == 1, variants, &lists[face / 2]))) {
            return false;
        }
    }
    return true;
}

/* With an import, an item adds to the imported tile of its name, and is skipped if the subset
 * leaves that tile out. `amended` has a flag for each imported tile. */
static bool amend_tile(wfc_reader *reader, const wfc_node *node, const wfc_node *name,
                       wfc_document *document, bool *amended) {
    wfc_art *art = document->art;
    const size_t length = strlen(name->text);
    const uint32_t number = wfc_intern_find(&art->tile_names, name->text, length);
    if (number == WFC_NO_KEY) {
        if (wfc_intern_find(&art->left_out, name->text, length) != WFC_NO_KEY) {
            return true;
        }
        wfc_reader_unknown(reader, name->line, "imported tile", name->text, art->tile_names.keys,
                           art->tile_names.count);
        return false;
    }
    if (amended[number]) {
        return WFC_FAIL(reader, name->line, "tile \"%s\" is listed twice", name->text);
    }
    amended[number] = true;
    art->tiles[number].origin = (wfc_origin){reader->path, node->line};
    return wfc_parse_json_tile(reader, node, document, &art->tiles[number]);
}

static bool read_tile(wfc_reader *reader, const wfc_node *node, wfc_document *document,
                      bool *amended) {
    static const char *const KEYS[] = {
        "name",  "weight", "variants", "sockets", "links",  "path", "paths",       "timing",
        "parts", "image",  "color",    "mesh",    "voxels", "tags", "description", NULL};
    const wfc_node *name =
        wfc_node_keys(reader, node, KEYS) ? wfc_node_require(reader, node, "name") : NULL;
    if (!name || !wfc_node_expect(reader, name, WFC_NODE_STRING)) {
        return false;
    }
    if (amended) {
        return amend_tile(reader, node, name, document, amended);
    }
    wfc_tile *tile = wfc_document_add(reader, document, name->text, node->line);
    return tile && wfc_parse_json_tile(reader, node, document, tile);
}

static bool read_tiles(wfc_reader *reader, const wfc_node *root, wfc_document *document) {
    const uint32_t imported = document->ruleset.tile_count;
    const wfc_node *tiles =
        imported > 0 ? wfc_node_child(root, "tiles") : wfc_node_require(reader, root, "tiles");
    if (!tiles || !wfc_node_expect(reader, tiles, WFC_NODE_ARRAY)) {
        return reader->status == WFC_OK;
    }
    bool *amended = imported > 0 ? wfc_reader_array(reader, imported, sizeof *amended) : NULL;
    if (imported > 0 ? !amended : !wfc_document_reserve(reader, document, tiles->count)) {
        return false;
    }
    WFC_EACH_CHILD(node, tiles) {
        if (!read_tile(reader, node, document, amended)) {
            return false;
        }
    }
    return document->ruleset.tile_count > 0 || WFC_FAIL(reader, tiles->line, "there are no tiles");
}

bool wfc_parse_json_ruleset(wfc_reader *reader, const wfc_node *root, wfc_document *document) {
    static const char *const KEYS[] = {
        "version", "grid",    "tiles",         "allow", "forbid",    "import",
        "subset",  "colors",  "pixel_sockets", "cell",  "tolerance", "description",
        "$schema", "pattern", "symmetry",      "wrap",  NULL};
    static const char *const GRIDS[] = {"square", "cube", "hex", "graph", NULL};
    wfc_ruleset *ruleset = &document->ruleset;
    uint32_t grid = WFC_GRID_SQUARE;
    /* The version comes first, since a later one may well have keys that this one lacks. */
    if (!wfc_parse_version(reader, root) || !wfc_node_keys(reader, root, KEYS) ||
        !wfc_node_choice(reader, wfc_node_child(root, "grid"), GRIDS, &grid)) {
        return false;
    }
    ruleset->grid = (wfc_grid_kind)grid;
    if (!wfc_node_flag(reader, wfc_node_child(root, "pixel_sockets"), &ruleset->pixel_sockets) ||
        !wfc_parse_import(reader, root, document) ||
        !read_pair_lists(reader, wfc_node_child(root, "forbid"), ruleset->grid, ruleset->forbid)) {
        return false;
    }
    const bool read = ruleset->sample ? wfc_amend_sample(reader, root, document)
                                      : read_tiles(reader, root, document) &&
                                            wfc_parse_solids(reader, root, document) &&
                                            read_pair_lists(reader, wfc_node_child(root, "allow"),
                                                            ruleset->grid, ruleset->allow);
    return read && read_colors(reader, wfc_node_child(root, "colors"), document);
}

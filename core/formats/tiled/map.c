#include "formats/tiled/map.h"

#include "formats/syntax/color.h"
#include "support/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const wfc_map_layer PLAIN_LAYER = {.name = "wfckit", .factors = {1, 1, 1, 1}};

static bool is_xml(const char *path) {
    return wfc_path_has_extension(path, ".tmx") || wfc_path_has_extension(path, ".tsx") ||
           wfc_path_has_extension(path, ".xml");
}

bool wfc_is_tiled_path(const char *path) {
    return wfc_path_has_extension(path, ".tmx") || wfc_path_has_extension(path, ".tsx") ||
           wfc_path_has_extension(path, ".tmj") || wfc_path_has_extension(path, ".tsj");
}

const wfc_node *wfc_parse_tiled_tree(wfc_reader *reader) {
    if (is_xml(reader->path)) {
        return wfc_parse_xml(reader);
    }
    const wfc_node *root = wfc_parse_json(reader);
    if (root && !wfc_is_tiled_json(root)) {
        wfc_reader_report(reader, 0, "not a Tiled map or tileset: it has no \"tilewidth\"");
        return NULL;
    }
    return root ? wfc_tiled_from_json(reader, root) : NULL;
}

/* A version that is missing counts as old. */
static bool predates_1_10_1(const char *version) {
    static const unsigned long PARTS[] = {1, 10, 1};
    for (size_t i = 0; version && i < WFC_COUNT_OF(PARTS); i++) {
        char *end = NULL;
        const unsigned long part = strtoul(version, &end, 10);
        if (part != PARTS[i]) {
            return part < PARTS[i];
        }
        version = end + (*end == '.');
    }
    return !version;
}

bool wfc_parse_map_shape(wfc_reader *reader, const wfc_node *root, wfc_map *map) {
    static const char *const KINDS[] = {"orthogonal", "isometric", "staggered", "hexagonal", NULL};
    static const char *const AXES[] = {"x", "y", NULL};
    static const char *const INDICES[] = {"odd", "even", NULL};
    static const char *const ORDERS[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    static const char *const CELL[] = {"tilewidth", "tileheight"};
    uint32_t kind = 0;
    uint32_t index = 0;
    uint32_t order = 0;
    *map = (wfc_map){.root = root, .file = reader->path, .stagger_axis = 1};
    if (!wfc_same_word(root->name, "map")) {
        return WFC_FAIL(reader, root->line, "expected a Tiled map, but found a %s", root->name);
    }
    wfc_node_choice(reader, wfc_node_child(root, "orientation"), KINDS, &kind);
    wfc_node_choice(reader, wfc_node_child(root, "staggeraxis"), AXES, &map->stagger_axis);
    wfc_node_choice(reader, wfc_node_child(root, "staggerindex"), INDICES, &index);
    wfc_node_choice(reader, wfc_node_child(root, "renderorder"), ORDERS, &order);
    wfc_node_flag(reader, wfc_node_child(root, "infinite"), &map->infinite);
    for (uint32_t axis = 0; axis < 2; axis++) {
        wfc_node_whole(reader, wfc_node_child(root, CELL[axis]), 1, WFC_MAX_IMAGE_SIDE,
                       &map->cell[axis]);
        map->reversed[axis] = order >> axis & 1;
    }
    map->kind = (wfc_map_kind)kind;
    map->first_shifted = index == 1;
    map->even_cells = predates_1_10_1(wfc_node_text(root, "tiledversion"));
    if (map->kind == WFC_MAP_HEXAGONAL) {
        wfc_node_whole(reader, wfc_node_child(root, "hexsidelength"), 0, WFC_MAX_IMAGE_SIDE,
                       &map->hex_side);
    }
    return reader->status == WFC_OK;
}

static bool read_tileset(wfc_reader *reader, const wfc_folder *folder, const wfc_node *element,
                         wfc_tileset *tileset) {
    const wfc_node *first = wfc_node_require(reader, element, "firstgid");
    const char *path = wfc_reader_beside(reader, wfc_node_text(element, "source"));
    if (!first || !wfc_node_whole(reader, first, 1, WFC_ID_BITS, &tileset->first_id) || !path) {
        return reader->status == WFC_OK && wfc_parse_tileset(reader, element, tileset);
    }
    wfc_reader file;
    const wfc_node *root = wfc_reader_open_named(&file, folder, path, reader->error)
                               ? wfc_parse_tiled_tree(&file)
                               : NULL;
    tileset->external = true;
    if (root) {
        wfc_parse_tileset(&file, root, tileset);
    }
    return wfc_reader_nested(reader, wfc_reader_close(&file),
                             (wfc_origin){reader->path, element->line});
}

static bool read_tilesets(wfc_reader *reader, const wfc_folder *folder, wfc_map *map) {
    const uint32_t count = wfc_node_element_count(map->root, "tileset");
    if (count > WFC_MAX_MAP_TILESETS) {
        return WFC_FAIL(reader, 0, "more than the limit of %d tilesets", WFC_MAX_MAP_TILESETS);
    }
    map->tilesets = wfc_reader_array(reader, count, sizeof *map->tilesets);
    WFC_EACH_ELEMENT(element, map->tilesets ? map->root : NULL, "tileset") {
        wfc_tileset tileset = {0};
        if (!read_tileset(reader, folder, element, &tileset)) {
            return false;
        }
        uint32_t at = map->tileset_count++;
        for (; at > 0 && map->tilesets[at - 1].first_id > tileset.first_id; at--) {
            map->tilesets[at] = map->tilesets[at - 1];
        }
        map->tilesets[at] = tileset;
    }
    return map->tilesets != NULL;
}

/* Lays an element's own effects over those of its group. Tiled writes a colour as #aarrggbb. */
static bool add_effects(wfc_reader *reader, const wfc_node *element, wfc_map_layer *layer) {
    const char *tint = wfc_node_text(element, "tintcolor");
    const char *name = wfc_node_text(element, "name");
    char text[WFC_COLOR_TEXT_SIZE] = "#ffffff";
    if (tint && tint[0] == '#') {
        const int alpha = strlen(tint) == WFC_COLOR_TEXT_SIZE - 1 ? 2 : 0;
        snprintf(text, sizeof text, "#%.6s%.*s", tint + 1 + alpha, alpha, tint + 1);
    }
    wfc_color color = {UINT32_MAX};
    wfc_color_parse(text, &color.bits);
    double opacity = 1;
    double offset[2] = {0, 0};
    bool visible = true;
    wfc_node_weight(reader, wfc_node_child(element, "opacity"), &opacity);
    wfc_node_flag(reader, wfc_node_child(element, "visible"), &visible);
    wfc_node_within(reader, wfc_node_child(element, "offsetx"), WFC_MAX_IMAGE_SIDE, &offset[0]);
    wfc_node_within(reader, wfc_node_child(element, "offsety"), WFC_MAX_IMAGE_SIDE, &offset[1]);
    for (uint32_t channel = 0; channel < WFC_CHANNELS; channel++) {
        layer->factors[channel] *= color.channels[channel] / 255.0;
    }
    layer->factors[WFC_ALPHA] *= visible ? fmin(opacity, 1) : 0;
    layer->offset[0] += offset[0];
    layer->offset[1] += offset[1];
    layer->element = element;
    layer->name = name ? name : "";
    return reader->status == WFC_OK;
}

static bool find_layers(wfc_reader *reader, wfc_map *map) {
    wfc_map_layer groups[WFC_MAX_NESTING + 1] = {PLAIN_LAYER};
    uint32_t depth = 0;
    map->layers = wfc_reader_array(reader, WFC_MAX_MAP_LAYERS, sizeof *map->layers);
    for (const wfc_node *node = map->root->first;
         reader->status == WFC_OK && (node || depth > 0);) {
        if (!node) {
            node = groups[depth--].element->next;
        } else if (wfc_node_is_element(node, "group")) {
            if (!wfc_tree_admits(&(wfc_tree){.reader = reader}, depth + 1, 0, node->line)) {
                return false;
            }
            groups[depth + 1] = groups[depth];
            add_effects(reader, node, &groups[++depth]);
            node = node->first;
        } else {
            if (wfc_node_is_element(node, "layer")) {
                if (map->layer_count == WFC_MAX_MAP_LAYERS) {
                    return WFC_FAIL(reader, node->line, "more than the limit of %d tile layers",
                                    WFC_MAX_MAP_LAYERS);
                }
                map->layers[map->layer_count] = groups[depth];
                add_effects(reader, node, &map->layers[map->layer_count++]);
            }
            node = node->next;
        }
    }
    return reader->status == WFC_OK &&
           (map->layer_count > 0 || WFC_FAIL(reader, 0, "the map has no tile layer"));
}

bool wfc_parse_map(wfc_reader *reader, const wfc_folder *folder, const wfc_node *root,
                   wfc_map *map) {
    return wfc_parse_map_shape(reader, root, map) && wfc_node_require(reader, root, "tilewidth") &&
           wfc_node_require(reader, root, "tileheight") && read_tilesets(reader, folder, map) &&
           find_layers(reader, map) && wfc_parse_layer_data(reader, map);
}

bool wfc_map_add_plain_layer(wfc_reader *reader, wfc_map *map) {
    map->layers = wfc_reader_array(reader, 1, sizeof *map->layers);
    if (map->layers) {
        map->layers[map->layer_count++] = PLAIN_LAYER;
    }
    return map->layers != NULL;
}

const wfc_tileset *wfc_map_tileset(const wfc_map *map, uint32_t cell) {
    for (uint32_t i = map->tileset_count; i-- > 0;) {
        if (map->tilesets[i].first_id <= (cell & WFC_ID_BITS)) {
            return &map->tilesets[i];
        }
    }
    return NULL;
}

/* A tileset that was copied or embedded is known by its name, and among namesakes by its place. */
static uint32_t likeness(const wfc_tileset *a, const wfc_tileset *b, bool same_place) {
    struct stat first;
    struct stat second;
    if (a->external && b->external && stat(a->file, &first) == 0 && stat(b->file, &second) == 0 &&
        first.st_dev == second.st_dev && first.st_ino == second.st_ino) {
        return 3;
    }
    return strcmp(a->name, b->name) == 0 ? 1U + same_place : 0;
}

wfc_translation wfc_translation_between(const wfc_map *from, const wfc_map *to) {
    wfc_translation translation = {.from = from, .to = to};
    uint32_t claims[WFC_MAX_MAP_TILESETS] = {0}; /* by tileset of `to`: its best likeness */
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < from->tileset_count; i++) {
            for (uint32_t j = 0, best = 0; j < to->tileset_count; j++) {
                const uint32_t score = likeness(&from->tilesets[i], &to->tilesets[j], i == j);
                claims[j] = score > claims[j] ? score : claims[j];
                if (pass == 1 && score > best && score == claims[j]) {
                    best = score;
                    translation.counterparts[i] = &to->tilesets[j];
                }
            }
        }
    }
    return translation;
}

uint32_t wfc_translate(const wfc_translation *translation, uint32_t cell) {
    const wfc_tileset *own = wfc_map_tileset(translation->from, cell);
    const wfc_tileset *counterpart =
        own ? translation->counterparts[own - translation->from->tilesets] : NULL;
    const uint32_t id =
        counterpart ? (cell & WFC_ID_BITS) - own->first_id + counterpart->first_id : 0;
    const bool fits =
        counterpart && id <= WFC_ID_BITS && wfc_map_tileset(translation->to, id) == counterpart;
    return fits ? id | (cell & ~WFC_ID_BITS) : 0;
}

uint32_t wfc_flags_of(uint32_t orientation) {
    const wfc_point marker = wfc_orient_point(WFC_GRID_SQUARE, orientation, (wfc_point){{1, 2, 0}});
    return (marker.at[0] < 0 ? WFC_FLIP_X : 0) | (marker.at[1] < 0 ? WFC_FLIP_Y : 0) |
           (fabs(marker.at[0]) > 1.5 ? WFC_FLIP_DIAGONAL : 0);
}

uint32_t wfc_orientation_of(uint32_t cell) {
    uint32_t orientation = 0;
    while (wfc_flags_of(orientation) != (cell & (WFC_FLIP_X | WFC_FLIP_Y | WFC_FLIP_DIAGONAL))) {
        orientation++;
    }
    return orientation;
}

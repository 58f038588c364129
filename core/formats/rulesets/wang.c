#include "formats/rulesets/wang.h"

#include "rules/orient.h"
#include "support/array.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    PLACES = 8, /* clockwise from the top edge; the odd ones are corners */
    MAX_COLORS = 255,
};

static const char NO_COLOR[] = "none";

typedef struct wang_colors {
    const char *labels[MAX_COLORS + 1]; /* 0 is the lack of a colour */
    double weights[MAX_COLORS + 1];
    uint32_t count;
} wang_colors;

typedef struct tileset {
    wfc_reader *reader;
    wfc_document *document;
    const wfc_node *root;
    const wfc_tileset *tiles;
    wfc_variants variants;
    bool prefers_upright;
    wang_colors colors[2]; /* of edges, and of corners */
    bool *used;            /* the same */
    bool borders_empty;    /* a tile lacks a colour somewhere */
    bool has_plain_empty;  /* a tile lacks one everywhere */
} tileset;

static bool read_id(const tileset *set, const wfc_node *element, const char *name, uint32_t *id) {
    const wfc_node *node = wfc_node_require(set->reader, element, name);
    return node && wfc_node_whole(set->reader, node, 0, WFC_MAX_TILE_ID, id);
}

/* An output is a map of one layer: like the one that embeds the tileset, or as its <grid> says. */
static bool plan_map(tileset *set, const wfc_node *root) {
    wfc_reader *reader = set->reader;
    const wfc_node *grid = wfc_node_element(set->root, "grid");
    const char *orientation = wfc_node_text(grid, "orientation");
    wfc_map *map = set->document->art->map = wfc_reader_array(reader, 1, sizeof *map);
    wfc_tileset *tiles = wfc_reader_array(reader, 1, sizeof *tiles);
    if (!map || !tiles || !wfc_parse_tileset(reader, set->root, tiles) ||
        (root != set->root && !wfc_parse_map_shape(reader, root, map))) {
        return false;
    }
    if (wfc_map_is_staggered(map)) {
        return WFC_FAIL(reader, root->line,
                        "a Wang set is solved on an orthogonal or isometric grid, but this map is "
                        "staggered or hexagonal; give --pattern 2 to learn from its painting");
    }
    if (map->cell[0] == 0 && orientation && strcmp(orientation, "isometric") == 0) {
        map->kind = WFC_MAP_ISOMETRIC;
        memcpy(map->cell, tiles->size, sizeof map->cell);
        wfc_node_whole(reader, wfc_node_child(grid, "width"), 1, WFC_MAX_IMAGE_SIDE, &map->cell[0]);
        wfc_node_whole(reader, wfc_node_child(grid, "height"), 1, WFC_MAX_IMAGE_SIDE,
                       &map->cell[1]);
    }
    /* A collection's own size is that of its largest image, so its cell waits for the images. */
    if (map->cell[0] == 0 && wfc_node_element(set->root, "image")) {
        memcpy(map->cell, tiles->size, sizeof map->cell);
    }
    tiles->external = root == set->root;
    tiles->first_id = 1;
    set->tiles = map->tilesets = tiles;
    map->tileset_count = 1;
    map->root = NULL;
    map->infinite = false;
    return reader->status == WFC_OK && wfc_map_add_plain_layer(reader, map);
}

static bool read_transformations(tileset *set) {
    static const char *const NAMES[] = {"rotate", "hflip", "vflip"}; /* as wfc_variants' bits */
    const wfc_node *element = wfc_node_element(set->root, "transformations");
    for (uint32_t bit = 0; bit < WFC_COUNT_OF(NAMES); bit++) {
        bool allowed = false;
        if (!wfc_node_flag(set->reader, wfc_node_child(element, NAMES[bit]), &allowed)) {
            return false;
        }
        set->variants |= (uint32_t)allowed << bit;
    }
    return wfc_node_flag(set->reader, wfc_node_child(element, "preferuntransformed"),
                         &set->prefers_upright);
}

/* A colour's label is its name, with its number if the name alone would not tell it apart. */
static bool read_colors(tileset *set, const wfc_node *parent, const char *tag,
                        wang_colors *colors) {
    *colors = (wang_colors){.labels = {NO_COLOR}, .weights = {1}};
    WFC_EACH_ELEMENT(element, parent, tag) {
        if (colors->count == MAX_COLORS) {
            return WFC_FAIL(set->reader, element->line, "more than %d colours", MAX_COLORS);
        }
        const uint32_t number = ++colors->count;
        const char *name = wfc_node_text(element, "name");
        const char *label = name && name[0] != '\0' ? name : NO_COLOR;
        for (uint32_t other = 0; label && other < number; other++) {
            if (strcmp(label, colors->labels[other]) == 0) {
                label = wfc_reader_print(set->reader, "%s#%u", label, number);
            }
        }
        colors->labels[number] = label;
        colors->weights[number] = 1;
        if (!label || !wfc_node_weight(set->reader, wfc_node_child(element, "probability"),
                                       &colors->weights[number])) {
            return false;
        }
    }
    return true;
}

/* `count` numbers between commas. Each that is given is raised by `offset`; an empty one is 0. */
static bool parse_list(const char *text, uint32_t count, uint32_t offset, uint32_t *numbers) {
    for (uint32_t i = 0; i < count; i++) {
        char *end = NULL;
        const unsigned long number = strtoul(text, &end, 10);
        end += *end == '.' ? 1 + strspn(end + 1, "0") : 0; /* a script may write 7 as 7.0 */
        if (number > MAX_COLORS || *end != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        numbers[i] = end == text ? 0 : (uint32_t)number + offset;
        text = end + 1;
    }
    return true;
}

static bool parse_wang_id(const char *text, uint32_t places[PLACES]) {
    if (strncasecmp(text, "0x", 2) != 0) {
        return parse_list(text, PLACES, 0, places);
    }
    char *end = NULL;
    const unsigned long long nibbles = strtoull(text, &end, 16);
    for (uint32_t place = 0; place < PLACES; place++) {
        places[place] = (nibbles >> (4 * place)) & 15;
    }
    return *end == '\0' && nibbles <= UINT32_MAX;
}

/* Tiled counts each orientation as a candidate, and the model merges those that look alike. */
static uint32_t merged_orientations(const tileset *set, const uint32_t places[PLACES]) {
    const uint64_t orientations = wfc_orientations(WFC_GRID_SQUARE, set->variants);
    uint32_t count = 0;
    for (uint32_t k = 0; k < WFC_SQUARE_ORIENTATIONS; k++) {
        bool same = orientations >> k & 1;
        for (uint32_t place = 0; same && place < PLACES; place++) {
            const uint32_t turned = (place + PLACES - 2 * (k % 4)) % PLACES;
            same = places[place] == places[k < 4 ? turned : (PLACES - turned) % PLACES];
        }
        count += same;
    }
    return set->prefers_upright ? 1 : count;
}

/* A tile that is all one terrain has its name as a tag. */
static bool note_terrain(tileset *set, wfc_tile *tile, const uint32_t places[PLACES]) {
    const uint32_t first = !set->used[0];
    const char *terrain = set->colors[first].labels[places[first]];
    bool plain = true;
    for (uint32_t place = 0; place < PLACES; place++) {
        if (set->used[place % 2]) {
            plain = plain && strcmp(set->colors[place % 2].labels[places[place]], terrain) == 0;
            set->borders_empty |= places[place] == 0;
        }
    }
    set->has_plain_empty |= plain && places[first] == 0;
    const char **tags = plain ? wfc_reader_array(set->reader, 1, sizeof *tags) : NULL;
    if (tags) {
        tags[tile->tag_count++] = terrain;
        tile->tags = tags;
    }
    return set->reader->status == WFC_OK;
}

static bool paint_sockets(const tileset *set, wfc_tile *tile, const uint32_t places[PLACES]) {
    static const uint8_t SIDES[4][3] = {{1, 2, 3}, {7, 6, 5}, {5, 4, 3}, {7, 0, 1}}; /* by face */
    const char *around[PLACES];
    for (uint32_t place = 0; place < PLACES; place++) {
        const wang_colors *colors = &set->colors[place % 2];
        const uint32_t color = places[place];
        if (color > colors->count) {
            return WFC_FAIL(set->reader, tile->origin.line,
                            "tile %s uses colour %u, but the set has only %u", tile->name, color,
                            colors->count);
        }
        around[place] = colors->labels[color];
        tile->weight *= colors->weights[color];
    }
    const char *(*labels)[3] = wfc_reader_array(set->reader, 4, sizeof *labels);
    for (uint32_t face = 0; labels && face < 4; face++) {
        for (uint32_t i = 0; i < 3; i++) {
            labels[face][i] = around[SIDES[face][i]];
        }
        tile->body.sockets[face] = (wfc_socket){labels[face], 3, 1};
    }
    return labels != NULL;
}

static bool add_tile(tileset *set, uint32_t id, const uint32_t written[PLACES], uint32_t line) {
    wfc_reader *reader = set->reader;
    const wfc_node *element = wfc_tileset_element(set->tiles, id);
    wfc_tile *tile =
        wfc_document_add(reader, set->document, wfc_reader_print(reader, "%u", id), line);
    if (!tile || !wfc_node_weight(reader, wfc_node_child(element, "probability"), &tile->weight)) {
        return false;
    }
    uint32_t places[PLACES];
    for (uint32_t place = 0; place < PLACES; place++) {
        places[place] = set->used[place % 2] ? written[place] : 0;
    }
    *wfc_document_tile_art(set->document, tile) =
        (wfc_tile_art){.from_tileset = true, .global_id = id + 1};
    tile->variants = set->variants;
    tile->weight *= merged_orientations(set, places);
    return paint_sockets(set, tile, places) && note_terrain(set, tile, places);
}

/* Where a terrain ends with no other, Tiled leaves the cells beyond it empty. */
static bool add_empty_tile(tileset *set, uint32_t line) {
    static const uint32_t NO_COLORS[PLACES] = {0};
    wfc_tile *tile = wfc_document_add(set->reader, set->document, WFC_EMPTY_TILE, line);
    if (tile) {
        wfc_document_tile_art(set->document, tile)->from_tileset = true;
    }
    return tile && paint_sockets(set, tile, NO_COLORS) && note_terrain(set, tile, NO_COLORS);
}

/* Before Tiled 1.5 a set could list a tile again, flipped. Those entries are left out. */
static bool read_wang_tile(tileset *set, const wfc_node *element) {
    static const char *const FLIPS[] = {"hflip", "vflip", "dflip"};
    bool flipped = false;
    for (size_t i = 0; i < WFC_COUNT_OF(FLIPS) && !flipped; i++) {
        if (!wfc_node_flag(set->reader, wfc_node_child(element, FLIPS[i]), &flipped)) {
            return false;
        }
    }
    const wfc_node *wang_id = wfc_node_require(set->reader, element, "wangid");
    uint32_t id = 0;
    uint32_t places[PLACES];
    if (!wang_id || !read_id(set, element, "tileid", &id)) {
        return false;
    }
    if (!parse_wang_id(wang_id->text, places)) {
        return WFC_FAIL(set->reader, element->line, "wangid: expected 8 colours, not \"%s\"",
                        wang_id->text);
    }
    return flipped || add_tile(set, id, places, element->line);
}

static bool read_wang_set(tileset *set, const wfc_node *wang_set) {
    static const char *const TYPES[] = {"edge", "corner", "mixed", NULL};
    const bool modern = wfc_node_element(wang_set, "wangcolor") != NULL;
    uint32_t type = 2;
    if (!wfc_node_choice(set->reader, wfc_node_child(wang_set, "type"), TYPES, &type) ||
        !read_colors(set, wang_set, modern ? "wangcolor" : "wangedgecolor", &set->colors[0]) ||
        !read_colors(set, wang_set, modern ? "wangcolor" : "wangcornercolor", &set->colors[1]) ||
        !wfc_document_reserve(set->reader, set->document,
                              wfc_node_element_count(wang_set, "wangtile") + 1)) {
        return false;
    }
    set->used[0] = type != 1 && set->colors[0].count > 0;
    set->used[1] = type != 0 && set->colors[1].count > 0;
    WFC_EACH_ELEMENT(element, wang_set, "wangtile") {
        if (!read_wang_tile(set, element)) {
            return false;
        }
    }
    return true;
}

static bool read_terrains(tileset *set, const wfc_node *types) {
    set->used[1] = true;
    if (!read_colors(set, NULL, "", &set->colors[0]) ||
        !read_colors(set, types, "terrain", &set->colors[1]) ||
        !wfc_document_reserve(set->reader, set->document,
                              wfc_node_element_count(set->root, "tile") + 1)) {
        return false;
    }
    WFC_EACH_ELEMENT(element, set->root, "tile") {
        const char *terrain = wfc_node_text(element, "terrain");
        uint32_t id = 0;
        uint32_t corners[4] = {0}; /* top left, top right, bottom left, bottom right */
        if (terrain && !parse_list(terrain, 4, 1, corners)) {
            return WFC_FAIL(set->reader, element->line, "terrain: expected 4 corners, not \"%s\"",
                            terrain);
        }
        const uint32_t places[PLACES] = {0, corners[1], 0, corners[3],
                                         0, corners[2], 0, corners[0]};
        if (terrain &&
            (!read_id(set, element, "id", &id) || !add_tile(set, id, places, element->line))) {
            return false;
        }
    }
    return true;
}

const wfc_node *wfc_find_wang_tileset(const wfc_node *root) {
    const wfc_node *element =
        wfc_same_word(root->name, "map") ? wfc_node_element(root, "tileset") : root;
    while (element && !wfc_node_element(wfc_node_element(element, "wangsets"), "wangset") &&
           !wfc_node_element(element, "terraintypes")) {
        element = wfc_node_next_element(element);
    }
    return element;
}

bool wfc_parse_wang_set(wfc_reader *reader, const wfc_node *root, const char *subset,
                        wfc_document *document) {
    tileset set = {reader, document, wfc_find_wang_tileset(root),
                   .used = document->art->colored_places};
    if (!set.root) {
        return WFC_FAIL(reader, root->line,
                        "there is no Wang set or terrain here to take rules from; paint a map with "
                        "these tiles, and give that as a sample");
    }
    if (!plan_map(&set, root) || !read_transformations(&set)) {
        return false;
    }
    const wfc_node *sets = wfc_node_element(set.root, "wangsets");
    const wfc_node *chosen = subset ? wfc_find_named(reader, sets, "wangset", subset)
                                    : wfc_node_element(sets, "wangset");
    document->ruleset.bare_first_variant = true;
    if ((subset && !chosen) ||
        !(chosen ? read_wang_set(&set, chosen)
                 : read_terrains(&set, wfc_node_element(set.root, "terraintypes")))) {
        return false;
    }
    const uint32_t line = (chosen ? chosen : set.root)->line;
    if (document->ruleset.tile_count == 0) {
        return WFC_FAIL(reader, line, "the set has no tiles");
    }
    return !set.borders_empty || set.has_plain_empty || add_empty_tile(&set, line);
}

/* The colour on all of a tile's edges or corners, with no other anywhere; or 0. */
static uint32_t only_color(const wfc_node *wang_tile) {
    const char *text = wfc_node_text(wang_tile, "wangid");
    uint32_t places[PLACES];
    if (!text || !parse_wang_id(text, places)) {
        return 0;
    }
    bool plain = places[0] == places[1] || places[0] == 0 || places[1] == 0;
    for (uint32_t place = 2; place < PLACES; place++) {
        plain = plain && places[place] == places[place % 2];
    }
    return plain ? places[0] | places[1] : 0;
}

const char *wfc_terrain_of(const wfc_tileset *tiles, uint32_t id) {
    WFC_EACH_ELEMENT(set, wfc_node_element(tiles->root, "wangsets"), "wangset") {
        uint32_t number = 0;
        WFC_EACH_ELEMENT(tile, set, "wangtile") {
            const char *text = wfc_node_text(tile, "tileid");
            number = text && strtoul(text, NULL, 10) == id ? only_color(tile) : number;
        }
        WFC_EACH_ELEMENT(color, number > 0 ? set : NULL, "wangcolor") {
            if (--number == 0) {
                return wfc_node_text(color, "name");
            }
        }
    }
    return NULL;
}

wfc_socket wfc_socket_all_over(const wfc_document *document, const char *label,
                               const char *labels[WFC_WANG_LABELS]) {
    const bool *used = document->art->colored_places;
    labels[0] = label;
    if (used[0] == used[1]) {
        return (wfc_socket){labels, 1, 1};
    }
    labels[0] = labels[2] = used[1] ? label : NO_COLOR;
    labels[1] = used[0] ? label : NO_COLOR;
    return (wfc_socket){labels, WFC_WANG_LABELS, 1};
}

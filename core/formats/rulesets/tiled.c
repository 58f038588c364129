/* Tiled's Wang sets: today's, the hexadecimal ones from before Tiled 1.5, and the older terrains.
 */
#include "formats/rulesets/document.h"
#include "formats/syntax/color.h"
#include "support/array.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    PLACES = 8, /* clockwise from the top edge; the odd ones are corners */
    MAX_COLORS = 255,
    MAX_TILE_ID = (1 << 28) - 2, /* a map keeps flags in the top four bits of id + 1 */
};

typedef struct wang_colors {
    const char *labels[MAX_COLORS + 1]; /* 0 is the lack of a colour */
    double weights[MAX_COLORS + 1];
    uint32_t count;
} wang_colors;

typedef struct tileset {
    wfc_reader *reader;
    wfc_document *document;
    const wfc_node *root;
    const wfc_node *sheet;     /* the image that tiles are cut from, or NULL */
    wfc_interner ids;          /* of the <tile> elements */
    const wfc_node **elements; /* by their number in `ids` */
    wfc_variants variants;
    wang_colors colors[2]; /* of edges, and of corners */
    bool used[2];
    uint32_t size[2];
    uint32_t margin;
    uint32_t spacing;
    uint32_t columns;
} tileset;

static bool read_whole(const tileset *set, const wfc_node *element, const char *name, uint32_t min,
                       uint32_t *number) {
    return wfc_node_whole(set->reader, wfc_node_child(element, name), min, WFC_MAX_IMAGE_SIDE,
                          number);
}

static bool read_id(const tileset *set, const wfc_node *element, const char *name, uint32_t *id) {
    const wfc_node *node = wfc_node_require(set->reader, element, name);
    return node && wfc_node_whole(set->reader, node, 0, MAX_TILE_ID, id);
}

static bool read_layout(tileset *set) {
    const wfc_node *root = set->root;
    const wfc_node *grid = wfc_node_element(root, "grid");
    const char *orientation = wfc_node_text(grid, "orientation");
    uint32_t width = 0;
    set->sheet = wfc_node_element(root, "image");
    if (!wfc_node_require(set->reader, root, "tilewidth") ||
        !wfc_node_require(set->reader, root, "tileheight") ||
        !read_whole(set, root, "tilewidth", 1, &set->size[0]) ||
        !read_whole(set, root, "tileheight", 1, &set->size[1]) ||
        !read_whole(set, root, "margin", 0, &set->margin) ||
        !read_whole(set, root, "spacing", 0, &set->spacing) ||
        !read_whole(set, root, "columns", 0, &set->columns) ||
        !read_whole(set, set->sheet, "width", 0, &width)) {
        return false;
    }
    if (set->columns == 0 && width > set->margin) {
        set->columns = (width - set->margin + set->spacing) / (set->size[0] + set->spacing);
    }
    wfc_tiled_layout *layout = &set->document->art->tiled;
    *layout = (wfc_tiled_layout){
        wfc_path_has_extension(set->reader->path, ".tsx") ? set->reader->path : NULL,
        {set->size[0], set->size[1]},
        orientation && strcmp(orientation, "isometric") == 0};
    return !layout->isometric || (read_whole(set, grid, "width", 1, &layout->cell[0]) &&
                                  read_whole(set, grid, "height", 1, &layout->cell[1]));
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
    return true;
}

static bool index_elements(tileset *set) {
    set->elements = wfc_reader_array(set->reader, set->root->count, sizeof *set->elements);
    WFC_EACH_ELEMENT(element, set->elements ? set->root : NULL, "tile") {
        uint32_t id = 0;
        uint32_t number = 0;
        if (!read_id(set, element, "id", &id) ||
            !wfc_reader_intern(set->reader, &set->ids, (const char *)&id, sizeof id, &number)) {
            return false;
        }
        set->elements[number] = element;
    }
    return set->elements != NULL;
}

/* A colour's label is its name, with its number if the name alone would not tell it apart. */
static bool read_colors(tileset *set, const wfc_node *parent, const char *tag,
                        wang_colors *colors) {
    *colors = (wang_colors){.labels = {"none"}, .weights = {1}};
    WFC_EACH_ELEMENT(element, parent, tag) {
        if (colors->count == MAX_COLORS) {
            return WFC_FAIL(set->reader, element->line, "more than %d colours", MAX_COLORS);
        }
        const uint32_t number = ++colors->count;
        const char *name = wfc_node_text(element, "name");
        const char *label = name && name[0] != '\0' ? name : "none";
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

static bool name_image(const tileset *set, const wfc_node *element, wfc_tile_art *art) {
    const wfc_node *own = wfc_node_element(element, "image");
    const wfc_node *image = own ? own : set->sheet;
    const char *clear = wfc_node_text(image, "trans");
    if (clear) {
        char text[WFC_COLOR_TEXT_SIZE];
        snprintf(text, sizeof text, "#%.6s", clear + (clear[0] == '#'));
        wfc_color_parse(text, &art->clear_color);
    }
    art->files[0] = wfc_reader_beside(set->reader, wfc_node_text(image, "source"));
    if (own) {
        art->crop.height = set->size[1];
        return read_whole(set, element, "x", 0, &art->crop.x) &&
               read_whole(set, element, "y", 0, &art->crop.y) &&
               read_whole(set, element, "width", 1, &art->crop.width) &&
               read_whole(set, element, "height", 1, &art->crop.height);
    }
    const uint32_t columns = set->columns > 0 ? set->columns : 1;
    const uint64_t cell[2] = {art->tiled_id % columns, art->tiled_id / columns};
    uint32_t corner[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const uint64_t at = set->margin + cell[axis] * (set->size[axis] + set->spacing);
        corner[axis] = at < UINT32_MAX ? (uint32_t)at : UINT32_MAX;
    }
    art->crop = (wfc_crop){corner[0], corner[1], set->size[0], set->size[1]};
    return true;
}

static bool paint_sockets(const tileset *set, wfc_tile *tile, const uint32_t places[PLACES]) {
    static const uint8_t SIDES[4][3] = {{1, 2, 3}, {7, 6, 5}, {5, 4, 3}, {7, 0, 1}}; /* by face */
    const char *around[PLACES];
    for (uint32_t place = 0; place < PLACES; place++) {
        const wang_colors *colors = &set->colors[place % 2];
        const uint32_t color = set->used[place % 2] ? places[place] : 0;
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

static bool add_tile(const tileset *set, uint32_t id, const uint32_t places[PLACES],
                     uint32_t line) {
    wfc_reader *reader = set->reader;
    const uint32_t number = wfc_intern_find(&set->ids, &id, sizeof id);
    const wfc_node *element = number == WFC_NO_KEY ? NULL : set->elements[number];
    wfc_tile *tile =
        wfc_document_add(reader, set->document, wfc_reader_print(reader, "%u", id), line);
    if (!tile) {
        return false;
    }
    wfc_tile_art *art = wfc_document_tile_art(set->document, tile);
    art->tiled_id = id;
    tile->variants = set->variants;
    return wfc_node_weight(reader, wfc_node_child(element, "probability"), &tile->weight) &&
           paint_sockets(set, tile, places) && name_image(set, element, art);
}

/* Before Tiled 1.5 a set could list a tile again, flipped. Those entries are left out. */
static bool read_wang_tile(const tileset *set, const wfc_node *element) {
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
                              wfc_node_element_count(wang_set, "wangtile"))) {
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
                              wfc_node_element_count(set->root, "tile"))) {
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

/* The root of a .tsx, or the first tileset with rules that a map holds. */
static const wfc_node *find_tileset(wfc_reader *reader, const wfc_node *root) {
    const bool is_map = strcasecmp(root->name, "map") == 0;
    const wfc_node *element = is_map ? wfc_node_element(root, "tileset") : root;
    for (; element; element = wfc_node_next_element(element)) {
        if (wfc_node_element(wfc_node_element(element, "wangsets"), "wangset") ||
            wfc_node_element(element, "terraintypes")) {
            return element;
        }
    }
    wfc_reader_report(reader, root->line, "there is no Wang set or terrain here%s",
                      is_map ? "; give the map's .tsx file instead" : " to take rules from");
    return NULL;
}

bool wfc_parse_tiled(wfc_reader *reader, const char *subset, wfc_document *document) {
    const wfc_node *root = wfc_parse_xml(reader);
    tileset set = {.reader = reader, .document = document, .ids.pool = reader->pool};
    set.root = root ? find_tileset(reader, root) : NULL;
    if (!set.root || !read_layout(&set) || !read_transformations(&set) || !index_elements(&set)) {
        return false;
    }
    const wfc_node *sets = wfc_node_element(set.root, "wangsets");
    const wfc_node *chosen = subset ? wfc_find_named(reader, sets, "wangset", subset)
                                    : wfc_node_element(sets, "wangset");
    if (subset && !chosen) {
        return false;
    }
    document->ruleset.bare_first_variant = true;
    const bool read = chosen ? read_wang_set(&set, chosen)
                             : read_terrains(&set, wfc_node_element(set.root, "terraintypes"));
    return read && (document->ruleset.tile_count > 0 ||
                    WFC_FAIL(reader, (chosen ? chosen : set.root)->line, "the set has no tiles"));
}

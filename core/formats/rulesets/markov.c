/* MarkovJunior's tilesets. Orientations are one variant when their voxels are equal, which sockets
 * cannot say; so each variant is a tile of its own, and has the written name as a tag. */
#include "formats/grids/orient_raster.h"
#include "formats/rulesets/document.h"
#include "formats/syntax/letter_case.h"
#include "rules/box.h"
#include "rules/orient.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

typedef struct tileset {
    wfc_reader *reader;
    wfc_document *document;
    const char *folder;
    uint32_t orientation_count; /* 8, or 48 with `fullSymmetry` */
    wfc_interner names;
    /* By written tile and orientation: the variant with those voxels, or NULL. */
    const wfc_tile *(*variants)[WFC_MAX_ORIENTATIONS];
    wfc_pair *pairs[WFC_AXES];
    size_t capacities[WFC_AXES];
    wfc_interner seen; /* the pairs */
} tileset;

bool wfc_is_markov_tileset(const wfc_node *root) {
    bool lettered = wfc_node_child(root, "size") || wfc_node_child(root, "unique");
    WFC_EACH_ELEMENT(tile, wfc_node_element(root, "tiles"), "tile") {
        lettered = lettered || wfc_node_child(tile, "symmetry");
    }
    return wfc_same_word(root->name, "tileset") && !lettered;
}

/* NAME.xml keeps its voxels in NAME/, or has several sets of them in folders within that. */
static bool find_folder(tileset *set, const char *first_tile) {
    wfc_reader *reader = set->reader;
    const wfc_art *art = set->document->art;
    const char *subset = art->options.subset;
    const int stem = (int)(strrchr(reader->path, '.') - reader->path);
    set->folder = wfc_reader_print(reader, "%.*s%s%s", stem, reader->path, subset ? "/" : "",
                                   subset ? subset : "");
    const char *path =
        set->folder ? wfc_reader_print(reader, "%s/%s.vox", set->folder, first_tile) : NULL;
    if (!path || subset || art->folder.in_memory ||
        access(wfc_path_in_any_case(reader->pool, path), F_OK) == 0) {
        return path != NULL;
    }
    const char *pattern =
        wfc_reader_print(reader, "%s/*/", wfc_path_pattern(reader->pool, set->folder));
    glob_t found = {0};
    if (pattern && glob(pattern, 0, NULL, &found) == 0) {
        set->folder = wfc_reader_text(reader, found.gl_pathv[0], strlen(found.gl_pathv[0]) - 1);
    }
    globfree(&found);
    return reader->status == WFC_OK;
}

static wfc_tile *add_variant(tileset *set, const wfc_node *element, const wfc_raster *voxels,
                             uint32_t orientation) {
    wfc_reader *reader = set->reader;
    const char **tags = wfc_reader_array(reader, 1, sizeof *tags);
    const char *name = wfc_node_text(element, "name");
    wfc_tile *tile = wfc_document_add(
        reader, set->document, wfc_reader_print(reader, "%s %u", name, orientation), element->line);
    if (!tags || !tile ||
        !wfc_node_weight(reader, wfc_node_child(element, "weight"), &tile->weight)) {
        return NULL;
    }
    tags[tile->tag_count++] = name;
    tile->tags = tags;
    *wfc_document_tile_art(set->document, tile) =
        (wfc_tile_art){.voxels = voxels, .turned = true, .orientation = orientation};
    return tile;
}

/* As in MarkovJunior, voxels are compared by their numbers in the palette. */
static bool add_variants(tileset *set, const wfc_node *element, const wfc_raster *voxels,
                         const wfc_raster *numbers,
                         const wfc_tile *variants[WFC_MAX_ORIENTATIONS]) {
    wfc_pool scratch = wfc_pool_make(NULL);
    wfc_interner shapes = {.pool = &scratch};
    const wfc_tile *by_shape[WFC_MAX_ORIENTATIONS] = {NULL};
    const bool cubic = numbers->size[0] == numbers->size[2];
    for (uint32_t k = 0;
         k < (cubic ? WFC_MAX_ORIENTATIONS : WFC_SQUARE_ORIENTATIONS) && !scratch.failed; k++) {
        const wfc_raster turned = wfc_orient_raster(&scratch, numbers, k);
        const uint32_t shape =
            turned.values
                ? wfc_intern(&shapes, turned.values, wfc_box_volume(turned.size) * sizeof(uint32_t))
                : WFC_NO_KEY;
        if (shape != WFC_NO_KEY && !by_shape[shape] && k < set->orientation_count) {
            by_shape[shape] = add_variant(set, element, voxels, k);
        }
        variants[k] = shape == WFC_NO_KEY ? NULL : by_shape[shape];
    }
    if (scratch.failed) {
        wfc_reader_out_of_memory(set->reader);
    }
    wfc_pool_release(&scratch);
    return set->reader->status == WFC_OK;
}

static bool read_tile(tileset *set, const wfc_node *element) {
    wfc_reader *reader = set->reader;
    const wfc_node *name = wfc_node_require(reader, element, "name");
    uint32_t number = 0;
    if (!name || (!set->folder && !find_folder(set, name->text)) ||
        !wfc_reader_intern(reader, &set->names, name->text, strlen(name->text), &number)) {
        return false;
    }
    wfc_raster numbers;
    const wfc_raster *voxels = wfc_load_voxels(
        reader, set->document->art, wfc_reader_print(reader, "%s/%s.vox", set->folder, name->text),
        element->line, &numbers);
    if (!voxels) {
        return false;
    }
    const uint32_t *size = voxels->size;
    const bool full = set->orientation_count == WFC_MAX_ORIENTATIONS;
    if (size[0] != size[1] || (full && size[0] != size[2])) {
        return WFC_FAIL(reader, element->line, "tile \"%s\" is %ux%ux%u, but must be %s",
                        name->text, size[0], size[1], size[2],
                        full ? "a cube" : "square from above");
    }
    return add_variants(set, element, voxels, &numbers, set->variants[number]);
}

/* The one orientation that equals `first` and then `second`. */
static uint32_t composed(uint32_t first, uint32_t second) {
    const wfc_point marker = {{1, 2, 3}};
    const wfc_point moved =
        wfc_orient_point(WFC_GRID_CUBE, second, wfc_orient_point(WFC_GRID_CUBE, first, marker));
    uint32_t both = 0;
    while (!wfc_points_equal(wfc_orient_point(WFC_GRID_CUBE, both, marker), moved)) {
        both++;
    }
    return both;
}

/* One side of a rule. */
typedef struct reference {
    uint32_t tile;
    uint32_t orientation;
} reference;

/* "zy Turn" is Turn after a quarter turn about y, and then one about z. */
static bool read_reference(const tileset *set, const wfc_node *rule, const char *key,
                           reference *side) {
    static const char AXES[] = "xyz";
    static const uint8_t QUARTER_TURNS[] = {24, 32, 1};
    const wfc_node *node = wfc_node_require(set->reader, rule, key);
    if (!node) {
        return false;
    }
    const char *space = strrchr(node->text, ' ');
    const char *name = space ? space + 1 : node->text;
    *side = (reference){wfc_intern_find(&set->names, name, strlen(name)), 0};
    if (side->tile == WFC_NO_KEY) {
        wfc_reader_unknown(set->reader, rule->line, "tile", name, set->names.keys,
                           set->names.count);
        return false;
    }
    for (size_t i = space ? (size_t)(space - node->text) : 0; i-- > 0;) {
        const char *axis = strchr(AXES, node->text[i]);
        if (!axis) {
            return WFC_FAIL(set->reader, rule->line, "\"%s\": a turn is about x, y or z",
                            node->text);
        }
        side->orientation = composed(side->orientation, QUARTER_TURNS[axis - AXES]);
    }
    return set->variants[side->tile][side->orientation] ||
           WFC_FAIL(set->reader, rule->line, "\"%s\" is tipped over, which needs fullSymmetry",
                    node->text);
}

static bool allow(tileset *set, const wfc_tile *first, wfc_face face, const wfc_tile *second,
                  uint32_t line) {
    const uint32_t axis = face / 2;
    wfc_pair_list *list = &set->document->ruleset.allow[axis];
    const wfc_tile *const pair[2] = {face % 2 ? second : first, face % 2 ? first : second};
    const wfc_tile *tiles = set->document->ruleset.tiles;
    const uint32_t key[] = {axis, (uint32_t)(pair[0] - tiles), (uint32_t)(pair[1] - tiles)};
    const uint32_t known = set->seen.count;
    uint32_t number = 0;
    if (wfc_reader_intern(set->reader, &set->seen, (const char *)key, sizeof key, &number) &&
        number == known &&
        wfc_reader_reserve(set->reader, &set->pairs[axis], &set->capacities[axis], list->count + 1,
                           sizeof(wfc_pair))) {
        set->pairs[axis][list->count++] =
            (wfc_pair){pair[0]->name, pair[1]->name, .origin = {set->reader->path, line}};
        list->pairs = set->pairs[axis];
    }
    return set->reader->status == WFC_OK;
}

/* A rule holds with its two tiles turned and mirrored together, in every way that the set has. */
static bool read_rule(tileset *set, const wfc_node *rule) {
    const bool level =
        set->orientation_count == WFC_MAX_ORIENTATIONS || wfc_node_child(rule, "left");
    reference sides[2];
    if (!read_reference(set, rule, level ? "left" : "bottom", &sides[0]) ||
        !read_reference(set, rule, level ? "right" : "top", &sides[1])) {
        return false;
    }
    for (uint32_t k = 0; k < set->orientation_count; k++) {
        if (!allow(set, set->variants[sides[0].tile][composed(sides[0].orientation, k)],
                   wfc_orient_face(WFC_GRID_CUBE, k, level ? WFC_FACE_POS_X : WFC_FACE_POS_Z),
                   set->variants[sides[1].tile][composed(sides[1].orientation, k)], rule->line)) {
            return false;
        }
    }
    return true;
}

bool wfc_parse_markov(wfc_reader *reader, const wfc_node *root, wfc_document *document) {
    const wfc_node *tiles = wfc_node_require(reader, root, "tiles");
    const wfc_node *rules = wfc_node_require(reader, root, "neighbors");
    const uint32_t count = wfc_node_element_count(tiles, "tile");
    bool full = false;
    if (!tiles || !rules || !wfc_node_flag(reader, wfc_node_child(root, "fullSymmetry"), &full)) {
        return false;
    }
    tileset set = {reader, document,
                   .orientation_count = full ? WFC_MAX_ORIENTATIONS : WFC_SQUARE_ORIENTATIONS,
                   .names.pool = reader->pool, .seen.pool = reader->pool};
    if (count == 0 || count > WFC_MAX_TILES / set.orientation_count) {
        return WFC_FAIL(reader, tiles->line, "the tileset needs from 1 to %u tiles",
                        WFC_MAX_TILES / set.orientation_count);
    }
    set.variants = wfc_reader_array(reader, count, sizeof *set.variants);
    if (!set.variants || !wfc_document_reserve(reader, document, count * set.orientation_count)) {
        return false;
    }
    WFC_EACH_ELEMENT(element, tiles, "tile") {
        if (!read_tile(&set, element)) {
            return false;
        }
    }
    WFC_EACH_ELEMENT(rule, rules, "neighbor") {
        if (!read_rule(&set, rule)) {
            return false;
        }
    }
    /* With no rule for what lies on top, there can be one layer only. */
    wfc_ruleset *ruleset = &document->ruleset;
    ruleset->grid = ruleset->allow[2].count > 0 ? WFC_GRID_CUBE : WFC_GRID_SQUARE;
    ruleset->allow[0].given = ruleset->allow[1].given = true;
    return true;
}

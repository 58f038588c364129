/* mxgmn's tilesets, in both layouts and as Unity's exporter writes them. */
#include "formats/rulesets/document.h"
#include "formats/syntax/letter_case.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    MAX_NUMBERS = 4, /* after a name in a rule */
};

typedef struct tileset {
    wfc_reader *reader;
    wfc_document *document;
    bool unique;
    uint32_t size;      /* the older layout crops images to this; otherwise 0 */
    const char *folder; /* of the images, from the file's own: empty, or with a final slash */
    bool has_subset;
    wfc_interner subset;
} tileset;

static bool is_chosen(const tileset *set, const char *name, size_t length) {
    return !set->has_subset || wfc_intern_find(&set->subset, name, length) != WFC_NO_KEY;
}

static bool read_subset(tileset *set, const wfc_node *root, const char *name) {
    const wfc_node *subset =
        wfc_find_named(set->reader, wfc_node_element(root, "subsets"), "subset", name);
    set->has_subset = true;
    WFC_EACH_ELEMENT(tile, subset, "tile") {
        const wfc_node *member = wfc_node_require(set->reader, tile, "name");
        uint32_t number = 0;
        if (!member || !wfc_reader_intern(set->reader, &set->subset, member->text,
                                          strlen(member->text), &number)) {
            return false;
        }
    }
    return subset != NULL;
}

/* NAME.xml keeps its images in NAME/, and the older data.xml keeps them beside itself. */
static bool find_folder(tileset *set) {
    const char *path = set->reader->path;
    const char *slash = strrchr(path, '/');
    const char *base = slash ? slash + 1 : path;
    const char *dot = strrchr(base, '.');
    const int stem = (int)(dot ? (size_t)(dot - base) : strlen(base));
    const char *folder = wfc_reader_print(set->reader, "%.*s/", stem, base);
    const char *full = wfc_reader_beside(set->reader, folder);
    const bool own = set->document->art->folder.in_memory
                         ? set->size == 0
                         : full && access(wfc_path_in_any_case(set->reader->pool, full), F_OK) == 0;
    set->folder = own ? folder : "";
    return full != NULL;
}

static bool name_images(const tileset *set, const wfc_tile *tile, uint32_t variants) {
    wfc_reader *reader = set->reader;
    wfc_tile_art *art = wfc_document_tile_art(set->document, tile);
    art->crop = (wfc_crop){0, 0, set->size, set->size};
    for (uint32_t k = 0; k < (set->unique ? variants : 1); k++) {
        art->files[k] = wfc_reader_beside(
            reader, set->unique
                        ? wfc_reader_print(reader, "%s%s %u.png", set->folder, tile->name, k)
                        : wfc_reader_print(reader, "%s%s.png", set->folder, tile->name));
    }
    return reader->status == WFC_OK;
}

static bool read_tile(const tileset *set, const wfc_node *element) {
    static const char *const LETTERS[] = {"X", "I", "\\", "T", "L", "F", "D", NULL};
    static const char SYMMETRIES[] = "XI\\TLF\\";
    static const uint8_t VARIANTS[] = {1, 2, 2, 4, 4, 8, 2};
    wfc_reader *reader = set->reader;
    const wfc_node *name = wfc_node_require(reader, element, "name");
    if (!name) {
        return false;
    }
    if (!is_chosen(set, name->text, strlen(name->text))) {
        uint32_t number = 0;
        return wfc_reader_intern(reader, &set->document->art->left_out, name->text,
                                 strlen(name->text), &number);
    }
    wfc_tile *tile = wfc_document_add(reader, set->document, name->text, element->line);
    uint32_t letter = 0;
    if (!tile || !wfc_node_choice(reader, wfc_node_child(element, "symmetry"), LETTERS, &letter)) {
        return false;
    }
    tile->symmetry = SYMMETRIES[letter];
    return wfc_node_weight(reader, wfc_node_child(element, "weight"), &tile->weight) &&
           name_images(set, tile, VARIANTS[letter]);
}

/* One side of a rule: a tile's name, which may hold spaces, and perhaps an orientation. */
typedef struct reference {
    const char *name;
    size_t length;
    const char *orientation; /* its digits, or "0" */
    int digits;
} reference;

static size_t without_end_spaces(const char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return length;
}

static bool is_declared(const tileset *set, reference side) {
    return wfc_intern_find(&set->document->art->tile_names, side.name, side.length) != WFC_NO_KEY;
}

/* Numbers come off the end until a tile's name is left. As in mxgmn, the first of them counts. */
static reference split_reference(const tileset *set, const char *text) {
    const wfc_interner *left_out = &set->document->art->left_out;
    text += strspn(text, " ");
    reference side = {text, without_end_spaces(text, strlen(text)), "0", 1};
    for (uint32_t taken = 0; taken < MAX_NUMBERS && !is_declared(set, side) &&
                             wfc_intern_find(left_out, text, side.length) == WFC_NO_KEY;
         taken++) {
        size_t at = side.length;
        while (at > 0 && isdigit((unsigned char)text[at - 1])) {
            at--;
        }
        if (at == 0 || text[at - 1] != ' ') {
            break;
        }
        side = (reference){text, without_end_spaces(text, at), text + at, (int)(side.length - at)};
    }
    return side;
}

static const char *resolve(const tileset *set, reference side, uint32_t line) {
    wfc_reader *reader = set->reader;
    const wfc_interner *names = &set->document->art->tile_names;
    char *name = wfc_reader_array(reader, side.length + sizeof " 0", 1);
    if (!name) {
        return NULL;
    }
    memcpy(name, side.name, side.length);
    if (!is_declared(set, side)) {
        wfc_reader_unknown(reader, line, "tile", name, names->keys, names->count);
        return NULL;
    }
    if (side.digits > 1 || side.orientation[0] > '7') {
        wfc_reader_report(reader, line, "\"%s %.*s\": an orientation runs from 0 to 7", name,
                          side.digits, side.orientation);
        return NULL;
    }
    name[side.length] = ' ';
    name[side.length + 1] = side.orientation[0];
    return name;
}

static bool read_neighbours(const tileset *set, const wfc_node *list) {
    wfc_reader *reader = set->reader;
    wfc_pair *pairs = wfc_reader_array(reader, list ? list->count : 0, sizeof *pairs);
    size_t count = 0;
    WFC_EACH_ELEMENT(rule, pairs ? list : NULL, "neighbor") {
        const wfc_node *left = wfc_node_require(reader, rule, "left");
        const wfc_node *right = wfc_node_require(reader, rule, "right");
        if (!left || !right) {
            return false;
        }
        const reference first = split_reference(set, left->text);
        const reference second = split_reference(set, right->text);
        if (is_chosen(set, first.name, first.length) &&
            is_chosen(set, second.name, second.length)) {
            pairs[count].first = resolve(set, first, rule->line);
            pairs[count].second = resolve(set, second, rule->line);
            pairs[count++].origin = (wfc_origin){reader->path, rule->line};
        }
        if (reader->status != WFC_OK) {
            return false;
        }
    }
    set->document->ruleset.neighbours = (wfc_pair_list){true, pairs, count};
    return pairs != NULL;
}

bool wfc_parse_mxgmn(wfc_reader *reader, const wfc_node *root, const char *subset,
                     wfc_document *document) {
    if (strcasecmp(root->name, "samples") == 0) {
        return WFC_FAIL(reader, root->line,
                        "this is a job list, not a tileset; wfc-solve runs one, and wfc-bench "
                        "takes one as --suite");
    }
    const wfc_node *tiles = wfc_node_require(reader, root, "tiles");
    tileset set = {.reader = reader, .document = document, .subset.pool = reader->pool};
    if (!tiles || !wfc_node_flag(reader, wfc_node_child(root, "unique"), &set.unique) ||
        !wfc_node_whole(reader, wfc_node_child(root, "size"), 1, WFC_MAX_IMAGE_SIDE, &set.size) ||
        !find_folder(&set) || (subset && !read_subset(&set, root, subset)) ||
        !wfc_document_reserve(reader, document, wfc_node_element_count(tiles, "tile"))) {
        return false;
    }
    WFC_EACH_ELEMENT(element, tiles, "tile") {
        if (!read_tile(&set, element)) {
            return false;
        }
    }
    if (document->ruleset.tile_count == 0) {
        return WFC_FAIL(reader, tiles->line, "the %s has no tiles", subset ? "subset" : "tileset");
    }
    const wfc_node *neighbours = wfc_node_require(reader, root, "neighbors");
    return neighbours && read_neighbours(&set, neighbours);
}

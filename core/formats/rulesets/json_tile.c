/* The tiles of a JSON ruleset. Only their form is checked here: the model checks their meaning. */
#include "formats/rulesets/document.h"

#include <string.h>
#include <strings.h>

enum {
    MAX_PART_PLACE = 255,
};

bool wfc_parse_face(wfc_reader *reader, uint32_t line, const char *name, wfc_grid_kind kind,
                    wfc_face *face) {
    if (kind == WFC_GRID_SQUARE && (strcasecmp(name, "+z") == 0 || strcasecmp(name, "-z") == 0)) {
        return WFC_FAIL(reader, line, "a square has no face \"%s\"; add \"grid\": \"cube\"", name);
    }
    uint32_t index = 0;
    const bool known = wfc_reader_choice(reader, line, "face", name, wfc_face_names(kind), &index);
    *face = (wfc_face)index;
    return known;
}

bool wfc_parse_face_key(wfc_reader *reader, const wfc_node *node, wfc_grid_kind kind,
                        uint32_t *seen, wfc_face *face) {
    if (!wfc_parse_face(reader, node->line, node->name, kind, face)) {
        return false;
    }
    const bool repeated = *seen >> *face & 1;
    *seen |= 1U << *face;
    return !repeated || WFC_FAIL(reader, node->line, "the key \"%s\" is given twice", node->name);
}

static bool expect_coordinates(wfc_reader *reader, const wfc_node *node) {
    return (node->kind == WFC_NODE_ARRAY && node->count >= 2 && node->count <= WFC_AXES) ||
           WFC_FAIL(reader, node->line, "%s: expected [x, y] or [x, y, z]", node->name);
}

bool wfc_parse_point(wfc_reader *reader, const wfc_node *node, wfc_point *point) {
    double *coordinate = point->at;
    WFC_EACH_CHILD(number, expect_coordinates(reader, node) ? node : NULL) {
        wfc_node_number(reader, number, coordinate++);
    }
    return reader->status == WFC_OK;
}

/* An array with an item for each of a list's. */
static void *items_for(wfc_reader *reader, const wfc_node *list, size_t item_size) {
    return wfc_node_expect(reader, list, WFC_NODE_ARRAY)
               ? wfc_reader_array(reader, list->count, item_size)
               : NULL;
}

/* A number will do as a label. */
static bool read_label(wfc_reader *reader, const wfc_node *node, const char **label) {
    *label = node->text;
    return node->kind == WFC_NODE_NUMBER || wfc_node_expect(reader, node, WFC_NODE_STRING);
}

static bool read_labels(wfc_reader *reader, const wfc_node *list, const char **labels) {
    WFC_EACH_CHILD(label, list) {
        if (!read_label(reader, label, labels++)) {
            return false;
        }
    }
    return true;
}

static bool read_matrix(wfc_reader *reader, const wfc_node *node, wfc_socket *socket) {
    const uint32_t columns = node->first->count;
    WFC_EACH_CHILD(row, node) {
        if (row->kind != WFC_NODE_ARRAY || row->count != columns || columns == 0) {
            return WFC_FAIL(reader, row->line,
                            "%s: the rows of a matrix must be lists of one length", node->name);
        }
    }
    const char **labels = wfc_reader_array(reader, (size_t)columns * node->count, sizeof *labels);
    *socket = (wfc_socket){labels, columns, node->count};
    WFC_EACH_CHILD(row, labels ? node : NULL) {
        read_labels(reader, row, labels);
        labels += columns;
    }
    return reader->status == WFC_OK;
}

static bool read_socket(wfc_reader *reader, const wfc_node *node, wfc_socket *socket) {
    const bool list = node->kind == WFC_NODE_ARRAY;
    if (list && node->first && node->first->kind == WFC_NODE_ARRAY) {
        return read_matrix(reader, node, socket);
    }
    const uint32_t columns = list ? node->count : 1;
    const char **labels = wfc_reader_array(reader, columns, sizeof *labels);
    *socket = (wfc_socket){labels, columns, 1};
    return labels && (list ? read_labels(reader, node, labels) : read_label(reader, node, labels));
}

/* One label in place of the object goes on every face. */
static bool read_sockets(wfc_reader *reader, const wfc_node *node, wfc_grid_kind kind,
                         wfc_part *part) {
    if (node && node->kind == WFC_NODE_STRING) {
        for (uint32_t face = 0; face < wfc_grid_face_count(kind); face++) {
            read_socket(reader, node, &part->sockets[face]);
        }
        return reader->status == WFC_OK;
    }
    uint32_t seen = 0;
    WFC_EACH_CHILD(socket, wfc_node_expect(reader, node, WFC_NODE_OBJECT) ? node : NULL) {
        wfc_face face = WFC_FACE_POS_X;
        if (!wfc_parse_face_key(reader, socket, kind, &seen, &face) ||
            !read_socket(reader, socket, &part->sockets[face])) {
            return false;
        }
    }
    return reader->status == WFC_OK;
}

/* Adds to the part's links. `open` is the mask of the faces that they have. */
static bool read_network(wfc_reader *reader, const wfc_node *list, const char *network,
                         wfc_grid_kind kind, wfc_part *part, uint32_t *open) {
    WFC_EACH_CHILD(group, wfc_node_expect(reader, list, WFC_NODE_ARRAY) ? list : NULL) {
        if (group->kind != WFC_NODE_ARRAY || group->count == 0) {
            return WFC_FAIL(reader, group->line,
                            "links: each link is a list of faces, as in [[\"-x\", \"+x\"]]");
        }
        const uint32_t before = *open;
        WFC_EACH_CHILD(name, group) {
            wfc_face face = WFC_FACE_POS_X;
            if (!wfc_node_expect(reader, name, WFC_NODE_STRING) ||
                !wfc_parse_face(reader, name->line, name->text, kind, &face)) {
                return false;
            }
            if (*open >> face & 1) {
                return WFC_FAIL(reader, name->line, "links: face \"%s\" is used twice", name->text);
            }
            *open |= 1U << face;
            part->networks[face] = network;
        }
        uint8_t *link = part->links; /* each takes a face of its own, so there is room */
        while (*link != 0) {
            link++;
        }
        *link = (uint8_t)(*open & ~before);
    }
    return reader->status == WFC_OK;
}

/* A list of links, or an object with one for each network. */
static bool read_links(wfc_reader *reader, const wfc_node *node, wfc_grid_kind kind,
                       wfc_part *part) {
    uint32_t open = 0;
    if (node != NULL) {
        memset(part->links, 0, sizeof part->links);
        memset(part->networks, 0, sizeof part->networks);
    }
    if (node == NULL || node->kind != WFC_NODE_OBJECT) {
        return read_network(reader, node, NULL, kind, part, &open);
    }
    WFC_EACH_CHILD(list, node) {
        if (!read_network(reader, list, list->name, kind, part, &open)) {
            return false;
        }
    }
    return true;
}

static bool read_timing(wfc_reader *reader, const wfc_node *timing, wfc_path *path) {
    wfc_timing_key *keys = items_for(reader, timing, sizeof *keys);
    path->timing = keys;
    WFC_EACH_CHILD(key, keys ? timing : NULL) {
        if (key->kind != WFC_NODE_ARRAY || key->count != 2) {
            return WFC_FAIL(reader, key->line, "timing: expected [time, progress]");
        }
        wfc_node_number(reader, key->first, &keys[path->timing_count].time);
        wfc_node_number(reader, key->first->next, &keys[path->timing_count++].progress);
    }
    return reader->status == WFC_OK;
}

static bool read_path(wfc_reader *reader, const wfc_node *list, const wfc_node *timing,
                      wfc_path *path) {
    wfc_point *points = items_for(reader, list, sizeof *points);
    path->points = points;
    WFC_EACH_CHILD(point, points ? list : NULL) {
        wfc_parse_point(reader, point, &points[path->point_count++]);
    }
    return reader->status == WFC_OK && (!timing || read_timing(reader, timing, path));
}

/* An item of `paths`: its points, or an object that holds them and their timing. */
static bool read_listed_path(wfc_reader *reader, const wfc_node *item, wfc_path *path) {
    static const char *const KEYS[] = {"path", "timing", NULL};
    if (item->kind != WFC_NODE_OBJECT) {
        return read_path(reader, item, NULL, path);
    }
    const wfc_node *list =
        wfc_node_keys(reader, item, KEYS) ? wfc_node_require(reader, item, "path") : NULL;
    return list && read_path(reader, list, wfc_node_child(item, "timing"), path);
}

static bool read_paths(wfc_reader *reader, const wfc_node *node, wfc_part *part) {
    const wfc_node *single = wfc_node_child(node, "path");
    const wfc_node *timing = wfc_node_child(node, "timing");
    const wfc_node *list = wfc_node_child(node, "paths");
    if (timing && !single) {
        return WFC_FAIL(reader, timing->line, "\"timing\" needs a \"path\" beside it");
    }
    if (!single && !list) {
        return true;
    }
    wfc_path *paths = wfc_node_expect(reader, list, WFC_NODE_ARRAY)
                          ? wfc_reader_array(reader, 1 + (list ? list->count : 0), sizeof *paths)
                          : NULL;
    part->paths = paths;
    if (paths && single) {
        read_path(reader, single, timing, &paths[part->path_count++]);
    }
    WFC_EACH_CHILD(item, paths ? list : NULL) {
        read_listed_path(reader, item, &paths[part->path_count++]);
    }
    return reader->status == WFC_OK;
}

static bool read_shape(wfc_reader *reader, const wfc_node *node, wfc_grid_kind kind,
                       wfc_part *part) {
    return read_sockets(reader, wfc_node_child(node, "sockets"), kind, part) &&
           read_links(reader, wfc_node_child(node, "links"), kind, part) &&
           read_paths(reader, node, part);
}

static bool read_part(wfc_reader *reader, const wfc_node *node, wfc_grid_kind kind,
                      wfc_part *part) {
    static const char *const KEYS[] = {"at", "sockets", "links", "path", "paths", "timing", NULL};
    const wfc_node *at =
        wfc_node_keys(reader, node, KEYS) ? wfc_node_require(reader, node, "at") : NULL;
    uint32_t *place = part->at;
    WFC_EACH_CHILD(number, at && expect_coordinates(reader, at) ? at : NULL) {
        wfc_node_whole(reader, number, 0, MAX_PART_PLACE, place++);
    }
    return reader->status == WFC_OK && read_shape(reader, node, kind, part);
}

/* Each part starts with the tile's own sockets, so that a plain block needs to give them once. */
static bool read_parts(wfc_reader *reader, const wfc_node *list, wfc_grid_kind kind,
                       wfc_tile *tile) {
    if (tile->body.links[0] != 0 || tile->body.path_count > 0) {
        return WFC_FAIL(reader, list->line, "a tile with parts keeps its links and paths in them");
    }
    wfc_part *parts = items_for(reader, list, sizeof *parts);
    tile->parts = parts;
    WFC_EACH_CHILD(node, parts ? list : NULL) {
        parts[tile->part_count] = tile->body;
        read_part(reader, node, kind, &parts[tile->part_count++]);
    }
    tile->body = (wfc_part){0};
    return tile->part_count > 0 ? reader->status == WFC_OK
                                : WFC_FAIL(reader, list->line, "parts: the list is empty");
}

bool wfc_parse_variants(wfc_reader *reader, const wfc_node *node, wfc_variants *variants) {
    static const char *const NAMES[] = {"none", "rotate", "flip",   "all",
                                        "cube", "flip_x", "flip_y", NULL};
    static const wfc_variants VARIANTS[] = {
        WFC_VARIANTS_NONE, WFC_VARIANTS_ROTATE,   WFC_VARIANTS_FLIP,    WFC_VARIANTS_ALL,
        WFC_VARIANTS_CUBE, WFC_VARIANTS_MIRROR_X, WFC_VARIANTS_MIRROR_Y};
    uint32_t index = 0;
    const bool known = wfc_node_choice(reader, node, NAMES, &index);
    *variants = node ? VARIANTS[index] : *variants;
    return known;
}

static bool read_variants(wfc_reader *reader, const wfc_node *node, wfc_tile *tile) {
    return tile->symmetry
               ? WFC_FAIL(reader, node->line, "an imported tile's variants come from its symmetry")
               : wfc_parse_variants(reader, node, &tile->variants);
}

bool wfc_parse_tags(wfc_reader *reader, const wfc_node *list, wfc_tile *tile) {
    const char **tags = items_for(reader, list, sizeof *tags);
    tile->tags = tags;
    tile->tag_count = list->count;
    return tags && read_labels(reader, list, tags);
}

static bool read_art(wfc_reader *reader, const wfc_node *node, wfc_tile_art *art) {
    const wfc_node *image = wfc_node_child(node, "image");
    const wfc_node *color = wfc_node_child(node, "color");
    if (image && wfc_node_expect(reader, image, WFC_NODE_STRING)) {
        *art = (wfc_tile_art){.files = {wfc_reader_beside(reader, image->text)},
                              .global_id = art->global_id};
    }
    const wfc_node *mesh = wfc_node_child(node, "mesh");
    const wfc_node *voxels = wfc_node_child(node, "voxels");
    const wfc_node *solid = mesh ? mesh : voxels;
    if (mesh && voxels) {
        return WFC_FAIL(reader, voxels->line, "a tile has a \"mesh\" or \"voxels\", not both");
    }
    if (solid && wfc_node_expect(reader, solid, WFC_NODE_STRING)) {
        art->solid_file = wfc_reader_beside(reader, solid->text);
        art->meshed = mesh != NULL;
    }
    art->colored = color != NULL;
    return reader->status == WFC_OK && (!color || wfc_parse_color(reader, color, &art->color));
}

bool wfc_parse_json_tile(wfc_reader *reader, const wfc_node *node, wfc_document *document,
                         wfc_tile *tile) {
    const wfc_grid_kind kind = document->ruleset.grid;
    const wfc_node *variants = wfc_node_child(node, "variants");
    const wfc_node *parts = wfc_node_child(node, "parts");
    const wfc_node *tags = wfc_node_child(node, "tags");
    return wfc_node_weight(reader, wfc_node_child(node, "weight"), &tile->weight) &&
           (!variants || read_variants(reader, variants, tile)) &&
           read_shape(reader, node, kind, &tile->body) &&
           (!parts || read_parts(reader, parts, kind, tile)) &&
           (!tags || wfc_parse_tags(reader, tags, tile)) &&
           read_art(reader, node, wfc_document_tile_art(document, tile));
}

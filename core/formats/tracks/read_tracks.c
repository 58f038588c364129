#include "formats/syntax/node.h"
#include "formats/tracks/tracks.h"

#include <string.h>

/* A piece as the file has it. Its cell has no number until the size is known. */
typedef struct listed_piece {
    wfc_track_piece piece;
    uint32_t at[WFC_AXES];
    uint32_t line;
} listed_piece;

static const wfc_node *list_named(wfc_reader *reader, const wfc_node *parent, const char *key) {
    const wfc_node *list = wfc_node_require(reader, parent, key);
    return wfc_node_expect(reader, list, WFC_NODE_ARRAY) ? list : NULL;
}

/* The same, with room for its items in *items. NULL on failure. */
static const wfc_node *list_of(wfc_reader *reader, const wfc_node *parent, const char *key,
                               size_t item_size, void **items) {
    const wfc_node *list = list_named(reader, parent, key);
    *items = list ? wfc_reader_array(reader, list->count, item_size) : NULL;
    return *items ? list : NULL;
}

static bool read_number(wfc_reader *reader, const wfc_node *parent, const char *key,
                        double *number) {
    const wfc_node *node = wfc_node_require(reader, parent, key);
    return node != NULL && wfc_node_number(reader, node, number);
}

static bool is_tuple(wfc_reader *reader, const wfc_node *node, uint32_t count) {
    return node != NULL &&
           ((node->kind == WFC_NODE_ARRAY && node->count == count) ||
            WFC_FAIL(reader, node->line, "%s: expected a list of %u numbers", node->name, count));
}

static bool read_point(wfc_reader *reader, const wfc_node *node, void *point) {
    bool good = is_tuple(reader, node, WFC_AXES);
    double *at = ((wfc_point *)point)->at;
    WFC_EACH_CHILD(item, node) {
        good = good && wfc_node_number(reader, item, at++);
    }
    return good;
}

static bool read_triple(wfc_reader *reader, const wfc_node *node, uint32_t least,
                        uint32_t *numbers) {
    bool good = is_tuple(reader, node, WFC_AXES);
    WFC_EACH_CHILD(item, node) {
        good = good && wfc_node_whole(reader, item, least, WFC_MAX_CELLS, numbers++);
    }
    return good;
}

static bool read_points(wfc_reader *reader, const wfc_node *parent, wfc_track *track) {
    const wfc_node *list = list_named(reader, parent, "points");
    if (list != NULL) {
        track->points = list->records;
        track->point_count = list->count;
    }
    return list != NULL;
}

static bool read_timing(wfc_reader *reader, const wfc_node *parent, wfc_track_piece *piece) {
    void *items = NULL;
    const wfc_node *list = list_of(reader, parent, "timing", sizeof(wfc_timing_key), &items);
    piece->timing = items;
    WFC_EACH_CHILD(node, list) {
        wfc_timing_key *key = (wfc_timing_key *)items + piece->timing_count++;
        if (!is_tuple(reader, node, 2) || !wfc_node_number(reader, node->first, &key->time) ||
            !wfc_node_number(reader, node->first->next, &key->progress)) {
            return false;
        }
    }
    return list != NULL;
}

static bool read_piece(wfc_reader *reader, const wfc_node *node, void *record) {
    static const char *const keys[] = {"cell", "first", "start", "timing", NULL};
    listed_piece *listed = record;
    wfc_track_piece *piece = &listed->piece;
    *listed = (listed_piece){.line = node->line};
    return wfc_node_keys(reader, node, keys) &&
           read_triple(reader, wfc_node_require(reader, node, "cell"), 0, listed->at) &&
           wfc_node_whole(reader, wfc_node_require(reader, node, "first"), 0, WFC_MAX_TRACK_POINTS,
                          &piece->first_point) &&
           read_number(reader, node, "start", &piece->start) &&
           (!wfc_node_child(node, "timing") || read_timing(reader, node, piece));
}

static bool place_piece(wfc_reader *reader, const listed_piece *listed, const uint32_t *size,
                        wfc_track_piece *piece) {
    const uint32_t *at = listed->at;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        if (at[axis] >= size[axis]) {
            return WFC_FAIL(reader, listed->line,
                            "cell: expected a whole number from 0 to %u, not %u", size[axis] - 1,
                            at[axis]);
        }
    }
    *piece = listed->piece;
    piece->cell = at[0] + size[0] * (at[1] + size[1] * at[2]);
    return true;
}

static bool read_track(wfc_reader *reader, const wfc_node *node, const uint32_t *size,
                       wfc_track *track) {
    static const char *const keys[] = {"length", "points", "pieces", NULL};
    if (!wfc_node_keys(reader, node, keys) ||
        !read_number(reader, node, "length", &track->length) || !read_points(reader, node, track)) {
        return false;
    }
    void *items = NULL;
    const wfc_node *list = list_of(reader, node, "pieces", sizeof(wfc_track_piece), &items);
    track->pieces = items;
    for (uint32_t i = 0; list != NULL && i < list->count; i++, track->piece_count++) {
        if (!place_piece(reader, (const listed_piece *)list->records + i, size,
                         (wfc_track_piece *)items + i)) {
            return false;
        }
    }
    return list != NULL;
}

static bool read_header(wfc_reader *reader, const wfc_node *root, wfc_tracks *tracks) {
    static const char *const keys[] = {"version", "size",   "cell_size", "origin",
                                       "points",  "tracks", NULL};
    uint32_t version = 0;
    return wfc_node_whole(reader, wfc_node_require(reader, root, "version"), WFC_TRACK_FORMAT,
                          WFC_TRACK_FORMAT, &version) &&
           wfc_node_keys(reader, root, keys) &&
           read_triple(reader, wfc_node_require(reader, root, "size"), 1, tracks->size) &&
           read_point(reader, wfc_node_require(reader, root, "origin"), &tracks->origin) &&
           read_number(reader, root, "cell_size", &tracks->cell_size) &&
           (tracks->cell_size > 0 || WFC_FAIL(reader, root->line, "cell_size must be above 0"));
}

static bool read_tracks(wfc_reader *reader, const wfc_node *root, wfc_tracks *tracks) {
    wfc_track lap = {0};
    if (!read_header(reader, root, tracks) || !read_points(reader, root, &lap)) {
        return false;
    }
    void *items = NULL;
    const wfc_node *list = list_of(reader, root, "tracks", sizeof(wfc_track), &items);
    tracks->items = items;
    WFC_EACH_CHILD(node, list) {
        if (!read_track(reader, node, tracks->size, (wfc_track *)items + tracks->count++)) {
            return false;
        }
    }
    const wfc_track first = tracks->count > 0 ? tracks->items[0] : (wfc_track){0};
    const size_t bytes = first.point_count * sizeof(wfc_point);
    return (lap.point_count == first.point_count &&
            (bytes == 0 || memcmp(lap.points, first.points, bytes) == 0)) ||
           WFC_FAIL(reader, wfc_node_child(root, "points")->line,
                    "points: they differ from those of the first track");
}

wfc_status wfc_read_tracks(wfc_store *store, wfc_input input, wfc_tracks *tracks,
                           wfc_error *error) {
    static const wfc_list_form FORMS[] = {{"points", sizeof(wfc_point), read_point},
                                          {"pieces", sizeof(listed_piece), read_piece},
                                          {0}};
    *tracks = (wfc_tracks){0};
    wfc_reader reader;
    const wfc_node *root = wfc_reader_open(&reader, &store->pool, input, error)
                               ? wfc_parse_json_lists(&reader, FORMS)
                               : NULL;
    if (root != NULL && wfc_node_expect(&reader, root, WFC_NODE_OBJECT)) {
        read_tracks(&reader, root, tracks);
    }
    return wfc_reader_close(&reader);
}

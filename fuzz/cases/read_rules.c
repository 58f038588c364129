/* The "rules" of a case. Unlike a ruleset file, they can say all that a wfc_ruleset can about
 * adjacency: symmetry letters and samples as well as sockets. */
#include "cases/choices.h"
#include "cases/reading.h"

#include <string.h>

const char *const wfc_case_grids[WFC_GRID_GRAPH + 1] = {"square", "cube", "hex", "graph"};

/* A letter for each label, and "/" between rows. */
wfc_socket wfc_case_socket(wfc_case_reader *reader, const char *text) {
    static const char *const letters[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i",
                                          "j", "k", "l", "m", "n", "o", "p", "q", "r",
                                          "s", "t", "u", "v", "w", "x", "y", "z"};
    if (text == NULL || text[0] == '\0') {
        return (wfc_socket){0};
    }
    if (text[0] >= 'a' && text[0] <= 'z' && text[1] == '\0') {
        return (wfc_socket){&letters[text[0] - 'a'], 1, 1};
    }
    const char **labels = wfc_pool_array(reader->pool, strlen(text), sizeof *labels);
    wfc_socket socket = {labels, (uint32_t)strcspn(text, "/"), 1};
    uint32_t count = 0;
    for (const char *letter = text; labels != NULL && *letter != '\0'; letter++) {
        socket.rows += *letter == '/';
        if (*letter >= 'a' && *letter <= 'z') {
            labels[count++] = letters[*letter - 'a'];
        }
    }
    if (count != socket.columns * socket.rows) {
        wfc_case_refuse(reader, text, "a socket is equal rows of small letters");
    }
    return socket;
}

static wfc_path read_path(wfc_case_reader *reader, json_t *item) {
    json_t *line = NULL;
    json_t *pace = NULL;
    wfc_case_unpack(reader, "path", item, "{so s?o}", "points", &line, "timing", &pace);
    size_t point_count = 0;
    wfc_point *points = wfc_case_list(reader, "points", line, sizeof *points, &point_count);
    for (size_t i = 0; i < point_count; i++) {
        double *at = points[i].at;
        wfc_case_unpack(reader, "point", json_array_get(line, i), "[FFF]", &at[0], &at[1], &at[2]);
    }
    size_t key_count = 0;
    wfc_timing_key *keys = wfc_case_list(reader, "timing", pace, sizeof *keys, &key_count);
    for (size_t i = 0; i < key_count; i++) {
        wfc_case_unpack(reader, "timing", json_array_get(pace, i), "[FF]", &keys[i].time,
                        &keys[i].progress);
    }
    return (wfc_path){points, (uint32_t)point_count, keys, (uint32_t)key_count};
}

static void read_paths(wfc_case_reader *reader, const json_t *list, wfc_part *part) {
    size_t count = 0;
    wfc_path *paths = wfc_case_list(reader, "paths", list, sizeof *paths, &count);
    for (size_t i = 0; i < count; i++) {
        paths[i] = read_path(reader, json_array_get(list, i));
    }
    part->paths = paths;
    part->path_count = (uint32_t)count;
}

static void read_faces(wfc_case_reader *reader, const json_t *sockets, const json_t *links,
                       wfc_part *part) {
    if (json_array_size(sockets) > WFC_MAX_FACES || json_array_size(links) > WFC_MAX_FACES) {
        wfc_case_refuse(reader, "tile", "more sockets or links than faces");
    }
    for (size_t i = 0; i < WFC_MAX_FACES; i++) {
        part->sockets[i] = wfc_case_socket(reader, json_string_value(json_array_get(sockets, i)));
        const char *link = json_string_value(json_array_get(links, i));
        for (uint32_t face = 0; link != NULL && face < WFC_MAX_FACES; face++) {
            if (strstr(link, wfc_case_face(face)) != NULL) {
                part->links[i] |= (uint8_t)(1U << face);
                part->networks[face] = strchr(link, '=') ? strchr(link, '=') + 1 : NULL;
            }
        }
    }
}

static void read_parts(wfc_case_reader *reader, const json_t *list, wfc_tile *tile) {
    size_t count = 0;
    wfc_part *parts = wfc_case_list(reader, "parts", list, sizeof *parts, &count);
    for (size_t i = 0; i < count; i++) {
        json_t *at = NULL;
        json_t *sockets = NULL;
        json_t *links = NULL;
        json_t *paths = NULL;
        wfc_case_unpack(reader, "part", json_array_get(list, i), "{s?o s?o s?o s?o}", "at", &at,
                        "sockets", &sockets, "links", &links, "paths", &paths);
        wfc_case_place(reader, "at", at, parts[i].at);
        read_faces(reader, sockets, links, &parts[i]);
        read_paths(reader, paths, &parts[i]);
    }
    tile->parts = parts;
    tile->part_count = (uint32_t)count;
}

static wfc_variants read_variants(wfc_case_reader *reader, const json_t *word) {
    static const char *const variants[] = {
        [WFC_VARIANTS_NONE] = "none",       [WFC_VARIANTS_ROTATE] = "rotate",
        [WFC_VARIANTS_MIRROR_X] = "flip_x", [WFC_VARIANTS_MIRROR_Y] = "flip_y",
        [WFC_VARIANTS_FLIP] = "flip",       [WFC_VARIANTS_ALL] = "all",
        [WFC_VARIANTS_CUBE] = "cube"};
    return word ? (wfc_variants)wfc_case_word(reader, json_string_value(word), variants,
                                              WFC_COUNT_OF(variants))
                : WFC_VARIANTS_NONE;
}

static void read_tile(wfc_case_reader *reader, json_t *item, wfc_tile *tile) {
    /* Key by key, since json_unpack would take most of the time of a case with many tiles. */
    enum {
        NAME,
        WEIGHT,
        SOCKETS,
        LINKS,
        PATHS,
        VARIANTS,
        SYMMETRY,
        PARTS,
        KEYS
    };
    static const char *const keys[KEYS] = {"name",  "weight",   "sockets",  "links",
                                           "paths", "variants", "symmetry", "parts"};
    const json_t *values[KEYS] = {0};
    for (void *key = json_object_iter(item); key != NULL; key = json_object_iter_next(item, key)) {
        values[wfc_case_word(reader, json_object_iter_key(key), keys, KEYS)] =
            json_object_iter_value(key);
    }
    tile->name = json_string_value(values[NAME]);
    if (tile->name == NULL) {
        wfc_case_refuse(reader, "tile", "it needs a name");
    }
    tile->weight = values[WEIGHT] ? json_number_value(values[WEIGHT]) : 1;
    tile->variants = read_variants(reader, values[VARIANTS]);
    if (json_is_string(values[SYMMETRY])) {
        tile->symmetry = json_string_value(values[SYMMETRY])[0];
    }
    read_faces(reader, values[SOCKETS], values[LINKS], &tile->body);
    read_paths(reader, values[PATHS], &tile->body);
    read_parts(reader, values[PARTS], tile);
}

static wfc_pair_list read_pairs(wfc_case_reader *reader, const json_t *list) {
    size_t count = 0;
    wfc_pair *pairs = wfc_case_list(reader, "pairs", list, sizeof *pairs, &count);
    for (size_t i = 0; i < count; i++) {
        const json_t *pair = json_array_get(list, i);
        pairs[i].first = json_string_value(json_array_get(pair, 0));
        pairs[i].second = json_string_value(json_array_get(pair, 1));
        pairs[i].variants = read_variants(reader, json_array_get(pair, 2));
        if (pairs[i].first == NULL || pairs[i].second == NULL) {
            wfc_case_refuse(reader, "pair", "expected two names");
        }
    }
    return (wfc_pair_list){list != NULL, pairs, count};
}

static void read_axes(wfc_case_reader *reader, json_t *object, wfc_pair_list axes[WFC_AXES]) {
    json_t *lists[WFC_AXES] = {0};
    wfc_case_unpack(reader, "pairs", object, "{s?o s?o s?o}", "+x", &lists[0], "+y", &lists[1],
                    "+z", &lists[2]);
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        axes[axis] = read_pairs(reader, lists[axis]);
    }
}

/* A digit d for each cell, whose name is "td". */
static void read_rows(wfc_case_reader *reader, const json_t *rows, int layers, wfc_raster *raster) {
    static const char *const names[] = {"t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7", "t8", "t9"};
    const size_t width = json_string_length(json_array_get(rows, 0));
    size_t count = 0;
    uint32_t *values = wfc_case_list(reader, "rows", rows, width * sizeof *values, &count);
    if (width == 0 || layers < 1 || count % (size_t)layers != 0) {
        wfc_case_refuse(reader, "sample", "expected the same number of rows in each layer");
        return;
    }
    *raster = (wfc_raster){
        .size = {(uint32_t)width, (uint32_t)count / (uint32_t)layers, (uint32_t)layers},
        .values = values,
        .names = names};
    for (size_t y = 0; y < count; y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        if (row == NULL || strlen(row) != width || strspn(row, "0123456789") != width) {
            wfc_case_refuse(reader, "sample", "expected equal rows of digits");
            return;
        }
        for (size_t x = 0; x < width; x++) {
            const uint32_t value = (uint32_t)(row[x] - '0');
            values[y * width + x] = value;
            raster->name_count = value < raster->name_count ? raster->name_count : value + 1;
        }
    }
}

/* The values whose digits are in `tagged` carry the one tag that a case has. */
static const wfc_tag_list *read_tags(wfc_case_reader *reader, const char *tagged, uint32_t count) {
    static const char *const tag = WFC_CASE_TAG;
    wfc_tag_list *tags = wfc_pool_array(reader->pool, count, sizeof *tags);
    for (uint32_t value = 0; tags != NULL && value < count; value++) {
        tags[value] = (wfc_tag_list){&tag, strchr(tagged, '0' + (int)value) != NULL};
    }
    return tags;
}

static const wfc_sample *read_sample(wfc_case_reader *reader, json_t *object) {
    json_t *rows = NULL;
    int layers = 1;
    int pattern = 1;
    int symmetry = 1;
    int wrap = 0;
    int ground = 0;
    const char *tagged = NULL;
    wfc_case_unpack(reader, "sample", object, "{so s?i s?i s?i s?b s?i s?s}", "rows", &rows,
                    "layers", &layers, "pattern", &pattern, "symmetry", &symmetry, "wrap", &wrap,
                    "ground", &ground, "tagged", &tagged);
    wfc_sample sample = {.pattern = (uint32_t)pattern,
                         .symmetry = (uint32_t)symmetry,
                         .wrap = wrap != 0,
                         .ground = ground};
    read_rows(reader, rows, layers, &sample.raster);
    sample.tags = tagged ? read_tags(reader, tagged, sample.raster.name_count) : NULL;
    return wfc_pool_copy(reader->pool, &sample, 1, sizeof sample);
}

void wfc_case_rules(wfc_case_reader *reader, json_t *rules, wfc_ruleset *ruleset) {
    const char *grid = "square";
    json_t *list = NULL;
    json_t *allow = NULL;
    json_t *forbid = NULL;
    json_t *neighbours = NULL;
    json_t *sample = NULL;
    wfc_case_unpack(reader, "rules", rules, "{s?s s?o s?o s?o s?o s?o}", "grid", &grid, "tiles",
                    &list, "allow", &allow, "forbid", &forbid, "neighbours", &neighbours, "sample",
                    &sample);
    ruleset->grid =
        (wfc_grid_kind)wfc_case_word(reader, grid, wfc_case_grids, WFC_COUNT_OF(wfc_case_grids));
    size_t count = 0;
    wfc_tile *tiles = wfc_case_list(reader, "tiles", list, sizeof *tiles, &count);
    for (size_t i = 0; i < count; i++) {
        read_tile(reader, json_array_get(list, i), &tiles[i]);
    }
    ruleset->tiles = tiles;
    ruleset->tile_count = (uint32_t)count;
    read_axes(reader, allow, ruleset->allow);
    read_axes(reader, forbid, ruleset->forbid);
    ruleset->neighbours = read_pairs(reader, neighbours);
    ruleset->sample = sample ? read_sample(reader, sample) : NULL;
}

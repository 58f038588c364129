/* The cells of a map's layers, in each of Tiled's encodings. A finite layer is one chunk. */
#include "formats/syntax/packing.h"
#include "formats/tiled/map.h"

#include <string.h>

typedef struct chunk {
    uint32_t layer;
    int64_t at[2];
    uint32_t size[2];
    uint32_t *cells;
} chunk;

typedef struct chunk_list {
    wfc_reader *reader;
    const wfc_map *map;
    chunk *items;
    size_t count;
    size_t capacity;
    uint64_t cell_count;
    int64_t low[2]; /* the bounds of what is painted; `high` is past it */
    int64_t high[2];
} chunk_list;

static bool admit(wfc_reader *reader, uint32_t line, double cells) {
    return cells <= WFC_MAX_MAP_CELLS ||
           WFC_FAIL(reader, line, "the layers have more than the limit of %d cells",
                    WFC_MAX_MAP_CELLS);
}

static bool refuse_count(wfc_reader *reader, const wfc_node *holder, size_t count) {
    return WFC_FAIL(reader, holder->line, "the data is not a list of %zu tile ids", count);
}

static const char *past_space(const char *text) {
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t') {
        text++;
    }
    return text;
}

static bool read_listed(wfc_reader *reader, const wfc_node *holder, uint32_t *cells, size_t count) {
    const char *at = past_space(holder->text);
    for (size_t i = 0; i < count; i++) {
        const char *start = at;
        uint64_t id = 0;
        for (; *at >= '0' && *at <= '9' && id <= UINT32_MAX; at++) {
            id = id * 10 + (uint64_t)(*at - '0');
        }
        if (at == start || id > UINT32_MAX) {
            return refuse_count(reader, holder, count);
        }
        cells[i] = (uint32_t)id;
        at += *at == '.' ? 1 + strspn(at + 1, "0") : 0; /* a script may write 7 as 7.0 */
        at = past_space(at);
        at = past_space(at + (*at == ','));
    }
    return *at == '\0' || refuse_count(reader, holder, count);
}

static bool read_elements(wfc_reader *reader, const wfc_node *holder, uint32_t *cells,
                          size_t count) {
    const uint32_t found = wfc_node_element_count(holder, "tile");
    if (found != count && (found > 0 || holder->text[0] != '\0')) {
        return refuse_count(reader, holder, count);
    }
    WFC_EACH_ELEMENT(tile, holder, "tile") {
        wfc_node_whole(reader, wfc_node_child(tile, "gid"), 0, UINT32_MAX, cells++);
    }
    return reader->status == WFC_OK;
}

static bool decode(wfc_reader *reader, const wfc_node *data, const wfc_node *holder,
                   uint32_t *cells, size_t count) {
    static const char *const ENCODINGS[] = {"csv", "base64", NULL};
    const wfc_node *encoding = wfc_node_child(data, "encoding");
    const char *method = wfc_node_text(data, "compression");
    uint32_t base64 = 0;
    if (!encoding) {
        return read_elements(reader, holder, cells, count);
    }
    if (!wfc_node_choice(reader, encoding, ENCODINGS, &base64) || !base64) {
        return reader->status == WFC_OK && read_listed(reader, holder, cells, count);
    }
    wfc_bytes packed;
    if (!wfc_base64_decode(reader, holder->line, holder->text, &packed) ||
        !wfc_unpack(reader, holder->line, method ? method : "", packed, cells,
                    count * sizeof *cells)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        cells[i] = wfc_little_endian(&cells[i]);
    }
    return true;
}

static void widen_bounds(chunk_list *list, int64_t x, int64_t y) {
    const int64_t at[2] = {x, y};
    for (uint32_t axis = 0; axis < 2; axis++) {
        list->low[axis] = at[axis] < list->low[axis] ? at[axis] : list->low[axis];
        list->high[axis] = at[axis] >= list->high[axis] ? at[axis] + 1 : list->high[axis];
    }
}

/* Clears the flags that mean nothing, and widens the bounds. */
static bool check_chunk(chunk_list *list, const chunk *part, uint32_t line) {
    const wfc_map *map = list->map;
    const uint32_t unused = map->kind == WFC_MAP_HEXAGONAL ? 0 : WFC_TURN_120;
    const uint32_t least = map->tileset_count > 0 ? map->tilesets->first_id : UINT32_MAX;
    for (uint32_t y = 0; y < part->size[1] && part->size[0] > 0; y++) {
        uint32_t *row = part->cells + (size_t)y * part->size[0];
        uint32_t end = 0; /* of what is painted */
        for (uint32_t x = 0; x < part->size[0]; x++) {
            const uint32_t id = row[x] & WFC_ID_BITS;
            if (id < least && id != 0) {
                return WFC_FAIL(list->reader, line, "tile %u is in none of the map's tilesets", id);
            }
            row[x] = id != 0 ? row[x] & ~unused : 0;
            end = id != 0 ? x + 1 : end;
        }
        uint32_t start = 0;
        while (start < end && row[start] == 0) {
            start++;
        }
        if (start < end) {
            widen_bounds(list, part->at[0] + start, part->at[1] + y);
            widen_bounds(list, part->at[0] + end - 1, part->at[1] + y);
        }
    }
    return true;
}

/* `box` gives the place and the size, and `holder` has the cells. */
static bool read_chunk(chunk_list *list, uint32_t layer, const wfc_node *data, const wfc_node *box,
                       const wfc_node *holder) {
    static const char *const KEYS[2][2] = {{"x", "width"}, {"y", "height"}};
    wfc_reader *reader = list->reader;
    chunk part = {.layer = layer};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const wfc_node *own = wfc_node_child(box, KEYS[axis][1]);
        const wfc_node *size = own ? own : wfc_node_require(reader, list->map->root, KEYS[axis][1]);
        double at = 0;
        wfc_node_within(reader, wfc_node_child(box, KEYS[axis][0]), WFC_MAX_CELLS, &at);
        wfc_node_whole(reader, size, 0, WFC_MAX_CELLS, &part.size[axis]);
        part.at[axis] = reader->status == WFC_OK ? (int64_t)at : 0;
    }
    const size_t count = (size_t)part.size[0] * part.size[1];
    list->cell_count += count;
    if (reader->status != WFC_OK || !admit(reader, box->line, (double)list->cell_count)) {
        return false;
    }
    part.cells = wfc_reader_array(reader, count, sizeof *part.cells);
    if (!part.cells || !decode(reader, data, holder, part.cells, count) ||
        !check_chunk(list, &part, holder->line) ||
        !wfc_reader_reserve(reader, &list->items, &list->capacity, list->count + 1, sizeof part)) {
        return false;
    }
    list->items[list->count++] = part;
    return true;
}

static bool measure(const chunk_list *list, wfc_map *map) {
    static const char *const SIZE[] = {"width", "height"};
    wfc_reader *reader = list->reader;
    const bool painted = list->low[0] < list->high[0];
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (map->infinite) {
            map->origin[axis] = painted ? (int32_t)list->low[axis] : 0;
            map->size[axis] = painted ? (uint32_t)(list->high[axis] - list->low[axis]) : 1;
        } else if (wfc_node_whole(reader, wfc_node_require(reader, map->root, SIZE[axis]), 1,
                                  WFC_MAX_CELLS, &map->size[axis]) &&
                   painted && (list->low[axis] < 0 || list->high[axis] > map->size[axis])) {
            return WFC_FAIL(reader, map->root->line, "a layer has tiles beyond the map's %s",
                            SIZE[axis]);
        }
    }
    map->first_shifted ^= map->origin[map->stagger_axis] % 2 != 0;
    return reader->status == WFC_OK &&
           admit(reader, 0, (double)map->size[0] * map->size[1] * map->layer_count);
}

/* A chunk that is the whole of its layer need not be copied. */
static bool is_whole(const chunk *part, const wfc_map *map) {
    return part->at[0] == map->origin[0] && part->at[1] == map->origin[1] &&
           memcmp(part->size, map->size, sizeof map->size) == 0;
}

static void place_chunk(const chunk *part, const wfc_map *map) {
    uint32_t *cells = map->layers[part->layer].cells;
    for (size_t i = 0; cells != part->cells && i < (size_t)part->size[0] * part->size[1]; i++) {
        if (part->cells[i] != 0) {
            const size_t x = (size_t)(part->at[0] - map->origin[0]) + i % part->size[0];
            const size_t y = (size_t)(part->at[1] - map->origin[1]) + i / part->size[0];
            cells[x + map->size[0] * y] = part->cells[i];
        }
    }
}

bool wfc_parse_layer_data(wfc_reader *reader, wfc_map *map) {
    chunk_list list = {reader, map, .low = {INT64_MAX, INT64_MAX}, .high = {INT64_MIN, INT64_MIN}};
    for (uint32_t layer = 0; layer < map->layer_count && reader->status == WFC_OK; layer++) {
        const wfc_node *element = map->layers[layer].element;
        const wfc_node *data = wfc_node_element(element, "data");
        if (data && !wfc_node_element(data, "chunk") && (!map->infinite || data->text[0] != '\0')) {
            read_chunk(&list, layer, data, element, data);
        }
        WFC_EACH_ELEMENT(part, data, "chunk") {
            read_chunk(&list, layer, data, part, part);
        }
    }
    if (reader->status != WFC_OK || !measure(&list, map)) {
        return false;
    }
    for (size_t i = 0; i < list.count; i++) {
        const chunk *part = &list.items[i];
        if ((i == 0 || part[-1].layer != part->layer) && is_whole(part, map)) {
            map->layers[part->layer].cells = part->cells;
        }
    }
    for (wfc_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        if (!layer->cells) {
            layer->cells =
                wfc_reader_array(reader, (size_t)map->size[0] * map->size[1], sizeof(uint32_t));
        }
    }
    for (size_t i = 0; reader->status == WFC_OK && i < list.count; i++) {
        place_chunk(&list.items[i], map);
    }
    return reader->status == WFC_OK;
}

#include "formats/rulesets/map_cells.h"

#include "formats/tiled/stack.h"

#include <string.h>

enum {
    RECENT_TILES = 1024, /* remembered, since spelling an id costs more than reading it */
};

static bool is_ruled(const wfc_map_view *view, const wfc_art *art, uint32_t cell) {
    const uint32_t id = wfc_translate(&view->translation, cell) & WFC_ID_BITS;
    char name[sizeof "4294967295"];
    return id > 0 && wfc_intern_find(&art->tile_names, name, (size_t)sprintf(name, "%u", id - 1)) !=
                         WFC_NO_KEY;
}

static uint32_t fullest_layer(const wfc_map_view *view, const wfc_art *art) {
    const wfc_map *map = &view->map;
    struct {
        uint32_t cell;
        bool ruled;
    } recent[RECENT_TILES] = {0};
    uint32_t fullest = 0;
    size_t most = 0;
    for (uint32_t layer = 0; map->layer_count > 1 && layer < map->layer_count; layer++) {
        size_t count = 0;
        for (size_t i = 0; i < (size_t)map->size[0] * map->size[1]; i++) {
            const uint32_t cell = map->layers[layer].cells[i] & WFC_ID_BITS;
            if (recent[cell % RECENT_TILES].cell != cell) {
                recent[cell % RECENT_TILES].cell = cell;
                recent[cell % RECENT_TILES].ruled = is_ruled(view, art, cell);
            }
            count += recent[cell % RECENT_TILES].ruled;
        }
        fullest = count > most ? layer : fullest;
        most = count > most ? count : most;
    }
    return fullest;
}

static void match_layers(wfc_map_view *view, const wfc_map *own) {
    const wfc_map *map = &view->map;
    bool taken[WFC_MAX_MAP_LAYERS] = {0};
    /* First by name, and then the rest in order. */
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < own->layer_count; i++) {
            view->layers[i] = pass == 0 ? WFC_NO_LAYER : view->layers[i];
            for (uint32_t j = 0; view->layers[i] == WFC_NO_LAYER && j < map->layer_count; j++) {
                if (!taken[j] &&
                    (pass == 1 || strcmp(own->layers[i].name, map->layers[j].name) == 0)) {
                    taken[j] = true;
                    view->layers[i] = j;
                }
            }
        }
    }
}

bool wfc_view_map(wfc_reader *reader, const wfc_folder *folder, const wfc_node *root,
                  const wfc_document *document, wfc_map_view *view) {
    const wfc_map *own = document->art->map;
    const wfc_map *map = &view->map;
    if (!own || own->tileset_count == 0) {
        return WFC_FAIL(reader, 0, "a Tiled map needs rules from a Tiled tileset or map");
    }
    if (!root || !wfc_parse_map(reader, folder, root, &view->map)) {
        return false;
    }
    if ((wfc_map_is_staggered(map) || wfc_map_is_staggered(own)) &&
        (map->kind != own->kind || map->stagger_axis != own->stagger_axis)) {
        return WFC_FAIL(reader, root->line,
                        "this map's orientation or stagger axis is not that of the rules");
    }
    view->translation = wfc_translation_between(map, own);
    if (own->root) {
        match_layers(view, own);
    } else {
        view->layers[0] = fullest_layer(view, document->art);
    }
    return true;
}

/* `found` holds the view's own cells, by layer of the rules' map. */
static void name_cell(const wfc_map_view *view, bool stacked, const char *empty, wfc_stack found,
                      char name[WFC_STACK_NAME_SIZE]) {
    const wfc_map *own = view->translation.to;
    uint32_t any = 0;
    for (uint32_t layer = 0; layer < own->layer_count; layer++) {
        const uint32_t cell = found.cells[layer];
        any |= found.cells[layer] = wfc_translate(&view->translation, cell);
        if (cell != 0 && found.cells[layer] == 0) {
            const wfc_tileset *tileset = wfc_map_tileset(&view->map, cell);
            snprintf(name, WFC_STACK_NAME_SIZE, "tile %u of the tileset '%s'",
                     (cell & WFC_ID_BITS) - tileset->first_id, tileset->name);
            return;
        }
    }
    if (any == 0 && empty) {
        snprintf(name, WFC_STACK_NAME_SIZE, "%s", empty);
    } else if (stacked) {
        wfc_stack_name(own, &found, name);
    } else {
        const uint32_t orientation = wfc_orientation_of(any);
        const int length = sprintf(name, "%u", (any & WFC_ID_BITS) - 1);
        if (orientation > 0) {
            sprintf(name + length, " %u", orientation);
        }
    }
}

/* Names each different stack of tiles once. */
typedef struct stack_namer {
    wfc_reader *reader;
    const wfc_map_view *view;
    bool stacked;
    const char *empty;
    wfc_interner stacks; /* whether the cell is shifted, and then what its layers hold */
    wfc_interner names;
    uint32_t *name_of; /* by stack */
    size_t capacity;
} stack_namer;

static bool name_stack(stack_namer *namer, const uint32_t *key, uint32_t *name) {
    wfc_reader *reader = namer->reader;
    const size_t size = namer->view->translation.to->layer_count * sizeof *key;
    const uint32_t known = namer->stacks.count;
    uint32_t stack = 0;
    if (!wfc_reader_intern(reader, &namer->stacks, (const char *)key, size + sizeof *key, &stack)) {
        return false;
    }
    if (stack == known) {
        wfc_stack found = {.shifted = key[0]};
        char text[WFC_STACK_NAME_SIZE];
        memcpy(found.cells, key + 1, size);
        name_cell(namer->view, namer->stacked, namer->empty, found, text);
        if (!wfc_reader_reserve(reader, &namer->name_of, &namer->capacity, known + 1,
                                sizeof *namer->name_of) ||
            !wfc_reader_intern(reader, &namer->names, text, strlen(text), &namer->name_of[stack])) {
            return false;
        }
    }
    *name = namer->name_of[stack];
    return true;
}

bool wfc_name_map_cells(wfc_reader *reader, const wfc_map_view *view, bool stacked,
                        const char *empty, wfc_raster *raster) {
    const wfc_map *map = &view->map;
    const uint32_t layer_count = view->translation.to->layer_count;
    uint32_t *values =
        wfc_reader_array(reader, (size_t)map->size[0] * map->size[1], sizeof *values);
    stack_namer namer = {
        reader, view, stacked, empty, .stacks.pool = reader->pool, .names.pool = reader->pool};
    uint32_t key[1 + WFC_MAX_MAP_LAYERS] = {0};
    for (uint32_t y = 0, cell = 0; values && y < map->size[1]; y++) {
        for (uint32_t x = 0; x < map->size[0]; x++, cell++) {
            const uint32_t shifted = ((map->stagger_axis == 0 ? x : y) % 2) != map->first_shifted;
            bool repeated = cell > 0 && shifted == key[0];
            key[0] = shifted;
            for (uint32_t i = 0; i < layer_count; i++) {
                const uint32_t layer = view->layers[i];
                const uint32_t held = layer == WFC_NO_LAYER ? 0 : map->layers[layer].cells[cell];
                repeated &= held == key[1 + i];
                key[1 + i] = held;
            }
            if (repeated) {
                values[cell] = values[cell - 1];
            } else if (!name_stack(&namer, key, &values[cell])) {
                return false;
            }
        }
    }
    *raster = (wfc_raster){.size = {map->size[0], map->size[1], 1},
                           .values = values,
                           .names = namer.names.keys,
                           .name_count = namer.names.count,
                           .file = map->file};
    return values != NULL;
}

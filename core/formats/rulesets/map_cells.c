#include "formats/rulesets/map_cells.h"

#include "formats/tiled/stack.h"

#include <string.h>

static uint32_t fullest_layer(const wfc_map_view *view, const wfc_art *art) {
    const wfc_map *map = &view->map;
    uint32_t fullest = 0;
    size_t most = 0;
    for (uint32_t layer = 0; map->layer_count > 1 && layer < map->layer_count; layer++) {
        size_t count = 0;
        for (size_t cell = 0; cell < (size_t)map->size[0] * map->size[1]; cell++) {
            const uint32_t id =
                wfc_translate(&view->translation, map->layers[layer].cells[cell]) & WFC_ID_BITS;
            char name[sizeof "4294967295"];
            count += id > 0 && wfc_intern_find(&art->tile_names, name,
                                               (size_t)sprintf(name, "%u", id - 1)) != WFC_NO_KEY;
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

bool wfc_name_map_cells(wfc_reader *reader, const wfc_map_view *view, bool stacked,
                        const char *empty, wfc_raster *raster) {
    const wfc_map *map = &view->map;
    const uint32_t layer_count = view->translation.to->layer_count;
    const size_t count = (size_t)map->size[0] * map->size[1];
    uint32_t *values = wfc_reader_array(reader, count, sizeof *values);
    wfc_interner names = {.pool = reader->pool};
    wfc_stack found = {0};
    for (size_t cell = 0; values && cell < count; cell++) {
        const size_t line = map->stagger_axis == 0 ? cell % map->size[0] : cell / map->size[0];
        const bool shifted = (line % 2 == 1) != map->first_shifted;
        bool repeated = cell > 0 && shifted == found.shifted;
        found.shifted = shifted;
        for (uint32_t i = 0; i < layer_count; i++) {
            const uint32_t layer = view->layers[i];
            const uint32_t held = layer == WFC_NO_LAYER ? 0 : map->layers[layer].cells[cell];
            repeated = repeated && held == found.cells[i];
            found.cells[i] = held;
        }
        if (repeated) {
            values[cell] = values[cell - 1];
            continue;
        }
        char name[WFC_STACK_NAME_SIZE];
        name_cell(view, stacked, empty, found, name);
        if (!wfc_reader_intern(reader, &names, name, strlen(name), &values[cell])) {
            return false;
        }
    }
    *raster = (wfc_raster){.size = {map->size[0], map->size[1], 1},
                           .values = values,
                           .names = names.keys,
                           .name_count = names.count,
                           .file = map->file};
    return values != NULL;
}

/* Solutions and pinned cells in the forms that only a document can name: Tiled maps, and pictures
 * of a screenshot's tiles. */
#include "formats/rulesets/map_cells.h"
#include "formats/rulesets/samples.h"
#include "formats/rulesets/wang.h"
#include "rules/box.h"
#include "support/error.h"

#include <string.h>

static bool view_input(wfc_reader *reader, wfc_store *store, wfc_input input,
                       const wfc_document *document, wfc_map_view *view) {
    wfc_folder folder = document->art->folder;
    folder.store = store;
    folder.in_memory = input.bytes != NULL;
    const wfc_node *root = wfc_parse_tiled_tree(reader);
    return root && wfc_view_map(reader, &folder, root, document, view);
}

/* An empty cell is the tile that the rules have for one, or else a removed cell. */
static const char *name_for_empty(const wfc_art *art) {
    for (uint32_t i = 0; i < art->sample_names.count; i++) {
        const char *name = art->sample_names.keys[i];
        const size_t zeros = strspn(name, "0+");
        if (zeros > 0 && (name[zeros] == '\0' || name[zeros] == '@')) {
            return NULL;
        }
    }
    return wfc_intern_find(&art->tile_names, WFC_EMPTY_TILE, strlen(WFC_EMPTY_TILE)) != WFC_NO_KEY
               ? WFC_EMPTY_TILE
               : WFC_NAME_REMOVED;
}

static wfc_status name_blocks(wfc_store *store, const wfc_art *art, const char *clear,
                              wfc_raster *raster, wfc_error *error) {
    wfc_reader reader = {.path = raster->file, .pool = &store->pool, .error = error};
    if (art->blocks.count > 0 && !raster->names) {
        wfc_name_blocks(&reader, art, clear, raster);
    }
    return reader.status;
}

wfc_status wfc_read_solution(wfc_store *store, wfc_input input, const wfc_document *document,
                             const wfc_request *request, wfc_raster *output, wfc_error *error) {
    /* Read as a CSV, such a file would be blamed for its quotation marks. */
    if (wfc_path_has_extension(input.path, ".xml") ||
        (wfc_path_has_extension(input.path, ".json") && !document->art->map)) {
        return WFC_REFUSE(
            error,
            "%s: not a solution, which is a .csv, .txt, .png, .vox or Tiled map; the rules "
            "come first, and a track after --track",
            input.path);
    }
    if (!wfc_may_be_tiled(input.path)) {
        const wfc_status status =
            wfc_read_output(store, input, &document->ruleset, request, output, error);
        return status == WFC_OK ? name_blocks(store, document->art, WFC_NAME_REMOVED, output, error)
                                : status;
    }
    wfc_reader reader;
    wfc_map_view view;
    if (wfc_reader_open(&reader, &store->pool, input, error) &&
        view_input(&reader, store, input, document, &view)) {
        wfc_name_map_cells(&reader, &view, document->ruleset.sample, name_for_empty(document->art),
                           output);
    }
    return wfc_reader_close(&reader);
}

/* Lays what is painted on a grid of free cells, at the map's own coordinates. */
static bool place_on_grid(wfc_reader *reader, const wfc_map *map, const wfc_grid *grid,
                          wfc_raster *cells) {
    const wfc_raster painted = *cells;
    if (map->origin[0] < 0 || map->origin[1] < 0) {
        return WFC_FAIL(reader, 0,
                        "the map is painted left of or above (0, 0), where the grid starts");
    }
    for (uint32_t axis = 0; axis < 2; axis++) {
        cells->size[axis] =
            grid->size[0] > 0 ? grid->size[axis] : (uint32_t)map->origin[axis] + map->size[axis];
    }
    if (wfc_box_volume(cells->size) > WFC_MAX_CELLS) {
        return WFC_FAIL(reader, 0, "more than the limit of %d cells", WFC_MAX_CELLS);
    }
    uint32_t *values = wfc_reader_array(reader, wfc_box_volume(cells->size), sizeof *values);
    const char **names = wfc_reader_array(reader, painted.name_count + 1, sizeof *names);
    if (!values || !names) {
        return false;
    }
    names[0] = "";
    uint32_t *numbers = wfc_reader_array(reader, painted.name_count, sizeof *numbers);
    cells->name_count = 1;
    for (uint32_t i = 0; numbers && i < painted.name_count; i++) {
        if (painted.names[i][0] != '\0') {
            numbers[i] = cells->name_count;
            names[cells->name_count++] = painted.names[i];
        }
    }
    for (size_t i = 0; numbers && i < wfc_box_volume(painted.size); i++) {
        const size_t x = (size_t)map->origin[0] + i % painted.size[0];
        const size_t y = (size_t)map->origin[1] + i / painted.size[0];
        if (x < cells->size[0] && y < cells->size[1]) {
            values[x + y * cells->size[0]] = numbers[painted.values[i]];
        } else if (numbers[painted.values[i]] != 0) {
            return WFC_FAIL(reader, 0, "cell (%zu, %zu) lies outside the grid, which is %ux%u", x,
                            y, cells->size[0], cells->size[1]);
        }
    }
    cells->values = values;
    cells->names = names;
    return numbers != NULL;
}

/* A tile that has variants is pinned in the orientation that it was painted in. */
static void pin_upright(wfc_reader *reader, wfc_raster *cells) {
    const char **names = wfc_reader_array(reader, cells->name_count, sizeof *names);
    for (uint32_t i = 0; names && i < cells->name_count; i++) {
        const char *name = cells->names[i];
        names[i] =
            name[0] == '\0' || strchr(name, ' ') ? name : wfc_reader_print(reader, "%s 0", name);
    }
    cells->names = names;
}

wfc_status wfc_read_pins(wfc_store *store, wfc_input input, const wfc_document *document,
                         const wfc_request *request, wfc_raster *cells, wfc_error *error) {
    if (!wfc_may_be_tiled(input.path)) {
        /* A picture of tiles is larger than the grid. */
        const bool cut =
            document->art->blocks.count > 0 && wfc_path_has_extension(input.path, ".png");
        const wfc_status status =
            wfc_read_cells(store, input, cut ? &(wfc_request){0} : request, cells, error);
        return status == WFC_OK ? name_blocks(store, document->art, "", cells, error) : status;
    }
    wfc_reader reader;
    wfc_map_view view;
    const bool stacked = document->ruleset.sample != NULL;
    if (wfc_reader_open_source(&reader, store, input, error) &&
        view_input(&reader, store, input, document, &view) &&
        wfc_name_map_cells(&reader, &view, stacked, "", cells) &&
        place_on_grid(&reader, &view.map, &request->grid, cells) && !stacked) {
        pin_upright(&reader, cells);
    }
    return wfc_reader_close(&reader);
}

/* A graph's solutions, cells and weights: CSV rows of a node and a name. */
#include "formats/grids/rasters.h"
#include "formats/syntax/csv.h"

#include <string.h>
#include <strings.h>

/* Nodes with no names go by their numbers. */
static bool number_nodes(wfc_reader *reader, const wfc_request *request, wfc_interner *nodes) {
    for (uint32_t i = 0; i < request->grid.size[0]; i++) {
        const char *name = request->nodes ? request->nodes[i] : wfc_reader_print(reader, "%u", i);
        uint32_t number = 0;
        if (!name || !wfc_reader_intern(reader, nodes, name, strlen(name), &number)) {
            return false;
        }
    }
    return true;
}

static bool place_node(wfc_reader *reader, const wfc_sheet *sheet, const wfc_row *row,
                       uint32_t column, const wfc_interner *nodes, uint32_t *values) {
    const char *name = wfc_sheet_text(sheet, row, column);
    const uint32_t node = wfc_intern_find(nodes, name, strlen(name));
    if (node == WFC_NO_KEY) {
        wfc_reader_unknown(reader, row->line, "node", name, nodes->keys, nodes->count);
        return false;
    }
    if (row->used > 2) {
        return WFC_FAIL(reader, row->line, "expected a node and one value, not %u fields",
                        row->used);
    }
    if (values[node] != WFC_EMPTY_FIELD) {
        return WFC_FAIL(reader, row->line, "node \"%s\" is listed twice", name);
    }
    values[node] = row->used == 2 ? sheet->fields[row->start + 1 - column] : WFC_EMPTY_FIELD;
    return true;
}

/* A header may put the column of nodes first or second. */
static bool is_header(const wfc_sheet *sheet, const wfc_row *row, const wfc_interner *nodes,
                      uint32_t *column) {
    const char *first = wfc_sheet_text(sheet, row, 0);
    *column = strcasecmp(wfc_sheet_text(sheet, row, 1), "node") == 0 &&
              wfc_intern_find(nodes, first, strlen(first)) == WFC_NO_KEY;
    return strcasecmp(wfc_sheet_text(sheet, row, *column), "node") == 0;
}

/* The sheet's texts include the nodes' names, which are no names of the raster. */
static bool keep_used_names(wfc_reader *reader, const wfc_sheet *sheet, uint32_t *values,
                            wfc_raster *raster) {
    wfc_interner used = {.pool = reader->pool};
    for (uint32_t i = 0; i < raster->size[0]; i++) {
        const char *name = sheet->texts.keys[values[i]];
        if (!wfc_reader_intern(reader, &used, name, strlen(name), &values[i])) {
            return false;
        }
    }
    raster->names = used.keys;
    raster->name_count = used.count;
    return true;
}

bool wfc_parse_node_raster(wfc_reader *reader, const wfc_request *request, bool full,
                           wfc_raster *raster) {
    const uint32_t count = request->grid.size[0];
    wfc_sheet sheet;
    wfc_interner nodes = {.pool = reader->pool};
    uint32_t *values = wfc_reader_array(reader, count, sizeof *values);
    if (!values || !wfc_parse_csv(reader, &sheet) || !number_nodes(reader, request, &nodes)) {
        return false;
    }
    bool first = true;
    uint32_t column = 0;
    for (uint32_t i = 0; i < sheet.row_count; i++) {
        const wfc_row *row = &sheet.rows[i];
        const bool header = first && is_header(&sheet, row, &nodes, &column);
        if (row->used > 0 && !header && !place_node(reader, &sheet, row, column, &nodes, values)) {
            return false;
        }
        first = first && row->used == 0;
    }
    for (uint32_t i = 0; full && i < nodes.count; i++) {
        if (values[i] == WFC_EMPTY_FIELD) {
            return WFC_FAIL(reader, 0, "node \"%s\" has no tile", nodes.keys[i]);
        }
    }
    *raster = (wfc_raster){.size = {count, 1, 1}, .values = values, .file = reader->path};
    return keep_used_names(reader, &sheet, values, raster);
}

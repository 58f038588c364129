#include "formats/grids/rasters.h"

#include "formats/syntax/csv.h"

#include <string.h>

static wfc_raster named_raster(const wfc_reader *reader, const wfc_sheet *sheet) {
    return (wfc_raster){
        .names = sheet->texts.keys, .name_count = sheet->texts.count, .file = reader->path};
}

/* A full raster has no use for the name "", which is number 0. */
static void drop_empty_name(wfc_raster *raster, uint32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i]--;
    }
    raster->names++;
    raster->name_count--;
}

static bool check_full_row(wfc_reader *reader, const wfc_sheet *sheet, const wfc_row *row,
                           const wfc_row *first) {
    if (row->used != first->used) {
        return WFC_FAIL(reader, row->line, "this row has %u cells, but line %u has %u", row->used,
                        first->line, first->used);
    }
    for (uint32_t x = 0; x < row->used; x++) {
        if (sheet->fields[row->start + x] == WFC_EMPTY_FIELD) {
            return WFC_FAIL(reader, row->line, "the cell in column %u is empty", x + 1);
        }
    }
    return true;
}

/* The first layer sets the height. */
static bool end_layer(wfc_reader *reader, wfc_raster *raster, uint32_t height, uint32_t line) {
    if (raster->size[2]++ == 0) {
        raster->size[1] = height;
    }
    return height == raster->size[1] ||
           WFC_FAIL(reader, line,
                    "the layer that ends here has %u rows, but the first has %u; a blank row "
                    "starts a new layer",
                    height, raster->size[1]);
}

/* On a flat grid a blank row is a stray, unless the blank rows cut the file into equal layers. */
static bool check_flat(wfc_reader *reader, const uint32_t *lines, const wfc_sheet *sheet) {
    uint32_t first_height = 0;
    uint32_t height = 0;
    uint32_t layers = 0;
    for (uint32_t i = 0; i <= sheet->row_count; i++) {
        if (i < sheet->row_count && sheet->rows[i].used > 0) {
            height++;
        } else if (height > 0) {
            first_height = layers++ == 0 ? height : first_height;
            if (height != first_height) {
                return true;
            }
            height = 0;
        }
    }
    /* Layers of one row are a file with double spacing. */
    return layers < 2 || first_height < 2 ||
           WFC_FAIL(reader, lines[first_height - 1] + 1,
                    "this blank row starts a new layer, but the rules are for a flat grid; remove "
                    "it if the file has one layer");
}

bool wfc_parse_full_raster(wfc_reader *reader, bool layered, wfc_raster *raster) {
    wfc_sheet sheet;
    uint32_t *lines = wfc_parse_csv(reader, &sheet)
                          ? wfc_reader_array(reader, sheet.row_count, sizeof *lines)
                          : NULL;
    if (!lines) {
        return false;
    }
    const wfc_row *title = wfc_sheet_title(&sheet);
    if (title) {
        return WFC_FAIL(reader, title->line, "\"%.200s\" looks like a title; remove this row",
                        wfc_sheet_text(&sheet, title, 0));
    }
    *raster = named_raster(reader, &sheet);
    const wfc_row *first = NULL;
    uint32_t kept = 0;
    uint32_t height = 0;
    for (uint32_t i = 0; i <= sheet.row_count; i++) {
        const wfc_row *row = i < sheet.row_count ? &sheet.rows[i] : NULL;
        if (row && row->used > 0) {
            first = first ? first : row;
            if (!check_full_row(reader, &sheet, row, first)) {
                return false;
            }
            memmove(sheet.fields + (size_t)kept * row->used, sheet.fields + row->start,
                    row->used * sizeof *sheet.fields);
            lines[kept++] = row->line;
            height++;
        } else if (height > 0 && (layered || !row)) {
            if (!end_layer(reader, raster, height, lines[kept - 1])) {
                return false;
            }
            height = 0;
        }
    }
    if (!first) {
        return WFC_FAIL(reader, 0, "the file has no cells");
    }
    raster->size[0] = first->used;
    raster->values = sheet.fields;
    raster->lines = lines;
    drop_empty_name(raster, sheet.fields, (size_t)kept * first->used);
    return layered || check_flat(reader, lines, &sheet);
}

/* Empty lines part the layers. A row of separators is free. */
static void measure_sparse(const wfc_sheet *sheet, bool layered, uint32_t size[WFC_AXES]) {
    uint32_t y = 0;
    size[0] = size[1] = size[2] = 0;
    for (uint32_t i = 0; i < sheet->row_count; i++) {
        const uint32_t count = sheet->rows[i].count;
        if (count > 0) {
            size[2] += y++ == 0;
            size[0] = count > size[0] ? count : size[0];
            size[1] = y > size[1] ? y : size[1];
        } else if (layered) {
            y = 0;
        }
    }
}

/* The first row with no text, whether an empty line or not, that has a later row with some. */
static const wfc_row *first_gap(const wfc_sheet *sheet, bool empty_line) {
    const wfc_row *gap = NULL;
    bool begun = false;
    for (uint32_t i = 0; i < sheet->row_count; i++) {
        const wfc_row *row = &sheet->rows[i];
        if (gap && row->used > 0) {
            return gap;
        }
        if (!gap && begun && row->used == 0 && (row->count == 0) == empty_line) {
            gap = row;
        }
        begun |= row->count > 0;
    }
    return NULL;
}

/* On a flat grid an empty line is a stray or a row of free cells, and only the height can tell.
 * `height` is 0 if it is not known. */
static bool settle_empty_lines(wfc_reader *reader, wfc_sheet *sheet, uint32_t height) {
    uint32_t written = 0;
    uint32_t end = 0;
    for (uint32_t i = 0; i < sheet->row_count; i++) {
        written += sheet->rows[i].count > 0;
        end = sheet->rows[i].count > 0 ? i + 1 : end;
    }
    if (height > 0 && written >= height) {
        return true;
    }
    if (height > 0 && (end == height || sheet->row_count == height)) {
        for (uint32_t i = 0; i < sheet->row_count; i++) {
            sheet->rows[i].count += sheet->rows[i].count == 0;
        }
        return true;
    }
    const wfc_row *gap = first_gap(sheet, true);
    return !gap || WFC_FAIL(reader, gap->line,
                            "an empty line starts a new layer, but the rules are for a flat grid; "
                            "remove it, or write a row of free cells as commas");
}

/* A spreadsheet saves the line between two layers as it saves a row of free cells. */
static bool check_measured_layers(wfc_reader *reader, const wfc_sheet *sheet, uint32_t layers) {
    const wfc_row *gap = layers == 1 ? first_gap(sheet, false) : NULL;
    return !gap || WFC_FAIL(reader, gap->line,
                            "this blank row may be free cells or may start a new layer; give the "
                            "grid's size");
}

/* Where the next row of a sparse file goes. */
typedef struct cursor {
    uint32_t y;
    uint32_t z;
} cursor;

/* Whether the row only parts two layers. A spreadsheet saves that line as a row of separators, so
 * after a full layer any blank row does. On a grid one cell wide, an empty line is a free cell. */
static bool skips_row(const wfc_row *row, const wfc_raster *raster, bool layered, cursor *at) {
    const bool parts_layers =
        at->y >= raster->size[1] ? row->used == 0 : row->count == 0 && raster->size[0] > 1;
    if (parts_layers && layered && at->y > 0) {
        *at = (cursor){0, at->z + 1};
    }
    return parts_layers;
}

static bool place_rows(wfc_reader *reader, const wfc_sheet *sheet, bool layered,
                       const wfc_raster *raster, uint32_t *values, uint32_t *lines) {
    const uint32_t *size = raster->size;
    cursor at = {0, 0};
    for (uint32_t i = 0; i < sheet->row_count; i++) {
        const wfc_row *row = &sheet->rows[i];
        if (skips_row(row, raster, layered, &at) || (row->used == 0 && at.z >= size[2])) {
            continue;
        }
        if (row->used > size[0] || at.y >= size[1] || at.z >= size[2]) {
            return WFC_FAIL(reader, row->line,
                            "cell (%u, %u, %u) lies outside the grid, which is %ux%ux%u",
                            row->used - 1, at.y, at.z, size[0], size[1], size[2]);
        }
        const size_t index = at.y++ + (size_t)size[1] * at.z;
        lines[index] = row->line;
        if (row->used > 0) {
            memcpy(values + index * size[0], sheet->fields + row->start,
                   row->used * sizeof *values);
        }
    }
    return true;
}

bool wfc_parse_sparse_raster(wfc_reader *reader, const wfc_grid *grid, wfc_raster *raster) {
    wfc_sheet sheet;
    if (!wfc_parse_csv(reader, &sheet)) {
        return false;
    }
    const bool layered = grid->kind == WFC_GRID_CUBE;
    *raster = named_raster(reader, &sheet);
    uint32_t *size = raster->size;
    memcpy(size, grid->size, sizeof raster->size);
    if (!layered && size[0] != 1 && !settle_empty_lines(reader, &sheet, size[0] ? size[1] : 0)) {
        return false;
    }
    if (size[0] == 0) {
        measure_sparse(&sheet, layered, size);
        if (layered && !check_measured_layers(reader, &sheet, size[2])) {
            return false;
        }
    }
    const uint64_t rows = (uint64_t)size[1] * size[2];
    if (rows == 0 || rows > WFC_MAX_CELLS || rows * size[0] > WFC_MAX_CELLS) {
        return WFC_FAIL(reader, 0, "a grid has from 1 to %d cells, not %ux%ux%u", WFC_MAX_CELLS,
                        size[0], size[1], size[2]);
    }
    uint32_t *values = wfc_reader_array(reader, rows * size[0], sizeof *values);
    uint32_t *lines = wfc_reader_array(reader, rows, sizeof *lines);
    raster->values = values;
    raster->lines = lines;
    return values && lines && place_rows(reader, &sheet, layered, raster, values, lines);
}

/* A CSV sample, which may have blank cells, and whose blank rows may or may not part layers. */
#include "formats/grids/rasters.h"
#include "formats/syntax/csv.h"

#include <stdio.h>
#include <string.h>

enum {
    FEWEST_LABELS = 4, /* a shorter row may count upwards by chance */
    LETTERS = 26,
};

typedef struct table {
    wfc_sheet sheet;
    uint32_t left; /* the columns that hold any text */
    uint32_t right;
    const wfc_row *first;
    const wfc_row *widest;
    bool sparse; /* some cells are blank */
} table;

static uint32_t field_at(const table *cells, const wfc_row *row, uint32_t column) {
    return column < row->used ? cells->sheet.fields[row->start + column] : WFC_EMPTY_FIELD;
}

static bool is_number(const char *text, uint32_t number) {
    char digits[sizeof "4294967295"];
    sprintf(digits, "%u", number);
    return strcmp(text, digits) == 0;
}

/* Whether the row reads 0, 1, 2, or 1, 2, 3, or A, B, C, from column `left` to its end. */
static bool labels_columns(const wfc_sheet *sheet, const wfc_row *row, uint32_t left) {
    const uint32_t first = is_number(wfc_sheet_text(sheet, row, left), 1);
    bool numbers = true;
    bool letters = true;
    for (uint32_t i = 0; left + i < row->used && (numbers || letters); i++) {
        const char *text = wfc_sheet_text(sheet, row, left + i);
        numbers = numbers && is_number(text, first + i);
        letters = letters && (i >= LETTERS || (text[0] == (char)('A' + i) && text[1] == '\0'));
    }
    return row->used > left + 1 && (numbers || letters);
}

/* A data frame, or a copy of a spreadsheet, has labels above and to the left of an empty corner. */
static void skip_labels(wfc_reader *reader, wfc_sheet *sheet) {
    bool labelled = sheet->row_count > 2 && wfc_sheet_text(sheet, sheet->rows, 0)[0] == '\0' &&
                    labels_columns(sheet, sheet->rows, 1);
    const uint32_t first = labelled && is_number(wfc_sheet_text(sheet, &sheet->rows[1], 0), 1);
    for (uint32_t i = 1; labelled && i < sheet->row_count; i++) {
        const wfc_row *row = &sheet->rows[i];
        labelled = row->used == 0 || is_number(wfc_sheet_text(sheet, row, 0), first + i - 1);
    }
    if (!labelled) {
        return;
    }
    WFC_WARN(reader, sheet->rows->line,
             "this row and the first column were taken for labels, and skipped");
    sheet->rows++;
    sheet->row_count--;
    for (wfc_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        row->start += row->count > 0;
        row->count -= row->count > 0;
        row->used -= row->used > 0;
    }
}

static void find_columns(table *cells) {
    cells->left = UINT32_MAX;
    for (uint32_t i = 0; i < cells->sheet.row_count; i++) {
        const wfc_row *row = &cells->sheet.rows[i];
        uint32_t left = 0;
        while (left < row->used && field_at(cells, row, left) == WFC_EMPTY_FIELD) {
            left++;
        }
        if (row->used > 0) {
            cells->first = cells->first ? cells->first : row;
            cells->left = left < cells->left ? left : cells->left;
        }
        if (row->used > cells->right) {
            cells->right = row->used;
            cells->widest = row;
        }
    }
}

/* A blank cell has its separators. In a file with no such cell, a short row is a slip. */
static bool find_blanks(wfc_reader *reader, table *cells) {
    const wfc_row *short_row = NULL;
    for (uint32_t i = 0; i < cells->sheet.row_count; i++) {
        const wfc_row *row = &cells->sheet.rows[i];
        for (uint32_t x = cells->left; row->used > 0 && x < row->count && x < cells->right; x++) {
            cells->sparse |= field_at(cells, row, x) == WFC_EMPTY_FIELD;
        }
        short_row = !short_row && row->used > 0 && row->count < cells->right ? row : short_row;
    }
    if (cells->sparse || !short_row) {
        return true;
    }
    /* The odd row is the long one, if the first two agree. */
    const bool long_one = short_row == cells->first && cells->widest > short_row + 1;
    const wfc_row *odd = long_one ? cells->widest : short_row;
    const wfc_row *other = long_one ? short_row : cells->widest;
    return WFC_FAIL(reader, odd->line, "this row has %u cells, but line %u has %u", odd->used,
                    other->line, other->used);
}

/* Among blank cells, a row of bare separators is a row of them. */
static bool is_gap(const table *cells, uint32_t index) {
    const wfc_sheet *sheet = &cells->sheet;
    return index == sheet->row_count ||
           (cells->sparse ? sheet->rows[index].count : sheet->rows[index].used) == 0;
}

static void measure(wfc_reader *reader, const table *cells, uint32_t size[WFC_AXES]) {
    uint32_t rows = 0;
    uint32_t parts = 0;
    uint32_t first_height = 0;
    uint32_t first_gap = 0;
    bool equal = true;
    for (uint32_t i = 0, height = 0; i <= cells->sheet.row_count; i++) {
        if (!is_gap(cells, i)) {
            height++;
            rows++;
        } else if (height > 0) {
            first_height = parts == 0 ? height : first_height;
            first_gap = parts++ == 0 ? i : first_gap;
            equal = equal && height == first_height;
            height = 0;
        }
    }
    if (!equal) {
        WFC_WARN(reader, cells->sheet.rows[first_gap].line,
                 "blank rows were skipped, and the sample read as flat: they cut it into unequal "
                 "parts, which cannot be layers");
    }
    /* Layers of one row are a file with double spacing. */
    const bool layered = equal && first_height > 1;
    size[0] = cells->right - cells->left;
    size[1] = layered ? first_height : rows;
    size[2] = layered ? parts : 1;
}

static void warn_of_layout(wfc_reader *reader, const table *cells, uint64_t rows) {
    const wfc_sheet *sheet = &cells->sheet;
    const wfc_row *first = cells->first;
    if (rows > 2 && first->used > 2 && wfc_row_is_unrepeated(sheet, first)) {
        WFC_WARN(reader, first->line,
                 "no name of this row occurs again; if it is a header, remove it");
    } else if (first->used >= FEWEST_LABELS && labels_columns(sheet, first, 0)) {
        WFC_WARN(reader, first->line, "this row counts its columns; if it is a header, remove it");
    } else if (cells->right == 1 && strpbrk(wfc_sheet_text(sheet, first, 0), " |")) {
        WFC_WARN(reader, first->line,
                 "each row was read as one cell; part cells with commas, semicolons or tabs");
    }
}

bool wfc_parse_sample_raster(wfc_reader *reader, wfc_raster *raster) {
    table cells = {0};
    if (!wfc_parse_csv(reader, &cells.sheet)) {
        return false;
    }
    wfc_skip_title(reader, &cells.sheet);
    skip_labels(reader, &cells.sheet);
    find_columns(&cells);
    if (!cells.first) {
        return WFC_FAIL(reader, 0, "the file has no cells");
    }
    if (!find_blanks(reader, &cells)) {
        return false;
    }
    *raster = (wfc_raster){.names = cells.sheet.texts.keys,
                           .name_count = cells.sheet.texts.count,
                           .file = reader->path};
    measure(reader, &cells, raster->size);
    const uint64_t rows = (uint64_t)raster->size[1] * raster->size[2];
    if (rows * raster->size[0] > WFC_MAX_CELLS) {
        return WFC_FAIL(reader, 0, "more than the limit of %d cells", WFC_MAX_CELLS);
    }
    warn_of_layout(reader, &cells, rows);
    uint32_t *values = wfc_reader_array(reader, rows * raster->size[0], sizeof *values);
    uint32_t *lines = wfc_reader_array(reader, rows, sizeof *lines);
    raster->values = values;
    raster->lines = lines;
    for (uint32_t i = 0; values && lines && i < cells.sheet.row_count; i++) {
        if (!is_gap(&cells, i)) {
            *lines++ = cells.sheet.rows[i].line;
            for (uint32_t x = cells.left; x < cells.right; x++) {
                *values++ = field_at(&cells, &cells.sheet.rows[i], x);
            }
        }
    }
    return reader->status == WFC_OK;
}

/* A CSV file as rows of numbered texts, before it is given a shape. */
#ifndef WFC_FORMATS_CSV_H
#define WFC_FORMATS_CSV_H

#include "formats/syntax/reader.h"

enum {
    WFC_EMPTY_FIELD = 0, /* the number of "" */
};

typedef struct wfc_row {
    uint32_t start; /* in `fields` */
    uint32_t count; /* 0 for an empty line */
    uint32_t used;  /* the count without the empty fields at the end */
    uint32_t line;
} wfc_row;

typedef struct wfc_sheet {
    uint32_t *fields;
    wfc_row *rows;
    uint32_t row_count;
    wfc_interner texts;
} wfc_sheet;

/* Fields are parted by commas, semicolons or tabs. Undoes wfc_csv_write_field. */
bool wfc_parse_csv(wfc_reader *reader, wfc_sheet *sheet);

/* A field's text, which is "" past the end of the row. */
const char *wfc_sheet_text(const wfc_sheet *sheet, const wfc_row *row, uint32_t column);

/* Whether each of the row's texts occurs in no other column and no later row, as a header's do. */
bool wfc_row_is_unrepeated(const wfc_sheet *sheet, const wfc_row *row);

/* The last of the lone, unrepeated texts that stand above a wider table, or NULL. */
const wfc_row *wfc_sheet_title(const wfc_sheet *sheet);

/* Drops the rows down to that one, with a warning. */
void wfc_skip_title(wfc_reader *reader, wfc_sheet *sheet);

#endif

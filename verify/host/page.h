/* One way to write a document, for a terminal, as Markdown or as HTML. All text is escaped here. */
#ifndef WFC_HOST_PAGE_H
#define WFC_HOST_PAGE_H

#include "host/system.h"

#include <stdio.h>

typedef enum wfc_page_format {
    WFC_PAGE_TERMINAL,
    WFC_PAGE_MARKDOWN,
    WFC_PAGE_HTML,
} wfc_page_format;

typedef struct wfc_page {
    wfc_pool *pool;
    FILE *stream;
    wfc_page_format format;
} wfc_page;

/* Cells row by row, the headings first. */
typedef struct wfc_text_table {
    const char *alignment; /* 'l' or 'r' for each column */
    wfc_words cells;
} wfc_text_table;

void wfc_page_begin(const wfc_page *page, const char *title);
void wfc_page_end(const wfc_page *page);
void wfc_page_heading(const wfc_page *page, const char *text);
void wfc_page_paragraph(const wfc_page *page, const char *text);

#define WFC_ADD_ROW(page, table, ...)                                                              \
    wfc_words_extend((page)->pool, &(table).cells, WFC_WORDS(__VA_ARGS__))

/* Leaves out the columns that hold nothing but "-", and a table that has no rows. */
void wfc_page_table(const wfc_page *page, const wfc_text_table *table);

/* HTML holds the SVG, as an image, in which no script runs. Markdown links to `file`. */
void wfc_page_chart(const wfc_page *page, const char *caption, const char *svg, const char *file);

/* Only HTML shows it. The PNG is in base 64. */
void wfc_page_thumbnail(const wfc_page *page, const char *caption, const char *png);

/* Markdown links to the two files side by side. The other formats show nothing. */
void wfc_page_before_and_after(const wfc_page *page, const char *before, const char *after);

#endif

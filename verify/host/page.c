#include "host/page.h"

#include <ctype.h>

#include "support/array.h"

static const char STYLE[] =
    "body{font:15px/1.5 system-ui,sans-serif;color:#1c2430;background:#fff;max-width:76em;"
    "margin:2em auto;padding:0 1em}h2{margin-top:1.6em;border-bottom:1px solid #d5dae1}"
    "div{overflow-x:auto}table{border-collapse:collapse;font-size:13px;white-space:nowrap;"
    "font-variant-numeric:tabular-nums}th,td{padding:.15em .7em;text-align:left}"
    "th{border-bottom:2px solid #1c2430}tr:nth-child(even){background:#f2f4f7}.r{text-align:right}"
    "figure{margin:1em 0}img{max-width:100%}figcaption{font-size:13px;color:#566070}"
    ".small{display:inline-block;vertical-align:top;width:184px;margin:0 1em 1em 0}"
    ".small img{width:100%;image-rendering:pixelated}";

static const char *escaped(const wfc_page *page, const char *text) {
    static const char *const from[] = {"\\", "`", "*", "_", "[", "<", "&", "|", "~", "$"};
    static const char *const to[] = {"\\\\", "\\`", "\\*", "\\_", "\\[",
                                     "\\<",  "\\&", "\\|", "\\~", "\\$"};
    static const char *const markup[] = {"&", "<", ">", "\""};
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    text = wfc_printable(page->pool, text);
    if (page->format == WFC_PAGE_HTML) {
        return wfc_replace(page->pool, text, markup, entities, WFC_COUNT_OF(markup));
    }
    return page->format == WFC_PAGE_MARKDOWN
               ? wfc_replace(page->pool, text, from, to, WFC_COUNT_OF(from))
               : text;
}

void wfc_page_begin(const wfc_page *page, const char *title) {
    title = escaped(page, title);
    if (page->format == WFC_PAGE_HTML) {
        fprintf(page->stream,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width\">\n"
                "<title>%s</title>\n<style>%s</style>\n<h1>%s</h1>\n",
                title, STYLE, title);
    } else if (page->format == WFC_PAGE_MARKDOWN) {
        fprintf(page->stream, "# %s\n\n", title);
    }
}

void wfc_page_end(const wfc_page *page) {
    fputs(page->format == WFC_PAGE_HTML ? "</html>\n" : "", page->stream);
}

/* `around` has what goes before and after the text in each format. */
static void write_block(const wfc_page *page, const char *const around[][2], const char *text) {
    fprintf(page->stream, "%s%s%s\n", around[page->format][0], escaped(page, text),
            around[page->format][1]);
}

void wfc_page_heading(const wfc_page *page, const char *text) {
    static const char *const around[][2] = {{"== ", "\n"}, {"## ", "\n"}, {"<h2>", "</h2>"}};
    write_block(page, around, text);
}

void wfc_page_paragraph(const wfc_page *page, const char *text) {
    static const char *const around[][2] = {{"", "\n"}, {"", "\n"}, {"<p>", "</p>"}};
    write_block(page, around, text);
}

/* 0 for a column to leave out. */
static int column_width(const wfc_text_table *table, size_t column) {
    const size_t columns = strlen(table->alignment);
    size_t width = strlen(table->cells.items[column]);
    bool used = false;
    for (size_t i = columns + column; i < table->cells.count; i += columns) {
        const size_t length = strlen(table->cells.items[i]);
        width = length > width ? length : width;
        used = used || !wfc_same(table->cells.items[i], "-");
    }
    return used ? (int)width : 0;
}

static void write_cell(const wfc_page *page, const char *text, bool heading, bool right,
                       int width) {
    text = escaped(page, text);
    if (page->format == WFC_PAGE_HTML) {
        fprintf(page->stream, "<%s%s>%s", heading ? "th" : "td", right ? " class=r" : "", text);
    } else if (page->format == WFC_PAGE_MARKDOWN) {
        fprintf(page->stream, " %s |", text);
    } else {
        fprintf(page->stream, "  %*s", right ? width : -width, text);
    }
}

static void write_markdown_rule(const wfc_page *page, const char *alignment, const int *widths) {
    for (size_t column = 0; alignment[column] != '\0'; column++) {
        if (widths[column] > 0) {
            fputs(alignment[column] == 'r' ? "|--:" : "|---", page->stream);
        }
    }
    fputs("|\n", page->stream);
}

static void write_row(const wfc_page *page, const wfc_text_table *table, size_t row,
                      const int *widths) {
    static const char *const starts[] = {"", "|", "<tr>"};
    const size_t columns = strlen(table->alignment);
    size_t last = columns - 1;
    while (last > 0 && widths[last] == 0) {
        last--;
    }
    fputs(starts[page->format], page->stream);
    for (size_t column = 0; column < columns; column++) {
        const bool right = table->alignment[column] == 'r';
        if (widths[column] > 0) {
            write_cell(page, table->cells.items[row * columns + column], row == 0, right,
                       right || column < last ? widths[column] : 0);
        }
    }
    fputc('\n', page->stream);
    if (row == 0 && page->format == WFC_PAGE_MARKDOWN) {
        write_markdown_rule(page, table->alignment, widths);
    }
}

void wfc_page_table(const wfc_page *page, const wfc_text_table *table) {
    const size_t columns = strlen(table->alignment);
    if (table->cells.count <= columns) {
        return;
    }
    int *widths = wfc_pool_array(page->pool, columns, sizeof *widths);
    for (size_t column = 0; column < columns; column++) {
        widths[column] = column_width(table, column);
    }
    const bool html = page->format == WFC_PAGE_HTML;
    fputs(html ? "<div><table>\n" : "", page->stream);
    for (size_t row = 0; row * columns < table->cells.count; row++) {
        write_row(page, table, row, widths);
    }
    fputs(html ? "</table></div>\n" : "\n", page->stream);
}

static void write_link_target(FILE *stream, const char *file) {
    for (const unsigned char *at = (const unsigned char *)file; *at != '\0'; at++) {
        fprintf(stream, isalnum(*at) || *at == '-' || *at == '.' ? "%c" : "%%%02X", *at);
    }
}

static void write_figure(const wfc_page *page, const char *caption, const char *style,
                         const char *type, const char *base64) {
    caption = escaped(page, caption);
    fprintf(page->stream,
            "<figure%s><img alt=\"%s\" "
            "src=\"data:image/%s;base64,%s\"><figcaption>%s</figcaption></figure>\n",
            style, caption, type, escaped(page, base64), caption);
}

void wfc_page_chart(const wfc_page *page, const char *caption, const char *svg, const char *file) {
    if (page->format == WFC_PAGE_HTML) {
        write_figure(page, caption, "", "svg+xml",
                     wfc_base64(page->pool, (const uint8_t *)svg, strlen(svg)));
    } else if (page->format == WFC_PAGE_MARKDOWN) {
        fprintf(page->stream, "![%s](", escaped(page, caption));
        write_link_target(page->stream, file);
        fputs(")\n\n", page->stream);
    }
}

void wfc_page_thumbnail(const wfc_page *page, const char *caption, const char *png) {
    if (page->format == WFC_PAGE_HTML) {
        write_figure(page, caption, " class=small", "png", png);
    }
}

void wfc_page_before_and_after(const wfc_page *page, const char *before, const char *after) {
    if (page->format == WFC_PAGE_MARKDOWN) {
        fputs("| before | after |\n|---|---|\n| ![Before](", page->stream);
        write_link_target(page->stream, before);
        fputs(") | ![After](", page->stream);
        write_link_target(page->stream, after);
        fputs(") |\n\n", page->stream);
    }
}

/* CSV in and out, through libcsv. */
#include "formats/csv.h"

#include <csv.h>
#include <string.h>
#include <strings.h>

typedef struct sheet_parse {
    wfc_reader *reader;
    wfc_sheet *sheet;
    size_t field_capacity;
    size_t row_capacity;
    wfc_row row; /* the one being read */
    uint32_t line;
    uint32_t returns; /* how many carriage returns in a row have just been met */
    bool skip_row;    /* the rest of a "sep=" line */
} sheet_parse;

/* What a spreadsheet would compute, or strip an apostrophe from. Whole numbers it leaves alone. */
static bool needs_apostrophe(const char *text) {
    const bool negative =
        text[0] == '-' && text[1] != '\0' && text[1 + strspn(text + 1, "0123456789")] == '\0';
    return text[0] != '\0' && strchr("=+-@\t\r'", text[0]) && !negative;
}

void wfc_csv_write_field(FILE *stream, const char *text) {
    const size_t length = strlen(text);
    const bool quoted =
        strpbrk(text, ",;\"\t\r\n") || text[0] == ' ' || (length > 0 && text[length - 1] == ' ');
    fputs(quoted ? "\"" : "", stream);
    fputs(needs_apostrophe(text) ? "'" : "", stream);
    for (; *text; text++) {
        fputs(*text == '"' ? "\"" : "", stream);
        fputc(*text, stream);
    }
    fputs(quoted ? "\"" : "", stream);
}

static void on_field(void *field, size_t length, void *context) {
    sheet_parse *parse = context;
    wfc_sheet *sheet = parse->sheet;
    const char *text = field;
    const uint32_t at = parse->row.start + parse->row.count;
    const size_t skip = text[0] == '\'' && needs_apostrophe(text + 1);
    if (at > 2 * (uint32_t)WFC_MAX_CELLS) {
        wfc_reader_report(parse->reader, parse->line, "more than the limit of %d cells",
                          WFC_MAX_CELLS);
    }
    if (parse->reader->status != WFC_OK ||
        !wfc_reader_reserve(parse->reader, &sheet->fields, &parse->field_capacity, at + 1,
                            sizeof *sheet->fields) ||
        !wfc_reader_intern(parse->reader, &sheet->texts, text + skip, length - skip,
                           &sheet->fields[at])) {
        return;
    }
    parse->row.count++;
    parse->row.used = length > 0 ? parse->row.count : parse->row.used;
    for (size_t i = 0; i < length; i++) {
        parse->line += text[i] == '\n';
    }
}

/* libcsv reports both halves of a CRLF, and an empty line as a row with no fields. CR CR LF is one
 * break too: it is what writing CRLF to a text-mode file leaves on Windows. */
static void on_row(int terminator, void *context) {
    sheet_parse *parse = context;
    wfc_sheet *sheet = parse->sheet;
    const uint32_t returns = parse->row.count == 0 ? parse->returns : 0;
    const bool same_break = returns > 0 && terminator == '\n';
    parse->returns = terminator == '\r' ? returns + 1 : 0;
    if (same_break && returns == 2 && sheet->row_count > 0) {
        sheet->row_count--;
        parse->row.line = --parse->line;
    }
    if (!same_break && wfc_reader_reserve(parse->reader, &sheet->rows, &parse->row_capacity,
                                          sheet->row_count + 1, sizeof *sheet->rows)) {
        sheet->rows[sheet->row_count] = parse->row;
        sheet->row_count += !parse->skip_row;
        parse->skip_row = false;
        parse->row = (wfc_row){.start = parse->row.start + parse->row.count, .line = ++parse->line};
    }
}

/* Excel's "sep=" line says; otherwise the first line that has a separator outside quotes does. A
 * semicolon wins, because where it is the separator a comma is the decimal point. */
static unsigned char take_separator(sheet_parse *parse) {
    wfc_bytes *bytes = &parse->reader->bytes;
    const size_t hint = strlen("sep=;");
    if (bytes->size > hint && strncasecmp(bytes->data, "sep=", hint - 1) == 0 &&
        strchr("\r\n", bytes->data[hint])) {
        const char separator = bytes->data[hint - 1];
        *bytes = (wfc_bytes){bytes->data + hint, bytes->size - hint};
        parse->skip_row = true;
        return (unsigned char)separator;
    }
    char found = '\0';
    bool quoted = false;
    for (size_t i = 0; i < bytes->size && found != ';'; i++) {
        const char next = bytes->data[i];
        quoted ^= next == '"';
        if (!quoted && found && (next == '\n' || next == '\r')) {
            break;
        }
        if (!quoted && (next == ';' || next == ',' || (next == '\t' && !found))) {
            found = next;
        }
    }
    return found ? (unsigned char)found : ',';
}

bool wfc_parse_csv(wfc_reader *reader, wfc_sheet *sheet) {
    *sheet = (wfc_sheet){.texts.pool = reader->pool};
    sheet_parse parse = {.reader = reader, .sheet = sheet, .row.line = 1, .line = 1};
    uint32_t empty = 0;
    if (!wfc_reader_utf8(reader) || !wfc_reader_intern(reader, &sheet->texts, "", 0, &empty)) {
        return false;
    }
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL | CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, take_separator(&parse));
    /* The field buffer grows by this much at a time, so a small step would be quadratic. */
    csv_set_blk_size(&parser, reader->bytes.size / 64 + 128);
    const wfc_bytes bytes = reader->bytes;
    if (csv_parse(&parser, bytes.data, bytes.size, on_field, on_row, &parse) != bytes.size ||
        csv_fini(&parser, on_field, on_row, &parse) != 0) {
        if (csv_error(&parser) == CSV_ENOMEM) {
            wfc_reader_out_of_memory(reader);
        }
        wfc_reader_report(reader, parse.line, "not valid CSV: a quotation mark is out of place");
    }
    csv_free(&parser);
    return reader->status == WFC_OK;
}

const char *wfc_sheet_text(const wfc_sheet *sheet, const wfc_row *row, uint32_t column) {
    return column < row->count ? sheet->texts.keys[sheet->fields[row->start + column]] : "";
}

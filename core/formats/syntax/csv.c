/* CSV in and out, through libcsv. */
#include "formats/syntax/csv.h"

#include <csv.h>
#include <errno.h>
#include <jansson.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_TITLE_ROWS = 8,
    MAX_HEADER = 256, /* columns; each costs a pass over the sheet */
};

typedef struct sheet_parse {
    wfc_reader *reader;
    wfc_sheet *sheet;
    size_t field_capacity;
    size_t row_capacity;
    wfc_row row; /* the one being read */
    uint32_t line;
    uint32_t returns; /* how many carriage returns in a row have just been met */
    bool skip_row;    /* the rest of a "sep=" line */
    struct csv_parser parser;
} sheet_parse;

/* What a spreadsheet would compute, or strip an apostrophe from. Whole numbers it leaves alone. */
static bool needs_apostrophe(const char *text) {
    const bool negative =
        text[0] == '-' && text[1] != '\0' && text[1 + strspn(text + 1, "0123456789")] == '\0';
    return text[0] != '\0' && strchr("=+-@\t\r'", text[0]) && !negative;
}

static bool needs_quotes(const char *text, size_t length) {
    return strpbrk(text, ",;\"\t\r\n") || text[0] == ' ' || (length > 0 && text[length - 1] == ' ');
}

void wfc_csv_write_field(FILE *stream, const char *text) {
    const size_t length = strlen(text);
    if (needs_quotes(text, length)) {
        fputs(needs_apostrophe(text) ? "\"'" : "\"", stream);
        for (; *text; text++) {
            fputs(*text == '"' ? "\"" : "", stream);
            fputc(*text, stream);
        }
        fputc('"', stream);
        return;
    }
    if (needs_apostrophe(text)) {
        fputc('\'', stream);
    }
    fwrite(text, 1, length, stream);
}

static bool make_room(sheet_parse *parse, size_t count) {
    if (count > 2 * (size_t)WFC_MAX_CELLS) {
        return WFC_FAIL(parse->reader, parse->line, "more than the limit of %d cells",
                        WFC_MAX_CELLS);
    }
    return wfc_reader_reserve(parse->reader, &parse->sheet->fields, &parse->field_capacity, count,
                              sizeof *parse->sheet->fields);
}

static inline bool add_field(sheet_parse *parse, uint32_t number) {
    wfc_row *row = &parse->row;
    const size_t at = (size_t)row->start + row->count;
    if (at == parse->field_capacity && !make_room(parse, at + 1)) {
        return false;
    }
    parse->sheet->fields[at] = number;
    row->count++;
    row->used = number != WFC_EMPTY_FIELD ? row->count : row->used;
    return true;
}

/* Jansson makes no string of anything else. */
static bool check_utf8(const sheet_parse *parse, const char *text) {
    errno = 0;
    json_t *string = json_string(text);
    const bool valid = string != NULL;
    if (!valid && errno == ENOMEM) {
        wfc_reader_out_of_memory(parse->reader);
    }
    json_decref(string);
    return valid || WFC_FAIL(parse->reader, parse->line,
                             "column %u is not UTF-8 text; save the file as \"CSV UTF-8\"",
                             parse->row.count + 1);
}

static void on_field(void *field, size_t length, void *context) {
    sheet_parse *parse = context;
    const char *text = field;
    const size_t skip = text[0] == '\'' && needs_apostrophe(text + 1);
    const uint32_t known = parse->sheet->texts.count;
    uint32_t number = 0;
    if (parse->reader->status == WFC_OK &&
        wfc_reader_intern(parse->reader, &parse->sheet->texts, text + skip, length - skip,
                          &number) &&
        (number < known || check_utf8(parse, text)) && add_field(parse, number)) {
        for (const char *at = strchr(text, '\n'); at; at = strchr(at + 1, '\n')) {
            parse->line++;
        }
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

static bool parsed(sheet_parse *parse, bool succeeded) {
    if (!succeeded && csv_error(&parse->parser) == CSV_ENOMEM) {
        wfc_reader_out_of_memory(parse->reader);
    }
    return succeeded ? parse->reader->status == WFC_OK
                     : WFC_FAIL(parse->reader, parse->line,
                                "not valid CSV: a quotation mark is out of place");
}

bool wfc_parse_csv(wfc_reader *reader, wfc_sheet *sheet) {
    *sheet = (wfc_sheet){.texts.pool = reader->pool};
    sheet_parse parse = {.reader = reader, .sheet = sheet, .row.line = 1, .line = 1};
    uint32_t empty = 0;
    if (!wfc_reader_utf8(reader) || !wfc_reader_intern(reader, &sheet->texts, "", 0, &empty)) {
        return false;
    }
    const unsigned char separator = take_separator(&parse);
    csv_init(&parse.parser, CSV_REPALL_NL | CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parse.parser, separator);
    /* The field buffer grows by this much at a time, so a small step would be quadratic. */
    csv_set_blk_size(&parse.parser, reader->bytes.size / 64 + 128);
    const wfc_bytes bytes = reader->bytes;
    const size_t taken = csv_parse(&parse.parser, bytes.data, bytes.size, on_field, on_row, &parse);
    const bool read = parsed(&parse, taken == bytes.size) &&
                      parsed(&parse, csv_fini(&parse.parser, on_field, on_row, &parse) == 0);
    csv_free(&parse.parser);
    return read;
}

const char *wfc_sheet_text(const wfc_sheet *sheet, const wfc_row *row, uint32_t column) {
    return column < row->count ? sheet->texts.keys[sheet->fields[row->start + column]] : "";
}

static bool occurs_after(const wfc_sheet *sheet, const wfc_row *row, uint32_t text) {
    const wfc_row *last = &sheet->rows[sheet->row_count - 1];
    for (size_t at = row->start + row->count; at < (size_t)last->start + last->count; at++) {
        if (sheet->fields[at] == text) {
            return true;
        }
    }
    return false;
}

bool wfc_row_is_unrepeated(const wfc_sheet *sheet, const wfc_row *row) {
    /* Texts are numbered as they are met, so a new one is greater than all before it. */
    uint32_t newest = WFC_EMPTY_FIELD;
    for (uint32_t column = 0; column < row->used; column++) {
        const uint32_t text = sheet->fields[row->start + column];
        if (column == MAX_HEADER || text <= newest || occurs_after(sheet, row, text)) {
            return false;
        }
        newest = text;
    }
    return true;
}

const wfc_row *wfc_sheet_title(const wfc_sheet *sheet) {
    const wfc_row *title = NULL;
    for (uint32_t i = 0; i < sheet->row_count && i <= MAX_TITLE_ROWS; i++) {
        const wfc_row *row = &sheet->rows[i];
        if (row->used > 1) {
            return title;
        }
        if (!wfc_row_is_unrepeated(sheet, row)) {
            return NULL;
        }
        title = row->used == 1 ? row : title;
    }
    return NULL;
}

void wfc_skip_title(wfc_reader *reader, wfc_sheet *sheet) {
    const wfc_row *title = wfc_sheet_title(sheet);
    if (title) {
        WFC_WARN(reader, title->line, "\"%.200s\" was taken for a title, and skipped",
                 wfc_sheet_text(sheet, title, 0));
        const uint32_t skipped = (uint32_t)(title - sheet->rows) + 1;
        sheet->rows += skipped;
        sheet->row_count -= skipped;
    }
}

/* The readers' short cuts give just what the library would have. */
#include "fixture.h"

#include "formats/syntax/csv.h"
#include "support/random.h"

#include <csv.h>

enum {
    TEXT_SIZE = 2048,
};

/* A sheet as text: each row is its fields in brackets, and then the line on which it starts. */
typedef struct listing {
    char text[4 * TEXT_SIZE];
    uint32_t line;
    uint32_t row_line;
    bool after_return; /* with no field since */
} listing;

static void append(char *text, const char *more) {
    memcpy(text + strlen(text), more, strlen(more) + 1);
}

static void list_field(listing *sheet, const char *field) {
    append(sheet->text, "[");
    append(sheet->text, field);
    append(sheet->text, "]");
}

static void list_row(listing *sheet, uint32_t line) {
    char number[sizeof "4294967295 "];
    snprintf(number, sizeof number, "%u ", line);
    append(sheet->text, number);
}

static void on_field(void *field, size_t length, void *context) {
    listing *sheet = context;
    list_field(sheet, field);
    for (size_t i = 0; i < length; i++) {
        sheet->line += ((const char *)field)[i] == '\n';
    }
    sheet->after_return = false;
}

static void on_row(int terminator, void *context) {
    listing *sheet = context;
    if (!sheet->after_return || terminator != '\n') {
        list_row(sheet, sheet->row_line);
        sheet->row_line = ++sheet->line;
    }
    sheet->after_return = terminator == '\r';
}

static bool read_by_libcsv(const char *text, char separator, listing *sheet) {
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL | CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    const bool valid =
        csv_parse(&parser, text, strlen(text), on_field, on_row, sheet) == strlen(text) &&
        csv_fini(&parser, on_field, on_row, sheet) == 0;
    csv_free(&parser);
    return valid;
}

static bool read_by_wfckit(const char *text, listing *listed) {
    wfc_pool pool = wfc_pool_make(NULL);
    wfc_reader reader;
    wfc_sheet sheet;
    const bool valid = wfc_reader_open(&reader, &pool, text_input("a.csv", text), NULL) &&
                       wfc_parse_csv(&reader, &sheet);
    for (uint32_t row = 0; valid && row < sheet.row_count; row++) {
        for (uint32_t column = 0; column < sheet.rows[row].count; column++) {
            list_field(listed, wfc_sheet_text(&sheet, &sheet.rows[row], column));
        }
        list_row(listed, sheet.rows[row].line);
    }
    wfc_reader_close(&reader);
    wfc_pool_release(&pool);
    return valid;
}

/* Few fields, so that the same bytes come again, within quotes and without. A lone CR is followed
 * by a letter or a separator, because CR CR LF is one break to us and two to libcsv. */
static void draw_sheet(wfc_random *random, char separator, char *text) {
    static const char *const fields[] = {"a",        "a",           "b",         "",
                                         " a ",      "\"a\"",       "\"a,a,b\"", "\",a,,\"",
                                         "\"a\nb\"", "\"\r\n,a,\"", "\"a\rb\"",  "\"\"\",a,\"\"\"",
                                         "\"a\" ",   "\"\""};
    static const char *const ends[] = {",", ",",  ",",    ",",   ",",      ",",    ",",
                                       ",", "\n", "\r\n", "\r,", "\r\ra,", "\n\n", "\r\n\r\n"};
    for (uint32_t count = wfc_random_below(random, 60); count > 0; count--) {
        append(text, wfc_random_below(random, 200) == 0
                         ? "a\""
                         : fields[wfc_random_below(random, WFC_COUNT_OF(fields))]);
        append(text, count > 1 ? ends[wfc_random_below(random, WFC_COUNT_OF(ends))] : "");
    }
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        *comma = separator;
    }
}

static void sheets_are_read_as_libcsv_reads_them(void **state) {
    (void)state;
    const uint32_t trials = 2000;
    uint32_t valid_count = 0;
    for (uint32_t seed = 0; seed < trials; seed++) {
        wfc_random random = wfc_random_seeded(seed);
        const char separator = ",;\t"[seed % 3];
        char text[TEXT_SIZE] = "sep=,\n";
        const char *body = text + strlen(text);
        draw_sheet(&random, separator, text);
        listing expected = {.line = 2, .row_line = 2};
        listing found = {0};
        const bool valid = read_by_libcsv(body, separator, &expected);
        assert_int_equal(read_by_wfckit(text, &found), valid);
        assert_string_equal(found.text, valid ? expected.text : "");
        valid_count += valid;
    }
    assert_in_range(valid_count, trials / 2, trials - 100);
}

static void numbers_are_read_as_strtod_reads_them(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 20000; seed++) {
        wfc_random random = wfc_random_seeded(seed);
        char text[20] = {0};
        for (uint32_t i = wfc_random_below(&random, sizeof text); i-- > 0;) {
            text[i] = "0123456789012345678900.-"[wfc_random_below(&random, i == 0 ? 24 : 23)];
        }
        char *end = NULL;
        const double expected = strtod(text, &end);
        double found = 0;
        const bool valid = wfc_reader_number(&(wfc_reader){0}, 0, "", text, &found);
        assert_int_equal(valid, end > text && *end == '\0');
        if (valid) {
            assert_memory_equal(&found, &expected, sizeof found);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sheets_are_read_as_libcsv_reads_them),
        cmocka_unit_test(numbers_are_read_as_strtod_reads_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

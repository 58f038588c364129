#include "fixture.h"

#include <ftw.h>
#include <unistd.h>

int fixture_enter(void **state) {
    fixture *test = malloc(sizeof *test);
    *state = test;
    if (!test) {
        return -1;
    }
    *test = (fixture){.store = wfc_store_create(), .folder = "/tmp/wfckit test é.XXXXXX"};
    return test->store && mkdtemp(test->folder) ? chdir(test->folder) : -1;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

int fixture_leave(void **state) {
    fixture *test = *state;
    const int result = chdir("/") || nftw(test->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    wfc_store_destroy(test->store);
    free(test);
    return result;
}

wfc_input text_input(const char *path, const char *text) {
    return (wfc_input){path, text, strlen(text)};
}

void write_text(const char *path, const char *text) {
    wfc_file_writer file;
    assert_int_equal(wfc_file_begin(&file, path, NULL), WFC_OK);
    for (; *text; text++) {
        fputc(*text == '`' ? '"' : *text, file.stream);
    }
    assert_int_equal(wfc_file_commit(&file, NULL), WFC_OK);
}

void write_image(const char *path, uint32_t width, uint32_t height, const uint32_t *pixels) {
    const wfc_raster image = {.size = {width, height, 1}, .values = pixels};
    assert_int_equal(wfc_write_png(path, &image, NULL), WFC_OK);
}

static char *contents_of(const char *path) {
    char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(wfc_file_read(path, WFC_MAX_DOCUMENT_BYTES, &bytes, &size, NULL), WFC_OK);
    return bytes;
}

void assert_file_equal(const char *path, const char *text) {
    char *bytes = contents_of(path);
    assert_string_equal(bytes, text);
    free(bytes);
}

void assert_file_contains(const char *path, const char *part) {
    char *bytes = contents_of(path);
    assert_contains(bytes, part);
    free(bytes);
}

static wfc_document *try_rules(fixture *test, const char *path, const char *text,
                               const char *subset) {
    if (text) {
        write_text(path, text);
    }
    wfc_read_options options = wfc_default_read_options();
    options.subset = subset;
    wfc_document *document = NULL;
    test->error.message[0] = '\0';
    const wfc_status status =
        wfc_read_ruleset(test->store, (wfc_input){.path = path}, &options, &document, &test->error);
    assert_int_equal(status, document ? WFC_OK : WFC_INVALID);
    return document;
}

wfc_document *read_rules(fixture *test, const char *path, const char *text, const char *subset) {
    wfc_document *document = try_rules(test, path, text, subset);
    assert_string_equal(test->error.message, "");
    assert_non_null(document);
    return document;
}

void assert_refused(fixture *test, const char *path, const char *text, const char *subset,
                    const char *message) {
    const wfc_document *document = try_rules(test, path, text, subset);
    assert_contains(test->error.message, message);
    assert_null(document);
}

wfc_raster read_image(fixture *test, const char *path) {
    wfc_raster image;
    assert_int_equal(wfc_read_output(test->store, (wfc_input){.path = path}, &(wfc_ruleset){0},
                                     &(wfc_request){0}, &image, NULL),
                     WFC_OK);
    return image;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("expected \"%s\" in \"%s\"", part, text);
    }
}

void assert_warned(fixture *test, const char *text) {
    size_t count = 0;
    const wfc_warning *warnings = wfc_store_warnings(test->store, &count);
    char line[WFC_ERROR_SIZE] = "";
    if (count > test->warnings_seen) {
        const wfc_warning *first = &warnings[test->warnings_seen];
        snprintf(line, sizeof line, "%u: %s", first->origin.line, first->message);
    }
    test->warnings_seen = count;
    if (text) {
        assert_contains(line, text);
    } else {
        assert_string_equal(line, "");
    }
}

static void append(char *text, size_t size, const char *separator, const char *word) {
    const size_t length = strlen(text);
    snprintf(text + length, size - length, "%s%s", separator, word);
}

void assert_socket(wfc_socket socket, const char *labels) {
    char text[256] = "";
    for (uint32_t i = 0; i < socket.columns * socket.rows; i++) {
        append(text, sizeof text, i > 0 ? " " : "", socket.labels[i]);
    }
    assert_string_equal(text, labels);
}

void assert_names(const wfc_raster *raster, const char *rows) {
    char text[256] = "";
    for (uint32_t i = 0; i < raster->size[0] * raster->size[1] * raster->size[2]; i++) {
        const char *row_end = i % (raster->size[0] * raster->size[1]) == 0 ? "//" : "/";
        const char *separator = i % raster->size[0] == 0 ? row_end : ",";
        append(text, sizeof text, i > 0 ? separator : "", raster->names[raster->values[i]]);
    }
    assert_string_equal(text, rows);
}

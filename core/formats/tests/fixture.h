/* What the tests of the formats share: a store, and a scratch folder to work in. */
#ifndef WFC_FORMATS_TESTS_FIXTURE_H
#define WFC_FORMATS_TESTS_FIXTURE_H

#include <wfckit/formats.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "support/array.h"

typedef struct fixture {
    wfc_store *store;
    wfc_error error;
    size_t warnings_seen;
    char folder[64];
} fixture;

/* Each test runs in an empty folder of its own. */
int fixture_enter(void **state);
int fixture_leave(void **state);
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_enter, fixture_leave)

/* A colour that is not clear, for each n from 1 to 255. */
#define INK(n) (0x01000001U * (n))

wfc_input text_input(const char *path, const char *text);

/* Writes a file, with " for each backtick, which keeps JSON and XML readable in C. */
void write_text(const char *path, const char *text);
void write_image(const char *path, uint32_t width, uint32_t height, const uint32_t *pixels);
void assert_file_equal(const char *path, const char *text);
void assert_file_contains(const char *path, const char *part);

/* These write `text` to `path` first, unless it is NULL. `subset` may be NULL. */
wfc_document *read_rules(fixture *test, const char *path, const char *text, const char *subset);
void assert_refused(fixture *test, const char *path, const char *text, const char *subset,
                    const char *message);
wfc_raster read_image(fixture *test, const char *path);

/* That the first warning since the last call holds this "line: message", or for NULL that there
 * is none. */
void assert_warned(fixture *test, const char *text);

void assert_contains(const char *text, const char *part);

/* A socket's labels with a space between them, and a raster's names with "," and "/". */
void assert_socket(wfc_socket socket, const char *labels);
void assert_names(const wfc_raster *raster, const char *rows);

#endif

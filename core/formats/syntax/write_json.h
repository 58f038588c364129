/* Writing JSON a value at a time, so that a long list is never whole in memory. */
#ifndef WFC_FORMATS_WRITE_JSON_H
#define WFC_FORMATS_WRITE_JSON_H

#include "support/pool.h"

#include <jansson.h>
#include <wfckit/files.h>

enum {
    WFC_JSON_NUMBER_SIZE = sizeof "-1.23456789012345e-308",
    WFC_JSON_LIST_SIZE = 4 * (WFC_JSON_NUMBER_SIZE + sizeof ", "),
};

/* Starts as {.stream = stream}. */
typedef struct wfc_json_stream {
    FILE *stream;
    bool failed; /* a value could not be made, for want of memory */
} wfc_json_stream;

/* Writes fixed text, and then a value, which it takes over and which may be NULL. */
void wfc_json_put(wfc_json_stream *out, const char *before, json_t *value);

/* Writes fixed text, and then a number or a list of at most four. Whole ones have no decimal point.
 */
void wfc_json_put_number(wfc_json_stream *out, const char *before, double number);
void wfc_json_put_numbers(wfc_json_stream *out, const char *before, const double *numbers,
                          size_t count);

/* The same list as text, which no NUL ends. Returns its length. */
size_t wfc_json_spell_numbers(wfc_json_stream *out, const double *numbers, size_t count,
                              char text[WFC_JSON_LIST_SIZE]);

/* What puts item number `index` of a list on a line of its own. */
static inline const char *wfc_json_before_item(size_t index) {
    return index > 0 ? ",\n  " : "\n  ";
}

static inline void wfc_json_begin_item(wfc_json_stream *out, size_t index) {
    fputs(wfc_json_before_item(index), out->stream);
}

/* The members of an object, which it takes over, as text for a writer to repeat. If memory ran out
 * it is "", and the pool has failed. */
const char *wfc_json_members(wfc_pool *pool, json_t *object);

/* A list of numbers, in which whole ones have no decimal point. */
json_t *wfc_json_numbers(const double *numbers, size_t count);

#endif

/* Writing JSON a value at a time, so that a long list is never whole in memory. */
#ifndef WFC_FORMATS_WRITE_JSON_H
#define WFC_FORMATS_WRITE_JSON_H

#include <jansson.h>
#include <wfckit/files.h>

typedef struct wfc_json_stream {
    FILE *stream;
    bool failed; /* a value could not be made, for want of memory */
} wfc_json_stream;

/* Writes fixed text, and then a value, which it takes over and which may be NULL. */
void wfc_json_put(wfc_json_stream *out, const char *before, json_t *value);

/* wfc_json_put for item number `index` of a list, on a line of its own. */
void wfc_json_put_item(wfc_json_stream *out, size_t index, json_t *value);

/* A list of numbers, in which whole ones have no decimal point. */
json_t *wfc_json_numbers(const double *numbers, size_t count);

#endif

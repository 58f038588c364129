/* Gathers short pieces of text, since a call to stdio for each would cost more than solving a cell.
 * A failed write is left for the stream's owner to report. */
#ifndef WFC_FORMATS_TEXT_BUFFER_H
#define WFC_FORMATS_TEXT_BUFFER_H

#include <stdio.h>
#include <string.h>

enum {
    WFC_TEXT_BUFFER_SIZE = 1 << 16,
};

/* Starts as {.stream = stream}. */
typedef struct wfc_text_buffer {
    FILE *stream;
    size_t used;
    char bytes[WFC_TEXT_BUFFER_SIZE];
} wfc_text_buffer;

static inline void wfc_text_flush(wfc_text_buffer *out) {
    fwrite(out->bytes, 1, out->used, out->stream);
    out->used = 0;
}

static inline void wfc_text_put_bytes(wfc_text_buffer *out, const char *text, size_t length) {
    if (length > WFC_TEXT_BUFFER_SIZE - out->used) {
        wfc_text_flush(out);
        fwrite(text, 1, length, out->stream);
    } else {
        memcpy(out->bytes + out->used, text, length);
        out->used += length;
    }
}

static inline void wfc_text_put(wfc_text_buffer *out, const char *text) {
    wfc_text_put_bytes(out, text, strlen(text));
}

#endif

/* Plain values as bytes. Each call writes a value or reads it, by the codec's direction, so that
 * one function states the layout for both.
 *
 * A number takes seven bits a byte, lowest first. A text is 0 for NULL; or 1, its length and its
 * bytes; or 2 plus the number of an earlier text. */
#ifndef WFC_GENERATOR_CODEC_H
#define WFC_GENERATOR_CODEC_H

#include "support/intern.h"

typedef struct wfc_codec {
    wfc_pool *pool;
    const uint8_t *input; /* NULL when writing */
    uint8_t *output;
    size_t at;
    size_t size;      /* of the input, or the output's capacity */
    uint32_t version; /* of the layout */
    wfc_interner texts;
    bool malformed; /* from then on, every value reads as 0, "" or an empty array */
} wfc_codec;

/* Marks the input as malformed unless `holds`. Returns whether all is well so far. */
bool wfc_codec_require(wfc_codec *codec, bool holds);

void wfc_code_bytes(wfc_codec *codec, void *bytes, size_t size);
void wfc_code_number(wfc_codec *codec, uint32_t *number);
void wfc_code_flag(wfc_codec *codec, bool *flag);
void wfc_code_real(wfc_codec *codec, double *real);
void wfc_code_text(wfc_codec *codec, const char **text);
void wfc_code_text_or_null(wfc_codec *codec, const char **text);

/* Returns the value, which may be at most `most`. For enums and narrow fields. */
uint32_t wfc_code_value(wfc_codec *codec, uint32_t value, uint32_t most);

/* Points *array at `count` items that the caller may change, and then codes one by one: zeroed ones
 * to read into, or copies to write from. Returns the same pointer, or NULL after any failure. Each
 * item must take at least a byte, which bounds what a short input can allocate. */
void *wfc_code_items(wfc_codec *codec, void *array, uint64_t count, size_t item_size);

/* The same for an array that is preceded by its count, which a failure sets to 0. */
void *wfc_code_list(wfc_codec *codec, void *array, uint32_t *count, size_t item_size);

#endif

/* Bytes within text: base64 through Nettle, and compression through zlib and Zstandard. */
#ifndef WFC_FORMATS_PACKING_H
#define WFC_FORMATS_PACKING_H

#include "formats/syntax/reader.h"

/* White space is skipped. */
bool wfc_base64_decode(wfc_reader *reader, uint32_t line, const char *text, wfc_bytes *bytes);

/* Writes the bytes as base64, with no line breaks. */
wfc_status wfc_base64_write(FILE *stream, wfc_bytes bytes, wfc_error *error);

/* `method` is "", "zlib", "gzip" or "zstd". It fails unless the bytes unpack to just `size`. */
bool wfc_unpack(wfc_reader *reader, uint32_t line, const char *method, wfc_bytes packed,
                void *plain, size_t size);

static inline uint32_t wfc_little_endian(const void *word) {
    const uint8_t *bytes = word;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void wfc_put_little_endian(FILE *stream, size_t word) {
    for (uint32_t byte = 0; byte < sizeof(uint32_t); byte++) {
        fputc((uint8_t)(word >> (8 * byte)), stream);
    }
}

#endif

#include "formats/syntax/packing.h"

#include "formats/syntax/library.h"
#include "support/array.h"

#include <nettle/base64.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum {
    ENCODED_AT_ONCE = 3 * 1024, /* whole groups of three bytes need no padding */
    EITHER_HEADER = 32, /* added to the window's bits, it makes zlib take gzip's header too */
};

static bool load(wfc_reader *reader, uint32_t line, const char *file, const wfc_symbol *symbols,
                 size_t count) {
    return wfc_reader_nested(reader, wfc_load_library(file, symbols, count, reader->error),
                             (wfc_origin){reader->path, line});
}

bool wfc_base64_decode(wfc_reader *reader, uint32_t line, const char *text, wfc_bytes *bytes) {
    struct {
        WFC_FUNCTION(nettle_base64_decode_init);
        WFC_FUNCTION(nettle_base64_decode_update);
        WFC_FUNCTION(nettle_base64_decode_final);
    } nettle = {0};
    const wfc_symbol symbols[] = {WFC_SYMBOL(nettle, nettle_base64_decode_init),
                                  WFC_SYMBOL(nettle, nettle_base64_decode_update),
                                  WFC_SYMBOL(nettle, nettle_base64_decode_final)};
    const size_t length = strlen(text);
    uint8_t *decoded = wfc_reader_array(reader, BASE64_DECODE_LENGTH(length), 1);
    if (!decoded || !load(reader, line, WFC_NETTLE_LIBRARY, symbols, WFC_COUNT_OF(symbols))) {
        return false;
    }
    struct base64_decode_ctx state;
    *bytes = (wfc_bytes){(const char *)decoded, 0};
    nettle.nettle_base64_decode_init(&state);
    return (nettle.nettle_base64_decode_update(&state, &bytes->size, decoded, length, text) &&
            nettle.nettle_base64_decode_final(&state)) ||
           WFC_FAIL(reader, line, "the data is not valid base64");
}

wfc_status wfc_base64_write(FILE *stream, wfc_bytes bytes, wfc_error *error) {
    struct {
        WFC_FUNCTION(nettle_base64_encode_raw);
    } nettle = {0};
    const wfc_symbol symbol = WFC_SYMBOL(nettle, nettle_base64_encode_raw);
    const wfc_status status = wfc_load_library(WFC_NETTLE_LIBRARY, &symbol, 1, error);
    for (size_t at = 0; status == WFC_OK && at < bytes.size; at += ENCODED_AT_ONCE) {
        const size_t count = bytes.size - at < ENCODED_AT_ONCE ? bytes.size - at : ENCODED_AT_ONCE;
        char text[BASE64_ENCODE_RAW_LENGTH(ENCODED_AT_ONCE)];
        nettle.nettle_base64_encode_raw(text, count, (const uint8_t *)bytes.data + at);
        fwrite(text, 1, BASE64_ENCODE_RAW_LENGTH(count), stream);
    }
    return status;
}

static bool inflates(wfc_reader *reader, wfc_bytes packed, void *plain, size_t size) {
    z_stream stream = {.next_in = (const Bytef *)packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = plain,
                       .avail_out = (uInt)size};
    int code = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    code = code == Z_OK ? inflate(&stream, Z_FINISH) : code;
    inflateEnd(&stream);
    if (code == Z_MEM_ERROR) {
        wfc_reader_out_of_memory(reader);
    }
    return code == Z_STREAM_END && stream.avail_out == 0;
}

static bool unpacks_by_zstd(wfc_reader *reader, uint32_t line, wfc_bytes packed, void *plain,
                            size_t size) {
    struct {
        WFC_FUNCTION(ZSTD_decompress);
    } zstd = {0};
    const wfc_symbol symbol = WFC_SYMBOL(zstd, ZSTD_decompress);
    return load(reader, line, WFC_ZSTD_LIBRARY, &symbol, 1) &&
           zstd.ZSTD_decompress(plain, size, packed.data, packed.size) == size;
}

bool wfc_unpack(wfc_reader *reader, uint32_t line, const char *method, wfc_bytes packed,
                void *plain, size_t size) {
    static const char *const METHODS[] = {"zstd", "zlib", "gzip", NULL};
    uint32_t index = 0;
    bool whole = false;
    if (method[0] == '\0') {
        whole = packed.size == size;
        memcpy(plain, packed.data, whole ? size : 0);
    } else if (wfc_reader_choice(reader, line, "compression", method, METHODS, &index)) {
        whole = index == 0 ? unpacks_by_zstd(reader, line, packed, plain, size)
                           : inflates(reader, packed, plain, size);
    }
    return whole || WFC_FAIL(reader, line, "the data is damaged, or is not %zu bytes long", size);
}

#include "formats/syntax/unicode.h"

#include "formats/syntax/library.h"
#include "support/array.h"

#include <stdlib.h>
#include <string.h>
#include <unicase.h>

const char *wfc_fold_text(wfc_reader *reader, const char *text) {
    size_t ascii = 0;
    while (text[ascii] != '\0' && (unsigned char)text[ascii] < 0x80) {
        ascii++;
    }
    if (text[ascii] == '\0') {
        return text;
    }
    struct {
        WFC_FUNCTION(u8_casefold);
        uninorm_t uninorm_nfkc;
    } library = {0};
    const wfc_symbol symbols[] = {WFC_SYMBOL(library, u8_casefold),
                                  WFC_SYMBOL(library, uninorm_nfkc)};
    if (!wfc_reader_nested(
            reader,
            wfc_load_library(WFC_UNISTRING_LIBRARY, symbols, WFC_COUNT_OF(symbols), reader->error),
            (wfc_origin){reader->path, 0})) {
        return NULL;
    }
    size_t length = 0;
    uint8_t *folded = library.u8_casefold((const uint8_t *)text, strlen(text), NULL,
                                          library.uninorm_nfkc, NULL, &length);
    const char *kept = folded ? wfc_reader_text(reader, (const char *)folded, length) : NULL;
    if (!kept) {
        wfc_reader_out_of_memory(reader);
    }
    free(folded);
    return kept;
}

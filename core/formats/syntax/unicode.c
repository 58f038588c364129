#include "formats/syntax/unicode.h"

#include "formats/syntax/library.h"
#include "support/array.h"

#include <stdlib.h>
#include <string.h>
#include <unicase.h>

/* Drops characters of no width, and the spaces at either end that NFKC makes of no-break ones. */
static size_t drop_unseen(uint8_t *text, size_t length) {
    static const char *const UNSEEN[] = {"\u00ad", "\u200b", "\u200e",
                                         "\u200f", "\u2060", "\ufeff"};
    size_t kept = 0;
    for (size_t at = 0; at < length;) {
        size_t unseen = kept == 0 && text[at] == ' ';
        for (size_t i = 0; i < WFC_COUNT_OF(UNSEEN); i++) {
            const size_t size = strlen(UNSEEN[i]);
            unseen = size <= length - at && memcmp(text + at, UNSEEN[i], size) == 0 ? size : unseen;
        }
        text[kept] = text[at];
        kept += unseen == 0;
        at += unseen > 0 ? unseen : 1;
    }
    while (kept > 0 && text[kept - 1] == ' ') {
        kept--;
    }
    return kept;
}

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
    const char *kept =
        folded ? wfc_reader_text(reader, (const char *)folded, drop_unseen(folded, length)) : NULL;
    if (!kept) {
        wfc_reader_out_of_memory(reader);
    }
    free(folded);
    return kept;
}

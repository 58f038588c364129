#include "pieces/names.h"

#include "pieces/layout.h"
#include "pieces/sockets.h"
#include "support/suggest.h"

#include <stdlib.h>
#include <string.h>

#define UNSTATED UINT32_MAX

enum {
    RECENT_COLOURS = 251, /* a prime, so that every channel bears on the remainder */
};

typedef struct reference {
    uint32_t tile;
    uint32_t part;
    uint32_t orientation;
} reference;

/* If the text ends in `mark` and a number, takes them off and returns the number. */
static uint32_t take_suffix(const char *text, size_t *length, char mark) {
    size_t start = *length;
    uint32_t number = 0;
    for (uint32_t unit = 1; start > 0 && unit <= 100000; unit *= 10, start--) {
        const char digit = text[start - 1];
        if (digit < '0' || digit > '9') {
            break;
        }
        number += unit * (uint32_t)(digit - '0');
    }
    if (start == *length || start == 0 || text[start - 1] != mark) {
        return UNSTATED;
    }
    *length = start - 1;
    return number;
}

/* Reads "name" or "name:p". */
static bool read_stem(const wfc_checker *checker, const char *text, size_t length, reference *to) {
    to->part = UNSTATED;
    to->tile = wfc_intern_find(&checker->names, text, length);
    if (to->tile != WFC_NO_KEY) {
        return true;
    }
    to->part = take_suffix(text, &length, ':');
    to->tile = wfc_intern_find(&checker->names, text, length);
    return to->tile != WFC_NO_KEY && to->part < checker->ruleset->tiles[to->tile].part_count;
}

static bool read_reference(const wfc_checker *checker, const char *text, reference *to,
                           wfc_error *error) {
    size_t length = strlen(text);
    to->orientation = UNSTATED;
    if (read_stem(checker, text, length, to)) {
        return true;
    }
    to->orientation = take_suffix(text, &length, ' ');
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    if (!read_stem(checker, text, length, to)) {
        if (error != NULL) {
            const wfc_suggestion near =
                wfc_suggest_among(text, checker->names.keys, checker->names.count);
            wfc_error_set(error, "no tile is named \"%s\"%s", text, near.text);
        }
        return false;
    }
    if (to->orientation != UNSTATED &&
        (to->orientation >= WFC_MOST_ORIENTATIONS ||
         checker->tile_pieces[to->tile].first[to->orientation] == WFC_NO_PIECE)) {
        wfc_error_set(error, "tile \"%s\" has no orientation %u", checker->names.keys[to->tile],
                      to->orientation);
        return false;
    }
    return true;
}

uint32_t wfc_piece_coloured(const wfc_checker *checker, uint32_t colour) {
    return wfc_intern_find(&checker->names, &colour, sizeof colour);
}

static uint32_t sample_piece(const wfc_checker *checker, const char *name) {
    const size_t length = strlen(name);
    if (!wfc_sample_is_image(checker)) {
        return wfc_intern_find(&checker->names, name, length);
    }
    if (name[0] != '#' || (length != 7 && length != 9) ||
        strspn(name + 1, "0123456789abcdefABCDEF") != length - 1) {
        return WFC_NO_PIECE;
    }
    const unsigned long digits = strtoul(name + 1, NULL, 16);
    const unsigned long rgba = length == 7 ? digits << 8 | 0xff : digits;
    const uint8_t bytes[] = {(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8),
                             (uint8_t)rgba};
    const uint32_t piece = wfc_intern_find(&checker->names, bytes, sizeof bytes);
    /* A reader gives every clear pixel the colour 0. */
    return piece == WFC_NO_KEY && bytes[3] == 0 ? wfc_piece_coloured(checker, 0) : piece;
}

bool wfc_pieces_named(const wfc_checker *checker, const char *name, wfc_name_use use,
                      wfc_piece_range *range, wfc_error *error) {
    if (checker->ruleset->sample != NULL) {
        const uint32_t piece = sample_piece(checker, name);
        if (piece == WFC_NO_PIECE) {
            wfc_error_set(error, "the sample has no \"%s\"", name);
        }
        *range = (wfc_piece_range){piece, piece + 1, 1};
        return piece != WFC_NO_PIECE;
    }
    reference named;
    if (!read_reference(checker, name, &named, error)) {
        return false;
    }
    if (use == WFC_NAMING_PLACED && named.orientation == UNSTATED) {
        named.orientation = 0;
    }
    if (use == WFC_NAMING_COUNTED && named.part == UNSTATED) {
        named.part = 0;
    }
    const wfc_tile_pieces *own = &checker->tile_pieces[named.tile];
    *range = (wfc_piece_range){own->first[0], own->end, 1};
    if (named.orientation != UNSTATED) {
        range->first = own->first[named.orientation];
        range->end = range->first + own->part_count;
    }
    if (named.part != UNSTATED) {
        range->first += named.part;
        range->stride = own->part_count;
    }
    return true;
}

uint32_t wfc_piece_named(const wfc_checker *checker, const char *name) {
    wfc_piece_range range;
    const bool found = wfc_pieces_named(checker, name, WFC_NAMING_PLACED, &range, NULL);
    return found && range.first + range.stride >= range.end ? range.first : WFC_NO_PIECE;
}

static void read_colours(const wfc_checker *checker, const wfc_raster *image, uint32_t *pieces) {
    /* Each entry is right from the start, though for a colour that may belong in another. */
    uint32_t colours[RECENT_COLOURS] = {0};
    uint32_t found[RECENT_COLOURS];
    const uint32_t clear = wfc_piece_coloured(checker, 0);
    for (uint32_t i = 0; i < RECENT_COLOURS; i++) {
        found[i] = clear;
    }
    const uint32_t count = wfc_cells_in(image->size);
    for (uint32_t cell = 0; cell < count; cell++) {
        const uint32_t colour = image->values[cell];
        const uint32_t entry = colour % RECENT_COLOURS;
        if (colours[entry] != colour) {
            colours[entry] = colour;
            found[entry] = wfc_piece_coloured(checker, colour);
        }
        pieces[cell] = found[entry];
    }
}

uint32_t *wfc_pieces_in(const wfc_checker *checker, const wfc_raster *output, wfc_pool *pool) {
    const uint32_t count = wfc_cells_in(output->size);
    uint32_t *named = wfc_pool_array(pool, output->names ? output->name_count : 0, sizeof *named);
    uint32_t *pieces = wfc_pool_array(pool, count, sizeof *pieces);
    if (named == NULL || pieces == NULL) {
        return NULL;
    }
    if (output->names == NULL) {
        read_colours(checker, output, pieces);
        return pieces;
    }
    for (uint32_t i = 0; i < output->name_count; i++) {
        named[i] = wfc_piece_named(checker, output->names[i]);
    }
    for (uint32_t cell = 0; cell < count; cell++) {
        pieces[cell] = named[output->values[cell]];
    }
    return pieces;
}

static char *trimmed(char *start, char *end) {
    while (end > start && end[-1] == ' ') {
        end--;
    }
    *end = '\0';
    return start + strspn(start, " ");
}

static int rising(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void wfc_sort_pieces(uint32_t *pieces, size_t count) {
    if (count > 1) {
        qsort(pieces, count, sizeof *pieces, rising);
    }
}

/* A list of pieces. If it could not grow, its pool says so. */
typedef struct piece_list {
    wfc_pool *pool;
    uint32_t *pieces;
    size_t count;
    size_t capacity;
} piece_list;

static bool list_named(const wfc_checker *checker, const char *name, wfc_name_use use,
                       piece_list *list, wfc_error *error) {
    wfc_piece_range range;
    if (!wfc_pieces_named(checker, name, use, &range, error)) {
        return false;
    }
    for (uint32_t piece = range.first; piece < range.end; piece += range.stride) {
        if (wfc_pool_reserve(list->pool, &list->pieces, &list->capacity, list->count + 1,
                             sizeof piece)) {
            list->pieces[list->count++] = piece;
        }
    }
    return true;
}

/* A tag stands for the names of all that carry it. */
static bool list_tagged(const wfc_checker *checker, const char *tag, wfc_name_use use,
                        piece_list *list) {
    const wfc_ruleset *ruleset = checker->ruleset;
    const wfc_sample *sample = ruleset->sample;
    const bool image = wfc_sample_is_image(checker);
    uint32_t count = ruleset->tile_count;
    if (sample != NULL) {
        count = image ? sample->tagged_colour_count : sample->raster.name_count;
        count = sample->tags ? count : 0;
    }
    bool carried = false;
    for (uint32_t i = 0; i < count; i++) {
        char colour[WFC_COLOUR_TEXT_SIZE];
        const char *name = colour;
        if (image) {
            wfc_colour_as_text(sample->tagged_colours[i], colour);
        } else {
            name = sample ? sample->raster.names[i] : ruleset->tiles[i].name;
        }
        const wfc_tag_list own =
            sample ? sample->tags[i]
                   : (wfc_tag_list){ruleset->tiles[i].tags, ruleset->tiles[i].tag_count};
        for (uint32_t t = 0; t < own.count; t++) {
            carried |= strcmp(own.tags[t], tag) == 0 && list_named(checker, name, use, list, NULL);
        }
    }
    return carried;
}

wfc_status wfc_pieces_listed(const wfc_checker *checker, const char *selector, wfc_name_use use,
                             wfc_pool *pool, uint32_t **pieces, size_t *count, wfc_error *error) {
    const size_t size = strlen(selector) + 1;
    char *text = wfc_pool_copy(pool, selector, size, 1);
    piece_list list = {.pool = pool};
    *pieces = NULL;
    *count = 0;
    if (text == NULL) {
        return wfc_out_of_memory(error);
    }
    /* A sample's name may itself hold a bar. */
    const char *bars = wfc_piece_named(checker, selector) == WFC_NO_PIECE ? "|" : "";
    for (char *name = text; name < text + size;) {
        char *end = name + strcspn(name, bars);
        const char *word = *bars ? trimmed(name, end) : name;
        if (!list_named(checker, word, use, &list, NULL) &&
            !list_tagged(checker, word, use, &list) &&
            !list_named(checker, word, use, &list, error)) {
            return WFC_INVALID;
        }
        name = end + 1;
    }
    wfc_pool_free(pool, text);
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    *pieces = list.pieces;
    *count = list.count;
    wfc_sort_pieces(*pieces, *count);
    return WFC_OK;
}

bool wfc_piece_is_among(uint32_t piece, const uint32_t *pieces, size_t count) {
    return bsearch(&piece, pieces, count, sizeof piece, rising) != NULL;
}

wfc_status wfc_pieces_selected(const wfc_checker *checker, const char *selector, wfc_name_use use,
                               wfc_pool *pool, bool **chosen, wfc_error *error) {
    uint32_t *pieces = NULL;
    size_t count = 0;
    WFC_TRY(wfc_pieces_listed(checker, selector, use, pool, &pieces, &count, error));
    *chosen = wfc_pool_zeroed(pool, checker->piece_count, sizeof **chosen);
    if (*chosen == NULL) {
        return wfc_out_of_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        (*chosen)[pieces[i]] = true;
    }
    wfc_pool_free(pool, pieces);
    return WFC_OK;
}

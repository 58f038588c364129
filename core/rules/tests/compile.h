/* Compiling and solving, for tests that speak in names. */
#ifndef WFC_RULES_TESTS_COMPILE_H
#define WFC_RULES_TESTS_COMPILE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <wfckit/model.h>

#include "support/array.h"

#define TILES(array) .tiles = (array), .tile_count = WFC_COUNT_OF(array)
#define PAIRS(array)                                                                               \
    { .pairs = (array), .count = WFC_COUNT_OF(array) }

enum {
    RIGHT = WFC_FACE_POS_X,
    LEFT = WFC_FACE_NEG_X,
    DOWN = WFC_FACE_POS_Y,
    UP = WFC_FACE_NEG_Y,
    MOST_CELLS = 1024,
};

wfc_model *compile(const wfc_ruleset *ruleset);
void assert_refused(const wfc_ruleset *ruleset, const char *words);
void assert_says(const wfc_error *error, const char *words);

/* The model's names, joined by commas. */
void assert_names(const wfc_model *model, const char *names);
const wfc_entry *entry_named(const wfc_model *model, const char *name);

/* Whether `second` may lie against `face` of `first`. */
bool touches(const wfc_model *model, const char *first, uint32_t face, const char *second);

/* A raster in which each letter is a name. "/" ends a row, and "." is the empty name. */
typedef struct letters {
    wfc_raster raster;
    uint32_t values[MOST_CELLS];
    const char *names[32];
    char text[32][2];
} letters;
void spell(letters *grid, const char *rows);

typedef struct solution {
    wfc_raster output;
    uint32_t values[MOST_CELLS];
} solution;

/* On success, also checks that the output reads back as the tiles that it came from. */
wfc_status solve(const wfc_model *model, const wfc_request *request, uint64_t seed,
                 solution *solved);
const char *name_at(const solution *solved, uint32_t x, uint32_t y);

#endif

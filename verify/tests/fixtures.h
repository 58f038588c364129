/* Small rulesets, and outputs written as text: "a,b/c,d" has two rows, and ";" starts a layer. */
#ifndef WFC_VERIFY_FIXTURES_H
#define WFC_VERIFY_FIXTURES_H

#include "support/array.h"
#include "support/pool.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <wfckit/verify.h>

#include <cmocka.h>

#define RULES(list) .tiles = (list), .tile_count = WFC_COUNT_OF(list)

enum {
    EAST = 1 << WFC_FACE_POS_X,
    WEST = 1 << WFC_FACE_NEG_X,
    SOUTH = 1 << WFC_FACE_POS_Y,
    NORTH = 1 << WFC_FACE_NEG_Y,
    UP = 1 << WFC_FACE_POS_Z,
    DOWN = 1 << WFC_FACE_NEG_Z,
};

/* Named as they look: the corners r 7 L J, the straights - and I, the junction +, the bridge %, the
 * dead ends e w s n (by their open face), and "." for nothing. */
extern const wfc_ruleset pipes;

/* Memory that lasts until the tests end. Pass release_fixtures as the group's teardown. */
wfc_pool *fixture_pool(void);
int release_fixtures(void **state);

/* Without commas in the text, each character is a cell. "_" is an empty one. */
const wfc_raster *grid_of(const char *text);

/* Checks the text as an output; the request's size and kind are filled in. The verdict lasts until
 * the next call. */
const wfc_verdict *verdict_on(const wfc_ruleset *ruleset, wfc_request request, const char *text);

/* The message with which the ruleset or the request is refused. */
const char *refusal(const wfc_ruleset *ruleset, wfc_request request, const char *text);

#define PLAIN ((wfc_request){0})
#define WRAPPED ((wfc_request){.grid.periodic = {true, true, true}})
#define LINKS(...) ((wfc_request){.links = {__VA_ARGS__}})

#define assert_passes(verdict) assert_string_equal(first_message(verdict), "")
/* That the check has this many violations, and that no other has any. */
#define assert_fails(verdict, check, count) assert_int_equal(only_failures(verdict, check), count)
#define assert_mentions(text, words)                                                               \
    assert_string_equal(strstr(text, words) ? (words) : (text), words)

const char *first_message(const wfc_verdict *verdict);
uint64_t only_failures(const wfc_verdict *verdict, wfc_check check);

#endif

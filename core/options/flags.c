#include "options/flags.h"

#include "support/origin.h"
#include "support/suggest.h"

#include <stdio.h>
#include <string.h>
#include <wfckit/ruleset.h>

#define PROBLEM(kind, field) .type = WFC_OPTION_##kind, .offset = offsetof(wfc_problem_flags, field)
#define READING(kind, field) PROBLEM(kind, field), .shapes_rules = true
#define LEVEL(kind) PROBLEM(LIST, levels[WFC_LEVEL_##kind])
#define LINKS(kind, field, option)                                                                 \
    PROBLEM(kind, links.field), .named = offsetof(wfc_problem_flags, networks[WFC_LINK_##option])
#define SETTING(which, field)                                                                      \
    .type = WFC_OPTION_SETTING, .setting = WFC_SETTING_##which,                                    \
    .offset = offsetof(wfc_options, field)

enum {
    MAX_TILE_SIZE = 1 << 20, /* the side of the largest image */
};

static const wfc_option problem_options[] = {
    {"subset", "NAME", "a tileset's subset, Wang set or folder of voxels", READING(TEXT, subset)},
    {"pattern", "N", "a sample's pattern size (3, or a map's 2); 1 learns which pairs touch",
     READING(UINT32, pattern), .min = 1, .max = WFC_MAX_PATTERN},
    {"symmetry", "K", "how many of a sample's 8 orientations to learn from (8, or a map's 1)",
     READING(UINT32, symmetry), .min = 1, .max = 8},
    {"no-wrap-input", NULL, "patterns do not cross the sample's edges",
     READING(FLAG, no_wrap_input)},
    {"wrap-input", NULL, "they do, even in a map of tiles", READING(FLAG, wrap_input)},
    {"ground", "PATTERN", "keep the sample's bottom row, or this pattern, along the bottom",
     READING(TEXT, ground), .implied = "auto"},
    {"sample", "FILE", "a further sample to learn from", READING(LIST, samples)},
    {"tile-size", "N", "a sample image is made of tiles N pixels a side",
     READING(UINT32, tile_size), .min = 1, .max = MAX_TILE_SIZE},
    {"empty", "blank|tile", "a map's empty cells teach nothing, or are a tile",
     READING(TEXT, empty)},
    {"size", "WxH[xD]", "in cells (24x24), or in a sample's pixels (48x48)", PROBLEM(TEXT, size)},
    {"periodic", "AXES", "wrap all axes, or some, as --periodic=xy", PROBLEM(TEXT, periodic),
     .implied = "all"},
    {"graph", "FILE", "the nodes and edges, for a graph's ruleset", READING(TEXT, graph)},
    {"cells", "FILE", "for each cell: a name pins, A|B restricts, # removes", READING(TEXT, cells)},
    {"side", "FACE=NAME", "this tile along a whole side: +x, -x, ... or all", PROBLEM(LIST, sides)},
    {"side-socket", "FACE=LABEL", "this socket facing out of a whole side",
     PROBLEM(LIST, side_sockets)},
    {"weights", "NAME=FILE", "a CSV of factors for this tile's weight, by cell",
     READING(LIST, weights)},
    {"closed", "NETWORK", "no open face on the boundary, or against a removed cell",
     LINKS(FLAG, closed, CLOSED)},
    {"connected", "NETWORK", "there are links, and they form one network",
     LINKS(FLAG, connected, CONNECTED)},
    {"acyclic", "NETWORK", "the links form no cycle", LINKS(FLAG, acyclic, ACYCLIC)},
    {"loops", "NETWORK", "closed, and every link has two ends and lies on a cycle",
     LINKS(FLAG, loops, LOOPS)},
    {"single-loop", "NETWORK", "--loops, with exactly one cycle",
     LINKS(FLAG, single_loop, SINGLE_LOOP)},
    {"coverage", "[NETWORK=]F", "at least this share of the cells carry a link",
     LINKS(REAL, coverage, COVERAGE), .max = 1},
    {"count", "NAME=MIN..MAX", "how many cells hold this tile; or a share, as 15%..20%",
     PROBLEM(LIST, counts)},
    {"spacing", "NAME=D", "such cells are at least D steps apart", PROBLEM(LIST, spacings)},
    {"region", "NAME", "such cells are one region, joined by faces", LEVEL(REGION)},
    {"max-run", "NAME=K", "at most K such cells in a row, along any axis", LEVEL(MAX_RUN)},
    {"mirror", "AXES", "the output is its own mirror image, as x or xy", LEVEL(MIRROR)},
    {"distance", "A,B=MIN..MAX", "the shortest route from any A to any B has this many steps",
     LEVEL(DISTANCE)},
    {"before", "A,DOOR,B", "some route from A to B enters no DOOR", LEVEL(BEFORE)},
    {"behind", "A,DOOR,B", "there is a route from A to B, and every one enters a DOOR",
     LEVEL(BEHIND)},
    {"join", "NAME", "such cells lie on one network; other links may be loose", LEVEL(JOIN)},
    {0},
};

static const wfc_option solver_options[] = {
    {"variant", NULL, "textbook is the classic algorithm, as a baseline",
     SETTING(VARIANT, variant)},
    {"propagator", NULL, "how bans spread", SETTING(PROPAGATOR, propagator)},
    {"lookahead", NULL, "full keeps the wave arc consistent", SETTING(LOOKAHEAD, lookahead)},
    {"order", NULL, "which cell is decided next", SETTING(ORDER, order)},
    {"recovery", NULL, "what follows a contradiction", SETTING(RECOVERY, recovery)},
    {"simd", NULL, "the instruction set; the output is the same with each", SETTING(SIMD, simd)},
    {"budget", "WORK", "give up on a seed after this much work (grows with the problem)",
     .type = WFC_OPTION_UINT64, .offset = offsetof(wfc_options, budget), .min = 1},
    {"match-weights", NULL, "bring the tiles' shares as near to their weights as the rules allow",
     .type = WFC_OPTION_FLAG, .offset = offsetof(wfc_options, match_weights)},
    {0},
};

wfc_option_group wfc_problem_group(wfc_problem_flags *flags) {
    return (wfc_option_group){"Problem", problem_options, flags};
}

wfc_option_group wfc_solver_group(wfc_options *options) {
    return (wfc_option_group){"Solver", solver_options, options};
}

static uint32_t value_of(const wfc_option *setting, const wfc_options *options) {
    uint32_t value = 0;
    memcpy(&value, (const char *)options + setting->offset, sizeof value);
    return value;
}

/* The option's word in a variant's name, or NULL if it has none. A setting goes by its value. */
static const char *variant_word(const wfc_option *row, const wfc_options *options) {
    const wfc_options defaults = wfc_default_options();
    if (row->type == WFC_OPTION_FLAG) {
        return *(const bool *)((const char *)options + row->offset) ? row->name : NULL;
    }
    return row->type == WFC_OPTION_SETTING && value_of(row, options) != value_of(row, &defaults)
               ? wfc_setting_name(row->setting, value_of(row, options))
               : NULL;
}

void wfc_variant_name(const wfc_options *options, char name[WFC_VARIANT_NAME_SIZE]) {
    name[0] = '\0';
    for (const wfc_option *row = solver_options; row->name != NULL; row++) {
        const char *word = variant_word(row, options);
        if (word != NULL) {
            const size_t length = strlen(name);
            (void)snprintf(name + length, WFC_VARIANT_NAME_SIZE - length, "%s%s", length ? "/" : "",
                           word);
        }
    }
    if (name[0] == '\0') {
        memcpy(name, "auto", sizeof "auto");
    }
}

static wfc_status apply_word(char *word, wfc_options *options, wfc_error *error) {
    char *equals = strchr(word, '=');
    if (equals != NULL) {
        *equals = '\0';
        return wfc_set_option(wfc_solver_group(options), word, equals + 1, NULL, error);
    }
    if (strcmp(word, "auto") == 0) {
        return WFC_OK;
    }
    wfc_suggestion suggestion = {.word = word};
    for (const wfc_option *row = solver_options; row->name != NULL; row++) {
        if (row->type == WFC_OPTION_FLAG && strcmp(row->name, word) == 0) {
            return wfc_set_option(wfc_solver_group(options), word, NULL, NULL, error);
        }
        for (uint32_t value = 0;
             row->type == WFC_OPTION_SETTING && wfc_setting_name(row->setting, value) != NULL;
             value++) {
            if (strcmp(wfc_setting_name(row->setting, value), word) == 0) {
                return wfc_set_option(wfc_solver_group(options), row->name, word, NULL, error);
            }
            wfc_suggest(&suggestion, wfc_setting_name(row->setting, value));
        }
    }
    return WFC_REFUSE(error, "unknown solver setting \"%s\"%s", word, suggestion.text);
}

wfc_status wfc_variant_parse(const char *name, wfc_options *options, wfc_error *error) {
    do {
        char word[WFC_VARIANT_NAME_SIZE];
        const size_t length = strcspn(name, "/");
        (void)snprintf(word, sizeof word, "%.*s", (int)length, name);
        WFC_TRY(apply_word(word, options, error));
        name += length;
    } while (*name++ != '\0');
    return WFC_OK;
}

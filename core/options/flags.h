/* The options that state a problem, and how to solve it. */
#ifndef WFC_OPTIONS_FLAGS_H
#define WFC_OPTIONS_FLAGS_H

#include "options/options.h"
#include "support/networks.h"

/* The problem options, as typed. Zeroed means that none was given. */
typedef struct wfc_problem_flags {
    const char *subset;
    uint32_t pattern;
    uint32_t symmetry;
    bool no_wrap_input;
    const char *ground; /* a pattern's number, or "auto" */
    wfc_text_list samples;
    uint32_t tile_size;
    bool wrap_input;
    const char *empty;
    const char *size;
    const char *periodic;
    const char *graph;
    const char *cells;
    wfc_text_list sides;        /* FACE=SELECTOR */
    wfc_text_list side_sockets; /* FACE=LABEL[,LABEL...] */
    wfc_text_list weights;      /* SELECTOR=FILE */
    wfc_link_rules links;
    wfc_text_list counts;   /* SELECTOR=MIN..MAX */
    wfc_text_list spacings; /* SELECTOR=D */
    wfc_text_list levels[WFC_LEVEL_KINDS];
    wfc_text_list networks[WFC_LINK_OPTIONS]; /* NETWORK, or NETWORK=F */
} wfc_problem_flags;

/* --subset, --size, the constraints and so on. */
wfc_option_group wfc_problem_group(wfc_problem_flags *flags);
/* --variant, --propagator, --lookahead, --order, --recovery, --simd and --budget. */
wfc_option_group wfc_solver_group(wfc_options *options);

enum {
    WFC_VARIANT_NAME_SIZE = 160,
};

/* A variant's name is the settings that differ from the defaults, joined by "/" in the table's
 * order, as "bitset/mrv" or "textbook"; "auto" if none does. */
void wfc_variant_name(const wfc_options *options, char name[WFC_VARIANT_NAME_SIZE]);

/* Applies a name to `options`. Its words may come in any order, and "order=mrv" is a word too. */
wfc_status wfc_variant_parse(const char *name, wfc_options *options, wfc_error *error);

#endif

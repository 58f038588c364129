/* From RULES and the problem options to a ruleset and a request. Nothing here compiles them. */
#ifndef WFC_CLI_INPUT_H
#define WFC_CLI_INPUT_H

#include "cli/options.h"
#include "options/request.h"

#include <wfckit/formats.h>

/* All that a command line names. Starts zeroed; release it whether or not loading succeeds. */
typedef struct wfc_inputs {
    wfc_store *store;
    wfc_pool pool;
    wfc_document *document; /* holds the ruleset */
    wfc_graph graph;        /* from --graph */
    wfc_request request;    /* until wfc_load_request, only the grid's kind and a graph are set */
    const char *all_over[WFC_WANG_LABELS]; /* for wfc_sources_of */
} wfc_inputs;

void wfc_inputs_release(wfc_inputs *inputs);

/* Reads a ruleset, tileset or sample, with --subset and the options of samples; and --graph. */
wfc_status wfc_load_ruleset(wfc_inputs *inputs, const char *path, const wfc_problem_flags *flags,
                            wfc_error *error);

/* What has been loaded, and the readers of --cells and --weights. */
wfc_sources wfc_sources_of(wfc_inputs *inputs);

/* wfc_build_request, from those. It may be called again, for another output. */
wfc_status wfc_load_request(wfc_inputs *inputs, const wfc_problem_flags *flags,
                            const wfc_raster *output, wfc_error *error);

/* Prints on stderr the warnings about what has been read. */
void wfc_print_warnings(const char *program, const wfc_store *store);

#endif

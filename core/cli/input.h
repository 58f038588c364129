/* From RULES and the problem options to a ruleset and a request. Nothing here compiles them. */
#ifndef WFC_CLI_INPUT_H
#define WFC_CLI_INPUT_H

#include "cli/options.h"

#include <wfckit/request.h>

/* Reads a ruleset, tileset or sample, and applies --subset and the options of samples. With `art`
 * false, images that serve only for drawing are not read. Everything is allocated from `pool`. */
wfc_status wfc_load_ruleset(const char *path, const wfc_problem_flags *flags, bool art,
                            wfc_pool *pool, wfc_ruleset *ruleset, wfc_error *error);

/* Builds the request, reading --cells, --graph and --weights. Its size is that of the graph, else
 * `size` (an output's; may be NULL), else --size, else that of --cells, else the default. It is an
 * error if two of these differ. */
wfc_status wfc_load_request(const wfc_ruleset *ruleset, const wfc_problem_flags *flags,
                            const uint32_t *size, wfc_pool *pool, wfc_request *request,
                            wfc_error *error);

/* "WxH" or "WxHxD"; or "N", which is N on every axis that the kind of grid has. */
wfc_status wfc_parse_size(const char *text, wfc_grid_kind kind, uint32_t size[WFC_AXES],
                          wfc_error *error);

#endif

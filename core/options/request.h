/* From the problem options to a request. */
#ifndef WFC_OPTIONS_REQUEST_H
#define WFC_OPTIONS_REQUEST_H

#include "options/flags.h"

#include <wfckit/request.h>

/* What a request takes from files: read by a program, or baked. */
typedef struct wfc_sources {
    const wfc_ruleset *ruleset;
    wfc_side_demand side; /* if it names tiles, every request has it */
    wfc_socket all_over;  /* of a face that shows one label all over, with NULL for that label */
    wfc_grid graph;       /* zeroed if there is none */
    const char *const *nodes;
    /* As wfc_read_cells and wfc_read_weights. */
    wfc_status (*read_cells)(void *context, const char *path, const wfc_request *request,
                             wfc_raster *cells, wfc_error *error);
    wfc_status (*read_weights)(void *context, const char *path, const wfc_request *request,
                               const float **factors, wfc_error *error);
    void *context;
} wfc_sources;

/* The request's size is the graph's, else that of `output` (may be NULL), else --size, else that
 * of --cells, else the default. It is an error if two of these differ. */
wfc_status wfc_build_request(const wfc_sources *sources, const wfc_problem_flags *flags,
                             const wfc_raster *output, wfc_pool *pool, wfc_request *request,
                             wfc_error *error);

/* Refuses a demand for links from rules that have none. */
wfc_status wfc_check_link_flags(const wfc_ruleset *ruleset, const wfc_problem_flags *flags,
                                wfc_error *error);

/* "WxH" or "WxHxD"; or "N", which is N on every axis that the kind of grid has. */
wfc_status wfc_parse_size(const char *text, wfc_grid_kind kind, uint32_t size[WFC_AXES],
                          wfc_error *error);

/* Of a size as typed: 0 for NULL, 1 for "N", and 3 for "WxHxD". */
uint32_t wfc_axes_in_size(const char *size);

#endif

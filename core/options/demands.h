/* The options of the form NAME=VALUE. */
#ifndef WFC_OPTIONS_DEMANDS_H
#define WFC_OPTIONS_DEMANDS_H

#include "options/request.h"

typedef struct wfc_request_builder {
    const wfc_sources *sources;
    wfc_pool *pool;
    wfc_request *request;
} wfc_request_builder;

/* Adds the sides, counts, spacings, level demands and weights to a request that has its size. */
wfc_status wfc_add_demands(const wfc_request_builder *builder, const wfc_problem_flags *flags,
                           wfc_error *error);

#endif

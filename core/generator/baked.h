/* Baked rules: a ruleset as written, less its art, with all else that its command line read from
 * files. The form is a signature, a version, the values and a checksum. */
#ifndef WFC_GENERATOR_BAKED_H
#define WFC_GENERATOR_BAKED_H

#include "options/request.h"

/* A file of --weights. */
typedef struct wfc_baked_weights {
    const char *path;
    uint32_t size[WFC_AXES];
    const float *factors;
} wfc_baked_weights;

typedef struct wfc_baked {
    wfc_sources sources;     /* without its readers */
    const wfc_raster *cells; /* NULL without --cells */
    const wfc_baked_weights *weights;
    uint32_t weight_count;
    const wfc_given *options; /* of the problem and the solver */
    uint32_t option_count;
} wfc_baked;

/* The bytes lie in the pool. */
wfc_status wfc_encode_baked(const wfc_baked *baked, wfc_pool *pool, const void **bytes,
                            size_t *size, wfc_error *error);

/* Copies all into the pool. It checks that every array and text is whole; wfc_model_create and
 * wfc_task_create check what they mean. */
wfc_status wfc_decode_baked(const void *bytes, size_t size, wfc_pool *pool, wfc_baked *baked,
                            wfc_error *error);

#endif

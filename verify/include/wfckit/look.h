/* The look of outputs, in the library wfckit_verify: a valid map can still be a bad one. Like the
 * checkers, this reads the ruleset as written and shares no logic with the solver.
 *
 * A "tile" here is one part of one variant, or one pattern of a sample. A distance is total
 * variation: half the sum of the gaps between two sets of shares, from 0 to 1. */
#ifndef WFCKIT_LOOK_H
#define WFCKIT_LOOK_H

#include <wfckit/verify.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sums over any number of outputs of one ruleset. For one thread at a time. */
typedef struct wfc_look wfc_look;

/* The checker must outlive the look, and its allocator serves it. Fails with WFC_NO_MEMORY, and
 * sets *look to NULL. */
WFC_API wfc_status wfc_look_create(const wfc_checker *checker, wfc_look **look, wfc_error *error);
WFC_API void wfc_look_destroy(wfc_look *look); /* accepts NULL */

/* Adds an output of any size, in time linear in it. Cells that are removed or undecided, and
 * windows that are no pattern, are left out. After a failure the look is as it was. */
WFC_API wfc_status wfc_look_add(wfc_look *look, const wfc_request *request,
                                const wfc_raster *output, wfc_error *error);

/* Adds all the outputs of another look, which must have the same checker. */
WFC_API void wfc_look_merge(wfc_look *look, const wfc_look *other);

WFC_API uint32_t wfc_look_tile_count(const wfc_look *look);

/* As an output spells it; for a pattern, the name of its first cell, which others may share. */
WFC_API const char *wfc_look_tile_name(const wfc_look *look, uint32_t tile);

/* As written; for a pattern, how often the sample shows it. */
WFC_API double wfc_look_tile_weight(const wfc_look *look, uint32_t tile);

/* How often each tile has occurred. Valid while the look lives. */
WFC_API const double *wfc_look_counts(const wfc_look *look);

/* A figure that the outputs do not give is NaN. */
typedef struct wfc_look_figures {
    uint64_t outputs;
    uint32_t used;          /* how many different tiles occur */
    double variety;         /* exp of the entropy of the tiles' shares */
    double from_weights;    /* the distance between the shares and the weights */
    double drift_with_size; /* the distance between the shares and those of small maps */
    double unevenness;      /* the greatest distance of one of 4 x 4 parts from the whole */
    /* The greatest correlation of a common tile with itself at a short offset, less what the rules
     * impose there; from 0 to 1. If it is above 0, the next two say where it was found. */
    double stripes;
    uint32_t striped_tile;
    int32_t stripe_offset[WFC_AXES]; /* on a hex, steps east and south-east */
} wfc_look_figures;

/* `small_counts` is NULL, or wfc_look_counts of many 24 x 24 maps with free edges. */
WFC_API wfc_status wfc_look_measure(const wfc_look *look, const double *small_counts,
                                    wfc_look_figures *figures, wfc_error *error);

/* The distance between two lists of counts, each taken as shares. NaN if either sums to 0. */
WFC_API double wfc_total_variation(const double *first, const double *second, size_t count);

#ifdef __cplusplus
}
#endif

#endif

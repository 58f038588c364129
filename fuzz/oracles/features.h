/* What a problem asks of a solver, so that the user can leave out what theirs does not support. */
#ifndef WFC_FUZZ_FEATURES_H
#define WFC_FUZZ_FEATURES_H

#include "host/shell.h"

typedef enum wfc_feature {
    WFC_FEATURE_GRID, /* one for each wfc_grid_kind */
    WFC_FEATURE_PERIODIC = WFC_FEATURE_GRID + WFC_GRID_GRAPH + 1,
    WFC_FEATURE_PARTLY_PERIODIC,
    WFC_FEATURE_THIN,
    WFC_FEATURE_RESTRICTIONS,
    WFC_FEATURE_REMOVED,
    WFC_FEATURE_ZERO_WEIGHTS,
    WFC_FEATURE_EXTREME_WEIGHTS,
    WFC_FEATURE_DEAD_ENDS,
    WFC_FEATURE_ONE_TILE,
    WFC_FEATURE_MANY_TILES,
    WFC_FEATURE_UNSATISFIABLE, /* or not known to have a solution; only a search can tell */
    WFC_FEATURES,
} wfc_feature;

/* How a case ended. These follow the features in an outcome's traits. */
typedef enum wfc_outside_trait {
    WFC_OUTSIDE_SOLVED = WFC_FEATURES,
    WFC_OUTSIDE_DENIED,
    WFC_OUTSIDE_UNCONFIRMED,
    WFC_OUTSIDE_GAVE_UP,
    WFC_OUTSIDE_SLOW,
    WFC_OUTSIDE_SKIPPED,
    WFC_OUTSIDE_UNRUN, /* the command cannot be started; the detail says why */
    WFC_OUTSIDE_TRAITS,
} wfc_outside_trait;

extern const char *const wfc_outside_trait_names[WFC_OUTSIDE_TRAITS];

/* Bit f for feature f, but for the last. */
uint32_t wfc_features_of(const wfc_problem *problem);

/* The features that --supports and --without leave out. */
wfc_status wfc_parse_features(wfc_text_list supports, wfc_text_list without, uint32_t *unsupported,
                              wfc_error *error);

#endif

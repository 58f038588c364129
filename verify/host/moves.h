/* Whether the look has moved between two sets of seeds, and whether the user meant it to. The gate
 * and wfc-lint --against both go by this. */
#ifndef WFC_HOST_MOVES_H
#define WFC_HOST_MOVES_H

#include "host/shell.h"
#include "host/stats.h"

#include <wfckit/look.h>

/* The numbers of wfc_look_figures, as an array. */
typedef enum wfc_look_figure {
    WFC_LOOK_USED,
    WFC_LOOK_VARIETY,
    WFC_LOOK_FROM_WEIGHTS,
    WFC_LOOK_DRIFT_WITH_SIZE,
    WFC_LOOK_UNEVENNESS,
    WFC_LOOK_STRIPES,
    WFC_LOOK_FIGURES,
} wfc_look_figure;

extern const char *const wfc_look_titles[WFC_LOOK_FIGURES];
void wfc_list_look(const wfc_look_figures *figures, double values[WFC_LOOK_FIGURES]);
const char *wfc_show_look(wfc_pool *pool, wfc_look_figure figure, double value);
const char *wfc_show_percent(wfc_pool *pool, double share);

/* A move is significant at `risk`, and larger than a fixed margin. */
bool wfc_share_has_moved(wfc_spread old, wfc_spread now, double risk);
bool wfc_look_has_moved(wfc_look_figure figure, wfc_spread old, wfc_spread now, double risk);

/* What --accept says. A weight is accepted at one value, so that the option has no effect once the
 * edit is in the baseline, and never covers a later one. */
typedef struct wfc_acceptance {
    bool look; /* any move in the look or the shares */
    wfc_words tiles;
    wfc_series weights;
} wfc_acceptance;

#define WFC_ACCEPT_VALUE "NAME=WEIGHT|look"

wfc_status wfc_parse_acceptance(wfc_pool *pool, wfc_text_list texts, wfc_acceptance *acceptance,
                                wfc_error *error);

/* `name` is a tile's, or that of one of its variants or parts. */
bool wfc_accepts_weight(const wfc_acceptance *acceptance, const char *name, double weight);
bool wfc_same_weight(double first, double second);

#endif

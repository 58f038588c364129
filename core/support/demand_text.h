/* Demands as they are written on a command line. The table of level forms drives the parser, the
 * messages of the solver and of lint, and the fuzzer's cases. */
#ifndef WFC_SUPPORT_DEMAND_TEXT_H
#define WFC_SUPPORT_DEMAND_TEXT_H

#include "support/error.h"

#include <wfckit/request.h>

/* What follows the selectors. */
typedef enum wfc_level_value {
    WFC_VALUE_NONE,
    WFC_VALUE_MAX,
    WFC_VALUE_RANGE,
    WFC_VALUE_AXES,
} wfc_level_value;

typedef struct wfc_level_form {
    const char *option; /* with its dashes */
    const char *usage;
    uint32_t sets;
    wfc_level_value value;
    uint32_t grids; /* bit k is set if it has a meaning on the grids of kind k */
} wfc_level_form;

const wfc_level_form *wfc_level_form_of(wfc_level_kind kind);

/* The option without its dashes. */
const char *wfc_level_name(wfc_level_kind kind);

/* Refuses a kind that does not exist, or has no meaning on the grid; and likewise a mirror's axes.
 */
wfc_status wfc_level_admit(wfc_level_kind kind, uint32_t axes, wfc_grid_kind grid,
                           wfc_error *error);

static inline bool wfc_level_is_route(wfc_level_kind kind) {
    return kind >= WFC_LEVEL_DISTANCE && kind <= WFC_LEVEL_BEFORE;
}

/* For a route where no tile has links, and no region is asked for. */
wfc_status wfc_refuse_route(wfc_level_kind kind, wfc_error *error);

/* For a join where no tile has links. */
wfc_status wfc_refuse_join(wfc_error *error);

/* These add the argument of the demand's option to `words`. */
void wfc_say_count(wfc_error *words, const wfc_count_demand *count);
void wfc_say_level(wfc_error *words, const wfc_level_demand *level);

#endif

/* The one generator: from a seed or a fuzzer's bytes to a whole case, as the JSON of a case file.
 *
 * Calls that roll dice never share an argument list, whose order of evaluation C leaves open. So a
 * seed means the same case with every compiler. */
#ifndef WFC_FUZZ_GENERATE_H
#define WFC_FUZZ_GENERATE_H

#include "cases/case.h"
#include "cases/choices.h"

typedef enum wfc_focus {
    WFC_FOCUS_ALL,
    WFC_FOCUS_CONSTRAINTS, /* every case has links and whole-grid constraints */
    WFC_FOCUS_LEVELS,      /* every case has level demands */
} wfc_focus;

json_t *wfc_generate_case(wfc_choices choices, wfc_focus focus);

typedef enum wfc_style {
    WFC_STYLE_SOCKETS,
    WFC_STYLE_PAIRS,
    WFC_STYLE_LINKS,
    WFC_STYLE_MXGMN,
    WFC_STYLE_SAMPLE,
} wfc_style;

/* What the generator's two halves share. */
typedef struct wfc_draft {
    wfc_choices choices;
    wfc_style style;
    wfc_grid_kind kind;
    uint32_t names;  /* the tiles, or a sample's values, are t0, t1 and so on */
    uint32_t window; /* a sample's N; 1 for tiles */
    bool crowded;    /* the count of tiles is near a multiple of 64 */
    bool roomy;      /* the grid is too large for the SAT oracle */
    bool vast;       /* roomy, and large enough for the solver to take in parts */
    bool tangled; /* sockets, lazy propagation and the default recovery, on a grid of middling size
                   */
    uint32_t size[WFC_AXES];
    bool linked;         /* some tile has links */
    uint32_t networks;   /* that links may be in; 0 if they have no names */
    uint32_t named;      /* a bit for each of those that some link is in */
    bool grounded;       /* a sample with a ground */
    bool tagged;         /* a sample with WFC_CASE_TAG */
    const char *turning; /* for a graph with turned edges, the variants of every tile and pair */
} wfc_draft;

/* Sets `names` and `window`. */
json_t *wfc_generate_rules(wfc_draft *draft);

/* Gives a tile, or a part of one, links; some of them as paths. */
void wfc_generate_links(wfc_draft *draft, json_t *part);

/* Gives it one link, of faces written as "+x-y", in some network. */
void wfc_draft_link(wfc_draft *draft, json_t *part, const char *faces);

json_t *wfc_draft_name(uint32_t number);

static inline void wfc_put(json_t *object, const char *key, json_t *value) {
    json_object_set_new_nocheck(object, key, value);
}

static inline void wfc_put_number(json_t *object, const char *key, uint32_t number) {
    wfc_put(object, key, json_integer(number));
}

/* Adds to the array under `key`, which it makes if need be. */
static inline void wfc_push(json_t *object, const char *key, json_t *item) {
    if (json_object_get(object, key) == NULL) {
        wfc_put(object, key, json_array());
    }
    json_array_append_new(json_object_get(object, key), item);
}

#endif

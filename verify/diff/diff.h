/* What an edit of a ruleset did. The findings are JSON, which docs/lint.md describes, and the pages
 * are made from that. */
#ifndef WFC_VERIFY_DIFF_H
#define WFC_VERIFY_DIFF_H

#include "cli/input.h"
#include "host/page.h"
#include "host/seed_looks.h"
#include "host/system.h"
#include "lint/lint.h"

/* A ruleset before the edit, or after. The caller fills in the first group of fields. */
typedef struct wfc_edition {
    wfc_inputs *inputs;
    const wfc_lint *lint; /* that has been run; it has the model and the checker */
    const char *picture;  /* unless NULL, where to draw the first output */

    const char *drawn; /* `picture`, once it has been */
    size_t runs;
    uint64_t work;
    wfc_series contradictions; /* by seed, for each 1,000 cells */
    wfc_series figures[WFC_LOOK_FIGURES];
    wfc_seed_looks looks;
} wfc_edition;

typedef struct wfc_diff {
    wfc_pool *pool; /* one that does not fail */
    wfc_edition old;
    wfc_edition now;
    uint64_t runs;
    wfc_acceptance acceptance;
    json_t *findings; /* the caller's to release, even after a failure */
} wfc_diff;

wfc_status wfc_diff_run(wfc_diff *diff, wfc_error *error);

/* Whether the edit did harm, or changed the maps in a way that was not accepted. */
static inline bool wfc_diff_fails(const wfc_diff *diff) {
    return json_array_size(json_object_get(diff->findings, "failures")) > 0;
}

/* The steps of wfc_diff_run, which add to the findings. */
void wfc_diff_tiles(wfc_diff *diff);
void wfc_diff_pairs(wfc_diff *diff);
void wfc_diff_holes(wfc_diff *diff);
void wfc_diff_remarks(wfc_diff *diff);

void wfc_page_diff(const wfc_page *page, const json_t *findings);

#endif

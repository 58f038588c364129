/* Running one case past every oracle. */
#ifndef WFC_FUZZ_EXAMINE_H
#define WFC_FUZZ_EXAMINE_H

#include "cases/case.h"

typedef enum wfc_finding_kind {
    WFC_FINDING_NONE,
    WFC_FINDING_WRONG_SOLUTION,
    WFC_FINDING_FALSE_UNSATISFIABLE,
    WFC_FINDING_GAVE_UP,
    WFC_FINDING_DISAGREEMENT,
    WFC_FINDING_TWIN,
    WFC_FINDING_REUSE,
    WFC_FINDING_PROPAGATION,
    WFC_FINDING_SNAPSHOT,
    WFC_FINDING_EDIT,
    WFC_FINDING_STATUS,
    WFC_FINDING_LEAK,
    WFC_FINDING_CRASH, /* this and the next are seen from outside the process */
    WFC_FINDING_HANG,
    WFC_FINDINGS,
} wfc_finding_kind;

extern const char *const wfc_finding_names[WFC_FINDINGS];

/* What a case turned out to be like. They add up to the mix that a campaign reports. */
typedef enum wfc_trait {
    WFC_TRAIT_SOLVED,
    WFC_TRAIT_PROPAGATED, /* unsatisfiable before any choice */
    WFC_TRAIT_SEARCHED,   /* unsatisfiable after a search */
    WFC_TRAIT_GAVE_UP,
    WFC_TRAIT_REFUSED,
    WFC_TRAIT_NO_MEMORY,
    WFC_TRAIT_SAT_DECIDED,
    WFC_TRAIT_SAT_UNDECIDED, /* its answer was wanted, but the case is too large or too hard */
    WFC_TRAIT_CONTRADICTED,
    WFC_TRAIT_BACKTRACKED,
    WFC_TRAIT_REPAIRED,
    WFC_TRAIT_RESTARTED,
    WFC_TRAIT_MENDED,
    WFC_TRAIT_EDITED,
    WFC_TRAIT_RESTORED,
    WFC_TRAIT_GRID, /* one for each wfc_grid_kind */
    WFC_TRAIT_SAMPLE = WFC_TRAIT_GRID + WFC_GRID_GRAPH + 1,
    WFC_TRAIT_PATHS,
    WFC_TRAIT_TURNED,
    WFC_TRAIT_ROOMY,
    WFC_TRAIT_VAST,
    WFC_TRAIT_PATCHED,
    WFC_TRAIT_OVER_64,
    WFC_TRAIT_OVER_256,
    WFC_TRAIT_OVER_1024,
    WFC_TRAITS,
} wfc_trait;

extern const char *const wfc_trait_names[WFC_TRAITS];

typedef struct wfc_case_outcome {
    wfc_finding_kind finding; /* the first */
    uint32_t traits;          /* bit t for wfc_trait t */
    uint32_t allocations;     /* asked of the case's allocator */
    wfc_error detail;         /* of the finding, or of why the case was refused */
} wfc_case_outcome;

/* A case that cannot be read or compiled has WFC_TRAIT_REFUSED. */
void wfc_examine(json_t *root, wfc_case_outcome *outcome);

static inline bool wfc_has_trait(const wfc_case_outcome *outcome, wfc_trait trait) {
    return (outcome->traits >> trait & 1U) != 0;
}

#endif

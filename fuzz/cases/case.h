/* A case: rules, a problem, options and a run of calls. It is generated, shrunk and saved as JSON
 * (docs/fuzzing.md has the format), and read into these structs to be run. */
#ifndef WFC_FUZZ_CASE_H
#define WFC_FUZZ_CASE_H

#include "support/pool.h"

#include <jansson.h>
#include <wfckit/formats.h>
#include <wfckit/request.h>
#include <wfckit/solver.h>

enum {
    WFC_CASE_FORMAT = 1,
    WFC_CASE_MAX_CELLS = 1 << 16,
};

#define WFC_CASE_TAG "tag"

typedef enum wfc_call_kind {
    WFC_CALL_RESET,
    WFC_CALL_STEP,
    WFC_CALL_RUN,
    WFC_CALL_PLACE,
    WFC_CALL_SNAPSHOT,
    WFC_CALL_RESTORE,
    WFC_CALL_RELEASE,
    WFC_CALL_LOAD,
    WFC_CALL_EDIT,
    WFC_CALL_ORACLE,
    WFC_CALLS,
} wfc_call_kind;

/* Numbers wrap round whatever they index, so that a call stays valid as its case shrinks. */
typedef struct wfc_call {
    wfc_call_kind kind;
    uint32_t cell;
    uint32_t tile;
    uint32_t amount; /* wfc_case_amounts says of what */
} wfc_call;

typedef struct wfc_case {
    wfc_ruleset ruleset;
    wfc_request request;
    wfc_options options;
    wfc_options twin; /* must give the same results */
    uint64_t seed;
    uint32_t
        skipped_attempts; /* attempts that each solve skips, as if they had reached their cutoff */
    uint32_t
        threshold; /* unless 0, the propagation threshold with which each solve begins, in tiles */
    bool hooks;
    uint32_t failing_allocation; /* counted from 1; 0 for none */
    const wfc_call *calls;
    size_t call_count;
} wfc_case;

/* A case names the faces of every grid as a cube's. */
static inline const char *wfc_case_face(size_t face) {
    return wfc_face_names(WFC_GRID_CUBE)[face];
}

extern const char *const wfc_case_grids[WFC_GRID_GRAPH + 1];
extern const char *const wfc_case_calls[WFC_CALLS];
extern const char *const wfc_case_amounts[WFC_CALLS]; /* the key of `amount`, or NULL */

/* The case points into `root` and `pool`. */
wfc_status wfc_case_read(json_t *root, wfc_pool *pool, wfc_case *result, wfc_error *error);

#endif

/* Examining cases in a child process, where a crash or a hang is a finding like any other; and
 * turning a finding into a small case file. */
#ifndef WFC_FUZZ_ISOLATE_H
#define WFC_FUZZ_ISOLATE_H

#include "oracles/examine.h"

enum {
    WFC_HANG_SECONDS = 120, /* of processor time, so that a busy machine raises no alarm */
};

/* Returns a new reference to case `index`. */
typedef json_t *wfc_case_source(void *context, size_t index);

/* Examines cases 0 to count - 1. A child's stderr is shown only if `loud`. */
wfc_status wfc_examine_apart(wfc_case_source *source, void *context, size_t count, bool loud,
                             wfc_outcome *outcomes, wfc_error *error);
wfc_status wfc_examine_one_apart(json_t *root, bool loud, wfc_outcome *outcome, wfc_error *error);

/* Shrinks a case whose `outcome` is a finding, keeping its kind, and brings `outcome` up to date.
 */
void wfc_shrink_finding(json_t *root, wfc_outcome *outcome);

/* Writes a case file, which also says what was found. */
wfc_status wfc_save_finding(const char *path, json_t *root, const wfc_outcome *outcome,
                            wfc_error *error);

#endif

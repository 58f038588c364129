/* Examining cases in a child process, where a crash or a hang is a finding like any other. */
#ifndef WFC_FUZZ_ISOLATE_H
#define WFC_FUZZ_ISOLATE_H

#include "oracles/outside.h"

enum {
    WFC_HANG_MILLISECONDS = 120000,
};

typedef struct wfc_case_batch {
    json_t *(*source)(void *context, size_t index); /* returns a new reference to a case */
    void *context;
    size_t count;
    bool loud; /* whether a child's stderr is shown */
    /* A case hangs if it uses this much processor time, or none at all for this long. A busy
     * machine brings about neither. */
    uint32_t hang_milliseconds;
    const wfc_outside_setup *outside; /* NULL for wfckit's own solver */
} wfc_case_batch;

/* Also fails if an outside solver's command cannot be run. */
wfc_status wfc_examine_apart(const wfc_case_batch *batch, wfc_case_outcome *outcomes,
                             wfc_error *error);
wfc_status wfc_examine_one_apart(json_t *root, bool loud, wfc_case_outcome *outcome,
                                 wfc_error *error);

wfc_status wfc_examine_one_outside(const wfc_outside_setup *setup, json_t *root,
                                   wfc_case_outcome *outcome, wfc_error *error);

#endif

/* Shrinking an outside solver's finding. Each try starts processes, so this goes by the clock. */

#include "cases/shrink.h"
#include "cli/program.h"
#include "oracles/finding.h"
#include "oracles/isolate.h"
#include "support/origin.h"

enum {
    RETRIES = 20, /* of a finding that comes and goes, such as a seed that does not repeat */
};

static const double SHRINK_SECONDS = 25;
/* Each try that keeps a hang waits for it, so it gets this share of the timeout. */
static const double HASTE = 0.05;

typedef struct shrinking {
    wfc_outside_setup setup;
    wfc_case_outcome *known;
    double deadline;
    wfc_status status;
    wfc_error *error;
} shrinking;

static bool shows_finding(shrinking *state, json_t *root) {
    wfc_case_outcome outcome;
    state->status = wfc_examine_one_outside(&state->setup, root, &outcome, state->error);
    const bool same = state->status == WFC_OK && outcome.finding == state->known->finding;
    if (same) {
        *state->known = outcome;
    }
    return same;
}

static bool keeps_finding(void *context, json_t *root) {
    shrinking *state = context;
    return state->status == WFC_OK && !wfc_interrupted() && wfc_seconds() < state->deadline &&
           shows_finding(state, root);
}

static bool leaves_evidence(shrinking *state, json_t *root) {
    const uint32_t tries = state->known->finding == WFC_FINDING_HANG ? 1 : RETRIES;
    for (uint32_t i = 0; i < tries && state->status == WFC_OK; i++) {
        if (shows_finding(state, root)) {
            return true;
        }
    }
    return false;
}

wfc_status wfc_keep_outside_finding(const wfc_outside_setup *setup, json_t *root,
                                    const char *folder, wfc_case_outcome *outcome,
                                    wfc_error *error) {
    shrinking state = {*setup, outcome, wfc_seconds() + SHRINK_SECONDS, WFC_OK, error};
    state.setup.timeout *= outcome->finding == WFC_FINDING_HANG ? HASTE : 1;
    json_object_del(root, "finding");
    json_t *shrunk = json_deep_copy(root);
    wfc_shrink(shrunk, keeps_finding, &state, UINT32_MAX);
    state.setup.timeout = setup->timeout;
    state.setup.folder = folder;
    json_t *kept = leaves_evidence(&state, shrunk) ? shrunk : root;
    if (kept == root && !leaves_evidence(&state, root)) {
        wfc_say(&outcome->detail, "; it did not happen again");
    }
    wfc_pool pool = wfc_unfailing_pool();
    const char *path = wfc_textf(&pool, "%s/case.json", folder);
    wfc_make_parents(&pool, path);
    if (state.status == WFC_OK) {
        state.status =
            wfc_save_case(path, kept, wfc_outside_finding_names[outcome->finding], outcome, error);
    }
    wfc_pool_release(&pool);
    json_decref(shrunk);
    return state.status;
}

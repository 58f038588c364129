/* libFuzzer's way in. The environment's WFC_TARGET names the target, so one program serves all. */
#include "oracles/finding.h"
#include "targets/targets.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void save(json_t *root, wfc_case_outcome *outcome) {
    char path[64];
    wfc_error error;
    wfc_shrink_finding(root, outcome);
    snprintf(path, sizeof path, "%s-shrunk.json", wfc_finding_names[outcome->finding]);
    const bool saved = wfc_save_finding(path, root, outcome, &error) == WFC_OK;
    fprintf(stderr, "%s%s\n", saved ? "saved as " : "", saved ? path : error.message);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("WFC_TARGET");
    wfc_case_outcome outcome;
    json_t *root = wfc_run_target(name ? name : "solver", bytes, size, &outcome);
    if (outcome.finding != WFC_FINDING_NONE) {
        fprintf(stderr, "%s: %s\n", wfc_finding_names[outcome.finding], outcome.detail.message);
        if (root != NULL) {
            save(root, &outcome);
        }
        abort();
    }
    json_decref(root);
    return 0;
}

/* Holding an outside solver to the checkers and the SAT oracle, on the generator's cases. */
#ifndef WFC_FUZZ_OUTSIDE_H
#define WFC_FUZZ_OUTSIDE_H

#include "host/outsider.h"
#include "oracles/examine.h"
#include "oracles/features.h"

typedef struct wfc_outside_setup {
    wfc_outsider solver;
    uint32_t unsupported; /* a mask of features */
    double timeout;
    uint32_t gave_up;   /* unless 0, the only exit status that means so; others are crashes */
    const char *folder; /* unless NULL, where a finding's evidence goes */
} wfc_outside_setup;

/* NULL for a kind that an outside solver cannot show. */
extern const char *const wfc_outside_finding_names[WFC_FINDINGS];

/* A case with only supported features, which the flat rules can state. */
json_t *wfc_generate_flat(const wfc_outside_setup *setup, uint64_t seed);

/* As wfc_examine, with wfc_outside_trait for the traits. It skips a case that wfc_generate_flat
 * would not make. In a process with one thread. */
void wfc_examine_outside(const wfc_outside_setup *setup, json_t *root, wfc_case_outcome *outcome);

#endif

/* Turning a finding into a small case file. */
#ifndef WFC_FUZZ_FINDING_H
#define WFC_FUZZ_FINDING_H

#include "oracles/examine.h"

/* Shrinks a case, keeping the kind of its finding, and brings `outcome` up to date. */
void wfc_shrink_finding(json_t *root, wfc_outcome *outcome);

/* Writes a case file, which also says what was found. */
wfc_status wfc_save_finding(const char *path, json_t *root, const wfc_outcome *outcome,
                            wfc_error *error);

#endif

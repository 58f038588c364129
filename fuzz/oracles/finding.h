/* Turning a finding into a small case file. */
#ifndef WFC_FUZZ_FINDING_H
#define WFC_FUZZ_FINDING_H

#include "oracles/outside.h"

/* Shrinks a case, keeping the kind of its finding, and brings `outcome` up to date. */
void wfc_shrink_finding(json_t *root, wfc_case_outcome *outcome);

/* Writes a case file, which also says what was found. */
wfc_status wfc_save_finding(const char *path, json_t *root, const wfc_case_outcome *outcome,
                            wfc_error *error);

/* The same, with the kind of finding named by the caller. */
wfc_status wfc_save_case(const char *path, json_t *root, const char *kind,
                         const wfc_case_outcome *outcome, wfc_error *error);

/* outside_finding.c. Shrinks an outside solver's finding, brings `outcome` up to date, and saves
 * its evidence and its case in the folder. */
wfc_status wfc_keep_outside_finding(const wfc_outside_setup *setup, json_t *root,
                                    const char *folder, wfc_case_outcome *outcome,
                                    wfc_error *error);

#endif

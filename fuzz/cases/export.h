/* A case as files and a command line for wfc-solve, so that a finding can be seen as a user would.
 */
#ifndef WFC_FUZZ_EXPORT_H
#define WFC_FUZZ_EXPORT_H

#include "cases/case.h"
#include "host/system.h"

/* Writes the rules, the files that the problem needs, and command.sh. They give the case's first
 * solve: a command line has no calls, hooks or failing allocation. */
wfc_status wfc_export_case(json_t *root, const char *folder, wfc_error *error);

/* export_rules.c. The second writes the rules, and adds their file and options to the command. */
bool wfc_file_can_hold(const wfc_ruleset *ruleset);
wfc_status wfc_export_rules(const wfc_scratch *folder, const json_t *rules,
                            const wfc_ruleset *ruleset, wfc_words *command, wfc_error *error);

/* A raster of names as CSV. */
wfc_status wfc_export_raster(const char *path, const wfc_raster *raster, bool graph,
                             wfc_error *error);

#endif

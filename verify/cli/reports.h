/* JSON and JUnit, for the programs that pass judgement. */
#ifndef WFC_VERIFY_REPORTS_H
#define WFC_VERIFY_REPORTS_H

#include "cli/program.h"

#include <jansson.h>

enum {
    WFC_REPORT_FORMAT = 1,
};

/* A JSON string. If the text is not UTF-8, each byte outside ASCII becomes "?". */
json_t *wfc_json_text(const char *text);

/* Adds a test case to an array of them. `outcome` is NULL for a pass, or "failure" or "error", and
 * `details` is then an array of lines. It takes over `details`. */
void wfc_add_test_case(json_t *cases, const char *group, const char *name, const char *outcome,
                       json_t *details);
wfc_status wfc_write_junit(const char *path, const char *suite, const json_t *cases,
                           wfc_error *error);

/* Refuses to let `output` be one of the files in `inputs`, any of which may be NULL. */
wfc_status wfc_spare_inputs(const char *output, const char *const *inputs, size_t count,
                            wfc_error *error);

/* For `return wfc_conclude(...)` in main. A status other than WFC_OK is reported, and overrides
 * `code`. With `json` it prints `report`, which it takes over, or else the failure. */
int wfc_conclude(const char *program, wfc_status status, const wfc_error *error, bool json,
                 json_t *report, wfc_exit code);

#endif

/* The programs' reports, as JSON and JUnit. */
#ifndef WFC_CLI_REPORTS_H
#define WFC_CLI_REPORTS_H

#include "cli/program.h"

#include <jansson.h>

enum {
    WFC_REPORT_FORMAT = 1,
};

/* A JSON string. If the text is not UTF-8, each byte outside ASCII becomes "?". */
json_t *wfc_json_text(const char *text);

/* Adds a test case to an array of them. `outcome` is "failure", "error", or NULL for a pass. It
 * takes over `details`, an array of lines; a pass has one at most, or NULL. */
void wfc_add_test_case(json_t *cases, const char *group, const char *name, const char *outcome,
                       json_t *details);
wfc_status wfc_write_junit(const char *path, const char *suite, const json_t *cases,
                           wfc_error *error);

/* What --json prints for bad usage or input. */
json_t *wfc_refusal_json(const wfc_error *error);

/* For `return wfc_conclude(...)` in main. A status other than WFC_OK is reported, and overrides
 * `code`. With `json` it prints `report`, which it takes over, or else the failure. */
int wfc_conclude(const char *program, wfc_status status, const wfc_error *error, bool json,
                 json_t *report, wfc_exit code);

#endif

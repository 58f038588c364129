/* A solver's failure in the user's own terms. */
#ifndef WFC_OPTIONS_EXPLAIN_H
#define WFC_OPTIONS_EXPLAIN_H

#include <wfckit/model.h>
#include <wfckit/solver.h>

/* What reports call the status of a solve: "solved", "stopped", "error" and so on. */
const char *wfc_reported_status(wfc_status status);

/* Writes one line that says why and where, with tile names and coordinates. */
void wfc_explain_failure(const wfc_task *task, const wfc_request *request,
                         const wfc_failure *failure, wfc_error *words);

#endif

/* The version, and the names of statuses. */
#include <wfckit/base.h>

#include "support/array.h"

#define QUOTE(major, minor, patch) #major "." #minor "." #patch
#define DOTTED(major, minor, patch) QUOTE(major, minor, patch)

const char *wfc_version(void) {
    return DOTTED(WFC_VERSION_MAJOR, WFC_VERSION_MINOR, WFC_VERSION_PATCH);
}

const char *wfc_status_name(wfc_status status) {
    static const char *const NAMES[] = {"ok",      "running",       "unsatisfiable",
                                        "gave up", "invalid input", "out of memory"};
    return (size_t)status < WFC_COUNT_OF(NAMES) ? NAMES[status] : NULL;
}

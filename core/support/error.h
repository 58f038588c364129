/* Filling in a wfc_error. */
#ifndef WFC_SUPPORT_ERROR_H
#define WFC_SUPPORT_ERROR_H

#include <wfckit/base.h>

#include "support/compiler.h"

/* Formats the message, if `error` is not NULL. Control characters become "?". */
void wfc_error_set(wfc_error *error, const char *format, ...) WFC_PRINTF(2, 3);

/* For `return WFC_REFUSE(error, "why", ...)`. A macro, so that analysers see the status. */
#define WFC_REFUSE(error, ...) (wfc_error_set((error), __VA_ARGS__), WFC_INVALID)

static inline wfc_status wfc_out_of_memory(wfc_error *error) {
    wfc_error_set(error, "out of memory");
    return WFC_NO_MEMORY;
}

#endif

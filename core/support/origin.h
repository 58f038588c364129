/* Passing failures up, and saying where in the user's files they arose. */
#ifndef WFC_SUPPORT_ORIGIN_H
#define WFC_SUPPORT_ORIGIN_H

#include "support/error.h"

#include <wfckit/ruleset.h>

/* For `WFC_TRY(step(...));`, in a function that returns a status. */
#define WFC_TRY(call)                                                                              \
    do {                                                                                           \
        const wfc_status tried = (call);                                                           \
        if (tried != WFC_OK) {                                                                     \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* Puts "file:line: " before the message, as far as they are known. */
void wfc_error_locate(wfc_error *error, wfc_origin origin);

/* Returns `status`, and locates the message if that is WFC_INVALID. */
static inline wfc_status wfc_located(wfc_status status, wfc_origin origin, wfc_error *error) {
    if (status == WFC_INVALID) {
        wfc_error_locate(error, origin);
    }
    return status;
}

#define WFC_REFUSE_AT(error, origin, ...)                                                          \
    (wfc_error_set((error), __VA_ARGS__), wfc_error_locate((error), (origin)), WFC_INVALID)

/* Where one cell of a raster was written. */
static inline wfc_origin wfc_raster_origin(const wfc_raster *raster, size_t cell) {
    return (wfc_origin){raster->file, raster->lines ? raster->lines[cell / raster->size[0]] : 0};
}

#endif

#include "support/origin.h"

void wfc_error_locate(wfc_error *error, wfc_origin origin) {
    if (error == NULL || origin.file == NULL) {
        return;
    }
    const wfc_error cause = *error;
    if (origin.line > 0) {
        wfc_error_set(error, "%s:%u: %s", origin.file, origin.line, cause.message);
    } else {
        wfc_error_set(error, "%s: %s", origin.file, cause.message);
    }
}

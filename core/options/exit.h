/* The exit statuses of the programs, which the generator's calls return too. */
#ifndef WFC_OPTIONS_EXIT_H
#define WFC_OPTIONS_EXIT_H

#include <wfckit/base.h>

typedef enum wfc_exit {
    WFC_EXIT_DONE,
    WFC_EXIT_CHECK_FAILED,
    WFC_EXIT_BAD_INPUT, /* also: out of memory, or an output could not be written */
    WFC_EXIT_UNSATISFIABLE,
    WFC_EXIT_GAVE_UP,
} wfc_exit;

static inline wfc_exit wfc_exit_for(wfc_status status) {
    switch (status) {
    case WFC_OK:
        return WFC_EXIT_DONE;
    case WFC_UNSATISFIABLE:
        return WFC_EXIT_UNSATISFIABLE;
    case WFC_RUNNING:
    case WFC_GAVE_UP:
        return WFC_EXIT_GAVE_UP;
    default:
        return WFC_EXIT_BAD_INPUT;
    }
}

#endif

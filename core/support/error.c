#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>

void wfc_error_set(wfc_error *error, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    /* A name from a file could break the line, or command the terminal. */
    for (char *at = error->message; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ') {
            *at = '?';
        }
    }
}

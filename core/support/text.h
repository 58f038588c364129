/* Formatting text: into a pool, or onto the end of a message. */
#ifndef WFC_SUPPORT_TEXT_H
#define WFC_SUPPORT_TEXT_H

#include "support/pool.h"

#include <stdarg.h>

/* Both return NULL if memory ran out. */
char *wfc_textf(wfc_pool *pool, const char *format, ...) WFC_PRINTF(2, 3);
char *wfc_vtextf(wfc_pool *pool, const char *format, va_list arguments) WFC_PRINTF(2, 0);

/* Adds to a message, which starts zeroed and ends in "..." if it grows too long. */
void wfc_say(wfc_error *words, const char *format, ...) WFC_PRINTF(2, 3);

#endif

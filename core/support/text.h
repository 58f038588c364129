/* Formatted text that lives as long as a pool. */
#ifndef WFC_SUPPORT_TEXT_H
#define WFC_SUPPORT_TEXT_H

#include "support/pool.h"

#include <stdarg.h>

/* Both return NULL if memory ran out. */
char *wfc_textf(wfc_pool *pool, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *wfc_vtextf(wfc_pool *pool, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

#endif

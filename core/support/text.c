#include "support/text.h"

#include <stdio.h>
#include <string.h>

enum {
    SHORT_TEXT = 256, /* longer ones are formatted twice */
};

char *wfc_vtextf(wfc_pool *pool, const char *format, va_list arguments) {
    char first_try[SHORT_TEXT];
    va_list copy;
    va_copy(copy, arguments);
    const size_t size = (size_t)vsnprintf(first_try, sizeof first_try, format, copy) + 1;
    va_end(copy);
    if (size <= sizeof first_try) {
        return wfc_pool_copy(pool, first_try, size, 1);
    }
    char *text = wfc_pool_array(pool, size, 1);
    if (text != NULL) {
        (void)vsnprintf(text, size, format, arguments);
    }
    return text;
}

char *wfc_textf(wfc_pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = wfc_vtextf(pool, format, arguments);
    va_end(arguments);
    return text;
}

void wfc_say(wfc_error *words, const char *format, ...) {
    const size_t length = strlen(words->message);
    const size_t room = sizeof words->message - length;
    va_list arguments;
    va_start(arguments, format);
    const size_t added = (size_t)vsnprintf(words->message + length, room, format, arguments);
    va_end(arguments);
    if (added >= room) {
        memcpy(words->message + sizeof words->message - sizeof "...", "...", sizeof "...");
    }
}

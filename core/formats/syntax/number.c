/* Numbers from their text. */
#include "formats/syntax/reader.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NUMBER_LENGTH = 127,
    MAX_EXACT_DIGITS = 15,
};

/* Nearly every number is a few digits with at most a point. They and their power of ten are then
 * exact as doubles, so one division rounds as strtod would, and far sooner. */
static bool short_decimal(const char *text, double *number) {
    const char *const start = text + (text[0] == '-');
    const char *at = start;
    uint64_t digits = 0;
    uint64_t scale = 1;
    for (bool point = false; at - start < MAX_EXACT_DIGITS; at++) {
        if (*at >= '0' && *at <= '9') {
            digits = digits * 10 + (uint64_t)(*at - '0');
            scale *= point ? 10 : 1;
        } else if (*at == '.' && !point && at > start) {
            point = true;
        } else {
            break;
        }
    }
    *number = (double)digits / (start > text ? -(double)scale : (double)scale);
    return at > start && *at == '\0';
}

bool wfc_reader_number(wfc_reader *reader, uint32_t line, const char *what, const char *text,
                       double *number) {
    if (short_decimal(text, number)) {
        return true;
    }
    char digits[MAX_NUMBER_LENGTH + 1];
    const size_t length = strnlen(text, MAX_NUMBER_LENGTH);
    const bool fits = text[length] == '\0';
    memcpy(digits, text, length);
    digits[length] = '\0';
    char *comma = strchr(digits, ',');
    if (comma) {
        *comma = '.';
    }
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        wfc_reader_out_of_memory(reader);
        return false;
    }
    const locale_t users = uselocale(plain);
    char *end = NULL;
    *number = strtod(digits, &end);
    uselocale(users);
    freelocale(plain);
    return (fits && end != digits && end[strspn(end, " \t")] == '\0' && isfinite(*number)) ||
           WFC_FAIL(reader, line, "%s: \"%.200s\" is not a finite number", what, text);
}

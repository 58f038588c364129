#include "cases/reading.h"

#include "support/error.h"

#include <stdarg.h>
#include <string.h>

void wfc_case_refuse(wfc_case_reader *reader, const char *what, const char *why) {
    if (!reader->refused) {
        wfc_error_set(reader->error, "%s: %s", what, why);
    }
    reader->refused = true;
}

void wfc_case_unpack(wfc_case_reader *reader, const char *what, json_t *value, const char *format,
                     ...) {
    json_error_t problem;
    va_list results;
    va_start(results, format);
    if (value != NULL && json_vunpack_ex(value, &problem, JSON_STRICT, format, results) != 0) {
        wfc_case_refuse(reader, what, problem.text);
    }
    va_end(results);
}

uint32_t wfc_case_word(wfc_case_reader *reader, const char *word, const char *const *words,
                       size_t count) {
    for (uint32_t i = 0; word != NULL && i < count; i++) {
        if (words[i] != NULL && strcmp(word, words[i]) == 0) {
            return i;
        }
    }
    wfc_case_refuse(reader, "unknown word", word ? word : "(none)");
    return 0;
}

void *wfc_case_list(wfc_case_reader *reader, const char *what, const json_t *array,
                    size_t item_size, size_t *count) {
    if (array != NULL && !json_is_array(array)) {
        wfc_case_refuse(reader, what, "expected a list");
    }
    const size_t size = json_array_size(array);
    void *items = size > 0 ? wfc_pool_zeroed(reader->pool, size, item_size) : NULL;
    *count = items != NULL && !reader->refused ? size : 0;
    return items;
}

void wfc_case_place(wfc_case_reader *reader, const char *what, const json_t *array,
                    uint32_t at[WFC_AXES]) {
    for (size_t axis = 0; axis < json_array_size(array); axis++) {
        const json_t *item = json_array_get(array, axis);
        const json_int_t number = json_is_integer(item) ? json_integer_value(item) : -1;
        if (axis == WFC_AXES || number < 0 || number > WFC_CASE_MAX_CELLS) {
            wfc_case_refuse(reader, what, "expected up to three whole numbers");
            return;
        }
        at[axis] = (uint32_t)number;
    }
}

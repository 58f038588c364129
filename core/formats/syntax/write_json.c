#include "formats/syntax/write_json.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    FLAGS = JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG),
};

void wfc_json_put(wfc_json_stream *out, const char *before, json_t *value) {
    fputs(before, out->stream);
    /* A failed write is left for the stream's owner to report. */
    out->failed |= json_dumpf(value, out->stream, FLAGS) != 0 && !ferror(out->stream);
    json_decref(value);
}

static bool is_whole(double number) {
    return fabs(number) < INT32_MAX && number == (int32_t)number;
}

static json_t *number_as_json(double number) {
    return is_whole(number) ? json_integer((json_int_t)number) : json_real(number);
}

static char *spell_count(uint32_t count, char *text) {
    char *end = text + 1;
    for (uint32_t rest = count; rest >= 10; rest /= 10) {
        end++;
    }
    for (char *at = end; at > text; count /= 10) {
        *--at = (char)('0' + count % 10);
    }
    return end;
}

/* Writes less than WFC_JSON_NUMBER_SIZE characters, and returns their end. */
static char *spell(wfc_json_stream *out, double number, char *text) {
    if (number >= 0 && is_whole(number)) {
        return spell_count((uint32_t)number, text);
    }
    json_t *value = number_as_json(number);
    const size_t length = json_dumpb(value, text, WFC_JSON_NUMBER_SIZE - 1, FLAGS);
    json_decref(value);
    out->failed |= length == 0;
    return text + length;
}

void wfc_json_put_number(wfc_json_stream *out, const char *before, double number) {
    char text[WFC_JSON_NUMBER_SIZE];
    fputs(before, out->stream);
    fwrite(text, 1, (size_t)(spell(out, number, text) - text), out->stream);
}

size_t wfc_json_spell_numbers(wfc_json_stream *out, const double *numbers, size_t count,
                              char text[WFC_JSON_LIST_SIZE]) {
    char *end = stpcpy(text, "[");
    for (size_t i = 0; i < count; i++) {
        end = spell(out, numbers[i], i > 0 ? stpcpy(end, ", ") : end);
    }
    *end++ = ']';
    return (size_t)(end - text);
}

void wfc_json_put_numbers(wfc_json_stream *out, const char *before, const double *numbers,
                          size_t count) {
    char text[WFC_JSON_LIST_SIZE];
    fputs(before, out->stream);
    fwrite(text, 1, wfc_json_spell_numbers(out, numbers, count, text), out->stream);
}

const char *wfc_json_members(wfc_pool *pool, json_t *object) {
    const size_t size = json_dumpb(object, NULL, 0, FLAGS | JSON_EMBED);
    char *text = size > 0 ? wfc_pool_zeroed(pool, size + 1, 1) : NULL;
    pool->failed |= !text || json_dumpb(object, text, size, FLAGS | JSON_EMBED) != size;
    json_decref(object);
    return pool->failed ? "" : text;
}

json_t *wfc_json_numbers(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(list, number_as_json(numbers[i])) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

#include "formats/syntax/write_json.h"

#include "support/random.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    FLAGS = JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG),
    MAX_NUMBERS = 4,
};

void wfc_json_put(wfc_json_stream *out, const char *before, json_t *value) {
    fputs(before, out->stream);
    /* A failed write is left for the stream's owner to report. */
    out->failed |= json_dumpf(value, out->stream, FLAGS) != 0 && !ferror(out->stream);
    json_decref(value);
}

static json_t *number_as_json(double number) {
    return fabs(number) < INT32_MAX && number == trunc(number) ? json_integer((json_int_t)number)
                                                               : json_real(number);
}

static const char *spell(wfc_json_stream *out, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    struct wfc_json_spelling *known = &out->recent[wfc_mix(bits) % WFC_JSON_RECENT];
    if (known->number != number || known->text[0] == '\0') {
        json_t *value = number_as_json(number);
        *known = (struct wfc_json_spelling){.number = number};
        out->failed |= json_dumpb(value, known->text, sizeof known->text - 1, FLAGS) == 0;
        json_decref(value);
    }
    return known->text;
}

void wfc_json_put_number(wfc_json_stream *out, const char *before, double number) {
    fputs(before, out->stream);
    fputs(spell(out, number), out->stream);
}

void wfc_json_put_numbers(wfc_json_stream *out, const char *before, const double *numbers,
                          size_t count) {
    char text[MAX_NUMBERS * (WFC_JSON_NUMBER_SIZE + sizeof ", ")];
    char *end = stpcpy(text, "[");
    for (size_t i = 0; i < count; i++) {
        end = stpcpy(i > 0 ? stpcpy(end, ", ") : end, spell(out, numbers[i]));
    }
    *end++ = ']';
    fputs(before, out->stream);
    fwrite(text, 1, (size_t)(end - text), out->stream);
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

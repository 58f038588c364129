#include "formats/syntax/write_json.h"

#include <float.h>
#include <math.h>

void wfc_json_put(wfc_json_stream *out, const char *before, json_t *value) {
    fputs(before, out->stream);
    /* A failed write is left for the stream's owner to report. */
    out->failed |=
        json_dumpf(value, out->stream, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG)) != 0 &&
        !ferror(out->stream);
    json_decref(value);
}

void wfc_json_put_item(wfc_json_stream *out, size_t index, json_t *value) {
    wfc_json_put(out, index > 0 ? ",\n  " : "\n  ", value);
}

json_t *wfc_json_numbers(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        const bool whole = fabs(numbers[i]) < INT32_MAX && numbers[i] == trunc(numbers[i]);
        if (json_array_append_new(list, whole ? json_integer((json_int_t)numbers[i])
                                              : json_real(numbers[i])) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

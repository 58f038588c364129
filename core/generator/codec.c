#include "generator/codec.h"

#include <string.h>

enum {
    DIGIT_BITS = 7,
    MORE = 1 << DIGIT_BITS,
    NO_TEXT = 0,
    NEW_TEXT = 1,
    FIRST_KNOWN_TEXT = 2,
};

_Static_assert(sizeof(double) == sizeof(uint64_t), "a real is stored as its 64 bits");

bool wfc_codec_require(wfc_codec *codec, bool holds) {
    codec->malformed |= !holds;
    return !codec->malformed && !codec->pool->failed;
}

static bool has_left(wfc_codec *codec, uint64_t size) {
    return wfc_codec_require(codec, codec->input == NULL || size <= codec->size - codec->at);
}

static void put(wfc_codec *codec, const void *bytes, size_t size) {
    if (size > 0 &&
        wfc_pool_reserve(codec->pool, &codec->output, &codec->size, codec->at + size, 1)) {
        memcpy(codec->output + codec->at, bytes, size);
        codec->at += size;
    }
}

void wfc_code_bytes(wfc_codec *codec, void *bytes, size_t size) {
    if (codec->input == NULL) {
        put(codec, bytes, size);
    } else if (has_left(codec, size)) {
        memcpy(bytes, codec->input + codec->at, size);
        codec->at += size;
    } else {
        memset(bytes, 0, size);
    }
}

uint32_t wfc_code_value(wfc_codec *codec, uint32_t value, uint32_t most) {
    uint64_t coded = 0;
    uint8_t digit = MORE;
    for (uint32_t shift = 0; digit >= MORE && wfc_codec_require(codec, shift < 32);
         shift += DIGIT_BITS) {
        const uint32_t rest = value >> shift;
        digit = (uint8_t)(rest < MORE ? rest : rest | MORE);
        wfc_code_bytes(codec, &digit, 1);
        coded |= (uint64_t)(digit % MORE) << shift;
    }
    return wfc_codec_require(codec, coded <= most) ? (uint32_t)coded : 0;
}

void wfc_code_number(wfc_codec *codec, uint32_t *number) {
    *number = wfc_code_value(codec, *number, UINT32_MAX);
}

void wfc_code_flag(wfc_codec *codec, bool *flag) {
    *flag = wfc_code_value(codec, *flag, 1) == 1;
}

void wfc_code_real(wfc_codec *codec, double *real) {
    uint64_t bits = 0;
    memcpy(&bits, real, sizeof bits);
    const uint64_t high = wfc_code_value(codec, (uint32_t)(bits >> 32), UINT32_MAX);
    bits = high << 32 | wfc_code_value(codec, (uint32_t)bits, UINT32_MAX);
    memcpy(real, &bits, sizeof bits);
}

static void write_text(wfc_codec *codec, const char *text) {
    const uint32_t known = codec->texts.count;
    const size_t length = text ? strlen(text) : 0;
    const uint32_t number = text ? wfc_intern(&codec->texts, text, length) : WFC_NO_KEY;
    if (number == known) {
        wfc_code_value(codec, NEW_TEXT, NEW_TEXT);
        wfc_code_value(codec, (uint32_t)length, UINT32_MAX);
        put(codec, text, length);
    } else {
        wfc_code_value(codec, text ? FIRST_KNOWN_TEXT + number : NO_TEXT, UINT32_MAX);
    }
}

static const char *read_text(wfc_codec *codec) {
    const uint32_t code = wfc_code_value(codec, 0, codec->texts.count + NEW_TEXT);
    if (code != NEW_TEXT) {
        return code == NO_TEXT ? NULL : codec->texts.keys[code - FIRST_KNOWN_TEXT];
    }
    const uint32_t length = wfc_code_value(codec, 0, UINT32_MAX);
    const uint8_t *start = codec->input + codec->at;
    if (!has_left(codec, length) ||
        !wfc_codec_require(codec, memchr(start, '\0', length) == NULL)) {
        return NULL;
    }
    codec->at += length;
    const uint32_t number = wfc_intern(&codec->texts, start, length);
    return number == WFC_NO_KEY ? NULL : codec->texts.keys[number];
}

void wfc_code_text_or_null(wfc_codec *codec, const char **text) {
    if (codec->input == NULL) {
        write_text(codec, *text);
    } else {
        *text = read_text(codec);
    }
}

void wfc_code_text(wfc_codec *codec, const char **text) {
    wfc_code_text_or_null(codec, text);
    *text = wfc_codec_require(codec, *text != NULL) ? *text : "";
}

void *wfc_code_items(wfc_codec *codec, void *array, uint64_t count, size_t item_size) {
    void *items = NULL;
    if (has_left(codec, count) && count > 0) {
        memcpy(&items, array, sizeof items);
        items = codec->input ? wfc_pool_zeroed(codec->pool, (size_t)count, item_size)
                             : wfc_pool_copy(codec->pool, items, (size_t)count, item_size);
    }
    memcpy(array, &items, sizeof items);
    return items;
}

void *wfc_code_list(wfc_codec *codec, void *array, uint32_t *count, size_t item_size) {
    wfc_code_number(codec, count);
    void *items = wfc_code_items(codec, array, *count, item_size);
    *count = items ? *count : 0;
    return items;
}

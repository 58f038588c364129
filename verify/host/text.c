#include "host/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void *resize_or_exit(void *context, void *block, size_t size) {
    (void)context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    void *resized = realloc(block, size);
    if (resized == NULL) {
        fputs("wfckit: out of memory\n", stderr);
        _Exit(2);
    }
    return resized;
}

wfc_pool wfc_unfailing_pool(void) {
    return wfc_pool_make(&(wfc_allocator){resize_or_exit, NULL});
}

void wfc_words_add(wfc_pool *pool, wfc_words *words, const char *word) {
    WFC_APPEND(pool, words->items, words->count, words->capacity, word);
}

void wfc_words_extend(wfc_pool *pool, wfc_words *words, wfc_words more) {
    for (size_t i = 0; i < more.count; i++) {
        wfc_words_add(pool, words, more.items[i]);
    }
}

size_t wfc_words_intern(wfc_pool *pool, wfc_words *words, const char *word) {
    for (size_t i = 0; i < words->count; i++) {
        if (wfc_same(words->items[i], word)) {
            return i;
        }
    }
    wfc_words_add(pool, words, word);
    return words->count - 1;
}

const char *wfc_join(wfc_pool *pool, wfc_words words, const char *separator) {
    size_t size = 1;
    for (size_t i = 0; i < words.count; i++) {
        size += strlen(words.items[i]) + strlen(separator);
    }
    char *text = wfc_pool_zeroed(pool, size, 1);
    char *end = text;
    for (size_t i = 0; i < words.count; i++) {
        end = stpcpy(stpcpy(end, i > 0 ? separator : ""), words.items[i]);
    }
    return text;
}

wfc_words wfc_split(wfc_pool *pool, const char *text, const char *separators) {
    wfc_words words = {0};
    char *rest = NULL;
    for (char *word = strtok_r(wfc_textf(pool, "%s", text), separators, &rest); word != NULL;
         word = strtok_r(NULL, separators, &rest)) {
        wfc_words_add(pool, &words, word);
    }
    return words;
}

const char *wfc_replace(wfc_pool *pool, const char *text, const char *const *from,
                        const char *const *to, size_t count) {
    char *result = NULL;
    size_t capacity = 0;
    size_t length = 0;
    while (*text != '\0') {
        size_t match = 0;
        while (match < count && strncmp(text, from[match], strlen(from[match])) != 0) {
            match++;
        }
        const size_t added = match < count ? strlen(to[match]) : 1;
        if (!wfc_pool_reserve(pool, &result, &capacity, length + added + 1, 1) || !result) {
            break;
        }
        memcpy(result + length, match < count ? to[match] : text, added);
        length += added;
        result[length] = '\0';
        text += match < count ? strlen(from[match]) : 1;
    }
    return result ? result : "";
}

const char *wfc_base64(wfc_pool *pool, const uint8_t *bytes, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = wfc_pool_zeroed(pool, (count + 2) / 3 * 4 + 1, 1);
    char *end = text;
    for (size_t start = 0; start < count; start += 3) {
        uint32_t bits = 0;
        for (size_t i = start; i < start + 3; i++) {
            bits = bits << 8 | (i < count ? bytes[i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            *end++ = (char)(start + i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
    return text;
}

/* `units` are four, each 1000 times the last. */
static const char *show_scaled(wfc_pool *pool, double value, const char *const *units) {
    if (!isfinite(value)) {
        return "-";
    }
    size_t unit = 0;
    for (; unit < 3 && value >= 999.5; unit++) {
        value /= 1000;
    }
    const int decimals = unit == 0 ? 0 : (value < 99.95) + (value < 9.995);
    return wfc_textf(pool, "%.*f%s", decimals, value, units[unit]);
}

const char *wfc_show_seconds(wfc_pool *pool, double seconds) {
    return show_scaled(pool, seconds * 1e9, (const char *const[]){" ns", " us", " ms", " s"});
}

const char *wfc_show_bytes(wfc_pool *pool, double bytes) {
    return show_scaled(pool, bytes, (const char *const[]){" B", " kB", " MB", " GB"});
}

const char *wfc_show_count(wfc_pool *pool, double count) {
    return show_scaled(pool, count, (const char *const[]){"", "k", "M", "G"});
}

const char *wfc_show_fixed(wfc_pool *pool, double value, int decimals) {
    const bool negligible = fabs(value) < pow(10, -decimals) / 2; /* it would print as -0 */
    return isfinite(value) ? wfc_textf(pool, "%.*f", decimals, negligible ? 0 : value) : "-";
}

const char *wfc_printable(wfc_pool *pool, const char *text) {
    char *copy = wfc_textf(pool, "%s", text);
    for (char *at = copy; *at != '\0'; at++) {
        if (iscntrl((unsigned char)*at)) {
            *at = ' ';
        }
    }
    return copy;
}

#include "options/options.h"

#include "support/origin.h"
#include "support/suggest.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wfckit/movement.h>

_Static_assert(sizeof(wfc_order) == sizeof(uint32_t), "settings are stored as uint32_t");

bool wfc_parse_number(const char *text, uint64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == '\0' && errno == 0;
}

void wfc_list_choices(wfc_setting setting, char choices[WFC_CHOICES_SIZE]) {
    choices[0] = '\0';
    for (uint32_t value = 0; wfc_setting_name(setting, value) != NULL; value++) {
        const size_t length = strlen(choices);
        (void)snprintf(choices + length, WFC_CHOICES_SIZE - length, "%s%s", value ? "|" : "",
                       wfc_setting_name(setting, value));
    }
}

static wfc_status append(wfc_text_list *list, const char *text, wfc_pool *pool, wfc_error *error) {
    if (!wfc_pool_reserve(pool, &list->items, &list->capacity, list->count + 1, sizeof text)) {
        return wfc_out_of_memory(error);
    }
    list->items[list->count++] = text;
    return WFC_OK;
}

static wfc_status set_whole(const wfc_option *option, void *field, const char *text,
                            wfc_error *error) {
    const bool wide = option->type != WFC_OPTION_UINT32;
    const uint64_t widest = wide ? UINT64_MAX : UINT32_MAX;
    const uint64_t min = (uint64_t)option->min;
    const uint64_t max = option->max > 0 ? (uint64_t)option->max : widest;
    uint64_t number = 0;
    if (!wfc_parse_number(text, &number) || number < min || number > max) {
        return WFC_REFUSE(error, "--%s: \"%s\" is not a whole number from %llu to %llu",
                          option->name, text, (unsigned long long)min, (unsigned long long)max);
    }
    if (wide) {
        *(uint64_t *)field = number;
    } else {
        *(uint32_t *)field = (uint32_t)number;
    }
    return WFC_OK;
}

/* A name starts with a letter, so that a mistyped number is not taken for one. */
static wfc_status set_seed(const wfc_option *option, uint64_t *field, const char *text,
                           wfc_error *error) {
    const unsigned char first = (unsigned char)text[0];
    if (isalpha(first) || first >= 0x80) {
        *field = wfc_seed_from_name(text);
        return WFC_OK;
    }
    return set_whole(option, field, text, error);
}

bool wfc_parse_real(const char *text, double *number) {
    char local[WFC_CHOICES_SIZE];
    const size_t whole = strcspn(text, ".");
    const bool pointed = text[whole] == '.';
    const int length = snprintf(local, sizeof local, "%.*s%s%s", (int)whole, text,
                                pointed ? localeconv()->decimal_point : "", text + whole + pointed);
    char *end = NULL;
    *number = strtod(local, &end);
    return length > 0 && end == local + length && strchr(text, ',') == NULL;
}

static wfc_status set_real(const wfc_option *option, double *field, const char *text,
                           wfc_error *error) {
    double number = 0;
    if (!wfc_parse_real(text, &number) || !isfinite(number) || number < option->min ||
        (option->max > 0 && number > option->max)) {
        return option->max > 0 ? WFC_REFUSE(error, "--%s: \"%s\" is not a number from %g to %g",
                                            option->name, text, option->min, option->max)
                               : WFC_REFUSE(error, "--%s: \"%s\" is not a number of at least %g",
                                            option->name, text, option->min);
    }
    *field = number;
    return WFC_OK;
}

static wfc_status set_setting(const wfc_option *option, void *field, const char *text,
                              wfc_error *error) {
    wfc_suggestion suggestion = {.word = text};
    for (uint32_t value = 0; wfc_setting_name(option->setting, value) != NULL; value++) {
        if (strcmp(wfc_setting_name(option->setting, value), text) == 0) {
            memcpy(field, &value, sizeof value);
            return WFC_OK;
        }
        wfc_suggest(&suggestion, wfc_setting_name(option->setting, value));
    }
    char choices[WFC_CHOICES_SIZE];
    wfc_list_choices(option->setting, choices);
    return WFC_REFUSE(error, "--%s: \"%s\" is not one of %s%s", option->name, text, choices,
                      suggestion.text);
}

static wfc_status set(const wfc_option *option, void *target, const char *text, wfc_pool *pool,
                      wfc_error *error) {
    void *field = (char *)target + option->offset;
    if (option->named != 0 && text != NULL &&
        (option->type == WFC_OPTION_FLAG || strchr(text, '=') != NULL)) {
        return append((void *)((char *)target + option->named), text, pool, error);
    }
    if (option->type == WFC_OPTION_FLAG) {
        *(bool *)field = text == NULL;
        return text ? WFC_REFUSE(error, "--%s takes no value", option->name) : WFC_OK;
    }
    text = text ? text : option->implied;
    if (text == NULL) {
        return WFC_REFUSE(error, "--%s needs a value", option->name);
    }
    switch (option->type) {
    case WFC_OPTION_TEXT:
        *(const char **)field = text;
        return WFC_OK;
    case WFC_OPTION_LIST:
        return append(field, text, pool, error);
    case WFC_OPTION_SEED:
        return set_seed(option, field, text, error);
    case WFC_OPTION_REAL:
        return set_real(option, field, text, error);
    case WFC_OPTION_SETTING:
        return set_setting(option, field, text, error);
    default:
        return set_whole(option, field, text, error);
    }
}

const wfc_option *wfc_find_option(wfc_option_group group, const char *name) {
    for (const wfc_option *option = group.options; option->name != NULL; option++) {
        if (strcmp(option->name, name) == 0) {
            return option;
        }
    }
    return NULL;
}

/* An abbreviation, which a later option could make ambiguous, is refused with a suggestion. */
static wfc_status refuse_unknown(const wfc_option_group *groups, size_t count, const char *name,
                                 wfc_error *error) {
    wfc_suggestion suggestion = {.word = name};
    const char *longer = NULL;
    for (size_t g = 0; g < count; g++) {
        for (const wfc_option *option = groups[g].options; option->name != NULL; option++) {
            wfc_suggest(&suggestion, option->name);
            longer = !longer && strstr(option->name, name) ? option->name : longer;
        }
    }
    const char *meant = suggestion.best ? suggestion.best : longer;
    return meant ? WFC_REFUSE(error, "unknown option \"%s\"; did you mean --%s?", name, meant)
                 : WFC_REFUSE(error, "unknown option \"%s\"; see --help", name);
}

wfc_status wfc_set_option(wfc_option_group group, const char *name, const char *value,
                          wfc_pool *pool, wfc_error *error) {
    const wfc_option *option = wfc_find_option(group, name);
    return option ? set(option, group.target, value, pool, error)
                  : refuse_unknown(&group, 1, name, error);
}

/* What a word that starts with a dash names. */
typedef struct named {
    const wfc_option *option;
    void *target;
    const char *value; /* as in "--name=VALUE" or "-nVALUE", or NULL */
} named;

static wfc_status find_named(const wfc_option_group *groups, size_t count, const char *word,
                             named *found, wfc_error *error) {
    const bool is_long = word[1] == '-';
    const char *start = word + (is_long ? 2 : 1);
    const size_t length = strcspn(start, "=");
    char name[WFC_CHOICES_SIZE];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, start);
    const char *rest = start + (is_long ? length : 1);
    for (size_t g = 0; g < count; g++) {
        for (const wfc_option *option = groups[g].options; option->name != NULL; option++) {
            if (is_long ? strcmp(option->name, name) == 0 : option->letter == *start) {
                *found = (named){option, groups[g].target, *rest == '\0' ? NULL : rest + is_long};
                return WFC_OK;
            }
        }
    }
    (void)refuse_unknown(groups, count, name, error);
    return WFC_INVALID;
}

wfc_status wfc_parse_words(const wfc_option_group *groups, size_t group_count,
                           const char *const *words, size_t word_count, wfc_pool *pool,
                           wfc_given_list *given, wfc_text_list *operands, wfc_error *error) {
    bool ended = false;
    for (size_t at = 0; at < word_count; at++) {
        const char *word = words[at];
        if (ended || word[0] != '-' || word[1] == '\0') {
            WFC_TRY(append(operands, word, pool, error));
            continue;
        }
        ended = strcmp(word, "--") == 0;
        if (ended) {
            continue;
        }
        named found;
        WFC_TRY(find_named(groups, group_count, word, &found, error));
        const bool needs_value = found.option->type != WFC_OPTION_FLAG && !found.option->implied;
        if (needs_value && found.value == NULL && at + 1 < word_count) {
            found.value = words[++at];
        }
        WFC_TRY(set(found.option, found.target, found.value, pool, error));
        if (!wfc_pool_reserve(pool, &given->items, &given->capacity, given->count + 1,
                              sizeof *given->items)) {
            return wfc_out_of_memory(error);
        }
        given->items[given->count++] = (wfc_given){found.option->name, found.value};
    }
    return WFC_OK;
}

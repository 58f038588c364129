#include "host/shell.h"

#include <inttypes.h>

const char *wfc_shell_word(wfc_pool *pool, const char *text) {
    static const char *const from[] = {"'"};
    static const char *const to[] = {"'\\''"};
    return wfc_textf(pool, "'%s'", wfc_replace(pool, text, from, to, 1));
}

const char *wfc_shell_join(wfc_pool *pool, wfc_words words) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
    wfc_words quoted = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const bool bare = *word != '\0' && word[strspn(word, plain)] == '\0';
        wfc_words_add(pool, &quoted, bare ? word : wfc_shell_word(pool, word));
    }
    return wfc_join(pool, quoted, " ");
}

/* wordexp would also expand variables and file names. */
wfc_words wfc_shell_split(wfc_pool *pool, const char *text) {
    wfc_words words = {0};
    char *end = wfc_pool_zeroed(pool, strlen(text) + 1, 1);
    char quote = '\0';
    for (bool in_word = false; *text != '\0'; text++) {
        if (quote == '\0' && strchr(" \t\n", *text) != NULL) {
            end += in_word;
            in_word = false;
            continue;
        }
        if (!in_word) {
            wfc_words_add(pool, &words, end);
            in_word = true;
        }
        if (*text == '\\' && text[1] != '\0' &&
            (quote == '\0' || (quote == '"' && strchr("$`\"\\", text[1]) != NULL))) {
            *end++ = *++text;
        } else if (quote == '\0' && strchr("'\"", *text) != NULL) {
            quote = *text;
        } else if (*text == quote) {
            quote = '\0';
        } else {
            *end++ = *text;
        }
    }
    return quote == '\0' ? words : (wfc_words){0};
}

/* NULL if the option has no single value, or was not given. */
static const char *option_value(wfc_pool *pool, const wfc_option *option, const void *field) {
    switch (option->type) {
    case WFC_OPTION_TEXT:
        return *(const char *const *)field;
    case WFC_OPTION_SETTING:
        return wfc_setting_name(option->setting, *(const uint32_t *)field);
    case WFC_OPTION_UINT32:
        return *(const uint32_t *)field ? wfc_textf(pool, "%" PRIu32, *(const uint32_t *)field)
                                        : NULL;
    case WFC_OPTION_SEED:
    case WFC_OPTION_UINT64:
        return *(const uint64_t *)field ? wfc_textf(pool, "%" PRIu64, *(const uint64_t *)field)
                                        : NULL;
    case WFC_OPTION_REAL:
        return *(const double *)field > 0 ? wfc_textf(pool, "%.17g", *(const double *)field) : NULL;
    default:
        return NULL;
    }
}

static void add_values(wfc_pool *pool, wfc_words *words, const wfc_option *option,
                       wfc_text_list values) {
    for (size_t i = 0; i < values.count; i++) {
        wfc_words_add(pool, words, wfc_textf(pool, "--%s=%s", option->name, values.items[i]));
    }
}

wfc_words wfc_group_words(wfc_pool *pool, wfc_option_group group) {
    wfc_words words = {0};
    for (const wfc_option *option = group.options; option->name != NULL; option++) {
        const void *field = (const char *)group.target + option->offset;
        const char *value = option_value(pool, option, field);
        const wfc_text_list values = option->type == WFC_OPTION_LIST
                                         ? *(const wfc_text_list *)field
                                         : (wfc_text_list){&value, value != NULL, 0};
        add_values(pool, &words, option, values);
        if (option->named != 0) {
            const void *named = (const char *)group.target + option->named;
            add_values(pool, &words, option, *(const wfc_text_list *)named);
        }
        if (option->type == WFC_OPTION_FLAG && *(const bool *)field) {
            wfc_words_add(pool, &words, wfc_textf(pool, "--%s", option->name));
        }
    }
    return words;
}

wfc_words wfc_list_words(wfc_pool *pool, wfc_text_list list) {
    wfc_words words = {0};
    for (size_t i = 0; i < list.count; i++) {
        wfc_words_extend(pool, &words, wfc_split(pool, list.items[i], ", "));
    }
    return words;
}

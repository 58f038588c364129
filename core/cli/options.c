#include "cli/options.h"

#include "cli/help.h"
#include "support/origin.h"
#include "support/suggest.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wfckit/movement.h>

enum {
    OPERAND = 1,        /* what getopt_long returns for one */
    FIRST_LONG = 0x100, /* past every letter */
};

_Static_assert(sizeof(wfc_order) == sizeof(uint32_t), "settings are stored as uint32_t");

bool wfc_parse_number(const char *text, uint64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == '\0' && errno == 0;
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

static wfc_status set_real(const wfc_option *option, double *field, const char *text,
                           wfc_error *error) {
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(number) || number < option->min ||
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

/* `letter` is 0 to look for `name`. */
static wfc_status set_among(const wfc_option_group *groups, size_t count, const char *name,
                            int letter, const char *value, wfc_pool *pool, wfc_error *error) {
    wfc_suggestion suggestion = {.word = name};
    const char *longer = NULL;
    for (size_t g = 0; g < count; g++) {
        for (const wfc_option *option = groups[g].options; option->name != NULL; option++) {
            if (letter ? option->letter == letter : strcmp(option->name, name) == 0) {
                return set(option, groups[g].target, value, pool, error);
            }
        }
    }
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
    return set_among(&group, 1, name, 0, value, pool, error);
}

/* The tables that getopt_long wants. */
typedef struct grammar {
    struct option *longs;
    char *letters;
} grammar;

static grammar make_grammar(const wfc_command *command, wfc_pool *pool) {
    size_t count = 0;
    for (size_t g = 0; g < command->group_count; g++) {
        for (const wfc_option *option = command->groups[g].options; option->name; option++) {
            count++;
        }
    }
    const grammar made = {wfc_pool_zeroed(pool, count + 1, sizeof *made.longs),
                          wfc_pool_zeroed(pool, count + 1, sizeof "a:")};
    if (made.longs == NULL || made.letters == NULL) {
        return (grammar){0};
    }
    struct option *next = made.longs;
    char *letter = made.letters;
    *letter++ = '-'; /* operands come back in order */
    *letter++ = ':'; /* and getopt prints nothing */
    for (size_t g = 0; g < command->group_count; g++) {
        for (const wfc_option *option = command->groups[g].options; option->name; option++) {
            const bool needs_value = option->type != WFC_OPTION_FLAG && option->implied == NULL;
            *next++ =
                (struct option){option->name, needs_value ? required_argument : optional_argument,
                                NULL, FIRST_LONG};
            if (option->letter) {
                *letter++ = option->letter;
            }
            if (option->letter && needs_value) {
                *letter++ = ':';
            }
        }
    }
    return made;
}

/* Goes by the name as typed, so that an abbreviation, which a later option could make ambiguous, is
 * refused with a suggestion. */
static wfc_status take_option(const wfc_command *command, int code, const char *typed,
                              wfc_pool *pool, wfc_error *error) {
    char name[WFC_CHOICES_SIZE];
    const bool is_long = typed[1] == '-';
    const char *start = typed + (is_long ? 2 : 1);
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    const bool failed = code == '?' || code == ':';
    const int letter = failed ? optopt : code;
    return set_among(command->groups, command->group_count, name, is_long ? 0 : letter,
                     failed ? NULL : optarg, pool, error);
}

static wfc_status parse(const wfc_command *command, int argc, char *const *argv, wfc_pool *pool,
                        wfc_arguments *arguments, wfc_error *error) {
    const grammar tables = make_grammar(command, pool);
    if (tables.longs == NULL) {
        return wfc_out_of_memory(error);
    }
    optind = 0; /* starts getopt afresh */
    for (int at = 1;; at = optind) {
        const int code = getopt_long(argc, argv, tables.letters, tables.longs, NULL);
        if (code == -1) {
            break;
        }
        WFC_TRY(code == OPERAND ? append(&arguments->operands, optarg, pool, error)
                                : take_option(command, code, argv[at], pool, error));
    }
    for (int at = optind; at < argc; at++) {
        WFC_TRY(append(&arguments->operands, argv[at], pool, error));
    }
    return WFC_OK;
}

wfc_status wfc_parse_arguments(const wfc_command *command, int argc, char *const *argv,
                               wfc_pool *pool, wfc_arguments *arguments, wfc_error *error) {
    static const wfc_option general[] = {
        {.name = "json", .help = "report as JSON", .offset = offsetof(wfc_arguments, json)},
        {.name = "help",
         .help = "show this text",
         .offset = offsetof(wfc_arguments, help),
         .letter = 'h'},
        {.name = "version", .help = "show the version", .offset = offsetof(wfc_arguments, version)},
        {0},
    };
    *arguments = (wfc_arguments){0};
    wfc_option_group *groups = wfc_pool_array(pool, command->group_count + 1, sizeof *groups);
    if (groups == NULL) {
        return wfc_out_of_memory(error);
    }
    wfc_command whole = *command;
    for (size_t g = 0; g < command->group_count; g++) {
        groups[g] = command->groups[g];
    }
    groups[whole.group_count++] = (wfc_option_group){"General", general, arguments};
    whole.groups = groups;
    const wfc_status status = parse(&whole, argc, argv, pool, arguments, error);
    if (status != WFC_OK) {
        /* The refusal is JSON too, even if it came before that option. */
        for (int i = 1; i < argc; i++) {
            arguments->json |= strcmp(argv[i], "--json") == 0;
        }
        return status;
    }
    if (arguments->help) {
        wfc_print_help(&whole, stdout);
    } else if (arguments->version) {
        printf("%s %s\n", command->name, WFC_VERSION);
    }
    return arguments->help || arguments->version ? WFC_OK : WFC_RUNNING;
}

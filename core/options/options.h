/* Options as they are typed. Tables of them drive parsing, --help, suggestions and variant names,
 * for the programs and for wfc_open alike. */
#ifndef WFC_OPTIONS_OPTIONS_H
#define WFC_OPTIONS_OPTIONS_H

#include "support/pool.h"

#include <wfckit/solver.h>

typedef enum wfc_option_type {
    WFC_OPTION_FLAG,    /* bool */
    WFC_OPTION_TEXT,    /* const char * */
    WFC_OPTION_LIST,    /* wfc_text_list: the option may be repeated */
    WFC_OPTION_UINT32,  /* uint32_t */
    WFC_OPTION_UINT64,  /* uint64_t */
    WFC_OPTION_SEED,    /* uint64_t, given as a number or a name */
    WFC_OPTION_REAL,    /* double, finite and not negative */
    WFC_OPTION_SETTING, /* the enum that `setting` names */
} wfc_option_type;

typedef struct wfc_text_list {
    const char **items;
    size_t count;
    size_t capacity;
} wfc_text_list;

typedef struct wfc_option {
    const char *name;  /* without dashes; NULL ends a table */
    const char *value; /* for --help, as "N"; NULL for a flag or a setting */
    const char *help;
    size_t offset; /* of the field in the group's target */
    wfc_option_type type;
    wfc_setting setting;
    double min;          /* of a number */
    double max;          /* of a number; 0 for no limit but the type's */
    const char *implied; /* if not NULL, the value is optional (--name=VALUE), and this if absent */
    char letter;         /* the short form, or 0 */
    bool
        shapes_rules; /* it tells the readers of files what to do, so baked rules hold its effect */
    /* Unless 0, the offset of a wfc_text_list. It takes what is about one named thing: a flag's
     * value (--flag=NAME), or a number with a name before it (NAME=NUMBER). */
    size_t named;
} wfc_option;

typedef struct wfc_option_group {
    const char *title;
    const wfc_option *options;
    void *target; /* holds the defaults before parsing */
} wfc_option_group;

/* One option on a command line. */
typedef struct wfc_given {
    const char *name;  /* its long one */
    const char *value; /* NULL if none was typed */
} wfc_given;

typedef struct wfc_given_list {
    wfc_given *items;
    size_t count;
    size_t capacity;
} wfc_given_list;

/* Sets the groups' targets, and lists the options that were given and the other words. The words
 * must outlive all three. */
wfc_status wfc_parse_words(const wfc_option_group *groups, size_t group_count,
                           const char *const *words, size_t word_count, wfc_pool *pool,
                           wfc_given_list *given, wfc_text_list *operands, wfc_error *error);

/* NULL if the group has no option of that name. */
const wfc_option *wfc_find_option(wfc_option_group group, const char *name);

/* Sets one option of a group by name, as "--name=value" would; `value` is NULL for a flag. For
 * options that come from a file. The text must outlive the target. */
wfc_status wfc_set_option(wfc_option_group group, const char *name, const char *value,
                          wfc_pool *pool, wfc_error *error);

/* Reads a number with a decimal point, whatever locale a game has set. */
bool wfc_parse_real(const char *text, double *number);

/* Reads a whole number, in decimal and with nothing after it. */
bool wfc_parse_number(const char *text, uint64_t *number);

enum {
    WFC_CHOICES_SIZE = 128,
};

/* A setting's values, as "entropy|mrv|scanline". */
void wfc_list_choices(wfc_setting setting, char choices[WFC_CHOICES_SIZE]);

#endif

/* Command lines. Tables of options drive parsing, --help, suggestions and variant names. */
#ifndef WFC_CLI_OPTIONS_H
#define WFC_CLI_OPTIONS_H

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
} wfc_option;

typedef struct wfc_option_group {
    const char *title;
    const wfc_option *options;
    void *target; /* holds the defaults before parsing */
} wfc_option_group;

typedef struct wfc_command {
    const char *name;  /* "wfc-solve" */
    const char *usage; /* "RULES [options]" */
    const char *about;
    const wfc_option_group *groups;
    size_t group_count;
} wfc_command;

/* What every program has. */
typedef struct wfc_arguments {
    wfc_text_list operands;
    bool json;
    bool help;
    bool version;
} wfc_arguments;

/* Parses argv[1..] into the groups' targets, and adds --json, --help and --version. WFC_RUNNING
 * means go on; WFC_OK that help or the version was printed. Lists are allocated from `pool`. It may
 * be called again with other arguments, but not from two threads at once. */
wfc_status wfc_parse_arguments(const wfc_command *command, int argc, char *const *argv,
                               wfc_pool *pool, wfc_arguments *arguments, wfc_error *error);

/* Sets one option of a group by name, as "--name=value" would; `value` is NULL for a flag. For
 * options that come from a file. The text must outlive the target. */
wfc_status wfc_set_option(wfc_option_group group, const char *name, const char *value,
                          wfc_pool *pool, wfc_error *error);

/* Reads a whole number, in decimal and with nothing after it. */
bool wfc_parse_number(const char *text, uint64_t *number);

/* The problem options, as typed. Zeroed means that none was given. */
typedef struct wfc_problem_flags {
    const char *subset;
    uint32_t pattern;
    uint32_t symmetry;
    bool no_wrap_input;
    const char *ground; /* a pattern's number, or "auto" */
    wfc_text_list samples;
    uint32_t tile_size;
    bool wrap_input;
    const char *empty;
    const char *size;
    const char *periodic;
    const char *graph;
    const char *cells;
    wfc_text_list sides;        /* FACE=SELECTOR */
    wfc_text_list side_sockets; /* FACE=LABEL[,LABEL...] */
    wfc_text_list weights;      /* SELECTOR=FILE */
    wfc_link_rules links;
    wfc_text_list counts;   /* SELECTOR=MIN..MAX */
    wfc_text_list spacings; /* SELECTOR=D */
} wfc_problem_flags;

typedef struct wfc_run_flags {
    uint64_t seed;
    uint64_t runs;
    uint32_t threads;
    double timeout; /* seconds for each seed; 0 for none */
} wfc_run_flags;

/* --subset to --spacing. */
wfc_option_group wfc_problem_group(wfc_problem_flags *flags);
/* --variant, --propagator, --lookahead, --order, --recovery, --simd and --budget. */
wfc_option_group wfc_solver_group(wfc_options *options);
/* --seed, --runs, --threads and --timeout. */
wfc_option_group wfc_run_group(wfc_run_flags *flags);

enum {
    WFC_VARIANT_NAME_SIZE = 160,
};

/* A variant's name is the settings that differ from the defaults, joined by "/" in the table's
 * order, as "bitset/mrv" or "textbook"; "auto" if none does. */
void wfc_variant_name(const wfc_options *options, char name[WFC_VARIANT_NAME_SIZE]);

/* Applies a name to `options`. Its words may come in any order, and "order=mrv" is a word too. */
wfc_status wfc_variant_parse(const char *name, wfc_options *options, wfc_error *error);

#endif

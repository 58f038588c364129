/* A program's command line. */
#ifndef WFC_CLI_OPTIONS_H
#define WFC_CLI_OPTIONS_H

#include "options/flags.h"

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
    wfc_given_list given;
    bool json;
    bool help;
    bool version;
} wfc_arguments;

/* Parses argv[1..] into the groups' targets, and adds --json, --help and --version. WFC_RUNNING
 * means go on; WFC_OK that help or the version was printed. Lists are allocated from `pool`. */
wfc_status wfc_parse_arguments(const wfc_command *command, int argc, char *const *argv,
                               wfc_pool *pool, wfc_arguments *arguments, wfc_error *error);

typedef struct wfc_run_flags {
    uint64_t seed;
    uint64_t runs;
    uint32_t threads;
    double timeout; /* seconds for each seed; 0 for none */
} wfc_run_flags;

/* --seed, --runs, --threads and --timeout. */
wfc_option_group wfc_run_group(wfc_run_flags *flags);

#endif

#include "cli/options.h"

#include "cli/help.h"
#include "cli/jobs.h"
#include "support/error.h"

#include <string.h>

#define RUN(kind, field) .type = WFC_OPTION_##kind, .offset = offsetof(wfc_run_flags, field)

static const wfc_option run_options[] = {
    {"seed", "N|NAME", "the first seed", RUN(SEED, seed)},
    {"runs", "R", "how many seeds", RUN(UINT64, runs), .min = 1},
    {"threads", "N", "how many seeds to solve at once, or threads for one seed",
     RUN(UINT32, threads), .min = 1, .max = WFC_MAX_THREADS},
    {"timeout", "SECONDS", "give up on a seed after this long", RUN(REAL, timeout)},
    {0},
};

wfc_option_group wfc_run_group(wfc_run_flags *flags) {
    return (wfc_option_group){"Runs", run_options, flags};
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
    const wfc_status status = wfc_parse_words(
        groups, whole.group_count, (const char *const *)argv + 1, argc > 0 ? (size_t)argc - 1 : 0,
        pool, &arguments->given, &arguments->operands, error);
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
        printf("%s %s\n", command->name, wfc_version());
    }
    return arguments->help || arguments->version ? WFC_OK : WFC_RUNNING;
}

/* The text of --help, from a command's tables. */
#ifndef WFC_CLI_HELP_H
#define WFC_CLI_HELP_H

#include "cli/options.h"

#include <stdio.h>

enum {
    WFC_CHOICES_SIZE = 128,
};

/* A setting's values, as "entropy|mrv|scanline". */
void wfc_list_choices(wfc_setting setting, char choices[WFC_CHOICES_SIZE]);

void wfc_print_help(const wfc_command *command, FILE *stream);

#endif

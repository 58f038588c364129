/* The text of --help, from a command's tables. */
#ifndef WFC_CLI_HELP_H
#define WFC_CLI_HELP_H

#include "cli/options.h"

#include <stdio.h>

void wfc_print_help(const wfc_command *command, FILE *stream);

#endif

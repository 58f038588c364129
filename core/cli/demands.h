/* The options of the form NAME=VALUE. */
#ifndef WFC_CLI_DEMANDS_H
#define WFC_CLI_DEMANDS_H

#include "cli/input.h"

/* Adds --side, --side-socket, --count, --spacing and --weights to a request that has its size. */
wfc_status wfc_load_demands(wfc_inputs *inputs, const wfc_problem_flags *flags, wfc_error *error);

#endif

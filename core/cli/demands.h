/* The options of the form NAME=VALUE. */
#ifndef WFC_CLI_DEMANDS_H
#define WFC_CLI_DEMANDS_H

#include "cli/input.h"

/* Adds --side, --side-socket, --count, --spacing and --weights to a request that has its size. */
wfc_status wfc_load_demands(wfc_inputs *inputs, const wfc_problem_flags *flags, wfc_error *error);

/* "+x" and so on; on a hex grid "east" and so on. */
const char *wfc_face_name(wfc_grid_kind kind, wfc_face face);

/* A copy of `text` that may be cut up, or NULL if memory ran out. */
char *wfc_copy_text(wfc_pool *pool, const char *text);

#endif

/* wfc-lint --pairs: a picture of every allowed pair of square tiles. */
#ifndef WFC_VERIFY_CLI_PAIR_SHEET_H
#define WFC_VERIFY_CLI_PAIR_SHEET_H

#include "cli/input.h"

#include <wfckit/verify.h>

wfc_status wfc_draw_pairs(wfc_inputs *inputs, const wfc_checker *checker, const char *path,
                          wfc_error *error);

#endif

/* The flat rules that an outside solver reads, and the tile numbers that it writes.
 * docs/comparing.md has both formats. */
#ifndef WFC_HOST_FLAT_H
#define WFC_HOST_FLAT_H

#include <stdio.h>
#include <wfckit/problem.h>

void wfc_print_flat_rules(FILE *stream, const wfc_problem *problem);
wfc_status wfc_save_flat_rules(const char *path, const wfc_problem *problem, wfc_error *error);

/* Something that the problem demands and the flat rules cannot say, in words; or NULL. */
const char *wfc_flat_omission(const wfc_problem *problem);

/* False, with the reason, unless the text is one tile number for each cell. */
bool wfc_read_flat_output(const wfc_problem *problem, const char *text, wfc_tile_id *tiles,
                          wfc_error *fault);
wfc_status wfc_save_flat_output(const char *path, const wfc_problem *problem,
                                const wfc_tile_id *tiles, wfc_error *error);

#endif

/* Finding a file in any letter case, as files that were made on Windows or a Mac name each other.
 */
#ifndef WFC_FORMATS_LETTER_CASE_H
#define WFC_FORMATS_LETTER_CASE_H

#include "support/pool.h"

/* If `path` is missing and just one file differs from it only in case, that file's path; otherwise
 * `path`. */
const char *wfc_path_in_any_case(wfc_pool *pool, const char *path);

/* A pattern for glob that matches `path` in any letter case. "" if the pool failed. */
const char *wfc_path_pattern(wfc_pool *pool, const char *path);

#endif

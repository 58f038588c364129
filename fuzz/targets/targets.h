/* The libFuzzer targets, as plain functions, so that the tests can replay their corpus without
 * clang. Each has a folder of that name in fuzz/corpus. */
#ifndef WFC_FUZZ_TARGETS_H
#define WFC_FUZZ_TARGETS_H

#include "oracles/examine.h"

/* "solver" and "constraints" give the bytes to the generator, and return the case, which the caller
 * owns. "movement" makes a map of them. The rest give them to the readers of one kind of file, and
 * return NULL. */
json_t *wfc_run_target(const char *name, const uint8_t *bytes, size_t size,
                       wfc_case_outcome *outcome);

#endif

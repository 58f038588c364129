/* Shrinking a case. It knows nothing of what the JSON means: a cut that spoils the case is simply
 * one that the test turns down. */
#ifndef WFC_FUZZ_SHRINK_H
#define WFC_FUZZ_SHRINK_H

#include <jansson.h>
#include <wfckit/base.h>

/* Whether the case still shows the same kind of finding. */
typedef bool wfc_shrink_test(void *context, json_t *root);

/* Drops items and keys and lowers numbers, coarse to fine and in place, until no single cut is left
 * or the test has been asked `tries` times. */
void wfc_shrink(json_t *root, wfc_shrink_test *still_fails, void *context, uint32_t tries);

#endif

/* The supports of classes that list exceptions to a base (rules_internal.h), which masks leave out.
 * Of several such classes with one base, the union lacks just the tiles that all of them forbid. */
#ifndef WFC_PROPAGATE_EXCEPTIONS_H
#define WFC_PROPAGATE_EXCEPTIONS_H

#include <wfckit/rules.h>

#include "support/pool.h"

typedef struct wfc_exceptions wfc_exceptions;

/* NULL if the rules have no base, or memory ran out. */
wfc_exceptions *wfc_exceptions_create(const wfc_rules *rules, uint32_t domain_words,
                                      wfc_pool *pool);

/* Adds to a domain what those of `tiles` whose class has a base allow against this face. */
void wfc_unite_exceptions(wfc_exceptions *self, wfc_tile_set tiles, uint32_t face,
                          uint64_t *supports);

#endif

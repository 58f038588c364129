/* The look of many outputs, pooled and seed by seed, so that two sets can be told apart. */
#ifndef WFC_HOST_SEED_LOOKS_H
#define WFC_HOST_SEED_LOOKS_H

#include "host/moves.h"
#include "support/intern.h"

typedef struct wfc_seed_looks {
    wfc_pool *pool;
    const wfc_checker *checker;
    wfc_look *pooled;
    size_t outputs;
    double *by_seed[2]; /* the counts of alternate outputs */
    wfc_interner names; /* a sample's patterns are grouped by the name of their first cell */
    uint32_t *name_of;  /* by tile */
    double *weights;    /* by name; NaN for a sample */
    wfc_series *shares; /* by name: its share of each output */
} wfc_seed_looks;

/* With `whole_tiles`, a tile's variants and parts are grouped under its name. Close it whether or
 * not this succeeds. */
wfc_status wfc_seed_looks_open(wfc_seed_looks *looks, wfc_pool *pool, const wfc_checker *checker,
                               bool whole_tiles, wfc_error *error);
void wfc_seed_looks_close(wfc_seed_looks *looks);

/* Sets `figures` to the output's own. */
wfc_status wfc_seed_looks_add(wfc_seed_looks *looks, const wfc_request *request,
                              const wfc_raster *output, double figures[WFC_LOOK_FIGURES],
                              wfc_error *error);

/* How many cells the look has counted. */
double wfc_look_total(const wfc_look *look);

#endif

/* The inside of a wfc_generator. */
#ifndef WFC_GENERATOR_STATE_H
#define WFC_GENERATOR_STATE_H

#include "generator/baked.h"
#include "support/intern.h"

#include <wfckit/generator.h>
#include <wfckit/world.h>

struct wfc_generator {
    wfc_pool pool;
    wfc_baked baked;
    wfc_options options;
    wfc_request request;
    wfc_model *model;
    wfc_task *task;
    wfc_solver *solver; /* NULL once a pin has put it and the task out of date */
    wfc_world *world;   /* made for the first chunk */
    bool started;       /* the solver holds a grid, finished or not */

    const char *const *names; /* by the caller's number for a tile */
    uint32_t name_count;
    wfc_interner colours; /* by the same number; empty unless the sample is an image */

    wfc_raster pins; /* the request's cells, from the first wfc_pin on */
    uint32_t *pin_values;
    wfc_interner pin_names;

    wfc_tile_id *tiles; /* scratch: the solver's grid, the output's, and a choice of tiles */
    uint32_t *values;
    bool *chosen;
    wfc_error error;
};

/* settings.c: sets the request and the solver's options, from the baked ones and these. */
wfc_status wfc_apply_settings(wfc_generator *generator, const char *options);

/* open.c: makes the task and the solver, unless they are up to date. */
wfc_status wfc_build_solver(wfc_generator *generator);

#endif

/* Outputs from wfckit's own solver, for the figures that need some to compare with. This is a
 * library of its own, so that the checkers and the look stay free of the solver. */
#ifndef WFC_VERIFY_SAMPLING_H
#define WFC_VERIFY_SAMPLING_H

#include <wfckit/look.h>
#include <wfckit/model.h>
#include <wfckit/solver.h>

typedef struct wfc_sampling {
    const wfc_model *model;
    const wfc_request *request;
    uint64_t seeds;
    /* Gets each seed's solver and, if it solved, its output. WFC_RUNNING asks for the next seed;
     * any other status ends the sampling. */
    wfc_status (*visit)(void *context, const wfc_solver *solver, const wfc_raster *output,
                        wfc_error *error);
    void *context;
} wfc_sampling;

/* Solves seeds from 0 with the default options, until they run out or the program is interrupted.
 */
wfc_status wfc_sample_outputs(const wfc_sampling *sampling, wfc_error *error);

/* Adds many 24 x 24 maps with free edges, or 8 x 8 x 8 on a cube. It adds none for a graph, and
 * few or none for rules that are hard at that size. */
wfc_status wfc_look_add_small_maps(wfc_look *look, const wfc_model *model, wfc_error *error);

#endif

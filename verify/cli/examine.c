/* From one file to its verdict. */
#include "cli/verify.h"
#include "pieces/checker.h"
#include "pieces/layout.h"

#include <string.h>

/* Replaces a picture of a tileset by the names that it shows. */
static wfc_status read_picture(const wfc_inquiry *inquiry, wfc_inputs *inputs, wfc_raster *output,
                               wfc_error *error) {
    const wfc_raster picture = *output;
    uint32_t size[WFC_AXES];
    WFC_TRY(wfc_gallery_measure(inquiry->gallery, &picture, size, error));
    WFC_TRY(wfc_load_request(inputs, &inquiry->flags.problem, size, error));
    uint32_t *values = wfc_pool_array(&inputs->pool, wfc_cells_in(size), sizeof *values);
    if (values == NULL) {
        return wfc_out_of_memory(error);
    }
    return wfc_gallery_read(inquiry->gallery, &inputs->request, &picture, values, output, error);
}

static wfc_status examine(const wfc_inquiry *inquiry, wfc_inputs *inputs, wfc_finding *finding) {
    wfc_error *error = &finding->error;
    wfc_raster output;
    wfc_ticker_note(inquiry->ticker, finding->path, "reading", 0);
    WFC_TRY(wfc_read_solution(inputs->store, (wfc_input){.path = finding->path}, inputs->document,
                              &inputs->request, &output, error));
    if (output.names == NULL && inquiry->gallery != NULL) {
        WFC_TRY(read_picture(inquiry, inputs, &output, error));
    } else {
        WFC_TRY(wfc_load_request(inputs, &inquiry->flags.problem, output.size, error));
    }
    finding->grid = inputs->request.grid;
    wfc_ticker_note(inquiry->ticker, finding->path, "checking", WFC_SHARE_READ);
    WFC_TRY(wfc_check_output(inquiry->checker, &inputs->request, &output, inquiry->flags.max_listed,
                             &finding->verdict, error));
    if (inquiry->flags.look) {
        WFC_TRY(wfc_examine_look(inquiry, &inputs->request, &output, finding));
    }
    WFC_TRY(wfc_examine_motion(inquiry, inputs, &output, finding));
    return inquiry->flags.draw ? wfc_draw_finding(inquiry, inputs, &output, finding) : WFC_OK;
}

void wfc_examine_file(const wfc_inquiry *inquiry, const char *path, wfc_finding *finding) {
    /* The ruleset and the graph are borrowed; all else that is read goes with this file. */
    wfc_inputs inputs = inquiry->inputs;
    inputs.store = wfc_store_create();
    inputs.pool = wfc_pool_make(NULL);
    *finding = (wfc_finding){.path = path};
    finding->status =
        inputs.store ? examine(inquiry, &inputs, finding) : wfc_out_of_memory(&finding->error);
    if (finding->status != WFC_OK && strncmp(finding->error.message, path, strlen(path)) != 0) {
        wfc_error_locate(&finding->error, (wfc_origin){.file = path});
    }
    wfc_inputs_release(&inputs);
}

void wfc_finding_release(const wfc_finding *finding) {
    wfc_verdict_destroy(finding->verdict);
    wfc_look_destroy(finding->look);
    json_decref(finding->motions);
}

/* From one file to its verdict. */
#include "cli/verify.h"
#include "pieces/checker.h"
#include "pieces/layout.h"

#include <string.h>

/* Replaces a picture of a tileset by the names that it shows. */
static wfc_status read_picture(const wfc_inquiry *inquiry, wfc_inputs *inputs, wfc_raster *output,
                               wfc_error *error) {
    const wfc_raster picture = *output;
    wfc_raster shown = {0};
    WFC_TRY(wfc_gallery_measure(inquiry->gallery, &picture, shown.size, error));
    WFC_TRY(wfc_load_request(inputs, &inquiry->flags.problem, &shown, error));
    uint32_t *values = wfc_pool_array(&inputs->pool, wfc_cells_in(shown.size), sizeof *values);
    if (values == NULL) {
        return wfc_out_of_memory(error);
    }
    return wfc_gallery_read(inquiry->gallery, &inputs->request, &picture, values, output, error);
}

static wfc_status examine(const wfc_inquiry *inquiry, wfc_inputs *inputs,
                          wfc_file_result *file_result) {
    wfc_error *error = &file_result->error;
    wfc_raster output;
    wfc_ticker_note(inquiry->ticker, file_result->path, "reading", 0);
    WFC_TRY(wfc_read_solution(inputs->store, (wfc_input){.path = file_result->path},
                              inputs->document, &inputs->request, &output, error));
    if (output.names == NULL && inquiry->gallery != NULL) {
        WFC_TRY(read_picture(inquiry, inputs, &output, error));
    } else {
        WFC_TRY(wfc_load_request(inputs, &inquiry->flags.problem, &output, error));
    }
    inputs->request.is_window = inquiry->flags.window;
    file_result->grid = inputs->request.grid;
    wfc_ticker_note(inquiry->ticker, file_result->path, "checking", WFC_SHARE_READ);
    WFC_TRY(wfc_check_output(inquiry->checker, &inputs->request, &output, inquiry->flags.max_listed,
                             &file_result->verdict, error));
    if (inquiry->flags.look) {
        WFC_TRY(wfc_examine_look(inquiry, &inputs->request, &output, file_result));
    }
    WFC_TRY(wfc_examine_motion(inquiry, inputs, &output, file_result));
    return inquiry->flags.draw ? wfc_draw_file_result(inquiry, inputs, &output, file_result)
                               : WFC_OK;
}

void wfc_examine_file(const wfc_inquiry *inquiry, const char *path, wfc_file_result *file_result) {
    /* The ruleset and the graph are borrowed; all else that is read goes with this file. */
    wfc_inputs inputs = inquiry->inputs;
    inputs.store = wfc_store_create();
    inputs.pool = wfc_pool_make(NULL);
    *file_result = (wfc_file_result){.path = path};
    file_result->status = inputs.store ? examine(inquiry, &inputs, file_result)
                                       : wfc_out_of_memory(&file_result->error);
    if (file_result->status != WFC_OK &&
        strncmp(file_result->error.message, path, strlen(path)) != 0) {
        wfc_error_locate(&file_result->error, (wfc_origin){.file = path});
    }
    wfc_inputs_release(&inputs);
}

void wfc_file_result_release(const wfc_file_result *file_result) {
    wfc_verdict_destroy(file_result->verdict);
    wfc_look_destroy(file_result->look);
    json_decref(file_result->motions);
}

/* --bake: writing the rules for wfc_open. */
#include "cli/solve/solve.h"
#include "generator/baked.h"

#include <string.h>

/* The options of the problem and of the solver are kept, and the others have no use. */
static wfc_status keep_options(const wfc_given_list *given, wfc_pool *pool, wfc_baked *baked,
                               wfc_error *error) {
    wfc_given *kept = wfc_pool_array(pool, given->count, sizeof *kept);
    baked->options = kept;
    for (size_t i = 0; kept != NULL && i < given->count; i++) {
        const char *name = given->items[i].name;
        if (wfc_find_option(wfc_problem_group(NULL), name) ||
            wfc_find_option(wfc_solver_group(NULL), name)) {
            kept[baked->option_count++] = given->items[i];
        } else if (strcmp(name, "bake") != 0 && strcmp(name, "json") != 0) {
            return WFC_REFUSE(error, "--bake solves nothing, so it takes no --%s", name);
        }
    }
    return kept ? WFC_OK : wfc_out_of_memory(error);
}

/* The request has a weight map for each --weights NAME=FILE, in order. */
static wfc_status keep_weights(const wfc_request *request, wfc_pool *pool, wfc_baked *baked,
                               wfc_error *error) {
    wfc_baked_weights *kept = wfc_pool_array(pool, request->weight_count, sizeof *kept);
    baked->weights = kept;
    for (uint32_t i = 0; kept != NULL && i < baked->option_count; i++) {
        if (strcmp(baked->options[i].name, "weights") == 0) {
            wfc_baked_weights *weights = &kept[baked->weight_count];
            weights->path = strchr(baked->options[i].value, '=') + 1;
            weights->factors = request->weights[baked->weight_count++].factors;
            memcpy(weights->size, request->grid.size, sizeof weights->size);
        }
    }
    return kept ? WFC_OK : wfc_out_of_memory(error);
}

wfc_status wfc_write_baked(const wfc_batch *batch, json_t **json, wfc_error *error) {
    wfc_inputs *inputs = batch->inputs;
    const char *path = batch->flags->bake;
    wfc_baked baked = {.sources = wfc_sources_of(inputs), .cells = inputs->request.cells};
    const void *bytes = NULL;
    size_t size = 0;
    WFC_TRY(keep_options(&batch->flags->given, &inputs->pool, &baked, error));
    WFC_TRY(keep_weights(&inputs->request, &inputs->pool, &baked, error));
    WFC_TRY(wfc_spare_sources(inputs->store, path, error));
    WFC_TRY(wfc_encode_baked(&baked, &inputs->pool, &bytes, &size, error));
    WFC_TRY(wfc_file_write(path, bytes, size, error));
    if (batch->flags->json) {
        *json = json_pack("{si ss so so sI}", "version", WFC_REPORT_FORMAT, "status", "baked",
                          "rules", wfc_json_text(batch->name), "file", wfc_json_text(path), "bytes",
                          (json_int_t)size);
    } else {
        printf("%s: baked into %s (%zu bytes)\n", batch->name, path, size);
    }
    return WFC_OK;
}

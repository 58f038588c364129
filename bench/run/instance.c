#include "run/instance.h"

#include "support/error.h"

enum {
    THUMBNAIL_TILES = 24,
    THUMBNAIL_PIXELS = 92,
    THUMBNAIL_LAYERS = 4,
};

wfc_status wfc_instance_open(wfc_instance *instance, const wfc_workload *workload, const char *size,
                             wfc_error *error) {
    *instance = (wfc_instance){.pool = wfc_unfailing_pool(), .workload = *workload};
    instance->workload.flags.size = size;
    const wfc_problem_flags *flags = &instance->workload.flags;
    wfc_inputs *inputs = &instance->inputs;
    if (wfc_load_ruleset(inputs, workload->rules, flags, error) != WFC_OK ||
        wfc_load_request(inputs, flags, NULL, error) != WFC_OK ||
        wfc_model_create(&inputs->document->ruleset, NULL, &instance->model, error) != WFC_OK ||
        wfc_task_create(instance->model, &inputs->request, NULL, &instance->task, error) !=
            WFC_OK) {
        return WFC_INVALID;
    }
    instance->cells = wfc_grid_cell_count(&instance->task->problem.grid);
    instance->values = wfc_pool_array(&instance->pool, wfc_grid_cell_count(&inputs->request.grid),
                                      sizeof *instance->values);
    return WFC_OK;
}

void wfc_instance_close(wfc_instance *instance) {
    wfc_checker_destroy(instance->checker);
    wfc_task_destroy(instance->task);
    wfc_model_destroy(instance->model);
    wfc_inputs_release(&instance->inputs);
    wfc_pool_release(&instance->pool);
}

wfc_status wfc_instance_check(wfc_instance *instance, const wfc_tile_id *tiles, wfc_trial *trial,
                              wfc_error *error) {
    const wfc_inputs *inputs = &instance->inputs;
    if (instance->checker == NULL &&
        wfc_checker_create(&inputs->document->ruleset, NULL, &instance->checker, error) != WFC_OK) {
        return WFC_INVALID;
    }
    const wfc_raster output = wfc_task_output(instance->task, tiles, instance->values);
    wfc_verdict *verdict = NULL;
    const wfc_status status =
        wfc_check_output(instance->checker, &inputs->request, &output, 1, &verdict, error);
    if (status == WFC_OK && verdict->violation_count > 0) {
        trial->ending = WFC_ENDING_WRONG;
        wfc_error_set(error, "%s", verdict->listed[0].message);
    }
    wfc_verdict_destroy(verdict);
    return status;
}

/* Moves a corner of the raster, whose values are `values`, to their start. */
static void crop(wfc_raster *raster, uint32_t *values, uint32_t side) {
    const uint32_t most[WFC_AXES] = {side, side, THUMBNAIL_LAYERS};
    const wfc_raster whole = *raster;
    for (size_t axis = 0; axis < WFC_AXES; axis++) {
        raster->size[axis] = whole.size[axis] < most[axis] ? whole.size[axis] : most[axis];
    }
    const size_t width = raster->size[0];
    for (size_t row = 0; row < (size_t)raster->size[1] * raster->size[2]; row++) {
        const size_t source = row % raster->size[1] + whole.size[1] * (row / raster->size[1]);
        memmove(values + row * width, values + source * whole.size[0], width * sizeof *values);
    }
}

const char *wfc_instance_thumbnail(wfc_instance *instance, const wfc_scratch *scratch,
                                   const wfc_tile_id *tiles) {
    const wfc_inputs *inputs = &instance->inputs;
    wfc_scene scene = {.document = inputs->document,
                       .output = wfc_task_output(instance->task, tiles, instance->values)};
    if (inputs->request.grid.kind == WFC_GRID_GRAPH) {
        scene.graph = &inputs->graph;
    } else {
        crop(&scene.output, instance->values,
             scene.output.names ? THUMBNAIL_TILES : THUMBNAIL_PIXELS);
    }
    const char *path = wfc_scratch_path(scratch, "thumbnail.png");
    if (wfc_prepare_output(inputs->document, path, NULL) != WFC_OK ||
        wfc_write_output(path, &scene, NULL) != WFC_OK) {
        return NULL;
    }
    size_t size = 0;
    const char *png = wfc_load_file(&instance->pool, path, &size, NULL);
    return png ? wfc_base64(scratch->pool, (const uint8_t *)png, size) : NULL;
}

#include "run/instance.h"

#include "run/exercise.h"
#include "support/origin.h"

enum {
    THUMBNAIL_TILES = 24,
    THUMBNAIL_PIXELS = 92,
    THUMBNAIL_LAYERS = 4,
};

wfc_status wfc_load_workload(wfc_inputs *inputs, const wfc_workload *workload, wfc_error *error) {
    WFC_TRY(wfc_load_ruleset(inputs, workload->rules, &workload->flags, error));
    return wfc_load_request(inputs, &workload->flags, NULL, error);
}

wfc_status wfc_instance_open(wfc_bench_instance *instance, const wfc_workload *workload,
                             const char *size, wfc_error *error) {
    *instance = (wfc_bench_instance){.pool = wfc_unfailing_pool(), .workload = *workload};
    instance->workload.flags.size = size;
    wfc_inputs *inputs = &instance->inputs;
    WFC_TRY(wfc_find_drill(workload->drill, &instance->drill, error));
    WFC_TRY(wfc_load_workload(inputs, &instance->workload, error));
    if (instance->drill != NULL && instance->drill->file != NULL) {
        WFC_TRY(wfc_prepare_output(inputs->document, instance->drill->file, error));
    }
    WFC_TRY(wfc_model_create(&inputs->document->ruleset, NULL, &instance->model, error));
    WFC_TRY(wfc_task_create(instance->model, &inputs->request, NULL, &instance->task, error));
    instance->cells = wfc_grid_cell_count(&instance->task->problem.grid);
    instance->values = wfc_pool_array(&instance->pool, wfc_grid_cell_count(&inputs->request.grid),
                                      sizeof *instance->values);
    return WFC_OK;
}

wfc_status wfc_instance_add_checker(wfc_bench_instance *instance, wfc_error *error) {
    return wfc_checker_create(instance->model->ruleset, NULL, &instance->checker, error);
}

void wfc_instance_close(wfc_bench_instance *instance) {
    wfc_checker_destroy(instance->checker);
    wfc_task_destroy(instance->task);
    wfc_model_destroy(instance->model);
    wfc_inputs_release(&instance->inputs);
    wfc_pool_release(&instance->pool);
}

wfc_status wfc_instance_check_output(const wfc_bench_instance *instance, const wfc_checker *checker,
                                     const wfc_raster *output, bool *wrong, wfc_error *error) {
    wfc_verdict *verdict = NULL;
    WFC_TRY(wfc_check_output(checker, &instance->inputs.request, output, 1, &verdict, error));
    *wrong = verdict->violation_count > 0;
    if (*wrong) {
        wfc_error_set(error, "%s", verdict->listed[0].message);
    }
    wfc_verdict_destroy(verdict);
    return WFC_OK;
}

wfc_status wfc_instance_check(wfc_bench_instance *instance, const wfc_tile_id *tiles,
                              wfc_trial *trial, wfc_error *error) {
    const wfc_raster output = wfc_task_output(instance->task, tiles, instance->values);
    bool wrong = false;
    const wfc_status status =
        wfc_instance_check_output(instance, instance->checker, &output, &wrong, error);
    trial->ending = wrong ? WFC_ENDING_WRONG : trial->ending;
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

const char *wfc_instance_thumbnail(wfc_bench_instance *instance, const wfc_scratch *scratch,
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

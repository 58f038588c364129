/* From one file to its verdict, and to a picture of its faults. */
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

/* The --draw path, with the file's name, less its folder and extension, in its place. */
static const char *drawing_path(const char *pattern, const char *path, wfc_pool *pool) {
    const char *place = strstr(pattern, WFC_NAME_PLACEHOLDER);
    if (place == NULL) {
        return pattern;
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return wfc_textf(pool, "%.*s%.*s%s", (int)(place - pattern), pattern,
                     (int)(dot ? (size_t)(dot - name) : strlen(name)), name,
                     place + strlen(WFC_NAME_PLACEHOLDER));
}

static wfc_status list_marks(const wfc_verdict *verdict, wfc_pool *pool, wfc_scene *scene,
                             wfc_error *error) {
    wfc_mark *marks = NULL;
    size_t capacity = 0;
    for (uint32_t cell = 0; verdict->marks && cell < wfc_cells_in(scene->output.size); cell++) {
        for (uint32_t bits = verdict->marks[cell]; bits != 0; bits &= bits - 1) {
            if (!wfc_pool_reserve(pool, &marks, &capacity, scene->mark_count + 1, sizeof *marks)) {
                return wfc_out_of_memory(error);
            }
            marks[scene->mark_count++] = (wfc_mark){cell, (wfc_face)__builtin_ctz(bits)};
        }
    }
    scene->marks = marks;
    return WFC_OK;
}

static wfc_status mark_route(wfc_cell_set route, wfc_pool *pool, wfc_scene *scene,
                             wfc_error *error) {
    wfc_mark *marks = wfc_pool_array(pool, route.count, sizeof *marks);
    if (marks == NULL) {
        return wfc_out_of_memory(error);
    }
    for (size_t i = 0; i < route.count; i++) {
        marks[i] = (wfc_mark){route.cells[i], WFC_MAX_FACES};
    }
    scene->marks = marks;
    scene->mark_count = route.count;
    return WFC_OK;
}

static wfc_status draw(const wfc_inquiry *inquiry, wfc_inputs *inputs, const wfc_raster *output,
                       const wfc_finding *finding, wfc_error *error) {
    const char *path = drawing_path(inquiry->flags.draw, finding->path, &inputs->pool);
    if (path == NULL) {
        return wfc_out_of_memory(error);
    }
    wfc_ticker_note(inquiry->ticker, finding->path, "drawing", WFC_SHARE_CHECKED);
    WFC_TRY(wfc_spare_inputs(path, &finding->path, 1, error));
    WFC_TRY(wfc_spare_sources(inputs->store, path, error));
    wfc_scene scene = {.document = inputs->document,
                       .output = *output,
                       .graph = inquiry->flags.problem.graph ? &inputs->graph : NULL};
    WFC_TRY(finding->verdict->marks ? list_marks(finding->verdict, &inputs->pool, &scene, error)
                                    : mark_route(finding->route, &inputs->pool, &scene, error));
    return wfc_write_output(path, &scene, error);
}

static wfc_status examine(const wfc_inquiry *inquiry, wfc_inputs *inputs, wfc_finding *finding) {
    wfc_error *error = &finding->error;
    wfc_raster output;
    wfc_ticker_note(inquiry->ticker, finding->path, "reading", 0);
    WFC_TRY(wfc_read_output(inputs->store, (wfc_input){.path = finding->path},
                            &inputs->document->ruleset, &inputs->request, &output, error));
    if (output.names == NULL && inquiry->gallery != NULL) {
        WFC_TRY(read_picture(inquiry, inputs, &output, error));
    } else {
        WFC_TRY(wfc_load_request(inputs, &inquiry->flags.problem, output.size, error));
    }
    finding->grid = inputs->request.grid;
    wfc_ticker_note(inquiry->ticker, finding->path, "checking", WFC_SHARE_READ);
    WFC_TRY(wfc_check_output(inquiry->checker, &inputs->request, &output, inquiry->flags.max_listed,
                             &finding->verdict, error));
    WFC_TRY(wfc_examine_motion(inquiry, inputs, &output, finding));
    return inquiry->flags.draw ? draw(inquiry, inputs, &output, finding, error) : WFC_OK;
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

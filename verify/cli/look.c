/* --look: the figures of each output, and of all of them pooled. */
#include "cli/verify.h"
#include "sampling/sampling.h"
#include "support/origin.h"

#include <inttypes.h>
#include <math.h>

wfc_status wfc_examine_look(const wfc_inquiry *inquiry, const wfc_request *request,
                            const wfc_raster *output, wfc_file_result *file_result) {
    WFC_TRY(wfc_look_create(inquiry->checker, &file_result->look, &file_result->error));
    WFC_TRY(wfc_look_add(file_result->look, request, output, &file_result->error));
    const double *small = inquiry->small_maps ? wfc_look_counts(inquiry->small_maps) : NULL;
    return wfc_look_measure(file_result->look, small, &file_result->figures, &file_result->error);
}

/* The small maps are checked against the rules alone, whatever the large ones must meet. */
static wfc_status read_small_map(const wfc_inquiry *inquiry, const char *path, wfc_look *maps,
                                 wfc_error *error) {
    wfc_inquiry plain = {.flags = {.look = true, .max_listed = 1},
                         .inputs = inquiry->inputs,
                         .checker = inquiry->checker,
                         .gallery = inquiry->gallery};
    plain.flags.problem.graph = inquiry->flags.problem.graph;
    wfc_file_result file_result;
    wfc_examine_file(&plain, path, &file_result);
    wfc_status status = file_result.status;
    if (status != WFC_OK) {
        *error = file_result.error;
    } else if (file_result.verdict->violation_count > 0) {
        status = WFC_REFUSE(error, "--small %s: %s", path, file_result.verdict->listed[0].message);
    } else {
        wfc_look_merge(maps, file_result.look);
    }
    wfc_file_result_release(&file_result);
    return status;
}

wfc_status wfc_gather_small_maps(wfc_inquiry *inquiry, wfc_error *error) {
    WFC_TRY(wfc_look_create(inquiry->checker, &inquiry->small_maps, error));
    const wfc_text_list paths = inquiry->flags.small;
    for (size_t i = 0; i < paths.count; i++) {
        WFC_TRY(read_small_map(inquiry, paths.items[i], inquiry->small_maps, error));
    }
    if (paths.count > 0) {
        return WFC_OK;
    }
    wfc_model *model = NULL;
    WFC_TRY(wfc_model_create(&inquiry->inputs.document->ruleset, NULL, &model, error));
    const wfc_status status = wfc_look_add_small_maps(inquiry->small_maps, model, error);
    wfc_model_destroy(model);
    return status;
}

/* json_real refuses NaN, so a figure that is not known is left out. */
json_t *wfc_look_as_json(const wfc_look *look, const wfc_look_figures *figures) {
    json_t *object = json_pack(
        "{sI sI sI so* so* so* so* so*}", "outputs", (json_int_t)figures->outputs, "tiles",
        (json_int_t)wfc_look_tile_count(look), "used", (json_int_t)figures->used, "variety",
        json_real(figures->variety), "from_weights", json_real(figures->from_weights),
        "drift_with_size", json_real(figures->drift_with_size), "unevenness",
        json_real(figures->unevenness), "stripes", json_real(figures->stripes));
    if (figures->stripes > 0) {
        const int32_t *offset = figures->stripe_offset;
        json_object_update_new(
            object, json_pack("{so s[iii]}", "striped_tile",
                              wfc_json_text(wfc_look_tile_name(look, figures->striped_tile)),
                              "stripe_offset", offset[0], offset[1], offset[2]));
    }
    return object;
}

static void print_figure(const char *name, double value, int decimals) {
    printf(isnan(value) ? "\n  %-16s -" : "\n  %-16s %.*f", name, decimals, value);
}

void wfc_print_look(const wfc_look *look, const wfc_look_figures *figures, wfc_grid_kind kind) {
    printf("The look of %" PRIu64 " output%s:\n  %-16s %u of %u", figures->outputs,
           figures->outputs == 1 ? "" : "s", "used", figures->used, wfc_look_tile_count(look));
    print_figure("variety", figures->variety, 1);
    print_figure("from weights", figures->from_weights, 3);
    print_figure("drift with size", figures->drift_with_size, 3);
    print_figure("unevenness", figures->unevenness, 3);
    print_figure("stripes", figures->stripes, 3);
    if (figures->stripes > 0) {
        const int32_t *offset = figures->stripe_offset;
        printf(" (\"%s\", at offset %d,%d", wfc_look_tile_name(look, figures->striped_tile),
               offset[0], offset[1]);
        printf(wfc_grid_face_count(kind) > 4 && kind != WFC_GRID_HEX ? ",%d)" : ")", offset[2]);
    }
    putchar('\n');
}

/* The files that are shaped like a solution: outputs, --cells files and weight maps. */
#include "formats/grids/rasters.h"
#include "formats/syntax/color.h"
#include "formats/syntax/png.h"
#include "formats/syntax/vox.h"
#include "support/origin.h"

#include <float.h>
#include <string.h>

static size_t cell_count(const wfc_raster *raster) {
    return (size_t)raster->size[0] * raster->size[1] * raster->size[2];
}

/* The line on which a name first appears. */
static uint32_t line_of_name(const wfc_raster *raster, uint32_t name) {
    size_t cell = 0;
    while (cell + 1 < cell_count(raster) && raster->values[cell] != name) {
        cell++;
    }
    return wfc_raster_origin(raster, cell).line;
}

static bool names_to_colors(wfc_reader *reader, wfc_raster *raster) {
    uint32_t *by_name = wfc_reader_array(reader, raster->name_count, sizeof *by_name);
    for (uint32_t i = 0; by_name && i < raster->name_count; i++) {
        const char *name = raster->names[i];
        if (!wfc_color_parse(name, &by_name[i]) && strcmp(name, WFC_NAME_REMOVED) != 0 &&
            strcmp(name, WFC_NAME_UNDECIDED) != 0) {
            return WFC_FAIL(reader, line_of_name(raster, i),
                            "the sample is an image, but \"%.200s\" is not a colour like #rrggbb",
                            name);
        }
    }
    const size_t count = cell_count(raster);
    uint32_t *colors = by_name ? wfc_reader_array(reader, count, sizeof *colors) : NULL;
    for (size_t cell = 0; colors && cell < count; cell++) {
        colors[cell] = by_name[raster->values[cell]];
    }
    raster->values = colors;
    raster->names = NULL;
    raster->name_count = 0;
    return colors != NULL;
}

static bool holds_colors(const char *path) {
    return wfc_path_has_extension(path, ".png") || wfc_path_has_extension(path, ".vox");
}

static bool parse_colors(wfc_reader *reader, wfc_raster *raster) {
    return wfc_path_has_extension(reader->path, ".vox")
               ? wfc_parse_vox(reader, raster, NULL)
               : wfc_parse_png(reader, WFC_PNG_COMPARED, raster);
}

static bool parse_output(wfc_reader *reader, const wfc_ruleset *ruleset, const wfc_request *request,
                         wfc_raster *output) {
    const bool colors = ruleset->sample && !ruleset->sample->raster.names;
    if (wfc_path_has_extension(reader->path, ".vox") && !colors) {
        return WFC_FAIL(reader, 0,
                        "a .vox is a solution only of a sample of colours; write a .csv too");
    }
    if (holds_colors(reader->path)) {
        return parse_colors(reader, output);
    }
    if (request->grid.kind == WFC_GRID_GRAPH) {
        return wfc_parse_node_raster(reader, request, true, output);
    }
    return wfc_parse_full_raster(reader, request->grid.kind == WFC_GRID_CUBE, output) &&
           (!colors || names_to_colors(reader, output));
}

wfc_status wfc_read_output(wfc_store *store, wfc_input input, const wfc_ruleset *ruleset,
                           const wfc_request *request, wfc_raster *output, wfc_error *error) {
    wfc_reader reader;
    if (wfc_reader_open(&reader, &store->pool, input, error)) {
        parse_output(&reader, ruleset, request, output);
    }
    return wfc_reader_close(&reader);
}

static bool parse_sparse(wfc_reader *reader, const wfc_request *request, wfc_raster *raster) {
    return request->grid.kind == WFC_GRID_GRAPH
               ? wfc_parse_node_raster(reader, request, false, raster)
               : wfc_parse_sparse_raster(reader, &request->grid, raster);
}

static bool parse_cells(wfc_reader *reader, const wfc_request *request, wfc_raster *cells) {
    if (!holds_colors(reader->path)) {
        return parse_sparse(reader, request, cells);
    }
    const uint32_t *size = request->grid.size;
    return parse_colors(reader, cells) &&
           (size[0] == 0 || memcmp(size, cells->size, sizeof cells->size) == 0 ||
            WFC_FAIL(reader, 0, "the image is %ux%ux%u, but the grid is %ux%ux%u", cells->size[0],
                     cells->size[1], cells->size[2], size[0], size[1], size[2]));
}

wfc_status wfc_read_cells(wfc_store *store, wfc_input input, const wfc_request *request,
                          wfc_raster *cells, wfc_error *error) {
    wfc_reader reader;
    if (wfc_reader_open_source(&reader, store, input, error)) {
        parse_cells(&reader, request, cells);
    }
    return wfc_reader_close(&reader);
}

static bool parse_factor(wfc_reader *reader, uint32_t line, const char *text, float *factor) {
    double number = 1;
    if (text[0] != '\0' && !wfc_reader_number(reader, line, "factor", text, &number)) {
        return false;
    }
    if (number < 0 || number > FLT_MAX) {
        return WFC_FAIL(reader, line, "factor: %s is not from 0 to %g", text, FLT_MAX);
    }
    *factor = (float)number;
    return true;
}

static const float *parse_weights(wfc_reader *reader, const wfc_request *request) {
    wfc_raster raster;
    if (!parse_sparse(reader, request, &raster)) {
        return NULL;
    }
    const size_t count = cell_count(&raster);
    float *factors = wfc_reader_array(reader, count, sizeof *factors);
    const float **first_use = wfc_reader_array(reader, raster.name_count, sizeof *first_use);
    if (!factors || !first_use) {
        return NULL;
    }
    for (size_t cell = 0; cell < count; cell++) {
        const uint32_t name = raster.values[cell];
        if (first_use[name]) {
            factors[cell] = *first_use[name];
        } else if (parse_factor(reader, wfc_raster_origin(&raster, cell).line, raster.names[name],
                                &factors[cell])) {
            first_use[name] = &factors[cell];
        } else {
            return NULL;
        }
    }
    return factors;
}

wfc_status wfc_read_weights(wfc_store *store, wfc_input input, const wfc_request *request,
                            const float **factors, wfc_error *error) {
    wfc_reader reader;
    *factors = wfc_reader_open_source(&reader, store, input, error)
                   ? parse_weights(&reader, request)
                   : NULL;
    return wfc_reader_close(&reader);
}

/* The files that are shaped like a solution: outputs, --cells files and weight maps. */
#include "formats/color.h"
#include "formats/png.h"
#include "formats/rasters.h"
#include "support/origin.h"

#include <float.h>
#include <string.h>

static size_t cell_count(const wfc_raster *raster) {
    return (size_t)raster->size[0] * raster->size[1] * raster->size[2];
}

static bool names_to_colors(wfc_reader *reader, wfc_raster *raster) {
    uint32_t *colors = wfc_reader_array(reader, cell_count(raster), sizeof *colors);
    for (size_t cell = 0; colors && cell < cell_count(raster); cell++) {
        const char *name = raster->names[raster->values[cell]];
        if (!wfc_color_parse(name, &colors[cell]) && strcmp(name, WFC_NAME_REMOVED) != 0 &&
            strcmp(name, WFC_NAME_UNDECIDED) != 0) {
            return WFC_FAIL(reader, wfc_raster_origin(raster, cell).line,
                            "the sample is an image, but \"%.200s\" is not a colour like #rrggbb",
                            name);
        }
    }
    raster->values = colors;
    raster->names = NULL;
    raster->name_count = 0;
    return colors != NULL;
}

static bool parse_output(wfc_reader *reader, const wfc_ruleset *ruleset, const wfc_request *request,
                         wfc_raster *output) {
    if (wfc_path_has_extension(reader->path, ".png")) {
        return wfc_parse_png(reader, WFC_PNG_COMPARED, output);
    }
    if (request->grid.kind == WFC_GRID_GRAPH) {
        return wfc_parse_node_raster(reader, request, true, output);
    }
    const bool colors = ruleset->sample && !ruleset->sample->raster.names;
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
    if (!wfc_path_has_extension(reader->path, ".png")) {
        return parse_sparse(reader, request, cells);
    }
    const uint32_t *size = request->grid.size;
    return wfc_parse_png(reader, WFC_PNG_COMPARED, cells) &&
           (size[0] == 0 || memcmp(size, cells->size, sizeof cells->size) == 0 ||
            WFC_FAIL(reader, 0, "the image is %ux%u, but the grid is %ux%u", cells->size[0],
                     cells->size[1], size[0], size[1]));
}

wfc_status wfc_read_cells(wfc_store *store, wfc_input input, const wfc_request *request,
                          wfc_raster *cells, wfc_error *error) {
    wfc_reader reader;
    if (wfc_reader_open_source(&reader, store, input, error)) {
        parse_cells(&reader, request, cells);
    }
    return wfc_reader_close(&reader);
}

static const float *parse_weights(wfc_reader *reader, const wfc_request *request) {
    wfc_raster raster;
    if (!parse_sparse(reader, request, &raster)) {
        return NULL;
    }
    float *factors = wfc_reader_array(reader, cell_count(&raster), sizeof *factors);
    for (size_t cell = 0; factors && cell < cell_count(&raster); cell++) {
        const char *text = raster.names[raster.values[cell]];
        const uint32_t line = wfc_raster_origin(&raster, cell).line;
        double factor = 1;
        if (text[0] != '\0' && !wfc_reader_number(reader, line, "factor", text, &factor)) {
            return NULL;
        }
        if (factor < 0 || factor > FLT_MAX) {
            wfc_reader_report(reader, line, "factor: %s is not from 0 to %g", text, FLT_MAX);
            return NULL;
        }
        factors[cell] = (float)factor;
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

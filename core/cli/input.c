#include "cli/input.h"

#include "support/origin.h"

#include <string.h>

void wfc_inputs_release(wfc_inputs *inputs) {
    if (inputs->store != NULL) {
        wfc_store_destroy(inputs->store);
    }
    wfc_pool_release(&inputs->pool);
    *inputs = (wfc_inputs){0};
}

static wfc_status parse_read_options(const wfc_problem_flags *flags, wfc_pool *pool,
                                     wfc_read_options *options, wfc_error *error) {
    *options = wfc_default_read_options();
    options->subset = flags->subset;
    options->pattern = flags->pattern ? flags->pattern : options->pattern;
    options->symmetry = flags->symmetry ? flags->symmetry : options->symmetry;
    options->wrap = !flags->no_wrap_input;
    options->pattern_given = flags->pattern != 0;
    options->symmetry_given = flags->symmetry != 0;
    options->wrap_given = flags->wrap_input;
    options->tile_size = flags->tile_size;
    if (flags->wrap_input && flags->no_wrap_input) {
        return WFC_REFUSE(error, "--wrap-input and --no-wrap-input contradict each other");
    }
    if (flags->empty != NULL) {
        if (strcmp(flags->empty, "blank") != 0 && strcmp(flags->empty, "tile") != 0) {
            return WFC_REFUSE(error, "--empty: \"%s\" is not one of blank|tile", flags->empty);
        }
        options->empty_cells = flags->empty[0] == 'b' ? WFC_EMPTY_BLANKS : WFC_EMPTY_TILES;
    }
    options->expect_layers = wfc_axes_in_size(flags->size) > 1; /* check_depth refuses WxH */
    wfc_input *samples = wfc_pool_zeroed(pool, flags->samples.count, sizeof *samples);
    if (samples == NULL) {
        return wfc_out_of_memory(error);
    }
    for (size_t i = 0; i < flags->samples.count; i++) {
        samples[i].path = flags->samples.items[i];
    }
    options->samples = samples;
    options->sample_count = flags->samples.count;
    options->find_ground = flags->ground != NULL && strcmp(flags->ground, "auto") == 0;
    if (flags->ground != NULL && !options->find_ground) {
        const bool negative = flags->ground[0] == '-';
        uint64_t number = 0;
        if (!wfc_parse_number(flags->ground + negative, &number) || number > WFC_MAX_TILES) {
            return WFC_REFUSE(error, "--ground: \"%s\" is not a pattern's number", flags->ground);
        }
        options->ground = negative ? -(int32_t)number : (int32_t)number;
    }
    return WFC_OK;
}

static bool is_sample_from(const wfc_ruleset *ruleset, const char *extension) {
    const char *file = ruleset->sample ? ruleset->sample->raster.file : NULL;
    return file != NULL && wfc_path_has_extension(file, extension);
}

/* An option that would silently do nothing is a mistake. */
static wfc_status check_fit(const wfc_ruleset *ruleset, const wfc_problem_flags *flags,
                            wfc_error *error) {
    if (ruleset->sample == NULL &&
        (flags->pattern || flags->symmetry || flags->no_wrap_input || flags->wrap_input ||
         flags->ground || flags->samples.count > 0)) {
        return WFC_REFUSE(error,
                          "--pattern, --symmetry, --[no-]wrap-input, --ground and --sample are "
                          "for samples, and this is a set of tiles");
    }
    if (flags->tile_size > 0 && !is_sample_from(ruleset, ".png")) {
        return WFC_REFUSE(error, "--tile-size is for a sample that is a .png");
    }
    if (flags->empty != NULL &&
        (ruleset->sample == NULL || is_sample_from(ruleset, ".png") ||
         is_sample_from(ruleset, ".csv") || is_sample_from(ruleset, ".vox"))) {
        return WFC_REFUSE(error, "--empty is for a sample that is a Tiled map");
    }
    if (ruleset->sample != NULL && flags->subset != NULL) {
        return WFC_REFUSE(error, "--subset is for tilesets, and this is a sample");
    }
    if (flags->graph != NULL && ruleset->grid != WFC_GRID_GRAPH) {
        return WFC_REFUSE(error, "--graph needs a ruleset with \"grid\": \"graph\"");
    }
    return wfc_check_link_flags(ruleset, flags, error);
}

wfc_status wfc_load_ruleset(wfc_inputs *inputs, const char *path, const wfc_problem_flags *flags,
                            wfc_error *error) {
    *inputs = (wfc_inputs){.store = wfc_store_create(), .pool = wfc_pool_make(NULL)};
    if (inputs->store == NULL) {
        return wfc_out_of_memory(error);
    }
    wfc_read_options options;
    WFC_TRY(parse_read_options(flags, &inputs->pool, &options, error));
    WFC_TRY(wfc_read_ruleset(inputs->store, (wfc_input){.path = path}, &options, &inputs->document,
                             error));
    const wfc_ruleset *ruleset = &inputs->document->ruleset;
    WFC_TRY(wfc_located(check_fit(ruleset, flags, error), (wfc_origin){.file = path}, error));
    inputs->request.grid.kind = ruleset->grid;
    if (flags->graph != NULL) {
        WFC_TRY(wfc_read_graph(inputs->store, (wfc_input){.path = flags->graph}, &inputs->graph,
                               error));
        inputs->request = (wfc_request){.grid = inputs->graph.grid, .nodes = inputs->graph.nodes};
    }
    return WFC_OK;
}

static wfc_status read_cells(void *context, const char *path, const wfc_request *request,
                             wfc_raster *cells, wfc_error *error) {
    const wfc_inputs *inputs = context;
    return wfc_read_pins(inputs->store, (wfc_input){.path = path}, inputs->document, request, cells,
                         error);
}

static wfc_status read_weights(void *context, const char *path, const wfc_request *request,
                               const float **factors, wfc_error *error) {
    const wfc_inputs *inputs = context;
    return wfc_read_weights(inputs->store, (wfc_input){.path = path}, request, factors, error);
}

wfc_sources wfc_sources_of(wfc_inputs *inputs) {
    return (wfc_sources){.ruleset = &inputs->document->ruleset,
                         .side = inputs->document->side,
                         .all_over = wfc_socket_all_over(inputs->document, NULL, inputs->all_over),
                         .graph = inputs->graph.grid,
                         .nodes = inputs->graph.nodes,
                         .read_cells = read_cells,
                         .read_weights = read_weights,
                         .context = inputs};
}

wfc_status wfc_load_request(wfc_inputs *inputs, const wfc_problem_flags *flags,
                            const wfc_raster *output, wfc_error *error) {
    const wfc_sources sources = wfc_sources_of(inputs);
    return wfc_build_request(&sources, flags, output, &inputs->pool, &inputs->request, error);
}

void wfc_print_warnings(const char *program, const wfc_store *store) {
    size_t count = 0;
    const wfc_warning *warnings = wfc_store_warnings(store, &count);
    for (size_t i = 0; i < count; i++) {
        wfc_error line;
        wfc_error_set(&line, "warning: %s", warnings[i].message);
        wfc_error_locate(&line, warnings[i].origin);
        fprintf(stderr, "%s: %s\n", program, line.message);
    }
}

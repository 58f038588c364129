#include "cli/input.h"

#include "cli/demands.h"
#include "support/origin.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SAMPLE_SIZE = 48,
    DEFAULT_TILED_SIZE = 24,
    DEFAULT_CUBE_SIZE = 12,
};

void wfc_inputs_release(wfc_inputs *inputs) {
    if (inputs->store != NULL) {
        wfc_store_destroy(inputs->store);
    }
    wfc_pool_release(&inputs->pool);
    *inputs = (wfc_inputs){0};
}

/* Of a size as typed: 1 for "N", and 3 for "WxHxD". */
static uint32_t axes_in(const char *size) {
    uint32_t count = size != NULL;
    for (; size != NULL && *size != '\0'; size++) {
        count += *size == 'x' || *size == 'X';
    }
    return count;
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
    options->expect_layers = axes_in(flags->size) > 1; /* check_depth refuses WxH */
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

static bool has_links(const wfc_ruleset *ruleset) {
    static const uint8_t none[WFC_MAX_FACES] = {0};
    for (uint32_t i = 0; ruleset->sample == NULL && i < ruleset->tile_count; i++) {
        const wfc_tile *tile = &ruleset->tiles[i];
        for (uint32_t p = 0; p == 0 || p < tile->part_count; p++) {
            const wfc_part *part = tile->part_count > 0 ? &tile->parts[p] : &tile->body;
            if (part->path_count > 0 || memcmp(part->links, none, sizeof none) != 0) {
                return true;
            }
        }
    }
    return false;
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
    if (flags->tile_size > 0 && !wfc_path_has_extension(ruleset->file, ".png")) {
        return WFC_REFUSE(error, "--tile-size is for a sample that is a .png");
    }
    if (flags->empty != NULL && (ruleset->sample == NULL || ruleset->sample->tags == NULL)) {
        return WFC_REFUSE(error, "--empty is for a sample that is a Tiled map");
    }
    const wfc_link_rules *links = &flags->links;
    if ((links->connected || links->single_loop || links->coverage > 0) && !has_links(ruleset)) {
        return WFC_REFUSE(error, "--connected, --single-loop and --coverage need links, and %s",
                          ruleset->sample ? "a sample has none" : "no tile here has any");
    }
    if (ruleset->sample != NULL && flags->subset != NULL) {
        return WFC_REFUSE(error, "--subset is for tilesets, and this is a sample");
    }
    if (flags->graph != NULL && ruleset->grid != WFC_GRID_GRAPH) {
        return WFC_REFUSE(error, "--graph needs a ruleset with \"grid\": \"graph\"");
    }
    return WFC_OK;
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

wfc_status wfc_parse_size(const char *text, wfc_grid_kind kind, uint32_t size[WFC_AXES],
                          wfc_error *error) {
    const bool cube = kind == WFC_GRID_CUBE;
    size[0] = size[1] = size[2] = 1;
    uint32_t given = 0;
    for (const char *rest = text;; rest++) {
        char *end = NULL;
        const unsigned long long number = strtoull(rest, &end, 10);
        if (given == WFC_AXES || *rest < '0' || *rest > '9' || number == 0 ||
            strchr("xX", *end) == NULL) {
            return WFC_REFUSE(error, "--size: \"%s\" is not a size such as %s", text,
                              cube ? "16x16x8" : "64x48");
        }
        if (number > WFC_MAX_CELLS) {
            return WFC_REFUSE(error, "--size: %s is more than %d cells", text, WFC_MAX_CELLS);
        }
        size[given++] = (uint32_t)number;
        rest = end;
        if (*rest == '\0') {
            break;
        }
    }
    if (given == 1 && kind != WFC_GRID_GRAPH) {
        size[1] = size[0];
        size[2] = cube ? size[0] : 1;
    }
    return size[2] == 1 || cube
               ? WFC_OK
               : WFC_REFUSE(error, "--size: %s has layers, but these rules are for a flat grid",
                            text);
}

static wfc_status parse_periodic(const char *axes, wfc_grid *grid, wfc_error *error) {
    if (grid->kind == WFC_GRID_GRAPH) {
        return WFC_REFUSE(error, "--periodic: a graph has no axes to wrap");
    }
    const char *names = grid->kind == WFC_GRID_CUBE ? "xyz" : "xy";
    axes = strcmp(axes, "all") == 0 ? names : axes;
    for (const char *letter = axes; *letter != '\0' || letter == axes; letter++) {
        const char *found = *letter ? strchr(names, *letter | ('a' - 'A')) : NULL;
        if (found != NULL) {
            grid->periodic[found - names] = true;
        } else if (*letter != ',') {
            return WFC_REFUSE(error, "--periodic: \"%s\" is not some of the axes %s", axes, names);
        }
    }
    return wfc_located(wfc_grid_check(grid, error), (wfc_origin){.file = "--periodic"}, error);
}

/* Takes a size for the grid, which must be the one that it has already, if any. */
static wfc_status agree_on_size(wfc_grid *grid, const uint32_t size[WFC_AXES], const char *source,
                                wfc_error *error) {
    if (grid->size[0] != 0 && memcmp(grid->size, size, sizeof grid->size) != 0) {
        return WFC_REFUSE(error, "%s is %ux%ux%u, but the grid is %ux%ux%u", source, size[0],
                          size[1], size[2], grid->size[0], grid->size[1], grid->size[2]);
    }
    memcpy(grid->size, size, sizeof grid->size);
    return WFC_OK;
}

/* A stray blank row makes layers of a sample, which a size without a depth gives away. */
static wfc_status check_depth(const wfc_ruleset *ruleset, const char *size, wfc_error *error) {
    if (ruleset->sample == NULL || ruleset->sample->raster.lines == NULL ||
        ruleset->grid != WFC_GRID_CUBE || axes_in(size) != 2) {
        return WFC_OK;
    }
    const wfc_raster *sample = &ruleset->sample->raster;
    return WFC_REFUSE_AT(
        error, wfc_raster_origin(sample, (size_t)sample->size[0] * sample->size[1]),
        "the blank row above starts a new layer, so the sample was read as a cube, but "
        "--size %s has no depth; remove the row, or give WxHxD",
        size);
}

static wfc_status load_cells(wfc_inputs *inputs, const char *path, wfc_error *error) {
    wfc_request *request = &inputs->request;
    wfc_raster *cells = wfc_pool_array(&inputs->pool, 1, sizeof *cells);
    if (cells == NULL) {
        return wfc_out_of_memory(error);
    }
    if (request->grid.size[0] != 0) {
        WFC_TRY(wfc_grid_check(&request->grid, error));
    }
    WFC_TRY(wfc_read_pins(inputs->store, (wfc_input){.path = path}, inputs->document, request,
                          cells, error));
    request->cells = cells;
    return agree_on_size(&request->grid, cells->size, path, error);
}

static void use_default_size(const wfc_ruleset *ruleset, wfc_grid *grid) {
    const bool cube = grid->kind == WFC_GRID_CUBE;
    const uint32_t flat = ruleset->sample ? DEFAULT_SAMPLE_SIZE : DEFAULT_TILED_SIZE;
    grid->size[0] = grid->size[1] = cube ? DEFAULT_CUBE_SIZE : flat;
    grid->size[2] = cube ? DEFAULT_CUBE_SIZE : 1;
}

wfc_status wfc_load_request(wfc_inputs *inputs, const wfc_problem_flags *flags,
                            const uint32_t *size, wfc_error *error) {
    const wfc_ruleset *ruleset = &inputs->document->ruleset;
    wfc_request *request = &inputs->request;
    wfc_grid *grid = &request->grid;
    *request = (wfc_request){
        .grid = inputs->graph.grid, .nodes = inputs->graph.nodes, .links = flags->links};
    grid->kind = ruleset->grid;
    if (grid->kind == WFC_GRID_GRAPH && flags->graph == NULL) {
        return WFC_REFUSE_AT(error, (wfc_origin){.file = ruleset->file},
                             "these rules are for a graph: give one with --graph FILE");
    }
    if (size != NULL) {
        WFC_TRY(agree_on_size(grid, size, "the output", error));
    }
    if (flags->size != NULL) {
        uint32_t asked[WFC_AXES];
        WFC_TRY(wfc_parse_size(flags->size, grid->kind, asked, error));
        WFC_TRY(check_depth(ruleset, flags->size, error));
        WFC_TRY(agree_on_size(grid, asked, "--size", error));
        WFC_TRY(wfc_located(wfc_grid_check(grid, error), (wfc_origin){.file = "--size"}, error));
    }
    if (flags->cells != NULL) {
        WFC_TRY(load_cells(inputs, flags->cells, error));
    }
    if (grid->size[0] == 0) {
        use_default_size(ruleset, grid);
    }
    WFC_TRY(wfc_grid_check(grid, error));
    if (flags->periodic != NULL) {
        WFC_TRY(parse_periodic(flags->periodic, grid, error));
    }
    return wfc_load_demands(inputs, flags, error);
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

#include "options/request.h"

#include "options/demands.h"
#include "rules/box.h"
#include "support/origin.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SAMPLE_SIZE = 48,
    DEFAULT_TILED_SIZE = 24,
    DEFAULT_CUBE_SIZE = 12,
};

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

wfc_status wfc_check_link_flags(const wfc_ruleset *ruleset, const wfc_problem_flags *flags,
                                wfc_error *error) {
    const wfc_link_rules *links = &flags->links;
    if ((links->connected || links->single_loop || links->coverage > 0) && !has_links(ruleset)) {
        return WFC_REFUSE(error,
                          "--connected, --single-loop and --coverage need links, and %s; "
                          "--region NAME joins cells without them",
                          ruleset->sample ? "a sample has none" : "no tile here has any");
    }
    return WFC_OK;
}

uint32_t wfc_axes_in_size(const char *size) {
    uint32_t count = size != NULL;
    for (; size != NULL && *size != '\0'; size++) {
        count += *size == 'x' || *size == 'X';
    }
    return count;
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

/* A stray blank row splits a sample into layers. A size with no depth reveals that slip. */
static wfc_status check_depth(const wfc_ruleset *ruleset, const char *size, wfc_error *error) {
    if (ruleset->sample == NULL || ruleset->sample->raster.lines == NULL ||
        ruleset->grid != WFC_GRID_CUBE || wfc_axes_in_size(size) != 2) {
        return WFC_OK;
    }
    const wfc_raster *sample = &ruleset->sample->raster;
    return WFC_REFUSE_AT(
        error, wfc_raster_origin(sample, (size_t)sample->size[0] * sample->size[1]),
        "the blank row above starts a new layer, so the sample was read as a cube, but "
        "--size %s has no depth; remove the row, or give WxHxD",
        size);
}

static wfc_status load_cells(const wfc_request_builder *builder, const char *path,
                             wfc_error *error) {
    const wfc_sources *sources = builder->sources;
    wfc_request *request = builder->request;
    wfc_raster *cells = wfc_pool_array(builder->pool, 1, sizeof *cells);
    if (cells == NULL) {
        return wfc_out_of_memory(error);
    }
    if (request->grid.size[0] != 0) {
        WFC_TRY(wfc_grid_check(&request->grid, error));
    }
    WFC_TRY(sources->read_cells(sources->context, path, request, cells, error));
    request->cells = cells;
    return agree_on_size(&request->grid, cells->size, path, error);
}

static void use_default_size(const wfc_ruleset *ruleset, wfc_grid *grid) {
    const bool cube = grid->kind == WFC_GRID_CUBE;
    const uint32_t flat = ruleset->sample ? DEFAULT_SAMPLE_SIZE : DEFAULT_TILED_SIZE;
    grid->size[0] = grid->size[1] = cube ? DEFAULT_CUBE_SIZE : flat;
    grid->size[2] = cube ? DEFAULT_CUBE_SIZE : 1;
}

/* A staggered map's names end in "@1" in a shifted line and "@0" in any other, and its demand on a
 * side says which the first line is. A grid that is given, as a solution or as pins, decides that.
 */
static wfc_status settle_stagger(const wfc_grid *grid, const wfc_raster *given,
                                 wfc_side_demand *side, wfc_error *error) {
    static const char *const LINES[] = {"@0", "@1"};
    const uint32_t axis = side->side / 2;
    if (side->tiles == NULL || axis > 1 ||
        (strcmp(side->tiles, LINES[0]) != 0 && strcmp(side->tiles, LINES[1]) != 0)) {
        return WFC_OK;
    }
    if (grid->periodic[axis] && grid->size[axis] % 2 == 1) {
        return WFC_REFUSE(
            error,
            "--periodic: a staggered or hexagonal map needs an even number of %s to wrap, not %u",
            axis == 0 ? "columns" : "rows", grid->size[axis]);
    }
    for (size_t cell = 0; given && given->names && cell < wfc_box_volume(given->size); cell++) {
        const char *ending = strrchr(given->names[given->values[cell]], '@');
        if (ending != NULL) {
            const size_t line = axis == 0 ? cell % given->size[0] : cell / given->size[0];
            side->tiles = LINES[(line + (ending[1] == '1')) % 2];
            break;
        }
    }
    return WFC_OK;
}

wfc_status wfc_build_request(const wfc_sources *sources, const wfc_problem_flags *flags,
                             const wfc_raster *output, wfc_pool *pool, wfc_request *request,
                             wfc_error *error) {
    wfc_sources settled = *sources;
    const wfc_request_builder builder = {&settled, pool, request};
    const wfc_ruleset *ruleset = sources->ruleset;
    wfc_grid *grid = &request->grid;
    *request =
        (wfc_request){.grid = sources->graph, .nodes = sources->nodes, .links = flags->links};
    grid->kind = ruleset->grid;
    if (grid->kind == WFC_GRID_GRAPH && grid->size[0] == 0) {
        return WFC_REFUSE_AT(error, (wfc_origin){.file = ruleset->file},
                             "these rules are for a graph: give one with --graph FILE");
    }
    if (output != NULL) {
        WFC_TRY(agree_on_size(grid, output->size, "the output", error));
    }
    if (flags->size != NULL) {
        uint32_t asked[WFC_AXES];
        WFC_TRY(wfc_parse_size(flags->size, grid->kind, asked, error));
        WFC_TRY(check_depth(ruleset, flags->size, error));
        WFC_TRY(agree_on_size(grid, asked, "--size", error));
        WFC_TRY(wfc_located(wfc_grid_check(grid, error), (wfc_origin){.file = "--size"}, error));
    }
    if (flags->cells != NULL) {
        WFC_TRY(load_cells(&builder, flags->cells, error));
    }
    if (grid->size[0] == 0) {
        use_default_size(ruleset, grid);
    }
    WFC_TRY(wfc_grid_check(grid, error));
    if (flags->periodic != NULL) {
        WFC_TRY(parse_periodic(flags->periodic, grid, error));
    }
    WFC_TRY(settle_stagger(grid, output ? output : request->cells, &settled.side, error));
    return wfc_add_demands(&builder, flags, error);
}

#include "checks/demands.h"

#include "pieces/sockets.h"
#include "support/demand_text.h"
#include "support/networks.h"
#include "support/origin.h"

#include <math.h>
#include <string.h>

bool wfc_cell_admits(const wfc_demands *demands, uint32_t cell, uint32_t piece) {
    if (demands->request->cells == NULL) {
        return true;
    }
    const uint32_t value = demands->request->cells->values[cell];
    if (demands->cells == NULL) {
        return wfc_colour_is_clear(value) || wfc_piece_coloured(demands->checker, value) == piece;
    }
    const wfc_cell_demand *demand = &demands->cells[value];
    return demand->admitted == NULL ||
           wfc_piece_is_among(piece, demand->admitted, demand->admitted_count);
}

bool wfc_cell_on_side(const wfc_demands *demands, uint32_t cell, wfc_face side) {
    const uint32_t *size = demands->request->grid.size;
    uint32_t at[WFC_AXES];
    wfc_coordinates_in(size, cell, at);
    return at[side / 2] == (side % 2 == 0 ? size[side / 2] - 1 : 0);
}

bool wfc_cell_spared(const wfc_demands *demands, uint32_t cell, const wfc_side_demand *demand) {
    bool spared = false;
    for (wfc_face side = 0; demand->except >> side != 0 && side < WFC_MAX_FACES; side++) {
        spared |= wfc_has_face(demand->except, side) && wfc_cell_on_side(demands, cell, side);
    }
    return spared;
}

bool wfc_place_admits(const wfc_demands *demands, uint32_t cell, uint32_t piece) {
    for (size_t i = 0; i < demands->request->side_count; i++) {
        const wfc_side_demand *side = &demands->request->sides[i];
        if (!demands->sides[i][piece] && wfc_cell_on_side(demands, cell, side->side) &&
            !wfc_cell_spared(demands, cell, side)) {
            return false;
        }
    }
    return wfc_cell_admits(demands, cell, piece);
}

uint32_t wfc_cells_to_cover(const wfc_checked_network *network, uint32_t present) {
    return (uint32_t)fmax(0, ceil(network->rules.coverage * present - 1e-9));
}

uint32_t wfc_faces_in_need(const wfc_demands *demands, uint32_t piece) {
    uint32_t faces = demands->checker->pieces[piece].seam_faces;
    for (uint32_t i = 0; i < demands->network_count; i++) {
        faces |=
            demands->networks[i].rules.closed ? demands->networks[i].pieces[piece].open_faces : 0U;
    }
    return faces;
}

uint32_t wfc_cells_present(const wfc_demands *demands) {
    uint32_t present = 0;
    for (uint32_t cell = 0; cell < demands->cell_count; cell++) {
        present += !wfc_cell_removed(demands, cell);
    }
    return present;
}

wfc_count_demand wfc_count_in_cells(const wfc_demands *demands, size_t index) {
    const wfc_count_demand given = demands->request->counts[index];
    if (given.per == 0) {
        return given;
    }
    const uint64_t present = wfc_cells_present(demands);
    const uint64_t least = present * given.min;
    const uint64_t most = given.max > given.per ? present : present * given.max / given.per;
    const uint32_t floor = (uint32_t)(least / given.per);
    const bool whole = least % given.per == 0;
    if (!whole && most == floor) {
        return (wfc_count_demand){.tiles = given.tiles, .min = floor, .max = floor + 1};
    }
    return (wfc_count_demand){.tiles = given.tiles, .min = floor + !whole, .max = (uint32_t)most};
}

/* Where in its file a name of a raster is first used. */
static wfc_origin origin_of_name(const wfc_raster *raster, uint32_t name) {
    for (uint32_t cell = 0; raster->lines != NULL && cell < wfc_cells_in(raster->size); cell++) {
        if (raster->values[cell] == name) {
            return wfc_raster_origin(raster, cell);
        }
    }
    return (wfc_origin){raster->file, 0};
}

static wfc_status read_cells(wfc_demands *demands, wfc_pool *pool, wfc_error *error) {
    const wfc_checker *checker = demands->checker;
    const wfc_raster *cells = demands->request->cells;
    if (memcmp(cells->size, demands->request->grid.size, sizeof cells->size) != 0) {
        return WFC_REFUSE(error, "the pinned cells are not of the grid's size");
    }
    if (cells->names == NULL) {
        return wfc_sample_is_image(checker)
                   ? WFC_OK
                   : WFC_REFUSE(error, "only an image sample can be pinned by an image");
    }
    demands->cells = wfc_pool_zeroed(pool, cells->name_count, sizeof *demands->cells);
    if (demands->cells == NULL) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t i = 0; i < cells->name_count; i++) {
        const char *name = cells->names[i];
        wfc_cell_demand *demand = &demands->cells[i];
        wfc_status status = WFC_OK;
        if (strcmp(name, WFC_NAME_REMOVED) == 0 && wfc_piece_named(checker, name) == WFC_NO_PIECE) {
            demand->removed = true;
        } else if (name[0] != '\0' && strcmp(name, WFC_NAME_UNDECIDED) != 0) {
            status = wfc_pieces_listed(checker, name, WFC_NAMING_ANY, pool, &demand->admitted,
                                       &demand->admitted_count, error);
        }
        if (status != WFC_OK) {
            return wfc_located(status, origin_of_name(cells, i), error);
        }
    }
    return WFC_OK;
}

static bool shows_socket(const wfc_checker *checker, const wfc_piece *piece,
                         const wfc_side_demand *demand) {
    /* The top and the bottom of a hex each have a second face, two further on. */
    const bool two_faces = checker->ruleset->grid == WFC_GRID_HEX && demand->side / 2 == 1;
    return wfc_socket_satisfies(checker, piece->sockets[demand->side], demand->socket) &&
           (!two_faces ||
            wfc_socket_satisfies(checker, piece->sockets[demand->side + 2], demand->socket));
}

static wfc_status read_side(const wfc_checker *checker, const wfc_side_demand *demand,
                            wfc_pool *pool, bool **admitted, wfc_error *error) {
    const wfc_grid_kind kind = checker->ruleset->grid;
    if (kind == WFC_GRID_GRAPH || demand->side >= (kind == WFC_GRID_CUBE ? WFC_MAX_FACES : 4)) {
        return WFC_REFUSE(error, "the grid has no such side");
    }
    if (demand->tiles != NULL) {
        const wfc_status status =
            wfc_pieces_selected(checker, demand->tiles, WFC_NAMING_ANY, pool, admitted, error);
        if (status != WFC_OK) {
            return status;
        }
    } else {
        *admitted = wfc_pool_array(pool, checker->piece_count, sizeof **admitted);
        if (*admitted == NULL) {
            return wfc_out_of_memory(error);
        }
        memset(*admitted, true, checker->piece_count);
    }
    for (uint32_t piece = 0; demand->socket.columns > 0 && piece < checker->piece_count; piece++) {
        (*admitted)[piece] &= shows_socket(checker, &checker->pieces[piece], demand);
    }
    return WFC_OK;
}

static wfc_status read_selectors(wfc_demands *demands, wfc_pool *pool, wfc_error *error) {
    const wfc_checker *checker = demands->checker;
    const wfc_request *request = demands->request;
    demands->sides = wfc_pool_array(
        pool, request->side_count + request->count_count + request->spacing_count, sizeof(bool *));
    if (demands->sides == NULL) {
        return wfc_out_of_memory(error);
    }
    demands->counted = demands->sides + request->side_count;
    demands->spaced = demands->counted + request->count_count;
    wfc_status status = WFC_OK;
    for (size_t i = 0; status == WFC_OK && i < request->side_count; i++) {
        status = read_side(checker, &request->sides[i], pool, &demands->sides[i], error);
        status = wfc_located(status, (wfc_origin){.file = request->called.side}, error);
    }
    for (size_t i = 0; status == WFC_OK && i < request->count_count; i++) {
        status = wfc_pieces_selected(checker, request->counts[i].tiles, WFC_NAMING_COUNTED, pool,
                                     &demands->counted[i], error);
        status = wfc_located(status, (wfc_origin){.file = request->called.count}, error);
    }
    for (size_t i = 0; status == WFC_OK && i < request->spacing_count; i++) {
        status = wfc_pieces_selected(checker, request->spacings[i].tiles, WFC_NAMING_COUNTED, pool,
                                     &demands->spaced[i], error);
        status = wfc_located(status, (wfc_origin){.file = request->called.spacing}, error);
    }
    return status;
}

static wfc_status read_levels(wfc_demands *demands, wfc_pool *pool, wfc_error *error) {
    const wfc_request *request = demands->request;
    demands->level_sets = wfc_pool_zeroed(pool, request->level_count, sizeof *demands->level_sets);
    for (size_t i = 0; !pool->failed && i < request->level_count; i++) {
        const wfc_level_demand *level = &request->levels[i];
        WFC_TRY(wfc_level_admit(level->kind, level->axes, request->grid.kind, error));
        for (uint32_t k = 0; k < wfc_level_form_of(level->kind)->sets; k++) {
            WFC_TRY(
                wfc_located(wfc_pieces_selected(demands->checker, level->tiles[k], WFC_NAMING_ANY,
                                                pool, &demands->level_sets[i][k], error),
                            (wfc_origin){.file = request->called.levels[level->kind]}, error));
        }
        if (level->kind == WFC_LEVEL_REGION && demands->walkable == NULL &&
            demands->checker->most_links == 0) {
            demands->walkable = demands->level_sets[i][0];
        }
        for (uint32_t axis = 0; level->kind == WFC_LEVEL_MIRROR && axis < WFC_AXES; axis++) {
            if (level->axes >> axis & 1U) {
                demands->reflections[axis] = wfc_reflection_in(demands->checker, axis, pool);
            }
        }
    }
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    for (size_t i = 0; i < request->level_count; i++) {
        if (wfc_level_is_route(request->levels[i].kind) && demands->checker->most_links == 0 &&
            demands->walkable == NULL) {
            return wfc_refuse_route(request->levels[i].kind, error);
        }
        if (request->levels[i].kind == WFC_LEVEL_JOIN && demands->checker->most_links == 0) {
            return wfc_refuse_join(error);
        }
    }
    return WFC_OK;
}

static wfc_status ask_of(wfc_demands *demands, uint32_t network, wfc_link_rules rules,
                         wfc_error *error) {
    rules.loops |= rules.single_loop;
    rules.closed |= rules.loops;
    wfc_add_link_rules(&demands->networks[network].rules, &rules);
    wfc_add_link_rules(&demands->links, &rules);
    return rules.coverage >= 0 && rules.coverage <= 1
               ? WFC_OK
               : WFC_REFUSE(error, "the coverage must be from 0 to 1");
}

static wfc_status read_networks(wfc_demands *demands, wfc_pool *pool, wfc_error *error) {
    const wfc_checker *checker = demands->checker;
    const wfc_request *request = demands->request;
    demands->network_count = checker->network_count > 0 ? checker->network_count : 1;
    for (uint32_t i = 0; i < demands->network_count; i++) {
        demands->networks[i].name = checker->networks[i];
        demands->networks[i].pieces = wfc_pieces_of_network(checker, i, pool);
        WFC_TRY(ask_of(demands, i, request->links, error));
    }
    for (size_t i = 0; i < request->network_count; i++) {
        uint32_t network = 0;
        WFC_TRY(wfc_find_network(checker->networks, request->networks[i].network, &network, error));
        WFC_TRY(ask_of(demands, network, request->networks[i].links, error));
    }
    return pool->failed ? wfc_out_of_memory(error) : WFC_OK;
}

/* Whether the rows of the ground below its first stay the same when moved a step along. */
static bool ground_runs_level(const wfc_checker *checker) {
    const uint32_t *ground = (const void *)checker->patterns.keys[checker->ground];
    const uint32_t side = checker->window[0];
    bool level = true;
    for (const uint32_t *row = ground + side; row < ground + side * side; row += side) {
        level &= memcmp(row, row + 1, (side - 1) * sizeof *row) == 0;
    }
    return level;
}

static wfc_status place_windows(wfc_demands *demands, wfc_error *error) {
    const wfc_checker *checker = demands->checker;
    const wfc_grid *grid = &demands->request->grid;
    demands->ground_hangs =
        checker->ground != WFC_NO_KEY && checker->ruleset->sample->wrap && !grid->periodic[1];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const bool everywhere = grid->periodic[axis] || (axis == 1 && demands->ground_hangs);
        if (!everywhere && grid->size[axis] < checker->window[axis]) {
            return WFC_REFUSE(error, "the output is smaller than a pattern");
        }
        demands->windows[axis] = grid->size[axis] - (everywhere ? 0 : checker->window[axis] - 1);
    }
    demands->ground_clashes = demands->ground_hangs &&
                              (grid->periodic[0] || demands->windows[0] > 1) &&
                              !ground_runs_level(checker);
    return WFC_OK;
}

wfc_status wfc_demands_read(const wfc_checker *checker, const wfc_request *request, wfc_pool *pool,
                            wfc_demands *demands, wfc_error *error) {
    *demands = (wfc_demands){
        .checker = checker, .request = request, .cell_count = wfc_cells_in(request->grid.size)};
    if (request->grid.kind != checker->ruleset->grid) {
        return WFC_REFUSE(error, "the grid is not of the ruleset's kind");
    }
    WFC_TRY(read_networks(demands, pool, error));
    wfc_status status = wfc_layout_admit(&request->grid, error);
    status = status == WFC_OK ? wfc_admit_turns(checker, &request->grid, error) : status;
    if (status == WFC_OK) {
        status = place_windows(demands, error);
    }
    if (status == WFC_OK && request->cells != NULL) {
        status = read_cells(demands, pool, error);
    }
    if (status == WFC_OK) {
        status = read_levels(demands, pool, error);
    }
    return status == WFC_OK ? read_selectors(demands, pool, error) : status;
}

wfc_status wfc_admit_output(const wfc_checker *checker, const wfc_request *request,
                            const wfc_raster *output, wfc_error *error) {
    const uint32_t *size = request->grid.size;
    if (memcmp(output->size, size, sizeof output->size) != 0) {
        return WFC_REFUSE(error, "the output is %ux%ux%u, but the grid is %ux%ux%u",
                          output->size[0], output->size[1], output->size[2], size[0], size[1],
                          size[2]);
    }
    return output->names != NULL || wfc_sample_is_image(checker)
               ? WFC_OK
               : WFC_REFUSE(error, "the output is an image, but the rules are about names");
}

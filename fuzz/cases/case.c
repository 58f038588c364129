/* Reading a case's problem, options and calls. */
#include "cases/reading.h"

#include "cli/options.h"
#include "support/array.h"
#include "support/demand_text.h"
#include "support/error.h"
#include "support/intern.h"

#include <string.h>

const char *const wfc_case_calls[WFC_CALLS] = {"reset",   "step",    "run",  "place", "snapshot",
                                               "restore", "release", "load", "edit",  "oracle"};
const char *const wfc_case_amounts[WFC_CALLS] = {
    [WFC_CALL_RESET] = "seed",   [WFC_CALL_STEP] = "steps",   [WFC_CALL_RESTORE] = "back",
    [WFC_CALL_RELEASE] = "back", [WFC_CALL_LOAD] = "changes", [WFC_CALL_EDIT] = "radius"};

static wfc_face read_face(wfc_case_reader *reader, const char *name) {
    return (wfc_face)wfc_case_word(reader, name, wfc_face_names(WFC_GRID_CUBE), WFC_MAX_FACES);
}

static void read_grid(wfc_case_reader *reader, const json_t *problem, wfc_grid *grid) {
    static const char *const axes[WFC_AXES] = {"x", "y", "z"};
    grid->size[0] = grid->size[1] = grid->size[2] = 1;
    wfc_case_place(reader, "size", json_object_get(problem, "size"), grid->size);
    const json_t *periodic = json_object_get(problem, "periodic");
    for (size_t i = 0; i < json_array_size(periodic); i++) {
        const char *axis = json_string_value(json_array_get(periodic, i));
        grid->periodic[wfc_case_word(reader, axis, axes, WFC_AXES)] = true;
    }
    const json_t *list = json_object_get(problem, "edges");
    wfc_edge *edges = wfc_case_list(reader, "edges", list, sizeof *edges, &grid->edge_count);
    wfc_face *to_faces = wfc_case_list(reader, "edges", list, sizeof *to_faces, &grid->edge_count);
    for (size_t i = 0; edges != NULL && i < grid->edge_count; i++) {
        int from = 0;
        int to = 0;
        const char *face = NULL;
        const char *to_face = NULL;
        json_t *edge = json_array_get(list, i);
        wfc_case_unpack(reader, "edge", edge, json_array_size(edge) > 3 ? "[iiss]" : "[iis]", &from,
                        &to, &face, &to_face);
        edges[i] = (wfc_edge){(uint32_t)from, (uint32_t)to, read_face(reader, face)};
        to_faces[i] = to_face ? read_face(reader, to_face) : edges[i].face ^ 1U;
        grid->to_faces = to_face ? to_faces : grid->to_faces;
    }
    grid->edges = edges;
    wfc_error problem_found;
    if (wfc_grid_check(grid, &problem_found) != WFC_OK) {
        wfc_case_refuse(reader, "problem", problem_found.message);
    } else if (wfc_grid_cell_count(grid) > WFC_CASE_MAX_CELLS) {
        wfc_case_refuse(reader, "size", "a case has at most 65536 cells");
    }
}

static const wfc_raster *read_cells(wfc_case_reader *reader, const json_t *list,
                                    const wfc_grid *grid) {
    const uint32_t *size = grid->size;
    uint32_t *values = wfc_pool_zeroed(reader->pool, wfc_grid_cell_count(grid), sizeof *values);
    wfc_interner names = {.pool = reader->pool};
    wfc_intern(&names, "", 0);
    for (size_t i = 0; values != NULL && i < json_array_size(list); i++) {
        json_t *place = NULL;
        const char *tiles = "";
        uint32_t at[WFC_AXES] = {0};
        wfc_case_unpack(reader, "cell", json_array_get(list, i), "{s?o ss}", "at", &place, "tiles",
                        &tiles);
        wfc_case_place(reader, "at", place, at);
        values[at[0] % size[0] + size[0] * (at[1] % size[1] + size[1] * (at[2] % size[2]))] =
            wfc_intern(&names, tiles, strlen(tiles));
    }
    const wfc_raster cells = {.size = {size[0], size[1], size[2]},
                              .values = values,
                              .names = names.keys,
                              .name_count = names.count};
    return wfc_pool_copy(reader->pool, &cells, 1, sizeof cells);
}

static void read_sides(wfc_case_reader *reader, const json_t *list, wfc_request *request) {
    wfc_side_demand *sides =
        wfc_case_list(reader, "sides", list, sizeof *sides, &request->side_count);
    for (size_t i = 0; i < request->side_count; i++) {
        const char *side = NULL;
        const char *socket = NULL;
        wfc_case_unpack(reader, "side", json_array_get(list, i), "{ss s?s s?s}", "side", &side,
                        "tiles", &sides[i].tiles, "socket", &socket);
        sides[i].side = read_face(reader, side);
        sides[i].socket = wfc_case_socket(reader, socket);
    }
    request->sides = sides;
}

static void read_counts(wfc_case_reader *reader, const json_t *list, wfc_request *request) {
    wfc_count_demand *counts =
        wfc_case_list(reader, "counts", list, sizeof *counts, &request->count_count);
    for (size_t i = 0; i < request->count_count; i++) {
        int least = 0;
        int most = -1;
        int per = 0;
        wfc_case_unpack(reader, "count", json_array_get(list, i), "{ss s?i s?i s?i}", "tiles",
                        &counts[i].tiles, "min", &least, "max", &most, "per", &per);
        counts[i].per = (uint32_t)per;
        counts[i].min = (uint32_t)least;
        counts[i].max = (uint32_t)most;
    }
    request->counts = counts;
}

static void read_spacings(wfc_case_reader *reader, const json_t *list, wfc_request *request) {
    wfc_spacing_demand *spacings =
        wfc_case_list(reader, "spacings", list, sizeof *spacings, &request->spacing_count);
    for (size_t i = 0; i < request->spacing_count; i++) {
        int distance = 0;
        wfc_case_unpack(reader, "spacing", json_array_get(list, i), "{ss si}", "tiles",
                        &spacings[i].tiles, "distance", &distance);
        spacings[i].distance = (uint32_t)distance;
    }
    request->spacings = spacings;
}

static void read_levels(wfc_case_reader *reader, const json_t *list, wfc_request *request) {
    const char *names[WFC_LEVEL_KINDS];
    for (wfc_level_kind kind = 0; kind < WFC_LEVEL_KINDS; kind++) {
        names[kind] = wfc_level_name(kind);
    }
    wfc_level_demand *levels =
        wfc_case_list(reader, "levels", list, sizeof *levels, &request->level_count);
    for (size_t i = 0; i < request->level_count; i++) {
        const char *name = names[0];
        json_t *sets = NULL;
        int most = -1;
        int least = 0;
        int axes = 0;
        wfc_case_unpack(reader, "level", json_array_get(list, i), "{ss s?o s?i s?i s?i}", "kind",
                        &name, "tiles", &sets, "min", &least, "max", &most, "axes", &axes);
        levels[i].kind = (wfc_level_kind)wfc_case_word(reader, name, names, WFC_LEVEL_KINDS);
        levels[i].min = (uint32_t)least;
        levels[i].max = (uint32_t)most;
        levels[i].axes = (uint32_t)axes;
        for (uint32_t k = 0; k < wfc_level_form_of(levels[i].kind)->sets; k++) {
            levels[i].tiles[k] = json_string_value(json_array_get(sets, k));
            if (levels[i].tiles[k] == NULL) {
                wfc_case_refuse(reader, "level", "it has too few selectors");
            }
        }
    }
    request->levels = levels;
}

/* A map's factors repeat until they cover the grid. */
static void read_weights(wfc_case_reader *reader, const json_t *list, wfc_request *request) {
    const uint32_t cell_count = wfc_grid_cell_count(&request->grid);
    wfc_weight_demand *maps =
        wfc_case_list(reader, "weights", list, sizeof *maps, &request->weight_count);
    for (size_t i = 0; i < request->weight_count; i++) {
        json_t *given = NULL;
        wfc_case_unpack(reader, "weights", json_array_get(list, i), "{ss so}", "tiles",
                        &maps[i].tiles, "factors", &given);
        const size_t period = json_array_size(given);
        float *factors = wfc_pool_zeroed(reader->pool, cell_count, sizeof *factors);
        for (uint32_t cell = 0; factors != NULL && period > 0 && cell < cell_count; cell++) {
            factors[cell] = (float)json_number_value(json_array_get(given, cell % period));
        }
        maps[i].factors = factors;
    }
    request->weights = maps;
}

static wfc_link_rules link_rules_in(const json_t *object) {
    return (wfc_link_rules){
        .closed = json_object_get(object, "closed") == json_true(),
        .connected = json_object_get(object, "connected") == json_true(),
        .acyclic = json_object_get(object, "acyclic") == json_true(),
        .loops = json_object_get(object, "loops") == json_true(),
        .single_loop = json_object_get(object, "single_loop") == json_true(),
        .coverage = json_number_value(json_object_get(object, "coverage")),
    };
}

static void read_networks(wfc_case_reader *reader, const json_t *list, wfc_request *request) {
    wfc_network_demand *networks =
        wfc_case_list(reader, "networks", list, sizeof *networks, &request->network_count);
    for (size_t i = 0; i < request->network_count; i++) {
        const json_t *item = json_array_get(list, i);
        networks[i] = (wfc_network_demand){json_string_value(json_object_get(item, "network")),
                                           link_rules_in(item)};
    }
    request->networks = networks;
}

static void read_problem(wfc_case_reader *reader, json_t *problem, wfc_request *request) {
    static const char *const keys[] = {"size",        "periodic",  "edges",    "cells",
                                       "sides",       "counts",    "spacings", "weights",
                                       "closed",      "connected", "acyclic",  "loops",
                                       "single_loop", "coverage",  "levels",   "networks"};
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(problem, key, value) {
        wfc_case_word(reader, key, keys, WFC_COUNT_OF(keys));
    }
    read_grid(reader, problem, &request->grid);
    if (reader->refused) {
        return;
    }
    const json_t *cells = json_object_get(problem, "cells");
    request->cells = cells ? read_cells(reader, cells, &request->grid) : NULL;
    read_sides(reader, json_object_get(problem, "sides"), request);
    read_counts(reader, json_object_get(problem, "counts"), request);
    read_spacings(reader, json_object_get(problem, "spacings"), request);
    read_levels(reader, json_object_get(problem, "levels"), request);
    read_weights(reader, json_object_get(problem, "weights"), request);
    read_networks(reader, json_object_get(problem, "networks"), request);
    request->links = link_rules_in(problem);
}

/* A SIMD level that this CPU lacks becomes the portable one, so that a case runs anywhere. */
static void read_options(wfc_case_reader *reader, json_t *object, wfc_options *options) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(object, name, value) {
        wfc_error problem;
        const char *text =
            json_is_string(value) || json_is_true(value) ? json_string_value(value) : "";
        if (wfc_set_option(wfc_solver_group(options), name, text, reader->pool, &problem) !=
            WFC_OK) {
            wfc_case_refuse(reader, "options", problem.message);
        }
    }
    options->simd = wfc_simd_available(options->simd) ? options->simd : WFC_SIMD_OFF;
}

static uint32_t number_at(const json_t *object, const char *key) {
    return key ? (uint32_t)json_integer_value(json_object_get(object, key)) : 0;
}

static void read_calls(wfc_case_reader *reader, const json_t *list, wfc_case *result) {
    wfc_call *calls = wfc_case_list(reader, "calls", list, sizeof *calls, &result->call_count);
    for (size_t i = 0; i < result->call_count; i++) {
        const json_t *item = json_array_get(list, i);
        const uint32_t kind = wfc_case_word(
            reader, json_string_value(json_object_get(item, "call")), wfc_case_calls, WFC_CALLS);
        calls[i] = (wfc_call){(wfc_call_kind)kind, number_at(item, "cell"), number_at(item, "tile"),
                              number_at(item, wfc_case_amounts[kind])};
    }
    result->calls = calls;
}

wfc_status wfc_case_read(json_t *root, wfc_pool *pool, wfc_case *result, wfc_error *error) {
    if (number_at(root, "version") != WFC_CASE_FORMAT) {
        return WFC_REFUSE(error, "this is not a case of version %d", WFC_CASE_FORMAT);
    }
    wfc_case_reader reader = {pool, error, false};
    json_t *unused = NULL;
    json_t *rules = NULL;
    json_t *problem = NULL;
    json_t *options = NULL;
    json_t *twin = NULL;
    json_t *calls = NULL;
    json_int_t seed = 0;
    json_int_t budget = 0;
    int hooks = 0;
    int failing = 0;
    int skipped_attempts = 0;
    int threshold = 0;
    wfc_case_unpack(&reader, "case", root, "{so s?o so s?o s?o s?o s?o s?I sI s?b s?i s?i s?i}",
                    "version", &unused, "finding", &unused, "rules", &rules, "problem", &problem,
                    "options", &options, "twin", &twin, "calls", &calls, "seed", &seed, "budget",
                    &budget, "hooks", &hooks, "failing_allocation", &failing, "stalls",
                    &skipped_attempts, "sight", &threshold);
    if (budget < 1) {
        wfc_case_refuse(&reader, "budget", "it must be 1 or more");
    }
    *result = (wfc_case){.options = wfc_default_options(),
                         .seed = (uint64_t)seed,
                         .skipped_attempts = (uint32_t)skipped_attempts,
                         .threshold = (uint32_t)threshold,
                         .hooks = hooks != 0,
                         .failing_allocation = (uint32_t)failing};
    result->options.budget = (uint64_t)budget;
    wfc_case_rules(&reader, rules, &result->ruleset);
    result->request.grid.kind = result->ruleset.grid;
    read_problem(&reader, problem, &result->request);
    read_options(&reader, options, &result->options);
    result->twin = result->options;
    read_options(&reader, twin, &result->twin);
    read_calls(&reader, calls, result);
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    return reader.refused ? WFC_INVALID : WFC_OK;
}

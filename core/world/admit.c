/* What a world can be made of, and which windows it has. */
#include "world/state.h"

#include <inttypes.h>

/* What the request asks of the grid as a whole, or NULL. */
static const char *whole_grid_demand(const wfc_request *request) {
    const wfc_link_rules *links = &request->links;
    const struct {
        bool asked;
        const char *what;
    } demands[] = {
        {request->cells != NULL, "pinned or removed cells"},
        {request->weight_count > 0, "a weight map"},
        {links->single_loop, "a single loop"},
        {links->loops, "closed loops"},
        {links->connected, "one connected network"},
        {links->closed, "a closed border"},
        {links->acyclic, "a ban on cycles"},
        {links->coverage > 0, "a coverage"},
        {request->network_count > 0, "a rule about a network"},
        {request->count_count > 0, "a count"},
        {request->spacing_count > 0, "a spacing"},
        {request->level_count > 0, "a rule about regions, runs, mirrors, joins or routes"},
    };
    for (size_t i = 0; i < sizeof demands / sizeof *demands; i++) {
        if (demands[i].asked) {
            return demands[i].what;
        }
    }
    return NULL;
}

/* Why an axis has ends, or NULL if it has none. */
static const char *cause_of_ends(const wfc_model *model, const wfc_request *request,
                                 uint32_t axis) {
    const wfc_sample *sample = model->ruleset->sample;
    if (axis == 2 && request->grid.kind != WFC_GRID_CUBE) {
        return "the grid is flat";
    }
    if (axis == 1 && sample != NULL && sample->ground != 0) {
        return "the sample has a ground";
    }
    for (size_t i = 0; i < request->side_count; i++) {
        if ((uint32_t)request->sides[i].side / 2 == axis) {
            return sample != NULL ? "it has a demand on a side, a ground, or a map's stagger"
                                  : "it has a demand on a side";
        }
    }
    return request->grid.periodic[axis] ? "it wraps" : NULL;
}

wfc_status wfc_world_admit(wfc_world *world, const wfc_model *model, const wfc_request *request,
                           wfc_error *error) {
    world->kind = request->grid.kind;
    if (world->kind == WFC_GRID_GRAPH) {
        return WFC_REFUSE(error, "an endless world needs a square, cube or hex grid, not a graph");
    }
    WFC_TRY(wfc_grid_check(&request->grid, error));
    const char *demand = whole_grid_demand(request);
    if (demand != NULL) {
        return WFC_REFUSE(error, "an endless world cannot have %s, which is about a whole grid",
                          demand);
    }
    if (world->options.variant != WFC_VARIANT_FAST ||
        world->options.recovery != WFC_RECOVERY_AUTO) {
        return WFC_REFUSE(error, "an endless world needs the fast variant and automatic recovery");
    }
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        world->cause_of_ends[axis] = cause_of_ends(model, request, axis);
        world->endless[axis] = world->cause_of_ends[axis] == NULL;
    }
    if (wfc_endless_axes(world) == 0) {
        return WFC_REFUSE(error, "an endless world needs an axis that does not wrap, and has no "
                                 "demand on its sides");
    }
    if (world->kind == WFC_GRID_HEX && wfc_endless_axes(world) < 2) {
        return WFC_REFUSE(error, "an endless world of hexes cannot wrap, or have a side");
    }
    return WFC_OK;
}

wfc_status wfc_world_check_window(const wfc_world *world, const int64_t corner[WFC_AXES],
                                  const uint32_t size[WFC_AXES], wfc_error *error) {
    WFC_TRY(wfc_grid_check(&(wfc_grid){world->kind, .size = {size[0], size[1], size[2]}}, error));
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const int64_t first = corner[axis];
        const int name = (int)('x' + axis);
        if (first < -WFC_WORLD_REACH || first > WFC_WORLD_REACH) {
            return WFC_REFUSE(error, "the window's %c is further from 0 than %" PRId64, name,
                              WFC_WORLD_REACH);
        }
        if (!world->endless[axis] && (first < 0 || first + size[axis] > world->pitch[axis])) {
            return WFC_REFUSE(error,
                              "the window at %c = %" PRId64
                              " leaves the world, which is not endless along %c: %s",
                              name, first, name, world->cause_of_ends[axis]);
        }
    }
    if (world->kind == WFC_GRID_HEX && corner[1] % 2 != 0) {
        return WFC_REFUSE(error, "a window of hexes must start on an even row, since odd rows sit "
                                 "half a cell to the right");
    }
    return WFC_OK;
}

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

static void find_endless_axes(wfc_world *world, const wfc_model *model,
                              const wfc_request *request) {
    const wfc_sample *sample = model->ruleset->sample;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        bool ends = request->grid.periodic[axis] || (axis == 2 && world->kind != WFC_GRID_CUBE) ||
                    (axis == 1 && sample != NULL && sample->ground != 0);
        for (size_t i = 0; i < request->side_count; i++) {
            ends |= (uint32_t)request->sides[i].side / 2 == axis;
        }
        world->endless[axis] = !ends;
    }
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
    find_endless_axes(world, model, request);
    if (wfc_endless_axes(world) == 0) {
        return WFC_REFUSE(error, "an endless world needs an axis that does not wrap, and has no "
                                 "demand on its sides");
    }
    if (world->kind == WFC_GRID_HEX && wfc_endless_axes(world) < 2) {
        return WFC_REFUSE(error, "an endless world of hexes cannot wrap, or have a side");
    }
    return WFC_OK;
}

wfc_status wfc_world_admit_window(const wfc_world *world, const wfc_extent *window,
                                  wfc_error *error) {
    const uint32_t *size = window->size;
    WFC_TRY(wfc_grid_check(&(wfc_grid){world->kind, .size = {size[0], size[1], size[2]}}, error));
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const int64_t corner = window->corner[axis];
        const int name = (int)('x' + axis);
        if (corner < -WFC_WORLD_REACH || corner > WFC_WORLD_REACH) {
            return WFC_REFUSE(error, "the window's %c is further from 0 than %" PRId64, name,
                              WFC_WORLD_REACH);
        }
        if (!world->endless[axis] && (corner < 0 || corner + size[axis] > world->pitch[axis])) {
            return WFC_REFUSE(error,
                              "the window has %c from %" PRId64 " to %" PRId64
                              ", but along that axis the world has only 0 to %u",
                              name, corner, corner + size[axis] - 1, world->pitch[axis] - 1);
        }
    }
    if (world->kind == WFC_GRID_HEX && window->corner[1] % 2 != 0) {
        return WFC_REFUSE(error, "a window of hexes must start on an even row, since odd rows sit "
                                 "half a cell to the right");
    }
    return WFC_OK;
}

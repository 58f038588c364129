/* Blocks must fit the features: a small one can hold no building, and a large one seldom closes. So
 * each shape gets a share of the work that follows what it has lately gained for its work. Gains
 * fall as the mix improves, so each is measured against the others of its time. */
#include "search/mix.h"

#include <math.h>

#include "support/array.h"

static uint64_t cells_in(const wfc_shape *shape) {
    return (uint64_t)shape->size[0] * shape->size[1] * shape->size[2];
}

static void add(wfc_shapes *shapes, const wfc_grid *grid, wfc_shape shape) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        shape.size[axis] = wfc_min(shape.size[axis], grid->size[axis]);
    }
    bool wanted = cells_in(&shape) <= WFC_LARGEST_REDRAW;
    for (uint32_t i = 0; i < shapes->count && !shape.grows; i++) {
        wanted &= memcmp(shapes->items[i].size, shape.size, sizeof shape.size) != 0;
    }
    if (wanted) {
        shape.turn = (double)cells_in(&shape);
        shapes->items[shapes->count++] = shape;
    }
}

void wfc_shapes_begin(wfc_shapes *shapes, const wfc_grid *grid, bool tiny) {
    static const uint32_t sides[] = {2, 4, 6, 9, 13, 19, 28, 40, 56, 90};
    _Static_assert(WFC_COUNT_OF(sides) + WFC_AXES + 1 <= WFC_MOST_SHAPES, "room for all");
    const bool graph = grid->kind == WFC_GRID_GRAPH;
    *shapes = (wfc_shapes){0};
    for (size_t i = tiny ? 0 : 1; i < WFC_COUNT_OF(sides); i++) {
        add(shapes, grid,
            (wfc_shape){.size = {graph ? sides[i] * sides[i] : sides[i], sides[i], sides[i]}});
    }
    /* Strips, for what runs from border to border. */
    const uint32_t width = WFC_STRIP_WIDTH;
    for (uint32_t axis = 0; axis < WFC_AXES && !graph; axis++) {
        wfc_shape strip = {.size = {width, width, width}};
        strip.size[axis] = grid->size[axis];
        if (grid->size[axis] > width) {
            add(shapes, grid, strip);
        }
    }
    if (!graph) {
        add(shapes, grid, (wfc_shape){.size = {9, 9, 9}, .grows = true});
    }
}

wfc_shape *wfc_shapes_next(wfc_shapes *shapes, uint32_t most_cells) {
    wfc_shape *next = &shapes->items[0];
    for (uint32_t i = 1; i < shapes->count; i++) {
        wfc_shape *shape = &shapes->items[i];
        next = shape->turn < next->turn && cells_in(shape) <= most_cells ? shape : next;
    }
    /* One that has had to wait does not then make up for it. */
    next->turn = shapes->now = next->turn > shapes->now ? next->turn : shapes->now;
    return next;
}

void wfc_shapes_report(wfc_shapes *shapes, wfc_shape *shape, double gain, double work,
                       bool favoured) {
    const double fading = 1 / (1 + work / WFC_SHAPE_MEMORY);
    shapes->gain = shapes->gain * fading + gain;
    shapes->work = shapes->work * fading + work;
    shape->gain = shape->gain * WFC_SHAPE_FADING + gain;
    shape->usual = shape->usual * WFC_SHAPE_FADING + work * shapes->gain / shapes->work;
    const double merit = fmin(shape->gain / (shape->usual + 1e-9), 2);
    shape->turn += work / (merit * merit + (favoured ? 1 : WFC_LEAST_MERIT));
}

/* Where districts lie, and in which turn.
 *
 * A fill spreads as a wavefront: a district follows the one before it in its row, and the row
 * before is two districts ahead. So no two of one turn touch, even at a corner, and the front
 * walls in no hole. It starts from a corner: from the middle, each quarter would have a grain of
 * its own. */
#include "search/districts.h"

#include <stdlib.h>

#include "support/tuning.h"

static uint32_t long_axes(const wfc_grid *grid) {
    return (uint32_t)(grid->size[0] > 1) + (grid->size[1] > 1) + (grid->size[2] > 1);
}

/* How long a district is on the axes that are cut, given that the shortest are not. */
static uint32_t fit_side(const wfc_grid *grid, uint32_t side, uint32_t least) {
    const uint64_t wanted = wfc_min(side * side, wfc_grid_cell_count(grid));
    for (side = least;; side += 2) {
        uint64_t cells = 1;
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            cells *= wfc_min(side, grid->size[axis]);
        }
        if (cells >= wanted) {
            return side;
        }
    }
}

static uint32_t for_dimensions(const wfc_grid *grid, uint32_t width) {
    return long_axes(grid) == 3 ? width / 2 : width;
}

/* Where a district begins, before any shift. */
static uint32_t even_cut(const wfc_district_layout *layout, uint32_t axis, uint32_t index) {
    const uint32_t size = layout->grid.size[axis];
    const uint32_t at = (uint32_t)((uint64_t)index * size / layout->cuts[axis]);
    return at == size ? size : at - at % layout->grain[axis];
}

wfc_district_layout wfc_lay_out(const wfc_grid *grid, uint32_t side, const uint32_t *grain,
                                uint32_t halvings) {
    wfc_district_layout layout = {.grid = *grid,
                                  .room = *grid,
                                  .fill_overlap =
                                      for_dimensions(grid, WFC_DISTRICT_OVERLAP >> halvings)};
    const uint32_t overlap = grain != NULL ? 1 : layout.fill_overlap;
    side = fit_side(grid, side >> halvings, WFC_LEAST_DISTRICT_SIDE >> halvings);
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        layout.grain[axis] = grain != NULL ? grain[axis] : 2;
        const uint32_t cuts = grid->size[axis] / wfc_max(side, 2 * layout.grain[axis]);
        /* Round a ring, turns tell neighbours apart only if there is an even number of them. */
        layout.cuts[axis] = wfc_max(cuts - (grid->periodic[axis] ? cuts % 2 : 0), 1);
        uint32_t longest = 0;
        for (uint32_t i = 0; i < layout.cuts[axis]; i++) {
            longest = wfc_max(longest, even_cut(&layout, axis, i + 1) - even_cut(&layout, axis, i));
        }
        layout.room.size[axis] = longest + (layout.cuts[axis] > 1 ? overlap : 0);
        layout.room.periodic[axis] &= layout.cuts[axis] == 1;
    }
    return layout;
}

void wfc_order_layout(wfc_district_layout *layout, const wfc_course *fill) {
    const bool filling = fill != NULL;
    layout->filling = filling;
    layout->course = filling ? *fill : (wfc_course){0};
    layout->overlap = filling ? layout->fill_overlap : 1;
    layout->margin = filling ? for_dimensions(&layout->grid, WFC_DISTRICT_MARGIN) : 0;
}

void wfc_shift_layout(wfc_district_layout *layout, wfc_random *random) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const uint32_t grains = layout->grid.size[axis] / layout->cuts[axis] / layout->grain[axis];
        layout->shift[axis] =
            layout->cuts[axis] > 1 ? wfc_random_below(random, grains) * layout->grain[axis] : 0;
    }
}

static uint32_t count_along(const wfc_district_layout *layout, uint32_t axis) {
    return wfc_max(layout->cuts[axis], 1) +
           (layout->shift[axis] > 0 && !layout->grid.periodic[axis]);
}

uint32_t wfc_district_count(const wfc_district_layout *layout) {
    return count_along(layout, 0) * count_along(layout, 1) * count_along(layout, 2);
}

uint32_t wfc_middle_district(const wfc_district_layout *layout) {
    uint32_t number = 0;
    for (uint32_t axis = WFC_AXES; axis-- > 0;) {
        number = number * count_along(layout, axis) + count_along(layout, axis) / 2;
    }
    return number;
}

static uint32_t cut_at(const wfc_district_layout *layout, uint32_t axis, uint32_t index) {
    const uint32_t shift = layout->shift[axis];
    if (layout->grid.periodic[axis]) {
        return even_cut(layout, axis, index) + shift;
    }
    if (index == 0 || index == count_along(layout, axis)) {
        return index == 0 ? 0 : layout->grid.size[axis];
    }
    const uint32_t cut = even_cut(layout, axis, index);
    return cut - cut % layout->grain[axis] - shift;
}

static uint32_t turn_of(const wfc_district_layout *layout, const uint32_t index[WFC_AXES]) {
    uint32_t turn = 0;
    for (uint32_t rank = 0, lag = 1; layout->filling && rank < WFC_AXES; rank++) {
        const uint32_t axis = wfc_course_axis(layout->course, rank);
        const bool reversed = axis == 1 && layout->course.upwards;
        turn += lag * (reversed ? layout->cuts[axis] - 1 - index[axis] : index[axis]);
        lag *= layout->cuts[axis] > 1 ? 2 : 1;
    }
    return turn;
}

static wfc_district district_at(const wfc_district_layout *layout, uint32_t number) {
    wfc_district district = {.seed = number};
    uint32_t place[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; number /= count_along(layout, axis++)) {
        const uint32_t index = place[axis] = number % count_along(layout, axis);
        const uint32_t begin = cut_at(layout, axis, index);
        const bool ring = layout->grid.periodic[axis] && layout->cuts[axis] > 1;
        const bool more = ring || index + 1 < count_along(layout, axis);
        district.box.corner[axis] = begin;
        district.box.size[axis] =
            cut_at(layout, axis, index + 1) + (more ? layout->overlap : 0) - begin;
        district.rim |= ((uint32_t)more | (uint32_t)(ring || index > 0) << 1) << 2 * axis;
    }
    district.turn = turn_of(layout, place);
    return district;
}

static int by_turn(const void *a, const void *b) {
    const wfc_district *one = a;
    const wfc_district *other = b;
    const bool before =
        one->turn != other->turn ? one->turn < other->turn : one->seed < other->seed;
    return before ? -1 : one->seed != other->seed;
}

void wfc_list_districts(const wfc_district_layout *layout, wfc_district *districts) {
    const uint32_t count = wfc_district_count(layout);
    for (uint32_t number = 0; number < count; number++) {
        districts[number] = district_at(layout, number);
    }
    qsort(districts, count, sizeof *districts, by_turn);
}

static bool is_near_cut(const wfc_district_layout *layout, uint32_t axis, uint32_t at) {
    const uint32_t size = layout->grid.size[axis];
    const uint32_t nearest =
        (uint32_t)(((uint64_t)at * layout->cuts[axis] + size / 2) / wfc_max(size, 1));
    const uint32_t cut = even_cut(layout, axis, nearest);
    return size > 1 && wfc_max(at, cut) - wfc_min(at, cut) <= WFC_SEAM_REACH;
}

void wfc_mark_seams(const wfc_district_layout *layout, uint64_t *cells) {
    const uint32_t *size = layout->grid.size;
    for (uint32_t x = 0; x < size[0]; x++) {
        for (uint32_t line = 0, lines = is_near_cut(layout, 0, x) ? size[1] * size[2] : 0;
             line < lines; line++) {
            wfc_bits_add(cells, line * size[0] + x);
        }
    }
    for (uint32_t z = 0; z < size[2]; z++) {
        for (uint32_t y = 0; y < size[1]; y++) {
            const bool near = is_near_cut(layout, 1, y) || is_near_cut(layout, 2, z);
            for (uint32_t x = 0; near && x < size[0]; x++) {
                wfc_bits_add(cells, x + size[0] * (y + size[1] * z));
            }
        }
    }
}

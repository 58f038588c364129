#include "constraints/spots.h"

static uint32_t count_present(const wfc_wave *wave) {
    uint32_t present = 0;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        present += !wfc_is_removed(wave, cell);
    }
    return present;
}

wfc_spots wfc_spots_of_cells(wfc_wave *wave) {
    return (wfc_spots){wave, wave, {1, 1, 1}, 1, count_present(wave)};
}

wfc_spots wfc_spots_of_view(wfc_wave *wave, const wfc_view *view) {
    wfc_spots spots = {.wave = wave, .offsets = 1};
    wfc_grid output = wave->topology.grid;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        output.size[axis] += view->margin[axis];
        spots.box[axis] = view->margin[axis] + 1;
        spots.offsets *= spots.box[axis];
    }
    spots.lattice = wfc_pool_zeroed(wave->pool, 1, sizeof *spots.lattice);
    if (spots.lattice == NULL ||
        !wfc_wave_init(spots.lattice, &output, 1, &(wfc_threads){0}, wave->pool)) {
        return wfc_spots_of_cells(wave);
    }
    for (size_t i = 0; i < view->hidden.count; i++) {
        spots.lattice->cells[view->hidden.cells[i]].flags |= WFC_CELL_REMOVED;
    }
    for (uint32_t index = 0; index < spots.lattice->cell_count; index++) {
        if (wfc_is_removed(wave, wfc_viewed_spot(&spots, index).cell)) {
            spots.lattice->cells[index].flags |= WFC_CELL_REMOVED;
        }
    }
    spots.present = count_present(spots.lattice);
    return spots;
}

uint32_t wfc_spot_partner(const wfc_spots *spots, wfc_spot spot) {
    if (wfc_spots_are_cells(spots)) {
        return WFC_NO_CELL;
    }
    const uint32_t *size = spots->wave->topology.grid.size;
    uint32_t cell = spot.cell;
    for (uint32_t axis = 0, stride = 1; axis < WFC_AXES; stride *= size[axis++]) {
        cell -= wfc_min(spot.cell / stride % size[axis], spots->box[axis] / 2) * stride;
    }
    return cell;
}

wfc_spot wfc_viewed_spot(const wfc_spots *spots, uint32_t index) {
    const uint32_t *inner = spots->wave->topology.grid.size;
    const uint32_t *outer = spots->lattice->topology.grid.size;
    const uint32_t row = index / outer[0];
    const uint32_t at[WFC_AXES] = {index % outer[0], row % outer[1], row / outer[1]};
    wfc_spot spot = {index, 0, 0};
    for (uint32_t axis = WFC_AXES; axis-- > 0;) {
        const uint32_t cell = wfc_min(at[axis], inner[axis] - 1);
        spot.cell = spot.cell * inner[axis] + cell;
        spot.offset = spot.offset * spots->box[axis] + at[axis] - cell;
    }
    return spot;
}

wfc_spot wfc_viewed_spot_from(const wfc_spots *spots, uint32_t cell, uint32_t offset) {
    const uint32_t *inner = spots->wave->topology.grid.size;
    const uint32_t *outer = spots->lattice->topology.grid.size;
    const uint32_t *box = spots->box;
    const uint32_t row = cell / inner[0];
    const uint32_t at[WFC_AXES] = {cell % inner[0], row % inner[1], row / inner[1]};
    bool last[WFC_AXES];
    uint32_t end = 1;
    for (uint32_t axis = 0, stride = 1; axis < WFC_AXES; stride *= box[axis++]) {
        last[axis] = at[axis] + 1 == inner[axis];
        end += last[axis] ? (box[axis] - 1) * stride : 0;
    }
    for (; offset < end; offset++) {
        const uint32_t by[WFC_AXES] = {offset % box[0], offset / box[0] % box[1],
                                       offset / box[0] / box[1]};
        if ((by[0] > 0 && !last[0]) || (by[1] > 0 && !last[1])) {
            continue;
        }
        const uint32_t index =
            at[0] + by[0] + outer[0] * (at[1] + by[1] + outer[1] * (at[2] + by[2]));
        if (!wfc_is_removed(spots->lattice, index)) {
            return (wfc_spot){index, cell, offset};
        }
    }
    return (wfc_spot){WFC_NO_CELL, cell, 0};
}

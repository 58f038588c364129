#include "wave/neighbourhood.h"

void wfc_neighbourhood_add(wfc_neighbourhood *near, wfc_wave *wave, uint32_t cell) {
    if ((wave->cells[cell].marks & WFC_MARK_VISITED) == 0 && !wfc_is_removed(wave, cell) &&
        wfc_pool_reserve(wave->pool, &near->cells, &near->capacity, near->count + 1,
                         sizeof *near->cells)) {
        wave->cells[cell].marks |= WFC_MARK_VISITED;
        near->cells[near->count++] = cell;
    }
}

void wfc_neighbourhood_begin(wfc_neighbourhood *near, wfc_wave *wave, uint32_t centre) {
    near->count = 0;
    near->rim = 0;
    wfc_neighbourhood_add(near, wave, centre);
}

void wfc_neighbourhood_resume(const wfc_neighbourhood *near, wfc_wave *wave) {
    for (size_t i = 0; i < near->count; i++) {
        wave->cells[near->cells[i]].marks |= WFC_MARK_VISITED;
    }
}

bool wfc_neighbourhood_grow(wfc_neighbourhood *near, wfc_wave *wave, wfc_reach reach) {
    const size_t end = near->count;
    for (size_t i = near->rim; i < end; i++) {
        const uint32_t cell = near->cells[i];
        for (uint32_t k = 0, arcs = wfc_arc_count(wave, cell); k < arcs; k++) {
            const uint32_t neighbour = wfc_arc_of(wave, cell, k).cell;
            if (reach == WFC_REACH_ALL || !wfc_is_decided(wave, neighbour)) {
                wfc_neighbourhood_add(near, wave, neighbour);
            }
        }
    }
    wave->counters.work += end - near->rim;
    near->rim = end;
    return near->count > end;
}

void wfc_neighbourhood_end(const wfc_neighbourhood *near, wfc_wave *wave) {
    for (size_t i = 0; i < near->count; i++) {
        wave->cells[near->cells[i]].marks &= (uint8_t)~WFC_MARK_VISITED;
    }
}

void wfc_neighbourhood_box(wfc_neighbourhood *near, wfc_wave *wave, const int32_t corner[WFC_AXES],
                           const uint32_t size[WFC_AXES]) {
    const wfc_grid *grid = &wave->topology.grid;
    uint32_t first[WFC_AXES];
    uint32_t length[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const int32_t side = (int32_t)grid->size[axis];
        const int32_t end = corner[axis] + (int32_t)size[axis];
        if (grid->periodic[axis]) {
            first[axis] = (uint32_t)((corner[axis] % side + side) % side);
            length[axis] = wfc_min(size[axis], grid->size[axis]);
        } else {
            first[axis] = corner[axis] > 0 ? (uint32_t)corner[axis] : 0;
            length[axis] = (uint32_t)(end < side ? end : side) - first[axis];
        }
    }
    near->count = 0;
    near->rim = 0;
    if (!wfc_pool_reserve(wave->pool, &near->cells, &near->capacity,
                          (size_t)length[0] * length[1] * length[2], sizeof *near->cells)) {
        return;
    }
    for (uint32_t z = first[2]; z < first[2] + length[2]; z++) {
        for (uint32_t y = first[1]; y < first[1] + length[1]; y++) {
            const uint32_t row =
                grid->size[0] * (y % grid->size[1] + grid->size[1] * (z % grid->size[2]));
            for (uint32_t x = first[0]; x < first[0] + length[0]; x++) {
                const uint32_t cell = row + (x < grid->size[0] ? x : x - grid->size[0]);
                near->cells[near->count] = cell;
                near->count += !wfc_is_removed(wave, cell);
            }
        }
    }
}

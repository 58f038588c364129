/* Counting tiles in each part of the grid. A cube is cut into columns, since its layers often
 * differ by design. */
#include "checks/neighbours.h"
#include "look/sums.h"

static void count_tile(wfc_look *look, uint32_t part, uint32_t tile) {
    if (tile != WFC_NO_KEY) {
        look->counts[tile]++;
        look->parts[(size_t)part * look->tile_count + tile]++;
    }
}

static uint32_t slice_of(uint32_t at, uint32_t length, uint32_t slices) {
    return (uint32_t)((uint64_t)at * slices / length);
}

/* A graph has no axes. Its parts are equal runs of a breadth-first order, which keeps neighbours
 * together however the nodes are numbered. */
static void count_graph_parts(wfc_look *look, const wfc_demands *demands, const uint32_t *tiles,
                              wfc_pool *pool) {
    const uint32_t count = demands->cell_count;
    uint32_t *queue = wfc_pool_array(pool, count, sizeof *queue);
    bool *queued = wfc_pool_zeroed(pool, count, sizeof *queued);
    wfc_neighbour_lists lists;
    if (pool->failed || !wfc_list_neighbours(demands, pool, &lists)) {
        return;
    }
    for (uint32_t next = 0, end = 0, root = 0; next < count; next++) {
        if (next == end) {
            while (queued[root]) {
                root++;
            }
            queued[root] = true;
            queue[end++] = root;
        }
        const uint32_t node = queue[next];
        count_tile(look, slice_of(next, count, WFC_LOOK_PARTS), tiles[node]);
        for (uint32_t i = lists.starts[node]; i < lists.starts[node + 1]; i++) {
            if (!queued[lists.cells[i]]) {
                queued[lists.cells[i]] = true;
                queue[end++] = lists.cells[i];
            }
        }
    }
}

void wfc_count_parts(wfc_look *look, const wfc_demands *demands, const wfc_tiling *tiling,
                     wfc_pool *pool) {
    if (tiling->grid.kind == WFC_GRID_GRAPH) {
        count_graph_parts(look, demands, tiling->tiles, pool);
        return;
    }
    const uint32_t *size = tiling->grid.size;
    const uint32_t *tile = tiling->tiles;
    for (uint32_t row = 0; row < size[1] * size[2]; row++) {
        const uint32_t band = WFC_LOOK_CUTS * slice_of(row % size[1], size[1], WFC_LOOK_CUTS);
        for (uint32_t x = 0; x < size[0]; x++) {
            count_tile(look, band + slice_of(x, size[0], WFC_LOOK_CUTS), *tile++);
        }
    }
}

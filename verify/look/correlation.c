/* How often each tile meets itself at each short offset. Covariances are taken within an output
 * and then summed, so that outputs with unlike shares do not pass for a pattern. */
#include "look/sums.h"
#include "support/random.h"

#include <math.h>
#include <string.h>

enum {
    FLAT_REACH = 6, /* a longer period still shows along the stripe */
    CUBE_REACH = 3,
    SAMPLED_PLACES = 1 << 15, /* of a larger output; the noise is then about 0.02 */
    LEAST_SAMPLED_ROWS = 64,
};

/* For one offset: how often a tile is the first of a pair, the second, and both. */
typedef struct pair_counts {
    uint32_t *first;
    uint32_t *second;
    uint32_t *both;
    uint32_t pairs;
} pair_counts;

void wfc_list_offsets(wfc_look *look) {
    const wfc_grid_kind kind = look->checker->ruleset->grid;
    const bool flat = kind == WFC_GRID_SQUARE || kind == WFC_GRID_HEX;
    const int32_t reach = flat ? FLAT_REACH : CUBE_REACH;
    const int32_t side = 2 * reach + 1;
    const int32_t box = side * side * (flat ? 1 : side);
    /* An offset and its opposite say the same, so only those after the centre are taken. */
    look->offset_count = kind == WFC_GRID_GRAPH ? WFC_AXES : (uint32_t)box / 2;
    look->offsets = wfc_pool_zeroed(&look->pool, look->offset_count, sizeof *look->offsets);
    for (uint32_t i = 0; look->offsets != NULL && i < look->offset_count; i++) {
        const int32_t place = box / 2 + 1 + (int32_t)i;
        if (kind == WFC_GRID_GRAPH) {
            look->offsets[i].steps[i] = 1;
        } else {
            look->offsets[i] = (wfc_offset){{place % side - reach, place / side % side - reach,
                                             flat ? 0 : place / side / side - reach}};
        }
    }
}

static void count_pair(pair_counts *counts, uint32_t first, uint32_t second) {
    if (first != WFC_NO_KEY && second != WFC_NO_KEY) {
        counts->first[first]++;
        counts->second[second]++;
        counts->both[first] += first == second;
        counts->pairs++;
    }
}

static void count_edges(const wfc_tiling *tiling, uint32_t axis, pair_counts *counts) {
    for (size_t i = 0; i < tiling->grid.edge_count; i++) {
        const wfc_edge edge = tiling->grid.edges[i];
        if (edge.face / 2 == axis && edge.from != edge.to &&
            wfc_far_face(&tiling->grid, &tiling->grid.edges[i]) == wfc_facing(edge.face)) {
            const bool forwards = edge.face % 2 == 0;
            count_pair(counts, tiling->tiles[forwards ? edge.from : edge.to],
                       tiling->tiles[forwards ? edge.to : edge.from]);
        }
    }
}

/* Pairs never cross a wrapped edge, where on a small grid a cell could meet itself. */
static void count_row(const wfc_tiling *tiling, uint32_t row, wfc_offset offset,
                      pair_counts *counts) {
    const uint32_t *size = tiling->grid.size;
    const int64_t y = row % size[1];
    const int64_t to_y = y + offset.steps[1];
    const int64_t to_z = (int64_t)(row / size[1]) + offset.steps[2];
    if (to_y < 0 || to_y >= size[1] || to_z >= size[2]) {
        return;
    }
    const int64_t shift =
        offset.steps[0] + (tiling->grid.kind == WFC_GRID_HEX ? to_y / 2 - y / 2 : 0);
    const uint32_t *from = tiling->tiles + (size_t)row * size[0];
    const uint32_t *to = tiling->tiles + (to_y + size[1] * to_z) * size[0];
    const int64_t end = size[0] - (shift > 0 ? shift : 0);
    for (int64_t x = shift < 0 ? -shift : 0; x < end; x++) {
        count_pair(counts, from[x], to[x + shift]);
    }
}

/* One row in each stride, at a hashed place, so that the choice cannot fall in step with a stripe.
 */
static void count_rows(const wfc_tiling *tiling, wfc_offset offset, pair_counts *counts) {
    const uint32_t *size = tiling->grid.size;
    const uint32_t rows = size[1] * size[2];
    const uint32_t by_places = wfc_cells_in(size) / SAMPLED_PLACES;
    const uint32_t by_rows = rows / LEAST_SAMPLED_ROWS;
    const uint32_t fewer = by_places < by_rows ? by_places : by_rows;
    const uint32_t stride = fewer > 0 ? fewer : 1;
    for (uint32_t row = 0; row + stride <= rows; row += stride) {
        count_row(tiling, row + (uint32_t)(wfc_mix(row) % stride), offset, counts);
    }
}

void wfc_count_repeats(wfc_look *look, const wfc_tiling *tiling, uint32_t *room) {
    const size_t tiles = look->tile_count;
    for (uint32_t i = 0; i < look->offset_count; i++) {
        memset(room, 0, 3 * tiles * sizeof *room);
        pair_counts counts = {room, room + tiles, room + 2 * tiles, 0};
        if (tiling->grid.kind == WFC_GRID_GRAPH) {
            count_edges(tiling, i, &counts);
        } else {
            count_rows(tiling, look->offsets[i], &counts);
        }
        for (size_t tile = 0; tile < tiles; tile++) {
            const double first = counts.first[tile];
            const double second = counts.second[tile];
            if (first > 0 && second > 0) {
                look->covariances[i * tiles + tile] +=
                    counts.both[tile] - first * second / counts.pairs;
                look->variances[i * tiles + tile] +=
                    sqrt(first * (1 - first / counts.pairs) * second * (1 - second / counts.pairs));
            }
        }
    }
}

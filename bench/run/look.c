#include "run/look.h"

enum {
    LISTED_TILES = 128, /* with more, the frequencies would swamp a results file */
};

wfc_look wfc_look_start(wfc_pool *pool, const wfc_problem *problem) {
    const uint32_t count = wfc_rules_tile_count(problem->rules);
    wfc_look look = {problem, count, .all = wfc_pool_zeroed(pool, count, sizeof(double))};
    for (size_t i = 0; i < 2; i++) {
        look.by_seed[i] = wfc_pool_zeroed(pool, count, sizeof(double));
        look.by_half[i] = wfc_pool_zeroed(pool, count, sizeof(double));
    }
    return look;
}

void wfc_look_add(wfc_look *look, const wfc_tile_id *tiles) {
    static const wfc_face faces[2] = {WFC_FACE_POS_X, WFC_FACE_POS_Y};
    const wfc_grid *grid = &look->problem->grid;
    const uint32_t cells = wfc_grid_cell_count(grid);
    for (uint32_t cell = 0; cell < cells; cell++) {
        const wfc_tile_id tile = tiles[cell];
        if (tile >= look->tile_count) {
            continue;
        }
        look->all[tile]++;
        look->by_seed[look->outputs % 2][tile]++;
        look->by_half[cell >= cells / 2][tile]++;
        for (size_t axis = 0; axis < 2 && grid->kind != WFC_GRID_GRAPH; axis++) {
            const uint32_t next = wfc_grid_neighbour(grid, cell, faces[axis]);
            look->pairs[axis] += next != WFC_NO_CELL;
            look->repeats[axis] += next != WFC_NO_CELL && tiles[next] == tile;
        }
    }
    look->outputs++;
}

void wfc_look_finish(wfc_pool *pool, const wfc_look *look, const wfc_look *reference,
                     wfc_bench_case *item) {
    const uint32_t count = look->tile_count;
    const double total = wfc_sum((wfc_series){.values = look->all, .count = count});
    double *weights = wfc_pool_array(pool, count, sizeof *weights);
    for (uint32_t tile = 0; tile < count; tile++) {
        weights[tile] = wfc_rules_tile(look->problem->rules, (wfc_tile_id)tile)->weight;
        if (count <= LISTED_TILES && total > 0) {
            wfc_series_add(pool, &item->lists[WFC_LIST_FREQUENCIES], look->all[tile] / total);
        }
    }
    double *figures = item->figures;
    figures[WFC_FIGURE_FROM_WEIGHTS] = wfc_total_variation(look->all, weights, count);
    if (reference != NULL) {
        figures[WFC_FIGURE_FROM_REFERENCE] = wfc_total_variation(look->all, reference->all, count);
    }
    figures[WFC_FIGURE_FROM_ITSELF] =
        wfc_total_variation(look->by_seed[0], look->by_seed[1], count);
    figures[WFC_FIGURE_DRIFT] = wfc_total_variation(look->by_half[0], look->by_half[1], count);
    if (look->pairs[0] > 0 && look->pairs[1] > 0) {
        figures[WFC_FIGURE_STREAK] =
            look->repeats[0] / look->pairs[0] - look->repeats[1] / look->pairs[1];
    }
}

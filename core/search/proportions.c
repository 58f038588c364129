#include "search/proportions.h"

#include "support/tuning.h"

#include <math.h>

void wfc_proportions_init(wfc_proportions *proportions, const wfc_problem *problem,
                          wfc_pool *pool) {
    const size_t count = problem->proportion_count;
    const uint32_t tile_count = wfc_rules_tile_count(problem->rules);
    const wfc_proportions made = {count, tile_count,
                                  wfc_pool_array(pool, tile_count, sizeof *made.of_tile),
                                  wfc_pool_zeroed(pool, count + 1, sizeof *made.items)};
    if (pool->failed) {
        return;
    }
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        made.of_tile[tile] = (uint32_t)count;
    }
    for (size_t i = 0; i < count; i++) {
        const wfc_proportion *proportion = &problem->proportions[i];
        made.items[i].wanted = proportion->share;
        for (uint32_t k = 0; k < proportion->tiles.count; k++) {
            made.of_tile[proportion->tiles.tiles[k]] = (uint32_t)i;
        }
    }
    *proportions = made;
}

void wfc_proportions_begin(const wfc_proportions *proportions) {
    for (size_t i = 0; proportions->count > 0 && i <= proportions->count; i++) {
        proportions->items[i].factor = 1;
    }
}

double wfc_proportions_update(const wfc_proportions *proportions, const uint32_t *counts,
                              uint32_t cells) {
    for (uint32_t tile = 0; tile < proportions->tile_count; tile++) {
        proportions->items[proportions->of_tile[tile]].present += counts[tile];
    }
    double gaps = 0;
    for (size_t i = 0; i < proportions->count; i++) {
        wfc_proportion_state *item = &proportions->items[i];
        const double present = item->present / cells;
        const double ratio = (item->wanted + WFC_PROPORTION_MET) / (present + WFC_PROPORTION_MET);
        item->factor = fmin(fmax(item->factor * sqrt(ratio), 1 / WFC_MOST_FACTOR), WFC_MOST_FACTOR);
        item->present = 0;
        gaps += fabs(present - item->wanted);
    }
    return gaps / 2;
}

#include "constraints/tour.h"

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    while (b != 0) {
        const uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

bool wfc_tour_next_block(wfc_tour *tour) {
    const uint32_t start = tour->block_start + tour->block_size;
    const uint32_t rest = tour->cell_count - start;
    if (rest == 0) {
        return false;
    }
    const uint32_t size = rest < tour->block_limit ? rest : tour->block_limit;
    tour->block_start = start;
    tour->block_size = size;
    tour->left = size;
    tour->position = wfc_random_below(tour->random, size);
    /* A stride with no factor in common with the size reaches every cell. */
    do {
        tour->stride = 1 + wfc_random_below(tour->random, size);
    } while (common_divisor(size, tour->stride) != 1);
    return true;
}

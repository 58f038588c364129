/* The way out for a large grid that will not close: one that wraps, or whose border is pinned.
 *
 * Rules that conserve something, as contour lines do, can leave a long seam with no way to match
 * its two sides. Such a grid is first flooded with a plain tile, and then stirred: small regions
 * are drawn again at random, and each that fails is left as it was. This is Merrell's "modifying in
 * blocks". It meets no contradiction, but favours small features, and so is kept for when all else
 * has failed. */
#include "solve/region.h"

#include "constraints/tour.h"
#include "rules/rules_internal.h"

enum {
    REGION_CELLS = 48,
    CELLS_PER_REGION = 10, /* so that each cell is drawn about six times */
    WORK_PER_CELL = 16,
    FAIR_TRIAL = 2048, /* cells; fewer than any grid that is stirred */
};

/* How many tiles fit on the tile's most choosy face, and more than that if it has no links; 0
 * unless it fits against itself all round. */
static uint32_t plainness(const wfc_rules *rules, wfc_tile_id tile) {
    uint32_t fewest = UINT32_MAX;
    for (uint32_t face = 0; face < rules->face_count; face++) {
        const uint32_t count = wfc_fits_itself(rules, tile, face)
                                   ? wfc_rules_supports(rules, tile, (wfc_face)face).count
                                   : 0;
        fewest = count < fewest ? count : fewest;
    }
    return fewest > 0 && wfc_open_faces(&rules->tiles[tile]) == 0 ? fewest + WFC_MAX_TILES : fewest;
}

wfc_tile_id wfc_plainest_tile(const wfc_solver *solver) {
    wfc_tile_id plainest = WFC_TILE_UNDECIDED;
    uint32_t best = 0;
    for (uint32_t tile = 0; tile < solver->rules->tile_count; tile++) {
        const uint32_t score = plainness(solver->rules, (wfc_tile_id)tile);
        if (score > best && solver->weights.of_tile[tile] != 0 &&
            wfc_bits_has(solver->constraints.usable, tile)) {
            best = score;
            plainest = (wfc_tile_id)tile;
        }
    }
    return plainest;
}

/* Its context is the count of cells that hold other than the plain tile. */
static bool keep_any(wfc_solver *solver, wfc_region_search *search, wfc_changes changes) {
    uint32_t *features = search->context;
    for (size_t i = 0; i < changes.count; i++) {
        *features += changes.items[i].before == solver->attempt.favourite;
        *features -= changes.items[i].after == solver->attempt.favourite;
    }
    return true;
}

static uint32_t count_other_than(const wfc_wave *wave, wfc_tile_id tile) {
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        count += !wfc_is_removed(wave, cell) && !wfc_bits_has(wfc_domain(wave, cell), tile);
    }
    return count;
}

/* Features too large for a region never appear, and a blank picture is no answer. */
static bool stays_blank(const wfc_solver *solver, uint32_t features, uint32_t visited) {
    return visited >= FAIR_TRIAL && (uint64_t)features * solver->wave.cell_count <
                                        (uint64_t)solver->first.undecided / 4 * visited;
}

bool wfc_stir(wfc_solver *solver) {
    wfc_wave *wave = &solver->wave;
    uint32_t features = count_other_than(wave, solver->attempt.favourite);
    wfc_region_search search = {
        .demand = {.partner = WFC_NO_CELL, .tiles = solver->constraints.usable},
        .change_limit = SIZE_MAX,
        .judge = keep_any,
        .context = &features,
    };
    wfc_tour tour = wfc_tour_begin(wave->cell_count, WFC_TOUR_LOCAL, &solver->random);
    for (uint32_t visited = 1; wfc_tour_next(&tour, &search.demand.cell); visited++) {
        if (stays_blank(solver, features, visited)) {
            solver->attempt.deadline = 0;
            return false;
        }
        if (wfc_random_below(&solver->random, CELLS_PER_REGION) != 0 ||
            wfc_is_removed(wave, search.demand.cell)) {
            continue;
        }
        if (!wfc_in_time(solver, UINT64_MAX)) {
            return false;
        }
        wfc_region_gather(solver, &search.demand, UINT32_MAX, REGION_CELLS);
        search.deadline =
            wave->counters.work + solver->region.ball.count * wave->words * WORK_PER_CELL;
        wfc_region_solve(solver, &search);
    }
    solver->attempt.stirring = false;
    solver->attempt.favourite = WFC_TILE_UNDECIDED;
    return true;
}

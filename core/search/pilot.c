#include "search/mix.h"

#include "rules/rules_internal.h"

static bool is_unusable(void *context, uint32_t cell, wfc_tile_id tile) {
    (void)cell;
    return !wfc_bits_has(context, tile);
}

static wfc_grid small_grid(const wfc_grid *grid) {
    const uint32_t side = grid->size[2] > 1 ? WFC_PILOT_SIDE / 2 : WFC_PILOT_SIDE;
    return (wfc_grid){grid->kind,
                      .size = {wfc_min(grid->size[0], side), wfc_min(grid->size[1], side),
                               wfc_min(grid->size[2], side)}};
}

void wfc_pilot_release(wfc_pilot *pilot) {
    wfc_search_destroy(pilot->search);
    pilot->search = NULL;
}

void wfc_pilot_step(wfc_pilot *pilot, wfc_search *search) {
    const wfc_grid *grid = &search->wave.topology.grid;
    const wfc_problem problem = {
        .rules = search->rules,
        .grid = small_grid(grid),
        .hooks = {.rule_out = is_unusable, .context = search->constraints.scene.usable}};
    const uint32_t cells = wfc_grid_cell_count(&problem.grid);
    if (grid->kind == WFC_GRID_GRAPH) {
        pilot->done = true;
        return;
    }
    if (pilot->search == NULL) {
        pilot->search = wfc_search_nested(search, &problem,
                                          (uint64_t)cells * search->wave.words * WFC_PILOT_WORK);
        return;
    }
    wfc_search_reset(pilot->search, pilot->maps);
    const wfc_status status = wfc_search_run(pilot->search, UINT64_MAX);
    if (status == WFC_NO_MEMORY) {
        search->pool.failed = true;
        return;
    }
    for (uint32_t cell = 0; status == WFC_OK && cell < cells; cell++) {
        pilot->counts[wfc_wave_tile(&pilot->search->wave, cell)]++;
    }
    const uint32_t wanted = wfc_min(
        wfc_max(search->wave.cell_count / (WFC_PILOT_SIDE * WFC_PILOT_SIDE), WFC_FEWEST_PILOT_MAPS),
        WFC_MOST_PILOT_MAPS);
    pilot->done = ++pilot->maps >= wanted || status == WFC_UNSATISFIABLE;
    if (pilot->done) {
        wfc_pilot_release(pilot);
    }
}

#include "solver/part.h"

#include "search/mix.h"
#include "solver/state.h"

/* A small grid would have small areas, and to even those out would break up every large feature. */
static void begin(wfc_search *search) {
    wfc_goal_mix.begin(search);
    if (search->goals.mix == NULL) {
        return;
    }
    wfc_shares *shares = &search->goals.mix->shares;
    const uint32_t *size = search->wave.topology.grid.size;
    const uint32_t axes = (uint32_t)(size[0] > 1) + (size[1] > 1) + (size[2] > 1);
    const uint32_t shift = WFC_AREA_BITS / wfc_max(axes, 1);
    shares->area_count = 1;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        shares->shift[axis] = shift;
        shares->across[axis] = wfc_max(((size[axis] >> (shift - 1)) + 1) / 2, 1);
        shares->area_count *= shares->across[axis];
    }
}

static wfc_goal_state next(wfc_search *search, wfc_block_plan *plan) {
    wfc_mixer *mixer = search->goals.mix;
    mixer->tolerance = search->options.match_weights ? 0 : WFC_PART_TOLERANCE;
    return wfc_goal_mix.next(search, plan);
}

static wfc_block_fate evaluate(wfc_search *search, wfc_changes changes) {
    return wfc_goal_mix.evaluate(search, changes);
}

/* The goal of the mix, but closer; and however it ends, no other method has a try. */
static const wfc_goal goal_part = {begin, next, evaluate};

static wfc_status mix(wfc_solver *solver, uint64_t seed) {
    wfc_search *search = &solver->search;
    search->random = wfc_random_seeded(~seed);
    search->method = WFC_METHOD_RASTER; /* after which the mix is never trusted */
    search->goals.mixed = search->goals.start_chosen = true;
    search->status = WFC_RUNNING;
    wfc_renew_budget(search);
    wfc_pursue(search, &goal_part);
    return wfc_solver_run(solver);
}

wfc_status wfc_solver_run_part(wfc_solver *solver, uint64_t seed) {
    wfc_search *search = &solver->search;
    if (search->status != WFC_RUNNING && search->status != WFC_OK) {
        return search->status;
    }
    begin(search);
    if (search->pool.failed) {
        return search->status = WFC_NO_MEMORY;
    }
    const wfc_status status = wfc_solver_run(solver);
    const bool mixed = (search->phases >> WFC_PHASE_MIX & 1U) != 0;
    return status == WFC_OK && !mixed && search->first.undecided > 0 ? mix(solver, seed) : status;
}

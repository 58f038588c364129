#include "solver/part.h"

#include "rules/rules_internal.h"
#include "search/mix.h"
#include "solver/state.h"

enum {
    STEPS_AT_ONCE = 16,
};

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
    if (mixer->doing == WFC_MIX_REDRAWING && mixer->rounds < WFC_PART_MIX_ROUNDS) {
        mixer->recent_gain = WFC_GOOD_GAIN;
    }
    return wfc_goal_mix.next(search, plan);
}

static wfc_block_fate evaluate(wfc_search *search, wfc_changes changes) {
    return wfc_goal_mix.evaluate(search, changes);
}

/* The goal of the mix, but closer and more patient; and however it ends, no other method has a try.
 */
static const wfc_goal goal_part = {begin, next, evaluate};

/* An attempt takes far more steps than these, so the solver's own mix does not get to start. */
static wfc_status fill(wfc_search *search) {
    while (search->status == WFC_RUNNING) {
        search->goals.mixed = true;
        wfc_search_run(search, STEPS_AT_ONCE);
    }
    return search->status;
}

/* The mix is never trusted after a raster, and it follows small maps if the first wave is uniform.
 */
static wfc_status mix(wfc_search *search, uint64_t seed) {
    const bool uniform = search->first.uniform;
    search->first.uniform = true;
    search->method = WFC_METHOD_RASTER;
    search->random = wfc_random_seeded(~seed);
    search->goals.mixed = search->goals.start_chosen = true;
    search->status = WFC_RUNNING;
    const uint64_t budget = search->budget;
    search->budget = budget < WFC_PART_MIX_WORK ? budget : WFC_PART_MIX_WORK;
    wfc_renew_budget(search);
    search->budget = budget;
    wfc_pursue(search, &goal_part);
    wfc_search_run(search, UINT64_MAX);
    search->first.uniform = uniform;
    return search->status;
}

wfc_status wfc_solver_run_part(wfc_solver *solver, const uint32_t *counts, uint64_t seed) {
    wfc_search *search = &solver->search;
    if (search->status != WFC_RUNNING && search->status != WFC_OK) {
        return search->status;
    }
    begin(search);
    if (search->pool.failed) {
        return search->status = WFC_NO_MEMORY;
    }
    wfc_pilot *pilot = &search->goals.mix->pilot;
    memcpy(pilot->counts, counts, search->rules->tile_count * sizeof *counts);
    pilot->done = true;
    return fill(search) == WFC_OK && search->first.undecided > 0 ? mix(search, seed)
                                                                 : search->status;
}

/* The goal of the mix of tiles. Round after round, each area of the grid that is far from the
 * target has some blocks drawn again (redraw.c), and a block is kept if it brings the shares
 * nearer.
 *
 * The target is the mix of small maps, so that a large map is a larger version of a small one. With
 * `match_weights`, or where small maps say little, it is the weights themselves. What
 * hooks want cannot be known, so with them every block is kept, and the draws alone decide.
 *
 * Blocks cannot move a horizon or straighten a ray. So the goal may end by asking the schedule to
 * fill the grid another way, and to keep the better of the two. */
#include "search/mix.h"

#include "rules/rules_internal.h"

#include <math.h>

/* Whether the grid was filled in a way that is known to bend the mix. */
static bool is_bent(const wfc_search *search) {
    return search->method != WFC_METHOD_PATCHES;
}

static bool is_matching(const wfc_search *search) {
    return search->options.match_weights && !wfc_has_hooks(&search->drawer);
}

bool wfc_has_few_tiles(const wfc_search *search) {
    return search->rules->tile_count <= WFC_FEW_TILES;
}

/* Small maps with free edges say little of many tiles that must meet pins or a border. */
static bool aims_at_weights(const wfc_search *search) {
    return is_matching(search) || (!wfc_has_few_tiles(search) && !search->first.uniform);
}

/* Whether a new attempt is cheap, and the score is all that tells two apart. */
static bool may_start_again(const wfc_search *search) {
    return search->options.recovery == WFC_RECOVERY_AUTO && search->constraints.count == 0 &&
           search->drawer.directed == NULL;
}

/* Whether the target is known to be reachable, as small maps have reached it. */
static bool is_within_reach(const wfc_search *search) {
    return !aims_at_weights(search) && wfc_has_few_tiles(search) && may_start_again(search);
}

/* A smaller grid is uneven by nature, and one with weight maps or hooks by design. */
bool wfc_mix_is_in_doubt(const wfc_search *search) {
    const uint32_t unconstrained =
        search->pass.struggled || aims_at_weights(search) ? WFC_DOUBTFUL_CELLS : WFC_EVEN_CELLS;
    const uint32_t fewest =
        search->constraints.bend_mix ? WFC_EVEN_CONSTRAINED_CELLS : unconstrained;
    return search->first.undecided > 0 &&
           (is_matching(search) || is_bent(search) ||
            (!search->one_method && search->drawer.directed == NULL &&
             search->wave.cell_count >= fewest && search->wave.topology.first_arc == NULL));
}

static void begin(wfc_search *search) {
    wfc_pool *pool = &search->pool;
    if (search->goals.mix == NULL) {
        const uint32_t tile_count = search->rules->tile_count;
        wfc_mixer made = {
            .pilot.counts = wfc_pool_zeroed(pool, tile_count, sizeof(uint32_t)),
            .target = wfc_pool_array(pool, tile_count, sizeof(double)),
        };
        wfc_shares_init(&made.shares, search);
        wfc_redraw_init(&made.redraw, search);
        search->goals.mix = pool->failed ? NULL : wfc_pool_copy(pool, &made, 1, sizeof made);
    }
    if (search->goals.mix != NULL) {
        search->goals.mix->doing = WFC_MIX_COUNTING;
        search->goals.mix->cursor = 0;
    }
    wfc_enforce(search, search->constraints.count);
}

static wfc_goal_state conclude(wfc_search *search, double score, wfc_mix_outcome outcome) {
    search->goals.score = score;
    search->goals.outcome = outcome;
    return WFC_GOAL_MET;
}

static bool looks_even(const wfc_search *search, const wfc_shares *shares) {
    const double smallness = fmax(256 / sqrt(search->wave.cell_count) - 1, 0);
    return wfc_shares_unevenness(shares).most <= WFC_EVEN + WFC_EVEN_LEEWAY * smallness;
}

/* True when it has counted the whole grid. */
static bool count_some(wfc_search *search, wfc_mixer *mix) {
    const uint32_t end = wfc_min(mix->cursor + WFC_PATCH_CELLS, search->wave.cell_count);
    wfc_shares_count(&mix->shares, search, mix->cursor, end);
    mix->cursor = end;
    return end == search->wave.cell_count;
}

static void set_target(const wfc_search *search, wfc_mixer *mix) {
    const uint32_t tile_count = search->rules->tile_count;
    const double of_weights = aims_at_weights(search) ? 1 : WFC_SHARE_OF_WEIGHTS;
    double cells = 1;
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        cells += mix->pilot.counts[tile];
    }
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        const double weight =
            (double)wfc_weight(search->weights.of_tile[tile]) / (1 << WFC_WEIGHT_BITS);
        const double share =
            (1 - of_weights) * mix->pilot.counts[tile] / cells + of_weights * weight;
        mix->target[tile] = wfc_bits_has(search->constraints.scene.usable, tile)
                                ? share * wfc_proportion_factor(&search->proportions, tile)
                                : 0;
    }
    wfc_shares_aim(&mix->shares, search, mix->target);
}

void wfc_mix_shuffle(wfc_search *search, wfc_mixer *mix) {
    mix->doing = WFC_MIX_REDRAWING;
    mix->order =
        wfc_permutation_begin(mix->shares.area_count, WFC_PERMUTATION_GLOBAL, &search->random);
    mix->busy = false;
    mix->round_gain = 0;
}

static void begin_round(wfc_search *search, wfc_mixer *mix) {
    /* A first pass is here only because some parts differ, if only by a little in each area. */
    const bool evening =
        !is_bent(search) && !aims_at_weights(search) && search->constraints.count == 0;
    const double tolerance = evening ? WFC_AREA_TOLERANCE / 2 : WFC_AREA_TOLERANCE;
    mix->tolerance = is_matching(search) ? 0 : tolerance;
    mix->tolerance = wfc_has_hooks(&search->drawer) ? -1 : mix->tolerance;
    mix->parts = evening ? wfc_shares_unevenness(&mix->shares).parts : UINT32_MAX;
    wfc_mix_shuffle(search, mix);
    if (search->constraints.count == 0 && wfc_may_use_districts(search)) {
        wfc_mix_divide(search, mix);
    }
}

/* Whether a first pass has drawn rays or bands. One that has struggled may have drawn rings, which
 * are the same all round, but differ from small maps. */
static bool is_lopsided(const wfc_search *search, const wfc_shares *shares) {
    return (search->wave.cell_count >= WFC_EVEN_CELLS &&
            wfc_shares_unevenness(shares).most > WFC_LOPSIDED) ||
           (search->pass.struggled && wfc_shares_excess(shares, shares->area_count) > WFC_LOPSIDED);
}

/* Of a first pass with many tiles. A small grid has no room for them all, so only a flood counts.
 */
static bool is_rich_enough(const wfc_search *search, const wfc_shares *shares) {
    return wfc_shares_score(shares) >= WFC_GOOD_MIX ||
           (search->wave.cell_count < WFC_EVEN_CELLS && !search->constraints.bend_mix &&
            wfc_shares_most_surplus(shares) < WFC_FLOODED);
}

/* Ends the goal at once if the grid is good enough, or if another start may be better. */
static wfc_goal_state weigh_up_start(wfc_search *search, wfc_mixer *mix) {
    const double score = wfc_shares_score(&mix->shares);
    const bool plain = search->method == WFC_METHOD_BACKGROUND;
    /* With no border to end them, lines that start in a large grid run on as stripes. */
    const bool striped = !search->restricted && search->wave.cell_count >= WFC_PATIENT_CELLS;
    if (aims_at_weights(search) && !is_matching(search) && !is_bent(search) &&
        is_rich_enough(search, &mix->shares)) {
        return conclude(search, score, WFC_MIX_GOOD);
    }
    if (!wfc_has_few_tiles(search) && aims_at_weights(search) && may_start_again(search) &&
        !search->goals.start_chosen &&
        (plain || score < (is_bent(search) && !striped ? WFC_FAIR_START : WFC_GOOD_START))) {

        const bool clutter = !plain && (score < WFC_FAIR_START || striped);
        return conclude(search, clutter ? 0 : score, WFC_MIX_UNTRIED);
    }
    if (is_within_reach(search) && !is_bent(search) && score < WFC_BEST_MIX &&
        is_lopsided(search, &mix->shares)) {
        return conclude(search, score, WFC_MIX_POOR);
    }
    if (!aims_at_weights(search) && !is_bent(search) &&
        (looks_even(search, &mix->shares) ||
         (search->constraints.count > 0 && score >= WFC_BEST_MIX))) {
        return conclude(search, score, WFC_MIX_GOOD);
    }
    search->goals.start_chosen = true;
    search->incumbent.held &= search->incumbent.outcome != WFC_MIX_UNTRIED;
    mix->credit = 0;
    mix->rounds = 0;
    mix->began = search->wave.counters.work;
    mix->recent_gain = WFC_GOOD_GAIN;
    wfc_redraw_begin(&mix->redraw, search);
    begin_round(search, mix);
    wfc_note_phase(search, WFC_PHASE_MIX);
    return WFC_GOAL_BUSY;
}

static wfc_goal_state take_stock(wfc_search *search, wfc_mixer *mix) {
    if (search->whole != NULL) {
        return wfc_mix_take_part(search, mix);
    }
    mix->doing = WFC_MIX_AIMING;
    return aims_at_weights(search) || is_bent(search) || search->pass.struggled ||
                   !looks_even(search, &mix->shares)
               ? WFC_GOAL_BUSY
               : conclude(search, 1, WFC_MIX_GOOD);
}

static wfc_goal_state aim(wfc_search *search, wfc_mixer *mix) {
    /* So later steps end at the same points, whether or not the pilot had been run before. */
    search->constraints.scene.step_end = 0;
    if (!aims_at_weights(search) && !mix->pilot.done && !wfc_has_hooks(&search->drawer)) {
        wfc_pilot_step(&mix->pilot, search);
        return WFC_GOAL_BUSY;
    }
    wfc_proportions_begin(&search->proportions);
    set_target(search, mix);
    return weigh_up_start(search, mix);
}

/* Under constraints, gains are slow and steady: whether they would reach the target in time. */
static bool is_creeping_up(const wfc_search *search, const wfc_mixer *mix) {
    const double left = 1 - wfc_shares_score(&mix->shares);
    return is_bent(search) && search->wave.counters.work - mix->began < WFC_LEAST_CREEPING_WORK
               ? left > 1 - WFC_GOOD_MIX || mix->recent_gain > WFC_LEAST_SLOW_GAIN
               : mix->recent_gain > fmax(WFC_LEAST_SLOW_GAIN, left / WFC_MATCHING_ROUNDS);
}

/* Far from the target, gains come seldom and in lumps, so it is work that sets the limit. */
static bool is_worth_waiting(const wfc_search *search, const wfc_mixer *mix) {
    const wfc_shares *shares = &mix->shares;
    const uint64_t each =
        wfc_is_background(search->method) ? WFC_BACKGROUND_MIX_WORK : WFC_DISTANT_WORK;
    return !is_within_reach(search) &&
           search->wave.counters.work - mix->began <
               each * wfc_min(search->wave.cell_count, WFC_PATIENT_CELLS) &&
           (search->constraints.count > 0
                ? is_creeping_up(search, mix)
                : wfc_shares_excess(shares, shares->area_count) > WFC_DISTANT);
}

static bool is_worth_another_round(const wfc_search *search, const wfc_mixer *mix) {
    const bool hunting = mix->redraw.hunting;
    const uint32_t most = is_matching(search) ? WFC_MATCHING_ROUNDS : WFC_MIX_ROUNDS;
    const bool gaining =
        mix->recent_gain >= (is_matching(search) ? WFC_LEAST_SLOW_GAIN : WFC_LEAST_GAIN);
    return mix->busy && ((mix->rounds < (hunting ? 2 * most : most) && (gaining || hunting)) ||
                         is_worth_waiting(search, mix));
}

/* Whether the grid is still mostly background: in the tiles that it has, or in some part of it. */
static bool is_flooded(const wfc_search *search, const wfc_shares *shares) {
    return is_bent(search) && search->method != WFC_METHOD_RASTER &&
           search->constraints.count == 0 &&
           (wfc_shares_missing(shares).share > WFC_FLOODED ||
            (!wfc_has_few_tiles(search) && may_start_again(search) &&
             wfc_shares_unevenness(shares).most > WFC_DISTANT));
}

static wfc_mix_outcome outcome_of(const wfc_search *search, const wfc_shares *shares) {
    if (is_flooded(search, shares)) {
        return WFC_MIX_FLOODED;
    }
    return is_within_reach(search) && is_bent(search) &&
                   (wfc_shares_excess(shares, shares->area_count) > WFC_OFF_TARGET ||
                    wfc_shares_unevenness(shares).most > WFC_LOPSIDED)
               ? WFC_MIX_POOR
               : WFC_MIX_GOOD;
}

/* Moves the target. Whether the proportions are still off, and worth another round. */
static bool keep_proportions(const wfc_search *search, wfc_mixer *mix) {
    const wfc_shares *shares = &mix->shares;
    if (search->proportions.count == 0) {
        return false;
    }
    const double distance =
        wfc_proportions_update(&search->proportions, wfc_counts_in(shares, shares->area_count),
                               shares->cells[shares->area_count]);
    set_target(search, mix);
    mix->redraw.biased_for = UINT32_MAX;
    mix->redraw.most_cells =
        distance > WFC_PROPORTION_OFF ? WFC_LARGEST_REDRAW : mix->redraw.most_cells;
    /* Large features make the shares swing, so the longer it takes the more will do. */
    return distance > WFC_PROPORTION_MET * (1 + (double)mix->rounds / WFC_MATCHING_ROUNDS) &&
           mix->rounds < 3 * WFC_MATCHING_ROUNDS;
}

static wfc_goal_state end_round(wfc_search *search, wfc_mixer *mix) {
    const wfc_shares *shares = &mix->shares;
    if (wfc_has_hooks(&search->drawer)) {
        begin_round(search, mix);
        return ++mix->rounds < WFC_HOOK_ROUNDS ? WFC_GOAL_BUSY : conclude(search, 1, WFC_MIX_GOOD);
    }
    const double score = wfc_shares_score(shares);
    const double gain = mix->round_gain / shares->cells[shares->area_count];
    if (search->incumbent.held &&
        score + WFC_ROUNDS_AHEAD * fmax(gain, mix->recent_gain) < search->incumbent.score) {
        return conclude(search, score, WFC_MIX_POOR);
    }
    mix->recent_gain = (mix->recent_gain + fmin(gain, WFC_GOOD_GAIN)) / 2;
    mix->rounds++;
    wfc_redraw_review(&mix->redraw, search, shares,
                      !is_within_reach(search) && search->constraints.count == 0 &&
                          wfc_shares_excess(shares, shares->area_count) > WFC_OFF_TARGET);
    if (!keep_proportions(search, mix) && !is_worth_another_round(search, mix)) {
        return conclude(search, score, outcome_of(search, shares));
    }
    begin_round(search, mix);
    return WFC_GOAL_BUSY;
}

/* An area that is off target earns some work, and has blocks drawn until that is spent. */
static wfc_goal_state go_round(wfc_search *search, wfc_mixer *mix, wfc_block_plan *plan) {
    const wfc_shares *shares = &mix->shares;
    if (mix->redraw.shape != NULL) {
        if (wfc_redraw_grow(&mix->redraw, search, plan)) {
            return WFC_GOAL_BLOCK;
        }
        mix->round_gain += mix->redraw.gain;
        mix->credit -= (int64_t)wfc_redraw_end(&mix->redraw, search);
    }
    if (mix->credit > 0) {
        wfc_redraw_plan(&mix->redraw, search, shares, mix->area, plan);
        return WFC_GOAL_BLOCK;
    }
    if (!wfc_permutation_next(&mix->order, &mix->area)) {
        return search->whole != NULL ? WFC_GOAL_MET : end_round(search, mix);
    }
    search->wave.counters.work += shares->tile_count / 2 + 1;
    const bool only_rim = search->whole != NULL && shares->cells[mix->area] <= WFC_SLIVER_CELLS;
    if (!only_rim && (mix->parts >> wfc_part_of(shares, mix->area) & 1U) != 0 &&
        wfc_shares_excess(shares, mix->area) > mix->tolerance) {
        mix->busy = true;
        mix->credit += (int64_t)shares->cells[mix->area] * search->wave.words * WFC_AREA_WORK;
    }
    return WFC_GOAL_BUSY;
}

static wfc_goal_state next(wfc_search *search, wfc_block_plan *plan) {
    wfc_mixer *mix = search->goals.mix;
    switch (mix->doing) {
    case WFC_MIX_COUNTING:
        return count_some(search, mix) ? take_stock(search, mix) : WFC_GOAL_BUSY;
    case WFC_MIX_AIMING:
        return aim(search, mix);
    case WFC_MIX_DIVIDING:
        return wfc_mix_go_through_districts(search, mix);
    case WFC_MIX_RECOUNTING:
        return count_some(search, mix) ? end_round(search, mix) : WFC_GOAL_BUSY;
    default:
        return go_round(search, mix, plan);
    }
}

static wfc_block_fate evaluate(wfc_search *search, wfc_changes changes) {
    wfc_mixer *mix = search->goals.mix;
    const wfc_grid *grid = &search->wave.topology.grid;
    const double nearer = wfc_shares_enter(&mix->shares, grid, changes, false);
    const double gain = wfc_has_hooks(&search->drawer) ? (double)changes.count : nearer;
    search->wave.counters.work += changes.count / 2;
    if (gain < 0 || !wfc_constraints_allow(&search->constraints, changes, 1)) {
        wfc_shares_enter(&mix->shares, grid, changes, true);
        return WFC_DROP;
    }
    wfc_constraints_commit(&search->constraints, changes);
    mix->redraw.gain = gain;
    return WFC_KEEP;
}

const wfc_goal wfc_goal_mix = {begin, next, evaluate};

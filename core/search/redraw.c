/* Planning a block for the sake of the mix. A seed, a tile that the area is short of, goes in the
 * middle. The rest is drawn by weight, with a bias to what is lacking.
 *
 * One shape has no fixed size: when its seed is refuted, it grows towards the cells to blame. That
 * is how a structure of any size finds room. */
#include "search/mix.h"

#include <math.h>

#include "rules/rules_internal.h"

void wfc_redraw_init(wfc_redraw *redraw, wfc_search *search) {
    const uint32_t tile_count = search->rules->tile_count;
    redraw->seed_set = wfc_scene_set(&search->constraints.scene);
    redraw->needs = wfc_pool_array(&search->pool, tile_count, sizeof *redraw->needs);
    redraw->biased = wfc_pool_array(&search->pool, tile_count, sizeof *redraw->biased);
    redraw->failures = wfc_pool_array(&search->pool, tile_count, sizeof *redraw->failures);
}

/* A network would cut off what a large block brought in, so there is no hunting in one. */
void wfc_redraw_begin(wfc_redraw *redraw, wfc_search *search) {
    wfc_shapes_begin(&redraw->shapes, &search->wave.topology.grid, search->constraints.count > 0);
    memset(redraw->failures, 0, search->rules->tile_count * sizeof *redraw->failures);
    redraw->shape = NULL;
    redraw->biased_for = UINT32_MAX;
    redraw->misses = 0;
    redraw->hunting = !wfc_has_few_tiles(search) && !search->constraints.scene.connected;
    redraw->most_cells = redraw->hunting ? WFC_LARGEST_REDRAW : WFC_USUAL_BLOCK;
}

void wfc_redraw_review(wfc_redraw *redraw, const wfc_search *search, const wfc_shares *shares,
                       bool large) {
    const uint32_t missing = wfc_shares_missing(shares).tiles;
    redraw->hunting = !search->constraints.scene.connected &&
                      missing > shares->tile_count * WFC_MANY_MISSING &&
                      redraw->misses < wfc_min(WFC_MOST_MISSES, missing * WFC_MISSES_PER_TILE);
    redraw->most_cells = large || redraw->hunting ? WFC_LARGEST_REDRAW : WFC_USUAL_BLOCK;
}

/* Each weight is multiplied by the root of its tile's need: the whole need would overshoot. */
static void bias_draws(wfc_redraw *redraw, wfc_search *search, const wfc_shares *shares,
                       uint32_t area) {
    const uint32_t tile_count = search->rules->tile_count;
    const wfc_weight_sum *weights = search->weights.of_tile;
    double total = 1;
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        redraw->needs[tile] = wfc_shares_need(shares, area, tile);
        total += (double)wfc_weight(weights[tile]) * sqrtf(redraw->needs[tile]);
    }
    const double scale = (1 << 30) / total;
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        redraw->biased[tile] =
            (uint32_t)(scale * wfc_weight(weights[tile]) * sqrtf(redraw->needs[tile])) +
            (uint32_t)(weights[tile] != 0);
    }
    redraw->biased_for = area;
    search->wave.counters.work += tile_count / 2;
}

/* Half of the time, only the tiles that fit one of the cell's neighbours: most structures have an
 * edge that meets what is there already. */
static uint32_t list_seeds(const wfc_redraw *redraw, wfc_search *search, wfc_tile_id *tiles) {
    const wfc_wave *wave = &search->wave;
    const uint64_t *first = wfc_first_domain(&search->first, wave, redraw->centre);
    const uint32_t arcs = wfc_arc_count(wave, redraw->centre);
    const uint32_t index = wfc_random_below(&search->random, 2 * arcs);
    const wfc_arc arc = index < arcs ? wfc_arc_of(wave, redraw->centre, index)
                                     : (wfc_arc){.cell = wave->cell_count};
    if (wfc_is_removed(wave, arc.cell)) {
        return wfc_bits_list(first, wave->words, tiles);
    }
    const wfc_tile_set fits = wfc_class_supports(
        search->rules, wfc_class_of(search->rules, wfc_wave_tile(wave, arc.cell), arc.back), tiles);
    uint32_t count = 0;
    for (uint32_t i = 0; i < fits.count; i++) {
        tiles[count] = (wfc_tile_id)wfc_tile_across(
            &wave->topology, wfc_arc_reversed(redraw->centre, arc), fits.tiles[i]);
        count += wfc_bits_has(first, tiles[count]);
    }
    return count;
}

/* A growing block is dear, and so goes to what the whole grid lacks, and has not often refused. */
static float seed_weight(const wfc_redraw *redraw, const wfc_search *search,
                         const wfc_shares *shares, wfc_tile_id tile) {
    const float need = redraw->shape->grows ? wfc_shares_need(shares, shares->area_count, tile) /
                                                  (float)(1 + redraw->failures[tile])
                                            : redraw->needs[tile];
    return search->weights.of_tile[tile] != 0 ? need * need : 0;
}

static wfc_tile_id choose_seed(const wfc_redraw *redraw, wfc_search *search,
                               const wfc_shares *shares) {
    wfc_tile_id *tiles = search->drawer.tiles;
    const uint32_t count = list_seeds(redraw, search, tiles);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += seed_weight(redraw, search, shares, tiles[i]);
    }
    double point = wfc_random_unit(&search->random) * total;
    search->wave.counters.work += count / 4;
    for (uint32_t i = 0; i < count; i++) {
        point -= seed_weight(redraw, search, shares, tiles[i]);
        if (point < 0) {
            return tiles[i];
        }
    }
    return WFC_TILE_UNDECIDED;
}

static void plan_block(const wfc_redraw *redraw, wfc_search *search, wfc_block_plan *plan) {
    const bool seeded = redraw->seed != WFC_TILE_UNDECIDED;
    const wfc_move move = {redraw->centre, WFC_NO_CELL, .tiles = seeded ? redraw->seed_set : NULL};
    if (seeded) {
        wfc_bits_only(redraw->seed_set, redraw->seed, search->wave.words);
    }
    if (search->wave.topology.first_arc != NULL) {
        wfc_gather_round(search, &move, UINT32_MAX, redraw->size[0]);
    } else {
        wfc_neighbourhood_box(&search->block.region, &search->wave, redraw->corner, redraw->size);
    }
    wfc_widen_block(search, search->constraints.leading);
    search->wave.counters.redraws++;
    search->wave.counters.work++;
    *plan = (wfc_block_plan){
        .order = WFC_BLOCK_BY_KEY,
        .move = move,
        .retreat = true,
        .stay_weighted = true,
        .preferred = redraw->on_network ? search->constraints.scene.links.unlinked : NULL,
        .blame = redraw->shape->grows,
        .lookahead = wfc_block_lookahead(search),
        .cutoff = (uint64_t)search->block.region.count * search->wave.words * WFC_REDRAW_WORK,
    };
}

static void place_block(wfc_redraw *redraw, wfc_search *search, wfc_box area) {
    const wfc_grid *grid = &search->wave.topology.grid;
    uint32_t centre[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const uint32_t size = redraw->size[axis] = redraw->shape->size[axis];
        centre[axis] = area.corner[axis] + wfc_random_below(&search->random, area.size[axis]);
        const uint32_t before = (size - wfc_random_below(&search->random, 2)) / 2;
        redraw->corner[axis] =
            size == grid->size[axis] ? 0 : (int32_t)centre[axis] - (int32_t)before;
    }
    redraw->centre = centre[0] + grid->size[0] * (centre[1] + grid->size[1] * centre[2]);
}

/* Hooks have the last word on the draws, so with them there is no bias and no seed. */
void wfc_redraw_plan(wfc_redraw *redraw, wfc_search *search, const wfc_shares *shares,
                     uint32_t area, wfc_block_plan *plan) {
    const wfc_constraint_scene *scene = &search->constraints.scene;
    const wfc_box box = wfc_area_box(shares, &search->wave.topology.grid, area);
    redraw->began = search->wave.counters.work;
    redraw->shape = wfc_shapes_next(&redraw->shapes, redraw->most_cells);
    redraw->gain = 0;
    redraw->on_network = scene->connected && wfc_random_unit(&search->random) < WFC_ON_NETWORK;
    uint32_t tries = redraw->on_network ? WFC_CENTRE_TRIES : 1;
    do {
        place_block(redraw, search, box);
    } while (--tries > 0 && !wfc_surely_holds(&search->wave, redraw->centre, scene->links.linked));
    redraw->seed = WFC_TILE_UNDECIDED;
    if (!wfc_has_hooks(&search->drawer)) {
        if (redraw->biased_for != area) {
            bias_draws(redraw, search, shares, area);
        }
        search->drawer.biased = redraw->biased;
        if (!wfc_is_removed(&search->wave, redraw->centre) &&
            (!redraw->on_network || wfc_random_below(&search->random, 2) == 0)) {
            redraw->seed = choose_seed(redraw, search, shares);
        }
    }
    plan_block(redraw, search, plan);
}

/* The faces of the box against which a cell to blame lies. */
static uint32_t blamed_faces(const wfc_redraw *redraw, const wfc_search *search) {
    const wfc_grid *grid = &search->wave.topology.grid;
    const wfc_numbers *blamed = &search->block.blamed;
    uint32_t faces = 0;
    for (size_t i = 0; i < blamed->count; i++) {
        uint32_t rest = blamed->items[i];
        for (uint32_t axis = 0; axis < WFC_AXES; rest /= grid->size[axis++]) {
            const int32_t side = (int32_t)grid->size[axis];
            const int32_t size = (int32_t)redraw->size[axis];
            int32_t offset = (int32_t)(rest % grid->size[axis]) - redraw->corner[axis];
            offset = grid->periodic[axis] ? ((offset + 1) % side + side) % side - 1 : offset;
            if (!grid->periodic[axis] || size < side) {
                faces |= ((uint32_t)(offset == size) | (uint32_t)(offset == -1) << 1) << 2 * axis;
            }
        }
    }
    return faces;
}

bool wfc_redraw_grow(wfc_redraw *redraw, wfc_search *search, wfc_block_plan *plan) {
    const wfc_grid *grid = &search->wave.topology.grid;
    if (!redraw->shape->grows || search->block.state != WFC_BLOCK_REFUTED) {
        return false;
    }
    const uint32_t faces = blamed_faces(redraw, search);
    uint64_t cells = 1;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const uint32_t step = wfc_min(redraw->size[axis], grid->size[axis]) / 2 + 1;
        redraw->corner[axis] -= (int32_t)(step * (faces >> (2 * axis + 1) & 1U));
        redraw->size[axis] += step * wfc_bit_count(faces >> 2 * axis & 3U);
        cells *= wfc_min(redraw->size[axis], grid->size[axis]);
    }
    if (faces == 0 || cells > redraw->most_cells) {
        return false;
    }
    plan_block(redraw, search, plan);
    return true;
}

uint64_t wfc_redraw_end(wfc_redraw *redraw, const wfc_search *search) {
    const uint64_t work = search->wave.counters.work - redraw->began;
    const bool kept = search->block.state == WFC_BLOCK_KEPT;
    if (redraw->shape->grows && redraw->seed != WFC_TILE_UNDECIDED) {
        redraw->failures[redraw->seed] = kept ? 0 : redraw->failures[redraw->seed] + 1;
        redraw->misses += !kept && redraw->hunting;
    }
    redraw->biased_for = kept ? UINT32_MAX : redraw->biased_for;
    wfc_shapes_report(&redraw->shapes, redraw->shape, redraw->gain, (double)work,
                      redraw->shape->grows && redraw->hunting);
    redraw->shape = NULL;
    return work;
}

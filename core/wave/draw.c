#include "wave/draw.h"

#include <float.h>

#include "rules/rules_internal.h"

static void make_room_for_maps(wfc_drawer *drawer, size_t maps, const wfc_wave *wave) {
    wfc_pool *pool = wave->pool;
    drawer->map_count = maps;
    drawer->directed = wfc_pool_array(pool, drawer->rules->tile_count, sizeof *drawer->directed);
    drawer->map_factors = wfc_pool_array(pool, maps, sizeof *drawer->map_factors);
    drawer->map_tiles = wfc_pool_zeroed(pool, maps, wave->words * sizeof *drawer->map_tiles);
}

void wfc_drawer_init(wfc_drawer *drawer, const wfc_problem *problem, const wfc_wave *wave) {
    wfc_pool *pool = wave->pool;
    const uint32_t tile_count = problem->rules->tile_count;
    *drawer = (wfc_drawer){.rules = problem->rules, .hooks = problem->hooks};
    drawer->tiles = wfc_pool_array(pool, tile_count, sizeof *drawer->tiles);
    drawer->sums = wfc_pool_array(pool, tile_count, sizeof *drawer->sums);
    drawer->options = wfc_pool_array(pool, wave->words, sizeof *drawer->options);
    if (problem->weight_map_count > 0 || wfc_has_hooks(drawer)) {
        make_room_for_maps(drawer, problem->weight_map_count, wave);
    }
    for (size_t i = 0; i < drawer->map_count && !pool->failed; i++) {
        const wfc_weight_map *map = &problem->weight_maps[i];
        drawer->map_factors[i] = map->factors;
        wfc_bits_add_all(drawer->map_tiles + i * wave->words, map->tiles.tiles, map->tiles.count);
    }
}

void wfc_drawer_borrow_maps(wfc_drawer *drawer, const wfc_drawer *other, const wfc_wave *wave) {
    if (other->map_count == 0) {
        return;
    }
    make_room_for_maps(drawer, other->map_count, wave);
    drawer->own_factors =
        wfc_pool_zeroed(wave->pool, other->map_count, wave->cell_count * sizeof(float));
    for (size_t i = 0; i < drawer->map_count && !wave->pool->failed; i++) {
        drawer->map_factors[i] = drawer->own_factors + i * wave->cell_count;
        wfc_bits_copy(drawer->map_tiles + i * wave->words, other->map_tiles + i * wave->words,
                      wave->words);
    }
}

/* Sets the options' weights as the maps and the hook have them, and returns the largest. */
static double direct_weights(const wfc_drawer *drawer, const wfc_wave *wave, uint32_t cell,
                             wfc_tile_set options) {
    double *weights = drawer->directed;
    for (uint32_t i = 0; i < options.count; i++) {
        weights[i] = drawer->biased ? wfc_weight(drawer->biased[options.tiles[i]])
                                    : drawer->rules->tiles[options.tiles[i]].weight;
        for (size_t map = 0; map < drawer->map_count; map++) {
            if (wfc_bits_has(drawer->map_tiles + map * wave->words, options.tiles[i])) {
                weights[i] *= drawer->map_factors[map][cell];
            }
        }
    }
    if (drawer->hooks.weigh != NULL) {
        drawer->hooks.weigh(drawer->hooks.context, cell, options, weights);
    }
    double largest = 0;
    for (uint32_t i = 0; i < options.count; i++) {
        weights[i] = weights[i] > DBL_MAX ? DBL_MAX : weights[i];
        largest = weights[i] > largest ? weights[i] : largest;
    }
    return largest;
}

/* WFC_TILE_UNDECIDED if every weight comes to nothing, which leaves it to the plain ones. */
static wfc_tile_id draw_directed(const wfc_drawer *drawer, const wfc_wave *wave, uint32_t cell,
                                 wfc_tile_set options, wfc_random *random) {
    if (drawer->hooks.pick != NULL) {
        const wfc_tile_id picked = drawer->hooks.pick(drawer->hooks.context, cell, options);
        for (uint32_t i = 0; i < options.count; i++) {
            if (options.tiles[i] == picked) {
                return picked;
            }
        }
    }
    const double largest = direct_weights(drawer, wave, cell, options);
    double *sums = drawer->directed;
    double total = 0;
    for (uint32_t i = 0; i < options.count; i++) {
        total += sums[i] > 0 ? sums[i] / largest : 0;
        sums[i] = total;
    }
    const double point = wfc_random_unit(random) * total;
    for (uint32_t i = 0; i < options.count; i++) {
        if (point < sums[i]) {
            return options.tiles[i];
        }
    }
    return WFC_TILE_UNDECIDED;
}

static wfc_tile_id draw_from_list(const wfc_drawer *drawer, const wfc_wave *wave, uint32_t cell,
                                  const uint64_t *domain, wfc_random *random) {
    const wfc_weight_sum *weights = drawer->biased ? drawer->biased : wave->weights->of_tile;
    uint32_t *sums = drawer->sums;
    wfc_tile_id *tiles = drawer->tiles;
    uint32_t count = 0;
    uint32_t total = 0;
    for (uint32_t i = 0, words = wave->words; i < words; i++) {
        for (uint64_t word = domain[i]; word != 0; word &= word - 1) {
            const uint32_t tile = i * 64 + wfc_lowest_bit(word);
            total += wfc_weight(weights[tile]);
            sums[count] = total;
            tiles[count++] = (wfc_tile_id)tile;
        }
    }
    if (drawer->directed != NULL) {
        const wfc_tile_id tile =
            draw_directed(drawer, wave, cell, (wfc_tile_set){tiles, count}, random);
        if (tile != WFC_TILE_UNDECIDED) {
            return tile;
        }
    }
    if (total == 0) {
        return tiles[wfc_random_below(random, count)];
    }
    const uint32_t point = wfc_random_below(random, total);
    uint32_t index = 0;
    for (uint32_t span = count; span > 1; span -= span / 2) {
        index += sums[index + span / 2 - 1] <= point ? span / 2 : 0;
    }
    return tiles[index];
}

/* The tile at which the running sum of weights passes `point`: first its byte, and then its bit.
 * No branch depends on the domain. */
static wfc_tile_id draw_from_bytes(const wfc_weights *weights, const uint8_t *bytes,
                                   uint32_t point) {
    uint32_t byte = 0;
    uint32_t before = 0;
    for (uint32_t i = 0, sum = 0; i + 1 < weights->bytes; i++) {
        sum += wfc_weight(weights->of_byte[i * WFC_BYTE_STRIDE + bytes[i]]);
        byte += sum <= point;
        before = sum <= point ? sum : before;
    }
    const wfc_weight_sum *sums = weights->of_byte + (size_t)byte * WFC_BYTE_STRIDE;
    uint32_t bit = 0;
    WFC_UNROLL(7)
    for (uint32_t lower = 1; lower < 8; lower++) {
        bit += wfc_weight(sums[bytes[byte] & ((1U << lower) - 1)]) <= point - before;
    }
    return (wfc_tile_id)(byte * 8 + bit);
}

wfc_tile_id wfc_draw(const wfc_drawer *drawer, const wfc_wave *wave, uint32_t cell,
                     const uint64_t *options, wfc_random *random) {
    if (wave->words == 1 && drawer->directed == NULL && drawer->biased == NULL) {
        const uint32_t total = wfc_weight(wfc_sum_bytes(wave->weights, options, 1));
        if (total > 0) {
            return draw_from_bytes(wave->weights, wfc_bits_bytes(options),
                                   wfc_random_below(random, total));
        }
    }
    return draw_from_list(drawer, wave, cell, options, random);
}

#include "wave/weights.h"

#include "rules/rules_internal.h"

static const double LN_2 = 0.693147180559945309;

double wfc_log(double value) {
    /* value = m * 2^e with m within a factor of sqrt(2) of 1, and log m = 2 atanh((m-1)/(m+1)). */
    const uint64_t sqrt_half = UINT64_C(0x3fe6a09e667f3bcd);
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const int64_t exponent = (int64_t)((bits - sqrt_half + (UINT64_C(1023) << 52)) >> 52) - 1023;
    bits -= (uint64_t)exponent << 52;
    double mantissa = 0;
    memcpy(&mantissa, &bits, sizeof mantissa);
    const double z = (mantissa - 1) / (mantissa + 1);
    const double z2 = z * z;
    const double z4 = z2 * z2;
    const double low = (2.0 + z2 * (2.0 / 3)) + z4 * (2.0 / 5 + z2 * (2.0 / 7));
    const double high = (2.0 / 9 + z2 * (2.0 / 11)) + z4 * (2.0 / 13 + z2 * (2.0 / 15));
    return (double)exponent * LN_2 + z * (low + z4 * z4 * high);
}

static void tabulate_logs(wfc_weights *weights, uint32_t tile_count) {
    const double most_entropy = wfc_log(tile_count < 2 ? 2 : tile_count) / LN_2;
    const double scale = (WFC_KEYS - 1 - WFC_LEAST_KEY) / most_entropy;
    weights->keys_per_bit = (float)scale;
    const uint32_t steps = 1U << WFC_LOG_STEP_BITS;
    for (uint32_t step = 0; step < steps; step++) {
        const double fraction = wfc_log(1 + (step + 0.5) / steps) / LN_2;
        for (uint32_t exponent = 0; exponent <= WFC_WEIGHT_BITS; exponent++) {
            weights->log_keys[exponent * steps + step] =
                (float)(WFC_LEAST_KEY + (exponent + fraction) * scale);
        }
    }
}

static void tabulate_bytes(wfc_weights *weights) {
    for (size_t byte = 0; byte < weights->bytes; byte++) {
        wfc_weight_sum *sums = weights->of_byte + byte * WFC_BYTE_STRIDE;
        sums[0] = 0;
        for (size_t bit = 0; bit < 8; bit++) {
            const wfc_weight_sum weight = weights->of_tile[byte * 8 + bit];
            for (size_t lower = 0; lower < (size_t)1 << bit; lower++) {
                sums[((size_t)1 << bit) + lower] = sums[lower] + weight;
            }
        }
    }
}

static void scale_weights(wfc_weights *weights, const wfc_rules *rules) {
    /* Shares of the largest weight, whose sum cannot overflow. */
    double largest = 0;
    for (uint32_t tile = 0; tile < rules->tile_count; tile++) {
        largest = rules->tiles[tile].weight > largest ? rules->tiles[tile].weight : largest;
    }
    double total = 0;
    for (uint32_t tile = 0; largest > 0 && tile < rules->tile_count; tile++) {
        total += rules->tiles[tile].weight / largest;
    }
    for (uint32_t tile = 0; tile < rules->tile_count; tile++) {
        if (rules->tiles[tile].weight > 0) {
            const double scaled =
                rules->tiles[tile].weight / largest / total * (1 << WFC_WEIGHT_BITS);
            const uint32_t weight = scaled < 1 ? 1 : (uint32_t)scaled;
            weights->of_tile[tile] = (uint64_t)(weight * wfc_log(weight) / LN_2) << 32 | weight;
        }
    }
}

static void find_weighted(wfc_weights *weights, uint32_t tile_count, wfc_pool *pool) {
    uint64_t *weighted = wfc_pool_zeroed(pool, wfc_domain_words(tile_count), sizeof *weighted);
    for (uint32_t tile = 0; weighted != NULL && tile < tile_count; tile++) {
        if (weights->of_tile[tile] != 0) {
            wfc_bits_add(weighted, tile);
        } else {
            weights->weighted = weighted;
        }
    }
}

static void tabulate_keys(wfc_weights *weights, uint32_t tile_count, wfc_pool *pool) {
    const uint64_t domains = UINT64_C(1) << tile_count;
    weights->keys = wfc_pool_array(pool, domains, sizeof *weights->keys);
    for (uint64_t domain = 0; weights->keys != NULL && domain < domains; domain++) {
        weights->keys[domain] =
            (uint8_t)wfc_key(weights, wfc_sum_bytes(weights, &domain, 1), wfc_bit_count(domain));
    }
}

bool wfc_weights_init(wfc_weights *weights, const wfc_rules *rules, wfc_ranking ranking,
                      wfc_pool *pool) {
    weights->ranking = ranking;
    weights->bytes = (rules->tile_count + 15) / 16 * 2;
    weights->of_tile = wfc_pool_zeroed(pool, weights->bytes, 8 * sizeof(wfc_weight_sum));
    weights->of_byte =
        wfc_pool_array(pool, weights->bytes, WFC_BYTE_STRIDE * sizeof(wfc_weight_sum));
    if (pool->failed) {
        return false;
    }
    scale_weights(weights, rules);
    tabulate_bytes(weights);
    tabulate_logs(weights, rules->tile_count);
    find_weighted(weights, rules->tile_count, pool);
    if (rules->tile_count <= WFC_TABLED_TILES) {
        tabulate_keys(weights, rules->tile_count, pool);
    }
    return !pool->failed;
}

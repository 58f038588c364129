#include "solve/weights.h"

#include <string.h>

#include "rules/rules_internal.h"

static const double LN_2 = 0.693147180559945309;
static const double TOTAL_WEIGHT = 0x1p27;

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

uint32_t wfc_fixed_log2(const wfc_weights *weights, uint32_t value) {
    const uint32_t whole = wfc_highest_bit(value);
    const uint32_t fraction = (uint32_t)((uint64_t)value << (32 - whole));
    const uint32_t nearest = ((fraction >> (31 - WFC_LOG_TABLE_BITS)) + 1) / 2;
    return (whole << WFC_LOG_FRACTION) + weights->log_table[nearest];
}

uint32_t wfc_entropy(const wfc_weights *weights, wfc_weight_sum sum) {
    const uint32_t weight = wfc_weight(sum);
    if (weight == 0) {
        return 0;
    }
    const uint32_t log_of_sum = wfc_fixed_log2(weights, weight);
    const uint32_t mean_log = (uint32_t)((sum >> 32 << WFC_LOG_FRACTION) / weight);
    return log_of_sum > mean_log ? log_of_sum - mean_log : 0;
}

bool wfc_weights_init(wfc_weights *weights, const wfc_rules *rules, wfc_pool *pool) {
    weights->of_tile = wfc_pool_zeroed(pool, rules->tile_count, sizeof *weights->of_tile);
    if (weights->of_tile == NULL) {
        return false;
    }
    for (uint32_t i = 0; i <= 1U << WFC_LOG_TABLE_BITS; i++) {
        const double log2 = wfc_log(1 + (double)i / (1 << WFC_LOG_TABLE_BITS)) / LN_2;
        weights->log_table[i] = (uint16_t)(log2 * (1 << WFC_LOG_FRACTION));
    }
    weights->most_entropy = wfc_fixed_log2(weights, rules->tile_count);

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
            const double scaled = rules->tiles[tile].weight / largest / total * TOTAL_WEIGHT;
            const uint32_t weight = scaled < 1 ? 1 : (uint32_t)scaled;
            weights->of_tile[tile] = (uint64_t)(weight * wfc_log(weight) / LN_2) << 32 | weight;
        }
    }
    return true;
}

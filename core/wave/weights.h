/* Tile weights in fixed point, and from them the key by which a cell is ranked. Sums are exact, so
 * keys are the same on every machine, and however the sum was arrived at. */
#ifndef WFC_WAVE_WEIGHTS_H
#define WFC_WAVE_WEIGHTS_H

#include <string.h>
#include <wfckit/rules.h>

#include "support/bits.h"
#include "support/pool.h"
#include "wave/cell.h"

enum {
    /* Entries for each byte in a table: 256, and some so that the zeros share no cache set. */
    WFC_BYTE_STRIDE = 264,
    WFC_WEIGHT_BITS = 27, /* all weights add up to about 2 to this power */
    WFC_LOG_STEP_BITS = 6,
    WFC_TABLED_TILES =
        12,            /* so few have the key of every domain in a table, made in microseconds */
    WFC_LEAST_KEY = 4, /* for no entropy; the steps of the logarithm can take off less than 3 */
};

typedef enum wfc_ranking {
    WFC_RANK_BY_ENTROPY,
    WFC_RANK_BY_COUNT,
} wfc_ranking;

/* A tile's weight w in the low half, and w * log2(w) in the high. Adding these words sums both
 * halves, with no carry between them. */
typedef uint64_t wfc_weight_sum;

typedef struct wfc_weights {
    wfc_weight_sum *of_tile;
    wfc_weight_sum *of_byte; /* for each byte of a domain, and each value that it can have */
    uint64_t *weighted;      /* the tiles whose weight is not 0, as a domain; NULL if that is all */
    uint8_t *keys;           /* by domain; NULL unless the tiles are few */
    uint32_t bytes;          /* that hold tiles, rounded up to an even number */
    wfc_ranking ranking;
    float keys_per_bit; /* of entropy, so that the most there can be is the last key */
    /* log2 in keys, plus WFC_LEAST_KEY, by the exponent and leading mantissa bits of a float from 1
     * up. */
    float log_keys[(WFC_WEIGHT_BITS + 1) << WFC_LOG_STEP_BITS];
} wfc_weights;

bool wfc_weights_init(wfc_weights *weights, const wfc_rules *rules, wfc_ranking ranking,
                      wfc_pool *pool);

/* The natural logarithm to about 13 digits, without the C library, whose results vary. */
double wfc_log(double value);

static inline uint32_t wfc_weight(wfc_weight_sum sum) {
    return (uint32_t)sum;
}

WFC_INLINE wfc_weight_sum wfc_sum_word(const wfc_weight_sum *table, const uint8_t *bytes,
                                       size_t count) {
    wfc_weight_sum sum = 0;
    WFC_UNROLL(8)
    for (size_t i = 0; i < sizeof(uint64_t); i++) {
        if (i % 2 == 0 && i > 0 && i >= count) {
            break;
        }
        sum += (table + i * WFC_BYTE_STRIDE)[bytes[i]];
    }
    return sum;
}

WFC_INLINE wfc_weight_sum wfc_sum_bytes(const wfc_weights *weights, const uint64_t *domain,
                                        uint32_t words) {
    const size_t last = words <= 2 ? words - 1 : (weights->bytes - 1) / sizeof *domain;
    const wfc_weight_sum *table = weights->of_byte;
    wfc_weight_sum sum = 0;
    for (size_t i = 0; i < last; i++, table += sizeof *domain * WFC_BYTE_STRIDE) {
        sum += wfc_sum_word(table, wfc_bits_bytes(domain + i), sizeof *domain);
    }
    return sum + wfc_sum_word(table, wfc_bits_bytes(domain + last),
                              weights->bytes - last * sizeof *domain);
}

/* The top bits of a float are a logarithm, give or take a slight curve. */
WFC_INLINE uint32_t wfc_log_step(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits >> (23 - WFC_LOG_STEP_BITS)) - (127U << WFC_LOG_STEP_BITS);
}

/* Entropy is log(sum of w) - (sum of w log w) / (sum of w). */
WFC_INLINE uint32_t wfc_entropy_key(const wfc_weights *weights, wfc_weight_sum sum) {
    const float weight = (float)(int32_t)(wfc_weight(sum) | 1U);
    const float mean_log = (float)(int64_t)(sum >> 32) / weight * weights->keys_per_bit;
    const uint32_t key = (uint32_t)(int32_t)(weights->log_keys[wfc_log_step(weight)] - mean_log);
    return WFC_UNLIKELY(key >= WFC_KEYS) ? WFC_KEYS - 1 : key;
}

/* Exact below 128 tiles, and then 8 keys for each doubling. */
WFC_INLINE uint32_t wfc_count_key(uint32_t count) {
    return count < 128 ? count : 128 + (wfc_log_step((float)count) >> (WFC_LOG_STEP_BITS - 3)) - 56;
}

/* The key of a domain of `count` tiles. */
WFC_INLINE uint32_t wfc_key(const wfc_weights *weights, wfc_weight_sum sum, uint32_t count) {
    const uint32_t key = weights->ranking == WFC_RANK_BY_ENTROPY ? wfc_entropy_key(weights, sum)
                                                                 : wfc_count_key(count);
    return key & (1 - count) >> 24; /* all ones above one tile, without a branch */
}

#endif

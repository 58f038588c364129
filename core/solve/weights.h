/* Tile weights in fixed point, so that sums are exact and entropy is the same on every machine. */
#ifndef WFC_SOLVE_WEIGHTS_H
#define WFC_SOLVE_WEIGHTS_H

#include <wfckit/rules.h>

#include "support/bits.h"
#include "support/pool.h"

enum {
    WFC_LOG_FRACTION = 12, /* bits after the point in a logarithm */
    WFC_LOG_TABLE_BITS = 8,
};

/* A tile's weight w in the low half, and w * log2(w) in the high. All weights add up to about
 * 2^27, so adding these words sums both halves with no carry between them. */
typedef uint64_t wfc_weight_sum;

typedef struct wfc_weights {
    wfc_weight_sum *of_tile;
    uint16_t log_table[(1 << WFC_LOG_TABLE_BITS) + 1]; /* log2 from 1 to 2 */
    uint32_t most_entropy;                             /* log2 of the tile count */
} wfc_weights;

/* What an order of cells needs to know about a domain. */
typedef struct wfc_measure {
    wfc_weight_sum sum;
    uint32_t count;
} wfc_measure;

bool wfc_weights_init(wfc_weights *weights, const wfc_rules *rules, wfc_pool *pool);

/* The natural logarithm to about 13 digits, without the C library, whose results vary. */
double wfc_log(double value);

/* log2 of a positive number, with WFC_LOG_FRACTION bits after the point. */
uint32_t wfc_fixed_log2(const wfc_weights *weights, uint32_t value);

/* Shannon entropy in bits, in the same fixed point. */
uint32_t wfc_entropy(const wfc_weights *weights, wfc_weight_sum sum);

static inline uint32_t wfc_weight(wfc_weight_sum sum) {
    return (uint32_t)sum;
}

static inline wfc_measure wfc_measure_tiles(const wfc_weights *weights, wfc_tile_set tiles) {
    wfc_weight_sum sum = 0;
    for (uint32_t i = 0; i < tiles.count; i++) {
        sum += weights->of_tile[tiles.tiles[i]];
    }
    return (wfc_measure){sum, tiles.count};
}

#endif

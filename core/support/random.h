/* The project's own random stream, SplitMix64, so that a seed means the same everywhere. */
#ifndef WFC_SUPPORT_RANDOM_H
#define WFC_SUPPORT_RANDOM_H

#include <stdint.h>

typedef struct wfc_random {
    uint64_t state;
} wfc_random;

/* A bijection in which each input bit affects every output bit. */
static inline uint64_t wfc_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline wfc_random wfc_random_seeded(uint64_t seed) {
    return (wfc_random){wfc_mix(seed)};
}

static inline uint64_t wfc_random_bits(wfc_random *random) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return wfc_mix(random->state);
}

/* From 0 to bound - 1. */
static inline uint32_t wfc_random_below(wfc_random *random, uint32_t bound) {
    return (uint32_t)(((wfc_random_bits(random) >> 32) * bound) >> 32);
}

/* At least 0 and less than 1. */
static inline double wfc_random_unit(wfc_random *random) {
    return (double)(wfc_random_bits(random) >> 11) * 0x1p-53;
}

#endif

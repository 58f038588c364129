/* The generator's dice. They read a fuzzer's bytes while any are left, so that a changed byte
 * changes one choice, and then go on with a random stream. */
#ifndef WFC_FUZZ_CHOICES_H
#define WFC_FUZZ_CHOICES_H

#include "support/array.h"
#include "support/random.h"

#include <wfckit/base.h>

#define WFC_ONE_OF(choices, array) ((array)[wfc_choose((choices), WFC_COUNT_OF(array))])

typedef struct wfc_choices {
    const uint8_t *bytes;
    size_t left;
    wfc_random random;
} wfc_choices;

static inline wfc_choices wfc_choices_seeded(uint64_t seed) {
    return (wfc_choices){.random = wfc_random_seeded(seed)};
}

static inline wfc_choices wfc_choices_from(const uint8_t *bytes, size_t size) {
    return (wfc_choices){bytes, size, wfc_random_seeded(size > 0 ? bytes[0] : 0)};
}

/* From 0 to bound - 1. The bound is from 1 to 65536. */
static inline uint32_t wfc_choose(wfc_choices *choices, uint32_t bound) {
    const size_t width = bound > 256 ? 2 : 1;
    if (choices->left < width) {
        return wfc_random_below(&choices->random, bound);
    }
    const uint32_t value = choices->bytes[0] + (width > 1 ? choices->bytes[1] * 256U : 0);
    choices->bytes += width;
    choices->left -= width;
    return bound > 1 ? value % bound : 0;
}

static inline uint32_t wfc_between(wfc_choices *choices, uint32_t least, uint32_t most) {
    return least + wfc_choose(choices, most - least + 1);
}

static inline bool wfc_one_in(wfc_choices *choices, uint32_t odds) {
    return wfc_choose(choices, odds) == odds - 1;
}

#endif

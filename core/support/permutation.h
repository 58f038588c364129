/* Each number below a limit once, in a random order with no pattern, and with no table. It shuffles
 * one run of numbers at a time: the cells of a short run stay in the cache. */
#ifndef WFC_SUPPORT_PERMUTATION_H
#define WFC_SUPPORT_PERMUTATION_H

#include <stdbool.h>

#include "support/random.h"

enum {
    WFC_PERMUTATION_LOCAL = 1 << 14,
    WFC_PERMUTATION_GLOBAL = 1 << 30, /* for one that may stop early */
};

typedef struct wfc_permutation {
    wfc_random *random;
    uint32_t limit;
    uint32_t longest_run;
    uint32_t run_start;
    uint32_t run_size;
    uint32_t left; /* of the run */
    uint32_t counter;
    uint32_t mask; /* the run's size, rounded up to a power of 2, less 1 */
    uint32_t shift;
    uint32_t keys[3];
} wfc_permutation;

static inline wfc_permutation wfc_permutation_begin(uint32_t limit, uint32_t longest_run,
                                                    wfc_random *random) {
    return (wfc_permutation){.random = random, .limit = limit, .longest_run = longest_run};
}

bool wfc_permutation_next_run(wfc_permutation *self);

/* Each line is a bijection on the mask's bits. Results beyond the run are skipped. */
static inline bool wfc_permutation_next(wfc_permutation *self, uint32_t *number) {
    if (self->left == 0 && !wfc_permutation_next_run(self)) {
        return false;
    }
    self->left--;
    uint32_t bits = 0;
    do {
        bits = (self->counter++ * self->keys[0]) & self->mask;
        bits = ((bits ^ bits >> self->shift) * self->keys[1]) & self->mask;
        bits = ((bits ^ bits >> self->shift) * self->keys[2]) & self->mask;
        bits ^= bits >> self->shift;
    } while (bits >= self->run_size);
    *number = self->run_start + bits;
    return true;
}

#endif

#include "support/permutation.h"

#include "support/array.h"
#include "support/bits.h"

bool wfc_permutation_next_run(wfc_permutation *self) {
    const uint32_t start = self->run_start + self->run_size;
    if (start == self->limit) {
        return false;
    }
    self->run_start = start;
    self->run_size = wfc_min(self->limit - start, self->longest_run);
    self->left = self->run_size;
    const uint32_t bits = wfc_highest_bit(2 * self->run_size - 1);
    self->mask = (1U << bits) - 1;
    self->shift = bits / 2 + 1;
    self->counter = (uint32_t)wfc_random_bits(self->random);
    for (size_t i = 0; i < WFC_COUNT_OF(self->keys); i++) {
        self->keys[i] = (uint32_t)wfc_random_bits(self->random) | 1U;
    }
    return true;
}

/* Loops over words, as wide as the SIMD level that the including file is compiled for.
 * The build sets WFC_SIMD_LEVEL to the level's name and WFC_LANES to its words in a vector. */
#ifndef WFC_SOLVE_VECTOR_H
#define WFC_SOLVE_VECTOR_H

#include "support/bits.h"

#if WFC_LANES == 4
#include <immintrin.h>
#endif

#define WFC_PASTE_(name, level) name##_##level
#define WFC_PASTE(name, level) WFC_PASTE_(name, level)
#define WFC_AT_THIS_LEVEL(name) WFC_PASTE(name, WFC_SIMD_LEVEL)

typedef uint64_t wfc_vector __attribute__((vector_size(8 * WFC_LANES), aligned(8), may_alias));

WFC_INLINE wfc_vector wfc_load(const uint64_t *words) {
    return *(const wfc_vector *)words;
}

WFC_INLINE void wfc_store(uint64_t *words, wfc_vector vector) {
    *(wfc_vector *)words = vector;
}

WFC_INLINE bool wfc_any(wfc_vector vector) {
#if WFC_LANES == 4
    return !_mm256_testz_si256((__m256i)vector, (__m256i)vector);
#else
    return (vector[0] | vector[WFC_LANES - 1]) != 0;
#endif
}

/* In these, `words` is a multiple of 4. */

WFC_INLINE void wfc_row_clear(uint64_t *row, uint32_t words) {
    for (uint32_t i = 0; i < words; i += WFC_LANES) {
        wfc_store(row + i, (wfc_vector){0});
    }
}

WFC_INLINE void wfc_row_copy(uint64_t *to, const uint64_t *from, uint32_t words) {
    for (uint32_t i = 0; i < words; i += WFC_LANES) {
        wfc_store(to + i, wfc_load(from + i));
    }
}

/* These take any domain's size. */

WFC_INLINE void wfc_domain_copy(uint64_t *to, const uint64_t *from, uint32_t words) {
    if (words <= 2) {
        wfc_bits_copy(to, from, words);
    } else {
        wfc_row_copy(to, from, words);
    }
}

WFC_INLINE bool wfc_domain_equal(const uint64_t *a, const uint64_t *b, uint32_t words) {
    if (words <= 2) {
        return wfc_bits_equal(a, b, words);
    }
    wfc_vector difference = {0};
    for (uint32_t i = 0; i < words; i += WFC_LANES) {
        difference |= wfc_load(a + i) ^ wfc_load(b + i);
    }
    return !wfc_any(difference);
}

/* A mask of the words that are not zero, of up to 64 from `domain`. */
WFC_INLINE uint64_t wfc_occupied_words(const uint64_t *domain, uint32_t words) {
    uint64_t occupied = 0;
    uint32_t i = 0;
#if WFC_LANES == 4
    for (; i + 4 <= words; i += 4) {
        const __m256d empty = (__m256d)(wfc_load(domain + i) == 0);
        occupied |= (uint64_t)(_mm256_movemask_pd(empty) ^ 0xf) << i;
    }
#endif
    for (; i < words; i++) {
        occupied |= (uint64_t)(domain[i] != 0) << i;
    }
    return occupied;
}

/* wfc_bits_list, with one loop for the branch predictor to miss instead of one for each word. */
WFC_INLINE uint32_t wfc_domain_list(const uint64_t *domain, uint32_t words, uint16_t *tiles) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < words; first += 64) {
        const uint64_t *part = domain + first;
        uint64_t occupied = wfc_occupied_words(part, words - first < 64 ? words - first : 64);
        uint64_t unlisted = UINT64_MAX;
        while (occupied != 0) {
            const uint32_t index = wfc_lowest_bit(occupied);
            const uint64_t word = part[index] & unlisted;
            tiles[count++] = (uint16_t)((first + index) * 64 + wfc_lowest_bit(word));
            const uint64_t rest = word & (word - 1);
            const uint64_t finished = rest == 0;
            occupied &= occupied - finished;
            unlisted = rest - finished;
        }
    }
    return count;
}

#endif

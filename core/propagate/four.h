/* The four neighbours of a cell on a square grid, in vectors of four words. Their domains have one
 * word or two, and a set of them is a bit for each face. */
#ifndef WFC_PROPAGATE_FOUR_H
#define WFC_PROPAGATE_FOUR_H

#include "propagate/vector.h"

typedef struct wfc_four {
    wfc_vector halves[2]; /* domains of one word all fit in the first */
} wfc_four;

typedef uint32_t wfc_four_cells WFC_VECTOR(16);

/* Broadcasts and blends leave the shuffle units free, which inserts do not. */
WFC_INLINE wfc_vector wfc_gather_two(const uint64_t *domains, const size_t *cells, uint32_t words) {
    if (words == 1) {
        return (wfc_vector)_mm256_blend_epi32(_mm256_set1_epi64x((int64_t)domains[cells[0]]),
                                              _mm256_set1_epi64x((int64_t)domains[cells[1]]), 0xcc);
    }
    const wfc_two_words *pairs = (const wfc_two_words *)domains;
    return (wfc_vector)_mm256_set_m128i((__m128i)pairs[cells[1]], (__m128i)pairs[cells[0]]);
}

WFC_INLINE wfc_four wfc_gather_four(const uint64_t *domains, const size_t *cells, uint32_t words) {
    const wfc_vector first = wfc_gather_two(domains, cells, words);
    const wfc_vector second = wfc_gather_two(domains, cells + 2, words);
    if (words == 1) {
        return (wfc_four){{(wfc_vector)_mm256_blend_epi32((__m256i)first, (__m256i)second, 0xf0)}};
    }
    return (wfc_four){{first, second}};
}

/* `row` has a domain for each face. */
WFC_INLINE wfc_four wfc_four_within(wfc_four four, const uint64_t *row, uint32_t words) {
    for (uint32_t half = 0; half < words; half++) {
        four.halves[half] &= wfc_load(row + (size_t)half * WFC_LANES);
    }
    return four;
}

WFC_INLINE uint32_t wfc_four_differ(wfc_four a, wfc_four b, uint32_t words) {
    __m256i same = (__m256i)(a.halves[0] == b.halves[0]);
    if (words == 2) {
        const __m256i second = (__m256i)(a.halves[1] == b.halves[1]);
        same = _mm256_unpacklo_epi64(same, second) & _mm256_unpackhi_epi64(same, second);
        same = _mm256_permute4x64_epi64(same, _MM_SHUFFLE(3, 1, 2, 0));
    }
    return (uint32_t)_mm256_movemask_pd((__m256d)same) ^ 0xfU;
}

#endif

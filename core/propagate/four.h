/* The domains of the four neighbours of a cell on a square grid, side by side in vectors. Each has
 * one word or two. */
#ifndef WFC_PROPAGATE_FOUR_H
#define WFC_PROPAGATE_FOUR_H

#include "propagate/vector.h"

typedef struct wfc_four {
    wfc_vector parts[8 / WFC_LANES]; /* domains of one word fill the first half */
} wfc_four;

typedef uint32_t wfc_four_numbers WFC_VECTOR(16);

#if WFC_LANES == 4

/* Broadcasts and blends leave the shuffle units free, which inserts do not. */
WFC_INLINE __m256i wfc_gather_two(const uint64_t *domains, const size_t *cells, uint32_t words) {
    if (words == 1) {
        return _mm256_blend_epi32(_mm256_set1_epi64x((int64_t)domains[cells[0]]),
                                  _mm256_set1_epi64x((int64_t)domains[cells[1]]), 0xcc);
    }
    const wfc_two_words *pairs = (const wfc_two_words *)domains;
    return _mm256_set_m128i((__m128i)pairs[cells[1]], (__m128i)pairs[cells[0]]);
}

WFC_INLINE wfc_four wfc_gather_four(const uint64_t *domains, const size_t *cells, uint32_t words) {
    const __m256i first = wfc_gather_two(domains, cells, words);
    const __m256i second = wfc_gather_two(domains, cells + 2, words);
    return words == 1 ? (wfc_four){{(wfc_vector)_mm256_blend_epi32(first, second, 0xf0)}}
                      : (wfc_four){{(wfc_vector)first, (wfc_vector)second}};
}

/* A bit for each face at which the two have the same domain. */
WFC_INLINE uint32_t wfc_four_same(wfc_four a, wfc_four b, uint32_t words) {
    __m256i same = (__m256i)(a.parts[0] == b.parts[0]);
    if (words == 2) {
        const __m256i second = (__m256i)(a.parts[1] == b.parts[1]);
        same = _mm256_unpacklo_epi64(same, second) & _mm256_unpackhi_epi64(same, second);
        same = _mm256_permute4x64_epi64(same, _MM_SHUFFLE(3, 1, 2, 0));
    }
    return (uint32_t)_mm256_movemask_pd((__m256d)same);
}

#else

WFC_INLINE wfc_four wfc_gather_four(const uint64_t *domains, const size_t *cells, uint32_t words) {
    const wfc_two_words *pairs = (const wfc_two_words *)domains;
    return words == 1
               ? (wfc_four){{{domains[cells[0]], domains[cells[1]]},
                             {domains[cells[2]], domains[cells[3]]}}}
               : (wfc_four){{pairs[cells[0]], pairs[cells[1]], pairs[cells[2]], pairs[cells[3]]}};
}

/* Unites the two halves of each of four words. */
WFC_INLINE wfc_vector wfc_fold(wfc_vector first, wfc_vector second) {
    const wfc_four_numbers a = (wfc_four_numbers)first;
    const wfc_four_numbers b = (wfc_four_numbers)second;
    return (wfc_vector)(WFC_SHUFFLE(a, b, 0, 2, 4, 6) | WFC_SHUFFLE(a, b, 1, 3, 5, 7));
}

WFC_INLINE uint32_t wfc_four_same(wfc_four a, wfc_four b, uint32_t words) {
    wfc_vector differences = wfc_fold(a.parts[0] ^ b.parts[0], a.parts[1] ^ b.parts[1]);
    if (words == 2) {
        differences =
            wfc_fold(differences, wfc_fold(a.parts[2] ^ b.parts[2], a.parts[3] ^ b.parts[3]));
    }
    const wfc_four_numbers same = (wfc_four_numbers)((wfc_four_numbers)differences == 0);
#if defined(WFC_HAS_SSE2_AND_AVX2)
    return (uint32_t)_mm_movemask_ps((__m128)same);
#elif defined(WFC_HAS_NEON)
    return vaddvq_u32((uint32x4_t)(same & (wfc_four_numbers){1, 2, 4, 8}));
#else
    return wasm_i32x4_bitmask((v128_t)same);
#endif
}

#endif

/* `row` has a domain for each face. */
WFC_INLINE wfc_four wfc_four_within(wfc_four four, const uint64_t *row, uint32_t words) {
    for (size_t i = 0; i < 4 * words / WFC_LANES; i++) {
        four.parts[i] &= wfc_load(row + i * WFC_LANES);
    }
    return four;
}

#endif

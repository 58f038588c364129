/* Loops over words, as wide as the SIMD level that the including file is compiled for.
 * That file sets WFC_SIMD_LEVEL to the level's name and WFC_LANES to its words in a vector. */
#ifndef WFC_PROPAGATE_VECTOR_H
#define WFC_PROPAGATE_VECTOR_H

#include <string.h>

#include "support/bits.h"

#if WFC_LANES > 1 && defined(WFC_HAS_SSE2_AND_AVX2)
#include <immintrin.h>
#elif WFC_LANES > 1 && defined(WFC_HAS_NEON)
#include <arm_neon.h>
#elif WFC_LANES > 1
#include <wasm_simd128.h>
#endif

#define WFC_PASTE_(name, level) name##_##level
#define WFC_PASTE(name, level) WFC_PASTE_(name, level)
#define WFC_AT_THIS_LEVEL(name) WFC_PASTE(name, WFC_SIMD_LEVEL)

#if WFC_LANES == 1

typedef uint64_t wfc_vector;

/* A word may hold four 16-bit counts. None may leave its range, so none carries into the next. */
WFC_INLINE wfc_vector wfc_step_counts(wfc_vector counts, wfc_vector ones, int16_t step) {
    return counts + ones * (uint64_t)step;
}

/* One bit of each count is set if that count is 0 in just one of the two. */
WFC_INLINE wfc_vector wfc_crossed_zero(wfc_vector before, wfc_vector after) {
    const uint64_t low = UINT64_C(0x7fff7fff7fff7fff);
    return ((((before & low) + low) | before) ^ (((after & low) + low) | after)) & ~low;
}

#else

typedef uint64_t wfc_vector WFC_VECTOR(8 * WFC_LANES);
typedef uint16_t wfc_count_vector WFC_VECTOR(8 * WFC_LANES);
typedef uint64_t wfc_two_words WFC_VECTOR(16);

WFC_INLINE wfc_vector wfc_step_counts(wfc_vector counts, wfc_vector ones, int16_t step) {
    return (wfc_vector)((wfc_count_vector)counts + (wfc_count_vector)ones * (uint16_t)step);
}

WFC_INLINE wfc_vector wfc_crossed_zero(wfc_vector before, wfc_vector after) {
    return (wfc_vector)((((wfc_count_vector)before == 0) ^ ((wfc_count_vector)after == 0)) & 1);
}

#endif

WFC_INLINE wfc_vector wfc_load(const uint64_t *words) {
    return *(const wfc_vector *)words;
}

WFC_INLINE void wfc_store(uint64_t *words, wfc_vector vector) {
    *(wfc_vector *)words = vector;
}

WFC_INLINE bool wfc_any(wfc_vector vector) {
#if WFC_LANES == 4
    return !_mm256_testz_si256((__m256i)vector, (__m256i)vector);
#elif WFC_LANES == 2 && defined(__wasm_simd128__)
    return wasm_v128_any_true((v128_t)vector);
#elif WFC_LANES == 2
    return (vector[0] | vector[1]) != 0;
#else
    return vector != 0;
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
    if (words == 1) {
        *to = *from;
    } else if (words == 2) {
#if WFC_LANES == 1
        memcpy(to, from, 2 * sizeof *to);
#else
        *(wfc_two_words *)to = *(const wfc_two_words *)from;
#endif
    } else {
        wfc_row_copy(to, from, words);
    }
}

WFC_INLINE void wfc_domain_keep(uint64_t *domain, const uint64_t *kept, uint32_t words) {
#if WFC_LANES == 4
    if (words == 2) {
        *(wfc_two_words *)domain &= *(const wfc_two_words *)kept;
        return;
    }
#endif
    if (words <= 2) {
        wfc_bits_keep(domain, kept, words);
    } else {
        for (uint32_t i = 0; i < words; i += WFC_LANES) {
            wfc_store(domain + i, wfc_load(domain + i) & wfc_load(kept + i));
        }
    }
}

/* What keeping only some tiles would do to a domain. */
typedef struct wfc_overlap {
    uint64_t some_lost; /* 0 or 1 */
    uint64_t some_kept; /* 0 or not */
} wfc_overlap;

WFC_INLINE wfc_overlap wfc_domain_overlap(const uint64_t *domain, const uint64_t *kept,
                                          uint32_t words) {
#if WFC_LANES == 4
    if (words == 2) {
        const __m128i tiles = (__m128i) * (const wfc_two_words *)domain;
        const __m128i mask = (__m128i) * (const wfc_two_words *)kept;
        return (wfc_overlap){!_mm_testc_si128(mask, tiles), !_mm_testz_si128(mask, tiles)};
    }
#endif
    if (words <= 2) {
        const uint32_t last = words - 1;
        return (wfc_overlap){((domain[0] & ~kept[0]) | (domain[last] & ~kept[last])) != 0,
                             (domain[0] & kept[0]) | (domain[last] & kept[last])};
    }
    wfc_vector lost = {0};
    wfc_vector left = {0};
    for (uint32_t i = 0; i < words; i += WFC_LANES) {
        lost |= wfc_load(domain + i) & ~wfc_load(kept + i);
        left |= wfc_load(domain + i) & wfc_load(kept + i);
    }
    return (wfc_overlap){wfc_any(lost), wfc_any(left)};
}

WFC_INLINE uint32_t wfc_domain_count(const uint64_t *domain, uint32_t words) {
    uint32_t count = 0;
    WFC_UNROLL(8)
    for (uint32_t i = 0; i < words; i++) {
        count += wfc_bit_count(domain[i]);
    }
    return count;
}

/* For more than two words. */
WFC_INLINE bool wfc_domain_equal(const uint64_t *a, const uint64_t *b, uint32_t words) {
    wfc_vector difference = {0};
    for (uint32_t i = 0; i < words; i += WFC_LANES) {
        difference |= wfc_load(a + i) ^ wfc_load(b + i);
    }
    return !wfc_any(difference);
}

#endif

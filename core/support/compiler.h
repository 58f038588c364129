/* All that the library asks of a compiler beyond ISO C11, each with a plain equivalent. */
#ifndef WFC_SUPPORT_COMPILER_H
#define WFC_SUPPORT_COMPILER_H

#include <stdbool.h>
#include <stdint.h>

#define WFC_PRAGMA(text) _Pragma(#text)

/* A fused multiply-add rounds differently, and would make outputs depend on the CPU. GCC lacks the
 * standard pragma, but fuses only in its GNU dialects. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#elif defined(__clang__) || !defined(__GNUC__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__FP_FAST_FMAF) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

#if defined(__BYTE_ORDER__) && defined(__ORDER_BIG_ENDIAN__)
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#error "wfckit needs a little-endian processor"
#endif
#endif

/* For a function whose constant arguments must fold away at each call. */
#if defined(WFC_INSTRUMENTED)
#define WFC_INLINE static inline /* instrumenting every copy would take minutes */
#elif defined(__GNUC__)
#define WFC_INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define WFC_INLINE static __forceinline
#else
#define WFC_INLINE static inline
#endif

#ifdef __GNUC__

#define WFC_UNLIKELY(condition) __builtin_expect((condition), 0)
#define WFC_PREFETCH(address) __builtin_prefetch(address)
#define WFC_PRINTF(text, first_value) __attribute__((format(printf, text, first_value)))
/* Makes a typedef a vector that may overlay any words of 32 bits or more. */
#define WFC_VECTOR(bytes) __attribute__((vector_size(bytes), aligned(4), may_alias))

/* WFC_UNROLL marks a loop that, once inlined, has a known count of at most `times`. Given a count,
 * Clang would unroll it before it is known. WFC_SHUFFLE picks lanes from two vectors, end to end.
 */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed" /* where the count stays unknown */
#define WFC_UNROLL(times) WFC_PRAGMA(clang loop unroll(full))
#define WFC_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define WFC_UNROLL(times) WFC_PRAGMA(GCC unroll times)
#define WFC_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif

/* These two need a word that is not 0. */
static inline uint32_t wfc_lowest_bit(uint64_t word) {
    return (uint32_t)__builtin_ctzll(word);
}

static inline uint32_t wfc_highest_bit(uint64_t word) {
    return 63U - (uint32_t)__builtin_clzll(word);
}

static inline uint32_t wfc_bit_count(uint64_t word) {
    return (uint32_t)__builtin_popcountll(word);
}

#else

#define WFC_UNLIKELY(condition) (condition)
#define WFC_PREFETCH(address) ((void)(address))
#define WFC_UNROLL(times)
#define WFC_PRINTF(text, first_value)

static inline uint32_t wfc_bit_count(uint64_t word) {
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (uint32_t)(word * UINT64_C(0x0101010101010101) >> 56);
}

static inline uint32_t wfc_lowest_bit(uint64_t word) {
    return wfc_bit_count(~word & (word - 1));
}

static inline uint32_t wfc_highest_bit(uint64_t word) {
    for (uint32_t shift = 1; shift < 64; shift *= 2) {
        word |= word >> shift;
    }
    return wfc_bit_count(word) - 1;
}

#endif

/* The SIMD levels that this compiler can build. WebAssembly cannot choose at run time, so there the
 * portable level has vectors if the module may. */
#if defined(__GNUC__) && defined(__x86_64__)
#define WFC_HAS_SSE2_AND_AVX2
#elif defined(__GNUC__) && defined(__aarch64__)
#define WFC_HAS_NEON
#endif

#if defined(__GNUC__) && defined(__wasm_simd128__)
#define WFC_PORTABLE_LANES 2
#else
#define WFC_PORTABLE_LANES 1
#endif

#ifdef WFC_HAS_SSE2_AND_AVX2

/* GCC for Windows cannot align 32-byte vectors on the stack, so there they are half that size. */
#if defined(_WIN32) && !defined(__clang__)
#define WFC_AVX2_LANES 2
#define WFC_AVX2_TARGET "avx2,bmi,bmi2,popcnt,prefer-vector-width=128"
#else
#define WFC_AVX2_LANES 4
#define WFC_AVX2_TARGET "avx2,bmi,bmi2,popcnt"
#endif

/* Functions between these two may use the named instructions, whatever the compiler's flags. */
#ifdef __clang__
#define WFC_BEGIN_TARGET(name)                                                                     \
    WFC_PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define WFC_END_TARGET WFC_PRAGMA(clang attribute pop)
#else
#define WFC_BEGIN_TARGET(name) WFC_PRAGMA(GCC push_options) WFC_PRAGMA(GCC target(name))
#define WFC_END_TARGET WFC_PRAGMA(GCC pop_options)
#endif

#ifdef __linux__

/* The builtin reads what was found at start-up. The instruction is slow in a virtual machine. */
static inline bool wfc_cpu_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

#else

/* Elsewhere the builtin's table may be missing from the compiler's runtime library. */
#include <cpuid.h>

static inline bool wfc_cpu_has_avx2(void) {
    const unsigned basic = bit_OSXSAVE | bit_POPCNT;
    const unsigned extended = bit_AVX2 | bit_BMI | bit_BMI2;
    const unsigned wide_registers = 6; /* XMM and YMM, which the system must save */
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) {
        return false;
    }
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & wide_registers) == wide_registers && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
           (b & extended) == extended;
}

#endif

#endif

#endif

/* The table of propagators, and what "auto" comes to. */
#include "propagate/propagator.h"

#include "rules/rules_internal.h"
#include "support/array.h"

enum {
    MOST_COUNT_BYTES = 256 << 20,
};

#if defined(WFC_HAS_SSE2_AND_AVX2)
#define AT_EACH_LEVEL(name)                                                                        \
    {                                                                                              \
        [WFC_SIMD_OFF] = &name##_portable, [WFC_SIMD_SSE2] = &name##_128,                          \
        [WFC_SIMD_AVX2] = &name##_avx2                                                             \
    }
#elif defined(WFC_HAS_NEON)
#define AT_EACH_LEVEL(name)                                                                        \
    { [WFC_SIMD_OFF] = &name##_portable, [WFC_SIMD_NEON] = &name##_128 }
#else
#define AT_EACH_LEVEL(name)                                                                        \
    { [WFC_SIMD_OFF] = &name##_portable }
#endif

static const struct {
    const char *name;
    const wfc_propagator_kind *at_level[WFC_SIMD_NEON + 1];
} PROPAGATORS[] = {
    [WFC_PROPAGATOR_AUTO] = {"auto", {NULL}},
    [WFC_PROPAGATOR_COUNTS] = {"counts", AT_EACH_LEVEL(wfc_counts)},
    [WFC_PROPAGATOR_BITSET] = {"bitset", AT_EACH_LEVEL(wfc_bitset)},
};

const char *wfc_propagator_name(uint32_t propagator) {
    return propagator < WFC_COUNT_OF(PROPAGATORS) ? PROPAGATORS[propagator].name : NULL;
}

bool wfc_simd_available(wfc_simd simd) {
#if defined(WFC_HAS_SSE2_AND_AVX2)
    if (simd == WFC_SIMD_AVX2) {
        return wfc_cpu_has_avx2();
    }
#endif
    return simd == WFC_SIMD_AUTO || ((uint32_t)simd <= WFC_SIMD_NEON &&
                                     PROPAGATORS[WFC_PROPAGATOR_BITSET].at_level[simd] != NULL);
}

/* Counting pays when wide domains lose a few tiles at a time, which lazy lookahead avoids. */
static bool counting_pays(const wfc_options *options, const wfc_rules *rules,
                          const wfc_wave *wave) {
    const uint64_t bytes =
        (uint64_t)wave->cell_count * (wfc_class_count(rules) * sizeof(uint16_t) +
                                      (rules->face_count + 1) * wave->words * sizeof(uint64_t));
    return options->variant == WFC_VARIANT_FAST && wave->words > 2 && rules->base_count == 0 &&
           bytes <= MOST_COUNT_BYTES &&
           (options->lookahead == WFC_LOOKAHEAD_FULL ||
            options->recovery == WFC_RECOVERY_BACKTRACK);
}

wfc_propagation wfc_propagation_create(const wfc_options *options, const wfc_rules *rules,
                                       const wfc_wave *wave) {
    uint32_t level = options->simd == WFC_SIMD_AUTO ? WFC_SIMD_NEON : options->simd;
    while (!wfc_simd_available((wfc_simd)level)) {
        level--;
    }
    wfc_propagator propagator = options->propagator;
    if (propagator == WFC_PROPAGATOR_AUTO) {
        propagator =
            counting_pays(options, rules, wave) ? WFC_PROPAGATOR_COUNTS : WFC_PROPAGATOR_BITSET;
    }
    const wfc_propagator_kind *kind = PROPAGATORS[propagator].at_level[level];
    return (wfc_propagation){kind->choose_loop(wave), kind->create(rules, wave)};
}

#include "propagate/propagator.h"

#if defined(WFC_HAS_SSE2_AND_AVX2) || defined(WFC_HAS_NEON)
#define WFC_SIMD_LEVEL 128
#define WFC_LANES 2
#include "propagate/bitset.h"
#endif

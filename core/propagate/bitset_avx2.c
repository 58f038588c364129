#include <wfckit/base.h>

#include "support/compiler.h"

#ifdef WFC_HAS_SSE2_AND_AVX2
#include <immintrin.h>
#include <string.h>

#define WFC_SIMD_LEVEL avx2
#define WFC_LANES WFC_AVX2_LANES
WFC_BEGIN_TARGET(WFC_AVX2_TARGET)
#include "propagate/bitset.h"
WFC_END_TARGET
#endif

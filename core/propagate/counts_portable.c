#include "propagate/propagator.h"

#define WFC_SIMD_LEVEL portable
#define WFC_LANES WFC_PORTABLE_LANES
#include "propagate/counts.h"

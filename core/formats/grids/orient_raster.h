#ifndef WFC_FORMATS_ORIENT_RASTER_H
#define WFC_FORMATS_ORIENT_RASTER_H

#include "support/pool.h"

#include <wfckit/ruleset.h>

/* A copy in one of a cube's orientations, of which the first eight are a square's. Its values are
 * NULL if the pool failed. */
wfc_raster wfc_orient_raster(wfc_pool *pool, const wfc_raster *raster, uint32_t orientation);

#endif

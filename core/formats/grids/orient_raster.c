#include "formats/grids/orient_raster.h"

#include "rules/box.h"
#include "rules/orient.h"

wfc_raster wfc_orient_raster(wfc_pool *pool, const wfc_raster *raster, uint32_t orientation) {
    uint32_t *values = wfc_pool_array(pool, wfc_box_volume(raster->size), sizeof *values);
    wfc_raster turned = *raster;
    wfc_face faces[WFC_AXES]; /* where each positive face goes */
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        faces[axis] = wfc_orient_face(WFC_GRID_CUBE, orientation, 2 * axis);
        turned.size[faces[axis] / 2] = raster->size[axis];
    }
    uint32_t from[WFC_AXES] = {0};
    for (bool more = values != NULL; more; more = wfc_box_next(raster->size, from)) {
        uint32_t to[WFC_AXES] = {0};
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            to[faces[axis] / 2] =
                faces[axis] % 2 ? raster->size[axis] - 1 - from[axis] : from[axis];
        }
        values[wfc_box_index(turned.size, to)] = raster->values[wfc_box_index(raster->size, from)];
    }
    turned.values = values;
    turned.lines = NULL;
    return turned;
}

#include "formats/solids/mesh.h"
#include "formats/syntax/color.h"
#include "rules/box.h"

#include <math.h>

enum {
    QUAD = 4,
    QUAD_CORNERS = 6,
};

/* From sRGB. */
static float linear(uint8_t channel) {
    const double value = channel / 255.0;
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

static bool is_exposed(const wfc_raster *voxels, const uint32_t at[WFC_AXES], wfc_face face) {
    uint32_t next[WFC_AXES] = {at[0], at[1], at[2]};
    next[face / 2] += face % 2 ? UINT32_MAX : 1;
    return next[face / 2] >= voxels->size[face / 2] ||
           voxels->values[wfc_box_index(voxels->size, next)] == 0;
}

static void make_quad(const wfc_raster *voxels, const wfc_cell_box *box,
                      const uint32_t at[WFC_AXES], wfc_face face, wfc_vertex quad[QUAD]) {
    static const uint8_t ROUND[QUAD][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const wfc_color color = {voxels->values[wfc_box_index(voxels->size, at)]};
    const uint32_t normal = wfc_other_axis(face / 2);
    for (uint32_t i = 0; i < QUAD; i++) {
        uint32_t step[WFC_AXES];
        step[normal] = face % 2 == 0;
        step[(normal + 1) % WFC_AXES] = ROUND[i][face % 2];
        step[(normal + 2) % WFC_AXES] = ROUND[i][1 - face % 2];
        quad[i] = (wfc_vertex){.color[WFC_ALPHA] = 1};
        quad[i].normal[normal] = face % 2 ? -1 : 1;
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            const uint32_t own = wfc_other_axis(axis);
            const double share = (double)(at[own] + step[axis]) / voxels->size[own] - 0.5;
            quad[i].position[axis] = (float)(box->centre[axis] + share * box->size[axis]);
            quad[i].color[axis] = linear(color.channels[axis]);
        }
    }
}

/* Returns how many there are. `vertices` may be NULL, to count them. */
static uint32_t make_quads(const wfc_raster *voxels, const wfc_cell_box *box,
                           wfc_vertex *vertices) {
    uint32_t count = 0;
    uint32_t at[WFC_AXES] = {0};
    do {
        const bool solid = voxels->values[wfc_box_index(voxels->size, at)] != 0;
        for (wfc_face face = 0; solid && face < WFC_MAX_FACES; face++) {
            if (is_exposed(voxels, at, face)) {
                if (vertices) {
                    make_quad(voxels, box, at, face, vertices + (size_t)count * QUAD);
                }
                count++;
            }
        }
    } while (wfc_box_next(voxels->size, at));
    return count;
}

wfc_mesh wfc_mesh_of_voxels(wfc_pool *pool, const wfc_raster *voxels, const wfc_cell_box *box) {
    static const uint8_t CORNERS[QUAD_CORNERS] = {0, 1, 2, 0, 2, 3};
    const uint32_t count = make_quads(voxels, box, NULL);
    wfc_surface *surface = wfc_pool_array(pool, 1, sizeof *surface);
    wfc_vertex *vertices = wfc_pool_array(pool, count, QUAD * sizeof *vertices);
    uint32_t *corners = wfc_pool_array(pool, count, QUAD_CORNERS * sizeof *corners);
    if (!surface || !vertices || !corners) {
        return (wfc_mesh){0};
    }
    make_quads(voxels, box, vertices);
    for (uint32_t i = 0; i < count * QUAD_CORNERS; i++) {
        corners[i] = i / QUAD_CORNERS * QUAD + CORNERS[i % QUAD_CORNERS];
    }
    *surface = (wfc_surface){vertices,
                             count * QUAD,
                             corners,
                             count * QUAD_CORNERS,
                             .has_normals = true,
                             .has_colors = true,
                             .color = {1, 1, 1, 1},
                             .roughness = 1};
    return (wfc_mesh){surface, 1};
}

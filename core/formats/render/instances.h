/* An output as solid things in space, with the axes of mesh.h. The cell at (0, 0, 0) lies where
 * the tiles were modelled. */
#ifndef WFC_FORMATS_INSTANCES_H
#define WFC_FORMATS_INSTANCES_H

#include "formats/render/stage.h"

enum {
    WFC_MAX_INSTANCES = 1 << 22,
};

/* What all the cells with one name hold. */
typedef struct wfc_instance {
    const char *name;       /* NULL for a removed or undecided cell */
    const char *tile;       /* without its variant */
    const wfc_entry *entry; /* NULL for a sample's */
    uint32_t mesh;          /* a number in `meshes`, or WFC_NO_KEY if there is nothing to see */
    double turn[WFC_AXES][WFC_AXES];
    bool mirrored;
    double rotation[4]; /* `turn` as a quaternion x, y, z, w, after a mirror in x if `mirrored` */
} wfc_instance;

typedef struct wfc_instances {
    wfc_staged_scene *stage;
    const uint32_t *values; /* by cell: a number in `kinds` */
    wfc_instance *kinds;
    uint32_t kind_count;
    wfc_mesh *meshes;
    uint32_t mesh_count;
} wfc_instances;

/* Without `meshed`, no kind has a mesh. */
wfc_status wfc_find_instances(wfc_staged_scene *stage, bool meshed, wfc_instances *instances);

/* Where the origin of a cell's mesh goes, once it is turned. */
void wfc_instance_position(const wfc_instances *instances, size_t cell, double position[WFC_AXES]);

/* Voxels to a cell in the finest sketch. Odd, so that a link has a middle one to run in. */
static inline uint32_t wfc_sketch_voxels(const wfc_staged_scene *stage) {
    return stage->linked || stage->labels.count > 0 ? 5 : 1;
}

/* A tile in its orientation: its own voxels, or else a sketch of this many a side. Its values are
 * NULL if memory ran out. */
wfc_raster wfc_tile_voxels(wfc_staged_scene *stage, wfc_tile_id tile, uint32_t side);

wfc_status wfc_write_gltf(wfc_staged_scene *stage, bool binary);
wfc_status wfc_write_placements(wfc_staged_scene *stage);
wfc_status wfc_write_solid_picture(wfc_staged_scene *stage);

#endif

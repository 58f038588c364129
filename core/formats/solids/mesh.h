/* Triangle meshes, with glTF's axes: x right, y up and z towards the viewer. So a mesh's y is a
 * grid's z, and its z a grid's y. */
#ifndef WFC_FORMATS_MESH_H
#define WFC_FORMATS_MESH_H

#include "formats/syntax/reader.h"

enum {
    WFC_MAX_MESH_VERTICES = 1 << 20,
    WFC_MAX_MESH_COORDINATE = 1000000,
    WFC_GLTF_NEAREST = 9728, /* the specification's number for that filter */
};

/* As a glTF buffer holds it. Colours are linear. */
typedef struct wfc_vertex {
    float position[3];
    float normal[3];
    float uv[2];
    float color[4];
} wfc_vertex;

/* The triangles of one material, anticlockwise from outside. */
typedef struct wfc_surface {
    const wfc_vertex *vertices;
    uint32_t vertex_count;
    const uint32_t *corners;
    uint32_t corner_count; /* 0 if the vertices only mark sockets */
    bool has_normals;
    bool has_colors;
    float color[4];
    float metallic;
    float roughness;
    wfc_bytes texture; /* a PNG or JPEG file; if it is empty, `uv` is unused */
    bool sharp;        /* the texture is enlarged with no smoothing, as pixel art */
    bool blended;      /* the texture's or the vertices' alpha lets things show through */
    float cutoff;      /* if above 0, the surface has holes where alpha is less */
} wfc_surface;

typedef struct wfc_mesh {
    const wfc_surface *surfaces;
    uint32_t surface_count;
} wfc_mesh;

/* The box that a tile's mesh fills, in the mesh's own space. */
typedef struct wfc_cell_box {
    double centre[WFC_AXES];
    double size[WFC_AXES];
} wfc_cell_box;

/* A grid's axis as a mesh's, or the reverse. */
static inline uint32_t wfc_other_axis(uint32_t axis) {
    return axis == 0 ? 0 : WFC_AXES - axis;
}

/* read_mesh.c: a .gltf, .glb or .obj, with the files that it names, through Assimp. */
bool wfc_parse_mesh(wfc_reader *reader, const wfc_folder *folder, wfc_mesh *mesh);

/* check_mesh.c: refuses a file that Assimp would misread. */
bool wfc_check_mesh_file(wfc_reader *reader);

/* voxel_mesh.c: the exposed faces of voxels that fill the box. Empty if the pool fails. */
wfc_mesh wfc_mesh_of_voxels(wfc_pool *pool, const wfc_raster *voxels, const wfc_cell_box *box);

#endif

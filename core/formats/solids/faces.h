/* Sockets from what a tile's voxels or mesh show on each face of its cell. */
#ifndef WFC_FORMATS_FACES_H
#define WFC_FORMATS_FACES_H

#include "formats/solids/mesh.h"

enum {
    WFC_MAX_FACE_VERTICES = 1024,
    WFC_MAX_PROFILES = 2048,
};

/* The socket of a face that shows nothing. */
static inline wfc_socket wfc_air_socket(void) {
    static const char *const LABELS[] = {"air"};
    return (wfc_socket){LABELS, 1, 1};
}

/* The axes along which a face's columns and rows run, as in ruleset.h. */
static inline uint32_t wfc_face_axis(wfc_face face, uint32_t which) {
    return which + (which >= face / 2);
}

/* voxel_faces.c: a matrix of the outermost colours, or one label if they are all alike. */
bool wfc_voxel_socket(wfc_reader *reader, const wfc_raster *voxels, wfc_face face,
                      wfc_socket *socket);

/* profiles.c. The distinct sets of vertices that faces have shown. Starts with its first four
 * fields. */
typedef struct wfc_profiles {
    wfc_reader *reader;
    wfc_cell_box box;
    double tolerance; /* as a share of the cell */
    const char *const *face_names;
    struct wfc_profile *items;
    size_t count;
    size_t capacity;
    uint32_t warning_count;
} wfc_profiles;

/* Two faces get equal sockets when their vertices lie against each other, however the tiles turn.
 * It warns of faces that nearly do. */
bool wfc_mesh_socket(wfc_profiles *profiles, const wfc_tile *tile, const wfc_mesh *mesh,
                     wfc_face face, wfc_socket *socket);

/* Once all have their sockets: warns of a face whose vertices just miss it. */
bool wfc_check_mesh_face(wfc_profiles *profiles, const wfc_tile *tile, const wfc_mesh *mesh,
                         wfc_face face);

#endif

/* The geometry of one cell: its faces, and where an orientation takes them. See ruleset.h. */
#ifndef WFC_VERIFY_ORIENT_H
#define WFC_VERIFY_ORIENT_H

#include <wfckit/ruleset.h>

enum {
    WFC_MOST_ORIENTATIONS = 48,
    WFC_SQUARE_ORIENTATIONS = 8,
};

/* What an orientation does to one face, and to the labels painted on it. */
typedef struct wfc_face_move {
    wfc_face to;
    bool transposed;       /* columns become rows */
    bool columns_reversed; /* the old columns now run towards falling coordinates */
    bool rows_reversed;
} wfc_face_move;

static inline wfc_face wfc_facing(wfc_face face) {
    return (wfc_face)(face ^ 1U);
}

static inline uint32_t wfc_faces_of(wfc_grid_kind kind) {
    return kind == WFC_GRID_SQUARE ? 4 : WFC_MAX_FACES;
}

uint32_t wfc_orientations_of(wfc_grid_kind kind);
bool wfc_variants_include(wfc_grid_kind kind, wfc_variants variants, uint32_t orientation);

wfc_point wfc_point_moved(wfc_grid_kind kind, uint32_t orientation, wfc_point point);
bool wfc_points_coincide(wfc_point a, wfc_point b);

wfc_point wfc_centre_of_face(wfc_grid_kind kind, wfc_face face);

/* The face whose centre is at `point`, or WFC_MAX_FACES. */
wfc_face wfc_face_centred_on(wfc_grid_kind kind, wfc_point point);

/* Where an orientation takes a face; and with that, what it does to the labels. */
wfc_face wfc_face_landing(wfc_grid_kind kind, uint32_t orientation, wfc_face face);
wfc_face_move wfc_face_moved(wfc_grid_kind kind, uint32_t orientation, wfc_face face);

/* The orientation that does `first` and then `second`. */
uint32_t wfc_composed(wfc_grid_kind kind, uint32_t first, uint32_t second);

/* Where pixel (x, y) of an image goes, as an index into it. An odd turn needs a square image. */
size_t wfc_pixel_moved(uint32_t orientation, uint32_t width, uint32_t height, uint32_t x,
                       uint32_t y);

#endif

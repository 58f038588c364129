#include "pieces/orient.h"

#include <math.h>
#include <wfckit/verify.h>

#define SINE_60 0.86602540378443865

/* A face's centre, and the directions in which its socket's columns and rows run. */
typedef struct frame {
    wfc_point centre;
    wfc_point columns;
    wfc_point rows;
} frame;

static const frame cube_frames[WFC_MAX_FACES] = {
    {{{0.5, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}, {{{-0.5, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
    {{{0, 0.5, 0}}, {{1, 0, 0}}, {{0, 0, 1}}}, {{{0, -0.5, 0}}, {{1, 0, 0}}, {{0, 0, 1}}},
    {{{0, 0, 0.5}}, {{1, 0, 0}}, {{0, 1, 0}}}, {{{0, 0, -0.5}}, {{1, 0, 0}}, {{0, 1, 0}}},
};

static const frame hex_frames[WFC_MAX_FACES] = {
    [WFC_FACE_EAST] = {{{0.5, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
    [WFC_FACE_WEST] = {{{-0.5, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
    [WFC_FACE_SOUTH_EAST] = {{{0.25, SINE_60 / 2, 0}}, {{SINE_60, -0.5, 0}}, {{0, 0, 1}}},
    [WFC_FACE_NORTH_WEST] = {{{-0.25, -SINE_60 / 2, 0}}, {{SINE_60, -0.5, 0}}, {{0, 0, 1}}},
    [WFC_FACE_SOUTH_WEST] = {{{-0.25, SINE_60 / 2, 0}}, {{SINE_60, 0.5, 0}}, {{0, 0, 1}}},
    [WFC_FACE_NORTH_EAST] = {{{0.25, -SINE_60 / 2, 0}}, {{SINE_60, 0.5, 0}}, {{0, 0, 1}}},
};

static const frame *frame_of(wfc_grid_kind kind, wfc_face face) {
    return kind == WFC_GRID_HEX ? &hex_frames[face] : &cube_frames[face];
}

static uint32_t turns_of(wfc_grid_kind kind) {
    return kind == WFC_GRID_HEX ? 6 : 4;
}

const char *wfc_checked_face_name(wfc_grid_kind kind, wfc_face face) {
    static const char *const cube[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    static const char *const hex[] = {"east",       "west",       "south-east",
                                      "north-west", "south-west", "north-east"};
    return kind == WFC_GRID_HEX ? hex[face] : cube[face];
}

uint32_t wfc_orientations_of(wfc_grid_kind kind) {
    const bool flat = kind == WFC_GRID_SQUARE || kind == WFC_GRID_HEX;
    return flat ? 2 * turns_of(kind) : WFC_MOST_ORIENTATIONS;
}

bool wfc_variants_include(wfc_grid_kind kind, wfc_variants variants, uint32_t orientation) {
    const uint32_t turns = turns_of(kind);
    const bool in_x = (variants & WFC_VARIANTS_MIRROR_X) != 0;
    const bool in_y = (variants & WFC_VARIANTS_MIRROR_Y) != 0;
    if (variants == WFC_VARIANTS_CUBE) {
        return orientation < wfc_orientations_of(kind);
    }
    if (variants & WFC_VARIANTS_ROTATE) {
        return orientation < (in_x || in_y ? 2 * turns : turns);
    }
    return orientation == 0 || (in_x && orientation == turns) ||
           (in_y && orientation == turns + turns / 2) || (in_x && in_y && orientation == turns / 2);
}

wfc_point wfc_point_moved(wfc_grid_kind kind, uint32_t orientation, wfc_point point) {
    const uint32_t turns = turns_of(kind);
    const double cosine = kind == WFC_GRID_HEX ? 0.5 : 0;
    const double sine = kind == WFC_GRID_HEX ? SINE_60 : 1;
    const double x = point.at[0];
    const double y = point.at[1];
    const double z = point.at[2];
    const wfc_point tilted[] = {{{x, y, z}},  {{x, -z, y}}, {{x, -y, -z}},
                                {{x, z, -y}}, {{-z, y, x}}, {{z, y, -x}}};
    point = tilted[orientation / (2 * turns)];
    for (uint32_t turn = 0; turn < orientation % turns; turn++) {
        point = (wfc_point){{cosine * point.at[0] + sine * point.at[1],
                             cosine * point.at[1] - sine * point.at[0], point.at[2]}};
    }
    if (orientation % (2 * turns) >= turns) {
        point.at[0] = -point.at[0];
    }
    return point;
}

bool wfc_points_coincide(wfc_point a, wfc_point b) {
    return fabs(a.at[0] - b.at[0]) <= WFC_POINT_TOLERANCE &&
           fabs(a.at[1] - b.at[1]) <= WFC_POINT_TOLERANCE &&
           fabs(a.at[2] - b.at[2]) <= WFC_POINT_TOLERANCE;
}

wfc_point wfc_centre_of_face(wfc_grid_kind kind, wfc_face face) {
    return frame_of(kind, face)->centre;
}

wfc_face wfc_face_centred_on(wfc_grid_kind kind, wfc_point point) {
    for (wfc_face face = 0; face < wfc_faces_of(kind); face++) {
        if (wfc_points_coincide(frame_of(kind, face)->centre, point)) {
            return face;
        }
    }
    return WFC_MAX_FACES;
}

static double dot(wfc_point a, wfc_point b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

wfc_face wfc_face_landing(wfc_grid_kind kind, uint32_t orientation, wfc_face face) {
    return wfc_face_centred_on(kind,
                               wfc_point_moved(kind, orientation, frame_of(kind, face)->centre));
}

wfc_face_move wfc_face_moved(wfc_grid_kind kind, uint32_t orientation, wfc_face face) {
    const frame *from = frame_of(kind, face);
    const wfc_point columns = wfc_point_moved(kind, orientation, from->columns);
    const wfc_point rows = wfc_point_moved(kind, orientation, from->rows);
    const wfc_face landing = wfc_face_landing(kind, orientation, face);
    const frame *to = frame_of(kind, landing);
    const bool transposed = fabs(dot(columns, to->rows)) > 0.5;
    return (wfc_face_move){
        .to = landing,
        .transposed = transposed,
        .columns_reversed = dot(columns, transposed ? to->rows : to->columns) < 0,
        .rows_reversed = dot(rows, transposed ? to->columns : to->rows) < 0,
    };
}

/* An orientation is known by where it takes the faces. */
uint32_t wfc_composed(wfc_grid_kind kind, uint32_t first, uint32_t second) {
    wfc_point wanted[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        wanted[axis] = wfc_point_moved(
            kind, second, wfc_point_moved(kind, first, wfc_centre_of_face(kind, 2 * axis)));
    }
    for (uint32_t both = 0;; both++) {
        bool same = true;
        for (uint32_t axis = 0; same && axis < WFC_AXES; axis++) {
            same = wfc_points_coincide(
                wfc_point_moved(kind, both, wfc_centre_of_face(kind, 2 * axis)), wanted[axis]);
        }
        if (same) {
            return both;
        }
    }
}

size_t wfc_pixel_moved(uint32_t orientation, uint32_t width, uint32_t height, uint32_t x,
                       uint32_t y) {
    const uint32_t turned[4][2] = {
        {x, y}, {y, width - 1 - x}, {width - 1 - x, height - 1 - y}, {height - 1 - y, x}};
    const uint32_t *at = turned[orientation % 4];
    return (orientation < 4 ? at[0] : width - 1 - at[0]) + (size_t)width * at[1];
}

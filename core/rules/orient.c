#include "rules/orient.h"

#include <math.h>

#define SIN_60 0.8660254037844386

/* The directions in which a face looks, and in which its socket's columns and rows run. */
typedef struct frame {
    wfc_point normal;
    wfc_point columns;
    wfc_point rows;
} frame;

static const frame *frame_of(wfc_grid_kind kind, wfc_face face) {
    static const frame cube[WFC_AXES] = {
        {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
        {{{0, 1, 0}}, {{1, 0, 0}}, {{0, 0, 1}}},
        {{{0, 0, 1}}, {{1, 0, 0}}, {{0, 1, 0}}},
    };
    static const frame hex[WFC_AXES] = {
        {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
        {{{0.5, SIN_60, 0}}, {{SIN_60, -0.5, 0}}, {{0, 0, 1}}},
        {{{-0.5, SIN_60, 0}}, {{SIN_60, 0.5, 0}}, {{0, 0, 1}}},
    };
    return &(kind == WFC_GRID_HEX ? hex : cube)[face / 2];
}

static uint32_t turns_in_circle(wfc_grid_kind kind) {
    return kind == WFC_GRID_HEX ? 6 : 4;
}

uint64_t wfc_orientations(wfc_grid_kind kind, wfc_variants variants) {
    const uint32_t turns = turns_in_circle(kind);
    if (variants == WFC_VARIANTS_CUBE) {
        return (UINT64_C(1) << WFC_MAX_ORIENTATIONS) - 1;
    }
    if (variants & WFC_VARIANTS_ROTATE) {
        return (1U << (variants & WFC_VARIANTS_FLIP ? 2 * turns : turns)) - 1;
    }
    return 1U | (variants & WFC_VARIANTS_MIRROR_X ? 1U << turns : 0) |
           (variants & WFC_VARIANTS_MIRROR_Y ? 1U << (turns + turns / 2) : 0) |
           (variants == WFC_VARIANTS_FLIP ? 1U << (turns / 2) : 0);
}

uint32_t wfc_orient_twice(uint32_t first, uint32_t second) {
    /* Seen in a mirror, a turn goes the other way. */
    const uint32_t turns = first < 4 ? first + second : first - second;
    return turns % 4 + ((first ^ second) & 4);
}

uint32_t wfc_orient_then(wfc_grid_kind kind, uint32_t first, uint32_t second) {
    const wfc_point marker = {{0.1, 0.2, 0.3}};
    const wfc_point wanted = wfc_orient_point(kind, second, wfc_orient_point(kind, first, marker));
    uint32_t orientation = 0;
    while (!wfc_points_equal(wfc_orient_point(kind, orientation, marker), wanted)) {
        orientation++;
    }
    return orientation;
}

bool wfc_variants_exist(wfc_grid_kind kind, wfc_variants variants) {
    return (uint32_t)variants <= WFC_VARIANTS_ALL ||
           (variants == WFC_VARIANTS_CUBE && kind != WFC_GRID_SQUARE && kind != WFC_GRID_HEX);
}

wfc_point wfc_orient_point(wfc_grid_kind kind, uint32_t orientation, wfc_point point) {
    static const double quarters[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const double sixths[6][2] = {{1, 0},  {0.5, SIN_60},   {-0.5, SIN_60},
                                        {-1, 0}, {-0.5, -SIN_60}, {0.5, -SIN_60}};
    const double x = point.at[0];
    const double y = point.at[1];
    const double z = point.at[2];
    const double tilts[6][WFC_AXES] = {{x, y, z},  {x, -z, y}, {x, -y, -z},
                                       {x, z, -y}, {-z, y, x}, {z, y, -x}};
    const uint32_t turns = turns_in_circle(kind);
    const double *tilted = tilts[orientation / (2 * turns) % 6];
    const double *turn = (kind == WFC_GRID_HEX ? sixths : quarters)[orientation % turns];
    const double mirror = orientation / turns % 2 ? -1 : 1;
    /* Adding 0 turns -0 into 0. */
    return (wfc_point){{mirror * (tilted[0] * turn[0] + tilted[1] * turn[1]) + 0.0,
                        tilted[1] * turn[0] - tilted[0] * turn[1] + 0.0, tilted[2] + 0.0}};
}

bool wfc_points_equal(wfc_point a, wfc_point b) {
    return fabs(a.at[0] - b.at[0]) <= WFC_POINT_TOLERANCE &&
           fabs(a.at[1] - b.at[1]) <= WFC_POINT_TOLERANCE &&
           fabs(a.at[2] - b.at[2]) <= WFC_POINT_TOLERANCE;
}

wfc_point wfc_face_centre(wfc_grid_kind kind, wfc_face face) {
    wfc_point centre = frame_of(kind, face)->normal;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        centre.at[axis] = centre.at[axis] * (face % 2 ? -0.5 : 0.5) + 0.0;
    }
    return centre;
}

wfc_face wfc_face_at(wfc_grid_kind kind, wfc_point point) {
    const uint32_t face_count = wfc_grid_face_count(kind);
    for (wfc_face face = 0; face < face_count; face++) {
        if (wfc_points_equal(point, wfc_face_centre(kind, face))) {
            return face;
        }
    }
    return WFC_MAX_FACES;
}

/* Follows wfc_orient_point: a tilt, then turns round a ring of faces, then the mirror. */
wfc_face wfc_orient_face(wfc_grid_kind kind, uint32_t orientation, wfc_face face) {
    static const uint8_t tilts[6][WFC_AXES] = {{0, 2, 4}, {0, 4, 3}, {0, 3, 5},
                                               {0, 5, 2}, {4, 2, 1}, {5, 2, 0}};
    static const uint8_t square_ring[] = {0, 3, 1, 2};
    static const uint8_t square_places[] = {0, 2, 3, 1};
    static const uint8_t hex_ring[] = {0, 5, 3, 1, 4, 2};
    static const uint8_t hex_places[] = {0, 3, 5, 2, 4, 1};
    if (kind == WFC_GRID_HEX) {
        const uint32_t place = (hex_places[face] + orientation) % 6;
        return hex_ring[orientation / 6 % 2 ? (9 - place) % 6 : place];
    }
    const wfc_face tilted = tilts[orientation / 8][face / 2] ^ face % 2;
    if (tilted >= WFC_FACE_POS_Z) {
        return tilted;
    }
    const uint32_t place = (square_places[tilted] + orientation) % 4;
    return square_ring[orientation / 4 % 2 ? (6 - place) % 4 : place];
}

static double dot(wfc_point a, wfc_point b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

wfc_socket wfc_orient_socket(wfc_grid_kind kind, uint32_t orientation, wfc_face face,
                             wfc_socket socket, wfc_pool *pool) {
    socket.rows = socket.rows ? socket.rows : 1;
    const size_t count = (size_t)socket.columns * socket.rows;
    if (count <= 1 || orientation == 0) {
        return socket;
    }
    const frame *from = frame_of(kind, face);
    const frame *to = frame_of(kind, wfc_orient_face(kind, orientation, face));
    const wfc_point columns = wfc_orient_point(kind, orientation, from->columns);
    const wfc_point rows = wfc_orient_point(kind, orientation, from->rows);
    const bool transposed = fabs(dot(columns, to->rows)) > 0.5;
    const bool columns_reversed = dot(columns, transposed ? to->rows : to->columns) < 0;
    const bool rows_reversed = dot(rows, transposed ? to->columns : to->rows) < 0;

    const char **labels = wfc_pool_array(pool, count, sizeof *labels);
    if (labels == NULL) {
        return (wfc_socket){0};
    }
    for (size_t i = 0; i < count; i++) {
        size_t column = i % socket.columns;
        size_t row = i / socket.columns;
        column = columns_reversed ? socket.columns - 1 - column : column;
        row = rows_reversed ? socket.rows - 1 - row : row;
        labels[transposed ? row + socket.rows * column : column + socket.columns * row] =
            socket.labels[i];
    }
    return transposed ? (wfc_socket){labels, socket.rows, socket.columns}
                      : (wfc_socket){labels, socket.columns, socket.rows};
}

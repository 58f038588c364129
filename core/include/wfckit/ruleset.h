/* A ruleset as written: plain data that the file readers produce, that a C program may fill in
 * with designated initialisers, and that the checkers read. These comments define its meaning.
 * Nothing here owns memory. */
#ifndef WFCKIT_RULESET_H
#define WFCKIT_RULESET_H

#include <wfckit/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where an item was written, for messages. `file` may be NULL, and `line` 0. */
typedef struct wfc_origin {
    const char *file;
    uint32_t line;
} wfc_origin;

/* An image or a grid of names, indexed as a wfc_grid is. Without `names`, each value is a colour
 * whose four bytes in memory are red, green, blue and alpha, and colours are equal when all four
 * are. With them, each value is an index into `names`, which are distinct. */
typedef struct wfc_raster {
    uint32_t size[WFC_AXES]; /* 1 on an unused axis */
    const uint32_t *values;
    const char *const *names;
    uint32_t name_count;
    const char *file;      /* may be NULL */
    const uint32_t *lines; /* may be NULL; the line of the file that holds row y + size[1] * z */
} wfc_raster;

/* Orientations. A cell's centre is (0, 0, 0) and its neighbours' centres are 1 away, so the centre
 * of a face is 0.5 away. A hex's east face is at (0.5, 0), its south-east face at (0.25, 0.433).
 *
 *   square       k < 8:   k % 4 quarter turns anticlockwise as drawn, each (x, y) -> (y, -x);
 *                         then, if k >= 4, the mirror (x, y) -> (-x, y).
 *   hex          k < 12:  k % 6 sixth turns anticlockwise (east to north-east); then, if k >= 6,
 *                         the same mirror.
 *   cube, graph  k < 48:  tilt number k / 8, then the square's orientation k % 8. The tilts take
 *                         (x, y, z) to (x,y,z) (x,-z,y) (x,-y,-z) (x,z,-y) (-z,y,x) (z,y,-x).
 *
 * A tile has every orientation that its moves make in any combination: on a square, MIRROR_X alone
 * gives 0 4, MIRROR_Y 0 6, FLIP 0 2 4 6, ROTATE 0 to 3, and ROTATE with either mirror all eight. */
typedef enum wfc_variants {
    WFC_VARIANTS_NONE = 0,
    WFC_VARIANTS_ROTATE = 1,
    WFC_VARIANTS_MIRROR_X = 2,
    WFC_VARIANTS_MIRROR_Y = 4,
    WFC_VARIANTS_FLIP = 6,
    WFC_VARIANTS_ALL = 7,
    WFC_VARIANTS_CUBE = 15, /* all 48, on a cube or a graph; "cube" in JSON */
} wfc_variants;

/* Labels painted evenly over a face; turning or mirroring the tile moves them as it would paint.
 * Label (column, row) is labels[column + columns * row]. Both run towards rising coordinates:
 *
 *   face          columns along  rows along (cube and graph only)
 *   +x, -x        y              z
 *   +y, -y        x              z
 *   +z, -z        x              y
 *   hex east, west: along y. The other four faces of a hex: along x.
 *
 * Sockets are equal when they have the same columns, rows and labels. So one label is a list of
 * one, a list is a matrix of one row, and "a" differs from ["a", "a"]. With no columns the socket
 * is blank, and equal only to another blank one. */
typedef struct wfc_socket {
    const char *const *labels;
    uint32_t columns;
    uint32_t rows; /* 0 counts as 1 */
} wfc_socket;

/* For C only: `.sockets[WFC_FACE_POS_X] = WFC_SOCKET("grass", "water")`. */
#define WFC_SOCKET(...)                                                                            \
    {                                                                                              \
        (const char *const[]){__VA_ARGS__},                                                        \
            sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *), 1                              \
    }

/* Points count as equal when no coordinate differs by more than this. */
#define WFC_POINT_TOLERANCE 1e-3

typedef struct wfc_point {
    double at[WFC_AXES];
} wfc_point;

typedef struct wfc_timing_key {
    double time;     /* rising, from 0 to 1 */
    double progress; /* the share of the path's length that is covered by then */
} wfc_timing_key;

/* A polyline from the centre of one face to the centre of another. It makes a link of those two
 * faces. `links` may list that same link too; any other sharing of a face is an error. */
typedef struct wfc_path {
    const wfc_point *points;
    uint32_t point_count;
    const wfc_timing_key *timing; /* none means a steady pace */
    uint32_t timing_count;
} wfc_path;

/* What a tile puts in one cell, in orientation 0. */
typedef struct wfc_part {
    uint32_t at[WFC_AXES]; /* its cell in a larger tile; on a hex, steps east and south-east */
    wfc_socket sockets[WFC_MAX_FACES];
    uint8_t links[WFC_MAX_FACES]; /* disjoint masks, bit f for face f, in any order; 0 is unused */
    const wfc_path *paths;
    uint32_t path_count;
    /* By face: the name of its link's network, the same for all of a link's faces. It is not empty
     * and holds no "=". Links with NULL form one more network, which has no name. */
    const char *networks[WFC_MAX_FACES];
} wfc_part;

/* Merging. Two orientations of a tile are one variant, numbered by the lower, when they have equal
 * sockets on each face, the same links in the same networks, and the same paths. Paths are the same
 * when their timing is, and their points are equal in order or, if they have no timing, in reverse
 * order. Images play no part. Every variant has the tile's whole weight. There are two exceptions:
 *
 * - A tile with `parts` never merges.
 * - A tile with an mxgmn `symmetry` letter has all eight orientations whatever `variants` says,
 *   and orientation k is the variant in column k. The variant is the tile in the orientation of
 *   its own number. Sockets or links that lack the letter's symmetry are an error.
 *       X 00000000    I 01010101    \ 01011010    T 01230321    L 01231032    F 01234567
 *
 * Several cells. The parts of a tile lie at their `at` places, turned with the tile, and must hang
 * together by faces. A face between two parts is a seam: it ignores sockets, `allow`, `neighbours`
 * and `forbid`, and needs exactly that part, in the same variant, in a cell that exists (across a
 * wrapped edge will do). A seam is shut, or in one network on both sides. Not on graphs.
 *
 * Names. A solution calls variant k "name k", or just "name" if the tile has neither `variants`
 * nor `symmetry`. Part p, counted from 0, is "name:p k" or "name:p". On input, text that is not
 * exactly a "name" or "name:p" is split at its last space; k may be any orientation that the tile
 * has, and stands for its variant. Text with no k means orientation 0 in a solution and in
 * `neighbours`; everywhere else it means every variant. Without ":p" it means every part. */
typedef struct wfc_tile {
    const char *name; /* distinct; not empty, "#" or "?"; without "|" or a space at either end */
    double weight;    /* finite and not negative; the readers' default is 1 */
    wfc_variants variants;
    char symmetry; /* 0, or one of X I \ T L F; squares only */
    wfc_part body; /* the tile, unless it has `parts` */
    const wfc_part *parts;
    uint32_t part_count;
    /* None; or one, of orientation 0; or (mxgmn's `unique`) one for each variant, by its number.
     * With parts, an image is divided evenly among the cells from (0, 0) to the greatest `at`. */
    const wfc_raster *images;
    uint32_t image_count;
    const char *const *tags;
    uint32_t tag_count;
    wfc_origin origin;
} wfc_tile;

/* `second` lies against the positive face of `first`: right of it, on the x axis. In `allow` and
 * `forbid`, each is a selector (request.h).
 *
 * With `variants`, the pair also holds in each of those orientations, its two cells turned as one.
 * A tile turns into its variant of that orientation or, if it has none and no `parts`, into one
 * that would merge with it. Failing both, that orientation of the pair is left out. */
typedef struct wfc_pair {
    const char *first;
    const char *second;
    wfc_origin origin;
    wfc_variants variants; /* not read in `neighbours` */
} wfc_pair;

typedef struct wfc_pair_list {
    bool given; /* only needed to tell an empty list from none: a list with pairs is given */
    const wfc_pair *pairs;
    size_t count;
} wfc_pair_list;

/* In a sample of names: a cell that is unknown. */
#define WFC_NAME_BLANK ""

typedef struct wfc_tag_list {
    const char *const *tags;
    uint32_t count;
} wfc_tag_list;

/* Rules learnt from an example: an image, or a grid of names. It is for square grids if it has one
 * layer, and for cubes otherwise.
 *
 * A window is N x N cells, or N x N x N on a cube. Windows are taken at every place in index order:
 * wrapping on all axes if `wrap`, and otherwise only where they fit. Each is taken in the first
 * `symmetry` of the square's orientations 0 4 1 5 2 6 3 7 (mxgmn's order). The distinct ones are
 * the patterns, numbered as first met, and weighted by how often they are met. Every window of an
 * output, across its wrapped edges too, must be a pattern.
 *
 * The windows of `others` follow, each example taken on its own. A window or a pair that holds a
 * blank cell is left out.
 *
 * With N = 1, each pair of neighbours in an output must also occur in the example (across its
 * edges if `wrap`), on the same axis and the same way round, in one of those orientations.
 *
 * The ruleset's `forbid` names pairs of values, which look the same in every orientation. A window,
 * once turned, or a pair that holds one is left out too.
 *
 * Ground, on squares only: one row of windows is all the ground pattern, and no other window is.
 * If the example wraps, or the output wraps in y, these windows have their top row on the output's
 * last row; windows that then hang below the output are patterns too, though only partly seen.
 * Otherwise they are the lowest windows that fit. */
typedef struct wfc_sample {
    wfc_raster raster;
    uint32_t pattern;  /* N, from 1 to WFC_MAX_PATTERN */
    uint32_t symmetry; /* from 1 to 8 */
    bool wrap;
    int32_t ground; /* 0 for none, or a pattern's number; -1 is the last, and -2 the one before */
    /* Further examples, with layers if `raster` has. Their values mean what its values do. */
    const wfc_raster *others;
    uint32_t other_count;
    const wfc_tag_list *tags;       /* NULL, or one list for each of the raster's names */
    const uint32_t *tagged_colours; /* for an image, `tags` has one list for each of these */
    uint32_t tagged_colour_count;
} wfc_sample;

enum {
    WFC_MAX_PATTERN = 16,
};

/* Either tiles, or a sample. Two variants may touch on an axis when all of these hold:
 *
 * - the sockets that meet are equal, and both faces are shut or in links of one network;
 * - the pair is not in `forbid` for the axis;
 * - if `allow` is given for the axis, or `neighbours` is given, the pair is in one of them.
 *
 * `allow` is also given for each axis onto which the `variants` of one of its pairs turn it.
 * `neighbours` are
 * mxgmn's left and right: each pair also holds with the two tiles turned and mirrored together, in
 * all eight ways. Only tiles with a `symmetry` letter may be named there.
 *
 * A reader applies the chosen subset or Wang set, by leaving out the other tiles and their rules.
 * A Wang tile's sockets are [corner, edge, corner]. */
typedef struct wfc_ruleset {
    wfc_grid_kind grid;
    const wfc_tile *tiles;
    uint32_t tile_count;
    wfc_pair_list allow[WFC_AXES];
    wfc_pair_list forbid[WFC_AXES];
    wfc_pair_list neighbours;
    /* Squares only. Each blank socket of a tile is instead the pixels along that edge of its first
     * image, which it must have, each as the label "#rrggbbaa" in lower case. */
    bool pixel_sockets;
    /* Tiled: a solution calls variant 0 "name", not "name 0". */
    bool bare_first_variant;
    const wfc_sample *sample; /* if not NULL, only `grid`, `forbid` and `file` matter */
    const char *file;         /* may be NULL */
} wfc_ruleset;

#ifdef __cplusplus
}
#endif

#endif

/* The look of a tile that has no art: ground from its sockets, a road for each link, and a room if
 * it has a colour and links. Points are in the cell's own space, as in ruleset.h. */
#ifndef WFC_FORMATS_SKETCH_H
#define WFC_FORMATS_SKETCH_H

#include "formats/render/stage.h"

enum {
    WFC_INK_BACKGROUND = 0x252b38,
    WFC_INK_EDGE = 0x12151c,
    WFC_INK_ROAD = 0xeadfc4,
    WFC_INK_UP = 0xe07b28,
    WFC_INK_DOWN = 0x2f7fd0,
    WFC_INK_UNDECIDED = 0x80808a,
    WFC_INK_MARK = 0xff1f1f,
};

typedef struct wfc_sketch_dot {
    wfc_point at;
    uint32_t color;
} wfc_sketch_dot;

typedef struct wfc_sketch_line {
    wfc_point from;
    wfc_point to;
    uint32_t link;
} wfc_sketch_line;

/* Starts zeroed, and may be made again for another tile. Its memory goes with the stage. */
typedef struct wfc_sketch {
    wfc_grid_kind kind;
    bool solid;      /* for voxels; otherwise seen from above */
    uint32_t ground; /* where there are no spots */
    uint32_t room;   /* or 0 */
    uint32_t seams;  /* face masks */
    uint32_t open;
    uint32_t inks[WFC_MAX_FACES]; /* by link */
    wfc_sketch_dot *spots;        /* of the sockets' labels, on the faces */
    size_t spot_count;
    size_t spot_capacity;
    wfc_sketch_line *segments; /* by link */
    size_t segment_count;
    size_t segment_capacity;
} wfc_sketch;

/* False if memory ran out. */
bool wfc_sketch_make(wfc_sketch *sketch, wfc_staged_scene *stage, wfc_tile_id tile, bool solid);

/* The colour of the link that has an open face: a named network has that of the same label. */
uint32_t wfc_link_color(wfc_staged_scene *stage, const wfc_part *shape, uint32_t face);

/* Where a solid sketch has nothing, the colour is 0. */
uint32_t wfc_sketch_color(const wfc_sketch *sketch, wfc_point point);

/* Among the faces that are seen from above, the nearest to a point. `depth` is how far the point
 * lies inside that face. */
wfc_face wfc_nearest_face(wfc_grid_kind kind, wfc_point point, double *depth);

#endif

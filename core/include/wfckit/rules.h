/* Compiled rules: all that the solver knows about tiles. They hold indices only; names, symmetry
 * and pictures belong to the ruleset that they are compiled from. */
#ifndef WFCKIT_RULES_H
#define WFCKIT_RULES_H

#include <wfckit/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint16_t wfc_tile_id;

enum {
    WFC_MAX_TILES = 65534,
    WFC_TILE_REMOVED = 65534,   /* in a solution: the cell is not part of the grid */
    WFC_TILE_UNDECIDED = 65535, /* in a solution: the cell has several tiles left, or none */
    WFC_MAX_NETWORKS = 16,
};

/* One tile in one orientation. In a face mask, bit f stands for face f. */
typedef struct wfc_tile_rule {
    double weight; /* finite and not negative; 0 is drawn only when no other way is found */
    uint32_t sockets[WFC_MAX_FACES]; /* any numbers: only equality matters */
    uint8_t links[WFC_MAX_FACES];    /* disjoint face masks, one for each link; the rest are 0 */
    uint8_t inner_faces; /* mask of faces that need a neighbour: the seams of a larger tile */
    /* By face: the network of its link, numbered from 0 with no gaps. 0 for a shut face. */
    uint8_t networks[WFC_MAX_FACES];
} wfc_tile_rule;

/* `second` lies against the positive face of `first`, on some axis. */
typedef struct wfc_tile_pair {
    wfc_tile_id first;
    wfc_tile_id second;
} wfc_tile_pair;

typedef struct wfc_axis_rule {
    bool listed_only; /* whether a pair must be in `allow` */
    const wfc_tile_pair *allow;
    size_t allow_count;
    const wfc_tile_pair *forbid;
    size_t forbid_count;
} wfc_axis_rule;

/* Two tiles may touch when their sockets are equal, both faces are shut or both are in links of
 * one network, the pair is not forbidden, and it is allowed if the axis is `listed_only`. Pairs may
 * repeat. */
typedef struct wfc_rule_table {
    uint32_t face_count; /* wfc_grid_face_count of the grids that the rules are for */
    const wfc_tile_rule *tiles;
    uint32_t tile_count;
    wfc_axis_rule axes[WFC_AXES];
    /* Only for a graph with turned edges (grid.h), and else NULL: by tile, the one that it becomes
     * in a quarter turn about each axis, or WFC_TILE_UNDECIDED. The turn about x takes face +y to
     * +z, that about y takes +x to +z, and that about z takes +x to -y. */
    const wfc_tile_id *turned[WFC_AXES];
} wfc_rule_table;

typedef struct wfc_tile_set {
    const wfc_tile_id *tiles;
    uint32_t count;
} wfc_tile_set;

/* Immutable, so any number of solvers and threads may share one. */
typedef struct wfc_rules wfc_rules;

/* Keeps nothing of `table`. Fails with WFC_INVALID or WFC_NO_MEMORY, and sets *rules to NULL. */
WFC_API wfc_status wfc_rules_create(const wfc_rule_table *table, const wfc_allocator *allocator,
                                    wfc_rules **rules, wfc_error *error);
WFC_API void wfc_rules_destroy(wfc_rules *rules);

WFC_API uint32_t wfc_rules_tile_count(const wfc_rules *rules);
WFC_API uint32_t wfc_rules_face_count(const wfc_rules *rules);
WFC_API const wfc_tile_rule *wfc_rules_tile(const wfc_rules *rules, wfc_tile_id tile);

/* The tiles that may lie against `face` of `tile`, in rising order. Valid while the rules live.
 * A list of all but a few of 2,048 tiles or more is written out only when it is first asked for; if
 * memory then runs out, the set is empty and its `tiles` are NULL. */
WFC_API wfc_tile_set wfc_rules_supports(const wfc_rules *rules, wfc_tile_id tile, wfc_face face);

/* Across an edge from `face` to `to_face`: what the far cell holds if the near one sees `tile`
 * there, such as one of its supports. WFC_TILE_UNDECIDED if the rules allow no such edge. */
WFC_API wfc_tile_id wfc_rules_across(const wfc_rules *rules, wfc_tile_id tile, wfc_face face,
                                     wfc_face to_face);

#ifdef __cplusplus
}
#endif

#endif

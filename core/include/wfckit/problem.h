/* A problem: rules, a grid, and whatever else a solution must satisfy, all by index. A zeroed
 * wfc_problem with `rules` and `grid` set asks for adjacency alone. */
#ifndef WFCKIT_PROBLEM_H
#define WFCKIT_PROBLEM_H

#include <wfckit/rules.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wfc_cell_set {
    const uint32_t *cells;
    size_t count;
} wfc_cell_set;

/* Each of `cells` holds one of `tiles`: a pin, when there is one tile. Restrictions add up, and
 * those on a removed cell are ignored. */
typedef struct wfc_restriction {
    wfc_cell_set cells;
    wfc_tile_set tiles;
} wfc_restriction;

/* Between `min` and `max` cells hold one of `tiles`. */
typedef struct wfc_count_rule {
    wfc_tile_set tiles;
    uint32_t min;
    uint32_t max;
} wfc_count_rule;

/* Cells that hold one of `tiles` are at least `distance` steps apart. A step goes from a cell to a
 * neighbour: across wrapped edges, but never through a removed cell. */
typedef struct wfc_spacing_rule {
    wfc_tile_set tiles;
    uint32_t distance;
} wfc_spacing_rule;

typedef enum wfc_level_kind {
    /* Some cell holds one of tiles[0], and steps between such cells join them all. */
    WFC_LEVEL_REGION,
    /* No more than `max` cells in a row hold one of tiles[0], along any axis. A row goes on across
     * a wrapped edge, so a ring of them is too long. Not for graphs. */
    WFC_LEVEL_MAX_RUN,
    /* Cells that lie opposite hold mirror images, unless one is removed. Squares and cubes only. */
    WFC_LEVEL_MIRROR,
    /* The next three are about routes. A route follows links, from any link of its first cell to
     * any of its last; or, if no tile has links, it steps within the first region, which there must
     * be.
     *
     * There is a route from tiles[0] to tiles[1], and the shortest has `min` to `max` steps. */
    WFC_LEVEL_DISTANCE,
    /* There is a route from tiles[0] to tiles[2], and every one steps into tiles[1]. */
    WFC_LEVEL_BEHIND,
    /* Some route from tiles[0] to tiles[2] never steps into tiles[1]. */
    WFC_LEVEL_BEFORE,
    /* Some cell holds one of tiles[0], and all that do have a link in one connected piece of a
     * network. Some tile must have links, and there may be no view. */
    WFC_LEVEL_JOIN,
    WFC_LEVEL_KINDS,
} wfc_level_kind;

enum {
    WFC_LEVEL_SETS = 3,
};

/* On its axis, coordinate x lies opposite (size - 1 - shift - x) mod size. Two tiles may lie
 * opposite if they are a pair of `images`, in either order. */
typedef struct wfc_mirror {
    uint32_t shift;
    const wfc_tile_pair *images;
    size_t image_count;
} wfc_mirror;

/* A rule about the plan of a level. Each kind reads only the fields that its comment names. */
typedef struct wfc_level_rule {
    wfc_level_kind kind;
    wfc_tile_set tiles[WFC_LEVEL_SETS];
    uint32_t min;
    uint32_t max;
    const wfc_mirror *mirrors[WFC_AXES]; /* NULL for an axis with none */
} wfc_level_rule;

/* For tiles that are overlapping windows on a larger output. Cell (x, y, z) decides that cell of
 * the output, and the last cell on an axis also decides the `margin` beyond it.
 *
 * With a view, counts, spacings and level rules other than mirrors are about the output's cells,
 * and their sets hold symbols in place of tiles. It needs a square or cube grid with no removed
 * cells, and no margin on an axis that wraps. */
typedef struct wfc_view {
    uint32_t margin[WFC_AXES];
    /* symbols[offset * tile count + tile] is what the tile shows at an offset, which numbers the
     * cells of a box of margin + 1, x first. NULL if there is no view. */
    const wfc_tile_id *symbols;
    uint32_t symbol_count;
    wfc_cell_set hidden; /* cells of the output that those rules treat as removed */
} wfc_view;

/* Rules about the links of one network. Two links are joined where their open faces meet. */
typedef struct wfc_link_rules {
    bool closed;      /* every open face has a neighbour that is not removed */
    bool connected;   /* there are links, and they form one network */
    bool acyclic;     /* the links form no cycle */
    bool loops;       /* closed, and every link has two faces, each with exactly one neighbour */
    bool single_loop; /* loops and connected */
    double coverage;  /* at least ceil(coverage * cells - 1e-9) cells, of those not removed, link */
} wfc_link_rules;

typedef struct wfc_network_rule {
    uint32_t network;
    wfc_link_rules links;
} wfc_network_rule;

/* When a tile is drawn for cell c, the weight of each of `tiles` is multiplied by factors[c], which
 * is finite and not negative. The order of cells still follows the plain weights. */
typedef struct wfc_weight_map {
    wfc_tile_set tiles;
    const float *factors;
} wfc_weight_map;

/* With `match_weights`, this share of the cells should hold one of `tiles`, even if the shares of
 * single tiles must suffer for it. For a sample, these are its colours. No tile is in two. */
typedef struct wfc_proportion {
    wfc_tile_set tiles;
    double share;
} wfc_proportion;

/* Art direction in code. Each hook may be NULL, and none may call the solver. */
typedef struct wfc_hooks {
    /* Asked when the solver is created. True removes the cell. */
    bool (*skip)(void *context, uint32_t cell);
    /* Asked when the solver is created. True rules the tile out of the cell. */
    bool (*rule_out)(void *context, uint32_t cell, wfc_tile_id tile);
    /* Asked before each draw. May change weights[i], the weight of options.tiles[i]. */
    void (*weigh)(void *context, uint32_t cell, wfc_tile_set options, double *weights);
    /* Asked before each draw. Returns one of the options, or WFC_TILE_UNDECIDED to let it happen.
     */
    wfc_tile_id (*pick)(void *context, uint32_t cell, wfc_tile_set options);
    void *context;
} wfc_hooks;

typedef struct wfc_problem {
    const wfc_rules *rules;
    wfc_grid grid;
    wfc_cell_set removed;
    const wfc_restriction *restrictions;
    size_t restriction_count;
    wfc_link_rules links; /* hold for each network */
    const wfc_count_rule *counts;
    size_t count_count;
    const wfc_spacing_rule *spacings;
    size_t spacing_count;
    const wfc_weight_map *weight_maps;
    size_t weight_map_count;
    wfc_hooks hooks;
    const wfc_proportion *proportions;
    size_t proportion_count;
    const wfc_level_rule *levels;
    size_t level_count;
    wfc_view view;
    const wfc_network_rule *networks; /* these add to `links` */
    size_t network_count;
} wfc_problem;

#ifdef __cplusplus
}
#endif

#endif

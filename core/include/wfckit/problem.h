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

/* Rules about links. Two links are joined where their open faces meet. */
typedef struct wfc_link_rules {
    bool closed;      /* every open face has a neighbour that is not removed */
    bool connected;   /* there are links, and they form one network */
    bool acyclic;     /* the links form no cycle */
    bool loops;       /* closed, and every link has two faces, each with exactly one neighbour */
    bool single_loop; /* loops and connected */
    double coverage;  /* at least ceil(coverage * cells - 1e-9) cells, of those not removed, link */
} wfc_link_rules;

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
    wfc_link_rules links;
    const wfc_count_rule *counts;
    size_t count_count;
    const wfc_spacing_rule *spacings;
    size_t spacing_count;
    const wfc_weight_map *weight_maps;
    size_t weight_map_count;
    wfc_hooks hooks;
    const wfc_proportion *proportions;
    size_t proportion_count;
} wfc_problem;

#ifdef __cplusplus
}
#endif

#endif

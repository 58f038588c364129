/* Tilesets and grids for the solver's tests. They need only the solver library. */
#ifndef WFC_SOLVER_TESTS_SCENES_H
#define WFC_SOLVER_TESTS_SCENES_H

#include <wfckit/model.h>
#include <wfckit/solver.h>

#include "support/array.h"
#include "support/pool.h"

#define TILES(array) .tiles = (array), .tile_count = WFC_COUNT_OF(array)

enum {
    GRID_KINDS = WFC_GRID_GRAPH + 1,
};

extern const wfc_ruleset maze;    /* 16 tiles: empty, end, straight, corner, tee and cross */
extern const wfc_ruleset track;   /* 7 tiles: empty, straight and corner */
extern const wfc_ruleset bridges; /* the track, and a bridge */
extern const wfc_ruleset shores;  /* tiles 0 to 4: each may touch itself and the next */
extern const wfc_ruleset loose;   /* tiles a, b, c and d of weights 1, 2, 5 and 0; any may touch */

/* What the next functions return lasts until release_scenes. */
wfc_pool *scene_pool(void);
void release_scenes(void);

/* Tiles with random sockets out of `colours`, at most 10. Tile 0 fits itself on every side. */
const wfc_ruleset *patchwork(wfc_grid_kind kind, uint32_t count, uint32_t colours);

/* Patchwork that meets a few contradictions in 64 cells: enough to need recovery, and few enough
 * that restarting soon ends. */
const wfc_ruleset *awkward(wfc_grid_kind kind);

/* A tile for each set of at most `most_ends` open faces, named "t" and its mask of faces. */
const wfc_ruleset *pipework(wfc_grid_kind kind, uint32_t most_ends);

/* Tiles that may touch any but themselves. */
const wfc_ruleset *colouring(uint32_t count);

wfc_grid square(uint32_t width, uint32_t height);
wfc_grid torus(uint32_t width, uint32_t height);

/* About side * side cells. The graph is a square with some shortcuts, which share faces. */
wfc_grid grid_of_kind(wfc_grid_kind kind, uint32_t side);

#endif

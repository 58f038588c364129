/* Endless worlds. A seed names one world, and any window on it can be had at any time: windows
 * agree wherever they overlap, whatever their sizes and their order, and one far out costs no more
 * than one at the origin. One world serves one caller at a time, and worlds may share a model. */
#ifndef WFCKIT_WORLD_H
#define WFCKIT_WORLD_H

#include <wfckit/model.h>
#include <wfckit/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

/* No coordinate of a window's corner is further from 0. */
#define WFC_WORLD_REACH (INT64_C(1) << 62)

typedef struct wfc_world wfc_world;

/* The world has no end along each axis of the request's grid, unless the axis wraps, has a side
 * demand or, for y, has a sample's ground. Such an axis keeps the request's size, and the sizes of
 * the others play no part. So demands on both sides of z give a floor and a sky.
 *
 * The model must outlive the world; no pointer to the request is kept. `options` may be NULL. Its
 * budget bounds each try at a periodic background, its threads share the blocks of a window, and
 * `progress` may cancel any call.
 *
 * WFC_INVALID for a graph, for a request with no endless axis, with cells, weight maps or a
 * whole-grid constraint, for the textbook variant or a named recovery, and if no periodic solution
 * of the rules is found. Also WFC_GAVE_UP and WFC_NO_MEMORY. On failure *world is NULL. */
WFC_API wfc_status wfc_world_create(const wfc_model *model, const wfc_request *request,
                                    const wfc_options *options, wfc_world **world,
                                    wfc_error *error);
WFC_API void wfc_world_destroy(wfc_world *world); /* accepts NULL */

WFC_API bool wfc_world_is_endless(const wfc_world *world, uint32_t axis);

/* Writes the tiles of a window, x first. For a sample they are patterns: ask for the size of a
 * task's problem, and wfc_task_output gives the output with that corner.
 *
 * WFC_INVALID if the window leaves an axis that has ends, has no cells or over WFC_MAX_CELLS, or
 * starts on an odd row of a hex grid. WFC_GAVE_UP only if `progress` cancels. The world stays
 * usable after any failure. It keeps a few megabytes of the last seed's surroundings, so that a
 * window beside a recent one is cheaper. */
WFC_API wfc_status wfc_world_window(wfc_world *world, uint64_t seed, const int64_t corner[WFC_AXES],
                                    const uint32_t size[WFC_AXES], wfc_tile_id *tiles,
                                    wfc_error *error);

/* WFC_OK, or the WFC_INVALID that wfc_world_window would give. It solves nothing. */
WFC_API wfc_status wfc_world_check_window(const wfc_world *world, const int64_t corner[WFC_AXES],
                                          const uint32_t size[WFC_AXES], wfc_error *error);

/* What the last window took. */
typedef struct wfc_world_effort {
    wfc_counters counters;
    uint32_t phases; /* as wfc_solver_phases */
    uint64_t blocks; /* that were solved, and not at hand */
    uint64_t kept;   /* of those, how many found no new tiles, and improved on the old instead */
} wfc_world_effort;

WFC_API const wfc_world_effort *wfc_world_last_effort(const wfc_world *world);

#ifdef __cplusplus
}
#endif

#endif

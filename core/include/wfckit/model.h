/* From names to indices and back: a ruleset compiles to a model, a model and a request to a task,
 * and a task turns the solver's tiles into an output. Models and tasks never change once made, so
 * threads may share them. Calls that can fail return WFC_INVALID or WFC_NO_MEMORY. */
#ifndef WFCKIT_MODEL_H
#define WFCKIT_MODEL_H

#include <wfckit/request.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What one of the solver's tile ids stands for: one part of one variant, or one pattern. */
typedef struct wfc_entry {
    const char *name;     /* as a solution has it; for a pattern, that of its first cell */
    const wfc_tile *tile; /* NULL for a pattern */
    uint32_t part;
    uint32_t orientation; /* the variant's number */
    /* The part in this orientation. `links` holds those that paths make too, in falling order, and
     * paths end exactly on the centres of faces. `at` is as written. */
    wfc_part shape;
    const uint32_t *pattern; /* the window's values as in the sample, x first; NULL for a tile */
} wfc_entry;

typedef struct wfc_model {
    const wfc_ruleset *ruleset;
    const wfc_rules *rules;
    const wfc_entry *entries; /* by tile id */
    uint32_t entry_count;
    uint32_t window[WFC_AXES]; /* the size of a pattern; all 1 for tiles */
    /* Names by the numbers in wfc_tile_rule. NULL for the network with none, and past the last. */
    const char *networks[WFC_MAX_NETWORKS];
} wfc_model;

/* Checks and compiles a ruleset, which must outlive the model. On failure *model is NULL. */
WFC_API wfc_status wfc_model_create(const wfc_ruleset *ruleset, const wfc_allocator *allocator,
                                    wfc_model **model, wfc_error *error);
WFC_API void wfc_model_destroy(wfc_model *model);

/* The tile that a solution means by `name`. For a sample, the first pattern that starts with it. */
WFC_API wfc_status wfc_model_find(const wfc_model *model, const char *name, wfc_tile_id *tile,
                                  wfc_error *error);

/* Sets chosen[t], for each of the model's tiles, to whether a selector (request.h) names it. */
WFC_API wfc_status wfc_model_select(const wfc_model *model, const char *selector, bool *chosen,
                                    wfc_error *error);

/* Where a point of a tile goes in an orientation. For drawing a variant's image. */
WFC_API wfc_point wfc_orient_point(wfc_grid_kind kind, uint32_t orientation, wfc_point point);

typedef struct wfc_task {
    const wfc_model *model;
    /* For wfc_solver_create; copy it to add hooks. For a sample, cell (x, y, z) of its grid is the
     * window that starts at (x, y, z) of the output, so it may be smaller than the output. */
    wfc_problem problem;
    uint32_t size[WFC_AXES]; /* of the output */
} wfc_task;

/* The model and the request must outlive the task. On failure *task is NULL. */
WFC_API wfc_status wfc_task_create(const wfc_model *model, const wfc_request *request,
                                   const wfc_allocator *allocator, wfc_task **task,
                                   wfc_error *error);
WFC_API void wfc_task_destroy(wfc_task *task);

/* wfc_model_select for the output's cell at `at`. Sets *cell to the solver's cell that decides it.
 */
WFC_API wfc_status wfc_task_select(const wfc_task *task, const uint32_t at[WFC_AXES],
                                   const char *selector, uint32_t *cell, bool *chosen,
                                   wfc_error *error);

/* The output for `tiles`, which holds one for each cell of the problem's grid. It is written to
 * `values`, which has room for task->size. The raster's names belong to the model. */
WFC_API wfc_raster wfc_task_output(const wfc_task *task, const wfc_tile_id *tiles,
                                   uint32_t *values);

/* The reverse, for wfc_solver_load: fills `tiles` from a finished output. */
WFC_API wfc_status wfc_task_tiles(const wfc_task *task, const wfc_raster *output,
                                  wfc_tile_id *tiles, wfc_error *error);

#ifdef __cplusplus
}
#endif

#endif

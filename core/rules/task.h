/* The inside of a wfc_task, and the steps that build one. */
#ifndef WFC_RULES_TASK_H
#define WFC_RULES_TASK_H

#include "rules/box.h"
#include "rules/catalogue.h"

typedef struct wfc_task_store {
    wfc_task task; /* first, so that a task's address is its store's */
    wfc_pool pool;
    wfc_cell_set hidden; /* cells of the output that are solved, but left out */
} wfc_task_store;

typedef struct wfc_task_builder {
    wfc_task_store *store;
    const wfc_catalogue *catalogue;
    const wfc_request *request;
    wfc_error *error;
    wfc_choice choice; /* empty between demands */
} wfc_task_builder;

/* Moves the chosen tiles to a set. If memory runs out, the set is empty and the pool has failed. */
wfc_tile_set wfc_task_take_choice(wfc_task_builder *builder);

/* Returns `status`, and starts a refusal with what the user calls the demand. */
static inline wfc_status wfc_task_blame(const wfc_task_builder *builder, const char *called,
                                        wfc_status status) {
    return wfc_located(status, (wfc_origin){.file = called}, builder->error);
}

/* restrict.c: turns cells, sides and ground into restrictions and removed cells. */
wfc_status wfc_task_restrict(wfc_task_builder *builder);

/* proportions.c */
wfc_status wfc_task_add_proportions(wfc_task_builder *builder);

/* constrain.c: turns counts, spacings and level demands into rules, with a view if they need one.
 */
wfc_status wfc_task_constrain(wfc_task_builder *builder);

/* mirror.c: finds which tiles are each other's images when the axis is reversed. */
wfc_status wfc_task_mirror(wfc_task_builder *builder, uint32_t axis, const wfc_mirror **mirror);

/* The solver's cell that decides the output at `at`, and which cell of its pattern that is. */
static inline uint32_t wfc_task_cell(const wfc_task *task, const uint32_t at[WFC_AXES],
                                     uint32_t *offset) {
    const uint32_t *size = task->problem.grid.size;
    uint32_t cell[WFC_AXES];
    uint32_t within[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        cell[axis] = at[axis] < size[axis] ? at[axis] : size[axis] - 1;
        within[axis] = at[axis] - cell[axis];
    }
    *offset = wfc_box_index(task->model->window, within);
    return wfc_box_index(size, cell);
}

/* Whether the windows of a ground reach below the output. */
static inline bool wfc_task_overhangs(const wfc_task *task) {
    const wfc_grid *grid = &task->problem.grid;
    return !grid->periodic[1] && grid->size[1] + task->model->window[1] - 1 > task->size[1];
}

/* Refuses a raster that is not of the output's size. */
wfc_status wfc_task_check_size(const wfc_task *task, const wfc_raster *raster, wfc_error *error);

#endif

/* --edit and --place: putting tiles into a finished grid. */
#include "cli/solve/solve.h"

#include "rules/box.h"
#include "support/suggest.h"

#include <string.h>

static wfc_status find_node(const wfc_request *request, const char *name, uint32_t *cell,
                            wfc_error *error) {
    for (*cell = 0; request->nodes != NULL && *cell < request->grid.size[0]; ++*cell) {
        if (strcmp(request->nodes[*cell], name) == 0) {
            return WFC_OK;
        }
    }
    const wfc_suggestion near = wfc_suggest_among(name, request->nodes, *cell);
    return WFC_REFUSE(error, "--place: the graph has no node \"%s\"%s", name, near.text);
}

static wfc_status parse_coordinates(wfc_grid_kind kind, char *text, uint32_t at[WFC_AXES],
                                    wfc_error *error) {
    const uint32_t axes = kind == WFC_GRID_CUBE ? 3 : 2;
    for (uint32_t axis = 0; axis < axes; axis++) {
        char *end = text + strcspn(text, ",");
        const bool last = *end == '\0';
        uint64_t number = 0;
        *end = '\0';
        if (last != (axis == axes - 1) || !wfc_parse_number(text, &number) || number > UINT32_MAX) {
            return WFC_REFUSE(error, "--place: expected %s=NAME", axes == 3 ? "X,Y,Z" : "X,Y");
        }
        at[axis] = (uint32_t)number;
        text = end + 1;
    }
    return WFC_OK;
}

static wfc_status parse_placement(const wfc_batch *batch, const char *text,
                                  wfc_placement *placement, wfc_error *error) {
    const wfc_task *task = batch->task;
    char *where = wfc_textf(&batch->inputs->pool, "%s", text);
    bool *chosen = wfc_pool_array(&batch->inputs->pool, task->model->entry_count, sizeof *chosen);
    if (where == NULL || chosen == NULL) {
        return wfc_out_of_memory(error);
    }
    char *equals = strchr(where, '=');
    if (equals == NULL) {
        return WFC_REFUSE(error, "expected --place X,Y=NAME, not \"%s\"", text);
    }
    *equals = '\0';
    *placement = (wfc_placement){.text = text, .chosen = chosen};
    const wfc_grid_kind kind = task->problem.grid.kind;
    uint32_t at[WFC_AXES] = {0};
    WFC_TRY(kind == WFC_GRID_GRAPH ? find_node(&batch->inputs->request, where, at, error)
                                   : parse_coordinates(kind, where, at, error));
    return wfc_located(wfc_task_select(task, at, equals + 1, &placement->cell, chosen, error),
                       (wfc_origin){.file = "--place"}, error);
}

wfc_status wfc_edit_prepare(wfc_batch *batch, wfc_error *error) {
    const wfc_text_list *places = &batch->flags->places;
    wfc_pool *pool = &batch->inputs->pool;
    wfc_tile_id *tiles = wfc_pool_array(pool, wfc_box_volume(batch->task->size), sizeof *tiles);
    wfc_placement *placements = wfc_pool_array(pool, places->count, sizeof *placements);
    if (tiles == NULL || placements == NULL) {
        return wfc_out_of_memory(error);
    }
    batch->edit = (wfc_edit){tiles, placements};
    for (size_t i = 0; i < places->count; i++) {
        WFC_TRY(parse_placement(batch, places->items[i], &placements[i], error));
    }
    return wfc_task_tiles(batch->task, batch->edited, tiles, error);
}

wfc_status wfc_edit_apply(const wfc_batch *batch, wfc_solver *solver, wfc_outcome *outcome) {
    const wfc_placement *placements = batch->edit.placements;
    const size_t count = batch->flags->places.count;
    wfc_error *reason = &outcome->reason;
    WFC_TRY(wfc_located(wfc_solver_load(solver, batch->edit.tiles, reason),
                        (wfc_origin){.file = batch->flags->edit}, reason));
    for (size_t i = 0; i < count; i++) {
        WFC_TRY(wfc_make_placement(solver, batch->task->model->entry_count, &placements[i],
                                   batch->flags->radius, reason));
    }
    for (size_t i = 0; i < count; i++) {
        if (!wfc_placement_holds(solver, &placements[i])) {
            wfc_error_set(reason, "a later --place undid %s; pin it with --cells",
                          placements[i].text);
            return WFC_GAVE_UP;
        }
    }
    const uint32_t cell_count = wfc_grid_cell_count(&batch->task->problem.grid);
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        outcome->changed += wfc_solver_tile(solver, cell) != batch->edit.tiles[cell];
    }
    return WFC_OK;
}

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

static wfc_status find_cell(const wfc_grid *grid, char *text, uint32_t *cell, wfc_error *error) {
    const uint32_t axes = grid->kind == WFC_GRID_CUBE ? 3 : 2;
    uint32_t at[WFC_AXES] = {0};
    for (uint32_t axis = 0; axis < axes; axis++) {
        char *end = text + strcspn(text, ",");
        const bool last = *end == '\0';
        uint64_t number = 0;
        *end = '\0';
        if (last != (axis == axes - 1) || !wfc_parse_number(text, &number)) {
            return WFC_REFUSE(error, "--place: expected %s=NAME", axes == 3 ? "X,Y,Z" : "X,Y");
        }
        if (number >= grid->size[axis]) {
            return WFC_REFUSE(error, "--place: %c is %s, but must be from 0 to %u", "xyz"[axis],
                              text, grid -> size[axis] - 1);
        }
        at[axis] = (uint32_t)number;
        text = end + 1;
    }
    *cell = wfc_box_index(grid->size, at);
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
    WFC_TRY(task->problem.grid.kind == WFC_GRID_GRAPH
                ? find_node(&batch->inputs->request, where, &placement->cell, error)
                : find_cell(&task->problem.grid, where, &placement->cell, error));
    return wfc_located(wfc_model_select(task->model, equals + 1, chosen, error),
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

static bool holds(const wfc_solver *solver, const wfc_placement *placement) {
    const wfc_tile_id tile = wfc_solver_tile(solver, placement->cell);
    return tile < WFC_MAX_TILES && placement->chosen[tile];
}

static bool is_out_of_reach(const wfc_solver *solver, wfc_status status) {
    return status == WFC_GAVE_UP && wfc_solver_failure(solver)->cause == WFC_CAUSE_RADIUS;
}

/* Tries every tile that would do at a small radius before any at a larger one, so that a name with
 * several variants takes the one that disturbs least. */
static wfc_status place(const wfc_batch *batch, wfc_solver *solver,
                        const wfc_placement *placement) {
    const uint32_t limit = batch->flags->radius;
    for (uint64_t reach = 0; !holds(solver, placement); reach += reach / 2 + 1) {
        bool possible = false;
        for (wfc_tile_id tile = 0; tile < batch->task->model->entry_count; tile++) {
            const wfc_status status =
                placement->chosen[tile]
                    ? wfc_solver_edit(solver, placement->cell, tile,
                                      reach < limit ? (uint32_t)reach : limit, NULL)
                    : WFC_UNSATISFIABLE;
            if (status != WFC_UNSATISFIABLE && !is_out_of_reach(solver, status)) {
                return status;
            }
            possible |= status == WFC_GAVE_UP;
        }
        if (!possible) {
            return WFC_UNSATISFIABLE;
        }
        if (reach >= limit || wfc_interrupted()) {
            return WFC_GAVE_UP;
        }
    }
    return WFC_OK;
}

static void explain_giving_up(const wfc_batch *batch, const wfc_solver *solver,
                              const wfc_placement *placement, wfc_error *reason) {
    const wfc_cause cause = wfc_solver_failure(solver)->cause;
    wfc_error_set(reason, "found no way to place %s", placement->text);
    if (cause == WFC_CAUSE_BUDGET) {
        wfc_say(reason, " before the --budget was spent");
    } else if (cause == WFC_CAUSE_CANCELLED || wfc_interrupted()) {
        wfc_say(reason, " in time");
    } else {
        wfc_say(reason, " within a --radius of %u", batch->flags->radius);
    }
}

wfc_status wfc_edit_apply(const wfc_batch *batch, wfc_solver *solver, wfc_outcome *outcome) {
    const wfc_placement *placements = batch->edit.placements;
    const size_t count = batch->flags->places.count;
    wfc_error *reason = &outcome->reason;
    WFC_TRY(wfc_located(wfc_solver_load(solver, batch->edit.tiles, reason),
                        (wfc_origin){.file = batch->flags->edit}, reason));
    for (size_t i = 0; i < count; i++) {
        const wfc_status status = place(batch, solver, &placements[i]);
        if (status == WFC_GAVE_UP) {
            explain_giving_up(batch, solver, &placements[i], reason);
        } else if (status == WFC_UNSATISFIABLE) {
            wfc_error_set(reason, "the problem rules out %s", placements[i].text);
        } else if (status == WFC_INVALID) {
            wfc_error_set(reason, "this solver cannot place %s", placements[i].text);
        }
        WFC_TRY(status);
    }
    for (size_t i = 0; i < count; i++) {
        if (!holds(solver, &placements[i])) {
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

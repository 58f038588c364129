/* Everything in a request that narrows single cells. Cells with the same demand share one
 * restriction, so each demand is looked up once. */
#include "rules/task.h"

#include <string.h>

typedef struct cell_list {
    uint32_t *cells;
    size_t count;
    size_t capacity;
} cell_list;

typedef struct group {
    cell_list members;
    wfc_tile_set tiles;
} group;

/* What tells one restriction from another. */
typedef struct demand {
    enum {
        FROM_CELLS,
        FROM_SIDE,
        FROM_GROUND
    } source;
    uint32_t value;  /* the cell's value, the side demand's index, or whether this is the ground */
    uint32_t offset; /* within a pattern */
} demand;

typedef struct restrictor {
    wfc_task_builder *builder;
    wfc_interner demands;
    group *groups; /* by the demand's number */
    size_t group_capacity;
} restrictor;

static wfc_status append(wfc_task_builder *builder, cell_list *list, uint32_t cell) {
    if (!wfc_pool_reserve(&builder->store->pool, &list->cells, &list->capacity, list->count + 1,
                          sizeof cell)) {
        return wfc_out_of_memory(builder->error);
    }
    list->cells[list->count++] = cell;
    return WFC_OK;
}

static bool socket_meets(wfc_socket socket, wfc_socket wanted) {
    const size_t count = (size_t)socket.columns * socket.rows;
    const uint32_t wanted_rows = wanted.rows ? wanted.rows : 1;
    const bool single = wanted.columns == 1 && wanted_rows == 1;
    bool meets =
        single ? count > 0 : socket.columns == wanted.columns && socket.rows == wanted_rows;
    for (size_t i = 0; meets && i < count; i++) {
        meets = strcmp(socket.labels[i], wanted.labels[single ? 0 : i]) == 0;
    }
    return meets;
}

static void choose_all(wfc_task_builder *builder) {
    const uint32_t count = builder->catalogue->model.entry_count;
    memset(builder->choice.chosen, true, count);
    wfc_choice_widen(&builder->choice, 0, count);
}

static wfc_status choose_for_side(wfc_task_builder *builder, const wfc_side_demand *side,
                                  uint32_t offset) {
    const wfc_model *model = &builder->catalogue->model;
    if (side->tiles == NULL) {
        choose_all(builder);
    } else {
        WFC_TRY(wfc_select(builder->catalogue, side->tiles, WFC_READ_EVERY, offset,
                           &builder->choice, builder->error));
    }
    if (side->socket.columns == 0) {
        return WFC_OK;
    }
    /* The top and bottom of a hex grid each show two faces. */
    const bool zigzag = model->ruleset->grid == WFC_GRID_HEX && side->side >= WFC_FACE_POS_Y;
    bool known = false;
    for (uint32_t id = 0; id < model->entry_count; id++) {
        const wfc_socket *sockets = model->entries[id].shape.sockets;
        builder->choice.chosen[id] &=
            socket_meets(sockets[side->side], side->socket) &&
            (!zigzag || socket_meets(sockets[side->side + 2], side->socket));
        for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
            known = known || socket_meets(sockets[face], side->socket);
        }
    }
    return known ? WFC_OK
                 : WFC_REFUSE(builder->error, "no tile has the socket \"%s%s\"",
                              side->socket.labels[0], side->socket.columns > 1 ? ",..." : "");
}

static wfc_status choose(wfc_task_builder *builder, demand wanted) {
    const wfc_model *model = &builder->catalogue->model;
    if (wanted.source == FROM_SIDE) {
        return choose_for_side(builder, &builder->request->sides[wanted.value], wanted.offset);
    }
    if (wanted.source == FROM_GROUND) {
        const int32_t ground = model->ruleset->sample->ground;
        const uint32_t id = (uint32_t)(ground < 0 ? ground + (int32_t)model->entry_count : ground);
        if (!wanted.value) {
            choose_all(builder);
        }
        builder->choice.chosen[id] = wanted.value;
        wfc_choice_widen(&builder->choice, id, id + 1);
        return WFC_OK;
    }
    const char *const *names = builder->request->cells->names;
    char colour[WFC_COLOUR_NAME_SIZE];
    wfc_colour_name(wanted.value, colour);
    return wfc_select(builder->catalogue, names ? names[wanted.value] : colour, WFC_READ_EVERY,
                      wanted.offset, &builder->choice, builder->error);
}

static wfc_status restrict_cell(restrictor *all, demand wanted, uint32_t cell) {
    wfc_task_builder *builder = all->builder;
    const uint32_t next = all->demands.count;
    const uint32_t number = wfc_intern(&all->demands, &wanted, sizeof wanted);
    if (number == WFC_NO_KEY ||
        !wfc_pool_reserve(&builder->store->pool, &all->groups, &all->group_capacity, number + 1,
                          sizeof(group))) {
        return wfc_out_of_memory(builder->error);
    }
    if (number == next) {
        WFC_TRY(choose(builder, wanted));
        all->groups[number] = (group){.tiles = wfc_task_take_choice(builder)};
    }
    return append(builder, &all->groups[number].members, cell);
}

static wfc_status restrict_output(restrictor *all, demand wanted, const uint32_t at[WFC_AXES]) {
    const uint32_t cell = wfc_task_cell(&all->builder->store->task, at, &wanted.offset);
    return restrict_cell(all, wanted, cell);
}

typedef enum cell_role {
    CELL_FREE,
    CELL_REMOVED,
    CELL_RESTRICTED,
} cell_role;

static cell_role role_of(const wfc_catalogue *catalogue, const wfc_raster *cells, uint32_t value) {
    if (cells->names == NULL) {
        uint8_t rgba[sizeof value];
        memcpy(rgba, &value, sizeof value);
        return rgba[3] == 0 ? CELL_FREE : CELL_RESTRICTED;
    }
    const char *name = cells->names[value];
    if (name[0] == '\0' || strcmp(name, WFC_NAME_UNDECIDED) == 0) {
        return CELL_FREE;
    }
    const wfc_sample *sample = catalogue->model.ruleset->sample;
    const bool taken = sample != NULL && sample->raster.names != NULL &&
                       catalogue->removed_value < sample->raster.name_count;
    return !taken && strcmp(name, WFC_NAME_REMOVED) == 0 ? CELL_REMOVED : CELL_RESTRICTED;
}

static wfc_status add_cells(restrictor *all, const wfc_raster *cells) {
    wfc_task_builder *builder = all->builder;
    wfc_task_store *store = builder->store;
    WFC_TRY(wfc_task_check_size(&store->task, cells, builder->error));
    if (cells->names == NULL && builder->catalogue->names != NULL) {
        return WFC_REFUSE_AT(builder->error, (wfc_origin){.file = cells->file},
                             "an image can pin only the pixels of an image sample");
    }
    cell_list removed = {0};
    uint32_t at[WFC_AXES] = {0};
    do {
        const uint32_t index = wfc_box_index(cells->size, at);
        const uint32_t value = cells->values[index];
        if (cells->names != NULL && value >= cells->name_count) {
            return WFC_REFUSE(builder->error, "cell %u of the request has no name", index);
        }
        const cell_role role = role_of(builder->catalogue, cells, value);
        if (role == CELL_REMOVED) {
            WFC_TRY(append(builder, &removed, index));
        } else if (role == CELL_RESTRICTED) {
            WFC_TRY(wfc_located(restrict_output(all, (demand){FROM_CELLS, value, 0}, at),
                                wfc_raster_origin(cells, index), builder->error));
        }
    } while (wfc_box_next(cells->size, at));
    *(store->task.model->window[0] > 1 ? &store->hidden : &store->task.problem.removed) =
        (wfc_cell_set){removed.cells, removed.count};
    return WFC_OK;
}

static bool on_any_side(const uint32_t size[WFC_AXES], const uint32_t at[WFC_AXES],
                        uint32_t sides) {
    uint32_t own = 0;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        own |= ((at[axis] + 1 == size[axis] ? 1U : 0U) | (at[axis] == 0 ? 2U : 0U)) << 2 * axis;
    }
    return (own & sides) != 0;
}

static wfc_status add_side(restrictor *all, uint32_t index) {
    const wfc_request *request = all->builder->request;
    const wfc_raster *cells = request->cells;
    const wfc_face side = request->sides[index].side;
    const wfc_grid_kind kind = request->grid.kind;
    if (kind == WFC_GRID_GRAPH || (uint32_t)side >= (kind == WFC_GRID_CUBE ? 6U : 4U)) {
        return WFC_REFUSE(all->builder->error, "a demand is for a side that this grid lacks");
    }
    uint32_t layer[WFC_AXES];
    memcpy(layer, request->grid.size, sizeof layer);
    layer[side / 2] = 1;
    uint32_t within[WFC_AXES] = {0};
    do {
        uint32_t at[WFC_AXES];
        memcpy(at, within, sizeof at);
        at[side / 2] = side % 2 ? 0 : request->grid.size[side / 2] - 1;
        const bool removed =
            cells != NULL && role_of(all->builder->catalogue, cells,
                                     cells->values[wfc_box_index(cells->size, at)]) == CELL_REMOVED;
        if (!removed && !on_any_side(request->grid.size, at, request->sides[index].except)) {
            WFC_TRY(restrict_output(all, (demand){FROM_SIDE, index, 0}, at));
        }
    } while (wfc_box_next(layer, within));
    return WFC_OK;
}

static wfc_status add_ground(restrictor *all) {
    const uint32_t *size = all->builder->store->task.problem.grid.size;
    const uint32_t sky = size[0] * (size[1] - 1);
    for (uint32_t cell = 0; cell < sky + size[0]; cell++) {
        WFC_TRY(restrict_cell(all, (demand){FROM_GROUND, cell >= sky, 0}, cell));
    }
    return WFC_OK;
}

wfc_status wfc_task_restrict(wfc_task_builder *builder) {
    const wfc_request *request = builder->request;
    const wfc_sample *sample = builder->catalogue->model.ruleset->sample;
    wfc_task_store *store = builder->store;
    restrictor all = {.builder = builder, .demands.pool = &store->pool};
    if (request->cells != NULL) {
        WFC_TRY(add_cells(&all, request->cells));
    }
    for (uint32_t i = 0; i < request->side_count; i++) {
        const char *called =
            request->sides[i].tiles ? request->called.side : request->called.side_socket;
        WFC_TRY(wfc_task_blame(builder, called, add_side(&all, i)));
    }
    if (sample != NULL && sample->ground != 0) {
        WFC_TRY(add_ground(&all));
    }
    wfc_restriction *restrictions =
        wfc_pool_array(&store->pool, all.demands.count, sizeof *restrictions);
    if (store->pool.failed) {
        return wfc_out_of_memory(builder->error);
    }
    for (uint32_t i = 0; all.groups != NULL && i < all.demands.count; i++) {
        const group *each = &all.groups[i];
        restrictions[i] =
            (wfc_restriction){{each->members.cells, each->members.count}, each->tiles};
    }
    store->task.problem.restrictions = restrictions;
    store->task.problem.restriction_count = all.demands.count;
    return WFC_OK;
}

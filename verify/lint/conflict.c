/* Whether the problem has a solution; and if not, a minimal set of its demands that conflict. */
#include "checks/board.h"
#include "lint/lint.h"
#include "pieces/sockets.h"
#include "support/demand_text.h"
#include "support/networks.h"

#include <string.h>
#include <wfckit/solver.h>

enum {
    SOLVER_WORK = 1 << 20, /* and for each cell, the next and one for each tile */
    SOLVER_WORK_PER_CELL = 256,
};

/* Removed cells and wrapping are not among these: they shape the grid, and taking one away can
 * make a problem harder. */
typedef enum kind {
    PIN,
    SIDE,
    COUNT,
    SPACING,
    LEVEL,
    LINKS,
} kind;

typedef struct item {
    kind kind;
    uint32_t index; /* a cell, a place in the request's list, or as for `link_demand` */
} item;

typedef struct conflict {
    wfc_lint *lint;
    wfc_demands demands;
    item *items;
    size_t count;
    size_t capacity;
    bool minimal;
    /* Room for a request that makes only some of the demands, and for its solution. */
    wfc_raster cells;
    const uint32_t *asked; /* the values of the whole request's cells */
    uint32_t *pins;
    uint32_t free_value;
    wfc_side_demand *sides;
    wfc_count_demand *counts;
    wfc_spacing_demand *spacings;
    wfc_level_demand *levels;
    wfc_network_demand *networks;
    uint32_t *solution;
} conflict;

static void add_items(conflict *state, kind of, size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (wfc_pool_reserve(state->lint->pool, &state->items, &state->capacity, state->count + 1,
                             sizeof(item))) {
            state->items[state->count++] = (item){of, (uint32_t)(first + i)};
        }
    }
}

/* Each of the request's networks has an index for every option; and before them, so has "each". */
static wfc_network_demand link_demand(const wfc_request *request, uint32_t index) {
    const uint32_t place = index / WFC_LINK_OPTIONS;
    const wfc_link_option option = (wfc_link_option)(index % WFC_LINK_OPTIONS);
    wfc_network_demand demand =
        place > 0 ? request->networks[place - 1] : (wfc_network_demand){NULL, request->links};
    demand.links = wfc_link_option_rules(option, wfc_link_option_value(&demand.links, option));
    return demand;
}

static void list_items(conflict *state) {
    const wfc_request *request = state->lint->request;
    for (uint32_t i = 0; i < (request->network_count + 1) * WFC_LINK_OPTIONS; i++) {
        const wfc_link_rules rules = link_demand(request, i).links;
        add_items(state, LINKS, i,
                  wfc_link_option_value(&rules, (wfc_link_option)(i % WFC_LINK_OPTIONS)) > 0);
    }
    add_items(state, COUNT, 0, request->count_count);
    add_items(state, SPACING, 0, request->spacing_count);
    add_items(state, LEVEL, 0, request->level_count);
    add_items(state, SIDE, 0, request->side_count);
    for (uint32_t cell = 0; request->cells != NULL && cell < state->demands.cell_count; cell++) {
        const uint32_t value = request->cells->values[cell];
        add_items(state, PIN, cell,
                  request->cells->names ? state->demands.cells[value].admitted != NULL
                                        : !wfc_colour_is_clear(value));
    }
}

static void make_room(conflict *state) {
    const wfc_request *request = state->lint->request;
    wfc_pool *pool = state->lint->pool;
    state->sides = wfc_pool_array(pool, request->side_count, sizeof *state->sides);
    state->counts = wfc_pool_array(pool, request->count_count, sizeof *state->counts);
    state->spacings = wfc_pool_array(pool, request->spacing_count, sizeof *state->spacings);
    state->levels = wfc_pool_array(pool, request->level_count, sizeof *state->levels);
    state->networks =
        wfc_pool_array(pool, request->network_count, WFC_LINK_OPTIONS * sizeof *state->networks);
    if (request->cells == NULL) {
        return;
    }
    state->pins = wfc_pool_array(pool, state->demands.cell_count, sizeof *state->pins);
    state->asked = request->cells->values;
    state->cells = *request->cells;
    state->cells.values = state->pins;
    const char **names = wfc_pool_array(pool, state->cells.name_count + 1, sizeof *names);
    if (state->cells.names != NULL && names != NULL) {
        memcpy(names, state->cells.names, state->cells.name_count * sizeof *names);
        state->free_value = state->cells.name_count++;
        names[state->free_value] = "";
        state->cells.names = names;
    }
}

static void make_demand(const conflict *state, item demand, wfc_request *trial) {
    const wfc_request *request = state->lint->request;
    switch (demand.kind) {
    case PIN:
        state->pins[demand.index] = state->asked[demand.index];
        break;
    case SIDE:
        state->sides[trial->side_count++] = request->sides[demand.index];
        break;
    case COUNT:
        state->counts[trial->count_count++] = request->counts[demand.index];
        break;
    case SPACING:
        state->spacings[trial->spacing_count++] = request->spacings[demand.index];
        break;
    case LEVEL:
        state->levels[trial->level_count++] = request->levels[demand.index];
        break;
    case LINKS: {
        const wfc_network_demand asked = link_demand(request, demand.index);
        if (asked.network != NULL) {
            state->networks[trial->network_count++] = asked;
        } else {
            wfc_add_link_rules(&trial->links, &asked.links);
        }
        break;
    }
    }
}

static wfc_status ask_solver(const wfc_lint *lint, const wfc_request *request, wfc_error *error) {
    const wfc_options options = {.budget = SOLVER_WORK +
                                           (uint64_t)wfc_grid_cell_count(&request->grid) *
                                               (SOLVER_WORK_PER_CELL + lint->model->entry_count),
                                 .allocator = &lint->pool->allocator};
    wfc_task *task = NULL;
    wfc_solver *solver = NULL;
    wfc_status status = wfc_task_create(lint->model, request, options.allocator, &task, error);
    if (status == WFC_OK) {
        status = wfc_solver_create(&task->problem, &options, &solver, error);
    }
    if (status == WFC_OK) {
        status = wfc_solver_run(solver);
    }
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    return status == WFC_NO_MEMORY ? wfc_out_of_memory(error) : status;
}

/* The oracle's formula grows with the grid and the square of the tiles, so it gets only what the
 * solver cannot settle. */
static wfc_status decide(const conflict *state, const wfc_request *request, wfc_error *error) {
    const wfc_status status = ask_solver(state->lint, request, error);
    if (status != WFC_GAVE_UP) {
        return status;
    }
    wfc_raster output;
    return wfc_oracle_solve_watched(state->lint->checker, request, state->lint->budget,
                                    state->lint->watcher, state->solution, &output, error);
}

/* Solves the problem without the items from `first` up to `end`. */
static wfc_status solve_without(const conflict *state, size_t first, size_t end, wfc_error *error) {
    const wfc_request *request = state->lint->request;
    wfc_request trial = {.grid = request->grid,
                         .cells = request->cells ? &state->cells : NULL,
                         .sides = state->sides,
                         .counts = state->counts,
                         .spacings = state->spacings,
                         .levels = state->levels,
                         .networks = state->networks};
    for (uint32_t cell = 0; request->cells != NULL && cell < state->demands.cell_count; cell++) {
        state->pins[cell] = wfc_cell_removed(&state->demands, cell) ? request->cells->values[cell]
                                                                    : state->free_value;
    }
    for (size_t i = 0; i < state->count; i++) {
        if (i < first || i >= end) {
            make_demand(state, state->items[i], &trial);
        }
    }
    /* Routes may lie in the first region, and mean nothing, or something else, without it. */
    bool routes = false;
    const wfc_level_demand *region = NULL;
    for (size_t i = trial.level_count; i-- > 0;) {
        routes |= wfc_level_is_route(trial.levels[i].kind);
        region = trial.levels[i].kind == WFC_LEVEL_REGION ? &trial.levels[i] : region;
    }
    for (size_t i = 0; routes && state->demands.walkable != NULL && i < request->level_count; i++) {
        if (state->demands.level_sets[i][0] == state->demands.walkable &&
            (region == NULL || region->tiles[0] != request->levels[i].tiles[0])) {
            return WFC_OK;
        }
    }
    return decide(state, &trial, error);
}

/* Drops runs of items, ever shorter, while the rest still conflict. */
static wfc_status minimise(conflict *state, wfc_error *error) {
    for (size_t run = state->count; run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
        for (size_t first = 0; first < state->count;) {
            const size_t end = first + run < state->count ? first + run : state->count;
            const wfc_status status = solve_without(state, first, end, error);
            if (status == WFC_UNSATISFIABLE) {
                memmove(state->items + first, state->items + end,
                        (state->count - end) * sizeof(item));
                state->count -= end - first;
            } else if (status == WFC_OK || status == WFC_GAVE_UP) {
                state->minimal &= status == WFC_OK || run > 1;
                first = end;
            } else {
                return status;
            }
        }
    }
    return WFC_OK;
}

static void say_item(wfc_error *words, const wfc_request *request, item demand) {
    const uint32_t i = demand.index;
    char colour[WFC_COLOUR_TEXT_SIZE];
    switch (demand.kind) {
    case PIN:
        wfc_colour_as_text(request->cells->values[i], colour);
        wfc_say(words, "\"%s\" at %s",
                request->cells->names ? request->cells->names[request->cells->values[i]] : colour,
                wfc_place_of(request, i).text);
        break;
    case SIDE:
        wfc_say(words, "\"%s\" on the %s side",
                request->sides[i].tiles ? request->sides[i].tiles
                                        : request->sides[i].socket.labels[0],
                wfc_checked_face_name(WFC_GRID_CUBE, request->sides[i].side));
        break;
    case COUNT:
        wfc_say(words, "--count ");
        wfc_say_count(words, &request->counts[i]);
        break;
    case SPACING:
        wfc_say(words, "--spacing %s=%u", request->spacings[i].tiles,
                request->spacings[i].distance);
        break;
    case LEVEL:
        wfc_say(words, "%s ", wfc_level_form_of(request->levels[i].kind)->option);
        wfc_say_level(words, &request->levels[i]);
        break;
    case LINKS: {
        const wfc_network_demand asked = link_demand(request, i);
        wfc_say_link_option(words, (wfc_link_option)(i % WFC_LINK_OPTIONS), asked.network,
                            asked.links.coverage);
        break;
    }
    }
}

static void say_grid(wfc_error *words, const wfc_grid *grid) {
    if (grid->kind == WFC_GRID_GRAPH) {
        wfc_say(words, "the graph");
        return;
    }
    wfc_say(words, grid->kind == WFC_GRID_CUBE ? "%ux%ux%u" : "%ux%u", grid->size[0], grid->size[1],
            grid->size[2]);
    if (grid->periodic[0] || grid->periodic[1] || grid->periodic[2]) {
        wfc_say(words, " with wrapping");
    }
}

static void report_conflict(const conflict *state) {
    wfc_error words = {0};
    say_grid(&words, &state->lint->request->grid);
    wfc_say(&words, " has no solution");
    if (state->count == 0) {
        wfc_say(&words, ", by the rules alone");
    }
    for (size_t i = 0; i < state->count; i++) {
        wfc_say(&words, i > 0 ? ", " : " with ");
        say_item(&words, state->lint->request, state->items[i]);
    }
    if (state->count > 0) {
        wfc_say(&words, state->minimal ? "; each is needed for the conflict"
                                       : "; fewer of these may also conflict");
    }
    wfc_add_remark(state->lint, WFC_SEVERITY_ERROR, WFC_TOPIC_UNSATISFIABLE, (wfc_origin){0},
                   words.message);
}

wfc_status wfc_lint_conflict(wfc_lint *lint, wfc_error *error) {
    conflict state = {.lint = lint, .minimal = true};
    WFC_TRY(wfc_demands_read(lint->checker, lint->request, lint->pool, &state.demands, error));
    state.solution = wfc_pool_array(lint->pool, state.demands.cell_count, sizeof *state.solution);
    make_room(&state);
    list_items(&state);
    if (lint->pool->failed) {
        return wfc_out_of_memory(error);
    }
    wfc_error reason;
    const wfc_status status = decide(&state, lint->request, &reason);
    if (status == WFC_UNSATISFIABLE) {
        WFC_TRY(minimise(&state, error));
        report_conflict(&state);
    } else if (status == WFC_GAVE_UP) {
        wfc_error words = {0};
        wfc_say(&words, "it is not known whether ");
        say_grid(&words, &lint->request->grid);
        wfc_say(&words, " has a solution: %s", reason.message);
        wfc_add_remark(lint, WFC_SEVERITY_NOTE, WFC_TOPIC_UNSATISFIABLE, (wfc_origin){0},
                       words.message);
    } else if (status != WFC_OK) {
        wfc_error_set(error, "%s", reason.message);
        return status;
    }
    return WFC_OK;
}

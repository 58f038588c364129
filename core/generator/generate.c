/* The calls that make and change grids. */
#include "generator/state.h"
#include "options/exit.h"
#include "options/explain.h"
#include "options/place.h"
#include "rules/box.h"
#include "rules/catalogue.h"

#include <string.h>

_Static_assert((int)WFC_GENERATOR_BAD_INPUT == WFC_EXIT_BAD_INPUT &&
                   (int)WFC_GENERATOR_UNSATISFIABLE == WFC_EXIT_UNSATISFIABLE &&
                   (int)WFC_GENERATOR_GAVE_UP == WFC_EXIT_GAVE_UP,
               "the calls return exit statuses");

/* The last thing that each call does. */
static int conclude(wfc_generator *generator, wfc_status status) {
    if (status == WFC_OK || status == WFC_RUNNING) {
        generator->error.message[0] = '\0';
    } else if (status == WFC_NO_MEMORY) {
        (void)wfc_out_of_memory(&generator->error);
        generator->started = generator->pool.failed = false;
    }
    return status == WFC_RUNNING ? WFC_GENERATOR_UNFINISHED : (int)wfc_exit_for(status);
}

static size_t cell_count(const wfc_generator *generator) {
    return wfc_box_volume(generator->request.grid.size);
}

static wfc_status check_room(wfc_generator *generator, const uint16_t *tiles, size_t count) {
    return tiles != NULL && count >= cell_count(generator)
               ? WFC_OK
               : WFC_REFUSE(&generator->error,
                            "the grid has %zu cells, but the array has room for %zu",
                            cell_count(generator), tiles ? count : 0);
}

static wfc_status check_started(wfc_generator *generator) {
    return generator->started
               ? WFC_OK
               : WFC_REFUSE(&generator->error,
                            "there is no grid; call wfc_generate or wfc_start first");
}

static wfc_status start(wfc_generator *generator, uint64_t seed) {
    WFC_TRY(wfc_build_solver(generator));
    wfc_solver_reset(generator->solver, seed);
    generator->started = true;
    return WFC_OK;
}

static wfc_status advance(wfc_generator *generator, uint64_t work) {
    WFC_TRY(check_started(generator));
    wfc_solver *solver = generator->solver;
    const uint64_t before = wfc_solver_counters(solver)->work;
    wfc_status status = work == UINT64_MAX ? wfc_solver_run(solver) : wfc_solver_step(solver);
    while (status == WFC_RUNNING && wfc_solver_counters(solver)->work - before < work) {
        status = wfc_solver_step(solver);
    }
    if (status == WFC_UNSATISFIABLE || status == WFC_GAVE_UP) {
        wfc_explain_failure(generator->task, &generator->request, wfc_solver_failure(solver),
                            &generator->error);
    }
    return status;
}

/* From the solver's tiles, in the scratch, to the caller's numbers. */
static void hand_over(wfc_generator *generator, uint16_t *tiles) {
    const wfc_raster output = wfc_task_output(generator->task, generator->tiles, generator->values);
    for (size_t cell = 0; cell < cell_count(generator); cell++) {
        const uint32_t *value = &output.values[cell];
        tiles[cell] =
            (uint16_t)(output.names ? *value
                                    : wfc_intern_find(&generator->colours, value, sizeof *value));
    }
}

static wfc_status get_tiles(wfc_generator *generator, uint16_t *tiles, size_t count) {
    WFC_TRY(check_started(generator));
    WFC_TRY(check_room(generator, tiles, count));
    wfc_solver_tiles(generator->solver, generator->tiles);
    hand_over(generator, tiles);
    return WFC_OK;
}

static wfc_status chunk(wfc_generator *generator, uint64_t seed, const int64_t corner[WFC_AXES],
                        uint16_t *tiles, size_t count) {
    WFC_TRY(check_room(generator, tiles, count));
    if (generator->world == NULL) {
        WFC_TRY(wfc_world_create(generator->model, &generator->request, &generator->options,
                                 &generator->world, &generator->error));
    }
    WFC_TRY(wfc_world_window(generator->world, seed, corner, generator->task->problem.grid.size,
                             generator->tiles, &generator->error));
    hand_over(generator, tiles);
    return WFC_OK;
}

static wfc_status generate(wfc_generator *generator, uint64_t seed, uint16_t *tiles, size_t count) {
    WFC_TRY(check_room(generator, tiles, count));
    WFC_TRY(start(generator, seed));
    WFC_TRY(advance(generator, UINT64_MAX));
    return get_tiles(generator, tiles, count);
}

static wfc_status set_tiles(wfc_generator *generator, uint64_t seed, const uint16_t *tiles,
                            size_t count) {
    const bool named = generator->colours.count == 0;
    wfc_raster grid = {.values = generator->values,
                       .names = named ? generator->names : NULL,
                       .name_count = named ? generator->name_count : 0};
    memcpy(grid.size, generator->request.grid.size, sizeof grid.size);
    WFC_TRY(check_room(generator, tiles, count));
    for (size_t cell = 0; cell < cell_count(generator); cell++) {
        if (tiles[cell] >= generator->name_count) {
            return WFC_REFUSE(&generator->error, "cell %zu holds %u, which is no tile", cell,
                              tiles[cell]);
        }
        generator->values[cell] = tiles[cell];
        if (!named) {
            memcpy(&generator->values[cell], generator->colours.keys[tiles[cell]],
                   sizeof(uint32_t));
        }
    }
    WFC_TRY(start(generator, seed));
    generator->started = false;
    WFC_TRY(wfc_task_tiles(generator->task, &grid, generator->tiles, &generator->error));
    WFC_TRY(wfc_solver_load(generator->solver, generator->tiles, &generator->error));
    generator->started = true;
    return WFC_OK;
}

static wfc_status place(wfc_generator *generator, const uint32_t at[WFC_AXES], const char *names,
                        uint32_t radius) {
    wfc_placement placement = {.text = names ? names : "", .chosen = generator->chosen};
    WFC_TRY(check_started(generator));
    WFC_TRY(wfc_task_select(generator->task, at, placement.text, &placement.cell, generator->chosen,
                            &generator->error));
    return wfc_make_placement(generator->solver, generator->model->entry_count, &placement, radius,
                              &generator->error);
}

/* What a cell of the baked --cells says. `colour` is room for it. */
static const char *baked_pin(const wfc_raster *cells, size_t cell,
                             char colour[WFC_COLOUR_NAME_SIZE]) {
    if (cells == NULL || cells->names != NULL) {
        return cells ? cells->names[cells->values[cell]] : "";
    }
    wfc_colour_name(cells->values[cell], colour);
    return strcmp(colour + sizeof "#rrggbb" - 1, "00") == 0 ? "" : colour;
}

static uint32_t number_pin(wfc_generator *generator, const char *names) {
    const uint32_t number = wfc_intern(&generator->pin_names, names, strlen(names));
    generator->pins.names = generator->pin_names.keys;
    generator->pins.name_count = generator->pin_names.count;
    return number;
}

/* Gives the request cells that can be changed. */
static wfc_status own_pins(wfc_generator *generator) {
    wfc_request *request = &generator->request;
    if (request->cells == &generator->pins) {
        return WFC_OK;
    }
    uint32_t *values = wfc_pool_array(&generator->pool, cell_count(generator), sizeof *values);
    for (size_t cell = 0; values != NULL && cell < cell_count(generator); cell++) {
        char colour[WFC_COLOUR_NAME_SIZE];
        values[cell] = number_pin(generator, baked_pin(request->cells, cell, colour));
    }
    if (generator->pool.failed) {
        return WFC_NO_MEMORY;
    }
    memcpy(generator->pins.size, request->grid.size, sizeof request->grid.size);
    generator->pins.values = generator->pin_values = values;
    request->cells = &generator->pins;
    return WFC_OK;
}

static wfc_status pin(wfc_generator *generator, const uint32_t at[WFC_AXES], const char *names) {
    const uint32_t *size = generator->request.grid.size;
    WFC_TRY(wfc_box_check(size, at, &generator->error));
    if (names[0] != '\0' && strcmp(names, WFC_NAME_REMOVED) != 0 &&
        strcmp(names, WFC_NAME_UNDECIDED) != 0) {
        WFC_TRY(wfc_model_select(generator->model, names, generator->chosen, &generator->error));
    }
    WFC_TRY(own_pins(generator));
    const uint32_t number = number_pin(generator, names);
    if (number == WFC_NO_KEY) {
        return WFC_NO_MEMORY;
    }
    generator->pin_values[wfc_box_index(size, at)] = number;
    wfc_solver_destroy(generator->solver);
    wfc_world_destroy(generator->world);
    generator->solver = NULL;
    generator->world = NULL;
    generator->started = false;
    return WFC_OK;
}

int wfc_generate(wfc_generator *generator, uint64_t seed, uint16_t *tiles, size_t count) {
    return conclude(generator, generate(generator, seed, tiles, count));
}

int wfc_pin(wfc_generator *generator, uint32_t x, uint32_t y, uint32_t z, const char *names) {
    return conclude(generator, pin(generator, (uint32_t[]){x, y, z}, names ? names : ""));
}

int wfc_start(wfc_generator *generator, uint64_t seed) {
    return conclude(generator, start(generator, seed));
}

int wfc_advance(wfc_generator *generator, uint64_t work) {
    return conclude(generator, advance(generator, work));
}

int wfc_get_tiles(wfc_generator *generator, uint16_t *tiles, size_t count) {
    return conclude(generator, get_tiles(generator, tiles, count));
}

int wfc_set_tiles(wfc_generator *generator, uint64_t seed, const uint16_t *tiles, size_t count) {
    return conclude(generator, set_tiles(generator, seed, tiles, count));
}

int wfc_place(wfc_generator *generator, uint32_t x, uint32_t y, uint32_t z, const char *names,
              uint32_t radius) {
    return conclude(generator, place(generator, (uint32_t[]){x, y, z}, names, radius));
}

int wfc_chunk(wfc_generator *generator, uint64_t seed, int64_t x, int64_t y, int64_t z,
              uint16_t *tiles, size_t count) {
    return conclude(generator, chunk(generator, seed, (int64_t[]){x, y, z}, tiles, count));
}

/* A solver recovers from a contradiction within the step that meets it. So the draws are made and
 * noted here, and the fatal one is played again on a reference wave, which stops where it fails. */
#include "cli/holes.h"

#include "oracles/reference.h"
#include "support/origin.h"
#include "support/random.h"

#include <string.h>

typedef struct choice {
    uint32_t cell;
    wfc_tile_id tile;
} choice;

typedef struct attempt {
    wfc_random random;
    choice *choices; /* at most one for each cell */
    uint32_t count;
} attempt;

static void draw(void *context, uint32_t cell, wfc_tile_set options, double *weights) {
    attempt *self = context;
    uint32_t chosen = wfc_random_below(&self->random, options.count);
    double total = 0;
    for (uint32_t i = 0; i < options.count; i++) {
        const double weight = weights[i] / options.count; /* so that the total cannot overflow */
        total += weight;
        chosen = wfc_random_unit(&self->random) * total < weight ? i : chosen;
        weights[i] = 0;
    }
    weights[chosen] = 1;
    self->choices[self->count++] = (choice){cell, options.tiles[chosen]};
}

static void note_neighbour(const wfc_reference *wave, uint32_t cell, wfc_tile_id *side) {
    if (cell != WFC_NO_CELL && wfc_reference_tile(wave, cell) < WFC_MAX_TILES) {
        *side = wfc_reference_tile(wave, cell);
    }
}

static void describe(const wfc_reference *wave, uint32_t cell, wfc_hole *hole) {
    const wfc_grid *grid = &wave->problem->grid;
    const uint32_t faces = grid->kind == WFC_GRID_GRAPH ? 0 : wfc_grid_face_count(grid->kind);
    for (wfc_face face = 0; face < faces; face++) {
        note_neighbour(wave, wfc_grid_neighbour(grid, cell, face), &hole->round[face]);
    }
    for (size_t i = 0; i < grid->edge_count; i++) {
        const wfc_edge *edge = &grid->edges[i];
        note_neighbour(wave, edge->from == cell ? edge->to : WFC_NO_CELL, &hole->round[edge->face]);
        note_neighbour(wave, edge->to == cell ? edge->from : WFC_NO_CELL,
                       &hole->round[edge->face ^ 1U]);
    }
}

static wfc_status play_again(const attempt *self, wfc_solver *solver, wfc_reference *wave,
                             wfc_hole *hole) {
    wfc_solver_reset(solver, 0);
    for (uint32_t i = 0; i + 1 < self->count; i++) {
        WFC_TRY(wfc_solver_place(solver, self->choices[i].cell, self->choices[i].tile));
    }
    const choice *fatal = &self->choices[self->count - 1];
    wfc_reference_read(wave, solver, true);
    wfc_reference_decide(wave, fatal->cell, fatal->tile);
    const uint32_t cell = wfc_reference_propagate(wave);
    describe(wave, cell == WFC_NO_CELL ? fatal->cell : cell, hole);
    return WFC_GAVE_UP;
}

static bool is_filled(const wfc_solver *solver, uint32_t cell_count, uint32_t *first_open) {
    while (*first_open < cell_count && wfc_solver_tile(solver, *first_open) != WFC_TILE_UNDECIDED) {
        ++*first_open;
    }
    return *first_open == cell_count;
}

wfc_status wfc_find_hole(const wfc_problem *problem, wfc_order order, uint64_t seed, wfc_hole *hole,
                         wfc_error *error) {
    wfc_pool pool = wfc_pool_make(NULL);
    const uint32_t cell_count = wfc_grid_cell_count(&problem->grid);
    attempt self = {wfc_random_seeded(~seed), wfc_pool_array(&pool, cell_count, sizeof(choice)), 0};
    wfc_problem watched = *problem;
    watched.hooks = (wfc_hooks){.weigh = draw, .context = &self};
    const wfc_options options = {.lookahead = WFC_LOOKAHEAD_FULL,
                                 .order = order,
                                 .recovery = WFC_RECOVERY_RESTART,
                                 .budget = UINT64_MAX};
    for (uint32_t face = 0; face < WFC_MAX_FACES; face++) {
        hole->round[face] = WFC_TILE_UNDECIDED;
    }
    wfc_solver *solver = NULL;
    wfc_status status =
        pool.failed ? WFC_NO_MEMORY : wfc_solver_create(&watched, &options, &solver, error);
    if (status == WFC_OK) {
        wfc_solver_reset(solver, seed);
        status =
            wfc_solver_failure(solver)->cause == WFC_CAUSE_NONE ? WFC_RUNNING : WFC_UNSATISFIABLE;
    }
    for (uint32_t first_open = 0; status == WFC_RUNNING;) {
        status = is_filled(solver, cell_count, &first_open) ? WFC_OK : wfc_solver_step(solver);
        if (wfc_solver_counters(solver)->contradictions > 0) {
            wfc_reference wave;
            status = wfc_reference_init(&wave, problem, &pool)
                         ? play_again(&self, solver, &wave, hole)
                         : WFC_NO_MEMORY;
        }
    }
    wfc_solver_destroy(solver);
    wfc_pool_release(&pool);
    return status == WFC_NO_MEMORY ? wfc_out_of_memory(error) : status;
}

/* An output shows one corner of each pattern, but a picture of a hole needs them whole. */
static void paint_pattern(const wfc_task *task, uint32_t cell, wfc_tile_id tile, uint32_t *values) {
    const uint32_t *window = task->model->window;
    const uint32_t *cells = task->problem.grid.size;
    const uint32_t *pattern = task->model->entries[tile].pattern;
    for (uint32_t row = 0; row < window[1] * window[2]; row++) {
        const uint32_t y = cell / cells[0] % cells[1] + row % window[1];
        const uint32_t z = cell / cells[0] / cells[1] + row / window[1];
        memcpy(values + cell % cells[0] + task->size[0] * (y + task->size[1] * z),
               pattern + row * window[0], window[0] * sizeof *values);
    }
}

static wfc_status draw_task(const char *path, const wfc_document *document, const wfc_task *task,
                            const wfc_hole *hole, wfc_pool *pool, wfc_error *error) {
    const wfc_grid *grid = &task->problem.grid;
    const uint32_t *size = task->size;
    const bool sample = document->ruleset.sample != NULL;
    wfc_tile_id *tiles = wfc_pool_array(pool, wfc_grid_cell_count(grid), sizeof *tiles);
    uint32_t *values = wfc_pool_array(pool, size[0] * size[1], size[2] * sizeof *values);
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    const uint32_t centre = 1 + grid->size[0] * (1 + grid->size[1] * (grid->size[2] / 2));
    for (uint32_t cell = 0; cell < wfc_grid_cell_count(grid); cell++) {
        tiles[cell] = cell == centre || sample ? WFC_TILE_UNDECIDED : WFC_TILE_REMOVED;
    }
    for (wfc_face face = 0; !sample && face < wfc_grid_face_count(grid->kind); face++) {
        if (hole->round[face] != WFC_TILE_UNDECIDED) {
            tiles[wfc_grid_neighbour(grid, centre, face)] = hole->round[face];
        }
    }
    const wfc_mark mark = {centre, WFC_MAX_FACES};
    const wfc_scene scene = {.document = document,
                             .output = wfc_task_output(task, tiles, values),
                             .task = task,
                             .marks = &mark,
                             .mark_count = !sample};
    for (wfc_face face = 0; sample && face < wfc_grid_face_count(grid->kind); face++) {
        if (hole->round[face] != WFC_TILE_UNDECIDED) {
            paint_pattern(task, wfc_grid_neighbour(grid, centre, face), hole->round[face], values);
        }
    }
    return wfc_write_output(path, &scene, error);
}

wfc_status wfc_draw_hole(const char *path, wfc_document *document, const wfc_model *model,
                         const wfc_hole *hole, wfc_error *error) {
    const wfc_grid_kind kind = document->ruleset.grid;
    const uint32_t side = model->window[0] + 2;
    const wfc_request request = {
        .grid = {.kind = kind, .size = {side, side, kind == WFC_GRID_CUBE ? side : 1}}};
    wfc_task *task = NULL;
    WFC_TRY(wfc_prepare_output(document, path, error));
    WFC_TRY(wfc_task_create(model, &request, NULL, &task, error));
    wfc_pool pool = wfc_pool_make(NULL);
    const wfc_status status = draw_task(path, document, task, hole, &pool, error);
    wfc_pool_release(&pool);
    wfc_task_destroy(task);
    return status;
}

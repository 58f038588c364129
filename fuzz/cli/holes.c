/* A solver recovers from a contradiction within the step that meets it. So the draws are made and
 * noted here, and the fatal one is played again on a reference wave, which stops where it fails. */
#include "cli/holes.h"

#include "pieces/layout.h"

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

/* A neighbour that is undecided leaves the cell as empty whichever of its tiles it takes, so its
 * first stands for it. `guessed` gets a bit for the face. */
static void note_neighbour(const wfc_reference *wave, uint32_t cell, wfc_face face, wfc_face back,
                           wfc_hole *hole, uint32_t *guessed) {
    if (cell == WFC_NO_CELL || wave->removed[cell]) {
        return;
    }
    const bool *tiles = wave->possible + (size_t)cell * wave->tile_count;
    const bool *first = memchr(tiles, true, wave->tile_count);
    if (first != NULL) {
        hole->round[face] =
            wfc_rules_across(wave->problem->rules, (wfc_tile_id)(first - tiles), back, face);
        *guessed |= (uint32_t)(wfc_reference_tile(wave, cell) == WFC_TILE_UNDECIDED) << face;
    }
}

static bool can_fill(const wfc_reference *wave, const wfc_hole *hole) {
    memset(wave->scratch, 0, wave->tile_count * sizeof *wave->scratch);
    uint32_t sides = 0;
    bool fits = true;
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        if (hole->round[face] != WFC_TILE_UNDECIDED) {
            const wfc_tile_set supports =
                wfc_rules_supports(wave->problem->rules, hole->round[face], face ^ 1U);
            fits = false;
            sides++;
            for (uint32_t i = 0; i < supports.count; i++) {
                fits |= ++wave->scratch[supports.tiles[i]] == sides;
            }
        }
    }
    return fits;
}

/* Drops the neighbours that play no part, the undecided ones first. If some tile fits them all, it
 * is a pin or the border that rules it out, and only the decided ones are kept. */
static void keep_culprits(const wfc_reference *wave, uint32_t guessed, wfc_hole *hole) {
    const bool fillable = can_fill(wave, hole);
    for (uint32_t turn = 0; turn < 2 * WFC_MAX_FACES; turn++) {
        const uint32_t face = turn % WFC_MAX_FACES;
        const bool guess = (guessed >> face & 1U) != 0;
        const wfc_tile_id tile = hole->round[face];
        if (guess == (turn < WFC_MAX_FACES)) {
            hole->round[face] = WFC_TILE_UNDECIDED;
            hole->round[face] =
                (fillable ? !guess : can_fill(wave, hole)) ? tile : WFC_TILE_UNDECIDED;
        }
    }
}

static void describe(const wfc_reference *wave, uint32_t cell, wfc_hole *hole) {
    const wfc_grid *grid = &wave->problem->grid;
    const uint32_t faces = grid->kind == WFC_GRID_GRAPH ? 0 : wfc_grid_face_count(grid->kind);
    uint32_t guessed = 0;
    for (wfc_face face = 0; face < faces; face++) {
        note_neighbour(wave, wfc_grid_neighbour(grid, cell, face), face, face ^ 1U, hole, &guessed);
    }
    for (size_t i = 0; i < grid->edge_count; i++) {
        const wfc_edge *edge = &grid->edges[i];
        const wfc_face back = wfc_far_face(grid, edge);
        note_neighbour(wave, edge->from == cell ? edge->to : WFC_NO_CELL, edge->face, back, hole,
                       &guessed);
        note_neighbour(wave, edge->to == cell ? edge->from : WFC_NO_CELL, back, edge->face, hole,
                       &guessed);
    }
    keep_culprits(wave, guessed, hole);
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

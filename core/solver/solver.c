/* Making a solver, running it, and reading its results. */
#include "solver/state.h"

#include "solver/validate.h"
#include "support/error.h"

static void build(wfc_search *search, const wfc_problem *problem) {
    wfc_search_init(search, problem);
    if (!search->pool.failed && search->options.variant == WFC_VARIANT_TEXTBOOK) {
        wfc_textbook_create(search);
    }
    if (!search->pool.failed) {
        wfc_search_reset(search, 0);
    }
}

wfc_status wfc_solver_create(const wfc_problem *problem, const wfc_options *options,
                             wfc_solver **solver, wfc_error *error) {
    *solver = NULL;
    const wfc_options chosen = options ? *options : wfc_default_options();
    if (wfc_validate(problem, &chosen, error) != WFC_OK) {
        return WFC_INVALID;
    }
    wfc_pool pool = wfc_pool_make(chosen.allocator);
    wfc_solver *made = wfc_pool_zeroed(&pool, 1, sizeof *made);
    if (made == NULL) {
        return wfc_out_of_memory(error);
    }
    made->search.pool = pool;
    made->search.options = chosen;
    build(&made->search, problem);
    if (made->search.pool.failed) {
        wfc_solver_destroy(made);
        return wfc_out_of_memory(error);
    }
    *solver = made;
    return WFC_OK;
}

void wfc_solver_destroy(wfc_solver *solver) {
    if (solver != NULL) {
        wfc_search_destroy(&solver->search);
    }
}

void wfc_solver_reset(wfc_solver *solver, uint64_t seed) {
    wfc_search_reset(&solver->search, seed);
}

/* However an edit ends, the grid is a solution. */
static wfc_status take_steps(wfc_search *search, uint64_t steps) {
    const bool editing = search->goal == &wfc_goal_edit;
    const wfc_status status = wfc_search_run(search, steps);
    search->status = editing && status == WFC_GAVE_UP ? WFC_OK : status;
    return status;
}

wfc_status wfc_solver_step(wfc_solver *solver) {
    return take_steps(&solver->search, 1);
}

wfc_status wfc_solver_run(wfc_solver *solver) {
    return take_steps(&solver->search, UINT64_MAX);
}

wfc_status wfc_solve(wfc_solver *solver, uint64_t seed) {
    wfc_solver_reset(solver, seed);
    return wfc_solver_run(solver);
}

wfc_tile_id wfc_solver_tile(const wfc_solver *solver, uint32_t cell) {
    const wfc_wave *wave = &solver->search.wave;
    return cell < wave->cell_count ? wfc_wave_tile(wave, cell) : WFC_TILE_REMOVED;
}

typedef struct reading {
    const wfc_wave *wave;
    wfc_tile_id *tiles;
} reading;

static void read_tiles(void *data, uint32_t begin, uint32_t end) {
    const reading *self = data;
    wfc_wave_tiles(self->wave, begin, end, self->tiles);
}

void wfc_solver_tiles(const wfc_solver *solver, wfc_tile_id *tiles) {
    reading self = {.wave = &solver->search.wave};
    self.tiles = tiles;
    wfc_run_spans(&solver->search.options.threads, read_tiles, &self, self.wave->cell_count);
}

uint32_t wfc_solver_options(const wfc_solver *solver, uint32_t cell, wfc_tile_id *tiles) {
    const wfc_wave *wave = &solver->search.wave;
    return cell < wave->cell_count ? wfc_bits_list(wfc_domain(wave, cell), wave->words, tiles) : 0;
}

const wfc_failure *wfc_solver_failure(const wfc_solver *solver) {
    return &solver->search.failure;
}

const wfc_counters *wfc_solver_counters(const wfc_solver *solver) {
    return &solver->search.wave.counters;
}

uint32_t wfc_solver_phases(const wfc_solver *solver) {
    return solver->search.phases;
}

/* Making a solver, and reading its results. */
#include "solve/state.h"

#include "rules/rules_internal.h"
#include "solve/validate.h"
#include "support/error.h"

/* Seconds of work for a small problem, and many times the usual cost of a large one. */
static uint64_t default_budget(const wfc_solver *solver) {
    const uint64_t cells = solver->wave.cell_count;
    const uint64_t budget = UINT64_C(150000000) + cells * solver->wave.words * 400;
    return solver->options.variant == WFC_VARIANT_TEXTBOOK ? 20 * budget : budget;
}

static void remove_cells(wfc_wave *wave, const wfc_problem *problem) {
    for (size_t i = 0; i < problem->removed.count; i++) {
        wave->cells[problem->removed.cells[i]].flags |= WFC_CELL_REMOVED;
    }
    const wfc_hooks *hooks = &problem->hooks;
    for (uint32_t cell = 0; hooks->skip != NULL && cell < wave->cell_count; cell++) {
        if (hooks->skip(hooks->context, cell)) {
            wave->cells[cell].flags |= WFC_CELL_REMOVED;
        }
    }
}

static void build(wfc_solver *solver, const wfc_problem *problem) {
    const wfc_rules *rules = problem->rules;
    wfc_pool *pool = &solver->pool;
    wfc_wave *wave = &solver->wave;
    solver->order = wfc_order_kind_of(solver->options.order);
    if (!wfc_wave_init(wave, &problem->grid, rules->tile_count, pool) ||
        !wfc_weights_init(&solver->weights, rules, solver->order->ranking, pool)) {
        return;
    }
    remove_cells(wave, problem);
    solver->rules = rules;
    solver->budget = solver->options.budget > 0 ? solver->options.budget : default_budget(solver);
    wave->weights = &solver->weights;
    const wfc_propagator_kind *propagator = wfc_choose_propagator(&solver->options, rules, wave);
    solver->propagator_tables = propagator->create(rules, wave);
    solver->loops = propagator->choose_loop(wave);
    wfc_drawer_init(&solver->drawer, problem, wave);
    wfc_constraints_init(&solver->constraints, problem,
                         (wfc_constraint_scene){.wave = wave,
                                                .rules = rules,
                                                .first = &solver->first,
                                                .random = &solver->random,
                                                .listed = solver->drawer.tiles});
    if (solver->options.variant == WFC_VARIANT_TEXTBOOK) {
        wfc_textbook_create(solver);
    }
    if (!pool->failed) {
        wfc_apply_givens(solver, problem);
    }
    if (!pool->failed) {
        solver->untouched = true;
        wfc_solver_reset(solver, 0);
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
    made->pool = pool;
    made->options = chosen;
    build(made, problem);
    if (made->pool.failed) {
        wfc_solver_destroy(made);
        return wfc_out_of_memory(error);
    }
    *solver = made;
    return WFC_OK;
}

void wfc_solver_destroy(wfc_solver *solver) {
    if (solver != NULL) {
        wfc_pool_release(&solver->pool);
    }
}

wfc_tile_id wfc_solver_tile(const wfc_solver *solver, uint32_t cell) {
    return wfc_wave_tile(&solver->wave, cell);
}

void wfc_solver_tiles(const wfc_solver *solver, wfc_tile_id *tiles) {
    for (uint32_t cell = 0; cell < solver->wave.cell_count; cell++) {
        tiles[cell] = wfc_wave_tile(&solver->wave, cell);
    }
}

uint32_t wfc_solver_options(const wfc_solver *solver, uint32_t cell, wfc_tile_id *tiles) {
    return wfc_bits_list(wfc_domain(&solver->wave, cell), solver->wave.words, tiles);
}

const wfc_failure *wfc_solver_failure(const wfc_solver *solver) {
    return &solver->failure;
}

const wfc_counters *wfc_solver_counters(const wfc_solver *solver) {
    return &solver->wave.counters;
}

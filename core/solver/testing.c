#include "solver/testing.h"

#include "solver/state.h"

static void begin_again(wfc_search *search) {
    wfc_begin_attempt(search);
    wfc_finish_copying(search);
}

void wfc_testing_skip_attempts(wfc_solver *solver, uint32_t count) {
    wfc_search *search = &solver->search;
    for (uint32_t i = 0; i < count && search->status == WFC_RUNNING; i++) {
        wfc_choose_next_method(search);
        begin_again(search);
    }
}

void wfc_testing_skip_to_complete(wfc_solver *solver) {
    wfc_search *search = &solver->search;
    search->method = WFC_METHOD_COMPLETE;
    search->round = 1;
    search->assumptions_refuted = true;
    begin_again(search);
}

void wfc_testing_set_lookahead(wfc_solver *solver, uint32_t tiles) {
    wfc_first_pass *pass = &solver->search.pass;
    if (solver->search.options.lookahead == WFC_LOOKAHEAD_AUTO) {
        pass->lookahead = pass->calm_lookahead = tiles;
    }
}

void wfc_testing_divide(wfc_solver *solver, const wfc_problem *problem) {
    wfc_search *search = &solver->search;
    if (search->districts.small.parts == NULL && search->first_failure.cause == WFC_CAUSE_NONE) {
        search->districts.halvings = 2;
        wfc_districts_init(search, problem);
    }
    wfc_search_reset(search, 0);
}

wfc_status wfc_testing_redraw(wfc_solver *solver, uint64_t work) {
    wfc_search *search = &solver->search;
    const bool match_weights = search->options.match_weights;
    const uint64_t budget = search->budget;
    search->options.match_weights = true;
    search->goals.mixed = false;
    search->goals.start_chosen = true;
    search->budget = work;
    wfc_renew_budget(search);
    search->status = wfc_after_filling(search);
    const wfc_status status = wfc_solver_run(solver);
    search->options.match_weights = match_weights;
    search->budget = budget;
    return status;
}

bool wfc_testing_is_ranked(const wfc_solver *solver) {
    const wfc_wave *wave = &solver->search.wave;
    uint32_t undecided = 0;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        const bool open = wfc_wave_tile(wave, cell) == WFC_TILE_UNDECIDED;
        if (open == wfc_is_decided(wave, cell) || wave->cells[cell].marks != 0) {
            return false;
        }
        undecided += open;
    }
    return undecided == wave->undecided || solver->search.stage == WFC_STAGE_CLEAR;
}

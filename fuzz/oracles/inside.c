/* What the API does not reach in the time that a case has: the ways of a solver that has long been
 * stuck, and faults that chance nearly always puts right before they show. */
#include "oracles/exam.h"

#include "solve/state.h"

enum {
    MOST_TO_RETRACE = 36, /* cells */
    WORK_OF_JUDGES = 1200,
};

void wfc_exam_reset(const wfc_exam *exam, wfc_solver *solver, uint64_t seed) {
    wfc_solver_reset(solver, seed);
    if (exam->subject.stalls > 0 && solver->status == WFC_RUNNING) {
        wfc_skip_attempts(solver, exam->subject.stalls);
    }
    /* A short sight gives a few tiles the late surprises that only hundreds would otherwise. */
    if (exam->subject.sight > 0 && solver->options.lookahead == WFC_LOOKAHEAD_AUTO) {
        solver->attempt.lookahead = exam->subject.sight;
        solver->lookahead = exam->subject.sight;
    }
}

bool wfc_check_ranks(wfc_exam *exam, const wfc_solver *solver) {
    const wfc_wave *wave = &solver->wave;
    uint32_t undecided = 0;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        const bool open = wfc_wave_tile(wave, cell) == WFC_TILE_UNDECIDED;
        if (open == wfc_is_decided(wave, cell) || wave->cells[cell].marks != 0) {
            return WFC_FIND(exam, PROPAGATION, "after a recovery, cell %u is not ranked", cell);
        }
        undecided += open;
    }
    return undecided == wave->undecided ||
           WFC_FIND(exam, PROPAGATION, "after a recovery, the undecided cells are miscounted");
}

static bool keeps_solution(const wfc_exam *exam, const wfc_wave *wave) {
    bool kept = true;
    for (uint32_t cell = 0; kept && cell < wave->cell_count; cell++) {
        kept = wfc_is_removed(wave, cell) ||
               wfc_bits_has(wfc_domain(wave, cell), exam->solution[cell]);
    }
    return kept;
}

/* A twin may stand in for its tile, wherever the first wave has both. */
static bool check_twins(wfc_exam *exam, const wfc_solver *solver) {
    bool swapped = false;
    for (uint32_t cell = 0; cell < exam->cell_count; cell++) {
        const wfc_tile_id tile = exam->solution[cell];
        wfc_tile_id *options = exam->wave.scratch;
        uint32_t left = wfc_solver_options(solver, cell, options);
        while (left > 0 &&
               (options[left - 1] == tile || !wfc_are_twins(solver, tile, options[left - 1]))) {
            left--;
        }
        exam->tiles[cell] = left > 0 ? options[left - 1] : tile;
        swapped |= left > 0;
    }
    bool right = !swapped;
    wfc_error why;
    return right || (wfc_verdict_on(exam, exam->tiles, &right, &why) &&
                     (right || WFC_FIND(exam, PROPAGATION, "with twin tiles: %s", why.message)));
}

bool wfc_check_narrowing(wfc_exam *exam) {
    wfc_solver *solver = exam->solver;
    if (!exam->solved || solver->constraints.count == 0 || solver->textbook != NULL ||
        exam->cell_count > MOST_TO_RETRACE) {
        return true;
    }
    wfc_solver_reset(solver, exam->subject.seed);
    if (!check_twins(exam, solver)) {
        return false;
    }
    bool kept = true;
    while (kept && solver->wave.undecided > 0) {
        const uint32_t cell = wfc_tightest_cell(solver);
        kept = wfc_solver_place(solver, cell, exam->solution[cell]) == WFC_OK &&
               wfc_enforce_constraints(solver) && keeps_solution(exam, &solver->wave);
    }
    return wfc_expect(exam, "a search", solver->pool.failed ? WFC_NO_MEMORY : WFC_OK,
                      WFC_MAY(WFC_OK)) &&
           (kept || WFC_FIND(exam, PROPAGATION, "the constraints ban a tile of a solution"));
}

bool wfc_check_judges(wfc_exam *exam) {
    wfc_solver *solver = exam->solver;
    if (!exam->solved || solver->constraints.count == 0 || solver->textbook != NULL) {
        return true;
    }
    const wfc_status status = wfc_solver_load(solver, exam->solution, NULL);
    if (!wfc_expect(exam, "load", status, WFC_MAY(WFC_OK))) {
        return false;
    }
    solver->budget = WORK_OF_JUDGES;
    wfc_renew_budget(solver);
    wfc_redraw(solver);
    return wfc_check_answer(exam, solver, "drawing again",
                            solver->pool.failed ? WFC_NO_MEMORY : WFC_OK);
}

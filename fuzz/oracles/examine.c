/* The course of an exam: compile, solve, solve again as the twin, make the calls, solve once more.
 */
#include "oracles/exam.h"

#include "pieces/checker.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_CELLS = 25, /* a complete search must solve this many within its default budget */
    ROOMY_CELLS = 36,
    VAST_CELLS = 4000,
    PATCH_CELLS = 128 * 128,
};

const char *const wfc_finding_names[WFC_FINDINGS] = {"none",
                                                     "wrong-solution",
                                                     "false-unsatisfiable",
                                                     "gave-up",
                                                     "disagreement",
                                                     "twin",
                                                     "reuse",
                                                     "propagation",
                                                     "snapshot",
                                                     "edit",
                                                     "status",
                                                     "leak",
                                                     "crash",
                                                     "hang"};

const char *const wfc_trait_names[WFC_TRAITS] = {"solved",
                                                 "unsatisfiable at once",
                                                 "unsatisfiable by search",
                                                 "gave up",
                                                 "refused",
                                                 "out of memory on purpose",
                                                 "decided by SAT",
                                                 "beyond SAT",
                                                 "met a contradiction",
                                                 "backtracked",
                                                 "repaired",
                                                 "restarted",
                                                 "mended a constraint",
                                                 "edited",
                                                 "restored a snapshot",
                                                 "square",
                                                 "cube",
                                                 "hex",
                                                 "graph",
                                                 "sample",
                                                 "paths",
                                                 "over 36 cells",
                                                 "over 4000 cells",
                                                 "over 16384 cells",
                                                 "over 64 tiles",
                                                 "over 256 tiles",
                                                 "over 1024 tiles"};

/* All that one solve gives. */
typedef struct answer {
    wfc_status status;
    wfc_counters counters;
    wfc_tile_id *tiles;
} answer;

static void *counted_resize(void *context, void *block, size_t size) {
    wfc_exam *exam = context;
    if (size == 0) {
        exam->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++exam->outcome->allocations == exam->subject.failing_allocation) {
        return NULL;
    }
    const bool fresh = block == NULL;
    void *resized = realloc(block, size);
    exam->live_blocks += fresh && resized != NULL;
    return resized;
}

/* A call that may refuse the case. */
static bool accepts(wfc_exam *exam, const char *call, wfc_status status) {
    wfc_note_trait(exam, WFC_TRAIT_REFUSED, status == WFC_INVALID);
    return status != WFC_INVALID && wfc_expect(exam, call, status, WFC_MAY(WFC_OK));
}

static bool compile(wfc_exam *exam) {
    const wfc_case *subject = &exam->subject;
    wfc_error *why = &exam->outcome->detail;
    if (!accepts(exam, "the compiler",
                 wfc_model_create(&subject->ruleset, &exam->allocator, &exam->model, why)) ||
        !accepts(
            exam, "the compiler",
            wfc_task_create(exam->model, &subject->request, &exam->allocator, &exam->task, why))) {
        return false;
    }
    wfc_error refusal;
    const wfc_status status =
        wfc_checker_create(&subject->ruleset, &exam->allocator, &exam->checker, &refusal);
    return status == WFC_INVALID
               ? WFC_FIND(exam, DISAGREEMENT, "only the checkers refuse the rules: %s",
                          refusal.message)
               : wfc_expect(exam, "the checker", status, WFC_MAY(WFC_OK));
}

static void note_shape(wfc_exam *exam) {
    const wfc_ruleset *ruleset = &exam->subject.ruleset;
    wfc_note_trait(exam, WFC_TRAIT_GRID + ruleset->grid, true);
    wfc_note_trait(exam, WFC_TRAIT_SAMPLE, ruleset->sample != NULL);
    for (uint32_t i = 0; i < ruleset->tile_count; i++) {
        wfc_note_trait(exam, WFC_TRAIT_PATHS, ruleset->tiles[i].body.path_count > 0);
    }
    wfc_note_trait(exam, WFC_TRAIT_ROOMY, exam->cell_count > ROOMY_CELLS);
    wfc_note_trait(exam, WFC_TRAIT_VAST, exam->cell_count > VAST_CELLS);
    wfc_note_trait(exam, WFC_TRAIT_PATCHED, exam->cell_count > PATCH_CELLS);
    wfc_note_trait(exam, WFC_TRAIT_OVER_64, exam->tile_count > 64);
    wfc_note_trait(exam, WFC_TRAIT_OVER_256, exam->tile_count > 256);
    wfc_note_trait(exam, WFC_TRAIT_OVER_1024, exam->tile_count > 1024);
}

/* Variants that differ only in their paths fit the same neighbours, so no solution would show that
 * they had been merged. */
static bool check_variants(wfc_exam *exam) {
    const wfc_model *model = exam->model;
    const wfc_checker *checker = exam->checker;
    if (model->ruleset->sample != NULL) {
        return true;
    }
    for (uint32_t id = 0; id < model->entry_count && id < checker->piece_count; id++) {
        if (strcmp(model->entries[id].name, checker->pieces[id].name) != 0) {
            return WFC_FIND(exam, DISAGREEMENT, "the compiler's \"%s\" is the checkers' \"%s\"",
                            model->entries[id].name, checker->pieces[id].name);
        }
    }
    return model->entry_count == checker->piece_count ||
           WFC_FIND(exam, DISAGREEMENT, "the compiler has %u variants, and the checkers %u",
                    model->entry_count, checker->piece_count);
}

static bool prepare(wfc_exam *exam) {
    exam->problem = exam->task->problem;
    if (exam->subject.hooks) {
        wfc_add_hooks(exam);
    }
    const wfc_grid *grid = &exam->subject.request.grid;
    exam->cell_count = wfc_grid_cell_count(&exam->problem.grid);
    exam->tile_count = exam->model->entry_count;
    exam->tiles = wfc_pool_array(&exam->pool, exam->cell_count, sizeof *exam->tiles);
    exam->solution = wfc_pool_array(&exam->pool, exam->cell_count, sizeof *exam->solution);
    exam->values = wfc_pool_array(&exam->pool, wfc_grid_cell_count(grid), sizeof *exam->values);
    note_shape(exam);
    return wfc_reference_init(&exam->wave, &exam->problem, &exam->pool);
}

static bool create_solver(wfc_exam *exam, wfc_options options, wfc_solver **solver) {
    options.allocator = &exam->allocator;
    return accepts(exam, "create",
                   wfc_solver_create(&exam->problem, &options, solver, &exam->outcome->detail));
}

static wfc_status solve(const wfc_exam *exam) {
    wfc_exam_reset(exam, exam->solver, exam->subject.seed);
    return wfc_solver_run(exam->solver);
}

static bool solve_first(wfc_exam *exam, answer *first) {
    first->status = solve(exam);
    first->counters = *wfc_solver_counters(exam->solver);
    first->tiles = wfc_pool_array(&exam->pool, exam->cell_count, sizeof *first->tiles);
    if (first->tiles == NULL || !wfc_check_answer(exam, exam->solver, "solve", first->status)) {
        return false;
    }
    wfc_solver_tiles(exam->solver, first->tiles);
    const wfc_cause cause = wfc_solver_failure(exam->solver)->cause;
    wfc_note_trait(exam, WFC_TRAIT_SOLVED, first->status == WFC_OK);
    wfc_note_trait(exam, WFC_TRAIT_PROPAGATED, cause == WFC_CAUSE_PROPAGATION);
    wfc_note_trait(exam, WFC_TRAIT_SEARCHED, cause == WFC_CAUSE_SEARCH);
    wfc_note_trait(exam, WFC_TRAIT_GAVE_UP, first->status == WFC_GAVE_UP);
    wfc_note_trait(exam, WFC_TRAIT_CONTRADICTED, first->counters.contradictions > 0);
    wfc_note_trait(exam, WFC_TRAIT_BACKTRACKED, first->counters.backtracks > 0);
    wfc_note_trait(exam, WFC_TRAIT_REPAIRED, first->counters.repairs > 0);
    wfc_note_trait(exam, WFC_TRAIT_RESTARTED, first->counters.restarts > 0);
    wfc_note_trait(exam, WFC_TRAIT_MENDED, first->counters.mends > 0);
    return true;
}

/* What differs from the first answer, or NULL. */
static const char *difference(wfc_exam *exam, const answer *first, const wfc_solver *solver,
                              wfc_status status) {
    wfc_solver_tiles(solver, exam->tiles);
    if (status != first->status) {
        return "the status";
    }
    if (status == WFC_OK &&
        memcmp(exam->tiles, first->tiles, exam->cell_count * sizeof *exam->tiles) != 0) {
        return "the output";
    }
    return memcmp(wfc_solver_counters(solver), &first->counters, sizeof first->counters) != 0
               ? "the counters"
               : NULL;
}

/* Another propagator and SIMD level, and step by step. */
static bool check_twin(wfc_exam *exam, const answer *first) {
    wfc_solver *twin = NULL;
    wfc_status status = WFC_RUNNING;
    bool going = create_solver(exam, exam->subject.twin, &twin);
    if (going) {
        wfc_exam_reset(exam, twin, exam->subject.seed);
    }
    while (going && status == WFC_RUNNING) {
        going = wfc_checked_step(exam, twin, &status);
    }
    going = going && wfc_check_answer(exam, twin, "the twin", status);
    const char *differs = going ? difference(exam, first, twin, status) : NULL;
    wfc_solver_destroy(twin);
    return going && (differs == NULL || WFC_FIND(exam, TWIN, "the twin differs in %s", differs));
}

static bool check_reuse(wfc_exam *exam, const answer *first) {
    const wfc_status status = solve(exam);
    if (!wfc_check_answer(exam, exam->solver, "solving again", status)) {
        return false;
    }
    const char *differs = difference(exam, first, exam->solver, status);
    return differs == NULL || WFC_FIND(exam, REUSE, "a used solver differs in %s", differs);
}

/* A case's own budget is small, to keep hopeless searches short. So it is the default budget that
 * a complete search is held to, once the case is known to have a solution. */
static bool check_persistence(wfc_exam *exam) {
    wfc_options options = exam->subject.options;
    const bool complete =
        options.variant != WFC_VARIANT_TEXTBOOK &&
        (options.recovery == WFC_RECOVERY_AUTO || options.recovery == WFC_RECOVERY_BACKTRACK);
    if (!complete || exam->cell_count > SMALL_CELLS) {
        return true;
    }
    if (!wfc_ask_oracle(exam) || exam->truth != WFC_OK) {
        return exam->outcome->finding == WFC_FINDING_NONE && exam->truth != WFC_NO_MEMORY;
    }
    wfc_solver *patient = NULL;
    options.budget = 0;
    bool going = create_solver(exam, options, &patient);
    const wfc_status status = going ? wfc_solve(patient, exam->subject.seed) : WFC_OK;
    going = going && wfc_check_answer(exam, patient, "solving with the default budget", status);
    wfc_solver_destroy(patient);
    return going &&
           (status == WFC_OK ||
            WFC_FIND(exam, GAVE_UP, "there is a solution, but the default budget ran out"));
}

static void sit(wfc_exam *exam) {
    answer first;
    if (compile(exam) && check_variants(exam) && prepare(exam) &&
        create_solver(exam, exam->subject.options, &exam->solver) && solve_first(exam, &first) &&
        check_twin(exam, &first) && (first.status != WFC_GAVE_UP || check_persistence(exam)) &&
        (exam->subject.call_count == 0 ||
         (wfc_make_calls(exam, first.status) && check_reuse(exam, &first))) &&
        wfc_check_redrawing(exam)) {
        wfc_check_narrowing(exam);
    }
}

/* solver.h promises that a reset is the way on after WFC_NO_MEMORY. */
static void check_recovery(wfc_exam *exam) {
    exam->subject.failing_allocation = 0;
    exam->truth = exam->truth == WFC_NO_MEMORY ? WFC_RUNNING : exam->truth;
    wfc_check_answer(exam, exam->solver, "solving after a failed allocation", solve(exam));
}

void wfc_examine(json_t *root, wfc_outcome *outcome) {
    *outcome = (wfc_outcome){0};
    wfc_exam exam = {.outcome = outcome, .pool = wfc_pool_make(NULL), .truth = WFC_RUNNING};
    exam.allocator = (wfc_allocator){counted_resize, &exam};
    if (accepts(&exam, "the case reader",
                wfc_case_read(root, &exam.pool, &exam.subject, &outcome->detail))) {
        sit(&exam);
    }
    if (exam.solver != NULL && wfc_has_trait(outcome, WFC_TRAIT_NO_MEMORY)) {
        check_recovery(&exam);
    }
    wfc_solver_destroy(exam.solver);
    wfc_checker_destroy(exam.checker);
    wfc_task_destroy(exam.task);
    wfc_model_destroy(exam.model);
    if (exam.live_blocks > 0 && outcome->finding == WFC_FINDING_NONE) {
        (void)WFC_FIND(&exam, LEAK, "%zu blocks were never freed", exam.live_blocks);
    }
    wfc_pool_release(&exam.pool);
}

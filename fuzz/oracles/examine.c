/* The course of a case run: compile, solve, solve again as the twin, make the calls, solve once
 * more.
 */
#include "oracles/case_run.h"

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
                                                 "turned edges",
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
    wfc_case_run *run = context;
    if (size == 0) {
        run->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++run->outcome->allocations == run->subject.failing_allocation) {
        return NULL;
    }
    const bool fresh = block == NULL;
    void *resized = realloc(block, size);
    run->live_blocks += fresh && resized != NULL;
    return resized;
}

/* A call that may refuse the case. */
static bool accepts(wfc_case_run *run, const char *call, wfc_status status) {
    wfc_note_trait(run, WFC_TRAIT_REFUSED, status == WFC_INVALID);
    return status != WFC_INVALID && wfc_expect(run, call, status, WFC_MAY(WFC_OK));
}

static bool compile(wfc_case_run *run) {
    const wfc_case *subject = &run->subject;
    wfc_error *why = &run->outcome->detail;
    if (!accepts(run, "the compiler",
                 wfc_model_create(&subject->ruleset, &run->allocator, &run->model, why)) ||
        !accepts(
            run, "the compiler",
            wfc_task_create(run->model, &subject->request, &run->allocator, &run->task, why))) {
        return false;
    }
    wfc_error refusal;
    const wfc_status status =
        wfc_checker_create(&subject->ruleset, &run->allocator, &run->checker, &refusal);
    return status == WFC_INVALID
               ? WFC_FIND(run, DISAGREEMENT, "only the checkers refuse the rules: %s",
                          refusal.message)
               : wfc_expect(run, "the checker", status, WFC_MAY(WFC_OK));
}

static void note_shape(wfc_case_run *run) {
    const wfc_ruleset *ruleset = &run->subject.ruleset;
    wfc_note_trait(run, WFC_TRAIT_GRID + ruleset->grid, true);
    wfc_note_trait(run, WFC_TRAIT_TURNED, run->problem.grid.to_faces != NULL);
    wfc_note_trait(run, WFC_TRAIT_SAMPLE, ruleset->sample != NULL);
    for (uint32_t i = 0; i < ruleset->tile_count; i++) {
        wfc_note_trait(run, WFC_TRAIT_PATHS, ruleset->tiles[i].body.path_count > 0);
    }
    wfc_note_trait(run, WFC_TRAIT_ROOMY, run->cell_count > ROOMY_CELLS);
    wfc_note_trait(run, WFC_TRAIT_VAST, run->cell_count > VAST_CELLS);
    wfc_note_trait(run, WFC_TRAIT_PATCHED, run->cell_count > PATCH_CELLS);
    wfc_note_trait(run, WFC_TRAIT_OVER_64, run->tile_count > 64);
    wfc_note_trait(run, WFC_TRAIT_OVER_256, run->tile_count > 256);
    wfc_note_trait(run, WFC_TRAIT_OVER_1024, run->tile_count > 1024);
}

/* Variants that differ only in their paths fit the same neighbours, so no solution would show that
 * they had been merged. */
static bool check_variants(wfc_case_run *run) {
    const wfc_model *model = run->model;
    const wfc_checker *checker = run->checker;
    if (model->ruleset->sample != NULL) {
        return true;
    }
    for (uint32_t id = 0; id < model->entry_count && id < checker->piece_count; id++) {
        if (strcmp(model->entries[id].name, checker->pieces[id].name) != 0) {
            return WFC_FIND(run, DISAGREEMENT, "the compiler's \"%s\" is the checkers' \"%s\"",
                            model->entries[id].name, checker->pieces[id].name);
        }
    }
    return model->entry_count == checker->piece_count ||
           WFC_FIND(run, DISAGREEMENT, "the compiler has %u variants, and the checkers %u",
                    model->entry_count, checker->piece_count);
}

static bool prepare(wfc_case_run *run) {
    run->problem = run->task->problem;
    if (run->subject.hooks) {
        wfc_add_hooks(run);
    }
    const wfc_grid *grid = &run->subject.request.grid;
    run->cell_count = wfc_grid_cell_count(&run->problem.grid);
    run->tile_count = run->model->entry_count;
    run->tiles = wfc_pool_array(&run->pool, run->cell_count, sizeof *run->tiles);
    run->solution = wfc_pool_array(&run->pool, run->cell_count, sizeof *run->solution);
    run->values = wfc_pool_array(&run->pool, wfc_grid_cell_count(grid), sizeof *run->values);
    note_shape(run);
    return wfc_reference_init(&run->wave, &run->problem, &run->pool);
}

static bool create_solver(wfc_case_run *run, wfc_options options, wfc_solver **solver) {
    options.allocator = &run->allocator;
    return accepts(run, "create",
                   wfc_solver_create(&run->problem, &options, solver, &run->outcome->detail));
}

static wfc_status solve(const wfc_case_run *run) {
    wfc_reset_for_case(run, run->solver, run->subject.seed);
    return wfc_solver_run(run->solver);
}

static bool solve_first(wfc_case_run *run, answer *first) {
    first->status = solve(run);
    first->counters = *wfc_solver_counters(run->solver);
    first->tiles = wfc_pool_array(&run->pool, run->cell_count, sizeof *first->tiles);
    if (first->tiles == NULL || !wfc_check_answer(run, run->solver, "solve", first->status)) {
        return false;
    }
    wfc_solver_tiles(run->solver, first->tiles);
    const wfc_cause cause = wfc_solver_failure(run->solver)->cause;
    wfc_note_trait(run, WFC_TRAIT_SOLVED, first->status == WFC_OK);
    wfc_note_trait(run, WFC_TRAIT_PROPAGATED, cause == WFC_CAUSE_PROPAGATION);
    wfc_note_trait(run, WFC_TRAIT_SEARCHED, cause == WFC_CAUSE_SEARCH);
    wfc_note_trait(run, WFC_TRAIT_GAVE_UP, first->status == WFC_GAVE_UP);
    wfc_note_trait(run, WFC_TRAIT_CONTRADICTED, first->counters.contradictions > 0);
    wfc_note_trait(run, WFC_TRAIT_BACKTRACKED, first->counters.backtracks > 0);
    wfc_note_trait(run, WFC_TRAIT_REPAIRED, first->counters.repairs > 0);
    wfc_note_trait(run, WFC_TRAIT_RESTARTED, first->counters.restarts > 0);
    wfc_note_trait(run, WFC_TRAIT_MENDED, first->counters.mends > 0);
    return true;
}

/* What differs from the first answer, or NULL. */
static const char *difference(wfc_case_run *run, const answer *first, const wfc_solver *solver,
                              wfc_status status) {
    wfc_solver_tiles(solver, run->tiles);
    if (status != first->status) {
        return "the status";
    }
    if (status == WFC_OK &&
        memcmp(run->tiles, first->tiles, run->cell_count * sizeof *run->tiles) != 0) {
        return "the output";
    }
    return memcmp(wfc_solver_counters(solver), &first->counters, sizeof first->counters) != 0
               ? "the counters"
               : NULL;
}

/* Another propagator and SIMD level, and step by step. */
static bool check_twin(wfc_case_run *run, const answer *first) {
    wfc_solver *twin = NULL;
    wfc_status status = WFC_RUNNING;
    bool going = create_solver(run, run->subject.twin, &twin);
    if (going) {
        wfc_reset_for_case(run, twin, run->subject.seed);
    }
    while (going && status == WFC_RUNNING) {
        going = wfc_checked_step(run, twin, &status);
    }
    going = going && wfc_check_answer(run, twin, "the twin", status);
    const char *differs = going ? difference(run, first, twin, status) : NULL;
    wfc_solver_destroy(twin);
    return going && (differs == NULL || WFC_FIND(run, TWIN, "the twin differs in %s", differs));
}

static bool check_reuse(wfc_case_run *run, const answer *first) {
    const wfc_status status = solve(run);
    if (!wfc_check_answer(run, run->solver, "solving again", status)) {
        return false;
    }
    const char *differs = difference(run, first, run->solver, status);
    return differs == NULL || WFC_FIND(run, REUSE, "a used solver differs in %s", differs);
}

/* A case's own budget is small, to keep hopeless searches short. So it is the default budget that
 * a complete search is held to, once the case is known to have a solution. */
static bool check_persistence(wfc_case_run *run) {
    wfc_options options = run->subject.options;
    const bool complete =
        options.variant != WFC_VARIANT_TEXTBOOK &&
        (options.recovery == WFC_RECOVERY_AUTO || options.recovery == WFC_RECOVERY_BACKTRACK);
    if (!complete || run->cell_count > SMALL_CELLS) {
        return true;
    }
    if (!wfc_ask_oracle(run) || run->truth != WFC_OK) {
        return run->outcome->finding == WFC_FINDING_NONE && run->truth != WFC_NO_MEMORY;
    }
    wfc_solver *patient = NULL;
    options.budget = 0;
    bool going = create_solver(run, options, &patient);
    const wfc_status status = going ? wfc_solve(patient, run->subject.seed) : WFC_OK;
    going = going && wfc_check_answer(run, patient, "solving with the default budget", status);
    wfc_solver_destroy(patient);
    return going && (status == WFC_OK ||
                     WFC_FIND(run, GAVE_UP, "there is a solution, but the default budget ran out"));
}

static void sit(wfc_case_run *run) {
    answer first;
    if (compile(run) && check_variants(run) && prepare(run) &&
        create_solver(run, run->subject.options, &run->solver) && solve_first(run, &first) &&
        check_twin(run, &first) && (first.status != WFC_GAVE_UP || check_persistence(run)) &&
        (run->subject.call_count == 0 ||
         (wfc_make_calls(run, first.status) && check_reuse(run, &first))) &&
        wfc_check_redrawing(run)) {
        wfc_check_constraint_propagation(run);
    }
}

/* solver.h promises that a reset is the way on after WFC_NO_MEMORY. */
static void check_recovery(wfc_case_run *run) {
    run->subject.failing_allocation = 0;
    run->truth = run->truth == WFC_NO_MEMORY ? WFC_RUNNING : run->truth;
    wfc_check_answer(run, run->solver, "solving after a failed allocation", solve(run));
}

void wfc_examine(json_t *root, wfc_case_outcome *outcome) {
    *outcome = (wfc_case_outcome){0};
    wfc_case_run run = {.outcome = outcome, .pool = wfc_pool_make(NULL), .truth = WFC_RUNNING};
    run.allocator = (wfc_allocator){counted_resize, &run};
    if (accepts(&run, "the case reader",
                wfc_case_read(root, &run.pool, &run.subject, &outcome->detail))) {
        sit(&run);
    }
    if (run.solver != NULL && wfc_has_trait(outcome, WFC_TRAIT_NO_MEMORY)) {
        check_recovery(&run);
    }
    wfc_solver_destroy(run.solver);
    wfc_checker_destroy(run.checker);
    wfc_task_destroy(run.task);
    wfc_model_destroy(run.model);
    if (run.live_blocks > 0 && outcome->finding == WFC_FINDING_NONE) {
        (void)WFC_FIND(&run, LEAK, "%zu blocks were never freed", run.live_blocks);
    }
    wfc_pool_release(&run.pool);
}

/* The user's rules, tried at many sizes and seeds, and with random pins. */
#include "cli/evaluation.h"

#include "cli/jobs.h"
#include "cli/reports.h"
#include "support/origin.h"

#include <inttypes.h>
#include <string.h>

typedef struct trial {
    uint64_t seed;
    uint32_t size[WFC_AXES];
    uint32_t pins;
    wfc_status status;
    wfc_status first_attempt; /* as from wfc_find_hole; only without pins */
    wfc_hole hole;
    bool wrong;
    wfc_error error;   /* why it failed, or is wrong */
    uint32_t compared; /* cells, with those of a second seed; 0 if that found no solution */
    uint32_t differing;
    uint32_t cells[]; /* by tile id, and then the heat maps */
} trial;

typedef struct trials {
    wfc_fuzz_session *session;
    wfc_round round;
    uint64_t *cells; /* as a trial's */
    wfc_status status;
    wfc_error *error;
} trials;

static void choose_size(const wfc_ruleset_evaluation *evaluation, wfc_choices *choices,
                        wfc_grid *grid) {
    const bool cube = grid->kind == WFC_GRID_CUBE;
    for (uint32_t axis = 0; !evaluation->fixed_size && axis < 2U + cube; axis++) {
        grid->size[axis] = evaluation->model->window[axis] - 1 +
                           (cube ? wfc_between(choices, 3, 8) : wfc_between(choices, 4, 24));
    }
    grid->size[1] += grid->kind == WFC_GRID_HEX && grid->periodic[1] && grid->size[1] % 2 != 0;
}

/* The pins follow the problem's own restrictions. */
static bool add_pins(wfc_problem *problem, uint32_t count, wfc_choices *choices, wfc_pool *pool) {
    wfc_restriction *all = wfc_pool_array(pool, problem->restriction_count + count, sizeof *all);
    uint32_t *cells = wfc_pool_array(pool, count, sizeof *cells);
    wfc_tile_id *tiles = wfc_pool_array(pool, count, sizeof *tiles);
    if (pool->failed) {
        return false;
    }
    for (size_t i = 0; i < problem->restriction_count; i++) {
        all[i] = problem->restrictions[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        cells[i] = wfc_random_below(&choices->random, wfc_grid_cell_count(&problem->grid));
        tiles[i] = (wfc_tile_id)wfc_choose(choices, wfc_rules_tile_count(problem->rules));
        all[problem->restriction_count++] = (wfc_restriction){{&cells[i], 1}, {&tiles[i], 1}};
    }
    problem->restrictions = all;
    return true;
}

static void check_pins(const wfc_problem *problem, const wfc_tile_id *tiles, trial *result) {
    for (size_t i = problem->restriction_count - result->pins; i < problem->restriction_count;
         i++) {
        const wfc_restriction *pin = &problem->restrictions[i];
        const wfc_tile_id tile = tiles[pin->cells.cells[0]];
        if (tile != pin->tiles.tiles[0] && tile != WFC_TILE_REMOVED) {
            result->wrong = true;
            wfc_error_set(&result->error, "cell %u has lost its pin", pin->cells.cells[0]);
        }
    }
}

static size_t tally_size(const wfc_ruleset_evaluation *evaluation) {
    return evaluation->model->entry_count + (size_t)evaluation->heat_names.count * WFC_HEAT_BINS;
}

/* The second seed is no other run's. */
static void compare_seeds(wfc_solver *solver, const wfc_tile_id *tiles, uint32_t cell_count,
                          trial *result) {
    const bool solved = wfc_solve(solver, ~result->seed) == WFC_OK;
    for (uint32_t cell = 0; solved && cell < cell_count; cell++) {
        result->compared += tiles[cell] != WFC_TILE_REMOVED;
        result->differing += tiles[cell] != wfc_solver_tile(solver, cell);
    }
}

static wfc_status solve(const wfc_fuzz_session *session, const wfc_problem *problem,
                        wfc_tile_id *tiles, trial *result) {
    wfc_solver *solver = NULL;
    WFC_TRY(wfc_solver_create(problem, &session->options, &solver, &result->error));
    const wfc_status status = wfc_solve(solver, result->seed);
    wfc_solver_tiles(solver, tiles);
    if (status == WFC_OK && result->pins == 0) {
        compare_seeds(solver, tiles, wfc_grid_cell_count(&problem->grid), result);
    }
    wfc_solver_destroy(solver);
    return status == WFC_NO_MEMORY ? wfc_out_of_memory(&result->error) : status;
}

static wfc_status try_task(const wfc_fuzz_session *session, const wfc_request *request,
                           const wfc_task *task, wfc_choices *choices, wfc_pool *pool,
                           trial *result) {
    wfc_problem problem = task->problem;
    const uint32_t cell_count = wfc_grid_cell_count(&problem.grid);
    wfc_tile_id *tiles = wfc_pool_array(pool, cell_count, sizeof *tiles);
    uint32_t *values = wfc_pool_array(pool, wfc_grid_cell_count(&request->grid), sizeof *values);
    if (!add_pins(&problem, result->pins, choices, pool)) {
        return wfc_out_of_memory(&result->error);
    }
    result->first_attempt = result->pins > 0
                                ? WFC_UNSATISFIABLE
                                : wfc_find_hole(&problem, session->options.order, result->seed,
                                                &result->hole, &result->error);
    if (result->first_attempt == WFC_INVALID || result->first_attempt == WFC_NO_MEMORY) {
        return result->first_attempt;
    }
    WFC_TRY(solve(session, &problem, tiles, result));
    const wfc_raster output = wfc_task_output(task, tiles, values);
    wfc_verdict *verdict = NULL;
    WFC_TRY(wfc_check_output(session->evaluation->checker, request, &output, 1, &verdict,
                             &result->error));
    result->wrong = verdict->violation_count > 0;
    wfc_error_set(&result->error, "%s", result->wrong ? verdict->listed[0].message : "");
    wfc_verdict_destroy(verdict);
    check_pins(&problem, tiles, result);
    for (uint32_t cell = 0; result->pins == 0 && cell < cell_count; cell++) {
        if (tiles[cell] < WFC_MAX_TILES) {
            result->cells[tiles[cell]]++;
        }
    }
    if (result->pins == 0) {
        wfc_add_heat(session->evaluation, &problem.grid, tiles,
                     result->cells + task->model->entry_count);
    }
    return WFC_OK;
}

static void run_trial(void *context, uint32_t worker, uint64_t job, void *room) {
    (void)worker;
    const trials *all = context;
    const wfc_fuzz_session *session = all->session;
    trial *result = room;
    result->seed = all->round.first + job * all->round.stride;
    wfc_choices choices = wfc_choices_seeded(wfc_mix(result->seed) + 1);
    wfc_request request = session->evaluation->inputs.request;
    choose_size(session->evaluation, &choices, &request.grid);
    memcpy(result->size, request.grid.size, sizeof result->size);
    if (session->flags.pins > 0 && result->seed % 2 != 0) {
        result->pins = wfc_between(&choices, 1, session->flags.pins);
    }
    wfc_pool pool = wfc_pool_make(NULL);
    wfc_task *task = NULL;
    result->status =
        wfc_task_create(session->evaluation->model, &request, NULL, &task, &result->error);
    if (result->status == WFC_OK) {
        result->status = try_task(session, &request, task, &choices, &pool, result);
    }
    wfc_task_destroy(task);
    wfc_pool_release(&pool);
}

static const char *ending_of(const trial *result) {
    if (result->status == WFC_OK) {
        return result->pins > 0 ? "solved with pins" : "solved";
    }
    if (result->status == WFC_UNSATISFIABLE) {
        return result->pins > 0 ? "unsatisfiable with pins" : "unsatisfiable";
    }
    return result->pins > 0 ? "gave up with pins" : "gave up";
}

static void record(json_t *totals, const trial *result) {
    json_t *counts = wfc_section(totals, "counts");
    json_t *runs = wfc_section(counts, "runs");
    char key[64];
    wfc_add_count(totals, "done", 1);
    wfc_add_count(runs, ending_of(result), 1);
    wfc_add_count(runs, "first attempts", result->first_attempt != WFC_UNSATISFIABLE);
    wfc_add_count(runs, "contradictions", result->first_attempt == WFC_GAVE_UP);
    if (result->first_attempt == WFC_GAVE_UP) {
        const wfc_tile_id *round = result->hole.round;
        snprintf(key, sizeof key, "%u %u %u %u %u %u", round[0], round[1], round[2], round[3],
                 round[4], round[5]);
        wfc_add_count(wfc_section(counts, "holes"), key, 1);
    }
    if (result->compared > 0) {
        json_t *seeds = wfc_section(counts, "seeds");
        wfc_add_count(seeds, "pairs", 1);
        wfc_add_count(seeds, "identical pairs", result->differing == 0);
        wfc_add_count(seeds, "cells", result->compared);
        wfc_add_count(seeds, "differing cells", result->differing);
    }
    if (result->status != WFC_OK && result->pins == 0) {
        const uint32_t *size = result->size;
        const int flat = snprintf(key, sizeof key, "%ux%u", size[0], size[1]);
        snprintf(key + flat, size[2] > 1 ? sizeof key - (size_t)flat : 0, "x%u", size[2]);
        wfc_add_count(wfc_section(counts, "unsolved sizes"), key, 1);
    }
    json_t *entry = result->wrong
                        ? wfc_add_finding(totals, wfc_finding_names[WFC_FINDING_WRONG_SOLUTION],
                                          result->seed, 1)
                        : NULL;
    json_object_set_new(entry, "detail", wfc_json_text(result->error.message));
}

static bool take_trial(void *context, uint64_t job, void *room) {
    (void)job;
    trials *all = context;
    const trial *result = room;
    if (all->status != WFC_OK) {
        return false;
    }
    if (result->status == WFC_INVALID || result->status == WFC_NO_MEMORY) {
        all->status = result->status;
        *all->error = result->error;
        return false;
    }
    record(all->session->totals, result);
    for (size_t i = 0; i < tally_size(all->session->evaluation); i++) {
        all->cells[i] += result->cells[i];
    }
    return true;
}

wfc_status wfc_evaluation_round(wfc_fuzz_session *session, wfc_round round, wfc_error *error) {
    const uint32_t tile_count = session->evaluation->model->entry_count;
    const size_t tallies = tally_size(session->evaluation);
    trials all = {session, round, calloc(tallies, sizeof(uint64_t)), WFC_OK, error};
    if (all.cells == NULL) {
        return wfc_out_of_memory(error);
    }
    const wfc_jobs jobs = {round.count,
                           session->flags.threads,
                           sizeof(trial) + tallies * sizeof(uint32_t),
                           run_trial,
                           take_trial,
                           &all};
    const wfc_status status = wfc_run_jobs(&jobs, error);
    json_t *counts = wfc_section(session->totals, "counts");
    for (size_t i = 0; i < tallies; i++) {
        char key[24];
        snprintf(key, sizeof key, "%zu", i < tile_count ? i : i - tile_count);
        if (i < tile_count || all.cells[i] > 0) {
            wfc_add_count(wfc_section(counts, i < tile_count ? "tiles" : "heat"), key,
                          all.cells[i]);
        }
    }
    free(all.cells);
    return status == WFC_OK ? all.status : status;
}

wfc_status wfc_evaluation_open(wfc_fuzz_session *session, wfc_error *error) {
    wfc_ruleset_evaluation *evaluation = session->evaluation = calloc(1, sizeof *evaluation);
    if (evaluation == NULL) {
        return wfc_out_of_memory(error);
    }
    const wfc_problem_flags *flags = &session->problem;
    evaluation->fixed_size =
        flags->size || flags->cells || flags->graph || flags->weights.count > 0;
    WFC_TRY(wfc_load_ruleset(&evaluation->inputs, session->rules, flags, error));
    WFC_TRY(wfc_load_request(&evaluation->inputs, flags, NULL, error));
    const wfc_ruleset *ruleset = &evaluation->inputs.document->ruleset;
    WFC_TRY(wfc_model_create(ruleset, NULL, &evaluation->model, error));
    WFC_TRY(wfc_checker_create(ruleset, NULL, &evaluation->checker, error));
    wfc_name_heat_maps(evaluation, &evaluation->inputs.pool);
    if (evaluation->inputs.pool.failed) {
        return wfc_out_of_memory(error);
    }
    wfc_task *task = NULL;
    WFC_TRY(wfc_task_create(evaluation->model, &evaluation->inputs.request, NULL, &task, error));
    char variant[WFC_VARIANT_NAME_SIZE];
    wfc_variant_name(&session->options, variant);
    json_object_update_new(wfc_section(session->totals, "run"),
                           json_pack("{so sb ss sI si}", "problem",
                                     json_sprintf("%016" PRIx64, wfc_fingerprint(&task->problem)),
                                     "fixed_size", evaluation->fixed_size, "variant", variant,
                                     "budget", (json_int_t)session->options.budget, "pins",
                                     (int)session->flags.pins));
    wfc_task_destroy(task);
    return WFC_OK;
}

void wfc_evaluation_close(wfc_fuzz_session *session) {
    wfc_ruleset_evaluation *evaluation = session->evaluation;
    if (evaluation != NULL) {
        wfc_checker_destroy(evaluation->checker);
        wfc_model_destroy(evaluation->model);
        wfc_inputs_release(&evaluation->inputs);
        free(evaluation);
    }
}

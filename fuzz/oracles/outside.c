#include "oracles/outside.h"

#include "cases/generate.h"
#include "cli/program.h"
#include "support/origin.h"

#include <wfckit/oracle.h>

enum {
    MOST_CELLS = 600,
    /* Plain backtracking may take for ever on a larger grid, through no fault of its own. */
    MOST_HANG_CELLS = 36,
    MOST_DRAWS = 100000, /* of a case, before one has the features */
    SAT_BUDGET = 2000,
};

const char *const wfc_outside_finding_names[WFC_FINDINGS] = {
    [WFC_FINDING_WRONG_SOLUTION] = "wrong-solution",
    [WFC_FINDING_FALSE_UNSATISFIABLE] = "false-unsatisfiable",
    [WFC_FINDING_REUSE] = "unrepeatable",
    [WFC_FINDING_CRASH] = "crash",
    [WFC_FINDING_HANG] = "hang"};

/* A case, compiled. */
typedef struct flat_case {
    wfc_pool pool;
    wfc_case subject;
    wfc_model *model;
    wfc_task *task;
    wfc_checker *checker;
    uint32_t features;
    uint32_t cells;
    uint32_t *values;
    wfc_status truth;    /* the SAT oracle's answer; WFC_RUNNING until it is asked */
    wfc_raster solution; /* if that is WFC_OK */
} flat_case;

static wfc_status truth_of(flat_case *flat) {
    if (flat->truth == WFC_RUNNING) {
        const wfc_request *request = &flat->subject.request;
        uint32_t *values =
            wfc_pool_array(&flat->pool, wfc_grid_cell_count(&request->grid), sizeof *values);
        flat->truth =
            wfc_oracle_solve(flat->checker, request, SAT_BUDGET, values, &flat->solution, NULL);
    }
    return flat->truth;
}

/* Close it whether or not this succeeds. */
static wfc_status open_case(const wfc_outside_setup *setup, json_t *root, flat_case *flat,
                            wfc_error *why) {
    *flat = (flat_case){.pool = wfc_unfailing_pool(), .truth = WFC_RUNNING};
    WFC_TRY(wfc_case_read(root, &flat->pool, &flat->subject, why));
    const wfc_request *request = &flat->subject.request;
    if (wfc_grid_cell_count(&request->grid) > MOST_CELLS) {
        return WFC_REFUSE(why, "an outside solver's case has at most %d cells", MOST_CELLS);
    }
    WFC_TRY(wfc_model_create(&flat->subject.ruleset, NULL, &flat->model, why));
    WFC_TRY(wfc_task_create(flat->model, request, NULL, &flat->task, why));
    const wfc_problem *problem = &flat->task->problem;
    if (wfc_flat_omission(problem) != NULL) {
        return WFC_REFUSE(why, "the flat rules leave out %s", wfc_flat_omission(problem));
    }
    flat->features = wfc_features_of(problem);
    if ((flat->features & setup->unsupported) != 0) {
        return WFC_REFUSE(why, "the case has a feature that is left out");
    }
    flat->cells = wfc_grid_cell_count(&problem->grid);
    flat->values =
        wfc_pool_array(&flat->pool, wfc_grid_cell_count(&request->grid), sizeof *flat->values);
    WFC_TRY(wfc_checker_create(&flat->subject.ruleset, NULL, &flat->checker, why));
    return (setup->unsupported >> WFC_FEATURE_UNSATISFIABLE & 1U) == 0 || truth_of(flat) == WFC_OK
               ? WFC_OK
               : WFC_REFUSE(why, "the case is not known to have a solution");
}

static void close_case(flat_case *flat) {
    wfc_checker_destroy(flat->checker);
    wfc_task_destroy(flat->task);
    wfc_model_destroy(flat->model);
    wfc_pool_release(&flat->pool);
}

static void keep_only(json_t *object, wfc_words keys) {
    json_t *kept = json_object();
    for (size_t i = 0; i < keys.count; i++) {
        json_object_set(kept, keys.items[i], json_object_get(object, keys.items[i]));
    }
    json_object_clear(object);
    json_object_update_new(object, kept);
}

json_t *wfc_generate_flat(const wfc_outside_setup *setup, uint64_t seed) {
    wfc_random seeds = wfc_random_seeded(seed);
    for (uint32_t draw = 1;; draw++) {
        json_t *root =
            wfc_generate_case(wfc_choices_seeded(wfc_random_bits(&seeds)), WFC_FOCUS_ALL);
        keep_only(root, WFC_WORDS("version", "seed", "budget", "rules", "problem"));
        keep_only(json_object_get(root, "problem"),
                  WFC_WORDS("size", "periodic", "edges", "cells", "sides"));
        flat_case flat;
        const bool fits = open_case(setup, root, &flat, NULL) == WFC_OK;
        close_case(&flat);
        if (fits || draw == MOST_DRAWS) {
            return root;
        }
        json_decref(root);
    }
}

/* One case in the solver's hands. */
typedef struct outside_case {
    const wfc_outside_setup *setup;
    flat_case flat;
    wfc_outside_run run;
    wfc_tile_id *tiles[2]; /* of the first run, and of the second */
    wfc_case_outcome *outcome;
} outside_case;

static void conclude(outside_case *state, wfc_outside_trait trait) {
    state->outcome->traits |= 1U << trait;
}

static void find(outside_case *state, wfc_finding_kind finding, const char *detail) {
    state->outcome->finding = finding;
    wfc_error_set(&state->outcome->detail, "%s", detail);
}

static wfc_status check_tiles(outside_case *state, const wfc_tile_id *tiles, wfc_error *error) {
    flat_case *flat = &state->flat;
    const wfc_raster output = wfc_task_output(flat->task, tiles, flat->values);
    wfc_verdict *verdict = NULL;
    WFC_TRY(wfc_check_output(flat->checker, &flat->subject.request, &output, 1, &verdict, error));
    if (verdict->violation_count > 0) {
        find(state, WFC_FINDING_WRONG_SOLUTION, verdict->listed[0].message);
    } else {
        conclude(state, WFC_OUTSIDE_SOLVED);
    }
    wfc_verdict_destroy(verdict);
    return WFC_OK;
}

static void check_denial(outside_case *state) {
    const wfc_status truth = truth_of(&state->flat);
    if (truth == WFC_OK) {
        find(state, WFC_FINDING_FALSE_UNSATISFIABLE, "it exited 3, but there is a solution");
    } else {
        conclude(state, truth == WFC_UNSATISFIABLE ? WFC_OUTSIDE_DENIED : WFC_OUTSIDE_UNCONFIRMED);
    }
}

static wfc_status run_and_check(outside_case *state, wfc_tile_id *tiles, wfc_error *error) {
    const wfc_outside_run *run = &state->run;
    WFC_TRY(wfc_run_outsider(&state->run, tiles, error));
    switch (run->answer) {
    case WFC_ANSWER_TILES:
        return check_tiles(state, tiles, error);
    case WFC_ANSWER_UNSATISFIABLE:
        check_denial(state);
        break;
    case WFC_ANSWER_GAVE_UP:
        if (state->setup->gave_up != 0 && run->process.exit_status != (int)state->setup->gave_up) {
            find(state, WFC_FINDING_CRASH, run->why.message);
        } else {
            conclude(state, WFC_OUTSIDE_GAVE_UP);
        }
        break;
    case WFC_ANSWER_TIMED_OUT:
        if (!wfc_interrupted() && state->flat.cells <= MOST_HANG_CELLS &&
            truth_of(&state->flat) != WFC_GAVE_UP) {
            find(state, WFC_FINDING_HANG, run->why.message);
        } else {
            conclude(state, WFC_OUTSIDE_SLOW);
        }
        break;
    default:
        find(state,
             run->answer == WFC_ANSWER_CRASHED ? WFC_FINDING_CRASH : WFC_FINDING_WRONG_SOLUTION,
             run->why.message);
    }
    return WFC_OK;
}

static wfc_status run_twice(outside_case *state, wfc_error *error) {
    WFC_TRY(wfc_stage_flat_rules(state->run.scratch, state->run.problem, error));
    WFC_TRY(run_and_check(state, state->tiles[0], error));
    const wfc_answer first = state->run.answer;
    if (state->outcome->finding != WFC_FINDING_NONE || first == WFC_ANSWER_TIMED_OUT) {
        return WFC_OK;
    }
    WFC_TRY(run_and_check(state, state->tiles[1], error));
    if (state->outcome->finding != WFC_FINDING_NONE || state->run.answer == WFC_ANSWER_TIMED_OUT) {
        return WFC_OK;
    }
    if (state->run.answer != first) {
        find(state, WFC_FINDING_REUSE, "the same rules and seed ended in two ways");
    } else if (memcmp(state->tiles[0], state->tiles[1],
                      state->flat.cells * sizeof *state->tiles[0]) != 0) {
        find(state, WFC_FINDING_REUSE, "the same rules and seed gave two outputs");
    }
    return WFC_OK;
}

/* The checkers speak of names, and the solver of numbers. */
static const char *describe_finding(outside_case *state) {
    wfc_pool *pool = &state->flat.pool;
    const wfc_model *model = state->flat.model;
    wfc_words names = {0};
    for (uint32_t tile = 0; tile < model->entry_count; tile++) {
        wfc_words_add(pool, &names,
                      wfc_textf(pool, "%u is \"%s\"", tile, model->entries[tile].name));
    }
    return wfc_textf(pool, "%s: %s\n%s %s", wfc_outside_finding_names[state->outcome->finding],
                     state->outcome->detail.message,
                     model->window[0] > 1 ? "The first cell of pattern" : "Tile",
                     wfc_join(pool, names, ", "));
}

static wfc_status keep_finding(outside_case *state, wfc_error *error) {
    flat_case *flat = &state->flat;
    const wfc_scratch folder = {&flat->pool, state->setup->folder};
    WFC_TRY(wfc_keep_evidence(&state->run, folder.folder, describe_finding(state), error));
    if (state->outcome->finding == WFC_FINDING_FALSE_UNSATISFIABLE) {
        WFC_TRY(wfc_task_tiles(flat->task, &flat->solution, state->tiles[0], error));
        return wfc_save_flat_output(wfc_scratch_path(&folder, "solution.txt"), state->run.problem,
                                    state->tiles[0], error);
    }
    const bool solved = (state->outcome->traits >> WFC_OUTSIDE_SOLVED & 1U) != 0;
    return state->outcome->finding == WFC_FINDING_REUSE && solved
               ? wfc_save_flat_output(wfc_scratch_path(&folder, "output-before.txt"),
                                      state->run.problem, state->tiles[0], error)
               : WFC_OK;
}

static wfc_status run_case(outside_case *state, wfc_error *error) {
    flat_case *flat = &state->flat;
    wfc_scratch scratch;
    WFC_TRY(wfc_scratch_open(&scratch, &flat->pool, error));
    state->run = (wfc_outside_run){&scratch, state->setup->solver.command, &flat->task->problem,
                                   flat->subject.seed, .timeout = state->setup->timeout};
    state->tiles[0] = wfc_pool_zeroed(&flat->pool, flat->cells, sizeof *state->tiles[0]);
    state->tiles[1] = wfc_pool_zeroed(&flat->pool, flat->cells, sizeof *state->tiles[1]);
    wfc_status status = run_twice(state, error);
    if (status == WFC_OK && state->outcome->finding != WFC_FINDING_NONE &&
        state->setup->folder != NULL) {
        status = keep_finding(state, error);
    }
    wfc_scratch_close(&scratch);
    state->run.scratch = NULL;
    return status;
}

void wfc_examine_outside(const wfc_outside_setup *setup, json_t *root, wfc_case_outcome *outcome) {
    *outcome = (wfc_case_outcome){0};
    outside_case state = {.setup = setup, .outcome = outcome};
    wfc_error error;
    if (open_case(setup, root, &state.flat, &outcome->detail) != WFC_OK) {
        conclude(&state, WFC_OUTSIDE_SKIPPED);
    } else if (run_case(&state, &error) == WFC_OK) {
        outcome->traits |= state.flat.features;
    } else {
        *outcome = (wfc_case_outcome){.traits = 1U << WFC_OUTSIDE_UNRUN, .detail = error};
    }
    close_case(&state.flat);
}

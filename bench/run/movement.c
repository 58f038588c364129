#include "run/movement.h"

#include "support/origin.h"
#include "support/random.h"
#include "support/suggest.h"

enum {
    BATCH = 1000, /* agents in one call; a track gets as many calls as it has pieces */
    BATCHES = 16, /* of distinct ratios: too many for a branch predictor to learn */
    WALKS = 32,
};

static wfc_status assemble(wfc_exercise *exercise, wfc_error *error) {
    const wfc_track_options options = {.allocator = exercise->allocator};
    wfc_tracks *tracks = NULL;
    WFC_TRY(wfc_tracks_create(exercise->instance->task, exercise->tiles, &options, &tracks, error));
    for (uint32_t i = 0; i < tracks->count; i++) {
        exercise->work += tracks->items[i].piece_count;
    }
    wfc_tracks_destroy(tracks);
    return WFC_OK;
}

/* The only heap that it needs is the agents' poses. */
static wfc_status play(wfc_exercise *exercise, wfc_error *error) {
    wfc_pool pool = wfc_pool_make(exercise->allocator);
    wfc_pose *poses = wfc_pool_array(&pool, BATCH, sizeof *poses);
    if (poses == NULL) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t t = 0; t < exercise->tracks->count; t++) {
        const wfc_track *track = &exercise->tracks->items[t];
        for (uint32_t i = 0; i < track->piece_count; i++) {
            wfc_track_at_many(track, exercise->ratios + i % BATCHES * BATCH, BATCH, poses);
            exercise->work += BATCH;
        }
    }
    wfc_pool_release(&pool);
    return WFC_OK;
}

/* With `checked`, which may be NULL, it stops at the first walk that the checker disputes. */
static wfc_status take_walks(wfc_exercise *exercise, bool *checked, wfc_error *error) {
    wfc_walker_options options = wfc_default_walker_options();
    options.allocator = exercise->allocator;
    wfc_walker *walker = NULL;
    wfc_status status =
        wfc_walker_create(exercise->instance->task, exercise->tiles, &options, &walker, error);
    for (uint32_t i = 0; i < WALKS && status == WFC_OK && (checked == NULL || *checked); i++) {
        wfc_walk walk = {.specials = options.specials, .style.speed = 1};
        wfc_draw_walk(exercise->atlas, exercise->seed * WALKS + i, &walk);
        status = wfc_run_walk(walker, &walk, error);
        exercise->work += walk.plan.cell_count;
        if (checked != NULL && status == WFC_OK) {
            *checked = wfc_check_walk(exercise->atlas, &walk, error);
        }
    }
    wfc_walker_destroy(walker);
    return status;
}

static wfc_status walk(wfc_exercise *exercise, wfc_error *error) {
    return take_walks(exercise, NULL, error);
}

static wfc_status prepare_tracks(wfc_exercise *exercise, bool *checked, wfc_error *error) {
    WFC_TRY(wfc_tracks_create(exercise->instance->task, exercise->tiles, NULL, &exercise->tracks,
                              error));
    const wfc_track_verdict verdict = wfc_check_tracks(exercise->atlas, exercise->tracks);
    *checked = verdict.continuous;
    wfc_error_set(error, "%s", verdict.fault.message);
    exercise->ratios = wfc_pool_array(&exercise->pool, BATCHES * BATCH, sizeof(double));
    wfc_random random = wfc_random_seeded(exercise->seed);
    for (uint32_t i = 0; i < BATCHES * BATCH; i++) {
        exercise->ratios[i] = wfc_random_unit(&random);
    }
    return WFC_OK;
}

static wfc_status choose_run(wfc_exercise *exercise, wfc_error *error) {
    static const char *const names[] = {"assembly", "playback", "walking"};
    static wfc_status (*const runs[])(wfc_exercise *, wfc_error *) = {assemble, play, walk};
    const char *name = exercise->instance->workload.movement;
    const size_t count = sizeof names / sizeof *names;
    for (size_t i = 0; i < count; i++) {
        if (wfc_same(name, names[i])) {
            exercise->run = runs[i];
            return WFC_OK;
        }
    }
    const wfc_suggestion suggestion = wfc_suggest_among(name, names, count);
    return WFC_REFUSE(error, "--movement: \"%s\" is not assembly, playback or walking%s", name,
                      suggestion.text);
}

wfc_status wfc_exercise_open(wfc_exercise *exercise, wfc_trial *trial, wfc_error *error) {
    const wfc_instance *instance = exercise->instance;
    const wfc_request *request = &instance->inputs.request;
    exercise->pool = wfc_unfailing_pool();
    WFC_TRY(choose_run(exercise, error));
    uint32_t *values =
        wfc_pool_array(&exercise->pool, wfc_grid_cell_count(&request->grid), sizeof *values);
    const wfc_raster output = wfc_task_output(instance->task, exercise->tiles, values);
    WFC_TRY(wfc_checker_create(instance->model->ruleset, NULL, &exercise->checker, error));
    WFC_TRY(wfc_atlas_create(exercise->checker, request, &output, &exercise->atlas, error));
    bool checked = true;
    WFC_TRY(exercise->run == walk ? take_walks(exercise, &checked, error)
                                  : prepare_tracks(exercise, &checked, error));
    trial->ending = checked ? trial->ending : WFC_ENDING_WRONG;
    exercise->work = 0;
    return WFC_OK;
}

void wfc_exercise_close(wfc_exercise *exercise) {
    wfc_tracks_destroy(exercise->tracks);
    wfc_atlas_destroy(exercise->atlas);
    wfc_checker_destroy(exercise->checker);
    wfc_pool_release(&exercise->pool);
}

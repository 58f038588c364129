/* The drills of --movement. */
#include "run/exercise.h"
#include "support/origin.h"
#include "support/random.h"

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

/* Playback allocates only the agents' poses. */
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

/* If `checked`, it stops at the first walk that the checker disputes. */
static wfc_status take_walks(wfc_exercise *exercise, bool checked, wfc_error *error) {
    wfc_walker_options options = wfc_default_walker_options();
    options.allocator = exercise->allocator;
    wfc_walker *walker = NULL;
    wfc_status status =
        wfc_walker_create(exercise->instance->task, exercise->tiles, &options, &walker, error);
    for (uint32_t i = 0; i < WALKS && status == WFC_OK && !exercise->wrong; i++) {
        wfc_walk walk = {.specials = options.specials, .style.speed = 1};
        wfc_draw_walk(exercise->atlas, exercise->seed * WALKS + i, &walk);
        status = wfc_run_walk(walker, &walk, error);
        exercise->work += walk.plan.cell_count;
        if (checked && status == WFC_OK) {
            exercise->wrong = !wfc_check_walk(exercise->atlas, &walk, error);
        }
    }
    wfc_walker_destroy(walker);
    return status;
}

static wfc_status walk(wfc_exercise *exercise, wfc_error *error) {
    return take_walks(exercise, false, error);
}

static wfc_status chart(wfc_exercise *exercise, wfc_error *error) {
    return wfc_atlas_create(exercise->checker, &exercise->instance->inputs.request,
                            &exercise->output, &exercise->atlas, error);
}

static wfc_status prepare_walks(wfc_exercise *exercise, wfc_error *error) {
    WFC_TRY(chart(exercise, error));
    return take_walks(exercise, true, error);
}

static wfc_status prepare_tracks(wfc_exercise *exercise, wfc_error *error) {
    WFC_TRY(chart(exercise, error));
    WFC_TRY(wfc_tracks_create(exercise->instance->task, exercise->tiles, NULL, &exercise->tracks,
                              error));
    const wfc_track_verdict verdict = wfc_check_tracks(exercise->atlas, exercise->tracks);
    exercise->wrong = !verdict.continuous;
    wfc_error_set(error, "%s", verdict.fault.message);
    exercise->ratios = wfc_pool_array(&exercise->pool, BATCHES * BATCH, sizeof(double));
    wfc_random random = wfc_random_seeded(exercise->seed);
    for (uint32_t i = 0; i < BATCHES * BATCH; i++) {
        exercise->ratios[i] = wfc_random_unit(&random);
    }
    return WFC_OK;
}

const wfc_drill wfc_movement_drills[] = {
    {"assembly", prepare_tracks, assemble, .metered = true},
    {"playback", prepare_tracks, play, .metered = true},
    {"walking", prepare_walks, walk, .metered = true},
    {0},
};

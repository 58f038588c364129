#include "run/exercise.h"

#include "support/origin.h"
#include "support/suggest.h"

static wfc_status find_in(const wfc_drill *table, const char *option, const char *name,
                          const wfc_drill **drill, wfc_error *error) {
    wfc_suggestion near = {.word = name};
    wfc_error names = {0};
    for (const wfc_drill *row = table; row->name != NULL; row++) {
        if (wfc_same(name, row->name)) {
            *drill = row;
            return WFC_OK;
        }
        wfc_suggest(&near, row->name);
        wfc_say(&names, "%s%s", row == table ? "" : ", ", row->name);
    }
    return WFC_REFUSE(error, "--%s: \"%s\" is not one of %s%s", option, name, names.message,
                      near.text);
}

wfc_status wfc_find_drill(wfc_drill_flags flags, const wfc_drill **drill, wfc_error *error) {
    *drill = NULL;
    if (flags.stage != NULL && flags.movement != NULL) {
        return WFC_REFUSE(error, "give --stage or --movement, not both");
    }
    if (flags.stage != NULL) {
        return find_in(wfc_stage_drills, "stage", flags.stage, drill, error);
    }
    return flags.movement ? find_in(wfc_movement_drills, "movement", flags.movement, drill, error)
                          : WFC_OK;
}

wfc_status wfc_exercise_open(wfc_exercise *exercise, wfc_error *error) {
    const wfc_bench_instance *instance = exercise->instance;
    exercise->pool = wfc_unfailing_pool();
    uint32_t *values = wfc_pool_array(
        &exercise->pool, wfc_grid_cell_count(&instance->inputs.request.grid), sizeof *values);
    exercise->output = wfc_task_output(instance->task, exercise->tiles, values);
    WFC_TRY(wfc_checker_create(instance->model->ruleset, NULL, &exercise->checker, error));
    if (instance->drill->prepare != NULL) {
        WFC_TRY(instance->drill->prepare(exercise, error));
    }
    exercise->work = 0;
    return WFC_OK;
}

void wfc_exercise_close(wfc_exercise *exercise) {
    wfc_scratch_close(&exercise->scratch);
    wfc_solver_destroy(exercise->solver);
    wfc_tracks_destroy(exercise->tracks);
    wfc_atlas_destroy(exercise->atlas);
    wfc_checker_destroy(exercise->checker);
    wfc_pool_release(&exercise->pool);
}

/* Sends a guard out of cover and through a door, and then fails to send it back without one. */
#include <stdio.h>
#include <wfckit/movement.h>

enum {
    WEST = 1 << WFC_FACE_NEG_X,
    EAST = 1 << WFC_FACE_POS_X,
};

static const wfc_tile rooms[] = {
    {"nook", .body.links = {EAST}, .tags = (const char *const[]){"cover"}, .tag_count = 1},
    {"hall", .body.links = {WEST | EAST}},
    {"door", .body.links = {WEST | EAST}, .tags = (const char *const[]){"door"}, .tag_count = 1},
};

static void report(void *context, const wfc_walk_result *result) {
    (void)context;
    printf("%s\n", wfc_walk_ending_name(result->ending));
}

static bool patrol(wfc_walker *walker, wfc_error *error) {
    wfc_walk_request out = {.destination = {5}, .style.speed = 2, .callback = report};
    if (wfc_walker_add_actor(walker, (int32_t[]){0, 0, 0}, &out.actor, error) != WFC_OK) {
        return false;
    }
    const wfc_walk_request back = {out.actor, {0, 0, 0}, {2, WFC_AVOID_DOOR}, report, NULL};
    bool sound = wfc_walker_go(walker, &out, NULL, error) == WFC_OK &&
                 wfc_walker_go(walker, &back, NULL, error) == WFC_OK;
    for (int frame = 0; sound && frame < 8; frame++) {
        printf("x = %.2f\n", wfc_walker_pose(walker, out.actor).position.at[0]);
        sound = wfc_walker_update(walker, 0.5, error) == WFC_OK;
    }
    return sound;
}

int main(void) {
    const wfc_ruleset ruleset = {.tiles = rooms, .tile_count = 3};
    const wfc_request request = {.grid.size = {6, 1, 1}};
    const wfc_tile_id tiles[] = {0, 1, 1, 2, 1, 1}; /* or from wfc_solver_tiles */
    wfc_error error;
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_walker *walker = NULL;
    const bool done = wfc_model_create(&ruleset, NULL, &model, &error) == WFC_OK &&
                      wfc_task_create(model, &request, NULL, &task, &error) == WFC_OK &&
                      wfc_walker_create(task, tiles, NULL, &walker, &error) == WFC_OK &&
                      patrol(walker, &error);
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
    }
    wfc_walker_destroy(walker);
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    return done ? 0 : 1;
}

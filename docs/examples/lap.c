/* Generates a loop, and prints where four agents are on it. */
#include <stdio.h>
#include <wfckit/movement.h>
#include <wfckit/solver.h>

static const wfc_point line[] = {{{-0.5, 0, 0}}, {{0.5, 0, 0}}};
static const wfc_point bend[] = {{{0.5, 0, 0}}, {{0.15, 0.15, 0}}, {{0, 0.5, 0}}};
static const wfc_timing_key pause[] = {{0.3, 0.5}, {0.7, 0.5}};
static const wfc_path paths[] = {{line, 2, pause, 2}, {bend, 3, NULL, 0}};

static const wfc_tile ingredients[] = {
    {"empty", .weight = 1},
    {"halt", 1, WFC_VARIANTS_ROTATE, .body = {.paths = &paths[0], .path_count = 1}},
    {"bend", 1, WFC_VARIANTS_ROTATE, .body = {.paths = &paths[1], .path_count = 1}},
};

int main(void) {
    const wfc_ruleset ruleset = {.tiles = ingredients, .tile_count = 3};
    const wfc_request request = {.grid.size = {8, 6, 1},
                                 .links = {.single_loop = true, .coverage = 0.6}};
    const wfc_track_options options = {.cell_size = 32, .centre = &(wfc_point){{400, 300, 0}}};
    wfc_error error = {"no loop was found"};
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_solver *solver = NULL;
    wfc_tracks *tracks = NULL;
    if (wfc_model_create(&ruleset, NULL, &model, &error) == WFC_OK &&
        wfc_task_create(model, &request, NULL, &task, &error) == WFC_OK &&
        wfc_solver_create(&task->problem, NULL, &solver, &error) == WFC_OK &&
        wfc_solve(solver, wfc_seed_from_name("goblin")) == WFC_OK) {
        wfc_tile_id tiles[8 * 6];
        wfc_solver_tiles(solver, tiles);
        wfc_tracks_create(task, tiles, &options, &tracks, &error);
    }
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    if (tracks == NULL) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    const double laps[] = {0, 0.25, 0.5, 0.75};
    wfc_pose poses[4];
    wfc_track_at_many(&tracks->items[0], laps, 4, poses);
    for (int i = 0; i < 4; i++) {
        printf("agent %d is at (%.0f, %.0f)\n", i, poses[i].position.at[0],
               poses[i].position.at[1]);
    }
    wfc_tracks_destroy(tracks);
    return 0;
}

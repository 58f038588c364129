/* Random ingredients, and a solved map of them. */
#include "movement/movement.h"
#include "pieces/orient.h"

#include <wfckit/solver.h>

enum {
    MOST_TILES = 8,
    MOST_POINTS = 6,
    MOST_KEYS = 4,
    MOST_SIDE = 7,
    MOST_CELLS = MOST_SIDE * MOST_SIDE * MOST_SIDE,
    BUDGET = 100000,
};

typedef struct ingredient {
    wfc_path paths[2];
    wfc_point points[2][MOST_POINTS];
    wfc_timing_key keys[2][MOST_KEYS];
} ingredient;

typedef struct recipe {
    wfc_ruleset ruleset;
    wfc_request request;
    wfc_tile tiles[MOST_TILES];
    ingredient ingredients[MOST_TILES];
    wfc_edge edges[MOST_SIDE * 3];
    wfc_face to_faces[MOST_SIDE * 3];
} recipe;

/* A face that is not yet in *taken. */
static wfc_face take_face(wfc_choices *choices, wfc_grid_kind kind, uint32_t *taken) {
    const uint32_t count = wfc_grid_face_count(kind);
    uint32_t face = wfc_choose(choices, count);
    while (*taken >> face & 1U) {
        face = (face + 1) % count;
    }
    *taken |= 1U << face;
    return face;
}

static void add_path(wfc_choices *choices, wfc_grid_kind kind, ingredient *made, uint32_t index,
                     uint32_t *taken) {
    wfc_point *points = made->points[index];
    const uint32_t count = wfc_between(choices, 2, MOST_POINTS);
    points[0] = wfc_centre_of_face(kind, take_face(choices, kind, taken));
    for (uint32_t i = 1; i + 1 < count; i++) {
        points[i] = points[i - 1]; /* which may stay: a repeated point has no heading of its own */
        for (uint32_t axis = wfc_one_in(choices, 6) ? WFC_AXES : 0; axis < WFC_AXES; axis++) {
            points[i].at[axis] = wfc_choose(choices, 7) / 10.0 - 0.3;
        }
    }
    points[count - 1] = wfc_centre_of_face(kind, take_face(choices, kind, taken));
    const uint32_t key_count = wfc_choose(choices, MOST_KEYS + 1);
    for (uint32_t i = 0; i < key_count; i++) {
        made->keys[index][i].time = (i + wfc_between(choices, 1, 9) / 10.0) / key_count;
        made->keys[index][i].progress = wfc_choose(choices, 5) / 4.0;
    }
    made->paths[index] = (wfc_path){points, count, made->keys[index], key_count};
}

static void make_tiles(wfc_choices *choices, recipe *made) {
    static const char *const names[MOST_TILES] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    static const char *const tags[] = {"ladder", "door", "cover", "moss"};
    static const wfc_variants moves[] = {WFC_VARIANTS_ROTATE, WFC_VARIANTS_ALL, WFC_VARIANTS_FLIP};
    const wfc_grid_kind kind = made->ruleset.grid;
    const bool solid = kind == WFC_GRID_CUBE;
    made->ruleset.tiles = made->tiles;
    made->ruleset.tile_count = wfc_between(choices, 3, MOST_TILES);
    for (uint32_t t = 0; t < made->ruleset.tile_count; t++) {
        wfc_tile *tile = &made->tiles[t];
        *tile = (wfc_tile){names[t], t > 0 ? 1 : 0.2, .variants = WFC_ONE_OF(choices, moves)};
        tile->variants |= made->request.grid.to_faces ? WFC_VARIANTS_ROTATE : 0;
        tile->variants = solid && t == 1 ? WFC_VARIANTS_CUBE : tile->variants;
        tile->tags = &tags[wfc_choose(choices, 3)];
        tile->tag_count = wfc_one_in(choices, 3) ? wfc_between(choices, 1, 2) : 0;
        uint32_t taken = 0;
        if (t > 0 && wfc_one_in(choices, 3)) {
            for (uint32_t n = wfc_between(choices, 1, 3); n > 0; n--) {
                take_face(choices, kind, &taken);
            }
            tile->body.links[0] = (uint8_t)taken;
        } else if (t > 0) {
            tile->body.paths = made->ingredients[t].paths;
            tile->body.path_count = wfc_one_in(choices, 4) ? 2 : 1;
            for (uint32_t p = 0; p < tile->body.path_count; p++) {
                add_path(choices, kind, &made->ingredients[t], p, &taken);
            }
        }
    }
}

static void make_request(wfc_choices *choices, recipe *made) {
    wfc_grid *grid = &made->request.grid;
    *grid = (wfc_grid){made->ruleset.grid, .size = {wfc_between(choices, 2, MOST_SIDE), 1, 1}};
    if (grid->kind == WFC_GRID_GRAPH) {
        grid->edges = made->edges;
        grid->edge_count = wfc_choose(choices, WFC_COUNT_OF(made->edges));
        for (size_t i = 0; i < grid->edge_count; i++) {
            made->edges[i].from = wfc_choose(choices, grid->size[0]);
            made->edges[i].to = wfc_choose(choices, grid->size[0]);
            made->edges[i].face = wfc_choose(choices, WFC_MAX_FACES);
            const wfc_edge edge = made->edges[i];
            made->to_faces[i] = edge.from != edge.to && edge.face < WFC_FACE_POS_Z
                                    ? wfc_choose(choices, 4)
                                    : edge.face ^ 1U;
        }
        grid->to_faces = wfc_one_in(choices, 2) ? made->to_faces : NULL;
        return;
    }
    grid->size[1] = 2 * wfc_between(choices, 1, MOST_SIDE / 2);
    grid->size[2] = grid->kind == WFC_GRID_CUBE ? wfc_between(choices, 1, 3) : 1;
    made->request.links.loops = !wfc_one_in(choices, 2);
    made->request.links.single_loop = made->request.links.loops && wfc_one_in(choices, 2);
    grid->periodic[0] = grid->periodic[1] = !made->request.links.loops && wfc_one_in(choices, 4);
}

static bool try_solution(wfc_movement_trial *trial, const recipe *made) {
    uint32_t values[MOST_CELLS];
    const wfc_raster output = wfc_task_output(trial->task, trial->tiles, values);
    wfc_checker *checker = NULL;
    const bool holds =
        wfc_checker_create(&made->ruleset, NULL, &checker, trial->fault) == WFC_OK &&
        wfc_atlas_create(checker, &made->request, &output, &trial->atlas, trial->fault) == WFC_OK &&
        (!made->request.links.loops || wfc_try_laps(trial)) && wfc_try_walks(trial);
    wfc_atlas_destroy(trial->atlas);
    wfc_checker_destroy(checker);
    return holds;
}

bool wfc_try_movement(wfc_choices *choices, wfc_movement_tally *tally, wfc_error *fault) {
    recipe made = {.ruleset.grid = wfc_choose(choices, WFC_GRID_GRAPH + 1)};
    make_request(choices, &made);
    make_tiles(choices, &made);
    wfc_tile_id tiles[MOST_CELLS];
    wfc_movement_trial trial = {choices, .tiles = tiles, .tally = tally, .fault = fault};
    wfc_options options = wfc_default_options();
    options.budget = BUDGET;
    wfc_model *model = NULL;
    wfc_solver *solver = NULL;
    bool holds = wfc_model_create(&made.ruleset, NULL, &model, fault) == WFC_OK &&
                 wfc_task_create(model, &made.request, NULL, &trial.task, fault) == WFC_OK &&
                 wfc_solver_create(&trial.task->problem, &options, &solver, fault) == WFC_OK;
    if (holds && wfc_solve(solver, wfc_choose(choices, 256)) == WFC_OK) {
        wfc_solver_tiles(solver, tiles);
        holds = try_solution(&trial, &made);
    }
    wfc_solver_destroy(solver);
    wfc_task_destroy(trial.task);
    wfc_model_destroy(model);
    return holds;
}

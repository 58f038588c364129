/* Golden hashes: a seed means the same grid, and the same work, on every compiler, CPU and SIMD
 * level. This is the only test that depends on the path of the search. After a change that is meant
 * to alter that path, run it with its output sent to hashes.h.
 *
 * It does without CMocka, so that it can be cross-compiled with nothing but the solver. */
#include "../scenes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <wfckit/world.h>

#include "hashes.h"
#include "solver/testing.h"
#include "support/random.h"

enum {
    PROPAGATORS = 2,
    SEEDS = 2,
    DIVIDED_SIDE = 36, /* a case this wide is solved in small districts */
    MOST_CASES = 64,   /* TinyCC miscounts an array of structs that calls return */
};

typedef struct golden_case {
    const char *name;
    const wfc_ruleset *ruleset;
    wfc_request request;
    wfc_options options;
} golden_case;

/* 0 if it is not solved. */
static uint64_t hash_solutions(const wfc_problem *problem, const wfc_options *options) {
    wfc_solver *solver = NULL;
    uint64_t hash = wfc_solver_create(problem, options, &solver, NULL) == WFC_OK;
    if (hash != 0 && problem->grid.size[0] == DIVIDED_SIDE) {
        wfc_testing_divide(solver, problem);
    }
    for (uint64_t seed = 0; seed < SEEDS && hash != 0; seed++) {
        const bool solved = wfc_solve(solver, seed) == WFC_OK;
        for (uint32_t cell = 0; cell < wfc_grid_cell_count(&problem->grid); cell++) {
            hash = wfc_mix(hash + wfc_solver_tile(solver, cell));
        }
        hash = solved ? wfc_mix(hash + wfc_solver_counters(solver)->work) : 0;
    }
    wfc_solver_destroy(solver);
    return hash;
}

/* Likewise of windows on endless worlds, far from the origin. */
static uint64_t hash_windows(const wfc_task *task, const wfc_request *request,
                             const wfc_options *options) {
    const int64_t corner[WFC_AXES] = {-(INT64_C(1) << 45) - 5,
                                      request->grid.periodic[1] ? 0 : 1000002, 0};
    const uint32_t cells = wfc_grid_cell_count(&task->problem.grid);
    wfc_tile_id *tiles = wfc_pool_zeroed(scene_pool(), cells, sizeof *tiles);
    wfc_world *world = NULL;
    uint64_t hash = wfc_world_create(task->model, request, options, &world, NULL) == WFC_OK;
    for (uint64_t seed = 0; seed < SEEDS && hash != 0; seed++) {
        const bool solved =
            wfc_world_window(world, seed, corner, task->problem.grid.size, tiles, NULL) == WFC_OK;
        for (uint32_t cell = 0; cell < cells; cell++) {
            hash = wfc_mix(hash + tiles[cell]);
        }
        hash = solved ? wfc_mix(hash + wfc_world_last_effort(world)->counters.work) : 0;
    }
    wfc_world_destroy(world);
    return hash;
}

static uint64_t hash_outputs(const wfc_task *task, const wfc_request *request,
                             const wfc_options *options) {
    return request->is_window ? hash_windows(task, request, options)
                              : hash_solutions(&task->problem, options);
}

/* 0 unless every SIMD level gives the same. */
static uint64_t agreed_hash(const wfc_task *task, const wfc_request *request, wfc_options options) {
    options.simd = WFC_SIMD_OFF;
    const uint64_t hash = hash_outputs(task, request, &options);
    while (wfc_setting_name(WFC_SETTING_SIMD, ++options.simd) != NULL) {
        if (wfc_simd_available(options.simd) && hash_outputs(task, request, &options) != hash) {
            fprintf(stderr, "%s differs from portable C\n",
                    wfc_setting_name(WFC_SETTING_SIMD, options.simd));
            return 0;
        }
    }
    return hash;
}

/* Prints the case's row of the table. */
static bool check(const golden_case *item, size_t row) {
    uint64_t hashes[PROPAGATORS] = {0};
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    if (wfc_model_create(item->ruleset, NULL, &model, NULL) == WFC_OK &&
        wfc_task_create(model, &item->request, NULL, &task, NULL) == WFC_OK) {
        wfc_options options = item->options;
        for (uint32_t i = 0; i < PROPAGATORS; i++) {
            options.propagator = (wfc_propagator)(WFC_PROPAGATOR_COUNTS + i);
            hashes[i] = agreed_hash(task, &item->request, options);
        }
    }
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    printf("    {0x%016" PRIx64 ", 0x%016" PRIx64 "}, /* %s */\n", hashes[0], hashes[1],
           item->name);
    const bool solved = hashes[0] != 0 && hashes[1] != 0;
    const bool same =
        row < WFC_COUNT_OF(HASHES) && hashes[0] == HASHES[row][0] && hashes[1] == HASHES[row][1];
    if (!solved || !same) {
        fprintf(stderr, "%s: %s\n", item->name, solved ? "changed" : "FAILED");
    }
    return solved && same;
}

static golden_case plain(const char *name, wfc_grid_kind kind, uint32_t tiles, uint32_t colours,
                         wfc_options options) {
    return (golden_case){
        name, patchwork(kind, tiles, colours), {.grid = grid_of_kind(kind, 10)}, options};
}

static golden_case linked(const char *name, wfc_grid_kind kind, wfc_link_rules links) {
    return (golden_case){name, pipework(kind, 3),
                         .request = {grid_of_kind(kind, 12), .links = links}};
}

/* An argument names a SIMD level that must be among those tried. */
static bool can_run(const char *name) {
    bool found = false;
    for (uint32_t level = 0; wfc_setting_name(WFC_SETTING_SIMD, level) != NULL; level++) {
        found |= strcmp(wfc_setting_name(WFC_SETTING_SIMD, level), name) == 0 &&
                 wfc_simd_available((wfc_simd)level);
    }
    return found;
}

int main(int argc, char **argv) {
    if (argc > 1 && !can_run(argv[1])) {
        fprintf(stderr, "%s is not available\n", argv[1]);
        return 1;
    }
    static float slope[16 * 16];
    static uint32_t pixels[8 * 8];
    for (uint32_t i = 0; i < WFC_COUNT_OF(slope); i++) {
        slope[i] = (float)i / 64;
        pixels[i % WFC_COUNT_OF(pixels)] = wfc_mix(i) % 4 == 0;
    }
    const wfc_sample sample = {{{8, 8, 1}, .values = pixels}, 3, 8, .wrap = true};
    const wfc_options usual = wfc_default_options();
    const golden_case cases[MOST_CASES] = {
        plain("1 word", WFC_GRID_SQUARE, 41, 6, usual),
        plain("2 words", WFC_GRID_SQUARE, 100, 7, usual),
        plain("4 words", WFC_GRID_SQUARE, 200, 9, usual),
        plain("8 words", WFC_GRID_SQUARE, 500, 9, usual),
        plain("24 words", WFC_GRID_SQUARE, 1500, 10, usual),
        plain("cube", WFC_GRID_CUBE, 15, 3, usual),
        plain("cube, 8 words", WFC_GRID_CUBE, 400, 3, usual),
        plain("hex", WFC_GRID_HEX, 18, 3, usual),
        plain("graph", WFC_GRID_GRAPH, 78, 6, usual),
        plain("mrv, restart", WFC_GRID_SQUARE, 41, 6,
              (wfc_options){.order = WFC_ORDER_MRV, .recovery = WFC_RECOVERY_RESTART}),
        plain("scanline, backtrack", WFC_GRID_SQUARE, 100, 7,
              (wfc_options){.order = WFC_ORDER_SCANLINE, .recovery = WFC_RECOVERY_BACKTRACK}),
        plain("full lookahead, repair", WFC_GRID_SQUARE, 200, 8,
              (wfc_options){.lookahead = WFC_LOOKAHEAD_FULL, .recovery = WFC_RECOVERY_REPAIR}),
        plain("textbook", WFC_GRID_SQUARE, 41, 6, (wfc_options){.variant = WFC_VARIANT_TEXTBOOK}),
        {"sample", &(wfc_ruleset){.sample = &sample}, .request.grid = torus(14, 14)},
        {"weight map", &shores,
         .request = {square(16, 16), .weights = &(wfc_weight_demand){"rock", slope}, 1}},
        {"count and spacing", &maze,
         .request = {square(16, 16), .counts = &(wfc_count_demand){"cross", 5, 6, 0}, 1,
                     &(wfc_spacing_demand){"end", 3}, 1}},
        {"loop with bridges", &bridges,
         .request = {square(20, 20), .links = {.single_loop = true, .coverage = 0.7}}},
        linked("tree", WFC_GRID_SQUARE, (wfc_link_rules){.connected = true, .acyclic = true}),
        linked("cube maze", WFC_GRID_CUBE, (wfc_link_rules){.closed = true, .connected = true}),
        linked("hex loop", WFC_GRID_HEX, (wfc_link_rules){.single_loop = true, .coverage = 0.5}),
        linked("graph forest", WFC_GRID_GRAPH, (wfc_link_rules){.acyclic = true, .coverage = 0.9}),
        {"world", &shores, .request = {square(16, 16), .is_window = true}},
        {"world of hexes", pipework(WFC_GRID_HEX, 2),
         .request = {grid_of_kind(WFC_GRID_HEX, 8), .is_window = true}},
        {"world with a floor", pipework(WFC_GRID_CUBE, 2),
         .request = {{WFC_GRID_CUBE, .size = {8, 3, 2}, .periodic = {false, true}},
                     .sides = &(wfc_side_demand){WFC_FACE_NEG_Z, .tiles = "t0|t3"},
                     .side_count = 1,
                     .is_window = true}},
        {"districts", &maze,
         .request = {square(DIVIDED_SIDE, 34), .links = {.closed = true, .connected = true}}},
    };
    puts("/* As golden.c prints them: by the counts propagator, and by the bitset one. */\n"
         "#include <stdint.h>\n\n"
         "static const uint64_t HASHES[][2] = {");
    bool passed = true;
    for (size_t i = 0; i < MOST_CASES && cases[i].name != NULL; i++) {
        passed &= check(&cases[i], i);
    }
    puts("};");
    release_scenes();
    return passed ? 0 : 1;
}

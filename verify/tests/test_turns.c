/* Graphs whose edges join faces that are not opposite. */
#include "fixtures.h"
#include "pieces/orient.h"
#include "support/random.h"
#include "support/text.h"

#include <wfckit/model.h>
#include <wfckit/solver.h>

enum {
    SIDE = 7,
    CELLS = SIDE * SIDE,
};

static const char *const WET_DRY[] = {"wet", "dry"};
static const char *const DRY_WET[] = {"dry", "wet"};

#define DRY                                                                                        \
    { &WET_DRY[1], 1, 1 }
#define WET                                                                                        \
    { &WET_DRY[0], 1, 1 }

/* Sockets are in the order +x -x +y -y. */
static const wfc_tile TILES[] = {
    {"sea", 1, .body.sockets = {WET, WET, WET, WET}},
    {"land", 1, .body.sockets = {DRY, DRY, DRY, DRY}},
    {"shore", 1, WFC_VARIANTS_ROTATE, .body.sockets = {{DRY_WET, 2, 1}, {DRY_WET, 2, 1}, WET, DRY}},
    {"cape", 1, WFC_VARIANTS_ROTATE, .body.sockets = {WET, {DRY_WET, 2, 1}, WET, {DRY_WET, 2, 1}}},
    {"bay", 1, WFC_VARIANTS_ROTATE, .body.sockets = {DRY, {WET_DRY, 2, 1}, DRY, {WET_DRY, 2, 1}}},
    {"end", 1, WFC_VARIANTS_ROTATE, .body = {.sockets = {DRY, DRY, DRY, DRY}, .links = {EAST}}},
    {"bend", 1, WFC_VARIANTS_ROTATE,
     .body = {.sockets = {DRY, DRY, DRY, DRY}, .links = {EAST | SOUTH}}},
};

static const wfc_pair TURNING[] = {{"end 0", "end 2", .variants = WFC_VARIANTS_ROTATE},
                                   {"bend 0", "bend 2", .variants = WFC_VARIANTS_ROTATE}};

static const wfc_ruleset GRAPH = {WFC_GRID_GRAPH, RULES(TILES), .forbid[0] = {true, TURNING, 2}};

/* A square grid in which each cell names its faces as if it had been given so many turns. */
typedef struct scrambled {
    uint32_t turns[CELLS];
    wfc_edge edges[2 * CELLS];
    wfc_face to_faces[2 * CELLS];
    wfc_grid grid;
} scrambled;

static void scramble(scrambled *mesh, wfc_random *random) {
    mesh->grid =
        (wfc_grid){WFC_GRID_GRAPH, {CELLS, 1, 1}, .edges = mesh->edges, .to_faces = mesh->to_faces};
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        mesh->turns[cell] = wfc_random_below(random, 4);
        for (uint32_t axis = 0; axis < 2; axis++) {
            const uint32_t from = cell - (axis == 0 ? 1 : SIDE);
            if ((axis == 0 ? cell % SIDE : cell / SIDE) > 0) {
                mesh->to_faces[mesh->grid.edge_count] =
                    wfc_face_landing(WFC_GRID_SQUARE, mesh->turns[cell], 2 * axis + 1);
                mesh->edges[mesh->grid.edge_count++] = (wfc_edge){
                    from, cell, wfc_face_landing(WFC_GRID_SQUARE, mesh->turns[from], 2 * axis)};
            }
        }
    }
}

/* Checks the tiles on the graph, and turned back on the square grid. The verdicts must agree. */
static bool passes_both_ways(const wfc_model *model, const scrambled *mesh, wfc_request request,
                             const wfc_tile_id *tiles) {
    const char *names[2][CELLS];
    uint32_t values[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const wfc_entry *entry = &model->entries[tiles[cell]];
        const uint32_t turns =
            entry->tile->variants ? (entry->orientation + 4 - mesh->turns[cell]) % 4 : 0;
        names[0][cell] = entry->name;
        names[1][cell] = wfc_textf(fixture_pool(), "%s %u", entry->tile->name, turns);
        values[cell] = cell;
    }
    uint64_t violations[2];
    wfc_ruleset rules = GRAPH;
    for (uint32_t square = 0; square < 2; square++) {
        request.grid = square ? (wfc_grid){.size = {SIDE, SIDE, 1}} : mesh->grid;
        rules.grid = request.grid.kind;
        const wfc_raster output = {{request.grid.size[0], request.grid.size[1], 1},
                                   values,
                                   names[square],
                                   .name_count = CELLS};
        wfc_checker *checker = NULL;
        wfc_verdict *verdict = NULL;
        assert_int_equal(wfc_checker_create(&rules, NULL, &checker, NULL), WFC_OK);
        assert_int_equal(wfc_check_output(checker, &request, &output, 1, &verdict, NULL), WFC_OK);
        violations[square] = verdict->violation_count;
        wfc_verdict_destroy(verdict);
        wfc_checker_destroy(checker);
    }
    assert_int_equal(violations[0], violations[1]);
    return violations[0] == 0;
}

static void a_grid_with_its_cells_turned_is_still_that_grid(void **state) {
    (void)state;
    wfc_random random = wfc_random_seeded(1);
    wfc_model *model = NULL;
    assert_int_equal(wfc_model_create(&GRAPH, NULL, &model, NULL), WFC_OK);
    uint32_t near_misses = 0;
    for (uint32_t round = 0; round < 40; round++) {
        scrambled mesh;
        scramble(&mesh, &random);
        wfc_options options = wfc_default_options();
        options.variant = round % 4 == 0 ? WFC_VARIANT_TEXTBOOK : options.variant;
        options.recovery = round % 4 == 1 ? WFC_RECOVERY_BACKTRACK : options.recovery;
        options.propagator = round % 4 == 2 ? WFC_PROPAGATOR_COUNTS : options.propagator;
        const bool linked = round % 4 > 1;
        const wfc_request request = {
            mesh.grid, .links = {.closed = true, .connected = linked, .acyclic = linked}};
        wfc_task *task = NULL;
        wfc_solver *solver = NULL;
        wfc_tile_id tiles[CELLS];
        assert_int_equal(wfc_task_create(model, &request, NULL, &task, NULL), WFC_OK);
        assert_int_equal(wfc_solver_create(&task->problem, &options, &solver, NULL), WFC_OK);
        assert_int_equal(wfc_solve(solver, round), WFC_OK);
        wfc_solver_tiles(solver, tiles);
        assert_true(passes_both_ways(model, &mesh, request, tiles));
        tiles[round] = (wfc_tile_id)wfc_random_below(&random, model->entry_count);
        near_misses += !passes_both_ways(model, &mesh, request, tiles);
        wfc_solver_destroy(solver);
        wfc_task_destroy(task);
    }
    assert_in_range(near_misses, 30, 40);
    wfc_model_destroy(model);
}

/* Why the rules cannot follow one edge, or "". */
static const char *objection(const wfc_ruleset *rules, uint32_t to, wfc_face face,
                             wfc_face to_face) {
    const wfc_edge edge = {0, to, face};
    const wfc_request request = {
        .grid = {WFC_GRID_GRAPH, {2, 1, 1}, .edges = &edge, .edge_count = 1, .to_faces = &to_face}};
    wfc_error *error = wfc_pool_zeroed(fixture_pool(), 1, sizeof *error);
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_solver *solver = NULL;
    assert_int_equal(wfc_model_create(rules, NULL, &model, NULL), WFC_OK);
    const wfc_options options = wfc_default_options();
    const wfc_problem problem = {.rules = model->rules, .grid = request.grid};
    assert_int_equal(wfc_solver_create(&problem, &options, &solver, NULL),
                     wfc_task_create(model, &request, NULL, &task, error));
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    return error->message;
}

static void rules_that_do_not_turn_are_refused(void **state) {
    (void)state;
    assert_string_equal(objection(&GRAPH, 1, WFC_FACE_POS_X, WFC_FACE_POS_X), "");
    assert_mentions(objection(&GRAPH, 0, WFC_FACE_POS_X, WFC_FACE_POS_Y), "joins a node to itself");
    assert_mentions(objection(&GRAPH, 1, WFC_FACE_POS_X, WFC_FACE_POS_Z),
                    "about y; but \"sea\" does not turn: give it \"variants\": \"cube\"");
    wfc_ruleset fixed = GRAPH;
    fixed.forbid[0] = (wfc_pair_list){true, &(wfc_pair){"sea", .second = "sea"}, 1};
    assert_string_equal(objection(&fixed, 1, WFC_FACE_POS_X, WFC_FACE_NEG_X), "");
    assert_mentions(objection(&fixed, 1, WFC_FACE_POS_X, WFC_FACE_POS_Y),
                    "\"sea\" takes \"sea\" on its +y face only before the turn");
}

/* Among so many tiles, a class lists the few that it forbids. */
static void one_pair_that_does_not_turn_is_found_among_thousands(void **state) {
    (void)state;
    enum {
        COUNT = 2100
    };
    wfc_tile *tiles = wfc_pool_zeroed(fixture_pool(), COUNT, sizeof *tiles);
    wfc_pair *pairs = wfc_pool_zeroed(fixture_pool(), COUNT + 1, sizeof *pairs);
    for (uint32_t i = 0; i < COUNT; i++) {
        tiles[i].name = wfc_textf(fixture_pool(), "t%u", i);
        pairs[i] = (wfc_pair){tiles[i].name, tiles[i].name, .variants = WFC_VARIANTS_ROTATE};
    }
    pairs[COUNT] = (wfc_pair){"t7", .second = "t2000"};
    wfc_ruleset rules = {WFC_GRID_GRAPH, tiles, COUNT, .forbid[0] = {true, pairs, COUNT}};
    assert_string_equal(objection(&rules, 1, WFC_FACE_POS_X, WFC_FACE_POS_Y), "");
    rules.forbid[0].count++;
    assert_mentions(objection(&rules, 1, WFC_FACE_POS_X, WFC_FACE_POS_Y), "\"t7\" takes \"t2000\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_with_its_cells_turned_is_still_that_grid),
        cmocka_unit_test(rules_that_do_not_turn_are_refused),
        cmocka_unit_test(one_pair_that_does_not_turn_is_found_among_thousands),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

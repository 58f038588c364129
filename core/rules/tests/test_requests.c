/* Rulesets and requests, solved. */
#include "compile.h"

static const wfc_part long_table[] = {{.at = {0}}, {.at = {1}}};
static const wfc_tile furniture[] = {
    {"floor", .weight = 1},
    {"table", 9, WFC_VARIANTS_ROTATE, .parts = long_table, .part_count = 2},
    {"pipe", 1, WFC_VARIANTS_ROTATE, .body.links = {1 << RIGHT | 1 << DOWN}},
};

static void a_chain_keeps_its_ends_on_the_border(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{"A", .weight = .05},
                              {"B", .weight = .5},
                              {"C", .weight = .15},
                              {"D", .weight = .25},
                              {"E", .weight = .05}};
    const wfc_pair pairs[] = {{"A", .second = "B"}, {"B", .second = "B"}, {"B", .second = "C"},
                              {"B", .second = "D"}, {"C", .second = "D"}, {"D", .second = "C"},
                              {"D", .second = "E"}};
    const wfc_ruleset ruleset = {TILES(tiles), .allow[0] = PAIRS(pairs)};
    wfc_model *model = compile(&ruleset);
    for (uint32_t wraps = 0; wraps < 2; wraps++) {
        const wfc_request request = {.grid = {.size = {4, 256, 1}, .periodic = {wraps}}};
        solution solved;
        assert_int_equal(solve(model, &request, 1, &solved), WFC_OK);
        uint32_t columns[WFC_COUNT_OF(tiles)] = {0};
        for (uint32_t cell = 0; cell < 4 * 256; cell++) {
            columns[solved.values[cell]] |= 1U << cell % 4;
        }
        assert_int_equal(columns[0], wraps ? 0 : 1);
        assert_int_equal(columns[4], wraps ? 0 : 8);
    }
    wfc_model_destroy(model);
}

static void weight_zero_appears_only_where_pinned(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{"w", .weight = 0}, {"f", .weight = 1}};
    const wfc_ruleset ruleset = {TILES(tiles)};
    wfc_model *model = compile(&ruleset);
    letters cells;
    spell(&cells, "wwww/w..#/w..w/wwww");
    const wfc_request request = {.grid.size = {4, 4, 1}, .cells = &cells.raster};
    solution solved;
    assert_int_equal(solve(model, &request, 0, &solved), WFC_OK);
    for (uint32_t cell = 0; cell < 16; cell++) {
        const char *asked = cells.names[cells.values[cell]];
        assert_string_equal(name_at(&solved, cell, 0), asked[0] ? asked : "f");
    }
    wfc_model_destroy(model);
}

static void grass_avoids_the_deep_on_all_six_sides(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{"grass", .weight = 5}, {"sand", .weight = 1}, {"deep", .weight = 5}};
    const wfc_pair pairs[] = {{"grass", .second = "deep"}, {"deep", .second = "grass"}};
    const wfc_ruleset ruleset = {WFC_GRID_HEX, TILES(tiles),
                                 .forbid = {PAIRS(pairs), PAIRS(pairs), PAIRS(pairs)}};
    wfc_model *model = compile(&ruleset);
    const wfc_side_demand sides[] = {{WFC_FACE_NEG_Y, .tiles = "grass"},
                                     {WFC_FACE_POS_Y, .tiles = "deep"}};
    const wfc_request request = {
        {WFC_GRID_HEX, .size = {12, 12, 1}}, .sides = sides, .side_count = 2};
    solution solved;
    assert_int_equal(solve(model, &request, 0, &solved), WFC_OK);
    for (uint32_t i = 0; i < 144 * 6; i++) {
        const uint32_t other = wfc_grid_neighbour(&request.grid, i / 6, i % 6);
        assert_false(other != WFC_NO_CELL && solved.values[i / 6] == 0 &&
                     solved.values[other] == 2);
    }
    assert_string_equal(name_at(&solved, 5, 0), "grass");
    assert_string_equal(name_at(&solved, 5, 11), "deep");
    wfc_model_destroy(model);
}

static void a_side_may_demand_a_socket(void **state) {
    (void)state;
    const wfc_tile tiles[] = {
        {"wall", 1, WFC_VARIANTS_ROTATE, .body.sockets = {WFC_SOCKET("stone", "stone")}},
        {"gate", 1, .body.sockets[DOWN] = WFC_SOCKET("stone", "wood")}};
    const wfc_ruleset ruleset = {TILES(tiles)};
    wfc_model *model = compile(&ruleset);
    const wfc_side_demand sides[] = {{WFC_FACE_POS_Y, .socket = WFC_SOCKET("stone")},
                                     {WFC_FACE_POS_Y, .socket = WFC_SOCKET("stone", "wood")}};
    for (uint32_t i = 0; i < 2; i++) {
        const wfc_request request = {.grid.size = {9, 1, 1}, .sides = &sides[i], .side_count = 1};
        solution solved;
        assert_int_equal(solve(model, &request, 0, &solved), WFC_OK);
        for (uint32_t x = 0; x < 9; x++) {
            assert_string_equal(name_at(&solved, x, 0), i ? "gate" : "wall 3");
        }
    }
    wfc_model_destroy(model);
}

static void large_tiles_are_placed_whole(void **state) {
    (void)state;
    static const uint32_t faces[] = {RIGHT, UP, LEFT, DOWN};
    const wfc_pair apart[] = {{"table", .second = "table"}};
    const wfc_ruleset ruleset = {TILES(furniture), .forbid = {PAIRS(apart), PAIRS(apart)}};
    wfc_model *model = compile(&ruleset);
    const wfc_request request = {.grid.size = {16, 16, 1}};
    solution solved;
    assert_int_equal(solve(model, &request, 0, &solved), WFC_OK);
    uint32_t turns_seen = 0;
    for (uint32_t cell = 0; cell < 256; cell++) {
        const wfc_entry *entry = &model->entries[solved.values[cell]];
        if (entry->tile == &furniture[1]) {
            const uint32_t other =
                wfc_grid_neighbour(&request.grid, cell, faces[entry->orientation] ^ entry->part);
            assert_int_not_equal(other, WFC_NO_CELL);
            assert_ptr_equal(&model->entries[solved.values[other]],
                             entry->part ? entry - 1 : entry + 1);
            turns_seen |= 1U << entry->orientation;
        }
    }
    assert_int_equal(turns_seen, 15);
    assert_string_equal(model->entries[4].name, "table:1 1");
    wfc_model_destroy(model);
}

static void counts_take_every_orientation_and_one_part(void **state) {
    (void)state;
    const wfc_ruleset ruleset = {TILES(furniture)};
    wfc_model *model = compile(&ruleset);
    const wfc_count_demand counts[] = {
        {"pipe", 1, 2, 0}, {" table | floor", 0, 3, 0}, {"table:1 2", 0, 1, 0}};
    const wfc_request request = {.grid.size = {4, 4, 1}, .counts = counts, .count_count = 3};
    wfc_task *task = NULL;
    assert_int_equal(wfc_task_create(model, &request, NULL, &task, NULL), WFC_OK);
    static const wfc_tile_id expected[3][5] = {{9, 10, 11, 12}, {0, 1, 3, 5, 7}, {6}};
    static const uint32_t sizes[3] = {4, 5, 1};
    for (uint32_t i = 0; i < 3; i++) {
        const wfc_tile_set tiles = task->problem.counts[i].tiles;
        assert_int_equal(tiles.count, sizes[i]);
        assert_memory_equal(tiles.tiles, expected[i], sizes[i] * sizeof *tiles.tiles);
    }
    wfc_task_destroy(task);
    wfc_model_destroy(model);
}

/* Fails one allocation, when the countdown reaches it. */
static void *fail_once(void *context, void *block, size_t size) {
    if (size == 0) {
        test_free(block);
        return NULL;
    }
    return (*(int *)context)-- == 0 ? NULL : test_realloc(block, size);
}

static void assert_survives_each_failure(const wfc_ruleset *ruleset, const wfc_request *request) {
    int countdown = -1;
    for (int failing = 0; countdown < 0; failing++) {
        countdown = failing;
        const wfc_allocator allocator = {fail_once, &countdown};
        wfc_model *model = NULL;
        wfc_task *task = NULL;
        wfc_status status = wfc_model_create(ruleset, &allocator, &model, NULL);
        if (status == WFC_OK) {
            status = wfc_task_create(model, request, &allocator, &task, NULL);
        }
        assert_int_equal(status, countdown < 0 ? WFC_NO_MEMORY : WFC_OK);
        wfc_task_destroy(task);
        wfc_model_destroy(model);
    }
}

static void a_failed_allocation_is_a_clean_error(void **state) {
    (void)state;
    const wfc_point line[] = {{{-0.5, 0, 0}}, {{0.5, 0, 0}}};
    const wfc_raster image = {{2, 2, 1}, .values = (uint32_t[]){1, 2, 3, 4}};
    const wfc_tile tiles[] = {{"a", 1, WFC_VARIANTS_ROTATE,
                               .body = {.paths = &(wfc_path){line, 2, NULL, 0}, 1},
                               .images = &image, 1},
                              {"b", 1, .parts = long_table, .part_count = 2, .images = &image, 1}};
    const wfc_pair pairs[] = {{"a", .second = "b"}};
    letters cells;
    spell(&cells, "ab./#.a");
    wfc_request request = {.grid.size = {3, 2, 1},
                           .cells = &cells.raster,
                           .sides = &(wfc_side_demand){WFC_FACE_POS_X, .tiles = "a"},
                           .side_count = 1,
                           .counts = &(wfc_count_demand){"a", 0, 1, 0},
                           .count_count = 1,
                           .weights = &(wfc_weight_demand){"b", (float[6]){0}},
                           .weight_count = 1};
    assert_survives_each_failure(
        &(wfc_ruleset){TILES(tiles), .forbid[0] = PAIRS(pairs), .pixel_sockets = true}, &request);
    letters example;
    spell(&example, "aab/abb");
    request.count_count = 0;
    for (uint32_t size = 1; size <= 2; size++) {
        const wfc_sample sample = {example.raster, size, 8, true, .ground = -1};
        assert_survives_each_failure(&(wfc_ruleset){.sample = &sample}, &request);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_keeps_its_ends_on_the_border),
        cmocka_unit_test(weight_zero_appears_only_where_pinned),
        cmocka_unit_test(grass_avoids_the_deep_on_all_six_sides),
        cmocka_unit_test(a_side_may_demand_a_socket),
        cmocka_unit_test(large_tiles_are_placed_whole),
        cmocka_unit_test(counts_take_every_orientation_and_one_part),
        cmocka_unit_test(a_failed_allocation_is_a_clean_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

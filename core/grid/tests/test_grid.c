/* Which cell touches which. */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <wfckit/grid.h>

#include <cmocka.h>

#include "grid/topology.h"

#include "support/array.h"

enum {
    NONE = WFC_NO_CELL,
};

static void assert_neighbours(wfc_grid grid, uint32_t cell, const uint32_t *expected) {
    assert_int_equal(wfc_grid_check(&grid, NULL), WFC_OK);
    for (uint32_t face = 0; face < WFC_MAX_FACES; face++) {
        assert_int_equal(wfc_grid_neighbour(&grid, cell, (wfc_face)face), expected[face]);
    }
}

static void squares_and_cubes_wrap_by_axis(void **state) {
    (void)state;
    wfc_grid grid = {WFC_GRID_SQUARE, .size = {3, 4, 1}};
    assert_neighbours(grid, 4, (uint32_t[]){5, 3, 7, 1, NONE, NONE});
    assert_neighbours(grid, 0, (uint32_t[]){1, NONE, 3, NONE, NONE, NONE});
    grid.periodic[1] = grid.periodic[2] = true;
    assert_neighbours(grid, 0, (uint32_t[]){1, NONE, 3, 9, NONE, NONE});
    grid = (wfc_grid){WFC_GRID_CUBE, {3, 4, 5}, .periodic = {true, false, true}};
    assert_int_equal(wfc_grid_cell_count(&grid), 60);
    assert_neighbours(grid, 59, (uint32_t[]){57, 58, NONE, 56, 11, 47});
}

static void odd_rows_of_hexes_sit_to_the_right(void **state) {
    (void)state;
    wfc_grid grid = {WFC_GRID_HEX, .size = {4, 4, 1}};
    assert_neighbours(grid, 5, (uint32_t[]){6, 4, 10, 1, 9, 2});
    assert_neighbours(grid, 9, (uint32_t[]){10, 8, 13, 4, 12, 5});
    assert_neighbours(grid, 0, (uint32_t[]){1, NONE, 4, NONE, NONE, NONE});
    grid.periodic[0] = grid.periodic[1] = true;
    assert_neighbours(grid, 0, (uint32_t[]){1, 3, 4, 15, 7, 12});
}

static void assert_consistent(const wfc_grid *grid, wfc_pool *pool) {
    wfc_topology topology;
    assert_true(wfc_topology_init(&topology, grid, pool));
    const uint32_t cells = wfc_grid_cell_count(grid);
    for (uint32_t cell = 0; cell < cells; cell++) {
        const uint32_t row = cell / grid->size[0];
        const uint32_t at[] = {cell % grid->size[0], row % grid->size[1], row / grid->size[1]};
        for (uint32_t face = 0; face < wfc_grid_face_count(grid->kind); face++) {
            const uint32_t other = wfc_grid_neighbour(grid, cell, (wfc_face)face);
            const wfc_arc arc = wfc_topology_arc(&topology, cell, wfc_shape_at(grid, at), face);
            assert_int_equal(arc.cell, other == NONE ? cells : other);
            assert_true(other == NONE || wfc_grid_neighbour(grid, other, face ^ 1U) == cell);
        }
    }
}

static void neighbours_are_mutual_and_the_solvers_table_agrees(void **state) {
    (void)state;
    wfc_pool pool = wfc_pool_make(NULL);
    uint32_t valid = 0;
    for (uint32_t i = 0; i < WFC_GRID_GRAPH * 8 * 6 * 6 * 4; i++) {
        const wfc_grid grid = {(wfc_grid_kind)(i / 1152),
                               {1 + i / 8 % 6, 1 + i / 48 % 6, 1 + i / 288 % 4},
                               .periodic = {i & 1, i & 2, i & 4}};
        if (wfc_grid_check(&grid, NULL) == WFC_OK) {
            assert_consistent(&grid, &pool);
            valid++;
        }
    }
    assert_int_equal(valid, 288 + 1152 + 216);
    wfc_pool_release(&pool);
}

static void assert_refused(wfc_grid grid, const char *words) {
    wfc_error error;
    assert_int_equal(wfc_grid_check(&grid, &error), WFC_INVALID);
    assert_string_equal(strstr(error.message, words) ? words : error.message, words);
}

static void malformed_grids_are_refused(void **state) {
    (void)state;
    assert_refused((wfc_grid){(wfc_grid_kind)4, .size = {1, 1, 1}}, "kind");
    assert_refused((wfc_grid){.size = {4, 4, 0}}, "no cells");
    assert_refused((wfc_grid){.size = {4, 4, 2}}, "layer");
    assert_refused((wfc_grid){WFC_GRID_HEX, {4, 3, 1}, .periodic[1] = true}, "even height");
    assert_refused((wfc_grid){WFC_GRID_GRAPH, .size = {2, 2, 1}}, "nodes");
    const wfc_edge edges[] = {
        {0, 2, WFC_FACE_POS_X}, {2, 0, WFC_FACE_POS_X}, {0, 1, WFC_MAX_FACES}};
    for (size_t i = 0; i < WFC_COUNT_OF(edges); i++) {
        assert_refused((wfc_grid){WFC_GRID_GRAPH, {2, 1, 1}, .edges = &edges[i], 1}, "edge 0");
    }
}

static void the_limit_on_cells_is_exact_and_cannot_overflow(void **state) {
    (void)state;
    assert_int_equal(wfc_grid_check(&(wfc_grid){.size = {1 << 14, 1 << 14, 1}}, NULL), WFC_OK);
    assert_refused((wfc_grid){.size = {WFC_MAX_CELLS + 1, 1, 1}}, "limit");
    assert_refused((wfc_grid){.size = {1 << 16, 1 << 16, 1}}, "limit");
    assert_refused((wfc_grid){WFC_GRID_CUBE, .size = {1 << 22, 1 << 21, 1 << 21}}, "limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squares_and_cubes_wrap_by_axis),
        cmocka_unit_test(odd_rows_of_hexes_sit_to_the_right),
        cmocka_unit_test(neighbours_are_mutual_and_the_solvers_table_agrees),
        cmocka_unit_test(malformed_grids_are_refused),
        cmocka_unit_test(the_limit_on_cells_is_exact_and_cannot_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

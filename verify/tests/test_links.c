#include "fixtures.h"

static void one_open_face_is_a_leak(void **state) {
    (void)state;
    assert_passes(verdict_on(&pipes, LINKS(.closed = true), "r7/nn"));
    const wfc_verdict *verdict = verdict_on(&pipes, LINKS(.closed = true), "r7/nL");
    assert_fails(verdict, WFC_CHECK_CLOSED, 1);
    assert_int_equal(verdict->listed[0].cell, 3);
    assert_int_equal(verdict->listed[0].face, WFC_FACE_POS_X);
    assert_passes(verdict_on(&pipes, PLAIN, "r7/nL"));
}

static void a_removed_cell_is_a_boundary_and_a_wrapped_edge_is_not(void **state) {
    (void)state;
    assert_fails(
        verdict_on(&pipes, (wfc_request){.cells = grid_of("_#"), .links.closed = true}, "e#"),
        WFC_CHECK_CLOSED, 1);
    assert_passes(verdict_on(
        &pipes, (wfc_request){.grid.periodic[0] = true, .links.single_loop = true}, "---"));
}

static void two_loops_are_not_one(void **state) {
    (void)state;
    assert_passes(verdict_on(&pipes, LINKS(.loops = true), "r7r-7/LJL-J"));
    const wfc_verdict *verdict = verdict_on(&pipes, LINKS(.single_loop = true), "r7r-7/LJL-J");
    assert_fails(verdict, WFC_CHECK_SINGLE_LOOP, 2);
    assert_string_equal(first_message(verdict), "there are 2 loops, of 6, 4 links");
    assert_memory_equal(verdict->marks, ((uint8_t[]){WFC_MARK_CELL, WFC_MARK_CELL, 0, 0, 0}), 5);
}

static void the_strands_of_a_bridge_stay_apart(void **state) {
    (void)state;
    assert_passes(verdict_on(&pipes, LINKS(.connected = true), ".s./e+w/.n."));
    assert_fails(verdict_on(&pipes, LINKS(.connected = true), ".s./e%w/.n."), WFC_CHECK_CONNECTED,
                 2);
    assert_fails(verdict_on(&pipes, LINKS(.single_loop = true), "r-7./Ir%7/L%JI/.L-J"),
                 WFC_CHECK_SINGLE_LOOP, 2);
    assert_passes(verdict_on(&pipes, LINKS(.acyclic = true), "r7./L%w/.n."));
    assert_fails(verdict_on(&pipes, LINKS(.acyclic = true), "r7./L+w/.n."), WFC_CHECK_ACYCLIC, 1);
}

static void a_figure_of_eight_needs_a_bridge(void **state) {
    (void)state;
    const wfc_verdict *verdict = verdict_on(&pipes, LINKS(.single_loop = true), "r7./L%7/.LJ");
    assert_passes(verdict);
    assert_int_equal(verdict->networks[0], 8);
    assert_int_equal(verdict->linked_cells, 7);
    assert_string_equal(first_message(verdict_on(&pipes, LINKS(.loops = true), "r7./L+7/.LJ")),
                        "(1, 1): \"+\" is a junction");
}

static void a_loop_has_no_ends(void **state) {
    (void)state;
    assert_fails(verdict_on(&pipes, LINKS(.loops = true), "e-w"), WFC_CHECK_LOOPS, 2);
    const wfc_verdict *verdict = verdict_on(&pipes, LINKS(.loops = true), "r7/L.");
    assert_int_equal(verdict->failures[WFC_CHECK_LOOPS], 2);
    assert_int_equal(verdict->failures[WFC_CHECK_CLOSED], 0);
}

static void a_loop_on_a_graph_does_not_branch_at_a_face(void **state) {
    (void)state;
    wfc_ruleset rules = pipes;
    rules.grid = WFC_GRID_GRAPH;
    const wfc_edge edges[] = {{0, 1, WFC_FACE_POS_X},
                              {1, 2, WFC_FACE_POS_X},
                              {0, 2, WFC_FACE_NEG_X},
                              {0, 2, WFC_FACE_POS_X}};
    wfc_request request = {.grid = {.edges = edges, .edge_count = 3}, .links.single_loop = true};
    assert_passes(verdict_on(&rules, request, "---"));
    request.grid.edge_count = 4;
    assert_fails(verdict_on(&rules, request, "---"), WFC_CHECK_LOOPS, 2);
}

static void a_network_needs_a_link(void **state) {
    (void)state;
    assert_passes(verdict_on(&pipes, LINKS(.loops = true), ".."));
    assert_fails(verdict_on(&pipes, LINKS(.connected = true), ".."), WFC_CHECK_CONNECTED, 1);
    assert_fails(verdict_on(&pipes, LINKS(.single_loop = true), ".."), WFC_CHECK_SINGLE_LOOP, 1);
}

static void coverage_is_of_the_cells_that_are_there(void **state) {
    (void)state;
    assert_passes(verdict_on(&pipes, LINKS(.coverage = 0.3), "e-w......."));
    assert_fails(verdict_on(&pipes, LINKS(.coverage = 0.31), "e-w......."), WFC_CHECK_COVERAGE, 1);
    assert_passes(
        verdict_on(&pipes, (wfc_request){.cells = grid_of("__#"), .links.coverage = 1}, "ew#"));
}

static void counts_hold_at_both_ends(void **state) {
    (void)state;
    const wfc_count_demand ends = {"e|w", 2, 3, 0};
    const wfc_request request = {.counts = &ends, .count_count = 1};
    assert_fails(verdict_on(&pipes, request, "w..."), WFC_CHECK_COUNT, 1);
    assert_passes(verdict_on(&pipes, request, "w..e"));
    assert_passes(verdict_on(&pipes, request, "wew."));
    assert_string_equal(first_message(verdict_on(&pipes, request, "wewe")),
                        "\"e|w\" is in 4 cells, but must be in at most 3");
}

static void spacing_counts_steps_between_neighbours(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{.name = "."}, {.name = "x"}};
    const wfc_ruleset rules = {RULES(tiles)};
    for (uint32_t distance = 1; distance < 8; distance++) {
        const wfc_spacing_demand demand = {"x", distance};
        wfc_request request = {.spacings = &demand, .spacing_count = 1};
        assert_fails(verdict_on(&rules, request, "x.../...x"), WFC_CHECK_SPACING, distance > 4);
        assert_fails(verdict_on(&rules, request, "x..x/...."), WFC_CHECK_SPACING, distance > 3);
        request.cells = grid_of("_#__/____");
        assert_fails(verdict_on(&rules, request, "x#.x/...."), WFC_CHECK_SPACING, distance > 5);
        request.grid.periodic[0] = true;
        assert_fails(verdict_on(&rules, request, "x#.x/...."), WFC_CHECK_SPACING, distance > 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_open_face_is_a_leak),
        cmocka_unit_test(a_removed_cell_is_a_boundary_and_a_wrapped_edge_is_not),
        cmocka_unit_test(two_loops_are_not_one),
        cmocka_unit_test(the_strands_of_a_bridge_stay_apart),
        cmocka_unit_test(a_figure_of_eight_needs_a_bridge),
        cmocka_unit_test(a_loop_has_no_ends),
        cmocka_unit_test(a_loop_on_a_graph_does_not_branch_at_a_face),
        cmocka_unit_test(a_network_needs_a_link),
        cmocka_unit_test(coverage_is_of_the_cells_that_are_there),
        cmocka_unit_test(counts_hold_at_both_ends),
        cmocka_unit_test(spacing_counts_steps_between_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

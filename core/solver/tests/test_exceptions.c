/* Rules whose classes list exceptions to a base solve just as those that list supports in full. */
#include "rules/rules_internal.h"
#include "support/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <wfckit/solver.h>

#include <cmocka.h>

enum {
    TILES = WFC_LEAST_BASE + 50,
    USED = 5, /* tiles that the cells may hold, so that exceptions decide them */
    SIDE = 5,
    CELLS = SIDE * SIDE,
    STRIDE = TILES / USED,
};

static bool is_forbidden(uint32_t first, uint32_t second, uint32_t axis) {
    return first == second || (first % STRIDE == 0 && second % STRIDE == 0 &&
                               wfc_mix(first * 7 + second + axis) % 4 == 0);
}

/* The tiles that are used have the same neighbours among themselves either way. */
static wfc_rules *make_rules(bool listed_only) {
    wfc_tile_rule *tiles = calloc(TILES, sizeof *tiles);
    wfc_tile_pair pairs[2][TILES + USED * USED];
    wfc_rule_table table = {4, tiles, .tile_count = TILES};
    for (uint32_t axis = 0; axis < 2; axis++) {
        size_t count = 0;
        for (wfc_tile_id tile = 0; tiles != NULL && tile < TILES; tile++) {
            tiles[tile].weight = 1;
            pairs[axis][count] = (wfc_tile_pair){tile, tile};
            count += !listed_only;
        }
        for (uint32_t i = 0; i < USED * USED; i++) {
            const wfc_tile_pair pair = {(wfc_tile_id)(i / USED * STRIDE),
                                        (wfc_tile_id)(i % USED * STRIDE)};
            pairs[axis][count] = pair;
            count += is_forbidden(pair.first, pair.second, axis) != listed_only;
        }
        table.axes[axis] = listed_only ? (wfc_axis_rule){true, .allow = pairs[axis], count}
                                       : (wfc_axis_rule){.forbid = pairs[axis], count};
    }
    wfc_rules *rules = NULL;
    assert_int_equal(wfc_rules_create(&table, NULL, &rules, NULL), WFC_OK);
    free(tiles);
    return rules;
}

static bool is_unused(void *context, uint32_t cell, wfc_tile_id tile) {
    (void)context;
    (void)cell;
    return tile % STRIDE != 0 || tile / STRIDE >= USED;
}

static void lists_take_little_room_until_they_are_asked_for(void **state) {
    (void)state;
    wfc_rules *rules = make_rules(false);
    assert_in_range(rules->first_support[wfc_class_count(rules)], 4 * TILES, 5 * TILES);
    const wfc_tile_set supports = wfc_rules_supports(rules, 7, WFC_FACE_NEG_Y);
    assert_int_equal(supports.count, TILES - 1);
    for (uint32_t i = 0; i < supports.count; i++) {
        assert_int_equal(supports.tiles[i], i + (i >= 7));
    }
    assert_ptr_equal(wfc_rules_supports(rules, 7, WFC_FACE_NEG_Y).tiles, supports.tiles);
    assert_false(wfc_fits_itself(rules, 7, 0));
    wfc_rules_destroy(rules);
}

static void both_forms_give_the_same_grids(void **state) {
    (void)state;
    wfc_rules *forms[2] = {make_rules(false), make_rules(true)};
    const wfc_options options = {.propagator = WFC_PROPAGATOR_BITSET,
                                 .lookahead = WFC_LOOKAHEAD_FULL,
                                 .order = WFC_ORDER_SCANLINE,
                                 .recovery = WFC_RECOVERY_BACKTRACK};
    wfc_solver *solvers[2];
    for (uint32_t i = 0; i < 2; i++) {
        const wfc_problem problem = {forms[i],
                                     {.size = {SIDE, SIDE, 1}, .periodic = {true, true}},
                                     .hooks.rule_out = is_unused};
        assert_int_equal(wfc_solver_create(&problem, &options, &solvers[i], NULL), WFC_OK);
    }
    uint64_t contradictions = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        wfc_tile_id grids[2][CELLS];
        for (uint32_t i = 0; i < 2; i++) {
            assert_int_equal(wfc_solve(solvers[i], seed), WFC_OK);
            wfc_solver_tiles(solvers[i], grids[i]);
        }
        assert_memory_equal(grids[0], grids[1], sizeof grids[0]);
        contradictions += wfc_solver_counters(solvers[0])->contradictions;
    }
    assert_true(contradictions > 0);
    for (uint32_t i = 0; i < 2; i++) {
        wfc_solver_destroy(solvers[i]);
        wfc_rules_destroy(forms[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_take_little_room_until_they_are_asked_for),
        cmocka_unit_test(both_forms_give_the_same_grids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

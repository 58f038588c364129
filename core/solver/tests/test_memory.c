/* Each allocation fails in turn. */
#include "trial.h"

/* Solves, edits, and goes back. The result is a hash of the grid after the edit. */
static wfc_status use(trial *run, uint64_t *result) {
    wfc_solver_reset(run->solver, 1);
    wfc_snapshot start = 0;
    const bool trail = run->options.variant == WFC_VARIANT_FAST;
    wfc_status status = trail ? wfc_solver_snapshot(run->solver, &start) : WFC_OK;
    status = status == WFC_OK ? wfc_solver_run(run->solver) : status;
    if (status != WFC_OK) {
        return status;
    }
    assert_right(run);
    if (wfc_solver_edit(run->solver, 27, run->tiles[28], 2, NULL) == WFC_NO_MEMORY) {
        return WFC_NO_MEMORY;
    }
    *result = wave_hash(run);
    return trail ? wfc_solver_restore(run->solver, start) : WFC_OK;
}

static void assert_survives(trial *run, wfc_options options) {
    uint64_t expected = 0;
    use_options(run, options);
    assert_int_equal(use(run, &expected), WFC_OK);
    wfc_solver_destroy(run->solver);
    ration memory = {.failed = true};
    options.allocator = &(wfc_allocator){resize_within_ration, &memory};
    for (uint64_t allowed = 0; memory.failed; allowed++) {
        memory = (ration){.left = allowed};
        uint64_t result = expected;
        wfc_status status = wfc_solver_create(&run->problem, &options, &run->solver, NULL);
        assert_int_equal(run->solver != NULL, status == WFC_OK);
        status = status == WFC_OK ? use(run, &result) : status;
        assert_int_equal(status, memory.failed ? WFC_NO_MEMORY : WFC_OK);
        if (memory.failed && run->solver != NULL) {
            assert_int_equal(use(run, &result), WFC_OK);
        }
        assert_int_equal(result, expected);
        wfc_solver_destroy(run->solver);
        run->solver = NULL;
        assert_int_equal(memory.live, 0);
    }
}

static void a_search_survives_each_failed_allocation(void **state) {
    (void)state;
    trial *run = begin_trial(awkward(WFC_GRID_SQUARE), (wfc_request){.grid = square(8, 8)});
    for (uint32_t i = 0; i < 2 * (WFC_RECOVERY_REPAIR + 1); i++) {
        assert_survives(run, (wfc_options){.propagator = (wfc_propagator)(1 + i % 2),
                                           .recovery = (wfc_recovery)(i / 2)});
    }
    assert_survives(run, (wfc_options){.variant = WFC_VARIANT_TEXTBOOK});
}

static void constraints_survive_each_failed_allocation(void **state) {
    (void)state;
    static const float factors[64] = {1, 2, 3};
    const wfc_count_demand count = {"t0", 3, 20, 0};
    const wfc_spacing_demand spacing = {"t3", 3};
    const wfc_weight_demand weights = {"t1", factors};
    const wfc_link_rules rules[] = {{.connected = true, .acyclic = true, .coverage = 0.5},
                                    {.single_loop = true}};
    for (uint32_t i = 0; i < WFC_COUNT_OF(rules); i++) {
        const wfc_grid_kind kind = i == 0 ? WFC_GRID_GRAPH : WFC_GRID_SQUARE;
        const wfc_request request = {
            grid_of_kind(kind, 8), .links = rules[i], &count, 1, &spacing, 1, &weights, 1};
        assert_survives(begin_trial(pipework(kind, 3), request), wfc_default_options());
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_survives_each_failed_allocation),
        cmocka_unit_test(constraints_survive_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

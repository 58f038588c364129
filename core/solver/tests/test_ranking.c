/* A cell whose key is stale is nearly always put right by chance, and otherwise is left undecided
 * in a grid that is called solved. So these tests look inside.
 */
#include "trial.h"

#include "solver/state.h"

static void assert_ranked(const wfc_wave *wave) {
    uint32_t undecided = 0;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        const uint64_t *domain = wfc_domain(wave, cell);
        uint32_t count = 0;
        for (uint32_t i = 0; i < wave->words; i++) {
            count += wfc_bit_count(domain[i]);
        }
        const wfc_weight_sum sum = wfc_sum_bytes(wave->weights, domain, wave->words);
        assert_int_equal(wave->cells[cell].key, wfc_key(wave->weights, sum, count));
        assert_int_equal(wave->cells[cell].marks, 0);
        undecided += count > 1;
    }
    assert_int_equal(wave->undecided, undecided);
}

static void every_recovery_leaves_each_cell_ranked(void **state) {
    (void)state;
    trial *run = begin_trial(patchwork(WFC_GRID_SQUARE, 60, 6), (wfc_request){.grid = torus(9, 9)});
    for (wfc_recovery recovery = WFC_RECOVERY_AUTO; recovery <= WFC_RECOVERY_REPAIR; recovery++) {
        use_options(run, (wfc_options){.recovery = recovery, .budget = 50000});
        uint32_t checks = 0;
        for (uint64_t seed = 0; seed < 4; seed++) {
            wfc_solver_reset(run->solver, seed);
            for (uint64_t met = 0; wfc_solver_step(run->solver) == WFC_RUNNING;) {
                if (counters_of(run)->contradictions > met) {
                    met = counters_of(run)->contradictions;
                    assert_ranked(&run->solver->search.wave);
                    checks++;
                }
            }
        }
        assert_true(checks > 20);
    }
}

/* As when a rewind meets a contradiction of its own. */
static void a_second_undo_ranks_the_cells_of_the_first(void **state) {
    (void)state;
    trial *run = begin_trial(&maze, (wfc_request){.grid = square(6, 6)});
    wfc_snapshot keeps_the_trail = 0;
    assert_int_equal(wfc_solver_snapshot(run->solver, &keeps_the_trail), WFC_OK);
    assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
    wfc_wave_undo(&run->solver->search.wave, 0);
    wfc_undo(&run->solver->search, 0);
    assert_ranked(&run->solver->search.wave);
    assert_int_equal(run->solver->search.wave.undecided, run->cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_recovery_leaves_each_cell_ranked),
        cmocka_unit_test(a_second_undo_ranks_the_cells_of_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

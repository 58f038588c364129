/* Steps, placing by hand, snapshots, and using one solver again and again. */
#include "trial.h"

#include "support/random.h"

enum {
    WAYS = 2 * (WFC_RECOVERY_REPAIR + 1),
};

/* Each recovery, with rules that contradict and with whole-grid constraints. */
static trial *trial_in_way(uint32_t way) {
    trial *run =
        way % 2 ? begin_trial(&maze, (wfc_request){.grid = square(8, 8),
                                                   .links = {.closed = true, .connected = true}})
                : begin_trial(awkward(WFC_GRID_SQUARE), (wfc_request){.grid = square(8, 8)});
    use_options(run,
                (wfc_options){.order = (wfc_order)(way % 3), .recovery = (wfc_recovery)(way / 2)});
    return run;
}

static void take_steps(const trial *run, uint32_t steps) {
    for (uint32_t i = 0; i < steps; i++) {
        assert_in_range(wfc_solver_step(run->solver), WFC_OK, WFC_RUNNING);
    }
}

static wfc_snapshot snapshot_of(const trial *run) {
    wfc_snapshot snapshot = 0;
    assert_int_equal(wfc_solver_snapshot(run->solver, &snapshot), WFC_OK);
    return snapshot;
}

static void stepping_a_new_solver_is_running_seed_zero(void **state) {
    (void)state;
    for (uint32_t way = 0; way < WAYS; way++) {
        trial *run = trial_in_way(way);
        while (wfc_solver_step(run->solver) == WFC_RUNNING) {
            assert_true(counters_of(run)->decisions > 0);
        }
        assert_right(run);
        const uint64_t stepped = wave_hash(run);
        assert_int_equal(wfc_solver_step(run->solver), WFC_OK);
        assert_solves(run, 0);
        assert_int_equal(wave_hash(run), stepped);
        assert_solves(run, 1);
        assert_int_not_equal(wave_hash(run), stepped);
    }
}

static void placing_propagates_or_leaves_the_wave_alone(void **state) {
    (void)state;
    trial *run = begin_trial(&shores, (wfc_request){.grid = square(5, 1)});
    assert_int_equal(wfc_solver_place(run->solver, 0, 0), WFC_OK);
    assert_int_equal(wfc_solver_options(run->solver, 2, run->tiles), 3);
    const uint64_t before = wave_hash(run);
    assert_int_equal(wfc_solver_place(run->solver, 0, 0), WFC_OK);
    assert_int_equal(wfc_solver_place(run->solver, 2, 3), WFC_UNSATISFIABLE);
    assert_int_equal(wfc_solver_place(run->solver, 5, 0), WFC_INVALID);
    assert_int_equal(wfc_solver_place(run->solver, 1, 5), WFC_INVALID);
    assert_int_equal(wave_hash(run), before);
    assert_int_equal(wfc_solver_place(run->solver, 4, 4), WFC_OK);
    assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
    assert_right(run);
    assert_memory_equal(run->tiles, ((wfc_tile_id[]){0, 1, 2, 3, 4}), 5 * sizeof(wfc_tile_id));

    run = begin_trial(colouring(2), (wfc_request){.grid = torus(3, 4)});
    const uint64_t first = wave_hash(run);
    assert_int_equal(wfc_solver_place(run->solver, 0, 0), WFC_UNSATISFIABLE);
    assert_int_equal(wave_hash(run), first);
}

static void a_poor_placing_is_revised_and_proves_nothing(void **state) {
    (void)state;
    const wfc_count_demand one_c = {"c", 0, 1, 0};
    trial *run = begin_trial(
        &loose, (wfc_request){.grid = square(2, 2), .counts = &one_c, .count_count = 1});
    for (uint32_t recovery = 0; recovery <= WFC_RECOVERY_REPAIR; recovery++) {
        use_options(run, (wfc_options){.recovery = (wfc_recovery)recovery});
        for (uint32_t cell = 0; cell < 3; cell++) {
            wfc_solver_place(run->solver, cell, tile_named(run, "c"));
        }
        assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
        assert_right(run);
    }
}

static void snapshots_nest_and_are_dropped_in_order(void **state) {
    (void)state;
    trial *run = begin_trial(&maze, (wfc_request){.grid = square(8, 8)});
    wfc_snapshot snapshots[3];
    uint64_t hashes[3];
    for (uint32_t i = 0; i < 3; i++) {
        snapshots[i] = snapshot_of(run);
        hashes[i] = wave_hash(run);
        take_steps(run, 5);
    }
    assert_int_equal(wfc_solver_restore(run->solver, snapshots[1]), WFC_OK);
    assert_int_equal(wave_hash(run), hashes[1]);
    take_steps(run, 5);
    assert_int_not_equal(wave_hash(run), hashes[2]);
    snapshot_of(run);
    assert_int_equal(wfc_solver_restore(run->solver, snapshots[2]), WFC_INVALID);
    assert_int_equal(wfc_solver_restore(run->solver, snapshots[1]), WFC_OK);
    take_steps(run, 5);
    const uint64_t latest = wave_hash(run);
    assert_int_equal(wfc_solver_release(run->solver, snapshots[1]), WFC_OK);
    assert_int_equal(wave_hash(run), latest);
    assert_int_equal(wfc_solver_release(run->solver, snapshots[1]), WFC_INVALID);
    assert_int_equal(wfc_solver_restore(run->solver, snapshots[0]), WFC_OK);
    assert_int_equal(wave_hash(run), hashes[0]);
    wfc_solver_reset(run->solver, 0);
    assert_int_equal(wfc_solver_restore(run->solver, snapshots[0]), WFC_INVALID);
}

static void the_textbook_has_no_trail(void **state) {
    (void)state;
    trial *run = begin_trial(&maze, (wfc_request){.grid = square(2, 2)});
    use_options(run, (wfc_options){.variant = WFC_VARIANT_TEXTBOOK});
    wfc_snapshot snapshot = 0;
    assert_int_equal(wfc_solver_snapshot(run->solver, &snapshot), WFC_INVALID);
    assert_int_equal(wfc_solver_restore(run->solver, snapshot), WFC_INVALID);
    assert_int_equal(wfc_solver_release(run->solver, snapshot), WFC_INVALID);
    assert_int_equal(wfc_solver_place(run->solver, 0, 0), WFC_INVALID);
}

static void restoring_costs_what_has_changed(void **state) {
    (void)state;
    trial *run = begin_trial(&maze, (wfc_request){.grid = square(200, 200)});
    take_steps(run, 10);
    const uint64_t before = counters_of(run)->work;
    const wfc_snapshot snapshot = snapshot_of(run);
    take_steps(run, 10);
    assert_int_equal(wfc_solver_restore(run->solver, snapshot), WFC_OK);
    assert_in_range(counters_of(run)->work - before, 1, run->cells / 10);
}

typedef struct history {
    wfc_snapshot snapshots[4];
    uint64_t hashes[4];
    uint32_t count;
} history;

static void go_back(const trial *run, history *held, uint32_t index, bool release) {
    assert_int_equal(wfc_solver_restore(run->solver, held->snapshots[index]), WFC_OK);
    assert_int_equal(wave_hash(run), held->hashes[index]);
    held->count = index + 1;
    if (release) {
        assert_int_equal(wfc_solver_release(run->solver, held->snapshots[--held->count]), WFC_OK);
    }
}

static void call_at_random(trial *run, history *held, wfc_random *random) {
    const uint32_t call = wfc_random_below(random, 8);
    const uint32_t cell = wfc_random_below(random, run->cells);
    const wfc_tile_id tile = (wfc_tile_id)wfc_random_below(random, run->model->entry_count);
    const uint64_t before = wave_hash(run);
    if (call == 0 && held->count < WFC_COUNT_OF(held->snapshots)) {
        held->hashes[held->count] = before;
        held->snapshots[held->count++] = snapshot_of(run);
    } else if (call <= 2 && held->count > 0) {
        go_back(run, held, cell % held->count, call == 2);
    } else if (call <= 4) {
        const bool placed = wfc_solver_place(run->solver, cell, tile) == WFC_OK;
        assert_true(placed ? wfc_solver_tile(run->solver, cell) == tile : wave_hash(run) == before);
    } else if (call == 5) {
        assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
        wfc_solver_edit(run->solver, cell, tile, 2, NULL);
        assert_right(run);
    } else {
        take_steps(run, cell / 4);
    }
}

static void any_run_of_calls_is_sound_and_leaves_no_trace(void **state) {
    (void)state;
    for (uint32_t way = 0; way < WAYS; way++) {
        trial *run = trial_in_way(way);
        assert_solves(run, 5);
        const uint64_t fresh = wave_hash(run);
        const wfc_counters counters = *counters_of(run);
        wfc_random random = wfc_random_seeded(way);
        for (uint64_t seed = 0; seed < 20; seed++) {
            history held = {0};
            wfc_solver_reset(run->solver, seed);
            for (uint32_t i = 0; i < 30; i++) {
                call_at_random(run, &held, &random);
            }
            assert_solves(run, 5);
            assert_int_equal(wave_hash(run), fresh);
            assert_memory_equal(counters_of(run), &counters, sizeof counters);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stepping_a_new_solver_is_running_seed_zero),
        cmocka_unit_test(placing_propagates_or_leaves_the_wave_alone),
        cmocka_unit_test(a_poor_placing_is_revised_and_proves_nothing),
        cmocka_unit_test(snapshots_nest_and_are_dropped_in_order),
        cmocka_unit_test(the_textbook_has_no_trail),
        cmocka_unit_test(restoring_costs_what_has_changed),
        cmocka_unit_test(any_run_of_calls_is_sound_and_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

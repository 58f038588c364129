/* A large grid is worked on in districts. The output is right, and does not depend on how many
 * threads there are, on which of them takes a district, or on whether the caller takes steps. */
#include "trial.h"

#include <stdlib.h>

#include "search/districts.h"
#include "solver/testing.h"
#include "support/random.h"

enum {
    SIDE = 98, /* enough for the small districts of tests */
    LARGE_SIDE = 514,
    THREADS = 3,
};

typedef struct fake_threads {
    wfc_random random;
    uint32_t widest; /* call */
} fake_threads;

/* Runs the tasks backwards, each as if on any thread. */
static void run_shuffled(void *context, wfc_thread_task task, void *data, uint32_t count) {
    fake_threads *self = context;
    self->widest = count > self->widest ? count : self->widest;
    while (count-- > 0) {
        task(data, count, wfc_random_below(&self->random, THREADS));
    }
}

static void divide(trial *run, wfc_options options) {
    use_options(run, options);
    wfc_testing_divide(run->solver, &run->problem);
}

static void assert_threads_change_nothing(trial *run) {
    static fake_threads threads;
    divide(run, run->options);
    assert_solves(run, 1);
    const uint64_t hash = wave_hash(run);
    const wfc_counters counters = *counters_of(run);
    wfc_options options = run->options;
    options.threads = (wfc_threads){THREADS, run_shuffled, &threads};
    divide(run, options);
    threads.widest = 0;
    assert_int_equal(wfc_solve(run->solver, 1), WFC_OK);
    assert_true(threads.widest >= 2);
    assert_int_equal(wave_hash(run), hash);
    assert_memory_equal(counters_of(run), &counters, sizeof counters);
}

static bool went_through(const trial *run, wfc_phase phase) {
    return (wfc_solver_phases(run->solver) >> phase & 1U) != 0;
}

static void every_lattice_is_filled(void **state) {
    (void)state;
    const wfc_grid grids[] = {
        torus(SIDE + 1, SIDE),
        square(200, 35),
        {WFC_GRID_HEX, {SIDE + 3, SIDE, 1}, .periodic = {false, true}},
        {WFC_GRID_CUBE, {35, 17, 16}, .periodic = {true}},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(grids); i++) {
        assert_threads_change_nothing(
            begin_trial(pipework(grids[i].kind, 3), (wfc_request){.grid = grids[i]}));
    }
}

static void networks_are_joined(void **state) {
    (void)state;
    assert_threads_change_nothing(begin_trial(
        &maze,
        (wfc_request){
            square(SIDE, SIDE),
            .links = {.closed = true, .connected = true, .acyclic = true, .coverage = 0.8}}));
    /* Only so large a grid is labelled in several spans. */
    assert_threads_change_nothing(
        begin_trial(&maze, (wfc_request){torus(LARGE_SIDE, LARGE_SIDE), .links.connected = true}));
    trial *road = begin_trial(&track, (wfc_request){square(SIDE, SIDE), .links.connected = true});
    assert_threads_change_nothing(road);
    assert_int_equal(counters_of(road)->restarts, 0);
}

static void pins_and_removed_cells_hold(void **state) {
    (void)state;
    static uint32_t diagonal[SIDE / 2];
    const wfc_grid grid = square(SIDE, SIDE);
    for (uint32_t i = 0; i < WFC_COUNT_OF(diagonal); i++) {
        diagonal[i] = 2 * i * (SIDE + 1);
    }
    const char *names[] = {"cross", WFC_NAME_REMOVED};
    for (size_t i = 0; i < WFC_COUNT_OF(names); i++) {
        assert_threads_change_nothing(
            begin_trial(&maze, (wfc_request){grid,
                                             .cells = cells_with(grid, names[i], diagonal + 1,
                                                                 WFC_COUNT_OF(diagonal) - 1),
                                             .links.closed = true}));
    }
}

static void weight_maps_are_followed(void **state) {
    (void)state;
    enum {
        CELLS = SIDE * SIDE
    };
    static float factors[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        factors[cell] = cell % SIDE < SIDE / 3 ? 0 : cell < CELLS / 2 ? 1.0F : 21.0F;
    }
    trial *run =
        begin_trial(&loose, (wfc_request){square(SIDE, SIDE),
                                          .weights = &(wfc_weight_demand){"a", factors}, 1});
    assert_threads_change_nothing(run);
    const wfc_tile_id a = tile_named(run, "a");
    uint32_t cells[3] = {0};
    uint32_t held[3] = {0};
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const size_t part = (size_t)(factors[cell] > 0) + (factors[cell] > 1);
        cells[part]++;
        held[part] += run->tiles[cell] == a;
    }
    assert_int_equal(held[0], 0);
    assert_in_range(100 * held[1] / cells[1], 10, 14);
    assert_in_range(100 * held[2] / cells[2], 72, 77);
}

static void the_mix_is_restored(void **state) {
    (void)state;
    trial *run = begin_trial(&shores, (wfc_request){.grid = torus(SIDE, SIDE)});
    run->options.match_weights = true;
    assert_threads_change_nothing(run);
    assert_true(went_through(run, WFC_PHASE_MIX));
    const uint64_t hash = wave_hash(run);
    wfc_solver_reset(run->solver, 1);
    for (uint32_t step = 0; step < 2000; step++) {
        assert_int_equal(wfc_solver_step(run->solver), WFC_RUNNING);
    }
    wfc_status status = WFC_RUNNING;
    while (status == WFC_RUNNING && !went_through(run, WFC_PHASE_MIX)) {
        status = wfc_solver_step(run->solver);
    }
    for (uint32_t step = 0; step < 30; step++) {
        assert_int_equal(wfc_solver_step(run->solver), WFC_RUNNING);
    }
    assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
    assert_int_equal(wave_hash(run), hash);
}

/* Even corners keep the parity of a hex grid's rows. */
static void moved_cuts_suit_any_size(void **state) {
    (void)state;
    wfc_random random = wfc_random_seeded(1);
    wfc_district districts[16];
    for (uint32_t height = 400; height < 2400; height += 3) {
        const wfc_grid grid = {
            WFC_GRID_HEX, {200, height, 1}, .periodic = {false, height % 4 == 0}};
        wfc_district_layout layout = wfc_lay_out(&grid, 200, (uint32_t[]){32, 32, 8}, 0);
        wfc_order_layout(&layout, NULL);
        wfc_shift_layout(&layout, &random);
        const uint32_t count = wfc_district_count(&layout);
        assert_in_range(count, 2, WFC_COUNT_OF(districts));
        wfc_list_districts(&layout, districts);
        uint32_t rows = 0;
        for (uint32_t i = 0; i < count; i++) {
            assert_int_equal(districts[i].box.corner[1] % 2, 0);
            assert_in_range(districts[i].box.size[1], 1, layout.room.size[1]);
            rows += districts[i].box.size[1] - (districts[i].rim >> WFC_FACE_POS_Y & 1U);
        }
        assert_int_equal(rows, height);
    }
}

/* A district waits for the one that overlaps it from the line before, even diagonally ahead. */
static void a_fill_follows_its_course(void **state) {
    (void)state;
    static const struct {
        wfc_course course;
        uint32_t turns[9];
    } cases[] = {
        {{.raster = true}, {0, 1, 2, 2, 3, 4, 4, 5, 6}},
        {{.raster = true, .upwards = true}, {4, 5, 6, 2, 3, 4, 0, 1, 2}},
        {{.raster = true, .by_columns = true}, {0, 2, 4, 1, 3, 5, 2, 4, 6}},
    };
    const wfc_grid grid = square(3 * 64, 3 * 64);
    wfc_district districts[9];
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        wfc_district_layout layout = wfc_lay_out(&grid, 64, NULL, 0);
        wfc_order_layout(&layout, &cases[i].course);
        assert_int_equal(wfc_district_count(&layout), WFC_COUNT_OF(districts));
        wfc_list_districts(&layout, districts);
        for (size_t j = 0; j < WFC_COUNT_OF(districts); j++) {
            const uint32_t *corner = districts[j].box.corner;
            assert_int_equal(districts[j].turn,
                             cases[i].turns[corner[0] / 64 + corner[1] / 64 * 3]);
        }
    }
}

static void the_caller_may_step_in(void **state) {
    (void)state;
    trial *run = begin_trial(&track, (wfc_request){.grid = square(SIDE, SIDE)});
    const wfc_tile_id empty = tile_named(run, "empty");
    divide(run, run->options);
    for (uint32_t step = 0; step < 2000; step++) {
        assert_int_equal(wfc_solver_step(run->solver), WFC_RUNNING);
    }
    wfc_snapshot snapshot = 0;
    assert_int_equal(wfc_solver_snapshot(run->solver, &snapshot), WFC_OK);
    const uint64_t hash = wave_hash(run);
    assert_int_equal(wfc_solver_place(run->solver, run->cells - 1, empty), WFC_OK);
    assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
    assert_right(run);
    assert_int_equal(run->tiles[run->cells - 1], empty);
    assert_int_equal(wfc_solver_restore(run->solver, snapshot), WFC_OK);
    assert_int_equal(wave_hash(run), hash);
    assert_int_equal(wfc_solver_release(run->solver, snapshot), WFC_OK);
    assert_int_equal(wfc_solver_run(run->solver), WFC_OK);
    assert_right(run);
}

static void *fail_when_told(void *context, void *block, size_t size) {
    uint32_t *left = context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return --*left == 0 ? NULL : realloc(block, size);
}

static void a_district_survives_a_failed_allocation(void **state) {
    (void)state;
    static uint32_t left;
    static const wfc_allocator allocator = {fail_when_told, &left};
    trial *run = begin_trial(&track, (wfc_request){.grid = square(SIDE, SIDE)});
    for (uint32_t nth = 1; nth <= 4; nth++) {
        left = UINT32_MAX;
        divide(run, (wfc_options){.allocator = &allocator});
        left = nth;
        assert_int_equal(wfc_solve(run->solver, 0), WFC_NO_MEMORY);
    }
    assert_solves(run, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lattice_is_filled),
        cmocka_unit_test(networks_are_joined),
        cmocka_unit_test(pins_and_removed_cells_hold),
        cmocka_unit_test(weight_maps_are_followed),
        cmocka_unit_test(the_mix_is_restored),
        cmocka_unit_test(moved_cuts_suit_any_size),
        cmocka_unit_test(a_fill_follows_its_course),
        cmocka_unit_test(the_caller_may_step_in),
        cmocka_unit_test(a_district_survives_a_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

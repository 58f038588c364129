/* Windows on a world agree with each other, pass the checker, and cost the same anywhere. */
#include "solver/tests/trial.h"

#include <math.h>
#include <string.h>
#include <wfckit/world.h>

#include "rules/box.h"
#include "support/random.h"

static const int64_t ORIGIN[WFC_AXES] = {0};
static const wfc_side_demand FLOOR_AND_SKY[] = {{WFC_FACE_NEG_Z, .tiles = "t0"},
                                                {WFC_FACE_POS_Z, .tiles = "t0|t3"}};

static wfc_world *open_world(const trial *run) {
    wfc_world *world = NULL;
    wfc_error error;
    if (wfc_world_create(run->model, &run->request, &run->options, &world, &error) != WFC_OK) {
        fail_msg("%s", error.message);
    }
    return world;
}

/* Puts the window of the trial's size in its `tiles`. */
static void look_at(wfc_world *world, trial *run, uint64_t seed, const int64_t corner[WFC_AXES]) {
    assert_int_equal(
        wfc_world_window(world, seed, corner, run->problem.grid.size, run->tiles, NULL), WFC_OK);
}

static uint64_t hash_of(const trial *run) {
    uint64_t hash = 0;
    for (uint32_t cell = 0; cell < run->cells; cell++) {
        hash = wfc_mix(hash + run->tiles[cell] + 1);
    }
    return hash;
}

/* A window of any size somewhere inside the trial's, which has `corner`, matches it. */
static void assert_part_agrees(wfc_world *world, const trial *run, const int64_t corner[WFC_AXES],
                               wfc_random *random) {
    const uint32_t *whole = run->problem.grid.size;
    uint32_t offset[WFC_AXES];
    uint32_t size[WFC_AXES];
    int64_t start[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        offset[axis] = wfc_random_below(random, whole[axis]);
        offset[axis] &= axis == 1 && run->request.grid.kind == WFC_GRID_HEX ? ~1U : ~0U;
        size[axis] = 1 + wfc_random_below(random, whole[axis] - offset[axis]);
        start[axis] = corner[axis] + offset[axis];
    }
    wfc_tile_id *tiles = wfc_pool_array(scene_pool(), wfc_box_volume(size), sizeof *tiles);
    assert_int_equal(wfc_world_window(world, 7, start, size, tiles, NULL), WFC_OK);
    uint32_t at[WFC_AXES] = {0};
    do {
        const uint32_t there[] = {at[0] + offset[0], at[1] + offset[1], at[2] + offset[2]};
        assert_int_equal(tiles[wfc_box_index(size, at)], run->tiles[wfc_box_index(whole, there)]);
    } while (wfc_box_next(size, at));
}

/* One world gives a large window, and another its parts, with a different seed in between. */
static void assert_seamless(const wfc_ruleset *ruleset, wfc_request request, int64_t start) {
    request.is_window = true;
    trial *run = begin_trial(ruleset, request);
    wfc_world *first = open_world(run);
    wfc_world *second = open_world(run);
    int64_t corner[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        corner[axis] = wfc_world_is_endless(first, axis) ? start : 0;
    }
    look_at(first, run, 7, corner);
    assert_tiles_right(run);
    wfc_random random = wfc_random_seeded(1);
    for (uint32_t i = 0; i < 6; i++) {
        wfc_tile_id tile = 0;
        assert_part_agrees(second, run, corner, &random);
        assert_int_equal(
            wfc_world_window(second, 7 + (i == 3), corner, (uint32_t[]){1, 1, 1}, &tile, NULL),
            WFC_OK);
    }
    wfc_world_destroy(first);
    wfc_world_destroy(second);
}

static void windows_agree_and_have_no_seams(void **state) {
    (void)state;
    const int64_t starts[] = {-38, -WFC_WORLD_REACH, WFC_WORLD_REACH - 100, INT64_C(1) << 32};
    for (size_t i = 0; i < WFC_COUNT_OF(starts); i++) {
        assert_seamless(&bridges, (wfc_request){.grid = square(100, 70)}, starts[i]);
    }
    const wfc_grid cube = {WFC_GRID_CUBE, .size = {20, 18, 19}};
    const wfc_grid slab = {WFC_GRID_CUBE, .size = {40, 36, 4}};
    const wfc_grid hexes = {WFC_GRID_HEX, .size = {70, 70, 1}};
    const wfc_grid tube = {.size = {150, 10, 1}, .periodic = {false, true}};
    assert_seamless(colouring(3), (wfc_request){.grid = square(50, 40)}, -10);
    assert_seamless(pipework(WFC_GRID_HEX, 2), (wfc_request){.grid = hexes}, -22);
    assert_seamless(pipework(WFC_GRID_CUBE, 2), (wfc_request){.grid = cube}, -5);
    assert_seamless(pipework(WFC_GRID_CUBE, 2),
                    (wfc_request){slab, .sides = FLOOR_AND_SKY, .side_count = 2}, -5);
    assert_seamless(&track, (wfc_request){.grid = tube}, -77);
}

static void samples_and_large_tiles_cross_the_blocks(void **state) {
    (void)state;
    static uint32_t pixels[8 * 8];
    for (uint32_t i = 0; i < WFC_COUNT_OF(pixels); i++) {
        pixels[i] = wfc_mix(i) % 4 == 0;
    }
    static const wfc_sample sample = {{{8, 8, 1}, .values = pixels}, 2, 8, .wrap = true};
    static const wfc_ruleset learnt = {.sample = &sample};
    assert_seamless(&learnt, (wfc_request){.grid = square(70, 50)}, -21);

    static const wfc_part parts[] = {{.at = {0, 0}}, {.at = {1, 0}}, {.at = {1, 1}}};
    static const wfc_tile tiles[] = {{"lawn", .weight = 1},
                                     {"house", 1, .parts = parts, .part_count = 3}};
    static const wfc_ruleset estate = {TILES(tiles)};
    assert_seamless(&estate, (wfc_request){.grid = square(70, 70)}, -21);
}

static void a_block_that_cannot_be_drawn_leaves_no_hole(void **state) {
    (void)state;
    const wfc_grid tube = {.size = {60, 12, 1}, .periodic = {false, true}};
    trial *run = begin_trial(awkward(WFC_GRID_SQUARE), (wfc_request){.grid = tube});
    wfc_world *world = open_world(run);
    uint64_t kept = 0;
    for (int64_t x = 0; kept == 0 && x < 6000; x += 60) {
        look_at(world, run, 0, (int64_t[]){x, 0, 0});
        assert_tiles_right(run);
        kept = wfc_world_last_effort(world)->kept;
    }
    assert_true(kept > 0);
    wfc_world_destroy(world);
}

/* Wider than the cache, so that its slots are used again. */
static void a_very_long_window_has_no_seams(void **state) {
    (void)state;
    assert_seamless(&track, (wfc_request){.grid = square(2300, 3)}, -1200);
}

/* Tile i lies only before tile i + 1 in a row, and only above itself. */
static const wfc_ruleset *stripes(uint32_t period) {
    wfc_tile *tiles = wfc_pool_zeroed(scene_pool(), period, sizeof *tiles);
    const char **names = wfc_pool_array(scene_pool(), period + 1, sizeof *names);
    for (uint32_t i = 0; i <= period; i++) {
        names[i] = colouring(period)->tiles[i % period].name;
    }
    for (uint32_t i = 0; i < period; i++) {
        const wfc_socket own = {&names[i], 1, 1};
        tiles[i] = (wfc_tile){names[i], 1, .body.sockets = {{&names[i + 1], 1, 1}, own, own, own}};
    }
    const wfc_ruleset ruleset = {.tiles = tiles, .tile_count = period};
    return wfc_pool_copy(scene_pool(), &ruleset, 1, sizeof ruleset);
}

static void any_short_period_is_found(void **state) {
    (void)state;
    const wfc_grid band = {.size = {40, 2, 1}, .periodic = {false, true}};
    const uint32_t periods[] = {1, 2, 7, 9, 16};
    for (size_t i = 0; i < WFC_COUNT_OF(periods); i++) {
        assert_seamless(stripes(periods[i]), (wfc_request){.grid = band}, -3);
    }
}

/* The share of cells that hold the same tile as the cell `lag` to their right. */
static double likeness(const trial *run, uint32_t lag) {
    const uint32_t width = run->problem.grid.size[0];
    double same = 0;
    double pairs = 0;
    for (uint32_t cell = 0; cell < run->cells; cell++) {
        if (cell % width + lag < width) {
            same += run->tiles[cell] == run->tiles[cell + lag];
            pairs++;
        }
    }
    return same / pairs;
}

/* Tiles that may all touch fall independently, by weights of 1, 2 and 5. */
static void nothing_repeats(void **state) {
    (void)state;
    trial *run = begin_trial(&loose, (wfc_request){.grid = square(256, 128)});
    wfc_world *world = open_world(run);
    look_at(world, run, 1, ORIGIN);
    for (uint32_t lag = 1; lag <= 128; lag++) {
        assert_true(fabs(likeness(run, lag) - (1 + 4 + 25) / 64.0) < 0.03);
    }
    const uint64_t hash = hash_of(run);
    look_at(world, run, 2, ORIGIN);
    assert_int_not_equal(hash_of(run), hash);
    look_at(world, run, 1, (int64_t[]){INT64_C(1) << 40, 0, 0});
    assert_int_not_equal(hash_of(run), hash);
    wfc_world_destroy(world);
}

static void a_window_costs_the_same_anywhere_and_less_beside_another(void **state) {
    (void)state;
    trial *run = begin_trial(&maze, (wfc_request){.grid = square(64, 64)});
    assert_solves(run, 1);
    const uint64_t plain = counters_of(run)->work;
    wfc_world *world = open_world(run);
    const wfc_world_effort *effort = wfc_world_last_effort(world);
    look_at(world, run, 1, ORIGIN);
    for (uint32_t bits = 12; bits < 62; bits += 7) {
        const int64_t far = -(INT64_C(1) << bits);
        look_at(world, run, 1, (int64_t[]){far, far, 0});
        assert_int_equal(effort->blocks, 2 * 2 + 3 * 3);
        assert_int_equal(effort->kept, 0);
        assert_in_range(effort->counters.work, plain, 5 * plain);
        look_at(world, run, 1, (int64_t[]){far + 64, far, 0});
        assert_int_equal(effort->blocks, 2 * 2 + 2 * 3);
        look_at(world, run, 1, (int64_t[]){far + 10, far, 0});
        assert_int_equal(effort->blocks, 0);
    }
    wfc_world_destroy(world);
}

/* No block can move a stripe. */
static void each_seed_has_a_background_of_its_own(void **state) {
    (void)state;
    trial *run = begin_trial(stripes(5), (wfc_request){.grid = square(1, 1)});
    wfc_world *world = open_world(run);
    uint32_t seen = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        look_at(world, run, seed, ORIGIN);
        seen |= 1U << run->tiles[0];
    }
    assert_int_equal(seen, (1U << 5) - 1);
    wfc_world_destroy(world);
}

static bool count_down(void *context, double done) {
    int64_t *left = context;
    assert_true(done >= 0 && done <= 1);
    return (*left)-- != 0;
}

static void cancelling_leaves_the_world_as_it_was(void **state) {
    (void)state;
    trial *run = begin_trial(&bridges, (wfc_request){.grid = square(40, 40)});
    int64_t left = -1;
    run->options.progress = count_down;
    run->options.progress_context = &left;
    wfc_world *world = open_world(run);
    look_at(world, run, 1, ORIGIN);
    const uint64_t expected = hash_of(run);
    look_at(world, run, 2, ORIGIN);
    uint32_t calls = 0;
    wfc_error error;
    for (left = 2;
         wfc_world_window(world, 1, ORIGIN, run->problem.grid.size, run->tiles, &error) != WFC_OK;
         left = 2) {
        assert_string_equal(error.message, "the work was cancelled");
        assert_in_range(++calls, 1, 10);
    }
    assert_true(calls > 1);
    assert_int_equal(hash_of(run), expected);
    wfc_world_destroy(world);
}

static void run_backwards(void *context, wfc_thread_task task, void *data, uint32_t count) {
    (void)context;
    while (count-- > 0) {
        task(data, count, count % 2);
    }
}

static void each_failed_allocation_is_survived(void **state) {
    (void)state;
    trial *run = begin_trial(&track, (wfc_request){.grid = {.size = {8, 6, 1}, {false, true}}});
    wfc_world *world = open_world(run);
    look_at(world, run, 1, ORIGIN);
    wfc_world_destroy(world);
    const uint64_t expected = hash_of(run);
    ration memory = {.failed = true};
    run->options.threads = (wfc_threads){2, run_backwards, NULL};
    run->options.allocator = &(wfc_allocator){resize_within_ration, &memory};
    for (uint64_t allowed = 0; memory.failed; allowed++) {
        memory = (ration){.left = allowed};
        wfc_status status =
            wfc_world_create(run->model, &run->request, &run->options, &world, NULL);
        assert_int_equal(world != NULL, status == WFC_OK);
        if (status == WFC_OK) {
            status = wfc_world_window(world, 1, ORIGIN, run->problem.grid.size, run->tiles, NULL);
            look_at(world, run, 1, ORIGIN);
            assert_int_equal(hash_of(run), expected);
        }
        assert_int_equal(status, memory.failed ? WFC_NO_MEMORY : WFC_OK);
        wfc_world_destroy(world);
        assert_int_equal(memory.live, 0);
    }
}

static void assert_says(wfc_status status, const wfc_error *error, const char *part) {
    assert_int_equal(status, WFC_INVALID);
    if (strstr(error->message, part) == NULL) {
        fail_msg("\"%s\" lacks \"%s\"", error->message, part);
    }
}

static void assert_no_world(const wfc_ruleset *ruleset, wfc_request request, wfc_options options,
                            const char *why) {
    const trial *run = begin_trial(ruleset, request);
    wfc_world *world = NULL;
    wfc_error error;
    assert_says(wfc_world_create(run->model, &request, &options, &world, &error), &error, why);
    assert_null(world);
}

static void what_cannot_be_endless_is_refused(void **state) {
    (void)state;
    const wfc_grid grid = square(8, 8);
    const wfc_options usual = wfc_default_options();
    const wfc_count_demand count = {"cross", 1, 2, 0};
    assert_no_world(stripes(17), (wfc_request){.grid = grid}, usual, "periodic background");
    assert_no_world(&maze, (wfc_request){.grid = grid}, (wfc_options){.budget = 1},
                    "larger budget");
    assert_no_world(&maze, (wfc_request){.grid = torus(8, 8)}, usual, "does not wrap");
    assert_no_world(&maze, (wfc_request){grid, .links.connected = true}, usual, "connected");
    assert_no_world(&maze, (wfc_request){grid, .links.closed = true}, usual, "closed");
    assert_no_world(&maze, (wfc_request){grid, .counts = &count, 1}, usual, "a count");
    assert_no_world(&maze,
                    (wfc_request){grid, .cells = cells_with(grid, "cross", (uint32_t[]){3}, 1)},
                    usual, "pinned");
    assert_no_world(&maze, (wfc_request){.grid = grid},
                    (wfc_options){.variant = WFC_VARIANT_TEXTBOOK}, "variant");
    assert_no_world(pipework(WFC_GRID_GRAPH, 2),
                    (wfc_request){.grid = grid_of_kind(WFC_GRID_GRAPH, 4)}, usual, "graph");
}

static void assert_no_window(const trial *run, const int64_t corner[WFC_AXES],
                             const uint32_t size[WFC_AXES], const char *why) {
    wfc_world *world = open_world(run);
    wfc_error error;
    assert_says(wfc_world_window(world, 0, corner, size, run->tiles, &error), &error, why);
    wfc_world_destroy(world);
}

static void a_window_must_lie_in_its_world(void **state) {
    (void)state;
    const uint32_t size[] = {4, 4, 1};
    const trial *run = begin_trial(&maze, (wfc_request){.grid = square(4, 4)});
    assert_no_window(run, (int64_t[]){INT64_MAX, 0, 0}, size, "x is further");
    assert_no_window(run, (int64_t[]){0, INT64_MIN, 0}, size, "y is further");
    assert_no_window(run, (int64_t[]){0, 0, 1}, size, "along z: the grid is flat");
    assert_no_window(run, ORIGIN, (uint32_t[]){4, 0, 1}, "");
    assert_no_window(run, ORIGIN, (uint32_t[]){1 << 20, 1 << 20, 1}, "cells");
    run = begin_trial(pipework(WFC_GRID_HEX, 2),
                      (wfc_request){.grid = grid_of_kind(WFC_GRID_HEX, 4)});
    assert_no_window(run, (int64_t[]){0, -1, 0}, size, "even row");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_agree_and_have_no_seams),
        cmocka_unit_test(samples_and_large_tiles_cross_the_blocks),
        cmocka_unit_test(a_block_that_cannot_be_drawn_leaves_no_hole),
        cmocka_unit_test(a_very_long_window_has_no_seams),
        cmocka_unit_test(any_short_period_is_found),
        cmocka_unit_test(nothing_repeats),
        cmocka_unit_test(a_window_costs_the_same_anywhere_and_less_beside_another),
        cmocka_unit_test(each_seed_has_a_background_of_its_own),
        cmocka_unit_test(cancelling_leaves_the_world_as_it_was),
        cmocka_unit_test(each_failed_allocation_is_survived),
        cmocka_unit_test(what_cannot_be_endless_is_refused),
        cmocka_unit_test(a_window_must_lie_in_its_world),
    };
    return cmocka_run_group_tests(tests, NULL, end_trials);
}

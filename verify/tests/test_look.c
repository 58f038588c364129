/* Maps with a known fault, painted here so that no solver plays a part. */
#include "fixtures.h"
#include "support/random.h"

#include <math.h>
#include <wfckit/look.h>

#define assert_near(value, expected, margin) assert_true(fabs((value) - (expected)) <= (margin))

enum {
    SIDE = 64,
};

typedef uint32_t painter(int32_t x, int32_t y, int32_t z, wfc_random *random);

static const char *const names[] = {"a", "b", "c", "d"};
static const wfc_tile loose_tiles[] = {{.name = "a", .weight = 1},
                                       {.name = "b", .weight = 1},
                                       {.name = "c", .weight = 1},
                                       {.name = "d", .weight = 1}};
static const wfc_ruleset loose = {RULES(loose_tiles)};

static wfc_look_figures look_of(const wfc_ruleset *ruleset, wfc_request request,
                                const wfc_raster *outputs, size_t count, const double *small) {
    wfc_checker *checker = NULL;
    wfc_look *pooled = NULL;
    assert_int_equal(wfc_checker_create(ruleset, NULL, &checker, NULL), WFC_OK);
    assert_int_equal(wfc_look_create(checker, &pooled, NULL), WFC_OK);
    request.grid.kind = ruleset->grid;
    for (size_t i = 0; i < count; i++) {
        wfc_look *own = NULL;
        memcpy(request.grid.size, outputs[i].size, sizeof request.grid.size);
        assert_int_equal(wfc_look_create(checker, &own, NULL), WFC_OK);
        assert_int_equal(wfc_look_add(own, &request, &outputs[i], NULL), WFC_OK);
        wfc_look_merge(pooled, own);
        wfc_look_destroy(own);
    }
    wfc_look_figures figures;
    assert_int_equal(wfc_look_measure(pooled, small, &figures, NULL), WFC_OK);
    wfc_look_destroy(pooled);
    wfc_checker_destroy(checker);
    return figures;
}

static wfc_raster painted(painter *paint, uint32_t width, uint32_t height, uint32_t depth,
                          uint64_t seed) {
    const uint32_t cells = width * height * depth;
    uint32_t *values = wfc_pool_array(fixture_pool(), cells, sizeof *values);
    wfc_random random = wfc_random_seeded(seed);
    for (uint32_t cell = 0; cell < cells; cell++) {
        values[cell] = paint((int32_t)(cell % width), (int32_t)(cell / width % height),
                             (int32_t)(cell / width / height), &random);
    }
    return (wfc_raster){{width, height, depth}, values, names, .name_count = WFC_COUNT_OF(names)};
}

/* Four seeds, against small maps that hold each tile equally. */
static wfc_look_figures look_painted(const wfc_ruleset *ruleset, painter *paint) {
    const bool cube = ruleset->grid == WFC_GRID_CUBE;
    wfc_raster outputs[4];
    for (uint64_t seed = 0; seed < WFC_COUNT_OF(outputs); seed++) {
        outputs[seed] =
            cube ? painted(paint, 16, 16, 16, seed) : painted(paint, SIDE, SIDE, 1, seed);
    }
    return look_of(ruleset, PLAIN, outputs, WFC_COUNT_OF(outputs), (double[]){1, 1, 1, 1});
}

#define PAINTER(name, tile)                                                                        \
    static uint32_t name(int32_t x, int32_t y, int32_t z, wfc_random *random) {                    \
        const int32_t any = (int32_t)wfc_random_below(random, 4);                                  \
        const int32_t across = (2 * x - SIDE) * (2 * x - SIDE);                                    \
        const int32_t down = (2 * y - SIDE) * (2 * y - SIDE);                                      \
        (void)(any + across + down + z);                                                           \
        return (uint32_t)(tile);                                                                   \
    }

PAINTER(noise, any)
/* One pair of tiles in the side quarters and the other above and below: the whole has each alike.
 */
PAINTER(starburst, any % 2 + (across > down ? 2 : 0))
PAINTER(stripes, (x + 2 * y) % 5 == 0 ? 0 : 1 + wfc_random_below(random, 3))
PAINTER(lump, x < 24 && y < 24 ? 1 + any % 3 : 0)
PAINTER(scattered, wfc_random_below(random, 7) == 0 ? 1 + any % 3 : 0)
PAINTER(flood, x % 16 == 0 && y % 16 == 0 ? 1 : 0)
PAINTER(chequers, (x + y) % 2)
PAINTER(hex_diagonals, (x - y / 2 + SIDE) % 7 == 0 ? 0 : 1 + wfc_random_below(random, 3))
PAINTER(floors, z % 4)
PAINTER(all_b, 1)

static void noise_has_no_fault(void **state) {
    (void)state;
    for (wfc_grid_kind kind = WFC_GRID_SQUARE; kind <= WFC_GRID_HEX; kind++) {
        const wfc_look_figures look = look_painted(&(wfc_ruleset){kind, RULES(loose_tiles)}, noise);
        assert_int_equal(look.outputs, 4);
        assert_int_equal(look.used, 4);
        assert_near(look.variety, 4, 0.01);
        assert_true(look.from_weights < 0.02 && look.drift_with_size < 0.02);
        assert_true(look.unevenness < 0.06 && look.stripes < 0.04);
    }
}

static void a_starburst_is_uneven_though_its_shares_are_right(void **state) {
    (void)state;
    const wfc_look_figures look = look_painted(&loose, starburst);
    assert_true(look.from_weights < 0.03);
    assert_true(look.unevenness > 0.45);
}

static void stripes_show_with_their_tile_and_offset(void **state) {
    (void)state;
    const wfc_look_figures look = look_painted(&loose, stripes);
    assert_true(look.unevenness < 0.06);
    assert_near(look.stripes, 1, 1e-6);
    assert_int_equal(look.striped_tile, 0);
    assert_int_equal((look.stripe_offset[0] + 2 * look.stripe_offset[1]) % 5, 0);
    const wfc_raster large = painted(stripes, 300, 300, 1, 0);
    assert_near(look_of(&loose, PLAIN, &large, 1, NULL).stripes, 1, 1e-6);
}

static void stripes_follow_a_hex_and_a_cube(void **state) {
    (void)state;
    const wfc_look_figures hex =
        look_painted(&(wfc_ruleset){WFC_GRID_HEX, RULES(loose_tiles)}, hex_diagonals);
    assert_near(hex.stripes, 1, 1e-6);
    assert_int_equal(hex.stripe_offset[0], 0);
    const wfc_look_figures cube =
        look_painted(&(wfc_ruleset){WFC_GRID_CUBE, RULES(loose_tiles)}, floors);
    assert_near(cube.stripes, 1, 1e-6);
    assert_near(cube.unevenness, 0, 1e-9);
}

static void a_pattern_that_the_rules_force_is_no_stripe(void **state) {
    (void)state;
    assert_near(look_painted(&loose, chequers).stripes, 1, 1e-6);
    const wfc_pair same[] = {{"a", "a", .origin = {0}}, {"b", "b", .origin = {0}}};
    const wfc_ruleset forced = {RULES(loose_tiles), .forbid = {{true, same, 2}, {true, same, 2}}};
    assert_near(look_painted(&forced, chequers).stripes, 0, 1e-6);
    const wfc_sample sample = {*grid_of("ab/ba"), .pattern = 2, .symmetry = 1, .wrap = true};
    const wfc_raster output = painted(chequers, 33, 33, 1, 0);
    assert_near(look_of(&(wfc_ruleset){.sample = &sample}, PLAIN, &output, 1, NULL).stripes, 0,
                1e-6);
}

static void outputs_with_unlike_shares_make_no_stripe(void **state) {
    (void)state;
    const wfc_raster outputs[] = {painted(noise, SIDE, SIDE, 1, 0),
                                  painted(all_b, SIDE, SIDE, 1, 0)};
    assert_true(look_of(&loose, PLAIN, outputs, 2, NULL).stripes < 0.08);
}

static void a_lump_differs_from_the_same_tiles_scattered(void **state) {
    (void)state;
    const wfc_look_figures heaped = look_painted(&loose, lump);
    const wfc_look_figures spread = look_painted(&loose, scattered);
    assert_near(heaped.variety, spread.variety, 0.1);
    assert_true(heaped.unevenness > 0.8 && spread.unevenness < 0.06);
}

static void a_flooded_map_is_even_but_poor(void **state) {
    (void)state;
    const wfc_look_figures look = look_painted(&loose, flood);
    assert_near(look.unevenness, 0, 1e-9);
    assert_int_equal(look.used, 2);
    assert_true(look.variety < 1.05);
    assert_near(look.drift_with_size, 0.75 - 1.0 / 256, 1e-9);
}

static void a_graph_is_cut_by_its_edges_not_its_numbers(void **state) {
    (void)state;
    /* A path through the even nodes and then the odd, which hold different tiles. */
    enum {
        NODES = 320
    };
    wfc_edge edges[NODES - 1];
    for (uint32_t i = 0; i + 1 < NODES; i++) {
        edges[i] =
            (wfc_edge){2 * i % (NODES - 1), i + 2 == NODES ? NODES - 1 : 2 * (i + 1) % (NODES - 1),
                       WFC_FACE_POS_X};
    }
    const wfc_raster output = painted(chequers, NODES, 1, 1, 0);
    const wfc_look_figures look =
        look_of(&(wfc_ruleset){WFC_GRID_GRAPH, RULES(loose_tiles)},
                (wfc_request){.grid = {.edges = edges, .edge_count = NODES - 1}}, &output, 1, NULL);
    assert_near(look.unevenness, 0.5, 1e-9);
    assert_true(look.stripes > 0.95);
    assert_true(isnan(look.drift_with_size));
}

static void a_sample_is_measured_by_its_patterns(void **state) {
    (void)state;
    /* Its windows are aa twice, ab once and ba once. */
    const wfc_sample sample = {*grid_of("aaab/aaab"), .pattern = 2, .symmetry = 1, .wrap = true};
    const wfc_ruleset rules = {.sample = &sample};
    const wfc_look_figures copy = look_of(&rules, WRAPPED, grid_of("aabaaaba/aabaaaba"), 1, NULL);
    assert_int_equal(copy.used, 3);
    assert_near(copy.variety, 2 * sqrt(2), 1e-9);
    assert_near(copy.from_weights, 0, 1e-9);
    assert_near(look_of(&rules, PLAIN, grid_of("aaa/aaa"), 1, NULL).from_weights, 0.5, 1e-9);
}

static void cells_without_a_tile_are_left_out(void **state) {
    (void)state;
    const wfc_request holed = {.cells = grid_of("__#_")};
    const wfc_look_figures look = look_of(&loose, holed, grid_of("ab#?"), 1, NULL);
    assert_int_equal(look.used, 2);
    assert_near(look.variety, 2, 1e-9);
    assert_near(look.from_weights, 0.5, 1e-9);
    assert_true(isnan(look_of(&loose, PLAIN, grid_of("??"), 1, NULL).variety));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_has_no_fault),
        cmocka_unit_test(a_starburst_is_uneven_though_its_shares_are_right),
        cmocka_unit_test(stripes_show_with_their_tile_and_offset),
        cmocka_unit_test(stripes_follow_a_hex_and_a_cube),
        cmocka_unit_test(a_pattern_that_the_rules_force_is_no_stripe),
        cmocka_unit_test(outputs_with_unlike_shares_make_no_stripe),
        cmocka_unit_test(a_lump_differs_from_the_same_tiles_scattered),
        cmocka_unit_test(a_flooded_map_is_even_but_poor),
        cmocka_unit_test(a_graph_is_cut_by_its_edges_not_its_numbers),
        cmocka_unit_test(a_sample_is_measured_by_its_patterns),
        cmocka_unit_test(cells_without_a_tile_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

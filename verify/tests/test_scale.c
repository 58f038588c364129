/* The paths that only large rulesets and grids need. */
#include "fixtures.h"
#include "pieces/layout.h"
#include "pieces/names.h"

#include <stdlib.h>

enum {
    MANY_TILES = 16000, /* a whole table of their pairs would take 32 MB */
    SIDE = 4,
};

static void *tallied(void *context, void *block, size_t size) {
    *(size_t *)context += size;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

/* Tile i may have only tile i + 1 to its right, and any but itself below it. */
static wfc_ruleset chain_of(const char *const *names) {
    wfc_tile *tiles = wfc_pool_zeroed(fixture_pool(), MANY_TILES, sizeof *tiles);
    wfc_pair *pairs = wfc_pool_zeroed(fixture_pool(), MANY_TILES, 2 * sizeof *pairs);
    for (uint32_t i = 0; i < MANY_TILES; i++) {
        tiles[i].name = names[i];
        pairs[i] = (wfc_pair){names[i], names[(i + 1) % MANY_TILES], .origin = {0}};
        pairs[MANY_TILES + i] = (wfc_pair){names[i], names[i], .origin = {0}};
    }
    return (wfc_ruleset){.tiles = tiles,
                         .tile_count = MANY_TILES,
                         .allow[0] = {true, pairs, MANY_TILES},
                         .forbid[1] = {true, pairs + MANY_TILES, MANY_TILES}};
}

static void lists_and_pins_take_memory_in_proportion_to_the_tiles(void **state) {
    (void)state;
    const char **names = wfc_pool_array(fixture_pool(), MANY_TILES, sizeof *names);
    uint32_t *values = wfc_pool_array(fixture_pool(), MANY_TILES, sizeof *values);
    for (uint32_t i = 0; i < MANY_TILES; i++) {
        names[i] = wfc_textf(fixture_pool(), "t%u", i);
        values[i] = i;
    }
    const wfc_ruleset rules = chain_of(names);
    const wfc_raster row = {
        .size = {MANY_TILES, 1, 1}, .values = values, .names = names, .name_count = MANY_TILES};
    const wfc_request request = {.grid = {.size = {MANY_TILES, 1, 1}, .periodic = {true, true}},
                                 .cells = &row};
    size_t bytes = 0;
    wfc_checker *checker = NULL;
    wfc_verdict *verdict = NULL;
    assert_int_equal(wfc_checker_create(&rules, &(wfc_allocator){tallied, &bytes}, &checker, NULL),
                     WFC_OK);
    assert_int_equal(wfc_check_output(checker, &request, &row, 1, &verdict, NULL), WFC_OK);
    assert_in_range(bytes, 1, 1500 * MANY_TILES);

    /* Wrapped, each cell lies below itself, and nothing else is wrong. */
    assert_fails(verdict, WFC_CHECK_ADJACENCY, MANY_TILES);
    assert_int_equal(verdict->listed[0].face, WFC_FACE_POS_Y);
    for (uint32_t other = 0; other < MANY_TILES; other++) {
        assert_int_equal(wfc_pieces_fit(checker, 9000, WFC_FACE_NEG_X, other), other == 8999);
        assert_int_equal(wfc_pieces_fit(checker, 9000, WFC_FACE_POS_Y, other), other != 9000);
    }
    wfc_verdict_destroy(verdict);
    wfc_checker_destroy(checker);
}

static void each_of_many_colours_is_its_own_piece(void **state) {
    (void)state;
    enum {
        COLOURS = 600
    };
    uint32_t pixels[2 * COLOURS];
    for (uint32_t i = 0; i < WFC_COUNT_OF(pixels); i++) {
        pixels[i] = i * 0x01020304U;
    }
    const wfc_sample sample = {
        {.size = {COLOURS, 1, 1}, .values = pixels}, .pattern = 1, .symmetry = 1};
    const wfc_ruleset rules = {.sample = &sample};
    wfc_checker *checker = NULL;
    assert_int_equal(wfc_checker_create(&rules, NULL, &checker, NULL), WFC_OK);
    const wfc_raster image = {.size = {COLOURS, 2, 1}, .values = pixels};
    const uint32_t *pieces = wfc_pieces_in(checker, &image, fixture_pool());
    for (uint32_t i = 0; i < WFC_COUNT_OF(pixels); i++) {
        assert_int_equal(pieces[i], i < COLOURS ? i : WFC_NO_PIECE);
    }
    wfc_checker_destroy(checker);
}

typedef int contacts[SIDE * SIDE * SIDE][SIDE * SIDE * SIDE];

static void count_contacts(void *context, const wfc_edge *edges, size_t count) {
    contacts *between = context;
    for (const wfc_edge *edge = edges; edge < edges + count; edge++) {
        (*between)[edge->from][edge->to]++;
        (*between)[edge->to][edge->from]++;
    }
}

static void assert_neighbours_match_edges(const wfc_grid *grid) {
    contacts between = {{0}};
    wfc_visit_edges(grid, count_contacts, &between);
    for (uint32_t cell = 0; cell < wfc_cells_in(grid->size); cell++) {
        uint32_t others[WFC_MAX_FACES];
        for (uint32_t i = wfc_cells_beside(grid, cell, others); i > 0; i--) {
            between[cell][others[i - 1]]--;
        }
    }
    static const contacts none;
    assert_int_equal(memcmp(between, none, sizeof none), 0);
}

static void a_cells_neighbours_are_the_ends_of_its_edges(void **state) {
    (void)state;
    const wfc_grid_kind kinds[] = {WFC_GRID_SQUARE, WFC_GRID_CUBE, WFC_GRID_HEX};
    uint32_t admitted[WFC_COUNT_OF(kinds)] = {0};
    for (uint32_t i = 0; i < WFC_COUNT_OF(kinds) * 8 * SIDE * SIDE * SIDE; i++) {
        const uint32_t shape = i / 8 / 3;
        const wfc_grid grid = {
            .kind = kinds[i / 8 % 3],
            .size = {1 + shape % SIDE, 1 + shape / SIDE % SIDE, 1 + shape / SIDE / SIDE},
            .periodic = {i & 1, i & 2, i & 4}};
        if (wfc_layout_admit(&grid, NULL) == WFC_OK) {
            assert_neighbours_match_edges(&grid);
            admitted[i / 8 % 3]++;
        }
    }
    assert_true(admitted[0] >= SIDE * SIDE && admitted[1] >= SIDE * SIDE &&
                admitted[2] >= SIDE * SIDE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_and_pins_take_memory_in_proportion_to_the_tiles),
        cmocka_unit_test(each_of_many_colours_is_its_own_piece),
        cmocka_unit_test(a_cells_neighbours_are_the_ends_of_its_edges),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

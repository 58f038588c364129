/* Compiled rules, from a table of indices. */
#include "compile.h"

#include <math.h>
#include <stdlib.h>

#include "support/random.h"

enum {
    MOST_TILES = 70,
    MOST_PAIRS = 600,
};

typedef struct random_table {
    wfc_rule_table table;
    wfc_tile_rule tiles[MOST_TILES];
    wfc_tile_pair pairs[WFC_AXES][MOST_PAIRS];
} random_table;

static void draw_table(random_table *self, uint64_t seed) {
    wfc_random random = wfc_random_seeded(seed);
    const uint32_t faces = seed % 2 ? 4 : 6;
    const uint32_t count = 1 + wfc_random_below(&random, MOST_TILES);
    *self = (random_table){.table = {faces, self->tiles, .tile_count = count}};
    for (uint32_t tile = 0; tile < count; tile++) {
        self->tiles[tile].weight = tile;
        self->tiles[tile].links[tile % 3] = (uint8_t)wfc_random_below(&random, 1U << faces);
        for (uint32_t face = 0; face < faces; face++) {
            self->tiles[tile].sockets[face] = wfc_random_below(&random, 3) * (UINT32_MAX / 2);
        }
    }
    for (uint32_t axis = 0; axis < faces / 2; axis++) {
        wfc_tile_pair *pairs = self->pairs[axis];
        for (uint32_t i = 0; i < MOST_PAIRS; i++) {
            pairs[i].first = (wfc_tile_id)wfc_random_below(&random, count);
            pairs[i].second = (wfc_tile_id)wfc_random_below(&random, count);
        }
        const uint32_t allowed = wfc_random_below(&random, 3) * 250;
        const uint32_t forbidden = wfc_random_below(&random, 3) * 50;
        self->table.axes[axis] = (wfc_axis_rule){wfc_random_below(&random, 2), pairs, allowed,
                                                 pairs + MOST_PAIRS - forbidden, forbidden};
    }
}

static bool lists(const wfc_tile_pair *pairs, size_t count, uint32_t first, uint32_t second) {
    size_t i = 0;
    while (i < count && (pairs[i].first != first || pairs[i].second != second)) {
        i++;
    }
    return i < count;
}

static bool is_open(const wfc_tile_rule *tile, uint32_t face) {
    return (tile->links[0] | tile->links[1] | tile->links[2]) >> face & 1;
}

/* The definition in rules.h. */
static bool may_touch(const wfc_rule_table *table, uint32_t tile, uint32_t face, uint32_t other) {
    const wfc_axis_rule *axis = &table->axes[face / 2];
    const uint32_t first = face % 2 ? other : tile;
    const uint32_t second = face % 2 ? tile : other;
    return table->tiles[tile].sockets[face] == table->tiles[other].sockets[face ^ 1] &&
           is_open(&table->tiles[tile], face) == is_open(&table->tiles[other], face ^ 1) &&
           !lists(axis->forbid, axis->forbid_count, first, second) &&
           (!axis->listed_only || lists(axis->allow, axis->allow_count, first, second));
}

static void assert_supports(const wfc_rules *rules, const wfc_rule_table *table, uint32_t tile,
                            uint32_t face) {
    wfc_tile_id expected[MOST_TILES];
    uint32_t count = 0;
    for (uint32_t other = 0; other < table->tile_count; other++) {
        expected[count] = (wfc_tile_id)other;
        count += may_touch(table, tile, face, other);
    }
    const wfc_tile_set supports = wfc_rules_supports(rules, (wfc_tile_id)tile, (wfc_face)face);
    assert_int_equal(supports.count, count);
    assert_memory_equal(supports.tiles, expected, count * sizeof *expected);
}

static void supports_are_as_defined_and_outlive_the_table(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        random_table drawn;
        draw_table(&drawn, seed);
        wfc_rules *rules = NULL;
        assert_int_equal(wfc_rules_create(&drawn.table, NULL, &rules, NULL), WFC_OK);
        draw_table(&drawn, seed + 1);
        random_table same;
        draw_table(&same, seed);
        assert_int_equal(wfc_rules_tile_count(rules), same.table.tile_count);
        assert_int_equal(wfc_rules_face_count(rules), same.table.face_count);
        for (uint32_t tile = 0; tile < same.table.tile_count; tile++) {
            assert_true(wfc_rules_tile(rules, (wfc_tile_id)tile)->weight == tile);
            for (uint32_t face = 0; face < same.table.face_count; face++) {
                assert_supports(rules, &same.table, tile, face);
            }
        }
        wfc_rules_destroy(rules);
    }
}

static void assert_table_refused(wfc_rule_table table, const char *words) {
    wfc_rules *rules = (wfc_rules *)&table;
    wfc_error error;
    assert_int_equal(wfc_rules_create(&table, NULL, &rules, &error), WFC_INVALID);
    assert_null(rules);
    assert_says(&error, words);
}

static void assert_tile_refused(wfc_tile_rule tile, const char *words) {
    assert_table_refused((wfc_rule_table){4, &tile, .tile_count = 1}, words);
}

static void unsound_tables_are_refused(void **state) {
    (void)state;
    const wfc_tile_rule tile = {.weight = 1};
    const wfc_tile_pair stray = {0, 1};
    assert_table_refused((wfc_rule_table){5, &tile, .tile_count = 1}, "faces");
    assert_table_refused((wfc_rule_table){4, &tile, .tile_count = 0}, "tiles");
    assert_table_refused((wfc_rule_table){4, &tile, .tile_count = WFC_MAX_TILES + 1}, "tiles");
    assert_table_refused((wfc_rule_table){4, &tile, 1, .axes[1] = {true, .allow = &stray, 1}},
                         "axis 1");
    assert_table_refused((wfc_rule_table){4, &tile, 1, .axes[0] = {.forbid = &stray, 1}}, "axis 0");
    assert_tile_refused((wfc_tile_rule){.weight = -1}, "weight");
    assert_tile_refused((wfc_tile_rule){.weight = NAN}, "weight");
    assert_tile_refused((wfc_tile_rule){.weight = INFINITY}, "weight");
    assert_tile_refused((wfc_tile_rule){.links = {3, 6}}, "two links");
    assert_tile_refused((wfc_tile_rule){.links = {1 << WFC_FACE_POS_Z}}, "face");
    assert_tile_refused((wfc_tile_rule){.inner_faces = 1 << WFC_FACE_POS_Z}, "face");
}

static void the_most_tiles_can_all_touch(void **state) {
    (void)state;
    wfc_tile_rule *tiles = calloc(WFC_MAX_TILES, sizeof *tiles);
    wfc_rules *rules = NULL;
    const wfc_rule_table table = {4, tiles, .tile_count = WFC_MAX_TILES};
    assert_int_equal(wfc_rules_create(&table, NULL, &rules, NULL), WFC_OK);
    free(tiles);
    const wfc_tile_set supports = wfc_rules_supports(rules, WFC_MAX_TILES - 1, WFC_FACE_NEG_Y);
    assert_int_equal(supports.count, WFC_MAX_TILES);
    assert_int_equal(supports.tiles[WFC_MAX_TILES - 1], WFC_MAX_TILES - 1);
    wfc_rules_destroy(rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(supports_are_as_defined_and_outlive_the_table),
        cmocka_unit_test(unsound_tables_are_refused),
        cmocka_unit_test(the_most_tiles_can_all_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

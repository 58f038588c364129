#include "fixtures.h"
#include "lint/lint.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>

/* The remarks on one topic, a line each, after "E" for an error or "W" for a warning. */
static const char *remarks_on(wfc_topic topic, const wfc_ruleset *ruleset, wfc_request request) {
    wfc_checker *checker = NULL;
    request.grid.kind = ruleset->grid;
    memcpy(request.grid.size, request.cells ? request.cells->size : (uint32_t[]){3, 3, 1},
           sizeof request.grid.size);
    assert_int_equal(wfc_checker_create(ruleset, NULL, &checker, NULL), WFC_OK);
    wfc_model *model = NULL;
    assert_int_equal(wfc_model_create(ruleset, NULL, &model, NULL), WFC_OK);
    wfc_lint lint = {.checker = checker,
                     .model = model,
                     .request = &request,
                     .pool = fixture_pool(),
                     .max_missing = 5,
                     .budget = topic == WFC_TOPIC_UNSATISFIABLE ? WFC_ORACLE_DEFAULT_BUDGET : 0};
    assert_int_equal(wfc_lint_run(&lint, NULL), WFC_OK);
    wfc_error *lines = wfc_pool_zeroed(fixture_pool(), 1, sizeof *lines);
    for (size_t i = 0; i < lint.count; i++) {
        if (lint.remarks[i].topic == topic) {
            wfc_say(lines, "%c %s\n", "NWE"[lint.remarks[i].severity], lint.remarks[i].message);
        }
    }
    wfc_model_destroy(model);
    wfc_checker_destroy(checker);
    return lines->message;
}

static void a_misspelt_socket_strands_its_tile(void **state) {
    (void)state;
    const wfc_socket grass = WFC_SOCKET("grass");
    const wfc_tile tiles[] = {{.name = "field", .body.sockets = {grass, grass}},
                              {.name = "hut", .body.sockets = {WFC_SOCKET("grsas"), grass}}};
    const wfc_ruleset rules = {RULES(tiles)};
    assert_string_equal(
        remarks_on(WFC_TOPIC_SPELLING, &rules, PLAIN),
        "W only the +x face of \"hut\" has the label \"grsas\"; did you mean \"grass\"?\n");
    assert_string_equal(remarks_on(WFC_TOPIC_UNPLACEABLE, &rules, PLAIN), "");
    assert_string_equal(
        remarks_on(WFC_TOPIC_UNPLACEABLE, &rules, WRAPPED),
        "E \"hut\" can never be placed: no usable tile fits its +x face (socket grsas)\n");
}

static void tiles_are_confined_by_what_they_need(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{.name = "A"}, {.name = "B"}, {.name = "C"}, {.name = "D"}};
    const wfc_pair pairs[] = {
        {"A", "B", .origin = {0}}, {"B", "C", .origin = {0}}, {"C", "C", .origin = {0}}};
    const wfc_ruleset rules = {RULES(tiles), .allow[0] = {true, pairs, 3}};
    assert_string_equal(remarks_on(WFC_TOPIC_BORDER, &rules, PLAIN),
                        "W \"A\" can only stand on a border: no usable tile fits its -x face\n"
                        "W \"B\" can only stand near a border, as can all that fits its -x face\n");
    assert_string_equal(
        remarks_on(WFC_TOPIC_UNPLACEABLE, &rules, PLAIN),
        "E \"D\" can never be placed: no usable tile fits its +x face or -x face\n");
    assert_string_equal(remarks_on(WFC_TOPIC_GROUPS, &rules, PLAIN), "");
}

static void groups_that_never_meet_are_named(void **state) {
    (void)state;
    const wfc_socket sea = WFC_SOCKET("sea");
    const wfc_tile tiles[] = {
        {.name = "a"}, {.name = "b", .body.sockets = {sea, sea, sea, sea}}, {.name = "c"}};
    assert_mentions(remarks_on(WFC_TOPIC_GROUPS, &(wfc_ruleset){RULES(tiles)}, PLAIN),
                    "2 groups that can never meet: {\"a\", \"c\"} {\"b\"}");
}

/* Tile i has a corner of sea for each bit of i: north-west, north-east, south-west, south-east. */
static wfc_tile corner_tile(uint32_t i) {
    static const char *const labels[4][2] = {
        {"land", "land"}, {"sea", "land"}, {"land", "sea"}, {"sea", "sea"}};
    const uint32_t edges[] = {(i >> 1 & 1) | (i >> 2 & 2), (i & 1) | (i >> 1 & 2), i >> 2, i & 3};
    wfc_tile tile = {.name = wfc_textf(fixture_pool(), "t%u", i)};
    for (wfc_face face = 0; face < 4; face++) {
        tile.body.sockets[face] = (wfc_socket){labels[edges[face]], 2, 1};
    }
    return tile;
}

static void any_tile_taken_from_a_set_of_corners_is_named(void **state) {
    (void)state;
    wfc_tile tiles[16];
    for (uint32_t gone = 0; gone < 16; gone++) {
        for (uint32_t i = 0; i < 16; i++) {
            tiles[i] = corner_tile((gone + 1 + i) % 16);
        }
        const wfc_socket *sockets = tiles[15].body.sockets;
        char expected[128];
        snprintf(expected, sizeof expected,
                 "W no tile has the faces -x [%s %s], -y [%s %s], +x [%s %s], +y [%s %s]\n",
                 sockets[1].labels[0], sockets[1].labels[1], sockets[3].labels[0],
                 sockets[3].labels[1], sockets[0].labels[0], sockets[0].labels[1],
                 sockets[2].labels[0], sockets[2].labels[1]);
        assert_string_equal(
            remarks_on(WFC_TOPIC_MISSING, &(wfc_ruleset){.tiles = tiles, .tile_count = 15}, PLAIN),
            expected);
    }
    assert_string_equal(remarks_on(WFC_TOPIC_MISSING, &(wfc_ruleset){RULES(tiles)}, PLAIN), "");
}

static const wfc_grid_kind GRIDS[] = {WFC_GRID_SQUARE, WFC_GRID_CUBE, WFC_GRID_HEX};

/* Face f of tile `code` has the label that is digit f of the code. With links it is open if that
 * is 1. */
static wfc_tile coded_tile(wfc_grid_kind grid, uint32_t code, uint32_t base, bool links) {
    static const char *const labels[] = {"a", "b", "c"};
    wfc_tile tile = {.name = wfc_textf(fixture_pool(), "t%u", code)};
    tile.body.links[0] = links ? (uint8_t)code : 0;
    for (wfc_face face = 0; !links && face < wfc_faces_of(grid); face++, code /= base) {
        tile.body.sockets[face] = (wfc_socket){&labels[code % base], 1, 1};
    }
    return tile;
}

static bool describes(const char *line, wfc_grid_kind grid, const wfc_tile *tile) {
    bool all = true;
    for (wfc_face face = 0; face < wfc_faces_of(grid); face++) {
        const char *const *label = tile->body.sockets[face].labels;
        const char *state = wfc_has_face(tile->body.links[0], face) ? "open" : "shut";
        char side[32];
        snprintf(side, sizeof side, " %s %s", wfc_checked_face_name(grid, face),
                 label ? *label : state);
        all &= strstr(line, side) != NULL;
    }
    return all;
}

/* Shuffles a complete set and drops the last tile. Returns the one remark that this causes. */
static const char *drop_one(wfc_grid_kind grid, wfc_tile *tiles, uint32_t count,
                            wfc_random *random) {
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t other = wfc_random_below(random, i + 1);
        const wfc_tile tile = tiles[other];
        tiles[other] = tiles[i];
        tiles[i] = tile;
    }
    const wfc_ruleset rules = {.grid = grid, .tiles = tiles, .tile_count = count - 1};
    const char *line = remarks_on(WFC_TOPIC_MISSING, &rules, PLAIN);
    assert_mentions(line, "W no tile has the faces");
    assert_string_equal(strchr(line, '\n'), "\n");
    return line;
}

static void assert_complete(wfc_grid_kind grid, const wfc_tile *tiles, uint32_t count) {
    const wfc_ruleset rules = {.grid = grid, .tiles = tiles, .tile_count = count};
    assert_string_equal(remarks_on(WFC_TOPIC_MISSING, &rules, PLAIN), "");
}

static void any_tile_taken_from_a_complete_set_is_named(void **state) {
    (void)state;
    static const struct {
        uint32_t base;
        bool links;
        uint32_t trials;
    } styles[] = {{2, false, 8}, {2, true, 8}, {3, false, 2}};
    wfc_random random = wfc_random_seeded(1);
    wfc_tile *tiles = wfc_pool_array(fixture_pool(), 729, sizeof *tiles);
    for (size_t i = 0; i < WFC_COUNT_OF(GRIDS) * WFC_COUNT_OF(styles); i++) {
        const wfc_grid_kind grid = GRIDS[i % WFC_COUNT_OF(GRIDS)];
        const size_t style = i / WFC_COUNT_OF(GRIDS);
        uint32_t count = 1;
        for (uint32_t face = 0; face < wfc_faces_of(grid); face++) {
            count *= styles[style].base;
        }
        for (uint32_t code = 0; code < count; code++) {
            tiles[code] = coded_tile(grid, code, styles[style].base, styles[style].links);
        }
        assert_complete(grid, tiles, count);
        for (uint32_t trial = 0; trial < styles[style].trials; trial++) {
            const char *line = drop_one(grid, tiles, count, &random);
            assert_true(describes(line, grid, &tiles[count - 1]));
        }
    }
}

/* The codes of two labels that a tile's variants have, as a set. */
static uint64_t orbit_of(wfc_grid_kind grid, wfc_variants variants, uint32_t code) {
    uint64_t orbit = 0;
    for (uint32_t k = 0; k < wfc_orientations_of(grid); k++) {
        uint32_t moved = 0;
        for (wfc_face face = 0; face < wfc_faces_of(grid); face++) {
            moved |= (code >> face & 1U) << wfc_face_landing(grid, k, face);
        }
        orbit |= (uint64_t)wfc_variants_include(grid, variants, k) << moved;
    }
    return orbit;
}

static void check_turning_set(wfc_grid_kind grid, wfc_variants variants, bool links,
                              wfc_random *random) {
    wfc_tile *tiles = wfc_pool_array(fixture_pool(), 64, sizeof *tiles);
    uint32_t count = 0;
    for (uint32_t code = 0; code < 1U << wfc_faces_of(grid); code++) {
        const uint64_t orbit = orbit_of(grid, variants, code);
        if (wfc_lowest_bit(orbit) == code) {
            tiles[count] = coded_tile(grid, code, 2, links);
            tiles[count].weight = code;
            tiles[count++].variants = wfc_bit_count(orbit) > 1 ? variants : WFC_VARIANTS_NONE;
        }
    }
    assert_complete(grid, tiles, count);
    for (uint32_t trial = 0; trial < 4; trial++) {
        const char *line = drop_one(grid, tiles, count, random);
        const uint64_t orbit = orbit_of(grid, variants, (uint32_t)tiles[count - 1].weight);
        bool named = false;
        for (uint64_t rest = orbit; rest != 0; rest &= rest - 1) {
            const wfc_tile variant = coded_tile(grid, wfc_lowest_bit(rest), 2, links);
            named |= describes(line, grid, &variant);
        }
        assert_true(named);
        if (wfc_bit_count(orbit) > 1) {
            const char *note =
                wfc_textf(fixture_pool(), "(in %u orientations)", wfc_bit_count(orbit));
            assert_mentions(line, note);
        }
    }
}

static void the_orientations_of_a_missing_tile_are_one_remark(void **state) {
    (void)state;
    wfc_random random = wfc_random_seeded(2);
    for (size_t i = 0; i < 2 * WFC_COUNT_OF(GRIDS); i++) {
        const wfc_grid_kind grid = GRIDS[i / 2];
        check_turning_set(grid, WFC_VARIANTS_ROTATE, i % 2 != 0, &random);
        check_turning_set(grid, WFC_VARIANTS_MIRROR_X, i % 2 != 0, &random);
        check_turning_set(grid, grid == WFC_GRID_CUBE ? WFC_VARIANTS_CUBE : WFC_VARIANTS_ALL,
                          i % 2 != 0, &random);
    }
}

/* Land rises by a step at a time along a row, and freely down a column. */
static void only_neighbours_that_play_a_part_are_named(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{.name = "0"}, {.name = "1"}, {.name = "2"}, {.name = "3"}};
    const wfc_pair cliffs[] = {
        {"0", "2", .origin = {0}}, {"0", "3", .origin = {0}}, {"1", "3", .origin = {0}}};
    const wfc_ruleset rules = {RULES(tiles), .forbid[0] = {true, cliffs, 3}};
    assert_string_equal(remarks_on(WFC_TOPIC_MISSING, &rules, PLAIN),
                        "W no tile fits between \"0\" at -x, \"3\" at +x\n");
}

static void neighbours_that_cannot_stand_together_miss_no_tile(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}, {.name = "d"}};
    const wfc_pair alike[] = {{"a", "a", .origin = {0}},
                              {"b", "b", .origin = {0}},
                              {"c", "c", .origin = {0}},
                              {"d", "d", .origin = {0}}};
    wfc_ruleset rules = {WFC_GRID_HEX, tiles, 3,
                         .forbid = {{true, alike, 3}, {true, alike, 3}, {true, alike, 3}}};
    /* Round a hex, three colours can all be in use, which leaves none for the middle. */
    assert_mentions(remarks_on(WFC_TOPIC_MISSING, &rules, PLAIN),
                    "no tile fits between \"c\" at west, \"a\" at north-west, \"b\" at north-east "
                    "(in 12 orientations)\n");
    rules = (wfc_ruleset){WFC_GRID_HEX, RULES(tiles),
                          .allow = {{true, alike, 4}, {true, alike, 4}, {true, alike, 4}}};
    assert_string_equal(remarks_on(WFC_TOPIC_MISSING, &rules, PLAIN), "");
}

static void a_conflict_is_cut_down_to_the_demands_that_cause_it(void **state) {
    (void)state;
    const wfc_count_demand counts[] = {{"-", 0, 5, 0}, {"s", 0, 0, 0}};
    wfc_request request = {.cells = grid_of("._./___/_e_"),
                           .links = {.closed = true, .acyclic = true},
                           .counts = counts,
                           .count_count = 2};
    assert_string_equal(remarks_on(WFC_TOPIC_UNSATISFIABLE, &pipes, request), "");
    request.cells = grid_of("._./#__/._e");
    assert_string_equal(
        remarks_on(WFC_TOPIC_UNSATISFIABLE, &pipes, request),
        "E 3x3 has no solution with --closed, \"e\" at (2, 2); each is needed for the conflict\n");
    request.cells = grid_of(".s./___/.__");
    assert_mentions(remarks_on(WFC_TOPIC_UNSATISFIABLE, &pipes, request),
                    "with --count s=0..0, \"s\" at (1, 0);");
}

/* Each tile's number must be one more than that on its left. */
static void a_conflict_among_many_tiles_is_found_too(void **state) {
    (void)state;
    enum {
        COUNT = 100
    };
    wfc_tile *tiles = wfc_pool_array(fixture_pool(), COUNT, sizeof *tiles);
    wfc_pair pairs[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        tiles[i] = (wfc_tile){.name = wfc_textf(fixture_pool(), "%u", i), .weight = 1};
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        pairs[i] = (wfc_pair){tiles[i].name, tiles[(i + 1) % COUNT].name, .origin = {0}};
    }
    const wfc_ruleset rules = {
        .tiles = tiles, .tile_count = COUNT, .allow[0] = {true, pairs, COUNT}};
    assert_string_equal(
        remarks_on(WFC_TOPIC_UNSATISFIABLE, &rules, (wfc_request){.cells = grid_of("1_3/5_7")}),
        "");
    assert_string_equal(
        remarks_on(WFC_TOPIC_UNSATISFIABLE, &rules, (wfc_request){.cells = grid_of("1_3/5_8")}),
        "E 3x2 has no solution with \"5\" at (0, 1), \"8\" at (2, 1); each is needed for the "
        "conflict\n");
}

/* Beside the lists, joints with from one piece to hundreds, so that every form of set occurs. */
static void supports_are_what_fits_in_every_form(void **state) {
    (void)state;
    enum {
        COUNT = 300,
        MOST_PAIRS = 3000
    };
    static const char *const labels[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"};
    wfc_random random = wfc_random_seeded(3);
    wfc_tile *tiles = wfc_pool_zeroed(fixture_pool(), COUNT, sizeof *tiles);
    wfc_pair *pairs = wfc_pool_zeroed(fixture_pool(), MOST_PAIRS, sizeof *pairs);
    for (uint32_t i = 0; i < 4 * COUNT; i++) {
        const uint32_t label = wfc_lowest_bit(wfc_random_below(&random, 256) | 256U);
        tiles[i / 4].name = wfc_textf(fixture_pool(), "t%u", i / 4);
        tiles[i / 4].body.sockets[i % 4] = (wfc_socket){&labels[label], 1, 1};
    }
    for (uint32_t i = 0; i < MOST_PAIRS; i++) {
        pairs[i].first = tiles[wfc_random_below(&random, i % 2 ? COUNT : 9)].name;
        pairs[i].second = tiles[wfc_random_below(&random, COUNT)].name;
    }
    const wfc_ruleset rules = {.tiles = tiles,
                               .tile_count = COUNT,
                               .allow[0] = {true, pairs, MOST_PAIRS},
                               .forbid = {{true, pairs, 100}, {true, pairs, MOST_PAIRS}}};
    wfc_checker *checker = NULL;
    wfc_piece_supports supports;
    assert_int_equal(wfc_checker_create(&rules, NULL, &checker, NULL), WFC_OK);
    assert_true(wfc_find_supports(checker, fixture_pool(), &supports));
    for (uint32_t side = 0; side < 4 * COUNT; side++) {
        const wfc_piece_set *set = wfc_supports_of(&supports, side / 4, side % 4);
        uint64_t room[WFC_LINT_MAX_WORDS];
        const uint64_t *bits = wfc_set_as_bits(set, supports.words, room);
        uint32_t size = 0;
        for (uint32_t other = 0; other < COUNT; other++) {
            uint64_t others[WFC_LINT_MAX_WORDS];
            const bool fits = wfc_pieces_fit(checker, side / 4, side % 4, other);
            const uint64_t *theirs = wfc_set_as_bits(wfc_supports_of(&supports, other, side % 4),
                                                     supports.words, others);
            assert_int_equal(wfc_set_holds(set, other), fits);
            assert_int_equal(wfc_bits_has(bits, other), fits);
            assert_int_equal(wfc_set_holds(wfc_kin_of(&supports, side / 4, side % 4), other),
                             wfc_bits_equal(bits, theirs, supports.words));
            size += fits;
        }
        assert_int_equal(set->size, size);
    }
    wfc_checker_destroy(checker);
}

static void *tallied(void *context, void *block, size_t size) {
    *(size_t *)context += size;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

/* No tile lies beside itself, and the last fits nothing on its right. */
static void memory_follows_the_rules_as_written(void **state) {
    (void)state;
    enum {
        COUNT = 20000
    };
    wfc_tile *tiles = wfc_pool_zeroed(fixture_pool(), COUNT, sizeof *tiles);
    wfc_pair *pairs = wfc_pool_zeroed(fixture_pool(), COUNT, sizeof *pairs);
    for (uint32_t i = 0; i < COUNT; i++) {
        tiles[i].name = pairs[i].first = pairs[i].second = wfc_textf(fixture_pool(), "t%u", i);
    }
    const wfc_socket edge = WFC_SOCKET("edge");
    tiles[COUNT - 1].body.sockets[WFC_FACE_POS_X] = edge;
    const wfc_ruleset rules = {.tiles = tiles,
                               .tile_count = COUNT,
                               .forbid = {{true, pairs, COUNT}, {true, pairs, COUNT}}};
    size_t bytes = 0;
    wfc_pool pool = wfc_pool_make(&(wfc_allocator){tallied, &bytes});
    wfc_checker *checker = NULL;
    wfc_piece_supports supports;
    assert_int_equal(wfc_checker_create(&rules, NULL, &checker, NULL), WFC_OK);
    assert_true(wfc_find_supports(checker, &pool, &supports));
    assert_in_range(bytes, 1, 2000 * COUNT);
    wfc_pool_release(&pool);
    wfc_checker_destroy(checker);
    assert_string_equal(
        remarks_on(WFC_TOPIC_BORDER, &rules, PLAIN),
        "W \"t19999\" can only stand on a border: no usable tile fits its +x face (socket edge)\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_socket_strands_its_tile),
        cmocka_unit_test(tiles_are_confined_by_what_they_need),
        cmocka_unit_test(groups_that_never_meet_are_named),
        cmocka_unit_test(any_tile_taken_from_a_set_of_corners_is_named),
        cmocka_unit_test(any_tile_taken_from_a_complete_set_is_named),
        cmocka_unit_test(the_orientations_of_a_missing_tile_are_one_remark),
        cmocka_unit_test(only_neighbours_that_play_a_part_are_named),
        cmocka_unit_test(neighbours_that_cannot_stand_together_miss_no_tile),
        cmocka_unit_test(a_conflict_is_cut_down_to_the_demands_that_cause_it),
        cmocka_unit_test(a_conflict_among_many_tiles_is_found_too),
        cmocka_unit_test(supports_are_what_fits_in_every_form),
        cmocka_unit_test(memory_follows_the_rules_as_written),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}

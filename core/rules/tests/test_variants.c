/* Orientations, merging and sockets. */
#include "compile.h"

#include "rules/orient.h"

#include <math.h>

#define LINK(a, b) (1 << (a) | 1 << (b))

static void identical_variants_merge_into_the_lowest(void **state) {
    (void)state;
    const wfc_point swerve[] = {{{-0.5, 0, 0}}, {{0, 0.3, 0}}, {{0.5, 0, 0}}};
    const wfc_timing_key ease[] = {{0, 0}, {0.5, 0.2}, {1, 1}};
    const wfc_tile tiles[] = {
        {"floor", 4, .variants = WFC_VARIANTS_NONE},
        {"bend", 2, WFC_VARIANTS_ALL, .body.links = {LINK(RIGHT, DOWN)}},
        {"bridge", 1, WFC_VARIANTS_ALL, .body.links = {LINK(LEFT, RIGHT), LINK(UP, DOWN)}},
        {"swerve", 1, WFC_VARIANTS_FLIP, .body = {.paths = &(wfc_path){swerve, 3, NULL, 0}, 1}},
        {"eased", 1, WFC_VARIANTS_FLIP, .body = {.paths = &(wfc_path){swerve, 3, ease, 3}, 1}},
        {"end", 1, WFC_VARIANTS_MIRROR_Y, .body.links = {1 << UP}},
    };
    const wfc_ruleset ruleset = {TILES(tiles)};
    wfc_model *model = compile(&ruleset);
    assert_names(model, "floor,bend 0,bend 1,bend 2,bend 3,bridge 0,swerve 0,swerve 2,"
                        "eased 0,eased 2,eased 4,eased 6,end 0,end 6");
    assert_int_equal(entry_named(model, "bend 1")->shape.links[0], LINK(RIGHT, UP));
    assert_string_equal(entry_named(model, "bend 4")->name, "bend 3");
    assert_string_equal(entry_named(model, "floor 0")->name, "floor");
    assert_true(entry_named(model, "swerve 6")->shape.paths->points[1].at[1] == -0.3);
    assert_true(wfc_rules_tile(model->rules, 4)->weight == 2);
    assert_true(touches(model, "bend 0", RIGHT, "swerve 2"));
    assert_false(touches(model, "bend 0", RIGHT, "floor"));
    wfc_model_destroy(model);
}

/* Two tiles that fit side by side, and whose other sides tell all their orientations apart. */
static wfc_model *compile_halves(wfc_grid_kind kind, wfc_socket edge, wfc_tile tiles[2],
                                 wfc_ruleset *ruleset) {
    static const char *const marks[] = {"p", "q", "r", "s", "t", "u"};
    for (uint32_t i = 0; i < 2; i++) {
        tiles[i] =
            (wfc_tile){i ? "b" : "a", 1,
                       .variants = kind == WFC_GRID_CUBE ? WFC_VARIANTS_CUBE : WFC_VARIANTS_ALL};
        for (uint32_t face = 0; face < wfc_grid_face_count(kind); face++) {
            tiles[i].body.sockets[face] = face == i ? edge : (wfc_socket){&marks[face], 1, 1};
        }
    }
    *ruleset = (wfc_ruleset){.grid = kind, .tiles = tiles, .tile_count = 2};
    return compile(ruleset);
}

static uint32_t face_with_edge(const wfc_entry *entry) {
    uint32_t face = 0;
    while (entry->shape.sockets[face].columns < 2) {
        face++;
    }
    return face;
}

static void uneven_edges_join_only_when_turned_together(void **state) {
    (void)state;
    static const char *const paint[] = {"grass", "water", "rock", "snow", "mud", "ice"};
    static const struct {
        wfc_grid_kind kind;
        wfc_socket edge;
        uint32_t orientations;
    } cases[] = {{WFC_GRID_SQUARE, {paint, 2, 1}, 8},
                 {WFC_GRID_HEX, {paint, 2, 1}, 12},
                 {WFC_GRID_CUBE, {paint, 3, 2}, 48}};
    for (size_t c = 0; c < WFC_COUNT_OF(cases); c++) {
        wfc_tile tiles[2];
        wfc_ruleset ruleset;
        wfc_model *model = compile_halves(cases[c].kind, cases[c].edge, tiles, &ruleset);
        const uint32_t count = cases[c].orientations;
        assert_int_equal(model->entry_count, 2 * count);
        for (uint32_t a = 0; a < count; a++) {
            for (uint32_t b = 0; b < count; b++) {
                const wfc_entry *first = &model->entries[a];
                assert_int_equal(touches(model, first->name, face_with_edge(first),
                                         model->entries[count + b].name),
                                 a == b);
            }
        }
        wfc_model_destroy(model);
    }
}

static void paint_turns_anticlockwise(void **state) {
    (void)state;
    wfc_tile tiles[] = {{"a", 1, WFC_VARIANTS_ALL, .body.sockets = {WFC_SOCKET("top", "bottom")}}};
    wfc_ruleset ruleset = {TILES(tiles)};
    wfc_model *model = compile(&ruleset);
    assert_string_equal(entry_named(model, "a 1")->shape.sockets[UP].labels[0], "top");
    assert_string_equal(entry_named(model, "a 2")->shape.sockets[LEFT].labels[0], "bottom");
    assert_string_equal(entry_named(model, "a 4")->shape.sockets[LEFT].labels[0], "top");
    assert_string_equal(entry_named(model, "a 5")->shape.sockets[UP].labels[0], "bottom");
    wfc_model_destroy(model);
    ruleset.grid = WFC_GRID_HEX;
    model = compile(&ruleset);
    assert_string_equal(entry_named(model, "a 1")->shape.sockets[WFC_FACE_NORTH_EAST].labels[0],
                        "top");
    wfc_model_destroy(model);
}

static void a_slope_needs_the_mirrored_face(void **state) {
    (void)state;
    static const char *const profile[] = {"rock", "rock", "rock", "air"};
    const wfc_tile tiles[] = {{"slope", 1, WFC_VARIANTS_ALL, .body.sockets = {{profile, 2, 2}}}};
    const wfc_ruleset ruleset = {.grid = WFC_GRID_CUBE, TILES(tiles)};
    wfc_model *model = compile(&ruleset);
    assert_false(touches(model, "slope 0", RIGHT, "slope 2"));
    assert_true(touches(model, "slope 0", RIGHT, "slope 4"));
    wfc_model_destroy(model);
}

static void pixels_make_sockets(void **state) {
    (void)state;
    const uint32_t shore[] = {1, 1, 2, 2};
    const uint32_t sea[] = {2, 2, 2, 2};
    const wfc_tile tiles[] = {
        {"shore", 1, WFC_VARIANTS_ALL, .images = &(wfc_raster){{2, 2, 1}, .values = shore}, 1},
        {"sea", 1, WFC_VARIANTS_ALL, .images = &(wfc_raster){{2, 2, 1}, .values = sea}, 1},
    };
    const wfc_ruleset ruleset = {TILES(tiles), .pixel_sockets = true};
    wfc_model *model = compile(&ruleset);
    assert_names(model, "shore 0,shore 1,shore 2,shore 3,sea 0");
    assert_true(touches(model, "shore 0", DOWN, "sea"));
    assert_true(touches(model, "shore 1", RIGHT, "sea"));
    assert_false(touches(model, "shore 0", UP, "sea"));
    assert_false(touches(model, "shore 0", RIGHT, "shore 2"));
    wfc_model_destroy(model);
}

static void pairs_hold_as_written(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{"sky", .weight = 1},
                              {"grass", .weight = 1},
                              {"soil", .weight = 1},
                              {"end", 1, WFC_VARIANTS_ROTATE, .body.links = {1 << RIGHT}}};
    const wfc_pair layers[] = {{"sky", .second = "grass"}, {"grass", .second = "soil"}};
    const wfc_pair clashes[] = {{"end", .second = "sky"}, {"end 0", .second = "end 2"}};
    const wfc_ruleset ruleset = {TILES(tiles), .allow[1] = PAIRS(layers),
                                 .forbid[0] = PAIRS(clashes)};
    wfc_model *model = compile(&ruleset);
    assert_true(touches(model, "grass", UP, "sky") && touches(model, "grass", DOWN, "soil"));
    assert_false(touches(model, "grass", DOWN, "sky") || touches(model, "grass", UP, "soil"));
    assert_false(touches(model, "end 3", RIGHT, "sky") || touches(model, "end 0", RIGHT, "end 2"));
    assert_true(touches(model, "end 3", LEFT, "sky") && touches(model, "soil", RIGHT, "sky"));
    wfc_model_destroy(model);
}

static void neighbours_turn_with_their_tiles(void **state) {
    (void)state;
    const wfc_tile tiles[] = {{"Red Cube (1)", 1, .symmetry = 'X'},
                              {"a/line", 1, .symmetry = 'I'},
                              {"slash", 1, .symmetry = '\\'},
                              {"bend", 1, .symmetry = 'L'}};
    const wfc_pair pairs[] = {{"Red Cube (1) 3", .second = "a/line"},
                              {"bend", .second = "slash 1"}};
    const wfc_ruleset ruleset = {TILES(tiles), .neighbours = PAIRS(pairs)};
    wfc_model *model = compile(&ruleset);
    assert_names(model, "Red Cube (1) 0,a/line 0,a/line 1,slash 0,slash 1,"
                        "bend 0,bend 1,bend 2,bend 3");
    assert_true(touches(model, "a/line 0", RIGHT, "Red Cube (1)"));
    assert_true(touches(model, "a/line 1", DOWN, "Red Cube (1)"));
    assert_false(touches(model, "a/line 1", RIGHT, "Red Cube (1)"));
    assert_true(touches(model, "bend 1", UP, "slash 0") &&
                touches(model, "bend 1", LEFT, "slash 0"));
    assert_false(touches(model, "bend 1", UP, "slash 1") ||
                 touches(model, "bend 0", LEFT, "slash 1"));
    wfc_model_destroy(model);
}

static void faults_are_named_with_their_place(void **state) {
    (void)state;
    const wfc_point astray[] = {{{-0.5, 0, 0}}, {{0.4, 0, 0}}};
    const wfc_part apart[] = {{.at = {0}}, {.at = {1, 1}}};
    const wfc_part leaking[] = {{.links = {1 << RIGHT}}, {.at = {1}}};
    const struct {
        wfc_tile tile;
        const char *words;
    } cases[] = {
        {{"grass", .origin = {"x.json", 7}}, "x.json:7: two tiles are named \"grass\""},
        {{"grass 0", .weight = 1}, "both a tile and a variant"},
        {{"a|b", .weight = 1}, "a name may not"},
        {{"a ", .weight = 1}, "end with a space"},
        {{" a", .weight = 1}, "begin or end with a space"},
        {{"a", .weight = NAN}, "weight"},
        {{"a", .symmetry = 'Q'}, "symmetry"},
        {{"a", .variants = WFC_VARIANTS_CUBE}, "variants"},
        {{"a", .body.links = {3, 6}}, "in two of its links"},
        {{"a", .body.links = {1 << WFC_FACE_POS_Z}}, "grid lacks"},
        {{"a", .symmetry = 'L', .body.links = {LINK(LEFT, RIGHT)}}, "symmetry L"},
        {{"a", .body = {.paths = &(wfc_path){astray, 2, NULL, 0}, 1}}, "ends at (0.4, 0, 0)"},
        {{"a", .parts = apart, .part_count = 2}, "hang together"},
        {{"a", .parts = leaking, .part_count = 2}, "one side only"},
    };
    wfc_tile tiles[2] = {{"grass", 1, .variants = WFC_VARIANTS_ROTATE}};
    wfc_pair pairs[] = {{"grass", "gras 1", .origin = {"x.json", 9}}};
    const wfc_ruleset ruleset = {TILES(tiles), .forbid[0] = PAIRS(pairs)};
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        tiles[1] = cases[i].tile;
        assert_refused(&ruleset, cases[i].words);
    }
    tiles[1] = (wfc_tile){.name = "a"};
    assert_refused(&ruleset, "x.json:9: unknown tile \"gras\"; did you mean \"grass\"?");
    pairs->second = "grass 4";
    assert_refused(&ruleset, "no variant 4");
}

static void faces_turn_as_their_centres_do(void **state) {
    (void)state;
    static const uint32_t counts[] = {[WFC_GRID_SQUARE] = WFC_SQUARE_ORIENTATIONS,
                                      [WFC_GRID_CUBE] = WFC_MAX_ORIENTATIONS,
                                      [WFC_GRID_HEX] = 12,
                                      [WFC_GRID_GRAPH] = WFC_MAX_ORIENTATIONS};
    for (wfc_grid_kind kind = 0; kind < WFC_COUNT_OF(counts); kind++) {
        for (uint32_t k = 0; k < counts[kind]; k++) {
            for (wfc_face face = 0; face < wfc_grid_face_count(kind); face++) {
                const wfc_point moved = wfc_orient_point(kind, k, wfc_face_centre(kind, face));
                assert_int_equal(wfc_orient_face(kind, k, face), wfc_face_at(kind, moved));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(identical_variants_merge_into_the_lowest),
        cmocka_unit_test(uneven_edges_join_only_when_turned_together),
        cmocka_unit_test(paint_turns_anticlockwise),
        cmocka_unit_test(a_slope_needs_the_mirrored_face),
        cmocka_unit_test(pixels_make_sockets),
        cmocka_unit_test(pairs_hold_as_written),
        cmocka_unit_test(neighbours_turn_with_their_tiles),
        cmocka_unit_test(faults_are_named_with_their_place),
        cmocka_unit_test(faces_turn_as_their_centres_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

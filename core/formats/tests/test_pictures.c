#include "fixture.h"

#include "formats/render/sketch.h"
#include "formats/syntax/color.h"

static const uint32_t IN_ORDER[] = {0, 1, 2, 3};

static wfc_scene scene_of(fixture *test, const char *rules, const char *const *names,
                          uint32_t width, uint32_t height, uint32_t depth) {
    wfc_document *document = read_rules(test, "r.json", rules, NULL);
    assert_int_equal(wfc_prepare_output(document, "out.png", NULL), WFC_OK);
    return (wfc_scene){
        .document = document,
        .output = {{width, height, depth}, IN_ORDER, names, width * height * depth, NULL, NULL}};
}

static wfc_raster draw(fixture *test, const wfc_scene *scene) {
    assert_int_equal(wfc_write_output("out.png", scene, NULL), WFC_OK);
    return read_image(test, "out.png");
}

/* The pixel at a share of the width and of the height. */
static uint32_t pixel_at(const wfc_raster *image, double x, double y) {
    return image
        ->values[(size_t)(x * image->size[0]) + image->size[0] * (size_t)(y * image->size[1])];
}

static void art_turns_anticlockwise_and_then_mirrors(void **state) {
    static const uint32_t EXPECTED[8][4] = {{1, 2, 3, 4}, {2, 4, 1, 3}, {4, 3, 2, 1}, {3, 1, 4, 2},
                                            {2, 1, 4, 3}, {4, 2, 3, 1}, {3, 4, 1, 2}, {1, 3, 2, 4}};
    write_image("a.png", 2, 2, (uint32_t[]){INK(1), INK(2), INK(3), INK(4)});
    for (uint32_t k = 0; k < 8; k++) {
        const char name[] = {'a', ' ', (char)('0' + k), '\0'};
        const wfc_scene scene = scene_of(*state,
                                         "{`pixel_sockets`: true, `tiles`: ["
                                         "{`name`: `a`, `image`: `a.png`, `variants`: `all`}]}",
                                         (const char *[]){name}, 1, 1, 1);
        const wfc_raster image = draw(*state, &scene);
        for (uint32_t i = 0; i < 4; i++) {
            assert_int_equal(image.values[i], INK(EXPECTED[k][i]));
        }
    }
}

static void parts_share_out_their_image(void **state) {
    write_image("a.png", 2, 1, (uint32_t[]){INK(1), INK(2)});
    const wfc_scene scene = scene_of(*state,
                                     "{`tiles`: [{`name`: `a`, `image`: `a.png`, "
                                     "`parts`: [{`at`: [0, 0]}, {`at`: [1, 0]}]}]}",
                                     (const char *[]){"a:1", "#", "a:0"}, 3, 1, 1);
    assert_memory_equal(draw(*state, &scene).values, ((uint32_t[]){INK(2), 0, INK(1)}), 12);
}

static void a_bridge_is_told_from_a_junction(void **state) {
    const wfc_scene scene =
        scene_of(*state,
                 "{`tiles`: [{`name`: `bridge`, `links`: [[`-x`, `+x`], [`-y`, `+y`]]},"
                 "{`name`: `cross`, `links`: [[`-x`, `+x`, `-y`, `+y`]]}]}",
                 (const char *[]){"bridge", "cross"}, 1, 2, 1);
    const wfc_raster image = draw(*state, &scene);
    assert_int_equal(pixel_at(&image, 0.5, 0.25), wfc_rgb(WFC_INK_ROAD));
    assert_int_equal(pixel_at(&image, 0.5, 0.35), wfc_rgb(WFC_INK_EDGE));
    assert_int_equal(pixel_at(&image, 0.5, 0.85), wfc_rgb(WFC_INK_ROAD));
}

static void sockets_paint_the_ground_and_marks_go_on_top(void **state) {
    wfc_scene scene =
        scene_of(*state,
                 "{`colors`: {`p`: `#000001`, `q`: `#000002`}, `tiles`: [{`name`: `a`,"
                 "`sockets`: {`-y`: `p`, `+y`: `q`, `-x`: [`p`, `q`], `+x`: [`p`, `q`]}}]}",
                 (const char *[]){"a"}, 1, 1, 1);
    scene.marks = &(wfc_mark){0, WFC_FACE_NEG_X};
    scene.mark_count = 1;
    const wfc_raster image = draw(*state, &scene);
    assert_int_equal(pixel_at(&image, 0.99, 0.4), wfc_rgb(1));
    assert_int_equal(pixel_at(&image, 0.5, 0.6), wfc_rgb(2));
    assert_int_equal(pixel_at(&image, 0.01, 0.5), wfc_rgb(WFC_INK_MARK));
}

static void odd_rows_of_hexes_sit_to_the_right_with_no_gaps(void **state) {
    const wfc_scene scene =
        scene_of(*state, "{`grid`: `hex`, `tiles`: [{`name`: `a`, `color`: `#000001`}]}",
                 (const char *[]){"a", "a", "a", "a"}, 2, 2, 1);
    const wfc_raster image = draw(*state, &scene);
    assert_int_equal(pixel_at(&image, 0.1, 0.75), 0);
    assert_int_equal(pixel_at(&image, 0.9, 0.25), 0);
    for (uint32_t y = 15; y < 85; y++) {
        for (uint32_t x = 22; x < 78; x++) {
            assert_int_equal(pixel_at(&image, x / 100.0, y / 100.0), wfc_rgb(1));
        }
    }
}

static void a_graph_is_drawn_at_its_places(void **state) {
    wfc_scene scene = scene_of(*state,
                               "{`grid`: `graph`, `tiles`: [{`name`: `a`, `color`: `#000001`},"
                               "{`name`: `b`, `color`: `#000002`}]}",
                               (const char *[]){"a", "b"}, 2, 1, 1);
    scene.graph = &(wfc_graph){
        .grid = {WFC_GRID_GRAPH, {2, 1, 1}, .edges = &(wfc_edge){0, 1, 0}, .edge_count = 1},
        .places = (wfc_point[]){{{1e308, 5}}, {{-1e308, 5}}}};
    const wfc_raster image = draw(*state, &scene);
    assert_int_equal(pixel_at(&image, 0.91, 0.5), wfc_rgb(1));
    assert_int_equal(pixel_at(&image, 0.09, 0.5), wfc_rgb(2));
    assert_int_equal(pixel_at(&image, 0.5, 0.5), wfc_rgb(WFC_INK_UNDECIDED));
}

static void a_cube_becomes_slices_and_voxels(void **state) {
    fixture *test = *state;
    wfc_scene scene = scene_of(
        test, "{`grid`: `cube`, `tiles`: [{`name`: `air`}, {`name`: `a`, `color`: `#010203`}]}",
        (const char *[]){"air", "#", "a", "air"}, 1, 2, 2);
    const wfc_raster image = draw(test, &scene);
    assert_int_equal(pixel_at(&image, 0.1, 0.1), wfc_rgb(WFC_INK_BACKGROUND));
    assert_int_equal(pixel_at(&image, 0.9, 0.1), wfc_rgb(0x010203));

    static const char START[] = "VOX \x96\0\0\0MAIN\0\0\0\0\x38\4\0\0"
                                "SIZE\x0c\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\2\0\0\0"
                                "XYZI\x08\0\0\0\0\0\0\0\1\0\0\0\0\1\1\1"
                                "RGBA\0\4\0\0\0\0\0\0\1\2\3\xff";
    char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(wfc_write_output("a.vox", &scene, NULL), WFC_OK);
    assert_int_equal(wfc_file_read("a.vox", 2000, &bytes, &size, NULL), WFC_OK);
    assert_int_equal(size, 20 + 0x438);
    assert_memory_equal(bytes, START, sizeof START - 1);
    free(bytes);

    scene.output.size[0] = 257;
    scene.output.values = (uint32_t[257 * 4]){0};
    assert_int_equal(wfc_write_output("a.vox", &scene, &test->error), WFC_INVALID);
    assert_contains(test->error.message, "at most 256 cells a side");
}

/* The first pixel of a grid of two cells on which no choice has been made. */
static uint32_t undecided_pixel(fixture *test, const wfc_document *document, bool black) {
    const wfc_request request = {.grid.size = {2, 1, 1}};
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_solver *solver = NULL;
    assert_int_equal(wfc_model_create(&document->ruleset, NULL, &model, NULL), WFC_OK);
    assert_int_equal(wfc_task_create(model, &request, NULL, &task, NULL), WFC_OK);
    assert_int_equal(wfc_solver_create(&task->problem, NULL, &solver, NULL), WFC_OK);
    const wfc_tile_id tiles[] = {WFC_TILE_UNDECIDED, WFC_TILE_UNDECIDED};
    uint32_t values[2];
    const wfc_scene scene = {.document = document,
                             .output = wfc_task_output(task, tiles, values),
                             .task = task,
                             .solver = solver,
                             .black_background = black};
    const uint32_t pixel = draw(test, &scene).values[0];
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    return pixel;
}

static void undecided_cells_blend_by_weight(void **state) {
    fixture *test = *state;
    wfc_document *document = read_rules(test, "r.json",
                                        "{`tiles`: [{`name`: `a`, `color`: `#400000`, `weight`: 3},"
                                        "{`name`: `b`, `color`: `#000040`}]}",
                                        NULL);
    assert_int_equal(undecided_pixel(test, document, false), wfc_rgb(0x300010));
    assert_int_equal(undecided_pixel(test, document, true), wfc_rgb(0));

    const uint32_t red = wfc_rgb(0x400000);
    const wfc_read_options options = {.pattern = 1, .symmetry = 1, .wrap = true};
    write_image("s.png", 4, 1, (uint32_t[]){red, red, red, wfc_rgb(0x40)});
    const wfc_input samples[] = {{.path = "s.png"},
                                 text_input("s.csv", "#400000,#400000,#400000,#000040")};
    for (size_t i = 0; i < WFC_COUNT_OF(samples); i++) {
        assert_int_equal(wfc_read_ruleset(test->store, samples[i], &options, &document, NULL),
                         WFC_OK);
        assert_int_equal(undecided_pixel(test, document, false), wfc_rgb(0x300010));
    }
}

static void unsuitable_formats_are_refused_before_solving(void **state) {
    wfc_document *hex =
        read_rules(*state, "r.json", "{`grid`: `hex`, `tiles`: [{`name`: `a`}]}", NULL);
    assert_int_equal(wfc_prepare_output(hex, "a.vox", NULL), WFC_INVALID);
    assert_int_equal(wfc_prepare_output(hex, "a.tmx", NULL), WFC_INVALID);
    assert_int_equal(wfc_prepare_output(hex, "a.csv.jpg", NULL), WFC_INVALID);
}

/* A field of one tile repeats down the middle of its picture, so any seam between bands shows. */
static void bands_join_without_seams(void **state) {
    enum {
        SIDE = 48,
        ART = 20
    };
    static const uint32_t ALL_ALIKE[SIDE * SIDE];
    static const struct {
        const char *path;
        const char *rules;
        uint32_t period;
    } CASES[] = {
        {"r.json", "{`tiles`: [{`name`: `0`, `image`: `a.png`}]}", ART},
        {"r.json", "{`grid`: `hex`, `tiles`: [{`name`: `0`, `image`: `a.png`}]}", 34},
        {"r.tsx",
         "<tileset tilewidth=`20` tileheight=`20` columns=`1` tilecount=`1`>"
         "<grid orientation=`isometric` width=`20` height=`14`/><image source=`a.png`/><wangsets>"
         "<wangset name=`w` type=`corner`><wangcolor name=`c`/>"
         "<wangtile tileid=`0` wangid=`0,1,0,1,0,1,0,1`/></wangset></wangsets></tileset>",
         14},
    };
    uint32_t art[ART * ART];
    for (uint32_t i = 0; i < ART * ART; i++) {
        art[i] = wfc_rgb(i);
    }
    write_image("a.png", ART, ART, art);
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        wfc_document *document = read_rules(*state, CASES[i].path, CASES[i].rules, NULL);
        assert_int_equal(wfc_prepare_output(document, "out.png", NULL), WFC_OK);
        const wfc_scene scene = {
            .document = document,
            .output = {{SIDE, SIDE, 1}, ALL_ALIKE, (const char *[]){"0"}, 1, NULL, NULL}};
        const wfc_raster image = draw(*state, &scene);
        const size_t width = image.size[0];
        assert_true(width * image.size[1] > 1 << 19);
        for (size_t y = 4 * ART; y < image.size[1] - 4 * ART; y++) {
            const uint32_t *middle = image.values + y * width + width / 2 - ART;
            assert_int_not_equal(*middle, 0);
            assert_memory_equal(middle, middle - CASES[i].period * width, 2 * ART * sizeof *middle);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(bands_join_without_seams),
        FIXTURE_TEST(art_turns_anticlockwise_and_then_mirrors),
        FIXTURE_TEST(parts_share_out_their_image),
        FIXTURE_TEST(a_bridge_is_told_from_a_junction),
        FIXTURE_TEST(sockets_paint_the_ground_and_marks_go_on_top),
        FIXTURE_TEST(odd_rows_of_hexes_sit_to_the_right_with_no_gaps),
        FIXTURE_TEST(a_graph_is_drawn_at_its_places),
        FIXTURE_TEST(a_cube_becomes_slices_and_voxels),
        FIXTURE_TEST(undecided_cells_blend_by_weight),
        FIXTURE_TEST(unsuitable_formats_are_refused_before_solving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

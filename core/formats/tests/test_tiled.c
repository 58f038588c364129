#include "fixture.h"

#include "formats/syntax/color.h"

#include <sys/stat.h>

#define TILESET(body)                                                                              \
    "<tileset tilewidth=`1` tileheight=`2` margin=`1` spacing=`1`>"                                \
    "<image source=`sheet.png` width=`5` trans=`ffffff`/>" body "</tileset>"
#define WANG_SET(attributes, body) "<wangsets><wangset " attributes ">" body "</wangset></wangsets>"
#define COLORS "<wangcolor name=`a` probability=`2`/><wangcolor name=`b`/><wangcolor name=`a`/>"

static void assert_sides(const wfc_tile *tile, const char *top, const char *right,
                         const char *bottom, const char *left) {
    assert_socket(tile->body.sockets[WFC_FACE_NEG_Y], top);
    assert_socket(tile->body.sockets[WFC_FACE_POS_X], right);
    assert_socket(tile->body.sockets[WFC_FACE_POS_Y], bottom);
    assert_socket(tile->body.sockets[WFC_FACE_NEG_X], left);
}

static void a_wang_id_runs_clockwise_from_the_top(void **state) {
    wfc_document *document = read_rules(
        *state, "t.tsx",
        TILESET("<transformations hflip=`1` vflip=`0`/><tile id=`1` probability=`0.25`/>" WANG_SET(
            "name=`s`", COLORS "<wangtile tileid=`1` wangid=`1,2,3,0,2,1,1,0`/>")),
        NULL);
    const wfc_tile *tile = document->ruleset.tiles;
    assert_string_equal(tile->name, "1");
    assert_sides(tile, "none a b", "b a#3 none", "a b none", "none a a");
    assert_true(tile->weight == 2);
    assert_int_equal(tile->variants, WFC_VARIANTS_MIRROR_X);

    write_image("sheet.png", 5, 3, (uint32_t[15]){[8] = INK(42), [13] = UINT32_MAX});
    assert_int_equal(wfc_load_images(document, NULL), WFC_OK);
    assert_memory_equal(tile->images[0].values, ((uint32_t[]){INK(42), 0}), 8);
}

static void older_files_are_read(void **state) {
    const wfc_document *document =
        read_rules(*state, "t.tsx",
                   TILESET(WANG_SET("", "<wangedgecolor name=`e`/><wangcornercolor name=`c`/>"
                                        "<wangtile tileid=`0` wangid=`0x1011`/>"
                                        "<wangtile tileid=`0` wangid=`0x0` hflip=`true`/>")),
                   NULL);
    assert_int_equal(document->ruleset.tile_count, 2);
    assert_string_equal(document->ruleset.tiles[1].name, "empty");
    assert_sides(document->ruleset.tiles, "none e c", "c none c", "none none c", "none none none");

    document =
        read_rules(*state, "t.tsx",
                   TILESET("<terraintypes><terrain name=`a`/><terrain name=`b`/></terraintypes>"
                           "<tile id=`0`/><tile id=`1` terrain=`0,1,,0`/>"),
                   NULL);
    assert_int_equal(document->ruleset.tile_count, 2);
    assert_string_equal(document->ruleset.tiles[1].name, "empty");
    assert_sides(document->ruleset.tiles, "a none b", "b none a", "none none a", "a none none");
}

static void faults_are_named(void **state) {
    static const char *const CASES[][2] = {
        {TILESET(""), "there is no Wang set"},
        {TILESET(WANG_SET("", COLORS)), "the set has no tiles"},
        {TILESET(WANG_SET("", COLORS "\n<wangtile tileid=`0` wangid=`1,1`/>")),
         "t.tsx:2: wangid: expected 8 colours"},
        {TILESET(WANG_SET("", COLORS "\n<wangtile tileid=`0` wangid=`4,0,0,0,0,0,0,0`/>")),
         "t.tsx:2: tile 0 uses colour 4, but the set has only 3"},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        assert_refused(*state, "t.tsx", CASES[i][0], NULL, CASES[i][1]);
    }
    assert_refused(*state, "t.tsx", TILESET(WANG_SET("name=`Sand`", "")), "sand",
                   "did you mean \"Sand\"?");
}

static void a_map_carries_each_orientation_in_flags(void **state) {
    static const char *const NAMES[] = {"0", "0 1", "0 2", "0 3", "0 4", "0 5", "0 6", "0 7", "#"};
    const wfc_scene scene = {
        .document = read_rules(*state, "R&D.tsx",
                               TILESET("<transformations hflip=`1` rotate=`1`/>" WANG_SET(
                                   "", COLORS "<wangtile tileid=`0` wangid=`1,2,0,0,0,0,0,0`/>")),
                               NULL),
        .output = {{3, 3, 1}, (uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8}, NAMES, 9, NULL, NULL}};
    char *map = NULL;
    size_t size = 0;
    assert_int_equal(mkdir("maps", 0700), 0);
    assert_int_equal(wfc_write_output("maps/m.tmx", &scene, NULL), WFC_OK);
    assert_int_equal(wfc_file_read("maps/m.tmx", 1000, &map, &size, NULL), WFC_OK);
    assert_contains(map, "source=\"../R&#38;D.tsx\"");
    assert_contains(map, "\n1,1610612737,3221225473,\n2684354561,2147483649,3758096385,\n"
                         "1073741825,536870913,0\n</data>");
    free(map);
}

static void every_orientation_counts_towards_a_weight(void **state) {
#define TILES                                                                                      \
    WANG_SET("type=`corner`", "<wangcolor name=`a`/><wangcolor name=`b`/>"                         \
                              "<wangtile tileid=`0` wangid=`0,1,0,1,0,1,0,1`/><wangtile "          \
                              "tileid=`1` wangid=`0,2,0,1,0,1,0,1`/>"                              \
                              "<wangtile tileid=`2` wangid=`0,2,0,1,0,2,0,1`/>")
    const wfc_ruleset *ruleset =
        &read_rules(*state, "t.tsx", TILESET("<transformations hflip=`1` rotate=`1`/>" TILES), NULL)
             ->ruleset;
    const wfc_tile *tiles = ruleset->tiles;
    assert_int_equal(ruleset->tile_count, 3);
    assert_true(tiles[0].weight == 8 && tiles[1].weight == 2 && tiles[2].weight == 4);
    assert_true(tiles[0].tag_count == 1 && tiles[1].tag_count == 0);
    assert_string_equal(tiles[0].tags[0], "a");
    tiles = read_rules(*state, "t.tsx",
                       TILESET("<transformations rotate=`1` preferuntransformed=`1`/>" TILES), NULL)
                ->ruleset.tiles;
    assert_true(tiles[0].weight == 1);
}

static void a_sheet_is_cut_by_its_real_width(void **state) {
#define SHEET(image)                                                                               \
    "<tileset tilewidth=`1` tileheight=`1` columns=`1`>" image WANG_SET(                           \
        "", COLORS "<wangtile tileid=`1` wangid=`1,1,1,1,1,1,1,1`/>") "</tileset>"
    static const char *const FORMS[][2] = {
        {"t.tsx", SHEET("<image source=`s.png` width=`1`/>")},
        {"t.tsx", SHEET("<image format=`png`><data encoding=`base64`>"
                        "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAAAAADRSSBWAAAA"
                        "C0lEQVR4nGMQVAIAAEcANCQ5aoYAAAAASUVORK5CYII="
                        "</data></image>")},
        {"t.json",
         "{`tilewidth`: 1, `tileheight`: 1, `image`: `s.png`, `wangsets`: [{`colors`: [{}],"
         "`wangtiles`: [{`tileid`: 1, `wangid`: [1, 1, 1, 1, 1, 1, 1, 1]}]}]}"},
    };
    write_image("s.png", 2, 1, (uint32_t[]){wfc_rgb(0x111111), wfc_rgb(0x222222)});
    for (size_t i = 0; i < WFC_COUNT_OF(FORMS); i++) {
        wfc_document *document = read_rules(*state, FORMS[i][0], FORMS[i][1], NULL);
        assert_int_equal(wfc_load_images(document, NULL), WFC_OK);
        assert_int_equal(document->ruleset.tiles->images->values[0], wfc_rgb(0x222222));
    }
}

static void a_collection_has_the_cell_of_most_of_its_tiles(void **state) {
    fixture *test = *state;
    write_image("low.png", 1, 1, (uint32_t[]){wfc_rgb(1)});
    write_image("tall.png", 1, 2, (uint32_t[]){wfc_rgb(2), wfc_rgb(3)});
    wfc_document *document = read_rules(
        test, "t.tsx",
        "<tileset tilewidth=`1` tileheight=`2`><tile id=`0`><image source=`tall.png`/></tile>"
        "<tile id=`1`><image source=`low.png`/></tile><tile id=`2`><image "
        "source=`low.png`/></tile>" TILES "</tileset>",
        NULL);
    const wfc_scene scene = {
        .document = document,
        .output = {{1, 3, 1}, (uint32_t[]){0, 0, 1}, (const char *[]){"1", "0"}, 2, NULL, NULL}};
    assert_int_equal(wfc_prepare_output(document, "m.tmx", NULL), WFC_OK);
    assert_int_equal(wfc_write_output("m.tmx", &scene, NULL), WFC_OK);
    assert_int_equal(wfc_write_output("m.png", &scene, NULL), WFC_OK);
    assert_file_contains("m.tmx", "tilewidth=\"1\" tileheight=\"1\"");
    assert_memory_equal(read_image(test, "m.png").values,
                        ((uint32_t[]){wfc_rgb(1), wfc_rgb(2), wfc_rgb(3)}), 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_wang_id_runs_clockwise_from_the_top),
        FIXTURE_TEST(older_files_are_read),
        FIXTURE_TEST(faults_are_named),
        FIXTURE_TEST(a_map_carries_each_orientation_in_flags),
        FIXTURE_TEST(every_orientation_counts_towards_a_weight),
        FIXTURE_TEST(a_sheet_is_cut_by_its_real_width),
        FIXTURE_TEST(a_collection_has_the_cell_of_most_of_its_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

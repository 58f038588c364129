#include "fixture.h"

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
    assert_int_equal(document->ruleset.tile_count, 1);
    assert_sides(document->ruleset.tiles, "none e c", "c none c", "none none c", "none none none");

    document =
        read_rules(*state, "t.tsx",
                   TILESET("<terraintypes><terrain name=`a`/><terrain name=`b`/></terraintypes>"
                           "<tile id=`0`/><tile id=`1` terrain=`0,1,,0`/>"),
                   NULL);
    assert_int_equal(document->ruleset.tile_count, 1);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_wang_id_runs_clockwise_from_the_top),
        FIXTURE_TEST(older_files_are_read),
        FIXTURE_TEST(faults_are_named),
        FIXTURE_TEST(a_map_carries_each_orientation_in_flags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

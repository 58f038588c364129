/* Voxels as samples, as tiles and as MarkovJunior's tilesets. */
#include "fixture.h"

#include "formats/syntax/color.h"
#include "formats/syntax/packing.h"

#include <sys/stat.h>

/* A cube with no palette. Each voxel is four digits, for x, y, z and its colour, and a space. */
static void write_vox(const char *path, uint32_t side, const char *voxels) {
    const uint32_t count = ((uint32_t)strlen(voxels) + 1) / 5;
    const uint32_t words[] = {150,  0,    40 + 4 * count, 12, 0,    side,
                              side, side, 4 + 4 * count,  0,  count};
    const char *const ids[WFC_COUNT_OF(words)] = {"VOX ", "MAIN", [3] = "SIZE", [8] = "XYZI"};
    FILE *file = fopen(path, "wb");
    for (size_t i = 0; i < WFC_COUNT_OF(words); i++) {
        fputs(ids[i] ? ids[i] : "", file);
        wfc_put_little_endian(file, words[i]);
    }
    for (uint32_t i = 0; i < 4 * count; i++) {
        fputc(voxels[i / 4 * 5 + i % 4] - '0', file);
    }
    fclose(file);
}

static void a_sample_comes_back_as_it_was(void **state) {
    write_vox("s.vox", 2, "0001 1112");
    const wfc_document *document = read_rules(*state, "s.vox", NULL, NULL);
    const wfc_scene scene = {.document = document, .output = document->ruleset.sample->raster};
    const uint32_t expected[8] = {[2] = wfc_rgb(0xffffff), [5] = wfc_rgb(0xffffcc)};
    assert_int_equal(document->ruleset.grid, WFC_GRID_CUBE);
    assert_memory_equal(scene.output.values, expected, sizeof expected);
    assert_int_equal(wfc_write_output("o.vox", &scene, NULL), WFC_OK);
    assert_memory_equal(read_rules(*state, "o.vox", NULL, NULL)->ruleset.sample->raster.values,
                        expected, sizeof expected);
}

static void faults_are_named(void **state) {
    fixture *test = *state;
    write_vox("s.vox", 2, "2001");
    assert_refused(test, "s.vox", NULL, NULL, "voxel (2, 0, 0) lies outside");
    write_vox("s.vox", 257, "");
    assert_refused(test, "s.vox", NULL, NULL, "from 1 to 256 voxels a side");
    write_vox("s.vox", 2, "0001");
    write_vox("big.vox", 3, "0001");
    assert_refused(test, "r.json",
                   "{`grid`: `cube`, `tiles`: [{`name`: `a`, `voxels`: `s.vox`},\n{`name`: `b`, "
                   "`voxels`: `big.vox`}]}",
                   NULL, "r.json:2: big.vox: the model is 3x3x3, but those before it are 2x2x2");
    char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(wfc_file_read("s.vox", 1000, &bytes, &size, NULL), WFC_OK);
    while (size-- > 1) {
        wfc_document *document = NULL;
        assert_int_equal(wfc_read_ruleset(test->store, (wfc_input){"cut.vox", bytes, size}, NULL,
                                          &document, NULL),
                         WFC_INVALID);
    }
    free(bytes);
}

static void tiles_give_their_faces_and_their_voxels(void **state) {
    write_vox("a.vox", 2, "1101");
    const wfc_document *document =
        read_rules(*state, "r.json",
                   "{`grid`: `cube`, `tiles`: [{`name`: `gap`}, {`name`: `a`, `voxels`: `a.vox`, "
                   "`variants`: `rotate`, `sockets`: {`-z`: `own`}}]}",
                   NULL);
    const wfc_tile *tiles = document->ruleset.tiles;
    assert_socket(tiles[0].body.sockets[WFC_FACE_POS_X], "air");
    assert_socket(tiles[1].body.sockets[WFC_FACE_POS_X], "#ffffff air air air");
    assert_socket(tiles[1].body.sockets[WFC_FACE_NEG_Y], "air #ffffff air air");
    assert_socket(tiles[1].body.sockets[WFC_FACE_POS_Y], "air");
    assert_socket(tiles[1].body.sockets[WFC_FACE_NEG_Z], "own");
    const wfc_scene scene = {.document = document,
                             .output = {{3, 1, 1},
                                        (uint32_t[]){0, 1, 2},
                                        (const char *[]){"a 0", "gap", "a 2"},
                                        3,
                                        NULL,
                                        NULL}};
    assert_int_equal(wfc_write_output("o.vox", &scene, NULL), WFC_OK);
    const uint32_t expected[24] = {[1] = wfc_rgb(0xffffff), [10] = wfc_rgb(0xffffff)};
    assert_memory_equal(read_rules(*state, "o.vox", NULL, NULL)->ruleset.sample->raster.values,
                        expected, sizeof expected);
}

static bool allows(const wfc_ruleset *ruleset, uint32_t axis, const char *first,
                   const char *second) {
    bool found = false;
    for (size_t i = 0; i < ruleset->allow[axis].count; i++) {
        const wfc_pair pair = ruleset->allow[axis].pairs[i];
        found |= strcmp(pair.first, first) == 0 && strcmp(pair.second, second) == 0;
    }
    return found;
}

#define MARKOV(attributes, rules)                                                                  \
    "<tileset " attributes                                                                         \
    "><tiles><tile name=`Gap`/><tile name=`Stub` weight=`3`/></tiles><neighbors>" rules            \
    "</neighbors></tileset>"

/* Stub has one voxel, in the middle of its +x face. */
static void markov_rules_turn_with_their_tiles(void **state) {
    assert_int_equal(mkdir("t", 0700) || mkdir("t/fine", 0700), 0);
    write_vox("t/fine/Gap.vox", 3, "");
    write_vox("t/fine/Stub.vox", 3, "2111");
    const wfc_ruleset *ruleset =
        &read_rules(*state, "t.xml", MARKOV("", "<neighbor left=`Stub` right=`z Stub`/>"), NULL)
             ->ruleset;
    assert_int_equal(ruleset->grid, WFC_GRID_SQUARE);
    assert_int_equal(ruleset->tile_count, 1 + 4);
    assert_true(ruleset->tiles[4].weight == 3);
    assert_string_equal(ruleset->tiles[4].tags[0], "Stub");
    assert_int_equal(ruleset->allow[0].count, 4);
    assert_true(allows(ruleset, 0, "Stub 0", "Stub 1") && allows(ruleset, 0, "Stub 3", "Stub 2") &&
                allows(ruleset, 1, "Stub 3", "Stub 0"));

    ruleset =
        &read_rules(*state, "t.xml", MARKOV("", "<neighbor top=`Gap` bottom=`x Stub`/>"), "fine")
             ->ruleset;
    assert_true(allows(ruleset, 2, "Stub 2", "Gap 0") && !allows(ruleset, 2, "Gap 0", "Stub 2"));

    /* The turns about y, x and z, in that order, bring the voxel back to +x. */
    ruleset =
        &read_rules(*state, "t.xml",
                    MARKOV("fullSymmetry=`True`", "<neighbor left=`Gap` right=`zxy Stub`/>"), NULL)
             ->ruleset;
    assert_int_equal(ruleset->tile_count, 1 + 6);
    assert_int_equal(ruleset->allow[2].count, 2);
    assert_true(allows(ruleset, 0, "Gap 0", "Stub 0") && allows(ruleset, 2, "Gap 0", "Stub 32"));
    assert_refused(*state, "t.xml", MARKOV("", "<neighbor left=`Gap` right=`y Stub`/>"), NULL,
                   "needs fullSymmetry");
    assert_refused(*state, "t.xml", MARKOV("", "<neighbor left=`Gap` right=`Stud`/>"), NULL,
                   "did you mean \"Stub\"?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_sample_comes_back_as_it_was),
        FIXTURE_TEST(faults_are_named),
        FIXTURE_TEST(tiles_give_their_faces_and_their_voxels),
        FIXTURE_TEST(markov_rules_turn_with_their_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

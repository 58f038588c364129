/* Baked rules give what wfc-solve gives, through each of the generator's calls. */
#include "cli/tests/shell.h"

#include "support/array.h"
#include "support/checksum.h"

#include <stdlib.h>
#include <string.h>
#include <wfckit/files.h>
#include <wfckit/generator.h>

#define EXAMPLE(name) " '" WFC_SOURCE_DIR "/docs/examples/" name "' "

enum {
    ROOM = 512,
};

static char error[WFC_ERROR_SIZE];

static char *read_baked(size_t *size) {
    char *bytes = NULL;
    assert_int_equal(wfc_file_read("r.wfc", 1 << 20, &bytes, size, NULL), WFC_OK);
    return bytes;
}

static wfc_generator *open_baked(const char *options) {
    size_t size = 0;
    char *bytes = read_baked(&size);
    wfc_generator *generator = wfc_open(bytes, size, options, error, sizeof error);
    free(bytes);
    return generator;
}

static void assert_says(const char *message, const char *part) {
    if (strstr(message, part) == NULL) {
        fail_msg("\"%s\" lacks \"%s\"", message, part);
    }
}

static void assert_refused(const char *options, const char *part) {
    assert_null(open_baked(options));
    assert_says(error, part);
}

/* That the tiles' names are the fields of o.csv, or its second column for a graph. */
static void assert_as_solved(const wfc_generator *generator, const uint16_t *tiles) {
    const char *at = contents("o.csv");
    const bool graph = strncmp(at, "node,", strlen("node,")) == 0;
    const uint32_t count = wfc_size(generator, 0) * wfc_size(generator, 1) * wfc_size(generator, 2);
    at += graph ? strcspn(at, "\n") + 1 : 0;
    for (uint32_t cell = 0; cell < count; cell++) {
        const char *name = wfc_tile_name(generator, tiles[cell]);
        at += graph ? strcspn(at, ",") + 1 : 0;
        assert_int_equal(strcspn(at, ",\n"), strlen(name));
        assert_memory_equal(at, name, strlen(name));
        at += strlen(name) + strspn(at + strlen(name), ",\n");
    }
    assert_string_equal(at, "");
}

static void every_kind_of_rules_gives_the_same_grid(void **state) {
    (void)state;
    /* The rules and their options for --bake, and then the options for wfc_open. */
    static const char *const CASES[][2] = {
        {EXAMPLE("village.json"), "--size 12 --closed --connected --count manor=1..2"},
        {EXAMPLE("coaster.json") "--size 30 --single-loop", "--size 8x6 --coverage 0.6"},
        {EXAMPLE("hexmap.json") "--order mrv", "--size=8 --periodic=x"},
        {EXAMPLE("isle.json") "--connected=road", "--size 12 --coverage river=0.1 --join village"},
        {EXAMPLE("maze3d.json"), "--size 4x3x2"},
        {EXAMPLE("provinces.json") "--graph" EXAMPLE("provinces.graph.json"), ""},
        {EXAMPLE("ponds.tmx"), "--size 12 --side all=grass"},
        {EXAMPLE("ponds.png") "--pattern 2 --symmetry 2", "--size 12 --pattern 2"},
        {"s.csv --sample t.csv --pattern 2 --symmetry 1 --ground", "--size 6"},
        {"w.tsx", "--size 6 --side-socket all=sea"},
        {"m.xml", "--size 6x1 --side \"-x=bend 1\" --side '+x=bend 0|bend 3'"},
        {"p.json", "--size 3"},
        {EXAMPLE("hamlet.json") "--graph" EXAMPLE("hamlet.graph.json"), "--closed"},
        {"turns.json", "--size 6"},
        {"tags.json", "--size 6 --count green=3"},
        {"tints.json", "--size 6 --count tint=0..30"},
        {EXAMPLE("coast.json") "--cells c.csv --weights sea=w.csv", ""},
    };
    put("s.csv", "sky,sky,sky\nsky,tree,sky\nsoil,soil,soil\n");
    put("t.csv", "sky,sky,sky\nsky,bird,sky\nsky,sky,sky\nsoil,soil,soil\n");
    put("w.tsx", "<tileset tilewidth='2' tileheight='2'><transformations rotate='1'/><wangsets>"
                 "<wangset type='corner'><wangcolor name='sea'/><wangcolor name='land'/>"
                 "<wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/>"
                 "<wangtile tileid='1' wangid='0,1,0,2,0,1,0,1'/></wangset></wangsets></tileset>");
    put("m.xml", "<set><tiles><tile name='bend' symmetry='L' weight='0.3'/></tiles><neighbors>"
                 "<neighbor left='bend' right='bend 1'/><neighbor left='bend' right='bend 2'/>"
                 "<neighbor left='bend 1' right='bend'/><neighbor left='bend 1' right='bend 3'/>"
                 "</neighbors></set>");
    put("p.json", "{'pixel_sockets': true, 'tiles': [{'name': 'a', 'variants': 'flip', 'image': "
                  "'" WFC_SOURCE_DIR "/docs/examples/ponds.png'}]}");
    put("turns.json",
        "{'tiles': [{'name': 'a'}, {'name': 'b'}], 'forbid': {'+x': [['a', 'a', 'all']]}}");
    put("tags.json",
        "{'import': 's.csv', 'pattern': 1, 'tiles': [{'name': 'tree', 'tags': ['green']}],"
        "'forbid': {'+x': [['soil', 'sky', 'all']]}}");
    put("tints.json",
        "{'import': 'tints.png', 'pattern': 1, 'tiles': [{'name': '#102030', 'tags': ['tint']}]}");
    put("ink.json", "{'import': 's.csv', 'colors': {'sky': '#102030'}}");
    assert_int_equal(shell("solve ink.json --pattern 1 --cells s.csv -o tints.png"), 0);
    put("c.csv", "sea,,,,#\n,,,,\n,,,,meadow\n");
    put("w.csv", "9,9,0.5\n0,9\n");
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        char script[1024];
        uint16_t tiles[ROOM];
        snprintf(script, sizeof script, "solve %s --bake r.wfc && solve %s %s --seed 5 -o o.csv",
                 CASES[i][0], CASES[i][0], CASES[i][1]);
        if (shell(script) != 0) {
            fail_msg("%s: %s", script, contents("stderr"));
        }
        wfc_generator *generator = open_baked(CASES[i][1]);
        assert_string_equal(error, "");
        assert_int_equal(wfc_generate(generator, 5, tiles, ROOM), WFC_GENERATOR_DONE);
        assert_as_solved(generator, tiles);
        wfc_close(generator);
    }
}

static void files_of_earlier_versions_still_open(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"1/sample", "s.csv --pattern 2 --size 6"},
        {"1/graph", EXAMPLE("provinces.json") "--graph" EXAMPLE("provinces.graph.json")},
        {"2/sample", "s.csv --pattern 2 --size 6"},
        {"2/graph", EXAMPLE("provinces.json") "--graph" EXAMPLE("provinces.graph.json")},
        {"2/networks", "n.json --size 6 --closed=road"}};
    put("n.json", "{'tiles': [{'name': 'lawn'}, "
                  "{'name': 'lane', 'links': {'road': [['+x', '+y']]}, 'variants': 'rotate'}, "
                  "{'name': 'brook', 'links': {'river': [['-x', '+x']]}}], 'forbid': {'+y': "
                  "[['brook', 'brook']]}}");
    put("s.csv", "a,a,b\nb,c,c\n");
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        char script[1024];
        uint16_t tiles[ROOM];
        snprintf(script, sizeof script,
                 "cp '" WFC_SOURCE_DIR "/core/generator/tests/version-%s.wfc' r.wfc && "
                 "solve %s --seed 5 -o o.csv",
                 CASES[i][0], CASES[i][1]);
        assert_int_equal(shell(script), 0);
        wfc_generator *generator = open_baked("");
        assert_int_equal(wfc_generate(generator, 5, tiles, ROOM), WFC_GENERATOR_DONE);
        assert_as_solved(generator, tiles);
        wfc_close(generator);
    }
}

static void steps_pins_and_edits_follow_the_program(void **state) {
    (void)state;
    static const char *const CASES[][2] = {{EXAMPLE("coast.json"), "sea"},
                                           {EXAMPLE("ponds.tmx"), "grass"}};
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        char script[1024];
        uint16_t tiles[ROOM];
        snprintf(script, sizeof script,
                 "printf ',,%s' >c.csv; solve %s --bake r.wfc && solve %s --size 9 --cells c.csv "
                 "--seed 3 -o o.csv",
                 CASES[i][1], CASES[i][0], CASES[i][0]);
        assert_int_equal(shell(script), 0);
        wfc_generator *generator = open_baked("--size 9");
        assert_int_equal(wfc_pin(generator, 5, 5, 0, "#") ||
                             wfc_pin(generator, 2, 0, 0, CASES[i][1]) ||
                             wfc_pin(generator, 5, 5, 0, NULL) || wfc_start(generator, 3),
                         WFC_GENERATOR_DONE);
        assert_int_equal(wfc_advance(generator, 1), WFC_GENERATOR_UNFINISHED);
        assert_int_equal(wfc_get_tiles(generator, tiles, ROOM), WFC_GENERATOR_DONE);
        uint32_t undecided = 0;
        for (uint32_t cell = 0; cell < 9 * 9; cell++) {
            undecided += strcmp(wfc_tile_name(generator, tiles[cell]), "?") == 0;
        }
        assert_in_range(undecided, 1, 9 * 9 - 1);
        while (wfc_advance(generator, 100) == WFC_GENERATOR_UNFINISHED) {
        }
        assert_int_equal(wfc_get_tiles(generator, tiles, ROOM), WFC_GENERATOR_DONE);
        assert_as_solved(generator, tiles);

        /* The last cell of a sample's output is decided by a window that starts before it. */
        snprintf(script, sizeof script,
                 "solve %s --cells c.csv --edit o.csv --place 8,8=%s --seed 4 -o o.csv",
                 CASES[i][0], CASES[i][1]);
        assert_int_equal(shell(script), 0);
        assert_int_equal(wfc_set_tiles(generator, 4, tiles, ROOM) ||
                             wfc_place(generator, 8, 8, 0, CASES[i][1], 16) ||
                             wfc_get_tiles(generator, tiles, ROOM),
                         WFC_GENERATOR_DONE);
        assert_as_solved(generator, tiles);
        wfc_close(generator);
    }
}

static void an_image_keeps_its_baked_pins_and_its_saved_grids(void **state) {
    (void)state;
    uint16_t tiles[ROOM];
    assert_int_equal(
        shell(
            "solve" EXAMPLE("ponds.png") "--pattern 2 --size 6 -o o.png -o o.csv && solve" EXAMPLE(
                "ponds.png") "--pattern 2 --cells o.png --bake r.wfc"),
        0);
    wfc_generator *generator = open_baked(NULL);
    assert_int_equal(wfc_generate(generator, 8, tiles, ROOM), WFC_GENERATOR_DONE);
    assert_int_equal(wfc_pin(generator, 0, 0, 0, wfc_tile_name(generator, tiles[0])) ||
                         wfc_generate(generator, 9, tiles, ROOM) ||
                         wfc_set_tiles(generator, 0, tiles, ROOM) ||
                         wfc_get_tiles(generator, tiles, ROOM),
                     WFC_GENERATOR_DONE);
    assert_as_solved(generator, tiles);
    wfc_close(generator);
}

static void mistakes_are_named(void **state) {
    (void)state;
    assert_int_equal(shell("solve" EXAMPLE("coast.json") "--bake r.wfc -o o.csv"), 2);
    assert_contains("stderr", "--bake solves nothing, so it takes no --output");
    assert_int_equal(shell("solve" EXAMPLE("coast.json") "--bake r.wfc"), 0);
    assert_refused("--sise 4", "did you mean --size?");
    assert_refused("--side 'all=sea", "a ' that is never closed");
    assert_refused("--side all=see", "did you mean \"sea\"?");
    assert_refused("--size 4 4", "unexpected \"4\"");
    assert_refused("--connected", "need links");
    assert_refused("--cells c.csv", "give it to wfc-solve with --bake");

    uint16_t tiles[ROOM] = {0};
    wfc_generator *generator = open_baked("--size 4");
    assert_int_equal(wfc_advance(generator, 1), WFC_GENERATOR_BAD_INPUT);
    assert_says(wfc_message(generator), "there is no grid");
    assert_int_equal(wfc_generate(generator, 0, tiles, 15), WFC_GENERATOR_BAD_INPUT);
    assert_says(wfc_message(generator), "16 cells, but the array has room for 15");
    assert_int_equal(wfc_pin(generator, 0, 4, 0, "sea"), WFC_GENERATOR_BAD_INPUT);
    assert_says(wfc_message(generator), "y is 4, but must be from 0 to 3");
    assert_int_equal(wfc_pin(generator, 0, 0, 0, "see"), WFC_GENERATOR_BAD_INPUT);
    tiles[7] = ROOM;
    assert_null(wfc_tile_name(generator, ROOM));
    assert_int_equal(wfc_set_tiles(generator, 0, tiles, ROOM), WFC_GENERATOR_BAD_INPUT);
    assert_says(wfc_message(generator), "cell 7 holds 512");
    assert_int_equal(wfc_pin(generator, 0, 0, 0, "sea") || wfc_pin(generator, 1, 0, 0, "meadow"),
                     WFC_GENERATOR_DONE);
    assert_int_equal(wfc_generate(generator, 0, tiles, ROOM), WFC_GENERATOR_UNSATISFIABLE);
    assert_says(wfc_message(generator), "the demands conflict");
    wfc_close(generator);
}

static void a_chunk_is_the_window_that_the_program_writes(void **state) {
    (void)state;
    uint16_t tiles[ROOM];
    assert_int_equal(
        shell("solve" EXAMPLE("ponds.png") "--pattern 2 --bake r.wfc && "
                                           "solve" EXAMPLE(
                                               "ponds.png") "--pattern 2 --size 20x9 --seed 3 "
                                                            "--world -5000000000,12 -o o.csv"),
        0);
    wfc_generator *generator = open_baked("--size 20x9");
    assert_int_equal(wfc_chunk(generator, 3, -5000000000, 12, 0, tiles, ROOM), 0);
    assert_as_solved(generator, tiles);
    assert_int_equal(wfc_chunk(generator, 3, 0, 0, 0, tiles, 179), WFC_GENERATOR_BAD_INPUT);
    assert_says(wfc_message(generator), "room for 179");
    assert_int_equal(wfc_pin(generator, 1, 1, 0, wfc_tile_name(generator, tiles[0])), 0);
    assert_int_equal(wfc_chunk(generator, 3, 0, 0, 0, tiles, ROOM), WFC_GENERATOR_BAD_INPUT);
    assert_says(wfc_message(generator), "pinned");
    wfc_close(generator);
}

static void seal(char *bytes, size_t size) {
    const uint64_t sum = wfc_checksum(bytes, size - sizeof sum);
    for (size_t i = 0; i < sizeof sum; i++) {
        bytes[size - sizeof sum + i] = (char)(uint8_t)(sum >> 8 * i);
    }
}

static void damage_is_refused(void **state) {
    (void)state;
    assert_int_equal(shell("solve" EXAMPLE("loop.json") "--size 4 --bake r.wfc"), 0);
    size_t size = 0;
    char *bytes = read_baked(&size);
    for (size_t at = 0; at < size; at++) {
        assert_null(wfc_open(bytes, at, NULL, NULL, 0));
        bytes[at] ^= 64;
        assert_null(wfc_open(bytes, size, NULL, error, sizeof error));
        assert_says(error, at < 4 ? "not baked rules" : (at == 4 ? "update it" : "damaged"));
        bytes[at] ^= 64;
    }
    /* A checksum is no defence against a file that was made to be wrong. */
    for (size_t kept = size - 1; kept > sizeof "WFCB" + sizeof(uint64_t); kept--) {
        seal(bytes, kept);
        assert_null(wfc_open(bytes, kept, NULL, error, sizeof error));
        assert_says(error, "malformed at byte");
    }
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_kind_of_rules_gives_the_same_grid),
        SCRATCH_TEST(files_of_earlier_versions_still_open),
        SCRATCH_TEST(steps_pins_and_edits_follow_the_program),
        SCRATCH_TEST(an_image_keeps_its_baked_pins_and_its_saved_grids),
        SCRATCH_TEST(a_chunk_is_the_window_that_the_program_writes),
        SCRATCH_TEST(mistakes_are_named),
        SCRATCH_TEST(damage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

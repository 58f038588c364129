/* Tiled maps and screenshots, from the command line to the independent checker. */
#include "shell.h"

#include <stdio.h>
#include <string.h>
#include <wfckit/formats.h>

#define MAP(attributes, body) "<map tilewidth='1' tileheight='1' " attributes ">" body "</map>"
#define LAYER(name, data) "<layer name='" name "'><data encoding='csv'>" data "</data></layer>"
#define SHORE "<tileset firstgid='1' source='shore.tsx'/>"

/* Every way to paint four corners with sea or land: bit k of the id is corner k. */
static void put_shore(void) {
    char text[2048] =
        "<tileset name='shore' tilewidth='1' tileheight='1'><image source='s.png'/>"
        "<wangsets><wangset type='corner'><wangcolor name='sea'/><wangcolor name='land'/>";
    int length = (int)strlen(text);
    for (int id = 0; id < 16; id++) {
        length += sprintf(text + length, "<wangtile tileid='%d' wangid='0,%d,0,%d,0,%d,0,%d'/>", id,
                          1 + id % 2, 1 + id / 2 % 2, 1 + id / 4 % 2, 1 + id / 8);
    }
    sprintf(text + length, "</wangset></wangsets></tileset>");
    put("shore.tsx", text);
}

static void a_map_works_wherever_a_table_does(void **state) {
    (void)state;
    put_shore();
    assert_int_equal(
        shell("solve shore.tsx --size 2 --side-socket all=sea --count sea=4 -o o.tmx && "
              "verify shore.tsx o.tmx --side-socket all=sea --count sea=4"),
        0);
    assert_contains("o.tmx", "1,1,\n1,1\n");
    assert_int_equal(shell("verify shore.tsx o.tmx --side-socket +x=land"), 1);
    put("bad.tmx", MAP("width='2' height='1'", SHORE LAYER("g", "1,16")));
    assert_int_equal(shell("verify shore.tsx bad.tmx"), 1);
    put("pins.tmx", MAP("width='3' height='1'", SHORE LAYER("g", "1,0,16")));
    assert_int_equal(shell("solve shore.tsx --cells pins.tmx -o o.csv"), 0);
    assert_string_equal(contents("o.csv"), "0,3,15\n");
}

static void an_edit_keeps_the_rest_of_the_map(void **state) {
    (void)state;
    put_shore();
    put("m.tmx", MAP("width='2' height='1'",
                     "<tileset firstgid='1' name='props' tilewidth='1' tileheight='1'/>"
                     "<tileset firstgid='101' source='shore.tsx'/>" LAYER("props", "7,0") LAYER(
                         "ground", "101,101") "<objectgroup><object name='start'/></objectgroup>"));
    assert_int_equal(
        shell("solve shore.tsx --edit m.tmx --place 0,0=land --place 1,0=land -o m.tmx && "
              "verify shore.tsx m.tmx --count land=2"),
        0);
    assert_contains("m.tmx", ">7,0</data>");
    assert_contains("m.tmx", "\n116,116\n");
    assert_contains("m.tmx", "<object name=\"start\">");
}

static void a_map_that_embeds_its_rules_is_either(void **state) {
    (void)state;
    put("m.tmx",
        MAP("width='2' height='2'",
            "<tileset firstgid='5' tilewidth='1' tileheight='1'><wangsets><wangset>"
            "<wangcolor name='c'/><wangtile tileid='1' wangid='1,1,1,1,1,1,1,1'/></wangset>"
            "</wangsets></tileset>" LAYER("g", "5,5,5,5")));
    assert_int_equal(shell("solve m.tmx --size 2 -o o.tmx && verify m.tmx o.tmx && verify o.tmx "
                           "o.tmx --count c=4"),
                     0);
    assert_int_equal(
        shell("solve m.tmx --pattern 2 --size 3x2 -o o.tmx && verify m.tmx o.tmx --pattern 2"), 0);
    assert_contains("o.tmx", "5,5,5,\n5,5,5\n");
}

static void painted_maps_are_learnt_together(void **state) {
    (void)state;
    put_shore();
    put("a.tmx",
        MAP("width='2' height='2'", SHORE LAYER("low", "1,1,1,1") LAYER("top", "0,0,0,0")));
    put("b.tmx", MAP("width='2' height='2'",
                     "<tileset firstgid='21' source='shore.tsx'/>" LAYER("top", "22,22,22,22")
                         LAYER("low", "36,36,36,36")));
    assert_int_equal(
        shell("solve a.tmx --sample b.tmx --size 3x2 --side -x=land -o o.csv -o o.tmx && "
              "verify a.tmx --sample b.tmx o.tmx o.csv --side +x=2"),
        0);
    assert_string_equal(contents("o.csv"), "16+2,16+2,16+2\n16+2,16+2,16+2\n");
    assert_int_equal(shell("verify a.tmx o.tmx"), 1);
    assert_int_equal(shell("solve a.tmx --symmetry 2 --size 2 --side all=1h+0 -o o.tmx"), 0);
    assert_contains("o.tmx", "2147483649,2147483649");
    assert_int_equal(shell("solve a.tmx --side all=1h+0"), 2);
}

/* The two maps have the same rows, but their stripes slope in opposite ways. */
static void a_hex_map_keeps_its_neighbours(void **state) {
    (void)state;
    put_shore();
#define HEX(index)                                                                                 \
    MAP("orientation='hexagonal' staggerindex='" index "' width='4' height='4'",                   \
        SHORE LAYER("g", "1,2,1,2,1,2,1,2,2,1,2,1,2,1,2,1"))
    put("odd.tmx", HEX("odd"));
    put("even.tmx", HEX("even"));
    assert_int_equal(shell("solve odd.tmx --size 9 -o o.tmx && verify odd.tmx o.tmx odd.tmx"), 0);
    assert_contains("o.tmx", "staggerindex=\"odd\"");
    assert_int_equal(shell("verify odd.tmx even.tmx"), 1);
    assert_contains("stdout", "does not occur in the sample");
    assert_int_equal(shell("solve odd.tmx --size 4x5 --periodic"), 2);
    assert_contains("stderr", "an even number of rows to wrap, not 5");
    put("two.tmx", MAP("orientation='staggered' width='2' height='2'",
                       SHORE LAYER("low", "1,1,1,1") LAYER("top", "2,2,2,2")));
    assert_int_equal(shell("set -- two.tmx --count 1+2=16; solve \"$@\" --size 4 -o o.tmx && "
                           "verify \"$@\" o.tmx"),
                     0);
}

static void a_given_map_says_which_rows_are_shifted(void **state) {
    (void)state;
    put_shore();
    put("far.tmx",
        MAP("orientation='hexagonal' staggerindex='odd' infinite='1'",
            SHORE LAYER("g", "<chunk x='0' y='-3' width='2' height='2'>1,1,1,1</chunk>")));
    put("pins.tmx", MAP("orientation='hexagonal' staggerindex='even' width='2' height='2'",
                        SHORE LAYER("g", "0,0,0,1")));
    assert_int_equal(
        shell("verify far.tmx far.tmx && solve far.tmx --edit far.tmx --place 0,0=1 -o e.csv && "
              "solve far.tmx --cells pins.tmx -o p.csv && solve far.tmx --size 2 -o o.csv"),
        0);
    assert_string_equal(contents("e.csv"), "1@1,1@1\n1@0,1@0\n");
    assert_string_equal(contents("p.csv"), "1@1,1@1\n1@0,1@0\n");
    assert_string_equal(contents("o.csv"), "1@0,1@0\n1@1,1@1\n");
}

static void a_map_is_mirrored_as_it_is_drawn(void **state) {
    (void)state;
    put_shore();
    put("iso.tmx",
        MAP("orientation='isometric' width='2' height='2'", SHORE LAYER("g", "1,2,3,4")));
    assert_int_equal(shell("solve iso.tmx --symmetry 2 --pattern 2 --no-wrap-input --size 2 "
                           "--count 1h=1 -o o.csv"),
                     0);
    assert_string_equal(contents("o.csv"), "1h,3h\n2h,4h\n");
    assert_contains("stderr", "each output is all in one");
    assert_int_equal(shell("solve iso.tmx --symmetry 8"), 2);
    assert_contains("stderr", "cells are isometric");
    put("wide.tmx", "<map tilewidth='2' tileheight='1' width='2' height='2'>" SHORE LAYER(
                        "g", "1,2147483649,1,1") "</map>");
    assert_int_equal(shell("solve wide.tmx --symmetry 3"), 2);
    assert_contains("stderr", "cells are not square");
    assert_int_equal(shell("solve wide.tmx --symmetry 2"), 0);
    assert_null(strstr(contents("stderr"), "all in one"));
}

static void a_screenshot_is_cut_into_tiles(void **state) {
    (void)state;
    enum {
        A = 0x11111111,
        B = 0x22222222
    };
    const uint32_t pixels[] = {A, B, A, A, A, A, A, A};
    const wfc_raster image = {.size = {4, 2, 1}, .values = pixels};
    assert_int_equal(wfc_write_png("shot.png", &image, NULL), WFC_OK);
    assert_int_equal(
        shell("set -- shot.png --tile-size 2 --pattern 1; "
              "solve \"$@\" --size 2x1 --side -x=0 -o o.png -o o.csv && cmp o.png shot.png && "
              "verify \"$@\" o.png --cells shot.png"),
        0);
    assert_string_equal(contents("o.csv"), "0,#11111111\n");
    assert_int_equal(shell("solve shot.png --tile-size 3"), 2);
    assert_contains("stderr", "no whole number of tiles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_map_works_wherever_a_table_does),
        SCRATCH_TEST(an_edit_keeps_the_rest_of_the_map),
        SCRATCH_TEST(a_map_that_embeds_its_rules_is_either),
        SCRATCH_TEST(painted_maps_are_learnt_together),
        SCRATCH_TEST(a_hex_map_keeps_its_neighbours),
        SCRATCH_TEST(a_given_map_says_which_rows_are_shifted),
        SCRATCH_TEST(a_map_is_mirrored_as_it_is_drawn),
        SCRATCH_TEST(a_screenshot_is_cut_into_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

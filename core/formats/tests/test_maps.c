/* Tiled maps as samples, and their pictures. */
#include "fixture.h"

#include "formats/syntax/color.h"
#include "support/random.h"

#include <sys/stat.h>

#define SET                                                                                        \
    "<tileset firstgid=`1` name=`s` tilewidth=`2` tileheight=`2`><image "                          \
    "source=`s.png`/></tileset>"
#define MAP(attributes, body)                                                                      \
    "<map width=`2` height=`2` tilewidth=`2` tileheight=`2` " attributes ">" SET body "</map>"
#define LAYER(attributes, data) "<layer name=`l`><data " attributes ">" data "</data></layer>"
#define CSV(data) LAYER("encoding=`csv`", data)
#define PACKED(method, data) MAP("", LAYER("encoding=`base64` compression=`" method "`", data))
#define JSON_MAP(layer)                                                                            \
    "{`type`: `map`, `width`: 2, `height`: 2, `tilewidth`: 2, `tileheight`: 2, `tilesets`: "       \
    "[{`firstgid`: 1, `source`: `s.tsj`}], " layer "}"

static void every_encoding_gives_the_same_cells(void **state) {
    static const char *const FORMS[][2] = {
        {"m.tmx", MAP("", CSV("\n1,2,\r\n2147483650,1\n"))},
        {"m.tmx",
         MAP("",
             LAYER("", "<tile gid=`1`/><tile gid=`2`/><tile gid=`2147483650`/><tile gid=`1`/>"))},
        {"m.tmx", PACKED("", "\n  AQAAAAIAAAACAACAAQAAAA==\n")},
        {"m.tmx", PACKED("zlib", "eJxjZGBgYILgBkYgDQACzACH")},
        {"m.tmx", PACKED("gzip", "H4sIAAAAAAACA2NkYGBgguAGRiANANGUl+UQAAAA")},
        {"m.tmx", PACKED("zstd", "KLUv/SAQgQAAAQAAAAIAAAACAACAAQAAAA==")},
        {"m.tmx",
         MAP("infinite=`1`",
             "<group>" CSV("<chunk x=`-2` y=`6` width=`2` height=`2`>0,1,0,2147483650</chunk>"
                           "<chunk x=`0` y=`6` width=`2` height=`2`>2,0,1,0</chunk>") "</group>")},
        {"m.tmj",
         JSON_MAP("`layers`: [{`type`: `objectgroup`}, {`data`: [1, 2.0, 2147483650, 1]}]")},
        {"m.json", JSON_MAP("`layers`: [{`data`: `eJxjZGBgYILgBkYgDQACzACH`, `encoding`: `base64`, "
                            "`compression`: `zlib`}]")},
        {"m.tmj",
         JSON_MAP("`infinite`: true, `layers`: [{`type`: `group`, `layers`: [{`chunks`: [{`x`: -9, "
                  "`y`: 0, `width`: 2, `height`: 2, `data`: [1, 2, 2147483650, 1]}]}]}]")},
    };
    write_text("s.tsj", "{`tilewidth`: 2, `tileheight`: 2, `image`: `s.png`}");
    for (size_t i = 0; i < WFC_COUNT_OF(FORMS); i++) {
        const wfc_sample *sample =
            read_rules(*state, FORMS[i][0], FORMS[i][1], NULL)->ruleset.sample;
        assert_names(&sample->raster, "1,2/2h,1");
        assert_true(sample->pattern == 2 && sample->symmetry == 1 && sample->other_count == 0);
    }
}

static void faults_are_named(void **state) {
    static const char *const CASES[][2] = {
        {MAP("", "\n" CSV("1,2,1")), "m.tmx:2: the data is not a list of 4 tile ids"},
        {MAP("", CSV("1,2,1,1,1")), "not a list of 4"},
        {MAP("", CSV("0,0,0,0")), "no tile is painted"},
        {MAP("", ""), "no tile layer"},
        {PACKED("zlib", "AAAA"), "the data is damaged"},
        {PACKED("lzma", "AAAA"), "unknown compression"},
        {PACKED("", "A*AA"), "not valid base64"},
        {MAP("", "<layer width=`99999` height=`99999`><data/></layer>"), "more than the limit"},
        {MAP("", "<tileset firstgid=`9` source=`gone.tsx`/>" CSV("1,1,1,1")),
         "gone.tsx: cannot read"},
        {"<map width=`1` height=`1` tilewidth=`1` tileheight=`1`>" CSV("7") "</map>",
         "tile 7 is in none"},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        assert_refused(*state, "m.tmx", CASES[i][0], NULL, CASES[i][1]);
    }
}

#define WIDE(data) "<map width=`5` height=`2` tilewidth=`2` tileheight=`2`>" SET CSV(data) "</map>"

static void empty_cells_and_edges_teach_only_if_they_must(void **state) {
    const wfc_sample *sample =
        read_rules(*state, "m.tmx", WIDE("1,1,0,2,2,1,1,0,2,2"), NULL)->ruleset.sample;
    assert_names(&sample->raster, "1,1,,2,2/1,1,,2,2");
    assert_false(sample->wrap);
    assert_warned(*state, NULL);
    sample = read_rules(*state, "m.tmx", WIDE("1,1,0,0,2,1,1,0,0,0"), NULL)->ruleset.sample;
    assert_names(&sample->raster, "1,1,0,0,2/1,1,0,0,0");
    assert_warned(*state, "empty cells were learnt as a tile");
    assert_true(read_rules(*state, "m.tmx", MAP("", CSV("1,2,3,4")), NULL)->ruleset.sample->wrap);
    assert_warned(*state, "opposite edges were joined");
}

/* Of its four windows, only the one that is all 1 can lie away from an edge. */
static void a_map_that_would_flood_is_read_another_way(void **state) {
    fixture *test = *state;
    const wfc_sample *sample =
        read_rules(test, "m.tmx", WIDE("1,1,2,3,1,1,1,3,2,2"), NULL)->ruleset.sample;
    assert_true(sample->pattern == 1 && !sample->wrap);
    assert_warned(test, "pairs of neighbours were learnt");
    wfc_read_options options = wfc_default_read_options();
    options.pattern = 2;
    options.pattern_given = true;
    wfc_document *document = NULL;
    assert_int_equal(
        wfc_read_ruleset(test->store, (wfc_input){.path = "m.tmx"}, &options, &document, NULL),
        WFC_OK);
    assert_true(document->ruleset.sample->pattern == 2 && document->ruleset.sample->wrap);
    assert_warned(test, "opposite edges were joined");
}

static void a_map_whose_windows_hardly_repeat_draws_a_warning(void **state) {
    enum {
        SIDE = 24
    };
    for (uint32_t kinds = 2; kinds <= 8; kinds += 6) {
        char text[2 * SIDE * SIDE + 512];
        char *end = stpcpy(text, "<map width=`24` height=`24` tilewidth=`2` tileheight=`2`>" SET
                                 "<layer><data encoding=`csv`>");
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            end += sprintf(end, "%u,", 1 + (uint32_t)(wfc_mix(i) % kinds));
        }
        stpcpy(end, "</data></layer></map>");
        read_rules(*state, "m.tmx", text, NULL);
        assert_warned(*state, kinds == 8 ? "try --pattern 1" : NULL);
    }
}

static void a_staggered_map_teaches_both_kinds_of_line(void **state) {
    const wfc_document *document = read_rules(
        *state, "m.tmx",
        "<map orientation=`hexagonal` staggeraxis=`y` staggerindex=`even` width=`4` height=`2` "
        "tilewidth=`2` tileheight=`2`>" SET CSV("1,1,1,2,1,1,1,1") "</map>",
        NULL);
    const wfc_sample *sample = document->ruleset.sample;
    assert_names(&sample->raster, "1@1,1@1,1@1,2@1/1@0,1@0,1@0,1@0");
    assert_names(sample->others, ",1@0,1@0,1@0,2@0/1@1,1@1,1@1,1@1,");
    assert_int_equal(document->side.side, WFC_FACE_NEG_Y);
    assert_string_equal(document->side.tiles, "@1");
}

/* Writes a map's own cells out again. */
static void write_again(fixture *test, const char *map, const char *path) {
    wfc_document *document = read_rules(test, "m.tmx", map, NULL);
    const wfc_scene scene = {.document = document, .output = document->ruleset.sample->raster};
    assert_int_equal(wfc_prepare_output(document, path, NULL), WFC_OK);
    assert_int_equal(wfc_write_output(path, &scene, NULL), WFC_OK);
}

static void the_same_layers_are_written_back(void **state) {
    assert_int_equal(mkdir("out", 0700), 0);
    write_again(
        *state,
        MAP("class=`a&amp;b`",
            CSV("1,1,1,1") "<objectgroup/><group name=`g`><layer name=`top` opacity=`0.5`>"
                           "<properties><property name=`p` value=`&lt;`/></properties><data "
                           "encoding=`csv`>0,1073741826,0,0</data></layer></group>"),
        "out/o.tmx");
    assert_file_contains("out/o.tmx", "class=\"a&#38;b\"");
    assert_file_contains("out/o.tmx", "source=\"../s.png\"");
    assert_file_contains("out/o.tmx",
                         "</layer>\n<group name=\"g\">\n<layer name=\"top\" opacity=\"0.5\"");
    assert_file_contains("out/o.tmx", "value=\"&#60;\"");
    assert_names(&read_rules(*state, "out/o.tmx", NULL, NULL)->ruleset.sample->raster,
                 "1+0,1+2v/1+0,1+0");
}

static void classes_and_lists_are_kept_from_json(void **state) {
    write_text("s.tsj", "{`tilewidth`: 2, `tileheight`: 2, `image`: `s.png`}");
    wfc_document *document = read_rules(
        *state, "m.tmj",
        JSON_MAP(
            "`layers`: [{`data`: [1, 1, 1, 1]}], `properties`: [{`name`: `p`, `type`: `class`, "
            "`value`: {`Max HP`: 5, `aim`: {`x`: 1.5, `on`: true}, `id`: `a`}}, "
            "{`name`: `q`, `type`: `list`, `value`: [{`type`: `bool`, `value`: false}]}]"),
        NULL);
    const wfc_scene scene = {.document = document, .output = document->ruleset.sample->raster};
    assert_int_equal(wfc_write_output("o.tmx", &scene, NULL), WFC_OK);
    assert_file_contains(
        "o.tmx",
        "<property name=\"p\" type=\"class\">\n<properties>\n"
        "<property name=\"Max HP\" type=\"int\" value=\"5\"></property>\n"
        "<property name=\"aim\" type=\"class\">\n<properties>\n"
        "<property name=\"x\" type=\"float\" value=\"1.5\"></property>\n"
        "<property name=\"on\" type=\"bool\" "
        "value=\"true\"></property>\n</properties>\n</property>\n"
        "<property name=\"id\" value=\"a\"></property>\n</properties>\n</property>\n"
        "<property name=\"q\" type=\"list\">\n<item type=\"bool\" value=\"false\"></item>\n");
}

/* Tile 1 has the pixels a b / c d, and tile 2 is all e. A dot is clear. */
static void pictures_are_laid_out_as_in_tiled(void **state) {
    static const char *const CASES[][2] = {
        {MAP("", CSV("1,2147483649,1073741825,536870913")), "abba/cddc/cdac/abbd"},
        {MAP("", CSV("1,1,1,1") "<layer offsetx=`-1`><data encoding=`csv`>2,0,0,0</data></layer>"
                                "<layer visible=`0`><data encoding=`csv`>2,2,2,2</data></layer>"),
         "eebab/eedcd/.abab/.cdcd"},
        {MAP("orientation=`isometric`", CSV("1,2,1,2")), ".ab./abee/ceee/.ee."},
        {MAP("orientation=`staggered`", CSV("1,1,2,2")), "abab./ceeee/.eeee"},
        {MAP("orientation=`hexagonal` staggeraxis=`x` staggerindex=`even` hexsidelength=`2`",
             CSV("1,2,1,1")),
         "..ee/abee/cdab/abcd/cd.."},
        {MAP("orientation=`hexagonal` hexsidelength=`1` tiledversion=`1.8.2`", CSV("1,1,2,2")),
         "abab./ceeee"},
        {MAP("orientation=`hexagonal` hexsidelength=`1` tiledversion=`1.11.0`", CSV("1,1,2,2")),
         "ceeee/.eeee"},
    };
    uint32_t sheet[8];
    for (uint32_t i = 0; i < WFC_COUNT_OF(sheet); i++) {
        sheet[i] = wfc_rgb((uint32_t) "abeecdee"[i]);
    }
    write_image("s.png", 4, 2, sheet);
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        write_again(*state, CASES[i][0], "o.png");
        const wfc_raster image = read_image(*state, "o.png");
        char text[64] = "";
        for (uint32_t p = 0, at = 0; p < image.size[0] * image.size[1] && at + 2 < sizeof text;
             p++) {
            text[at] = '/';
            at += p > 0 && p % image.size[0] == 0;
            text[at++] = (char)(image.values[p] ? (wfc_color){image.values[p]}.channels[2] : '.');
        }
        assert_string_equal(text, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_encoding_gives_the_same_cells),
        FIXTURE_TEST(faults_are_named),
        FIXTURE_TEST(empty_cells_and_edges_teach_only_if_they_must),
        FIXTURE_TEST(a_map_that_would_flood_is_read_another_way),
        FIXTURE_TEST(a_map_whose_windows_hardly_repeat_draws_a_warning),
        FIXTURE_TEST(a_staggered_map_teaches_both_kinds_of_line),
        FIXTURE_TEST(the_same_layers_are_written_back),
        FIXTURE_TEST(classes_and_lists_are_kept_from_json),
        FIXTURE_TEST(pictures_are_laid_out_as_in_tiled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "fixture.h"

#include "formats/syntax/node.h"

#include <glob.h>
#include <jansson.h>

static void reads_every_key(void **state) {
    const wfc_ruleset *ruleset =
        &read_rules(
             *state, "r.json",
             "\xef\xbb\xbf// A comment.\r\n"
             "{`version`: 1, `grid`: `Cube`, `tiles`: [ /* another */\r\n"
             " {`name`: `a`, `weight`: 0.5, `variants`: `cube`, `tags`: [`door`],\n"
             "  `sockets`: {`+x`: 7, `-x`: [`p`, `q`], `+z`: [[`r`, `s`, `t`], [1, 2, 3]]},\n"
             "  `links`: [[`+x`, `-z`], [`+y`]]},\n"
             " {`name`: `b`, `path`: [[-0.5, 0], [0, 0, 0.5]], `timing`: [[0, 0], [1, 0.75]],\n"
             "  `paths`: [{`path`: [[0, 0.5], [0, -0.5]]}]},\n"
             " {`name`: `c`, `sockets`: `u`,\n"
             "  `parts`: [{`at`: [0, 0]}, {`at`: [0, 0, 1], `sockets`: {`+z`: `v`}}]}],\n"
             " `allow`: {`+z`: []}, `forbid`: {`+y`: [[`a`, `b`]], `-y`: [[`a`, `c`]]}}",
             NULL)
             ->ruleset;
    const wfc_tile *tiles = ruleset->tiles;
    assert_int_equal(ruleset->grid, WFC_GRID_CUBE);
    assert_int_equal(ruleset->tile_count, 3);
    assert_true(tiles[0].weight == 0.5 && tiles[1].weight == 1);
    assert_int_equal(tiles[0].variants, WFC_VARIANTS_CUBE);
    assert_string_equal(tiles[0].tags[0], "door");
    assert_socket(tiles[0].body.sockets[WFC_FACE_POS_X], "7");
    assert_socket(tiles[0].body.sockets[WFC_FACE_NEG_X], "p q");
    assert_socket(tiles[0].body.sockets[WFC_FACE_POS_Z], "r s t 1 2 3");
    assert_int_equal(tiles[0].body.sockets[WFC_FACE_POS_Z].columns, 3);
    assert_memory_equal(tiles[0].body.links, "\x21\x04\0", 3);
    assert_int_equal(tiles[1].origin.line, 6);
    assert_int_equal(tiles[1].body.path_count, 2);
    assert_true(tiles[1].body.paths[0].points[1].at[2] == 0.5);
    assert_true(tiles[1].body.paths[0].timing[1].progress == 0.75);
    assert_int_equal(tiles[2].parts[1].at[2], 1);
    assert_socket(tiles[2].parts[1].sockets[WFC_FACE_POS_X], "u");
    assert_socket(tiles[2].parts[1].sockets[WFC_FACE_POS_Z], "v");
    assert_true(ruleset->allow[2].given && !ruleset->allow[0].given);
    assert_int_equal(ruleset->forbid[1].count, 2);
    assert_string_equal(ruleset->forbid[1].pairs[0].first, "a");
    assert_string_equal(ruleset->forbid[1].pairs[1].first, "c");
}

static void faults_name_their_line_and_cause(void **state) {
    static const char *const CASES[][2] = {
        {"{\n`tils`: []}", "r.json:2: unknown key \"tils\"; did you mean \"tiles\"?"},
        {"{`tiles`: [],\n\n`tiles`: []}",
         "r.json:3: not valid JSON: duplicate object key near '\"tiles\"'"},
        {"{`tiles`: [],\n\n`Tiles`: []}",
         "r.json:3: the key \"Tiles\" was already given on line 1"},
        {"{`tiles`: [{`name`: `a`}]}\n`junk", "r.json:2: not valid JSON"},
        {"{`tiles`: [{`name`: `a`}]}\n}", "r.json:2: not valid JSON: more text follows"},
        {"{`tiles`: [{`name`: `a`}]}\n/* junk", "r.json:2: not valid JSON: this comment is never"},
        {"{`tiles`: [\n{`name`: `caf\xe9`}]}", "r.json:2: not valid JSON: the text is not UTF-8"},
        {"/* `\n*/{`description`: `// \\` /*`, // `\n`tiles`: [{`name`: `a`},\n7]}",
         "r.json:4: tiles: expected an object"},
        {"{`version`: 2, `new`: 0}", "r.json:1: version 2 is unknown"},
        {"{`tiles`: [{`name`: `a`},\n]}", "r.json:2: not valid JSON: remove the comma before ']'"},
        {"{`tiles`: [\n{`name`: `a`}\n", "r.json:2: not valid JSON"},
        {"[]", "expected an object, but found a list"},
        {"{}", "\"tiles\" is missing"},
        {"{`tiles`: []}", "there are no tiles"},
        {"{`tiles`: [{`name`: `a`},\n{`name`: `a`}]}",
         ":2: tile \"a\" was already declared on line 1"},
        {"{`tiles`: [{`name`: `a\\u0000`}]}", "holds \\u0000"},
        {"{`tiles`: [{`name`: `a`}], `forbid`: {`+x`: [`a`, `a`]}}", "expected a pair of names"},
        {"{`tiles`: [{`name`: `a`}], `subset`: `s`}", "only a ruleset with an \"import\""},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        assert_refused(*state, "r.json", CASES[i][0], NULL, CASES[i][1]);
    }
    char deep[1000] = "";
    memset(deep, '[', sizeof deep - 1);
    assert_refused(*state, "r.json", deep, NULL, "nested deeper than the limit of 64");
}

/* Jansson is given a long list in slices, so the fault is put at every place round their joins. */
static void faults_in_a_long_list_are_found(void **state) {
    enum {
        ITEMS = 140
    };
    static const char *const FAULTS[] = {",", "1 ", "01, ", "{`a`: 1, `a`: 2}, ", "`\\x`, ", "}"};
    for (uint32_t place = 0; place <= ITEMS; place++) {
        char text[ITEMS * sizeof "{`name`: `t\\u0041999`},\n" + 64];
        char message[64];
        char *end = stpcpy(text, "{`tiles`: [");
        for (uint32_t i = 0; i < ITEMS; i++) {
            end += sprintf(end, "%s{`name`: `t\\u0041%u`}%s",
                           i == place ? FAULTS[place % WFC_COUNT_OF(FAULTS)] : "", i,
                           i + 1 < ITEMS ? ",\n" : "]}");
        }
        snprintf(message, sizeof message, "r.json:%u: not valid JSON", place + 1);
        if (place < ITEMS) {
            assert_refused(*state, "r.json", text, NULL, message);
        } else {
            const wfc_tile *last =
                &read_rules(*state, "r.json", text, NULL)->ruleset.tiles[ITEMS - 1];
            assert_string_equal(last->name, "tA139");
            assert_int_equal(last->origin.line, ITEMS);
        }
    }
}

/* The cursor must agree with Jansson after any one slip. */
static void a_text_is_valid_just_if_jansson_says_so(void **state) {
    static const char SLIPS[] = "\"\\,:[]{}-.07eab \t\x01\xc3";
    (void)state;
    char text[] =
        "[[10,\"b\"],[10,\"b\"],[10,\"b\"],-0.25,-0.25,-0.25,1e300,1e300,1e300,"
        "{\"a\":1,\"b\":2},{\"a\":1,\"b\":2},{\"a\":1,\"b\":2},\"\\n\",\"\\n\",\"\\n\",1,1, 1]";
    size_t counts[2] = {0};
    for (char *at = text; *at != '\0'; at++) {
        const char kept = *at;
        for (const char *slip = SLIPS; *slip != '\0'; slip++) {
            *at = *slip;
            json_t *whole =
                json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, NULL);
            wfc_pool pool = wfc_pool_make(NULL);
            wfc_reader reader;
            assert_true(wfc_reader_open(&reader, &pool, text_input("a.json", text), NULL));
            assert_int_equal(wfc_parse_json(&reader) != NULL, whole != NULL);
            assert_int_equal(wfc_reader_close(&reader), whole ? WFC_OK : WFC_INVALID);
            counts[whole != NULL]++;
            json_decref(whole);
            wfc_pool_release(&pool);
        }
        *at = kept;
    }
    assert_true(counts[false] > 1000 && counts[true] > 200);
}

static void faults_in_a_tile_are_named(void **state) {
    static const char *const CASES[][2] = {
        {"`weight`: -1", "weight: -1 is negative"},
        {"`weight`: 1e999", "real number overflow near '1e999'"},
        {"`weight`: null", "weight: expected a number, but found null"},
        {"`variants`: `rotat`", "did you mean \"rotate\"?"},
        {"`links`: [`+x`]", "each link is a list of faces"},
        {"`links`: [[`+x`], [`+x`]]", "face \"+x\" is used twice"},
        {"`links`: [[`+z`]]", "a square has no face \"+z\""},
        {"`sockets`: {`left`: `a`}", "unknown face \"left\"; expected one of \"+x\""},
        {"`sockets`: {`+x`: `a`, `+X`: `b`}", "\"+X\" is given twice"},
        {"`sockets`: {`+x`: [[`a`], []]}", "lists of one length"},
        {"`path`: [[0]]", "expected [x, y] or [x, y, z]"},
        {"`timing`: []", "needs a \"path\""},
        {"`parts`: [{`at`: [0, -1]}]", "a whole number from 0 to 255"},
        {"`color`: `red`", "expected a colour"},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        char text[256];
        snprintf(text, sizeof text, "{`tiles`: [{`name`: `a`,\n%s}]}", CASES[i][0]);
        assert_refused(*state, "r.json", text, NULL, CASES[i][1]);
        assert_contains(((fixture *)*state)->error.message, "r.json:2: ");
    }
}

static void an_import_gains_links(void **state) {
    write_text("k.xml", "<set><tiles><tile name=`line` symmetry=`I` weight=`2`/><tile name=`t`/>"
                        "</tiles><neighbors><neighbor left=`line` right=`line`/></neighbors>"
                        "<subsets><subset name=`s`><tile name=`line`/></subset></subsets></set>");
    const wfc_ruleset *ruleset =
        &read_rules(*state, "r.json",
                    "{`import`: `k.xml`, `subset`: `s`, `tiles`: ["
                    "{`name`: `line`, `links`: [[`-x`, `+x`]]}, {`name`: `t`}]}",
                    NULL)
             ->ruleset;
    assert_int_equal(ruleset->tile_count, 1);
    assert_true(ruleset->tiles[0].weight == 2 && ruleset->tiles[0].symmetry == 'I');
    assert_int_equal(ruleset->tiles[0].body.links[0], 3);
    assert_int_equal(ruleset->neighbours.count, 1);
    assert_refused(*state, "r.json", "{`import`: `k.xml`, `tiles`: [{`name`: `lime`}]}", NULL,
                   "did you mean \"line\"?");
    assert_refused(*state, "r.json", "{\n`import`: `gone.xml`}", NULL,
                   "r.json:2: gone.xml: cannot read");
}

static void a_ruleset_in_memory_stays_off_the_disk(void **state) {
    fixture *test = *state;
    const wfc_input rules = text_input(
        "r.json",
        "{\"pixel_sockets\": true, \"tiles\": [{\"name\": \"a\", \"image\": \"a.png\"}]}");
    wfc_document *document = NULL;
    write_image("a.png", 1, 1, (uint32_t[]){INK(7)});
    assert_int_equal(wfc_read_ruleset(test->store, rules, NULL, &document, &test->error),
                     WFC_INVALID);
    assert_contains(test->error.message, "a.png: not among the files");

    const wfc_read_options options = {.files = &(wfc_input){.path = "a.png"}, .file_count = 1};
    assert_int_equal(wfc_read_ruleset(test->store, rules, &options, &document, NULL), WFC_OK);
    assert_int_equal(document->ruleset.tiles[0].images[0].values[0], INK(7));
}

static void the_examples_compile(void **state) {
    fixture *test = *state;
    glob_t found;
    assert_int_equal(glob(WFC_SOURCE_DIR "/docs/examples/*.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        wfc_graph graph;
        wfc_model *model = NULL;
        if (strstr(path, ".graph.json")) {
            wfc_read_graph(test->store, (wfc_input){.path = path}, &graph, &test->error);
        } else {
            wfc_model_create(&read_rules(test, path, NULL, NULL)->ruleset, NULL, &model,
                             &test->error);
        }
        wfc_model_destroy(model);
        assert_string_equal(test->error.message, "");
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(reads_every_key),
        FIXTURE_TEST(faults_name_their_line_and_cause),
        FIXTURE_TEST(faults_in_a_long_list_are_found),
        FIXTURE_TEST(a_text_is_valid_just_if_jansson_says_so),
        FIXTURE_TEST(faults_in_a_tile_are_named),
        FIXTURE_TEST(an_import_gains_links),
        FIXTURE_TEST(a_ruleset_in_memory_stays_off_the_disk),
        FIXTURE_TEST(the_examples_compile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

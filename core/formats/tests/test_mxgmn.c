#include "fixture.h"

#include <sys/stat.h>

static void reads_what_unity_exports(void **state) {
    fixture *test = *state;
    wfc_document *document =
        read_rules(test, "t.XML",
                   "<set><tiles><tile name=`a/Red Cube (1)` symmetry=`D` weight=`0,3` extra=`1`/>\n"
                   "<tile name=`Wall 2` symmetry=`l`/></tiles><neighbors>"
                   "<neighbor left=`a/Red Cube (1) 3` right=`Wall 2`/>"
                   "<neighbor left=` Wall 2  7 ` right=`a/Red Cube (1) 1 0`/></neighbors></set>",
                   NULL);
    const wfc_ruleset *ruleset = &document->ruleset;
    assert_true(ruleset->tiles[0].symmetry == '\\' && ruleset->tiles[0].weight == 0.3);
    assert_true(ruleset->tiles[1].symmetry == 'L' && ruleset->tiles[1].weight == 1);
    assert_string_equal(ruleset->neighbours.pairs[0].first, "a/Red Cube (1) 3");
    assert_string_equal(ruleset->neighbours.pairs[0].second, "Wall 2 0");
    assert_string_equal(ruleset->neighbours.pairs[1].first, "Wall 2 7");
    assert_string_equal(ruleset->neighbours.pairs[1].second, "a/Red Cube (1) 1");
    assert_int_equal(wfc_prepare_output(document, "a.csv", NULL), WFC_OK);
    assert_int_equal(wfc_prepare_output(document, "a.png", &test->error), WFC_INVALID);
    assert_contains(test->error.message, "t.XML:1: a/Red Cube (1).png: cannot read");
}

static void a_subset_hides_rules_for_other_tiles(void **state) {
    write_text("t.xml",
               "<set><tiles><tile name=`grass`/><tile name=`b`/></tiles><neighbors>\n"
               "<neighbor left=`grass` right=`grass 1`/>\n"
               "<neighbor left=`grass` right=`gras 1`/></neighbors>\n"
               "<subsets><subset name=`Plain`><tile name=`grass`/></subset></subsets></set>");
    const wfc_ruleset *ruleset = &read_rules(*state, "t.xml", NULL, "Plain")->ruleset;
    assert_int_equal(ruleset->tile_count, 1);
    assert_int_equal(ruleset->neighbours.count, 1);
    assert_refused(*state, "t.xml", NULL, NULL,
                   "t.xml:3: unknown tile \"gras\"; did you mean \"grass\"?");
    assert_refused(*state, "t.xml", NULL, "Plane", "did you mean \"Plain\"?");
}

static void faults_name_their_line_and_cause(void **state) {
    static const char *const CASES[][2] = {
        {"<set><tiles>\n<tile name=`a` symmetry=`Q`/></tiles></set>", ":2: unknown symmetry \"Q\""},
        {"<set><tiles>\n<tile/></tiles></set>", ":2: \"name\" is missing from tile"},
        {"<set>\n<tiles/><neighbors/></set>", ":2: the tileset has no tiles"},
        {"<set><tiles><tile name=`a`/></tiles><neighbors>\n<neighbor left=`a 8` right=`a`/>"
         "</neighbors></set>",
         ":2: \"a 8\": an orientation runs from 0 to 7"},
        {"<set>\n<tiles>\n</set>", ":3: not valid XML: mismatched tag"},
        {"<<<<<<< HEAD\n<set/>", ":1: not valid XML: it holds an unresolved merge conflict"},
        {"<?xml version=`1.0` encoding=`utf-16`?><set/>", "save and declare it as UTF-8"},
        {"\n<?xml version=`1.0`?><set/>", ":2: not valid XML: nothing may come before <?xml"},
        {"<samples/>", "a job list, not a tileset"},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        assert_refused(*state, "t.xml", CASES[i][0], NULL, CASES[i][1]);
    }
}

static void external_entities_are_not_loaded(void **state) {
    write_text("more.xml", "<tile name=`a`/>");
    assert_refused(*state, "t.xml",
                   "<!DOCTYPE set [<!ENTITY more SYSTEM `more.xml`>]>"
                   "<set><tiles>&more;</tiles><neighbors/></set>",
                   NULL, "external entities are never loaded");
    const wfc_document *typed = read_rules(*state, "t.xml",
                                           "<!DOCTYPE set SYSTEM `more.xml`>"
                                           "<set><tiles><tile name=`b`/></tiles><neighbors/></set>",
                                           NULL);
    assert_int_equal(typed->ruleset.tile_count, 1);
}

static void images_are_found_in_both_layouts(void **state) {
    assert_int_equal(mkdir("t", 0700), 0);
    write_image("t/a 0.png", 1, 1, (uint32_t[]){INK(1)});
    write_image("t/a 1.png", 1, 1, (uint32_t[]){INK(2)});
    wfc_document *document = read_rules(
        *state, "t.xml",
        "<set unique=`True`><tiles><tile name=`a` symmetry=`I`/></tiles><neighbors/></set>", NULL);
    assert_int_equal(wfc_load_images(document, NULL), WFC_OK);
    assert_int_equal(document->ruleset.tiles[0].image_count, 2);
    assert_int_equal(document->ruleset.tiles[0].images[1].values[0], INK(2));

    write_image(
        "t/a.png", 3, 3,
        (uint32_t[]){INK(1), INK(2), INK(3), INK(4), INK(5), INK(6), INK(7), INK(8), INK(9)});
    document = read_rules(*state, "t/data.xml",
                          "<set size=`2`><tiles><tile name=`a`/></tiles><neighbors/></set>", NULL);
    assert_int_equal(wfc_load_images(document, NULL), WFC_OK);
    assert_memory_equal(document->ruleset.tiles[0].images[0].values,
                        ((uint32_t[]){INK(1), INK(2), INK(4), INK(5)}), 16);
}

static const wfc_job *read_jobs(fixture *test, const char *text, size_t expected) {
    const wfc_job *jobs = NULL;
    size_t count = 0;
    write_text("s.xml", text);
    assert_int_equal(wfc_read_jobs(test->store, (wfc_input){.path = "s.xml"}, &jobs, &count, NULL),
                     WFC_OK);
    assert_int_equal(count, expected);
    return jobs;
}

static void job_lists_take_the_defaults_of_their_layout(void **state) {
    const wfc_job *jobs = read_jobs(
        *state,
        "<samples><overlapping name=`A` ground=`True` size=`9` height=`7` periodic=`true` "
        "seed=`4`/>"
        "<simpletiled name=`B` subset=`s` heuristic=`MRV` limit=`5` textOutput=`True`/></samples>",
        2);
    assert_string_equal(jobs[0].rules, "samples/A.png");
    assert_true(jobs[0].options.pattern == 3 && jobs[0].options.ground == -1);
    assert_true(jobs[0].grid.size[0] == 9 && jobs[0].grid.size[1] == 7 && jobs[0].grid.periodic[1]);
    assert_true(jobs[0].seeded && jobs[0].seed == 4 && !jobs[0].limited &&
                jobs[0].screenshots == 2);
    assert_string_equal(jobs[1].rules, "tilesets/B.xml");
    assert_string_equal(jobs[1].options.subset, "s");
    assert_true(jobs[1].grid.size[0] == 24 && jobs[1].order == WFC_ORDER_MRV);
    assert_true(jobs[1].limited && jobs[1].limit == 5 && jobs[1].text_output && !jobs[1].seeded);

    jobs = read_jobs(*state, "<samples><overlapping name=`A` ground=`-4`/></samples>", 1);
    assert_true(jobs[0].options.pattern == 2 && jobs[0].options.ground == -4);

    assert_int_equal(mkdir("samples", 0700) || mkdir("samples/B", 0700), 0);
    write_text("samples/B/data.xml", "<set/>");
    jobs = read_jobs(*state, "<samples><simpletiled name=`B`/></samples>", 1);
    assert_string_equal(jobs[0].rules, "samples/B/data.xml");
    assert_int_equal(jobs[0].grid.size[0], 10);

    assert_null(read_jobs(*state, "<set/>", 0));
}

static void lists_between_the_two_layouts_are_told_apart(void **state) {
    assert_int_equal(mkdir("samples", 0700) || mkdir("samples/B", 0700), 0);
    write_text("samples/B/data.xml", "<set/>");
    const wfc_job *jobs = read_jobs(
        *state, "<samples><simpletiled name=`B`/><overlapping name=`A` size=`9`/></samples>", 2);
    assert_string_equal(jobs[0].rules, "samples/B/data.xml");
    assert_true(jobs[0].grid.size[0] == 24 && jobs[1].options.pattern == 3);
    jobs = read_jobs(*state, "<samples><simpletiled name=`B` black=`True`/></samples>", 1);
    assert_true(jobs[0].grid.size[0] == 10 && jobs[0].black_background);
    assert_warned(*state, NULL);
    read_jobs(*state, "<samples>\n<simpletiled name=`B`/></samples>", 1);
    assert_warned(*state, "2: this list was read with mxgmn's defaults from before August 2021");
    read_jobs(*state, "<samples>\n<overlapping name=`A` symetry=`2` author=`me`/></samples>", 1);
    assert_warned(*state, "2: \"symetry\" was ignored; did you mean \"symmetry\"?");
}

static void names_keep_their_letters_in_any_encoding(void **state) {
#define SET(name) "<set><tiles><tile name=`" name "`/></tiles><neighbors/></set>"
    static const char *const FORMS[] = {
        "<?xml version=`1.0` encoding=`Windows-1252`?>" SET("\x80&amp;"),
        "<?xml version=`1.0` encoding=`ISO-8859-15`?>" SET("\xa4&amp;"),
        "<!DOCTYPE set SYSTEM `set.dtd`>" SET("&#8364;&amp;"),
        "<!DOCTYPE set SYSTEM `set.dtd` [<!ENTITY euro `&#8364;`>]>" SET("&euro;&amp;"),
    };
    for (size_t i = 0; i < WFC_COUNT_OF(FORMS); i++) {
        assert_string_equal(read_rules(*state, "t.xml", FORMS[i], NULL)->ruleset.tiles->name, "€&");
    }
    assert_refused(*state, "t.xml", "<!DOCTYPE set SYSTEM `set.dtd`>\n" SET("a&euro;"), NULL,
                   "t.xml:2: the entity &euro; is not declared");
    assert_refused(*state, "t.xml", SET("\xe9t\xe9"), NULL, "not in the encoding declared");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(reads_what_unity_exports),
        FIXTURE_TEST(a_subset_hides_rules_for_other_tiles),
        FIXTURE_TEST(faults_name_their_line_and_cause),
        FIXTURE_TEST(external_entities_are_not_loaded),
        FIXTURE_TEST(images_are_found_in_both_layouts),
        FIXTURE_TEST(job_lists_take_the_defaults_of_their_layout),
        FIXTURE_TEST(lists_between_the_two_layouts_are_told_apart),
        FIXTURE_TEST(names_keep_their_letters_in_any_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "fixture.h"

static const wfc_ruleset TILES = {0};

static wfc_raster read_output(fixture *test, const wfc_request *request, const char *path) {
    wfc_raster output;
    assert_int_equal(
        wfc_read_output(test->store, (wfc_input){.path = path}, &TILES, request, &output, NULL),
        WFC_OK);
    return output;
}

static void solutions_read_alike_however_saved(void **state) {
    static const char *const FORMS[] = {
        "a 0,b\nc,d\n",
        "a 0,b\nc,d",
        "\xef\xbb\xbf`a 0`,`b`\r\n`c`,`d`\r\n",
        "a 0,b\rc,d\r",
        "a 0, b, \nc, d, \n",
        "a 0;b\nc;d\n;\n;\n",
        "a 0\tb\nc\td\n",
        "\n\na 0,b,,\n,,,\nc,d,,\n\n",
        "sep=|\r\na 0|b\r\nc|d\r\n",
    };
    for (size_t i = 0; i < WFC_COUNT_OF(FORMS); i++) {
        write_text("a.csv", FORMS[i]);
        const wfc_raster output = read_output(*state, &(wfc_request){0}, "a.csv");
        assert_names(&output, "a 0,b/c,d");
        assert_int_equal(output.name_count, 4);
    }
}

static void quotes_hold_separators_and_line_breaks(void **state) {
    write_text("a.csv", "x,a,a,`p,a,a,q`,a,`p,a,a,q`\nx, a ,`a`, a ,`b\nc`,x\nx,`b\nc`,a,a,a,x\n"
                        "x,'=a,'=a,`a`,a,x\n");
    const wfc_raster output = read_output(*state, &(wfc_request){0}, "a.csv");
    assert_names(&output, "x,a,a,p,a,a,q,a,p,a,a,q/x,a,a,a,b\nc,x/x,b\nc,a,a,a,x/x,=a,=a,a,a,x");
    assert_int_equal(output.size[0], 6);
    assert_memory_equal(output.lines, ((uint32_t[]){1, 2, 4, 6}), 16);
}

static void a_file_of_distinct_names_is_read_to_the_end(void **state) {
    const uint32_t count = 70000;
    FILE *file = fopen("a.csv", "w");
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file, "%u,", i);
    }
    fclose(file);
    const wfc_raster output = read_output(*state, &(wfc_request){0}, "a.csv");
    assert_int_equal(output.size[0], count);
    assert_int_equal(output.name_count, count);
    assert_string_equal(output.names[output.values[count - 1]], "69999");
}

static void blank_rows_part_the_layers_of_a_sample(void **state) {
    const wfc_ruleset *ruleset =
        &read_rules(*state, "a.csv", "a,b\r\nc,d\r\n,\r\n\r\ne,f\r\ng,h\r\n", NULL)->ruleset;
    assert_int_equal(ruleset->grid, WFC_GRID_CUBE);
    assert_names(&ruleset->sample->raster, "a,b/c,d//e,f/g,h");
    assert_memory_equal(ruleset->sample->raster.lines, ((uint32_t[]){1, 2, 5, 6}), 16);
}

static void double_spacing_makes_no_layers(void **state) {
    const wfc_ruleset *ruleset = &read_rules(*state, "a.csv", "a,b\n\nc,d\n\ne,f\n", NULL)->ruleset;
    assert_int_equal(ruleset->grid, WFC_GRID_SQUARE);
    assert_names(&ruleset->sample->raster, "a,b/c,d/e,f");
    assert_int_equal(ruleset->sample->raster.lines[2], 5);
}

static void doubled_carriage_returns_make_no_layers(void **state) {
    const wfc_raster *sample =
        &read_rules(*state, "a.csv", "a,b\r\r\nc,d\r\r\n", NULL)->ruleset.sample->raster;
    assert_names(sample, "a,b/c,d");
    assert_int_equal(sample->lines[1], 2);
}

static void faults_name_their_line(void **state) {
    static const char *const CASES[][2] = {
        {"a,b\r\nc\r\n", "a.csv:2: this row has 1 cells, but line 1 has 2"},
        {"a,b\nb,a\na,b,a\n", "a.csv:3: this row has 3 cells, but line 1 has 2"},
        {"`a\nb`,c\nd,caf\xe9\n", "a.csv:3: column 2 is not UTF-8 text"},
        {"a\n`b`c\n", "a.csv:2: not valid CSV"},
        {"`a", "a.csv:1: not valid CSV"},
        {",,\n", "a.csv: the file has no cells"},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        assert_refused(*state, "a.csv", CASES[i][0], NULL, CASES[i][1]);
    }
    assert_int_equal(wfc_file_write("a.csv", "\xff\xfex\0", 4, NULL), WFC_OK);
    assert_refused(*state, "a.csv", NULL, NULL, "UTF-16");
}

static void faults_in_a_solution_name_their_line(void **state) {
    static const char *const CASES[][2] = {
        {"a,b\n,b\n", "a.csv:2: the cell in column 1 is empty"},
        {"a\nb\n\nc\n", "a.csv:4: the layer that ends here has 1 rows"},
        {"Level 1,\na,b\nb,a\n", "a.csv:1: \"Level 1\" looks like a title"},
    };
    fixture *test = *state;
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        wfc_raster output;
        assert_int_equal(wfc_read_output(test->store, text_input("a.csv", CASES[i][0]), &TILES,
                                         &(wfc_request){.grid.kind = WFC_GRID_CUBE}, &output,
                                         &test->error),
                         WFC_INVALID);
        assert_contains(test->error.message, CASES[i][1]);
    }
}

static void samples_are_read_however_laid_out(void **state) {
    static const char *const CASES[][3] = {
        {"a,,b\n,,\n,b,\n", "a,,b/,,/,b,", "so the pattern size is 1"},
        {",a,b\n,b,a\n", "a,b/b,a", NULL},
        {"Level 1,\ndraft,\n,\na,b\nb,a\n", "a,b/b,a", "2: \"draft\" was taken for a title"},
        {"a,\nb,a\n", "a,/b,a", "so the pattern size is 1"},
        {"a,b,\nb,a,\n,,a\n", "a,b,/b,a,/,,a", "so the pattern size is 2"},
        {"a,b\n\nb,a\na,b\n", "a,b/b,a/a,b", "2: blank rows were skipped"},
        {"a,b\nb,a\n\nb,a\na,b\n", "a,b/b,a//b,a/a,b", "3: this blank row starts a new layer"},
        {"A,B,C\nx,y,x\ny,x,y\n", "A,B,C/x,y,x/y,x,y", "1: no name of this row occurs again"},
        {"moss,moss\nmoss,Moss\n", "moss,moss/moss,Moss", "2: \"Moss\" is a tile of its own"},
        {"moss,moss,moss\nmoss,mos,moss\nmoss,moss,moss\n",
         "moss,moss,moss/moss,mos,moss/moss,moss,moss", "did you mean \"moss\"?"},
        {"7,7\n7,07.0\n", "7,7/7,07.0", "2: \"07.0\" is a tile of its own"},
        {"ab,ab\nab,\u00a0a\u200bb\u00a0\n", "ab,ab/ab,\u00a0a\u200bb\u00a0",
         "did you mean \"ab\"?"},
        {",0,1\n0,1,0\n1,0,0\n", "1,0/0,0", "1: this row and the first column were taken"},
        {",A,B\n1,x,y\n2,y,x\n", "x,y/y,x", "1: this row and the first column were taken"},
        {"0,1,2,3\n3,3,1,1\n", "0,1,2,3/3,3,1,1", "1: this row counts its columns"},
        {"x y\ny x\n", "x y/y x", "1: each row was read as one cell"},
        {"a,A\nA,a\n", "a,A/A,a", NULL},
        {"bend 0,bend 3\nbend 3,bend 0\n", "bend 0,bend 3/bend 3,bend 0",
         "\"bend 0\" and \"bend 3\" seem to have a direction; give --symmetry 1"},
        {"roadNE,wall_left\nroadNE,wall_left\n", "roadNE,wall_left/roadNE,wall_left",
         "seem to have a direction"},
        {"trees,stone\nstone,trees\n", "trees,stone/stone,trees", NULL},
        {"9,8,7,6,5,4,3\n9,2,1,0,10,11,3\n", "9,8,7,6,5,4,3/9,2,1,0,10,11,3",
         "a tileset's ids often have a direction"},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        const wfc_document *document = read_rules(*state, "a.csv", CASES[i][0], NULL);
        assert_names(&document->ruleset.sample->raster, CASES[i][1]);
        assert_warned(*state, CASES[i][2]);
    }
}

static void awkward_names_stay_text_and_come_back(void **state) {
    static const char *const NAMES[] = {"a;b", "=1+1", "c,\"d\"", "'e", "'=f", "-1", " g", "@h\ni"};
    static const uint32_t VALUES[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const wfc_scene scene = {
        .document =
            read_rules(*state, "r.json", "{`grid`: `cube`, `tiles`: [{`name`: `a`}]}", NULL),
        .output = {.size = {4, 1, 2}, .values = VALUES, .names = NAMES, .name_count = 8}};
    assert_int_equal(wfc_write_output("a.csv", &scene, NULL), WFC_OK);
    assert_file_equal("a.csv", "\"a;b\",'=1+1,\"c,\"\"d\"\"\",''e\n\n''=f,-1,\" g\",\"'@h\ni\"\n");
    assert_int_equal(wfc_write_output("a.txt", &scene, NULL), WFC_OK);
    for (size_t i = 0; i < 2; i++) {
        const wfc_raster output =
            read_output(*state, &(wfc_request){.grid.kind = WFC_GRID_CUBE}, i ? "a.txt" : "a.csv");
        assert_names(&output, "a;b,=1+1,c,\"d\",'e//'=f,-1, g,@h\ni");
    }
}

static void colours_go_to_csv_and_back(void **state) {
    fixture *test = *state;
    const uint32_t pixels[2] = {0x10203040, UINT32_MAX};
    write_image("s.png", 2, 1, pixels);
    wfc_scene scene = {.document = read_rules(test, "s.png", NULL, NULL)};
    scene.output = scene.document->ruleset.sample->raster;
    assert_int_equal(wfc_write_output("a.csv", &scene, NULL), WFC_OK);
    wfc_raster output;
    assert_int_equal(wfc_read_output(test->store, (wfc_input){.path = "a.csv"},
                                     &scene.document->ruleset, &(wfc_request){0}, &output, NULL),
                     WFC_OK);
    assert_null(output.names);
    assert_memory_equal(output.values, pixels, sizeof pixels);
}

static void cells_files_keep_their_free_rows(void **state) {
    static const struct {
        wfc_grid grid;
        const char *text;
        const char *names;
    } CASES[] = {
        {{0}, ",\nA|B,#\n,\n\n", ",/A|B,#/,"},
        {{.size = {3, 2, 1}}, "a\n", "a,,/,,"},
        {{.size = {2, 2, 1}}, "a,,\n\n,b,\n,,\n,,\n", "a,/,b"},
        {{.size = {2, 3, 1}}, "a,\n\n,b\n", "a,/,/,b"},
        {{.size = {2, 3, 1}}, "\n,b\n\n", ",/,b/,"},
        {{.size = {1, 3, 1}}, "\na\n", "/a/"},
        {{.kind = WFC_GRID_CUBE}, "a,\n\n,b\n", "a,//,b"},
        {{WFC_GRID_CUBE, .size = {2, 2, 2}}, "a;\n;\n;\n;\n;b\n", "a,/,//,/,b"},
        {{WFC_GRID_CUBE, .size = {2, 2, 2}}, "a\n\nb\n", "a,/,//b,/,"},
    };
    fixture *test = *state;
    wfc_raster cells;
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        assert_int_equal(wfc_read_cells(test->store, text_input("c.csv", CASES[i].text),
                                        &(wfc_request){.grid = CASES[i].grid}, &cells, NULL),
                         WFC_OK);
        assert_names(&cells, CASES[i].names);
    }
    assert_int_equal(wfc_read_cells(test->store, text_input("c.csv", ",\n,\n,a\n"),
                                    &(wfc_request){.grid.size = {2, 2, 1}}, &cells, &test->error),
                     WFC_INVALID);
    assert_contains(test->error.message, "c.csv:3: cell (1, 2, 0) lies outside the grid");
}

static void a_blank_row_with_two_meanings_is_refused(void **state) {
    static const struct {
        wfc_grid grid;
        const char *text;
    } CELLS[] = {
        {{0}, "a,\n\n,b\n"},
        {{.size = {2, 9, 1}}, "a,\n\n,b\n"},
        {{.kind = WFC_GRID_CUBE}, "a,\n,\n,b\n"},
    };
    static const char *const LAYERS[] = {"a,b\nc,d\n\ne,f\ng,h\n", "a;b\nc;d\n;\ne;f\ng;h\n;\n"};
    fixture *test = *state;
    wfc_raster raster;
    for (size_t i = 0; i < WFC_COUNT_OF(CELLS); i++) {
        assert_int_equal(wfc_read_cells(test->store, text_input("c.csv", CELLS[i].text),
                                        &(wfc_request){.grid = CELLS[i].grid}, &raster,
                                        &test->error),
                         WFC_INVALID);
        assert_contains(test->error.message, "c.csv:2: ");
    }
    for (size_t i = 0; i < WFC_COUNT_OF(LAYERS); i++) {
        assert_int_equal(wfc_read_output(test->store, text_input("a.csv", LAYERS[i]), &TILES,
                                         &(wfc_request){0}, &raster, &test->error),
                         WFC_INVALID);
        assert_contains(test->error.message, "a.csv:3: this blank row starts a new layer");
    }
}

static void a_header_orders_the_columns_of_nodes(void **state) {
    static const char *const FORMS[] = {"node,tile\n1,b\n0,node\n", "Tile,Node\nb,1\nnode,0\n",
                                        "0,node\n1,b\n"};
    const wfc_request request = {.grid = {WFC_GRID_GRAPH, .size = {2, 1, 1}}};
    for (size_t i = 0; i < WFC_COUNT_OF(FORMS); i++) {
        write_text("a.csv", FORMS[i]);
        const wfc_raster output = read_output(*state, &request, "a.csv");
        assert_names(&output, "node,b");
    }
}

static void weight_maps_take_either_decimal_mark(void **state) {
    fixture *test = *state;
    const wfc_request request = {.grid.size = {2, 2, 1}};
    const float *factors = NULL;
    assert_int_equal(wfc_read_weights(test->store, text_input("w.csv", "0,5;2.5\n;0\n"), &request,
                                      &factors, NULL),
                     WFC_OK);
    assert_memory_equal(factors, ((float[]){0.5F, 2.5F, 1, 0}), 16);
    static const char *const BAD[] = {"1\n-1", "1\nnan", "1\n1e39", "1\nhalf"};
    for (size_t i = 0; i < WFC_COUNT_OF(BAD); i++) {
        assert_int_equal(wfc_read_weights(test->store, text_input("w.csv", BAD[i]), &request,
                                          &factors, &test->error),
                         WFC_INVALID);
        assert_contains(test->error.message, "w.csv:2: factor");
    }
}

static void names_that_look_alike_draw_a_warning_in_any_script(void **state) {
    static const char *const CASES[] = {
        "caf\xc3\xa9,caf\xc3\xa9\ncaf\xc3\xa9,cafe\xcc\x81\n", /* composed, and not */
        "\xd1\x8f\xd1\x80,\xd1\x8f\xd1\x80\n\xd1\x8f\xd1\x80,\xd0\xaf\xd1\x80\n", /* in Cyrillic
                                                                                     case */
        "ox,ox\nox,\xef\xbd\x8f\xef\xbd\x98\n"}; /* in full width */
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        read_rules(*state, "s.csv", CASES[i], NULL);
        assert_warned(*state, "is a tile of its own");
    }
    read_rules(*state, "s.csv", "\xe5\xb1\xb1,\xe5\xb1\xb1\n\xe5\xb1\xb1,\xe5\xb7\x9d\n", NULL);
    assert_warned(*state, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(names_that_look_alike_draw_a_warning_in_any_script),
        FIXTURE_TEST(solutions_read_alike_however_saved),
        FIXTURE_TEST(quotes_hold_separators_and_line_breaks),
        FIXTURE_TEST(a_file_of_distinct_names_is_read_to_the_end),
        FIXTURE_TEST(blank_rows_part_the_layers_of_a_sample),
        FIXTURE_TEST(double_spacing_makes_no_layers),
        FIXTURE_TEST(doubled_carriage_returns_make_no_layers),
        FIXTURE_TEST(faults_name_their_line),
        FIXTURE_TEST(faults_in_a_solution_name_their_line),
        FIXTURE_TEST(samples_are_read_however_laid_out),
        FIXTURE_TEST(awkward_names_stay_text_and_come_back),
        FIXTURE_TEST(colours_go_to_csv_and_back),
        FIXTURE_TEST(cells_files_keep_their_free_rows),
        FIXTURE_TEST(a_blank_row_with_two_meanings_is_refused),
        FIXTURE_TEST(a_header_orders_the_columns_of_nodes),
        FIXTURE_TEST(weight_maps_take_either_decimal_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

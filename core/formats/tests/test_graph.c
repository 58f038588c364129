#include "fixture.h"

static wfc_status read_graph(fixture *test, const char *path, const char *text, wfc_graph *graph) {
    write_text(path, text);
    return wfc_read_graph(test->store, (wfc_input){.path = path}, graph, &test->error);
}

static void json_and_csv_give_the_same_graph(void **state) {
    static const char *const FORMS[][2] = {
        {"g.json", "{`nodes`: [`a`, 2, {`name`: `c`}], `edges`: [[`a`, 2], [`c`, `a`, `-y`]]}"},
        {"g.json", "{`edges`: [[`a`, `2`], [`c`, `a`, `-y`]]}"},
        {"g.csv", "Source,Target\na,2\n\nc,a,-y\n"},
        {"g.csv", "to,from\n2,a\na,c,-y\n"},
    };
    for (size_t i = 0; i < WFC_COUNT_OF(FORMS); i++) {
        wfc_graph graph;
        assert_int_equal(read_graph(*state, FORMS[i][0], FORMS[i][1], &graph), WFC_OK);
        assert_int_equal(graph.grid.size[0], 3);
        assert_string_equal(graph.nodes[1], "2");
        assert_int_equal(graph.grid.edge_count, 2);
        const wfc_edge edges[] = {{0, 1, WFC_FACE_POS_X}, {2, 0, WFC_FACE_NEG_Y}};
        assert_memory_equal(graph.grid.edges, edges, sizeof edges);
    }
}

static void an_edge_may_name_both_faces(void **state) {
    static const char *const FORMS[][2] = {
        {"g.json", "{`edges`: [[`a`, `b`, `+y`], [`b`, `c`, `-x`, `+Y`]]}"},
        {"g.csv", "a,b,+y\nb,c,-x,+y\n"},
        {"g.csv", "To_Face;from;to;from_face;cost\n;a;b;+y;1\n+y;b;c;-x;2\n"},
    };
    wfc_graph graph;
    for (size_t i = 0; i < WFC_COUNT_OF(FORMS); i++) {
        assert_int_equal(read_graph(*state, FORMS[i][0], FORMS[i][1], &graph), WFC_OK);
        const wfc_edge edges[] = {{0, 1, WFC_FACE_POS_Y}, {1, 2, WFC_FACE_NEG_X}};
        const wfc_face to_faces[] = {WFC_FACE_NEG_Y, WFC_FACE_POS_Y};
        assert_memory_equal(graph.grid.edges, edges, sizeof edges);
        assert_memory_equal(graph.grid.to_faces, to_faces, sizeof to_faces);
    }
    assert_int_equal(read_graph(*state, "g.csv", "a,b,+y,-y\n", &graph), WFC_OK);
    assert_null(graph.grid.to_faces);
}

/* Three quads round point 0, each of which starts there. */
static void quads_that_share_a_side_are_joined(void **state) {
    wfc_graph graph;
    assert_int_equal(
        read_graph(*state, "g.json",
                   "{`points`: [[0, 0], [4, 0], [2, 4], [-2, 4], [-4, 0], [-2, -4], [2, -4]],"
                   "`quads`: [[0, 1, 2, 3], [0, 3, 4, 5], [0, 5, 6, 1]]}",
                   &graph),
        WFC_OK);
    const wfc_edge edges[] = {
        {0, 1, WFC_FACE_NEG_X}, {1, 2, WFC_FACE_NEG_X}, {0, 2, WFC_FACE_NEG_Y}};
    const wfc_face to_faces[] = {WFC_FACE_NEG_Y, WFC_FACE_NEG_Y, WFC_FACE_NEG_X};
    assert_int_equal(graph.grid.edge_count, 3);
    assert_memory_equal(graph.grid.edges, edges, sizeof edges);
    assert_memory_equal(graph.grid.to_faces, to_faces, sizeof to_faces);
    assert_string_equal(graph.nodes[2], "2");
    assert_true(graph.places[0].at[0] == 1 && graph.places[0].at[1] == 2);
    assert_true(graph.corners[6].at[0] == -4);
}

static void slips_get_a_warning(void **state) {
    fixture *test = *state;
    wfc_graph graph;
    assert_int_equal(
        read_graph(test, "g.csv", "from,to\nhall,yard\nHall,shed\nhall,shed\n", &graph), WFC_OK);
    assert_warned(test, "\"Hall\" was read as a node of its own, though it differs from \"hall\"");
    assert_int_equal(
        read_graph(test, "g.json", "{`nodes`: [`a`, `A`], `edges`: [[`a`, `A`]]}", &graph), WFC_OK);
    assert_warned(test, NULL);
    assert_int_equal(read_graph(test, "g.csv", "from,to,face,face2\na,b,+x,+y\n", &graph), WFC_OK);
    assert_warned(test, "1: the column \"face2\" holds faces, but is ignored");
}

static void faults_are_named(void **state) {
    static const char *const CASES[][2] = {
        {"{`nodes`: [`hall`], `edges`: [\n[`hall`, `hal`]]}", ":2: unknown node \"hal\"; did you"},
        {"{`nodes`: [`a`,\n`a`], `edges`: []}", ":2: node \"a\" is listed twice"},
        {"{`nodes`: [`a`, {`name`: `b`, `at`: [0, 0]}], `edges`: []}",
         "for every node, or for none"},
        {"{`edges`: [[`a`]]}", "expected [from, to]"},
        {"{`edges`: [\n[`a`, `a`, `+x`, `+y`]]}",
         ":2: node \"a\" can meet itself only by opposite"},
        {"{`edges`: [[`a`, `b`, `+x`, `up`]]}", "unknown face \"up\""},
        {"{`points`: [[0, 0]], `quads`: [], `edges`: []}", "either nodes and edges, or points"},
        {"{`points`: [[0, 0], [1, 0], [1, 1]], `quads`: [[0, 1, 2]]}", "four points"},
        {"{`points`: [[0, 0], [1, 0], [1, 1]], `quads`: [[0, 1, 2, 3]]}", "from 0 to 2"},
        {"{`points`: [[0, 0], [1, 0], [1, 1]], `quads`: [[0, 1, 2, 1]]}", "has point 1 twice"},
        {"{`points`: [[0, 0], [1, 0], [1, 1], [0, 1], [2, 0], [2, 1]],"
         "`quads`: [[0, 1, 2, 3],\n[1, 2, 5, 4]]}",
         ":2: quads 0 and 1 both go from point 1 to 2"},
        {"{`edges`: []}", "the graph has no nodes"},
    };
    fixture *test = *state;
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        wfc_graph graph;
        assert_int_equal(read_graph(test, "g.json", CASES[i][0], &graph), WFC_INVALID);
        assert_contains(test->error.message, CASES[i][1]);
    }
}

static void solutions_list_nodes_in_any_order(void **state) {
    fixture *test = *state;
    wfc_graph graph;
    assert_int_equal(read_graph(test, "g.csv", "node,b\n", &graph), WFC_OK);
    const wfc_request request = {.grid = graph.grid, .nodes = graph.nodes};
    wfc_scene scene = {
        .document = read_rules(test, "r.json", "{`grid`: `graph`, `tiles`: [{`name`: `x`}]}", NULL),
        .graph = &graph};
    const wfc_ruleset *ruleset = &scene.document->ruleset;
    assert_int_equal(wfc_read_output(test->store, text_input("a.csv", "b,y\nnode,x\n"), ruleset,
                                     &request, &scene.output, NULL),
                     WFC_OK);
    assert_int_equal(scene.output.name_count, 2);
    assert_int_equal(wfc_write_output("a.csv", &scene, NULL), WFC_OK);
    assert_file_equal("a.csv", "node,tile\nnode,x\nb,y\n");

    const wfc_input partial = text_input("a.csv", "node,tile\nb,y\n");
    assert_int_equal(wfc_read_cells(test->store, partial, &request, &scene.output, NULL), WFC_OK);
    assert_names(&scene.output, ",y");
    assert_int_equal(
        wfc_read_output(test->store, partial, ruleset, &request, &scene.output, &test->error),
        WFC_INVALID);
    assert_contains(test->error.message, "node \"node\" has no tile");
}

static void a_header_names_the_columns(void **state) {
    static const char *const FORMS[] = {
        "node1,node2\na,b\nb,c\n",
        "Source,Target,Type,Weight\na,b,Undirected,1\nb,c,Undirected,2\n",
        "Id,Target,Source\n0,b,a\n1,c,b\n",
        "from,to,weight\na,b,1\nb,c,2\n",
        "from,to,direction\na,b,+x\nb,c,\n",
    };
    fixture *test = *state;
    wfc_graph graph;
    for (size_t i = 0; i < WFC_COUNT_OF(FORMS); i++) {
        assert_int_equal(wfc_read_graph(test->store, text_input("g.csv", FORMS[i]), &graph, NULL),
                         WFC_OK);
        assert_int_equal(graph.grid.size[0], 3);
        assert_int_equal(graph.grid.edge_count, 2);
        assert_string_equal(graph.nodes[graph.grid.edges[1].to], "c");
        assert_warned(test, NULL);
    }
    wfc_read_graph(test->store, text_input("g.csv", "node1,node2\nnode2,node3\n"), &graph, NULL);
    assert_int_equal(graph.grid.edge_count, 2);
    assert_warned(test, NULL);
    wfc_read_graph(test->store, text_input("g.csv", "here,there\na,b\n"), &graph, NULL);
    assert_warned(test, "1: this row was read as an edge");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(json_and_csv_give_the_same_graph),
        FIXTURE_TEST(an_edge_may_name_both_faces),
        FIXTURE_TEST(quads_that_share_a_side_are_joined),
        FIXTURE_TEST(slips_get_a_warning),
        FIXTURE_TEST(faults_are_named),
        FIXTURE_TEST(solutions_list_nodes_in_any_order),
        FIXTURE_TEST(a_header_names_the_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Graphs: JSON with nodes and edges, or a CSV list of edges. */
#include "formats/rulesets/document.h"
#include "formats/syntax/csv.h"

#include "support/array.h"

#include <string.h>

typedef struct builder {
    wfc_reader *reader;
    wfc_interner nodes;
    bool declared; /* the nodes were listed, so an edge may not bring a new one */
    wfc_edge *edges;
    size_t edge_count;
    wfc_point *places;
} builder;

static bool find_node(builder *graph, const char *name, uint32_t line, uint32_t *node) {
    if (name[0] == '\0') {
        return WFC_FAIL(graph->reader, line, "a node needs a name");
    }
    if (!graph->declared) {
        return wfc_reader_intern(graph->reader, &graph->nodes, name, strlen(name), node);
    }
    *node = wfc_intern_find(&graph->nodes, name, strlen(name));
    if (*node == WFC_NO_KEY) {
        wfc_reader_unknown(graph->reader, line, "node", name, graph->nodes.keys,
                           graph->nodes.count);
    }
    return *node != WFC_NO_KEY;
}

static bool add_edge(builder *graph, const char *from, const char *to, const char *face,
                     uint32_t line) {
    wfc_edge *edge = &graph->edges[graph->edge_count++];
    return find_node(graph, from, line, &edge->from) && find_node(graph, to, line, &edge->to) &&
           (face[0] == '\0' ||
            wfc_parse_face(graph->reader, line, face, WFC_GRID_GRAPH, &edge->face));
}

/* A name or a number, or an object with a name and a place. */
static bool read_node(builder *graph, const wfc_node *node, uint32_t *placed) {
    static const char *const KEYS[] = {"name", "at", NULL};
    wfc_reader *reader = graph->reader;
    const wfc_node *name = node;
    if (node->kind == WFC_NODE_OBJECT) {
        name = wfc_node_keys(reader, node, KEYS) ? wfc_node_require(reader, node, "name") : NULL;
    }
    const uint32_t known = graph->nodes.count;
    uint32_t number = 0;
    if (!name || !find_node(graph, name->text, name->line, &number)) {
        return false;
    }
    if (number < known) {
        return WFC_FAIL(reader, name->line, "node \"%s\" is listed twice", name->text);
    }
    const wfc_node *at = wfc_node_child(node, "at");
    *placed += at != NULL;
    return !at || wfc_parse_point(reader, at, &graph->places[number]);
}

static bool read_nodes(builder *graph, const wfc_node *nodes) {
    wfc_reader *reader = graph->reader;
    graph->places = wfc_reader_array(reader, nodes->count, sizeof *graph->places);
    if (!graph->places || !wfc_node_expect(reader, nodes, WFC_NODE_ARRAY)) {
        return false;
    }
    uint32_t placed = 0;
    WFC_EACH_CHILD(node, nodes) {
        if (!read_node(graph, node, &placed)) {
            return false;
        }
    }
    graph->declared = true;
    graph->places = placed > 0 ? graph->places : NULL;
    return placed == 0 || placed == nodes->count ||
           WFC_FAIL(reader, nodes->line, "nodes: give \"at\" for every node, or for none");
}

static bool read_json(builder *graph) {
    static const char *const KEYS[] = {"version", "nodes", "edges", "description", NULL};
    wfc_reader *reader = graph->reader;
    const wfc_node *root = wfc_parse_json(reader);
    if (!root || !wfc_parse_version(reader, root) || !wfc_node_keys(reader, root, KEYS)) {
        return false;
    }
    const wfc_node *nodes = wfc_node_child(root, "nodes");
    const wfc_node *edges = wfc_node_require(reader, root, "edges");
    if (!edges || !wfc_node_expect(reader, edges, WFC_NODE_ARRAY) ||
        (nodes && !read_nodes(graph, nodes))) {
        return false;
    }
    graph->edges = wfc_reader_array(reader, edges->count, sizeof *graph->edges);
    WFC_EACH_CHILD(edge, graph->edges ? edges : NULL) {
        if (edge->kind != WFC_NODE_ARRAY || edge->count < 2 || edge->count > 3) {
            return WFC_FAIL(reader, edge->line, "edges: expected [from, to] or [from, to, face]");
        }
        const wfc_node *to = edge->first->next;
        if (!wfc_node_expect(reader, to->next, WFC_NODE_STRING) ||
            !add_edge(graph, edge->first->text, to->text, to->next ? to->next->text : "",
                      edge->line)) {
            return false;
        }
    }
    return graph->edges != NULL;
}

/* Where the rows of a list of edges have what. */
typedef struct edge_columns {
    uint32_t from;
    uint32_t to;
    uint32_t face;
    bool named; /* by a header, so that other columns can be left alone */
} edge_columns;

/* The first column of the row that has one of these texts, or UINT32_MAX. */
static uint32_t column_named(const wfc_sheet *sheet, const wfc_row *row, const char *const *names) {
    for (uint32_t column = 0; column < row->used; column++) {
        for (const char *const *name = names; *name; name++) {
            if (wfc_same_word(wfc_sheet_text(sheet, row, column), *name)) {
                return column;
            }
        }
    }
    return UINT32_MAX;
}

static edge_columns find_columns(const wfc_sheet *sheet, const wfc_row *row) {
    static const char *const STANDARD[][2] = {{"from", "to"}, {"source", "target"}};
    /* These may as well be nodes, so they make a header only if no edge has them. */
    static const char *const LIKELY[][2] = {{"node1", "node2"},        {"node 1", "node 2"},
                                            {"node_1", "node_2"},      {"src", "dst"},
                                            {"src", "dest"},           {"id1", "id2"},
                                            {"source", "destination"}, {"from_node", "to_node"},
                                            {"from_id", "to_id"},      {"source_id", "target_id"}};
    static const char *const FACE[] = {"face", NULL};
    static const char *const OTHER[] = {"type", "weight", "label",  "id",
                                        "key",  "cost",   "length", NULL};
    const size_t standard = WFC_COUNT_OF(STANDARD);
    const size_t count = standard + (wfc_row_is_unrepeated(sheet, row) ? WFC_COUNT_OF(LIKELY) : 0);
    for (size_t i = 0; i < count; i++) {
        const char *const *pair = i < standard ? STANDARD[i] : LIKELY[i - standard];
        edge_columns found = {column_named(sheet, row, (const char *[]){pair[0], NULL}),
                              column_named(sheet, row, (const char *[]){pair[1], NULL}),
                              column_named(sheet, row, FACE), true};
        if (found.from != UINT32_MAX && found.to != UINT32_MAX) {
            /* A third column holds faces, unless its name says otherwise. */
            const bool third = found.face == UINT32_MAX && found.from + found.to == 1 &&
                               row->used <= 3 && column_named(sheet, row, OTHER) == UINT32_MAX;
            found.face = third ? 2 : found.face;
            return found;
        }
    }
    return (edge_columns){0, 1, 2, false};
}

static bool read_csv(builder *graph) {
    wfc_reader *reader = graph->reader;
    wfc_sheet sheet;
    if (!wfc_parse_csv(reader, &sheet)) {
        return false;
    }
    wfc_skip_title(reader, &sheet);
    graph->edges = wfc_reader_array(reader, sheet.row_count, sizeof *graph->edges);
    const wfc_row *first = NULL;
    edge_columns columns = {0};
    for (uint32_t i = 0; graph->edges && i < sheet.row_count; i++) {
        const wfc_row *row = &sheet.rows[i];
        if (!first && row->used > 0) {
            first = row;
            columns = find_columns(&sheet, row);
        }
        if (row->used == 0 || (row == first && columns.named)) {
            continue;
        }
        if (row->used < 2 || (row->used > 3 && row->used > (columns.named ? first->used : 0))) {
            return WFC_FAIL(reader, row->line,
                            "expected from,to or from,to,face; other columns need a header that "
                            "names \"from\" and \"to\"");
        }
        if (!add_edge(graph, wfc_sheet_text(&sheet, row, columns.from),
                      wfc_sheet_text(&sheet, row, columns.to),
                      wfc_sheet_text(&sheet, row, columns.face), row->line)) {
            return false;
        }
    }
    if (first && !columns.named && graph->edge_count > 1 && wfc_row_is_unrepeated(&sheet, first)) {
        WFC_WARN(reader, first->line,
                 "this row was read as an edge, though no other has its nodes; if it is a header, "
                 "call its columns from,to");
    }
    return reader->status == WFC_OK;
}

wfc_status wfc_read_graph(wfc_store *store, wfc_input input, wfc_graph *graph, wfc_error *error) {
    wfc_reader reader;
    builder built = {.reader = &reader, .nodes.pool = &store->pool};
    if (wfc_reader_open_source(&reader, store, input, error) &&
        (wfc_path_has_extension(input.path, ".csv") ? read_csv(&built) : read_json(&built)) &&
        built.nodes.count == 0) {
        wfc_reader_report(&reader, 0, "the graph has no nodes");
    }
    *graph = (wfc_graph){.grid = {.kind = WFC_GRID_GRAPH,
                                  .size = {built.nodes.count, 1, 1},
                                  .edges = built.edges,
                                  .edge_count = built.edge_count},
                         .nodes = built.nodes.keys,
                         .places = built.places};
    return wfc_reader_close(&reader);
}

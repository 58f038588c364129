/* Graphs: JSON with nodes and edges or with a mesh of quads, or a CSV list of edges. */
#include "formats/rulesets/document.h"
#include "formats/syntax/csv.h"

#include "support/array.h"

#include <stdio.h>
#include <string.h>

typedef struct builder {
    wfc_reader *reader;
    wfc_interner nodes;
    bool declared; /* the nodes were listed, so an edge may not bring a new one */
    wfc_edge *edges;
    size_t edge_count;
    size_t edge_room;
    wfc_face *to_faces; /* once an edge is turned */
    wfc_point *places;
    wfc_point *corners;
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

static bool make_room(builder *graph, size_t edges) {
    graph->edge_room = edges;
    graph->edges = wfc_reader_array(graph->reader, edges, sizeof *graph->edges);
    return graph->edges != NULL;
}

static bool join(builder *graph, wfc_edge edge, wfc_face to_face) {
    if (!graph->to_faces && to_face != (edge.face ^ 1U)) {
        graph->to_faces = wfc_reader_array(graph->reader, graph->edge_room, sizeof to_face);
        if (!graph->to_faces) {
            return false;
        }
        for (size_t i = 0; i < graph->edge_count; i++) {
            graph->to_faces[i] = graph->edges[i].face ^ 1U;
        }
    }
    if (graph->to_faces) {
        graph->to_faces[graph->edge_count] = to_face;
    }
    graph->edges[graph->edge_count++] = edge;
    return true;
}

/* An edge as written. A face that is left out is "". */
typedef struct written_edge {
    const char *from;
    const char *to;
    const char *face;
    const char *to_face;
    uint32_t line;
} written_edge;

static bool read_face(const builder *graph, const char *name, uint32_t line, wfc_face *face) {
    return name[0] == '\0' || wfc_parse_face(graph->reader, line, name, WFC_GRID_GRAPH, face);
}

static bool add_edge(builder *graph, written_edge text) {
    wfc_edge edge = {.face = WFC_FACE_POS_X};
    if (!find_node(graph, text.from, text.line, &edge.from) ||
        !find_node(graph, text.to, text.line, &edge.to) ||
        !read_face(graph, text.face, text.line, &edge.face)) {
        return false;
    }
    wfc_face to_face = edge.face ^ 1U;
    if (!read_face(graph, text.to_face, text.line, &to_face)) {
        return false;
    }
    if (edge.from == edge.to && to_face != (edge.face ^ 1U)) {
        return WFC_FAIL(graph->reader, text.line,
                        "node \"%s\" can meet itself only by opposite faces", text.from);
    }
    return join(graph, edge, to_face);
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

static bool read_edges(builder *graph, const wfc_node *edges) {
    wfc_reader *reader = graph->reader;
    WFC_EACH_CHILD(edge, make_room(graph, edges->count) ? edges : NULL) {
        if (edge->kind != WFC_NODE_ARRAY || edge->count < 2 || edge->count > 4) {
            return WFC_FAIL(
                reader, edge->line,
                "edges: expected [from, to], [from, to, face] or [from, to, face, to_face]");
        }
        const wfc_node *to = edge->first->next;
        const wfc_node *face = to->next;
        const wfc_node *to_face = face ? face->next : NULL;
        if (!wfc_node_expect(reader, face, WFC_NODE_STRING) ||
            !wfc_node_expect(reader, to_face, WFC_NODE_STRING) ||
            !add_edge(graph, (written_edge){edge->first->text, to->text, face ? face->text : "",
                                            to_face ? to_face->text : "", edge->line})) {
            return false;
        }
    }
    return graph->edges != NULL;
}

/* Side 4 * q + s runs from corner s of quad q to the next. */
typedef struct mesh {
    wfc_point *points;
    uint32_t point_count;
    wfc_interner sides; /* by their two points */
} mesh;

static bool add_side(builder *graph, mesh *shape, uint32_t start, uint32_t end, uint32_t line) {
    static const wfc_face FACES[] = {WFC_FACE_NEG_Y, WFC_FACE_POS_X, WFC_FACE_POS_Y,
                                     WFC_FACE_NEG_X};
    const uint32_t side = shape->sides.count;
    const uint32_t met = wfc_intern_find(&shape->sides, (uint32_t[]){end, start}, 2 * sizeof end);
    uint32_t number = 0;
    if (!wfc_reader_intern(graph->reader, &shape->sides, (const char *)(uint32_t[]){start, end},
                           2 * sizeof end, &number)) {
        return false;
    }
    if (number != side) {
        return WFC_FAIL(graph->reader, line,
                        "quads %u and %u both go from point %u to %u; list every quad's corners "
                        "the same way round",
                        number / 4, side / 4, start, end);
    }
    graph->corners[side] = shape->points[start];
    return met == WFC_NO_KEY ||
           join(graph, (wfc_edge){met / 4, side / 4, FACES[met % 4]}, FACES[side % 4]);
}

static bool read_quad(builder *graph, mesh *shape, const wfc_node *quad) {
    wfc_reader *reader = graph->reader;
    if (quad->kind != WFC_NODE_ARRAY || quad->count != 4) {
        return WFC_FAIL(reader, quad->line, "quads: expected the numbers of four points");
    }
    uint32_t corners[4] = {0};
    uint32_t count = 0;
    WFC_EACH_CHILD(corner, quad) {
        if (!wfc_node_whole(reader, corner, 0, shape->point_count - 1, &corners[count++])) {
            return false;
        }
    }
    char name[sizeof "4294967295"];
    uint32_t node = 0;
    (void)snprintf(name, sizeof name, "%u", graph->nodes.count);
    bool read = find_node(graph, name, quad->line, &node);
    for (uint32_t i = 0; read && i < 4; i++) {
        if (corners[i] == corners[(i + 1) % 4] || corners[i] == corners[(i + 2) % 4]) {
            return WFC_FAIL(reader, quad->line, "quad %u has point %u twice", node, corners[i]);
        }
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            graph->places[node].at[axis] += shape->points[corners[i]].at[axis] / 4;
        }
        read = add_side(graph, shape, corners[i], corners[(i + 1) % 4], quad->line);
    }
    return read;
}

static bool read_mesh(builder *graph, const wfc_node *root, const wfc_node *quads) {
    wfc_reader *reader = graph->reader;
    const wfc_node *points = wfc_node_require(reader, root, "points");
    if (!points || !wfc_node_expect(reader, points, WFC_NODE_ARRAY) ||
        !wfc_node_expect(reader, quads, WFC_NODE_ARRAY)) {
        return false;
    }
    if (points->count == 0) {
        return WFC_FAIL(reader, points->line, "there are no points");
    }
    mesh shape = {
        wfc_reader_array(reader, points->count, sizeof *shape.points), 0, {.pool = reader->pool}};
    graph->places = wfc_reader_array(reader, quads->count, sizeof *graph->places);
    graph->corners = wfc_reader_array(reader, quads->count, 4 * sizeof *graph->corners);
    bool read = shape.points && graph->places && graph->corners &&
                make_room(graph, 2 * (size_t)quads->count);
    WFC_EACH_CHILD(point, points) {
        read = read && wfc_parse_point(reader, point, &shape.points[shape.point_count++]);
    }
    WFC_EACH_CHILD(quad, quads) {
        read = read && read_quad(graph, &shape, quad);
    }
    return read;
}

static bool read_json(builder *graph) {
    static const char *const KEYS[] = {"version", "nodes",       "edges", "points",
                                       "quads",   "description", NULL};
    wfc_reader *reader = graph->reader;
    const wfc_node *root = wfc_parse_json(reader);
    if (!root || !wfc_parse_version(reader, root) || !wfc_node_keys(reader, root, KEYS)) {
        return false;
    }
    const wfc_node *nodes = wfc_node_child(root, "nodes");
    if (wfc_node_child(root, "points") || wfc_node_child(root, "quads")) {
        if (nodes || wfc_node_child(root, "edges")) {
            return WFC_FAIL(reader, root->line, "give either nodes and edges, or points and quads");
        }
        const wfc_node *quads = wfc_node_require(reader, root, "quads");
        return quads && read_mesh(graph, root, quads);
    }
    const wfc_node *edges = wfc_node_require(reader, root, "edges");
    return edges && wfc_node_expect(reader, edges, WFC_NODE_ARRAY) &&
           (!nodes || read_nodes(graph, nodes)) && read_edges(graph, edges);
}

/* Where the rows of a list of edges have what. */
typedef struct edge_columns {
    uint32_t from;
    uint32_t to;
    uint32_t face;
    uint32_t to_face;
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
    static const char *const FACE[] = {"face", "from_face", "from face", "source_face", NULL};
    static const char *const TO_FACE[] = {"to_face", "to face", "target_face", NULL};
    static const char *const OTHER[] = {"type", "weight", "label",  "id",
                                        "key",  "cost",   "length", NULL};
    const size_t standard = WFC_COUNT_OF(STANDARD);
    const size_t count = standard + (wfc_row_is_unrepeated(sheet, row) ? WFC_COUNT_OF(LIKELY) : 0);
    for (size_t i = 0; i < count; i++) {
        const char *const *pair = i < standard ? STANDARD[i] : LIKELY[i - standard];
        edge_columns found = {column_named(sheet, row, (const char *[]){pair[0], NULL}),
                              column_named(sheet, row, (const char *[]){pair[1], NULL}),
                              column_named(sheet, row, FACE), column_named(sheet, row, TO_FACE),
                              true};
        if (found.from != UINT32_MAX && found.to != UINT32_MAX) {
            /* A third column holds faces, unless its name says otherwise. */
            const bool third = found.face == UINT32_MAX && found.to_face == UINT32_MAX &&
                               found.from + found.to == 1 && row->used <= 3 &&
                               column_named(sheet, row, OTHER) == UINT32_MAX;
            found.face = third ? 2 : found.face;
            return found;
        }
    }
    return (edge_columns){0, 1, 2, 3, false};
}

static bool read_csv(builder *graph) {
    wfc_reader *reader = graph->reader;
    wfc_sheet sheet;
    if (!wfc_parse_csv(reader, &sheet)) {
        return false;
    }
    wfc_skip_title(reader, &sheet);
    make_room(graph, sheet.row_count);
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
        const char *to_face = wfc_sheet_text(&sheet, row, columns.to_face);
        const uint32_t most =
            columns.named ? first->used : 3U + (to_face[0] == '+' || to_face[0] == '-');
        if (row->used < 2 || (row->used > 3 && row->used > most)) {
            return WFC_FAIL(reader, row->line,
                            "expected from,to or from,to,face or from,to,face,to_face; other "
                            "columns need a header that "
                            "names \"from\" and \"to\"");
        }
        if (!add_edge(graph, (written_edge){wfc_sheet_text(&sheet, row, columns.from),
                                            wfc_sheet_text(&sheet, row, columns.to),
                                            wfc_sheet_text(&sheet, row, columns.face), to_face,
                                            row->line})) {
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
                                  .edge_count = built.edge_count,
                                  .to_faces = built.to_faces},
                         .nodes = built.nodes.keys,
                         .places = built.places,
                         .corners = built.corners};
    return wfc_reader_close(&reader);
}

/* A graph from a mesh of quads: a node for each quad, and an edge for each side that two share. */
#include "formats/rulesets/graph.h"

/* Side 4 * q + s runs from corner s of quad q to the next. */
typedef struct mesh {
    wfc_point *points;
    uint32_t point_count;
    wfc_interner sides; /* by their two points */
    const char **names;
} mesh;

static bool add_side(wfc_graph_builder *graph, mesh *shape, uint32_t start, uint32_t end,
                     uint32_t line) {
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
    return met == WFC_NO_KEY || wfc_graph_join(graph, (wfc_edge){met / 4, side / 4, FACES[met % 4]},
                                               FACES[side % 4], line);
}

static bool read_quad(wfc_graph_builder *graph, mesh *shape, const wfc_node *quad) {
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
    const uint32_t node = graph->node_count++;
    shape->names[node] = wfc_reader_print(reader, "%u", node);
    bool read = reader->status == WFC_OK;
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

bool wfc_parse_graph_mesh(wfc_graph_builder *graph, const wfc_node *root) {
    wfc_reader *reader = graph->reader;
    const wfc_node *points = wfc_node_require(reader, root, "points");
    const wfc_node *quads = points ? wfc_node_require(reader, root, "quads") : NULL;
    if (!quads || !wfc_node_expect(reader, points, WFC_NODE_ARRAY) ||
        !wfc_node_expect(reader, quads, WFC_NODE_ARRAY)) {
        return false;
    }
    if (points->count == 0) {
        return WFC_FAIL(reader, points->line, "there are no points");
    }
    mesh shape = {wfc_reader_array(reader, points->count, sizeof *shape.points),
                  0,
                  {.pool = reader->pool},
                  wfc_reader_array(reader, quads->count, sizeof *shape.names)};
    graph->nodes = shape.names;
    graph->places = wfc_reader_array(reader, quads->count, sizeof *graph->places);
    graph->corners = wfc_reader_array(reader, quads->count, 4 * sizeof *graph->corners);
    bool read = shape.points && shape.names && graph->places && graph->corners &&
                wfc_graph_reserve(graph, 2 * (size_t)quads->count);
    WFC_EACH_CHILD(point, points) {
        read = read && wfc_parse_point(reader, point, &shape.points[shape.point_count++]);
    }
    WFC_EACH_CHILD(quad, quads) {
        read = read && read_quad(graph, &shape, quad);
    }
    return read;
}

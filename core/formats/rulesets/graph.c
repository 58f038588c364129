/* Graphs: choosing a reader, and gathering its edges. */
#include "formats/rulesets/graph.h"
#include "formats/syntax/unicode.h"

#include <string.h>

enum {
    FOLDED_SIZE = 64, /* longer names are not compared */
};

bool wfc_graph_reserve(wfc_graph_builder *graph, size_t edges) {
    graph->edge_room = edges;
    graph->edges = wfc_reader_array(graph->reader, edges, sizeof *graph->edges);
    return graph->edges != NULL;
}

bool wfc_graph_join(wfc_graph_builder *graph, wfc_edge edge, wfc_face to_face, uint32_t line) {
    if (edge.from == edge.to && to_face != (edge.face ^ 1U)) {
        return WFC_FAIL(graph->reader, line, "node \"%s\" can meet itself only by opposite faces",
                        graph->nodes[edge.from]);
    }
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

static bool read_face(wfc_reader *reader, uint32_t line, const char *name, wfc_face *face) {
    if ((name[0] == '+' || name[0] == '-') && name[1] >= 'x' && name[1] <= 'z' && name[2] == '\0') {
        *face = 2 * (uint32_t)(name[1] - 'x') + (name[0] == '-');
        return true;
    }
    return name[0] == '\0' || wfc_parse_face(reader, line, name, WFC_GRID_GRAPH, face);
}

bool wfc_parse_edge_faces(wfc_reader *reader, uint32_t line, const char *face, const char *to_face,
                          wfc_face faces[2]) {
    faces[0] = WFC_FACE_POS_X;
    const bool known = read_face(reader, line, face, &faces[0]);
    faces[1] = faces[0] ^ 1U;
    return known && read_face(reader, line, to_face, &faces[1]);
}

/* A name in the form that its misspellings share. Returns the length. */
static size_t fold_name(wfc_reader *reader, const char *name, char folded[FOLDED_SIZE]) {
    const char *text = wfc_fold_text(reader, name);
    size_t length = 0;
    for (; text && text[length] != '\0' && length < FOLDED_SIZE; length++) {
        folded[length] =
            (char)(text[length] | (text[length] >= 'A' && text[length] <= 'Z' ? 'a' - 'A' : 0));
    }
    return length;
}

/* With no list to hold them to, a slip in a name makes a new node, which has a single edge. */
static void warn_of_slips(const wfc_graph_builder *graph, wfc_pool *scratch) {
    uint8_t *uses = wfc_pool_zeroed(scratch, graph->node_count, 1);
    uint32_t *owners = wfc_pool_array(scratch, graph->node_count, sizeof *owners);
    wfc_interner lone = {.pool = scratch};
    char folded[FOLDED_SIZE];
    for (size_t i = 0; !scratch->failed && i < graph->edge_count; i++) {
        uses[graph->edges[i].from] = uses[graph->edges[i].from] ? 2 : 1;
        uses[graph->edges[i].to] = uses[graph->edges[i].to] ? 2 : 1;
    }
    for (uint32_t node = 0; !scratch->failed && node < graph->node_count; node++) {
        const size_t length =
            uses[node] == 1 ? fold_name(graph->reader, graph->nodes[node], folded) : 0;
        const uint32_t key =
            length > 0 && length < FOLDED_SIZE ? wfc_intern(&lone, folded, length) : WFC_NO_KEY;
        if (key != WFC_NO_KEY) {
            owners[key] = node;
        }
    }
    for (uint32_t node = 0; lone.count > 0 && node < graph->node_count; node++) {
        const uint32_t key =
            wfc_intern_find(&lone, folded, fold_name(graph->reader, graph->nodes[node], folded));
        if (key != WFC_NO_KEY && owners[key] != node) {
            WFC_WARN(graph->reader, 0,
                     "\"%s\" was read as a node of its own, though it differs from \"%s\" only in "
                     "case, width or accents",
                     graph->nodes[owners[key]], graph->nodes[node]);
            return;
        }
    }
}

wfc_status wfc_read_graph(wfc_store *store, wfc_input input, wfc_graph *graph, wfc_error *error) {
    wfc_reader reader;
    wfc_graph_builder built = {.reader = &reader};
    if (wfc_reader_open_source(&reader, store, input, error) &&
        (wfc_path_has_extension(input.path, ".csv") ? wfc_parse_graph_csv(&built)
                                                    : wfc_parse_graph_json(&built)) &&
        built.node_count == 0) {
        wfc_reader_report(&reader, 0, "the graph has no nodes");
    }
    if (reader.status == WFC_OK && built.unlisted) {
        wfc_pool scratch = wfc_pool_make(&store->pool.allocator);
        warn_of_slips(&built, &scratch);
        wfc_pool_release(&scratch);
    }
    *graph = (wfc_graph){.grid = {.kind = WFC_GRID_GRAPH,
                                  .size = {built.node_count, 1, 1},
                                  .edges = built.edges,
                                  .edge_count = built.edge_count,
                                  .to_faces = built.to_faces},
                         .nodes = built.nodes,
                         .places = built.places,
                         .corners = built.corners};
    return wfc_reader_close(&reader);
}

/* A graph from JSON. Nodes and edges become small records as they are parsed, since a tree of them
 * would cost more than the solve. */
#include "formats/rulesets/graph.h"

#include <string.h>

enum {
    LOOK_AHEAD = 8, /* records; enough to cover a miss of the cache */
};

typedef struct written_node {
    const char *name;
    const wfc_point *at; /* or NULL */
    uint32_t line;
} written_node;

typedef struct written_edge {
    const char *ends[2];
    uint32_t line;
    uint8_t faces[2];
} written_edge;

/* A name or a number, or an object with a name and a place. */
static bool record_node(wfc_reader *reader, const wfc_node *node, void *record) {
    static const char *const KEYS[] = {"name", "at", NULL};
    const wfc_node *name = node;
    const wfc_node *at = NULL;
    if (node->kind == WFC_NODE_OBJECT) {
        name = wfc_node_keys(reader, node, KEYS) ? wfc_node_require(reader, node, "name") : NULL;
        at = wfc_node_child(node, "at");
    }
    wfc_point *place = at ? wfc_reader_array(reader, 1, sizeof *place) : NULL;
    if (!name || (at && (!place || !wfc_parse_point(reader, at, place)))) {
        return false;
    }
    *(written_node *)record = (written_node){name->text, place, name->line};
    return true;
}

static bool record_edge(wfc_reader *reader, const wfc_node *edge, void *record) {
    if (edge->kind != WFC_NODE_ARRAY || edge->count < 2 || edge->count > 4) {
        return WFC_FAIL(
            reader, edge->line,
            "edges: expected [from, to], [from, to, face] or [from, to, face, to_face]");
    }
    const wfc_node *to = edge->first->next;
    const wfc_node *face = to->next;
    const wfc_node *to_face = face ? face->next : NULL;
    wfc_face faces[2];
    if (!wfc_node_expect(reader, face, WFC_NODE_STRING) ||
        !wfc_node_expect(reader, to_face, WFC_NODE_STRING) ||
        !wfc_parse_edge_faces(reader, edge->line, face ? face->text : "",
                              to_face ? to_face->text : "", faces)) {
        return false;
    }
    *(written_edge *)record = (written_edge){
        {edge->first->text, to->text}, edge->line, {(uint8_t)faces[0], (uint8_t)faces[1]}};
    return true;
}

/* If the nodes were `listed`, an edge may not bring a new one. */
static bool find_node(wfc_reader *reader, wfc_interner *names, bool listed, const char *name,
                      uint32_t line, uint32_t *node) {
    if (name[0] == '\0') {
        return WFC_FAIL(reader, line, "a node needs a name");
    }
    if (!listed) {
        return wfc_reader_intern(reader, names, name, strlen(name), node);
    }
    *node = wfc_intern_find(names, name, strlen(name));
    if (*node == WFC_NO_KEY) {
        wfc_reader_unknown(reader, line, "node", name, names->keys, names->count);
    }
    return *node != WFC_NO_KEY;
}

static void expect_name(const wfc_interner *names, const char *name) {
    wfc_intern_prefetch(names, name, strlen(name));
}

static bool read_nodes(wfc_graph_builder *graph, const wfc_node *list, wfc_interner *names) {
    wfc_reader *reader = graph->reader;
    const written_node *nodes = list->records;
    const bool placed = list->count > 0 && nodes->at != NULL;
    graph->places = placed ? wfc_reader_array(reader, list->count, sizeof *graph->places) : NULL;
    for (uint32_t i = 0; i < list->count && reader->status == WFC_OK; i++) {
        uint32_t number = 0;
        expect_name(names, nodes[i + LOOK_AHEAD < list->count ? i + LOOK_AHEAD : i].name);
        if (!find_node(reader, names, false, nodes[i].name, nodes[i].line, &number)) {
            return false;
        }
        if (number < i) {
            return WFC_FAIL(reader, nodes[i].line, "node \"%s\" is listed twice", nodes[i].name);
        }
        if (placed != (nodes[i].at != NULL)) {
            return WFC_FAIL(reader, list->line, "nodes: give \"at\" for every node, or for none");
        }
        if (graph->places) {
            graph->places[i] = *nodes[i].at;
        }
    }
    return reader->status == WFC_OK;
}

static bool read_edges(wfc_graph_builder *graph, const wfc_node *list, wfc_interner *names,
                       bool listed) {
    const written_edge *edges = list->records;
    bool read = wfc_graph_reserve(graph, list->count);
    for (uint32_t i = 0; read && i < list->count; i++) {
        const written_edge *written = &edges[i];
        uint32_t ends[2] = {0};
        for (uint32_t end = 0; read && end < 2; end++) {
            expect_name(names, edges[i + LOOK_AHEAD < list->count ? i + LOOK_AHEAD : i].ends[end]);
            read = find_node(graph->reader, names, listed, written->ends[end], written->line,
                             &ends[end]);
        }
        graph->nodes = names->keys;
        read = read && wfc_graph_join(graph, (wfc_edge){ends[0], ends[1], written->faces[0]},
                                      written->faces[1], written->line);
    }
    return read;
}

bool wfc_parse_graph_json(wfc_graph_builder *graph) {
    static const char *const KEYS[] = {"version", "nodes",       "edges", "points",
                                       "quads",   "description", NULL};
    static const wfc_list_form FORMS[] = {{"nodes", sizeof(written_node), record_node},
                                          {"edges", sizeof(written_edge), record_edge},
                                          {0}};
    wfc_reader *reader = graph->reader;
    const wfc_node *root = wfc_parse_json_lists(reader, FORMS);
    if (!root || !wfc_parse_version(reader, root) || !wfc_node_keys(reader, root, KEYS)) {
        return false;
    }
    const wfc_node *nodes = wfc_node_child(root, "nodes");
    if (wfc_node_child(root, "points") || wfc_node_child(root, "quads")) {
        return nodes || wfc_node_child(root, "edges")
                   ? WFC_FAIL(reader, root->line,
                              "give either nodes and edges, or points and quads")
                   : wfc_parse_graph_mesh(graph, root);
    }
    const wfc_node *edges = wfc_node_require(reader, root, "edges");
    wfc_interner names = {.pool = reader->pool};
    if (!edges || !wfc_node_expect(reader, edges, WFC_NODE_ARRAY) ||
        !wfc_node_expect(reader, nodes, WFC_NODE_ARRAY) ||
        (nodes && !read_nodes(graph, nodes, &names)) ||
        !read_edges(graph, edges, &names, nodes != NULL)) {
        return false;
    }
    graph->nodes = names.keys;
    graph->node_count = names.count;
    graph->unlisted = nodes == NULL;
    wfc_pool_free(reader->pool, edges->records);
    wfc_pool_free(reader->pool, nodes ? nodes->records : NULL);
    return true;
}

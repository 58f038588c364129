/* What the readers of graphs share. */
#ifndef WFC_FORMATS_GRAPH_H
#define WFC_FORMATS_GRAPH_H

#include "formats/rulesets/document.h"

typedef struct wfc_graph_builder {
    wfc_reader *reader;
    const char *const *nodes;
    uint32_t node_count;
    bool unlisted; /* whether the nodes are just those that the edges name */
    wfc_edge *edges;
    size_t edge_count;
    size_t edge_room;
    wfc_face *to_faces; /* once an edge is turned */
    wfc_point *places;
    wfc_point *corners;
} wfc_graph_builder;

/* Makes room for the edges, once. */
bool wfc_graph_reserve(wfc_graph_builder *graph, size_t edges);

/* `nodes` must name the edge's by now. */
bool wfc_graph_join(wfc_graph_builder *graph, wfc_edge edge, wfc_face to_face, uint32_t line);

/* An edge's two faces, of which either may be "" for its default. */
bool wfc_parse_edge_faces(wfc_reader *reader, uint32_t line, const char *face, const char *to_face,
                          wfc_face faces[2]);

bool wfc_parse_graph_json(wfc_graph_builder *graph);
bool wfc_parse_graph_csv(wfc_graph_builder *graph);
bool wfc_parse_graph_mesh(wfc_graph_builder *graph, const wfc_node *root);

#endif

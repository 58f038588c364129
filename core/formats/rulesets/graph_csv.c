/* A graph from a CSV list of edges. */
#include "formats/rulesets/graph.h"
#include "formats/syntax/csv.h"

#include "support/array.h"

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

/* The sheet has numbered its texts already, so a node needs no look-up by name. */
typedef struct node_table {
    uint32_t *of_text; /* plus 1 */
    const char **names;
} node_table;

static bool find_node(wfc_graph_builder *graph, const wfc_sheet *sheet, const wfc_row *row,
                      uint32_t column, node_table nodes, uint32_t *node) {
    const uint32_t text =
        column < row->count ? sheet->fields[row->start + column] : WFC_EMPTY_FIELD;
    if (text == WFC_EMPTY_FIELD) {
        return WFC_FAIL(graph->reader, row->line, "a node needs a name");
    }
    if (nodes.of_text[text] == 0) {
        nodes.names[graph->node_count] = sheet->texts.keys[text];
        nodes.of_text[text] = ++graph->node_count;
    }
    *node = nodes.of_text[text] - 1;
    return true;
}

static bool read_row(wfc_graph_builder *graph, const wfc_sheet *sheet, const wfc_row *row,
                     edge_columns columns, node_table nodes) {
    wfc_face faces[2];
    uint32_t from = 0;
    uint32_t to = 0;
    return find_node(graph, sheet, row, columns.from, nodes, &from) &&
           find_node(graph, sheet, row, columns.to, nodes, &to) &&
           wfc_parse_edge_faces(graph->reader, row->line, wfc_sheet_text(sheet, row, columns.face),
                                wfc_sheet_text(sheet, row, columns.to_face), faces) &&
           wfc_graph_join(graph, (wfc_edge){from, to, faces[0]}, faces[1], row->line);
}

/* A column of faces under an unknown name would leave every edge straight. */
static void warn_of_unread_faces(wfc_reader *reader, const wfc_sheet *sheet, const wfc_row *header,
                                 const wfc_row *row, edge_columns columns) {
    for (uint32_t column = 0; column < row->used; column++) {
        const char *text = wfc_sheet_text(sheet, row, column);
        const bool read = column == columns.from || column == columns.to ||
                          column == columns.face || column == columns.to_face;
        for (const char *const *face = wfc_face_names(WFC_GRID_GRAPH); !read && *face; face++) {
            if (wfc_same_word(text, *face)) {
                WFC_WARN(reader, header->line,
                         "the column \"%s\" holds faces, but is ignored; call it face or to_face",
                         wfc_sheet_text(sheet, header, column));
            }
        }
    }
}

bool wfc_parse_graph_csv(wfc_graph_builder *graph) {
    wfc_reader *reader = graph->reader;
    wfc_sheet sheet;
    if (!wfc_parse_csv(reader, &sheet)) {
        return false;
    }
    wfc_skip_title(reader, &sheet);
    const node_table nodes = {wfc_reader_array(reader, sheet.texts.count, sizeof *nodes.of_text),
                              wfc_reader_array(reader, sheet.texts.count, sizeof *nodes.names)};
    if (!nodes.of_text || !nodes.names || !wfc_graph_reserve(graph, sheet.row_count)) {
        return false;
    }
    graph->nodes = nodes.names;
    graph->unlisted = true;
    const wfc_row *first = NULL;
    edge_columns columns = {0};
    for (uint32_t i = 0; i < sheet.row_count; i++) {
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
        if (columns.named && graph->edge_count == 0) {
            warn_of_unread_faces(reader, &sheet, first, row, columns);
        }
        if (!read_row(graph, &sheet, row, columns, nodes)) {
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

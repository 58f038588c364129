/* Closure, connectivity, cycles, loops and coverage. Each link of each cell is a node of its own,
 * so the strands of a bridge stay apart, and networks are found by union-find. */
#include "checks/board.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct forest {
    const wfc_board *board;
    uint32_t stride;  /* link i of a cell is node cell * stride + i */
    int32_t *parents; /* by node; a root holds minus the size of its network */
    uint8_t *joined;  /* by cell: the faces at which its links go on into a neighbour's */
} forest;

enum {
    LENGTHS_SHOWN = 8,
};

static uint32_t root_of(const forest *links, uint32_t node) {
    int32_t *parents = links->parents;
    while (parents[node] >= 0) {
        const uint32_t parent = (uint32_t)parents[node];
        if (parents[parent] >= 0) {
            parents[node] = parents[parent];
        }
        node = parent;
    }
    return node;
}

/* False if the two were one network already. */
static bool unite(const forest *links, uint32_t a, uint32_t b) {
    a = root_of(links, a);
    b = root_of(links, b);
    if (a == b) {
        return false;
    }
    const uint32_t larger = links->parents[a] <= links->parents[b] ? a : b;
    const uint32_t smaller = larger == a ? b : a;
    links->parents[larger] += links->parents[smaller];
    links->parents[smaller] = (int32_t)larger;
    return true;
}

static void join_edges(void *context, const wfc_edge *edges, size_t count) {
    const forest *links = context;
    const wfc_board *board = links->board;
    for (size_t i = 0; i < count; i++) {
        const wfc_edge edge = edges[i];
        const wfc_face back = wfc_far_face(board->grid, &edges[i]);
        const wfc_piece *here = wfc_piece_at(board, edge.from);
        const wfc_piece *there = wfc_piece_at(board, edge.to);
        if (here == NULL || there == NULL || !wfc_has_face(here->open_faces, edge.face) ||
            !wfc_has_face(there->open_faces, back)) {
            continue;
        }
        links->joined[edge.from] |= (uint8_t)(1U << edge.face);
        links->joined[edge.to] |= (uint8_t)(1U << back);
        if (!unite(links, edge.from * links->stride + here->link_at[edge.face],
                   edge.to * links->stride + there->link_at[back]) &&
            board->demands->links.acyclic) {
            WFC_VIOLATION(board, WFC_CHECK_ACYCLIC, wfc_site_at(edge.from, edge.face, edge.to),
                          "the link through the %s face closes a cycle",
                          wfc_checked_face_name(board->grid->kind, edge.face));
        }
    }
}

/* A violation for each of the faces. */
static inline void report_faces(const wfc_board *board, wfc_check check, uint32_t cell,
                                uint32_t faces, const char *fault) {
    for (; faces != 0; faces &= faces - 1) {
        const wfc_face face = (wfc_face)__builtin_ctz(faces);
        WFC_VIOLATION(board, check, wfc_site_at(cell, face, WFC_NO_CELL),
                      "the open %s face of \"%s\" %s",
                      wfc_checked_face_name(board->grid->kind, face),
                      board->checker->pieces[board->pieces[cell]].name, fault);
    }
}

static void check_loop_cell(const forest *links, uint32_t cell, const wfc_piece *piece) {
    const wfc_board *board = links->board;
    report_faces(board, WFC_CHECK_LOOPS, cell, piece->open_faces & ~(uint32_t)links->joined[cell],
                 "is a dangling end");
    report_faces(board, WFC_CHECK_LOOPS, cell, piece->open_faces & board->crowded[cell],
                 "branches to several neighbours");
    for (uint32_t i = 0; i < piece->link_count; i++) {
        const uint32_t after_first = piece->links[i] & (piece->links[i] - 1U);
        if (after_first == 0 || (after_first & (after_first - 1)) != 0) {
            WFC_VIOLATION(board, WFC_CHECK_LOOPS, wfc_site_of(cell), "\"%s\" is %s", piece->name,
                          after_first == 0 ? "a dead end" : "a junction");
        }
    }
}

static void check_cells(const forest *links) {
    const wfc_board *board = links->board;
    const wfc_link_rules rules = board->demands->links;
    uint32_t present = 0;
    uint32_t linked = 0;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const wfc_piece *piece = wfc_piece_at(board, cell);
        present += board->pieces[cell] != WFC_PIECE_REMOVED;
        if (piece == NULL || piece->link_count == 0) {
            continue;
        }
        linked++;
        if (rules.closed) {
            report_faces(board, WFC_CHECK_CLOSED, cell,
                         piece->open_faces & ~(uint32_t)board->met[cell], "leads out of the grid");
        }
        if (rules.loops) {
            check_loop_cell(links, cell, piece);
        }
    }
    board->record->verdict.linked_cells = linked;
    const uint32_t needed = wfc_cells_to_cover(board->demands, present);
    if (linked < needed) {
        WFC_VIOLATION(board, WFC_CHECK_COVERAGE, wfc_site_of(WFC_NO_CELL),
                      "%u of %u cells carry a link, but at least %u must", linked, present, needed);
    }
}

static int larger_first(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a < b) - (a > b);
}

static uint32_t links_in(const wfc_board *board, uint32_t cell) {
    const wfc_piece *piece = wfc_piece_at(board, cell);
    return piece ? piece->link_count : 0;
}

/* Puts the networks' sizes in the verdict, and returns the root of the largest. */
static uint32_t measure_networks(const forest *links) {
    wfc_record *record = links->board->record;
    uint32_t *sizes = NULL;
    size_t capacity = 0;
    uint32_t count = 0;
    uint32_t largest = 0;
    for (uint32_t cell = 0; cell < links->board->cell_count; cell++) {
        const uint32_t first = cell * links->stride;
        for (uint32_t node = first; node < first + links_in(links->board, cell); node++) {
            if (links->parents[node] < 0 &&
                wfc_pool_reserve(&record->pool, &sizes, &capacity, count + 1, sizeof *sizes)) {
                largest =
                    count == 0 || links->parents[node] < links->parents[largest] ? node : largest;
                sizes[count++] = (uint32_t)-links->parents[node];
            }
        }
    }
    if (count > 1) {
        qsort(sizes, count, sizeof *sizes, larger_first);
    }
    record->verdict.networks = sizes;
    record->verdict.network_count = count;
    return largest;
}

static void report_network_count(const wfc_board *board, wfc_check check, const char *noun) {
    const wfc_verdict *verdict = &board->record->verdict;
    char lengths[LENGTHS_SHOWN * sizeof ", 4294967295"] = "";
    size_t used = 0;
    for (uint32_t i = 0; i < verdict->network_count && i < LENGTHS_SHOWN; i++) {
        used += (size_t)snprintf(lengths + used, sizeof lengths - used, "%s%u", i ? ", " : "",
                                 verdict->networks[i]);
    }
    WFC_VIOLATION(board, check, wfc_site_of(WFC_NO_CELL), "there are %u %ss, of %s%s links",
                  verdict->network_count, noun, lengths,
                  verdict->network_count > LENGTHS_SHOWN ? ", ..." : "");
}

static void check_one_network(const forest *links, wfc_check check, uint32_t largest) {
    const wfc_board *board = links->board;
    const wfc_verdict *verdict = &board->record->verdict;
    const bool all_loops =
        check == WFC_CHECK_SINGLE_LOOP && verdict->failures[WFC_CHECK_LOOPS] == 0;
    const char *noun = all_loops ? "loop" : "network";
    if (verdict->network_count == 0) {
        WFC_VIOLATION(board, check, wfc_site_of(WFC_NO_CELL), "there are no links");
    }
    if (verdict->network_count <= 1) {
        return;
    }
    report_network_count(board, check, noun);
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const uint32_t first = cell * links->stride;
        for (uint32_t node = first; node < first + links_in(board, cell); node++) {
            const uint32_t root = root_of(links, node);
            if (root != largest && root != node) {
                wfc_mark_cell(board, cell, WFC_MARK_CELL);
            } else if (root != largest) {
                WFC_VIOLATION(board, check, wfc_site_of(cell),
                              "a %s of %d link%s is cut off from the largest", noun,
                              -links->parents[root], links->parents[root] == -1 ? "" : "s");
            }
        }
    }
}

void wfc_check_links(const wfc_board *board) {
    const wfc_link_rules rules = board->demands->links;
    if (!rules.closed && !rules.connected && !rules.acyclic && rules.coverage == 0) {
        return;
    }
    const size_t node_count = (size_t)board->cell_count * board->checker->most_links;
    forest links = {.board = board,
                    .stride = board->checker->most_links,
                    .parents = wfc_pool_array(board->scratch, node_count, sizeof(int32_t)),
                    .joined = wfc_pool_zeroed(board->scratch, board->cell_count, 1)};
    if (links.parents == NULL || links.joined == NULL) {
        return;
    }
    for (size_t node = 0; node < node_count; node++) {
        links.parents[node] = -1;
    }
    wfc_visit_edges(board->grid, join_edges, &links);
    check_cells(&links);
    const uint32_t largest = measure_networks(&links);
    if (rules.connected) {
        check_one_network(&links, WFC_CHECK_CONNECTED, largest);
    }
    if (rules.single_loop) {
        check_one_network(&links, WFC_CHECK_SINGLE_LOOP, largest);
    }
    wfc_pool_free(board->scratch, links.parents);
    wfc_pool_free(board->scratch, links.joined);
}

/* Closure, connectivity, cycles, loops and coverage. Each link of each cell is a node of its own,
 * so the strands of a bridge stay apart, and what hangs together is found by union-find. Joins
 * are checked on the same forest. */
#include "checks/levels.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct forest {
    const wfc_board *board;
    const wfc_piece *pieces; /* with only the links that are being checked */
    wfc_link_rules rules;
    uint32_t network;
    const char *prefix; /* of each message */
    uint32_t stride;    /* link i of a cell is node cell * stride + i */
    int32_t *parents;   /* by node; a root holds minus the size of its network */
    uint8_t *joined;    /* by cell: the faces at which its links go on into a neighbour's */
} forest;

enum {
    LENGTHS_SHOWN = 8,
};

#define FAULT(links, check, cell, face, other, format, ...)                                        \
    WFC_VIOLATION((links)->board, (check),                                                         \
                  ((wfc_site){(cell), (face), (other), (links)->network}), "%s" format,            \
                  (links)->prefix, __VA_ARGS__)
#define CELL_FAULT(links, check, cell, ...)                                                        \
    FAULT(links, check, cell, WFC_MAX_FACES, WFC_NO_CELL, __VA_ARGS__)

/* NULL if the cell is removed or holds no known piece. */
static const wfc_piece *piece_at(const forest *links, uint32_t cell) {
    const uint32_t piece = links->board->pieces[cell];
    return piece < WFC_PIECE_REMOVED ? &links->pieces[piece] : NULL;
}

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
        const wfc_piece *here = piece_at(links, edge.from);
        const wfc_piece *there = piece_at(links, edge.to);
        if (here == NULL || there == NULL || !wfc_has_face(here->open_faces, edge.face) ||
            !wfc_has_face(there->open_faces, back) ||
            here->networks[edge.face] != there->networks[back]) {
            continue;
        }
        links->joined[edge.from] |= (uint8_t)(1U << edge.face);
        links->joined[edge.to] |= (uint8_t)(1U << back);
        if (!unite(links, edge.from * links->stride + here->link_at[edge.face],
                   edge.to * links->stride + there->link_at[back]) &&
            links->rules.acyclic) {
            FAULT(links, WFC_CHECK_ACYCLIC, edge.from, edge.face, edge.to,
                  "the link through the %s face closes a cycle",
                  wfc_checked_face_name(board->grid->kind, edge.face));
        }
    }
}

/* A violation for each of the faces. */
static inline void report_faces(const forest *links, wfc_check check, uint32_t cell, uint32_t faces,
                                const char *fault) {
    const wfc_board *board = links->board;
    for (; faces != 0; faces &= faces - 1) {
        const wfc_face face = (wfc_face)__builtin_ctz(faces);
        FAULT(links, check, cell, face, WFC_NO_CELL, "the open %s face of \"%s\" %s",
              wfc_checked_face_name(board->grid->kind, face),
              board->checker->pieces[board->pieces[cell]].name, fault);
    }
}

static void check_loop_cell(const forest *links, uint32_t cell, const wfc_piece *piece) {
    const wfc_board *board = links->board;
    report_faces(links, WFC_CHECK_LOOPS, cell, piece->open_faces & ~(uint32_t)links->joined[cell],
                 "is a dangling end");
    report_faces(links, WFC_CHECK_LOOPS, cell, piece->open_faces & board->crowded[cell],
                 "branches to several neighbours");
    for (uint32_t i = 0; i < piece->link_count; i++) {
        const uint32_t after_first = piece->links[i] & (piece->links[i] - 1U);
        if (after_first == 0 || (after_first & (after_first - 1)) != 0) {
            CELL_FAULT(links, WFC_CHECK_LOOPS, cell, "\"%s\" is %s", piece->name,
                       after_first == 0 ? "a dead end" : "a junction");
        }
    }
}

static void check_cells(const forest *links) {
    const wfc_board *board = links->board;
    const wfc_link_rules rules = links->rules;
    uint32_t present = 0;
    uint32_t linked = 0;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const wfc_piece *piece = piece_at(links, cell);
        present += board->pieces[cell] != WFC_PIECE_REMOVED;
        if (piece == NULL || piece->link_count == 0) {
            continue;
        }
        linked++;
        if (rules.closed) {
            report_faces(links, WFC_CHECK_CLOSED, cell,
                         piece->open_faces & ~(uint32_t)board->met[cell], "leads out of the grid");
        }
        if (rules.loops) {
            check_loop_cell(links, cell, piece);
        }
    }
    const uint32_t needed = wfc_cells_to_cover(&board->demands->networks[links->network], present);
    if (linked < needed) {
        CELL_FAULT(links, WFC_CHECK_COVERAGE, WFC_NO_CELL,
                   "%u of %u cells carry a link, but at least %u must", linked, present, needed);
    }
}

static int larger_first(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a < b) - (a > b);
}

static uint32_t links_in(const forest *links, uint32_t cell) {
    const wfc_piece *piece = piece_at(links, cell);
    return piece ? piece->link_count : 0;
}

/* The sizes of the trees, falling, and the root of the largest. */
typedef struct census {
    uint32_t *sizes;
    uint32_t count;
    uint32_t largest;
    uint32_t linked_cells;
} census;

static census take_census(const forest *links) {
    census found = {0};
    size_t capacity = 0;
    for (uint32_t cell = 0; cell < links->board->cell_count; cell++) {
        const uint32_t first = cell * links->stride;
        found.linked_cells += links_in(links, cell) > 0;
        for (uint32_t node = first; node < first + links_in(links, cell); node++) {
            if (links->parents[node] < 0 &&
                wfc_pool_reserve(&links->board->record->pool, &found.sizes, &capacity,
                                 found.count + 1, sizeof *found.sizes)) {
                if (found.count == 0 || links->parents[node] < links->parents[found.largest]) {
                    found.largest = node;
                }
                found.sizes[found.count++] = (uint32_t)-links->parents[node];
            }
        }
    }
    if (found.count > 1) {
        qsort(found.sizes, found.count, sizeof *found.sizes, larger_first);
    }
    return found;
}

static void report_count(const forest *links, const census *trees, wfc_check check,
                         const char *noun) {
    char lengths[LENGTHS_SHOWN * sizeof ", 4294967295"] = "";
    size_t used = 0;
    for (uint32_t i = 0; i < trees->count && i < LENGTHS_SHOWN; i++) {
        used += (size_t)snprintf(lengths + used, sizeof lengths - used, "%s%u", i ? ", " : "",
                                 trees->sizes[i]);
    }
    CELL_FAULT(links, check, WFC_NO_CELL, "there are %u %ss, of %s%s links", trees->count, noun,
               lengths, trees->count > LENGTHS_SHOWN ? ", ..." : "");
}

static void check_one_network(const forest *links, const census *trees, wfc_check check) {
    const wfc_board *board = links->board;
    const bool all_loops =
        check == WFC_CHECK_SINGLE_LOOP && board->record->verdict.failures[WFC_CHECK_LOOPS] == 0;
    const char *noun = all_loops ? "loop" : "network";
    if (trees->count == 0) {
        CELL_FAULT(links, check, WFC_NO_CELL, "%s", "there are no links");
    }
    if (trees->count <= 1) {
        return;
    }
    report_count(links, trees, check, noun);
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const uint32_t first = cell * links->stride;
        for (uint32_t node = first; node < first + links_in(links, cell); node++) {
            const uint32_t root = root_of(links, node);
            if (root != trees->largest && root != node) {
                wfc_mark_cell(board, cell, WFC_MARK_CELL);
            } else if (root != trees->largest) {
                CELL_FAULT(links, check, cell, "a %s of %d link%s is cut off from the largest",
                           noun, -links->parents[root], links->parents[root] == -1 ? "" : "s");
            }
        }
    }
}

/* False if memory ran out. */
static bool grow(forest *links) {
    const wfc_board *board = links->board;
    const size_t node_count = (size_t)board->cell_count * board->checker->most_links;
    links->stride = board->checker->most_links;
    links->parents = wfc_pool_array(board->scratch, node_count, sizeof(int32_t));
    links->joined = wfc_pool_zeroed(board->scratch, board->cell_count, 1);
    if (links->parents == NULL || links->joined == NULL) {
        return false;
    }
    for (size_t node = 0; node < node_count; node++) {
        links->parents[node] = -1;
    }
    wfc_visit_edges(board->grid, join_edges, links);
    return true;
}

static void fell(const forest *links) {
    wfc_pool_free(links->board->scratch, links->parents);
    wfc_pool_free(links->board->scratch, links->joined);
}

static bool asks_anything(wfc_link_rules rules) {
    return rules.closed || rules.connected || rules.acyclic || rules.coverage > 0;
}

static census check_network(const wfc_board *board, uint32_t number) {
    const wfc_checked_network *network = &board->demands->networks[number];
    forest links = {
        board, network->pieces, network->rules, number,
        .prefix = network->name ? wfc_textf(board->scratch, "in \"%s\", ", network->name) : ""};
    if (!asks_anything(links.rules) || links.prefix == NULL || !grow(&links)) {
        return (census){0};
    }
    check_cells(&links);
    const census trees = take_census(&links);
    if (links.rules.connected) {
        check_one_network(&links, &trees, WFC_CHECK_CONNECTED);
    }
    if (links.rules.single_loop) {
        check_one_network(&links, &trees, WFC_CHECK_SINGLE_LOOP);
    }
    fell(&links);
    return trees;
}

void wfc_check_links(const wfc_board *board) {
    census trees = {0};
    for (uint32_t number = 0; number < board->demands->network_count; number++) {
        trees = check_network(board, number);
    }
    forest all = {.board = board, .pieces = board->checker->pieces};
    if (board->demands->network_count > 1 && asks_anything(board->demands->links) && grow(&all)) {
        trees = take_census(&all);
        fell(&all);
    }
    board->record->verdict.linked_cells = trees.linked_cells;
    board->record->verdict.networks = trees.sizes;
    board->record->verdict.network_count = trees.count;
}

/* How many of the cell's first `count` links are in the tree. */
static uint32_t links_on(const forest *links, uint32_t cell, uint32_t count, uint32_t root) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        found += root_of(links, cell * links->stride + i) == root;
    }
    return found;
}

void wfc_check_join(const wfc_board *board, size_t index) {
    const bool *chosen = board->demands->level_sets[index][0];
    const char *name = board->demands->request->levels[index].tiles[0];
    forest links = {.board = board, .pieces = board->checker->pieces};
    uint32_t *members = wfc_pool_zeroed(board->scratch, board->cell_count,
                                        board->checker->most_links * sizeof *members);
    if (members == NULL || !grow(&links)) {
        return;
    }
    uint32_t best = 0; /* the tree that the most members touch */
    uint32_t example = WFC_NO_CELL;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        for (uint32_t i = 0; wfc_board_holds(board, cell, chosen) && i < links_in(&links, cell);
             i++) {
            const uint32_t root = root_of(&links, cell * links.stride + i);
            if (links_on(&links, cell, i, root) == 0 && ++members[root] >= members[best]) {
                best = root;
                example = cell;
            }
        }
    }
    wfc_site site = {WFC_NO_CELL, WFC_MAX_FACES, WFC_NO_CELL, index};
    if (example == WFC_NO_CELL) {
        WFC_VIOLATION(board, WFC_CHECK_JOIN, site, "no cell with a link holds \"%s\"", name);
    }
    for (site.cell = 0; example != WFC_NO_CELL && site.cell < board->cell_count; site.cell++) {
        if (wfc_board_holds(board, site.cell, chosen) &&
            links_on(&links, site.cell, links_in(&links, site.cell), best) == 0) {
            WFC_VIOLATION(board, WFC_CHECK_JOIN, site, "\"%s\" is not joined to the %u at %s",
                          piece_at(&links, site.cell)->name, members[best],
                          wfc_place_of(board->demands->request, example).text);
        }
    }
    fell(&links);
    wfc_pool_free(board->scratch, members);
}

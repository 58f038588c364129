/* Clauses for what the checkers found wrong with a candidate. Each rules out the reason, not just
 * the one candidate, or proofs would have to go through every filling of the grid. */
#include "oracle/formula.h"

#include <string.h>

#define UNSEEN UINT32_MAX

typedef struct refutation {
    wfc_formula *formula;
    const uint32_t *pieces;
    uint32_t *queue;
    /* For cycles, by cell * WFC_MAX_FACES + link: the node and the entry that led to it. For
     * regions, `from` is by cell: the region's first cell. */
    uint32_t *from;
    uint32_t *entries;
} refutation;

typedef bool piece_test(const wfc_piece *piece, const uint8_t *argument);

static bool lacks_links(const wfc_piece *piece, const uint8_t *unused) {
    (void)unused;
    return piece->link_count == 0;
}

static bool opens_face(const wfc_piece *piece, const uint8_t *face) {
    return wfc_has_face(piece->open_faces, *face);
}

static bool links_otherwise(const wfc_piece *piece, const uint8_t *links) {
    return memcmp(piece->links, links, sizeof piece->links) != 0;
}

static bool parts_faces(const wfc_piece *piece, const uint8_t *mask) {
    return (piece->links[piece->link_at[__builtin_ctz(*mask)]] & *mask) != *mask;
}

/* Adds "or the cell holds a piece that passes the test" to the clause in hand. */
static void add_escape(wfc_formula *formula, uint32_t cell, piece_test *test,
                       const uint8_t *argument) {
    for (uint32_t piece = 0; piece < formula->checker->piece_count; piece++) {
        if (test(&formula->checker->pieces[piece], argument)) {
            wfc_add_literal(formula, wfc_holds(formula, cell, piece));
        }
    }
}

static const wfc_piece *piece_at(const refutation *state, uint32_t cell) {
    return &state->formula->checker->pieces[state->pieces[cell]];
}

/* The cells that open faces lead to from `start`, in `queue`. Returns how many. */
static uint32_t flood_region(const refutation *state, uint32_t start) {
    const wfc_neighbour_lists *lists = &state->formula->lists;
    uint32_t size = 1;
    state->queue[0] = start;
    state->from[start] = start;
    for (uint32_t next = 0; next < size; next++) {
        const uint32_t cell = state->queue[next];
        for (uint32_t i = lists->starts[cell]; i < lists->starts[cell + 1]; i++) {
            if (opens_face(piece_at(state, cell), &lists->faces[i]) &&
                state->from[lists->cells[i]] == UNSEEN) {
                state->from[lists->cells[i]] = start;
                state->queue[size++] = lists->cells[i];
            }
        }
    }
    return size;
}

static bool is_linked(const refutation *state, uint32_t cell) {
    return state->pieces[cell] != WFC_PIECE_REMOVED && piece_at(state, cell)->link_count > 0;
}

/* Links inside the region and outside it need an open face on its border. If there are none
 * outside, the networks cross at bridges, and some cell must link its faces another way. */
static void refute_region(const refutation *state, uint32_t start) {
    wfc_formula *formula = state->formula;
    const wfc_neighbour_lists *lists = &formula->lists;
    const uint32_t size = flood_region(state, start);
    uint32_t outside = start;
    do {
        outside = outside + 1 < formula->demands->cell_count ? outside + 1 : 0;
    } while (outside != start && (!is_linked(state, outside) || state->from[outside] == start));
    for (const uint32_t *cell = state->queue; cell < state->queue + size; cell++) {
        if (outside == start) {
            add_escape(formula, *cell, links_otherwise, piece_at(state, *cell)->links);
            continue;
        }
        for (uint32_t i = lists->starts[*cell]; i < lists->starts[*cell + 1]; i++) {
            if (state->from[lists->cells[i]] != start) {
                add_escape(formula, *cell, opens_face, &lists->faces[i]);
            }
        }
    }
    if (outside != start) {
        add_escape(formula, start, lacks_links, NULL);
        add_escape(formula, outside, lacks_links, NULL);
    }
    wfc_add_literal(formula, 0);
}

static uint32_t node_at(const refutation *state, uint32_t cell, wfc_face face) {
    return cell * WFC_MAX_FACES + piece_at(state, cell)->link_at[face];
}

/* Searches from one end of an edge, entry `skipped` of the lists, to the other by any other edge.
 */
static bool search_links(const refutation *state, const wfc_violation *edge, uint32_t skipped) {
    const wfc_neighbour_lists *lists = &state->formula->lists;
    uint32_t size = 1;
    const uint32_t goal = node_at(state, edge->other, lists->backs[skipped]);
    memset(state->from, 0xff,
           state->formula->demands->cell_count * sizeof(uint32_t[WFC_MAX_FACES]));
    state->queue[0] = node_at(state, edge->cell, edge->face);
    state->from[state->queue[0]] = state->queue[0];
    for (uint32_t next = 0; next < size && state->from[goal] == UNSEEN; next++) {
        const uint32_t node = state->queue[next];
        const uint32_t cell = node / WFC_MAX_FACES;
        for (uint32_t i = lists->starts[cell]; i < lists->starts[cell + 1]; i++) {
            if (!wfc_has_face(piece_at(state, cell)->links[node % WFC_MAX_FACES],
                              lists->faces[i])) {
                continue;
            }
            const uint32_t reached = node_at(state, lists->cells[i], lists->backs[i]);
            if (i != skipped && state->from[reached] == UNSEEN) {
                state->from[reached] = node;
                state->entries[reached] = i;
                state->queue[size++] = reached;
            }
        }
    }
    return state->from[goal] != UNSEEN;
}

/* Some cell on the shortest cycle through the edge must part the two faces that it passes by. */
static void refute_cycle(const refutation *state, const wfc_violation *edge) {
    const wfc_neighbour_lists *lists = &state->formula->lists;
    uint32_t closer = lists->starts[edge->cell];
    while (lists->faces[closer] != edge->face || lists->cells[closer] != edge->other ||
           !search_links(state, edge, closer)) {
        closer++;
    }
    wfc_face leaving = lists->backs[closer];
    uint32_t node = node_at(state, edge->other, leaving);
    for (bool last = false; !last; node = state->from[node]) {
        last = state->from[node] == node;
        const wfc_face entering = last ? edge->face : lists->backs[state->entries[node]];
        const uint8_t mask = (uint8_t)(1U << entering | 1U << leaving);
        add_escape(state->formula, node / WFC_MAX_FACES, parts_faces, &mask);
        leaving = last ? leaving : lists->faces[state->entries[node]];
    }
    wfc_add_literal(state->formula, 0);
}

static void refute_crowding(wfc_formula *formula, const wfc_violation *pair) {
    for (uint32_t piece = 0; piece < formula->checker->piece_count; piece++) {
        if (!formula->demands->spaced[pair->demand][piece]) {
            wfc_add_literal(formula, wfc_holds(formula, pair->cell, piece));
            wfc_add_literal(formula, wfc_holds(formula, pair->other, piece));
        }
    }
    wfc_add_literal(formula, 0);
}

void wfc_refute_candidate(wfc_formula *formula, const uint32_t *pieces,
                          const wfc_verdict *verdict) {
    const uint32_t count = formula->demands->cell_count;
    const size_t nodes = (size_t)count * WFC_MAX_FACES;
    uint32_t *memory = wfc_pool_array(formula->pool, nodes, 3 * sizeof *memory);
    if (memory == NULL) {
        return;
    }
    const refutation state = {formula, pieces, memory, memory + nodes, memory + 2 * nodes};
    for (size_t i = 0; i < verdict->listed_count; i++) {
        const wfc_violation *violation = &verdict->listed[i];
        if (violation->check == WFC_CHECK_SPACING) {
            refute_crowding(formula, violation);
        } else if (violation->check == WFC_CHECK_ACYCLIC) {
            refute_cycle(&state, violation);
        }
    }
    if (verdict->failures[WFC_CHECK_CONNECTED] + verdict->failures[WFC_CHECK_SINGLE_LOOP] > 0) {
        memset(state.from, 0xff, count * sizeof *state.from);
        for (uint32_t cell = 0; cell < count; cell++) {
            if (is_linked(&state, cell) && state.from[cell] == UNSEEN) {
                refute_region(&state, cell);
            }
        }
    }
    wfc_pool_free(formula->pool, memory);
    wfc_refute_levels(formula, pieces, verdict);
}

/* Clauses for what the checkers found wrong with a candidate. Each rules out the reason, not just
 * the one candidate, or proofs would have to go through every filling of the grid. */
#include "oracle/formula.h"

#include <string.h>

#define UNSEEN UINT32_MAX

typedef struct refutation {
    wfc_formula *formula;
    const uint32_t *pieces;
    const wfc_piece *shapes; /* with only the links of the network at fault */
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
static void add_escape(const refutation *state, uint32_t cell, piece_test *test,
                       const uint8_t *argument) {
    wfc_formula *formula = state->formula;
    for (uint32_t piece = 0; piece < formula->checker->piece_count; piece++) {
        if (test(&state->shapes[piece], argument)) {
            wfc_add_literal(formula, wfc_holds(formula, cell, piece));
        }
    }
}

static const wfc_piece *piece_at(const refutation *state, uint32_t cell) {
    return &state->shapes[state->pieces[cell]];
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

/* Adds "or the cell is open to a neighbour outside its region". */
static void add_ways_out(const refutation *state, uint32_t cell) {
    const wfc_neighbour_lists *lists = &state->formula->lists;
    for (uint32_t i = lists->starts[cell]; i < lists->starts[cell + 1]; i++) {
        if (state->from[lists->cells[i]] != state->from[cell]) {
            add_escape(state, cell, opens_face, &lists->faces[i]);
        }
    }
}

/* Links inside the region and outside it need an open face on its border. If there are none
 * outside, the networks cross at bridges, and some cell must link its faces another way. */
static void refute_region(const refutation *state, uint32_t start) {
    wfc_formula *formula = state->formula;
    const uint32_t size = flood_region(state, start);
    uint32_t outside = start;
    do {
        outside = outside + 1 < formula->demands->cell_count ? outside + 1 : 0;
    } while (outside != start && (!is_linked(state, outside) || state->from[outside] == start));
    for (const uint32_t *cell = state->queue; cell < state->queue + size; cell++) {
        if (outside == start) {
            add_escape(state, *cell, links_otherwise, piece_at(state, *cell)->links);
        } else {
            add_ways_out(state, *cell);
        }
    }
    if (outside != start) {
        add_escape(state, start, lacks_links, NULL);
        add_escape(state, outside, lacks_links, NULL);
    }
    wfc_add_literal(formula, 0);
}

static void refute_regions(const refutation *state) {
    const uint32_t count = state->formula->demands->cell_count;
    memset(state->from, 0xff, count * sizeof *state->from);
    for (uint32_t cell = 0; cell < count; cell++) {
        if (is_linked(state, cell) && state->from[cell] == UNSEEN) {
            refute_region(state, cell);
        }
    }
}

/* Members of a join in the stray's region and outside it need an open face on its border. If there
 * are none outside, some cell of the region must link its faces another way, or be no member. */
static void refute_stray(const refutation *state, const wfc_violation *stray) {
    wfc_formula *formula = state->formula;
    const uint32_t count = formula->demands->cell_count;
    const bool *chosen = formula->demands->level_sets[stray->demand][0];
    memset(state->from, 0xff, count * sizeof *state->from);
    const uint32_t size = flood_region(state, stray->cell);
    uint32_t outside = 0;
    while (outside < count && (state->pieces[outside] == WFC_PIECE_REMOVED ||
                               !chosen[state->pieces[outside]] || state->from[outside] != UNSEEN)) {
        outside++;
    }
    for (const uint32_t *cell = state->queue; cell < state->queue + size; cell++) {
        if (outside < count) {
            add_ways_out(state, *cell);
        } else {
            add_escape(state, *cell, links_otherwise, piece_at(state, *cell)->links);
        }
        if (outside < count ? *cell == stray->cell : chosen[state->pieces[*cell]]) {
            wfc_add_pieces(formula, *cell, chosen, false);
        }
    }
    if (outside < count) {
        wfc_add_pieces(formula, outside, chosen, false);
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
        add_escape(state, node / WFC_MAX_FACES, parts_faces, &mask);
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
    refutation state = {formula, pieces, NULL, memory, memory + nodes, memory + 2 * nodes};
    uint32_t parted = 0; /* a bit for each network that has been refuted for it */
    for (size_t i = 0; i < verdict->listed_count; i++) {
        const wfc_violation *violation = &verdict->listed[i];
        const wfc_check check = violation->check;
        if (check == WFC_CHECK_SPACING) {
            refute_crowding(formula, violation);
        } else if (check == WFC_CHECK_ACYCLIC) {
            state.shapes = formula->demands->networks[violation->demand].pieces;
            memset(state.from, 0xff, nodes * sizeof *state.from);
            refute_cycle(&state, violation);
        } else if ((check == WFC_CHECK_CONNECTED || check == WFC_CHECK_SINGLE_LOOP) &&
                   (parted >> violation->demand & 1U) == 0) {
            parted |= 1U << violation->demand;
            state.shapes = formula->demands->networks[violation->demand].pieces;
            refute_regions(&state);
        } else if (check == WFC_CHECK_JOIN) {
            state.shapes = formula->checker->pieces;
            refute_stray(&state, violation);
        }
    }
    wfc_pool_free(formula->pool, memory);
    wfc_refute_levels(formula, pieces, verdict);
}

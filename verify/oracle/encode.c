/* The clauses of a request: cells, neighbours, windows, counts and coverage. */
#include "oracle/formula.h"

#include <string.h>

static void add_clause(wfc_formula *formula, int a, int b, int c) {
    wfc_add_literal(formula, a);
    if (b != 0) {
        wfc_add_literal(formula, b);
    }
    if (c != 0) {
        wfc_add_literal(formula, c);
    }
    wfc_add_literal(formula, 0);
}

/* Sinz's sequential counter, over `sign` times each of the variables from `first` on. */
static void add_at_most(wfc_formula *formula, int first, uint32_t count, int sign, uint32_t most) {
    int before = 0; /* `before + j` is true if more than j of the earlier literals are */
    for (uint32_t i = 0; most < count && i < count && !wfc_formula_full(formula); i++) {
        const int literal = sign * (first + (int)i);
        const int after = formula->variables + 1;
        formula->variables += (int)most;
        add_clause(formula, -literal, most > 0 ? after : 0, 0);
        for (int j = 0; before != 0 && j < (int)most; j++) {
            add_clause(formula, -(before + j), after + j, 0);
            add_clause(formula, -literal, -(before + j), j + 1 < (int)most ? after + j + 1 : 0);
        }
        before = after;
    }
}

/* Between overlapping windows, a removed cell is solved like any other and then left out. */
static bool is_solved(const wfc_formula *formula, uint32_t cell) {
    return formula->checker->window[0] > 1 || !wfc_cell_removed(formula->demands, cell);
}

static void encode_cell(wfc_formula *formula, uint32_t cell) {
    const uint32_t count = formula->checker->piece_count;
    for (uint32_t piece = 0; piece < count; piece++) {
        wfc_add_literal(formula, wfc_holds(formula, cell, piece));
    }
    wfc_add_literal(formula, 0);
    add_at_most(formula, wfc_holds(formula, cell, 0), count, 1, 1);
    for (uint32_t piece = 0; !wfc_cell_removed(formula->demands, cell) && piece < count; piece++) {
        if (!wfc_piece_may_stand(formula->demands, &formula->lists, cell, piece)) {
            add_clause(formula, -wfc_holds(formula, cell, piece), 0, 0);
        }
    }
}

/* If the cell holds a piece, the neighbour holds one that fits it. */
static void encode_neighbour(wfc_formula *formula, uint32_t cell, wfc_face face, uint32_t other,
                             wfc_face back) {
    const uint32_t count = formula->checker->piece_count;
    for (uint32_t piece = 0; piece < count && !wfc_formula_full(formula); piece++) {
        wfc_add_literal(formula, -wfc_holds(formula, cell, piece));
        for (uint32_t next = 0; next < count; next++) {
            if (wfc_pieces_meet(formula->checker, piece, face, next, back)) {
                wfc_add_literal(formula, wfc_holds(formula, other, next));
            }
        }
        wfc_add_literal(formula, 0);
    }
}

/* Whether the ground lets the pattern start on row y, where `seen` of its values show. */
static bool pattern_may_start(const wfc_formula *formula, uint32_t pattern, uint32_t y,
                              uint32_t seen) {
    const wfc_checker *checker = formula->checker;
    if (checker->ground == WFC_NO_KEY) {
        return true;
    }
    const uint32_t *values = (const void *)checker->patterns.keys[pattern];
    const uint32_t *ground = (const void *)checker->patterns.keys[checker->ground];
    const size_t hidden = wfc_cells_in(checker->window) - seen;
    return !formula->demands->ground_clashes &&
           (pattern == checker->ground) == (y + 1 == formula->demands->windows[1]) &&
           memcmp(values + seen, ground + checker->window[0], hidden * sizeof *values) == 0;
}

static void encode_window(wfc_formula *formula, const uint32_t at[WFC_AXES], uint32_t *cells) {
    const wfc_checker *checker = formula->checker;
    const uint32_t seen = wfc_window_seen(formula->demands, at[1]);
    wfc_window_cells(formula->demands->request->grid.size, checker->window, at, cells);
    if (!is_solved(formula, cells[0])) {
        return;
    }
    const int first = formula->variables + 1;
    for (uint32_t pattern = 0; pattern < checker->patterns.count; pattern++) {
        if (pattern_may_start(formula, pattern, at[1], seen)) {
            const uint32_t *values = (const void *)checker->patterns.keys[pattern];
            const int chosen = ++formula->variables;
            for (uint32_t i = 0; i < seen; i++) {
                add_clause(formula, -chosen, wfc_holds(formula, cells[i], values[i]), 0);
            }
        }
    }
    for (int chosen = first; chosen <= formula->variables; chosen++) {
        wfc_add_literal(formula, chosen);
    }
    wfc_add_literal(formula, 0);
}

static void encode_windows(wfc_formula *formula) {
    const uint32_t *windows = formula->demands->windows;
    uint32_t *cells =
        wfc_pool_array(formula->pool, wfc_cells_in(formula->checker->window), sizeof *cells);
    for (uint32_t i = 0; cells != NULL && i < wfc_cells_in(windows) && !wfc_formula_full(formula);
         i++) {
        uint32_t at[WFC_AXES];
        wfc_coordinates_in(windows, i, at);
        encode_window(formula, at, cells);
    }
}

static void encode_count(wfc_formula *formula, const bool *chosen, uint32_t min, uint32_t max) {
    const int first = formula->variables + 1;
    uint32_t present = 0;
    for (uint32_t cell = 0; cell < formula->demands->cell_count; cell++) {
        if (!wfc_cell_removed(formula->demands, cell)) {
            const int counted = first + (int)present++;
            for (uint32_t piece = 0; piece < formula->checker->piece_count; piece++) {
                add_clause(formula, -wfc_holds(formula, cell, piece),
                           chosen[piece] ? counted : -counted, 0);
            }
        }
    }
    formula->variables += (int)present;
    if (min > present) {
        wfc_add_literal(formula, 0);
        return;
    }
    add_at_most(formula, first, present, 1, max);
    add_at_most(formula, first, present, -1, present - min);
}

static void encode_coverage(wfc_formula *formula, const wfc_checked_network *network) {
    const wfc_demands *demands = formula->demands;
    const uint32_t present = wfc_cells_present(demands);
    uint32_t needed = wfc_cells_to_cover(network, present);
    if (needed == 0 && (network->rules.connected || network->rules.single_loop)) {
        needed = 1;
    }
    bool *linked = wfc_pool_array(formula->pool, formula->checker->piece_count, sizeof *linked);
    if (needed == 0 || linked == NULL) {
        return;
    }
    for (uint32_t piece = 0; piece < formula->checker->piece_count; piece++) {
        linked[piece] = network->pieces[piece].link_count > 0;
    }
    encode_count(formula, linked, needed, present);
}

void wfc_encode_request(wfc_formula *formula) {
    const wfc_demands *demands = formula->demands;
    const wfc_neighbour_lists *lists = &formula->lists;
    const bool by_pairs = formula->checker->window[0] == 1;
    formula->variables = wfc_holds(formula, demands->cell_count, 0) - 1;
    for (uint32_t cell = 0; cell < demands->cell_count && !wfc_formula_full(formula); cell++) {
        if (is_solved(formula, cell)) {
            encode_cell(formula, cell);
        }
        for (uint32_t i = lists->starts[cell]; by_pairs && i < lists->starts[cell + 1]; i++) {
            encode_neighbour(formula, cell, lists->faces[i], lists->cells[i], lists->backs[i]);
        }
    }
    if (formula->checker->ruleset->sample != NULL) {
        encode_windows(formula);
    }
    for (size_t i = 0; i < demands->request->count_count; i++) {
        const wfc_count_demand demand = wfc_count_in_cells(demands, i);
        encode_count(formula, demands->counted[i], demand.min, demand.max);
    }
    for (uint32_t i = 0; i < demands->network_count; i++) {
        encode_coverage(formula, &demands->networks[i]);
    }
    wfc_encode_levels(formula);
}

/* Level demands: runs and mirrors as clauses, and regions and routes by refutation. */
#include "checks/levels.h"
#include "oracle/formula.h"
#include "support/demand_text.h"

#include <string.h>

void wfc_add_pieces(wfc_formula *formula, uint32_t cell, const bool *chosen, bool wanted) {
    for (uint32_t piece = 0; piece < formula->checker->piece_count; piece++) {
        if (chosen[piece] == wanted) {
            wfc_add_literal(formula, wfc_holds(formula, cell, piece));
        }
    }
}

static void encode_somewhere(wfc_formula *formula, const bool *chosen) {
    for (uint32_t cell = 0; cell < formula->demands->cell_count; cell++) {
        if (!wfc_cell_removed(formula->demands, cell)) {
            wfc_add_pieces(formula, cell, chosen, true);
        }
    }
    wfc_add_literal(formula, 0);
}

/* A member of a join has a link. */
static void encode_join(wfc_formula *formula, const bool *chosen) {
    for (uint32_t piece = 0; piece < formula->checker->piece_count; piece++) {
        const bool barred = chosen[piece] && formula->checker->pieces[piece].link_count == 0;
        for (uint32_t cell = 0; barred && cell < formula->demands->cell_count; cell++) {
            wfc_add_literal(formula, -wfc_holds(formula, cell, piece));
            wfc_add_literal(formula, 0);
        }
    }
}

/* Something else lies in the most + 1 cells from the start, or in its ring if that is shorter. */
static void encode_run(wfc_formula *formula, const bool *chosen, uint32_t most, uint32_t start,
                       wfc_face face) {
    uint32_t length = 0;
    uint32_t cell = start;
    do {
        length++;
        cell = wfc_neighbour_at(&formula->lists, cell, face);
    } while (length <= most && cell != WFC_NO_CELL && cell != start);
    if (length <= most && cell == WFC_NO_CELL) {
        return;
    }
    for (cell = start; length > 0; length--, cell = wfc_neighbour_at(&formula->lists, cell, face)) {
        wfc_add_pieces(formula, cell, chosen, false);
    }
    wfc_add_literal(formula, 0);
}

static void encode_reflection(wfc_formula *formula, uint32_t cell, uint32_t axis) {
    const wfc_demands *demands = formula->demands;
    const uint32_t count = formula->checker->piece_count;
    const uint32_t other = wfc_cell_opposite(demands->request->grid.size, cell, axis);
    for (uint32_t piece = 0; !wfc_cell_removed(demands, other) && piece < count; piece++) {
        wfc_add_literal(formula, -wfc_holds(formula, cell, piece));
        for (uint32_t image = 0; image < count; image++) {
            if (wfc_pieces_reflect(&demands->reflections[axis], piece, image)) {
                wfc_add_literal(formula, wfc_holds(formula, other, image));
            }
        }
        wfc_add_literal(formula, 0);
    }
}

void wfc_encode_levels(wfc_formula *formula) {
    const wfc_demands *demands = formula->demands;
    for (size_t i = 0; i < demands->request->level_count; i++) {
        const wfc_level_demand *level = &demands->request->levels[i];
        const bool *chosen = demands->level_sets[i][0];
        if (level->kind == WFC_LEVEL_JOIN) {
            encode_join(formula, chosen);
        }
        if (level->kind != WFC_LEVEL_MAX_RUN && level->kind != WFC_LEVEL_MIRROR) {
            encode_somewhere(formula, chosen);
            encode_somewhere(formula,
                             demands->level_sets[i][wfc_level_form_of(level->kind)->sets - 1]);
            continue;
        }
        for (uint32_t cell = 0; cell < demands->cell_count && !wfc_formula_full(formula); cell++) {
            for (uint32_t axis = 0;
                 !wfc_cell_removed(demands, cell) && axis < formula->checker->face_count / 2;
                 axis++) {
                if (level->kind == WFC_LEVEL_MAX_RUN) {
                    encode_run(formula, chosen, level->max, cell, (wfc_face)(2 * axis));
                } else if (level->axes >> axis & 1U) {
                    encode_reflection(formula, cell, axis);
                }
            }
        }
    }
}

/* Members inside a region and outside it need one on its rim. */
static void refute_regions(wfc_formula *formula, const uint32_t *pieces, const bool *chosen,
                           uint32_t *regions, uint32_t *queue) {
    const wfc_neighbour_lists *lists = &formula->lists;
    uint32_t previous = WFC_NO_CELL;
    for (uint32_t cell = 0; cell < formula->demands->cell_count; cell++) {
        regions[cell] = WFC_NO_CELL;
    }
    for (uint32_t start = 0; start < formula->demands->cell_count; start++) {
        if (regions[start] != WFC_NO_CELL || pieces[start] == WFC_PIECE_REMOVED ||
            !chosen[pieces[start]]) {
            continue;
        }
        const uint32_t size = wfc_flood_region(lists, pieces, chosen, start, regions, queue);
        if (previous != WFC_NO_CELL) {
            wfc_add_pieces(formula, previous, chosen, false);
            wfc_add_pieces(formula, start, chosen, false);
            for (const uint32_t *cell = queue; cell < queue + size; cell++) {
                for (uint32_t i = lists->starts[*cell]; i < lists->starts[*cell + 1]; i++) {
                    if (regions[lists->cells[i]] != start) {
                        wfc_add_pieces(formula, lists->cells[i], chosen, true);
                    }
                }
            }
            wfc_add_literal(formula, 0);
        }
        previous = start;
    }
}

static bool serve_alike(const wfc_demands *demands, size_t index, uint32_t a, uint32_t b) {
    const wfc_piece *pieces = demands->checker->pieces;
    bool alike = demands->walkable != NULL
                     ? demands->walkable[a] == demands->walkable[b]
                     : memcmp(pieces[a].links, pieces[b].links, sizeof pieces->links) == 0;
    for (uint32_t k = 0; k < WFC_LEVEL_SETS && demands->level_sets[index][k] != NULL; k++) {
        alike &= demands->level_sets[index][k][a] == demands->level_sets[index][k][b];
    }
    return alike;
}

/* Some cell must serve routes otherwise: one on the route, if the fault is that there is one. */
static void refute_route(wfc_formula *formula, const uint32_t *pieces, const wfc_verdict *verdict,
                         const wfc_violation *fault) {
    for (uint32_t cell = 0; cell < formula->demands->cell_count; cell++) {
        const bool involved = pieces[cell] != WFC_PIECE_REMOVED &&
                              (fault->other == WFC_NO_CELL || verdict->marks[cell] != 0);
        for (uint32_t piece = 0; involved && piece < formula->checker->piece_count; piece++) {
            if (!serve_alike(formula->demands, fault->demand, piece, pieces[cell])) {
                wfc_add_literal(formula, wfc_holds(formula, cell, piece));
            }
        }
    }
    wfc_add_literal(formula, 0);
}

void wfc_refute_levels(wfc_formula *formula, const uint32_t *pieces, const wfc_verdict *verdict) {
    const wfc_demands *demands = formula->demands;
    for (size_t i = 0; i < verdict->listed_count; i++) {
        if (verdict->listed[i].check >= WFC_CHECK_DISTANCE &&
            verdict->listed[i].check <= WFC_CHECK_BEFORE) {
            refute_route(formula, pieces, verdict, &verdict->listed[i]);
        }
    }
    if (verdict->failures[WFC_CHECK_REGION] == 0) {
        return;
    }
    uint32_t *memory = wfc_pool_array(formula->pool, demands->cell_count, 2 * sizeof *memory);
    for (size_t i = 0; memory != NULL && i < demands->request->level_count; i++) {
        if (demands->request->levels[i].kind == WFC_LEVEL_REGION) {
            refute_regions(formula, pieces, demands->level_sets[i][0], memory,
                           memory + demands->cell_count);
        }
    }
    wfc_pool_free(formula->pool, memory);
}

/* A request as clauses. There is a variable for each cell and piece; one is true in each cell. */
#ifndef WFC_VERIFY_FORMULA_H
#define WFC_VERIFY_FORMULA_H

#include "checks/neighbours.h"

#include <ccadical.h>
#include <wfckit/oracle.h>

typedef struct wfc_formula {
    const wfc_checker *checker;
    const wfc_demands *demands;
    wfc_neighbour_lists lists;
    wfc_pool *pool;
    CCaDiCaL *sat;
    int variables;
    uint64_t literals; /* past WFC_ORACLE_MAX_LITERALS, the formula is dropped unfinished */
} wfc_formula;

static inline int wfc_holds(const wfc_formula *formula, uint32_t cell, uint32_t piece) {
    return (int)(1 + cell * formula->checker->piece_count + piece);
}

static inline bool wfc_formula_full(const wfc_formula *formula) {
    return formula->literals > WFC_ORACLE_MAX_LITERALS;
}

/* Adds a literal to the clause in hand; 0 ends it. */
static inline void wfc_add_literal(wfc_formula *formula, int literal) {
    formula->literals++;
    if (!wfc_formula_full(formula)) {
        ccadical_add(formula->sat, literal);
    }
}

/* Adds "or the cell holds a chosen piece", or one that is not chosen, to the clause in hand. */
void wfc_add_pieces(wfc_formula *formula, uint32_t cell, const bool *chosen, bool wanted);

/* Everything but spacing, cycles and the joining of networks and regions. */
void wfc_encode_request(wfc_formula *formula);

/* Adds clauses that every solution meets, and that the candidate, given its verdict, does not. */
void wfc_refute_candidate(wfc_formula *formula, const uint32_t *pieces, const wfc_verdict *verdict);

/* The parts of those two that concern level demands. */
void wfc_encode_levels(wfc_formula *formula);
void wfc_refute_levels(wfc_formula *formula, const uint32_t *pieces, const wfc_verdict *verdict);

#endif

/* The cells that hold a tile of some set, its members, all have a link in one component.
 *
 * On a full grid, one link of each member is its terminal: one in the component that most members
 * touch, if it has any there. The components that have terminals must then be one. The network's
 * labels, pieces and moves serve for that.
 *
 *   join.c            chooses the terminals, and adapts the network's moves
 *   join_delta.c      keeps count of them through a change
 *   join_propagate.c  bans and explains, for the search of a whole grid */
#ifndef WFC_CONSTRAINTS_JOIN_H
#define WFC_CONSTRAINTS_JOIN_H

#include "constraints/network.h"

typedef struct wfc_join_balance {
    int64_t terminals;
    int64_t in_chief;   /* of those, in the chief component; the others are strays */
    int64_t components; /* that have terminals */
} wfc_join_balance;

typedef struct wfc_join_records {
    wfc_network network; /* first, so that these are a network's records too */
    wfc_link_sets links;
    uint64_t *members;   /* a set of cells */
    uint64_t *terminal;  /* a set of nodes */
    uint32_t *terminals; /* how many, by label */
    size_t capacity;
    uint32_t *votes; /* by label: the members that touch it, at the evaluation */
    uint32_t chief;  /* a label of the chief component, which then had the most */
    wfc_join_balance now;

    /* Of the last delta. */
    struct wfc_join_tally *tallies;
    size_t tally_capacity;
    wfc_join_balance next;
    uint32_t next_chief; /* a member of the pieces, or WFC_NO_NODE if the chief stays */

    /* Of the last move, if it cleared part of a stray. */
    uint32_t cleared; /* the most cells, or 0 */
    wfc_neighbourhood near;
    wfc_way way;
} wfc_join_records;

int64_t wfc_join_delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort);
void wfc_join_commit(wfc_constraint_state *self, wfc_changes changes);

bool wfc_join_propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark);
void wfc_join_explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                      const uint64_t *tiles, wfc_explanation why);

/* Strays count, and so do their terminals: wearing one away is progress too. */
static inline int64_t wfc_join_violation(wfc_join_balance of) {
    return of.terminals - of.in_chief + of.components - (of.in_chief > 0);
}

#endif

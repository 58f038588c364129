/* Tiles across the turned edges of a graph.
 *
 * The rules are the same after the edge's turn, so a cell finds its supports as on any other edge.
 * Only their names differ in the neighbour, whose own faces point another way. */
#ifndef WFC_RULES_TURNS_H
#define WFC_RULES_TURNS_H

#include <wfckit/rules.h>

#include "grid/topology.h"
#include "support/bits.h"

enum {
    WFC_MOST_DOMAIN_WORDS = (WFC_MAX_TILES + 63) / 64,
};

/* The orientations (ruleset.h) that are a quarter turn about each axis. */
static const uint32_t WFC_QUARTER_TURNS[WFC_AXES] = {8, 32, 1};

/* Why the rules are not the same after a quarter turn. */
typedef struct wfc_turn_fault {
    wfc_tile_id tile;
    wfc_tile_id
        other; /* fits `tile` only before the turn; or WFC_TILE_UNDECIDED, if that has no image */
    wfc_face face;
} wfc_turn_fault;

typedef struct wfc_turns {
    /* By an arc's face and back, then tile: as wfc_rules_across. NULL for a straight arc, and for
     * one that the rules do not allow. */
    const wfc_tile_id *across[WFC_MAX_FACES][WFC_MAX_FACES];
    wfc_turn_fault faults[WFC_AXES];
} wfc_turns;

/* For rules that have their classes. False if memory ran out. */
bool wfc_rules_add_turns(wfc_rules *rules, const wfc_rule_table *table);

/* Refuses a graph with an edge that the rules cannot follow. The entries give names, or are NULL.
 */
struct wfc_entry;
wfc_status wfc_rules_admit_edges(const wfc_rules *rules, const wfc_grid *grid,
                                 const struct wfc_entry *entries, wfc_error *error);

static inline uint32_t wfc_tile_across(const wfc_topology *topology, wfc_arc arc, uint32_t tile) {
    return wfc_arc_is_turned(arc) ? topology->turns->across[arc.face][arc.back][tile] : tile;
}

/* The same for a set, on an arc that is turned. `across` is not `tiles`. */
WFC_INLINE void wfc_set_across(const wfc_topology *topology, wfc_arc arc, const uint64_t *tiles,
                               uint32_t words, uint64_t *across) {
    const wfc_tile_id *names = topology->turns->across[arc.face][arc.back];
    wfc_bits_clear(across, words);
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = tiles[word]; bits != 0; bits &= bits - 1) {
            const uint32_t tile = names[64 * word + wfc_lowest_bit(bits)];
            across[words == 1 ? 0 : tile / 64] |= UINT64_C(1) << tile % 64;
        }
    }
}

#endif

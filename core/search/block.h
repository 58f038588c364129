/* The block solver: solves some cells again, with the cells round them held fixed.
 *
 * It is complete. At a conflict it traces the trail back to the cause, learns a nogood, and jumps
 * back to where that bites (analysis.c). If the block has no solution, it can say which of the
 * cells round it took part; if none did, the problem has no solution. */
#ifndef WFC_SEARCH_BLOCK_H
#define WFC_SEARCH_BLOCK_H

#include "constraints/constraint.h"
#include "learn/nogoods.h"
#include "propagate/exceptions.h"
#include "propagate/masks.h"
#include "wave/neighbourhood.h"

typedef struct wfc_search wfc_search;

/* Cells of recent conflicts come first; and then: */
typedef enum wfc_block_order {
    WFC_BLOCK_INWARDS, /* the last of its cells first */
    WFC_BLOCK_BY_KEY,  /* as in the first pass */
    WFC_BLOCK_WHOLE,   /* likewise, but the block is the whole wave as it stands */
} wfc_block_order;

typedef struct wfc_block_plan {
    wfc_block_order order;
    wfc_move move;             /* none if its `tiles` are NULL */
    bool overrides;            /* the move comes before any assumption about its cell */
    bool keep_old;             /* try each cell's old tile first, so that little changes */
    bool retreat;              /* the cells of a conflict try their old tiles first */
    const uint64_t *preferred; /* tiles to draw from while a cell has any; or NULL */
    bool stay_weighted;        /* no tile of weight 0 comes in, unless the move asks for it */
    bool last_resort;          /* make no assumptions */
    bool blame;                /* find what a refutation rests on */
    uint32_t lookahead;
    uint64_t cutoff;     /* in units of work */
    size_t change_limit; /* unless 0, solutions must change fewer cells; the goal may lower it */
} wfc_block_plan;

typedef enum wfc_block_state {
    WFC_BLOCK_OPEN,
    WFC_BLOCK_FULL, /* keep it, drop it or reject it */
    /* It is closed. Unless it was kept, or was the whole wave, the wave is as it was. */
    WFC_BLOCK_KEPT,
    WFC_BLOCK_REFUTED,
    WFC_BLOCK_DROPPED, /* at its cutoff, or by its goal */
} wfc_block_state;

/* How far the search has come through the block's cells: once to keep old tiles or to
 * serve a count, and once to draw. */
typedef struct wfc_block_cursor {
    uint32_t kept;
    uint32_t drawn;
} wfc_block_cursor;

typedef struct wfc_level {
    size_t mark;
    wfc_block_cursor cursor;
    wfc_tile_id tile;
} wfc_level;

typedef struct wfc_numbers {
    uint32_t *items;
    size_t count;
    size_t capacity;
} wfc_numbers;

/* What `propagate` failed on: a wfc_reason, or one of these. */
static const wfc_reason WFC_FAILED_ADJACENCY = 0;
static const wfc_reason WFC_FAILED_CHANGE_LIMIT = 1;

typedef struct wfc_block {
    wfc_block_state state;
    wfc_block_plan plan;
    wfc_neighbourhood region; /* the goal gathers it */
    wfc_tile_id *old_tiles;
    size_t old_capacity;
    wfc_change *changes;
    size_t change_capacity;
    size_t mark; /* of the wave as it was */
    bool was_recording;
    uint64_t deadline;
    wfc_block_cursor cursor;
    wfc_level *levels;
    size_t level_count;
    size_t level_capacity;
    size_t constrained;  /* the mark up to which the constraints have seen the trail */
    wfc_buckets buckets; /* a repair's own, or the wave's while they are swapped */
    bool swapped;
    bool constrains; /* some constraint is enforced */
    wfc_reason failed;

    uint32_t conflicts;
    uint32_t restart_at; /* conflicts */
    uint32_t restarts;
    const uint64_t *short_of; /* see wfc_constraint_state; NULL until a count has failed */
    const uint64_t *focus;    /* in every other run of a whole block, that is drawn first */
    uint32_t watched;         /* records that the nogoods have seen */
    wfc_implications graph;
    wfc_nogoods nogoods;
    wfc_numbers involved;       /* variables */
    wfc_numbers recent;         /* cells of conflicts, the latest last */
    bool recent_open;           /* some of them may be undecided */
    wfc_exceptions *exceptions; /* the rest of `supports` */
    wfc_masks supports;         /* by class; made at the first conflict */
    uint64_t *sets;             /* scratch: two domains */
    bool *class_seen;           /* scratch */

    /* After a refutation, if the plan asked: the cells whose state before the block took part, and
     * whether a move, an assumption, a rejection or a constraint did. */
    wfc_numbers blamed;
    bool assumed;
} wfc_block;

/* Opens the cells of `region`. Like the next two, it may end by closing the block. */
void wfc_block_open(wfc_search *search, wfc_block_plan plan);

/* Makes one choice, and resolves any conflicts. */
void wfc_block_step(wfc_search *search);

/* Looks for another solution than the present one. */
void wfc_block_reject(wfc_search *search);

wfc_changes wfc_block_changes(wfc_search *search);
void wfc_block_close(wfc_search *search, wfc_block_state state);

/* analysis.c: learns from the conflict that `failed` names, jumps back, and bans what the nogood
 * forbids. False if the conflict needs no choice, which refutes the block. */
bool wfc_learn(wfc_search *search);

/* Takes back all but so many of the block's choices. */
void wfc_backjump(wfc_search *search, size_t levels);

/* Gives the region's cells the first variables, in order. */
void wfc_index_region(wfc_search *search);
wfc_scope wfc_block_scope(const wfc_search *search);

static inline bool wfc_block_is_open(const wfc_block *block) {
    return block->state <= WFC_BLOCK_FULL;
}

static inline bool wfc_numbers_add(wfc_numbers *numbers, uint32_t number, wfc_pool *pool) {
    const bool room = wfc_pool_reserve(pool, &numbers->items, &numbers->capacity,
                                       numbers->count + 1, sizeof *numbers->items);
    if (room) {
        numbers->items[numbers->count++] = number;
    }
    return room;
}

#endif

/* Everything that a solver holds, and what its parts ask of each other. search.c has the main loop.
 */
#ifndef WFC_SOLVE_STATE_H
#define WFC_SOLVE_STATE_H

#include "constraints/constraint.h"
#include "solve/ball.h"
#include "solve/draw.h"
#include "solve/first_wave.h"
#include "solve/order.h"
#include "solve/propagator.h"

/* A choice that can be taken back. */
typedef struct wfc_decision {
    size_t mark;
    uint32_t cell;
    wfc_tile_id tile;
} wfc_decision;

typedef struct wfc_decisions {
    wfc_decision *items;
    size_t count;
    size_t capacity;
    /* Whether these are all the choices since the first wave. Only then is running out a proof. */
    bool rooted;
} wfc_decisions;

/* How much of its past an attempt can take back. */
typedef enum wfc_memory {
    WFC_REMEMBER_NOTHING,
    WFC_REMEMBER_RECENT,
    WFC_REMEMBER_ALL,
} wfc_memory;

/* One try at the grid, from the first wave. It ends when it has gone too long with no headway. */
typedef struct wfc_attempt {
    wfc_recovery recovery; /* never WFC_RECOVERY_AUTO */
    wfc_memory memory;
    bool exact;               /* whole-grid constraints are checked at every step */
    bool fencing;             /* at the next step */
    bool stirring;            /* once the grid is full */
    wfc_tile_id favourite;    /* to put wherever it fits; or WFC_TILE_UNDECIDED */
    wfc_whim whim;            /* what a probe draws by; none in any other attempt */
    uint64_t began;           /* in units of work, like the next two */
    uint64_t patience;        /* doubles as attempts fail */
    uint64_t deadline;        /* moves on with each new best */
    uint32_t lookahead;       /* while all goes well */
    uint32_t least_undecided; /* the best so far */
    uint32_t setbacks;        /* since then */
    uint32_t suspect;         /* the cell whose choice failed last; at first, the cell count */
    uint64_t reopened;        /* cells, by all its rewinds and windows */
    uint64_t last_window; /* work when one was last reopened; 0 if there has been headway since */
} wfc_attempt;

typedef struct wfc_saved_state {
    wfc_snapshot id;
    size_t mark;
    wfc_status status;
    wfc_failure failure;
    bool rooted;
    wfc_attempt attempt;
} wfc_saved_state;

typedef struct wfc_snapshots {
    wfc_saved_state *items;
    size_t count;
    size_t capacity;
    wfc_snapshot last_id;
} wfc_snapshots;

/* Cells that are being solved again. */
typedef struct wfc_region {
    wfc_ball ball;
    wfc_tile_id *old_tiles;
    size_t old_capacity;
    wfc_change *changes;
    size_t change_capacity;
    wfc_change *best; /* of an edit, like the next */
    size_t best_capacity;
} wfc_region;

struct wfc_solver {
    wfc_wave wave;
    wfc_random random;
    wfc_status status;
    uint32_t lookahead;
    uint64_t next_poll; /* work at which the budget and the progress callback are next consulted */
    uint64_t budget;
    uint64_t work_limit;
    uint32_t timeouts; /* attempts that have run out of patience, not counting probes */
    uint32_t probes;
    uint64_t probed; /* the work that they took */
    uint32_t snags;  /* separate conflicts that taking back a few choices did not cure */
    bool cancelled;
    bool untouched; /* the wave is still the first wave */
    bool surveyed;  /* the constraints' records describe the wave */
    const wfc_order_kind *order;
    const wfc_loop *loops;
    void *propagator_tables;
    wfc_drawer drawer;
    wfc_attempt attempt;
    wfc_decisions decisions;
    wfc_snapshots snapshots;
    wfc_region region;
    wfc_constraints constraints;
    wfc_first_wave first;
    wfc_failure first_failure; /* its cause is WFC_CAUSE_NONE unless there is no first wave */
    wfc_failure failure;
    wfc_sweep sweep;
    wfc_weights weights;
    struct wfc_textbook *textbook;
    const wfc_rules *rules;
    wfc_options options;
    wfc_pool pool;
};

/* given.c: makes the first wave. What goes wrong shows in `first_failure` or the pool. */
void wfc_apply_givens(wfc_solver *solver, const wfc_problem *problem);

/* conflict.c: notes in `failure` that a cell is left with no tile. */
void wfc_blame_cell(wfc_solver *solver, wfc_constraint constraint, wfc_conflict conflict);

/* budget.c: whether work may go on, given that it should stop by `deadline`. */
bool wfc_in_time(wfc_solver *solver, uint64_t deadline);
void wfc_renew_budget(wfc_solver *solver);

/* attempt.c */
void wfc_begin_attempt(wfc_solver *solver);
void wfc_end_attempt(wfc_solver *solver);
/* Goes on as if so many attempts had run out of patience, so that tests can reach the later ones.
 */
void wfc_skip_attempts(wfc_solver *solver, uint32_t count);
bool wfc_shells_would_pay(const wfc_solver *solver);
void wfc_note_headway(wfc_solver *solver);
void wfc_note_snag(wfc_solver *solver);
void wfc_note_setback(wfc_solver *solver);

/* backtrack.c: a decision on the record, which needs the trail to be recording. */
void wfc_remember(wfc_solver *solver, uint32_t cell, wfc_tile_id tile);
/* Takes back decisions, and bans each in turn, until the wave is sound. False if none is left. */
bool wfc_backtrack(wfc_solver *solver, uint32_t lookahead);
void wfc_undo(wfc_solver *solver, size_t mark);
/* Make what has been decided final, or all but the last few choices, and trim the trail to suit. */
void wfc_forget_decisions(wfc_solver *solver);
void wfc_forget_older_decisions(wfc_solver *solver, size_t kept);

/* exact.c: lets the constraints ban tiles, and propagates, until neither has more to ban. False on
 * a contradiction. */
bool wfc_enforce_constraints(wfc_solver *solver);
/* Whether neither a neighbour nor a constraint can tell two tiles apart. */
bool wfc_are_twins(const wfc_solver *solver, uint32_t a, uint32_t b);
/* Bans a tile that has failed in a cell, and its twins. False if that is all. */
bool wfc_ban_twins(wfc_solver *solver, uint32_t cell, wfc_tile_id tile);
/* An undecided cell with the fewest tiles left, whatever their weights. There must be one. */
uint32_t wfc_tightest_cell(wfc_solver *solver);

/* fence.c: shuts the border to links, but for two gates. False on a contradiction. */
bool wfc_fence(wfc_solver *solver);

/* repair.c: undoes what is round the conflict until the wave is sound. False ends the attempt. */
bool wfc_repair(wfc_solver *solver);

/* stir.c: WFC_TILE_UNDECIDED if no tile is plain. False from stirring ends the attempt. */
wfc_tile_id wfc_plainest_tile(const wfc_solver *solver);
bool wfc_stir(wfc_solver *solver);

/* mend.c: changes a decided grid until the whole-grid constraints hold. False ends the attempt. */
bool wfc_mend(wfc_solver *solver);

/* redraw.c: draws a probe's solution again by weight, so far as it stays a solution. False ends the
 * attempt. */
bool wfc_redraw(wfc_solver *solver);

/* textbook.c. A failed allocation shows in the pool; a step returns false on a contradiction. */
void wfc_textbook_create(wfc_solver *solver);
void wfc_textbook_begin(wfc_solver *solver);
bool wfc_textbook_step(wfc_solver *solver);

/* Empties the queue. False on a contradiction, or if memory has run out. */
static inline bool wfc_propagate(wfc_solver *solver, uint32_t lookahead) {
    wfc_wave *wave = &solver->wave;
    const uint32_t room = wave->topology.max_degree + WFC_BATCH;
    while (wave->queue.head != wave->queue.tail) {
        if (WFC_UNLIKELY(!wfc_wave_has_room(wave, room)) && !wfc_wave_make_room(wave, room)) {
            return false;
        }
        if (!solver->loops[wave->trail.recording](solver->propagator_tables, wave, lookahead)) {
            wfc_blame_cell(solver, WFC_CONSTRAINT_ADJACENCY, wave->conflict);
            return false;
        }
    }
    wave->queue.head = 0;
    wave->queue.tail = 0;
    return !solver->pool.failed;
}

/* Propagates, and in an exact attempt lets the constraints ban too. False on a contradiction. */
static inline bool wfc_settle(wfc_solver *solver, uint32_t lookahead) {
    return wfc_propagate(solver, lookahead) &&
           (!solver->attempt.exact || wfc_enforce_constraints(solver));
}

static inline wfc_tile_id wfc_draw_tile(wfc_solver *solver, uint32_t cell, const wfc_whim *whim) {
    return WFC_UNLIKELY(whim->seed != 0)
               ? wfc_draw_by_whim(&solver->drawer, &solver->wave, cell, *whim, &solver->random)
               : wfc_draw(&solver->drawer, &solver->wave, cell, &solver->random);
}

static inline bool wfc_is_probing(const wfc_solver *solver) {
    return solver->attempt.whim.seed != 0;
}

#endif

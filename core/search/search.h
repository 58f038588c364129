/* The search, and what its parts ask of each other.
 *
 * An attempt starts with a first pass (first_pass.c), and most end with it. Everything else is the
 * improvement loop (improve.c), which has the block solver (block.h) work towards one goal after
 * another. schedule.c says what follows what. */
#ifndef WFC_SEARCH_SEARCH_H
#define WFC_SEARCH_SEARCH_H

#include "propagate/propagator.h"
#include "search/block.h"
#include "search/districts.h"
#include "search/goal.h"
#include "search/proportions.h"
#include "support/tasks.h"
#include "support/tuning.h"
#include "wave/draw.h"
#include "wave/order.h"

/* How an attempt goes about filling the grid. */
typedef enum wfc_method {
    WFC_METHOD_PATCHES,          /* least entropy within large patches: the classic look */
    WFC_METHOD_RASTER,           /* least entropy within small boxes, row by row */
    WFC_METHOD_BACKGROUND,       /* likewise, with the plainest tile that fits */
    WFC_METHOD_LOOSE_BACKGROUND, /* where the plainest tile does not fit, it draws by weight */
    WFC_METHOD_COMPLETE,         /* one block, with the constraints */
    WFC_METHODS,
} wfc_method;

typedef enum wfc_stage {
    WFC_STAGE_CLEAR,  /* going back to the first wave */
    WFC_STAGE_ASSUME, /* applying the assumptions */
    WFC_STAGE_DRAW,
    WFC_STAGE_IMPROVE,
    WFC_STAGE_RECALL, /* going back to the incumbent */
} wfc_stage;

/* A choice of the first pass that can be taken back. */
typedef struct wfc_decision {
    size_t mark;
    uint64_t useful; /* the pass's useful work before it */
    uint32_t cell;
    wfc_tile_id tile;
} wfc_decision;

typedef struct wfc_first_pass {
    bool remembers; /* its recent choices, which costs a tenth; so only once a ban has not been
                       enough */
    bool struggled; /* once it has filled the grid: much of the search's work has been waste */
    bool steered;   /* by constraints */
    uint32_t lookahead;
    uint32_t calm_lookahead;
    uint32_t least_undecided; /* at any conflict so far */
    uint32_t streak;          /* conflicts since then */
    uint32_t last_conflict;   /* the cell whose choice failed last; at first, the cell count */
    uint64_t began;           /* in units of work, like the next */
    uint64_t wasted;          /* on choices taken back, and on recovery */
    uint64_t streak_began;    /* in waste, like the next */
    uint64_t next_repair;
    size_t decision_count;
    wfc_decision decisions[WFC_MOST_RECENT];
} wfc_first_pass;

/* What the caller has placed. */
typedef struct wfc_placements {
    wfc_tile_id *tiles; /* by cell, plus 1; NULL until the first */
    wfc_numbers cells;  /* in the order of placing */
} wfc_placements;

/* The best solution so far, while other attempts try for a better mix. */
typedef struct wfc_incumbent {
    bool held;
    double score;
    wfc_mix_outcome outcome;
    wfc_method method;   /* that filled it */
    uint32_t last_round; /* in which others may try to beat it */
    wfc_tile_id *tiles;
    uint32_t cursor; /* the next cell to copy */
} wfc_incumbent;

/* What the rasters that were given up have shown. */
typedef struct wfc_rasters {
    int64_t lead_of_rows; /* the work that went to those of rows, less that of columns */
    bool hopeful;         /* one had filled half of the grid */
} wfc_rasters;

/* Another algorithm in place of the first pass. A step returns false on a contradiction. */
typedef struct wfc_baseline {
    void (*begin)(wfc_search *search);
    bool (*step)(wfc_search *search);
    void *state;
} wfc_baseline;

struct wfc_search {
    wfc_wave wave;
    wfc_random random;
    wfc_status status;
    wfc_stage stage;
    uint64_t next_poll; /* work at which the budget and the progress callback are next consulted */
    const wfc_order_kind *order;
    wfc_propagation propagation;
    wfc_drawer drawer;
    wfc_first_pass pass;
    wfc_baseline baseline;
    const struct wfc_background *background; /* while it is to be preferred */

    wfc_method method;
    uint32_t round;        /* through the methods; each doubles their cutoffs */
    uint32_t cursor;       /* the next cell to clear, or to make assumptions about */
    uint64_t method_began; /* in units of work */
    wfc_rasters rasters;
    uint32_t phases;
    bool assumptions_refuted; /* by the complete search, which goes on without them */
    bool restricted;          /* the problem has pins or borders */
    bool one_method;          /* the first pass goes on, whatever it wastes */
    bool untouched;           /* the wave is still the first wave */
    bool full;                /* every cell has been decided in this attempt */
    bool holds;               /* and the constraints are met, with records that describe the grid */
    const wfc_goal *goal;
    wfc_goals goals;
    wfc_block block;
    wfc_districts districts;
    const wfc_search *whole; /* NULL, unless this search is for the districts of that one */
    bool unbroken;           /* the caller runs it to the end, not in steps */

    uint64_t budget;
    uint64_t work_limit;
    bool cancelled;
    size_t snapshot_count; /* while there are any, the trail keeps everything */
    size_t snapshot_mark;  /* of the latest */
    wfc_placements placed;
    wfc_incumbent incumbent;
    wfc_constraints constraints;
    wfc_first_wave first;
    uint64_t first_work;       /* of making it; each seed's count starts there */
    wfc_failure first_failure; /* its cause is WFC_CAUSE_NONE unless there is no first wave */
    wfc_failure failure;
    wfc_sweep sweep;
    wfc_weights weights;
    wfc_proportions proportions; /* with `match_weights`, and no weight map */
    struct wfc_background *backgrounds;
    const wfc_rules *rules;
    wfc_options options;
    wfc_pool pool;
};

/* search.c: fills in a zeroed search that has its pool and options. Failure shows in the pool. */
void wfc_search_init(wfc_search *search, const wfc_problem *problem);
/* A search of its own for a small problem, by the first pass alone. NULL without memory, which
 * shows in the parent's pool. */
wfc_search *wfc_search_nested(wfc_search *parent, const wfc_problem *problem, uint64_t budget);
/* Likewise for districts of `whole`, with no first wave yet. NULL without memory. */
wfc_search *wfc_search_for_districts(const wfc_search *whole, const wfc_problem *problem);
/* Frees its pool, in which it may itself lie. It may be NULL. */
void wfc_search_destroy(wfc_search *search);
/* Forgets all but the wave, and begins an attempt. */
void wfc_search_restart(wfc_search *search, uint64_t seed);
/* Likewise, and goes back to the first wave. */
void wfc_search_reset(wfc_search *search, uint64_t seed);
wfc_status wfc_search_run(wfc_search *search, uint64_t steps);
/* Brings the wave to a sound state, if it is on its way back to the first wave or the incumbent. */
void wfc_finish_copying(wfc_search *search);
/* Notes in `failure` that a cell is left with no tile. */
void wfc_blame_cell(wfc_search *search, wfc_constraint constraint, wfc_conflict conflict);

/* given.c: makes the first wave. What goes wrong shows in `first_failure` or the pool. */
void wfc_apply_givens(wfc_search *search, const wfc_problem *problem);

/* first_propagation.c: false on a contradiction, or if memory has run out. */
bool wfc_propagate_first_wave(wfc_search *search);

/* budget.c */
void wfc_renew_budget(wfc_search *search);
bool wfc_consult_budget(wfc_search *search);

/* assumptions.c: what a cell keeps to unless no way is found, or NULL. It lasts until the next
 * call. */
const uint64_t *wfc_assumed_tiles(wfc_search *search, uint32_t cell);
bool wfc_has_assumptions(const wfc_search *search);
/* Applies them to the wave until the step's end. True when it has finished. */
bool wfc_assume(wfc_search *search);
void wfc_add_placement(wfc_search *search, uint32_t cell, wfc_tile_id tile);
void wfc_keep_placements(wfc_search *search, size_t count);

/* first_pass.c */
void wfc_first_pass_begin(wfc_search *search);
/* Goes on from a wave that someone else has changed. */
void wfc_first_pass_resume(wfc_search *search);
wfc_status wfc_first_pass_run(wfc_search *search, uint64_t *steps);
/* Whether its waste is still small beside its useful work. */
bool wfc_first_pass_pays(const wfc_search *search);
void wfc_observe(wfc_search *search, uint32_t cell);
void wfc_observe_since(wfc_search *search, size_t mark);
/* Makes what has been decided final, and trims the trail to suit. */
void wfc_forget_decisions(wfc_search *search);

static inline uint64_t wfc_useful_work(const wfc_search *search) {
    return search->wave.counters.work - search->pass.began - search->pass.wasted;
}

/* recovery.c */
/* From the conflict that came of choosing the tile. */
wfc_status wfc_recover(wfc_search *search, wfc_tile_id tile);
/* Has the first pass go on from cells that were decided elsewhere, and not propagated. It erases
 * any conflict, and is false if that does not help, which can only be in a district. */
bool wfc_first_pass_take_up(wfc_search *search);

/* background.c: NULL without memory. */
const struct wfc_background *wfc_find_background(wfc_search *search);
wfc_tile_id wfc_background_tile(wfc_search *search, uint32_t cell);

/* incumbent.c */
void wfc_recall_some(wfc_search *search);

/* schedule.c. Each of these chooses what comes next, and returns the status of the search. */
void wfc_choose_next_method(wfc_search *search);
void wfc_begin_attempt(wfc_search *search);
wfc_status wfc_after_assuming(wfc_search *search);
wfc_status wfc_after_filling(wfc_search *search);
wfc_status wfc_after_cutoff(wfc_search *search);
wfc_status wfc_after_goal(wfc_search *search, wfc_goal_state state);
wfc_status wfc_after_budget(wfc_search *search);
/* Makes the wave a state that the search will not undo, and loses no more progress than that takes.
 */
void wfc_pause(wfc_search *search);
/* Drops the present goal, so that the caller may change the wave. The search then goes on from
 * there. */
void wfc_interrupt(wfc_search *search);

/* improve.c */
void wfc_pursue(wfc_search *search, const wfc_goal *goal);
wfc_status wfc_improve(wfc_search *search);
/* Evaluates every constraint, until the step's end. True when it has finished, and set `holds`. */
bool wfc_evaluate_all(wfc_search *search);
/* Of the constraints, all up to `count` or none. */
void wfc_enforce(wfc_search *search, size_t count);
/* Adds to the block the cells that the first `count` constraints bind to it: its mirror images. */
void wfc_widen_block(wfc_search *search, size_t count);
/* Makes the block the move's cells and whole layers round them, until it has `cells` cells or
 * `radius` layers. Returns false if it has run out of grid. */
bool wfc_gather_round(wfc_search *search, const wfc_move *move, uint32_t radius, size_t cells);

static inline uint64_t wfc_work_after(const wfc_search *search, uint64_t more) {
    const uint64_t work = search->wave.counters.work;
    return more < UINT64_MAX - work ? work + more : UINT64_MAX;
}

static inline bool wfc_within_budget(wfc_search *search) {
    return !WFC_UNLIKELY(search->wave.counters.work >= search->next_poll) ||
           wfc_consult_budget(search);
}

static inline void wfc_begin_step(wfc_search *search) {
    search->constraints.scene.step_end = search->wave.counters.work + WFC_STEP_WORK;
}

static inline bool wfc_step_has_ended(const wfc_search *search) {
    return wfc_step_is_over(&search->constraints.scene) || search->pool.failed;
}

static inline bool wfc_is_background(wfc_method method) {
    return method == WFC_METHOD_BACKGROUND || method == WFC_METHOD_LOOSE_BACKGROUND;
}

/* For a block of a full grid. */
static inline uint32_t wfc_block_lookahead(const wfc_search *search) {
    return search->options.lookahead == WFC_LOOKAHEAD_FULL
               ? WFC_LOOK_EVERYWHERE
               : WFC_BLOCK_LOOKAHEAD + search->wave.words;
}

static inline void wfc_note_phase(wfc_search *search, wfc_phase phase) {
    search->phases |= 1U << phase;
}

/* Empties the queue. False on a contradiction, or if memory has run out. */
static inline bool wfc_search_propagate(wfc_search *search, uint32_t lookahead) {
    if (wfc_propagate(&search->propagation, &search->wave, lookahead)) {
        return true;
    }
    if (!search->pool.failed && !search->full) {
        wfc_blame_cell(search, WFC_CONSTRAINT_ADJACENCY, search->wave.conflict);
    }
    return false;
}

/* Goes back to a mark at which the wave was sound. */
static inline void wfc_undo(wfc_search *search, size_t mark) {
    wfc_wave_undo(&search->wave, mark);
    wfc_propagate(&search->propagation, &search->wave, WFC_RANK_ONLY);
}

/* Makes the drawer's options those of `options` that are among `tiles`, if any of them has weight.
 */
static inline bool wfc_narrow_options(wfc_search *search, const uint64_t *options,
                                      const uint64_t *tiles) {
    const uint32_t words = search->wave.words;
    uint64_t *fewer = search->constraints.scene.scratch;
    wfc_bits_copy(fewer, options, words);
    wfc_bits_keep(fewer, tiles, words);
    const bool some = wfc_bits_meet(
        fewer, search->weights.weighted != NULL ? search->weights.weighted : fewer, words);
    if (some) {
        wfc_bits_copy(search->drawer.options, fewer, words);
    }
    return some;
}

static inline wfc_tile_id wfc_choose_tile(wfc_search *search, uint32_t cell) {
    return WFC_UNLIKELY(search->background != NULL)
               ? wfc_background_tile(search, cell)
               : wfc_draw(&search->drawer, &search->wave, cell, wfc_domain(&search->wave, cell),
                          &search->random);
}

#endif

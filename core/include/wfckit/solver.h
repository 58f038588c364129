/* The solver. The same problem, options and seed give the same output on every compiler, CPU, SIMD
 * level and count of threads, whatever the solver was used for before. One solver serves one caller
 * at a time. */
#ifndef WFCKIT_SOLVER_H
#define WFCKIT_SOLVER_H

#include <wfckit/problem.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wfc_variant {
    WFC_VARIANT_FAST,
    WFC_VARIANT_TEXTBOOK, /* the classic algorithm; it heeds `order`, and always restarts */
} wfc_variant;

typedef enum wfc_propagator {
    WFC_PROPAGATOR_AUTO,
    WFC_PROPAGATOR_COUNTS,
    WFC_PROPAGATOR_BITSET,
} wfc_propagator;

typedef enum wfc_lookahead {
    WFC_LOOKAHEAD_AUTO, /* cells with many tiles left wait, until that proves to be a mistake */
    WFC_LOOKAHEAD_FULL, /* the wave is arc consistent after every step */
} wfc_lookahead;

typedef enum wfc_order {
    WFC_ORDER_ENTROPY,
    WFC_ORDER_MRV,
    WFC_ORDER_SCANLINE,
} wfc_order;

typedef enum wfc_recovery {
    WFC_RECOVERY_AUTO, /* repair while that is cheap; else finish another way, and restore the mix
                        */
    WFC_RECOVERY_RESTART,   /* begin again from the first wave */
    WFC_RECOVERY_BACKTRACK, /* jump back to the cause, and learn from it */
    WFC_RECOVERY_REPAIR,    /* solve a block round the contradiction again */
} wfc_recovery;

typedef enum wfc_simd {
    WFC_SIMD_AUTO,
    WFC_SIMD_OFF,
    WFC_SIMD_SSE2,
    WFC_SIMD_AVX2,
    WFC_SIMD_NEON,
} wfc_simd;

/* The options above, for code that lists or parses their values. */
typedef enum wfc_setting {
    WFC_SETTING_VARIANT,
    WFC_SETTING_PROPAGATOR,
    WFC_SETTING_LOOKAHEAD,
    WFC_SETTING_ORDER,
    WFC_SETTING_RECOVERY,
    WFC_SETTING_SIMD,
} wfc_setting;

/* The name of a setting's value, such as "entropy". Values count up from 0; NULL is past the last.
 */
WFC_API const char *wfc_setting_name(wfc_setting setting, uint32_t value);

/* Whether this build and this CPU can run at a SIMD level. */
WFC_API bool wfc_simd_available(wfc_simd simd);

/* Work done since the last reset. The same on every machine. `work` starts at that of the first
 * wave, which a solver makes once and no budget counts. */
typedef struct wfc_counters {
    uint64_t work;      /* what budgets count: a unit takes some nanoseconds */
    uint64_t decisions; /* tiles drawn */
    uint64_t revisions; /* times that a changed cell was propagated from (textbook: a ban) */
    uint64_t contradictions;
    uint64_t backtracks;
    uint64_t repairs;
    uint64_t restarts;
    uint64_t mends;   /* blocks solved again for the sake of a whole-grid constraint */
    uint64_t redraws; /* blocks solved again for the sake of the mix of tiles */
} wfc_counters;

/* What a solve may go through. */
typedef enum wfc_phase {
    WFC_PHASE_FIRST_PASS,
    WFC_PHASE_REPAIR,     /* of a contradiction, by solving a block */
    WFC_PHASE_RASTER,     /* a pass in narrow strips, which walls in no holes */
    WFC_PHASE_BACKGROUND, /* a pass that puts a plain pattern wherever it fits */
    WFC_PHASE_COMPLETE,   /* the whole grid as one block */
    WFC_PHASE_CONSTRAINTS,
    WFC_PHASE_MIX,
    WFC_PHASE_EDIT,
    WFC_PHASES,
} wfc_phase;

/* Such as "first pass". NULL past the last. */
WFC_API const char *wfc_phase_name(wfc_phase phase);

typedef struct wfc_options {
    wfc_variant variant;
    wfc_propagator propagator;
    wfc_lookahead lookahead;
    wfc_order order;
    wfc_recovery recovery;
    wfc_simd simd;
    uint64_t budget; /* work for each seed; 0 picks a budget that grows with the problem */
    /* Called every few milliseconds of work with a rough share done, 0 to 1. False gives up. */
    bool (*progress)(void *context, double done);
    void *progress_context;
    const wfc_allocator *allocator;
    /* Brings the tiles' shares as near to their weights as the rules allow, in every part of the
     * grid. The `weigh` and `pick` hooks come first: with either, this does nothing. */
    bool match_weights;
    wfc_threads threads; /* zeroed for none; the output is the same */
} wfc_options;

WFC_API wfc_options wfc_default_options(void);

typedef enum wfc_cause {
    WFC_CAUSE_NONE,
    WFC_CAUSE_PROPAGATION, /* unsatisfiable before any choice was made */
    WFC_CAUSE_SEARCH,      /* unsatisfiable: every choice was tried */
    WFC_CAUSE_BUDGET,      /* gave up */
    WFC_CAUSE_CANCELLED,   /* gave up: `progress` returned false */
    WFC_CAUSE_RADIUS,      /* an edit gave up: it found no way within its radius */
} wfc_cause;

typedef enum wfc_constraint {
    WFC_CONSTRAINT_ADJACENCY,
    WFC_CONSTRAINT_RESTRICTION, /* the restrictions, hooks and inner faces left a cell no tile */
    WFC_CONSTRAINT_CLOSED,
    WFC_CONSTRAINT_LOOPS,
    WFC_CONSTRAINT_CONNECTED,
    WFC_CONSTRAINT_ACYCLIC,
    WFC_CONSTRAINT_COVERAGE,
    WFC_CONSTRAINT_COUNT,
    WFC_CONSTRAINT_SPACING,
    WFC_CONSTRAINT_LEVEL,
} wfc_constraint;

enum {
    WFC_FAILURE_TILES = 16,
};

/* Why there is no solution, and the last conflict on the way. */
typedef struct wfc_failure {
    wfc_cause cause;
    wfc_constraint constraint; /* what the conflict broke */
    size_t rule;               /* which count, spacing or level rule; or which network */
    uint32_t cell;             /* where; WFC_NO_CELL if there was no conflict, or at no one place */
    wfc_face face;             /* the side that no tile fitted, or WFC_MAX_FACES */
    uint32_t neighbour;        /* the cell on that side, or WFC_NO_CELL */
    uint32_t tile_count;       /* how many tiles the cell had left before that */
    wfc_tile_id tiles[WFC_FAILURE_TILES]; /* the first of them */
} wfc_failure;

typedef struct wfc_solver wfc_solver;

/* Keeps pointers to the problem's rules, weight factors and hook context, which must outlive the
 * solver, and to nothing else. `options` may be NULL. Fails with WFC_INVALID or WFC_NO_MEMORY, and
 * sets *solver to NULL. Reuse a solver for many seeds: its tables and first wave are built once. */
WFC_API wfc_status wfc_solver_create(const wfc_problem *problem, const wfc_options *options,
                                     wfc_solver **solver, wfc_error *error);
WFC_API void wfc_solver_destroy(wfc_solver *solver);

/* wfc_solver_reset, then wfc_solver_run. */
WFC_API wfc_status wfc_solve(wfc_solver *solver, uint64_t seed);

/* Goes back to the first wave, with pins and borders propagated, and drops all snapshots. A new
 * solver is in this state with seed 0. It is also the way on after WFC_NO_MEMORY. */
WFC_API void wfc_solver_reset(wfc_solver *solver, uint64_t seed);

/* Steps to the end: WFC_OK, WFC_UNSATISFIABLE, WFC_GAVE_UP or WFC_NO_MEMORY. */
WFC_API wfc_status wfc_solver_run(wfc_solver *solver);

/* Makes one choice and propagates it or, in the later phases, does a bounded amount of work:
 * WFC_RUNNING, or the end. Stepping gives the same output as running. */
WFC_API wfc_status wfc_solver_step(wfc_solver *solver);

/* Makes a choice for the solver, and propagates it. It lasts until a reset, or a restore to before
 * it, unless the solver finds no way with it: a pin that must hold belongs in the problem.
 * WFC_UNSATISFIABLE means that it contradicts the present wave, which is left as it was. Not for
 * the textbook variant. */
WFC_API wfc_status wfc_solver_place(wfc_solver *solver, uint32_t cell, wfc_tile_id tile);

/* Snapshots are marks on an undo trail: taking one is O(1), and restoring costs what has changed
 * since. They nest. Restoring keeps the snapshot and drops later ones; releasing drops it too.
 * The random stream moves on, so that a second try differs from the first. A snapshot that was
 * dropped is WFC_INVALID, as are all three calls with the textbook variant. */
typedef uint64_t wfc_snapshot;
WFC_API wfc_status wfc_solver_snapshot(wfc_solver *solver, wfc_snapshot *snapshot);
WFC_API wfc_status wfc_solver_restore(wfc_solver *solver, wfc_snapshot snapshot);
WFC_API wfc_status wfc_solver_release(wfc_solver *solver, wfc_snapshot snapshot);

/* Takes a finished grid as the solution, so that it can be edited. WFC_INVALID, and a reset, if it
 * does not solve the problem. */
WFC_API wfc_status wfc_solver_load(wfc_solver *solver, const wfc_tile_id *tiles, wfc_error *error);

/* Puts `tile` in a solved grid, and changes as few other cells as it can find a way to, within
 * `radius` steps of the cell or its mirror images. The cost follows the region that changes.
 * `changed` may be NULL, and is valid until the next call that changes the solver. On WFC_GAVE_UP,
 * or WFC_UNSATISFIABLE if the problem rules the tile out of that cell, the grid is as it was.
 * WFC_INVALID unless the grid is solved. */
WFC_API wfc_status wfc_solver_edit(wfc_solver *solver, uint32_t cell, wfc_tile_id tile,
                                   uint32_t radius, wfc_cell_set *changed);

/* wfc_solver_edit in steps. While it gives WFC_RUNNING, call wfc_solver_step, which ends with the
 * edit's result. wfc_solver_changed then lists the cells. A snapshot or a restore drops the edit.
 */
WFC_API wfc_status wfc_solver_begin_edit(wfc_solver *solver, uint32_t cell, wfc_tile_id tile,
                                         uint32_t radius);
WFC_API wfc_cell_set wfc_solver_changed(const wfc_solver *solver);

/* The cell's tile, WFC_TILE_UNDECIDED or, also for a cell outside the grid, WFC_TILE_REMOVED. */
WFC_API wfc_tile_id wfc_solver_tile(const wfc_solver *solver, uint32_t cell);

/* wfc_solver_tile for every cell. */
WFC_API void wfc_solver_tiles(const wfc_solver *solver, wfc_tile_id *tiles);

/* Writes the tiles still possible in a cell, at most the rules' tile count, and returns how many:
 * 0 for a cell outside the grid. */
WFC_API uint32_t wfc_solver_options(const wfc_solver *solver, uint32_t cell, wfc_tile_id *tiles);

WFC_API const wfc_failure *wfc_solver_failure(const wfc_solver *solver);
WFC_API const wfc_counters *wfc_solver_counters(const wfc_solver *solver);

/* The phases used since the last reset: bit p stands for phase p. */
WFC_API uint32_t wfc_solver_phases(const wfc_solver *solver);

#ifdef __cplusplus
}
#endif

#endif

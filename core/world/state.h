/* The inside of a wfc_world.
 *
 * A world is a periodic solution of the rules, the background, with a few layers over it. A layer
 * is a lattice of blocks. Each block is solved from a seed of its own, with its rim held to the
 * layer below, so it needs nothing from its neighbours, and the layer below shows that it has a
 * solution. Layers are staggered, so that each draws again what the rims of the next will keep. */
#ifndef WFC_WORLD_STATE_H
#define WFC_WORLD_STATE_H

#include <wfckit/world.h>

#include "rules/box.h"
#include "rules/rules_internal.h"
#include "support/counters.h"
#include "support/origin.h"
#include "support/tuning.h"

/* A box of cells, or of blocks, anywhere in the world. */
typedef struct wfc_extent {
    int64_t corner[WFC_AXES];
    uint32_t size[WFC_AXES];
} wfc_extent;

typedef struct wfc_cached_block {
    bool held;
    int64_t index[WFC_AXES];
    wfc_tile_id *tiles; /* NULL until the slot is first used */
} wfc_cached_block;

/* What one thread draws blocks with. */
typedef struct wfc_block_worker {
    wfc_solver *solver; /* NULL until its first block */
    uint32_t *held;     /* the cells of the present block that keep their tiles */
    uint32_t held_count;
} wfc_block_worker;

/* A block of the present batch. */
typedef struct wfc_block_job {
    uint64_t seed;
    bool on_top;
    wfc_cached_block *slot; /* holds the tiles below it, and then its own */
    wfc_status status;      /* WFC_OK or WFC_NO_MEMORY */
    wfc_world_effort effort;
} wfc_block_job;

struct wfc_world {
    wfc_pool pool;
    wfc_options options;
    bool cancelled; /* by the caller's `progress`, in this call */
    bool (*progress)(void *context, double done);
    void *progress_context;
    double done;
    wfc_grid_kind kind;
    bool endless[WFC_AXES];
    const char *cause_of_ends[WFC_AXES]; /* for a message */

    uint32_t *counts; /* by tile, in small maps */

    uint32_t period[WFC_AXES];
    wfc_solver *torus;
    wfc_tile_id *background;
    wfc_tile_id *first_background; /* that of seed 0, and of any seed that finds none */

    /* Neighbouring blocks share a rim, so a block is one cell longer than the pitch along an
     * endless axis. Along any other, both are the world's size. */
    uint32_t pitch[WFC_AXES];
    uint32_t block_size[WFC_AXES];
    wfc_rules rules; /* the model's tables, with tiles that a rim may cut */
    wfc_task *block_task;
    wfc_block_worker *workers; /* by thread */
    uint32_t worker_count;
    wfc_block_job *batch; /* blocks of one layer, which can be drawn at once */
    uint32_t batch_count;
    uint32_t batch_room;

    /* Block i of a layer has slot i mod `slots`, so that near blocks never compete for one. */
    uint32_t slots[WFC_AXES];
    wfc_cached_block *cache; /* by layer, then slot */
    bool seeded;
    uint64_t seed; /* of the background and the cached blocks */
    wfc_world_effort effort;
};

/* admit.c: sets `endless`, or refuses what a world cannot have. */
wfc_status wfc_world_admit(wfc_world *world, const wfc_model *model, const wfc_request *request,
                           wfc_error *error);

/* world.c: the request's task, on `side` of the solver's cells along each endless axis. */
wfc_status wfc_world_task(const wfc_world *world, const wfc_model *model,
                          const wfc_request *request, uint32_t side, bool wraps, wfc_task **task,
                          wfc_error *error);

/* Of a grid that is `side` long on each endless axis, and as the request has it on the others. */
uint64_t wfc_world_cells(const wfc_world *world, const wfc_request *request, uint32_t side);

/* small_maps.c: sets `counts`. */
wfc_status wfc_world_count_small_maps(wfc_world *world, const wfc_model *model,
                                      const wfc_request *request, wfc_error *error);

/* background.c: finds a period, and then a background of that period for each seed. */
wfc_status wfc_world_find_background(wfc_world *world, const wfc_model *model,
                                     const wfc_request *request, wfc_error *error);
wfc_status wfc_world_draw_background(wfc_world *world, uint64_t seed);

/* block.c */
wfc_status wfc_world_prepare_blocks(wfc_world *world, const wfc_model *model,
                                    const wfc_request *request, wfc_error *error);
void wfc_world_release_blocks(wfc_world *world);
/* Draws each block of the batch anew, all but its rim and, on top, a margin, and empties the batch.
 * WFC_OK, WFC_NO_MEMORY or, if cancelled, WFC_GAVE_UP. */
wfc_status wfc_world_draw_batch(wfc_world *world);

/* layers.c: failure shows in the pool. */
void wfc_world_prepare_cache(wfc_world *world);
wfc_status wfc_world_read(wfc_world *world, uint64_t seed, const wfc_extent *window,
                          wfc_tile_id *tiles);

static inline void wfc_note_effort(wfc_world_effort *effort, const wfc_solver *solver) {
    wfc_add_counters(&effort->counters, wfc_solver_counters(solver));
    effort->phases |= wfc_solver_phases(solver);
}

static inline uint32_t wfc_endless_axes(const wfc_world *world) {
    return (uint32_t)world->endless[0] + world->endless[1] + world->endless[2];
}

#endif

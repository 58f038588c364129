/* Moving things over a solution: closed tracks to play back, and a walker that finds its own way.
 *
 * Lengths are in cells. Cell (x, y, z) has its centre at (x, y, z); on a hex grid, odd rows lie 0.5
 * further right and rows are sqrt(3) / 2 apart. A link without a path runs straight from each of
 * its faces to the cell's centre. `tiles` is a solution as wfc_solver_tiles writes it.
 *
 * Calls that can fail return WFC_INVALID or WFC_NO_MEMORY, and then change nothing. */
#ifndef WFCKIT_MOVEMENT_H
#define WFCKIT_MOVEMENT_H

#include <wfckit/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The same name gives the same seed everywhere. It is below 2^53, so a double holds it. */
WFC_API uint64_t wfc_seed_from_name(const char *name);

typedef struct wfc_pose {
    wfc_point position;
    wfc_point heading; /* of length 1; it keeps facing ahead through a pause or a step back */
    /* On a track, the pace: 1 is steady, 0 a pause, and less runs backwards. For an actor, cells a
     * second. */
    double speed;
} wfc_pose;

/* Tracks. They never change once made, so threads may share them. */

enum {
    WFC_MAX_TRACK_POINTS = 1 << 26,
};

/* One link of one cell, in the direction of travel. */
typedef struct wfc_track_piece {
    uint32_t cell;
    uint32_t first_point; /* it ends on the next piece's first point, or on the track's last */
    double start;         /* the ratio of the lap at which it begins */
    const wfc_timing_key *timing; /* as travelled, from (0, 0) to (1, 1) */
    uint32_t timing_count;
} wfc_track_piece;

typedef struct wfc_track {
    const wfc_point *points; /* one lap; the last is the first again */
    uint32_t point_count;
    const wfc_track_piece *pieces;
    uint32_t piece_count;
    double length;
    const struct wfc_playback *playback; /* NULL in a track that was read from a file */
} wfc_track;

/* A place p of the grid is at origin + cell_size * p in the points, lengths and poses. */
typedef struct wfc_tracks {
    const wfc_track *items; /* one for each loop, in the order of their first cells */
    uint32_t count;
    uint32_t size[WFC_AXES]; /* of the grid */
    wfc_point origin;
    double cell_size;
} wfc_tracks;

typedef struct wfc_track_options {
    double cell_size;        /* from 1e-6 to 1e6; 0 counts as 1 */
    const wfc_point *centre; /* NULL, or where the middle of the box round all the tracks goes */
    const wfc_allocator *allocator;
    const char *network; /* the only one whose links count; NULL for all */
} wfc_track_options;

/* Refuses what could give no track, before any solving: a sample, a graph, a grid that wraps, a
 * timing curve that jumps or leaves its path, or bad options. `options` may be NULL. */
WFC_API wfc_status wfc_tracks_check(const wfc_task *task, const wfc_track_options *options,
                                    wfc_error *error);

/* Joins a solution's links into tracks, in linear time. WFC_INVALID if wfc_tracks_check fails or a
 * link lies on no loop. Keeps nothing of the arguments. On failure *tracks is NULL. */
WFC_API wfc_status wfc_tracks_create(const wfc_task *task, const wfc_tile_id *tiles,
                                     const wfc_track_options *options, wfc_tracks **tracks,
                                     wfc_error *error);
WFC_API void wfc_tracks_destroy(wfc_tracks *tracks);

/* Playback allocates nothing. A ratio counts laps, so 1.25 and -0.75 are both 0.25; one that is not
 * finite is 0. Finding the piece takes O(log pieces), and O(1) if their lengths are alike. */
WFC_API wfc_pose wfc_track_at(const wfc_track *track, double ratio);
WFC_API void wfc_track_at_many(const wfc_track *track, const double *ratios, size_t count,
                               wfc_pose *poses);

/* Within one of the track's pieces. The ratio is held between 0 and 1. */
WFC_API wfc_pose wfc_track_piece_at(const wfc_track *track, uint32_t piece, double ratio);

/* The walker. It owns its actors, their requests and their plans, and serves one thread at a time.
 */

typedef struct wfc_walker wfc_walker;
typedef uint64_t wfc_walk_id; /* never 0 */

typedef enum wfc_block_kind {
    WFC_BLOCK_FOLLOW, /* along plain links; the only kind that can be cut short */
    WFC_BLOCK_USE,    /* from the cell before a run of special tiles to the cell after it */
    WFC_BLOCK_LEAVE,  /* on the spot: getting out of the special tile that the actor rests in */
} wfc_block_kind;

/* What a tag of the ruleset means to the walker. Other tags mean nothing. */
typedef struct wfc_special {
    const char *tag;
    wfc_block_kind kind; /* with FOLLOW, the tile is only one that a style may avoid */
    double seconds;      /* spent standing at the start of its block */
} wfc_special;

enum {
    WFC_MAX_SPECIALS = 32,
    WFC_MAX_ACTORS = 1 << 24,
    /* Bits for the default specials. */
    WFC_AVOID_LADDER = 1,
    WFC_AVOID_DOOR = 2,
    WFC_AVOID_COVER = 4,
};

typedef struct wfc_walker_options {
    const wfc_special *specials;
    uint32_t special_count;
    const wfc_allocator *allocator;
    const char *network; /* the only one whose links count; NULL for all */
} wfc_walker_options;

/* "ladder" and "door" are used, and "cover" is left. */
WFC_API wfc_walker_options wfc_default_walker_options(void);

typedef struct wfc_walk_style {
    double speed;     /* cells a second, from 1e-6 to 1e6 */
    uint32_t avoided; /* bit i: never enter a tile with the tag of specials[i] */
} wfc_walk_style;

typedef enum wfc_walk_ending {
    WFC_WALK_ARRIVED,
    WFC_WALK_STOPPED,
    WFC_WALK_NO_ROUTE,
    WFC_WALK_OUTSIDE,
    WFC_WALK_NOT_WALKABLE, /* the cell has no link */
    WFC_WALK_BLOCKED,      /* every route enters a tile that the style avoids */
    WFC_WALK_NO_MEMORY,
} wfc_walk_ending;

/* "arrived", "no route" and so on. */
WFC_API const char *wfc_walk_ending_name(wfc_walk_ending ending);

typedef struct wfc_walk_result {
    wfc_walk_id id;
    uint32_t actor;
    wfc_walk_ending ending;
    uint32_t obstacle; /* if blocked: the first avoided cell on a shortest route; or WFC_NO_CELL */
    const char *tag;   /* if blocked: the tag that it is avoided for; or NULL */
} wfc_walk_result;

/* Runs only within wfc_walker_update or wfc_walker_destroy, and may call anything but those two. */
typedef void wfc_walk_callback(void *context, const wfc_walk_result *result);

typedef struct wfc_walk_request {
    uint32_t actor;
    int32_t destination[WFC_AXES]; /* a cell's coordinates; on a graph, {node} */
    wfc_walk_style style;
    wfc_walk_callback *callback; /* may be NULL */
    void *context;
} wfc_walk_request;

typedef struct wfc_walk_block {
    wfc_block_kind kind;
    const char *tag; /* NULL when following */
    uint32_t from;   /* these two are indices into the plan's cells */
    uint32_t to;
    double seconds;
} wfc_walk_block;

typedef struct wfc_walk_plan {
    const uint32_t *cells; /* a route with the fewest cells, both ends included */
    uint32_t cell_count;
    const wfc_walk_block *blocks;
    uint32_t block_count;
    uint32_t current; /* the block under way, or block_count when the actor rests */
    double elapsed;   /* seconds into that block */
} wfc_walk_plan;

/* Copies the tiles and the grid. The model and the specials must outlive the walker. `options` may
 * be NULL. On failure *walker is NULL. */
WFC_API wfc_status wfc_walker_create(const wfc_task *task, const wfc_tile_id *tiles,
                                     const wfc_walker_options *options, wfc_walker **walker,
                                     wfc_error *error);

/* Ends every open request as stopped, and refuses new ones meanwhile. */
WFC_API void wfc_walker_destroy(wfc_walker *walker);

/* Why nobody can stand at `at`: WFC_WALK_OUTSIDE or WFC_WALK_NOT_WALKABLE. Else WFC_WALK_ARRIVED.
 */
WFC_API wfc_walk_ending wfc_walker_probe(const wfc_walker *walker, const int32_t at[WFC_AXES]);

/* Actors are numbered from 0, and pass through each other. In a cell with several links, an actor
 * starts on the one that has the lowest face. */
WFC_API wfc_status wfc_walker_add_actor(wfc_walker *walker, const int32_t at[WFC_AXES],
                                        uint32_t *actor, wfc_error *error);

/* Puts an actor that has no open request somewhere else, and drops its plan. */
WFC_API wfc_status wfc_walker_place(wfc_walker *walker, uint32_t actor, const int32_t at[WFC_AXES],
                                    wfc_error *error);

/* Queues a copy of the request. Unless it is cancelled it ends in exactly one callback, however
 * hopeless its destination. One queued from a callback waits for the next update. `id` may be NULL.
 */
WFC_API wfc_status wfc_walker_go(wfc_walker *walker, const wfc_walk_request *request,
                                 wfc_walk_id *id, wfc_error *error);

/* Queues a stop. The actor's earlier requests end as stopped in the next update, and the stop
 * itself does once the actor has halted. */
WFC_API wfc_status wfc_walker_stop(wfc_walker *walker, uint32_t actor, wfc_walk_callback *callback,
                                   void *context, wfc_walk_id *id, wfc_error *error);

/* Drops the callback, and the request too if it has not started and is no stop. The actor keeps to
 * a plan that it has, until another request starts. False if the request is not open. */
WFC_API bool wfc_walker_cancel(wfc_walker *walker, wfc_walk_id id);

/* Moves every actor on by `seconds`, which is not negative; INFINITY runs each queue to its end. */
WFC_API wfc_status wfc_walker_update(wfc_walker *walker, double seconds, wfc_error *error);

/* These three need an actor that exists. The plan is that of the last request to start, and is
 * empty if that failed or was a stop; its arrays are valid until the next one starts. On a graph, a
 * pose's position is from the centre of the actor's node. */
WFC_API wfc_walk_plan wfc_walker_plan(const wfc_walker *walker, uint32_t actor);
WFC_API uint32_t wfc_walker_cell(const wfc_walker *walker, uint32_t actor);
WFC_API wfc_pose wfc_walker_pose(const wfc_walker *walker, uint32_t actor);

#ifdef __cplusplus
}
#endif

#endif

/* Whole-grid constraints. They see the wave, never the search, which uses each in three ways:
 *
 * - while the first pass draws, it `steer`s the draws;
 * - in a block, it `propagate`s, and `explain`s its bans so that the block solver can learn;
 * - on a full grid, it is `evaluate`d, `propose`s moves, and gives the `delta` of a change.
 *
 * What can be settled cell by cell, such as closure, is no constraint here: see search/given.c. */
#ifndef WFC_CONSTRAINTS_CONSTRAINT_H
#define WFC_CONSTRAINTS_CONSTRAINT_H

#include "constraints/spots.h"
#include "support/permutation.h"
#include "support/tasks.h"
#include "wave/first_wave.h"
#include "wave/neighbourhood.h"

/* The tiles, as one who heeds only some networks sees them. */
typedef struct wfc_link_sets {
    const wfc_tile_rule *tiles;    /* without the links of other networks */
    uint64_t *open[WFC_MAX_FACES]; /* the tiles that have the face in a link */
    uint64_t *shut[WFC_MAX_FACES]; /* and those that do not */
    uint64_t *linked;
    uint64_t *unlinked;
    uint64_t *two_ended; /* the tiles with no link that ends or branches */
} wfc_link_sets;

/* One of the rules' networks, and all that the problem asks of it. */
typedef struct wfc_scene_network {
    uint32_t number;
    wfc_link_sets links;
    wfc_link_rules rules;
    bool loops; /* it can only form loops, whether or not that was asked for */
} wfc_scene_network;

/* What all constraints can see. Sets of tiles have the size of a domain. */
typedef struct wfc_constraint_scene {
    wfc_wave *wave;
    const wfc_rules *rules;
    const wfc_first_wave *first;
    wfc_random *random;
    wfc_link_sets links; /* of all networks */
    wfc_scene_network *networks;
    uint64_t *usable; /* the tiles that the constraints do not rule out everywhere */
    uint64_t *scratch;
    wfc_tile_id *listed;        /* scratch too, with room for every tile */
    uint32_t present;           /* cells that are not removed */
    bool connected;             /* some network must be in one piece */
    bool acyclic;               /* or a forest */
    uint64_t step_end;          /* the work at which a long scan pauses */
    const wfc_threads *threads; /* NULL, unless a scan may use them and run past the step's end */
    const uint64_t *seams; /* NULL, or the cells near which districts have left their work undone */
    const uint32_t *parts; /* by cell, the first of its part of the grid; NULL if that is all one */
    uint32_t largest_part;
    wfc_spots cells;
    wfc_spots output; /* the same, unless the problem has a view */
} wfc_constraint_scene;

typedef struct wfc_change {
    uint32_t cell;
    wfc_tile_id before;
    wfc_tile_id after;
} wfc_change;

typedef struct wfc_changes {
    const wfc_change *items;
    size_t count;
} wfc_changes;

/* A further cell of a move. If its `tiles` are NULL, it need only be free to change. */
typedef struct wfc_waypoint {
    uint32_t cell;
    const uint64_t *tiles;
} wfc_waypoint;

typedef struct wfc_way {
    wfc_waypoint *items;
    size_t count;
    size_t capacity;
} wfc_way;

/* "Give this cell one of these tiles." */
typedef struct wfc_move {
    uint32_t cell;
    uint32_t partner; /* a neighbour that will have to change too, or WFC_NO_CELL */
    const uint64_t *tiles;
    bool must_improve; /* else it is a step on the way, and need only do no harm */
    /* NULL, or tiles that the cells round it may not leave. With those that neither end nor branch,
     * propagation finds the detour that a search would be slow to. */
    const uint64_t *stay;
    const wfc_way *way; /* NULL, or all the cells of a move that lays a whole way at once */
} wfc_move;

/* The cells that are being solved. In a block of a full grid, a constraint must get no worse than
 * when it was evaluated. If `cells` is NULL they are the whole grid, and it must be met. */
typedef struct wfc_scope {
    const uint32_t *cells;
    uint32_t count;
} wfc_scope;

/* Receives an explanation: each call says that the cell has none of `tiles` left. */
typedef struct wfc_explanation {
    void (*lacks)(void *context, uint32_t cell, const uint64_t *tiles);
    void *context;
} wfc_explanation;

enum {
    WFC_VETO = INT32_MAX, /* a delta that could not be worked out */
};

static const size_t WFC_OPENING = SIZE_MAX; /* a mark: the scope is new */

typedef struct wfc_constraint_state wfc_constraint_state;

/* The first five may be NULL. An implied constraint has only `propagate` and `explain`. */
typedef struct wfc_constraint_kind {
    /* Before a first pass. */
    void (*begin)(wfc_constraint_state *self);
    /* The tiles that the cell had better keep to throughout that pass, or NULL. */
    const uint64_t *(*assume)(wfc_constraint_state *self, uint32_t cell);
    /* The first pass has changed the cell. It does not say when it undoes a change. */
    void (*observe)(wfc_constraint_state *self, uint32_t cell);
    /* An undecided cell that the first pass should take straight after this one, or WFC_NO_CELL. */
    uint32_t (*successor)(const wfc_constraint_state *self, uint32_t cell);
    /* NULL if the tile just drawn will do; else the tiles to draw from in its place. */
    const uint64_t *(*steer)(wfc_constraint_state *self, uint32_t cell, wfc_tile_id tile);

    /* Looks at the trail from `mark`, and bans tiles that are in no solution. False if there is
     * none, which on a decided whole grid is exact. */
    bool (*propagate)(wfc_constraint_state *self, wfc_scope scope, size_t mark);
    /* Why the cell lost `tiles`; the wave is as it was just before. For a failure of `propagate`,
     * the cell is WFC_NO_CELL. */
    void (*explain)(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                    const uint64_t *tiles, wfc_explanation why);

    /* Reads a full grid afresh, in `passes` passes, a run of cells at a time. After the last,
     * `violation` says how far the grid is from meeting the constraint. */
    uint32_t passes;
    void (*evaluate)(wfc_constraint_state *self, uint32_t pass, uint32_t begin, uint32_t end);
    /* The next move since the evaluation, given whether the last was made. False if there is none,
     * or if the scan has paused at the step's end. */
    bool (*propose)(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move);
    /* By how much the changes would raise the violation. At least 1 if they would break a
     * constraint that holds. It reads its own records, not the wave. */
    int64_t (*delta)(wfc_constraint_state *self, wfc_changes changes, uint32_t effort);
    /* Enters the changes that were last given to `delta` in the records. */
    void (*commit)(wfc_constraint_state *self, wfc_changes changes);
    /* NULL, unless cells can only change together: then it adds to a block those that must. Such a
     * constraint leads the others, and is enforced in all their moves. */
    void (*widen)(wfc_constraint_state *self, wfc_neighbourhood *block);
} wfc_constraint_kind;

struct wfc_constraint_state {
    const wfc_constraint_kind *kind;
    const wfc_constraint_scene *scene;
    void *records;
    const wfc_spots *spots;
    const wfc_link_sets *links; /* those that it is about */
    /* The set that it is about and all other tiles, for each offset; NULL if it has none. */
    const uint64_t *tiles;
    const uint64_t *others;
    uint32_t least; /* spots that may hold one of `tiles` */
    uint32_t most;
    const uint64_t
        *abroad;        /* NULL, unless it lies in one part of the grid: the tiles for the rest */
    uint32_t home;      /* that part */
    bool enforced;      /* in the present block */
    uint64_t violation; /* at the last evaluation */
    wfc_failure blame;  /* after a failed check */
    const uint64_t *short_of; /* likewise: the tiles that too few cells could hold, or NULL */
};

typedef struct wfc_constraints {
    wfc_constraint_state *items; /* the most easily upset come last, and then the implied ones */
    size_t count;
    size_t leading; /* the first so many have `successor` and `widen` */
    size_t count_with_implied;
    size_t capacity;
    wfc_constraint_scene scene;
    bool bend_mix;   /* joins and mirrors do not */
    bool impossible; /* whatever the choices, for this reason: */
    wfc_failure blame;
} wfc_constraints;

/* Fills in the scene's sets. The wave's removed cells are marked. Failure shows in its pool. */
void wfc_constraints_init(wfc_constraints *constraints, const wfc_problem *problem,
                          wfc_constraint_scene scene);

/* Where an evaluation has come to. Zeroed, it is at the start. */
typedef struct wfc_evaluation {
    uint32_t pass;
    uint32_t cell;
} wfc_evaluation;

/* Goes on until the step's end. True when it has finished, which puts `at` back to the start. */
bool wfc_constraint_evaluate(wfc_constraint_state *self, wfc_evaluation *at);

/* Whether the changes make no enforced constraint worse. If so, they may be committed. */
bool wfc_constraints_allow(const wfc_constraints *constraints, wfc_changes changes,
                           uint32_t effort);
void wfc_constraints_commit(const wfc_constraints *constraints, wfc_changes changes);

/* Each kind's constructor sets `kind` and `records`. */
void wfc_count_init(wfc_constraint_state *self);
void wfc_spacing_init(wfc_constraint_state *self, uint32_t distance);
void wfc_network_init(wfc_constraint_state *self, const wfc_scene_network *asked);
void wfc_join_init(wfc_constraint_state *self, const wfc_problem *problem,
                   const wfc_level_rule *rule);
void wfc_region_init(wfc_constraint_state *self, const wfc_problem *problem,
                     const wfc_level_rule *rule);
void wfc_run_init(wfc_constraint_state *self, const wfc_problem *problem,
                  const wfc_level_rule *rule);
void wfc_mirror_init(wfc_constraint_state *self, const wfc_problem *problem,
                     const wfc_level_rule *rule);
void wfc_route_init(wfc_constraint_state *self, const wfc_problem *problem,
                    const wfc_level_rule *rule);

/* Adds the linear bounds and parities that the other constraints imply. */
void wfc_add_bounds(wfc_constraints *constraints);

/* Sets the scene's `parts`. The other two serve as a kind's `begin` and `assume`. */
void wfc_find_grid_parts(wfc_constraint_scene *scene);
void wfc_choose_home(wfc_constraint_state *self);
const uint64_t *wfc_assume_home(wfc_constraint_state *self, uint32_t cell);

/* If the move's cell is a dead end, may make the move clear its strand too, as far as the next
 * junction or end. The move then points to `way`. */
void wfc_take_dead_end(const wfc_constraint_scene *scene, uint32_t effort, wfc_way *way,
                       wfc_move *move);

/* A new last item, or NULL without memory. */
wfc_constraint_state *wfc_constraints_append(wfc_constraints *constraints, wfc_failure blame);

/* New sets, in the wave's pool: of no tiles, of all the tiles not in `tiles`, and of no cells. */
uint64_t *wfc_scene_set(const wfc_constraint_scene *scene);
uint64_t *wfc_scene_others(const wfc_constraint_scene *scene, const uint64_t *tiles);
uint64_t *wfc_scene_cell_set(const wfc_constraint_scene *scene);
uint64_t *wfc_new_spot_set(const wfc_spots *spots);

/* `networks` has a bit for each that is heeded. */
wfc_link_sets wfc_scene_links(const wfc_constraint_scene *scene, uint32_t networks);

/* A rule's set, as the tiles that are in it at each of the output's offsets. */
uint64_t *wfc_scene_sets(const wfc_constraint_scene *scene, const wfc_view *view, wfc_tile_set set);

static inline void wfc_way_add(wfc_way *way, uint32_t cell, const uint64_t *tiles, wfc_pool *pool) {
    if (wfc_pool_reserve(pool, &way->items, &way->capacity, way->count + 1, sizeof *way->items)) {
        way->items[way->count++] = (wfc_waypoint){cell, tiles};
    }
}

static inline uint32_t wfc_scope_cell(wfc_scope scope, uint32_t index) {
    return scope.cells != NULL ? scope.cells[index] : index;
}

typedef bool wfc_spot_check(wfc_constraint_state *self, wfc_scope scope, uint32_t index);

/* For `propagate`. In a new scope every spot gets the first check; later, each that has come to
 * hold one of the constraint's tiles since `mark` gets the second. Stops at the first that fails.
 */
WFC_INLINE bool wfc_check_spots(wfc_constraint_state *self, wfc_scope scope, size_t mark,
                                wfc_spot_check *at_opening, wfc_spot_check *new_member) {
    const wfc_wave *wave = self->scene->wave;
    bool possible = true;
    for (uint32_t i = 0; possible && mark == WFC_OPENING && i < scope.count; i++) {
        WFC_EACH_SPOT(spot, self->spots, wfc_scope_cell(scope, i)) {
            possible = possible && at_opening(self, scope, spot.index);
        }
    }
    for (const size_t end = wave->trail.length; possible && mark < end;
         mark += wfc_record_words(wave)) {
        WFC_EACH_SPOT(spot, self->spots, wfc_record_cell(wave, mark)) {
            possible = possible && (!wfc_spot_came_to_hold(self->spots, spot, mark, self->tiles) ||
                                    new_member(self, scope, spot.index));
        }
    }
    return possible;
}

static inline bool wfc_step_is_over(const wfc_constraint_scene *scene) {
    return scene->wave->counters.work >= scene->step_end;
}

/* The next cell of a scan. False at its end, or at the step's. */
static inline bool wfc_scan_next(const wfc_constraint_scene *scene, wfc_permutation *scan,
                                 uint32_t *cell) {
    if (wfc_step_is_over(scene)) {
        return false;
    }
    scene->wave->counters.work += scan->left % 2;
    return wfc_permutation_next(scan, cell);
}

/* Whether the first wave lets the cell hold one of `tiles`. */
static inline bool wfc_scene_permits(const wfc_constraint_scene *scene, uint32_t cell,
                                     const uint64_t *tiles) {
    return wfc_bits_meet(wfc_first_domain(scene->first, scene->wave, cell), tiles,
                         scene->wave->words);
}

static inline bool wfc_spot_permits(const wfc_constraint_state *self, wfc_spot spot,
                                    const uint64_t *sets) {
    return wfc_scene_permits(self->scene, spot.cell, wfc_spot_set(self->spots, spot, sets));
}

/* Whether the tile would put the spot in the constraint's set. */
static inline bool wfc_spot_is_member(const wfc_constraint_state *self, wfc_spot spot,
                                      wfc_tile_id tile) {
    return wfc_bits_has(wfc_spot_set(self->spots, spot, self->tiles), tile);
}

static inline void wfc_spot_lacks(const wfc_constraint_state *self, wfc_spot spot,
                                  const uint64_t *sets, wfc_explanation why) {
    why.lacks(why.context, spot.cell, wfc_spot_set(self->spots, spot, sets));
}

static inline wfc_move wfc_spot_move(const wfc_constraint_state *self, wfc_spot spot,
                                     const uint64_t *sets, bool must_improve) {
    return (wfc_move){spot.cell, wfc_spot_partner(self->spots, spot),
                      wfc_spot_set(self->spots, spot, sets), .must_improve = must_improve};
}

/* Whether the cell is in the grid, and has only some of `tiles` left. */
static inline bool wfc_surely_holds(const wfc_wave *wave, uint32_t cell, const uint64_t *tiles) {
    return !wfc_is_removed(wave, cell) &&
           wfc_bits_within(wfc_domain(wave, cell), tiles, wave->words);
}

/* Puts a cell in a set of cells, or takes it out. Returns the change in the set's size. */
static inline int64_t wfc_set_member(uint64_t *cells, uint32_t cell, bool member) {
    const bool was = wfc_bits_has(cells, cell);
    cells[cell / 64] ^= (uint64_t)(was != member) << cell % 64;
    return (int64_t)member - (int64_t)was;
}

typedef struct wfc_contacts {
    uint32_t at_face[WFC_MAX_FACES]; /* how many neighbours, not counting removed cells */
} wfc_contacts;

static inline wfc_contacts wfc_contacts_of(const wfc_wave *wave, uint32_t cell) {
    wfc_contacts contacts = {0};
    for (uint32_t k = 0; k < wfc_arc_count(wave, cell); k++) {
        const wfc_arc arc = wfc_arc_of(wave, cell, k);
        contacts.at_face[arc.face] += !wfc_is_removed(wave, arc.cell);
    }
    return contacts;
}

static inline wfc_failure wfc_failure_at(wfc_constraint constraint, uint32_t cell) {
    return (wfc_failure){
        .constraint = constraint, .cell = cell, .face = WFC_MAX_FACES, .neighbour = WFC_NO_CELL};
}

static inline wfc_failure wfc_failure_of(wfc_constraint constraint, size_t rule) {
    wfc_failure blame = wfc_failure_at(constraint, WFC_NO_CELL);
    blame.rule = rule;
    return blame;
}

#endif

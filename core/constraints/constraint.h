/* Whole-grid constraints. Each serves two searches:
 *
 * - an exact one (solve/exact.c), which asks after every step whether the constraint is still
 *   `viable`, and lets it `narrow` the wave;
 * - mending (solve/mend.c), which starts from a decided grid, takes the small demands that the
 *   constraint `propose`s, and keeps the changes that it `judge`s to be for the better.
 *
 * What can be settled cell by cell, such as closure, is no constraint here: see solve/given.c. */
#ifndef WFC_CONSTRAINTS_CONSTRAINT_H
#define WFC_CONSTRAINTS_CONSTRAINT_H

#include "solve/first_wave.h"

/* What all constraints can see. Sets of tiles have the size of a domain. */
typedef struct wfc_constraint_scene {
    wfc_wave *wave;
    const wfc_rules *rules;
    const wfc_first_wave *first;
    wfc_random *random;
    uint64_t *open[WFC_MAX_FACES]; /* the tiles that have the face in a link */
    uint64_t *shut[WFC_MAX_FACES]; /* and those that do not */
    uint64_t *linked;
    uint64_t *unlinked;
    uint64_t *two_ended; /* the tiles with no link that ends or branches */
    uint64_t *scratch;
    wfc_tile_id *listed; /* scratch too, with room for every tile */
    bool ends_at_border; /* one network is wanted, of strands that can end nowhere else */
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

/* "Give this cell one of these tiles." */
typedef struct wfc_demand {
    uint32_t cell;
    uint32_t partner; /* a neighbour that will have to change too, or WFC_NO_CELL */
    const uint64_t *tiles;
    bool must_improve; /* else it is a step on the way, and need only do no harm */
    /* No new ends or branches. Propagation then finds the detour that a search would be slow to. */
    bool reroute;
} wfc_demand;

enum {
    WFC_VETO = INT32_MAX, /* a judge's answer when it cannot tell what a change would do */
};

typedef struct wfc_constraint_state wfc_constraint_state;

typedef struct wfc_constraint_kind {
    /* False only if no way to finish the wave meets the constraint; exact on a decided wave. */
    bool (*viable)(wfc_constraint_state *self);
    /* Straight after `viable` has held: bans tiles that are in no such way, and leaves their cells
     * on the queue. False if it finds that there is none after all. */
    bool (*narrow)(wfc_constraint_state *self);
    /* Reads a decided wave afresh, and returns how far it is from meeting the constraint. */
    uint64_t (*survey)(wfc_constraint_state *self);
    /* The next demand since the survey, given whether the last was met. False when there is none.
     */
    bool (*propose)(wfc_constraint_state *self, bool met, uint32_t effort, wfc_demand *demand);
    /* By how much the changes would raise the violation. At least 1 if they would break a
     * constraint that holds. It reads its own records, not the wave. */
    int64_t (*judge)(wfc_constraint_state *self, wfc_changes changes, uint32_t effort);
    /* Enters the changes that were last judged in the records. */
    void (*accept)(wfc_constraint_state *self, wfc_changes changes);
} wfc_constraint_kind;

struct wfc_constraint_state {
    const wfc_constraint_kind *kind;
    const wfc_constraint_scene *scene;
    void *records;
    const uint64_t *tiles; /* the set that it is about; NULL if it goes by links alone */
    uint64_t violation;    /* at the last survey */
    wfc_failure blame;     /* after a failed check */
};

typedef struct wfc_constraints {
    wfc_constraint_state *items; /* in the order of mending: the most easily upset come last */
    size_t count;
    wfc_constraint_scene scene;
    uint64_t *usable; /* the tiles that the constraints do not rule out everywhere */
    bool impossible;  /* whatever the choices, for this reason: */
    wfc_failure blame;
} wfc_constraints;

/* Fills in the scene's sets. The wave's removed cells are marked. Failure shows in its pool. */
void wfc_constraints_init(wfc_constraints *constraints, const wfc_problem *problem,
                          wfc_constraint_scene scene);

/* Each sets *failure when it returns false. The second surveys a decided wave. */
bool wfc_constraints_viable(const wfc_constraints *constraints, wfc_failure *failure);
bool wfc_constraints_hold(const wfc_constraints *constraints, wfc_failure *failure);

/* Whether a surveyed solution would still be one after the changes. If so, they may be accepted. */
bool wfc_constraints_allow(const wfc_constraints *constraints, wfc_changes changes);
void wfc_constraints_accept(const wfc_constraints *constraints, wfc_changes changes);

/* Each kind's constructor sets `kind`, `records` and `tiles`. Sets of tiles must outlive the
 * constraint. */
void wfc_count_init(wfc_constraint_state *self, const uint64_t *tiles, uint32_t min, uint32_t max);
void wfc_spacing_init(wfc_constraint_state *self, const uint64_t *tiles, uint32_t distance);
void wfc_network_init(wfc_constraint_state *self, const wfc_link_rules *links, bool loops,
                      const uint64_t *usable);

/* New sets of tiles, in the wave's pool: an empty one, and all the tiles not in `tiles`. */
uint64_t *wfc_scene_set(const wfc_constraint_scene *scene);
uint64_t *wfc_scene_others(const wfc_constraint_scene *scene, const uint64_t *tiles);

static inline uint64_t wfc_constraint_survey(wfc_constraint_state *self) {
    self->violation = self->kind->survey(self);
    return self->violation;
}

static inline int64_t wfc_constraint_judge(wfc_constraint_state *self, wfc_changes changes,
                                           uint32_t effort) {
    return self->kind->judge(self, changes, effort);
}

/* Whether the first wave lets the cell hold one of `tiles`. */
static inline bool wfc_scene_permits(const wfc_constraint_scene *scene, uint32_t cell,
                                     const uint64_t *tiles) {
    return wfc_bits_meet(wfc_first_domain(scene->first, scene->wave, cell), tiles,
                         scene->wave->words);
}

/* Whether the cell is in the grid, and has only some of `tiles` left. */
static inline bool wfc_surely_holds(const wfc_wave *wave, uint32_t cell, const uint64_t *tiles) {
    return !wfc_is_removed(wave, cell) &&
           wfc_bits_within(wfc_domain(wave, cell), tiles, wave->words);
}

/* Narrows a cell to `tiles`. Does nothing if that would leave it all that it has, or none. */
static inline void wfc_scene_narrow(const wfc_constraint_scene *scene, uint32_t cell,
                                    const uint64_t *tiles) {
    if (!wfc_bits_within(wfc_domain(scene->wave, cell), tiles, scene->wave->words)) {
        wfc_wave_narrow(scene->wave, cell, tiles);
    }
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

/* The mask of the cell's faces that have no neighbour; none if it is removed. */
static inline uint32_t wfc_outer_faces(const wfc_wave *wave, uint32_t cell) {
    const wfc_contacts contacts = wfc_contacts_of(wave, cell);
    uint32_t faces = 0;
    for (uint32_t face = 0; face < wave->topology.face_count; face++) {
        faces |= (uint32_t)(contacts.at_face[face] == 0) << face;
    }
    return wfc_is_removed(wave, cell) ? 0 : faces;
}

static inline wfc_failure wfc_failure_at(wfc_constraint constraint, uint32_t cell) {
    return (wfc_failure){
        .constraint = constraint, .cell = cell, .face = WFC_MAX_FACES, .neighbour = WFC_NO_CELL};
}

#endif

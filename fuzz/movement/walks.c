/* The walker arrives exactly when a search finds a route; and under any run of calls, actors never
 * jump and each request that is not cancelled ends once, in its turn. */
#include "movement/movement.h"

#include <string.h>

enum {
    WALKS = 12,
    ACTORS = 2,
    CALLS = 60,
};

static const double TOP_SPEED = 4;

typedef struct errand {
    struct totals *book;
    wfc_walk_id id;
    uint32_t actor;
    uint32_t goal;
    uint32_t callbacks;
    bool cancelled;
} errand;

typedef struct totals {
    const wfc_movement_trial *trial;
    wfc_walker *walker;
    errand errands[CALLS];
    uint32_t count;
    wfc_walk_id latest[ACTORS];
    const char *breach; /* the first that a callback saw */
} totals;

static wfc_walk any_walk(const wfc_movement_trial *trial) {
    wfc_walk walk = {.specials = wfc_default_walker_options().specials};
    wfc_draw_walk(trial->atlas, wfc_choose(trial->choices, 256), &walk);
    walk.to[0] += wfc_one_in(trial->choices, 4) ? (int32_t)wfc_choose(trial->choices, 5) - 2 : 0;
    walk.style.speed = TOP_SPEED / wfc_between(trial->choices, 1, 4);
    walk.style.avoided = wfc_one_in(trial->choices, 2) ? wfc_choose(trial->choices, 8) : 0;
    return walk;
}

static bool routes_agree(const wfc_movement_trial *trial, wfc_walker *walker) {
    for (uint32_t i = 0; i < WALKS; i++) {
        wfc_walk walk = any_walk(trial);
        if (wfc_run_walk(walker, &walk, trial->fault) != WFC_OK ||
            !wfc_check_walk(trial->atlas, &walk, trial->fault)) {
            return false;
        }
        trial->tally->endings[walk.result.ending]++;
    }
    return true;
}

static void note_ending(void *context, const wfc_walk_result *result) {
    errand *ended = context;
    totals *book = ended->book;
    ended->callbacks++;
    if (result->id != ended->id || result->id <= book->latest[ended->actor]) {
        book->breach = "a request ended out of turn";
    } else if (result->ending == WFC_WALK_ARRIVED &&
               wfc_walker_cell(book->walker, ended->actor) != ended->goal) {
        book->breach = "an actor arrived somewhere else";
    }
    book->latest[ended->actor] = result->id;
    book->trial->tally->endings[result->ending]++;
}

static bool queue_one(totals *book) {
    const wfc_movement_trial *trial = book->trial;
    const uint32_t *size = trial->task->problem.grid.size;
    const wfc_walk walk = any_walk(trial);
    errand *next = &book->errands[book->count++];
    *next = (errand){book, .actor = wfc_choose(trial->choices, ACTORS)};
    next->goal =
        (uint32_t)walk.to[0] + size[0] * ((uint32_t)walk.to[1] + size[1] * (uint32_t)walk.to[2]);
    wfc_walk_request request = {next->actor, {0}, walk.style, note_ending, next};
    memcpy(request.destination, walk.to, sizeof walk.to);
    return (wfc_one_in(trial->choices, 5)
                ? wfc_walker_stop(book->walker, next->actor, note_ending, next, &next->id,
                                  trial->fault)
                : wfc_walker_go(book->walker, &request, &next->id, trial->fault)) == WFC_OK;
}

static bool cancel_one(totals *book) {
    const uint32_t recent = book->count < 4 ? book->count : 4;
    errand *chosen = &book->errands[book->count - wfc_between(book->trial->choices, 1, recent)];
    const bool open = chosen->callbacks == 0 && !chosen->cancelled;
    chosen->cancelled |= open;
    WFC_EXPECT(wfc_walker_cancel(book->walker, chosen->id) == open, book->trial->fault,
               "cancelling disagrees on whether a request is open");
    return true;
}

static bool pass_time(const totals *book) {
    const wfc_grid *grid = &book->trial->task->problem.grid;
    const double seconds = wfc_choose(book->trial->choices, 16) / 32.0;
    wfc_point before[ACTORS];
    for (uint32_t actor = 0; actor < ACTORS; actor++) {
        before[actor] = wfc_walker_pose(book->walker, actor).position;
    }
    wfc_walker_update(book->walker, seconds, NULL);
    for (uint32_t actor = 0; actor < ACTORS; actor++) {
        const double moved =
            wfc_gap_between(before[actor], wfc_walker_pose(book->walker, actor).position);
        WFC_EXPECT(moved <= seconds * TOP_SPEED + 1e-9 || grid->periodic[0] ||
                       grid->kind == WFC_GRID_GRAPH,
                   book->trial->fault, "an actor jumped %g cells in %g seconds", moved, seconds);
    }
    return true;
}

static bool make_calls(totals *book) {
    const wfc_movement_trial *trial = book->trial;
    for (uint32_t actor = 0; actor + 1 < ACTORS;) {
        if (wfc_walker_add_actor(book->walker, any_walk(trial).from, &actor, NULL) != WFC_OK) {
            return true; /* the map has no links */
        }
    }
    bool holds = true;
    for (uint32_t i = 0; i < CALLS && holds; i++) {
        const uint32_t call = wfc_choose(trial->choices, 6);
        if (call == 0 || book->count == 0) {
            holds = queue_one(book);
        } else {
            holds = call == 1 ? cancel_one(book) : pass_time(book);
        }
    }
    if (wfc_one_in(trial->choices, 2)) {
        wfc_walker_update(book->walker, INFINITY, NULL);
    }
    return holds;
}

bool wfc_try_walks(const wfc_movement_trial *trial) {
    totals book = {.trial = trial};
    const bool holds =
        wfc_walker_create(trial->task, trial->tiles, NULL, &book.walker, trial->fault) == WFC_OK &&
        routes_agree(trial, book.walker) && make_calls(&book);
    wfc_walker_destroy(book.walker);
    for (uint32_t i = 0; i < book.count && holds; i++) {
        WFC_EXPECT(book.errands[i].callbacks == (book.errands[i].cancelled ? 0 : 1), trial->fault,
                   "a request had %u callbacks", book.errands[i].callbacks);
    }
    WFC_EXPECT(book.breach == NULL, trial->fault, "%s", book.breach);
    return holds;
}

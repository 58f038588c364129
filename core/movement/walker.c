/* The walker's actors, and the life of a request: queued, started, ended. */
#include "movement/plan.h"
#include "support/array.h"
#include "support/origin.h"

#include <string.h>

enum {
    SERIAL_BITS = 40, /* an id is its actor, and then its number among that actor's requests */
};

typedef struct order {
    wfc_walk_request request;
    uint64_t queued_in; /* how many updates had begun by then */
    bool stop;
    bool started;
    bool cancelled;
} order;

typedef struct actor_state {
    wfc_mover mover;
    order *orders; /* those from `head` to `end` are open, in the order of their ids */
    size_t head;
    size_t end;
    size_t capacity;
    wfc_walk_id head_id;
    wfc_walk_id last_stop;
} actor_state;

struct wfc_walker {
    wfc_pool pool;
    wfc_walk_map map;
    actor_state *actors; /* a callback may move it, and any actor's orders */
    size_t actor_capacity;
    uint32_t actor_count;
    uint64_t updates;
    bool updating;
    bool closing;
};

wfc_walker_options wfc_default_walker_options(void) {
    static const wfc_special specials[] = {{"ladder", WFC_BLOCK_USE, 0.5},
                                           {"door", WFC_BLOCK_USE, 0.5},
                                           {"cover", WFC_BLOCK_LEAVE, 0.5}};
    return (wfc_walker_options){specials, WFC_COUNT_OF(specials), NULL, NULL};
}

const char *wfc_walk_ending_name(wfc_walk_ending ending) {
    static const char *const names[] = {
        "arrived", "stopped",      "no route", "outside the grid", "not a walkable cell",
        "blocked", "out of memory"};
    return names[ending];
}

wfc_status wfc_walker_create(const wfc_task *task, const wfc_tile_id *tiles,
                             const wfc_walker_options *options, wfc_walker **walker,
                             wfc_error *error) {
    const wfc_walker_options chosen = options ? *options : wfc_default_walker_options();
    wfc_pool pool = wfc_pool_make(chosen.allocator);
    wfc_walker *made = wfc_pool_zeroed(&pool, 1, sizeof *made);
    const wfc_status status =
        made ? wfc_walk_map_init(&made->map, task, tiles, &chosen, &pool, error)
             : wfc_out_of_memory(error);
    *walker = status == WFC_OK ? made : NULL;
    if (status == WFC_OK) {
        made->pool = pool;
    } else {
        wfc_pool_release(&pool);
    }
    return status;
}

static wfc_walk_ending locate(const wfc_walker *walker, const int32_t at[WFC_AXES],
                              uint32_t *cell) {
    const uint32_t *size = walker->map.topology.grid.size;
    *cell = 0;
    for (uint32_t axis = WFC_AXES; axis-- > 0;) {
        if ((uint32_t)at[axis] >= size[axis]) {
            return WFC_WALK_OUTSIDE;
        }
        *cell = *cell * size[axis] + (uint32_t)at[axis];
    }
    return walker->map.open[*cell] != 0 ? WFC_WALK_ARRIVED : WFC_WALK_NOT_WALKABLE;
}

wfc_walk_ending wfc_walker_probe(const wfc_walker *walker, const int32_t at[WFC_AXES]) {
    uint32_t cell = 0;
    return locate(walker, at, &cell);
}

static wfc_status locate_start(const wfc_walker *walker, const int32_t at[WFC_AXES], uint32_t *cell,
                               wfc_error *error) {
    const wfc_walk_ending ending = locate(walker, at, cell);
    if (ending != WFC_WALK_ARRIVED) {
        return WFC_REFUSE(error, "an actor cannot stand at (%d, %d, %d): %s", at[0], at[1], at[2],
                          wfc_walk_ending_name(ending));
    }
    return WFC_OK;
}

wfc_status wfc_walker_add_actor(wfc_walker *walker, const int32_t at[WFC_AXES], uint32_t *actor,
                                wfc_error *error) {
    uint32_t cell = 0;
    WFC_TRY(locate_start(walker, at, &cell, error));
    if (walker->actor_count == WFC_MAX_ACTORS) {
        return WFC_REFUSE(error, "the walker has its limit of %d actors", WFC_MAX_ACTORS);
    }
    if (!wfc_pool_reserve(&walker->pool, &walker->actors, &walker->actor_capacity,
                          walker->actor_count + 1, sizeof *walker->actors)) {
        return wfc_out_of_memory(error);
    }
    *actor = walker->actor_count++;
    walker->actors[*actor] = (actor_state){.head_id = (wfc_walk_id)*actor << SERIAL_BITS | 1};
    wfc_mover_place(&walker->actors[*actor].mover, &walker->map, cell);
    return WFC_OK;
}

wfc_status wfc_walker_place(wfc_walker *walker, uint32_t actor, const int32_t at[WFC_AXES],
                            wfc_error *error) {
    uint32_t cell = 0;
    WFC_TRY(locate_start(walker, at, &cell, error));
    if (actor >= walker->actor_count || walker->actors[actor].head < walker->actors[actor].end) {
        return WFC_REFUSE(error, "actor %u does not exist, or has requests to end first", actor);
    }
    wfc_mover_place(&walker->actors[actor].mover, &walker->map, cell);
    return WFC_OK;
}

static wfc_status enqueue(wfc_walker *walker, wfc_walk_request request, bool stop, wfc_walk_id *id,
                          wfc_error *error) {
    if (walker->closing) {
        return WFC_REFUSE(error, "the walker is being destroyed");
    }
    if (request.actor >= walker->actor_count) {
        return WFC_REFUSE(error, "there is no actor %u", request.actor);
    }
    actor_state *actor = &walker->actors[request.actor];
    const size_t open = actor->end - actor->head;
    if (actor->head > open) {
        memmove(actor->orders, actor->orders + actor->head, open * sizeof *actor->orders);
        actor->head = 0;
        actor->end = open;
    }
    if (!wfc_pool_reserve(&walker->pool, &actor->orders, &actor->capacity, actor->end + 1,
                          sizeof *actor->orders)) {
        return wfc_out_of_memory(error);
    }
    actor->orders[actor->end++] = (order){request, walker->updates, .stop = stop};
    actor->last_stop = stop ? actor->head_id + open : actor->last_stop;
    if (id != NULL) {
        *id = actor->head_id + open;
    }
    return WFC_OK;
}

wfc_status wfc_walker_go(wfc_walker *walker, const wfc_walk_request *request, wfc_walk_id *id,
                         wfc_error *error) {
    if (!(request->style.speed >= 1e-6 && request->style.speed <= 1e6)) {
        return WFC_REFUSE(error, "the speed must be from 1e-6 to 1e6, not %g",
                          request->style.speed);
    }
    return enqueue(walker, *request, false, id, error);
}

wfc_status wfc_walker_stop(wfc_walker *walker, uint32_t actor, wfc_walk_callback *callback,
                           void *context, wfc_walk_id *id, wfc_error *error) {
    return enqueue(walker, (wfc_walk_request){actor, .callback = callback, .context = context},
                   true, id, error);
}

bool wfc_walker_cancel(wfc_walker *walker, wfc_walk_id id) {
    if (id >> SERIAL_BITS >= walker->actor_count) {
        return false;
    }
    const actor_state *actor = &walker->actors[id >> SERIAL_BITS];
    if (id < actor->head_id || id - actor->head_id >= actor->end - actor->head) {
        return false;
    }
    order *target = &actor->orders[actor->head + (id - actor->head_id)];
    const bool open = !target->cancelled;
    target->cancelled = true;
    return open;
}

static wfc_walk_result result_of(wfc_walk_ending ending) {
    return (wfc_walk_result){.ending = ending, .obstacle = WFC_NO_CELL};
}

/* The one place where a request ends. It leaves the queue before its callback can look. */
static void end_first(actor_state *actor, wfc_walk_result result) {
    const order ended = actor->orders[actor->head++];
    result.id = actor->head_id++;
    result.actor = ended.request.actor;
    if (!ended.cancelled && ended.request.callback != NULL) {
        ended.request.callback(ended.request.context, &result);
    }
}

/* Halts the actor, and either gives it the plan for its first request or ends that. */
static void start_first(wfc_walker *walker, actor_state *actor) {
    order *first = &actor->orders[actor->head];
    const wfc_walk_style style = first->request.style;
    wfc_mover *mover = &actor->mover;
    mover->plan = (wfc_walk_plan){0};
    uint32_t goal = 0;
    uint32_t last = 0;
    wfc_walk_result result = result_of(
        first->stop ? WFC_WALK_STOPPED : locate(walker, first->request.destination, &goal));
    if (result.ending == WFC_WALK_ARRIVED) {
        result.ending = wfc_find_route(&walker->map, mover->cell, mover->face, goal, style.avoided,
                                       &last, &result);
    }
    if (result.ending == WFC_WALK_ARRIVED &&
        !wfc_mover_plan(mover, &walker->map, last, style.speed, &walker->pool)) {
        result.ending = WFC_WALK_NO_MEMORY;
    }
    first->started = true;
    if (result.ending != WFC_WALK_ARRIVED) {
        end_first(actor, result);
    }
}

/* Does the next thing that is due to an actor. False when nothing more is. */
static bool serve(wfc_walker *walker, actor_state *actor, double *seconds) {
    /* Passing over what this update queued keeps a callback that asks again from looping. */
    if (actor->head < actor->end && actor->orders[actor->head].queued_in < walker->updates) {
        const order *first = &actor->orders[actor->head];
        if (actor->head_id < actor->last_stop || (first->cancelled && !first->stop)) {
            end_first(actor, result_of(WFC_WALK_STOPPED));
            return true;
        }
        if (!first->started && wfc_mover_can_halt(&actor->mover)) {
            start_first(walker, actor);
            return true;
        }
        if (first->started && wfc_mover_rests(&actor->mover)) {
            end_first(actor, result_of(WFC_WALK_ARRIVED));
            return true;
        }
    }
    return !wfc_mover_rests(&actor->mover) && wfc_mover_advance(&actor->mover, seconds);
}

wfc_status wfc_walker_update(wfc_walker *walker, double seconds, wfc_error *error) {
    if (!(seconds >= 0)) {
        return WFC_REFUSE(error, "time cannot advance by %g seconds", seconds);
    }
    if (walker->updating || walker->closing) {
        return WFC_REFUSE(error, "a callback cannot update the walker");
    }
    walker->updating = true;
    walker->updates++;
    for (uint32_t i = 0; i < walker->actor_count; i++) {
        double left = seconds;
        while (serve(walker, &walker->actors[i], &left)) {
        }
    }
    walker->updating = false;
    return WFC_OK;
}

void wfc_walker_destroy(wfc_walker *walker) {
    if (walker == NULL) {
        return;
    }
    walker->closing = true;
    for (uint32_t i = 0; i < walker->actor_count; i++) {
        while (walker->actors[i].head < walker->actors[i].end) {
            end_first(&walker->actors[i], result_of(WFC_WALK_STOPPED));
        }
    }
    wfc_pool_release(&walker->pool);
}

wfc_walk_plan wfc_walker_plan(const wfc_walker *walker, uint32_t actor) {
    return walker->actors[actor].mover.plan;
}

uint32_t wfc_walker_cell(const wfc_walker *walker, uint32_t actor) {
    return walker->actors[actor].mover.cell;
}

wfc_pose wfc_walker_pose(const wfc_walker *walker, uint32_t actor) {
    return wfc_mover_pose(&walker->actors[actor].mover, &walker->map);
}

#include "constraints/route.h"

#include "rules/rules_internal.h"
#include "support/demand_text.h"

const uint64_t *wfc_route_other_roles(const wfc_route *route, wfc_spot spot, wfc_role role,
                                      wfc_role mask) {
    wfc_bits_clear(route->wanted, route->spots->wave->words);
    for (uint32_t tile = 0; tile < route->tile_count; tile++) {
        if ((wfc_role_of(route, spot, (wfc_tile_id)tile) ^ role) & mask) {
            wfc_bits_add(route->wanted, tile);
        }
    }
    route->spots->wave->counters.work += route->tile_count / 16;
    return route->wanted;
}

/* False if the tiles left in the spot's cell have several roles. */
static bool read_role(const wfc_constraint_state *self, wfc_spot spot) {
    const wfc_route *route = self->records;
    const wfc_tile_set left = wfc_spot_tiles(self, spot);
    route->roles[spot.index] = wfc_role_of(route, spot, left.tiles[0]);
    for (uint32_t i = 1; i < left.count; i++) {
        if (wfc_role_of(route, spot, left.tiles[i]) != route->roles[spot.index]) {
            return false;
        }
    }
    return true;
}

static void search_and_blame(wfc_constraint_state *self) {
    wfc_route *route = self->records;
    wfc_route_search(route, &route->map);
    self->blame.cell = WFC_NO_CELL;
    for (uint32_t index = 0; route->map.violation > 0 && index < self->spots->lattice->cell_count;
         index++) {
        if ((route->roles[index] & WFC_ROLE_GOAL) &&
            (!route->map.reached || wfc_route_shortfall(route, &route->map, index) > 0)) {
            self->blame.cell = wfc_spot_at(self->spots, index).cell;
        }
    }
}

/* Only the whole grid is checked. What may be and what is sure give bounds, and once every role is
 * known, a search settles the rest. */
static bool propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
    wfc_route *route = self->records;
    if (scope.cells != NULL) {
        return true;
    }
    route->doubtful = mark == WFC_OPENING ? 0 : route->doubtful;
    route->failed = WFC_ROUTE_SHORTCUT;
    if (!wfc_route_ban_shortcuts(self, mark == WFC_OPENING)) {
        return false;
    }
    route->failed = WFC_ROUTE_HOPELESS;
    if (!wfc_route_has_hope(self)) {
        self->blame.cell = WFC_NO_CELL;
        return false;
    }
    route->failed = WFC_ROUTE_DECIDED;
    /* The cell that was last in doubt most likely still is. */
    for (uint32_t i = 0; i < scope.count; i++) {
        WFC_EACH_SPOT(spot, self->spots, route->doubtful) {
            if (!read_role(self, spot)) {
                return true;
            }
        }
        route->doubtful = (route->doubtful + 1) % scope.count;
    }
    search_and_blame(self);
    return route->map.violation == 0;
}

/* Routes depend only on the starts, on what they reach, and on what lies against that. */
static bool matters(const wfc_route *route, uint32_t index) {
    const wfc_wave *lattice = route->spots->lattice;
    const uint32_t *steps =
        route->kind == WFC_LEVEL_BEFORE ? route->map.free_steps : route->map.steps;
    bool near = wfc_route_steps(route, steps, index) != WFC_UNREACHED;
    for (uint32_t k = 0; k < wfc_arc_count(lattice, index); k++) {
        near |= wfc_route_steps(route, steps, wfc_arc_of(lattice, index, k).cell) != WFC_UNREACHED;
    }
    return near;
}

static void explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                    const uint64_t *tiles, wfc_explanation why) {
    const wfc_route *route = self->records;
    if (cell != WFC_NO_CELL || route->failed == WFC_ROUTE_SHORTCUT) {
        wfc_route_explain_shortcut(self, cell, tiles, why);
        return;
    }
    if (route->failed == WFC_ROUTE_HOPELESS) {
        wfc_route_explain_despair(self, why);
        return;
    }
    for (uint32_t each = 0; each < scope.count; each++) {
        WFC_EACH_SPOT(spot, self->spots, each) {
            const wfc_role role = route->roles[spot.index];
            const bool whole = matters(route, spot.index) || (role & WFC_ROLE_START);
            why.lacks(
                why.context, each,
                wfc_route_other_roles(route, spot, role, whole ? UINT32_MAX : WFC_ROLE_START));
        }
    }
}

static void evaluate(wfc_constraint_state *self, uint32_t pass, uint32_t first, uint32_t end) {
    (void)pass;
    wfc_route *route = self->records;
    for (uint32_t cell = first; cell < end; cell++) {
        WFC_EACH_SPOT(spot, self->spots, cell) {
            read_role(self, spot);
        }
    }
    if (end == self->scene->wave->cell_count) {
        search_and_blame(self);
        self->violation = (uint64_t)route->map.violation;
        route->free_searches = WFC_FREE_ROUTE_SEARCHES;
        route->next_search = 0;
        if (self->violation > 0) {
            wfc_route_begin_moves(self);
        }
    }
}

/* Returns the bits in which some role has changed. */
static wfc_role enter(const wfc_constraint_state *self, wfc_changes changes, bool after) {
    const wfc_route *route = self->records;
    wfc_role changed = 0;
    for (size_t i = 0; i < changes.count; i++) {
        const wfc_change change = changes.items[i];
        WFC_EACH_SPOT(spot, self->spots, change.cell) {
            const wfc_role role = wfc_role_of(route, spot, after ? change.after : change.before);
            changed |= route->roles[spot.index] ^ role;
            route->roles[spot.index] = role;
        }
    }
    return changed;
}

/* A search of the whole grid for every small change would cost the square of its size. */
static bool may_search(const wfc_constraint_state *self, uint32_t effort) {
    wfc_route *route = self->records;
    const uint64_t work = self->scene->wave->counters.work;
    if (route->map.violation > 0 || effort > 1) {
        return true;
    }
    if (route->free_searches > 0) {
        route->free_searches--;
    } else if (work < route->next_search) {
        return false;
    }
    route->next_search = work + (uint64_t)WFC_ROUTE_SEARCH_GAP * self->spots->present;
    return true;
}

static int64_t delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    wfc_route *route = self->records;
    const bool changed = enter(self, changes, true) != 0;
    route->tried = changed && may_search(self, effort);
    if (route->tried) {
        wfc_route_search(route, &route->trial);
    }
    enter(self, changes, false);
    if (route->tried) {
        return route->trial.violation - route->map.violation;
    }
    return changed ? WFC_VETO : 0;
}

static void commit(wfc_constraint_state *self, wfc_changes changes) {
    wfc_route *route = self->records;
    if (enter(self, changes, true) == 0) {
        return;
    }
    if (!route->tried) {
        wfc_route_search(route, &route->trial);
    }
    const wfc_route_map old = route->map;
    route->map = route->trial;
    route->trial = old;
    route->tried = false;
}

static void add_to_roles(const wfc_constraint_state *self, const wfc_problem *problem,
                         wfc_tile_set set, wfc_role bits) {
    const wfc_route *route = self->records;
    wfc_wave *wave = self->scene->wave;
    uint64_t *sets = wfc_scene_sets(self->scene, &problem->view, set);
    for (size_t i = 0; !wave->pool->failed && i < (size_t)self->spots->offsets * route->tile_count;
         i++) {
        if (wfc_bits_has(sets + i / route->tile_count * wave->words,
                         (uint32_t)(i % route->tile_count))) {
            route->tile_roles[i] |= bits;
        }
    }
    wfc_pool_free(wave->pool, sets);
}

static void add_wirings(const wfc_constraint_state *self, const wfc_problem *problem) {
    wfc_route *route = self->records;
    if (!wfc_bits_any(self->links->linked, self->scene->wave->words)) {
        const wfc_level_rule *region = problem->levels;
        while (region->kind != WFC_LEVEL_REGION) {
            region++;
        }
        add_to_roles(self, problem, region->tiles[0], WFC_ALL_FACES_LINKED);
        return;
    }
    for (size_t i = 0; i < (size_t)self->spots->offsets * route->tile_count; i++) {
        route->tile_roles[i] = wfc_wiring_of(problem->rules->tiles[i % route->tile_count].links);
        route->most_links = wfc_max(route->most_links, wfc_role_links(route->tile_roles[i]));
    }
}

void wfc_route_init(wfc_constraint_state *self, const wfc_problem *problem,
                    const wfc_level_rule *rule) {
    static const wfc_constraint_kind kind = {
        .propagate = propagate,
        .explain = explain,
        .passes = 1,
        .evaluate = evaluate,
        .propose = wfc_route_propose,
        .delta = delta,
        .commit = commit,
    };
    wfc_pool *pool = self->scene->wave->pool;
    const uint32_t tile_count = problem->rules->tile_count;
    const wfc_route route = {
        .spots = self->spots,
        .kind = rule->kind,
        .min = rule->min,
        .max = rule->max,
        .most_links = 1,
        .tile_count = tile_count,
        .tile_roles = wfc_pool_zeroed(pool, self->spots->offsets, tile_count * sizeof(wfc_role)),
        .wanted = wfc_scene_set(self->scene),
    };
    self->kind = &kind;
    self->records = wfc_pool_copy(pool, &route, 1, sizeof route);
    if (pool->failed) {
        return;
    }
    const uint32_t last = wfc_level_form_of(rule->kind)->sets - 1;
    add_wirings(self, problem);
    add_to_roles(self, problem, rule->tiles[0], WFC_ROLE_START);
    add_to_roles(self, problem, rule->tiles[last], WFC_ROLE_GOAL);
    if (rule->kind != WFC_LEVEL_DISTANCE) {
        add_to_roles(self, problem, rule->tiles[1], WFC_ROLE_DOOR);
    }
    wfc_route_allocate(self->records);
}

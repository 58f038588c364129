/* A shortcut is a route that enters no door it should, or has too few steps. A breadth-first search
 * follows the links that are sure from the starts that are, and no goal may lie where it leads. The
 * reason for a ban is then just one route. */
#include "constraints/route.h"

#include <string.h>

/* One step of the search. */
typedef struct wfc_stride {
    uint32_t index; /* of the spot */
    uint32_t steps;
    uint32_t previous; /* a stride, unless this is a start */
    uint16_t exit;     /* the face by which that was left */
    uint16_t entry;    /* WFC_MAX_FACES for a start */
} wfc_stride;

static bool is_too_soon(const wfc_route *route, uint32_t steps) {
    return route->kind == WFC_LEVEL_BEHIND ||
           (route->kind == WFC_LEVEL_DISTANCE && steps < route->min);
}

/* The faces by which a shortcut could go on through a tile. */
static uint32_t exits_of(const wfc_route *route, wfc_role role, uint32_t entry) {
    const bool passes =
        entry == WFC_MAX_FACES ? (role & WFC_ROLE_START) != 0 : (role & WFC_ROLE_DOOR) == 0;
    return passes ? wfc_role_exits(route, role, entry) : 0;
}

/* `wanted`, filled with the tiles in which a shortcut would not end. */
static const uint64_t *harmless_tiles(const wfc_route *route, wfc_spot spot, uint32_t entry) {
    wfc_bits_clear(route->wanted, route->spots->wave->words);
    for (uint32_t tile = 0; tile < route->tile_count; tile++) {
        const wfc_role role = wfc_role_of(route, spot, (wfc_tile_id)tile);
        if (!(role & WFC_ROLE_GOAL) || exits_of(route, role, entry) == 0) {
            wfc_bits_add(route->wanted, tile);
        }
    }
    route->spots->wave->counters.work += route->tile_count / 16;
    return route->wanted;
}

static void add_stride(wfc_route *route, wfc_stride stride) {
    if (wfc_pool_reserve(route->spots->wave->pool, &route->strides, &route->stride_capacity,
                         route->stride_count + 1, sizeof stride)) {
        route->strides[route->stride_count++] = stride;
    }
}

static void follow(const wfc_constraint_state *self, uint32_t number) {
    wfc_route *route = self->records;
    const wfc_wave *lattice = self->spots->lattice;
    const wfc_stride stride = route->strides[number];
    const wfc_spot spot = wfc_spot_at(self->spots, stride.index);
    const wfc_tile_set left = wfc_spot_tiles(self, spot);
    uint32_t exits = is_too_soon(route, stride.steps + 1) ? UINT32_MAX : 0;
    for (uint32_t i = 0; exits != 0 && i < left.count; i++) {
        exits &= exits_of(route, wfc_role_of(route, spot, left.tiles[i]), stride.entry);
    }
    for (uint32_t k = 0; k < wfc_arc_count(lattice, stride.index); k++) {
        const wfc_arc arc = wfc_arc_of(lattice, stride.index, k);
        if ((exits >> arc.face & 1U) && !wfc_is_removed(lattice, arc.cell) &&
            !(route->entered[arc.cell] >> arc.back & 1U)) {
            route->entered[arc.cell] |= (uint8_t)(1U << arc.back);
            add_stride(route, (wfc_stride){arc.cell, stride.steps + 1, number, arc.face, arc.back});
        }
    }
}

static void search(const wfc_constraint_state *self) {
    wfc_route *route = self->records;
    const uint32_t count = self->spots->lattice->cell_count;
    route->stride_count = 0;
    memset(route->entered, 0, count);
    for (uint32_t index = 0; index < count; index++) {
        if (wfc_spot_holds(self->spots, wfc_spot_at(self->spots, index), self->tiles)) {
            add_stride(route, (wfc_stride){index, .entry = WFC_MAX_FACES});
        }
    }
    self->scene->wave->counters.work += count / 4;
    for (uint32_t number = 0; number < route->stride_count; number++) {
        follow(self, number);
    }
}

/* A tile that is both a start and a goal is a shortcut of no steps, wherever it stands. */
static void ban_standstills(const wfc_constraint_state *self) {
    const wfc_route *route = self->records;
    const wfc_role both = WFC_ROLE_START | WFC_ROLE_GOAL;
    bool any = false;
    for (size_t i = 0; i < (size_t)self->spots->offsets * route->tile_count; i++) {
        any |= (route->tile_roles[i] & both) == both;
    }
    for (uint32_t cell = 0; any && cell < self->scene->wave->cell_count; cell++) {
        WFC_EACH_SPOT(spot, self->spots, cell) {
            wfc_wave_narrow(self->scene->wave, cell, harmless_tiles(route, spot, WFC_MAX_FACES));
        }
    }
}

bool wfc_route_ban_shortcuts(wfc_constraint_state *self, bool opening) {
    wfc_route *route = self->records;
    if (!is_too_soon(route, 0)) {
        return true;
    }
    if (opening) {
        ban_standstills(self);
    }
    search(self);
    for (size_t number = 0; number < route->stride_count; number++) {
        const wfc_spot spot = wfc_spot_at(self->spots, route->strides[number].index);
        if (!wfc_wave_narrow(self->scene->wave, spot.cell,
                             harmless_tiles(route, spot, route->strides[number].entry))) {
            route->fatal_stride = number;
            self->blame.cell = spot.cell;
            return false;
        }
    }
    return true;
}

/* No spot on the way has a tile that would stop it. */
static void explain_way(const wfc_constraint_state *self, wfc_stride last, wfc_explanation why) {
    const wfc_route *route = self->records;
    for (; last.entry != WFC_MAX_FACES; last = route->strides[last.previous]) {
        const wfc_stride stride = route->strides[last.previous];
        const wfc_spot spot = wfc_spot_at(self->spots, stride.index);
        wfc_bits_clear(route->wanted, self->scene->wave->words);
        for (uint32_t tile = 0; tile < route->tile_count; tile++) {
            const wfc_role role = wfc_role_of(route, spot, (wfc_tile_id)tile);
            if ((exits_of(route, role, stride.entry) >> last.exit & 1U) == 0) {
                wfc_bits_add(route->wanted, tile);
            }
        }
        why.lacks(why.context, spot.cell, route->wanted);
    }
}

void wfc_route_explain_shortcut(const wfc_constraint_state *self, uint32_t cell,
                                const uint64_t *tiles, wfc_explanation why) {
    const wfc_route *route = self->records;
    if (cell == WFC_NO_CELL) {
        const wfc_stride stride = route->strides[route->fatal_stride];
        const wfc_spot spot = wfc_spot_at(self->spots, stride.index);
        why.lacks(why.context, spot.cell, harmless_tiles(route, spot, stride.entry));
        explain_way(self, stride, why);
        return;
    }
    search(self);
    for (size_t number = 0; number < route->stride_count; number++) {
        const wfc_stride stride = route->strides[number];
        const wfc_spot spot = wfc_spot_at(self->spots, stride.index);
        if (spot.cell == cell && !wfc_bits_within(tiles, harmless_tiles(route, spot, stride.entry),
                                                  self->scene->wave->words)) {
            explain_way(self, stride, why);
        }
    }
}

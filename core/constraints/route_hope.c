/* Whether a route may yet be. A search spreads from every spot that may be a start, through every
 * link that some tile still has, until it finds a spot that may be a goal. */
#include "constraints/route.h"

#include <string.h>

enum {
    LAYERS = 2, /* a route has entered no door so far, or it has */
};

/* Masks of the faces by which the search has entered a spot, and left it. */
typedef struct wfc_hope {
    uint8_t entered[LAYERS];
    uint8_t left[LAYERS];
    bool queued;
} wfc_hope;

void wfc_route_create_hopes(wfc_route *route) {
    route->hopes = wfc_pool_array(route->spots->wave->pool, route->spots->lattice->cell_count,
                                  sizeof *route->hopes);
}

/* Adds the faces by which the search would leave a tile. True if it would end there. */
static bool pass_through(const wfc_route *route, wfc_role role, wfc_hope *hope) {
    const uint32_t last_layer = route->kind == WFC_LEVEL_BEHIND;
    bool arrives = false;
    if (role & WFC_ROLE_START) {
        hope->left[0] |= (uint8_t)wfc_role_exits(route, role, WFC_MAX_FACES);
        arrives = last_layer == 0 && wfc_role_links(role) > 0;
    }
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        const uint32_t next = layer | ((role & WFC_ROLE_DOOR) != 0);
        for (uint32_t faces = next <= last_layer ? hope->entered[layer] : 0U; faces != 0;
             faces &= faces - 1) {
            const uint32_t exits = wfc_role_exits(route, role, wfc_lowest_bit(faces));
            hope->left[next] |= (uint8_t)exits;
            arrives |= exits != 0 && next == last_layer;
        }
    }
    return arrives && (role & WFC_ROLE_GOAL);
}

/* Pushes the neighbours that the spot enters in a new way. */
static void enter_neighbours(const wfc_route *route, uint32_t index, uint32_t *depth) {
    const wfc_wave *lattice = route->spots->lattice;
    for (uint32_t k = 0; k < wfc_arc_count(lattice, index); k++) {
        const wfc_arc arc = wfc_arc_of(lattice, index, k);
        for (uint32_t layer = 0; layer < LAYERS && !wfc_is_removed(lattice, arc.cell); layer++) {
            wfc_hope *there = &route->hopes[arc.cell];
            if ((route->hopes[index].left[layer] >> arc.face & 1U) &&
                !(there->entered[layer] >> arc.back & 1U)) {
                there->entered[layer] |= (uint8_t)(1U << arc.back);
                if (!there->queued) {
                    there->queued = true;
                    route->queue[(*depth)++] = arc.cell;
                }
            }
        }
    }
}

static bool spread_from(const wfc_constraint_state *self, uint32_t start) {
    const wfc_route *route = self->records;
    route->queue[0] = start;
    for (uint32_t depth = 1; depth > 0;) {
        const wfc_spot spot = wfc_spot_at(self->spots, route->queue[--depth]);
        const wfc_tile_set left = wfc_spot_tiles(self, spot);
        route->hopes[spot.index].queued = false;
        for (uint32_t i = 0; i < left.count; i++) {
            if (pass_through(route, wfc_role_of(route, spot, left.tiles[i]),
                             &route->hopes[spot.index])) {
                return true;
            }
        }
        self->scene->wave->counters.work += left.count / 2;
        enter_neighbours(route, spot.index, &depth);
    }
    return false;
}

bool wfc_route_has_hope(const wfc_constraint_state *self) {
    const wfc_route *route = self->records;
    const wfc_wave *lattice = self->spots->lattice;
    memset(route->hopes, 0, lattice->cell_count * sizeof *route->hopes);
    for (uint32_t index = 0; index < lattice->cell_count; index++) {
        if (!wfc_is_removed(lattice, index) &&
            wfc_spot_may_hold(self->spots, wfc_spot_at(self->spots, index), self->tiles) &&
            spread_from(self, index)) {
            return true;
        }
    }
    return false;
}

/* No spot has a tile that would take the search any further. */
void wfc_route_explain_despair(const wfc_constraint_state *self, wfc_explanation why) {
    const wfc_route *route = self->records;
    wfc_wave *wave = self->scene->wave;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        WFC_EACH_SPOT(spot, self->spots, cell) {
            wfc_bits_clear(route->wanted, wave->words);
            for (uint32_t tile = 0; tile < route->tile_count; tile++) {
                wfc_hope hope = route->hopes[spot.index];
                if (pass_through(route, wfc_role_of(route, spot, (wfc_tile_id)tile), &hope) ||
                    memcmp(hope.left, route->hopes[spot.index].left, sizeof hope.left) != 0) {
                    wfc_bits_add(route->wanted, tile);
                }
            }
            wave->counters.work += route->tile_count / 4;
            why.lacks(why.context, cell, route->wanted);
        }
    }
}

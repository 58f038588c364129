/* Tiles of several cells. Each seam gets a socket that only its two parts have. */
#include "rules/catalogue.h"
#include "rules/rules_internal.h"

#include <string.h>

/* The place next to `at`, against a positive face. A hex's places are in axial coordinates. */
static void step(wfc_grid_kind kind, uint32_t axis, uint32_t at[WFC_AXES]) {
    if (kind == WFC_GRID_HEX && axis == WFC_FACE_SOUTH_WEST / 2) {
        at[0]--;
        at[1]++;
    } else {
        at[axis]++;
    }
}

/* In every variant: part `second` lies against `face` of part `first`, as written. */
static wfc_status sew(wfc_compiler *compiler, const wfc_tile *tile, const wfc_family *family,
                      uint32_t first, wfc_face face, uint32_t second) {
    for (uint32_t v = 0; v < family->variant_count; v++) {
        const uint32_t base = family->first + v * family->part_count;
        const wfc_face near = wfc_orient_face(compiler->ruleset->grid,
                                              compiler->catalogue->entries[base].orientation, face);
        const wfc_face far = near ^ 1;
        wfc_tile_rule *a = &compiler->tiles[base + first];
        wfc_tile_rule *b = &compiler->tiles[base + second];
        if (wfc_opening(a, near) != wfc_opening(b, far)) {
            return WFC_REFUSE_AT(compiler->error, tile->origin,
                                 "tile \"%s\": the seam of parts %u and %u is open %s", tile->name,
                                 first, second,
                                 wfc_opening(a, near) && wfc_opening(b, far) ? "to two networks"
                                                                             : "on one side only");
        }
        /* No other socket has a key of this length. */
        const uint32_t key[2] = {base + first, near};
        a->sockets[near] = b->sockets[far] = wfc_intern(&compiler->sockets, key, sizeof key);
        a->inner_faces |= (uint8_t)(1U << near);
        b->inner_faces |= (uint8_t)(1U << far);
        WFC_TRY(wfc_compiler_pair(compiler, compiler->allow, base + first, near, base + second));
    }
    return compiler->scratch.failed ? wfc_out_of_memory(compiler->error) : WFC_OK;
}

static wfc_status place_parts(wfc_compiler *compiler, const wfc_tile *tile, wfc_interner *places) {
    for (uint32_t part = 0; part < tile->part_count; part++) {
        const uint32_t *at = tile->parts[part].at;
        const uint32_t number = wfc_intern(places, at, sizeof tile->parts->at);
        if (number == WFC_NO_KEY) {
            return wfc_out_of_memory(compiler->error);
        }
        if (number != part) {
            return WFC_REFUSE_AT(compiler->error, tile->origin,
                                 "tile \"%s\": parts %u and %u are in the same cell", tile->name,
                                 number, part);
        }
        if (at[2] > 0 && compiler->ruleset->grid != WFC_GRID_CUBE) {
            return WFC_REFUSE_AT(compiler->error, tile->origin,
                                 "tile \"%s\": part %u is above the grid's only layer", tile->name,
                                 part);
        }
    }
    return WFC_OK;
}

static uint32_t root_of(uint32_t *parents, uint32_t part) {
    while (parents[part] != part) {
        parents[part] = parents[parents[part]];
        part = parents[part];
    }
    return part;
}

wfc_status wfc_join_parts(wfc_compiler *compiler, const wfc_tile *tile, const wfc_family *family) {
    const wfc_grid_kind kind = compiler->ruleset->grid;
    wfc_interner places = {.pool = &compiler->scratch};
    WFC_TRY(place_parts(compiler, tile, &places));
    uint32_t *parents = wfc_pool_array(&compiler->scratch, tile->part_count, sizeof *parents);
    if (parents == NULL) {
        return wfc_out_of_memory(compiler->error);
    }
    for (uint32_t part = 0; part < tile->part_count; part++) {
        parents[part] = part;
    }
    for (uint32_t part = 0; part < tile->part_count; part++) {
        for (uint32_t axis = 0; axis < wfc_grid_face_count(kind) / 2; axis++) {
            uint32_t at[WFC_AXES];
            memcpy(at, tile->parts[part].at, sizeof at);
            step(kind, axis, at);
            const uint32_t other = wfc_intern_find(&places, at, sizeof at);
            if (other != WFC_NO_KEY) {
                WFC_TRY(sew(compiler, tile, family, part, 2 * axis, other));
                const uint32_t root = root_of(parents, part);
                parents[root_of(parents, other)] = root;
            }
        }
    }
    for (uint32_t part = 1; part < tile->part_count; part++) {
        if (root_of(parents, part) != root_of(parents, 0)) {
            return WFC_REFUSE_AT(compiler->error, tile->origin,
                                 "tile \"%s\": part %u does not hang together with part 0",
                                 tile->name, part);
        }
    }
    return WFC_OK;
}

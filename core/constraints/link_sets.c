#include "constraints/constraint.h"

#include "rules/rules_internal.h"

static const wfc_tile_rule *heeded_tiles(const wfc_constraint_scene *scene, uint32_t networks) {
    const wfc_rules *rules = scene->rules;
    if ((~networks & ((1U << rules->network_count) - 1)) == 0) {
        return rules->tiles;
    }
    wfc_tile_rule *tiles =
        wfc_pool_copy(scene->wave->pool, rules->tiles, rules->tile_count, sizeof *tiles);
    for (uint32_t tile = 0; tiles != NULL && tile < rules->tile_count; tile++) {
        for (uint8_t *link = tiles[tile].links; link < tiles[tile].links + WFC_MAX_FACES; link++) {
            if (*link != 0 && (networks >> tiles[tile].networks[wfc_lowest_bit(*link)] & 1U) == 0) {
                *link = 0;
            }
        }
    }
    return tiles;
}

static bool is_two_ended(const wfc_tile_rule *tile) {
    bool two_ended = true;
    for (uint32_t link = 0; link < WFC_MAX_FACES; link++) {
        const uint32_t ends = wfc_bit_count(tile->links[link]);
        two_ended &= ends == 0 || ends == 2;
    }
    return two_ended;
}

wfc_link_sets wfc_scene_links(const wfc_constraint_scene *scene, uint32_t networks) {
    wfc_link_sets sets = {.tiles = heeded_tiles(scene, networks)};
    for (uint32_t face = 0; face < scene->rules->face_count; face++) {
        sets.open[face] = wfc_scene_set(scene);
        sets.shut[face] = wfc_scene_set(scene);
    }
    sets.linked = wfc_scene_set(scene);
    sets.unlinked = wfc_scene_set(scene);
    sets.two_ended = wfc_scene_set(scene);
    for (uint32_t tile = 0;
         sets.tiles != NULL && !scene->wave->pool->failed && tile < scene->rules->tile_count;
         tile++) {
        const uint32_t open = wfc_open_faces(&sets.tiles[tile]);
        for (uint32_t face = 0; face < scene->rules->face_count; face++) {
            wfc_bits_add(open >> face & 1U ? sets.open[face] : sets.shut[face], tile);
        }
        wfc_bits_add(open != 0 ? sets.linked : sets.unlinked, tile);
        if (is_two_ended(&sets.tiles[tile])) {
            wfc_bits_add(sets.two_ended, tile);
        }
    }
    return sets;
}

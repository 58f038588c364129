/* A tile at a dead end cannot just go, as its strand must end somewhere. Left to a small block, the
 * strand curls up into a needless loop, or the move fails. So the strand goes with the tile. */
#include "constraints/constraint.h"

#include "rules/rules_internal.h"
#include "support/tuning.h"

static const wfc_tile_rule *rule_in(const wfc_constraint_scene *scene, uint32_t cell) {
    return &scene->rules->tiles[wfc_only_tile(scene->wave, cell)];
}

/* The other faces of the link that has `face`. */
static uint32_t exits_of(const wfc_tile_rule *rule, uint32_t face) {
    uint32_t exits = 0;
    for (uint32_t link = 0; link < WFC_MAX_FACES; link++) {
        exits |= (rule->links[link] >> face & 1U) != 0 ? rule->links[link] : 0U;
    }
    return exits & ~(1U << face);
}

/* False if the face has no neighbour. */
static bool find_arc(const wfc_wave *wave, uint32_t cell, uint32_t face, wfc_arc *arc) {
    for (uint32_t k = 0; k < wfc_arc_count(wave, cell); k++) {
        *arc = wfc_arc_of(wave, cell, k);
        if (arc->face == face && !wfc_is_removed(wave, arc->cell)) {
            return true;
        }
    }
    return false;
}

/* Whether one of the move's tiles could end the strand in the same place. */
static bool has_substitute(const wfc_constraint_scene *scene, const wfc_move *move, uint32_t open) {
    const wfc_wave *wave = scene->wave;
    const uint32_t face = wfc_lowest_bit(open);
    const uint32_t network = rule_in(scene, move->cell)->networks[face];
    const uint32_t count =
        wfc_bits_list(wfc_first_domain(scene->first, wave, move->cell), wave->words, scene->listed);
    scene->wave->counters.work += count / 8;
    for (uint32_t i = 0; i < count; i++) {
        const wfc_tile_rule *rule = &scene->rules->tiles[scene->listed[i]];
        if (wfc_bits_has(move->tiles, scene->listed[i]) && rule->weight > 0 &&
            wfc_open_faces(rule) == open && rule->networks[face] == network) {
            return true;
        }
    }
    return false;
}

void wfc_take_dead_end(const wfc_constraint_scene *scene, uint32_t effort, wfc_way *way,
                       wfc_move *move) {
    wfc_wave *wave = scene->wave;
    uint32_t cell = move->cell;
    uint32_t exits = wfc_open_faces(rule_in(scene, cell));
    if (effort % 2 == 1 || wfc_bit_count(exits) != 1 ||
        (effort == 0 && has_substitute(scene, move, exits))) {
        return;
    }
    way->count = 0;
    for (uint32_t steps = 0; wfc_bit_count(exits) == 1; steps++) {
        wfc_arc arc;
        if (steps == WFC_LONGEST_DEAD_END) {
            return;
        }
        wfc_way_add(way, cell, scene->links.shut[wfc_lowest_bit(exits)], wave->pool);
        if (!find_arc(wave, cell, wfc_lowest_bit(exits), &arc)) {
            break;
        }
        wave->counters.work++;
        cell = arc.cell;
        exits = exits_of(rule_in(scene, cell), arc.back);
    }
    wfc_way_add(way, cell, NULL, wave->pool);
    move->way = way;
}

/* Tiles that neither branch nor end make one network only if at most two strands leave the grid.
 * A grid that is filled freely has them all along its border, and no small change joins two that
 * leave far apart. So the first pass assumes that the border is shut, but for two gates. */
#include "constraints/network.h"

#include "rules/rules_internal.h"

/* The mask of the cell's faces that have no neighbour; none if it is removed. */
static uint32_t outer_faces(const wfc_wave *wave, uint32_t cell) {
    const wfc_contacts contacts = wfc_contacts_of(wave, cell);
    uint32_t faces = 0;
    for (uint32_t face = 0; face < wave->topology.face_count; face++) {
        faces |= (uint32_t)(contacts.at_face[face] == 0) << face;
    }
    return wfc_is_removed(wave, cell) ? 0 : faces;
}

/* A road between random gates may have to take any turn, which is no excuse for a tile of weight 0.
 */
static bool every_turn_has_weight(const wfc_network *network) {
    const wfc_constraint_scene *scene = network->scene;
    uint64_t turns = 0; /* a bit for each mask of two faces */
    uint64_t weighted = 0;
    for (uint32_t tile = 0; tile < scene->rules->tile_count; tile++) {
        const uint32_t open = wfc_open_faces(&network->links->tiles[tile]);
        if (wfc_bit_count(open) == 2 && wfc_bits_has(scene->usable, tile)) {
            turns |= UINT64_C(1) << open;
            weighted |= (uint64_t)(scene->rules->tiles[tile].weight > 0) << open;
        }
    }
    return turns == weighted;
}

void wfc_border_create(wfc_network *network) {
    const wfc_wave *wave = network->scene->wave;
    if (!network->ends_at_border || !every_turn_has_weight(network)) {
        return;
    }
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        for (uint32_t faces = outer_faces(wave, cell); faces != 0; faces &= faces - 1) {
            wfc_joints_add(
                &network->border,
                (wfc_joint){cell, wfc_straight_arc(wave->cell_count, wfc_lowest_bit(faces))},
                wave->pool);
        }
    }
}

/* Faces that the problem opens come first, and then any that it lets open. */
void wfc_choose_gates(wfc_constraint_state *self) {
    wfc_network *network = self->records;
    const wfc_constraint_scene *scene = self->scene;
    network->gate_count = 0;
    for (uint32_t round = 0; round < 2; round++) {
        wfc_permutation order = wfc_permutation_begin((uint32_t)network->border.count,
                                                      WFC_PERMUTATION_GLOBAL, scene->random);
        for (uint32_t i = 0; network->gate_count < WFC_GATES && wfc_permutation_next(&order, &i);) {
            const wfc_joint joint = network->border.items[i];
            const bool may_shut =
                wfc_scene_permits(scene, joint.cell, network->links->shut[joint.arc.face]);
            if (may_shut == (round > 0) && wfc_assume_home(self, joint.cell) == NULL &&
                wfc_scene_permits(scene, joint.cell, network->links->open[joint.arc.face])) {
                network->gates[network->gate_count++] = joint;
            }
        }
    }
}

const uint64_t *wfc_assume_border(wfc_constraint_state *self, uint32_t cell) {
    const wfc_network *network = self->records;
    const wfc_constraint_scene *scene = self->scene;
    uint32_t faces = network->gate_count > 0 ? outer_faces(scene->wave, cell) : 0;
    if (faces == 0) {
        return NULL;
    }
    wfc_bits_copy(scene->scratch, scene->usable, scene->wave->words);
    for (; faces != 0; faces &= faces - 1) {
        const uint32_t face = wfc_lowest_bit(faces);
        bool gate = false;
        for (uint32_t i = 0; i < network->gate_count; i++) {
            gate |= network->gates[i].cell == cell && network->gates[i].arc.face == face;
        }
        wfc_bits_keep(scene->scratch,
                      gate ? network->links->open[face] : network->links->shut[face],
                      scene->wave->words);
    }
    return scene->scratch;
}

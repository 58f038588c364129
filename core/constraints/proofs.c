#include "constraints/proofs.h"

#include <string.h>

#include "rules/rules_internal.h"

bool wfc_can_make_forest(const wfc_constraints *constraints, bool closed) {
    const wfc_rules *rules = constraints->scene.rules;
    const wfc_wave *wave = constraints->scene.wave;
    bool found = false;
    for (uint32_t tile = 0; tile < rules->tile_count; tile++) {
        uint32_t links = 0;
        for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
            links += rules->tiles[tile].links[i] != 0;
        }
        found |= wfc_bits_has(constraints->usable, tile) &&
                 2 * links > wfc_bit_count(wfc_open_faces(&rules->tiles[tile]));
    }
    for (uint32_t cell = 0; !found && !closed && cell < wave->cell_count; cell++) {
        const wfc_contacts contacts = wfc_contacts_of(wave, cell);
        for (uint32_t face = 0; !wfc_is_removed(wave, cell) && face < rules->face_count; face++) {
            found |= contacts.at_face[face] == 0 &&
                     wfc_bits_meet(constraints->usable, constraints->scene.open[face], wave->words);
        }
    }
    return found;
}

static bool is_chessboard(const wfc_grid *grid) {
    bool alternates = grid->kind == WFC_GRID_SQUARE || grid->kind == WFC_GRID_CUBE;
    for (uint32_t axis = 0; axis < wfc_grid_face_count(grid->kind) / 2; axis++) {
        alternates &= !grid->periodic[axis] || grid->size[axis] % 2 == 0;
    }
    return alternates;
}

bool wfc_loops_can_balance(const wfc_constraints *constraints) {
    const wfc_rules *rules = constraints->scene.rules;
    const wfc_wave *wave = constraints->scene.wave;
    const uint32_t *size = wave->topology.grid.size;
    bool passed_once = is_chessboard(&wave->topology.grid);
    for (uint32_t tile = 0; tile < rules->tile_count; tile++) {
        passed_once &= !wfc_bits_has(constraints->usable, tile) ||
                       wfc_bit_count(wfc_open_faces(&rules->tiles[tile])) == 2;
    }
    int64_t balance = 0;
    for (uint32_t cell = 0; passed_once && cell < wave->cell_count; cell++) {
        const uint32_t row = cell / size[0];
        const bool black = (cell % size[0] + row % size[1] + row / size[1]) % 2 == 0;
        balance += (black ? 1 : -1) * (int64_t)!wfc_is_removed(wave, cell);
    }
    return balance == 0;
}

size_t wfc_first_overdrawn_count(const wfc_constraint_scene *scene, const wfc_problem *problem,
                                 uint32_t cells) {
    uint64_t *claimed = memset(scene->scratch, 0, scene->wave->words * sizeof *scene->scratch);
    uint64_t needed = 0;
    for (size_t i = 0; i < problem->count_count; i++) {
        const wfc_count_rule *rule = &problem->counts[i];
        bool apart = rule->min > 0;
        for (uint32_t k = 0; k < rule->tiles.count; k++) {
            apart &= !wfc_bits_has(claimed, rule->tiles.tiles[k]);
        }
        if (apart) {
            wfc_bits_add_all(claimed, rule->tiles.tiles, rule->tiles.count);
            needed += rule->min;
        }
        if (needed > cells) {
            return i;
        }
    }
    return SIZE_MAX;
}

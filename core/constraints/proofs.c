#include "constraints/proofs.h"

#include <string.h>

#include "rules/rules_internal.h"

int32_t wfc_surplus(const wfc_tile_rule *tile, wfc_contacts contacts) {
    int32_t surplus = 0;
    for (uint32_t link = 0; link < WFC_MAX_FACES; link++) {
        surplus += tile->links[link] != 0 ? 2 : 0;
        for (uint32_t faces = tile->links[link]; faces != 0; faces &= faces - 1) {
            surplus -= (int32_t)contacts.at_face[wfc_lowest_bit(faces)];
        }
    }
    return surplus;
}

/* The most that one usable tile adds, of those not in `except`. */
static int32_t best_surplus(const wfc_constraints *constraints, wfc_tile_set except) {
    const wfc_constraint_scene *scene = &constraints->scene;
    uint64_t *excepted = memset(scene->scratch, 0, scene->wave->words * sizeof *scene->scratch);
    wfc_bits_add_all(excepted, except.tiles, except.count);
    int32_t best = 0;
    for (uint32_t tile = 0; tile < scene->rules->tile_count; tile++) {
        const int32_t added =
            wfc_surplus(&scene->rules->tiles[tile], (wfc_contacts){{1, 1, 1, 1, 1, 1}});
        if (added > best && wfc_bits_has(constraints->usable, tile) &&
            !wfc_bits_has(excepted, tile)) {
            best = added;
        }
    }
    return best;
}

/* Whether at most one cell can hold a tile with a surplus. */
static bool leaves_are_rationed(const wfc_constraints *constraints, const wfc_problem *problem) {
    bool rationed = false;
    for (size_t i = 0; i < problem->count_count; i++) {
        const wfc_count_rule *rule = &problem->counts[i];
        rationed |= rule->max <= 1 && best_surplus(constraints, rule->tiles) == 0;
    }
    return rationed;
}

bool wfc_can_make_forest(const wfc_constraints *constraints, const wfc_problem *problem,
                         bool closed) {
    const wfc_wave *wave = constraints->scene.wave;
    const int32_t best = best_surplus(constraints, (wfc_tile_set){0});
    bool found = best > 1 || (best == 1 && !leaves_are_rationed(constraints, problem));
    for (uint32_t cell = 0; !found && !closed && cell < wave->cell_count; cell++) {
        for (uint32_t faces = wfc_outer_faces(wave, cell); faces != 0; faces &= faces - 1) {
            found |= wfc_bits_meet(constraints->usable,
                                   constraints->scene.open[wfc_lowest_bit(faces)], wave->words);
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

/* Tiles that neither branch nor end make one network only if at most two strands leave the grid.
 * A grid that is filled freely has them all along its border, and no small change joins two that
 * leave far apart. So the border is shut first, but for two gates. Like any choice, this may be
 * undone by a repair. */
#include "solve/state.h"

#include "constraints/tour.h"
#include "rules/rules_internal.h"

enum {
    GATES = 2,
};

static uint32_t count_given_gates(const wfc_constraint_scene *scene) {
    const wfc_wave *wave = scene->wave;
    uint32_t gates = 0;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        for (uint32_t faces = wfc_outer_faces(wave, cell); faces != 0; faces &= faces - 1) {
            gates += wfc_bits_within(wfc_domain(wave, cell), scene->open[wfc_lowest_bit(faces)],
                                     wave->words);
        }
    }
    return gates;
}

/* Whether the cell had a choice, and has been narrowed to `tiles` with one of some weight left. */
static bool choose(wfc_solver *solver, uint32_t cell, const uint64_t *tiles) {
    wfc_wave *wave = &solver->wave;
    const uint64_t *domain = wfc_domain(wave, cell);
    uint64_t *left = solver->constraints.scene.scratch;
    wfc_bits_copy(left, domain, wave->words);
    wfc_bits_keep(left, tiles, wave->words);
    return !wfc_bits_equal(left, domain, wave->words) &&
           (solver->weights.weighted == NULL ||
            wfc_bits_meet(left, solver->weights.weighted, wave->words)) &&
           wfc_wave_narrow(wave, cell, tiles);
}

/* A road between random gates may have to take any turn, which is no excuse for a tile of weight 0.
 */
static bool every_turn_has_weight(const wfc_solver *solver) {
    uint64_t turns = 0; /* a bit for each mask of two faces */
    uint64_t weighted = 0;
    for (uint32_t tile = 0; tile < solver->rules->tile_count; tile++) {
        const uint32_t open = wfc_open_faces(&solver->rules->tiles[tile]);
        if (wfc_bit_count(open) == 2 && wfc_bits_has(solver->constraints.usable, tile)) {
            turns |= UINT64_C(1) << open;
            weighted |= (uint64_t)(solver->weights.of_tile[tile] != 0) << open;
        }
    }
    return turns == weighted;
}

bool wfc_fence(wfc_solver *solver) {
    if (!every_turn_has_weight(solver)) {
        return true;
    }
    const wfc_constraint_scene *scene = &solver->constraints.scene;
    wfc_wave *wave = &solver->wave;
    uint32_t gates = count_given_gates(scene);
    wfc_tour tour = wfc_tour_begin(wave->cell_count, WFC_TOUR_GLOBAL, &solver->random);
    for (uint32_t cell = 0; wfc_tour_next(&tour, &cell);) {
        for (uint32_t faces = wfc_outer_faces(wave, cell); faces != 0; faces &= faces - 1) {
            const uint32_t face = wfc_lowest_bit(faces);
            if (gates < GATES) {
                gates += choose(solver, cell, scene->open[face]);
            } else {
                choose(solver, cell, scene->shut[face]);
            }
        }
    }
    wave->counters.work += wave->cell_count;
    return wfc_propagate(solver, solver->lookahead);
}

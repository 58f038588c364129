/* What a complete search adds to meet whole-grid constraints. Each step reads the whole grid, so
 * this is for small problems and for proofs; mend.c is the fast way. */
#include "solve/state.h"

#include "rules/rules_internal.h"

bool wfc_enforce_constraints(wfc_solver *solver) {
    const size_t count = solver->constraints.count;
    const wfc_queue *queue = &solver->wave.queue;
    for (size_t i = 0, settled = 0; settled < count; i = (i + 1) % count) {
        wfc_constraint_state *constraint = &solver->constraints.items[i];
        if (!constraint->kind->viable(constraint) || !constraint->kind->narrow(constraint)) {
            solver->failure = constraint->blame;
            return false;
        }
        settled = queue->head == queue->tail ? settled + 1 : 0;
        if (!wfc_propagate(solver, solver->lookahead)) {
            return false;
        }
    }
    return true;
}

bool wfc_are_twins(const wfc_solver *solver, uint32_t a, uint32_t b) {
    const wfc_rules *rules = solver->rules;
    bool alike = memcmp(rules->tiles[a].links, rules->tiles[b].links, WFC_MAX_FACES) == 0;
    for (uint32_t face = 0; alike && face < rules->face_count; face++) {
        alike = wfc_class_of(rules, a, face) == wfc_class_of(rules, b, face);
    }
    for (size_t i = 0; alike && i < solver->constraints.count; i++) {
        const uint64_t *tiles = solver->constraints.items[i].tiles;
        alike = tiles == NULL || wfc_bits_has(tiles, a) == wfc_bits_has(tiles, b);
    }
    return alike;
}

bool wfc_ban_twins(wfc_solver *solver, uint32_t cell, wfc_tile_id tile) {
    wfc_tile_id *tiles = solver->drawer.tiles;
    const uint32_t count = wfc_solver_options(solver, cell, tiles);
    bool some_left = true;
    for (uint32_t i = 0; some_left && i < count; i++) {
        some_left =
            !wfc_are_twins(solver, tile, tiles[i]) || wfc_wave_ban(&solver->wave, cell, tiles[i]);
    }
    return some_left;
}

uint32_t wfc_tightest_cell(wfc_solver *solver) {
    wfc_wave *wave = &solver->wave;
    uint32_t tightest = WFC_NO_CELL;
    uint64_t least = UINT64_MAX;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        if (!wfc_is_decided(wave, cell)) {
            const uint64_t tiles = wfc_solver_options(solver, cell, solver->drawer.tiles);
            const uint64_t rank = tiles << 32 | wfc_random_below(&solver->random, UINT32_MAX);
            tightest = rank < least ? cell : tightest;
            least = rank < least ? rank : least;
        }
    }
    wave->counters.work += (uint64_t)wave->cell_count * wave->words / 2;
    return tightest;
}

/* What the problem settles before any choice: removed cells, pins, borders, and their effects. */
#include "solve/state.h"

#include "rules/rules_internal.h"

enum {
    BATCH = 4096, /* cells queued at once, so that the queue stays small */
};

typedef struct givens {
    wfc_solver *solver;
    const wfc_problem *problem;
    uint64_t *usable; /* the tiles that may stand anywhere at all */
    uint64_t *set;    /* scratch */
} givens;

static bool give(const givens *self, wfc_constraint constraint, wfc_conflict where,
                 const uint64_t *tiles) {
    const wfc_wave *wave = &self->solver->wave;
    uint64_t *domain = wfc_domain(wave, where.cell);
    if (!wfc_is_removed(wave, where.cell) && !wfc_bits_meet(domain, tiles, wave->words)) {
        wfc_blame_cell(self->solver, constraint, where);
        return false;
    }
    wfc_bits_keep(domain, tiles, wave->words);
    return true;
}

static wfc_conflict inside(uint32_t cell) {
    return (wfc_conflict){cell, WFC_MAX_FACES, WFC_NO_CELL};
}

static void clear_set(const givens *self) {
    wfc_bits_only(self->set, 0, self->solver->wave.words);
    wfc_bits_remove(self->set, 0);
}

static void fill_cells(const givens *self) {
    wfc_wave *wave = &self->solver->wave;
    clear_set(self);
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        wfc_bits_copy(wfc_domain(wave, cell), wfc_is_removed(wave, cell) ? self->set : self->usable,
                      wave->words);
    }
}

static bool apply_restrictions(const givens *self) {
    for (size_t i = 0; i < self->problem->restriction_count; i++) {
        const wfc_restriction *restriction = &self->problem->restrictions[i];
        clear_set(self);
        wfc_bits_add_all(self->set, restriction->tiles.tiles, restriction->tiles.count);
        for (size_t k = 0; k < restriction->cells.count; k++) {
            if (!give(self, WFC_CONSTRAINT_RESTRICTION, inside(restriction->cells.cells[k]),
                      self->set)) {
                return false;
            }
        }
    }
    return true;
}

static bool apply_hook(const givens *self) {
    const wfc_hooks *hooks = &self->problem->hooks;
    const wfc_wave *wave = &self->solver->wave;
    for (uint32_t cell = 0; hooks->rule_out != NULL && cell < wave->cell_count; cell++) {
        clear_set(self);
        for (uint32_t tile = 0; tile < self->solver->rules->tile_count; tile++) {
            if (wfc_bits_has(wfc_domain(wave, cell), tile) &&
                !hooks->rule_out(hooks->context, cell, (wfc_tile_id)tile)) {
                wfc_bits_add(self->set, tile);
            }
        }
        if (!give(self, WFC_CONSTRAINT_RESTRICTION, inside(cell), self->set)) {
            return false;
        }
    }
    return true;
}

/* `whole` has a set for each face: the tiles that are not cut in two if nothing lies against it. */
static bool close_cell(const givens *self, uint32_t cell, const uint64_t *whole) {
    const wfc_wave *wave = &self->solver->wave;
    const wfc_link_rules *links = &self->problem->links;
    const bool loops = links->loops || links->single_loop;
    const wfc_contacts contacts = wfc_contacts_of(wave, cell);
    const uint32_t *neighbours = contacts.at_face;
    for (uint32_t face = 0; face < wave->topology.face_count; face++) {
        const wfc_conflict where = {cell, face, WFC_NO_CELL};
        const bool shut = loops ? neighbours[face] != 1 : links->closed && neighbours[face] == 0;
        if ((neighbours[face] == 0 &&
             !give(self, WFC_CONSTRAINT_RESTRICTION, where, whole + (size_t)face * wave->words)) ||
            (shut && !give(self, loops ? WFC_CONSTRAINT_LOOPS : WFC_CONSTRAINT_CLOSED, where,
                           self->solver->constraints.scene.shut[face]))) {
            return false;
        }
    }
    return true;
}

static bool apply_borders(const givens *self) {
    const wfc_rules *rules = self->solver->rules;
    const wfc_wave *wave = &self->solver->wave;
    const wfc_link_rules *links = &self->problem->links;
    uint64_t *whole = wfc_pool_zeroed(wave->pool, WFC_MAX_FACES, wave->words * sizeof *whole);
    bool needed = links->closed || links->loops || links->single_loop;
    for (uint32_t tile = 0; whole != NULL && tile < rules->tile_count; tile++) {
        needed |= rules->tiles[tile].inner_faces != 0;
        for (uint32_t face = 0; face < rules->face_count; face++) {
            if ((rules->tiles[tile].inner_faces >> face & 1U) == 0) {
                wfc_bits_add(whole + (size_t)face * wave->words, tile);
            }
        }
    }
    bool possible = whole != NULL;
    for (uint32_t cell = 0; needed && possible && cell < wave->cell_count; cell++) {
        possible = close_cell(self, cell, whole);
    }
    wfc_pool_free(wave->pool, whole);
    return possible;
}

static uint32_t faces_onto_itself(const wfc_wave *wave, uint32_t cell) {
    uint32_t faces = 0;
    for (uint32_t k = 0; k < wfc_arc_count(wave, cell); k++) {
        const wfc_arc arc = wfc_arc_of(wave, cell, k);
        faces |= (uint32_t)(arc.cell == cell) << arc.face;
    }
    return faces;
}

/* A cell that is its own neighbour needs a tile that fits itself. Propagation would accept any two
 * tiles that fit each other, until the cell was decided. */
static bool fit_themselves(const givens *self, uint32_t face) {
    const wfc_rules *rules = self->solver->rules;
    const wfc_wave *wave = &self->solver->wave;
    clear_set(self);
    for (uint32_t tile = 0; tile < rules->tile_count; tile++) {
        if (wfc_fits_itself(rules, tile, face)) {
            wfc_bits_add(self->set, tile);
        }
    }
    bool possible = true;
    for (uint32_t cell = 0; possible && cell < wave->cell_count; cell++) {
        possible =
            (faces_onto_itself(wave, cell) >> face & 1U) == 0 ||
            give(self, WFC_CONSTRAINT_ADJACENCY, (wfc_conflict){cell, face, cell}, self->set);
    }
    return possible;
}

/* A lattice meets itself across an axis that wraps at size 1, so its first cell speaks for all. */
static bool apply_self_edges(const givens *self) {
    const wfc_wave *wave = &self->solver->wave;
    const uint32_t distinct = wave->topology.first_arc != NULL ? wave->cell_count : 1;
    uint32_t faces = 0;
    for (uint32_t cell = 0; cell < distinct; cell++) {
        faces |= faces_onto_itself(wave, cell);
    }
    bool possible = true;
    for (uint32_t face = 0; possible && face < wave->topology.face_count; face += 2) {
        possible = (faces >> face & 1U) == 0 || fit_themselves(self, face);
    }
    return possible;
}

/* Whether a cell that has all of `tiles` left bans none of them from its neighbours. */
static bool supports_itself(const wfc_rules *rules, wfc_tile_set tiles, const uint64_t *as_bits) {
    bool supported = true;
    for (uint32_t i = 0; supported && i < tiles.count * rules->face_count; i++) {
        const wfc_tile_set others = wfc_rules_supports(rules, tiles.tiles[i / rules->face_count],
                                                       (wfc_face)(i % rules->face_count));
        supported = false;
        for (uint32_t k = 0; !supported && k < others.count; k++) {
            supported = wfc_bits_has(as_bits, others.tiles[k]);
        }
    }
    return supported;
}

static bool propagate_all(const givens *self) {
    wfc_solver *solver = self->solver;
    wfc_wave *wave = &solver->wave;
    const wfc_tile_set usable = {solver->drawer.tiles,
                                 wfc_bits_list(self->usable, wave->words, solver->drawer.tiles)};
    const bool quiet = usable.count > 0 && supports_itself(solver->rules, usable, self->usable);
    const uint8_t key = (uint8_t)wfc_key(
        wave->weights, wfc_sum_bytes(wave->weights, self->usable, wave->words), usable.count);
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        if (quiet && wfc_bits_equal(wfc_domain(wave, cell), self->usable, wave->words)) {
            wave->cells[cell].key = key;
            wave->undecided += key != WFC_KEY_DECIDED;
        } else {
            wfc_wave_enqueue(wave, cell);
        }
        if (wave->queue.tail >= BATCH && !wfc_propagate(solver, WFC_LOOK_EVERYWHERE)) {
            return false;
        }
    }
    return wfc_propagate(solver, WFC_LOOK_EVERYWHERE);
}

void wfc_apply_givens(wfc_solver *solver, const wfc_problem *problem) {
    wfc_constraints *constraints = &solver->constraints;
    const givens self = {solver, problem, constraints->usable, constraints->scene.scratch};
    solver->failure = constraints->blame;
    fill_cells(&self);
    if (!constraints->impossible && apply_restrictions(&self) && apply_hook(&self) &&
        apply_borders(&self) && apply_self_edges(&self) && propagate_all(&self) &&
        wfc_constraints_viable(constraints, &solver->failure)) {
        wfc_first_wave_keep(&solver->first, &solver->wave);
        solver->first_failure = wfc_failure_at(WFC_CONSTRAINT_ADJACENCY, WFC_NO_CELL);
    } else {
        solver->first_failure = solver->failure;
        solver->first_failure.cause = WFC_CAUSE_PROPAGATION;
    }
}

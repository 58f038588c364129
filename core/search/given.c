/* What the problem settles before any choice: removed cells, pins, borders, and their effects. */
#include "search/search.h"

#include "rules/rules_internal.h"

typedef struct givens {
    wfc_search *search;
    const wfc_problem *problem;
    uint64_t *usable; /* the tiles that may stand anywhere at all */
    uint64_t *set;    /* scratch */
} givens;

static bool give(const givens *self, wfc_constraint constraint, wfc_conflict where,
                 const uint64_t *tiles) {
    const wfc_wave *wave = &self->search->wave;
    uint64_t *domain = wfc_domain(wave, where.cell);
    if (!wfc_is_removed(wave, where.cell) && !wfc_bits_meet(domain, tiles, wave->words)) {
        wfc_blame_cell(self->search, constraint, where);
        return false;
    }
    wfc_bits_keep(domain, tiles, wave->words);
    return true;
}

static wfc_conflict inside(uint32_t cell) {
    return (wfc_conflict){cell, WFC_MAX_FACES, WFC_NO_CELL};
}

static void clear_set(const givens *self) {
    wfc_bits_clear(self->set, self->search->wave.words);
}

/* With `set` empty. */
static void fill_cells(void *data, uint32_t begin, uint32_t end) {
    const givens *self = data;
    const wfc_wave *wave = &self->search->wave;
    const uint32_t words = wave->words;
    for (uint32_t cell = begin; cell < end; cell++) {
        wfc_bits_copy(wave->domains + (size_t)cell * words,
                      wfc_is_removed(wave, cell) ? self->set : self->usable, words);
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
    const wfc_wave *wave = &self->search->wave;
    for (uint32_t cell = 0; hooks->rule_out != NULL && cell < wave->cell_count; cell++) {
        clear_set(self);
        for (uint32_t tile = 0; tile < self->search->rules->tile_count; tile++) {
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

/* For a face that has no neighbour, or several. */
static bool close_face(const givens *self, wfc_conflict where, uint32_t neighbours) {
    for (uint32_t i = 0; i < self->search->rules->network_count; i++) {
        const wfc_scene_network *network = &self->search->constraints.scene.networks[i];
        const bool loops = network->rules.loops || network->rules.single_loop;
        if ((loops || (network->rules.closed && neighbours == 0)) &&
            !give(self, loops ? WFC_CONSTRAINT_LOOPS : WFC_CONSTRAINT_CLOSED, where,
                  network->links.shut[where.face])) {
            self->search->failure.rule = i;
            return false;
        }
    }
    return true;
}

/* `whole` has a set for each face: the tiles that are not cut in two if nothing lies against it. */
static bool close_cell(const givens *self, uint32_t cell, const uint64_t *whole) {
    const wfc_wave *wave = &self->search->wave;
    const wfc_contacts contacts = wfc_contacts_of(wave, cell);
    for (uint32_t face = 0; face < wave->topology.face_count; face++) {
        const wfc_conflict where = {cell, face, WFC_NO_CELL};
        const uint32_t neighbours = contacts.at_face[face];
        if ((neighbours == 0 &&
             !give(self, WFC_CONSTRAINT_RESTRICTION, where, whole + (size_t)face * wave->words)) ||
            (neighbours != 1 && !close_face(self, where, neighbours))) {
            return false;
        }
    }
    return true;
}

/* A bit for each shape of cell that is sure to have one neighbour against every face. */
static uint64_t inland_shapes(const givens *self) {
    const wfc_wave *wave = &self->search->wave;
    const wfc_topology *topology = &wave->topology;
    const bool regular =
        topology->first_arc == NULL && self->search->constraints.scene.present == wave->cell_count;
    uint64_t shapes = 0;
    for (uint32_t shape = 0; regular && shape < WFC_SHAPES; shape++) {
        bool inland = true;
        for (uint32_t face = 0; face < topology->face_count; face++) {
            inland &= topology->offsets[shape][face] < (int32_t)wave->cell_count;
        }
        shapes |= (uint64_t)inland << shape;
    }
    return shapes;
}

static bool apply_borders(const givens *self) {
    const wfc_rules *rules = self->search->rules;
    const wfc_wave *wave = &self->search->wave;
    uint64_t *whole = wfc_pool_zeroed(wave->pool, WFC_MAX_FACES, wave->words * sizeof *whole);
    bool needed = false;
    for (uint32_t i = 0; i < rules->network_count; i++) {
        const wfc_link_rules *links = &self->search->constraints.scene.networks[i].rules;
        needed |= links->closed || links->loops || links->single_loop;
    }
    for (uint32_t tile = 0; whole != NULL && tile < rules->tile_count; tile++) {
        needed |= rules->tiles[tile].inner_faces != 0;
        for (uint32_t face = 0; face < rules->face_count; face++) {
            if ((rules->tiles[tile].inner_faces >> face & 1U) == 0) {
                wfc_bits_add(whole + (size_t)face * wave->words, tile);
            }
        }
    }
    bool possible = whole != NULL;
    const uint64_t inland = inland_shapes(self);
    for (uint32_t cell = 0; needed && possible && cell < wave->cell_count; cell++) {
        possible = (inland >> (wave->cells[cell].flags & WFC_CELL_SHAPE) & 1U) != 0 ||
                   close_cell(self, cell, whole);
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
    const wfc_rules *rules = self->search->rules;
    const wfc_wave *wave = &self->search->wave;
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
    const wfc_wave *wave = &self->search->wave;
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

static bool propagate_constraints(wfc_search *search) {
    const wfc_constraints *constraints = &search->constraints;
    const wfc_scope whole = {NULL, search->wave.cell_count};
    const size_t count = constraints->count_with_implied;
    for (size_t i = 0, settled = 0; settled < count; i = (i + 1) % count) {
        wfc_constraint_state *item = &constraints->items[i];
        const bool possible = item->kind->propagate(item, whole, WFC_OPENING);
        settled = search->wave.queue.tail == 0 ? settled + 1 : 0;
        if (!possible) {
            search->failure = item->blame;
        }
        if (!possible || !wfc_search_propagate(search, WFC_LOOK_EVERYWHERE)) {
            return false;
        }
    }
    return true;
}

void wfc_apply_givens(wfc_search *search, const wfc_problem *problem) {
    wfc_constraints *constraints = &search->constraints;
    givens self = {search, problem, constraints->scene.usable, constraints->scene.scratch};
    search->failure = constraints->blame;
    clear_set(&self);
    wfc_run_spans(&search->options.threads, fill_cells, &self, search->wave.cell_count);
    if (!constraints->impossible && apply_restrictions(&self) && apply_hook(&self) &&
        apply_borders(&self) && apply_self_edges(&self) && wfc_propagate_first_wave(search) &&
        propagate_constraints(search)) {
        wfc_first_wave_keep(&search->first, &search->wave);
        search->first_failure = wfc_failure_at(WFC_CONSTRAINT_ADJACENCY, WFC_NO_CELL);
    } else {
        search->first_failure = search->failure;
        search->first_failure.cause = WFC_CAUSE_PROPAGATION;
    }
    search->first_work = search->wave.counters.work;
}

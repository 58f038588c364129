/* From a conflict to its cause, as in a clause-learning SAT solver, but with sets of tiles.
 *
 * A conflict is a list of cells, each with tiles that it misses. Each of those tiles was banned for
 * some reason, which is again such a list. Putting reasons in place of bans, the latest first, ends
 * at a list in which one cell alone has lost tiles since the last choice. That list is the nogood.
 */
#include "search/search.h"

#include "rules/rules_internal.h"

typedef struct analysis {
    wfc_search *search;
    wfc_wave *wave;
    wfc_block *block;
    wfc_implications *graph;
    uint32_t floor; /* the record of the latest choice that took part */
    uint32_t open;  /* variables whose culprit is that or later */
} analysis;

/* The latest of a cell's records, from `record` back, that took away one of `tiles`; or 0. */
static uint32_t find_culprit(const analysis *self, uint32_t record, const uint64_t *tiles) {
    while (
        record != 0 &&
        !wfc_bits_meet(wfc_record_domain(self->wave, wfc_mark_of(self->graph, self->wave, record)),
                       tiles, self->wave->words)) {
        record = self->graph->records[record].previous;
    }
    return record;
}

static void set_culprit(analysis *self, wfc_variable *variable, uint32_t record) {
    self->open += (uint32_t)(record >= self->floor) - (uint32_t)(variable->culprit >= self->floor);
    variable->culprit = record;
}

static void lacks(void *context, uint32_t cell, const uint64_t *tiles) {
    analysis *self = context;
    wfc_wave *wave = self->wave;
    const uint32_t index = wfc_variable_of(self->graph, wave, cell);
    if (index == WFC_NO_VARIABLE) {
        return;
    }
    wfc_variable *variable = &self->graph->variables[index];
    if (!variable->involved) {
        if (!wfc_numbers_add(&self->block->involved, index, wave->pool)) {
            return;
        }
        variable->involved = true;
    }
    wfc_bits_unite(wfc_missed(self->graph, wave, index), tiles, wave->words);
    set_culprit(self, variable,
                wfc_max(variable->culprit, find_culprit(self, variable->last, tiles)));
    wave->counters.work += wave->words + 1;
}

/* The tiles that may lie against this face of any of `tiles`. */
static void find_supports(const analysis *self, const uint64_t *tiles, uint32_t face,
                          uint64_t *supports) {
    const wfc_rules *rules = self->search->rules;
    const wfc_masks masks = self->block->supports;
    const uint32_t words = self->wave->words;
    bool *seen = self->block->class_seen;
    wfc_tile_id *listed = self->search->drawer.tiles;
    const uint32_t count = wfc_bits_list(tiles, words, listed);
    wfc_bits_clear(supports, words);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t class_id = wfc_class_of(rules, listed[i], face);
        for (uint32_t k = masks.first[class_id]; !seen[class_id] && k < masks.first[class_id + 1];
             k++) {
            supports[masks.words[k].index - face * words] |= masks.words[k].bits;
        }
        seen[class_id] = true;
    }
    if (self->block->exceptions != NULL) {
        wfc_unite_exceptions(self->block->exceptions, (wfc_tile_set){listed, count}, face,
                             supports);
    }
    for (uint32_t i = 0; i < count; i++) {
        seen[wfc_class_of(rules, listed[i], face)] = false;
    }
    self->wave->counters.work += count / 4;
}

/* The same, as the cell at the end of an arc has them. */
static void find_supports_along(const analysis *self, const uint64_t *tiles, wfc_arc arc,
                                uint64_t *supports) {
    uint64_t seen[WFC_MOST_DOMAIN_WORDS];
    find_supports(self, tiles, arc.face, wfc_arc_is_turned(arc) ? seen : supports);
    if (wfc_arc_is_turned(arc)) {
        wfc_set_across(&self->wave->topology, arc, seen, self->wave->words, supports);
    }
}

static void explain_nogood(analysis *self, uint32_t number, uint32_t except) {
    wfc_nogoods *nogoods = &self->block->nogoods;
    wfc_nogood *nogood = &nogoods->items[number];
    nogood->used = self->block->conflicts;
    for (uint32_t i = 0; i < nogood->size; i++) {
        const uint64_t *term = wfc_term(nogoods, self->wave, nogood, i);
        if ((uint32_t)*term != except) {
            lacks(self, (uint32_t)*term, term + 1);
        }
    }
}

static void explain_constraint(analysis *self, uint32_t number, uint32_t cell,
                               const uint64_t *tiles) {
    wfc_constraint_state *item = &self->search->constraints.items[number];
    const wfc_scope scope = wfc_block_scope(self->search);
    self->block->assumed |= scope.cells != NULL;
    item->kind->explain(item, scope, cell, tiles, (wfc_explanation){lacks, self});
}

static void explain_rejection(analysis *self, size_t mark) {
    const wfc_block *block = self->block;
    uint64_t *others = block->sets + self->wave->words;
    for (size_t i = 0; i < block->level_count && block->levels[i].mark < mark; i++) {
        wfc_bits_copy(others, wfc_record_domain(self->wave, block->levels[i].mark),
                      self->wave->words);
        wfc_bits_remove(others, block->levels[i].tile);
        lacks(self, wfc_record_cell(self->wave, block->levels[i].mark), others);
    }
}

/* Puts a record's reason in place of the tiles that it took away. */
static void resolve(analysis *self, uint32_t record) {
    wfc_wave *wave = self->wave;
    const wfc_implication implication = self->graph->records[record];
    const size_t mark = wfc_mark_of(self->graph, wave, record);
    uint64_t *missed = wfc_missed(self->graph, wave, implication.variable);
    uint64_t *lost = self->block->sets;
    wfc_bits_copy(lost, missed, wave->words);
    wfc_bits_keep(lost, wfc_record_domain(wave, mark), wave->words);
    wfc_bits_subtract(missed, lost, wave->words);
    set_culprit(self, &self->graph->variables[implication.variable],
                find_culprit(self, implication.previous, missed));

    const wfc_reason reason = wfc_record_reason(wave, mark);
    const uint32_t cell = wfc_record_cell(wave, mark);
    if (reason < WFC_REASON_NOGOOD) {
        const wfc_arc arc =
            wave->topology.first_arc
                ? wfc_reverse_of(&wave->topology, reason)
                : wfc_straight_arc(reason % WFC_MAX_CELLS, reason / WFC_MAX_CELLS ^ 1U);
        find_supports_along(self, lost, arc, lost + wave->words);
        lacks(self, arc.cell, lost + wave->words);
    } else if (reason < WFC_REASON_CONSTRAINT) {
        explain_nogood(self, reason - WFC_REASON_NOGOOD, cell);
    } else if (reason < WFC_REASON_REJECTION) {
        wfc_wave_undo(wave, mark);
        explain_constraint(self, reason - WFC_REASON_CONSTRAINT, cell, lost);
    } else if (reason == WFC_REASON_REJECTION) {
        explain_rejection(self, mark);
    } else {
        self->block->assumed = true;
    }
}

/* The arc into the emptied cell, and what it supports there. Turned edges can give several that
 * arrive at one face, of which one left nothing. */
static wfc_arc find_conflict_arc(const analysis *self, uint64_t *supported) {
    const wfc_wave *wave = self->wave;
    const wfc_conflict conflict = wave->conflict;
    const uint64_t *tiles = wfc_domain(wave, conflict.neighbour);
    for (uint32_t k = 0; wave->topology.turned && k < wfc_arc_count(wave, conflict.neighbour);
         k++) {
        const wfc_arc arc = wfc_arc_of(wave, conflict.neighbour, k);
        if (arc.cell == conflict.cell && arc.back == conflict.face) {
            find_supports_along(self, tiles, arc, supported);
            if (!wfc_bits_meet(supported, wfc_domain(wave, arc.cell), wave->words)) {
                return arc;
            }
        }
    }
    find_supports(self, tiles, conflict.face ^ 1U, supported);
    return wfc_straight_arc(conflict.cell, conflict.face ^ 1U);
}

/* The emptied cell misses all that its neighbour supports. The neighbour misses the tiles that
 * would support anything else. */
static void explain_adjacency(analysis *self) {
    const wfc_wave *wave = self->wave;
    const wfc_conflict conflict = wave->conflict;
    uint64_t *supported = self->block->sets;
    uint64_t *others = supported + wave->words;
    const wfc_arc arc = find_conflict_arc(self, supported);
    wfc_bits_copy(others, self->search->constraints.scene.usable, wave->words);
    wfc_bits_subtract(others, supported, wave->words);
    lacks(self, conflict.cell, supported);
    find_supports_along(self, others, wfc_arc_reversed(conflict.neighbour, arc), supported);
    lacks(self, conflict.neighbour, supported);
}

static void explain_change_limit(analysis *self) {
    const wfc_block *block = self->block;
    for (size_t i = 0; i < block->region.count; i++) {
        if (!wfc_bits_has(wfc_domain(self->wave, block->region.cells[i]), block->old_tiles[i])) {
            wfc_bits_only(block->sets, block->old_tiles[i], self->wave->words);
            lacks(self, block->region.cells[i], block->sets);
        }
    }
}

static void explain_failure(analysis *self) {
    const wfc_reason failed = self->block->failed;
    if (failed == WFC_FAILED_ADJACENCY) {
        explain_adjacency(self);
    } else if (failed == WFC_FAILED_CHANGE_LIMIT) {
        explain_change_limit(self);
    } else if (failed < WFC_REASON_CONSTRAINT) {
        explain_nogood(self, failed - WFC_REASON_NOGOOD, WFC_NO_CELL);
    } else {
        explain_constraint(self, failed - WFC_REASON_CONSTRAINT, WFC_NO_CELL, NULL);
    }
}

static uint32_t culprit_of(const analysis *self, size_t index) {
    return self->graph->variables[self->block->involved.items[index]].culprit;
}

/* Brings the variable with the latest culprit, of those from `index` on, to that place. */
static uint32_t bring_latest_to(const analysis *self, size_t index) {
    const wfc_numbers *involved = &self->block->involved;
    for (size_t i = index + 1; i < involved->count; i++) {
        if (culprit_of(self, i) > culprit_of(self, index)) {
            const uint32_t variable = involved->items[i];
            involved->items[i] = involved->items[index];
            involved->items[index] = variable;
        }
    }
    return index < involved->count ? culprit_of(self, index) : 0;
}

/* How many choices had been made when a record was. */
static size_t level_of(const analysis *self, uint32_t record) {
    size_t low = 0;
    size_t high = record == 0 ? 0 : self->block->level_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (self->block->levels[middle].mark <= wfc_mark_of(self->graph, self->wave, record)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Resolves the latest culprits until only so many are left at or above `floor`. */
static void resolve_down_to(analysis *self, uint32_t floor, uint32_t left) {
    uint32_t record = bring_latest_to(self, 0);
    self->floor = floor;
    self->open = 0;
    for (size_t i = 0; i < self->block->involved.count; i++) {
        self->open += culprit_of(self, i) >= floor;
    }
    for (; self->open > left && !self->wave->pool->failed; record--) {
        if (self->graph->variables[self->graph->records[record].variable].culprit == record) {
            resolve(self, record);
        }
    }
}

/* Traces every conflict of the block back through the bans that needed no choice. What is still
 * missed then was gone before the block began. */
static void find_blame(analysis *self) {
    wfc_block *block = self->block;
    wfc_wave *wave = self->wave;
    if (block->level_count > 0) {
        wfc_backjump(self->search, 0);
    }
    for (uint32_t i = 0; i < self->graph->variable_count; i++) {
        const uint32_t cell = self->graph->variables[i].cell;
        wfc_bits_copy(block->sets, wfc_ever_missed(self->graph, wave, i), wave->words);
        wfc_bits_subtract(block->sets, wfc_domain(wave, cell), wave->words);
        if (wfc_bits_any(block->sets, wave->words)) {
            lacks(self, cell, block->sets);
        }
    }
    resolve_down_to(self, 1, 0);
    for (size_t i = 0; i < block->involved.count; i++) {
        const uint32_t cell = self->graph->variables[block->involved.items[i]].cell;
        if (wfc_scene_permits(&self->search->constraints.scene, cell,
                              wfc_missed(self->graph, wave, block->involved.items[i]))) {
            wfc_numbers_add(&block->blamed, cell, wave->pool);
        }
    }
    wfc_undo(self->search, self->graph->base);
}

/* The latest culprits are tried first. */
static void note_recent(const analysis *self) {
    wfc_numbers *recent = &self->block->recent;
    const size_t most = WFC_RECENT_CELLS;
    if (recent->count > 2 * most) {
        memmove(recent->items, recent->items + recent->count - most, most * sizeof *recent->items);
        recent->count = most;
    }
    for (size_t i = self->block->involved.count; i-- > 0;) {
        wfc_variable *variable = &self->graph->variables[self->block->involved.items[i]];
        if (variable->last != 0) {
            wfc_numbers_add(recent, variable->cell, self->wave->pool);
        }
    }
}

/* Leaves out the cells that lost their tiles before any choice, and puts first the two that lost
 * them last. Returns the number of terms. */
static uint32_t order_terms(const analysis *self) {
    const wfc_numbers *involved = &self->block->involved;
    const uint32_t first_choice =
        wfc_record_at(self->graph, self->wave, self->block->levels[0].mark);
    uint32_t count = 0;
    for (size_t i = 0; i < involved->count; i++) {
        if (culprit_of(self, i) >= first_choice) {
            const uint32_t variable = involved->items[i];
            involved->items[i] = involved->items[count];
            involved->items[count++] = variable;
        }
    }
    bring_latest_to(self, 0);
    bring_latest_to(self, 1);
    return count;
}

/* A long jump would undo much that has nothing to do with the conflict, so it goes back one level
 * only. If the cause lies further back, the next conflict is traced there. */
static void learn_and_jump(analysis *self, size_t level) {
    wfc_block *block = self->block;
    wfc_wave *wave = self->wave;
    resolve_down_to(self, wfc_record_at(self->graph, wave, block->levels[level - 1].mark), 1);
    note_recent(self);
    const uint32_t size = order_terms(self);
    if (wave->pool->failed ||
        !wfc_nogoods_add(&block->nogoods, self->graph, wave, block->involved.items, size)) {
        return;
    }
    const size_t asserting = size > 1 ? level_of(self, culprit_of(self, 1)) : 0;
    wfc_backjump(self->search, level - asserting <= WFC_LONGEST_JUMP ? asserting : level - 1);
    wfc_nogood *nogood = &block->nogoods.items[block->nogoods.count - 1];
    const uint64_t *term = wfc_term(&block->nogoods, wave, nogood, 0);
    nogood->used = block->conflicts;
    wave->trail.reason = WFC_REASON_NOGOOD + block->nogoods.count - 1;
    wfc_wave_narrow(wave, (uint32_t)*term, term + 1);
}

static void end_analysis(const analysis *self) {
    wfc_numbers *involved = &self->block->involved;
    for (size_t i = 0; i < involved->count; i++) {
        const uint32_t index = involved->items[i];
        uint64_t *missed = wfc_missed(self->graph, self->wave, index);
        wfc_bits_unite(wfc_ever_missed(self->graph, self->wave, index), missed, self->wave->words);
        wfc_bits_clear(missed, self->wave->words);
        self->graph->variables[index].involved = false;
        self->graph->variables[index].culprit = 0;
    }
    involved->count = 0;
}

static bool prepare(wfc_search *search) {
    wfc_block *block = &search->block;
    wfc_pool *pool = &search->pool;
    if (block->sets == NULL) {
        block->supports = wfc_support_masks(search->rules, search->wave.words, pool);
        block->exceptions = wfc_exceptions_create(search->rules, search->wave.words, pool);
        block->class_seen =
            wfc_pool_zeroed(pool, wfc_class_count(search->rules), sizeof *block->class_seen);
        block->sets =
            pool->failed ? NULL : wfc_pool_array(pool, 2, search->wave.words * sizeof *block->sets);
    }
    block->conflicts++;
    wfc_index_region(search);
    return !pool->failed && wfc_implications_update(&block->graph, &search->wave);
}

bool wfc_learn(wfc_search *search) {
    wfc_block *block = &search->block;
    analysis self = {search, &search->wave, block, &block->graph, .floor = UINT32_MAX};
    if (!prepare(search)) {
        return false;
    }
    explain_failure(&self);
    const size_t level = level_of(&self, bring_latest_to(&self, 0));
    if (level > 0) {
        learn_and_jump(&self, level);
    } else if (block->plan.blame) {
        find_blame(&self);
    }
    end_analysis(&self);
    return level > 0 && !search->pool.failed;
}

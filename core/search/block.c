#include "search/search.h"

static bool is_whole(const wfc_block *block) {
    return block->plan.order == WFC_BLOCK_WHOLE;
}

wfc_scope wfc_block_scope(const wfc_search *search) {
    const wfc_block *block = &search->block;
    return is_whole(block) ? (wfc_scope){NULL, search->wave.cell_count}
                           : (wfc_scope){block->region.cells, (uint32_t)block->region.count};
}

static bool is_repair(const wfc_search *search) {
    return !search->full && !is_whole(&search->block);
}

/* A repair has buckets of its own, so that it draws no cell of the first pass's front. */
static void swap_buckets(wfc_search *search) {
    const wfc_buckets other = search->block.buckets;
    search->block.buckets = search->wave.buckets;
    search->wave.buckets = other;
    search->wave.buckets.cells = search->wave.cells;
    search->wave.buckets.pool = &search->pool;
    search->block.swapped = !search->block.swapped;
}

static void return_buckets(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    swap_buckets(search);
    for (size_t mark = search->block.mark; mark < wave->trail.length;
         mark += wfc_record_words(wave)) {
        const wfc_cell cell = wave->cells[wfc_record_cell(wave, mark)];
        if ((cell.flags & WFC_CELL_ADMITTED) != 0) {
            wfc_buckets_push(&wave->buckets, wfc_record_cell(wave, mark), cell.key);
        }
    }
    wave->buckets.widened = true;
}

void wfc_block_close(wfc_search *search, wfc_block_state state) {
    wfc_block *block = &search->block;
    wfc_wave *wave = &search->wave;
    if (state != WFC_BLOCK_KEPT && !is_whole(block)) {
        wfc_undo(search, block->mark);
    }
    if (block->swapped) {
        return_buckets(search);
    }
    wfc_forget_decisions(search);
    wave->trail.recording = block->was_recording;
    wave->trail.explaining = false;
    wave->trail.reason = WFC_REASON_CHOICE;
    wave->ordering = WFC_CELL_ADMITTED;
    block->state = state;
}

void wfc_backjump(wfc_search *search, size_t levels) {
    wfc_block *block = &search->block;
    const wfc_level first_undone = block->levels[levels];
    search->wave.counters.backtracks += is_whole(block);
    wfc_undo(search, first_undone.mark);
    block->level_count = levels;
    block->cursor = first_undone.cursor;
    block->constrained = first_undone.mark;
    block->recent_open = true;
    if (block->conflicts > 0 && wfc_implications_update(&block->graph, &search->wave)) {
        block->watched = block->graph.record_count;
    }
}

static bool propagate_nogoods(wfc_search *search) {
    wfc_block *block = &search->block;
    bool sound = wfc_implications_update(&block->graph, &search->wave);
    while (sound && block->watched < block->graph.record_count) {
        sound = wfc_nogoods_propagate(&block->nogoods, &block->graph, &search->wave,
                                      block->graph.records[++block->watched].variable);
    }
    block->failed = WFC_REASON_NOGOOD + block->nogoods.broken;
    return sound;
}

static bool propagate_constraints(wfc_search *search) {
    wfc_block *block = &search->block;
    const size_t mark = block->constrained;
    block->constrained = search->wave.trail.length;
    for (uint32_t i = 0; i < search->constraints.count_with_implied; i++) {
        wfc_constraint_state *item = &search->constraints.items[i];
        search->wave.trail.reason = block->failed = WFC_REASON_CONSTRAINT + i;
        if (item->enforced && !item->kind->propagate(item, wfc_block_scope(search), mark)) {
            search->failure = item->blame;
            block->short_of = item->short_of != NULL ? item->short_of : block->short_of;
            return false;
        }
    }
    return true;
}

static bool is_within_change_limit(wfc_search *search) {
    wfc_block *block = &search->block;
    size_t changed = 0;
    for (size_t i = 0; i < block->region.count; i++) {
        changed +=
            !wfc_bits_has(wfc_domain(&search->wave, block->region.cells[i]), block->old_tiles[i]);
    }
    search->wave.counters.work += block->region.count / 8;
    block->failed = WFC_FAILED_CHANGE_LIMIT;
    return changed < block->plan.change_limit;
}

/* The rules, the nogoods and the constraints in turn, until none has more to ban. */
static bool propagate(wfc_search *search) {
    wfc_block *block = &search->block;
    const wfc_queue *queue = &search->wave.queue;
    do {
        block->failed = WFC_FAILED_ADJACENCY;
        if (!wfc_search_propagate(search, block->plan.lookahead) ||
            (block->conflicts > 0 && !propagate_nogoods(search)) ||
            (block->constrains && queue->head == queue->tail && !propagate_constraints(search))) {
            return false;
        }
    } while (queue->head != queue->tail);
    return block->plan.change_limit == 0 || is_within_change_limit(search);
}

/* Propagates, and learns from each conflict, until the wave is sound or the block is closed. */
static void settle(wfc_search *search) {
    wfc_block *block = &search->block;
    while (!propagate(search)) {
        search->wave.counters.contradictions += !search->full;
        if (search->pool.failed || (block->level_count == 0 && !block->plan.blame) ||
            !wfc_learn(search)) {
            wfc_block_close(search, search->pool.failed ? WFC_BLOCK_DROPPED : WFC_BLOCK_REFUTED);
            return;
        }
    }
    if (block->conflicts > 0) {
        wfc_nogoods_reduce(&block->nogoods, &block->graph, &search->wave, block->conflicts);
    }
}

static bool note_old_tiles(wfc_search *search) {
    wfc_block *block = &search->block;
    const size_t count = block->region.count;
    if (search->pool.failed ||
        !wfc_pool_reserve(&search->pool, &block->old_tiles, &block->old_capacity, count,
                          sizeof *block->old_tiles) ||
        !wfc_pool_reserve(&search->pool, &block->changes, &block->change_capacity, count,
                          sizeof *block->changes)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        block->old_tiles[i] = wfc_wave_tile(&search->wave, block->region.cells[i]);
    }
    return true;
}

/* Cells that held one of `tiles` must do so again, if they can. */
static void stay_within(wfc_search *search, const uint64_t *tiles) {
    const wfc_block *block = &search->block;
    for (size_t i = 0; i < block->region.count; i++) {
        if (wfc_bits_has(tiles, block->old_tiles[i])) {
            wfc_wave_narrow(&search->wave, block->region.cells[i], tiles);
        }
    }
}

/* False if the move cannot be made. */
static bool narrow_to_plan(wfc_search *search) {
    const wfc_block *block = &search->block;
    const wfc_block_plan *plan = &block->plan;
    for (size_t i = 0; !plan->last_resort && wfc_has_assumptions(search) && i < block->region.count;
         i++) {
        const uint32_t cell = block->region.cells[i];
        const uint64_t *tiles =
            plan->overrides && cell == plan->move.cell ? NULL : wfc_assumed_tiles(search, cell);
        if (tiles != NULL && (!search->full || wfc_bits_has(tiles, block->old_tiles[i]))) {
            wfc_wave_narrow(&search->wave, cell, tiles);
        }
    }
    if (plan->move.tiles != NULL &&
        !wfc_wave_narrow(&search->wave, plan->move.cell, plan->move.tiles)) {
        return false;
    }
    for (size_t i = 0; plan->move.way != NULL && i < plan->move.way->count; i++) {
        const wfc_waypoint point = plan->move.way->items[i];
        if (point.tiles != NULL && !wfc_wave_narrow(&search->wave, point.cell, point.tiles)) {
            return false;
        }
    }
    if (plan->stay_weighted && search->weights.weighted != NULL) {
        stay_within(search, search->weights.weighted);
    }
    if (plan->move.stay != NULL) {
        stay_within(search, plan->move.stay);
    }
    return true;
}

static void reopen(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    const wfc_block *block = &search->block;
    for (size_t i = 0; block->plan.order == WFC_BLOCK_BY_KEY && i < block->region.count; i++) {
        wave->cells[block->region.cells[i]].flags |= WFC_CELL_ADMITTED;
    }
    wave->ordering = block->plan.order == WFC_BLOCK_BY_KEY ? WFC_CELL_ADMITTED : 0;
    if (is_repair(search)) {
        swap_buckets(search);
        wfc_buckets_clear(&wave->buckets);
        for (size_t i = 0; i < block->region.count; i++) {
            wfc_buckets_push(&wave->buckets, block->region.cells[i],
                             wave->cells[block->region.cells[i]].key);
        }
    }
    wfc_reopen(&search->first, wave, (wfc_cell_set){block->region.cells, block->region.count});
}

void wfc_block_open(wfc_search *search, wfc_block_plan plan) {
    wfc_block *block = &search->block;
    wfc_wave *wave = &search->wave;
    wfc_forget_decisions(search);
    block->state = WFC_BLOCK_OPEN;
    block->plan = plan;
    block->mark = wave->trail.length;
    block->was_recording = wave->trail.recording;
    block->deadline = wfc_work_after(search, plan.cutoff);
    block->cursor = (wfc_block_cursor){0};
    block->level_count = 0;
    block->constrained = WFC_OPENING;
    block->constrains = false;
    for (size_t i = 0; i < search->constraints.count_with_implied; i++) {
        block->constrains |= search->constraints.items[i].enforced;
    }
    block->conflicts = 0;
    block->restarts = 0;
    block->short_of = block->focus = NULL;
    block->restart_at = WFC_RESTART_CONFLICTS;
    block->recent.count = 0;
    block->blamed.count = 0;
    block->assumed = false;
    wave->trail.recording = wave->trail.explaining = true;
    if (is_whole(block)) {
        block->region.count = 0;
    } else if (block->region.count > 0 && note_old_tiles(search)) {
        reopen(search);
    } else {
        wfc_block_close(search, WFC_BLOCK_DROPPED);
        return;
    }
    wfc_implications_begin(&block->graph, wave->trail.length);
    wfc_nogoods_begin(&block->nogoods);
    if (narrow_to_plan(search)) {
        settle(search);
    } else {
        wfc_block_close(search, WFC_BLOCK_REFUTED);
    }
}

/* Where a cell comes in the region; past its end if it is outside. */
static uint32_t index_of(wfc_search *search, uint32_t cell) {
    wfc_index_region(search);
    return wfc_variable_of(&search->block.graph, &search->wave, cell);
}

/* An undecided cell that can still have its old tile, or WFC_NO_CELL. */
static uint32_t next_to_keep(wfc_search *search, wfc_tile_id *tile) {
    wfc_block *block = &search->block;
    while (block->plan.keep_old && block->cursor.kept < block->region.count) {
        const uint32_t i = (uint32_t)block->region.count - ++block->cursor.kept;
        const uint32_t cell = block->region.cells[i];
        if (!wfc_is_decided(&search->wave, cell) &&
            wfc_bits_has(wfc_domain(&search->wave, cell), block->old_tiles[i])) {
            *tile = block->old_tiles[i];
            return cell;
        }
    }
    return WFC_NO_CELL;
}

/* Of the cells of the latest conflicts, the undecided one of least key; or WFC_NO_CELL. */
static uint32_t next_of_conflicts(wfc_search *search) {
    wfc_block *block = &search->block;
    const wfc_cell *cells = search->wave.cells;
    uint32_t best = WFC_NO_CELL;
    uint32_t least = WFC_KEYS;
    for (size_t i = block->recent.count, n = 0;
         block->recent_open && i-- > 0 && n < WFC_RECENT_CANDIDATES; n++) {
        const uint32_t key = cells[block->recent.items[i]].key;
        if (key != WFC_KEY_DECIDED && key < least) {
            best = block->recent.items[i];
            least = key;
        }
    }
    block->recent_open = best != WFC_NO_CELL;
    return best;
}

/* WFC_NO_CELL when the block is full. */
static uint32_t next_in_order(wfc_search *search) {
    wfc_block *block = &search->block;
    wfc_wave *wave = &search->wave;
    if (wave->undecided == 0) {
        return WFC_NO_CELL;
    }
    if (is_whole(block)) {
        return search->order->next(wave, &search->sweep, &search->random);
    }
    if (block->plan.order == WFC_BLOCK_BY_KEY) {
        uint32_t cell = WFC_NO_CELL;
        do {
            cell = wfc_buckets_pop(&wave->buckets, &search->random);
        } while (cell != WFC_NO_CELL && !search->full &&
                 index_of(search, cell) >= block->region.count);
        return cell;
    }
    while (block->cursor.drawn < block->region.count) {
        const uint32_t cell = block->region.cells[block->region.count - ++block->cursor.drawn];
        if (!wfc_is_decided(wave, cell)) {
            return cell;
        }
    }
    return WFC_NO_CELL;
}

/* Runs of each length share the conflicts alike: 1, 2, 1, 4, 1, 2, 1, 8, and so on. */
static void restart_if_due(wfc_search *search) {
    wfc_block *block = &search->block;
    if (block->conflicts >= block->restart_at && block->level_count > 0 &&
        block->level_count <= WFC_RESTART_LEVELS) {
        wfc_backjump(search, 0);
        block->restarts++;
        block->focus = is_whole(block) && block->restarts % 2 == 1 ? block->short_of : NULL;
        block->cursor = (wfc_block_cursor){0};
        block->restart_at = block->conflicts + ((uint32_t)WFC_RESTART_CONFLICTS
                                                << wfc_lowest_bit(block->restarts + 1));
    }
}

void wfc_index_region(wfc_search *search) {
    wfc_block *block = &search->block;
    for (size_t i = block->graph.variable_count; i < block->region.count; i++) {
        wfc_variable_of(&block->graph, &search->wave, block->region.cells[i]);
    }
}

static wfc_tile_id choose_tile(wfc_search *search, uint32_t cell) {
    const wfc_wave *wave = &search->wave;
    uint64_t *options = search->drawer.options;
    return search->block.plan.preferred != NULL &&
                   wfc_narrow_options(search, wfc_domain(wave, cell), search->block.plan.preferred)
               ? wfc_draw(&search->drawer, wave, cell, options, &search->random)
               : wfc_choose_tile(search, cell);
}

/* The old tiles are a solution, so going back to them ends a run of conflicts soon. */
static wfc_tile_id retreat(wfc_search *search, uint32_t cell) {
    const wfc_block *block = &search->block;
    const uint32_t index = index_of(search, cell);
    return index < block->region.count &&
                   wfc_bits_has(wfc_domain(&search->wave, cell), block->old_tiles[index])
               ? block->old_tiles[index]
               : choose_tile(search, cell);
}

/* A cell that may yet take a tile of which a count has run short, or WFC_NO_CELL. Whether there is
 * room for so many is then settled before, and apart from, what the other cells hold. */
static uint32_t next_for_count(wfc_search *search, wfc_tile_id *tile) {
    wfc_block *block = &search->block;
    const wfc_wave *wave = &search->wave;
    while (block->focus != NULL && block->cursor.kept < wave->cell_count) {
        const uint32_t cell = block->cursor.kept++;
        if (!wfc_surely_holds(wave, cell, block->focus) &&
            wfc_narrow_options(search, wfc_domain(wave, cell), block->focus)) {
            *tile = wfc_draw(&search->drawer, wave, cell, search->drawer.options, &search->random);
            return cell;
        }
    }
    return WFC_NO_CELL;
}

/* WFC_NO_CELL when the block is full. */
static uint32_t choose(wfc_search *search, wfc_tile_id *tile) {
    const wfc_block *block = &search->block;
    uint32_t cell = is_whole(block) ? next_for_count(search, tile) : next_to_keep(search, tile);
    if (cell != WFC_NO_CELL) {
        return cell;
    }
    cell = next_of_conflicts(search);
    const bool retreating = cell != WFC_NO_CELL && block->plan.retreat;
    cell = cell != WFC_NO_CELL ? cell : next_in_order(search);
    if (cell != WFC_NO_CELL) {
        *tile = retreating ? retreat(search, cell) : choose_tile(search, cell);
    }
    return cell;
}

void wfc_block_step(wfc_search *search) {
    wfc_block *block = &search->block;
    wfc_wave *wave = &search->wave;
    if (wave->counters.work >= block->deadline && block->conflicts > 0) {
        wfc_block_close(search, WFC_BLOCK_DROPPED);
        return;
    }
    restart_if_due(search);
    wfc_level level = {.mark = wave->trail.length, .cursor = block->cursor};
    const uint32_t cell = choose(search, &level.tile);
    if (cell == WFC_NO_CELL) {
        block->state = WFC_BLOCK_FULL;
        return;
    }
    if (wfc_pool_reserve(&search->pool, &block->levels, &block->level_capacity,
                         block->level_count + 1, sizeof *block->levels)) {
        block->levels[block->level_count++] = level;
        wave->counters.work++;
        wave->counters.decisions += is_whole(block);
        wave->trail.reason = WFC_REASON_CHOICE;
        wfc_wave_decide(wave, cell, level.tile);
        settle(search);
    }
}

void wfc_block_reject(wfc_search *search) {
    wfc_block *block = &search->block;
    wfc_wave *wave = &search->wave;
    block->assumed = true;
    if (block->level_count == 0 || wave->counters.work >= block->deadline) {
        wfc_block_close(search, block->level_count == 0 ? WFC_BLOCK_REFUTED : WFC_BLOCK_DROPPED);
        return;
    }
    const wfc_level last = block->levels[block->level_count - 1];
    const uint32_t cell = wfc_record_cell(wave, last.mark);
    block->state = WFC_BLOCK_OPEN;
    wfc_backjump(search, block->level_count - 1);
    wave->trail.reason = WFC_REASON_REJECTION;
    wfc_wave_ban(wave, cell, last.tile);
    settle(search);
}

wfc_changes wfc_block_changes(wfc_search *search) {
    const wfc_block *block = &search->block;
    size_t count = 0;
    for (size_t i = 0; i < block->region.count; i++) {
        const uint32_t cell = block->region.cells[i];
        block->changes[count] =
            (wfc_change){cell, block->old_tiles[i], wfc_only_tile(&search->wave, cell)};
        count += block->changes[count].before != block->changes[count].after;
    }
    search->wave.counters.work += block->region.count / 4;
    return (wfc_changes){block->changes, count};
}

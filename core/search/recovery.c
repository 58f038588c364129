/* What the first pass does about a conflict. Each one in a row at one place calls for something
 * stronger: ban the last choice, then take back more and more of the recent ones, then erase a
 * window, and then have the block solver repair it. */
#include "search/search.h"

/* Counts all work as wasted but so much. */
static void keep_useful(wfc_search *search, uint64_t useful) {
    search->pass.wasted = search->wave.counters.work - search->pass.began - useful;
}

/* How many steps lead from the conflict through a face to open ground: a run of undecided cells, or
 * a free edge. WFC_LONGEST_CORRIDOR if there is none so near. */
static uint32_t distance_to_open(wfc_search *search, uint32_t face) {
    wfc_wave *wave = &search->wave;
    uint32_t cell = wave->conflict.cell;
    const uint32_t inside = wfc_first_key(&search->first, wave, cell);
    uint32_t steps = 0;
    for (uint32_t run = 0; run < WFC_OPEN_RUN && steps < WFC_LONGEST_CORRIDOR; steps++) {
        const bool narrowed = wfc_first_key(&search->first, wave, cell) < inside;
        cell = wfc_arc_of(wave, cell, face).cell;
        if (wfc_is_removed(wave, cell)) {
            steps = narrowed || !search->first.uniform ? WFC_LONGEST_CORRIDOR : steps;
            break;
        }
        run = wfc_is_decided(wave, cell) ? 0 : run + 1;
    }
    wave->counters.work += steps / 4;
    return steps;
}

/* A hole may be walled in with, say, an odd number of river ends. No window can cure that until it
 * reaches open ground, and a corridor does so at the least cost. Returns its length. */
static uint32_t add_corridor(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    uint32_t best = 0;
    uint32_t least = WFC_LONGEST_CORRIDOR;
    for (uint32_t face = 0; wave->topology.first_arc == NULL && face < wave->topology.face_count;
         face++) {
        const uint32_t steps = distance_to_open(search, face);
        best = steps < least ? face : best;
        least = wfc_min(least, steps);
    }
    least %= WFC_LONGEST_CORRIDOR;
    for (uint32_t i = 0, cell = wave->conflict.cell; i < least; i++) {
        cell = wfc_arc_of(wave, cell, best).cell;
        wfc_neighbourhood_add(&search->block.region, wave, cell);
    }
    return least;
}

/* Puts some cells round the conflict back to the first wave. False if that leaves a conflict. */
static bool erase(wfc_search *search, size_t cells) {
    wfc_wave *wave = &search->wave;
    wfc_neighbourhood *window = &search->block.region;
    wfc_neighbourhood_begin(window, wave, wave->conflict.cell);
    cells += (size_t)add_corridor(search) * WFC_CORRIDOR_WIDTH;
    uint32_t halo = 1;
    while (window->count < cells && wfc_neighbourhood_grow(window, wave, WFC_REACH_ALL)) {
        halo++;
    }
    /* Undecided cells nearby carry bans from what is being erased, and would bring it back. */
    while (halo > 0 && wfc_neighbourhood_grow(window, wave, WFC_REACH_UNDECIDED)) {
        halo--;
    }
    wfc_neighbourhood_end(window, wave);
    wfc_reopen(&search->first, wave, (wfc_cell_set){window->cells, window->count});
    for (size_t i = 0; wfc_has_assumptions(search) && i < window->count; i++) {
        const uint64_t *tiles = wfc_assumed_tiles(search, window->cells[i]);
        if (tiles != NULL) {
            wfc_wave_narrow(wave, window->cells[i], tiles);
        }
    }
    wave->counters.repairs++;
    return wfc_search_propagate(search, search->pass.lookahead);
}

/* With no choice on record, the only way to a sound wave is to erase ever more. */
static bool erase_until_sound(wfc_search *search) {
    bool sound = false;
    for (size_t cells = WFC_FIRST_WINDOW;
         !sound && !search->pool.failed &&
         (search->whole == NULL || cells < 2 * (size_t)search->wave.cell_count);
         cells *= 2) {
        sound = erase(search, cells);
    }
    search->pass.remembers = search->wave.trail.recording = true;
    return sound;
}

/* The queue still lists the cells that the last choice has changed, unless they were very many. To
 * reopen them takes that choice back. */
static bool reopen_queued(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    wfc_neighbourhood *changed = &search->block.region;
    const size_t begin = wfc_queue_history(&wave->queue);
    const size_t end = wave->queue.tail;
    wfc_wave_clear_queue(wave);
    wfc_neighbourhood_begin(changed, wave, wave->conflict.cell);
    for (size_t i = begin; i < end; i++) {
        wfc_neighbourhood_add(changed, wave, wave->queue.cells[i]);
    }
    wfc_neighbourhood_end(changed, wave);
    wfc_reopen(&search->first, wave, (wfc_cell_set){changed->cells, changed->count});
    return wfc_search_propagate(search, search->pass.lookahead);
}

/* Most conflicts yield to a ban of the last choice, which needs no record. From the first that does
 * not, choices are remembered. */
static bool recover_without_record(wfc_search *search, wfc_tile_id tile) {
    wfc_first_pass *pass = &search->pass;
    bool sound = reopen_queued(search);
    if (sound && pass->streak == 1 && search->options.recovery == WFC_RECOVERY_AUTO &&
        wfc_wave_ban(&search->wave, pass->last_conflict, tile)) {
        search->wave.counters.backtracks++;
        if (wfc_search_propagate(search, pass->lookahead)) {
            return true;
        }
        sound = reopen_queued(search);
    }
    sound = sound || erase_until_sound(search);
    pass->remembers = search->wave.trail.recording = true;
    return sound;
}

static bool is_on_front(const wfc_wave *wave, uint32_t cell) {
    const int32_t *offsets = wave->topology.offsets[wave->cells[cell].flags & WFC_CELL_SHAPE];
    uint32_t keys = WFC_KEY_DECIDED;
    for (uint32_t face = 0; face < wave->topology.face_count; face++) {
        keys |= wave->cells[wfc_offset_cell(cell, offsets[face], wave->cell_count)].key;
    }
    return keys != WFC_KEY_DECIDED;
}

bool wfc_first_pass_take_up(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    for (uint32_t cell = 0; wave->undecided > 0 && cell < wave->cell_count; cell++) {
        if (wfc_is_decided(wave, cell) && !wfc_is_removed(wave, cell)) {
            if (search->pass.steered) {
                wfc_observe(search, cell);
            }
            if (is_on_front(wave, cell)) {
                wfc_wave_enqueue(wave, cell);
            }
        }
    }
    const bool sound =
        wfc_search_propagate(search, search->pass.lookahead) || erase_until_sound(search);
    wfc_forget_decisions(search);
    return sound;
}

/* The nth window in a row is wider the more often 2 divides n. So a wide one comes only after many
 * narrow ones have failed, and the wide ones together cost no more than the narrow. */
static void try_erasing(wfc_search *search) {
    wfc_first_pass *pass = &search->pass;
    size_t cells = WFC_FIRST_WINDOW;
    for (uint32_t level = wfc_lowest_bit(pass->streak); level > 0 && cells < WFC_LARGEST_BLOCK / 2;
         level--) {
        cells = cells * 7 / 4;
    }
    const uint64_t useful = wfc_useful_work(search);
    wfc_forget_decisions(search);
    const size_t mark = search->wave.trail.length;
    if (!erase(search, cells)) {
        wfc_undo(search, mark);
    }
    wfc_observe_since(search, mark);
    wfc_forget_decisions(search);
    /* Drawing the erased cells had been useful, at about so much work each. */
    const uint64_t redone = (uint64_t)search->block.region.count * search->wave.words * 4;
    keep_useful(search, useful - (redone < useful ? redone : useful));
}

/* Undoes the latest choices. Whether that, with a ban or a longer look, has cured the conflict; if
 * not, the wave is sound all the same. */
static bool take_back(wfc_search *search) {
    wfc_first_pass *pass = &search->pass;
    const bool curing = search->options.recovery == WFC_RECOVERY_AUTO;
    const bool rewinding = curing && pass->streak > 1 && pass->streak <= WFC_REWINDS;
    const size_t depth = rewinding ? (size_t)1 << pass->streak : 1;
    pass->decision_count -= depth < pass->decision_count ? depth : pass->decision_count;
    const wfc_decision undone = pass->decisions[pass->decision_count];
    search->wave.counters.backtracks += curing;
    bool cured = false;
    if (rewinding) {
        /* What is undone is revised again, with a longer lookahead that may see the fault. */
        wfc_wave_undo(&search->wave, undone.mark);
        cured = wfc_search_propagate(search, pass->lookahead);
    } else if (curing && pass->streak == 1) {
        wfc_undo(search, undone.mark);
        cured = wfc_wave_ban(&search->wave, undone.cell, undone.tile) &&
                wfc_search_propagate(search, pass->lookahead);
    }
    if (!cured) {
        wfc_undo(search, undone.mark);
    }
    wfc_observe_since(search, undone.mark);
    keep_useful(search, undone.useful);
    return cured;
}

/* The fault may lie in having looked too little ahead: look a little further from now on, and much
 * further until this conflict is past. */
static void lengthen_streak(wfc_first_pass *pass) {
    if (pass->streak == 0 && pass->calm_lookahead < WFC_SETTLED_LOOKAHEAD) {
        pass->calm_lookahead += 2;
    }
    pass->lookahead = pass->calm_lookahead +
                      WFC_LOOKAHEAD_STEP * wfc_min(pass->streak++, WFC_MOST_LOOKAHEAD_STEPS);
}

wfc_status wfc_recover(wfc_search *search, wfc_tile_id tile) {
    wfc_first_pass *pass = &search->pass;
    wfc_wave *wave = &search->wave;
    wave->counters.contradictions++;
    if (search->options.recovery == WFC_RECOVERY_RESTART || search->pool.failed) {
        return wfc_after_cutoff(search);
    }
    if (wave->undecided < pass->least_undecided) {
        pass->least_undecided = wave->undecided;
        pass->streak = 0;
        pass->next_repair = pass->wasted + (uint64_t)WFC_ERASING_WORK * wave->words;
        pass->streak_began = pass->wasted;
    }
    lengthen_streak(pass);

    if (!pass->remembers) {
        return recover_without_record(search, tile) ? WFC_RUNNING : wfc_after_cutoff(search);
    }
    while (pass->decision_count > 0 && !take_back(search)) {
        if (search->options.recovery == WFC_RECOVERY_AUTO && pass->decision_count > 0 &&
            pass->streak < WFC_REWINDS) {
            lengthen_streak(pass);
        } else if (pass->wasted < pass->next_repair) {
            try_erasing(search);
        } else {
            wfc_pursue(search, &wfc_goal_repair);
            break;
        }
    }
    return wfc_first_pass_pays(search) ? WFC_RUNNING : wfc_after_cutoff(search);
}

/* The best solution so far, kept while another attempt tries for a better mix. Both ways, it is
 * copied a run of cells at a time. */
#include "search/search.h"

/* The end of the next run. */
static uint32_t begin_run(wfc_search *search) {
    const uint32_t end =
        wfc_min(search->incumbent.cursor + WFC_PATCH_CELLS, search->wave.cell_count);
    search->wave.counters.work +=
        (uint64_t)(end - search->incumbent.cursor) * search->wave.words / 4;
    return end;
}

static void begin(wfc_search *search) {
    wfc_incumbent *incumbent = &search->incumbent;
    incumbent->cursor = 0;
    if (incumbent->tiles == NULL) {
        incumbent->tiles =
            wfc_pool_array(&search->pool, search->wave.cell_count, sizeof *incumbent->tiles);
    }
}

static wfc_goal_state save(wfc_search *search, wfc_block_plan *plan) {
    (void)plan;
    wfc_incumbent *incumbent = &search->incumbent;
    for (const uint32_t end = begin_run(search); incumbent->cursor < end; incumbent->cursor++) {
        incumbent->tiles[incumbent->cursor] = wfc_wave_tile(&search->wave, incumbent->cursor);
    }
    incumbent->held = incumbent->cursor == search->wave.cell_count;
    return incumbent->held ? WFC_GOAL_MET : WFC_GOAL_BUSY;
}

const wfc_goal wfc_goal_save = {.begin = begin, .next = save};

void wfc_recall_some(wfc_search *search) {
    wfc_incumbent *incumbent = &search->incumbent;
    wfc_wave *wave = &search->wave;
    for (const uint32_t end = begin_run(search); incumbent->cursor < end; incumbent->cursor++) {
        if (!wfc_is_removed(wave, incumbent->cursor)) {
            wfc_wave_decide(wave, incumbent->cursor, incumbent->tiles[incumbent->cursor]);
        }
    }
    wfc_propagate(&search->propagation, wave, WFC_RANK_ONLY);
    wfc_forget_decisions(search);
    if (incumbent->cursor == wave->cell_count) {
        incumbent->held = false;
        search->full = true;
        wfc_pursue(search, &wfc_goal_last_check);
    }
}

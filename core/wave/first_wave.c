#include "wave/first_wave.h"

enum {
    SHARED_DOMAINS = UINT8_MAX + 1,
};

static void keep_domain(wfc_first_wave *first, const wfc_wave *wave, uint32_t cell, size_t index) {
    wfc_bits_copy(first->domains + index * wave->words, wfc_domain(wave, cell), wave->words);
    first->keys[index] = wave->cells[cell].key;
}

static bool make_space(wfc_first_wave *first, const wfc_wave *wave, size_t count) {
    wfc_pool_free(wave->pool, first->domains);
    wfc_pool_free(wave->pool, first->keys);
    first->domains = wfc_pool_array(wave->pool, count, wave->words * sizeof *first->domains);
    first->keys = wfc_pool_array(wave->pool, count, sizeof *first->keys);
    return !wave->pool->failed;
}

/* False if there are too many distinct domains. */
WFC_INLINE bool share_domains(wfc_first_wave *first, wfc_wave *wave, uint32_t words) {
    const uint64_t *kept = first->domains;
    const uint64_t *domains = wave->domains;
    wfc_cell *cells = wave->cells;
    uint32_t count = 0;
    uint32_t index = 0;
    for (uint32_t cell = 0, end = wave->cell_count; cell < end; cell++) {
        uint32_t tried = 0;
        while (tried < count && !wfc_bits_equal(kept + (size_t)index * words,
                                                domains + (size_t)cell * words, words)) {
            index = index + 1 < count ? index + 1 : 0;
            tried++;
        }
        if (tried == count) {
            if (count == SHARED_DOMAINS) {
                return false;
            }
            index = count++;
            keep_domain(first, wave, cell, index);
        }
        cells[cell].first = (uint8_t)index;
    }
    first->uniform = count == 1;
    return true;
}

bool wfc_first_wave_by_cell(wfc_first_wave *first, const wfc_wave *wave) {
    first->by_cell = true;
    return make_space(first, wave, wave->cell_count);
}

void wfc_first_wave_keep(wfc_first_wave *first, wfc_wave *wave) {
    first->undecided = wave->undecided;
    if (!make_space(first, wave, SHARED_DOMAINS) ||
        (wave->words == 1 ? share_domains(first, wave, 1)
                          : share_domains(first, wave, wave->words))) {
        return;
    }
    if (wfc_first_wave_by_cell(first, wave)) {
        for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
            keep_domain(first, wave, cell, cell);
        }
    }
}

WFC_INLINE void return_cells(wfc_first_wave first, wfc_wave *wave, size_t begin, size_t end,
                             uint32_t words) {
    uint64_t *domains = wave->domains;
    wfc_cell *cells = wave->cells;
    for (size_t cell = begin; cell < end; cell++) {
        const wfc_cell old = cells[cell];
        const size_t index = first.by_cell ? cell : old.first;
        wfc_bits_copy(domains + cell * words, first.domains + index * words, words);
        cells[cell].flags = old.flags & (uint8_t)~WFC_CELL_ADMITTED;
        cells[cell].key = first.keys[index];
    }
}

void wfc_first_wave_return(const wfc_first_wave *first, wfc_wave *wave, uint32_t begin,
                           uint32_t end) {
    for (uint32_t cell = begin; wave->trail.recording && cell < end; cell++) {
        if (!wfc_bits_equal(wfc_domain(wave, cell), wfc_first_domain(first, wave, cell),
                            wave->words)) {
            wfc_wave_change(wave, cell);
        }
    }
    wfc_wave_clear_queue(wave);
    switch (wave->words) {
    case 1:
        return_cells(*first, wave, begin, end, 1);
        break;
    case 2:
        return_cells(*first, wave, begin, end, 2);
        break;
    default:
        return_cells(*first, wave, begin, end, wave->words);
    }
    wave->undecided = first->undecided;
}

void wfc_reopen(const wfc_first_wave *first, wfc_wave *wave, wfc_cell_set cells) {
    /* The cells outside go first, so that those inside are narrowed before they are revised. */
    for (size_t i = 0; i < cells.count; i++) {
        wave->cells[cells.cells[i]].marks |= WFC_MARK_VISITED;
    }
    for (size_t i = 0; i < cells.count; i++) {
        const uint32_t cell = cells.cells[i];
        for (uint32_t k = 0, arcs = wfc_arc_count(wave, cell); k < arcs; k++) {
            wfc_wave_enqueue(wave, wfc_arc_of(wave, cell, k).cell);
        }
    }
    for (size_t i = 0; i < cells.count; i++) {
        const uint32_t cell = cells.cells[i];
        wave->cells[cell].marks &= (uint8_t)~WFC_MARK_VISITED;
        wfc_wave_assign(wave, cell, wfc_first_domain(first, wave, cell));
    }
}

/* The first propagation, of a wave in which no cell has yet been revised.
 *
 * A border's bans reach deep into wide domains, a few tiles at each step. The queue would revise
 * each cell once for every step, but a sweep carries them across the grid in one, and finds each
 * cell's supports ready from the cell before. So sweeps do the bulk, and the queue the rest. */
#include "search/search.h"

#include "rules/rules_internal.h"
#include "support/array.h"

enum {
    BATCH = 4096, /* cells queued at once, so that the queue stays small */
    MOST_SWEEPS = 64,
    FEW_STALE = 256, /* one cell in so many is too few to pay for a sweep */
};

/* The cells that have changed since they were last revised. */
typedef struct stale_cells {
    uint64_t *members;
    int64_t count;
} stale_cells;

/* Whether a cell that has all of `tiles` left bans none of them from its neighbours. */
static bool supports_itself(const wfc_rules *rules, wfc_tile_set tiles, const uint64_t *as_bits) {
    bool supported = true;
    for (uint32_t i = 0; supported && i < tiles.count * rules->face_count; i++) {
        const uint32_t class_id =
            wfc_class_of(rules, tiles.tiles[i / rules->face_count], i % rules->face_count);
        const wfc_base *base = wfc_class_base(rules, class_id);
        const wfc_tile_set listed = wfc_class_list(rules, class_id);
        const wfc_tile_set others = base ? base->tiles : listed;
        supported = false;
        for (uint32_t k = 0; !supported && k < others.count; k++) {
            supported = wfc_bits_has(as_bits, others.tiles[k]) &&
                        !(base && wfc_tile_set_has(listed, others.tiles[k]));
        }
    }
    return supported;
}

typedef struct survey {
    const wfc_wave *wave;
    const uint64_t *quiet; /* a domain that bans nothing, or NULL */
    uint8_t key;           /* of that */
    uint64_t *stale;
} survey;

static void survey_cells(void *data, uint32_t begin, uint32_t end) {
    const survey self = *(const survey *)data;
    const uint32_t words = self.wave->words;
    const uint64_t *domain = wfc_domain(self.wave, begin);
    wfc_cell *cells = self.wave->cells;
    for (uint32_t cell = begin; cell < end; cell++, domain += words) {
        if (self.quiet != NULL &&
            (words == 1 ? *domain == *self.quiet : wfc_bits_equal(domain, self.quiet, words))) {
            cells[cell].key = self.key;
        } else if (!wfc_is_removed(self.wave, cell)) {
            wfc_bits_add(self.stale, cell);
        }
    }
}

/* Ranks the cells that would ban nothing, and finds all others stale. */
static void find_stale(wfc_search *search, stale_cells *stale) {
    wfc_wave *wave = &search->wave;
    const uint64_t *usable = search->constraints.scene.usable;
    const wfc_tile_set listed = {search->drawer.tiles,
                                 wfc_bits_list(usable, wave->words, search->drawer.tiles)};
    const bool quiet = listed.count > 0 && !wave->topology.turned &&
                       supports_itself(search->rules, listed, usable);
    const uint8_t key = (uint8_t)wfc_key(
        wave->weights, wfc_sum_bytes(wave->weights, usable, wave->words), listed.count);
    survey self = {wave, quiet ? usable : NULL, key, stale->members};
    wfc_run_spans(&search->options.threads, survey_cells, &self, wave->cell_count);
    for (uint32_t i = 0; i < wfc_words_for(wave->cell_count); i++) {
        stale->count += wfc_bit_count(stale->members[i]);
    }
    const uint32_t ranked = search->constraints.scene.present - (uint32_t)stale->count;
    wave->undecided += key != WFC_KEY_DECIDED ? ranked : 0;
}

static bool revise(wfc_search *search, stale_cells *stale, uint32_t cell) {
    wfc_wave *wave = &search->wave;
    stale->count += wfc_set_member(stale->members, cell, false);
    wfc_wave_enqueue(wave, cell);
    if (search->pool.failed || !wfc_revise_one(&search->propagation, wave)) {
        wfc_blame_cell(search, WFC_CONSTRAINT_ADJACENCY, wave->conflict);
        return false;
    }
    for (size_t i = wave->queue.head; i < wave->queue.tail; i++) {
        stale->count += wfc_set_member(stale->members, wave->queue.cells[i], true);
    }
    wfc_wave_clear_queue(wave);
    return true;
}

/* It runs backwards along the axes whose bits are in `flips`. */
static bool sweep(wfc_search *search, stale_cells *stale, uint32_t flips) {
    const uint32_t *size = search->wave.topology.grid.size;
    for (uint32_t line = 0; line < size[1] * size[2]; line++) {
        const uint32_t y = (flips & 2U) != 0 ? size[1] - 1 - line % size[1] : line % size[1];
        const uint32_t z = (flips & 4U) != 0 ? size[2] - 1 - line / size[1] : line / size[1];
        for (uint32_t x = 0; x < size[0]; x++) {
            const uint32_t cell =
                ((flips & 1U) != 0 ? size[0] - 1 - x : x) + size[0] * (y + size[1] * z);
            if (wfc_bits_has(stale->members, cell) && !revise(search, stale, cell)) {
                return false;
            }
        }
    }
    return true;
}

static bool queue_the_rest(wfc_search *search, const stale_cells *stale) {
    wfc_wave *wave = &search->wave;
    for (uint32_t cell = 0; stale->count > 0 && cell < wave->cell_count; cell++) {
        if (wfc_bits_has(stale->members, cell)) {
            wfc_wave_enqueue(wave, cell);
        }
        if (wave->queue.tail >= BATCH && !wfc_search_propagate(search, WFC_LOOK_EVERYWHERE)) {
            return false;
        }
    }
    return wfc_search_propagate(search, WFC_LOOK_EVERYWHERE);
}

bool wfc_propagate_first_wave(wfc_search *search) {
    static const uint8_t flips[] = {0, 7, 1, 6, 2, 5, 4, 3};
    const wfc_wave *wave = &search->wave;
    stale_cells stale = {wfc_scene_cell_set(&search->constraints.scene), 0};
    if (stale.members == NULL) {
        return false;
    }
    find_stale(search, &stale);
    bool sound = true;
    for (uint32_t i = 0;
         sound && wave->words > 2 && i < MOST_SWEEPS && stale.count > wave->cell_count / FEW_STALE;
         i++) {
        sound = sweep(search, &stale, flips[i % WFC_COUNT_OF(flips)]);
    }
    sound = sound && queue_the_rest(search, &stale);
    wfc_pool_free(&search->pool, stale.members);
    return sound;
}

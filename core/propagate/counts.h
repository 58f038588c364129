/* The compatible-count propagator. Each cell counts how many of its tiles support each class of
 * tiles next door. A ban lowers some counts, and a class whose count reaches zero is no longer
 * supported. The cost follows what was banned, not what is left.
 *
 * A cell's counts belong to the domain that was last seen there, and catch up when it is next
 * revised, whether the domain has shrunk or grown. So undoing and repairing need not touch them.
 */
#ifndef WFC_PROPAGATE_COUNTS_H
#define WFC_PROPAGATE_COUNTS_H

#include "propagate/kernel.h"
#include "propagate/masks.h"
#include "propagate/scan.h"
#include "rules/rules_internal.h"

enum {
    COUNTS_IN_WORD = 4,
};

/* Adds to one of the 16-bit counts that the words hold, and returns its new value. */
WFC_INLINE uint16_t add_to_count(uint64_t *counts, uint32_t index, uint16_t step) {
    uint16_t count;
    uint8_t *place = (uint8_t *)counts + index * sizeof count;
    memcpy(&count, place, sizeof count);
    count = (uint16_t)(count + step);
    memcpy(place, &count, sizeof count);
    return count;
}

/* A cell's record is its row of supports, its counts, the domain last seen, and that domain's
 * sum of weights. All zeros is the record of an empty domain. */
typedef struct counts_tables {
    uint64_t *records;
    uint64_t *full_record;
    uint32_t count_words;
    uint32_t record_words;
    uint32_t tile_count;
    /* The classes that each tile supports: as rows of 0 or 1 when they are many, else as lists. */
    uint64_t *tile_counts;
    size_t *first_supported;
    uint32_t *supported;
    wfc_masks members;
    uint64_t *difference; /* scratch: a domain */
    wfc_tile_id *tiles;   /* scratch, like the next */
    wfc_tile_scan_step *steps;
    const wfc_weights *weights;
} counts_tables;

/* The members of different classes are disjoint, so one toggle serves both loss and gain. */
WFC_INLINE void toggle_class(const wfc_masks *members, uint32_t class_id, uint64_t *row) {
    for (uint32_t i = members->first[class_id], end = members->first[class_id + 1]; i < end; i++) {
        row[members->words[i].index] ^= members->words[i].bits;
    }
}

/* Tiles that the domain has are counted in, and those that it lacks are counted out. */
static void count_by_lists(const counts_tables *tables, wfc_tile_set changed,
                           const uint64_t *domain, uint64_t *row, uint64_t *counts) {
    for (uint32_t i = 0; i < changed.count; i++) {
        const uint32_t tile = changed.tiles[i];
        const uint16_t gained = wfc_bits_has(domain, tile);
        const uint16_t step = (uint16_t)(2 * gained - 1);
        for (size_t k = tables->first_supported[tile]; k < tables->first_supported[tile + 1]; k++) {
            const uint32_t class_id = tables->supported[k];
            if (add_to_count(counts, class_id, step) == gained) {
                toggle_class(&tables->members, class_id, row);
            }
        }
    }
}

static void count_by_rows(const counts_tables *tables, wfc_tile_set changed, const uint64_t *domain,
                          uint64_t *row, uint64_t *counts) {
    for (uint32_t word = 0; word < tables->count_words; word += WFC_LANES) {
        const wfc_vector before = wfc_load(counts + word);
        wfc_vector after = before;
        for (uint32_t i = 0; i < changed.count; i++) {
            const size_t tile = changed.tiles[i];
            const int16_t step = (int16_t)(2 * wfc_bits_has(domain, changed.tiles[i]) - 1);
            const uint64_t *ones = tables->tile_counts + tile * tables->count_words;
            after = wfc_step_counts(after, wfc_load(ones + word), step);
        }
        wfc_store(counts + word, after);
        uint64_t crossed[WFC_LANES];
        wfc_store(crossed, wfc_crossed_zero(before, after));
        for (uint32_t lane = 0; lane < WFC_LANES; lane++) {
            for (uint64_t bits = crossed[lane]; bits != 0; bits &= bits - 1) {
                const uint32_t class_id =
                    (word + lane) * COUNTS_IN_WORD + wfc_lowest_bit(bits) / 16;
                toggle_class(&tables->members, class_id, row);
            }
        }
    }
}

WFC_INLINE uint32_t distance(const uint64_t *a, const uint64_t *b, uint32_t words) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < words; i++) {
        count += wfc_bit_count(a[i] ^ b[i]);
    }
    return count;
}

WFC_INLINE void catch_up(const counts_tables *tables, wfc_layout layout, const uint64_t *domain,
                         uint64_t *entry) {
    uint64_t *counts = entry + wfc_row_words(layout.faces, layout.words);
    uint64_t *seen = counts + tables->count_words;
    for (uint32_t i = 0; i < layout.words; i++) {
        tables->difference[i] = seen[i] ^ domain[i];
        seen[i] = domain[i];
    }
    const wfc_tile_set changed = wfc_tile_scan_into(
        wfc_tile_scan_begin(tables->steps, tables->difference, layout.words), tables->tiles);
    for (uint32_t i = 0; i < changed.count; i++) {
        const wfc_weight_sum weight = tables->weights->of_tile[changed.tiles[i]];
        seen[layout.words] += wfc_bits_has(domain, changed.tiles[i]) ? weight : 0 - weight;
    }
    if (tables->tile_counts != NULL) {
        count_by_rows(tables, changed, domain, entry, counts);
    } else {
        count_by_lists(tables, changed, domain, entry, counts);
    }
}

WFC_INLINE wfc_supports find_supports(void *tables, wfc_layout layout, wfc_subject subject) {
    const counts_tables *self = tables;
    const uint64_t *domain = subject.domain;
    const uint32_t count = subject.count;
    uint64_t *entry = self->records + (size_t)subject.cell * self->record_words;
    const uint64_t *seen = entry + wfc_row_words(layout.faces, layout.words) + self->count_words;
    /* Start from whichever is nearest: no tiles, all tiles, or those last seen. */
    const uint32_t changes = distance(domain, seen, layout.words);
    if (count < changes && count <= self->tile_count - count) {
        wfc_row_clear(entry, self->record_words);
    } else if (self->tile_count - count < changes) {
        wfc_row_copy(entry, self->full_record, self->record_words);
    }
    catch_up(self, layout, domain, entry);
    return (wfc_supports){entry, seen[layout.words]};
}

static void list_supported_classes(counts_tables *tables, const wfc_rules *rules, wfc_pool *pool) {
    uint32_t *listed_by = wfc_pool_zeroed(pool, wfc_class_count(rules), sizeof *listed_by);
    tables->first_supported = wfc_pool_zeroed(pool, rules->tile_count + 1, sizeof(size_t));
    size_t count = 0;
    size_t capacity = rules->tile_count;
    tables->supported = wfc_pool_array(pool, capacity, sizeof *tables->supported);
    for (uint32_t tile = 0; tile < rules->tile_count && !pool->failed; tile++) {
        for (uint32_t face = 0; face < rules->face_count; face++) {
            const wfc_tile_set supports =
                wfc_class_supports(rules, wfc_class_of(rules, tile, face), tables->tiles);
            for (uint32_t i = 0; i < supports.count; i++) {
                const uint32_t class_id = wfc_class_of(rules, supports.tiles[i], face ^ 1U);
                if (listed_by[class_id] != tile + 1 &&
                    wfc_pool_reserve(pool, &tables->supported, &capacity, count + 1,
                                     sizeof *tables->supported)) {
                    listed_by[class_id] = tile + 1;
                    tables->supported[count++] = class_id;
                }
            }
        }
        tables->first_supported[tile + 1] = count;
    }
    wfc_pool_free(pool, listed_by);
}

static void spell_out_counts(counts_tables *tables, wfc_pool *pool) {
    tables->tile_counts =
        wfc_pool_zeroed(pool, tables->tile_count, tables->count_words * sizeof(uint64_t));
    for (size_t tile = 0; tile < tables->tile_count && !pool->failed; tile++) {
        uint64_t *counts = tables->tile_counts + tile * tables->count_words;
        for (size_t k = tables->first_supported[tile]; k < tables->first_supported[tile + 1]; k++) {
            add_to_count(counts, tables->supported[k], 1);
        }
    }
}

static void *create(const wfc_rules *rules, const wfc_wave *wave) {
    wfc_pool *pool = wave->pool;
    const wfc_layout layout = {.words = wave->words, .faces = rules->face_count};
    counts_tables tables = {.tile_count = rules->tile_count, .weights = wave->weights};
    tables.count_words = wfc_row_words(1, (wfc_class_count(rules) + 3) / COUNTS_IN_WORD);
    tables.record_words = wfc_row_words(layout.faces, layout.words) + tables.count_words +
                          wfc_row_words(1, layout.words + 1);
    const size_t record_bytes = tables.record_words * sizeof(uint64_t);
    tables.records = wfc_pool_zeroed(pool, wave->cell_count, record_bytes);
    tables.full_record = wfc_pool_zeroed(pool, 1, record_bytes);
    tables.difference = wfc_pool_array(pool, layout.words, sizeof *tables.difference);
    tables.tiles = wfc_pool_array(pool, rules->tile_count, sizeof *tables.tiles);
    tables.steps = wfc_tile_scan_steps_create(rules->tile_count, pool);
    tables.members = wfc_member_masks(rules, layout.words, pool);
    uint64_t *all = wfc_pool_zeroed(pool, layout.words, sizeof *all);
    list_supported_classes(&tables, rules, pool);
    if (!pool->failed && (size_t)rules->tile_count * (tables.count_words / WFC_LANES) <=
                             tables.first_supported[rules->tile_count]) {
        spell_out_counts(&tables, pool);
    }
    if (pool->failed) {
        return NULL;
    }
    for (uint32_t tile = 0; tile < rules->tile_count; tile++) {
        wfc_bits_add(all, tile);
    }
    catch_up(&tables, layout, all, tables.full_record);
    return wfc_pool_copy(pool, &tables, 1, sizeof tables);
}

const wfc_propagator_kind WFC_AT_THIS_LEVEL(wfc_counts) = {create, choose_loop};

#endif

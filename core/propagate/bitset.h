/* The bitset propagator: a domain's supports are the union of its tiles' supports, found for all
 * faces at once. How depends on the length of a row of supports:
 *
 * - up to 128 tiles, one row from a table for each byte of the domain, with no branch to miss;
 * - up to about a thousand, one row for each tile;
 * - beyond that, where rows are mostly zeros, the few other words of each class. */
#ifndef WFC_PROPAGATE_BITSET_H
#define WFC_PROPAGATE_BITSET_H

#include "propagate/exceptions.h"
#include "propagate/kernel.h"
#include "propagate/masks.h"
#include "propagate/scan.h"
#include "rules/rules_internal.h"

enum {
    DENSE_ROW_WORDS = 64,
    PART_WORDS = 4,
    MANY_TILES = 32, /* worth a look at whether the domain is the same as last time */
};

_Static_assert(WFC_LEAST_BASE > DENSE_ROW_WORDS / 4 * 64, "dense rows hold no class with a base");

/* A tile's supports on one face: one word of the row, or else a chain of parts. */
typedef struct tile_side {
    uint64_t bits;
    uint32_t index;
    uint32_t part; /* 0 for none, like the next */
} tile_side;

/* Some words of a class's supports. All parts are one size, so that a loop over them is foreseen.
 */
typedef struct class_part {
    uint64_t bits[PART_WORDS];
    uint16_t index[PART_WORDS];
    uint32_t next;
} class_part;

typedef struct bitset_tables {
    uint64_t *byte_rows;
    uint64_t *tile_rows;
    tile_side *sides;
    class_part *parts;
    wfc_exceptions *exceptions;
    const wfc_rules *rules;
    const wfc_weights *weights;
    uint64_t *row;        /* the answer */
    uint64_t *row_domain; /* what that was for, if it had many tiles */
    wfc_weight_sum row_sum;
    bool *unlisted;     /* by part; between uses, false only for "none" */
    uint32_t *waiting;  /* scratch: parts */
    wfc_tile_id *tiles; /* scratch, like the next */
    wfc_tile_scan_step *steps;
} bitset_tables;

/* These three are unrolled whole, so that the sum stays in registers. */

WFC_INLINE void unite(wfc_vector *sum, const uint64_t *row, uint32_t words) {
    WFC_UNROLL(32)
    for (uint32_t i = 0; i < words / WFC_LANES; i++) {
        sum[i] |= wfc_load(row + (size_t)i * WFC_LANES);
    }
}

WFC_INLINE void begin_sum(wfc_vector *sum, uint32_t words) {
    WFC_UNROLL(32)
    for (uint32_t i = 0; i < words / WFC_LANES; i++) {
        sum[i] = (wfc_vector){0};
    }
}

WFC_INLINE void end_sum(const wfc_vector *sum, uint64_t *row, uint32_t words) {
    WFC_UNROLL(32)
    for (uint32_t i = 0; i < words / WFC_LANES; i++) {
        wfc_store(row + (size_t)i * WFC_LANES, sum[i]);
    }
}

WFC_INLINE wfc_weight_sum unite_bytes(const bitset_tables *tables, wfc_layout layout,
                                      const uint64_t *domain, uint64_t *row) {
    const uint32_t words = wfc_row_words(layout.faces, layout.words);
    const size_t count = layout.tabled ? 2 : tables->weights->bytes;
    const wfc_weight_sum *weights = tables->weights->of_byte;
    wfc_weight_sum weight = 0;
    wfc_vector sum[DENSE_ROW_WORDS / WFC_LANES];
    begin_sum(sum, words);
    WFC_UNROLL(16)
    for (size_t i = 0; i < layout.words * sizeof *domain; i++) {
        if (i % 2 == 0 && i > (layout.words - 1) * sizeof *domain && i == count) {
            break;
        }
        const size_t byte = domain[i / 8] >> 8 * (i % 8) & UINT8_MAX;
        const uint64_t *rows = tables->byte_rows + i * WFC_BYTE_STRIDE * words;
        unite(sum, rows + byte * words, words);
        weight += (weights + i * WFC_BYTE_STRIDE)[byte];
    }
    end_sum(sum, row, words);
    return weight;
}

WFC_INLINE wfc_weight_sum unite_tiles(const bitset_tables *tables, wfc_layout layout,
                                      const uint64_t *domain) {
    const uint32_t words = wfc_row_words(layout.faces, layout.words);
    wfc_weight_sum weight = 0;
    wfc_vector sum[DENSE_ROW_WORDS / WFC_LANES];
    begin_sum(sum, words);
    for (wfc_tile_scan scan = wfc_tile_scan_begin(tables->steps, domain, layout.words);
         scan.next != scan.end;) {
        const size_t tile = wfc_tile_scan_next(&scan);
        unite(sum, tables->tile_rows + tile * words, words);
        weight += tables->weights->of_tile[tile];
    }
    end_sum(sum, tables->row, words);
    return weight;
}

/* Most classes support a tile or two, in one word. The others are listed once each, for after. */
WFC_INLINE wfc_weight_sum unite_classes(bitset_tables tables, wfc_layout layout,
                                        const uint64_t *domain) {
    uint64_t *row = tables.row;
    uint32_t *end = tables.waiting;
    wfc_weight_sum weight = 0;
    wfc_row_clear(row, layout.faces * layout.words);
    wfc_tile_scan scan = wfc_tile_scan_begin(tables.steps, domain, layout.words);
    uint32_t count = 0;
    while (scan.next != scan.end) {
        const size_t tile = wfc_tile_scan_next(&scan);
        tables.tiles[count++] = (wfc_tile_id)tile;
        weight += tables.weights->of_tile[tile];
        WFC_UNROLL(6)
        for (uint32_t face = 0; face < layout.faces; face++) {
            const tile_side side = tables.sides[tile * layout.faces + face];
            row[side.index] |= side.bits;
            *end = side.part;
            end += tables.unlisted[side.part];
            tables.unlisted[side.part] = false;
        }
    }
    for (const uint32_t *next = tables.waiting; next != end; next++) {
        const class_part *part = &tables.parts[*next];
        tables.unlisted[*next] = true;
        WFC_UNROLL(4)
        for (uint32_t i = 0; i < PART_WORDS; i++) {
            row[part->index[i]] |= part->bits[i];
        }
        *end = part->next;
        end += part->next != 0;
    }
    for (uint32_t face = 0; tables.exceptions != NULL && face < layout.faces; face++) {
        wfc_unite_exceptions(tables.exceptions, (wfc_tile_set){tables.tiles, count}, face,
                             row + (size_t)face * layout.words);
    }
    return weight;
}

WFC_INLINE wfc_supports find_supports(void *tables, wfc_layout layout, wfc_subject subject) {
    bitset_tables *self = tables;
    const uint64_t *domain = subject.domain;
    if (layout.cascade) {
        const size_t tile = wfc_lowest_bit(*domain);
        return (wfc_supports){self->tile_rows + tile * wfc_row_words(layout.faces, 1), 0};
    }
    if (layout.words <= 2) {
        return (wfc_supports){subject.small_row,
                              unite_bytes(self, layout, domain, subject.small_row)};
    }
    if (subject.count < MANY_TILES || !wfc_domain_equal(domain, self->row_domain, layout.words)) {
        wfc_row_copy(self->row_domain, domain, layout.words);
        self->row_sum = layout.faces * layout.words <= DENSE_ROW_WORDS
                            ? unite_tiles(self, layout, domain)
                            : unite_classes(*self, layout, domain);
    }
    return (wfc_supports){self->row, self->row_sum};
}

/* A row for each tile, and empty ones to fill the last bytes of a domain. */
static void make_tile_rows(bitset_tables *tables, wfc_masks masks, uint32_t words, wfc_pool *pool) {
    const wfc_rules *rules = tables->rules;
    tables->tile_rows =
        wfc_pool_zeroed(pool, (size_t)tables->weights->bytes * 8, words * sizeof(uint64_t));
    for (uint32_t tile = 0; tile < rules->tile_count && !pool->failed; tile++) {
        for (uint32_t face = 0; face < rules->face_count; face++) {
            const uint32_t class_id = wfc_class_of(rules, tile, face);
            for (uint32_t i = masks.first[class_id]; i < masks.first[class_id + 1]; i++) {
                tables->tile_rows[(size_t)tile * words + masks.words[i].index] =
                    masks.words[i].bits;
            }
        }
    }
}

static uint32_t parts_of(wfc_masks masks, uint32_t class_id) {
    const uint32_t words = masks.first[class_id + 1] - masks.first[class_id];
    return words > 1 ? (words + PART_WORDS - 1) / PART_WORDS : 0;
}

/* A class of several words takes its parts from `first_part` on. */
static tile_side make_side(class_part *parts, uint32_t first_part, wfc_masks masks,
                           uint32_t class_id) {
    const wfc_mask_word *words = masks.words + masks.first[class_id];
    const uint32_t count = masks.first[class_id + 1] - masks.first[class_id];
    if (count <= 1) {
        return count == 1 ? (tile_side){words->bits, words->index, 0} : (tile_side){0};
    }
    for (uint32_t i = 0; i < count; i++) {
        class_part *part = &parts[first_part + i / PART_WORDS];
        part->bits[i % PART_WORDS] = words[i].bits;
        part->index[i % PART_WORDS] = (uint16_t)words[i].index;
        part->next = i + 1 < count ? first_part + i / PART_WORDS + 1 : 0;
    }
    return (tile_side){.part = first_part};
}

static void make_sides(bitset_tables *tables, wfc_masks masks, wfc_pool *pool) {
    const wfc_rules *rules = tables->rules;
    const uint32_t sides = rules->tile_count * rules->face_count;
    uint32_t parts = 1;
    for (uint32_t id = 0; id < wfc_class_count(rules) && !pool->failed; id++) {
        parts += parts_of(masks, id);
    }
    tile_side *by_class = wfc_pool_array(pool, wfc_class_count(rules), sizeof *by_class);
    tables->sides = wfc_pool_array(pool, sides, sizeof *tables->sides);
    tables->parts = wfc_pool_zeroed(pool, parts, sizeof *tables->parts);
    tables->unlisted = wfc_pool_array(pool, parts, sizeof *tables->unlisted);
    tables->waiting = wfc_pool_array(pool, parts, sizeof *tables->waiting);
    if (pool->failed) {
        return;
    }
    for (uint32_t part = 0; part < parts; part++) {
        tables->unlisted[part] = part != 0;
    }
    for (uint32_t id = 0, part = 1; id < wfc_class_count(rules); part += parts_of(masks, id++)) {
        by_class[id] = make_side(tables->parts, part, masks, id);
    }
    for (uint32_t i = 0; i < sides; i++) {
        tables->sides[i] = by_class[rules->class_of[i]];
    }
    wfc_pool_free(pool, by_class);
}

static void make_byte_rows(bitset_tables *tables, uint32_t words, wfc_pool *pool) {
    const size_t bytes = tables->weights->bytes;
    tables->byte_rows = wfc_pool_array(pool, bytes * WFC_BYTE_STRIDE, words * sizeof(uint64_t));
    for (size_t byte = 0; byte < bytes && !pool->failed; byte++) {
        uint64_t *rows = tables->byte_rows + byte * WFC_BYTE_STRIDE * words;
        wfc_row_clear(rows, words);
        for (size_t value = 1; value <= UINT8_MAX; value++) {
            const uint64_t *lowest = tables->tile_rows + (byte * 8 + wfc_lowest_bit(value)) * words;
            const uint64_t *rest = rows + (value & (value - 1)) * words;
            for (uint32_t i = 0; i < words; i += WFC_LANES) {
                wfc_store(rows + value * words + i, wfc_load(lowest + i) | wfc_load(rest + i));
            }
        }
    }
}

static void *create(const wfc_rules *rules, const wfc_wave *wave) {
    wfc_pool *pool = wave->pool;
    const uint32_t words = wave->words;
    const uint32_t row_words = wfc_row_words(rules->face_count, words);
    bitset_tables tables = {.rules = rules, .weights = wave->weights};
    tables.row = wfc_pool_array(pool, row_words, sizeof *tables.row);
    tables.row_domain = wfc_pool_zeroed(pool, words, sizeof *tables.row_domain);
    tables.tiles = wfc_pool_array(pool, rules->tile_count, sizeof *tables.tiles);
    tables.steps = wfc_tile_scan_steps_create(rules->tile_count, pool);
    const wfc_masks masks = wfc_support_masks(rules, words, pool);
    if (row_words <= DENSE_ROW_WORDS) {
        make_tile_rows(&tables, masks, row_words, pool);
        if (words <= 2) {
            make_byte_rows(&tables, row_words, pool);
        }
    } else {
        make_sides(&tables, masks, pool);
        tables.exceptions = wfc_exceptions_create(rules, words, pool);
    }
    wfc_pool_free(pool, masks.first);
    wfc_pool_free(pool, masks.words);
    return wfc_pool_copy(pool, &tables, 1, sizeof tables);
}

const wfc_propagator_kind WFC_AT_THIS_LEVEL(wfc_bitset) = {create, choose_loop};

#endif

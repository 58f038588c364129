/* The bitset propagator: a domain's supports are the union of its tiles' supports, found for all
 * faces at once. How depends on the length of a row of supports:
 *
 * - up to 128 tiles, one row from a table for each byte of the domain, with no branch to miss;
 * - up to about a thousand, one row for each tile;
 * - beyond that, where rows are mostly zeros, the few other words of each class. */
#include "rules/rules_internal.h"
#include "solve/kernel.h"
#include "solve/masks.h"

enum {
    DENSE_ROW_WORDS = 64,
    MANY_TILES = 32, /* worth a look at whether the domain is the same as last time */
};

/* A tile's supports on one face: one word of the row, or else a class to look up. */
typedef struct tile_side {
    uint64_t bits;
    uint32_t index;
    uint32_t wide_class; /* if there is none, the count of classes */
} tile_side;

typedef struct bitset_tables {
    uint64_t *byte_rows;
    uint64_t *tile_rows;
    tile_side *sides;
    wfc_masks class_masks;
    const wfc_rules *rules;
    const wfc_weights *weights;
    uint64_t *row;          /* the answer */
    uint64_t *row_domain;   /* what that was for, if it had many tiles */
    bool *listed;           /* by class; between uses, true only for "none" */
    uint32_t *wide_classes; /* scratch */
    wfc_tile_id *tiles;     /* scratch */
} bitset_tables;

WFC_INLINE void unite(wfc_vector *sum, const uint64_t *row, uint32_t words) {
    for (uint32_t i = 0; i < words / WFC_LANES; i++) {
        sum[i] |= wfc_load(row + (size_t)i * WFC_LANES);
    }
}

WFC_INLINE void begin_sum(wfc_vector *sum, uint32_t words) {
    for (uint32_t i = 0; i < words / WFC_LANES; i++) {
        sum[i] = (wfc_vector){0};
    }
}

WFC_INLINE wfc_weight_sum unite_bytes(const bitset_tables *tables, wfc_layout layout,
                                      const uint64_t *domain, uint64_t *row) {
    const uint32_t words = wfc_row_words(layout.faces, layout.words);
    const uint8_t *bytes = wfc_bits_bytes(domain);
    const size_t count = tables->weights->bytes;
    const wfc_weight_sum *weights = tables->weights->of_byte;
    wfc_weight_sum weight = 0;
    wfc_vector sum[DENSE_ROW_WORDS / WFC_LANES];
    begin_sum(sum, words);
#pragma GCC unroll 16
    for (size_t i = 0; i < layout.words * sizeof *domain; i++) {
        if (i % 2 == 0 && i > (layout.words - 1) * sizeof *domain && i == count) {
            break;
        }
        const uint64_t *rows = tables->byte_rows + i * WFC_BYTE_STRIDE * words;
        unite(sum, rows + (size_t)bytes[i] * words, words);
        weight += (weights + i * WFC_BYTE_STRIDE)[bytes[i]];
    }
    wfc_row_copy(row, (const uint64_t *)sum, words);
    return weight;
}

WFC_INLINE wfc_weight_sum unite_tiles(const bitset_tables *tables, wfc_layout layout,
                                      const uint64_t *domain) {
    const uint32_t words = wfc_row_words(layout.faces, layout.words);
    wfc_weight_sum weight = 0;
    wfc_vector sum[DENSE_ROW_WORDS / WFC_LANES];
    begin_sum(sum, words);
    for (wfc_walk walk = wfc_walk_begin(domain, layout.words); walk.occupied != 0;) {
        const size_t tile = wfc_walk_next(&walk, domain);
        unite(sum, tables->tile_rows + tile * words, words);
        weight += tables->weights->of_tile[tile];
    }
    wfc_row_copy(tables->row, (const uint64_t *)sum, words);
    return weight;
}

WFC_INLINE void add_class(const wfc_masks *masks, uint32_t class_id, uint64_t *row) {
    for (uint32_t i = masks->first[class_id], end = masks->first[class_id + 1]; i < end; i++) {
        row[masks->words[i].index] |= masks->words[i].bits;
    }
}

/* Most classes support a tile or two, in one word. The others are listed once each, for after. */
static wfc_weight_sum unite_classes(const bitset_tables *tables, const uint64_t *domain,
                                    uint32_t words) {
    const uint32_t faces = tables->rules->face_count;
    uint64_t *row = tables->row;
    uint32_t *wide = tables->wide_classes;
    wfc_weight_sum weight = 0;
    wfc_row_clear(row, faces * words);
    for (uint32_t i = 0, count = wfc_domain_list(domain, words, tables->tiles); i < count; i++) {
        weight += tables->weights->of_tile[tables->tiles[i]];
        const tile_side *side = tables->sides + (size_t)tables->tiles[i] * faces;
        for (const tile_side *end = side + faces; side < end; side++) {
            row[side->index] |= side->bits;
            *wide = side->wide_class;
            wide += !tables->listed[side->wide_class];
            tables->listed[side->wide_class] = true;
        }
    }
    while (wide > tables->wide_classes) {
        add_class(&tables->class_masks, *--wide, row);
        tables->listed[*wide] = false;
    }
    return weight;
}

WFC_INLINE wfc_finding find_supports(void *tables, wfc_layout layout, wfc_subject subject) {
    const bitset_tables *self = tables;
    const uint64_t *domain = subject.domain;
    if (layout.words <= 2) {
        return (wfc_finding){subject.small_row,
                             unite_bytes(self, layout, domain, subject.small_row)};
    }
    if (subject.count >= MANY_TILES && wfc_domain_equal(domain, self->row_domain, layout.words)) {
        return (wfc_finding){self->row, wfc_sum_bytes(self->weights, domain, layout.words)};
    }
    wfc_row_copy(self->row_domain, domain, layout.words);
    return (wfc_finding){self->row, layout.faces * layout.words <= DENSE_ROW_WORDS
                                        ? unite_tiles(self, layout, domain)
                                        : unite_classes(self, domain, layout.words)};
}

/* A row for each tile, and empty ones to fill the last bytes of a domain. */
static void make_tile_rows(bitset_tables *tables, uint32_t words, wfc_pool *pool) {
    const wfc_rules *rules = tables->rules;
    tables->tile_rows =
        wfc_pool_zeroed(pool, (size_t)tables->weights->bytes * 8, words * sizeof(uint64_t));
    for (uint32_t tile = 0; tile < rules->tile_count && !pool->failed; tile++) {
        for (uint32_t face = 0; face < rules->face_count; face++) {
            add_class(&tables->class_masks, wfc_class_of(rules, tile, face),
                      tables->tile_rows + (size_t)tile * words);
        }
    }
}

static void make_sides(bitset_tables *tables, wfc_pool *pool) {
    const wfc_rules *rules = tables->rules;
    const wfc_masks *masks = &tables->class_masks;
    const uint32_t none = wfc_class_count(rules);
    const uint32_t sides = rules->tile_count * rules->face_count;
    tables->sides = wfc_pool_array(pool, sides, sizeof *tables->sides);
    tables->listed = wfc_pool_zeroed(pool, none + 1, sizeof *tables->listed);
    tables->wide_classes = wfc_pool_array(pool, none + 1, sizeof *tables->wide_classes);
    if (pool->failed) {
        return;
    }
    tables->listed[none] = true;
    for (uint32_t i = 0; i < sides; i++) {
        const uint32_t class_id = rules->class_of[i];
        const uint32_t first = masks->first[class_id];
        tables->sides[i] =
            masks->first[class_id + 1] == first + 1
                ? (tile_side){masks->words[first].bits, masks->words[first].index, none}
                : (tile_side){.wide_class = class_id};
    }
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
    tables.class_masks = wfc_support_masks(rules, words, pool);
    if (row_words <= DENSE_ROW_WORDS) {
        make_tile_rows(&tables, row_words, pool);
        if (words <= 2) {
            make_byte_rows(&tables, row_words, pool);
        }
    } else {
        make_sides(&tables, pool);
    }
    return wfc_pool_copy(pool, &tables, 1, sizeof tables);
}

const wfc_propagator_kind WFC_AT_THIS_LEVEL(wfc_bitset) = {create, choose_loop};

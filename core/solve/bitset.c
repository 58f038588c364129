/* The bitset propagator: a domain's supports are the union of its tiles' supports, for all faces
 * at once. The same few domains come up again and again, so the answers are kept in a cache. */
#include "rules/rules_internal.h"
#include "solve/kernel.h"
#include "solve/masks.h"

enum {
    CACHE_BYTES = 256 << 10, /* about half of a level 2 cache */
    MIN_CACHE_BITS = 6,
    DENSE_ROW_WORDS = 64, /* past this, a tile's row is mostly zeros, and too long to read */
};

/* A cache entry is a row of supports, the domain that it belongs to, and then this. */
typedef struct __attribute__((may_alias)) summary {
    uint32_t count;
    uint16_t key;
    uint16_t has_supports;
} summary;

typedef struct bitset_tables {
    uint64_t *cache;
    uint32_t hash_shift;
    uint64_t *tile_rows;   /* each tile's supports, if rows are short */
    wfc_masks class_masks; /* each class's */
    uint64_t *classes;     /* scratch: a set of classes, empty between uses */
    wfc_tile_id *tiles;    /* scratch: a domain's tiles */
    const wfc_rules *rules;
    wfc_ranking ranking;
} bitset_tables;

WFC_INLINE uint32_t entry_words(uint32_t faces, uint32_t words) {
    return (wfc_row_words(faces, words) + words + 1 + 3) / 4 * 4;
}

WFC_INLINE uint64_t hash_domain(const uint64_t *domain, uint32_t words) {
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    if (words == 1) {
        return domain[0] * golden;
    }
    uint64_t hash = 0;
    uint64_t factor = golden;
    for (uint32_t i = 0; i < words; i++) {
        hash += domain[i] * factor;
        factor += UINT64_C(0xd1342543de82ef96);
    }
    return hash;
}

WFC_INLINE void add_class(const wfc_masks *masks, uint32_t class_id, uint64_t *row) {
    for (uint32_t i = masks->first[class_id], end = masks->first[class_id + 1]; i < end; i++) {
        row[masks->words[i].index] |= masks->words[i].bits;
    }
}

static void unite_classes(const bitset_tables *tables, wfc_tile_set tiles, uint64_t *row) {
    const wfc_rules *rules = tables->rules;
    for (uint32_t i = 0; i < tiles.count; i++) {
        for (uint32_t face = 0; face < rules->face_count; face++) {
            const uint32_t class_id = wfc_class_of(rules, tiles.tiles[i], face);
            if (!wfc_bits_has(tables->classes, class_id)) {
                wfc_bits_add(tables->classes, class_id);
                add_class(&tables->class_masks, class_id, row);
            }
        }
    }
    wfc_row_clear(tables->classes, wfc_row_words(1, wfc_words_for(wfc_class_count(rules))));
}

WFC_INLINE void unite_rows(const uint64_t *rows, wfc_tile_set tiles, uint32_t words,
                           uint64_t *row) {
    wfc_vector sum[DENSE_ROW_WORDS / WFC_LANES];
    for (uint32_t i = 0; i < words / WFC_LANES; i++) {
        sum[i] = (wfc_vector){0};
    }
    for (uint32_t t = 0; t < tiles.count; t++) {
        const uint64_t *supports = rows + (size_t)tiles.tiles[t] * words;
        for (uint32_t i = 0; i < words / WFC_LANES; i++) {
            sum[i] |= wfc_load(supports + (size_t)i * WFC_LANES);
        }
    }
    for (uint32_t i = 0; i < words / WFC_LANES; i++) {
        wfc_store(row + (size_t)i * WFC_LANES, sum[i]);
    }
}

WFC_INLINE void fill_entry(const bitset_tables *tables, wfc_layout layout, const uint64_t *domain,
                           uint32_t lookahead, uint64_t *entry) {
    const uint32_t row_words = wfc_row_words(layout.faces, layout.words);
    const wfc_tile_set tiles = {tables->tiles,
                                wfc_domain_list(domain, layout.words, tables->tiles)};
    wfc_domain_copy(entry + row_words, domain, layout.words);
    const bool wanted = tiles.count <= lookahead || layout.words == 1;
    *(summary *)(entry + row_words + layout.words) =
        (summary){tiles.count, wfc_rank_tiles(&tables->ranking, tiles), wanted};
    if (wanted && row_words <= DENSE_ROW_WORDS) {
        unite_rows(tables->tile_rows, tiles, row_words, entry);
    } else if (wanted) {
        wfc_row_clear(entry, row_words);
        unite_classes(tables, tiles, entry);
    }
}

WFC_INLINE wfc_finding examine(void *tables, wfc_layout layout, uint32_t cell,
                               const uint64_t *domain, uint32_t lookahead) {
    (void)cell;
    const bitset_tables *self = tables;
    const size_t slot = hash_domain(domain, layout.words) >> self->hash_shift;
    uint64_t *entry = self->cache + slot * entry_words(layout.faces, layout.words);
    const uint64_t *known = entry + wfc_row_words(layout.faces, layout.words);
    const summary *about = (const summary *)(known + layout.words);
    if (WFC_UNLIKELY(!wfc_domain_equal(known, domain, layout.words) ||
                     (layout.words > 1 && (about->count <= lookahead) > about->has_supports))) {
        fill_entry(self, layout, domain, lookahead, entry);
    }
    return (wfc_finding){entry, about->count, about->key};
}

static void spell_out_rows(bitset_tables *tables, uint32_t row_words, wfc_pool *pool) {
    const wfc_rules *rules = tables->rules;
    tables->tile_rows = wfc_pool_zeroed(pool, rules->tile_count, row_words * sizeof(uint64_t));
    for (uint32_t tile = 0; tile < rules->tile_count && !pool->failed; tile++) {
        for (uint32_t face = 0; face < rules->face_count; face++) {
            add_class(&tables->class_masks, wfc_class_of(rules, tile, face),
                      tables->tile_rows + (size_t)tile * row_words);
        }
    }
}

/* A grid of few cells, or a ruleset of few tiles, cannot fill a large cache. */
static uint32_t cache_bits(const wfc_propagator_setup *setup, size_t entry_bytes) {
    uint32_t bits = MIN_CACHE_BITS;
    while (entry_bytes << (bits + 1) <= CACHE_BYTES && bits < setup->rules->tile_count + 2 &&
           UINT32_C(1) << bits < setup->wave->cell_count * 8U) {
        bits++;
    }
    return bits;
}

static void *create(const wfc_propagator_setup *setup) {
    const wfc_rules *rules = setup->rules;
    wfc_pool *pool = setup->pool;
    const uint32_t words = setup->wave->words;
    const size_t entry_bytes = entry_words(rules->face_count, words) * sizeof(uint64_t);
    const uint32_t bits = cache_bits(setup, entry_bytes);
    bitset_tables tables = {.hash_shift = 64 - bits, .rules = rules, .ranking = setup->ranking};
    tables.cache = wfc_pool_zeroed(pool, (size_t)1 << bits, entry_bytes);
    tables.tiles = wfc_pool_array(pool, rules->tile_count, sizeof *tables.tiles);
    tables.classes = wfc_pool_zeroed(pool, wfc_row_words(1, wfc_words_for(wfc_class_count(rules))),
                                     sizeof *tables.classes);
    tables.class_masks = wfc_support_masks(rules, words, pool);
    if (wfc_row_words(rules->face_count, words) <= DENSE_ROW_WORDS) {
        spell_out_rows(&tables, wfc_row_words(rules->face_count, words), pool);
    }
    return wfc_pool_copy(pool, &tables, 1, sizeof tables);
}

const wfc_propagator_kind WFC_AT_THIS_LEVEL(wfc_bitset) = {create, propagate};

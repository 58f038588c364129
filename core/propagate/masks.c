#include "propagate/masks.h"

#include "rules/rules_internal.h"

typedef struct mask_builder {
    wfc_masks masks;
    size_t count;
    size_t capacity;
    wfc_pool *pool;
} mask_builder;

static uint64_t bit_of(uint32_t tile) {
    return UINT64_C(1) << (tile % 64);
}

/* Makes the next mask, of tiles that are in rising order. */
static void add_mask(mask_builder *builder, uint32_t mask, uint32_t first_word, wfc_tile_set set) {
    const wfc_tile_id *tile = set.tiles;
    const wfc_tile_id *const end = tile + set.count;
    const size_t most = set.count > 0 ? end[-1] / 64U - *tile / 64U + 1 : 0;
    if (!wfc_pool_reserve(builder->pool, &builder->masks.words, &builder->capacity,
                          builder->count + most, sizeof(wfc_mask_word))) {
        return;
    }
    wfc_mask_word *words = builder->masks.words;
    size_t count = builder->count;
    while (tile < end) {
        const uint32_t word = *tile / 64U;
        const uint32_t next_word = (word + 1) * 64;
        uint64_t bits = bit_of(*tile++);
        for (; end - tile >= 4 && tile[3] < next_word; tile += 4) {
            bits |= bit_of(tile[0]) | bit_of(tile[1]) | bit_of(tile[2]) | bit_of(tile[3]);
        }
        for (; tile < end && *tile < next_word; tile++) {
            bits |= bit_of(*tile);
        }
        words[count++] = (wfc_mask_word){bits, first_word + word};
    }
    builder->count = count;
    builder->masks.first[mask + 1] = (uint32_t)count;
}

static mask_builder begin_masks(const wfc_rules *rules, wfc_pool *pool) {
    mask_builder builder = {.capacity = wfc_class_count(rules), .pool = pool};
    builder.masks.first = wfc_pool_zeroed(pool, builder.capacity + 1, sizeof(uint32_t));
    builder.masks.words = wfc_pool_array(pool, builder.capacity, sizeof(wfc_mask_word));
    return builder;
}

wfc_masks wfc_support_masks(const wfc_rules *rules, uint32_t domain_words, wfc_pool *pool) {
    mask_builder builder = begin_masks(rules, pool);
    for (uint32_t id = 0, face = 0; id < wfc_class_count(rules) && !pool->failed; id++) {
        face += id == rules->first_class[face + 1];
        add_mask(&builder, id, face * domain_words,
                 wfc_class_base(rules, id) ? (wfc_tile_set){rules->supports, 0}
                                           : wfc_class_list(rules, id));
    }
    return builder.masks;
}

wfc_masks wfc_member_masks(const wfc_rules *rules, uint32_t domain_words, wfc_pool *pool) {
    mask_builder builder = begin_masks(rules, pool);
    /* Each class's members in a chain; both arrays hold a tile plus 1, and 0 at the end. */
    uint32_t *first = wfc_pool_zeroed(pool, wfc_class_count(rules), sizeof *first);
    uint32_t *next = wfc_pool_array(pool, rules->tile_count, sizeof *next);
    wfc_tile_id *members = wfc_pool_array(pool, rules->tile_count, sizeof *members);
    for (uint32_t face = 0; face < rules->face_count && !pool->failed; face++) {
        for (uint32_t tile = rules->tile_count; tile-- > 0;) {
            next[tile] = first[wfc_class_of(rules, tile, face)];
            first[wfc_class_of(rules, tile, face)] = tile + 1;
        }
        for (uint32_t id = rules->first_class[face]; id < rules->first_class[face + 1]; id++) {
            wfc_tile_set set = {members, 0};
            for (uint32_t link = first[id]; link != 0; link = next[link - 1]) {
                members[set.count++] = (wfc_tile_id)(link - 1);
            }
            add_mask(&builder, id, (face ^ 1U) * domain_words, set);
        }
    }
    wfc_pool_free(pool, first);
    wfc_pool_free(pool, next);
    wfc_pool_free(pool, members);
    return builder.masks;
}

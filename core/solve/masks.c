#include "solve/masks.h"

#include "rules/rules_internal.h"

typedef struct mask_builder {
    wfc_masks masks;
    size_t count;
    size_t capacity;
    wfc_pool *pool;
} mask_builder;

/* Adds to the newest mask. Tiles come in rising order. */
static void add_tile(mask_builder *builder, uint32_t mask, uint32_t first_word, uint32_t tile) {
    const uint32_t index = first_word + tile / 64;
    if (builder->count == builder->masks.first[mask] ||
        builder->masks.words[builder->count - 1].index != index) {
        if (!wfc_pool_reserve(builder->pool, &builder->masks.words, &builder->capacity,
                              builder->count + 1, sizeof(wfc_mask_word))) {
            return;
        }
        builder->masks.words[builder->count++] = (wfc_mask_word){.index = index};
    }
    builder->masks.words[builder->count - 1].bits |= UINT64_C(1) << (tile % 64);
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
        const wfc_tile_set supports = wfc_class_supports(rules, id);
        for (uint32_t i = 0; i < supports.count; i++) {
            add_tile(&builder, id, face * domain_words, supports.tiles[i]);
        }
        builder.masks.first[id + 1] = (uint32_t)builder.count;
    }
    return builder.masks;
}

wfc_masks wfc_member_masks(const wfc_rules *rules, uint32_t domain_words, wfc_pool *pool) {
    mask_builder builder = begin_masks(rules, pool);
    /* Each class's members in a chain; both arrays hold a tile plus 1, and 0 at the end. */
    uint32_t *first = wfc_pool_zeroed(pool, wfc_class_count(rules), sizeof *first);
    uint32_t *next = wfc_pool_array(pool, rules->tile_count, sizeof *next);
    for (uint32_t face = 0; face < rules->face_count && !pool->failed; face++) {
        for (uint32_t tile = rules->tile_count; tile-- > 0;) {
            next[tile] = first[wfc_class_of(rules, tile, face)];
            first[wfc_class_of(rules, tile, face)] = tile + 1;
        }
        for (uint32_t id = rules->first_class[face]; id < rules->first_class[face + 1]; id++) {
            for (uint32_t link = first[id]; link != 0; link = next[link - 1]) {
                add_tile(&builder, id, (face ^ 1U) * domain_words, link - 1);
            }
            builder.masks.first[id + 1] = (uint32_t)builder.count;
        }
    }
    wfc_pool_free(pool, first);
    wfc_pool_free(pool, next);
    return builder.masks;
}

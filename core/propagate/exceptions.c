#include "propagate/exceptions.h"

#include "rules/rules_internal.h"
#include "support/bits.h"

/* For one base, within one call. */
typedef struct common_exceptions {
    bool met;
    uint32_t count;
    wfc_tile_id *tiles; /* that every class so far forbids */
} common_exceptions;

struct wfc_exceptions {
    const wfc_rules *rules;
    uint32_t words;
    uint64_t *base_bits; /* a domain for each base, and one for scratch */
    common_exceptions *common;
};

wfc_exceptions *wfc_exceptions_create(const wfc_rules *rules, uint32_t domain_words,
                                      wfc_pool *pool) {
    if (rules->base_count == 0) {
        return NULL;
    }
    const wfc_exceptions made = {
        rules, domain_words,
        wfc_pool_zeroed(pool, rules->base_count + 1, domain_words * sizeof(uint64_t)),
        wfc_pool_zeroed(pool, rules->base_count, sizeof *made.common)};
    for (size_t base = 0; base < rules->base_count && !pool->failed; base++) {
        const wfc_tile_set tiles = rules->bases[base].tiles;
        made.common[base].tiles = wfc_pool_array(pool, tiles.count, sizeof *tiles.tiles);
        for (uint32_t i = 0; i < tiles.count; i++) {
            wfc_bits_add(made.base_bits + base * domain_words, tiles.tiles[i]);
        }
    }
    return pool->failed ? NULL : wfc_pool_copy(pool, &made, 1, sizeof made);
}

static void keep_common(common_exceptions *common, wfc_tile_set forbidden) {
    const wfc_tile_set known =
        common->met ? (wfc_tile_set){common->tiles, common->count} : forbidden;
    common->met = true;
    common->count = 0;
    for (uint32_t i = 0; i < known.count; i++) {
        if (wfc_tile_set_has(forbidden, known.tiles[i])) {
            common->tiles[common->count++] = known.tiles[i];
        }
    }
}

void wfc_unite_exceptions(wfc_exceptions *self, wfc_tile_set tiles, uint32_t face,
                          uint64_t *supports) {
    const wfc_rules *rules = self->rules;
    uint64_t *allowed = self->base_bits + (size_t)rules->base_count * self->words;
    for (uint32_t i = 0; i < tiles.count; i++) {
        const uint32_t class_id = wfc_class_of(rules, tiles.tiles[i], face);
        const uint32_t base = rules->base_of[class_id];
        if (base > 0 && (!self->common[base - 1].met || self->common[base - 1].count > 0)) {
            keep_common(&self->common[base - 1], wfc_class_list(rules, class_id));
        }
    }
    for (size_t base = 0; base < rules->base_count; base++) {
        common_exceptions *common = &self->common[base];
        if (common->met) {
            wfc_bits_copy(allowed, self->base_bits + base * self->words, self->words);
            for (uint32_t i = 0; i < common->count; i++) {
                wfc_bits_remove(allowed, common->tiles[i]);
            }
            wfc_bits_unite(supports, allowed, self->words);
            common->met = false;
        }
    }
}

/* From a rule table to classes of tiles and their supports. */
#include "rules/rules_internal.h"

#include <float.h>
#include <string.h>

#include "support/bits.h"
#include "support/error.h"
#include "support/random.h"

static const uint32_t NONE = UINT32_MAX;

/* Items in chains: item i is followed by next[i]. */
typedef struct chains {
    uint32_t *first;
    uint32_t *next;
} chains;

/* What is needed while one face's classes are found. */
typedef struct face_builder {
    wfc_rules *rules;
    const wfc_axis_rule *axis;
    uint32_t face;
    uint32_t slot_mask;
    chains fitting;           /* tiles by hash slot of their opposite socket, in rising order */
    uint32_t *class_of_fit;   /* by the same slot: the class of tiles that no pair names */
    uint32_t *class_by_hash;  /* by hash slot of the class's supports */
    chains allowed;           /* pairs by tile */
    chains forbidden;         /* likewise */
    uint64_t *row;            /* one tile's supports */
    size_t *support_capacity; /* of rules->supports */
} face_builder;

static uint64_t socket_key(const wfc_rules *rules, uint32_t tile, uint32_t face) {
    const wfc_tile_rule *rule = &rules->tiles[tile];
    return (uint64_t)rule->sockets[face] << 1 | (wfc_open_faces(rule) >> face & 1U);
}

/* The slot of the tiles that show `key` to the builder's face, or the empty one where they go. */
static uint32_t fitting_slot(const face_builder *builder, uint64_t key) {
    uint32_t slot = (uint32_t)wfc_mix(key) & builder->slot_mask;
    while (builder->fitting.first[slot] != NONE &&
           socket_key(builder->rules, builder->fitting.first[slot], builder->face ^ 1U) != key) {
        slot = (slot + 1) & builder->slot_mask;
    }
    return slot;
}

static uint32_t *empty_slots(wfc_pool *pool, size_t count) {
    uint32_t *slots = wfc_pool_array(pool, count, sizeof *slots);
    if (!pool->failed) {
        memset(slots, 0xff, count * sizeof *slots);
    }
    return slots;
}

static wfc_tile_id pair_end(wfc_tile_pair pair, uint32_t face) {
    return face % 2 == 0 ? pair.first : pair.second;
}

static chains chain_pairs(const face_builder *builder, const wfc_tile_pair *pairs, size_t count,
                          wfc_pool *pool) {
    const chains by_tile = {empty_slots(pool, builder->rules->tile_count),
                            empty_slots(pool, count)};
    for (uint32_t i = 0; i < count && !pool->failed; i++) {
        const wfc_tile_id tile = pair_end(pairs[i], builder->face);
        by_tile.next[i] = by_tile.first[tile];
        by_tile.first[tile] = i;
    }
    return by_tile;
}

static uint32_t list_supports(const face_builder *builder, uint32_t tile, uint32_t slot,
                              wfc_tile_id *supports) {
    const wfc_rules *rules = builder->rules;
    const uint32_t opposite = builder->face ^ 1U;
    const uint32_t words = wfc_words_for(rules->tile_count);
    memset(builder->row, 0, words * sizeof *builder->row);
    if (builder->axis->listed_only) {
        const uint64_t key = socket_key(rules, tile, builder->face);
        for (uint32_t i = builder->allowed.first[tile]; i != NONE; i = builder->allowed.next[i]) {
            const wfc_tile_id other = pair_end(builder->axis->allow[i], opposite);
            if (socket_key(rules, other, opposite) == key) {
                wfc_bits_add(builder->row, other);
            }
        }
    } else {
        for (uint32_t t = builder->fitting.first[slot]; t != NONE; t = builder->fitting.next[t]) {
            wfc_bits_add(builder->row, t);
        }
    }
    for (uint32_t i = builder->forbidden.first[tile]; i != NONE; i = builder->forbidden.next[i]) {
        wfc_bits_remove(builder->row, pair_end(builder->axis->forbid[i], opposite));
    }
    return wfc_bits_list(builder->row, words, supports);
}

/* The class with these supports, which lie just past the last class's; a new one if need be. */
static uint32_t intern_class(const face_builder *builder, wfc_tile_set supports) {
    wfc_rules *rules = builder->rules;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < supports.count; i++) {
        hash = hash * 65599 + supports.tiles[i] + 1;
    }
    uint32_t slot = (uint32_t)wfc_mix(hash) & builder->slot_mask;
    for (; builder->class_by_hash[slot] != NONE; slot = (slot + 1) & builder->slot_mask) {
        const wfc_tile_set known = wfc_class_supports(rules, builder->class_by_hash[slot]);
        if (known.count == supports.count &&
            memcmp(known.tiles, supports.tiles, known.count * sizeof *known.tiles) == 0) {
            return builder->class_by_hash[slot];
        }
    }
    const uint32_t class_id = rules->first_class[builder->face + 1]++;
    rules->first_support[class_id + 1] = rules->first_support[class_id] + supports.count;
    builder->class_by_hash[slot] = class_id;
    return class_id;
}

static bool classify_tile(const face_builder *builder, uint32_t tile) {
    wfc_rules *rules = builder->rules;
    const uint32_t slot = fitting_slot(builder, socket_key(rules, tile, builder->face));
    const bool plain = !builder->axis->listed_only && builder->forbidden.first[tile] == NONE;
    uint32_t class_id = plain ? builder->class_of_fit[slot] : NONE;
    if (class_id == NONE) {
        const size_t used = rules->first_support[rules->first_class[builder->face + 1]];
        if (!wfc_pool_reserve(&rules->pool, &rules->supports, builder->support_capacity,
                              used + rules->tile_count, sizeof *rules->supports)) {
            return false;
        }
        wfc_tile_id *supports = rules->supports + used;
        class_id = intern_class(
            builder, (wfc_tile_set){supports, list_supports(builder, tile, slot, supports)});
    }
    if (plain) {
        builder->class_of_fit[slot] = class_id;
    }
    rules->class_of[tile * rules->face_count + builder->face] = class_id;
    return true;
}

static bool classify_face(face_builder *builder) {
    wfc_rules *rules = builder->rules;
    wfc_pool scratch = wfc_pool_make(&rules->pool.allocator);
    const uint32_t slots = 4U << wfc_highest_bit(rules->tile_count);
    builder->slot_mask = slots - 1;
    builder->fitting.first = empty_slots(&scratch, slots);
    builder->fitting.next = empty_slots(&scratch, rules->tile_count);
    builder->class_of_fit = empty_slots(&scratch, slots);
    builder->class_by_hash = empty_slots(&scratch, slots);
    builder->allowed =
        chain_pairs(builder, builder->axis->allow, builder->axis->allow_count, &scratch);
    builder->forbidden =
        chain_pairs(builder, builder->axis->forbid, builder->axis->forbid_count, &scratch);
    builder->row = wfc_pool_array(&scratch, wfc_words_for(rules->tile_count), sizeof *builder->row);

    bool done = !scratch.failed;
    for (uint32_t tile = rules->tile_count; done && tile-- > 0;) {
        const uint32_t slot = fitting_slot(builder, socket_key(rules, tile, builder->face ^ 1U));
        builder->fitting.next[tile] = builder->fitting.first[slot];
        builder->fitting.first[slot] = tile;
    }
    rules->first_class[builder->face + 1] = rules->first_class[builder->face];
    for (uint32_t tile = 0; done && tile < rules->tile_count; tile++) {
        done = classify_tile(builder, tile);
    }
    wfc_pool_release(&scratch);
    return done;
}

static wfc_status check_tile(const wfc_rule_table *table, uint32_t index, wfc_error *error) {
    const wfc_tile_rule *tile = &table->tiles[index];
    if (!(tile->weight >= 0 && tile->weight <= DBL_MAX)) {
        return WFC_REFUSE(error, "tile %u: a weight must be finite and not negative", index);
    }
    uint32_t open = 0;
    for (uint32_t link = 0; link < WFC_MAX_FACES; link++) {
        if ((open & tile->links[link]) != 0) {
            return WFC_REFUSE(error, "tile %u: a face is in two links", index);
        }
        open |= tile->links[link];
    }
    if ((open | tile->inner_faces) >> table->face_count != 0) {
        return WFC_REFUSE(error, "tile %u names a face that the grid does not have", index);
    }
    return WFC_OK;
}

static bool pairs_valid(const wfc_tile_pair *pairs, size_t count, uint32_t tile_count) {
    bool valid = count < NONE;
    for (size_t i = 0; valid && i < count; i++) {
        valid = pairs[i].first < tile_count && pairs[i].second < tile_count;
    }
    return valid;
}

static wfc_status check_table(const wfc_rule_table *table, wfc_error *error) {
    if (table->face_count != 4 && table->face_count != WFC_MAX_FACES) {
        return WFC_REFUSE(error, "tiles have 4 faces or 6, not %u", table->face_count);
    }
    if (table->tile_count == 0 || table->tile_count > WFC_MAX_TILES) {
        return WFC_REFUSE(error, "rules need from 1 to %d tiles, not %u", WFC_MAX_TILES,
                          table->tile_count);
    }
    for (uint32_t axis = 0; axis < table->face_count / 2; axis++) {
        const wfc_axis_rule *rule = &table->axes[axis];
        if (!pairs_valid(rule->allow, rule->allow_count, table->tile_count) ||
            !pairs_valid(rule->forbid, rule->forbid_count, table->tile_count)) {
            return WFC_REFUSE(error, "a pair on axis %u names a tile that does not exist", axis);
        }
    }
    wfc_status status = WFC_OK;
    for (uint32_t tile = 0; status == WFC_OK && tile < table->tile_count; tile++) {
        status = check_tile(table, tile, error);
    }
    return status;
}

static bool build(wfc_rules *rules, const wfc_rule_table *table) {
    const size_t sides = (size_t)table->tile_count * table->face_count;
    rules->tile_count = table->tile_count;
    rules->face_count = table->face_count;
    rules->tiles =
        wfc_pool_copy(&rules->pool, table->tiles, table->tile_count, sizeof *table->tiles);
    rules->class_of = wfc_pool_array(&rules->pool, sides, sizeof *rules->class_of);
    rules->first_support = wfc_pool_zeroed(&rules->pool, sides + 1, sizeof *rules->first_support);
    size_t support_capacity = 0;
    bool done = !rules->pool.failed;
    for (uint32_t face = 0; done && face < table->face_count; face++) {
        done = classify_face(&(face_builder){.rules = rules,
                                             .axis = &table->axes[face / 2],
                                             .face = face,
                                             .support_capacity = &support_capacity});
    }
    return done;
}

wfc_status wfc_rules_create(const wfc_rule_table *table, const wfc_allocator *allocator,
                            wfc_rules **rules, wfc_error *error) {
    *rules = NULL;
    const wfc_status status = check_table(table, error);
    if (status != WFC_OK) {
        return status;
    }
    wfc_pool pool = wfc_pool_make(allocator);
    wfc_rules *made = wfc_pool_zeroed(&pool, 1, sizeof *made);
    if (made == NULL) {
        return wfc_out_of_memory(error);
    }
    made->pool = pool;
    if (!build(made, table)) {
        wfc_rules_destroy(made);
        return wfc_out_of_memory(error);
    }
    *rules = made;
    return WFC_OK;
}

void wfc_rules_destroy(wfc_rules *rules) {
    if (rules != NULL) {
        wfc_pool_release(&rules->pool);
    }
}

uint32_t wfc_rules_tile_count(const wfc_rules *rules) {
    return rules->tile_count;
}

uint32_t wfc_rules_face_count(const wfc_rules *rules) {
    return rules->face_count;
}

const wfc_tile_rule *wfc_rules_tile(const wfc_rules *rules, wfc_tile_id tile) {
    return &rules->tiles[tile];
}

wfc_tile_set wfc_rules_supports(const wfc_rules *rules, wfc_tile_id tile, wfc_face face) {
    return wfc_class_supports(rules, wfc_class_of(rules, tile, (uint32_t)face));
}

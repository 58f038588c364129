/* A rule table checked, and kept as compiled rules. */
#include "rules/rules_internal.h"

#include <float.h>

#include "support/bits.h"
#include "support/error.h"
#include "support/lock.h"

/* The classes with a base that wfc_rules_supports has written out. The solver asks for none. */
struct wfc_full_lists {
    wfc_lock lock;
    wfc_pool pool;
    wfc_tile_set of_class[];
};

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
    for (uint32_t face = 0; face < WFC_MAX_FACES; face++) {
        if (tile->networks[face] >= ((open >> face & 1U) != 0 ? WFC_MAX_NETWORKS : 1)) {
            return WFC_REFUSE(error,
                              "tile %u: a network's number is below %d, and 0 on a shut face",
                              index, WFC_MAX_NETWORKS);
        }
    }
    for (const uint8_t *link = tile->links; link < tile->links + WFC_MAX_FACES; link++) {
        if (*link != 0 && (*link & ~wfc_faces_in(tile, tile->networks[wfc_lowest_bit(*link)]))) {
            return WFC_REFUSE(error, "tile %u: a link is in two networks", index);
        }
    }
    return WFC_OK;
}

/* A bit for each network that has a link. */
static uint32_t networks_in(const wfc_rule_table *table) {
    uint32_t networks = 0;
    for (const wfc_tile_rule *tile = table->tiles; tile < table->tiles + table->tile_count;
         tile++) {
        for (uint32_t open = wfc_open_faces(tile); open != 0; open &= open - 1) {
            networks |= 1U << tile->networks[wfc_lowest_bit(open)];
        }
    }
    return networks;
}

static bool pairs_valid(const wfc_tile_pair *pairs, size_t count, uint32_t tile_count) {
    bool valid = count < UINT32_MAX;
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
    const uint32_t networks = status == WFC_OK ? networks_in(table) : 0;
    if ((networks & (networks + 1)) != 0) {
        return WFC_REFUSE(error, "networks must be numbered from 0, with no gaps");
    }
    return status;
}

/* Of a class with a base. Its tiles are NULL if memory ran out. */
static wfc_tile_set full_list(const wfc_rules *rules, uint32_t class_id) {
    struct wfc_full_lists *lists = rules->full_lists;
    wfc_lock_take(&lists->lock);
    wfc_tile_id *room =
        lists->of_class[class_id].tiles
            ? NULL
            : wfc_pool_array(&lists->pool, wfc_support_count(rules, class_id), sizeof *room);
    if (room != NULL) {
        lists->of_class[class_id] = wfc_class_supports(rules, class_id, room);
    }
    const wfc_tile_set list = lists->of_class[class_id];
    wfc_lock_release(&lists->lock);
    return list;
}

/* With no lock, the lists cannot wait until they are asked for. */
static bool write_full_lists(const wfc_rules *rules) {
    for (uint32_t id = 0; id < wfc_class_count(rules); id++) {
        if (wfc_class_base(rules, id) != NULL && full_list(rules, id).tiles == NULL) {
            return false;
        }
    }
    return true;
}

static bool build(wfc_rules *rules, const wfc_rule_table *table) {
    const size_t sides = (size_t)table->tile_count * table->face_count;
    rules->tile_count = table->tile_count;
    rules->face_count = table->face_count;
    rules->network_count = wfc_bit_count(networks_in(table) | 1U);
    rules->tiles =
        wfc_pool_copy(&rules->pool, table->tiles, table->tile_count, sizeof *table->tiles);
    rules->class_of = wfc_pool_array(&rules->pool, sides, sizeof *rules->class_of);
    rules->first_support = wfc_pool_zeroed(&rules->pool, sides + 1, sizeof *rules->first_support);
    if (rules->pool.failed || !wfc_rules_classify(rules, table->axes) ||
        !wfc_rules_add_turns(rules, table)) {
        return false;
    }
    if (rules->base_count > 0) {
        rules->full_lists = wfc_pool_zeroed(&rules->pool, 1,
                                            sizeof *rules->full_lists +
                                                wfc_class_count(rules) * sizeof(wfc_tile_set));
    }
    if (rules->full_lists != NULL) {
        rules->full_lists->pool = wfc_pool_make(&rules->pool.allocator);
    }
    return !rules->pool.failed && (WFC_CAN_LOCK || write_full_lists(rules));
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
    if (rules != NULL && rules->full_lists != NULL) {
        wfc_pool_release(&rules->full_lists->pool);
    }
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
    const uint32_t class_id = wfc_class_of(rules, tile, (uint32_t)face);
    return wfc_class_base(rules, class_id) ? full_list(rules, class_id)
                                           : wfc_class_list(rules, class_id);
}

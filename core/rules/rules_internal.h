/* Inside compiled rules.
 *
 * On each face, tiles that allow the same neighbours form a class, and share one list of supports.
 * Real rulesets have far fewer classes than tiles, and propagators work by class where they can.
 *
 * A class that allows all but a few of very many tiles lists those few instead, beside a base that
 * it shares with others. So "no tile beside itself" takes the memory that it takes to write. */
#ifndef WFC_RULES_RULES_INTERNAL_H
#define WFC_RULES_RULES_INTERNAL_H

#include <wfckit/rules.h>

#include "rules/turns.h"
#include "support/pool.h"

enum {
    WFC_LEAST_BASE =
        2048, /* tiles; full lists of fewer take at most 50 MB, and are quicker to use */
};

/* All the tiles that fit one socket on one face. */
typedef struct wfc_base {
    wfc_tile_set tiles;
} wfc_base;

struct wfc_rules {
    wfc_pool pool;
    uint32_t tile_count;
    uint32_t face_count;
    uint32_t network_count; /* at least 1 */
    wfc_tile_rule *tiles;
    uint32_t *class_of; /* by tile, then face */
    /* Classes are numbered through all faces: those of face f start at first_class[f]. */
    uint32_t first_class[WFC_MAX_FACES + 1];
    size_t *first_support; /* by class, and one more */
    wfc_tile_id *supports;
    wfc_base *bases;
    uint32_t base_count;
    uint32_t *base_of; /* if there are bases, by class: its number plus 1, or 0 for a full list */
    struct wfc_full_lists *full_lists; /* if there are bases: see wfc_rules_supports */
    wfc_turns turns;
};

/* classes.c: fills in the classes and supports of rules that have their tiles. False if memory ran
 * out. */
bool wfc_rules_classify(wfc_rules *rules, const wfc_axis_rule *axes);

static inline uint32_t wfc_class_count(const wfc_rules *rules) {
    return rules->first_class[rules->face_count];
}

static inline uint32_t wfc_class_of(const wfc_rules *rules, uint32_t tile, uint32_t face) {
    return rules->class_of[tile * rules->face_count + face];
}

/* NULL if the class lists its supports in full. */
static inline const wfc_base *wfc_class_base(const wfc_rules *rules, uint32_t class_id) {
    return rules->base_count > 0 && rules->base_of[class_id] > 0
               ? &rules->bases[rules->base_of[class_id] - 1]
               : NULL;
}

/* The class's supports or, if it has a base, the tiles of that which it forbids. */
static inline wfc_tile_set wfc_class_list(const wfc_rules *rules, uint32_t class_id) {
    const size_t first = rules->first_support[class_id];
    return (wfc_tile_set){rules->supports + first,
                          (uint32_t)(rules->first_support[class_id + 1] - first)};
}

static inline uint32_t wfc_support_count(const wfc_rules *rules, uint32_t class_id) {
    const wfc_base *base = wfc_class_base(rules, class_id);
    const uint32_t listed = wfc_class_list(rules, class_id).count;
    return base ? base->tiles.count - listed : listed;
}

/* classes.c: how many tiles of a rising set are less than `tile`; and the set less some others,
 * written to `room`. */
uint32_t wfc_rank_in(wfc_tile_set set, wfc_tile_id tile);
wfc_tile_set wfc_tiles_except(wfc_tile_set set, wfc_tile_set except, wfc_tile_id *room);

/* The class's supports, in rising order. They may be written to `room`, which holds every tile. */
static inline wfc_tile_set wfc_class_supports(const wfc_rules *rules, uint32_t class_id,
                                              wfc_tile_id *room) {
    const wfc_base *base = wfc_class_base(rules, class_id);
    const wfc_tile_set listed = wfc_class_list(rules, class_id);
    return base ? wfc_tiles_except(base->tiles, listed, room) : listed;
}

static inline bool wfc_tile_set_has(wfc_tile_set set, wfc_tile_id tile) {
    const uint32_t rank = wfc_rank_in(set, tile);
    return rank < set.count && set.tiles[rank] == tile;
}

static inline bool wfc_class_allows(const wfc_rules *rules, uint32_t class_id, wfc_tile_id tile) {
    const wfc_base *base = wfc_class_base(rules, class_id);
    const bool listed = wfc_tile_set_has(wfc_class_list(rules, class_id), tile);
    return base ? !listed && wfc_tile_set_has(base->tiles, tile) : listed;
}

/* Whether a tile may lie against this face of itself. */
static inline bool wfc_fits_itself(const wfc_rules *rules, uint32_t tile, uint32_t face) {
    return wfc_class_allows(rules, wfc_class_of(rules, tile, face), (wfc_tile_id)tile);
}

/* The mask of faces that are in a link. */
static inline uint32_t wfc_open_faces(const wfc_tile_rule *tile) {
    uint32_t open = 0;
    for (uint32_t link = 0; link < WFC_MAX_FACES; link++) {
        open |= tile->links[link];
    }
    return open;
}

/* What the face against this one must share: 0 if it is shut, and else its network plus 1. */
static inline uint32_t wfc_opening(const wfc_tile_rule *tile, uint32_t face) {
    return (wfc_open_faces(tile) >> face & 1U) + tile->networks[face];
}

/* The mask of faces that are in a link of the network. */
static inline uint32_t wfc_faces_in(const wfc_tile_rule *tile, uint32_t network) {
    uint32_t faces = 0;
    for (uint32_t face = 0; face < WFC_MAX_FACES; face++) {
        faces |= (uint32_t)(tile->networks[face] == network) << face;
    }
    return faces & wfc_open_faces(tile);
}

#endif

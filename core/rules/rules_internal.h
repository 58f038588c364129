/* Inside compiled rules.
 *
 * On each face, tiles that allow the same neighbours form a class, and share one list of supports.
 * Real rulesets have far fewer classes than tiles, and propagators work by class where they can. */
#ifndef WFC_RULES_RULES_INTERNAL_H
#define WFC_RULES_RULES_INTERNAL_H

#include <wfckit/rules.h>

#include "support/pool.h"

struct wfc_rules {
    wfc_pool pool;
    uint32_t tile_count;
    uint32_t face_count;
    wfc_tile_rule *tiles;
    uint32_t *class_of; /* by tile, then face */
    /* Classes are numbered through all faces: those of face f start at first_class[f]. */
    uint32_t first_class[WFC_MAX_FACES + 1];
    size_t *first_support; /* by class, and one more */
    wfc_tile_id *supports;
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

static inline wfc_tile_set wfc_class_supports(const wfc_rules *rules, uint32_t class_id) {
    const size_t first = rules->first_support[class_id];
    return (wfc_tile_set){rules->supports + first,
                          (uint32_t)(rules->first_support[class_id + 1] - first)};
}

/* Whether a tile may lie against this face of itself. */
static inline bool wfc_fits_itself(const wfc_rules *rules, uint32_t tile, uint32_t face) {
    const wfc_tile_set supports = wfc_class_supports(rules, wfc_class_of(rules, tile, face));
    bool fits = false;
    for (uint32_t i = 0; i < supports.count; i++) {
        fits |= supports.tiles[i] == tile;
    }
    return fits;
}

/* The mask of faces that are in a link. */
static inline uint32_t wfc_open_faces(const wfc_tile_rule *tile) {
    uint32_t open = 0;
    for (uint32_t link = 0; link < WFC_MAX_FACES; link++) {
        open |= tile->links[link];
    }
    return open;
}

#endif

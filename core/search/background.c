/* A background: the plainest tile that a cell has left goes there. It gives a dull grid with few
 * conflicts, for the improvement loop to work on. */
#include "search/search.h"

#include "rules/rules_internal.h"

typedef struct wfc_background {
    uint32_t *plainness;     /* by tile, like the next */
    wfc_weight_sum *weights; /* for hooks to work on: nearly all is the plainest tile's */
    wfc_tile_id plainest;
} wfc_background;

/* First whether it has weight, then on how many faces it fits itself, then whether it is free of
 * links, and then how many tiles fit its most choosy face. */
static uint32_t plainness(const wfc_rules *rules, wfc_tile_id tile) {
    uint32_t repeats = 0;
    uint32_t fewest = WFC_MAX_TILES;
    for (uint32_t face = 0; face < rules->face_count; face++) {
        repeats += wfc_fits_itself(rules, tile, face);
        fewest = wfc_min(fewest, wfc_support_count(rules, wfc_class_of(rules, tile, face)));
    }
    const wfc_tile_rule *rule = &rules->tiles[tile];
    return (uint32_t)(rule->weight > 0) << 20 | repeats << 17 |
           (uint32_t)(wfc_open_faces(rule) == 0) << 16 | fewest;
}

const wfc_background *wfc_find_background(wfc_search *search) {
    if (search->backgrounds == NULL) {
        wfc_background made = {
            wfc_pool_array(&search->pool, search->rules->tile_count, sizeof *made.plainness),
            wfc_pool_array(&search->pool, search->rules->tile_count, sizeof *made.weights), 0};
        for (uint32_t tile = 0; !search->pool.failed && tile < search->rules->tile_count; tile++) {
            made.plainness[tile] = plainness(search->rules, (wfc_tile_id)tile);
            made.plainest = made.plainness[tile] > made.plainness[made.plainest] ? (wfc_tile_id)tile
                                                                                 : made.plainest;
        }
        for (uint32_t tile = 0; !search->pool.failed && tile < search->rules->tile_count; tile++) {
            made.weights[tile] =
                tile == made.plainest ? 1U << WFC_WEIGHT_BITS : search->weights.of_tile[tile] != 0;
        }
        search->backgrounds =
            search->pool.failed ? NULL : wfc_pool_copy(&search->pool, &made, 1, sizeof made);
    }
    return search->backgrounds;
}

wfc_tile_id wfc_background_tile(wfc_search *search, uint32_t cell) {
    const wfc_background *background = search->background;
    const uint64_t *domain = wfc_domain(&search->wave, cell);
    if (wfc_has_hooks(&search->drawer)) {
        wfc_drawer drawer = search->drawer;
        drawer.biased = background->weights;
        return wfc_draw(&drawer, &search->wave, cell, domain, &search->random);
    }
    if (wfc_bits_has(domain, background->plainest)) {
        return background->plainest;
    }
    if (search->method == WFC_METHOD_LOOSE_BACKGROUND) {
        return wfc_draw(&search->drawer, &search->wave, cell, domain, &search->random);
    }
    const wfc_tile_id *tiles = search->drawer.tiles;
    const uint32_t count = wfc_bits_list(domain, search->wave.words, search->drawer.tiles);
    wfc_tile_id best = tiles[0];
    for (uint32_t i = 1; i < count; i++) {
        best = background->plainness[tiles[i]] > background->plainness[best] ? tiles[i] : best;
    }
    return best;
}

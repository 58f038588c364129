/* What each tile becomes in an orientation. */
#include "rules/catalogue.h"

#include <string.h>

bool wfc_shape_same_faces(const wfc_part *a, const wfc_part *b) {
    bool same = wfc_shape_same_links(a, b);
    for (uint32_t face = 0; same && face < WFC_MAX_FACES; face++) {
        const wfc_socket here = a->sockets[face];
        const wfc_socket there = b->sockets[face];
        same = here.columns == there.columns && (here.columns == 0 || here.rows == there.rows);
        for (size_t i = 0; same && i < (size_t)here.columns * here.rows; i++) {
            same = strcmp(here.labels[i], there.labels[i]) == 0;
        }
    }
    return same;
}

/* The variant that has the shape which the entry takes in an orientation, or WFC_NO_VARIANT. */
static uint32_t find_likeness(const wfc_catalogue *catalogue, const wfc_entry *entry,
                              const wfc_family *family, uint32_t orientation, wfc_pool *pool) {
    wfc_pool scratch = wfc_pool_make(&pool->allocator);
    wfc_part turned;
    wfc_shape_orient(&scratch, catalogue->model.ruleset->grid, &entry->shape, orientation, &turned);
    uint32_t found = WFC_NO_VARIANT;
    for (uint32_t v = 0; !scratch.failed && found == WFC_NO_VARIANT && v < family->variant_count;
         v++) {
        const wfc_part *shape = &catalogue->entries[family->first + v].shape;
        if (wfc_shape_same_faces(shape, &turned) && wfc_shape_same_paths(shape, &turned)) {
            found = v;
        }
    }
    pool->failed |= scratch.failed;
    wfc_pool_release(&scratch);
    return found;
}

wfc_tile_id *wfc_turn_tiles(const wfc_catalogue *catalogue, uint32_t orientation, wfc_pool *pool) {
    const wfc_model *model = &catalogue->model;
    uint8_t then[WFC_MAX_ORIENTATIONS];
    memset(then, WFC_NO_VARIANT, sizeof then);
    wfc_tile_id *images = wfc_pool_array(pool, model->entry_count, sizeof *images);
    for (uint32_t id = 0; id < model->entry_count && !pool->failed; id++) {
        const wfc_entry *entry = &catalogue->entries[id];
        const wfc_family *family = &catalogue->families[entry->tile - model->ruleset->tiles];
        if (then[entry->orientation] == WFC_NO_VARIANT) {
            then[entry->orientation] =
                (uint8_t)wfc_orient_then(model->ruleset->grid, entry->orientation, orientation);
        }
        uint32_t variant = family->variants[then[entry->orientation]];
        if (variant == WFC_NO_VARIANT && entry->tile->part_count == 0) {
            variant = find_likeness(catalogue, entry, family, orientation, pool);
        }
        images[id] =
            variant == WFC_NO_VARIANT
                ? WFC_TILE_UNDECIDED
                : (wfc_tile_id)(family->first + variant * family->part_count + entry->part);
    }
    return pool->failed ? NULL : images;
}

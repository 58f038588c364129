/* The layers of blocks: which a window needs, the cache that holds them, and reading them out. */
#include "world/state.h"

#include "support/bits.h"
#include "support/random.h"

#include <string.h>

static int64_t floor_divide(int64_t number, uint32_t divisor) {
    return number / divisor - (number % divisor < 0);
}

static uint32_t floor_remainder(int64_t number, uint32_t divisor) {
    return (uint32_t)(number - floor_divide(number, divisor) * divisor);
}

/* The top layer starts at 0, so that a game's chunks fall on whole blocks. Offsets are even, for
 * the rows of a hex grid. */
static uint32_t stagger(const wfc_world *world, uint32_t layer, uint32_t axis) {
    const uint32_t depth = WFC_WORLD_LAYERS - 1 - layer;
    return world->endless[axis] ? world->pitch[axis] / 2 * depth / WFC_WORLD_LAYERS * 2 : 0;
}

static wfc_extent blocks_under(const wfc_world *world, uint32_t layer, const wfc_extent *cells) {
    wfc_extent blocks;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const int64_t first = cells->corner[axis] - stagger(world, layer, axis);
        const int64_t last = floor_divide(first + cells->size[axis] - 1, world->pitch[axis]);
        blocks.corner[axis] = floor_divide(first, world->pitch[axis]);
        blocks.size[axis] = (uint32_t)(last - blocks.corner[axis]) + 1;
    }
    return blocks;
}

/* With their rims all round. */
static wfc_extent cells_of(const wfc_world *world, uint32_t layer, const wfc_extent *blocks) {
    wfc_extent cells;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        cells.corner[axis] =
            blocks->corner[axis] * world->pitch[axis] + stagger(world, layer, axis);
        cells.size[axis] = blocks->size[axis] * world->pitch[axis] + world->endless[axis];
    }
    return cells;
}

static wfc_extent one_of(const wfc_extent *blocks, const uint32_t at[WFC_AXES]) {
    return (wfc_extent){
        {blocks->corner[0] + at[0], blocks->corner[1] + at[1], blocks->corner[2] + at[2]},
        {1, 1, 1}};
}

static wfc_cached_block *slot_of(const wfc_world *world, uint32_t layer, const wfc_extent *block) {
    uint32_t slot[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        slot[axis] = floor_remainder(block->corner[axis], world->slots[axis]);
    }
    return &world->cache[layer * wfc_box_volume(world->slots) + wfc_box_index(world->slots, slot)];
}

static wfc_extent overlap(const wfc_extent *a, const wfc_extent *b) {
    wfc_extent both;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const int64_t a_end = a->corner[axis] + a->size[axis];
        const int64_t b_end = b->corner[axis] + b->size[axis];
        both.corner[axis] = a->corner[axis] > b->corner[axis] ? a->corner[axis] : b->corner[axis];
        both.size[axis] = (uint32_t)((a_end < b_end ? a_end : b_end) - both.corner[axis]);
    }
    return both;
}

/* Where a row of `part` starts among the cells of `whole`. */
static size_t row_in(const wfc_extent *whole, const wfc_extent *part, uint32_t y, uint32_t z) {
    const uint32_t at[WFC_AXES] = {(uint32_t)(part->corner[0] - whole->corner[0]),
                                   (uint32_t)(part->corner[1] - whole->corner[1]) + y,
                                   (uint32_t)(part->corner[2] - whole->corner[2]) + z};
    return wfc_box_index(whole->size, at);
}

/* Copies some cached blocks, as far as they lie in the window. */
static void copy_blocks(const wfc_world *world, uint32_t layer, const wfc_extent *blocks,
                        const wfc_extent *window, wfc_tile_id *tiles) {
    uint32_t at[WFC_AXES] = {0};
    do {
        const wfc_extent block = one_of(blocks, at);
        const wfc_extent cells = cells_of(world, layer, &block);
        const wfc_extent part = overlap(&cells, window);
        const wfc_tile_id *source = slot_of(world, layer, &block)->tiles;
        for (uint32_t z = 0; z < part.size[2]; z++) {
            for (uint32_t y = 0; y < part.size[1]; y++) {
                memcpy(tiles + row_in(window, &part, y, z), source + row_in(&cells, &part, y, z),
                       part.size[0] * sizeof *tiles);
            }
        }
    } while (wfc_box_next(blocks->size, at));
}

static void copy_background(const wfc_world *world, const wfc_extent *window, wfc_tile_id *tiles) {
    const uint32_t *period = world->period;
    uint32_t start[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        start[axis] = floor_remainder(window->corner[axis], period[axis]);
    }
    const wfc_tile_id *background = world->background;
    for (uint32_t z = 0; z < window->size[2]; z++) {
        for (uint32_t y = 0; y < window->size[1]; y++) {
            const uint32_t row[WFC_AXES] = {0, (start[1] + y) % period[1],
                                            (start[2] + z) % period[2]};
            for (uint32_t i = 0, x = start[0]; i < window->size[0]; i++) {
                *tiles++ = background[wfc_box_index(period, row) + x];
                x = x + 1 < period[0] ? x + 1 : 0;
            }
        }
    }
}

static uint64_t seed_of(const wfc_world *world, uint32_t layer, const wfc_extent *block) {
    uint64_t hash = wfc_mix(wfc_mix(world->seed) + layer + 1);
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        hash = wfc_mix(hash + (uint64_t)block->corner[axis]);
    }
    return hash;
}

/* Adds it to the batch, unless it is at hand. What lies under it is in the cache. */
static wfc_status order_block(wfc_world *world, uint32_t layer, const wfc_extent *block) {
    wfc_cached_block *slot = slot_of(world, layer, block);
    if (slot->held && memcmp(slot->index, block->corner, sizeof slot->index) == 0) {
        return WFC_OK;
    }
    slot->held = false;
    if (slot->tiles == NULL) {
        slot->tiles =
            wfc_pool_array(&world->pool, wfc_box_volume(world->block_size), sizeof *slot->tiles);
    }
    if (slot->tiles == NULL) {
        return WFC_NO_MEMORY;
    }
    const wfc_extent cells = cells_of(world, layer, block);
    if (layer == 0) {
        copy_background(world, &cells, slot->tiles);
    } else {
        const wfc_extent below = blocks_under(world, layer - 1, &cells);
        copy_blocks(world, layer - 1, &below, &cells, slot->tiles);
    }
    memcpy(slot->index, block->corner, sizeof slot->index);
    world->batch[world->batch_count++] = (wfc_block_job){.seed = seed_of(world, layer, block),
                                                         .on_top = layer + 1 == WFC_WORLD_LAYERS,
                                                         .slot = slot};
    return world->batch_count == world->batch_room ? wfc_world_draw_batch(world) : WFC_OK;
}

/* Brings some blocks of the top layer into the cache, after all that they rest on. Each layer down
 * takes one more along an axis, and the lowest must fit its slots. */
static wfc_status cache_group(wfc_world *world, const wfc_extent *group) {
    wfc_extent needed[WFC_WORLD_LAYERS];
    needed[WFC_WORLD_LAYERS - 1] = *group;
    for (uint32_t layer = WFC_WORLD_LAYERS - 1; layer > 0; layer--) {
        const wfc_extent cells = cells_of(world, layer, &needed[layer]);
        needed[layer - 1] = blocks_under(world, layer - 1, &cells);
    }
    for (uint32_t layer = 0; layer < WFC_WORLD_LAYERS; layer++) {
        uint32_t at[WFC_AXES] = {0};
        do {
            const wfc_extent block = one_of(&needed[layer], at);
            WFC_TRY(order_block(world, layer, &block));
        } while (wfc_box_next(needed[layer].size, at));
        WFC_TRY(wfc_world_draw_batch(world));
    }
    return WFC_OK;
}

static void set_slots(wfc_world *world, uint32_t across) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        world->slots[axis] = world->endless[axis] ? across : 1;
    }
}

void wfc_world_prepare_cache(wfc_world *world) {
    uint32_t across = WFC_WORLD_FEWEST_SLOTS;
    do {
        set_slots(world, ++across);
    } while (wfc_box_volume(world->slots) <=
             WFC_WORLD_CACHE_CELLS / wfc_box_volume(world->block_size));
    set_slots(world, across - 1);
    world->cache = wfc_pool_zeroed(&world->pool, WFC_WORLD_LAYERS * wfc_box_volume(world->slots),
                                   sizeof *world->cache);
}

static wfc_status change_seed(wfc_world *world, uint64_t seed) {
    WFC_TRY(wfc_world_draw_background(world, seed));
    for (size_t i = 0; i < WFC_WORLD_LAYERS * wfc_box_volume(world->slots); i++) {
        world->cache[i].held = false;
    }
    world->seed = seed;
    world->seeded = true;
    return WFC_OK;
}

wfc_status wfc_world_read(wfc_world *world, uint64_t seed, const wfc_extent *window,
                          wfc_tile_id *tiles) {
    if (!world->seeded || seed != world->seed) {
        WFC_TRY(change_seed(world, seed));
    }
    const wfc_extent blocks = blocks_under(world, WFC_WORLD_LAYERS - 1, window);
    wfc_extent most;
    uint32_t groups[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        most.size[axis] = world->endless[axis] ? world->slots[axis] - (WFC_WORLD_LAYERS - 1) : 1;
        groups[axis] = (blocks.size[axis] - 1) / most.size[axis] + 1;
    }
    uint32_t at[WFC_AXES] = {0};
    do {
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            most.corner[axis] = blocks.corner[axis] + at[axis] * most.size[axis];
        }
        const wfc_extent group = overlap(&most, &blocks);
        world->done = (double)wfc_box_index(groups, at) / (double)wfc_box_volume(groups);
        WFC_TRY(cache_group(world, &group));
        copy_blocks(world, WFC_WORLD_LAYERS - 1, &group, window, tiles);
    } while (wfc_box_next(groups, at));
    return WFC_OK;
}
